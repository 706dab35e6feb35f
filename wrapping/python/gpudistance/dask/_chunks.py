"""Chooses the pieces that the tasks get. They keep the input's borders where they can, so that less data moves."""

import math
from collections.abc import Sequence

from ._job import Job

Sizes = tuple[int, ...]
Chunks = tuple[Sizes, ...]


def largest(chunks: Chunks) -> int:
    """The voxels of the largest chunk."""
    return math.prod(map(max, chunks))


def _at_least(sizes: Sizes, least: int) -> Sizes:
    """Joins neighbours until each is that long, or there is only one."""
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
    """Cuts each that is longer into nearly equal parts."""
    counts = [math.ceil(size / most) for size in sizes]
    return tuple((size + part) // count for size, count in zip(sizes, counts, strict=True) for part in range(count))


def blocks(chunks: Chunks, job: Job) -> tuple[Chunks, Sizes]:
    """Blocks, and the depth of their overlap along each axis, such that no site beyond it changes a distance."""
    joined, depths = list(chunks), [0] * len(chunks)
    for axis, spacing in zip(job.axes, job.sampling, strict=True):
        # Whether a voxel is on the contour takes one more to tell.
        depth = math.ceil(min(job.max_distance / spacing, job.shape[axis])) + (job.kind == "contour")
        joined[axis] = _at_least(chunks[axis], depth)
        depths[axis] = depth if len(joined[axis]) > 1 else 0
    return tuple(joined), tuple(depths)


def largest_window(chunks: Chunks, depths: Sizes) -> int:
    return math.prod(min(max(sizes) + 2 * depth, sum(sizes)) for sizes, depth in zip(chunks, depths, strict=True))


def stages(job: Job, voxels: int) -> list[range]:
    """The axes of each stage, from the array's last to its first: as many as fit whole in so many voxels, or one."""
    found, stop, whole = [], len(job.shape), 1
    for axis in sorted(job.axes, reverse=True):
        side = job.shape[axis]
        if side > 1 and whole > 1 and whole * side > voxels:
            found.append(range(axis + 1, stop))
            stop, whole = axis + 1, 1
        whole *= side
    return [*found, range(stop)]


def pieces(chunks: Chunks, whole: Sequence[int], voxels: int) -> Chunks:
    """Chunks that are whole along some axes, and cut along the others until they have at most so many voxels."""
    room = max(1, voxels // math.prod(sum(chunks[axis]) for axis in whole))
    sides = {axis: max(sizes) for axis, sizes in enumerate(chunks) if axis not in whole}
    while math.prod(sides.values()) > room:
        longest = max(sides, key=sides.__getitem__)
        sides[longest] = math.ceil(sides[longest] / 2)
    return tuple(_at_most(sizes, sides[axis]) if axis in sides else (sum(sizes),) for axis, sizes in enumerate(chunks))
