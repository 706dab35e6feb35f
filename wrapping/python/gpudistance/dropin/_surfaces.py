"""Scores masks with the engine, but with the habits that all the drop-ins' models share."""

from collections.abc import Iterable
from typing import Any

from .. import _arguments
from .._arrays import Array
from .._drop_in import ArgumentError
from .._metrics import surface_distances

#: The relative error of a surface distance from the engine is less than this.
ROUNDING = 1e-13


def checked_spacing(given: Any, count: int, name: str) -> list[float]:
    """Returns one number for each of `count` axes. An error calls the argument by its `name` in the model."""
    try:
        return _arguments.spacings(1 if given is None else given, count)
    except (TypeError, ValueError) as error:
        raise ArgumentError(str(error).replace("sampling", name)) from None


def thickened(mask: Array, axes: Iterable[int]) -> Array:
    """Adds a slice of background along each of these axes that has length 1.

    For the models, the outside of the image lies across such an axis as across any other. The engine drops the axis.
    """
    for axis in axes:
        if mask.shape[axis] == 1:
            before = (slice(None),) * axis
            mask = mask[(*before, [0, 0])]
            mask[(*before, 1)] = False
    return mask


def score(reference: Array, prediction: Array, spacing: Any, *, batch_rank: int = 0, **options: Any) -> Any:
    """Returns what `surface_distances` does, for images whose axes are all spatial after the first `batch_rank`."""
    axes = range(batch_rank, reference.ndim)
    return surface_distances(thickened(reference, axes), thickened(prediction, axes), spacing, axes=axes, **options)
