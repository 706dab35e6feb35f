"""Reading a segmentation's segments as masks on a grid, without changing the segmentation."""

import dataclasses
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import slicer
from vtkmodules.vtkCommonCore import vtkStringArray
from vtkmodules.vtkCommonTransforms import vtkGeneralTransform

from .boxes import EMPTY, Array, Box, as_labelmap, matrix_of, new_array, voxels_of
from .grids import Grid, is_warped, parent_matrix, reference_geometry

LABELMAP = "Binary labelmap"

#: Segments by their IDs or names. None stands for a default.
Choice = str | Iterable[str] | None

# Two grids line up if their voxels are at most this share of a voxel apart, as in gpudistance's metrics.
_LINED_UP = 0.01


@dataclasses.dataclass(frozen=True, eq=False)
class Mask:
    """The voxels that have one value, in the smallest box around them. `values` may be a view of a shared layer."""

    values: Array
    label: int
    box: Box

    @classmethod
    def find(cls, values: Array, label: int, start: Array) -> "Mask":
        # One slice at a time stays in the processor's cache, and needs no second volume.
        seen = np.zeros(values.shape[:2], bool, "F")
        slices = []
        for z in range(values.shape[2]):
            found = values[:, :, z] == label
            if found.any():
                seen |= found
                slices.append(z)
        if not slices:
            return NOTHING
        x, y = np.flatnonzero(seen.any(axis=1)), np.flatnonzero(seen.any(axis=0))
        first, last = np.array([x[0], y[0], slices[0]]), np.array([x[-1], y[-1], slices[-1]])
        return cls(values[tuple(map(slice, first, last + 1))], label, Box(start + first, start + last + 1))

    def voxels(self) -> Array:
        found: Array = self.values == self.label
        return found

    def on(self, box: Box) -> Array:
        """Zeros and ones on a box that holds the mask."""
        array = new_array(box)
        if not self.box.is_empty:
            np.equal(self.values, self.label, out=array[self.box.within(box)].view(bool))
        return array


NOTHING = Mask(new_array(EMPTY), 1, EMPTY)


def _lines_up(box: Box, matrix: Array) -> bool:
    """Whether a matrix between two grids' indices only moves, flips and transposes the voxels of a box."""
    whole = matrix.round()
    is_permutation = np.array_equal(whole[:3, :3] @ whole[:3, :3].T, np.eye(3))
    return is_permutation and np.allclose(box.corners(matrix), box.corners(whole), rtol=0, atol=_LINED_UP)


def _resampled(mask: Mask, matrix: Array) -> Mask:
    """Takes the nearest voxel, as the Segment Editor does. `matrix` leads from the mask's indices to the new ones."""
    padded = mask.box.padded(1)
    source = as_labelmap(mask.on(padded), padded, matrix)
    box = mask.box.covered(matrix)
    if not new_array(box).size:
        return NOTHING
    like, result = slicer.vtkOrientedImageData(), slicer.vtkOrientedImageData()
    like.SetExtent(box.extent)
    slicer.vtkOrientedImageDataResample.ResampleOrientedImageToReferenceOrientedImage(source, like, result)
    return NOTHING if result.IsEmpty() else Mask.find(voxels_of(result), 1, np.array(result.GetExtent()[::2]))


def _converted(node: Any) -> Any:
    """A copy of the node's vtkSegmentation that has a labelmap. A non-linear transform is hardened in it."""
    copy = slicer.vtkSegmentation()
    copy.DeepCopy(node.GetSegmentation())
    if is_warped(node):
        text = f'"{node.GetName()}" is under a non-linear transform, so a resampled copy of it was measured'
        warnings.warn(text, RuntimeWarning, stacklevel=4)
        to_world = vtkGeneralTransform()
        node.GetParentTransformNode().GetTransformToWorld(to_world)
        copy.ApplyNonLinearTransform(to_world)
        copy.InvalidateNonSourceRepresentations()
    if not copy.CreateRepresentation(LABELMAP):
        raise ValueError(f'Slicer cannot convert "{node.GetName()}"; make its binary labelmap in Segmentations')
    return copy


