"""Where the voxels of an image lie, whichever library it comes from."""

import dataclasses
from typing import Any

import numpy as np

AXIS_NAMES = "xyz"


@dataclasses.dataclass(frozen=True)
class VoxelGrid:
    """A grid in ITK's LPS coordinates, which grow to the left, the back and the head. Each list has x first.

    A 2-D image that lies in 3-D space has three axes here.
    """

    spacing: list[float]
    directions: list[list[float]]
    origin: list[float]

    @classmethod
    def from_affine(cls, affine: Any, *, is_ras: bool) -> "VoxelGrid":
        """With `is_ras`, the affine's coordinates are RAS, as in NIfTI: they grow to the right and anterior instead."""
        matrix = np.array(affine, float)[:-1]
        if is_ras:
            matrix[:2] *= -1
        steps = matrix[:, :-1].T
        spacing = np.linalg.norm(steps, axis=1)
        with np.errstate(invalid="ignore"):  # The engine refuses a spacing of 0, unless there is a sampling.
            return cls(spacing.tolist(), (steps / spacing[:, None]).tolist(), matrix[:, -1].tolist())


@dataclasses.dataclass(frozen=True)
class ImageGeometry:
    """Which of an array's axes are directions in space, and where its voxels lie along them."""

    #: The array's axes that are x, y and z, and for ITK any further ones that its grid has.
    axes: list[int]
    #: One for the whole image, or one for each index on the array's first axis.
    grids: list[VoxelGrid]
    #: The millimetres in the unit of the spacing.
    unit: float = 1.0
    #: If the patient's sides are unknown, the reason, worded to follow the argument's name in an error.
    why_no_sides: str = ""
    #: Whether the library lists axes in two orders, as ITK does: x first in a spacing, and x last in an array.
    has_two_orders: bool = False
    #: Whether the array's other axes are known to be a batch or channels. Otherwise the caller must say so.
    others_are_batch: bool = False
    #: If the caller must name the spatial axes, the reason, worded to follow "the image" in an error.
    why_no_axes: str = ""
    #: A NIfTI file's qform, if it differs from the sform. Another program may have placed its copy by either.
    other_grid: VoxelGrid | None = None

    @property
    def space(self) -> list[int]:
        """The array's axes that are directions in space, x first."""
        return self.axes[: len(AXIS_NAMES)]

    def spread(self, values: list[Any], rank: int, fill: Any) -> list[Any]:
        """Puts one of a grid's lists into array order, with `fill` for the axes that the grid lacks."""
        by_axis = dict(zip(self.axes, values, strict=False))
        return [by_axis.get(axis, fill) for axis in range(rank)]


def nifti_unit(xyzt_units: Any) -> float:
    """Returns the millimetres in a NIfTI header's unit of length, whose code is the lowest three bits of this field."""
    return {1: 1e3, 3: 1e-3}.get(int(xyzt_units) % 8, 1.0)


def is_in_voxels(sampling: list[float]) -> bool:
    """Whether the caller's `sampling` replaces the angles between the axes too, and not only the spacing.

    Augmentations shear an image's affine, and a loss that is meant to be in voxels must not depend on that shear.
    """
    return set(sampling) == {1}
