"""The module's metrics and clearances, against k-d trees."""

import math

import numpy as np
import pytest
from images import LPS_TO_RAS
from programs import real_file
from pytest import approx
from scenes import GRID, PARENTS, blob, crossings, in_world, masks, put_under, put_under_warp, segmentation, spheres
from scipy import ndimage, spatial
from SegmentDistancesLib import tables
from slicer_app import columns_of, segments_of
from slicer_samples import NOTHING, assert_same_masks, cube

REFERENCE = {"tumour": blob(1), "organ": blob(2, (14, 9, 8)), "missed": cube((2, 2, 2), 3), "empty": NOTHING}
PREDICTION = {"organ": blob(3, (15, 9, 8)), "tumour": blob(4, (9, 10, 8)), "empty": NOTHING, "extra": cube((3, 3, 3))}


def place(row, prefix):
    return np.array([row[prefix + axis] for axis in "ras"])


def check_scores(row, ours, theirs, matrix):
    surfaces = [in_world(np.argwhere(m & ~ndimage.binary_erosion(m)), LPS_TO_RAS @ matrix) for m in (ours, theirs)]
    apart = spatial.distance.cdist(*surfaces)
    both = np.concatenate([apart.min(axis=0), apart.min(axis=1)])
    assert row["dice"] == approx(2 * (ours & theirs).sum() / (ours.sum() + theirs.sum()))
    assert (row["hausdorff"], row["assd"]) == approx((both.max(), both.mean()))
    assert row["hausdorff95"] == approx(max(np.percentile(apart.min(axis=axis), 95) for axis in (0, 1)))
    assert row["reference_ml"] == approx(ours.sum() * abs(np.linalg.det(matrix)) / 1000)
    to_place = sorted(np.linalg.norm(points - place(row, "hausdorff_"), axis=1).min() for points in surfaces)
    assert to_place == approx([0, both.max()], abs=1e-9)


@pytest.mark.parametrize("parent", PARENTS)
def test_metrics_pair_segments_by_name(app, parent):
    rows = tables.metrics(segmentation(app, REFERENCE, parent), segmentation(app, PREDICTION, parent))
    pairs = [("tumour",) * 2, ("organ",) * 2, ("missed", ""), ("empty",) * 2, ("", "extra")]
    assert [(row["reference"], row["prediction"]) for row in rows] == pairs
    for row in rows[:2]:
        check_scores(row, REFERENCE[row["reference"]], PREDICTION[row["reference"]], PARENTS[parent] @ GRID)
    assert [(row["dice"], row["hausdorff"]) for row in rows[2::2]] == [(0, math.inf)] * 2
    assert math.isnan(rows[3]["dice"])


def test_a_transform_that_keeps_the_voxels_lined_up_loses_nothing(app):
    """The prediction is stored mirrored and transposed, and its transform takes it back."""
    stored = np.flip(PREDICTION["tumour"], 0).transpose(2, 0, 1)
    to_reference = np.array([[0, -1, 0, 29], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1]])
    prediction = put_under(app, app.segmentation({"a": stored}, np.eye(4)), GRID @ to_reference)
    (row,) = tables.metrics(segmentation(app, REFERENCE), prediction, pairs={"tumour": "a"})
    check_scores(row, REFERENCE["tumour"], PREDICTION["tumour"], GRID)


@pytest.mark.parametrize("parent", ["turned", "sheared"])
def test_a_prediction_on_another_grid_is_resampled_with_a_warning(app, parent):
    centre = np.eye(4)
    centre[:3, 3] = in_world((14.1, 13.1, 11.1), GRID)
    matrix = PARENTS[parent].copy()
    matrix[:3, 3] = 0
    matrix = centre @ matrix @ np.linalg.inv(centre)
    to_prediction = np.linalg.solve(matrix @ GRID, GRID)
    expected = ndimage.affine_transform(PREDICTION["tumour"], to_prediction, order=0)
    prediction = put_under(app, segmentation(app, PREDICTION), matrix)
    with pytest.warns(RuntimeWarning, match="resampled"):
        (row,) = tables.metrics(segmentation(app, REFERENCE), prediction, pairs={"tumour": "tumour"})
    check_scores(row, REFERENCE["tumour"], expected, GRID)


