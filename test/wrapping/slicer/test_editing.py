"""The Segment Editor's effect, against Slicer's own Margin effect and against brute force."""

import nrrd
import numpy as np
import pytest
from programs import real_file
from scenes import (
    GRID,
    PARENTS,
    SURFACE,
    blob,
    distance_to,
    editor_of,
    id_of,
    masks,
    put_under,
    put_under_warp,
    segmentation,
    spheres,
    with_margin,
)
from SegmentDistancesLib import editing
from slicer_app import BINARY, mask_of, points_of, segments_of, slicer
from slicer_margin import slicers_margin
from slicer_samples import NOTHING, SHAPE, assert_same_masks, cube

Node, Settings = slicer.vtkMRMLSegmentationNode, slicer.vtkMRMLSegmentEditorNode

TUMOUR = blob(1) | cube((11, 10, 8), 6)
NEIGHBOURS = {
    "tumour": TUMOUR,
    "organ": blob(2, (17, 9, 8)) & ~TUMOUR,
    "hidden": blob(3, (4, 9, 8), (9, 8, 6)) & ~TUMOUR,
}
OVERLAPPING = {"tumour": TUMOUR, "organ": blob(2, (14, 9, 8)), "hidden": blob(3, (5, 9, 8), (9, 8, 6))}
MASKINGS = ["Everywhere", "InsideAllSegments", "OutsideAllSegments", "OutsideVisibleSegments", "InsideSingleSegment"]


def edited(app, change, given=TUMOUR, parent="none"):
    node = segmentation(app, {"tumour": given}, parent)
    change(editor_of(app, node, "tumour"))
    return masks(node)["tumour"]


def prepared(app, given, overwrite, masking):
    node = segmentation(app, given)
    node.GetDisplayNode().SetSegmentVisibility(id_of(node, "hidden"), False)
    editor = editor_of(app, node, "tumour")
    settings = editor.GetSegmentEditorNode()
    settings.SetOverwriteMode(getattr(Settings, f"Overwrite{overwrite}"))
    if masking == "intensity":
        editor.SetSourceVolumeNode(app.volume(np.indices(SHAPE, "i2")[1], GRID, "ScalarVolume"))
        settings.SetSourceVolumeIntensityMask(True)
        settings.SetSourceVolumeIntensityMaskRange(0, 12)
    else:
        settings.SetMaskSegmentID(id_of(node, "organ"))
        settings.SetMaskMode(getattr(Node, f"EditAllowed{masking}"))
    return node, editor


@pytest.mark.parametrize("mm", [2.2, -1.5])
@pytest.mark.parametrize("masking", [*MASKINGS, "intensity"])
@pytest.mark.parametrize("overwrite", ["AllSegments", "VisibleSegments", "None"])
@pytest.mark.parametrize("given", [NEIGHBOURS, OVERLAPPING], ids=["one layer", "two layers"])
def test_a_margin_equals_slicers_with_every_setting_and_can_be_undone(app, given, overwrite, masking, mm):
    node, editor = prepared(app, given, overwrite, masking)
    assert node.GetSegmentation().GetNumberOfLayers() == 1 + (given is OVERLAPPING)
    peer, peers_editor = prepared(app, given, overwrite, masking)
    editing.margin(editor, mm)
    slicers_margin(peers_editor, mm)
    assert_same_masks(masks(node), masks(peer))
    if masking == "Everywhere":
        assert np.array_equal(masks(node)["tumour"], with_margin(TUMOUR, mm))
    if editor.CanUndo():
        editor.Undo()
    assert_same_masks(masks(node), given)
    if editor.CanRedo():
        editor.Redo()
    assert_same_masks(masks(node), masks(peer))


