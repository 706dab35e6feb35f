"""Boxes of voxels, and the VTK images that cover them. Every index, shape and array here has x first."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import slicer
from numpy.typing import ArrayLike, NDArray
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonMath import vtkMatrix4x4

Array = NDArray[Any]

# A larger box comes from a length in the wrong unit, or from segments that lie far apart.
_MOST_VOXELS = 2**32


@dataclass(frozen=True, eq=False)
class Box:
    """The voxels from `start` up to `stop`, which is left out."""

    start: Array
    stop: Array

    @classmethod
    def of_extent(cls, extent: Sequence[int]) -> "Box":
        return cls(np.array(extent[::2]), np.array(extent[1::2]) + 1)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        filled = [box for box in boxes if not box.is_empty]
        if not filled:
            return EMPTY
        return cls(np.min([box.start for box in filled], axis=0), np.max([box.stop for box in filled], axis=0))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(np.maximum(self.stop - self.start, 0).tolist())

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    @property
    def extent(self) -> list[int]:
        return [int(end) for pair in zip(self.start, self.stop - 1, strict=True) for end in pair]

    def padded(self, voxels: ArrayLike) -> "Box":
        return Box(self.start - np.asarray(voxels), self.stop + np.asarray(voxels))

    def within(self, outer: "Box") -> tuple[slice, ...]:
        """The index of this box in an array that covers `outer`."""
        return tuple(map(slice, self.start - outer.start, self.stop - outer.start))

    def corners(self, matrix: Array) -> Array:
        """Where a 4 x 4 matrix takes the box's outer corners, with a row for each."""
        ends = np.column_stack([self.start, self.stop]) - 0.5
        return moved(np.array(np.meshgrid(*ends)).reshape(3, -1).T, matrix)

    def covered(self, matrix: Array) -> "Box":
        """The box of another grid whose voxels' centres may lie in this one. `matrix` leads to that grid's indices."""
        if self.is_empty:
            return self
        corners = self.corners(matrix)
        return Box(np.ceil(corners.min(axis=0)).astype(int), np.floor(corners.max(axis=0)).astype(int) + 1)


EMPTY = Box.of_extent([0, -1] * 3)


def moved(points: ArrayLike, matrix: Array) -> Array:
    result: Array = np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3]
    return result


def from_vtk(matrix: vtkMatrix4x4) -> Array:
    return np.reshape(matrix.GetData(), (4, 4))


def to_vtk(matrix: Array) -> vtkMatrix4x4:
    made = vtkMatrix4x4()
    made.DeepCopy(matrix.ravel())
    return made


def matrix_of(image: Any) -> Array:
    """From the indices of a vtkOrientedImageData to the coordinates of its node."""
    matrix = vtkMatrix4x4()
    image.GetImageToWorldMatrix(matrix)
    return from_vtk(matrix)


def voxels_of(image: Any) -> Array:
    """A view of a VTK image's voxels."""
    voxels: Array = vtk_to_numpy(image.GetPointData().GetScalars())
    return voxels.reshape(image.GetDimensions(), order="F")


def new_array(box: Box, dtype: type = np.uint8) -> Array:
    """Is filled with zeros, and stored as VTK stores its images."""
    if math.prod(box.shape) > _MOST_VOXELS:
        raise ValueError(
            f"this would need an image of {' x '.join(map(str, box.shape))} voxels; "
            "check that the sizes are in millimetres, and that the segments lie near each other"
        )
    return np.zeros(box.shape, dtype, "F")


def as_labelmap(voxels: Array, box: Box, matrix: Array) -> Any:
    """A vtkOrientedImageData that shares the voxels of a `new_array`."""
    image = slicer.vtkOrientedImageData()
    image.SetImageToWorldMatrix(to_vtk(matrix))
    image.SetExtent(box.extent)
    image.GetPointData().SetScalars(numpy_to_vtk(voxels.ravel("F")))
    return image
