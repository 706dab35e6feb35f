"""SciPy's and CuPy's `distance_transform_edt`."""

from typing import Any

import numpy as np

from . import _engine
from ._arguments import Sampling
from ._arrays import PIXEL_TYPES
from ._call import Call, open_adapter
from ._options import LimitOptions, Unpack, checked
from ._public import public

_FLOAT32, _FLOAT64, _INT32, _INT64 = (PIXEL_TYPES[name] for name in ("float32", "float64", "int32", "int64"))


class ArgumentError(RuntimeError, ValueError, TypeError):
    """Is caught wherever SciPy's error would be: RuntimeError from its own checks, or NumPy's error for the rest."""


@public
def distance_transform_edt(
    input: Any,
    sampling: Sampling | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: Any = None,
    indices: Any = None,
    *,
    block_params: Any = None,
    float64_distances: bool = True,
    **options: Unpack[LimitOptions],
) -> Any:
    """Computes each element's distance to the nearest zero, as from SciPy and CuPy.

    An input without a zero gets infinite distances and indices of -1, whereas SciPy measures to a point outside it.
    Of several equally near zeros the first in C order wins, which may not be SciPy's or CuPy's choice.

    The parameters that are not listed here are those of `distance`.

    Parameters
    ----------
    input
        A NumPy, CuPy, PyTorch or JAX array, an ITK, SimpleITK or nibabel image, or what NumPy can make an array of.
        As for SciPy, a MetaTensor is only an array, and its affine is not used.
    sampling
        The spacing: one number, or one for each axis in array order. By default an image's own, and 1 for an array.
    return_distances, return_indices
        What to compute: the distances, the index of each nearest zero, or both.
    distances
        An array of the input's shape to fill, instead of returning the distances.
    indices
        An int32 array of shape ``(ndim, *shape)`` to fill, instead of returning the indices.
    block_params
        CuPy's tuning. It has no effect.
    float64_distances
        False makes the distances float32.

    Returns
    -------
    The distances, the indices, a tuple of both, or None: those that were asked for and not filled in place.

    Raises
    ------
    RuntimeError
        For a bad argument.

    Examples
    --------
    >>> from gpudistance import distance_transform_edt
    >>> distance_transform_edt([[0, 1, 1], [1, 1, 1]], sampling=(3, 2))
    array([[0.        , 2.        , 4.        ],
           [3.        , 3.60555128, 5.        ]])
    >>> distance_transform_edt([1, 0, 1, 1], return_distances=False, return_indices=True)
    array([[1, 1, 1, 1]], dtype=int32)
    """
    try:
        _check_wanted(return_distances, return_indices, distances, indices)
        call = Call(open_adapter(input, "input", as_in_scipy=True), "input", needs_values=False)
        call.configure(sampling, checked(options), as_in_scipy=True)
        distance = index = None
        if return_distances:
            distance = call.add_output(distances, "distances", (_FLOAT64,) if float64_distances else (_FLOAT32,))
        if return_indices:
            # CuPy takes wider indices, and SciPy does not.
            types = (_INT32,) if type(indices) is np.ndarray else (_INT32, _INT64)
            index = call.add_output(indices, "indices", types, per_axis=True)
        outputs = call.run(_engine.nearest, True, distance, None, index, None)
    except (TypeError, ValueError) as error:
        raise ArgumentError(*error.args) from None
    results = [result for result in outputs if result is not distances and result is not indices]
    return tuple(results) if len(results) > 1 else results[0] if results else None


def _check_wanted(return_distances: Any, return_indices: Any, distances: Any, indices: Any) -> None:
    if not return_distances and not return_indices:
        raise ValueError("return_distances and return_indices are both false; at least one must be True")
    if distances is not None and not return_distances:
        raise ValueError("distances is given, so return_distances must be True")
    if indices is not None and not return_indices:
        raise ValueError("indices is given, so return_indices must be True")
