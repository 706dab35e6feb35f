"""What the workers do, each to one NumPy array. No task changes its input, so any can be run again."""

import dataclasses
from typing import Any

import numpy as np

from .. import _engine
from .._arrays import PIXEL_TYPES, Array, DType
from .._call import begin
from .._maps import distance, signed_distance
from .._margins import apply_margins
from .._morphology import smooth
from .._options import CommonOptions
from ._spec import MapSpec, MarginSpec, MorphologySpec

# No distance is negative, so this marks the voxels of an item that has no site.
_NO_SITE = -1.0


@dataclasses.dataclass(frozen=True)
class Halo:
    """How far a window reaches past its block, on the sides where the block has a neighbour."""

    depths: tuple[int, ...]
    blocks: tuple[int, ...]

    def trim(self, window: Array, block_id: tuple[int, ...]) -> Array:
        """Returns the block as a copy, since a view would keep the whole window in memory without Dask knowing."""
        core = tuple(
            slice(depth if index > 0 else 0, side - depth if index < count - 1 else side)
            for depth, count, index, side in zip(self.depths, self.blocks, block_id, window.shape, strict=True)
        )
        return window[core].copy(order="K") if any(self.depths) else window


def select(chunk: Array, spec: MapSpec) -> Array:
    """Marks an unsigned map's sites, or a signed map's inside. Values are compared in the chunk's own type."""
    chunk = np.asarray(chunk)
    if spec.level is not None:
        # The engine decides how a level is rounded. Its cheapest signed map runs along the rows alone.
        threads = spec.options["threads"]
        return signed_distance(chunk, boundary="between", level=spec.level, axes=-1, backend="cpu", threads=threads) < 0
    if chunk.dtype == bool:
        chunk = chunk.view(np.uint8) != 0  # Any byte but 0 is True.
    dtype = chunk.dtype
    if spec.labels:
        foreground = np.isin(chunk, [np.asarray(label).astype(dtype) for label in spec.labels])
    elif spec.background:
        foreground = chunk != np.asarray(spec.background).astype(dtype)
    else:
        foreground = chunk.astype(bool)
    return ~foreground if spec.kind == "background" else foreground


def _cast(values: Array, dtype: DType) -> Array:
    """Casts as the engine does: an integer gets the value truncated and saturated, and 0 for NaN."""
    with np.errstate(over="ignore", invalid="ignore"):
        result = values.astype(dtype, copy=False)
    if dtype.kind != "f":
        limits = np.iinfo(dtype)
        result[values >= float(limits.max)] = limits.max
        result[values <= float(limits.min)] = limits.min
        result[np.isnan(values)] = 0
    return result


def _fill(result: Array, empty: Array | None, spec: MapSpec) -> Array:
    """Writes the empty value wherever `empty` is true."""
    if empty is not None:
        np.copyto(result, _cast(np.array([spec.empty_value]), spec.dtype), where=empty)
    return result


def measure_block(window: Array, empty: Array | None = None, *, spec: MapSpec, halo: Halo, block_id: Array) -> Array:
    """Returns a block's finished map. The window holds every site that matters. `empty` marks items without sites."""
    if spec.is_signed:
        own: dict[str, Any] = {"boundary": spec.kind, "inside_positive": spec.inside_positive}
        result = signed_distance(
            window, spec.sampling, level=spec.level if spec.needs_values else None, **own, **spec.options
        )
    else:
        result = distance(window, spec.sampling, **spec.options)
    return _fill(halo.trim(result, block_id), empty, spec)


def margin_block(window: Array, *, spec: MarginSpec, halo: Halo, block_id: Array) -> Array:
    """Returns a block's grown or shrunk labels. The window holds every voxel that can change them."""
    call = begin(window, spec.sampling, spec.options, needs_values=True)
    call.warns = False
    margins = [(label, _engine.Margins(low, high, "")) for label, low, high in spec.margins]
    return halo.trim(apply_margins(call, margins, spec.boundary, spec.overwrite, spec.shell), block_id)


def morphology_block(window: Array, *, spec: MorphologySpec, halo: Halo, block_id: Array) -> Array:
    """Returns a block's opened or closed labels. The window holds every ball that touches the block."""
    call = begin(window, spec.sampling, spec.options, needs_values=True)
    call.warns = False
    return halo.trim(smooth(call, getattr(_engine, spec.job), spec.radii, is_part=True), block_id)


def _contour(inside: Array, spec: MapSpec) -> Array:
    """Returns the contour's voxels, which are those where the signed map is 0."""
    return signed_distance(inside, **{name: spec.options[name] for name in CommonOptions.__annotations__}) == 0


def _run_stage(piece: Array, spec: MapSpec, axes: range) -> Array:
    rank = len(spec.shape)
    dtype = spec.cell_type if axes.start else PIXEL_TYPES["float64" if spec.in_float64 else "float32"]
    empty_value = None if spec.empty_value is None else _NO_SITE
    call = begin(piece, spec.sampling, spec.options | {"empty_value": empty_value}, follows_input=False)
    x_first, output = (rank - axes.stop, rank - axes.start), call.add_output(None, "out", (dtype,))
    return call.run(_engine.stage, spec.shape[::-1], spec.in_float64, x_first, output)[0]


def _hand_over(values: Array, inside: Array | None, spec: MapSpec, axes: range) -> Array:
    """Returns a stage's result: the cells for the next stage or, after the array's first axis, the finished map."""
    if axes.start and inside is not None:
        carried = np.empty(values.shape, spec.carried_type)
        carried["cell"], carried["inside"] = values, inside
        return carried
    if axes.start:
        return values
    empty = None if spec.empty_value is None else values == _NO_SITE
    if inside is not None:
        # A subtraction, so that 0 stays +0.
        np.subtract(0, values, out=values, where=inside != spec.inside_positive)
    return _fill(_cast(values, spec.dtype), empty, spec)


def first_stage(window: Array, *, spec: MapSpec, axes: range, halo: Halo, block_id: Array) -> Array:
    """Transforms the selected voxels along the array's last axes. Only a contour needs a halo."""
    selected = halo.trim(window, block_id)
    if spec.kind == "between":
        values = _run_stage(selected, spec, axes)
        np.copyto(values, _run_stage(~selected, spec, axes), where=selected)
    else:
        sites = halo.trim(_contour(window, spec), block_id) if spec.kind == "contour" else selected
        values = _run_stage(sites, spec, axes)
    return _hand_over(values, selected if spec.is_signed else None, spec, axes)


def later_stage(piece: Array, *, spec: MapSpec, axes: range) -> Array:
    if not spec.is_signed:
        return _hand_over(_run_stage(piece, spec, axes), None, spec, axes)
    cells, inside = piece["cell"].copy(), piece["inside"].copy()
    if spec.kind == "between":
        # Each voxel is a site in one of the two transforms, so one cell holds them both.
        values = _run_stage(np.where(inside, 0, cells), spec, axes)
        cells[~inside] = 0
        np.copyto(values, _run_stage(cells, spec, axes), where=inside)
    else:
        values = _run_stage(cells, spec, axes)
    return _hand_over(values, inside, spec, axes)