@pytest.mark.filterwarnings("ignore:.*(cut off|nothing is left)")
@pytest.mark.parametrize("mm", [11, -11])
@pytest.mark.parametrize("file", ["slicer_single.seg.nrrd", "slicer_overlap.seg.nrrd"])
def test_the_margins_of_real_segmentations_equal_slicers(app, file, mm):
    for name in ("ribs", "right lung"):
        ours, peer = app.load(real_file(file)), app.load(real_file(file))
        editing.margin(editor_of(app, ours, name), mm)
        slicers_margin(editor_of(app, peer, name), mm)
        for one, other in zip(segments_of(ours), segments_of(peer), strict=True):
            assert np.array_equal(points_of(one), points_of(other)), one.GetName()


def test_slicer_differs_only_by_the_slack(app):
    grid = np.diag([0.6, 0.6, 0.6, 1])
    ours, peer = (segmentation(app, {"tumour": TUMOUR}, grid=grid) for _ in range(2))
    editing.margin(editor_of(app, ours, "tumour"), 1.8)
    slicers_margin(editor_of(app, peer, "tumour"), 1.8)
    assert np.array_equal(masks(ours, grid)["tumour"], with_margin(TUMOUR, 1.8, grid))
    differing = masks(ours, grid)["tumour"] != masks(peer, grid)["tumour"]
    assert differing.any() and np.allclose(distance_to(np.argwhere(TUMOUR), grid)[differing], 1.8)


@pytest.mark.parametrize("boundary", ["between", "surface"])
@pytest.mark.parametrize("mm", [2.3, -2.1])
@pytest.mark.parametrize("parent", PARENTS)
def test_a_margin_is_measured_in_the_world(app, parent, mm, boundary):
    given = TUMOUR | cube((9, 8, 6), 11)
    expected = with_margin(given, mm, PARENTS[parent] @ GRID, boundary)
    assert np.array_equal(edited(app, lambda e: editing.margin(e, mm, boundary=boundary), given, parent), expected)


@pytest.mark.parametrize(
    ("side", "axis", "sign"),
    [("left", 0, 1), ("right", 0, -1), ("posterior", 1, 1), ("anterior", 1, -1), ("superior", 2, 1)],
)
@pytest.mark.parametrize("matrix", [np.eye(4), np.diag([-1.0, -1, -1, 1]), np.eye(4)[[2, 0, 1, 3]]])
def test_a_side_is_the_patients_after_the_transform(app, matrix, side, axis, sign):
    node = put_under(app, segmentation(app, {"tumour": cube((12, 10, 8))}, grid=np.eye(4)), matrix)
    before = matrix @ points_of(segments_of(node)[0])
    editing.margin(editor_of(app, node, "tumour"), {side: 3})
    expected = {tuple(point + step * sign * np.eye(4)[axis]) for point in before.T for step in range(4)}
    assert set(map(tuple, (matrix @ points_of(segments_of(node)[0])).T)) == expected


@pytest.mark.parametrize(("wall", "outer", "inner"), [("inside", 0, 3), ("outside", 3, 0), ("centred", 1.5, 1.5)])
def test_hollowing_leaves_a_wall(app, wall, outer, inner):
    given = cube((8, 7, 6), 11)
    expected = with_margin(given, outer) & ~with_margin(given, -inner)
    assert np.array_equal(edited(app, lambda editor: editing.hollow(editor, 3, wall=wall), given), expected)


@pytest.mark.parametrize("parent", ["none", "scaled", "sheared"])
def test_opening_and_closing(app, parent):
    matrix, given = PARENTS[parent] @ GRID, cube((6, 8, 6), 9) | cube((16, 8, 6), 8)
    opened = with_margin(with_margin(given, -2, matrix), 2, matrix)
    closed = with_margin(with_margin(given, 2, matrix), -2, matrix)
    assert 0 < opened.sum() < given.sum() < closed.sum()
    assert np.array_equal(edited(app, lambda editor: editing.opening(editor, 2), given, parent), opened)
    assert np.array_equal(edited(app, lambda editor: editing.closing(editor, 2), given, parent), closed)


