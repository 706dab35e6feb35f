"""The adapters for CuPy, PyTorch and JAX. They never import a library, since a caller with its arrays has done so."""

import sys
from typing import Any

import numpy as np

from . import _engine
from ._arrays import PIXEL_TYPES, Adapter, Array, DType

_NAME_OF = {kind: name for name, kind in PIXEL_TYPES.items()}  # dtype.name takes microseconds.


class CuPy(Adapter):
    is_on_gpu = True

    def __init__(self, given: Any, name: str) -> None:
        self._cupy = cupy = sys.modules["cupy"]
        self.array = given
        self._device = given.device
        self.stream = cupy.cuda.get_current_stream(self._device.id).ptr

    def can_lend(self, array: Array) -> bool:
        # CuPy exports a negative stride wrongly, because it divides strides as unsigned numbers.
        size = array.itemsize
        return not array.data.ptr % size and (
            array.flags.c_contiguous or all(step >= 0 and not step % size for step in array.strides)
        )

    def export(self, array: Array) -> Any:
        return array.__dlpack__(stream=-1)  # The engine runs on CuPy's stream, so no event is needed.

    def copy(self, array: Array) -> Array:
        with self._device:
            return array.copy(order="K")

    def nonzero(self) -> Array:
        with self._device:
            return self.array != 0

    def new_array(self, shape: tuple[int, ...], dtype: DType) -> Array:
        if self._cupy.cuda.runtime.getDevice() == self._device.id:  # Entering a device takes longer than allocating.
            return self._cupy.ndarray(shape, dtype)
        with self._device:
            return self._cupy.ndarray(shape, dtype)

    def take(self, out: Any, name: str) -> Array:
        if not isinstance(out, self._cupy.ndarray):
            raise self._wrong_kind(out, name, "a CuPy array")
        self._check_device(out, name)
        return out

    def assign(self, target: Array, values: Array) -> None:
        with self._device:
            target[...] = values


class PyTorch(Adapter):
    def __init__(self, given: Any, name: str) -> None:
        self._torch = torch = sys.modules["torch"]
        if not (given.is_cuda or given.is_cpu):
            raise ValueError(f"{name} is on {given.device}; move it to the CPU or an NVIDIA GPU")
        self._check_dense(given, name)
        if self._is_tracing():
            raise TypeError(f"{name} is being traced, and the trace would lack this call; make it outside")
        self.array = given.detach() if given.requires_grad else given
        if given.is_cuda:
            self.is_on_gpu = True
            self.stream = torch.cuda.current_stream(given.get_device()).cuda_stream

    def _is_tracing(self) -> bool:
        proxies = sys.modules.get("torch.fx.experimental.proxy_tensor")
        asks = getattr(self._torch.jit, "is_tracing", None), getattr(proxies, "get_proxy_mode", None)
        return any(ask and ask() for ask in asks)

    def _check_dense(self, tensor: Array, name: str) -> None:
        if tensor.layout != self._torch.strided or tensor.is_nested or tensor.is_quantized:
            raise TypeError(f"{name} is a sparse, nested or quantized tensor; give a plain one")
        if tensor.numel() and not self._has_memory(tensor):
            raise TypeError(f"{name} has no memory of its own, as inside vmap or a trace")

    @staticmethod
    def _has_memory(tensor: Array) -> bool:
        last = tensor.numel() - 1
        if not tensor.is_contiguous():
            last = sum((side - 1) * step for side, step in zip(tensor.shape, tensor.stride(), strict=True))
        size, first = tensor.element_size(), tensor.storage_offset()
        try:
            return bool(tensor.data_ptr() > first * size and tensor.untyped_storage().nbytes() > (first + last) * size)
        except RuntimeError:
            return False

    def pixel_type(self, array: Array) -> DType | None:
        return PIXEL_TYPES.get(str(array.dtype).removeprefix("torch."))

    def can_lend(self, array: Array) -> bool:
        return not (array.is_neg() or array.data_ptr() % array.element_size())

    def export(self, array: Array) -> Any:
        return self._torch.utils.dlpack.to_dlpack(array)  # Unlike __dlpack__, this does not synchronise streams.

    def copy(self, array: Array) -> Array:
        return array.resolve_neg() if array.is_neg() else array.clone()

    def nonzero(self) -> Array:
        return self.array.bool()

    def has_numbers(self) -> bool:
        return True

    def new_array(self, shape: tuple[int, ...], dtype: DType) -> Array:
        return self._torch.empty(shape, dtype=getattr(self._torch, _NAME_OF[dtype]), device=self.array.device)

    def permute(self, array: Array, axes: list[int]) -> Array:
        return array.permute(axes)

    def take(self, out: Any, name: str) -> Array:
        if not isinstance(out, self._torch.Tensor):
            raise self._wrong_kind(out, name, "a PyTorch tensor")
        self._check_dense(out, name)
        self._check_device(out, name)
        if out.requires_grad:
            raise ValueError(f"{name} requires a gradient, which a distance map does not have; detach it")
        if not out.is_inference():
            # If autograd has saved this tensor, it must notice that we overwrite it.
            self._torch.autograd.graph.increment_version(out)
        return out.as_subclass(self._torch.Tensor)


class Jax(Adapter):
    """JAX has no current stream, and reuses memory without regard to ours. So a call waits for its own work."""

    _DEFAULT_STREAM = 1
    allows_any_order = False

    def __init__(self, given: Any, name: str) -> None:
        self._jax = jax = sys.modules["jax"]
        if isinstance(given, jax.core.Tracer):
            raise TypeError(f"{name} is being traced by JAX; call this outside jit, or through jax.pure_callback")
        if not isinstance(given.dtype, np.dtype):
            raise TypeError(f"{name} is {given.dtype}; give an array of numbers")
        devices = given.devices()
        if len(devices) > 1:
            raise ValueError(f"{name} is spread over {len(devices)} devices; put it on one")
        (self._device,) = devices
        self.array = given
        if self._device.platform != "cpu":
            self.is_on_gpu = True
            self.stream = self._DEFAULT_STREAM

    def can_lend(self, array: Array) -> bool:
        return True

    def export(self, array: Array) -> Any:
        return array.block_until_ready().__dlpack__(stream=self.stream or None)

    def nonzero(self) -> Array:
        with self._jax.ensure_compile_time_eval():
            return self.array != 0

    def new_array(self, shape: tuple[int, ...], dtype: DType) -> Array:
        # The engine may write this array, as no other code has seen it yet. By default JAX has no 64-bit types.
        with self._jax.ensure_compile_time_eval():
            return self._jax.numpy.zeros(shape, self._jax.dtypes.canonicalize_dtype(dtype), device=self._device)

    def take(self, out: Any, name: str) -> Array:
        raise TypeError(f"{name} cannot be used with JAX, whose arrays never change; use the returned array")

    def after_engine(self, image: _engine.Array, options: Any) -> None:
        image.wait_for_stream(options)
