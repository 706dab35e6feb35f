"""Tables of metrics and of clearances. Lengths are millimetres, and places are R, A and S in the world."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import gpudistance
import numpy as np
from vtkmodules.vtkCommonCore import vtkDoubleArray, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkTable

from .boxes import Array, Box, moved, new_array
from .grids import Grid
from .segments import NOTHING, Choice, Mask, Segments

Row = dict[str, Any]


def metrics(reference: Any, prediction: Any, *, pairs: Mapping[str, str] | None = None, **options: Any) -> list[Row]:
    """Scores the segments of one segmentation node against those of another, or of the same.

    `pairs` leads from the reference's segments to the prediction's. By default, segments of one name are compared. The
    `options`, such as `tolerance` and `weighting`, go to `gpudistance.surface_distances`.
    """
    ours, theirs = Segments(reference), Segments(prediction)
    grid = ours.grid()
    if grid.box.is_empty:
        grid = theirs.grid()
    if pairs is None:
        paired = _by_name(ours, theirs)
    else:
        paired = [(ours.identify(one), theirs.identify(other)) for one, other in pairs.items()]
    rows = []
    for one, other in paired:
        masks = [ours.mask(one, grid) if one else NOTHING, theirs.mask(other, grid) if other else NOTHING]
        box = grid.room(Box.around(mask.box for mask in masks), 1)
        images = [grid.image(mask.on(box), box) for mask in masks]
        found = gpudistance.surface_distances(*images, labels=1, **options)[1]
        figures = [key for key in found if key.startswith("hausdorff") and isinstance(found[key], float)]
        figures = ["dice", *figures, "assd", "surface_dice", "iou", "precision", "recall"]
        rows.append(
            {"reference": ours.name(one) if one else "", "prediction": theirs.name(other) if other else ""}
            | {key: found[key] for key in [*figures, "reference_ml", "prediction_ml"]}
            | _place("hausdorff_", found["hausdorff_index"], grid, box)
        )
    return rows


def _by_name(ours: Segments, theirs: Segments) -> list[tuple[str, str]]:
    """Pairs of IDs. A segment without a partner is paired with an empty text."""
    named = [{source.name(one): one for one in source.ids} for source in (ours, theirs)]
    for source, by_name in zip((ours, theirs), named, strict=True):
        if twice := [source.name(one) for one in source.ids if by_name[source.name(one)] != one]:
            raise ValueError(f'"{source.node.GetName()}" has several segments named "{twice[0]}"; rename all but one')
    if not named[0].keys() & named[1].keys():
        raise ValueError(
            f'"{ours.node.GetName()}" and "{theirs.node.GetName()}" have no segment\'s name in common; '
            "give the segments the same names, or choose the pair to compare"
        )
    return [(named[0].get(name, ""), named[1].get(name, "")) for name in named[0] | named[1]]


def clearances(segmentation: Any, segment: str, other: Any = None, *, to: Choice = None, **options: Any) -> list[Row]:
    """Measures from one segment to the other segments of its node, or to those of the node `other`.

    `to` chooses some of those. The `options`, such as `margin` and `inside`, go to `gpudistance.clearance`.
    """
    ours = Segments(segmentation)
    theirs = ours if other is None or other is segmentation else Segments(other)
    grid, segment = ours.grid(), ours.identify(segment)
    structure = ours.mask(segment, grid)
    if structure.box.is_empty:
        raise ValueError(f'"{ours.name(segment)}" is empty; measure from a segment that has voxels')
    masks = {one: theirs.mask(one, grid) for one in theirs.choose(to) if theirs is not ours or one != segment}
    if empty := [f'"{theirs.name(one)}"' for one, mask in masks.items() if mask.box.is_empty]:
        warnings.warn(f"empty segments get no row: {', '.join(empty)}", RuntimeWarning, stacklevel=2)
    masks = {one: mask for one, mask in masks.items() if not mask.box.is_empty}
    if not masks:
        raise ValueError(f'"{theirs.node.GetName()}" has no other segment to measure to; choose a second segmentation')

    box = grid.room(Box.around(mask.box for mask in [structure, *masks.values()]), 1)
    image = grid.image(structure.on(box), box)
    found: dict[int, Any] = {}
    for layer in _layers(list(masks.values()), box):
        found |= gpudistance.clearance(image, 1, grid.image(layer, box), **options)
    rows = []
    for label, one in enumerate(masks, 1):
        row = found[label]
        signed = [key for key in row if key.startswith("signed_") and not key.endswith("_index")]
        shares = [] if row["share_under_margin"] is None else ["share_under_margin"]
        rows.append(
            {"segment": theirs.name(one)}
            | {key: row[key] for key in ["distance", "overlap_ml", *signed, *shares]}
            | _place("", row["index"], grid, box)
            | _place("other_", row["other_index"], grid, box)
            | _place("signed_minimum_", row["signed_minimum_index"], grid, box)
        )
    return rows


def _layers(masks: Sequence[Mask], box: Box) -> Iterator[Array]:
    """Draws the masks with the labels 1, 2 and so on. One that overlaps an earlier one waits for a later image."""
    waiting = dict(enumerate(masks, 1))
    while waiting:
        layer = new_array(box, np.uint16)
        for label, mask in list(waiting.items()):
            part, voxels = layer[mask.box.within(box)], mask.voxels()
            if not part[voxels].any():
                part[voxels] = label
                del waiting[label]
        yield layer


def _place(prefix: str, index: Sequence[float] | None, grid: Grid, box: Box) -> Row:
    """The package's `index` is in the order z, y, x."""
    place = [math.nan] * 3 if index is None else moved(box.start + index[::-1], grid.to_world).tolist()
    return {prefix + axis: value for axis, value in zip("ras", place, strict=True)}


def fill(table: Any, rows: Sequence[Row]) -> None:
    """Replaces what a table node holds by these rows."""
    made = vtkTable()
    for name, first in (rows[0] if rows else {}).items():
        column = vtkStringArray() if isinstance(first, str) else vtkDoubleArray()
        column.SetName(name)
        for row in rows:
            column.InsertNextValue(math.nan if row[name] is None else row[name])
        made.AddColumn(column)
    table.SetAndObserveSchema(None)
    table.SetAndObserveTable(made)
    table.SetUseColumnTitleAsColumnHeader(True)
