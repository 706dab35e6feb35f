"""What the workers do, each to one NumPy array. No task changes its input, so any can be run again."""

import dataclasses
from typing import Any

import numpy as np

from .. import _engine
from .._arrays import PIXEL_TYPES, Array, DType
from .._maps import signed_distance
from ._job import Job, open_piece

# No distance is negative, so this marks the voxels of an item that has no site.
_NO_SITE = -1.0


@dataclasses.dataclass(frozen=True)
class Halo:
    """How far a window reaches past its block, on the sides where the block has a neighbour."""

    depths: tuple[int, ...]
    blocks: tuple[int, ...]

    def trim(self, window: Array, block_id: tuple[int, ...]) -> Array:
        """A view would keep the whole window in memory, unknown to Dask."""
        core = tuple(
            slice(depth if index > 0 else 0, side - depth if index < count - 1 else side)
            for depth, count, index, side in zip(self.depths, self.blocks, block_id, window.shape, strict=True)
        )
        return window[core].copy() if any(self.depths) else window


def select(chunk: Array, job: Job) -> Array:
    """An unsigned map's sites, or a signed map's inside. Values are compared in the chunk's own type."""
    chunk = np.asarray(chunk)
    if chunk.dtype == bool:
        chunk = chunk.view(np.uint8) != 0  # Any byte but 0 is True.
    dtype = chunk.dtype
    if job.labels:
        foreground = np.isin(chunk, [np.asarray(label).astype(dtype) for label in job.labels])
    elif job.background:
        foreground = chunk != np.asarray(job.background).astype(dtype)
    else:
        foreground = chunk.astype(bool)
    return ~foreground if job.kind == "background" else foreground


def _cast(values: Array, dtype: DType) -> Array:
    """As the engine does: an integer gets the value truncated and saturated, and 0 for NaN."""
    with np.errstate(over="ignore", invalid="ignore"):
        result = values.astype(dtype, copy=False)
    if dtype.kind != "f":
        limits = np.iinfo(dtype)
        result[values >= float(limits.max)] = limits.max
        result[values <= float(limits.min)] = limits.min
        result[np.isnan(values)] = 0
    return result


def _fill(result: Array, empty: Array, job: Job) -> None:
    np.copyto(result, _cast(np.array([job.empty_value]), job.dtype), where=empty)


def measure_block(window: Array, empty: Array | None = None, *, job: Job, halo: Halo, block_id: Array) -> Array:
    """The finished map of a block, whose window holds every site that counts. `empty` marks the items with none."""
    call = open_piece(window)
    options, running, output = job.options(call), call.running(*job.running), call.map(None, "out", (job.dtype,))
    if job.is_signed:
        (result,) = call.run(_engine.signed, options, running, job.kind == "between", job.inside_positive, output)
    else:
        (result,) = call.run(_engine.unsigned, options, running, False, output)
    result = halo.trim(result, block_id)
    if empty is not None:
        _fill(result, empty, job)
    return result


def _contour(inside: Array, job: Job) -> Array:
    """The sites of a contour map are the voxels where it is 0."""
    backend, device, threads, gpu_memory = job.running
    where: dict[str, Any] = {"backend": backend, "device": device, "threads": threads, "gpu_memory": gpu_memory}
    return signed_distance(inside, axes=job.axes, **where) == 0


def _run_stage(piece: Array, job: Job, axes: range) -> Array:
    rank = len(job.shape)
    dtype = job.cell_type if axes.start else PIXEL_TYPES["float64" if job.in_float64 else "float32"]
    call = open_piece(piece)
    return call.run(
        _engine.stage,
        job.options(call, None if job.empty_value is None else _NO_SITE),
        call.running(*job.running),
        job.shape[::-1],
        job.in_float64,
        (rank - axes.stop, rank - axes.start),
        call.map(None, "out", (dtype,)),
    )[0]


def _hand_over(values: Array, inside: Array | None, job: Job, axes: range) -> Array:
    """What a stage gives: cells for the next, or after the array's first axis the finished map."""
    if axes.start and inside is not None:
        carried = np.empty(values.shape, job.carried_type)
        carried["cell"], carried["inside"] = values, inside
        return carried
    if axes.start:
        return values
    empty = None if job.empty_value is None else values == _NO_SITE
    if inside is not None:
        # A subtraction, so that 0 stays +0.
        np.subtract(0, values, out=values, where=inside != job.inside_positive)
    result = _cast(values, job.dtype)
    if empty is not None:
        _fill(result, empty, job)
    return result


def first_stage(window: Array, *, job: Job, axes: range, halo: Halo, block_id: Array) -> Array:
    """From the selected voxels, along the array's last axes. Only a contour needs a halo."""
    selected = halo.trim(window, block_id)
    if job.kind == "between":
        values = _run_stage(selected, job, axes)
        np.copyto(values, _run_stage(~selected, job, axes), where=selected)
    else:
        sites = halo.trim(_contour(window, job), block_id) if job.kind == "contour" else selected
        values = _run_stage(sites, job, axes)
    return _hand_over(values, selected if job.is_signed else None, job, axes)


def later_stage(piece: Array, *, job: Job, axes: range) -> Array:
    if not job.is_signed:
        return _hand_over(_run_stage(piece, job, axes), None, job, axes)
    cells, inside = piece["cell"].copy(), piece["inside"].copy()
    if job.kind == "between":
        # Each voxel is a site in one of the two transforms, so one cell holds them both.
        values = _run_stage(np.where(inside, 0, cells), job, axes)
        cells[~inside] = 0
        np.copyto(values, _run_stage(cells, job, axes), where=inside)
    else:
        values = _run_stage(cells, job, axes)
    return _hand_over(values, inside, job, axes)
