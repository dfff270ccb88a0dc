"""Finding and starting Chromium."""

import os
import shutil

PHONE = {"viewport": {"width": 360, "height": 680}, "color_scheme": "dark"}
# Any name under .test is this machine, and no other name resolves, so nothing leaves loopback.
RESOLVER = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def launch_options():
    """The system's Chromium, or else the one that `playwright install chromium` fetched."""
    found = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    return {"executable_path": found, "args": [f"--host-resolver-rules={RESOLVER}"]}
