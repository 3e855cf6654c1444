import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def tool_text():
    """Runs the tool that MAKE24 names, with the words of `command` and then any others."""
    path = os.environ.get("MAKE24", ROOT / "target/debug/make24")

    def run(command, *words):
        done = subprocess.run([path, *command.split(), *map(str, words)], capture_output=True, encoding="utf-8")
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def tool(tool_text):
    """The rows that the tool prints as JSON."""
    return lambda *words: [json.loads(line) for line in tool_text(*words, "--format", "json").splitlines()]
