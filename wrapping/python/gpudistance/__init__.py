"""Exact Euclidean distance maps and feature transforms, on an NVIDIA GPU or on the CPU.

Each function takes a NumPy, CuPy, PyTorch or JAX array, an ITK, SimpleITK or nibabel image, or a MONAI MetaTensor,
and gives back the same kind.

>>> import gpudistance
>>> gpudistance.signed_distance([0, 0, 1, 1, 1, 0], sampling=0.5)
array([ 1. ,  0.5,  0. , -0.5,  0. ,  0.5], dtype=float32)
"""

from . import _engine
from ._clearance import clearance
from ._compare import CompareError, compare
from ._drop_in import distance_transform_edt
from ._maps import distance, feature_transform, label_distance, signed_distance
from ._margins import margin
from ._metrics import surface_distances
from ._morphology import closing, opening
from ._runtime import backends, last_backend, release_cached_memory
from ._thickness import local_thickness

__version__: str = _engine.version

__all__ = [
    "CompareError",
    "backends",
    "clearance",
    "closing",
    "compare",
    "distance",
    "distance_transform_edt",
    "feature_transform",
    "label_distance",
    "last_backend",
    "local_thickness",
    "margin",
    "opening",
    "release_cached_memory",
    "signed_distance",
    "surface_distances",
]
