"""Dice and the surface metrics of two label images."""

import dataclasses
import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any, Literal

import numpy as np

from . import _arguments, _engine
from ._arguments import Number, Numbers, Sampling
from ._arrays import Adapter
from ._call import Call, PerItem, open_adapter
from ._geometry import VoxelGrid
from ._options import LabelOptions, Unpack, checked
from ._public import public


class _Default(float):
    """A default value that can be told apart from the same number given by the caller."""


_USUAL_TOLERANCE = _Default(1)


class TorchPercentile(float):
    """A percentile whose rank is to be computed in float32, as PyTorch does."""


def _label(value: Any, name: str) -> int:
    found = _arguments.pixel_value(value, name)
    if not (-(2**63) <= found < 2**63 and found == int(found)):
        raise ValueError(f"{name} has {found}; labels are whole numbers that fit in int64")
    return int(found)


def _pairs(labels: list[float], pairs: Any) -> dict[int, int]:
    named = [_label(label, "labels") for label in labels]
    if pairs is not None and (not isinstance(pairs, Mapping) or not pairs):
        raise TypeError(f"pairs is {pairs!r}; give a dict from the reference's labels to the prediction's")
    paired = {_label(ours, "pairs"): _label(theirs, "pairs") for ours, theirs in (pairs or {}).items()}
    for label in named:
        if paired.get(label, label) != label:
            raise ValueError(
                f"labels has {label}, and pairs gives it {paired[label]}; give it one partner in each call"
            )
    return {label: label for label in named} | paired


def _regions(regions: Any) -> dict[str, list[int]]:
    if regions is None:
        return {}
    if not isinstance(regions, Mapping) or not regions or not all(isinstance(name, str) for name in regions):
        raise TypeError(f'regions is {regions!r}; give a dict from names to labels, such as {{"whole": [1, 2]}}')
    found = {}
    for name, labels in regions.items():
        listed = _arguments.as_list(labels)
        found[name] = [_label(label, f"regions[{name!r}]") for label in ([labels] if listed is None else listed)]
    return found


def _set_tolerances(own: _engine.SurfaceOptions, tolerance: Any, regions: dict[str, list[int]]) -> bool:
    """Also adds the regions. Returns whether the caller has left the usual tolerance alone."""
    given = dict(tolerance) if isinstance(tolerance, Mapping) else {None: tolerance}
    usual = given.pop(None, _USUAL_TOLERANCE)
    if (several := _arguments.as_ordered_list(usual, "tolerance")) is not None:
        if not several:
            raise ValueError("tolerance is empty; give at least one")
        own.further_tolerances = [_arguments.real(mm, "tolerance") for mm in several]
        usual = several[0]
    own.tolerance = _arguments.real(usual, "tolerance")
    for name, labels in regions.items():
        own.add_region(name, labels, _arguments.real(given.pop(name), "tolerance") if name in given else None)
    if regions and (unknown := [name for name in given if isinstance(name, str)]):
        raise ValueError(f"tolerance has {unknown[0]!r}, which is no region; the regions are {list(regions)}")
    own.label_tolerances = {_label(label, "tolerance"): _arguments.real(mm, "tolerance") for label, mm in given.items()}
    return usual is _USUAL_TOLERANCE


def _share_order(ours: Adapter, theirs: Adapter) -> None:
    """Makes the engine's x the same axis in both images, which matters where voxels are paired by their indices."""
    for one, other in ((ours, theirs), (theirs, ours)):
        is_itk = other.geometry is not None and other.geometry.has_two_orders
        if one.geometry is None:
            one.x_is_first = other.x_is_first
        elif not one.geometry.has_two_orders and (is_itk or other.x_is_first):
            one.x_is_first = True


def _unshear(*adapters: Adapter) -> None:
    """Gives the images perpendicular axes, without changing how they line up."""
    frames = next(adapter.geometry.grids for adapter in adapters if adapter.geometry)
    for adapter in adapters:
        if (geometry := adapter.geometry) is not None:
            own, count = geometry.grids, max(len(frames), len(geometry.grids))
            grids = [own[k % len(own)].unsheared(frames[k % len(frames)]) for k in range(count)]
            other_grid = geometry.other_grid and geometry.other_grid.unsheared(frames[0])
            adapter.geometry = dataclasses.replace(geometry, grids=grids, other_grid=other_grid)


