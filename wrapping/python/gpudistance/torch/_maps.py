"""The maps as functions of tensors. They only put their arguments into the form that the operators take."""

from collections.abc import Sequence
from typing import Any

import torch

from .. import _arguments
from .._maps import Boundary, Target
from ._operators import operators
from ._tensors import is_meta_tensor, plain

Floats = float | Sequence[float]
Integers = int | Sequence[int]


def _as_list(values: Any, name: str, count: int = 1) -> list[Any] | None:
    """Repeats a single number `count` times."""
    if values is None:
        return None
    items = _arguments.as_ordered_list(values, name)
    return [values] * count if items is None else items


def _first_arguments(image: Any, dtype: torch.dtype, sampling: Any, axes: Any, background: Any, labels: Any) -> Any:
    tensor = plain(image, "image").detach()
    if is_meta_tensor(image) and (sampling is None or axes is None):
        raise ValueError(
            "image is a MetaTensor, whose affine an operator cannot read; give its sampling and axes, "
            "or call the function of this name in gpudistance, which uses the affine"
        )
    axes = _as_list(axes, "axes")
    sampling = _as_list(sampling, "sampling", tensor.ndim if axes is None else len(axes))
    return tensor, dtype, sampling, axes, background, _as_list(labels, "labels")


def distance(
    image: torch.Tensor,
    sampling: Floats | None = None,
    *,
    to: Target = "foreground",
    axes: Integers | None = None,
    background: float = 0,
    labels: Floats | None = None,
    squared: bool = False,
    max_distance: float | None = None,
    empty_value: float | None = None,
    dtype: torch.dtype = torch.float32,
) -> torch.Tensor:
    """Computes each voxel's distance to the nearest foreground voxel, or to the nearest background voxel.

    The parameters are those of `gpudistance.distance`. Give `axes` for a batch, since by default every axis is spatial.
    The result is a plain, contiguous tensor without a gradient.

    >>> import torch
    >>> import gpudistance.torch
    >>> gpudistance.torch.distance(torch.tensor([7, 0, 0, 9]), sampling=2)
    tensor([0., 2., 2., 0.])
    """
    first = _first_arguments(image, dtype, sampling, axes, background, labels)
    return operators.distance(*first, squared, max_distance, empty_value, to)


def signed_distance(
    image: torch.Tensor,
    sampling: Floats | None = None,
    *,
    boundary: Boundary = "contour",
    level: float | None = None,
    inside_positive: bool = False,
    axes: Integers | None = None,
    background: float = 0,
    labels: Floats | None = None,
    squared: bool = False,
    max_distance: float | None = None,
    empty_value: float | None = None,
    dtype: torch.dtype = torch.float32,
) -> torch.Tensor:
    """Computes each voxel's distance to the foreground's boundary, negative inside.

    The parameters are those of `gpudistance.signed_distance`, and the result is like that of `distance`.

    >>> import torch
    >>> import gpudistance.torch
    >>> gpudistance.torch.signed_distance(torch.tensor([0, 0, 1, 1, 1, 0]), boundary="between")
    tensor([ 2.,  1., -1., -2., -1.,  1.])
    """
    first = _first_arguments(image, dtype, sampling, axes, background, labels)
    return operators.signed_distance(*first, squared, max_distance, empty_value, boundary, inside_positive, level)


def label_distance(
    image: torch.Tensor,
    sampling: Floats | None = None,
    *,
    black_border: bool = False,
    axes: Integers | None = None,
    background: float = 0,
    labels: Floats | None = None,
    squared: bool = False,
    max_distance: float | None = None,
    empty_value: float | None = None,
    dtype: torch.dtype = torch.float32,
) -> torch.Tensor:
    """Computes each foreground voxel's distance to the nearest voxel of another value, and 0 elsewhere.

    The parameters are those of `gpudistance.label_distance`, and the result is like that of `distance`. The image must
    be of an integer type or bool, since checking that floats are whole numbers would wait for the GPU.

    >>> import torch
    >>> import gpudistance.torch
    >>> gpudistance.torch.label_distance(torch.tensor([1, 1, 2, 2, 2, 0]))
    tensor([2., 1., 1., 2., 1., 0.])
    """
    first = _first_arguments(image, dtype, sampling, axes, background, labels)
    if image.is_floating_point():
        raise TypeError(f"image is {image.dtype}; give labels of an integer type, as from image.round().int()")
    return operators.label_distance(*first, squared, max_distance, empty_value, black_border)
