"""The adapter, through which a call uses any array library, and its form for NumPy."""

import os
from typing import Any

import numpy as np

from . import _engine
from ._geometry import ImageGeometry

Array = Any
DType = np.dtype[Any]

# The types that the engine reads, by their names in NumPy and PyTorch.
_NAMES = ("bool", "float16", "float32", "float64", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)))
PIXEL_TYPES: dict[str, DType] = {name: np.dtype(name) for name in _NAMES}
NATIVE_TYPES = {kind.newbyteorder(order): kind for kind in PIXEL_TYPES.values() for order in ("<", ">")}

_DLPACK_ON_HOST = (1, 3)


def kind_of(given: object) -> str:
    return f"{type(given).__module__.partition('.')[0]}.{type(given).__name__}"


class Adapter:
    """Wraps an input, and makes outputs of the same kind. It serves NumPy, and each subclass another library."""

    array: Array
    is_on_gpu = False
    #: The cudaStream_t to run on.
    stream = 0
    geometry: ImageGeometry | None = None
    #: If the input's own spacing cannot be used, the reason, worded to follow the argument's name in an error.
    why_no_spacing = ""
    #: If the input's own spacing is in doubt, the reason, worded to follow the argument's name in a warning.
    spacing_doubt = ""
    #: Whether the engine's x, along which it is fastest, is the array's first axis instead of its last.
    x_is_first = False
    #: Whether a result may have its axes in any order in memory.
    allows_any_order = True

    def __init__(self, given: Any, name: str) -> None:
        if isinstance(given, np.ndarray):
            array = np.asarray(given)
        else:
            array = _to_numpy(given, name)
            if hasattr(given, "affine") or hasattr(given, "spacing"):
                self.why_no_spacing = f"is a {kind_of(given)}, whose geometry cannot be read"
        if array.dtype.hasobject and array.dtype.kind != "T":
            raise TypeError(f"{name} is a {kind_of(given)} that holds Python objects; give an array of numbers")
        self.array = array

    def pixel_type(self, array: Array) -> DType | None:
        """Returns None if the engine has no such type."""
        return NATIVE_TYPES.get(array.dtype)

    def can_lend(self, array: Array) -> bool:
        """Whether DLPack can describe the array, so that the engine can use it without a copy."""
        return bool(array.flags.aligned and array.dtype.isnative)

    def lend(self, array: Array, name: str) -> _engine.Array:
        return _engine.Array(self.export(array), name, self.x_is_first)

    def export(self, array: Array) -> Any:
        """Returns the array in a form that the binding can read through DLPack."""
        return array

    def copy(self, array: Array) -> Array:
        return array.astype(self.pixel_type(array), order="K")

    def nonzero(self) -> Array:
        return np.where(self.array, True, False)

    def has_numbers(self) -> bool:
        dtype = self.array.dtype
        return dtype.kind not in "mMSTU" and dtype.type is not np.void

    def new_array(self, shape: tuple[int, ...], dtype: DType) -> Array:
        return np.empty(shape, dtype, "F" if self.x_is_first else "C")

    def permute(self, array: Array, axes: list[int]) -> Array:
        return array.transpose(axes)

    def new_map(self, dtype: DType) -> tuple[Array, Any]:
        """Makes a result with one value a voxel. Returns the array to write, and its image if that exists already."""
        return self.new_array(self.array.shape, dtype), None

    def take(self, out: Any, name: str) -> Array:
        """Checks an output that the caller has given, and returns the array to write."""
        if not isinstance(out, np.ndarray):
            raise self._wrong_kind(out, name, "a NumPy array")
        if not out.flags.writeable:
            raise ValueError(f"{name} is read-only")
        return np.asarray(out)

    def assign(self, target: Array, values: Array) -> None:
        target[...] = values

    def after_engine(self, image: _engine.Array, options: Any) -> None:
        """Is called once the engine has returned or thrown. Its work may still be queued on the stream."""

    def finish(self, array: Array, result: Any) -> Any:
        """Returns what the caller gets for `array`. `result` is the object that holds it, or None if there is none."""
        return array if result is None else result

    def check_peer(self, other: "Adapter", name: str) -> None:
        """Checks a second input. On a GPU it must come from the same library, so that one stream orders both."""
        if self.is_on_gpu or other.is_on_gpu:
            if type(other.array) is not type(self.array):
                raise self._wrong_kind(other.array, name, "an array of its library")
            self._check_device(other.array, name)

    def _wrong_kind(self, out: Any, name: str, wanted: str) -> TypeError:
        return TypeError(f"{name} is a {kind_of(out)}; for this input give {wanted} on the same device")

    def _check_device(self, out: Array, name: str) -> None:
        if out.device != self.array.device:
            raise ValueError(f"{name} is on {out.device}, and the input on {self.array.device}; put both on one device")


def _to_numpy(given: Any, name: str) -> Array:
    if isinstance(given, (str, bytes, os.PathLike)):
        raise TypeError(f"{name} is the text {given!r:.80}; read the file first, as with nibabel or SimpleITK")
    if not isinstance(given, type) and hasattr(given, "__dask_graph__") and given.__dask_graph__() is not None:
        raise TypeError(
            f"{name} is a lazy Dask array, and this function needs it whole in memory; "
            "call its compute() first. Only these functions have lazy forms, in gpudistance.dask: "
            "closing, distance, distance_transform_edt, margin, opening, signed_distance"
        )
    has_dlpack = hasattr(given, "__dlpack_device__") and not isinstance(given, type)
    if (has_dlpack and given.__dlpack_device__()[0] not in _DLPACK_ON_HOST) or hasattr(
        given, "__cuda_array_interface__"
    ):
        raise TypeError(f"{name} is a {kind_of(given)} on a GPU; pass it as a CuPy, PyTorch or JAX array")
    try:
        return np.from_dlpack(given) if has_dlpack and not hasattr(given, "__array__") else np.asarray(given)
    except ValueError as error:
        raise ValueError(f"{name} cannot be made an array: {error}") from error
