"""What every task is told: a call's checked arguments, as plain values that can be pickled."""

import dataclasses
from typing import Any

import numpy as np

from .. import _engine
from .._arrays import PIXEL_TYPES, DType
from .._call import begin


@dataclasses.dataclass(frozen=True)
class MapSpec:
    #: The shape of the whole array.
    shape: tuple[int, ...]
    #: An unsigned map's `to`, or a signed map's `boundary`.
    kind: str
    inside_positive: bool
    axes: tuple[int, ...]
    #: In the order of `axes`.
    sampling: list[float]
    max_distance: float
    dtype: DType
    #: The tasks apply these three options themselves, and give the engine a mask.
    background: float
    labels: list[float] | None
    empty_value: float | None
    #: All the other shared options, in the form in which the tasks pass them on to the engine.
    options: dict[str, Any]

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
        """The type of the cells, which are the squared distances that one stage hands to the next."""
        call = begin(np.zeros((1,) * len(self.shape), bool), self.sampling, self.options)
        return PIXEL_TYPES[_engine.intermediate_type(call.engine_options, self.shape[::-1], self.in_float64)]

    @property
    def carried_type(self) -> DType:
        """What moves between two stages. In a signed map, each cell also says whether its voxel is inside."""
        fields: list[Any] = [("cell", self.cell_type), ("inside", bool)]
        return np.dtype(fields) if self.is_signed else self.cell_type
