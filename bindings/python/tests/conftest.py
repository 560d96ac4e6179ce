import json
import subprocess
import sys
from pathlib import Path

import pytest

import affray

FAULTY = """
define skill { id 11 as Spin; skillType normal; cost DiceType.Void, 1; while (true) {} }
define character { id 1 as Top; tags pyro; health 10; energy 2; skills Spin; }
"""


@pytest.fixture(scope="session", params=["duel", "table"])
def engine(request):
    return affray.Engine(ruleset=request.param)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def faulty(tmp_path):
    """A pack whose only skill never ends, and a setup for it."""
    (tmp_path / "top.gts").write_text(FAULTY)
    deck = {"characters": [1, 1, 1], "cards": []}
    return affray.Engine(tmp_path / "top.gts"), {"players": [deck, deck], "shuffle": False}


@pytest.fixture(scope="session")
def command():
    def run(*words, code=0):
        done = subprocess.run(
            [sys.executable, "-m", "affray", *map(str, words)], capture_output=True, text=True, check=False
        )
        assert done.returncode == code, done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr

    return run


@pytest.fixture(scope="session")
def timeless():
    return lambda report: {key: value for key, value in report.items() if key != "seconds"}
