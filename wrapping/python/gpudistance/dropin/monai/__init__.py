"""MONAI's surface metrics, its Hausdorff loss and its distance transform, with the results of MONAI 1.6.

This module needs MONAI, since its classes are subclasses of MONAI's. Each job runs where its tensors are. As in MONAI,
a MetaTensor's affine is not used.

>>> import torch
>>> from gpudistance.dropin.monai import compute_hausdorff_distance
>>> y = torch.zeros(1, 1, 8, 8)
>>> y[..., 2:5, 2:5] = 1
>>> compute_hausdorff_distance(y.roll(2, dims=3), y, spacing=(1.0, 1.5))
tensor([[3.]])
"""

from ._losses import HausdorffDTLoss, LogHausdorffDTLoss
from ._metric_classes import HausdorffDistanceMetric, SurfaceDiceMetric, SurfaceDistanceMetric
from ._metrics import compute_average_surface_distance, compute_hausdorff_distance, compute_surface_dice
from ._transform import distance_transform_edt

__all__ = [
    "HausdorffDTLoss",
    "HausdorffDistanceMetric",
    "LogHausdorffDTLoss",
    "SurfaceDiceMetric",
    "SurfaceDistanceMetric",
    "compute_average_surface_distance",
    "compute_hausdorff_distance",
    "compute_surface_dice",
    "distance_transform_edt",
]
