"""What every task is told: a call's checked arguments, as plain values that can be pickled."""

import dataclasses
import math
from typing import Any

import numpy as np

from .. import _engine
from .._arrays import PIXEL_TYPES, DType
from .._call import begin

# The engine counts a voxel up to `MarginSlack` times the margin. The overlap uses this factor, which is safely larger.
_MARGIN_ROOM = 1.001


@dataclasses.dataclass(frozen=True)
class Spec:
    #: The shape of the whole array.
    shape: tuple[int, ...]
    axes: tuple[int, ...]
    #: In the order of `axes`.
    sampling: list[float]
    #: The type of the result.
    dtype: DType
    #: The shared options that the tasks pass on to the engine.
    options: dict[str, Any]

    def __dask_tokenize__(self) -> str:
        return repr(self)


@dataclasses.dataclass(frozen=True)
class MarginSpec(Spec):
    #: Each label with its low and its high margins, x first. The label None stands for all the chosen labels.
    margins: list[tuple[float | None, list[float], list[float]]]
    overwrite: bool
    shell: bool

    @property
    def reach(self) -> tuple[int, ...]:
        """For each of the array's axes, the most steps from which a voxel can change a label."""
        widest = np.abs([sides for _, *sides in self.margins]).max(axis=(0, 1))[::-1].tolist()
        steps = [0] * len(self.shape)
        for axis, spacing in zip(self.axes, self.sampling, strict=True):
            steps[axis] = math.floor(min(_MARGIN_ROOM * widest[axis] / spacing, self.shape[axis]))
        return tuple(steps)


@dataclasses.dataclass(frozen=True)
class MapSpec(Spec):
    #: An unsigned map's `to`, or a signed map's `boundary`.
    kind: str
    inside_positive: bool
    max_distance: float
    #: The tasks apply these three options themselves, and give the engine a mask.
    background: float
    labels: list[float] | None
    empty_value: float | None

    @property
    def is_signed(self) -> bool:
        return self.kind in ("contour", "between")

    @property
    def reach(self) -> tuple[int, ...]:
        """For each of the array's axes, the most steps from which a voxel can change a distance."""
        steps = [0] * len(self.shape)
        for axis, spacing in zip(self.axes, self.sampling, strict=True):
            # Telling whether a voxel is on the contour takes one more voxel.
            steps[axis] = math.ceil(min(self.max_distance / spacing, self.shape[axis])) + (self.kind == "contour")
        return tuple(steps)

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
