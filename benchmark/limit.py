"""How far a time on the GPU is from the limit that the bandwidth of a plain copy sets."""

import importlib


def over_limit(seconds: float, size: int, *, on_host: bool = False) -> str:
    """`size` is the bytes of the inputs and the result. CuPy makes the copies, so without it the figure is unknown."""
    try:
        copies = importlib.import_module("device_timing")
    except ImportError:
        return "?"
    bandwidth = copies.link_bandwidth() if on_host else copies.copy_bandwidth()
    return f"{seconds * bandwidth / size:.1f}x"


def describe_copies() -> str:
    copies = importlib.import_module("device_timing")
    return (
        f"A copy moves {copies.copy_bandwidth() / 1e12:.1f} TB/s on the device, "
        f"and {copies.link_bandwidth() / 1e9:.0f} GB/s to pinned host memory."
    )
