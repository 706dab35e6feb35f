"""One call into the engine: its input, its options and its outputs, whichever library they come from."""

import math
import sys
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from . import _arguments, _axes, _engine
from ._arrays import PIXEL_TYPES, Array, DType, Source
from ._eager import warn
from ._geometry import Frame
from ._images import Itk, SimpleItk, is_from_itk
from ._libraries import CuPy, Jax, PyTorch
from ._monai import MetaTensor
from ._nibabel import Nibabel

_LIBRARIES = (
    ("cupy", "ndarray", CuPy),
    ("monai.data.meta_tensor", "MetaTensor", MetaTensor),
    ("torch", "Tensor", PyTorch),
    ("SimpleITK", "Image", SimpleItk),
    ("nibabel.spatialimages", "SpatialImage", Nibabel),
)


@lru_cache(maxsize=64)
def _source_type(kind: type) -> type[Source]:
    for module, name, source in _LIBRARIES:
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return source
    if "jax" in sys.modules and issubclass(kind, (sys.modules["jax"].Array, sys.modules["jax"].core.Tracer)):
        return Jax
    return Itk if is_from_itk(kind) else Source


def open_source(image: Any, name: str, *, as_in_scipy: bool = False) -> Source:
    """As in SciPy, a MetaTensor, or an object of an unknown library, is only an array."""
    kind: type = type(image)
    source_type = _source_type(kind)
    if as_in_scipy and source_type is MetaTensor:
        image, source_type = image.as_tensor(), PyTorch
    source = source_type(image, name)
    if not source.array.ndim:
        source.array = source.array.reshape(1)
    if as_in_scipy:
        source.why_no_spacing = ""
    elif not source.has_numbers():
        raise TypeError(f"{name} is {source.array.dtype}; give an array of numbers")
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
_DEFAULTS = _engine.Options([], [], 0, [], False, math.inf, None, [])


class PerItem(list[Any]):
    """An argument for the engine that has a value for each item of a batch, since their geometries differ."""

    @classmethod
    def of(cls, values: list[Any]) -> Any:
        return cls(values) if len(values) > 1 else values[0]


class Call:
    def __init__(self, source: Source, name: str, *, needs_values: bool, as_in_scipy: bool = False) -> None:
        """Unless the call `needs_values`, a type that the engine lacks is reduced to a mask."""
        self.name = name
        self._as_in_scipy = as_in_scipy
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
        self.image = self._lend(array, name)
        self.spatial: Sequence[int] = range(len(self.shape))
        self._outputs: list[_Output] = []

    def _lend(self, array: Array, name: str) -> _engine.Array:
        lent = self.source.lend(array, name)
        return lent.with_x_first() if self.source.x_is_first else lent

    def x_first(self, values: list[Any]) -> list[Any]:
        """Turns a list in array order into the engine's order, or back."""
        return values if self.source.x_is_first else values[::-1]

    def frames(self) -> Sequence[Frame | None]:
        return self.source.geometry.frames if self.source.geometry else [None]

    def _batch_axes(self) -> list[int]:
        """In the engine's numbering."""
        return [
            place for place, axis in enumerate(self.x_first(list(range(len(self.shape))))) if axis not in self.spatial
        ]

    def check_spacing(self) -> None:
        if self.source.why_no_spacing:
            raise ValueError(f"{self.name} {self.source.why_no_spacing}; give its sampling, and its axes if need be")

    def options(
        self,
        sampling: Any,
        axes: Any,
        max_distance: Any = None,
        empty_value: Any = None,
        squared: Any = False,
        background: float = 0,
        labels: Any = None,
        *,
        uses_geometry: bool = True,
    ) -> Any:
        """The engine's options, or a `PerItem` of them. This also settles the spatial axes."""
        geometry = self.source.geometry
        if sampling is None:
            self.check_spacing()
        unset = sampling is axes is max_distance is empty_value is labels is geometry is None
        if unset and squared is False and background == 0:
            return _DEFAULTS
        rank = len(self.shape)
        self.spatial = spatial = _axes.spatial_axes(axes, self.shape, geometry)
        given = []
        if sampling is not None:
            given = _axes.spacing_by_axis(sampling, self.shape, spatial, geometry, as_in_scipy=self._as_in_scipy)
        shared = (
            self._batch_axes() if len(spatial) < rank else [],
            background,
            [] if labels is None else _arguments.pixel_values(labels, "labels"),
            _arguments.flag(squared, "squared"),
            math.inf if max_distance is None else _arguments.limit(max_distance),
            None if empty_value is None else _arguments.real(empty_value, "empty_value"),
        )
        if geometry is None or not uses_geometry:
            return _engine.Options(self.x_first(given), *shared, [])

        grids = [
            (given or geometry.spread(frame.spacing, rank, 1.0), geometry.spread(frame.directions, rank, []))
            for frame in geometry.frames
        ]
        if all(grid == grids[0] for grid in grids):
            del grids[1:]
        return PerItem.of(
            [_engine.Options(self.x_first(spacing), *shared, self.x_first(ways)) for spacing, ways in grids]
        )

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
        lent = self._lend(array, "the result")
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
        lent = self._lend(target, name) if source.can_lend(target) else None
        if lent is not None and lent.may_overlap_itself():
            raise ValueError(f"{name} has elements that share memory, as after broadcasting; give a plain array")
        if lent is None or any(map(lent.may_overlap, [self.image, *(other[0] for other in self._outputs)])):
            written = source.new_array(shape, pixel_type)
            lent = self._lend(written, name)
        self._outputs.append((lent, written, target, out))
        return lent

    def _item(self, argument: Any, index: int) -> Any:
        if isinstance(argument, _engine.Array):
            return argument.item(len(self.shape) - 1, index)
        return argument[index] if isinstance(argument, PerItem) else argument

    def run(self, job: Callable[..., list[str]], *arguments: Any, **named: Any) -> list[Any]:
        """Calls the engine on the image. Returns the outputs in the order in which they were made."""
        try:
            if PerItem not in map(type, arguments):
                warnings = job(self.image, *arguments, **named)
            else:
                warnings = []
                for index in range(self.shape[0]):
                    own = {key: self._item(value, index) for key, value in named.items()}
                    warnings += job(*(self._item(value, index) for value in (self.image, *arguments)), **own)
        finally:
            self.source.leave(self.image)
        results = []
        for _, written, target, result in self._outputs:
            if written is not target:
                self.source.assign(target, written)
            results.append(self.source.finish(target, result))
        for text in dict.fromkeys(warnings):
            warn(text)
        return results


def begin(image: Any, background: Any, labels: Any, *, needs_values: bool = False) -> tuple[Call, float]:
    """A call on an image of numbers, and its background as one."""
    source = open_source(image, "image")
    value = _arguments.pixel_value(background, "background")
    return Call(source, "image", needs_values=needs_values or labels is not None or value != 0), value
