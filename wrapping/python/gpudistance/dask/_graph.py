"""Builds the graph, in one of two ways.

Overlapping blocks: a task gets a window, which is a block with all the voxels within the maximum distance or the
margin of it. That is enough to finish the block. Margins, openings, closings and maps to the surface always go this
way. Another map does if its windows are small enough and quicker than the stages.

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
from ._chunks import Blocks, Chunks, Sizes
from ._spec import MapSpec, MarginSpec, MorphologySpec

# A window may have this many times a piece's voxels. In 3-D, that lets the largest chunks overlap by over a quarter.
_WINDOW_ROOM = 4
# What the stages cost with their rechunks, in the unit of `Blocks.work`.
_WORK_OF_STAGES = 2.5
# The size of a piece of labels counts one float64 cost for each voxel, as that of a map counts one squared distance.
_LABEL_BYTES_A_VOXEL = 8


def build_map(image: Array, spec: MapSpec) -> Array:
    if not image.size:
        return da.zeros(image.shape, dtype=spec.dtype, chunks=image.chunks)
    values = _without_empty_chunks(image)
    selected = _map(_tasks.select, values, dtype=np.dtype(bool), chunks=values.chunks, spec=spec)
    voxels = _voxels_in_a_piece(image, spec.carried_type.itemsize)
    if blocks := _blocks_for_a_map(selected.chunks, spec, voxels):
        result = _in_blocks(values if spec.needs_values else selected, selected, blocks, spec)
    else:
        result = _in_stages(selected, voxels, spec).rechunk(selected.chunks)
    return result.rechunk(image.chunks, method="tasks")


def build_labels(image: Array, task: Any, spec: MarginSpec | MorphologySpec) -> Array:
    if not image.size:
        return da.zeros(image.shape, dtype=spec.dtype, chunks=image.chunks)
    labels = _without_empty_chunks(image)
    voxels = _voxels_in_a_piece(image, _LABEL_BYTES_A_VOXEL)
    blocks = Blocks.least(labels.chunks, spec.reach).joined(spec.axes, _WINDOW_ROOM * voxels)
    windows, halo = _windows(labels.rechunk(blocks.chunks, method="tasks"), blocks.depths)
    result = _map(task, windows, dtype=spec.dtype, chunks=blocks.chunks, spec=spec, halo=halo)
    return result.rechunk(image.chunks, method="tasks")


def _voxels_in_a_piece(image: Array, bytes_a_voxel: int) -> int:
    """A piece is never smaller than a chunk of the input, since a worker must hold such a chunk of the result."""
    return max(int(parse_bytes(dask.config.get("array.chunk-size"))) // bytes_a_voxel, math.prod(image.chunksize))


def _blocks_for_a_map(chunks: Chunks, spec: MapSpec, voxels: int) -> Blocks | None:
    """Returns None if the stages are quicker, or if the windows would be too large."""
    # Blocks that span all the spatial axes need no overlap.
    whole = Blocks.least(chunks, tuple(side if axis in spec.axes else 0 for axis, side in enumerate(spec.shape)))
    if whole.largest_window <= voxels:
        return whole
    has_stages = spec.kind != "surface"
    if has_stages and spec.max_distance == math.inf:
        return None
    room = _WINDOW_ROOM * voxels
    blocks = Blocks.least(chunks, spec.reach).joined(spec.axes, room)
    return None if has_stages and (blocks.work > _WORK_OF_STAGES or blocks.largest_window > room) else blocks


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


def _in_blocks(measured: Array, selected: Array, blocks: Blocks, spec: MapSpec) -> Array:
    """The tasks get windows of `measured`, which is the mask `selected` or the values that it was made from."""
    measured, selected = (array.rechunk(blocks.chunks, method="tasks") for array in (measured, selected))
    windows, halo = _windows(measured, blocks.depths)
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
