# The compiled module, from binding/. Its lists are x first.
from collections.abc import Sequence
from typing import Any, Literal

from ._runtime import Backends

version: str
maximum_rank: int
maximum_side: int
most_spatial_axes: int

_Directions = Sequence[Sequence[float]]
_Grid = tuple[Sequence[float], tuple[Sequence[float], _Directions] | None]

class Array:
    def __init__(self, dlpack: object, name: str, /) -> None: ...
    def with_x_first(self) -> Array: ...
    def item(self, axis_from_last: int, index: int, /) -> Array: ...
    def may_overlap(self, other: Array, /) -> bool: ...
    def may_overlap_itself(self) -> bool: ...
    def wait(self, stream: int, /) -> None: ...

class Options:
    def __init__(
        self,
        spacing: Sequence[float],
        batch_axes: Sequence[int],
        background: float,
        labels: Sequence[float],
        squared: bool,
        max_distance: float,
        empty_value: float | None,
        directions: _Directions,
        /,
    ) -> None: ...

class Running:
    def __init__(
        self,
        backend: str | None,
        device: int | None,
        stream: int,
        threads: int,
        gpu_memory: int,
        on_main_thread: bool,
        /,
    ) -> None: ...

class Scoring:
    def __init__(
        self,
        pairs: Sequence[tuple[int, int]],
        tolerance: float,
        label_tolerances: dict[int, float],
        unit_for_default_tolerance: float | None,
        percentile: float,
        combine: str,
        ignore_geometry: bool,
        axes_are_named: bool,
        /,
    ) -> None: ...

class Margins:
    low: list[float]
    high: list[float]
    warning: str
    def __init__(self, low: Sequence[float], high: Sequence[float], warning: str, /) -> None: ...

# The jobs return their warnings.
def unsigned(
    image: Array,
    options: Options,
    running: Running,
    to_background: bool,
    distance: Array | None = None,
    label: Array | None = None,
    index: Array | None = None,
    offset: Array | None = None,
) -> list[str]: ...
def signed(
    image: Array, options: Options, running: Running, between: bool, inside_positive: bool, distance: Array, /
) -> list[str]: ...
def per_label(
    image: Array, options: Options, running: Running, black_border: bool, distance: Array, /
) -> list[str]: ...
def margin(
    image: Array,
    options: Options,
    running: Running,
    margins: Sequence[tuple[float | None, Margins]],
    overwrite: bool,
    shell: bool,
    axes_are_named: bool,
    axis_names: Sequence[str],
    output: Array,
    /,
) -> list[str]: ...
def compare(
    reference: Array,
    options: Options,
    running: Running,
    prediction: Array,
    grids: tuple[_Grid, _Grid],
    scoring: Scoring,
    percentile_key: str,
    found: list[tuple[list[float], list[tuple[int, dict[str, Any]]]]],
    /,
) -> list[str]: ...
def intermediate_type(options: Options, whole_size: Sequence[int], in_float64: bool, /) -> str: ...
def stage(
    piece: Array,
    options: Options,
    running: Running,
    whole_size: Sequence[int],
    in_float64: bool,
    axes: tuple[int, int],
    output: Array,
    /,
) -> list[str]: ...
def axes_for(count: int, size: Sequence[int], /) -> list[int] | None: ...
def resolve_margins(given: Sequence[float], directions: _Directions, size: Sequence[int], /) -> Margins: ...
def resolve_named_margins(given: dict[str, float], directions: _Directions, /) -> Margins: ...
def is_side_name(name: str, /) -> bool: ...
def agree_on_sides(one: _Directions, other: _Directions, /) -> bool: ...
def millimetres_in(unit: str, /) -> float | None: ...
def round_labels(image: Array, /) -> None: ...
def backends() -> Backends: ...
def last_backend() -> Literal["cpu", "cuda"] | None: ...
def release_cached_memory() -> None: ...
