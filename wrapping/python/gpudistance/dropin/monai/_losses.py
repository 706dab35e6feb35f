"""MONAI's Hausdorff losses. Only their distance maps are replaced."""

import monai.losses
import torch

from ...torch import signed_distance


class HausdorffDTLoss(monai.losses.HausdorffDTLoss):
    """MONAI's loss of this name, with the same parameters. Its distance maps stay on the tensors' device.

    For a step under ``torch.compile(fullgraph=True)`` or in a CUDA graph, use `gpudistance.torch.HausdorffLoss`.
    """

    def distance_field(self, img: torch.Tensor) -> torch.Tensor:
        """Computes each voxel's distance to the other side of 0.5, or 0 if there is none. It has the type of `img`."""
        dtype = torch.float64 if img.dtype == torch.float64 else torch.float32
        axes = list(range(2, img.ndim))
        levels = signed_distance(img > 0.5, 1, boundary="between", axes=axes, empty_value=0, dtype=dtype)
        return torch.empty_like(img).copy_(levels.abs_())


class LogHausdorffDTLoss(HausdorffDTLoss, monai.losses.LogHausdorffDTLoss):
    """Computes the logarithm of 1 plus `HausdorffDTLoss`, with the same parameters."""
