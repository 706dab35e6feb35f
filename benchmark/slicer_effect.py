"""Times the Slicer extension's margin beside Slicer's own Margin effect, on slicer-core and on the CPU.

A time covers the whole effect: saving the state for undo, reading the segment, the margin, and writing it back. run.py
starts this file as a process of its own, since slicer-core brings an ITK and a VTK that differ from the library's.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import slicer
from SegmentDistancesLib import editing
from SegmentDistancesLib.boxes import Box, voxels_of
from SegmentDistancesLib.segments import Segments
from slicer_margin import slicers_margin
from table import Table, milliseconds

REPEATS = 3
#: The segment, the margin in millimetres, and whether the editor may overwrite other segments, as it does by default.
CASES = (
    ("both lungs", 5.0, True),
    ("both lungs", -5.0, True),
    ("both lungs", 10.0, True),
    ("one lung", 5.0, True),
    ("one lung", 5.0, False),
)


def load(scene: Any, path: Path) -> Any:
    node, storage = (scene.AddNewNodeByClass(f"vtkMRMLSegmentation{kind}Node") for kind in ("", "Storage"))
    storage.SetFileName(str(path))
    if not storage.ReadData(node):
        raise SystemExit(f"Slicer cannot read {path}")
    return node


def merged(node: Any) -> Any:
    """Makes one segment of all those of a label map."""
    segmentation = node.GetSegmentation()
    first, *others = segmentation.GetSegmentIDs()
    voxels = voxels_of(segmentation.GetLayerDataObject(0))
    voxels[voxels != 0] = segmentation.GetSegment(first).GetLabelValue()
    for other in others:
        segmentation.RemoveSegment(other)
    return node


def differing(one: Any, other: Any) -> int:
    """The voxels in which two segmentation nodes differ, summed over their segments."""
    both, count = (Segments(one), Segments(other)), 0
    grid = both[0].grid()
    for segment in both[0].ids:
        masks = [each.mask(segment, grid) for each in both]
        box = Box.around(mask.box for mask in masks)
        count += int(np.count_nonzero(masks[0].on(box) != masks[1].on(box)))
    return count


def timed(effect: Callable[[Any], None], original: Any, overwrites: bool) -> tuple[Any, float, float]:
    """Applies an effect to the first segment of a fresh copy. Returns the editor, the seconds and the CPU's seconds."""
    scene = original.GetScene()
    node, settings = (scene.AddNewNodeByClass(f"vtkMRML{kind}Node") for kind in ("Segmentation", "SegmentEditor"))
    node.GetSegmentation().DeepCopy(original.GetSegmentation())
    settings.SetOverwriteMode(settings.OverwriteAllSegments if overwrites else settings.OverwriteNone)
    editor = slicer.vtkSlicerSegmentEditorLogic()
    editor.SetMRMLScene(scene)
    editor.SetSegmentEditorNode(settings)
    editor.SetSegmentationNode(node)
    editor.SelectFirstSegment(False)
    wall, cpu = time.perf_counter(), time.process_time()
    effect(editor)
    return editor, time.perf_counter() - wall, time.process_time() - cpu


def main(path: Path, threads: int) -> int:
    if not path.exists():
        print(f"\nSkipped slicer: {path} is absent")
        return 0
    scene, conversions = slicer.vtkMRMLScene(), slicer.vtkSlicerSegmentationsModuleLogic()
    conversions.SetMRMLScene(scene)
    originals = {"one lung": load(scene, path), "both lungs": merged(load(scene, path))}
    columns = ("margin", "ours, ms", "Slicer's, ms", "ratio", "CPU time: ours, ms", "Slicer's, ms", "ratio")
    title = f"The Segment Editor's margin on {path.stem}, with --threads {threads}"
    table = Table(title, (*columns, "voxels that differ"))
    for segment, mm, overwrites in CASES:
        original = originals[segment]
        effects = partial(editing.margin, mm=mm, backend="cpu", threads=threads), partial(slicers_margin, mm=mm)
        times, difference = [], 0
        for _ in range(REPEATS):
            ours, theirs = (timed(effect, original, overwrites) for effect in effects)
            times.append((*ours[1:], *theirs[1:]))
            nodes = ours[0].GetSegmentationNode(), theirs[0].GetSegmentationNode()
            difference += differing(*nodes)
            ours[0].Undo()
            difference += differing(nodes[0], original)
            for node in nodes:
                scene.RemoveNode(node)
        wall, cpu, their_wall, their_cpu = map(statistics.median, zip(*times, strict=True))
        name = f"{segment}, {'grow' if mm > 0 else 'shrink'} by {abs(mm):g} mm"
        name += "" if overwrites else ", overlap allowed"
        cells = milliseconds(cpu), milliseconds(their_cpu), f"{their_cpu / cpu:.1f}x"
        table.row(name, wall, their_wall, *cells, difference=difference, tolerance=0)
    return 1 if Table.disagreements else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
