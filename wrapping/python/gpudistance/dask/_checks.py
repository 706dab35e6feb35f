"""The checks that all the Dask forms make before they build a graph."""

import math
from collections.abc import Mapping
from typing import Any

import dask.array as da
import numpy as np

from .. import _axes, _engine, _maps
from .._arrays import Array, kind_of
from .._call import Call, begin
from .._options import checked

#: The options for a trial call that checks the arguments. Only the workers can tell whether they have a GPU.
ON_CPU: dict[str, Any] = {"backend": "cpu", "device": None, "threads": 1, "gpu_memory": None}

# Dask runs a task on each of a worker's threads, and gives a worker one thread a core.
_THREADS = 1


def checked_array(image: Any, name: str) -> Array:
    """Returns the Dask array with at least one axis."""
    if not isinstance(image, da.Array):
        raise TypeError(f"{name} is a {kind_of(image)}; give a Dask array, as from dask.array.from_zarr or from_array")
    if not isinstance(chunk := da.utils.meta_from_array(image), np.ndarray):
        raise TypeError(f"{name} has {kind_of(chunk)} chunks; turn them into NumPy arrays with map_blocks")
    if any(map(math.isnan, image.shape)):
        raise ValueError(f"{name} has unknown chunk sizes; call its compute_chunk_sizes() first")
    if max(image.shape, default=1) > _engine.maximum_side:
        raise ValueError(f"{name} has the shape {image.shape}; it can have sides up to {_engine.maximum_side}")
    return image if image.ndim else image.reshape(1)


def axes_and_sampling(
    shape: tuple[int, ...], given: dict[str, Any], sampling: Any, *, as_in_scipy: bool = False
) -> tuple[list[int], list[float]]:
    """Returns the spatial axes, and the spacing along each of them."""
    axes = _axes.spatial_axes(given.get("axes"), shape, None)
    spacing = _axes.spacing_by_axis(1 if sampling is None else sampling, shape, axes, None, as_in_scipy=as_in_scipy)
    return axes, [spacing[axis] for axis in axes]


def options_for_tasks(given: dict[str, Any], shape: tuple[int, ...]) -> dict[str, Any]:
    """Checks `gpu_memory` among the `given` options, which must have `axes`, and adds the default for `threads`."""
    if "gpu_memory" in given and given.get("backend") != "cpu":
        # The least limit that works depends only on the longest column, and there are none along the last axis.
        longest = max([1, *(shape[axis] for axis in given["axes"] if axis < len(shape) - 1)])
        _maps.distance(np.zeros((longest, 2), "u1"), backend="auto", gpu_memory=given["gpu_memory"])
    return {"threads": _THREADS} | given


def _blank_sample(image: Array, background: float) -> Array:
    """Returns a tiny array of the image's type and rank. It is all background, so no margin is cut off at its edge."""
    # The engine refuses a float image unless it holds finite, whole numbers.
    with np.errstate(all="ignore"):
        value = np.asarray(background if isinstance(background, int) else np.rint(background)).astype(image.dtype)
    return np.full([min(side, 2) for side in image.shape], np.nan_to_num(value, posinf=0, neginf=0), image.dtype)


def begin_trial(image: Array, sampling: Any, options: Mapping[str, Any]) -> tuple[Call, dict[str, Any]]:
    """Prepares a call on a tiny label image. Running it checks the arguments, and warns of too coarse a spacing.

    Also returns the fields that every `Spec` has, apart from the type of the result.
    """
    given = checked(options)
    axes, sampling = axes_and_sampling(image.shape, given, sampling)
    if "axes" in given:
        given["axes"] = axes
    call = begin(_blank_sample(image, given.get("background", 0)), sampling, given | ON_CPU, needs_values=True)
    for_tasks = options_for_tasks(given | {"axes": axes}, image.shape)
    return call, {"shape": image.shape, "axes": tuple(axes), "sampling": sampling, "options": for_tasks}
