"""The three modules, run by 3D Slicer's own code on the nodes of a scene."""

import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from images import assert_close, distance_to, phantom, save_nrrd
from programs import refuse
from scipy import ndimage
from segment_scores import assert_scores, surface_scores
from shapes import margin_from_surface, surface_map
from slicer_app import MODULES, ModuleError, columns_of, masks_of, volume_of
from slicer_samples import (
    LAYERED,
    NOTHING,
    OBLIQUE,
    OVERLAPPING,
    SHAPE,
    STRAIGHT,
    TOUCHING,
    assert_same_masks,
    cube,
    spacing_of,
    with_margin,
)

NAMES = ["GPUCompareSegmentations", "GPUDistanceMap", "GPUMargin"]
SPACING = spacing_of(OBLIQUE)
LABELS = (TOUCHING["tumour"] + 2 * TOUCHING["organ"]).astype("u1")


def assert_volume(node, voxels, placement=OBLIQUE):
    actual, matrix = volume_of(node)
    assert_close(actual, voxels)
    np.testing.assert_allclose(matrix, placement, atol=1e-9)


def test_the_folder_holds_the_three_modules():
    assert sorted(path.name for path in MODULES.iterdir() if os.access(path, os.X_OK)) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_description(app, name):
    environment = os.environ | {"GPUDISTANCE_BACKEND": "cuda", "LD_DEBUG": "files"}
    printed = subprocess.run([MODULES / name, "--xml"], capture_output=True, env=environment, check=True)
    assert b"libcuda.so" not in printed.stderr
    assert printed.stdout == (MODULES / f"{name}.xml").read_bytes()
    description = ElementTree.fromstring(printed.stdout)
    assert "parent transform, so harden" in description.findtext("description")

    node = app.module(name)
    groups = range(node.GetNumberOfParameterGroups())
    places = [(group, at) for group in groups for at in range(node.GetNumberOfParametersInGroup(group))]
    names = [node.GetParameterName(*place) for place in places]
    assert names == [each.text for each in description.iter("name")]
    assert len(set(names)) == len(names)
    assert all(node.GetParameterLabel(*place) and node.GetParameterDescription(*place) for place in places)


def signed(mask):
    contour = mask & ~ndimage.binary_erosion(mask, np.ones((3, 3, 3)))
    return np.where(mask, -1, 1) * distance_to(contour, SPACING)


ALL = np.any(list(OVERLAPPING.values()), axis=0)
DEPTHS = np.max([distance_to(~mask, (1, 2, 3)) for mask in OVERLAPPING.values()], axis=0)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, signed(ALL)),
        ({"boundary": "between", "insidePositive": True}, distance_to(~ALL, SPACING) - distance_to(ALL, SPACING)),
        (
            {"map": "outside", "segment": "organ", "maxDistance": 6, "emptyValue": 0, "gpuMemory": "2MB"},
            distance_to(OVERLAPPING["organ"], SPACING).clip(max=6),
        ),
        (
            {"map": "inside", "label": 1, "squared": True, "insidePositive": True},
            distance_to(~OVERLAPPING["tumour"], SPACING) ** 2,
        ),
        ({"map": "per-label", "blackBorder": True, "type": "float64", "sampling": "1,2,3"}, DEPTHS),
    ],
    ids=["signed", "between", "outside", "inside", "per-label"],
)
def test_distance_map(app, values, expected, backend):
    source, output = app.segmentation(OVERLAPPING, OBLIQUE), app.add("ScalarVolume")
    result = app.run("GPUDistanceMap", inputVolume=source, outputVolume=output, backend=backend, **values)
    assert result("backendUsed") == backend
    assert_volume(output, expected)


def test_a_level_makes_a_mask_of_probabilities(app):
    nodes = {"inputVolume": app.volume(0.1 + 0.4 * LABELS, OBLIQUE), "outputVolume": app.add("ScalarVolume")}
    with pytest.raises(ModuleError, match="level"):
        app.run("GPUDistanceMap", **nodes)
    app.run("GPUDistanceMap", **nodes, map="outside", level=0.6)
    assert_volume(nodes["outputVolume"], distance_to(TOUCHING["organ"], SPACING))


def test_a_distance_map_to_the_surface_at_a_level(app):
    grey = ndimage.gaussian_filter(TOUCHING["organ"].astype(float), 1)
    nodes = {"inputVolume": app.volume(grey, OBLIQUE), "outputVolume": app.add("ScalarVolume")}
    app.run("GPUDistanceMap", **nodes, boundary="surface", level=0.4)
    assert_volume(nodes["outputVolume"], surface_map(grey, OBLIQUE, 0.4))


def test_a_margin_from_the_surface(app):
    nodes = {"inputVolume": app.segmentation(TOUCHING, STRAIGHT), "outputVolume": app.add("Segmentation")}
    app.run("GPUMargin", **nodes, segment="tumour", boundary="surface")
    grown = margin_from_surface(TOUCHING["tumour"], STRAIGHT, 3)
    assert_same_masks(masks_of(nodes["outputVolume"], SHAPE, STRAIGHT), TOUCHING | {"tumour": grown})


