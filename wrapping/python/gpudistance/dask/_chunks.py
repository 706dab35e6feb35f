"""Chooses the pieces that the tasks get. They keep the input's borders where they can, so that less data moves."""

import math
from collections.abc import Sequence

from ._spec import MapSpec

Sizes = tuple[int, ...]
Chunks = tuple[Sizes, ...]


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


def blocks(chunks: Chunks, spec: MapSpec) -> tuple[Chunks, Sizes]:
    """Returns the blocks, and the depth of their overlap along each axis. No site beyond that can change a distance."""
    joined, depths = list(chunks), [0] * len(chunks)
    for axis, spacing in zip(spec.axes, spec.sampling, strict=True):
        # Telling whether a voxel is on the contour takes one more voxel.
        depth = math.ceil(min(spec.max_distance / spacing, spec.shape[axis])) + (spec.kind == "contour")
        joined[axis] = _at_least(chunks[axis], depth)
        depths[axis] = depth if len(joined[axis]) > 1 else 0
    return tuple(joined), tuple(depths)


def largest_window(chunks: Chunks, depths: Sizes) -> int:
    """Returns the number of voxels in the largest chunk together with its overlap."""
    return math.prod(min(max(sizes) + 2 * depth, sum(sizes)) for sizes, depth in zip(chunks, depths, strict=True))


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
