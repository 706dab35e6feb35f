"""NPP's 2-D distance transform, through ctypes."""

import ctypes
import ctypes.util
import os
from ctypes import c_int, c_size_t, c_uint, c_uint8, c_void_p
from pathlib import Path

import cupy as cp
from bridge import Array


class _Size(ctypes.Structure):
    _fields_ = (("width", c_int), ("height", c_int))


class _StreamContext(ctypes.Structure):
    _fields_ = (
        ("stream", c_void_p),
        ("device", c_int),
        ("multiprocessors", c_int),
        ("threads_per_multiprocessor", c_int),
        ("threads_per_block", c_int),
        ("shared_bytes_per_block", c_size_t),
        ("major", c_int),
        ("minor", c_int),
        ("stream_flags", c_uint),
        ("reserved", c_int),
    )


class Npp:
    """Raises ImportError where NPP is not installed."""

    def __init__(self) -> None:
        toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
        name = ctypes.util.find_library("nppif") or next(toolkit.glob("lib*/libnppif.so*"), None)
        if name is None:
            raise ImportError("NPP was not found")
        self._library = ctypes.CDLL(str(name))
        device = cp.cuda.Device().id
        properties = cp.cuda.runtime.getDeviceProperties(device)
        names = ("multiProcessorCount", "maxThreadsPerMultiProcessor", "maxThreadsPerBlock", "sharedMemPerBlock")
        self._context = _StreamContext(None, device, *(properties[name] for name in (*names, "major", "minor")))

    def distance(self, mask: Array) -> Array:
        """The distance to the nearest pixel that is 1."""
        height, width = mask.shape
        size, scratch_bytes = _Size(width, height), c_size_t()
        self._library.nppiDistanceTransformPBAGetBufferSize(size, ctypes.byref(scratch_bytes))
        scratch, result = cp.empty(scratch_bytes.value, "u1"), cp.empty(mask.shape, "f4")
        source = (c_void_p(mask.data.ptr), width, c_uint8(1), c_uint8(1))
        outputs = (None, 0) * 3 + (c_void_p(result.data.ptr), 4 * width)
        transform = self._library.nppiDistanceTransformPBA_8u32f_C1R_Ctx
        if (status := transform(*source, *outputs, size, c_void_p(scratch.data.ptr), self._context)) < 0:
            raise RuntimeError(f"NPP failed with status {status}")
        return result