@pytest.mark.parametrize("masks", [TOUCHING, LAYERED], ids=["one layer", "two layers"])
@pytest.mark.parametrize("in_place", [False, True], ids=["two nodes", "one node"])
def test_margin_into_a_segmentation(app, masks, in_place, backend):
    source = app.segmentation(masks, STRAIGHT)
    output = source if in_place else app.add("Segmentation")
    result = app.run("GPUMargin", inputVolume=source, outputVolume=output, segment="tumour", backend=backend)
    assert (result("backendUsed"), result("warnings")) == (backend, "none")
    assert_same_masks(masks_of(output, SHAPE, STRAIGHT), masks | {"tumour": with_margin(masks["tumour"], 3)})
    assert os.listdir() == []


def test_margin_of_sides_with_overwrite_and_shell(app):
    node = app.segmentation(TOUCHING, STRAIGHT)
    app.run("GPUMargin", inputVolume=node, outputVolume=node, mm="2,0,0,0,0,0", label=1, overwrite=True, shell=True)
    band = cube((9, 8, 9)) & ~TOUCHING["tumour"]
    assert_same_masks(masks_of(node, SHAPE, STRAIGHT), {"tumour": band, "organ": TOUCHING["organ"] & ~band})


@pytest.mark.parametrize("kind", ["segmentation", "the same labelmap"])
def test_margin_into_a_labelmap(app, kind):
    output = app.volume(LABELS, OBLIQUE)
    source = app.segmentation(TOUCHING, OBLIQUE) if kind == "segmentation" else output
    app.run("GPUMargin", inputVolume=source, outputVolume=output, label=1)
    assert_volume(output, np.where(LABELS == 2, 2, with_margin(LABELS == 1, 3, SPACING)))


def test_margin_of_a_labelmap_into_a_segmentation(app):
    output = app.add("Segmentation")
    app.run("GPUMargin", inputVolume=app.volume(LABELS, OBLIQUE), outputVolume=output, mm=-1.5)
    expected = {f"Segment_{value}": with_margin(mask, -1.5, SPACING) for value, mask in enumerate(TOUCHING.values(), 1)}
    assert_same_masks(masks_of(output, SHAPE, OBLIQUE), expected)


def test_a_labelmap_cannot_hold_overlaps(app):
    with pytest.raises(ModuleError, match=r"overlap.*choose a segmentation"):
        app.run("GPUMargin", inputVolume=app.segmentation(OVERLAPPING, OBLIQUE), outputVolume=app.add("LabelMapVolume"))


def test_margin_warns_at_the_edge_or_pads(app):
    mask = cube((25, 9, 9))
    nodes = {"inputVolume": app.volume(mask.astype("u1"), STRAIGHT), "outputVolume": app.add("LabelMapVolume")}
    assert "cut off" in app.run("GPUMargin", **nodes)("warnings")
    assert app.run("GPUMargin", **nodes, pad=True)("warnings") == "none"
    assert_volume(nodes["outputVolume"], with_margin(np.pad(mask, [(0, 3), (0, 0), (0, 0)]), 3), STRAIGHT)


def test_the_command_line_still_protects_its_input():
    refuse("margin", save_nrrd("in.nrrd", phantom()), "in.nrrd", "--mm", 2, error=["destroy the input"])


def test_a_failure_leaves_the_node_as_it_was(app):
    node = app.segmentation(TOUCHING, OBLIQUE)
    with pytest.raises(ModuleError, match=r'"liver".*"tumour", "organ"'):
        app.run("GPUMargin", inputVolume=node, outputVolume=node, segment="liver")
    assert_same_masks(masks_of(node, SHAPE, OBLIQUE), TOUCHING)
    assert os.listdir() == []


def test_a_segmentation_of_surfaces_is_refused(app):
    node = app.segmentation(TOUCHING, STRAIGHT)
    node.CreateClosedSurfaceRepresentation()
    node.GetSegmentation().SetSourceRepresentationName("Closed surface")
    with pytest.raises(ModuleError, match="convert it to a binary labelmap"):
        app.run("GPUDistanceMap", inputVolume=node, outputVolume=app.add("ScalarVolume"))


def test_a_hardened_transform_counts(app):
    node, output = app.segmentation(TOUCHING, STRAIGHT), app.add("ScalarVolume")
    app.harden(node, OBLIQUE @ np.linalg.inv(STRAIGHT))
    app.run("GPUDistanceMap", inputVolume=node, outputVolume=output, map="outside")
    assert_volume(output, distance_to(LABELS != 0, SPACING))


def compare(app, reference, prediction, **values):
    """The table's columns, and the function that gives the returned values."""
    table = app.add("Table")
    result = app.run(
        "GPUCompareSegmentations", referenceVolume=reference, predictionVolume=prediction, table=table, **values
    )
    return columns_of(table), result


