"""Builds the graph, in one of two ways.

Overlapping blocks: a task gets a window, which is a block with all the voxels within the maximum distance of it. That
is enough to finish the block, and is the way taken if the windows are small enough.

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
from ._spec import MapSpec

# A window may have this many times a piece's voxels. In 3-D, that lets the largest chunks overlap by over a quarter.
_WINDOW_ROOM = 4


def build(image: Array, spec: MapSpec) -> Array:
    if not image.size:
        return da.zeros(image.shape, dtype=spec.dtype, chunks=image.chunks)
    selected = _without_empty_chunks(image)
    selected = _map(_tasks.select, selected, dtype=np.dtype(bool), chunks=selected.chunks, spec=spec)
    # The result has the input's chunks, so a worker must be able to hold one of those in any case.
    voxels = parse_bytes(dask.config.get("array.chunk-size")) // spec.carried_type.itemsize
    voxels = max(voxels, math.prod(image.chunksize))

    blocks, depths = _chunks.blocks(selected.chunks, spec)
    room = _WINDOW_ROOM if spec.max_distance < math.inf else 1
    if _chunks.largest_window(blocks, depths) <= room * voxels:
        # Only chunks that are thinner than the overlap change, and they only join their neighbours.
        result = _in_blocks(selected.rechunk(blocks, method="tasks"), depths, spec)
    else:
        result = _in_stages(selected, voxels, spec).rechunk(selected.chunks)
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


def _in_blocks(selected: Array, depths: Sizes, spec: MapSpec) -> Array:
    windows, halo = _windows(selected, depths)
    arrays = [windows]
    if spec.empty_value is not None:
        # A window without a site may just be far from one. Only all of an item's blocks can tell that it has none.
        empty = ~selected.any(spec.axes, keepdims=True)
        arrays.append(empty | selected.all(spec.axes, keepdims=True) if spec.is_signed else empty)
    return _map(_tasks.measure_block, *arrays, dtype=spec.dtype, chunks=selected.chunks, spec=spec, halo=halo)


def _in_stages(selected: Array, voxels: int, spec: MapSpec) -> Array:
    array = selected
    for axes in _chunks.stages(spec, voxels):
        chunks = _chunks.pieces(selected.chunks, [axis for axis in axes if axis in spec.axes], voxels)
        array = array.rechunk(chunks)
        dtype = spec.carried_type if axes.start else spec.dtype
        if axes.stop == array.ndim:
            is_cut = [axis in spec.axes and len(sizes) > 1 for axis, sizes in enumerate(chunks)]
            windows, halo = _windows(array, tuple(int(cut and spec.kind == "contour") for cut in is_cut))
            array = _map(_tasks.first_stage, windows, dtype=dtype, chunks=chunks, spec=spec, axes=axes, halo=halo)
        else:
            array = _map(_tasks.later_stage, array, dtype=dtype, chunks=chunks, spec=spec, axes=axes)
    return array
