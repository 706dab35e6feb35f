# The compiled module, from binding/. Its lists are x first.
from collections.abc import Sequence
from typing import Any, Literal

from ._runtime import Backends

version: str
maximum_rank: int
maximum_side: int

class Array:
    def __init__(self, dlpack: object, name: str, /) -> None: ...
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
        percentile: float,
        combine: str,
        sampling: Sequence[float],
        placements: Sequence[tuple[Sequence[float], Sequence[Sequence[float]]]],
        /,
    ) -> None: ...

def unsigned(
    image: Array,
    options: Options,
    running: Running,
    to_background: bool,
    distance: Array | None = None,
    label: Array | None = None,
    index: Array | None = None,
    offset: Array | None = None,
) -> None: ...
def signed(
    image: Array, options: Options, running: Running, between: bool, inside_positive: bool, distance: Array, /
) -> None: ...
def per_label(image: Array, options: Options, running: Running, black_border: bool, distance: Array, /) -> None: ...
def place_sides(
    sides: Sequence[float], directions: Sequence[Sequence[float]], /
) -> tuple[list[float], list[float], str]: ...
def margin(
    image: Array,
    options: Options,
    running: Running,
    margins: tuple[Sequence[float], Sequence[float]],
    overwrite: bool,
    shell: bool,
    output: Array,
    /,
) -> None: ...
def compare(
    reference: Array,
    options: Options,
    running: Running,
    prediction: Array,
    prediction_spacing: Sequence[float],
    scoring: Scoring,
    percentile_key: str,
    /,
) -> list[dict[str, Any]]: ...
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
) -> None: ...
def describe_shear(directions: Sequence[Sequence[float]], /) -> str: ...
def backends() -> Backends: ...
def last_backend() -> Literal["cpu", "cuda"] | None: ...
def release_cached_memory() -> None: ...
