"""Metrics by area, regions and the ignored label, beside DeepMind's surface-distance and masks made by hand."""

import contextlib
import math

import numpy as np
import pytest
from gpudistance import surface_distances
from routes import cases, real_file
from scipy import ndimage

pytestmark = pytest.mark.filterwarnings("ignore:Please import:DeprecationWarning", "ignore:only the reference has")


@pytest.fixture
def peer():
    return pytest.importorskip("surface_distance")


def spine():
    nibabel = pytest.importorskip("nibabel")
    return [nibabel.load(real_file(f"spine_{kind}.nii.gz")) for kind in ("ref", "pred")]


def score(route, reference, prediction, *arguments, **options):
    return route.call(surface_distances, route.put(reference), route.put(prediction), *arguments, **options)


def figures(row, *names):
    return [row[name] for name in names]


@pytest.mark.parametrize("spacing", [(0.7, 1.3), (0.7, 1.3, 2.9)])
def test_every_pattern_of_a_cell_has_the_peers_area(host, peer, spacing):
    rank = len(spacing)
    cells = (np.arange(1, 2**2**rank)[:, None] >> np.arange(2**rank) & 1).reshape(-1, *[2] * rank).astype(bool)
    for stored in (cells, np.asfortranarray(cells)):
        items = surface_distances(
            stored, stored, spacing, axes=range(1, rank + 1), weighting="area", return_points=True, **host.options
        )
        for cell, rows in zip(cells, items, strict=True):
            areas = peer.compute_surface_distances(cell, cell, spacing)["surfel_areas_gt"]
            assert np.sort(rows[1]["reference_points"]["weights"]) == pytest.approx(areas, rel=1e-12)


def test_random_labels_equal_the_peer(route, peer):
    for seed in cases(8):
        random = np.random.default_rng(seed)
        shape = random.integers(5, 30, 2 + seed % 2)
        spacing = random.uniform(0.4, 3, len(shape))
        images = [np.digitize(ndimage.gaussian_filter(random.normal(size=shape), 1), [0, 0.1]) for _ in range(2)]
        for label, row in score(route, *images, spacing, weighting="area", tolerance=[1.7, 3.1]).items():
            theirs = peer.compute_surface_distances(*(image == label for image in images), spacing)
            means = row["reference_to_prediction"]["mean"], row["prediction_to_reference"]["mean"]
            assert means == pytest.approx(peer.compute_average_surface_distance(theirs))
            assert row["hausdorff"] == pytest.approx(peer.compute_robust_hausdorff(theirs, 100))
            assert row["hausdorff95"] == pytest.approx(peer.compute_robust_hausdorff(theirs, 95))
            assert row["prediction_area"] == pytest.approx(theirs["surfel_areas_pred"].sum())
            dices = {mm: peer.compute_surface_dice_at_tolerance(theirs, mm * 1.00001) for mm in (1.7, 3.1)}
            assert row["surface_dice_at"] == pytest.approx(dices)
            assert row["surface_dice"] == row["surface_dice_at"][1.7]


def test_the_spine_has_its_known_figures(host):
    rows = surface_distances(*spine(), weighting="area", **host.options)
    names = "hausdorff", "hausdorff95", "assd", "surface_dice"
    assert figures(rows[2], *names) == pytest.approx([4.131569, 0.585940, 0.127255, 0.973604], abs=1e-6)
    assert figures(rows[26], *names) == pytest.approx([3.351615, 0.585940, 0.151541, 0.972748], abs=1e-6)
    assert rows[2]["reference_area"] == pytest.approx(5909.921, abs=1e-3)
    (region,) = surface_distances(*spine(), regions={"three": [2, 3, 4]}, **host.options).values()
    found = figures(region, "dice", "hausdorff", "assd", "surface_dice")
    assert found == pytest.approx([0.960731, 4.131569, 0.114982, 0.978950], abs=1e-6)


def test_one_voxel_is_an_octahedron(host):
    voxel = np.pad([[[1]]], 1)
    assert score(host, voxel, voxel, weighting="area")[1]["reference_area"] == pytest.approx(math.sqrt(3))


@pytest.mark.parametrize("weighting", ["voxels", "area"])
def test_regions_equal_their_masks(route, weighting):
    images = np.random.default_rng(3).integers(0, 4, (2, 9, 8, 7))
    regions = {"whole": [1, 2, 3], "core": (2, 3), "one": 3}
    rows = score(route, *images, labels=[1], regions=regions, tolerance={"core": 0, None: 2}, weighting=weighting)
    assert list(rows) == [1, *regions]
    for name, labels in regions.items():
        mask = score(route, *np.isin(images, labels), tolerance=0 if name == "core" else 2, weighting=weighting)[1]
        assert rows[name] == mask | {"label": name, "prediction_label": name}


