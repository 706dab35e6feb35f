"""Which of an input's axes are spatial, and which of them each number of `sampling` or `mm` is meant for."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from . import _arguments, _engine
from ._geometry import AXIS_NAMES, ImageGeometry

_Item = TypeVar("_Item")


def named_axis(axis: str, geometry: ImageGeometry, name: str) -> int:
    names = list(AXIS_NAMES[: len(geometry.space)])
    if not isinstance(axis, str) or axis.lower() not in names:
        raise ValueError(f"{name} has {axis!r}; this image's axes are {', '.join(map(repr, names))}")
    return geometry.space[names.index(axis.lower())]


def spatial_axes(axes: Any, shape: Sequence[int], geometry: ImageGeometry | None) -> list[int]:
    """Returns the axes to measure along, in the order in which the caller lists numbers for them."""
    if geometry is None:
        return list(range(len(shape))) if axes is None else _arguments.spatial_axes(axes, len(shape))
    space = sorted(geometry.space)
    others = [axis for axis, side in enumerate(shape) if axis not in space and side != 1]
    if axes is None:
        if geometry.why_no_axes:
            raise ValueError(f"the image {geometry.why_no_axes}")
        if others and not geometry.others_are_batch:
            raise ValueError(
                f"the image has {len(shape)} axes, and only three can be space; "
                'to measure each time point or channel by itself, give axes="xyz"'
            )
        return space
    items = list(axes) if isinstance(axes, str) else _arguments.as_list(axes)
    if items is not None:
        axes = [named_axis(axis, geometry, "axes") if isinstance(axis, str) else axis for axis in items]
    chosen = _arguments.spatial_axes(axes, len(shape))
    if wrong := [axis for axis in chosen if axis in others]:
        raise ValueError(
            f"axes has {wrong[0]}, which is no direction in space; in array order this image's are {tuple(space)}"
        )
    return chosen


def axes_for(items: list[Any], name: str, shape: Sequence[int], spatial: Sequence[int]) -> list[int]:
    """Returns the axis that each item is meant for. The list of items may leave out axes of length 1."""
    if len(items) == len(spatial):
        return list(spatial)
    if all(side == 1 for axis, side in enumerate(shape) if axis not in spatial) and list(spatial) == sorted(spatial):
        found = _engine.axes_for(len(items), shape)
    else:
        places = _engine.axes_for(len(items), [shape[axis] for axis in spatial])
        found = places and [spatial[place] for place in places]
    if not found:
        raise ValueError(
            f"{name} has {len(items)} numbers; give a scalar, or one for each of the {len(spatial)} spatial axes"
        )
    return found


def check_order(items: list[Any], name: str, geometry: ImageGeometry | None) -> None:
    if geometry is not None and geometry.has_two_orders and any(item != items[0] for item in items):
        example = ", ".join(f'"{axis}": ...' for axis in AXIS_NAMES[: len(geometry.space)])
        raise ValueError(
            f"{name} has unequal numbers, and ITK counts an image's axes x first while its array has x last; "
            f"name the axes, as in {{{example}}}"
        )


def by_axis(
    given: Any,
    name: str,
    shape: Sequence[int],
    spatial: Sequence[int],
    geometry: ImageGeometry | None,
    read: Callable[[Any], _Item],
) -> dict[int, _Item]:
    """Assigns one item, a list of items or a dict of them by name to the array's axes. `read` checks each item."""
    if isinstance(given, Mapping):
        if geometry is None:
            raise ValueError(
                f"{name} has {next(iter(given))!r}, but an array's axes have no names; give a list in array order"
            )
        return {named_axis(axis, geometry, name): read(item) for axis, item in given.items()}
    listed = _arguments.as_ordered_list(given, name)
    if listed is None or len(listed) == 1:
        return dict.fromkeys(spatial, read(given if listed is None else listed[0]))
    items = [read(item) for item in listed]
    axes = axes_for(items, name, shape, spatial)
    check_order(items, name, geometry)
    return dict(zip(axes, items, strict=True))


def _are_close(typed: list[float], stored: list[float]) -> bool:
    """A file rounds its spacing, and a user may type only four digits of it."""
    return len(typed) == len(stored) and all(map(partial(math.isclose, rel_tol=1e-3), typed, stored))


def spacing_by_axis(
    sampling: Any, shape: Sequence[int], spatial: Sequence[int], geometry: ImageGeometry | None, *, as_in_scipy: bool
) -> list[float]:
    """Returns one spacing for each of the array's axes, in array order."""
    if geometry is not None and isinstance(sampling, Mapping):
        axes = [named_axis(axis, geometry, "sampling") for axis in sampling]
        if missing := [axis for axis in spatial if axis not in axes and shape[axis] != 1]:
            name = AXIS_NAMES[geometry.space.index(missing[0])]
            raise ValueError(f"sampling has no number for {name!r}; give one for each spatial axis")
        numbers = _arguments.spacings(list(sampling.values()), len(axes))
    elif (items := _arguments.as_ordered_list(sampling, "sampling")) is None:
        axes, numbers = list(spatial), _arguments.spacings(sampling, len(spatial))
    else:
        axes = list(spatial) if as_in_scipy else axes_for(items, "sampling", shape, spatial)
        numbers = _arguments.spacings(items, len(axes))
        # SciPy's order is the array's. So the drop-in refuses only what must be a mistake: ITK's spacing, x first.
        own = geometry.grids[0].spacing if as_in_scipy and geometry else []
        if not as_in_scipy or (_are_close(numbers, own) and not _are_close(numbers[::-1], own)):
            check_order(numbers, "sampling", geometry)
    spacing = [1.0] * len(shape)
    for axis, number in zip(axes, numbers, strict=True):
        spacing[axis] = number
    return spacing
