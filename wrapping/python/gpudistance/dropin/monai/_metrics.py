"""MONAI's three functions for surface metrics."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import monai.metrics.utils
import numpy as np
import torch

from ..._arrays import Array
from ..._metrics import TorchPercentile
from ...torch._tensors import running_options
from .._surfaces import ROUNDING, score
from ._batches import check_metric, item_spacings, mask_of, rows_of, scored_classes, without_ignored

# The engine widens a tolerance by this factor.
_SLACK = 1 + 1e-5


def compute_hausdorff_distance(
    y_pred: Array,
    y: Array,
    include_background: bool = False,
    distance_metric: str = "euclidean",
    percentile: float | None = None,
    directed: bool = False,
    spacing: Any = None,
    ignore_index: int | None = None,
) -> torch.Tensor:
    """Computes the Hausdorff distance of each item and class.

    Parameters
    ----------
    y_pred, y
        The prediction and the reference: one-hot tensors or NumPy arrays of the shape ``(batch, classes, *spatial)``.
        Only the value 1 is foreground.
    include_background
        False leaves out class 0, unless it is the only one.
    distance_metric
        It must be ``"euclidean"``.
    percentile
        The percentile, from 0 to 100. It is taken in each direction, and the larger counts. The default is the maximum.
    directed
        Measures only from the prediction to the reference.
    spacing
        One number, one for each spatial axis, or a sequence of those with one for each item.
    ignore_index
        A class whose result is NaN.

    Returns
    -------
    A float32 tensor of the shape (batch, classes), on the device of `y_pred`. A class that one image lacks gets
    infinity, and one that both lack gets NaN. Both cases give a warning.
    """
    check_metric(distance_metric)
    if percentile is not None and not 0 <= percentile <= 100:
        raise ValueError(f"percentile is {percentile}; give 0 to 100, or None for the maximum")
    prediction, reference = scored_classes(y_pred, y, include_background)
    first = int(not include_background)
    directions = ["prediction_to_reference"] + ([] if directed else ["reference_to_prediction"])
    figure = "maximum" if percentile is None else "percentile"
    values = []
    for channel, row in rows_of(prediction, reference, spacing, percentile=TorchPercentile(percentile or 0)):
        if channel + first == ignore_index:
            values.append(math.nan)
        else:
            _warn_if_empty(row, channel + first)
            values.append(max(row[direction][figure] for direction in directions))
    return _result(values, prediction)


def compute_average_surface_distance(
    y_pred: Array,
    y: Array,
    include_background: bool = False,
    symmetric: bool = False,
    distance_metric: str = "euclidean",
    spacing: Any = None,
    ignore_index: int | None = None,
    per_component: bool = False,
) -> torch.Tensor:
    """Computes the mean distance from the prediction's surface to the reference's, for each item and class.

    The result, and the parameters that are not listed here, are those of `compute_hausdorff_distance`.

    Parameters
    ----------
    symmetric
        Takes the mean of the distances in both directions together.
    ignore_index
        A class for which there is no warning if it is empty.
    per_component
        Scores the part of the image that is nearest to each connected component of the reference, and averages those
        scores. A class that one image lacks then gets NaN, and one that both lack gets 0.
    """
    check_metric(distance_metric)
    prediction, reference = scored_classes(y_pred, y, include_background)
    first = int(not include_background)

    def mean(row: dict[str, Any]) -> Any:
        return row["assd"] if symmetric else row["prediction_to_reference"]["mean"]

    values = []
    if per_component:
        for item, item_spacing in enumerate(item_spacings(spacing, prediction)):
            for channel, pair in enumerate(zip(mask_of(prediction[item]), mask_of(reference[item]), strict=True)):
                present = [bool(mask.any()) for mask in pair]
                if not all(present):
                    values.append(math.nan if any(present) else 0)
                    continue
                rows = _component_rows(pair[0], pair[1], item_spacing)
                for row in rows:
                    _warn_if_empty(row, channel + first)
                values.append(sum(map(mean, rows)) / len(rows))
    else:
        for channel, row in rows_of(prediction, reference, spacing):
            if channel + first != ignore_index:
                _warn_if_empty(row, channel + first)
            values.append(mean(row))
    return _result(values, prediction)


def _component_rows(prediction: torch.Tensor, reference: torch.Tensor, spacing: Any) -> list[dict[str, Any]]:
    """MONAI divides the image itself, since another transform would break ties between components in another way."""
    parts = monai.metrics.utils.compute_voronoi_regions_fast(reference.cpu().numpy())
    labels = range(1, int(parts.max()) + 1)
    parts = parts.to(reference.device)
    return list(score(parts * reference, parts * prediction, spacing, labels=labels, **running_options(parts)).values())


def compute_surface_dice(
    y_pred: torch.Tensor,
    y: torch.Tensor,
    class_thresholds: Sequence[float],
    include_background: bool = False,
    distance_metric: str = "euclidean",
    spacing: Any = None,
    use_subvoxels: bool = False,
    ignore_index: int | None = None,
) -> torch.Tensor:
    """Computes the share of both surfaces that lies within a tolerance of the other, for each item and class.

    The result, and the parameters that are not listed here, are those of `compute_hausdorff_distance`, but a class that
    one image lacks gets 0.

    Parameters
    ----------
    y_pred, y
        One-hot tensors with two or three spatial axes.
    class_thresholds
        A tolerance for each class that is scored. Distances are rounded to float32 before they are compared with it.
    use_subvoxels
        Takes the surfaces between the voxels and weighs them by area, as DeepMind's `surface-distance` does.
    ignore_index
        The voxels of this class of `y` become background in both images.
    """
    check_metric(distance_metric)
    for name, given in (("y_pred", y_pred), ("y", y)):
        if not isinstance(given, torch.Tensor):
            raise ValueError(f"{name} is a {type(given).__name__}; give a PyTorch tensor")
        if given.ndim not in (4, 5):
            raise ValueError(f"{name} has the shape {tuple(given.shape)}; give (B, C, H, W) or (B, C, H, W, D)")
    prediction, reference = scored_classes(*without_ignored(y_pred, y, ignore_index), include_background)
    if len(class_thresholds) != prediction.shape[1]:
        raise ValueError(
            f"class_thresholds has {len(class_thresholds)} numbers; "
            f"give one for each of the {prediction.shape[1]} classes that are scored"
        )
    tolerances = [_tolerance(float(threshold)) for threshold in class_thresholds]
    options = {"tolerance": sorted(set(tolerances)), "weighting": "area" if use_subvoxels else "voxels"}
    first = int(not include_background)
    values = []
    for channel, row in rows_of(prediction, reference, spacing, **options):
        if channel + first != ignore_index:
            _warn_if_empty(row, channel + first)
        values.append(row["surface_dice_at"][tolerances[channel]])
    return _result(values, prediction)


def _tolerance(threshold: float) -> float:
    """Returns the tolerance at which the engine accepts just the distances that round to `threshold` or less."""
    if not 0 <= threshold < math.inf:
        raise ValueError(f"class_thresholds has {threshold}; give finite numbers of 0 or more")
    rounded = np.float32(min(threshold, 1e38))
    halfway = float(rounded) + float(np.spacing(rounded)) / 2
    # A few steps of a file's float32 spacing often end exactly half-way, and then round to the even neighbour.
    return halfway * (1 + ROUNDING if np.float32(halfway) == rounded else 1 - ROUNDING) / _SLACK


def _warn_if_empty(row: dict[str, Any], index: int) -> None:
    empty = [name for name, side in (("y", "reference"), ("y_pred", "prediction")) if not row[f"{side}_voxels"]]
    for name in empty:
        warnings.warn(f"{name} has no voxel of class {index}, so its distances are infinite or NaN", stacklevel=3)


def _result(values: list[float], like: torch.Tensor) -> torch.Tensor:
    return torch.tensor(values, dtype=torch.float32, device=like.device).reshape(like.shape[:2])
