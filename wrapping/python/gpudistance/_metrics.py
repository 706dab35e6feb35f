"""Dice and the surface metrics of two label images."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, get_args

from . import _arguments, _engine
from ._arguments import Number, Numbers, Sampling
from ._label_images import LabelImages, whole_label
from ._options import LabelOptions, Unpack
from ._public import public, warn

Weighting = Literal["voxels", "area"]
Combine = Literal["max", "pooled", "mean"]


class _Default(float):
    """A default value that can be told apart from the same number given by the caller."""


_USUAL_TOLERANCE = _Default(1)


class TorchPercentile(float):
    """A percentile whose rank is to be computed in float32, as PyTorch does."""


def _pairs(labels: list[float], pairs: Any) -> dict[int, int]:
    named = [whole_label(label, "labels") for label in labels]
    if pairs is not None and (not isinstance(pairs, Mapping) or not pairs):
        raise TypeError(f"pairs is {pairs!r}; give a dict from the reference's labels to the prediction's")
    paired = {whole_label(ours, "pairs"): whole_label(theirs, "pairs") for ours, theirs in (pairs or {}).items()}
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
    return {
        name: [whole_label(label, f"regions[{name!r}]") for label in _arguments.one_or_more(labels)]
        for name, labels in regions.items()
    }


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
    own.label_tolerances = {
        whole_label(label, "tolerance"): _arguments.real(mm, "tolerance") for label, mm in given.items()
    }
    return usual is _USUAL_TOLERANCE


def _settings(chosen: dict[str, Any], axes: list[int], spacing: list[float]) -> dict[str, Any]:
    return chosen | {"sampling": tuple(spacing[axis] for axis in axes)}


@public
def surface_distances(
    reference: Any,
    prediction: Any,
    sampling: Sampling | None = None,
    *,
    pairs: Mapping[Any, Number] | None = None,
    regions: Mapping[str, Numbers] | None = None,
    ignore: Number | None = None,
    weighting: Weighting = "voxels",
    tolerance: Numbers | Mapping[Any, Numbers] = _USUAL_TOLERANCE,
    percentile: Number = 95,
    combine: Combine = "max",
    ignore_geometry: bool = False,
    return_points: bool = False,
    **options: Unpack[LabelOptions],
) -> Any:
    """Scores each label of a predicted segmentation against a reference.

    The scores include Dice, the Hausdorff distance, its percentile (HD95 by default), the average symmetric surface
    distance (ASSD) and the surface Dice. To score files or folders, use `compare`.

    The parameters that are not listed here are those of `distance`. In a float image, each value must be within 0.05 of
    a whole number.

    Parameters
    ----------
    reference, prediction
        Label arrays of one shape on one device; or images whose voxels line up, which may be cropped or flipped. An
        array that is compared with an image takes the image's geometry. Axes of length 1 make no surface.
    labels, pairs
        `labels` lists the labels to score. `pairs` is for labels that the two images number differently, and is a dict
        from the reference's labels to the prediction's. Without these and `regions`, every label is scored.
    regions
        Unions of labels by name, such as ``{"whole": [1, 2, 3], "core": [2, 3]}``. They may overlap.
    ignore
        A label of the reference whose voxels count in neither image, and make no surface.
    weighting
        With ``"voxels"``, a surface is a label's outermost voxels. With ``"area"`` it is the voxels' corners on the
        outline, each weighted by its area, as in DeepMind's ``surface-distance``.
    tolerance
        The largest error that the surface Dice accepts, in the unit of the spacing. A list gives a score for each
        tolerance. A dict gives the reference's labels or the regions their own, and its key None stands for all the
        others. The default is 1 for an array and 1 mm for an image. But if an image's voxels are under 0.05 mm, the
        surface Dice is NaN until you give a tolerance.
    percentile
        The percentile for the robust Hausdorff distance, from 0 to 100. 95 gives HD95.
    combine
        How the distances from the reference to the prediction, and those back, become one percentile. ``"max"`` takes
        the larger of the two percentiles, ``"pooled"`` the percentile of all the distances together, and ``"mean"`` the
        mean of the two percentiles. ``"mean"`` also makes the ASSD the mean of the two directions' means.
    axes
        The spatial axes. Each index along the others is a pair of images of its own. A batch or a one-hot array needs
        this: more than three axes are refused once those of length 1 at either end are dropped.
    ignore_geometry
        Compares two images of one size voxel by voxel, with the spacing of the one that has kept its geometry.
    return_points
        Whether each row also lists the points of its two surfaces.

    Returns
    -------
    A dict of rows by the reference's label or the region's name. With `axes` there are lists of such dicts, nested
    like the batch. A row has:

    - ``dice``, ``hausdorff``, ``hausdorff95`` (the 95 follows `percentile`), ``assd`` and ``surface_dice``. If only one
      image has the label, both Dice scores are 0 and the distances are infinite. If neither has it, all are NaN.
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
    images = LabelImages({"reference": reference, "prediction": prediction}, sampling, options)
    call = images.call
    chosen = {
        "combine": _arguments.choice(combine, "combine", get_args(Combine)),
        "weighting": _arguments.choice(weighting, "weighting", get_args(Weighting)),
    }
    own = _engine.SurfaceOptions(list(_pairs(call.options.get("labels", []), pairs).items()), *chosen.values())
    is_usual = _set_tolerances(own, tolerance, _regions(regions))
    own.uses_default_tolerance = is_usual and images.known is not None and sampling is None
    if ignore is not None:
        own.ignored_label = whole_label(ignore, "ignore")
    own.lists_points = _arguments.flag(return_points, "return_points")
    own.percentile = _arguments.real(percentile, "percentile")
    own.ranks_in_float32 = isinstance(percentile, TorchPercentile)
    if 0 < own.percentile < 1 and not own.ranks_in_float32:  # MONAI's drop-in is as silent as MONAI.
        warn(
            f"percentile runs from 0 to 100, so {own.percentile:g} is nearly the least distance; "
            f"{100 * own.percentile:g} may be meant"
        )
    own.all_axes_are_spatial = "axes" in call.options
    return images.run(_engine.compare, own, ignore_geometry, partial(_settings, chosen, images.spatial_axes))
