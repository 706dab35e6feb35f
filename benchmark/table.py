"""Prints results as Markdown, and keeps count of those that disagree, and of those that a peer wins."""

from collections.abc import Sequence
from typing import ClassVar

from bridge import Array


class Table:
    disagreements: ClassVar[list[str]] = []
    won_by_peers: ClassVar[list[str]] = []

    def __init__(self, title: str, columns: Sequence[str]) -> None:
        self._title, self.columns = title, tuple(columns)
        print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}", flush=True)

    def row(self, name: str, ours: float, peer: float, *more: str, difference: float, tolerance: float) -> None:
        """Prints two times in seconds, their ratio, any further cells, and how far the results differ."""
        if peer < ours:
            self.won_by_peers.append(f"{self._title}: {name}, by {ours / peer:.2f}x")
        times = milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}x"
        self.checked(name, *times, *more, difference=difference, tolerance=tolerance)

    def checked(self, name: str, *cells: str, difference: float, tolerance: float) -> None:
        agrees = difference <= tolerance
        if not agrees:
            self.disagreements.append(f"{self._title}: {name}")
        check = f"{difference:.1e}" if difference else "0"
        self.cells(name, *cells, check if agrees else f"DISAGREES: {check}")

    def cells(self, *cells: str) -> None:
        print(f"| {' | '.join(cells)} |", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:.3g}" if seconds < 0.1 else f"{seconds * 1e3:.0f}"


def per_voxel(size: int | None, image: Array) -> str:
    return "?" if size is None else f"{size / image.size:.2f}"


def difference(ours: Array, theirs: Array) -> float:
    """The largest difference: relative, or absolute for values below 1. NaN if any value is."""
    return float((abs(ours - theirs) / abs(theirs).clip(1, None)).max())
