"""Reads PTX from the standard input, and fails if a kernel has a form that NVIDIA's assembler gets wrong.

From Hopper on, ptxas joins two integer minima, or two maxima, into one instruction. In CUDA 12.8 to 13.3 it may then
drop the sign of a negated operand, so that max(max(a, -b), c) becomes max(a, b, c). Whether it does depends on the GPU,
so the tests on one GPU cannot rule it out for another. No kernel may therefore have that form. The compiler also makes
it for the length of a loop that starts at max(a, -b). To avoid it, use abs(), or negate before converting to int.
"""

import re
import sys
from collections import defaultdict

FUNCTION = re.compile(r"\.(?:entry|func)\s+(?:\([^)]*\)\s*)?(\w+)")
NEGATION = re.compile(r"\b(?:neg\.s32\s+(%r\d+)|sub\.s32\s+(%r\d+), 0,)")
EXTREME = re.compile(r"\b((?:min|max)\.[su]32)\s+(%r\d+), (\S+), (\S+);")


def has_form(body: str) -> bool:
    negated = {by_neg or by_sub for by_neg, by_sub in NEGATION.findall(body)}
    extremes = EXTREME.findall(body)
    results, operands = defaultdict(set), defaultdict(set)
    for kind, result, *both in extremes:
        results[kind].add(result)
        operands[kind].update(both)
    return any(
        negated.intersection(both) and (result in operands[kind] or results[kind].intersection(both))
        for kind, result, *both in extremes
    )


def main() -> None:
    _, *parts = FUNCTION.split(sys.stdin.read())
    if not parts:
        sys.exit("there is no PTX to check")
    if faulty := sorted({name for name, body in zip(parts[::2], parts[1::2], strict=True) if has_form(body)}):
        sys.exit("\n".join([*faulty, "ptxas may compile these kernels wrongly; see scripts/check_ptx.py"]))


if __name__ == "__main__":
    main()
