"""How far a time is from the limit that the bandwidth of a plain copy sets."""

import importlib
from functools import cache, partial

import numpy as np
from timing import wall_seconds


def over_limit(seconds: float, size: int, *, on_host: bool = False) -> str:
    """`size` is the bytes of the inputs and the result. CuPy makes the copies, so without it the figure is unknown."""
    try:
        copies = importlib.import_module("device_timing")
    except ImportError:
        return "?"
    bandwidth = copies.link_bandwidth() if on_host else copies.copy_bandwidth()
    return f"{seconds * bandwidth / size:.1f}x"


@cache
def _host_bandwidth() -> float:
    """The bytes a second that one thread reads and writes in a copy."""
    source, target = np.ones((2, 2**28), "u1")
    return float(2 * source.nbytes / wall_seconds(partial(np.copyto, target, source)))


def over_host_limit(seconds: float, size: int) -> str:
    """The limit is that of one thread, so several threads can be under it."""
    return f"{seconds * _host_bandwidth() / size:.1f}x"


def describe_copies() -> str:
    copies = importlib.import_module("device_timing")
    return (
        f"A copy moves {copies.copy_bandwidth() / 1e12:.1f} TB/s on the device, "
        f"and {copies.link_bandwidth() / 1e9:.0f} GB/s to pinned host memory."
    )
