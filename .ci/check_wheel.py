"""Check that a built wheel holds every file of the package, and runs without the extras."""

import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

PROBE = """
import importlib, pkgutil, hareg, hareg.service.app
for module in pkgutil.walk_packages(hareg.__path__, "hareg."):
    if module.name != "hareg.__main__":
        importlib.import_module(module.name)
assert "/api/lookup" in hareg.service.app.local_app().openapi()["paths"]
"""

with tempfile.TemporaryDirectory() as scratch:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, "."], check=True)
    (wheel,) = Path(scratch).glob("*.whl")
    tracked = subprocess.check_output(["git", "ls-files", "hareg"], text=True).splitlines()
    missing = set(tracked) - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"
    venv.create(Path(scratch, "venv"))
    python = Path(scratch, "venv/bin/python")
    subprocess.run([*pip, "--python", python, "install", "--no-compile", wheel], check=True)
    for command in ([python, "-c", PROBE], [python.with_name("hareg"), "--help"]):
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    print(f"{wheel.name} holds all {len(tracked)} files, and runs.")