def test_a_warped_prediction_scores_as_slicer_hardens_it_and_stays_as_it_is(app):
    warped, hardened = (put_under_warp(app, segmentation(app, PREDICTION), shift=(-2, -1, 1)) for _ in range(2))
    assert hardened.HardenTransform()
    with pytest.warns(RuntimeWarning, match="non-linear"):
        rows = tables.metrics(segmentation(app, REFERENCE), warped)
    for row in rows[:2]:
        expected = masks(hardened)[row["reference"]]
        assert not np.array_equal(expected, PREDICTION[row["reference"]])
        check_scores(row, REFERENCE[row["reference"]], expected, GRID)
    assert_same_masks(masks(warped), PREDICTION)


def test_real_segmentations_in_the_old_layout(app):
    grown, shrunk = (app.load(real_file(f"slicer_old_{name}.seg.nrrd")) for name in ("grown", "shrunk"))
    (row,) = tables.metrics(grown, shrunk, pairs={segments_of(grown)[0].GetName(): segments_of(shrunk)[0].GetName()})
    assert (row["hausdorff"], row["hausdorff95"], row["assd"]) == approx((15.261, 12.544, 10.808), abs=1e-3)


@pytest.mark.parametrize("parent", PARENTS)
def test_clearances_to_overlapping_segments(app, parent):
    given = {"far": cube((20, 18, 14), 4), "tumour": blob(1), "dose": blob(2, (13, 9, 8)), "node": cube((22, 16, 12))}
    matrix = LPS_TO_RAS @ PARENTS[parent] @ GRID
    rows = tables.clearances(segmentation(app, given, parent), "tumour", margin=5)
    assert [row["segment"] for row in rows] == ["far", "dose", "node"]
    for row in rows:
        other = given[row["segment"]]
        ours, theirs = in_world(crossings(given["tumour"]), matrix), in_world(crossings(other), matrix)
        overlap = (given["tumour"] & other).sum() * abs(np.linalg.det(matrix)) / 1000
        least = spatial.distance.cdist(ours, theirs).min()
        assert (row["distance"], row["overlap_ml"]) == approx((0 if overlap else least, overlap))
        assert np.linalg.norm(place(row, "") - place(row, "other_")) == approx(least, abs=1e-9)
        assert np.linalg.norm(ours - place(row, ""), axis=1).min() < 1e-9


def test_the_clearance_of_closed_surfaces_in_two_nodes(app):
    moved = np.eye(4)
    moved[0, 3] = -20  # This takes the ball to the right, out of the first node's image.
    other = put_under(app, spheres(app, ball=(0, 0, 0)), moved)
    (row,) = tables.clearances(spheres(app, tumour=(2, 0, 0)), "tumour", other)
    assert (row["distance"], row["r"], row["other_r"]) == approx((8, 7, 15), abs=0.51)


def test_a_table_holds_names_as_texts_and_figures_as_numbers(app):
    table, name = app.add("Table"), 'a "q", b'
    node = segmentation(app, {"tumour": cube((2, 2, 2)), name: cube((9, 2, 2)), "empty": NOTHING})
    tables.fill(table, tables.metrics(node, node))
    assert columns_of(table)["dice"][:2] == [1, 1]
    with pytest.warns(RuntimeWarning, match='no row: "empty"'):
        tables.fill(table, tables.clearances(node, "tumour"))
    columns = columns_of(table)
    assert (columns["segment"], columns["distance"]) == ([name], [approx(1.4)]) and "dice" not in columns


def test_refusals(app):
    node, alone, twice = (segmentation(app, given) for given in (REFERENCE, {"a": blob(1)}, REFERENCE))
    segments_of(twice)[1].SetName("tumour")
    for work, error in (
        (lambda: tables.metrics(node, alone), "no segment's name in common"),
        (lambda: tables.metrics(node, twice), 'named "tumour"'),
        (lambda: tables.clearances(node, "empty"), "is empty"),
        (lambda: tables.clearances(alone, "a"), "no other segment"),
    ):
        with pytest.raises(ValueError, match=error):
            work()
