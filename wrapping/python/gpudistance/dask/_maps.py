"""The Dask forms of the distance maps. Each checks all that it is given before it builds a graph."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from .. import _drop_in, _maps
from .._arguments import Number, Numbers
from .._arrays import Array
from .._options import DEFAULTS, LimitOptions, MapOptions, Unpack, checked
from .._public import public
from ._checks import ON_CPU, axes_and_sampling, checked_array, options_for_tasks
from ._graph import build_map
from ._spec import MapSpec


def _measure(
    image: Array,
    sampling: Any,
    options: Mapping[str, Any],
    in_memory: Callable[..., Array],
    kind: str,
    *,
    inside_positive: bool = False,
    level: Number | None = None,
    name: str = "image",
) -> Array:
    """Calls the `in_memory` function on one voxel, which checks the arguments and gives the type of the result."""
    image = checked_array(image, name)
    given = checked(options)
    axes, sampling = axes_and_sampling(image.shape, given, sampling, as_in_scipy=name == "input")
    given["axes"] = axes
    dtype = in_memory(np.zeros((1,) * image.ndim, image.dtype), sampling, **given | ON_CPU).dtype
    settled = DEFAULTS | options_for_tasks(given, image.shape) | {"dtype": dtype}
    spec = MapSpec(
        shape=image.shape,
        kind=kind.lower(),
        inside_positive=bool(inside_positive),
        axes=tuple(axes),
        sampling=sampling,
        max_distance=given.get("max_distance", math.inf),
        dtype=dtype,
        background=settled.pop("background"),
        labels=settled.pop("labels"),
        empty_value=settled.pop("empty_value"),
        level=None if level is None else float(level),
        options=settled,
    )
    is_cut = any(image.chunksize[axis] < image.shape[axis] for axis in axes)
    if spec.kind == "surface" and spec.max_distance == math.inf and is_cut:
        raise ValueError(
            "boundary is 'surface', which is measured in overlapping blocks; give a max_distance, "
            "or rechunk the array so that its spatial axes are whole, or give boundary='between'"
        )
    return build_map(image, spec)


@public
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
    **options: Unpack[LimitOptions],
) -> Array:
    """Computes each element's distance to the nearest zero, as a lazy array.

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
        in_memory = partial(_drop_in.distance_transform_edt, float64_distances=float64_distances)
        return _measure(input, sampling, options, in_memory, "background", name="input")
    except (TypeError, ValueError) as error:
        raise _drop_in.ArgumentError(*error.args) from None


@public
def distance(
    image: Array,
    sampling: Numbers | None = None,
    *,
    to: _maps.Target = "foreground",
    **options: Unpack[MapOptions],
) -> Array:
    """Computes each voxel's distance to the nearest foreground voxel, or background voxel, as a lazy array.

    The parameters are those of `gpudistance.distance`, except that there is no `out`, and that `threads`, by
    default 1, and `gpu_memory` are for each task.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.distance(da.from_array([7, 0, 0, 0, 9], chunks=2), labels=9, max_distance=3).compute()
    array([3., 3., 2., 1., 0.], dtype=float32)
    """
    return _measure(image, sampling, options, partial(_maps.distance, to=to), to)


@public
def signed_distance(
    image: Array,
    sampling: Numbers | None = None,
    *,
    boundary: _maps.Boundary = "contour",
    level: Number | None = None,
    inside_positive: bool = False,
    **options: Unpack[MapOptions],
) -> Array:
    """Computes each voxel's distance to the foreground's boundary, negative inside, as a lazy array.

    The parameters are those of `gpudistance.signed_distance`, with the same exceptions as for `distance`.
    ``boundary="surface"`` needs a `max_distance`, unless each chunk spans the spatial axes.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.signed_distance(da.from_array([0, 0, 1, 1, 1, 0], chunks=3)).compute()
    array([ 2.,  1.,  0., -1.,  0.,  1.], dtype=float32)
    """
    in_memory = partial(_maps.signed_distance, boundary=boundary, level=level, inside_positive=inside_positive)
    return _measure(image, sampling, options, in_memory, boundary, inside_positive=inside_positive, level=level)
