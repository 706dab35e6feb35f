"""The Dask forms of the distance maps. Each checks all that it is given before it builds a graph."""

import math
from collections.abc import Callable
from typing import Any, Literal

import dask.array as da
import numpy as np

from .. import _arguments, _drop_in, _engine, _maps
from .._arguments import Axes, Backend, Number, Numbers
from .._arrays import Array, Source, kind_of
from .._call import Call
from ._graph import build
from ._job import Job

# Dask runs a task on each of a worker's threads, and gives a worker one thread a core.
_THREADS = 1


def _check_array(image: Any, name: str) -> None:
    if not isinstance(image, da.Array):
        raise TypeError(f"{name} is a {kind_of(image)}; give a Dask array, as from dask.array.from_zarr or from_array")
    if not isinstance(chunk := da.utils.meta_from_array(image), np.ndarray):
        raise TypeError(f"{name} has {kind_of(chunk)} chunks; turn them into NumPy arrays with map_blocks")
    if any(map(math.isnan, image.shape)):
        raise ValueError(f"{name} has unknown chunk sizes; call its compute_chunk_sizes() first")
    if max(image.shape, default=1) > _engine.maximum_side:
        raise ValueError(f"{name} has the shape {image.shape}; it can have sides up to {_engine.maximum_side}")


def _measure(
    image: Array,
    name: str,
    in_memory: Callable[..., Array],
    kind: str,
    running: tuple[Backend | None, int | None, int | None, float | None],
    **options: Any,
) -> Array:
    """`options` are for the `in_memory` form, which judges them on one voxel, and so also tells the result's type."""
    _check_array(image, name)
    image = image if image.ndim else image.reshape(1)
    # An iterator can be read only once.
    axes = _arguments.spatial_axes(range(image.ndim) if options["axes"] is None else options["axes"], image.ndim)
    options["axes"] = axes
    options["sampling"] = _arguments.spacings(1 if options["sampling"] is None else options["sampling"], len(axes))
    if options.get("labels") is not None:
        options["labels"] = _arguments.pixel_values(options["labels"], "labels")

    voxel = np.zeros((1,) * image.ndim, image.dtype)
    dtype = in_memory(voxel, **options, backend="cpu", threads=1).dtype
    # Whether there is such a GPU is for the workers to say.
    Call(Source(voxel, name), name, needs_values=False).running(*running)

    backend, device, threads, gpu_memory = running
    if gpu_memory is not None and str(backend).lower() != "cpu":
        # The least limit depends only on the longest column, and the last axis has none.
        longest = max([1, *(image.shape[axis] for axis in axes if axis < image.ndim - 1)])
        _maps.distance(np.zeros((longest, 2), "u1"), backend="auto", gpu_memory=gpu_memory)
    limit, empty_value = options["max_distance"], options["empty_value"]
    job = Job(
        shape=image.shape,
        kind=kind.lower(),
        axes=tuple(axes),
        sampling=tuple(options["sampling"]),
        background=_arguments.pixel_value(options.get("background", 0), "background"),
        labels=tuple(options.get("labels") or ()),
        inside_positive=bool(options.get("inside_positive")),
        squared=bool(options.get("squared")),
        max_distance=math.inf if limit is None else float(limit),
        empty_value=None if empty_value is None else float(empty_value),
        dtype=dtype,
        running=(backend, device, _THREADS if threads is None else threads, gpu_memory),
    )
    return build(image, job)


def distance_transform_edt(
    input: Array,
    sampling: Numbers | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: None = None,
    indices: None = None,
    *,
    block_params: Any = None,
    float64_distances: bool = True,
    axes: Axes | None = None,
    max_distance: Number | None = None,
    empty_value: Number | None = None,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> Array:
    """Each element's distance to the nearest zero, as a lazy array.

    The parameters are those of `gpudistance.distance_transform_edt`, except that there are no indices and no arrays
    to fill, and that `threads`, by default 1, and `gpu_memory` are for each task.

    Examples
    --------
    >>> import dask.array as da
    >>> from gpudistance.dask import distance_transform_edt
    >>> distance_transform_edt(da.from_array([0, 1, 1, 1], chunks=1), sampling=2).compute()
    array([0., 2., 4., 6.])
    """
    try:
        if return_indices or indices is not None or not return_distances:
            raise ValueError("a Dask array gets distances alone; leave out return_distances, return_indices, indices")
        if distances is not None:
            raise ValueError("distances is given, but the result is lazy; write it there with dask.array.store")
        return _measure(
            input,
            "input",
            _drop_in.distance_transform_edt,
            "background",
            (backend, device, threads, gpu_memory),
            sampling=sampling,
            float64_distances=float64_distances,
            axes=axes,
            max_distance=max_distance,
            empty_value=empty_value,
        )
    except (TypeError, ValueError) as error:
        raise _drop_in.ArgumentError(*error.args) from None


def distance(
    image: Array,
    sampling: Numbers | None = None,
    *,
    to: _maps.Target = "foreground",
    background: Number = 0,
    labels: Numbers | None = None,
    axes: Axes | None = None,
    squared: bool = False,
    max_distance: Number | None = None,
    empty_value: Number | None = None,
    dtype: Any = None,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> Array:
    """Each voxel's distance to the nearest foreground voxel, or background voxel, as a lazy array.

    The parameters are those of `gpudistance.distance`, except that there is no `out`, and that `threads`, by
    default 1, and `gpu_memory` are for each task.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.distance(da.from_array([7, 0, 0, 0, 9], chunks=2), labels=9, max_distance=3).compute()
    array([3., 3., 2., 1., 0.], dtype=float32)
    """
    return _measure(
        image,
        "image",
        _maps.distance,
        to,
        (backend, device, threads, gpu_memory),
        sampling=sampling,
        to=to,
        background=background,
        labels=labels,
        axes=axes,
        squared=squared,
        max_distance=max_distance,
        empty_value=empty_value,
        dtype=dtype,
    )


def signed_distance(
    image: Array,
    sampling: Numbers | None = None,
    *,
    boundary: Literal["contour", "between"] = "contour",
    inside_positive: bool = False,
    background: Number = 0,
    labels: Numbers | None = None,
    axes: Axes | None = None,
    squared: bool = False,
    max_distance: Number | None = None,
    empty_value: Number | None = None,
    dtype: Any = None,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> Array:
    """Each voxel's distance to the foreground's boundary, negative inside, as a lazy array.

    The parameters are those of `gpudistance.signed_distance`, with the same exceptions as for `distance`.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.signed_distance(da.from_array([0, 0, 1, 1, 1, 0], chunks=3)).compute()
    array([ 2.,  1.,  0., -1.,  0.,  1.], dtype=float32)
    """
    return _measure(
        image,
        "image",
        _maps.signed_distance,
        boundary,
        (backend, device, threads, gpu_memory),
        sampling=sampling,
        boundary=boundary,
        inside_positive=inside_positive,
        background=background,
        labels=labels,
        axes=axes,
        squared=squared,
        max_distance=max_distance,
        empty_value=empty_value,
        dtype=dtype,
    )
