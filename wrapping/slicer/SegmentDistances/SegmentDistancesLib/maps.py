"""Distance and thickness maps of segments, in millimetres in the world."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gpudistance
import numpy as np
from vtkmodules.util.vtkConstants import VTK_FLOAT
from vtkmodules.vtkCommonDataModel import vtkImageData

from .boxes import Box, moved, new_array, to_vtk, voxels_of
from .grids import is_warped
from .segments import Choice, Segments

_VOLUME = "vtkMRMLScalarVolumeNode"

KINDS: dict[str, Callable[..., Any]] = {
    "signed": gpudistance.signed_distance,
    "outside": gpudistance.distance,
    "inside": partial(gpudistance.distance, to="background"),
    "thickness": gpudistance.local_thickness,
}


def make(
    segmentation: Any, kind: str = "signed", *, segments: Choice = None, volume: Any = None, **options: Any
) -> Any:
    """Maps the `segments`, by default all, as one object. Returns the scalar `volume` node, by default a new one.

    The map covers the segmentation's image, and gets its parent transform if that is linear. The `options`, such as
    `boundary` and `backend`, go to the gpudistance function for this `kind`.
    """
    if kind not in KINDS:
        raise ValueError(f"kind is {kind!r}; give one of {', '.join(map(repr, KINDS))}")
    if volume is not None and volume.GetClassName() != _VOLUME:
        raise TypeError(f"volume is a {volume.GetClassName()}; give a {_VOLUME}, or none to get a new one")
    source = Segments(segmentation)
    grid, chosen = source.grid(), source.choose(segments)
    masks = [mask for segment in chosen if not (mask := source.mask(segment, grid)).box.is_empty]
    if not masks:
        raise ValueError(f'the chosen segments of "{segmentation.GetName()}" are empty; choose one that has voxels')
    box = Box.around([grid.box, grid.room(Box.around(mask.box for mask in masks), 1)])
    union = new_array(box)
    for mask in masks:
        union[mask.box.within(box)] |= mask.voxels()

    image = vtkImageData()
    image.SetDimensions(box.shape)
    image.AllocateScalars(VTK_FLOAT, 1)
    KINDS[kind](grid.image(union, box), out=voxels_of(image).T, **options)

    volume = volume or segmentation.GetScene().AddNewNodeByClass(_VOLUME, f"{segmentation.GetName()} {kind}")
    to_node = np.array(grid.to_node)
    to_node[:3, 3] = moved(box.start, grid.to_node)  # A volume's indices start at 0.
    volume.SetIJKToRASMatrix(to_vtk(to_node))
    volume.SetAndObserveImageData(image)
    volume.SetAndObserveTransformNodeID(None if is_warped(segmentation) else segmentation.GetTransformNodeID())
    return volume
