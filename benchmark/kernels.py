"""Math, casts and scans at 512³ on the device, beside CuPy and a device-to-device copy."""

from collections.abc import Callable
from functools import partial

import cupy as cp
from bridge import Array, Bridge
from device_timing import copy_bandwidth, seconds
from on_device import CUBE
from table import Table, difference

CALLS = 10

CASTS = [
    ("float32", to) for to in ("uint8", "int16", "int32", "int64", "float16", "float64", "complex64", "complex128")
] + [(source, "float32") for source in ("uint8", "int16", "int32", "int64", "float16", "float64")]

# A function, CuPy's name for it, the range that it is measured on, and the error that it must stay under there.
FAST = [
    ("Sin", "sin", (-3.14159, 3.14159), "absolute", 1e-6),
    ("Cos", "cos", (-3.14159, 3.14159), "absolute", 1e-6),
    ("Tan", "tan", (-1.0, 1.0), "absolute", 2e-6),
    ("Tanh", "tanh", (-10.0, 10.0), "relative", 5e-4),
    ("Exp", "exp", (-87.0, 88.0), "relative", 1e-5),
    ("Log", "log", (1e-30, 1e30), "mixed", 1e-6),
    ("Log2", "log2", (1e-30, 1e30), "mixed", 1e-6),
    ("Log10", "log10", (1e-30, 1e30), "mixed", 1e-6),
    ("Pow", "power", (1e-3, 10.0), "relative", 2e-5),
    ("Divide", "divide", (1e-18, 1e18), "relative", 1e-6),
]


def _uniform(low: float, high: float, seed: int = 1) -> Array:
    """Even in the logarithm, if the range is positive."""
    share = cp.random.RandomState(seed).random_sample(CUBE)
    return (low * (high / low) ** share if low > 0 else low + (high - low) * share).astype("f4")


class _Bandwidths:
    """A table that also gives the bytes that we read and write in a second, as a share of a copy's."""

    def __init__(self, title: str) -> None:
        columns = ("job", "ours, ms", "CuPy, ms", "ratio", "of a copy's bandwidth", "difference")
        self._table = Table(f"{title} at 512³; a copy moves {copy_bandwidth() / 1e9:.0f} GB/s", columns)

    def row(
        self,
        name: str,
        ours: Callable[[], None],
        peer: Callable[[], object],
        arrays: list[Array],
        exact: Array,
        tolerance: float = 0,
    ) -> None:
        """Both write the last of `arrays`, and read the others."""
        peer_time = seconds(peer, CALLS)
        arrays[-1].fill(-1 if arrays[-1].dtype.kind != "u" else 255)
        time = seconds(ours, CALLS)
        share = sum(array.nbytes for array in arrays) / time / copy_bandwidth()
        apart = difference(arrays[-1].real.astype("f8"), exact.real.astype("f8"))
        self._table.row(name, time, peer_time, f"{share:.0%}", difference=apart, tolerance=tolerance)


def math(bridge: Bridge) -> None:
    table = _Bandwidths("Arithmetic on float32, and casts,")
    first, second = _uniform(1, 250), _uniform(1, 250, seed=2)
    for function in ("Add", "Subtract", "Multiply", "Divide", "Less"):
        peer, result = getattr(cp, function.lower()), cp.empty(CUBE, "u1" if function == "Less" else "f4")
        for name, other, read in (("two images", second, [first, second]), ("a constant", 100.0, [first])):
            ours = partial(bridge.apply, function, first, other, result)
            table.row(
                f"{function}, {name}",
                ours,
                partial(peer, first, other, out=result),
                [*read, result],
                peer(first, other),
            )
    for source_type, result_type in CASTS:
        source, result = first.astype(source_type), cp.empty(CUBE, result_type)
        ours, peer = partial(bridge.convert, source, result), partial(cp.copyto, result, source, "unsafe")
        table.row(f"{source_type} to {result_type}", ours, peer, [source, result], source.astype(result_type))


def scans(bridge: Bridge) -> None:
    table = _Bandwidths("Inclusive scans of float32")
    source, result = _uniform(0, 1), cp.empty(CUBE, "f4")
    for name, axis in (("along x", 2), ("along y", 1), ("along z", 0), ("flattened", None)):
        exact = cp.cumsum(source, axis, "f8").reshape(CUBE)
        ours, peer = partial(bridge.scan, source, result, axis), partial(cp.cumsum, source, axis)
        table.row(name, ours, peer, [source, result], exact, 1e-5)


def fast_math(bridge: Bridge) -> None:
    """The error is against CuPy's float64. A mixed one is relative, but absolute for results below 1."""
    columns = ("function", "fast, ms", "precise, ms", "gain", "range", "kind of error", "largest error")
    table, result = Table("Fast math on float32 at 512³", columns), cp.empty(CUBE, "f4")
    for function, name, (low, high), kind, tolerance in FAST:
        first = _uniform(low, high)
        second = _uniform(-10, 10, 2) if function == "Pow" else _uniform(low, high, 2) if function == "Divide" else None
        exact = getattr(cp, name)(*(operand.astype("f8") for operand in (first, second) if operand is not None))
        precise, fast = (
            seconds(partial(bridge.apply, function, first, second, result, fast=on), CALLS) for on in (False, True)
        )
        scale = {"absolute": 1, "relative": abs(exact).clip(1e-300, None), "mixed": abs(exact).clip(1, None)}[kind]
        error = float((abs(result - exact) / scale).max())
        table.row(function, fast, precise, f"{low:g} to {high:g}", kind, difference=error, tolerance=tolerance)