def _grid(call: Call, grid: VoxelGrid | None, unit: float, *, with_place: bool) -> Any:
    """Returns the spacing, directions and origin. Each axis that the grid lacks gets a coordinate of its own."""
    geometry = call.adapter.geometry
    if geometry is None or grid is None:
        return [], [], None
    rank, own = len(call.shape), len(grid.spacing)
    others = iter(range(own, own + rank))
    order = [next(others) if at is None else at for at in call.x_first(geometry.spread(list(range(own)), rank, None))]
    order += range(len(geometry.axes), own)
    directions = np.eye(len(order))
    directions[:own, :own] = grid.directions
    padding, scale = len(order) - own, geometry.unit / unit
    spacing = np.pad(np.multiply(grid.spacing, scale), (0, padding), constant_values=1)
    origin = np.pad(np.multiply(grid.origin, scale), (0, padding))
    return spacing[order].tolist(), directions[order].tolist(), origin.tolist() if with_place else None


def _grids(call: Call, other: Call, unit: float, *, with_place: bool) -> Any:
    def for_engine(one: Call, grids: Iterable[VoxelGrid | None]) -> list[Any]:
        return [_grid(one, grid, unit, with_place=with_place) for grid in grids]

    def other_grids(one: Call) -> list[Any]:
        geometry = one.adapter.geometry
        return for_engine(one, [geometry.other_grid] if geometry and geometry.other_grid else [])

    ours, theirs = for_engine(call, call.grids()), for_engine(other, other.grids())
    count = max(len(ours), len(theirs))
    if with_place and count == 1:
        # One image may be a copy that kept only the other's qform. Where both have two forms, the sforms count.
        our_qform, their_qform = other_grids(call), other_grids(other)
        pairs = product(ours + our_qform, theirs + their_qform)
        if bool(our_qform) != bool(their_qform):
            return max(pairs, key=partial(_engine.rate_grids, call.image, other.image))
    if count > 1 and (len(call.shape), call.shape[0]) != (len(other.shape), other.shape[0]):
        raise ValueError(
            f"prediction has the shape {other.shape}, and reference {call.shape}; their batches must match"
        )
    return PerItem.of([(ours[k % len(ours)], theirs[k % len(theirs)]) for k in range(count)])


def _settings(chosen: dict[str, Any], axes: list[int], spacing: list[float]) -> dict[str, Any]:
    return chosen | {"sampling": tuple(spacing[axis] for axis in axes)}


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


