"""One call into the engine: its input, its options and its outputs, whichever library they come from."""

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from . import _axes, _engine
from ._arrays import PIXEL_TYPES, Adapter, Array, DType
from ._geometry import AXIS_NAMES, VoxelGrid, is_in_voxels
from ._images import Itk, SimpleItk, is_from_itk
from ._libraries import CuPy, Jax, PyTorch
from ._monai import MetaTensor
from ._nibabel import Nibabel
from ._options import checked
from ._public import warn

#: One of the engine's jobs. It returns its warnings.
Job = Callable[..., list[str]]

_LIBRARIES = (
    ("cupy", "ndarray", CuPy),
    ("monai.data.meta_tensor", "MetaTensor", MetaTensor),
    ("torch", "Tensor", PyTorch),
    ("SimpleITK", "Image", SimpleItk),
    ("nibabel.spatialimages", "SpatialImage", Nibabel),
)


@lru_cache(maxsize=64)
def _adapter_type(kind: type) -> type[Adapter]:
    for module, name, adapter in _LIBRARIES:
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return adapter
    if "jax" in sys.modules and issubclass(kind, (sys.modules["jax"].Array, sys.modules["jax"].core.Tracer)):
        return Jax
    return Itk if is_from_itk(kind) else Adapter


def _check_is_one_image(image: Any, name: str) -> None:
    """NumPy would make a volume of these inputs, and lose what their axes mean."""
    first_kind: type = type(image[0]) if isinstance(image, (list, tuple)) and image else object
    if _adapter_type(first_kind) in (Itk, MetaTensor, Nibabel, SimpleItk):
        raise TypeError(f"{name} is a list of images, whose geometries would be lost; give one image in each call")
    if hasattr(image, "getbands") and len(image.getbands()) > 1:
        raise TypeError(f'{name} is a picture with the channels {image.mode}; make it grey with convert("L")')


def open_adapter(image: Any, name: str, *, as_in_scipy: bool = False) -> Adapter:
    """With `as_in_scipy`, the geometry of a MetaTensor, or of an object from an unknown library, is ignored."""
    if isinstance(image, Adapter):
        return image
    kind: type = type(image)
    adapter_type = _adapter_type(kind)
    if as_in_scipy and adapter_type is MetaTensor:
        image, adapter_type = image.as_tensor(), PyTorch
    adapter = adapter_type(image, name)
    if not adapter.array.ndim:
        adapter.array = adapter.array.reshape(1)
    if as_in_scipy:
        adapter.why_no_spacing = ""
    elif not adapter.has_numbers():
        raise TypeError(f"{name} is {adapter.array.dtype}; give an array of numbers")
    elif adapter.array is not image:
        _check_is_one_image(image, name)
    return adapter


# The engine is as fast along a batch axis of this length as along a spatial one, so such an axis may stay innermost.
_LONG_BATCH_AXIS = 32


@lru_cache(maxsize=64)
def _stored_order(
    shape: tuple[int, ...], x_first_strides: tuple[int, ...], spatial: tuple[int, ...], x_is_first: bool
) -> tuple[tuple[int, ...], list[int]] | None:
    """Plans a map with its spatial axes in the order of the strides, and its batch axes outermost.

    Returns the shape to allocate and the permutation that makes it `shape`, or None if that would change nothing.
    """
    step = 1 if x_is_first else -1
    usual = list(range(len(shape)))[::step]
    strides = dict(zip(usual, map(abs, x_first_strides), strict=True))
    innermost = min(usual, key=lambda axis: (shape[axis] == 1 or not strides[axis], strides[axis]))
    if innermost not in spatial and shape[innermost] >= _LONG_BATCH_AXIS:
        spatial = tuple(usual)
    order = []
    for is_spatial in (True, False):
        axes = [axis for axis in usual if (axis in spatial) == is_spatial]
        # An axis of length 1 or a broadcast one has no order of its own, so it keeps its place.
        moved = [axis for axis in axes if shape[axis] > 1 and strides[axis]]
        by_stride = iter(sorted(moved, key=strides.__getitem__))
        order += [next(by_stride) if axis in moved else axis for axis in axes]
    if order == usual:
        return None
    stored = order[::step]
    return tuple(shape[axis] for axis in stored), [stored.index(axis) for axis in range(len(shape))]