class Segments:
    """The segments of a segmentation node.

    They are those of a copy if the node has no labelmap, as with a closed surface, or is under a non-linear transform.
    """

    def __init__(self, node: Any) -> None:
        if node is None or not node.IsA("vtkMRMLSegmentationNode"):
            given = "none" if node is None else f"a {node.GetClassName()}"
            raise TypeError(f"a segmentation is needed, and {given} was given; choose one, or import a labelmap as one")
        self.node, self.segmentation = node, node.GetSegmentation()
        self.ids: list[str] = list(self.segmentation.GetSegmentIDs())
        if not self.ids:
            raise ValueError(f'"{node.GetName()}" has no segments; add one, or choose another segmentation')
        self.parent = np.eye(4) if is_warped(node) else parent_matrix(node)
        if is_warped(node) or not self.segmentation.ContainsRepresentation(LABELMAP):
            self.segmentation = _converted(node)

    def name(self, segment: str) -> str:
        return str(self.segmentation.GetSegment(segment).GetName())

    def choose(self, choice: Choice) -> list[str]:
        """Returns IDs, by default all."""
        if choice is None:
            return self.ids
        chosen = [self.identify(one) for one in ([choice] if isinstance(choice, str) else choice)]
        if not chosen:
            raise ValueError(f'no segment of "{self.node.GetName()}" is chosen; choose at least one')
        return list(dict.fromkeys(chosen))

    def identify(self, given: str) -> str:
        """Returns the ID for an ID or a name. An ID goes first."""
        found = [given] if given in self.ids else [one for one in self.ids if self.name(one) == given]
        if not found:
            names = ", ".join(f'"{self.name(one)}"' for one in self.ids)
            raise ValueError(f'"{self.node.GetName()}" has no segment "{given}"; choose from {names}')
        if len(found) > 1:
            raise ValueError(f'"{self.node.GetName()}" has {len(found)} segments named "{given}"; rename all but one')
        return found[0]

    def grid(self) -> Grid:
        """The labelmaps' own voxels, over the reference geometry. Segments may reach beyond that."""
        everything = vtkStringArray()
        self.segmentation.GetSegmentIDs(everything)
        own = self.segmentation.DetermineCommonLabelmapGeometry(self.segmentation.EXTENT_UNION_OF_SEGMENTS, everything)
        reference = reference_geometry(self.segmentation)
        grid = Grid.parse(own or reference, self.parent, has_edge=bool(reference))
        if not reference:
            return grid
        image = Grid.parse(reference, self.parent, has_edge=True)
        return dataclasses.replace(grid, box=image.box.covered(np.linalg.solve(grid.to_node, image.to_node)))

    def lines_up(self, segment: str, grid: Grid) -> bool:
        """Whether the segment's layer can be put on the grid without resampling."""
        layer = self.segmentation.GetSegment(segment).GetRepresentation(LABELMAP)
        if layer is None or layer.IsEmpty():
            return True
        return _lines_up(Box.of_extent(layer.GetExtent()), self._way_to(grid, layer))

    def _way_to(self, grid: Grid, layer: Any) -> Array:
        """The matrix from a layer's indices to the grid's."""
        matrix: Array = np.linalg.solve(grid.to_world, self.parent @ matrix_of(layer))
        return matrix

    def mask(self, segment: str, grid: Grid) -> Mask:
        """The grid may be another node's. It gives a warning if the segment has to be resampled."""
        found = self.segmentation.GetSegment(segment)
        layer = found.GetRepresentation(LABELMAP)
        if layer is None or layer.IsEmpty():
            return NOTHING
        mask = Mask.find(voxels_of(layer), found.GetLabelValue(), np.array(layer.GetExtent()[::2]))
        if mask.box.is_empty:
            return mask
        matrix = self._way_to(grid, layer)
        if not _lines_up(mask.box, matrix):
            text = f'"{self.node.GetName()}" has voxels on another grid, so they were resampled to the nearest voxel'
            warnings.warn(text, RuntimeWarning, stacklevel=2)
            return _resampled(mask, matrix)
        whole = matrix.round()
        axes = np.abs(whole[:3, :3]).argmax(axis=1)
        flipped = tuple(np.flatnonzero(whole[:3, :3].sum(axis=1) < 0).tolist())
        return Mask(np.flip(mask.values.transpose(axes), flipped), mask.label, mask.box.covered(whole))
