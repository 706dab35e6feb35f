"""Reads a pair of one-hot batches as MONAI's metrics do, and hands it to the engine."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import monai.metrics.utils
import numpy as np
import torch

from ..._arrays import Array
from ...torch._tensors import plain, running_options
from .._surfaces import checked_spacing, score

# Classes that do not overlap are scored as one label image, which spares the engine a sweep and a GPU a wait for each.
_MOST_MERGED_CLASSES = 254

# The CPU merges this many voxels at a time, so that their masks stay in the cache.
_VOXELS_IN_PIECE = 2**17


def check_metric(distance_metric: Any) -> None:
    if distance_metric != "euclidean":
        raise ValueError(f"distance_metric is {distance_metric!r}; give 'euclidean', or use MONAI's own for another")


def without_ignored(y_pred: torch.Tensor, y: torch.Tensor, ignore_index: int | None) -> tuple[Array, Array]:
    """MONAI makes the ignored voxels background, so unlike those of `surface_distances` they do make a surface."""
    if ignore_index is None:
        return y_pred, y
    kept = monai.metrics.utils.create_ignore_mask(y, ignore_index)
    return y_pred * kept, y * kept


def scored_classes(y_pred: Array, y: Array, include_background: bool) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the classes to score, as plain tensors."""
    prediction, reference = _classes(y_pred, "y_pred", include_background), _classes(y, "y", include_background)
    if prediction.shape != reference.shape:
        raise ValueError(f"y_pred has the shape {tuple(y_pred.shape)}, and y {tuple(y.shape)}; they must be equal")
    return prediction, reference


def _classes(given: Array, name: str, include_background: bool) -> torch.Tensor:
    tensor = torch.from_numpy(np.ascontiguousarray(given)) if isinstance(given, np.ndarray) else plain(given, name)
    if tensor.ndim < 3:
        raise ValueError(f"{name} has the shape {tuple(tensor.shape)}; give (batch, classes, *spatial axes)")
    return tensor.detach()[:, 0 if include_background or tensor.shape[1] == 1 else 1 :]


def mask_of(tensor: torch.Tensor) -> torch.Tensor:
    """Returns a new tensor of bools. Only the value 1 is foreground."""
    if tensor.is_cpu and tensor.element_size() != 2:
        # On one thread NumPy is four times as fast as PyTorch, but not in half precision.
        array = tensor.numpy()
        return torch.from_numpy(array.view(np.uint8) != 0 if array.dtype == bool else array == 1)
    return tensor == 1


def item_spacings(spacing: Any, batch: torch.Tensor) -> list[list[float]]:
    count = batch.ndim - 2
    given = monai.metrics.utils.prepare_spacing(spacing, len(batch), count)
    return [checked_spacing(item, count, "spacing") for item in given]


def _merged_on_gpu(batch: torch.Tensor) -> torch.Tensor | None:
    """Returns a label image for each item, in which class 0 is label 1; or None if some classes overlap."""
    ones = mask_of(batch).view(torch.uint8)
    if (ones.sum(1, dtype=torch.uint8) > 1).any():
        return None
    labels = torch.arange(1, batch.shape[1] + 1, dtype=torch.uint8, device=batch.device)
    return ones.mul_(labels.reshape([-1] + [1] * (batch.ndim - 2))).amax(1)


def _merged_on_cpu(batch: torch.Tensor) -> torch.Tensor | None:
    """Returns the same as `_merged_on_gpu`."""
    merged = np.zeros((len(batch), *batch.shape[2:]), np.uint8)
    labels = np.arange(1, batch.shape[1] + 1, dtype=np.uint8).reshape([-1] + [1] * (batch.ndim - 2))
    step = max(1, _VOXELS_IN_PIECE // max(1, merged[0, :1].size))
    for item, start in product(range(len(batch)), range(0, batch.shape[2], step)):
        ones = mask_of(batch[item, :, start : start + step]).numpy().view(np.uint8)
        if count := np.count_nonzero(ones):
            ones *= labels
            if np.count_nonzero(ones.max(0, out=merged[item, start : start + step])) < count:
                return None
    return torch.from_numpy(merged)


def rows_of(prediction: torch.Tensor, reference: torch.Tensor, spacing: Any, **options: Any) -> Iterator[Any]:
    """Yields the channel and the engine's row for each class of each item. Items of one spacing share a call."""
    spacings = item_spacings(spacing, prediction)
    step = len(spacings) if spacings and all(item == spacings[0] for item in spacings) else 1
    options |= running_options(prediction)
    classes, merge = prediction.shape[1], _merged_on_cpu if prediction.is_cpu else _merged_on_gpu
    for start in range(0, len(spacings), step):
        pair = reference[start : start + step], prediction[start : start + step]
        can_merge = 1 < classes <= _MOST_MERGED_CLASSES and reference.device == prediction.device
        if can_merge and (ours := merge(pair[0])) is not None and (theirs := merge(pair[1])) is not None:
            for rows in score(ours, theirs, spacings[start], batch_rank=1, labels=range(1, classes + 1), **options):
                yield from enumerate(rows.values())
        else:
            for item in score(mask_of(pair[0]), mask_of(pair[1]), spacings[start], batch_rank=2, labels=[1], **options):
                yield from enumerate(rows[1] for rows in item)
