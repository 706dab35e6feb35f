"""The boundary loss and the Hausdorff loss. No step of either depends on a value that the host would have to read."""

import math
from typing import Literal, get_args

import torch

from .. import _arguments
from ._maps import Floats, signed_distance
from ._tensors import plain

Reduction = Literal["mean", "sum", "none"]


def _one_hot(target: torch.Tensor, like: torch.Tensor) -> torch.Tensor:
    """Returns a target with the shape of `like`, from one that has that shape already or that holds class indices."""
    batch, classes, *space = like.shape
    channels = target.unsqueeze(1) if target.ndim == like.ndim - 1 else target
    if channels.shape == like.shape:
        return channels
    if channels.shape != (batch, 1, *space):
        raise ValueError(
            f"target has the shape {tuple(target.shape)}; give a one-hot target of the shape {tuple(like.shape)}, "
            f"or class indices of the shape {(batch, 1, *space)} or {(batch, *space)}"
        )
    return channels == torch.arange(classes, device=target.device).reshape([classes] + [1] * len(space))


class _DistanceLoss(torch.nn.Module):
    """Prepares the inputs and reduces the result. A subclass gives the loss of each voxel."""

    def __init__(
        self,
        *,
        sampling: Floats = 1,
        include_background: bool = True,
        max_distance: float | None = None,
        reduction: Reduction = "mean",
    ) -> None:
        super().__init__()
        items = _arguments.as_ordered_list(sampling, "sampling")
        spacings = _arguments.spacings(sampling, 1 if items is None else len(items))
        self.sampling = spacings[0] if items is None else tuple(spacings)
        self.include_background = _arguments.flag(include_background, "include_background")
        self.max_distance = None if max_distance is None else _arguments.limit(max_distance, "max_distance")
        self.reduction = _arguments.choice(reduction, "reduction", get_args(Reduction))

    def forward(self, probabilities: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        probabilities, target = plain(probabilities, "probabilities"), plain(target, "target")
        if probabilities.ndim < 3:
            raise ValueError(
                f"probabilities has the shape {tuple(probabilities.shape)}; give (batch, classes, *spatial axes)"
            )
        target = _one_hot(target, probabilities)
        if not self.include_background:
            if probabilities.shape[1] == 1:
                raise ValueError("probabilities has one class, so none would be left; give include_background=True")
            probabilities, target = probabilities[:, 1:], target[:, 1:]
        # Squared distances overflow float16 from 256 voxels on, and bfloat16 has too few digits for a mean.
        probabilities = probabilities.to(torch.promote_types(probabilities.dtype, torch.float32))
        losses = self._voxel_losses(probabilities, target).mean(list(range(2, probabilities.ndim)))
        if self.reduction == "none":
            return losses
        return losses.mean() if self.reduction == "mean" else losses.sum()

    def _voxel_losses(self, probabilities: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def _signed(self, values: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
        """The signed map of the values above 0.5. It is 0 for a class that is absent from an item, or fills it."""
        return signed_distance(
            values if values.dtype == torch.bool else values > 0.5,
            self.sampling,
            boundary="between",
            axes=list(range(2, values.ndim)),
            max_distance=self.max_distance,
            empty_value=0.0,
            dtype=dtype,
        )


class BoundaryLoss(_DistanceLoss):
    """The boundary loss of Kervadec et al.: the mean of each probability times the target's signed distance.

    As in the authors' code, the distances inside are moved toward zero by one voxel, so that the target's outermost
    voxels count nothing. With unequal spacing that is the shortest side of a voxel.

    Call it with probabilities of the shape ``(batch, classes, *spatial)``, and a target. The target has the same shape
    and is thresholded at 0.5, or it holds class indices, with one channel or none. A class that is absent from an
    item's target, or fills it, adds 0.

    Parameters
    ----------
    sampling
        The spacing: one number, or one for each spatial axis. A MetaTensor's affine is not used.
    include_background
        False leaves out class 0.
    max_distance
        The largest distance. Longer distances are clipped to it.
    reduction
        ``"none"`` gives the mean over the voxels of each item and class. ``"mean"`` and ``"sum"`` reduce those.

    Examples
    --------
    >>> import torch
    >>> from gpudistance.torch import BoundaryLoss
    >>> BoundaryLoss()(torch.tensor([[[0.0, 0, 1, 1]]]), torch.tensor([[[0, 0, 1, 1]]]))
    tensor(-0.2500)
    """

    def _voxel_losses(self, probabilities: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        levels = self._signed(target, probabilities.dtype)
        voxel = self.sampling
        if isinstance(voxel, tuple):
            # An axis of length 1 is no direction in space.
            voxel = min([step for step, side in zip(voxel, target.shape[2:], strict=False) if side > 1] or voxel)
        return probabilities * (levels - levels.clamp(-voxel, 0))


class HausdorffLoss(_DistanceLoss):
    """The Hausdorff loss of Karimi and Salcudean: each squared error, weighed by its distances to both boundaries.

    The boundaries are those of the target and of the probabilities, each thresholded at 0.5. A class that is absent
    from either, or fills it, has no boundary there, and that distance counts as 0. The distances have no gradient.

    The inputs, and the parameters that are not listed here, are those of `BoundaryLoss`.

    Parameters
    ----------
    alpha
        The power of the distances.

    Examples
    --------
    >>> import torch
    >>> from gpudistance.torch import HausdorffLoss
    >>> HausdorffLoss()(torch.tensor([[[0.0, 1, 1, 1]]]), torch.tensor([[[0, 0, 0, 1]]]))
    tensor(2.5000)
    """

    def __init__(
        self,
        *,
        alpha: float = 2,
        sampling: Floats = 1,
        include_background: bool = True,
        max_distance: float | None = None,
        reduction: Reduction = "mean",
    ) -> None:
        super().__init__(
            sampling=sampling, include_background=include_background, max_distance=max_distance, reduction=reduction
        )
        self.alpha = _arguments.real(alpha, "alpha")
        if not 0 <= self.alpha < math.inf:
            raise ValueError(f"alpha is {self.alpha}; give a finite power of 0 or more")

    def _voxel_losses(self, probabilities: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        dtype = probabilities.dtype
        weights = (
            self._signed(probabilities, dtype).abs() ** self.alpha + self._signed(target, dtype).abs() ** self.alpha
        )
        return (probabilities - target.to(dtype)) ** 2 * weights
