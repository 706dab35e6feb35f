"""MONAI's metric classes. They replace only the scoring of a batch, and inherit the buffers and their reduction.

Each lists its parameters, so that one that a later MONAI adds is an error here instead of being ignored.
"""

from typing import Any

import monai.metrics
import torch
from monai.utils import MetricReduction

from ._batches import check_metric, without_ignored
from ._metrics import compute_average_surface_distance, compute_hausdorff_distance, compute_surface_dice


class HausdorffDistanceMetric(monai.metrics.HausdorffDistanceMetric):
    """Collects `compute_hausdorff_distance` over batches. A call takes `y_pred`, `y` and, by keyword, `spacing`."""

    def __init__(
        self,
        include_background: bool = False,
        distance_metric: str = "euclidean",
        percentile: float | None = None,
        directed: bool = False,
        reduction: MetricReduction | str = MetricReduction.MEAN,
        get_not_nans: bool = False,
        ignore_index: int | None = None,
    ) -> None:
        check_metric(distance_metric)
        super().__init__(include_background, distance_metric, percentile, directed, reduction, get_not_nans)
        self.ignore_index = ignore_index

    def _compute_tensor(self, y_pred: torch.Tensor, y: torch.Tensor, **kwargs: Any) -> torch.Tensor:
        return compute_hausdorff_distance(
            *without_ignored(y_pred, y, self.ignore_index),
            self.include_background,
            self.distance_metric,
            self.percentile,
            self.directed,
            kwargs.get("spacing"),
            self.ignore_index,
        )


class SurfaceDistanceMetric(monai.metrics.SurfaceDistanceMetric):
    """Collects `compute_average_surface_distance` over batches. It is called like `HausdorffDistanceMetric`."""

    def __init__(
        self,
        include_background: bool = False,
        symmetric: bool = False,
        distance_metric: str = "euclidean",
        reduction: MetricReduction | str = MetricReduction.MEAN,
        get_not_nans: bool = False,
        ignore_index: int | None = None,
        per_component: bool = False,
    ) -> None:
        check_metric(distance_metric)
        super().__init__(include_background, symmetric, distance_metric, reduction, get_not_nans)
        self.ignore_index, self.per_component = ignore_index, per_component

    def _compute_tensor(self, y_pred: torch.Tensor, y: torch.Tensor, **kwargs: Any) -> torch.Tensor:
        if self.per_component and (y_pred.ndim not in (4, 5) or y_pred.shape[1] != 2):
            raise ValueError(
                f"y_pred has the shape {tuple(y_pred.shape)}; with per_component give (B, 2, H, W) or (B, 2, H, W, D)"
            )
        return compute_average_surface_distance(
            *without_ignored(y_pred, y, self.ignore_index),
            self.include_background,
            self.symmetric,
            self.distance_metric,
            kwargs.get("spacing"),
            self.ignore_index,
            self.per_component,
        )


class SurfaceDiceMetric(monai.metrics.SurfaceDiceMetric):
    """Collects `compute_surface_dice` over batches. It is called like `HausdorffDistanceMetric`."""

    def __init__(
        self,
        class_thresholds: list[float],
        include_background: bool = False,
        distance_metric: str = "euclidean",
        reduction: MetricReduction | str = MetricReduction.MEAN,
        get_not_nans: bool = False,
        use_subvoxels: bool = False,
        ignore_index: int | None = None,
    ) -> None:
        check_metric(distance_metric)
        super().__init__(class_thresholds, include_background, distance_metric, reduction, get_not_nans, use_subvoxels)
        self.ignore_index = ignore_index

    def _compute_tensor(self, y_pred: torch.Tensor, y: torch.Tensor, **kwargs: Any) -> torch.Tensor:
        return compute_surface_dice(
            y_pred,
            y,
            self.class_thresholds,
            self.include_background,
            self.distance_metric,
            kwargs.get("spacing"),
            self.use_subvoxels,
            self.ignore_index,
        )
