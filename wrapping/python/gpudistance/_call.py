"""One call into the engine: its input, its options and its outputs, whichever library they come from."""

import math
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from . import _arguments, _engine
from ._arrays import PIXEL_TYPES, Array, DType, Source
from ._images import Itk, SimpleItk, is_from_itk
from ._libraries import CuPy, Jax, PyTorch

_LIBRARIES = (("cupy", "ndarray", CuPy), ("torch", "Tensor", PyTorch), ("SimpleITK", "Image", SimpleItk))

# The warning, Call.options, the public function, and then its caller.
_CALLER = 4


@lru_cache(maxsize=64)
def _source_type(kind: type) -> type[Source]:
    for module, name, source in _LIBRARIES:
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return source
    if "jax" in sys.modules and issubclass(kind, (sys.modules["jax"].Array, sys.modules["jax"].core.Tracer)):
        return Jax
    return Itk if is_from_itk(kind) else Source


def open_source(image: Any, name: str) -> Source:
    kind: type = type(image)
    source = _source_type(kind)(image, name)
    if not source.array.ndim:
        source.array = source.array.reshape(1)
    return source


def result_type(dtype: Any) -> DType:
    """Takes what NumPy takes, and PyTorch's types."""
    try:
        found = PIXEL_TYPES.get(str(dtype).removeprefix("torch.") if _is_torch(dtype) else np.dtype(dtype).name)
    except (TypeError, ValueError):
        found = None
    if found is None or found.kind == "b":
        raise TypeError(f"dtype is {dtype!r}; give float16, float32, float64 or an integer type")
    return found


def _is_torch(dtype: Any) -> bool:
    return type(dtype).__module__ == "torch"


# What the engine gets, the array behind that, the array that it must end in, and the caller's result.
_Output = tuple[_engine.Array, Array, Array, Any]

# The GPU idles while Python prepares a call, so the usual options are made once.
_DEFAULTS = _engine.Options([], [], 0, [], False, math.inf, None)


