"""The built programs, run as a user runs them."""

import functools
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("GPUDISTANCE_TEST_BUILD", ROOT / "build")).resolve()
DATA = Path(os.environ.get("GPUDISTANCE_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()


def real_file(name):
    if not (DATA / name).exists():
        pytest.skip(f"{DATA / name} is absent")
    return DATA / name


def call(*arguments):
    command = [BUILD / "bin" / "gpudistance", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def succeed(*arguments, warning=()):
    """Expects success and no word on stderr, or else a warning that has all of these parts. Returns stdout."""
    outcome = call(*arguments)
    assert outcome.returncode == 0, outcome.stderr
    assert ("warning: " in outcome.stderr) if warning else outcome.stderr == "", outcome.stderr
    assert all(part in outcome.stderr for part in warning), outcome.stderr
    return outcome.stdout


def refuse(*arguments, error, status=1):
    """Expects one line of error that has all of these parts, and no new file in the working folder."""
    before = sorted(Path().rglob("*"))
    outcome = call(*arguments)
    assert outcome.returncode == status, outcome.stderr
    assert outcome.stderr.startswith("gpudistance: error: ") and outcome.stderr.count("\n") == 1, outcome.stderr
    assert all(part in outcome.stderr for part in error), outcome.stderr
    assert sorted(Path().rglob("*")) == before


@functools.cache
def cuda_problem():
    state = next(line for line in succeed("info").splitlines() if line.startswith("cuda:"))
    return state.partition("not usable: ")[2]
