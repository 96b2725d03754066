"""Schemathesis sends what the OpenAPI document allows, and what it forbids. Nothing gives a 500."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support import lexicon_of, serving


def test_no_request_gives_a_server_error(empty, tmp_path):
    empty.store_lexicons([lexicon_of("zoo", {"animal": [], "dog": ["animal"], "cat": ["animal"]})])
    with serving(empty.settings) as (url, _):
        run = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{url}/openapi.json", "--checks", "not_a_server_error", "--seed", "1"),
                *("--phases", os.environ.get("HAREG_TEST_PHASES", "examples,fuzzing")),
                *("--max-examples", os.environ.get("HAREG_TEST_EXAMPLES", "8")),
                *("--request-timeout", "120", "--suppress-health-check", "all"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout[-6000:]
