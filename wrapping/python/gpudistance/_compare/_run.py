"""Runs the command, and turns what it prints into rows, warnings, errors and a progress bar."""

import os
import re
import sys
from collections.abc import Iterable
from typing import Any

from .._public import warn
from ._words import with_parameters

_TEXT_COLUMNS = {"case", "name", "unit", "hausdorff_image", "region", "ignore", "dataset", "weighting"}
_FAILURE = 1
_WRONG_USAGE = 2
_MESSAGE = re.compile(r"gpudistance: (warning|error): (.*)")
_PROGRESS = re.compile(r"gpudistance: scored .* \((\d+) of (\d+)\)$")

# The child gets this process's search path, so that it imports this very package.
_START = """import os, sys
sys.path[:] = sys.argv.pop(1).split(os.pathsep)
from gpudistance._program import main
sys.exit(main())"""


class CompareError(RuntimeError):
    """Is raised when `compare` cannot score some files. Its attribute ``rows`` has the scores of all the others."""

    __module__ = "gpudistance"
    rows: list[dict[str, Any]]


def _value(column: str, field: str) -> Any:
    if not field:
        return None
    if column in _TEXT_COLUMNS:
        return field.removeprefix("'")  # The CSV guards text against spreadsheets with an apostrophe.
    return int(field) if column == "label" else float(field)


def _follow(lines: Iterable[str], shows_progress: bool) -> tuple[list[str], list[str], list[str]]:
    """Reads the command's stderr to its end. Returns the warnings, the errors and the other lines."""
    from tqdm.auto import tqdm

    found: dict[str, list[str]] = {"warning": [], "error": [], "other": []}
    with tqdm(desc="Scoring", unit="case", disable=not shows_progress or sys.stderr is None) as bar:
        for line in lines:
            if message := _MESSAGE.match(line):
                found[message[1]].append(with_parameters(message[2]))
            elif progress := _PROGRESS.match(line):
                bar.total = int(progress[2])
                bar.update(int(progress[1]) - bar.n)
            else:
                found["other"].append(line)
    return found["warning"], found["error"], found["other"]


def run(words: list[str], shows_progress: bool) -> list[dict[str, Any]]:
    # Importing these with the package would slow the start of every program that uses it.
    import csv
    import subprocess
    import tempfile

    path = os.pathsep.join(map(str, sys.path))
    command = [sys.executable, "-c", _START, path, "compare", "--format=csv", "--verbose", *words]
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as table:
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=table, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
        ) as child:
            try:
                warnings, errors, others = _follow(child.stderr or (), shows_progress)
            except BaseException:
                child.kill()
                raise
        if child.returncode not in (0, _FAILURE, _WRONG_USAGE) or (child.returncode and not errors):
            errors += [f"the command ended with status {child.returncode}", "".join(others[-10:])]
            table.truncate(0)  # Its last row may be cut off.
        table.seek(0)
        rows = [{column: _value(column, field) for column, field in row.items()} for row in csv.DictReader(table)]

    for warning in warnings:
        warn(warning)
    if child.returncode == _WRONG_USAGE:
        raise ValueError("\n".join(errors))
    if child.returncode:
        error = CompareError("\n".join(errors).rstrip())
        error.rows = rows
        raise error
    return rows
