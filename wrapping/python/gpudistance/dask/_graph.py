"""Builds the graph, in one of two ways.

Overlapping blocks: where a task can hold a block and all that is within the maximum distance of it, that is enough.

Stages: the transform takes the axes in turn, and a pass needs only its own axis whole. So the array is rechunked into
slabs for the last axes, and into bundles of columns for the others, with squared distances in between.
"""

import math
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.utils import parse_bytes

from .._arrays import Array, DType
from . import _chunks, _tasks
from ._chunks import Chunks, Sizes
from ._job import Job

# A window may have this many times a piece's voxels. In 3-D, that lets the largest chunks overlap by over a quarter.
_WINDOW_ROOM = 4


def build(image: Array, job: Job) -> Array:
    if not image.size:
        return da.zeros(image.shape, dtype=job.dtype, chunks=image.chunks)
    selected = _without_empty_chunks(image)
    selected = _map(_tasks.select, selected, dtype=np.dtype(bool), chunks=selected.chunks, job=job)
    # The result has the input's chunks, so a worker must be able to hold one of those in any case.
    voxels = parse_bytes(dask.config.get("array.chunk-size")) // job.carried_type.itemsize
    voxels = max(voxels, _chunks.largest(image.chunks))

    blocks, depths = _chunks.blocks(selected.chunks, job)
    room = _WINDOW_ROOM if job.max_distance < math.inf else 1
    if _chunks.largest_window(blocks, depths) <= room * voxels:
        # Only chunks that are thinner than the overlap change, and they only join their neighbours.
        result = _in_blocks(selected.rechunk(blocks, method="tasks"), depths, job)
    else:
        result = _in_stages(selected, voxels, job).rechunk(selected.chunks)
    return result.rechunk(image.chunks, method="tasks")


def _without_empty_chunks(image: Array) -> Array:
    for axis, sizes in enumerate(image.chunks):
        if 0 in sizes:
            image = image.blocks[(slice(None),) * axis + (np.flatnonzero(sizes).tolist(),)]
    return image


def _map(task: Any, *arrays: Array, dtype: DType, chunks: Chunks, **arguments: Any) -> Array:
    """With `meta`, Dask does not try the task out here, where there may be no GPU."""
    meta = np.empty((0,) * len(chunks), dtype)
    return da.map_blocks(task, *arrays, dtype=dtype, chunks=chunks, meta=meta, **arguments)


def _windows(array: Array, depths: Sizes) -> tuple[Array, _tasks.Halo]:
    halo = _tasks.Halo(depths, array.numblocks)
    if any(depths):
        array = da.overlap.overlap(array, dict(enumerate(depths)), "none", allow_rechunk=False)
    return array, halo


def _in_blocks(selected: Array, depths: Sizes, job: Job) -> Array:
    windows, halo = _windows(selected, depths)
    arrays = [windows]
    if job.empty_value is not None:
        # A window without a site is only far from one. Whether its item has none takes all the item's blocks to tell.
        empty = ~selected.any(job.axes, keepdims=True)
        arrays.append(empty | selected.all(job.axes, keepdims=True) if job.is_signed else empty)
    return _map(_tasks.measure_block, *arrays, dtype=job.dtype, chunks=selected.chunks, job=job, halo=halo)


def _in_stages(selected: Array, voxels: int, job: Job) -> Array:
    array = selected
    for axes in _chunks.stages(job, voxels):
        chunks = _chunks.pieces(selected.chunks, [axis for axis in axes if axis in job.axes], voxels)
        array = array.rechunk(chunks)
        dtype = job.carried_type if axes.start else job.dtype
        if axes.stop == array.ndim:
            is_cut = [axis in job.axes and len(sizes) > 1 for axis, sizes in enumerate(chunks)]
            windows, halo = _windows(array, tuple(int(cut and job.kind == "contour") for cut in is_cut))
            array = _map(_tasks.first_stage, windows, dtype=dtype, chunks=chunks, job=job, axes=axes, halo=halo)
        else:
            array = _map(_tasks.later_stage, array, dtype=dtype, chunks=chunks, job=job, axes=axes)
    return array
