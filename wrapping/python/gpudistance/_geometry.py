"""Where the voxels of an image lie, whichever library it comes from."""

import dataclasses
from typing import Any

import numpy as np

AXIS_NAMES = "xyz"


@dataclasses.dataclass(frozen=True)
class Frame:
    """A grid in ITK's coordinates, which grow to the left, the back and the head. Its lists start with the axis x.

    A 2-D image that lies in 3-D space has three axes here.
    """

    spacing: list[float]
    directions: list[list[float]]
    origin: list[float]

    @classmethod
    def from_affine(cls, affine: Any, *, is_ras: bool) -> "Frame":
        """With `is_ras`, the affine's coordinates grow to the right and the front instead, as in NIfTI."""
        matrix = np.array(affine, float)[:-1]
        if is_ras:
            matrix[:2] *= -1
        steps = matrix[:, :-1].T
        spacing = np.linalg.norm(steps, axis=1)
        with np.errstate(invalid="ignore"):  # The engine refuses a spacing of 0, unless there is a sampling.
            return cls(spacing.tolist(), (steps / spacing[:, None]).tolist(), matrix[:, -1].tolist())


@dataclasses.dataclass(frozen=True)
class Geometry:
    """What an image says of its axes. Its other axes are a batch, channels or time."""

    #: The array's axes that are x, y and z, and for ITK any further ones that its frame has.
    axes: list[int]
    #: One for the whole image, or one for each index on the array's first axis.
    frames: list[Frame]
    #: The millimetres in the unit of the spacing.
    unit: float = 1.0
    #: Why the patient's sides are unknown, in words that follow the argument's name; or empty.
    why_no_sides: str = ""
    #: Whether users know the axes in two orders, as with ITK's spacing and the shape of its array.
    has_two_orders: bool = False
    #: Whether the other axes are known to be a batch or channels. Otherwise the caller must say so.
    others_are_batch: bool = False

    @property
    def space(self) -> list[int]:
        """The array's axes that are directions in space, x first."""
        return self.axes[: len(AXIS_NAMES)]

    def spread(self, values: list[Any], rank: int, fill: Any) -> list[Any]:
        """A frame's list in array order, with `fill` for the axes that the frame lacks."""
        by_axis = dict(zip(self.axes, values, strict=False))
        return [by_axis.get(axis, fill) for axis in range(rank)]