def test_compare_gives_a_table_of_numbers_and_their_means(app, backend):
    moved = {name: np.roll(mask, at + 1, 1) for at, (name, mask) in enumerate(OVERLAPPING.items())}
    columns, result = compare(app, *(app.segmentation(each, OBLIQUE) for each in (OVERLAPPING, moved)), backend=backend)
    assert (columns["name"], columns["unit"]) == (list(moved), ["mm"] * 3)
    for at, name in enumerate(moved):
        assert_scores({key: column[at] for key, column in columns.items()}, OVERLAPPING[name], moved[name], SPACING)

    assert (result("compared"), result("missed"), result("backendUsed")) == ("3", "0", backend)
    names = ("dice", "hausdorff", "hausdorffPercentile", "assd", "surfaceDice")
    for name, key in zip(names, list(columns)[2:7], strict=True):
        assert float(result(name)) == pytest.approx(np.mean(columns[key]))


def test_names_come_whole(app):
    names = ['a "q" b', "lesion #2", "lung, left; #1", "Œsophage", "007", "a\\b"]
    node = app.segmentation({name: cube((4 * at, 3, 3), 3) for at, name in enumerate(names)}, STRAIGHT)
    columns, _ = compare(app, node, node)
    assert columns["name"] == ["a “q” b", *names[1:]]
    assert (columns["label"], columns["dice"]) == ([1, 2, 3, 4, 5, 6], [1.0] * 6)


@pytest.mark.parametrize(("text", "missed"), [("", [np.linalg.norm(SHAPE)]), (10, [10]), ("skip", [])])
def test_a_missed_segment_counts_in_the_means(app, text, missed):
    moved = {"tumour": np.roll(TOUCHING["tumour"], 1, 1), "organ": NOTHING}
    columns, result = compare(
        app, *(app.segmentation(each, STRAIGHT) for each in (TOUCHING, moved)), missedDistance=text
    )
    assert (columns["hausdorff"], result("missed")) == ([1, np.inf], "1")
    assert float(result("hausdorff")) == pytest.approx(np.mean([1, *missed]))


def test_compare_labelmaps_with_options(app):
    moved = np.roll(LABELS, 2, 1)
    nodes = app.volume(LABELS, STRAIGHT), app.volume(moved * 3, STRAIGHT)
    columns, _ = compare(
        app, *nodes, pair="1=3,2=6", tolerance=2, labelTolerances="2=0", percentile=100, combine="mean"
    )
    assert columns["hausdorff100"] == [2, 2]
    edges = [(each == 2) & ~ndimage.binary_erosion(each == 2) for each in (LABELS, moved)]
    assert columns["surface_dice"] == pytest.approx([1, (edges[0] & edges[1]).sum() / edges[0].sum()])


def test_the_table_has_the_weighting_and_the_further_columns(app):
    voxel = cube((3, 3, 3), 1).astype("u1")
    nodes = app.volume(voxel, STRAIGHT), app.volume(np.roll(voxel, 2, 1), STRAIGHT)
    columns, _ = compare(app, *nodes, weighting="area")
    assert columns["reference_area"] == pytest.approx([3**0.5]) and columns["reference_ml"] == pytest.approx([0.001])
    assert (columns["iou"], columns["hausdorff_j"]) == ([0], [2.5])
    assert (columns["weighting"], columns["hausdorff_image"]) == (["area"], ["reference"])


def test_the_default_tolerance_is_not_used_for_tiny_voxels(app):
    nodes = [app.volume(np.roll(LABELS, shift, 1), np.diag([0.001] * 3 + [1])) for shift in (0, 2)]
    columns, result = compare(app, *nodes)
    assert np.isnan(columns["surface_dice"]).all() and "tolerance" in result("warnings")
    assert compare(app, *nodes, tolerance=0.002)[0]["surface_dice"] == [1, 1]


def test_compare_can_ignore_a_lost_geometry(app):
    moved = np.roll(LABELS, 2, 1)
    nodes = app.volume(LABELS, OBLIQUE), app.volume(moved, np.eye(4))
    with pytest.raises(ModuleError, match="ignore-geometry"):
        compare(app, *nodes)
    expected = surface_scores(LABELS == 1, moved == 1, SPACING)["assd"]
    assert compare(app, *nodes, ignoreGeometry=True)[0]["assd"][0] == pytest.approx(expected)


@pytest.mark.parametrize("name", NAMES)
def test_progress(name):
    source = save_nrrd("in.nrrd", phantom())
    command = [MODULES / name, source, source if "Compare" in name else "out.nrrd"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    first, *steps, last = ElementTree.fromstring(f"<all>{printed}</all>")
    assert (first.tag, last.tag, {step.tag for step in steps}) == ("filter-start", "filter-end", {"filter-progress"})
    assert first.findtext("filter-name") == last.findtext("filter-name") != ""
    assert float(last.findtext("filter-time")) >= 0
    shares = [float(step.text) for step in steps]
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(shares) > 2
