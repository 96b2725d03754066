"""Check that a built wheel holds every file of the package, and runs outside the checkout."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PROBE = """
import hareg, hareg.cli, hareg.service.app, sys
assert hareg.__file__.startswith(sys.argv[1]), hareg.__file__
assert "/api/lookup" in hareg.service.app.local_app().openapi()["paths"]
hareg.cli.command(["--help"])
"""

with tempfile.TemporaryDirectory() as scratch:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, "."], check=True)
    (wheel,) = Path(scratch).glob("*.whl")
    tracked = subprocess.check_output(["git", "ls-files", "hareg"], text=True).splitlines()
    missing = set(tracked) - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"
    site = str(Path(scratch, "site"))
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    env = os.environ | {"PYTHONPATH": site}
    subprocess.run(
        [sys.executable, "-c", PROBE, site],
        cwd=scratch,
        env=env,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    print(f"{wheel.name} holds all {len(tracked)} files, and runs.")
