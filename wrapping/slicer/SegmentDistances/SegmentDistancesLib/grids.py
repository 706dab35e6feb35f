"""Where a segmentation's voxels lie in the world, which is after its parent transforms."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import SimpleITK
import slicer
from numpy.typing import ArrayLike
from vtkmodules.vtkCommonMath import vtkMatrix4x4

from .boxes import Array, Box, from_vtk, matrix_of, moved

_RAS_TO_LPS = np.diag([-1.0, -1, 1, 1])


def is_warped(node: Any) -> bool:
    parent = node.GetParentTransformNode()
    return parent is not None and not parent.IsTransformToWorldLinear()


def parent_matrix(node: Any) -> Array:
    """From the coordinates of a node that is not warped to the world."""
    matrix, parent = vtkMatrix4x4(), node.GetParentTransformNode()
    if parent is not None:
        parent.GetMatrixTransformToWorld(matrix)
        if np.linalg.matrix_rank(from_vtk(matrix)[:3, :3]) < 3:
            raise ValueError(f'the transform "{parent.GetName()}" flattens "{node.GetName()}"; give it no scale of 0')
    return from_vtk(matrix)


def reference_geometry(segmentation: Any) -> str:
    """Slicer's text for the image on which a vtkSegmentation was drawn. It is empty if that is unknown."""
    name = slicer.vtkSegmentationConverter.GetReferenceImageGeometryParameterName()
    return str(segmentation.GetConversionParameter(name))


@dataclass(frozen=True, eq=False)
class Grid:
    #: From indices to the node's coordinates.
    to_node: Array
    #: From the node's coordinates to the world.
    parent: Array
    #: The whole image.
    box: Box
    #: Whether the image ends at its box. Otherwise the box was only cropped to the segments, and background follows.
    has_edge: bool

    @classmethod
    def parse(cls, geometry: str, parent: Array, has_edge: bool) -> "Grid":
        image = slicer.vtkOrientedImageData()
        slicer.vtkSegmentationConverter.DeserializeImageGeometry(geometry, image, False)
        return cls(matrix_of(image), parent, Box.of_extent(image.GetExtent()), has_edge)

    @property
    def to_world(self) -> Array:
        matrix: Array = self.parent @ self.to_node
        return matrix

    def reach(self, mm: float) -> Array:
        """For each axis, the first whole number of voxels that lies beyond a margin, also one from the surface."""
        # On a sheared grid a ball spans more voxels than its radius over the spacing. The inverse's rows tell how many.
        voxels = mm * np.linalg.norm(np.linalg.inv(self.to_world[:3, :3]), axis=1)
        steps: Array = np.minimum(voxels * 1.001 + 1.5, 2**30).astype(int)
        return steps

    def room(self, box: Box, voxels: ArrayLike) -> Box:
        """Pads a box, but stops at the image's edge on each side where the box lies inside the image."""
        padded, image = box.padded(voxels), self.box
        if not self.has_edge:
            return padded
        return Box(
            np.where(box.start < image.start, padded.start, np.maximum(padded.start, image.start)),
            np.where(box.stop > image.stop, padded.stop, np.minimum(padded.stop, image.stop)),
        )

    def image(self, voxels: Array, box: Box) -> Any:
        """Copies the voxels of a box into a SimpleITK image, from which gpudistance reads the sides and the shear."""
        matrix = _RAS_TO_LPS @ self.to_world
        spacing = np.linalg.norm(matrix[:3, :3], axis=0)
        image = SimpleITK.GetImageFromArray(voxels.T, isVector=False)
        image.SetSpacing(spacing.tolist())
        image.SetDirection((matrix[:3, :3] / spacing).ravel().tolist())
        image.SetOrigin(moved(box.start, matrix).tolist())
        return image
