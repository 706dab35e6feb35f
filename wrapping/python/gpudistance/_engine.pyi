# The compiled module, from binding/. Every list here has x first.
from collections.abc import Callable, Sequence
from typing import Literal

from ._runtime import Backends

version: str
maximum_rank: int
maximum_side: int

_Directions = Sequence[Sequence[float]]
# Only `Call.run` calls a job. The job takes the image, the CallOptions and its own arguments, and returns its warnings.
_Job = Callable[..., list[str]]

class Array:
    def __init__(self, dlpack: object, name: str, x_is_first: bool, /) -> None: ...
    def item(self, axis_from_last: int, index: int, /) -> Array: ...
    def strides(self) -> list[int]: ...
    def is_in_order(self) -> bool: ...
    def may_overlap(self, other: Array, /) -> bool: ...
    def may_overlap_itself(self) -> bool: ...
    def wait_for_stream(self, options: CallOptions, /) -> None: ...

class CallOptions:
    # The other shared options, apart from axes and dtype, are attributes too. `Call` sets them by name.
    spacing: Sequence[float]
    directions: _Directions
    batch_axes: Sequence[int]
    def __init__(self, backend: str | None, stream: int, on_main_thread: bool, /) -> None: ...

def are_plain_numbers(items: list[object], /) -> bool: ...
def axes_for(count: int, size: Sequence[int], /) -> list[int] | None: ...
def round_labels(image: Array, /) -> None: ...
def backends() -> Backends: ...
def last_backend() -> Literal["cpu", "cuda"] | None: ...
def last_scratch_bytes() -> int: ...
def release_cached_memory() -> None: ...

# Program.cxx, in a module that was built with ITK
def run_program(arguments: Sequence[bytes], /) -> int: ...

# jobs/Clearance.cxx
clearance: _Job

class ClearanceOptions:
    index_axes: list[int]
    has_other: bool
    label: int
    labels: list[int]
    inside: bool
    margin: float | None
    quantiles: list[float]
    millimetres_per_unit: float
    ignore_geometry: bool
    ignores_shear: bool

# jobs/Distance.cxx
nearest: _Job
signed_distance: _Job
label_distance: _Job

# jobs/Margin.cxx
margin: _Job

class Margins:
    low: list[float]
    high: list[float]
    warning: str
    def __init__(self, low: Sequence[float], high: Sequence[float], warning: str, /) -> None: ...

def resolve_margins(given: Sequence[float], directions: _Directions, size: Sequence[int], /) -> Margins: ...
def resolve_named_margins(given: dict[str, float], directions: _Directions, /) -> Margins: ...
def is_side_name(name: str, /) -> bool: ...
def agree_on_sides(one: _Directions, other: _Directions, /) -> bool: ...

# jobs/Metrics.cxx
compare: _Job

def rate_grids(reference: Array, prediction: Array, grids: object) -> int: ...

class SurfaceOptions:
    tolerance: float
    label_tolerances: dict[int, float]
    uses_default_tolerance: bool
    millimetres_per_unit: float
    percentile: float
    ignore_geometry: bool
    ignores_shear: bool
    all_axes_are_spatial: bool
    index_axes: list[int]
    ignored_label: int | None
    further_tolerances: list[float]
    lists_points: bool
    ranks_in_float32: bool
    def __init__(self, pairs: Sequence[tuple[int, int]], combine: str, weighting: str, /) -> None: ...
    def add_region(self, name: str, labels: Sequence[int], tolerance: float | None, /) -> None: ...

# jobs/Morphology.cxx
opening: _Job
closing: _Job

# jobs/Thickness.cxx
local_thickness: _Job

# jobs/Stages.cxx
stage: _Job

def intermediate_type(options: CallOptions, whole_size: Sequence[int], in_float64: bool, /) -> str: ...