def test_several_segments_are_one_step_to_undo(app):
    node, editor = prepared(app, NEIGHBOURS | {"empty": NOTHING}, "None", "Everywhere")
    with pytest.warns(RuntimeWarning, match='"empty" is empty'):
        editing.margin(editor, 1.5, segments=["organ", "empty", "tumour", "hidden"])
    grown = {name: with_margin(mask, 1.5) for name, mask in NEIGHBOURS.items()}
    assert_same_masks(masks(node), grown | {"empty": NOTHING})
    assert editor.GetCurrentSegmentID() == id_of(node, "tumour")
    editor.Undo()
    assert_same_masks(masks(node), NEIGHBOURS | {"empty": NOTHING})
    assert not editor.CanUndo()


def test_a_segment_that_an_earlier_one_overwrites_gets_a_warning(app):
    node = segmentation(app, {"tumour": cube((8, 8, 8)), "node": cube((13, 9, 9), 1)})
    with pytest.warns(RuntimeWarning, match='"node" is empty.*allow overlap'):
        editing.margin(editor_of(app, node, "tumour"), 2, segments=["tumour", "node"])
    assert_same_masks(masks(node), {"tumour": with_margin(cube((8, 8, 8)), 2), "node": NOTHING})


@pytest.mark.parametrize(("mm", "count"), [(2, 2328), (-2, 216)])
@pytest.mark.parametrize("has_reference", [True, False])
def test_a_cropped_segment_is_not_limited_by_its_extent(app, tmp_path, has_reference, mm, count):
    node = app.segmentation({"cube": cube((8, 8, 6), 10)}, np.eye(4))
    node = app.load(app.save(node, tmp_path / "cube.seg.nrrd", cropped=True))
    assert nrrd.read_header(str(tmp_path / "cube.seg.nrrd"))["sizes"].tolist() == [10] * 3
    if not has_reference:
        node.GetSegmentation().SetConversionParameter("Reference image geometry", "")
    editing.margin(editor_of(app, node, "cube"), mm)
    assert masks(node, np.eye(4))["cube"].sum() == count


def test_the_images_edge_cuts_a_margin_off_and_does_not_erode(app):
    given = cube((0, 0, 0), 8)
    assert np.array_equal(edited(app, lambda editor: editing.margin(editor, -2), given), with_margin(given, -2))
    with pytest.warns(RuntimeWarning, match="cut off"):
        assert np.array_equal(edited(app, lambda editor: editing.margin(editor, 2), given), with_margin(given, 2))


@pytest.mark.parametrize("mm", [1.5, -1.5])
@pytest.mark.parametrize("masking", ["Everywhere", "OutsideAllSegments"])
@pytest.mark.parametrize("to_own", [[[1, 0, 0, 5], [0, 1, 0, -3]], [[-1, 0, 0, 29], [0, 1, 0, 0]]])
def test_a_labelmap_may_be_moved_or_flipped_against_the_reference(app, to_own, masking, mm):
    to_own = np.vstack([to_own, np.eye(4)[2:]])
    node = app.segmentation({"tumour": TUMOUR}, GRID @ to_own, reference=(SHAPE, GRID))
    editor = editor_of(app, node, "tumour")
    editor.GetSegmentEditorNode().SetMaskMode(getattr(Node, f"EditAllowed{masking}"))
    before = masks(node)["tumour"]
    editing.margin(editor, mm)
    assert np.array_equal(masks(node)["tumour"], with_margin(before, mm))


def surface_bounds(node, name):
    return np.array(node.GetSegmentation().GetSegment(id_of(node, name)).GetRepresentation(SURFACE).GetBounds())


@pytest.mark.parametrize("mm", [3, -2])
def test_the_shown_surfaces_follow(app, mm):
    node, peer = (segmentation(app, {"a": cube((5, 8, 6), 9), "b": cube((14, 8, 6), 9)}) for _ in range(2))
    assert node.CreateClosedSurfaceRepresentation() and peer.CreateClosedSurfaceRepresentation()
    before = surface_bounds(node, "a")
    editing.margin(editor_of(app, node, "a"), mm)
    slicers_margin(editor_of(app, peer, "a"), mm)
    assert np.abs(surface_bounds(node, "a") - before).min() > 0.5
    for name in "ab":
        np.testing.assert_allclose(surface_bounds(node, name), surface_bounds(peer, name), atol=1e-4)


