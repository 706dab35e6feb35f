"""Margins, hollowing, opening and closing in the Segment Editor, with its undo, masking and overwriting.

Each function takes a vtkSlicerSegmentEditorLogic as its `editor`, and changes that editor's selected segment, or else
the `segments`, one after another. All of it is one step to undo. Lengths are millimetres in the world, which is after
the parent transforms. The `options`, such as `backend` and `threads`, go to the gpudistance function.
"""

import math
import numbers
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import gpudistance
import numpy as np
import slicer

from .boxes import Array, Box, as_labelmap, new_array
from .grids import Grid, is_warped, reference_geometry
from .segments import LABELMAP, Choice, Segments

#: One length, or lengths by name: left, right, anterior, posterior, inferior and superior, or x, y and z.
Lengths = float | Mapping[str, float]

#: Takes an image of the segment, and writes the new segment into an array in the order z, y, x.
_Job = Callable[[Any, Array], object]

#: For each place of a wall, the shares of its thickness by which it grows and shrinks the segment.
WALLS = {"inside": (-1.0,), "outside": (1.0,), "centred": (0.5, -0.5)}


def margin(editor: Any, mm: Lengths, *, segments: Choice = None, **options: Any) -> None:
    """Grows, or with negative lengths shrinks. With ``boundary="surface"``, it measures from the segment's surface."""
    _edit(editor, segments, mm, lambda image, out: gpudistance.margin(image, mm, out=out, **options))


def hollow(editor: Any, mm: Lengths, *, wall: str = "inside", segments: Choice = None, **options: Any) -> None:
    """Leaves a wall of this thickness, which lies "inside" the segment's surface, "outside" it, or "centred" on it."""
    if wall not in WALLS:
        raise ValueError(f"wall is {wall!r}; give one of {', '.join(map(repr, WALLS))}")
    if min(_listed(mm)) < 0 or max(_listed(mm)) == 0:
        raise ValueError(f"the wall's thickness is {mm!r}; give one above 0")

    def job(image: Any, out: Array) -> None:
        for share in WALLS[wall]:
            band = gpudistance.margin(image, scaled(mm, share), shell=True, out=np.empty_like(out), **options)
            out |= band

    _edit(editor, segments, mm, job)


def opening(editor: Any, mm: Lengths, *, segments: Choice = None, **options: Any) -> None:
    """Removes the parts into which a ball of this radius does not fit."""
    _edit(editor, segments, mm, lambda image, out: gpudistance.opening(image, mm, out=out, **options))


def closing(editor: Any, mm: Lengths, *, segments: Choice = None, **options: Any) -> None:
    """Fills the gaps into which a ball of this radius does not fit."""
    _edit(editor, segments, mm, lambda image, out: gpudistance.closing(image, mm, out=out, **options))


def scaled(mm: Lengths, factor: float) -> Lengths:
    return {name: length * factor for name, length in mm.items()} if isinstance(mm, Mapping) else mm * factor


def _listed(mm: Lengths) -> list[float]:
    lengths = list(mm.values()) if isinstance(mm, Mapping) else [mm]
    if not lengths or not all(isinstance(length, numbers.Real) and math.isfinite(length) for length in lengths):
        raise ValueError(f'mm is {mm!r}; give a finite number, or numbers by name, as in {{"left": 5, "superior": 10}}')
    return lengths


def _is_masked(settings: Any) -> bool:
    everywhere = slicer.vtkMRMLSegmentationNode.EditAllowedEverywhere
    return bool(settings.GetMaskMode() != everywhere or settings.GetSourceVolumeIntensityMask())


def _open(settings: Any) -> Segments:
    """Refuses what the editor would answer only with a line in its log."""
    node = settings.GetSegmentationNode()
    source = LABELMAP if node is None else node.GetSegmentation().GetSourceRepresentationName()
    if source != LABELMAP:
        raise ValueError(
            f'the source of "{node.GetName()}" is a {source.lower()}, and only a binary labelmap can be edited; let '
            "the Segment Editor convert it, or in a script call the editor's SetSourceRepresentationToBinaryLabelMap()"
        )
    if node is not None and is_warped(node):
        raise ValueError(
            f'"{node.GetName()}" is under a non-linear transform, so its voxels form no regular grid; harden that '
            "transform in the Data module, on a clone if you want to keep the original"
        )
    if settings.GetSourceVolumeIntensityMask() and settings.GetSourceVolumeNode() is None:
        raise ValueError("the editable intensity range is on, but there is no source volume; choose one")
    return Segments(node)


