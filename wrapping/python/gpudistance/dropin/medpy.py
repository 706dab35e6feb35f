"""The surface metrics of `medpy.metric.binary`, with the results of MedPy 0.5. MedPy itself is not needed.

The masks are NumPy or CuPy arrays of one shape, in which every nonzero value is the object. `voxelspacing` is one
number or one for each axis. `connectivity` is the most axes along which a voxel's neighbour may be offset: a voxel of
the object is on its surface if such a neighbour is background, or outside the image. An empty mask is a RuntimeError.

>>> import numpy as np
>>> from gpudistance.dropin.medpy import asd, hd
>>> result, reference = np.array([0, 1, 0, 0, 0]), np.array([0, 1, 1, 1, 0])
>>> float(hd(result, reference, 0.5)), float(asd(result, reference, 0.5))
(1.0, 0.0)
"""

from typing import Any

import numpy as np

from .. import _arguments
from .._arrays import Array, kind_of
from .._maps import distance, label_distance
from ._surfaces import checked_spacing, score, thickened

__all__ = ["asd", "assd", "hd", "hd95"]

# Up to this squared length, an offset is one of -1, 0 and 1 along each axis, and so leads to a neighbour.
_MOST_CONNECTIVITY = 3


def hd(result: Array, reference: Array, voxelspacing: Any = None, connectivity: int = 1) -> np.float64:
    """Computes the Hausdorff distance: the largest distance from either surface to the other."""
    return np.float64(float(_figures(result, reference, voxelspacing, connectivity)["hausdorff"]))


def hd95(result: Array, reference: Array, voxelspacing: Any = None, connectivity: int = 1) -> np.float64:
    """Computes HD95: the 95th percentile of the distances in both directions together."""
    return np.float64(float(_figures(result, reference, voxelspacing, connectivity)["hausdorff95"]))


def asd(result: Array, reference: Array, voxelspacing: Any = None, connectivity: int = 1) -> np.float64:
    """Computes the mean distance from the surface of `result` to that of `reference`."""
    return np.float64(float(_figures(result, reference, voxelspacing, connectivity)["prediction_to_reference"]["mean"]))


def assd(result: Array, reference: Array, voxelspacing: Any = None, connectivity: int = 1) -> np.float64:
    """Computes the average symmetric surface distance: the mean of the distances in both directions together."""
    return np.float64(float(_figures(result, reference, voxelspacing, connectivity)["assd"]))


def _mask(image: Any, name: str) -> Array:
    if not isinstance(getattr(image, "dtype", None), np.dtype):
        raise TypeError(f"{name} is a {kind_of(image)}; give a NumPy or CuPy array")
    return image.astype(bool, copy=False).reshape(image.shape or 1)


def _check_has_object(has_object: Any, name: str) -> None:
    if not has_object:
        raise RuntimeError(f"{name} is all 0, so it has no surface to measure; score only masks that hold an object")


def _figures(result: Any, reference: Any, voxelspacing: Any, connectivity: Any) -> Any:
    """Returns a row of `surface_distances`, or at least its figures that MedPy has."""
    result, reference = _mask(result, "result"), _mask(reference, "reference")
    if result.shape != reference.shape:
        raise ValueError(f"result has the shape {result.shape}, and reference {reference.shape}; they must be equal")
    spacing = checked_spacing(voxelspacing, result.ndim, "voxelspacing")
    reach = int(min(_arguments.real(connectivity, "connectivity"), result.ndim))
    if reach > 1:
        return _figures_from_maps(result, reference, spacing, reach)
    row = score(reference, result, spacing, labels=[1], combine="pooled")[1]
    _check_has_object(row["prediction_voxels"], "result")
    _check_has_object(row["reference_voxels"], "reference")
    return row


def _figures_from_maps(result: Array, reference: Array, spacing: list[float], connectivity: int) -> Any:
    """The engine's surfaces know only neighbours across a face, so thicker surfaces are measured with distance maps."""
    if connectivity > _MOST_CONNECTIVITY:
        raise ValueError(f"connectivity is {connectivity}; give {_MOST_CONNECTIVITY} or less")
    surfaces = []
    for name, mask in (("result", result), ("reference", reference)):
        _check_has_object(mask.any(), name)
        mask = thickened(mask, range(mask.ndim))
        surfaces.append(mask & (label_distance(mask, black_border=True, squared=True) <= connectivity))
    there, back = (distance(to, spacing, dtype="float64")[at] for at, to in (surfaces, surfaces[::-1]))
    both = np.concatenate([there, back])  # NumPy hands a CuPy array to CuPy.
    return {
        "hausdorff": float(both.max()),
        "hausdorff95": float(np.percentile(both, 95)),
        "assd": float(both.mean()),
        "prediction_to_reference": {"mean": float(there.mean())},
    }
