"""The linter for the form of PTX that NVIDIA's assembler gets wrong."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[3] / "scripts" / "check_ptx.py"


@pytest.mark.parametrize(
    ("code", "is_faulty"),
    [
        ("neg.s32 %r2, %r1; max.s32 %r4, %r3, %r2; max.s32 %r6, %r5, %r4;", True),
        ("sub.s32 %r2, 0, %r1; min.s32 %r4, %r3, 7; min.s32 %r6, %r4, %r2;", True),
        ("neg.s32 %r2, %r1; max.s32 %r4, %r3, %r2; min.s32 %r6, %r5, %r4;", False),
        ("abs.s32 %r2, %r1; max.s32 %r4, %r3, %r2; max.s32 %r6, %r5, %r4;", False),
    ],
)
def test_only_a_negation_in_a_chain_of_one_kind_is_refused(code, is_faulty):
    ptx = f".visible .entry plain() {{ ret; }}\n.func (.param .b32 result) suspect() {{ {code} }}"
    run = subprocess.run([sys.executable, SCRIPT], input=ptx, text=True, capture_output=True, check=False)
    assert (run.returncode != 0, "suspect" in run.stderr, "plain" in run.stderr) == (is_faulty, is_faulty, False)
