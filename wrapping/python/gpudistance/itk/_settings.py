"""A filter's settings: the checks of their values, and the setters and getters that ITK's macros would make."""

import copy
import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .. import _arguments
from .._arrays import DType


class GPUDistanceEnums:
    """The enumerators that the setters take and the getters return. A setter also takes their names, in any case."""

    Backend_Auto = "auto"
    Backend_CUDA = "cuda"
    Backend_CPU = "cpu"
    Target_Foreground = "foreground"
    Target_Background = "background"
    Boundary_Contour = "contour"
    Boundary_Between = "between"
    Boundary_Surface = "surface"


@dataclasses.dataclass(frozen=True)
class Setting:
    """A filter class declares each of its settings as an attribute, which is named like the setter without `Set`."""

    #: The keyword under which the filter's job gets the value.
    option: str
    default: Any
    #: Takes the value and the setting's name, and returns the value to keep.
    check: Callable[[Any, str], Any]
    #: Whether the input's pixel type must be able to hold the value, or each of the values.
    is_pixel_value: bool = False
    #: Whether there is a `Clear` method, which restores the default.
    can_clear: bool = False
    #: For a list, the name of a second setter that takes one number.
    singular: str = ""

    def methods(self, name: str) -> dict[str, Callable[..., Any]]:
        def keep(owner: Any, value: Any) -> None:
            # Unlike the numbers, the texts of two NaNs are equal.
            if repr(value) != repr(owner._stage.values[self.option]):
                owner._stage.values[self.option] = value
                owner.Modified()

        def set_value(owner: Any, value: Any) -> None:
            value = self.check(value, name)
            if self.is_pixel_value:
                _check_pixel_values(value, name, owner._pixel_type)
            keep(owner, value)

        made: dict[str, Callable[..., Any]] = {
            f"Set{name}": set_value,
            f"Get{name}": lambda owner: copy.copy(owner._stage.values[self.option]),
        }
        if isinstance(self.default, bool):
            made[f"{name}On"] = lambda owner: keep(owner, True)
            made[f"{name}Off"] = lambda owner: keep(owner, False)
        if self.can_clear:
            made[f"Clear{name}"] = lambda owner: keep(owner, self.default)
        if self.singular:
            made[f"Set{self.singular}"] = lambda owner, value: keep(owner, (_arguments.real(value, self.singular),))
        return made


def _check_pixel_values(values: Any, name: str, pixel_type: DType) -> None:
    if pixel_type.kind == "f":
        return
    limits = np.iinfo(pixel_type)
    for value in values if isinstance(values, tuple) else (values,):
        if not limits.min <= value <= limits.max or value != int(value):
            raise ValueError(
                f"{name} has {value}, which no {pixel_type} pixel can hold; "
                f"give whole numbers from {limits.min} to {limits.max}"
            )


def enumerator(enum: str) -> Callable[[Any, str], str]:
    choices = [value for name, value in vars(GPUDistanceEnums).items() if name.startswith(f"{enum}_")]
    return lambda value, name: _arguments.choice(value, name, choices)


def integer(lowest: int, highest: int) -> Callable[[Any, str], int]:
    return lambda value, name: _arguments.integer(value, name, lowest, highest)


def byte_count(value: Any, name: str) -> int:
    """0 stands for no limit."""
    return 0 if value == 0 else _arguments.byte_count(value, name)


def lengths(values: Any, name: str) -> tuple[float, ...]:
    items = _arguments.as_ordered_list(values, name)
    return tuple(_arguments.real(item, name) for item in ([values] if items is None else items))


def labels(values: Any, name: str) -> tuple[float, ...]:
    return tuple(_arguments.pixel_value(item, name) for item in _arguments.one_or_more(values))


def lengths_by_label(values: Any, name: str) -> dict[int, float]:
    if not isinstance(values, Mapping):
        raise TypeError(f"{name} is {values!r}; give a dict with a number for each label")
    pairs = (
        (_arguments.integer(label, f"a label in {name}", -(2**63), 2**63 - 1), _arguments.real(length, name))
        for label, length in values.items()
    )
    return dict(sorted(pairs))