@public
def surface_distances(
    reference: Any,
    prediction: Any,
    sampling: Sampling | None = None,
    *,
    pairs: Mapping[Any, Number] | None = None,
    regions: Mapping[str, Numbers] | None = None,
    ignore: Number | None = None,
    weighting: Literal["voxels", "area"] = "voxels",
    tolerance: Numbers | Mapping[Any, Numbers] = _USUAL_TOLERANCE,
    percentile: Number = 95,
    combine: Literal["max", "pooled", "mean"] = "max",
    ignore_geometry: bool = False,
    return_points: bool = False,
    **options: Unpack[LabelOptions],
) -> Any:
    """Dice, the Hausdorff distance and its percentile, the average symmetric surface distance and the surface Dice.

    Parameters
    ----------
    reference, prediction
        Label arrays of one shape on one device; or images whose voxels line up, which may be cropped or flipped. An
        array that is compared with an image takes the image's geometry. Axes of length 1 make no surface.
    labels, pairs
        Labels to compare with themselves, and a dict from the reference's labels to the prediction's. Without these
        and `regions`, every label of both.
    regions
        Unions of labels by name, such as ``{"whole": [1, 2, 3], "core": [2, 3]}``. They may overlap.
    ignore
        A label of the reference whose voxels count in neither image, and make no surface.
    weighting
        With ``"voxels"``, a surface is a label's outermost voxels. With ``"area"`` it is the voxels' corners on the
        outline, each weighted by its area, as in DeepMind's ``surface-distance``.
    tolerance
        For the surface Dice: one; a list; or a dict by the reference's label or the region's name, whose key None is
        for the others. It is in the units of the spacing. The default is 1 for an array and 1 mm for an image, but
        where an image's voxels are under 0.05 mm, the surface Dice is NaN until a tolerance is given.
    percentile
        From 0 to 100.
    combine
        How the two directions become one percentile: the larger of the two, that of all the distances together, or the
        mean of the two. ``"mean"`` also makes the ASSD the mean of the two directions' means.
    axes
        The spatial axes. Each index along the others is a pair of images of its own. A batch or a one-hot array needs
        this: more than three axes are refused once those of length 1 at either end are dropped.
    ignore_geometry
        Compares two images of one size voxel by voxel, with the spacing of the one that has kept its geometry.
    return_points
        Whether each row also lists the points of its two surfaces.

    The other parameters are those of `distance`. A float image must hold whole numbers, up to 0.05.

    Returns
    -------
    A dict of rows by the reference's label or the region's name. With `axes` there are lists of such dicts, nested
    like the batch. A row has:

    - ``dice``, ``hausdorff``, ``hausdorff95`` (the 95 follows `percentile`), ``assd`` and ``surface_dice``. For a label
      in one image only, the Dices are 0 and the distances infinite. For one in neither, all are NaN.
    - ``iou``, ``precision`` and ``recall``.
    - ``reference_ml`` and ``prediction_ml``, the volumes. An array's `sampling` counts as millimetres. Without one, or
      without three spatial axes, they are None.
    - ``hausdorff_index``, the point that is furthest from the other surface, as an index along the reference's spatial
      axes in array order; and ``hausdorff_on``, which is ``"reference"`` or ``"prediction"``. Both are None unless
      the Hausdorff distance is finite.
    - ``reference_to_prediction`` and ``prediction_to_reference``: each a dict of ``maximum``, ``mean``, ``median``,
      ``standard_deviation`` and ``percentile``.
    - ``label``, ``prediction_label``, ``reference_voxels`` and ``prediction_voxels``.
    - The settings used: ``tolerance``, ``percentile``, ``combine``, ``weighting`` and ``sampling``.
    - By area, ``reference_area`` and ``prediction_area``.
    - For a list of tolerances, ``surface_dice_at``, a dict by tolerance. ``surface_dice`` is for the first.
    - With `return_points`, ``reference_points`` and ``prediction_points``. Each is a dict of NumPy arrays with one
      entry for each point: ``indices``, ``distances`` and ``weights``.

    Examples
    --------
    >>> import gpudistance
    >>> row = gpudistance.surface_distances([0, 4, 4, 4, 0], [0, 4, 0, 0, 0], sampling=0.5)[4]
    >>> row["dice"], row["hausdorff"], row["hausdorff95"]
    (0.5, 1.0, 0.95)
    """
    ours, theirs = open_adapter(reference, "reference"), open_adapter(prediction, "prediction")
    ours.check_peer(theirs, "prediction")
    _share_order(ours, theirs)
    call, other = Call(ours, "reference", needs_values=True), Call(theirs, "prediction", needs_values=True)
    with_place = ours.geometry is not None and theirs.geometry is not None
    if sampling is None:
        other.check_spacing()
    if not with_place and [side for side in call.shape if side != 1] != [side for side in other.shape if side != 1]:
        raise ValueError(f"prediction has the shape {other.shape}, and reference {call.shape}; they must be equal")
    if ours.geometry is None and theirs.geometry is not None and call.shape == other.shape:
        ours.geometry = theirs.geometry
    known = ours.geometry or theirs.geometry

    call.configure(sampling, checked(options), uses_geometry=False)
    if known and known.is_in_voxels(call.engine_options.spacing):
        _unshear(ours, theirs)
    has_axes = "axes" in call.options
    if not has_axes and any(side != 1 for axis, side in enumerate(call.shape) if axis not in call.spatial):
        raise ValueError(
            f"reference has the shape {call.shape}, so it is a batch or has channels; "
            f"to get a result for each, name its spatial axes with axes={tuple(call.spatial)}"
        )
    chosen = {
        "combine": _arguments.choice(combine, "combine", ("max", "pooled", "mean")),
        "weighting": _arguments.choice(weighting, "weighting", ("voxels", "area")),
    }
    own = _engine.SurfaceOptions(list(_pairs(call.options.get("labels", []), pairs).items()), *chosen.values())
    is_usual = _set_tolerances(own, tolerance, _regions(regions))
    own.uses_default_tolerance = is_usual and known is not None and sampling is None
    own.millimetres_per_unit = known.unit if known else math.nan if sampling is None else 1
    if ignore is not None:
        own.ignored_label = _label(ignore, "ignore")
    own.lists_points = _arguments.flag(return_points, "return_points")
    engine_axes = call.x_first(list(range(len(call.shape))))
    own.index_axes = [engine_axes[axis] for axis in sorted(call.spatial)]
    own.percentile = _arguments.real(percentile, "percentile")
    own.ranks_in_float32 = isinstance(percentile, TorchPercentile)
    own.ignore_geometry = _arguments.flag(ignore_geometry, "ignore_geometry")
    own.all_axes_are_spatial = has_axes
    grids = _grids(call, other, known.unit if known else 1, with_place=with_place)
    settings = partial(_settings, chosen, [engine_axes[axis] for axis in call.spatial])
    found: list[Any] = []
    call.run(_engine.compare, other.image, grids, own, settings, found)
    results = _nest(call, found)
    while not has_axes and isinstance(results, list):
        (results,) = results
    return results
