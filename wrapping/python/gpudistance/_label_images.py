"""A call on two label images that line up, or on one, whose results are rows of figures."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from . import _arguments, _engine
from ._arrays import Adapter
from ._call import Call, Job, PerItem, open_adapter
from ._geometry import VoxelGrid, is_in_voxels
from ._options import checked


def whole_label(value: Any, name: str) -> int:
    found = _arguments.pixel_value(value, name)
    if not (-(2**63) <= found < 2**63 and found == int(found)):
        raise ValueError(f"{name} has {found}; labels are whole numbers that fit in int64")
    return int(found)


def _share_order(ours: Adapter, theirs: Adapter) -> None:
    """Makes the engine's x the same axis in both images, which matters where voxels are paired by their indices."""
    for one, other in ((ours, theirs), (theirs, ours)):
        is_itk = other.geometry is not None and other.geometry.has_two_orders
        if one.geometry is None:
            one.x_is_first = other.x_is_first
        elif not one.geometry.has_two_orders and (is_itk or other.x_is_first):
            one.x_is_first = True


def _grid(call: Call, grid: VoxelGrid | None, unit: float, *, with_place: bool, per_item: bool) -> Any:
    """Returns the spacing, directions and origin. Each axis that the grid lacks gets a coordinate of its own.

    With `per_item`, the engine will get one index of the first axis at a time.
    """
    geometry = call.adapter.geometry
    if geometry is None or grid is None:
        return [], [], None
    rank, own = len(call.shape), len(grid.spacing)
    order = call.x_first(geometry.spread(list(range(own)), rank, None))
    # Batch and channel axes of length 1 come last, so that an image with a channel axis lines up with one without.
    sides = call.x_first([1 if per_item else call.shape[0], *call.shape[1:]])
    others = sorted((axis for axis in range(rank) if order[axis] is None), key=lambda axis: sides[axis] == 1)
    for coordinate, axis in enumerate(others, own):
        order[axis] = coordinate
    order += range(len(geometry.axes), own)
    directions = np.eye(len(order))
    directions[:own, :own] = grid.directions
    padding, scale = len(order) - own, geometry.unit / unit
    spacing = np.pad(np.multiply(grid.spacing, scale), (0, padding), constant_values=1)
    origin = np.pad(np.multiply(grid.origin, scale), (0, padding))
    return spacing[order].tolist(), directions[order].tolist(), origin.tolist() if with_place else None


def _grids(call: Call, other: Call, unit: float, *, with_place: bool) -> Any:
    count = max(len(call.grids()), len(other.grids()))

    def for_engine(one: Call, grids: Iterable[VoxelGrid | None]) -> list[Any]:
        return [_grid(one, grid, unit, with_place=with_place, per_item=count > 1) for grid in grids]

    def other_grids(one: Call) -> list[Any]:
        geometry = one.adapter.geometry
        return for_engine(one, [geometry.other_grid] if geometry and geometry.other_grid else [])

    ours, theirs = for_engine(call, call.grids()), for_engine(other, other.grids())
    if with_place and count == 1:
        # One image may be a copy that kept only the other's qform. Where both have two forms, the sforms count.
        our_qform, their_qform = other_grids(call), other_grids(other)
        pairs = product(ours + our_qform, theirs + their_qform)
        if bool(our_qform) != bool(their_qform):
            return max(pairs, key=partial(_engine.rate_grids, call.image, other.image))
    if count > 1 and call.shape[0] != other.shape[0]:
        raise ValueError(
            f"{other.name} has the shape {other.shape}, and {call.name} {call.shape}; their batches must match"
        )
    return PerItem.of([(ours[k % len(ours)], theirs[k % len(theirs)]) for k in range(count)])


def _batch_sides(call: Call) -> list[int]:
    """Returns the lengths of an image's batch and channel axes, without those of length 1."""
    geometry = call.adapter.geometry
    return sorted(side for axis, side in enumerate(call.shape) if geometry and axis not in geometry.space and side != 1)


