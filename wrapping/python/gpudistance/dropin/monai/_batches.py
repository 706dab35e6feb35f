"""Reads a pair of one-hot batches as MONAI's metrics do, and hands it to the engine."""

from collections.abc import Iterator
from typing import Any

import monai.metrics.utils
import numpy as np
import torch

from ..._arrays import Array
from ...torch._tensors import plain, running_options
from .._surfaces import checked_spacing, score

# A GPU waits several times for each image that it scores, so there the classes of an item become one label image.
_MERGING_DEVICES = ("cuda",)
_MOST_MERGED_CLASSES = 254


def check_metric(distance_metric: Any) -> None:
    if distance_metric != "euclidean":
        raise ValueError(f"distance_metric is {distance_metric!r}; give 'euclidean', or use MONAI's own for another")


def without_ignored(y_pred: torch.Tensor, y: torch.Tensor, ignore_index: int | None) -> tuple[Array, Array]:
    """MONAI makes the ignored voxels background, so unlike those of `surface_distances` they do make a surface."""
    if ignore_index is None:
        return y_pred, y
    kept = monai.metrics.utils.create_ignore_mask(y, ignore_index)
    return y_pred * kept, y * kept


def masks(y_pred: Array, y: Array, include_background: bool) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the classes to score, as tensors of bools. Only the value 1 is foreground."""
    prediction, reference = _mask(y_pred, "y_pred", include_background), _mask(y, "y", include_background)
    if prediction.shape != reference.shape:
        raise ValueError(f"y_pred has the shape {tuple(y_pred.shape)}, and y {tuple(y.shape)}; they must be equal")
    return prediction, reference


def _mask(given: Array, name: str, include_background: bool) -> torch.Tensor:
    tensor = torch.from_numpy(np.ascontiguousarray(given)) if isinstance(given, np.ndarray) else plain(given, name)
    if tensor.ndim < 3:
        raise ValueError(f"{name} has the shape {tuple(tensor.shape)}; give (batch, classes, *spatial axes)")
    tensor = tensor.detach()[:, 0 if include_background or tensor.shape[1] == 1 else 1 :]
    if tensor.dtype == torch.bool:
        return tensor
    if tensor.is_cpu and tensor.element_size() != 2:
        # On one thread NumPy is four times as fast as PyTorch, but not in half precision.
        return torch.from_numpy(tensor.numpy() == 1)
    return tensor == 1


def item_spacings(spacing: Any, batch: torch.Tensor) -> list[list[float]]:
    count = batch.ndim - 2
    given = monai.metrics.utils.prepare_spacing(spacing, len(batch), count)
    return [checked_spacing(item, count, "spacing") for item in given]


def _merged(batch: torch.Tensor) -> torch.Tensor | None:
    """Returns a label image for each item, in which class 0 is label 1; or None if some classes overlap."""
    ones = batch.to(torch.uint8)
    if (ones.sum(1, dtype=torch.uint8) > 1).any():
        return None
    labels = torch.arange(1, batch.shape[1] + 1, dtype=torch.uint8, device=batch.device)
    return ones.mul_(labels.reshape([-1] + [1] * (batch.ndim - 2))).amax(1)


def rows_of(prediction: torch.Tensor, reference: torch.Tensor, spacing: Any, **options: Any) -> Iterator[Any]:
    """Yields the channel and the engine's row for each class of each item. Items of one spacing share a call."""
    spacings = item_spacings(spacing, prediction)
    step = len(spacings) if spacings and all(item == spacings[0] for item in spacings) else 1
    options |= running_options(prediction)
    classes = prediction.shape[1]
    merges = prediction.device.type in _MERGING_DEVICES and 1 < classes <= _MOST_MERGED_CLASSES
    for start in range(0, len(spacings), step):
        pair = reference[start : start + step], prediction[start : start + step]
        if merges and (ours := _merged(pair[0])) is not None and (theirs := _merged(pair[1])) is not None:
            for rows in score(ours, theirs, spacings[start], batch_rank=1, labels=range(1, classes + 1), **options):
                yield from enumerate(rows.values())
        else:
            for item in score(*pair, spacings[start], batch_rank=2, labels=[1], **options):
                yield from enumerate(rows[1] for rows in item)
