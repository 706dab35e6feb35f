"""The functions of DeepMind's `surface-distance`, which is itself not needed.

`compute_surface_distances` measures two masks, and the other functions reduce its result to a figure. To score all the
labels of two images, `gpudistance.surface_distances` with ``weighting="area"`` is much faster than a loop over them.

>>> import numpy as np
>>> from gpudistance.dropin import surface_distance
>>> truth = np.pad(np.ones((4, 4), bool), 2)
>>> found = surface_distance.compute_surface_distances(truth, np.roll(truth, 1, axis=0), (3, 1))
>>> float(surface_distance.compute_robust_hausdorff(found, 100))
3.0
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .._arrays import Array, kind_of
from ._surfaces import ROUNDING, checked_spacing, score

__all__ = [
    "compute_average_surface_distance",
    "compute_dice_coefficient",
    "compute_robust_hausdorff",
    "compute_surface_dice_at_tolerance",
    "compute_surface_distances",
    "compute_surface_overlap_at_tolerance",
]

Distances = Mapping[str, Array]


def _check_mask(mask: Any, name: str) -> None:
    if not isinstance(getattr(mask, "dtype", None), np.dtype):
        raise ValueError(f"{name} is a {kind_of(mask)}; give a NumPy or CuPy array of bools")
    if mask.dtype != bool:
        raise ValueError(f"{name} is {mask.dtype}; give an array of bools, as from `image == label`")
    if mask.ndim not in (2, 3):
        raise ValueError(f"{name} has the shape {mask.shape}; give a mask with two or three axes")


def compute_surface_distances(mask_gt: Array, mask_pred: Array, spacing_mm: Sequence[float]) -> dict[str, Array]:
    """Measures from each element of either mask's surface to the other surface.

    Parameters
    ----------
    mask_gt, mask_pred
        The reference and the prediction: NumPy or CuPy arrays of bools, with one shape of two or three axes.
    spacing_mm
        The spacing along each axis.

    Returns
    -------
    A dict of four NumPy arrays. ``distances_gt_to_pred`` has a distance for each element of the reference's surface, in
    ascending order, and ``surfel_areas_gt`` has those elements' areas, or in 2-D their lengths.
    ``distances_pred_to_gt`` and ``surfel_areas_pred`` are the prediction's. An empty mask has no elements, and the
    distances to it are infinite.
    """
    _check_mask(mask_gt, "mask_gt")
    _check_mask(mask_pred, "mask_pred")
    if mask_gt.shape != mask_pred.shape:
        raise ValueError(f"mask_pred has the shape {mask_pred.shape}, and mask_gt {mask_gt.shape}; they must be equal")
    spacing = checked_spacing(spacing_mm, mask_gt.ndim, "spacing_mm")
    row = score(mask_gt, mask_pred, spacing, labels=[1], weighting="area", return_points=True)[1]
    there, areas_gt = _by_distance(row["reference_points"], spacing)
    back, areas_pred = _by_distance(row["prediction_points"], spacing)
    return {
        "distances_gt_to_pred": there,
        "distances_pred_to_gt": back,
        "surfel_areas_gt": areas_gt,
        "surfel_areas_pred": areas_pred,
    }


def _by_distance(points: Mapping[str, Array], spacing: Sequence[float]) -> tuple[Array, Array]:
    """Returns the distances and the areas. Equally distant points are in the order of their areas."""
    distances = _with_exact_steps(points["distances"], spacing)
    order = np.lexsort((points["weights"], distances))
    return distances[order], points["weights"][order]


def _with_exact_steps(distances: Array, spacing: Sequence[float]) -> Array:
    """Gives the model's last bits to the distances that a tolerance is likely to equal, since it has no slack.

    Those are round numbers, and whole steps along one axis. With unequal spacing, the engine rounds them its own way.
    """
    round_numbers = distances.astype(np.float32).astype(np.float64)
    with np.errstate(invalid="ignore"):  # The distances may be infinite.
        for exact in (round_numbers, *(np.rint(distances / step) * step for step in sorted(set(spacing)))):
            distances = np.where(abs(distances - exact) <= ROUNDING * distances, exact, distances)
    return distances


def _directions(found: Distances) -> list[tuple[Array, Array]]:
    """Returns the distances and the areas of the reference's surface, and those of the prediction's."""
    return [
        (found["distances_gt_to_pred"], found["surfel_areas_gt"]),
        (found["distances_pred_to_gt"], found["surfel_areas_pred"]),
    ]


def compute_average_surface_distance(surface_distances: Distances) -> tuple[float, float]:
    """Returns two mean distances: from the reference to the prediction, and from the prediction to the reference.

    The means are weighted by area. The mean from an empty mask is NaN.
    """
    there, back = ((distances * areas).sum() / areas.sum() for distances, areas in _directions(surface_distances))
    return there, back


def compute_robust_hausdorff(surface_distances: Distances, percent: float) -> float:
    """Returns the robust Hausdorff distance, which is HD95 if `percent` is 95.

    This is the least distance within which `percent` of each surface's area lies. It is infinite if a mask is empty.
    """

    def reach(distances: Array, areas: Array) -> Any:
        if not len(distances):
            return np.inf
        # The last distance is the answer also where rounding leaves the last share under 1.
        return distances[np.searchsorted(areas.cumsum()[:-1] / areas.sum(), percent / 100)]

    largest: float = max(reach(*direction) for direction in _directions(surface_distances))
    return largest


def _areas_within(found: Distances, tolerance: float) -> tuple[Array, Array]:
    """Returns both surfaces' areas within the tolerance, and their whole areas."""
    near, whole = np.transpose([(areas[far <= tolerance].sum(), areas.sum()) for far, areas in _directions(found)])
    return near, whole


def compute_surface_overlap_at_tolerance(surface_distances: Distances, tolerance_mm: float) -> tuple[float, float]:
    """Returns the share of each surface's area that lies within the tolerance of the other, the reference's first."""
    near, whole = _areas_within(surface_distances, tolerance_mm)
    return near[0] / whole[0], near[1] / whole[1]


def compute_surface_dice_at_tolerance(surface_distances: Distances, tolerance_mm: float) -> float:
    """Returns the surface Dice: the share of both surfaces' area that lies within the tolerance of the other.

    The result is NaN for two empty masks.
    """
    near, whole = _areas_within(surface_distances, tolerance_mm)
    share: float = near.sum() / whole.sum()
    return share


def compute_dice_coefficient(mask_gt: Array, mask_pred: Array) -> float:
    """Returns the Dice coefficient: twice the number of voxels in both masks, divided by the sum of the masks' counts.

    The result is NaN for two empty masks.
    """

    def count(mask: Array) -> Any:
        return np.int64(int(np.count_nonzero(mask))) if mask.dtype == bool else mask.sum()  # A sum of bools is slow.

    total = count(mask_gt) + count(mask_pred)
    dice: float = 2 * count(mask_gt & mask_pred) / total if total else np.nan
    return dice