@pytest.mark.filterwarnings("error:the reference")
@pytest.mark.parametrize("weighting", ["voxels", "area"])
def test_a_perfect_prediction_stays_perfect_around_ignored_voxels(route, weighting):
    truth = np.pad(np.ones((8, 6, 6), "u1"), 2)
    half, thirds = truth.copy(), truth.copy()
    half[6:] = thirds[1::3] = thirds[2::3] = 4
    rows = score(route, half, truth, ignore=4, weighting=weighting)
    assert list(rows) == [1]
    assert figures(rows[1], "dice", "hausdorff", "reference_voxels", "prediction_voxels") == [1, 0, 144, 144]
    # Every corner of a single slice touches an ignored voxel.
    with pytest.warns(match="weight by voxels") if weighting == "area" else contextlib.nullcontext():
        row = score(route, thirds, truth, ignore=4, weighting=weighting)[1]
    assert figures(row, "dice", "hausdorff") == pytest.approx(
        [1, 0 if weighting == "voxels" else math.nan], nan_ok=True
    )


def test_overlaps_volumes_and_places_are_in_array_order(route):
    reference, prediction = np.zeros((2, 2, 3, 4, 9), "u1")
    reference[:, 1, 2, :4] = prediction[:, 1, 2, 1:3] = prediction[1, 0, 3, 8] = 1
    first, second = (
        rows[1] for rows in score(route, reference, prediction, (2, 1, 5), axes=(1, 2, 3), return_points=True)
    )
    assert figures(first, "iou", "precision", "recall", "reference_ml") == [0.5, 1, 0.5, 0.04]
    assert figures(first, "hausdorff_index", "hausdorff_on") == [(1, 2, 0), "reference"]
    assert figures(second, "hausdorff_index", "hausdorff_on") == [(0, 3, 8), "prediction"]
    points = second["prediction_points"]
    assert points["indices"].tolist() == [[0, 3, 8], [1, 2, 1], [1, 2, 2]]
    assert points["distances"] == pytest.approx([math.sqrt(630), 0, 0])
    assert points["weights"].tolist() == [1, 1, 1]


def test_a_nibabel_images_place_is_in_array_order():
    nibabel = pytest.importorskip("nibabel")
    reference, prediction = np.zeros((2, 3, 4, 5), "u1")
    reference[0, 0, 0] = prediction[0, 0, 0] = prediction[1, 2, 4] = 1
    images = (nibabel.Nifti1Image(image, np.diag([2, 5, 10, 1])) for image in (reference, prediction))
    assert figures(surface_distances(*images)[1], "hausdorff_index", "prediction_ml") == [(1, 2, 4), 0.2]


def test_a_missed_label_keeps_its_points_and_has_no_place(host):
    row = score(host, [[[0, 1]] * 2] * 2, np.zeros((2, 2, 2)), return_points=True)[1]
    assert figures(row, "precision", "recall", "hausdorff_index", "hausdorff_on", "reference_ml") == [0, 0, *[None] * 3]
    assert row["reference_points"]["distances"].tolist() == [math.inf] * 4
    assert row["prediction_points"]["indices"].shape == (0, 3)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"weighting": "faces"}, ValueError, "'voxels' or 'area'"),
        ({"regions": [1, 2]}, TypeError, "a dict from names to labels"),
        ({"regions": {1: [1, 2]}}, TypeError, "a dict from names to labels"),
        ({"regions": {"a": []}}, ValueError, 'region "a" has no labels'),
        ({"regions": {"a": [1.5]}}, ValueError, "whole numbers"),
        ({"regions": {"a": [1]}, "tolerance": {"b": 1}}, ValueError, "'b', which is no region"),
        ({"ignore": 0}, ValueError, "is the background"),
        ({"ignore": [3, 4]}, TypeError, "give a number"),
        ({"tolerance": []}, ValueError, "at least one"),
        ({"tolerance": [1, -1]}, ValueError, "the tolerance is -1"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        surface_distances([0, 1], [0, 1], **options)


def test_a_spike_on_a_region_is_found_by_area():
    reference = np.zeros((20, 40, 40), np.uint8)
    reference[5:15, 10:30, 10:30] = 1
    reference[8:12, 15:25, 15:25] = 2
    prediction = reference.copy()
    prediction[10, 20, 30:34] = 1
    options = {"regions": {"whole": [1, 2], "core": [2]}, "weighting": "area", "tolerance": [1, 5]}
    whole = surface_distances(reference, prediction, (2.5, 1, 1), **options)["whole"]
    assert (whole["hausdorff"], whole["hausdorff_index"], whole["reference_ml"]) == (4, (9.5, 19.5, 33.5), 10)
    assert whole["surface_dice_at"][5] == 1
