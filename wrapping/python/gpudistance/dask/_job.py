"""What every task is told: a call's checked arguments, as plain values that can be pickled and hashed."""

import dataclasses
from typing import Any

import numpy as np

from .. import _engine
from .._arguments import Backend
from .._arrays import PIXEL_TYPES, Array, DType, Source
from .._call import Call


def open_piece(piece: Array) -> Call:
    return Call(Source(piece, "a chunk"), "a chunk", needs_values=True)


@dataclasses.dataclass(frozen=True)
class Job:
    #: Of the whole array.
    shape: tuple[int, ...]
    #: An unsigned map's `to`, or a signed map's `boundary`.
    kind: str
    axes: tuple[int, ...]
    #: In the order of `axes`.
    sampling: tuple[float, ...]
    background: float
    labels: tuple[float, ...]
    inside_positive: bool
    squared: bool
    max_distance: float
    empty_value: float | None
    dtype: DType
    #: The arguments of `Call.running`.
    running: tuple[Backend | None, int | None, int, float | None]

    def __dask_tokenize__(self) -> str:
        return repr(self)

    @property
    def is_signed(self) -> bool:
        return self.kind in ("contour", "between")

    @property
    def in_float64(self) -> bool:
        """Every type of result but float32 is cast from float64."""
        return bool(self.dtype != np.float32)

    @property
    def cell_type(self) -> DType:
        """The type of the squared distances between two stages."""
        options = self.options(open_piece(np.zeros((1,) * len(self.shape), bool)))
        return PIXEL_TYPES[_engine.intermediate_type(options, self.shape[::-1], self.in_float64)]

    @property
    def carried_type(self) -> DType:
        """What moves between two stages. A signed map's cells take their side of the boundary along."""
        fields: list[Any] = [("cell", self.cell_type), ("inside", bool)]
        return np.dtype(fields) if self.is_signed else self.cell_type

    def options(self, call: Call, empty_value: float | None = None) -> Any:
        return call.options(self.sampling, self.axes, self.max_distance, empty_value, self.squared)