class Call:
    def __init__(self, source: Source, name: str, *, needs_values: bool) -> None:
        """Unless the call `needs_values`, a type that the engine lacks is reduced to a mask."""
        array = source.array
        pixel_type = source.pixel_type(array)
        if pixel_type is None:
            if needs_values:
                raise TypeError(f"{name} is {array.dtype}, which can only be a mask; convert it to compare its values")
            array, pixel_type = source.nonzero(), PIXEL_TYPES["bool"]
        elif not source.can_lend(array):
            array = source.copy(array)
        self.source = source
        self.pixel_type = pixel_type
        self.shape: tuple[int, ...] = tuple(array.shape)
        if max(self.shape) > _engine.maximum_side or len(self.shape) > _engine.maximum_rank:
            raise ValueError(
                f"{name} has the shape {self.shape}; it can have {_engine.maximum_rank} axes, "
                f"with sides up to {_engine.maximum_side}"
            )
        self.image = source.lend(array, name)
        self.spatial: Sequence[int] = range(len(self.shape))
        self._outputs: list[_Output] = []

    def options(
        self,
        sampling: Any,
        axes: Any,
        max_distance: Any = None,
        empty_value: Any = None,
        squared: Any = False,
        background: float = 0,
        labels: Any = None,
    ) -> _engine.Options:
        unset = sampling is axes is max_distance is empty_value is labels is self.source.spacing is None
        if unset and squared is False and background == 0:
            return _DEFAULTS
        rank = len(self.shape)
        if axes is not None:
            self.spatial = _arguments.spatial_axes(axes, rank)
        spatial = self.spatial
        spacing = self.source.spacing or []
        if sampling is not None:
            spacing = [1.0] * rank
            for axis, value in zip(spatial, _arguments.spacings(sampling, len(spatial)), strict=True):
                spacing[axis] = value
        if self.source.directions:
            self._warn_if_sheared([way if axis in spatial else [] for axis, way in enumerate(self.source.directions)])
        return _engine.Options(
            spacing[::-1],
            [] if axes is None else [rank - 1 - axis for axis in range(rank) if axis not in spatial],
            background,
            [] if labels is None else _arguments.pixel_values(labels, "labels"),
            _arguments.flag(squared, "squared"),
            math.inf if max_distance is None else _arguments.limit(max_distance),
            None if empty_value is None else _arguments.real(empty_value, "empty_value"),
        )

    @staticmethod
    def _warn_if_sheared(directions: list[list[float]]) -> None:
        if warning := _engine.describe_shear(directions[::-1]):
            warnings.warn(warning, RuntimeWarning, stacklevel=_CALLER)

    def running(self, backend: Any, device: Any, threads: Any, gpu_memory: Any) -> _engine.Running:
        return _engine.Running(
            None if backend is None else _arguments.choice(backend, "backend", ("auto", "cuda", "cpu")),
            None if device is None else _arguments.integer(device, "device", 0),
            self.source.stream,
            0 if threads is None else _arguments.integer(threads, "threads", 1),
            0 if gpu_memory is None else _arguments.byte_count(gpu_memory, "gpu_memory"),
            threading.get_ident() == threading.main_thread().ident,
        )

    def map(self, out: Any, name: str, types: tuple[DType, ...]) -> _engine.Array:
        """An output with one value a voxel: `out`, which must have one of `types`, or else a new one of the first."""
        if out is None:
            return self._add(*self.source.new_map(types[0]))
        return self._take(out, name, self.shape, types)

    def components(self, out: Any, name: str, types: tuple[DType, ...]) -> _engine.Array:
        """The same, with one value for each voxel and spatial axis."""
        shape = (len(self.spatial), *self.shape)
        if out is None:
            array = self.source.new_array(shape, types[0])
            return self._add(array, array)
        return self._take(out, name, shape, types)

    def _add(self, array: Array, result: Any) -> _engine.Array:
        lent = self.source.lend(array, "the result")
        self._outputs.append((lent, array, array, result))
        return lent

    def _take(self, out: Any, name: str, shape: tuple[int, ...], types: tuple[DType, ...]) -> _engine.Array:
        source = self.source
        target = source.take(out, name)
        if tuple(target.shape) != shape:
            raise ValueError(f"{name} has the shape {tuple(target.shape)}; it must be {shape}")
        pixel_type = source.pixel_type(target)
        if pixel_type is None or pixel_type not in types:
            raise ValueError(f"{name} is {target.dtype}; it must be {' or '.join(map(str, types))}")

        written = target
        lent = source.lend(target, name) if source.can_lend(target) else None
        if lent is not None and lent.may_overlap_itself():
            raise ValueError(f"{name} has elements that share memory, as after broadcasting; give a plain array")
        if lent is None or any(map(lent.may_overlap, [self.image, *(other[0] for other in self._outputs)])):
            written = source.new_array(shape, pixel_type)
            lent = source.lend(written, name)
        self._outputs.append((lent, written, target, out))
        return lent

    def run(self, job: Callable[..., None], *arguments: Any, **named: Any) -> list[Any]:
        """Calls the engine on the image. Returns the outputs in the order in which they were made."""
        try:
            job(self.image, *arguments, **named)
        finally:
            self.source.leave(self.image)
        results = []
        for _, written, target, result in self._outputs:
            if written is not target:
                self.source.assign(target, written)
            results.append(self.source.finish(target, result))
        return results


def begin(
    image: Any, background: Any, labels: Any, name: str = "image", *, needs_values: bool = False
) -> tuple[Call, float]:
    """A call on an image of numbers, and its background as one."""
    source = open_source(image, name)
    if not source.has_numbers():
        raise TypeError(f"{name} is {source.array.dtype}; give an array of numbers")
    value = _arguments.pixel_value(background, "background")
    return Call(source, name, needs_values=needs_values or labels is not None or value != 0), value