def _protect_other_grids(settings: Any, segments: Segments, chosen: list[str], grid: Grid) -> None:
    """Slicer resamples each segment that it may overwrite, even one that is far away, and a thin one can vanish."""
    mode, display = settings.GetOverwriteMode(), segments.node.GetDisplayNode()
    if mode == settings.OverwriteNone:
        return
    layer_of = segments.segmentation.GetLayerIndex
    edited_layers = {layer_of(segment) for segment in chosen}
    for other in segments.ids:
        is_spared = mode == settings.OverwriteVisibleSegments and not (display and display.GetSegmentVisibility(other))
        if not is_spared and layer_of(other) not in edited_layers and not segments.lines_up(other, grid):
            raise ValueError(
                f'"{segments.name(other)}" has voxels on another grid, and Slicer would resample it in order to '
                'overwrite it; choose "Allow overlap", or resample the segmentation with "Specify geometry"'
            )


def _edit(editor: Any, choice: Choice, mm: Lengths, job: _Job) -> None:
    longest = max(map(abs, _listed(mm)))
    settings = editor.GetSegmentEditorNode()
    segments, selected = _open(settings), settings.GetSelectedSegmentID()
    chosen = segments.choose((selected or []) if choice is None else choice)
    # The editor's masks end at its image, so a masked edit must end there too.
    has_edge = bool(reference_geometry(segments.segmentation)) or _is_masked(settings)
    grid = Grid.parse(editor.GetReferenceImageGeometryString(), segments.parent, has_edge)
    _protect_other_grids(settings, segments, chosen, grid)
    is_saved = False
    try:
        for segment in chosen:
            mask = segments.mask(segment, grid)
            if mask.box.is_empty:
                text = f'"{segments.name(segment)}" is empty'
                if is_saved and settings.GetOverwriteMode() != settings.OverwriteNone:
                    text += "; if an earlier segment has overwritten it, undo and allow overlap"
                warnings.warn(text, RuntimeWarning, stacklevel=3)
                continue
            box = grid.room(mask.box, grid.reach(longest))
            old, new = mask.on(box), new_array(box)
            job(grid.image(old, box), new.T)
            if not is_saved:
                editor.SaveStateForUndo()
                is_saved = True
            settings.SetSelectedSegmentID(segment)  # The editor's mask depends on which segment is selected.
            _replace(editor, grid, box, old, new)
            if not _is_masked(settings) and not new.any():
                text = f'nothing is left of "{segments.name(segment)}"; undo, and give another size'
                warnings.warn(text, RuntimeWarning, stacklevel=3)
    finally:
        settings.SetSelectedSegmentID(selected)


def _replace(editor: Any, grid: Grid, box: Box, old: Array, new: Array) -> None:
    """Gives the selected segment its `new` voxels, with the result of the editor's mode Set. It overwrites `old`."""
    settings = editor.GetSegmentEditorNode()
    node, segment = settings.GetSegmentationNode(), settings.GetSelectedSegmentID()
    segmentation = node.GetSegmentation()

    def modify(voxels: Array, mode: Any, *, bypass_masking: bool = False) -> None:
        labelmap = as_labelmap(voxels, box, grid.to_node)
        editor.ModifySegmentByLabelmap(node, segment, labelmap, mode, True, bypass_masking)

    if _is_masked(settings):
        # Slicer masks a layer wrongly unless it is on the editor's grid. Any edit moves it there.
        layer = segmentation.GetSegment(segment).GetRepresentation(LABELMAP)
        if not slicer.vtkOrientedImageDataResample.DoGeometriesMatch(layer, as_labelmap(old, box, grid.to_node)):
            modify(old, editor.ModificationModeAdd, bypass_masking=True)
        modify(new, editor.ModificationModeSet)
        return
    # Set first clears the segment from its whole layer, which takes longer than everything else here together. Without
    # a mask it is enough to add and to remove. Adding also takes the segment's old voxels from the other layers.
    if segmentation.GetNumberOfLayers() > 1 or any((now > was).any() for now, was in zip(new.T, old.T, strict=True)):
        modify(new, editor.ModificationModeAdd)
    if np.greater(old.view(bool), new.view(bool), out=old.view(bool)).any():
        # In a single layer no other segment has these voxels, so Slicer need not tell the segments apart.
        has_one_layer = segmentation.GetNumberOfLayers() == 1
        modify(old, editor.ModificationModeRemoveAll if has_one_layer else editor.ModificationModeRemove)
