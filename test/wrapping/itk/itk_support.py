"""Images for the wrapping's tests, and the brute force that gives their expected values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import itk
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array = NDArray[Any]
Enums = itk.GPUDistanceEnums


def row(values: ArrayLike, dtype: DTypeLike = np.uint8) -> Any:
    """A 2-D image of one row."""
    return itk.image_from_array(np.array([values], dtype))


def random_labels(shape: Sequence[int], dtype: DTypeLike = np.uint8) -> Array:
    """Labels 1 to 5, in equal numbers, on a third of the voxels."""
    values = np.resize(np.array([1, 2, 3, 4, 5] + [0] * 10, dtype), np.prod(shape))
    return np.random.default_rng(4).permutation(values).reshape(shape)


def is_on_device(image_type: Any) -> bool:
    return itk.template(image_type)[0] is itk.DeviceImage


def pixels(image: Any) -> Array:
    """The up-to-date pixels of a host or device image, or of a filter's output."""
    image = itk.output(image)
    image.Update()
    return np.array(
        itk.array_view_from_image(itk.device_image_to_image_filter(image) if is_on_device(image) else image)
    )


def flat(image: Any) -> list[float]:
    return list(pixels(image).ravel())


def nearest(sites: Array, spacing: ArrayLike = 1.0) -> tuple[Array, Array]:
    """Each voxel's distance to the nearest site, and that site's index. Spacing and index are x first, as in ITK."""
    voxels = np.moveaxis(np.indices(sites.shape), 0, -1)[..., ::-1]
    candidates = voxels[sites]
    distances = np.linalg.norm((voxels[..., None, :] - candidates) * np.asarray(spacing), axis=-1)
    return distances.min(axis=-1), candidates[distances.argmin(axis=-1)]


def between(inside: Array, spacing: ArrayLike = 1.0) -> Array:
    signed: Array = nearest(inside, spacing)[0] - nearest(~inside, spacing)[0]
    return signed


def to_contour(inside: Array, spacing: ArrayLike = 1.0) -> Array:
    """The contour is the foreground that touches the background by a face, an edge or a corner."""
    steps = np.argwhere(inside)[:, None] - np.argwhere(~inside)
    contour = np.zeros_like(inside)
    contour[inside] = (np.abs(steps).max(axis=-1) == 1).any(axis=-1)
    signed: Array = np.where(inside, -1, 1) * nearest(contour, spacing)[0]
    return signed
