"""Chooses the pieces that the tasks get. They keep the input's borders where they can, so that less data moves."""

import dataclasses
import math
from collections.abc import Sequence

from ._spec import MapSpec

Sizes = tuple[int, ...]
Chunks = tuple[Sizes, ...]

# The engine transforms about this many voxels in the time that Dask needs to build and schedule one task.
_VOXELS_IN_A_TASKS_TIME = 25_000
# Blocks are not joined once their `work` is this low, since larger ones would leave fewer tasks to run side by side.
_LITTLE_WASTE = 1.25


def _at_least(sizes: Sizes, least: int) -> Sizes:
    """Joins neighbouring chunks until each has at least that length, or only one is left."""
    joined = [0]
    for size in sizes:
        if joined[-1] < max(least, 1):
            joined[-1] += size
        else:
            joined.append(size)
    if len(joined) > 1 and joined[-1] < least:
        joined[-2:] = [sum(joined[-2:])]
    return tuple(joined)


def _at_most(sizes: Sizes, most: int) -> Sizes:
    """Cuts each chunk that is longer than `most` into nearly equal parts."""
    counts = [math.ceil(size / most) for size in sizes]
    return tuple((size + part) // count for size, count in zip(sizes, counts, strict=True) for part in range(count))


@dataclasses.dataclass(frozen=True)
class Blocks:
    """A cut of the array into blocks. A task gets a window, which is a block with the voxels within reach of it."""

    chunks: Chunks
    #: For each axis, the most steps over which one voxel can change the result at another.
    reach: Sizes

    @classmethod
    def least(cls, chunks: Chunks, reach: Sizes) -> "Blocks":
        """Returns the smallest blocks. None may be thinner than the reach, as a window overlaps only adjacent ones."""
        return cls(tuple(map(_at_least, chunks, reach)), reach)

    @property
    def depths(self) -> Sizes:
        """How far the windows overlap along each axis."""
        return tuple(steps if len(sizes) > 1 else 0 for sizes, steps in zip(self.chunks, self.reach, strict=True))

    @property
    def largest_window(self) -> int:
        return math.prod(
            min(max(sizes) + min(2, len(sizes) - 1) * steps, sum(sizes))
            for sizes, steps in zip(self.chunks, self.reach, strict=True)
        )

    @property
    def work(self) -> float:
        """An estimate of the time, in units of one transform of the whole array."""
        voxels = math.prod(map(sum, self.chunks))
        in_windows = math.prod(
            sum(sizes) + 2 * steps * (len(sizes) - 1) for sizes, steps in zip(self.chunks, self.reach, strict=True)
        )
        # Dask slices each part of a window out of its block in a task of its own.
        parts = math.prod(
            3 * len(sizes) - 2 if steps else len(sizes) for sizes, steps in zip(self.chunks, self.reach, strict=True)
        )
        return (in_windows + parts * _VOXELS_IN_A_TASKS_TIME) / voxels

    def _in_pairs(self, axis: int) -> "Blocks":
        sizes = self.chunks[axis]
        paired = tuple(sum(sizes[first : first + 2]) for first in range(0, len(sizes), 2))
        return Blocks((*self.chunks[:axis], paired, *self.chunks[axis + 1 :]), self.reach)

    def joined(self, axes: Sequence[int], most_voxels: int) -> "Blocks":
        """Joins blocks along `axes` until little work is wasted, or a window would have more than `most_voxels`."""
        blocks = self
        while blocks.work > _LITTLE_WASTE:
            larger = [blocks._in_pairs(axis) for axis in axes if len(blocks.chunks[axis]) > 1]
            if not (fitting := [each for each in larger if each.largest_window <= most_voxels]):
                break
            blocks = min(fitting, key=lambda each: each.work)
        return blocks


def stages(spec: MapSpec, voxels: int) -> list[range]:
    """Returns each stage's axes, the last axes first. A stage takes as many whole axes as fit in `voxels`, or one."""
    found, stop, whole = [], len(spec.shape), 1
    for axis in sorted(spec.axes, reverse=True):
        side = spec.shape[axis]
        if side > 1 and whole > 1 and whole * side > voxels:
            found.append(range(axis + 1, stop))
            stop, whole = axis + 1, 1
        whole *= side
    return [*found, range(stop)]


def pieces(chunks: Chunks, whole: Sequence[int], voxels: int) -> Chunks:
    """Returns chunks that span the `whole` axes, and are cut along the others until they have at most `voxels`."""
    room = max(1, voxels // math.prod(sum(chunks[axis]) for axis in whole))
    sides = {axis: max(sizes) for axis, sizes in enumerate(chunks) if axis not in whole}
    while math.prod(sides.values()) > room:
        longest = max(sides, key=sides.__getitem__)
        sides[longest] = math.ceil(sides[longest] / 2)
    return tuple(_at_most(sizes, sides[axis]) if axis in sides else (sum(sizes),) for axis, sizes in enumerate(chunks))