def test_a_closed_surface_is_edited_once_the_editor_has_converted_it(app):
    node = spheres(app, ball=(0, 0, 0))
    editor = editor_of(app, node, "ball")
    with pytest.raises(ValueError, match=r"closed surface.*SetSourceRepresentationToBinaryLabelMap"):
        editing.margin(editor, 3)
    assert not node.GetSegmentation().ContainsRepresentation(BINARY)
    assert editor.SetSourceRepresentationToBinaryLabelMap()
    editing.margin(editor, 3)
    np.testing.assert_allclose(surface_bounds(node, "ball"), [-8, 8] * 3, atol=0.5)


def test_a_distant_segment_on_a_finer_grid_is_never_resampled(app):
    node = segmentation(app, {"tumour": TUMOUR})
    sheet = np.zeros(SHAPE, bool)
    sheet[1:6, 1:6, 1] = True
    finer_grid = GRID @ np.diag([0.5, 0.5, 0.5, 1])
    finer = app.segmentation({"sheet": sheet}, finer_grid).GetSegmentation()
    node.GetSegmentation().CopySegmentFromSegmentation(finer, finer.GetNthSegmentID(0))
    editor = editor_of(app, node, "tumour")
    with pytest.raises(ValueError, match=r'"sheet" has voxels on another grid.*Allow overlap'):
        editing.margin(editor, 1)
    assert not editor.CanUndo()
    settings = editor.GetSegmentEditorNode()
    settings.SetOverwriteMode(settings.OverwriteNone)
    editing.margin(editor, 2)
    grown, kept = segments_of(node)
    assert np.array_equal(mask_of(grown, SHAPE, GRID), with_margin(TUMOUR, 2))
    assert np.array_equal(mask_of(kept, SHAPE, finer_grid), sheet)


def test_a_segment_that_vanishes_gets_a_warning(app):
    with pytest.warns(RuntimeWarning, match='nothing is left of "tumour"'):
        assert not edited(app, lambda editor: editing.margin(editor, -9)).any()


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda editor: editing.margin(editor, float("nan")), "finite"),
        (lambda editor: editing.margin(editor, "3"), "finite"),
        (lambda editor: editing.margin(editor, {"left": 2, "right": -2}), "grow|shrink"),
        (lambda editor: editing.margin(editor, 2, boundary="edge"), "boundary"),
        (lambda editor: editing.margin(editor, 2, segments="liver"), 'no segment "liver"; choose from "tumour"'),
        (lambda editor: editing.margin(editor, 2, segments=[]), "choose at least one"),
        (lambda editor: editing.hollow(editor, -2), "above 0"),
        (lambda editor: editing.hollow(editor, 2, wall="middle"), "'centred'"),
        (lambda editor: editing.closing(editor, -2), "radi"),
    ],
)
def test_a_refusal_changes_nothing(app, change, error):
    node, editor = prepared(app, NEIGHBOURS, "AllSegments", "Everywhere")
    with pytest.raises(ValueError, match=error):
        change(editor)
    assert_same_masks(masks(node), NEIGHBOURS)
    assert not editor.CanUndo() and editor.GetCurrentSegmentID() == id_of(node, "tumour")


def test_scenes_that_cannot_be_edited_are_refused(app):
    def refused(node, error, mm=2, by_intensity=False):
        editor = editor_of(app, node, "tumour")
        editor.GetSegmentEditorNode().SetSourceVolumeIntensityMask(by_intensity)
        with pytest.raises(ValueError, match=error):
            editing.margin(editor, mm)

    nodes = [segmentation(app, {"tumour": TUMOUR}) for _ in range(4)]
    refused(put_under_warp(app, nodes[0]), r"non-linear transform.*harden")
    refused(put_under(app, nodes[1], np.diag([1, 1, 0, 1])), "flattens")
    refused(nodes[2], "no source volume", by_intensity=True)
    nodes[3].GetSegmentation().SetConversionParameter("Reference image geometry", "")
    refused(nodes[3], "millimetres", mm=1e12)
