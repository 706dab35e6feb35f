"""`gpudistance.dropin.surface_distance`, beside DeepMind's package."""

import inspect

import numpy as np
import pytest
from gpudistance.dropin import surface_distance as ours
from models import REAL, parameters, random_grid, random_mask, real_masks, with_warnings
from numpy.testing import assert_allclose
from routes import Route, cases
from test_docs import check_examples, snippet

SQUARE = np.pad(np.ones((3, 3), bool), 2)


@pytest.fixture
def theirs(monkeypatch):
    # For an empty mask, the package uses two names that NumPy 2 has removed.
    monkeypatch.setitem(vars(np), "Inf", np.inf)
    monkeypatch.setitem(vars(np), "NaN", np.nan)
    return pytest.importorskip("surface_distance")


@pytest.fixture(params=["numpy-cpu", "cupy-cuda"])
def put(request):
    return Route(request.param).put


def assert_same(ours, theirs):
    """Each is a result with its warnings."""
    assert type(ours[0]) is type(theirs[0])
    assert_allclose(ours[0], theirs[0], rtol=1e-9)
    assert ours[1] == theirs[1]


def check(theirs, put, reference, prediction, spacing):
    found = ours.compute_surface_distances(put(reference), put(prediction), spacing)
    expected, _ = with_warnings(theirs.compute_surface_distances, reference, prediction, spacing)
    assert list(found) == list(expected)
    for distances, areas in (
        ("distances_gt_to_pred", "surfel_areas_gt"),
        ("distances_pred_to_gt", "surfel_areas_pred"),
    ):
        assert type(found[distances]) is type(found[areas]) is np.ndarray
        assert_allclose(found[distances], expected[distances], rtol=1e-12, strict=True)
        # Rounding decides the order of equally distant elements, so those are put in the order of their areas.
        ties = np.cumsum(np.diff(np.nan_to_num(expected[distances]), prepend=0) > 1e-9)
        in_order = (one[areas][np.lexsort((one[areas], ties))] for one in (found, expected))
        assert_allclose(*in_order, rtol=1e-9, strict=True)

    calls = [("compute_average_surface_distance",)]
    calls += [("compute_robust_hausdorff", percent) for percent in (0, 61.3, 95, 100)]
    for tolerance in (0, 1, spacing[0], 2 * spacing[-1]):
        calls += [("compute_surface_overlap_at_tolerance", tolerance), ("compute_surface_dice_at_tolerance", tolerance)]
    for name, *arguments in calls:
        assert_same(
            with_warnings(getattr(ours, name), found, *arguments),
            with_warnings(getattr(theirs, name), expected, *arguments),
        )
    assert_same(
        with_warnings(ours.compute_dice_coefficient, put(reference), put(prediction)),
        with_warnings(theirs.compute_dice_coefficient, reference, prediction),
    )


def test_the_functions_and_their_signatures_are_the_packages(theirs):
    functions = dict(inspect.getmembers(theirs, inspect.isfunction))
    assert sorted(functions) == ours.__all__
    for name, function in functions.items():
        assert parameters(getattr(ours, name)) == parameters(function)


@pytest.mark.parametrize("rank", [2, 3])
def test_random_masks(theirs, put, rank):
    for seed in cases(40):
        rng = np.random.default_rng([seed, rank])
        shape, spacing = random_grid(rng, rank)
        check(theirs, put, random_mask(rng, shape), random_mask(rng, shape), spacing)


@pytest.mark.parametrize("shape", [(1, 1), (4, 5), (1, 1, 1), (1, 4, 5), (3, 4, 5)])
def test_empty_and_full_masks(theirs, put, shape):
    for fills in ((False, False), (False, True), (True, False), (True, True)):
        check(theirs, put, *(np.full(shape, fill) for fill in fills), (0.7, 1.1, 2.5)[: len(shape)])


@pytest.mark.parametrize("name", REAL)
def test_real_masks(theirs, put, name):
    references, predictions, spacing = real_masks(name)
    check(theirs, put, references[0], predictions[0], spacing)


def test_the_spine_has_its_known_figures():
    references, predictions, spacing = real_masks("spine")
    found = ours.compute_surface_distances(references[0], predictions[0], spacing)
    figures = [
        *(ours.compute_robust_hausdorff(found, percent) for percent in (100, 95)),
        *ours.compute_average_surface_distance(found),
        ours.compute_surface_dice_at_tolerance(found, 1),
    ]
    assert_allclose(figures, [4.131569, 0.585940, 0.120256, 0.134229, 0.973604], atol=1e-6)


@pytest.mark.parametrize("spacing", [(1.5, 1.5, 2), (0.8, 0.8, 3), (0.7, 0.7, 2.5), (5, 0.75, 1), (0.1, 0.1, 0.7)])
def test_distances_that_equal_a_round_tolerance_fall_on_the_packages_side(theirs, spacing):
    masks = np.random.default_rng(0).random((2, 12, 12, 12)) < 0.01
    found = ours.compute_surface_distances(*masks, spacing)
    expected, _ = with_warnings(theirs.compute_surface_distances, *masks, spacing)
    for tolerance in (0.3, 1, 1.25, 2, 2.1, 2.4, 2.5, 3, 5):
        assert ours.compute_surface_dice_at_tolerance(found, tolerance) == pytest.approx(
            theirs.compute_surface_dice_at_tolerance(expected, tolerance), rel=1e-9
        )


def test_a_tolerance_has_no_slack():
    found = ours.compute_surface_distances(SQUARE, np.roll(SQUARE, 1, 0), (1.0000001, 1.0000001))
    assert ours.compute_surface_dice_at_tolerance(found, 1) < ours.compute_surface_dice_at_tolerance(found, 1.001) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((SQUARE.tolist(), SQUARE, (1, 1)), "mask_gt is a builtins.list"),
        ((SQUARE, SQUARE.astype("u1"), (1, 1)), "mask_pred is uint8; give an array of bools"),
        ((SQUARE[0], SQUARE[0], (1,)), r"mask_gt has the shape \(7,\); give a mask with two or three axes"),
        ((SQUARE, SQUARE[None], (1, 1)), r"mask_pred has the shape \(1, 7, 7\), and mask_gt \(7, 7\)"),
        ((SQUARE, SQUARE, (1, 1, 1)), "spacing_mm has 3 numbers"),
    ],
)
def test_what_the_package_refuses_is_refused(theirs, arguments, words):
    with pytest.raises(ValueError):
        theirs.compute_surface_distances(*arguments)
    with pytest.raises(ValueError, match=words):
        ours.compute_surface_distances(*arguments)


def test_the_examples_hold(theirs):
    check_examples(ours, "")
    names = snippet("docs/drop-ins.md", "compute_robust_hausdorff(")
    expected, _ = with_warnings(theirs.compute_surface_distances, names["truth"], names["guess"], (2.5, 0.7, 0.7))
    assert names["hd95"] == pytest.approx(theirs.compute_robust_hausdorff(expected, 95))
    assert names["nsd"] == pytest.approx(theirs.compute_surface_dice_at_tolerance(expected, 1))
