"""The keyword options that the functions share. The docstring of `distance` describes them for users.

Each is annotated with its type, its default and its check. A check takes the value and the option's name, and returns
the value in the plain form that the engine takes.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict, get_args

from . import _arguments
from ._arguments import Axes, Number, Numbers

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    Unpack = type  # Python 3.10 has no Unpack. Any generic will do, since `public` only reads its argument.

Backend = Literal["auto", "cuda", "cpu"]
_BACKENDS = get_args(Backend)


class CommonOptions(TypedDict, total=False):
    axes: Annotated[Axes | None, None, lambda value, _: value]  # It is checked later, against the image.
    backend: Annotated[Backend | None, None, lambda value, name: _arguments.choice(value, name, _BACKENDS)]
    device: Annotated[int | None, None, lambda value, name: _arguments.integer(value, name, 0)]
    threads: Annotated[int | None, None, lambda value, name: _arguments.integer(value, name, 1)]
    gpu_memory: Annotated[float | None, None, _arguments.byte_count]


class LabelOptions(CommonOptions, total=False):
    background: Annotated[Number, 0, _arguments.pixel_value]
    labels: Annotated[Numbers | None, None, _arguments.pixel_values]


class LimitOptions(CommonOptions, total=False):
    max_distance: Annotated[Number | None, None, _arguments.limit]
    empty_value: Annotated[Number | None, None, _arguments.real]


class LengthOptions(LabelOptions, total=False):
    dtype: Annotated[Any, None, _arguments.result_type]


class MapOptions(LengthOptions, LimitOptions, total=False):
    squared: Annotated[bool, False, _arguments.flag]


DEFAULTS: dict[str, Any] = {name: get_args(hint)[1] for name, hint in MapOptions.__annotations__.items()}
_CHECKS = {name: get_args(hint)[2] for name, hint in MapOptions.__annotations__.items()}


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the options as plain Python values, without those that were left at their defaults."""
    return {name: _CHECKS[name](value, name) for name, value in options.items() if value is not DEFAULTS[name]}
