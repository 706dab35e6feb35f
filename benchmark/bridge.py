"""Calls into the benchmark's library. Shapes and spacings are in array order here."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any  # NumPy's or CuPy's
Spacing = tuple[float, ...]


@dataclass
class Case:
    """A named image whose nonzero voxels are the foreground."""

    name: str
    image: Array
    spacing: Spacing

    def mask(self) -> "Case":
        return Case(self.name, (self.image != 0).view("u1"), self.spacing)


def _pointer(array: Array) -> ctypes.c_void_p:
    if array is None:
        return ctypes.c_void_p()
    return ctypes.c_void_p(array.ctypes.data if isinstance(array, np.ndarray) else array.data.ptr)


def _geometry(case: Case) -> tuple[Any, Any]:
    rank = len(case.spacing)
    return (ctypes.c_int64 * rank)(*case.image.shape[::-1]), (ctypes.c_double * rank)(*case.spacing[::-1])


# In the order of PixelType.
_TYPES = [np.dtype(code) for code in ("u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8", "f2", "c8", "c16")]


class _Volume(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("type", ctypes.c_int),
        ("size", ctypes.c_int64 * 3),
        ("constant", ctypes.c_double),
    )


def _volume(operand: Array) -> Any:
    """Takes a 3-D array, a float or None."""
    if operand is None:
        return None
    if isinstance(operand, float):
        return ctypes.byref(_Volume(constant=operand))
    return ctypes.byref(_Volume(_pointer(operand), _TYPES.index(operand.dtype), operand.shape[::-1]))


class Bridge:
    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library

    def _call(self, name: str, *arguments: object) -> None:
        function = getattr(self._library, name)
        function.restype = ctypes.c_char_p
        if error := function(*arguments):
            raise RuntimeError(error.decode())

    def describe(self, *, cuda: bool) -> str:
        """Names the CPU's instructions or the GPU. Raises RuntimeError, with the reason, if there is no GPU."""
        text = ctypes.create_string_buffer(256)
        self._call("Describe", int(cuda), text)
        return text.value.decode()

    def read(self, path: Path) -> Case:
        """Reads a 3-D label image of one or two bytes a voxel."""
        size, spacing, pixel_bytes = (ctypes.c_int64 * 3)(), (ctypes.c_double * 3)(), ctypes.c_int()
        header = (bytes(path), size, spacing, ctypes.byref(pixel_bytes))
        self._call("ReadLabels", *header, None)
        image = np.empty(size[::-1], "u2")
        self._call("ReadLabels", *header, _pointer(image))
        return Case(
            path.name.split(".")[0], image.astype("u1") if pixel_bytes.value == 1 else image, tuple(spacing[::-1])
        )

    def signed_update(
        self, case: Case, who: str, result: Array = None, *, weights: bool = False, again: bool = False
    ) -> float:
        """The seconds of a new filter's or pipeline's first Update(), or its second. `who` is stock, cuda or cpu."""
        seconds = ctypes.c_double()
        image = (_pointer(case.image), case.image.itemsize, *_geometry(case))
        self._call(
            "SignedUpdate", *image, who.encode(), int(weights), int(again), _pointer(result), ctypes.byref(seconds)
        )
        return seconds.value

    def has_vtk(self) -> bool:
        return hasattr(self._library, "VtkUpdate")

    def vtk_update(self, case: Case, who: str, threads: int, result: Array = None) -> float:
        """The seconds of Update() on a new VTK filter, which squares the distances to the zeros."""
        seconds = ctypes.c_double()
        image = (_pointer(case.image), *_geometry(case))
        self._call("VtkUpdate", *image, who.encode(), threads, _pointer(result), ctypes.byref(seconds))
        return seconds.value

    def transform(self, case: Case, result: Array, job: str = "float32", threads: int = 0) -> int:
        """One engine call on a mask, on the device if `threads` is 0. Returns its scratch bytes."""
        scratch = ctypes.c_size_t()
        images = (_pointer(case.image), _pointer(result), case.image.ndim, *_geometry(case))
        self._call("Transform", *images, job.encode(), threads, ctypes.byref(scratch))
        return scratch.value

    def apply(self, function: str, first: Array, second: Array, result: Array, *, fast: bool = False) -> None:
        self._call("ApplyFunction", function.encode(), _volume(first), _volume(second), _volume(result), int(fast))

    def convert(self, source: Array, result: Array) -> None:
        self._call("ConvertArray", _volume(source), _volume(result))

    def scan(self, source: Array, result: Array, axis: int | None) -> None:
        self._call("ScanArray", _volume(source), _volume(result), -1 if axis is None else 2 - axis)
