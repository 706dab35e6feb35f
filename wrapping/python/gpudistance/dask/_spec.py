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

    def _steps(self, x_first_lengths: list[float], more: float = 0) -> tuple[int, ...]:
        """For each of the array's axes, the whole steps that fit in a margin's length and `more` voxels."""
        steps = [0] * len(self.shape)
        for axis, spacing in zip(self.axes, self.sampling, strict=True):
            steps[axis] = math.floor(min(_MARGIN_ROOM * x_first_lengths[-1 - axis] / spacing + more, self.shape[axis]))
        return tuple(steps)


@dataclasses.dataclass(frozen=True)
class MarginSpec(Spec):
    #: Each label with its low and its high margins, x first. The label None stands for all the chosen labels.
    margins: list[tuple[float | None, list[float], list[float]]]
    boundary: str
    overwrite: bool
    shell: bool

    @property
    def reach(self) -> tuple[int, ...]:
        """For each of the array's axes, the most steps from which a voxel can change a label."""
        widest = np.abs([sides for _, *sides in self.margins]).max(axis=(0, 1)).tolist()
        # The surface lies half a voxel from the voxels on its far side.
        return self._steps(widest, 0.5 if self.boundary == "surface" else 0)


@dataclasses.dataclass(frozen=True)
class MorphologySpec(Spec):
    #: The name of the engine's job, "opening" or "closing".
    job: str
    #: One for each of the array's axes, x first.
    radii: list[float]

    @property
    def reach(self) -> tuple[int, ...]:
        """For each of the array's axes, the steps across the ball, which is how far one voxel can change another."""
        return tuple(2 * steps for steps in self._steps(self.radii))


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
    #: If there is one, the values above it are the foreground. Only a surface needs more than that mask.
    level: float | None

    @property
    def needs_values(self) -> bool:
        return self.kind == "surface" and self.level is not None

    @property
    def is_signed(self) -> bool:
        return self.kind in ("contour", "between", "surface")

    @property
    def reach(self) -> tuple[int, ...]:
        """For each of the array's axes, the most steps from which a voxel can change a distance."""
        # Telling where the contour or the surface lies takes one more voxel.
        beyond = int(self.kind in ("contour", "surface"))
        steps = [0] * len(self.shape)
        for axis, spacing in zip(self.axes, self.sampling, strict=True):
            steps[axis] = math.ceil(min(self.max_distance / spacing, self.shape[axis])) + beyond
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
