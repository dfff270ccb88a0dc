"""Stages the app for `flet build`, which writes into ./build: python -m build.native"""

import json
import shutil
from pathlib import Path

from build.recipe import ASSETS, ROOT, app_requirements, copy_packages, fresh_folder, settings

# Flet has Android wheels only for this pydantic's core, and only this SQLModel accepts it.
PINS = ("pydantic==2.11.10", "pydantic-core==2.33.2", "sqlmodel==0.0.59")

PROJECT = """\
[project]
name = "companion"
version = {version}
description = {description}
# This chooses the bundled Python. The pinned pydantic-core does not build for 3.14.
requires-python = "==3.12.*"
dependencies = {dependencies}

[tool.flet]
org = "app.companion"
product = "Companion"

[tool.flet.app]
path = "src"

[tool.flet.android]
adaptive_icon_background = "#0E211C"

[tool.flet.splash]
color = "#0E211C"
dark_color = "#0E211C"
"""


def requirements() -> list[str]:
    return [*(need for need in app_requirements() if not need.startswith("sqlmodel")), *PINS]


def stage(target: Path) -> None:
    source = fresh_folder(target) / "src"
    copy_packages(source)
    shutil.copy(Path(__file__).parent / "native_main.py", source / "main.py")
    (source / "assets").mkdir()
    shutil.copy(ASSETS / "icons" / "icon-512.png", source / "assets" / "icon.png")
    project = settings()["project"] | {"dependencies": requirements()}
    values = {name: json.dumps(value) for name, value in project.items()}
    (target / "pyproject.toml").write_text(PROJECT.format(**values), encoding="utf-8")


if __name__ == "__main__":
    stage(ROOT / "dist" / "native")