class PerItem(list[Any]):
    """An argument for the engine with one value for each item of a batch, for items whose geometries differ."""

    @classmethod
    def of(cls, values: list[Any]) -> Any:
        return cls(values) if len(values) > 1 else values[0]


class Call:
    """A function makes a call with `begin`, adds its outputs with `add_output`, and ends with `run`."""

    #: The shared options that the caller has given, after their checks.
    options: dict[str, Any]
    #: The same as an `_engine.CallOptions`, or a `PerItem` of those.
    engine_options: Any
    #: Whether the engine's warnings reach the user. They would mislead if the input is only a part of the user's image.
    warns = True
    #: Whether a new map is stored in the input's order, in which the job is fastest, or in the library's usual order.
    follows_input = False

    def __init__(self, adapter: Adapter, name: str, *, needs_values: bool) -> None:
        """An image of a type that the engine lacks becomes a mask of its nonzeros, unless the job `needs_values`."""
        self.name = name
        array = adapter.array
        pixel_type = adapter.pixel_type(array)
        if pixel_type is None:
            if needs_values:
                raise TypeError(f"{name} is {array.dtype}, which can only be a mask; convert it to compare its values")
            array, pixel_type = adapter.nonzero(), PIXEL_TYPES["bool"]
        elif not adapter.can_lend(array):
            array = adapter.copy(array)
        self.adapter = adapter
        self.pixel_type = pixel_type
        self.shape: tuple[int, ...] = tuple(array.shape)
        if max(self.shape) > _engine.maximum_side or len(self.shape) > _engine.maximum_rank:
            raise ValueError(
                f"{name} has the shape {self.shape}; it can have {_engine.maximum_rank} axes, "
                f"with sides up to {_engine.maximum_side}"
            )
        self.image = adapter.lend(array, name)
        self.spatial: Sequence[int] = range(len(self.shape))
        # Each output as the engine sees it, the array behind that, the array that it must end up in, and the result.
        self._outputs: list[tuple[_engine.Array, Array, Array, Any]] = []

    def x_first(self, values: list[Any]) -> list[Any]:
        """Turns a list in array order into the engine's order, or back."""
        return values if self.adapter.x_is_first else values[::-1]

    def grids(self) -> Sequence[VoxelGrid | None]:
        return self.adapter.geometry.grids if self.adapter.geometry else [None]

    def axis_names(self) -> list[str]:
        """What the engine's warnings are to call each axis."""
        geometry = self.adapter.geometry
        names = dict(zip(geometry.space, AXIS_NAMES, strict=False)) if geometry else {}
        return self.x_first([names.get(axis, f"axis {axis}") for axis in range(len(self.shape))])

    def check_spacing(self) -> None:
        if self.adapter.why_no_spacing:
            raise ValueError(f"{self.name} {self.adapter.why_no_spacing}; give its sampling, and its axes if need be")
        if self.adapter.spacing_doubt:
            warn(f"{self.name} {self.adapter.spacing_doubt}")

    def configure(
        self, sampling: Any, options: dict[str, Any], *, as_in_scipy: bool = False, uses_geometry: bool = True
    ) -> None:
        """Settles the spatial axes and the spacing, and hands them to the engine with the checked `options`."""
        self.options = options
        geometry, axes = self.adapter.geometry, options.get("axes")
        if geometry is not None or axes is not None:
            self.spatial = _axes.spatial_axes(axes, self.shape, geometry)
        given = []
        if sampling is None:
            self.check_spacing()
        else:
            given = _axes.spacing_by_axis(sampling, self.shape, self.spatial, geometry, as_in_scipy=as_in_scipy)
        if geometry is None or not uses_geometry or is_in_voxels(given):
            self.engine_options = self._for_engine(given, [])
            return

        rank = len(self.shape)
        grids = [
            (given or geometry.spread(grid.spacing, rank, 1.0), geometry.spread(grid.directions, rank, []))
            for grid in geometry.grids
        ]
        if all(grid == grids[0] for grid in grids):
            del grids[1:]
        self.engine_options = PerItem.of([self._for_engine(*grid) for grid in grids])

    def _for_engine(self, spacing: list[float], directions: list[Any]) -> _engine.CallOptions:
        """The GPU idles while Python prepares a call, so this sets only what differs from the engine's defaults."""
        on_main_thread = threading.get_ident() == threading.main_thread().ident
        made = _engine.CallOptions(self.options.get("backend"), self.adapter.stream, on_main_thread)
        for name, value in self.options.items():
            if name not in ("axes", "backend", "dtype"):
                setattr(made, name, value)
        if spacing:
            made.spacing, made.directions = self.x_first(spacing), self.x_first(directions)
        if len(self.spatial) < len(self.shape):
            axes = self.x_first(list(range(len(self.shape))))
            made.batch_axes = [place for place, axis in enumerate(axes) if axis not in self.spatial]
        return made

    def add_output(self, out: Any, name: str, types: tuple[DType, ...], *, per_axis: bool = False) -> _engine.Array:
        """Adds the caller's `out`, which must have one of `types`; or, if that is None, a new result of the first type.

        An output has one value a voxel. With `per_axis` it has one for each spatial axis, and is never an image.
        """
        shape = (len(self.spatial), *self.shape) if per_axis else self.shape
        if out is not None:
            return self._take(out, name, shape, types)
        if per_axis:
            array = result = self.adapter.new_array(shape, types[0])
        elif (array := self._new_like(self.image, types[0])) is not None:
            result = None
        else:
            array, result = self.adapter.new_map(types[0])
        lent = self.adapter.lend(array, "the result")
        self._outputs.append((lent, array, array, result))
        return lent

    def _new_like(self, like: _engine.Array, dtype: DType) -> Array | None:
        """Makes a map that is stored in the order of `like`, or returns None if the usual order is the right one."""
        adapter = self.adapter
        if not self.follows_input or (len(self.spatial) == len(self.shape) and like.is_in_order()):
            return None
        order = _stored_order(self.shape, tuple(like.strides()), tuple(self.spatial), adapter.x_is_first)
        if order is None or not adapter.allows_any_order:
            return None
        return adapter.permute(adapter.new_array(order[0], dtype), order[1])

    def _take(self, out: Any, name: str, shape: tuple[int, ...], types: tuple[DType, ...]) -> _engine.Array:
        adapter = self.adapter
        target = adapter.take(out, name)
        if tuple(target.shape) != shape:
            raise ValueError(f"{name} has the shape {tuple(target.shape)}; it must be {shape}")
        pixel_type = adapter.pixel_type(target)
        if pixel_type is None or pixel_type not in types:
            raise ValueError(f"{name} is {target.dtype}; it must be {' or '.join(map(str, types))}")

        # If the engine cannot write the target directly, it writes a new array, which `run` then copies.
        written = target
        lent = adapter.lend(target, name) if adapter.can_lend(target) else None
        if lent is not None and lent.may_overlap_itself():
            raise ValueError(f"{name} has elements that share memory, as after broadcasting; give a plain array")
        if lent is None or any(map(lent.may_overlap, [self.image, *(other[0] for other in self._outputs)])):
            written = self._new_like(lent or self.image, pixel_type)
            written = adapter.new_array(shape, pixel_type) if written is None else written
            lent = adapter.lend(written, name)
        self._outputs.append((lent, written, target, out))
        return lent

    def _item(self, argument: Any, index: int) -> Any:
        if isinstance(argument, _engine.Array):
            return argument.item(len(self.shape) - 1, index)
        return argument[index] if isinstance(argument, PerItem) else argument

    def run(self, job: Job, *own: Any) -> list[Any]:
        """Runs an engine's job with its `own` arguments. Returns the outputs in the order in which they were added."""
        arguments = (self.image, self.engine_options, *own)
        try:
            if PerItem not in map(type, arguments):
                warnings = job(*arguments)
            else:
                warnings = []
                for index in range(self.shape[0]):
                    warnings += job(*(self._item(argument, index) for argument in arguments))
        finally:
            self.adapter.after_engine(self.image, self.engine_options)
        results = []
        for _, written, target, result in self._outputs:
            if written is not target:
                self.adapter.assign(target, written)
            results.append(self.adapter.finish(target, result))
        for text in dict.fromkeys(warnings) if self.warns else ():
            warn(text)
        return results


def begin(
    image: Any, sampling: Any, options: Mapping[str, Any], *, needs_values: bool = False, follows_input: bool = True
) -> Call:
    """Prepares a call on one image. A job `needs_values` if a mask of the nonzero voxels is never enough for it."""
    adapter, given = open_adapter(image, "image"), checked(options) if options else {}
    call = Call(adapter, "image", needs_values=needs_values or "labels" in given or given.get("background", 0) != 0)
    call.follows_input = follows_input
    call.configure(sampling, given)
    return call
