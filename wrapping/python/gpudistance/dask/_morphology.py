"""The Dask forms of opening and closing."""

from collections.abc import Mapping
from typing import Any

from .. import _engine
from .._arguments import Numbers
from .._arrays import Array
from .._morphology import radii_of, smooth
from .._options import LabelOptions, Unpack
from .._public import public
from . import _tasks
from ._checks import begin_trial, checked_array
from ._graph import build_labels
from ._spec import MorphologySpec


def _build(image: Array, job: str, mm: Any, sampling: Any, options: Mapping[str, Any]) -> Array:
    image = checked_array(image, "image")
    call, shared = begin_trial(image, sampling, options)
    radii = radii_of(call, mm)
    dtype = smooth(call, getattr(_engine, job), radii, is_part=True).dtype
    return build_labels(image, _tasks.morphology_block, MorphologySpec(**shared, dtype=dtype, job=job, radii=radii))


@public
def opening(image: Array, mm: Numbers, sampling: Numbers | None = None, **options: Unpack[LabelOptions]) -> Array:
    """Removes the parts of each label into which a ball does not fit, as a lazy array.

    The parameters are those of `gpudistance.opening`, except that there is no `out`, and that `threads`, by default 1,
    and `gpu_memory` are for each task. It is no error if the array lacks some of the `labels`.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.opening(da.from_array([0, 1, 1, 1, 0, 2, 2, 0], chunks=2), 1).compute().tolist()
    [0, 1, 1, 1, 0, 0, 0, 0]
    """
    return _build(image, "opening", mm, sampling, options)


@public
def closing(image: Array, mm: Numbers, sampling: Numbers | None = None, **options: Unpack[LabelOptions]) -> Array:
    """Fills the holes and gaps of each label into which a ball does not fit, as a lazy array.

    The parameters are those of `gpudistance.closing`, with the same exceptions as for `opening`.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.closing(da.from_array([0, 1, 0, 0, 1, 0, 0, 2], chunks=2), 1).compute().tolist()
    [0, 1, 1, 1, 1, 0, 0, 2]
    """
    return _build(image, "closing", mm, sampling, options)
