"""Writes the phone-only app as a static site: python -m build.phone"""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import flet_web
import markupsafe
import playwright

from build.recipe import ASSETS, ROOT, app_requirements, copy_packages, fresh_folder

HERE = Path(__file__).parent
CLIENT = Path(flet_web.get_package_web_dir())
# Playwright carries Node, which saves asking for a second toolchain.
NODE = Path(playwright.__file__).parent / "driver" / "node"

CLIENT_FILES = (
    "flutter_bootstrap.js",
    "assets/AssetManifest.bin*",
    "assets/NOTICES",
    "assets/fonts/*",
    "assets/packages/wakelock_plus/assets/*",
    "assets/shaders/*",
    "main.dart.*",
    "canvaskit/canvaskit.*",
    "canvaskit/chromium/canvaskit.*",
    "canvaskit/skwasm*",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.*",
    "pyodide/pyodide-lock.json",
)
# A browser loads one renderer's files, and only those are cached.
ON_DEMAND = ("main.dart.", "canvaskit/", "assets/NOTICES")
UNUSED = (
    "*.dist-info",
    "bin",
    "flutter",
    "share",
    "*/testing",
    "alembic/templates",
    "pydantic/v1",
    "pydantic/mypy.py",
    "sqlalchemy/dialects/mssql",
    "sqlalchemy/dialects/mysql",
    "sqlalchemy/dialects/oracle",
    "flet/auth",
    "flet/controls/cupertino/*.json",
    "stdnum/??",
    "stdnum/oui.dat",
    "stdnum/imsi.dat",
    "stdnum/isbn.dat",
    "stdnum/cfi.dat",
    "**/*.pyi",
    "**/*.c",
)
UNUSED_STANDARD = (
    *("multiprocessing/", "pydoc_data/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("doctest", "imaplib", "mailbox", "optparse", "pdb", "pickletools", "poplib", "smtplib"),
)
# Python imports everything else straight from its zip, but not compiled extensions.
WITH_EXTENSIONS = ("msgpack", "pydantic_core")


def build(site: Path) -> None:
    fresh_folder(site)
    for pattern in CLIENT_FILES:
        for file in CLIENT.glob(pattern):
            if file.suffix != ".symbols":
                (site / file.relative_to(CLIENT)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, site / file.relative_to(CLIENT))
    shutil.copytree(ASSETS, site, dirs_exist_ok=True)
    _write_script(site, "worker.js")
    _write_script(site, "start.js", _script("releases.js"))
    flet_web.patch_font_manifest_json(str(site / "assets" / "FontManifest.json"))
    _keep_our_service_worker(site / "flutter_bootstrap.js")
    with tempfile.TemporaryDirectory() as scratch:
        _pack_python(Path(scratch), site)
    _seal(site)


def install_for_browser(requirements: Sequence[str], target: Path, *flags: str) -> None:
    platform = ("--python-platform", "wasm32-pyemscripten_2026_0", "--python-version", "3.14")
    uv = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary", ":all:")
    subprocess.run([*uv, *platform, *flags, "--target", target, *requirements], check=True)


def _seal(site: Path) -> None:
    """List every file in the service worker. Any change to one makes a new release."""
    files = {}
    for file in sorted(site.rglob("*")):
        name = file.relative_to(site).as_posix()
        if file.is_file():
            digest = base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
            files[name] = {
                "integrity": f"sha256-{digest}",
                "size": file.stat().st_size,
                "onDemand": name.startswith(ON_DEMAND),
            }
    release = {"id": hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16], "files": files}
    _write_script(site, "sw.js", f"const RELEASE = {json.dumps(release)};", _script("releases.js"))


def _script(name: str) -> str:
    return (HERE / "web" / name).read_text(encoding="utf-8")


def _write_script(site: Path, name: str, *above: str) -> None:
    (site / name).write_text("\n".join([*above, _script(name)]), encoding="utf-8")


def _keep_our_service_worker(bootstrap: Path) -> None:
    """Flutter's loader would replace it with one that only unregisters itself."""
    source = bootstrap.read_text(encoding="utf-8")
    patched, count = re.subn(r"\n +serviceWorkerSettings: \{.*?\},", "", source, flags=re.DOTALL)
    if count != 1:
        raise SystemExit("Flet's flutter_bootstrap.js has changed, and build/phone.py must follow.")
    bootstrap.write_text(patched, encoding="utf-8")


def _pack_python(scratch: Path, site: Path) -> None:
    app, standard = scratch / "app", scratch / "standard"
    install_for_browser([need for need in app_requirements() if "alembic" not in need], app)
    # Alembic needs MarkupSafe, which has no WebAssembly wheel but runs without its C part.
    install_for_browser(
        [f"{name}=={version(name)}" for name in ("alembic", "mako")], app, "--no-deps"
    )
    shutil.copytree(
        Path(markupsafe.__file__).parent,
        app / "markupsafe",
        ignore=shutil.ignore_patterns("_speedups*", "__pycache__"),
    )
    _gather_licences(app, site / "LICENCES.txt")
    for unused in [found for pattern in UNUSED for found in app.glob(pattern)]:
        shutil.rmtree(unused) if unused.is_dir() else unused.unlink(missing_ok=True)
    copy_packages(app)
    shutil.copy(HERE / "phone_main.py", app / "main.py")
    with zipfile.ZipFile(CLIENT / "pyodide" / "python_stdlib.zip") as archive:
        names = archive.namelist()
        archive.extractall(
            standard, [name for name in names if not name.startswith(UNUSED_STANDARD)]
        )
    subprocess.run([NODE, HERE / "compile.mjs", CLIENT / "pyodide", scratch], check=True)
    (scratch / "extensions").mkdir()
    for package in WITH_EXTENSIONS:
        shutil.move(app / package, scratch / "extensions")
    for folder in scratch.iterdir():
        _pack(folder, site / f"{folder.name}.pack")


def _gather_licences(packages: Path, target: Path) -> None:
    found = sorted(packages.glob("*.dist-info/**/[LC][IO][CP][EY]*"))
    texts = (f"{file.relative_to(packages)}\n\n{file.read_text('utf-8')}" for file in found)
    target.write_text("\n\n".join(texts), encoding="utf-8")


def _pack(root: Path, target: Path) -> None:
    """A plain zip, gzipped whole: smaller than a deflated one, and the browser unpacks it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(root.rglob("*")):
            # With no dates in it, the same source makes the same release.
            entry = zipfile.ZipInfo(path.relative_to(root).as_posix() + "/" * path.is_dir())
            archive.writestr(entry, b"" if path.is_dir() else path.read_bytes())
    target.write_bytes(gzip.compress(packed.getvalue(), mtime=0))


if __name__ == "__main__":
    build(ROOT / "dist" / "phone")
    print("The app is in dist/phone.")