def _nest(call: Call, found: list[Any]) -> Any:
    """Arranges what the engine has `found` as a dict of rows for each item, in lists that are nested like the batch."""
    shape = [side for axis, side in enumerate(call.shape) if axis not in call.spatial]
    items: list[dict[Any, Any]] = [{} for _ in range(math.prod(shape))]
    parts = np.arange(len(items)).reshape(shape)
    parts = parts[:, None] if len(found) > 1 else parts[None]
    for part, by_item in zip(parts, found, strict=True):
        places = part.ravel("F" if call.adapter.x_is_first else "C")
        for item, rows in by_item.items():
            items[places[item]] = rows
    return np.array(items, object).reshape(shape).tolist()


class LabelImages:
    """Opens the images, which are given by their arguments' names. A single image also stands for the second."""

    def __init__(self, images: Mapping[str, Any], sampling: Any, options: Mapping[str, Any]) -> None:
        names, adapters = list(images), [open_adapter(image, name) for name, image in images.items()]
        ours, theirs = adapters[0], adapters[-1]
        if theirs is not ours:
            ours.check_peer(theirs, names[-1])
            _share_order(ours, theirs)
        calls = [Call(adapter, name, needs_values=True) for adapter, name in zip(adapters, names, strict=True)]
        self.call, self.other = call, other = calls[0], calls[-1]
        self._with_place = theirs is not ours and ours.geometry is not None and theirs.geometry is not None
        if sampling is None and other is not call:
            other.check_spacing()
        long_sides = [[side for side in one.shape if side != 1] for one in calls]
        if not self._with_place and long_sides[0] != long_sides[-1]:
            raise ValueError(
                f"{other.name} has the shape {other.shape}, and {call.name} {call.shape}; they must be equal"
            )
        if self._with_place and _batch_sides(call) != _batch_sides(other):
            raise ValueError(
                f"{other.name} has the shape {other.shape}, and {call.name} {call.shape}; their batches and channels "
                "must match, so turn logits or a one-hot image into labels with argmax"
            )
        if ours.geometry is None and theirs.geometry is not None and call.shape == other.shape:
            ours.geometry = theirs.geometry
        #: The geometry of the first image that has one.
        self.known = ours.geometry or theirs.geometry
        self._unit = self.known.unit if self.known else math.nan if sampling is None else 1

        call.configure(sampling, checked(options), uses_geometry=False)
        others = [side for axis, side in enumerate(call.shape) if axis not in call.spatial]
        if "axes" not in call.options and any(side != 1 for side in others):
            raise ValueError(
                f"{call.name} has the shape {call.shape}, so it is a batch or has channels; "
                f"to get a result for each, name its spatial axes with axes={tuple(call.spatial)}"
            )
        self._engine_axes = call.x_first(list(range(len(call.shape))))
        #: The engine's numbers for the spatial axes, in the order in which the caller lists numbers for them.
        self.spatial_axes = [self._engine_axes[axis] for axis in call.spatial]

    def run(
        self,
        job: Job,
        own: _engine.SurfaceOptions | _engine.ClearanceOptions,
        ignore_geometry: Any,
        *further: Any,
    ) -> Any:
        """Completes a job's `own` options and runs it. Returns a dict of rows, or with `axes` nested lists of those."""
        call, known = self.call, self.known
        own.millimetres_per_unit = self._unit
        own.index_axes = [self._engine_axes[axis] for axis in sorted(call.spatial)]
        own.ignore_geometry = _arguments.flag(ignore_geometry, "ignore_geometry")
        own.ignores_shear = is_in_voxels(call.engine_options.spacing)
        grids = _grids(call, self.other, known.unit if known else 1, with_place=self._with_place)
        found: list[Any] = []
        theirs: Any = self.other.image
        if isinstance(grids, PerItem):  # The two images may differ in their number of axes, as after argmax.
            theirs = PerItem(theirs.item(len(self.other.shape) - 1, index) for index in range(len(grids)))
        call.run(job, theirs, grids, own, *further, found)
        results = _nest(call, found)
        while "axes" not in call.options and isinstance(results, list):
            (results,) = results
        return results
