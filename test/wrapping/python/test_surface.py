"""Signed maps and margins that measure to the crossings."""

import numpy as np
import pytest
import shapes
from gpudistance import margin, signed_distance
from numpy.testing import assert_allclose, assert_array_equal
from oracles import random_shape, signed
from routes import cases
from test_docs import snippet

pytestmark = pytest.mark.filterwarnings("ignore:.*margin (under|is cut off)")


def test_the_known_answers(route):
    found = route(signed_distance, [0, 0, 1, 1, 1, 0, 0], boundary="surface")
    assert found.tolist() == [1.5, 0.5, -0.5, -1.5, -0.5, 0.5, 1.5]
    found = route(signed_distance, [0, 0.25, 1, 1], boundary="Surface", level=0.5)
    assert_allclose(found, [1.333333, 0.333333, -0.666667, -1.666667], atol=1e-6)
    assert route(margin, [0, 0, 1, 0, 0], 2, 2.5, boundary="surface").tolist() == [0, 1, 1, 1, 0]
    with pytest.warns(RuntimeWarning, match="moves nothing"):
        assert route(margin, [0, 0, 1, 0, 0], 2, 2.5).tolist() == [0, 0, 1, 0, 0]


def test_the_map_of_a_mask_agrees_with_a_tree_over_its_crossings(host):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        labels = shapes.blobs(rng, random_shape(rng))
        spacing = rng.uniform(0.3, 3, labels.ndim)
        options, inside = [({}, labels != 0), ({"background": 2}, labels != 2), ({"labels": 1}, labels == 1)][seed % 3]
        image = np.asfortranarray(labels) if seed % 2 else labels
        found = host.call(signed_distance, image, spacing, boundary="surface", **options)
        assert_allclose(found, shapes.surface_map(inside, np.diag(spacing)), rtol=1e-6, err_msg=seed)


def test_the_map_of_a_grey_image_agrees_with_a_tree_over_its_crossings(host):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        grey = (rng.random(random_shape(rng)) * 100).astype(rng.choice(["u1", "i2", "f2", "f4", "f8"]))
        if grey.dtype.kind == "f":
            grey.flat[rng.integers(grey.size, size=3)] = np.nan, np.inf, -np.inf
        spacing, level = rng.uniform(0.3, 3, grey.ndim), rng.choice([3, 50.5, 97])
        found = host.call(signed_distance, grey, spacing, boundary="surface", level=level, dtype=float)
        expected = shapes.surface_map(grey, np.diag(spacing), level)
        assert_allclose(found, expected, rtol=1e-12, atol=1e-12, err_msg=seed)


def test_the_other_options_of_a_signed_map_apply(writable):
    grey = np.random.default_rng(0).random((3, 9, 8)) ** 8
    grey[1] = 0
    out = writable.put(np.zeros(grey.shape))
    options = {"axes": (2, 1), "squared": True, "max_distance": 2, "empty_value": 99, "inside_positive": True}
    result = writable.call(
        signed_distance, writable.put(grey), (0.5, 2), boundary="surface", level=0.6, out=out, **options
    )
    assert result is out
    expected = -np.clip([shapes.surface_map(item, np.diag([2, 0.5]), 0.6) for item in grey], -2, 2)
    expected *= abs(expected)
    expected[1] = 99
    assert_allclose(writable.get(out), expected, rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize("boundary", ["contour", "between"])
def test_a_level_gives_the_foreground_for_the_other_boundaries(host, boundary):
    grey = np.random.default_rng(0).random((9, 8))
    grey[4, 4] = np.nan
    found = host.call(signed_distance, grey, (2, 0.5), boundary=boundary, level=0.2)
    assert_allclose(found, signed(grey > 0.2, (2, 0.5), boundary), rtol=1e-6)


@pytest.mark.parametrize(("level", "expected"), [(3, np.inf), (0, -np.inf)])
def test_a_level_that_nothing_crosses_gives_the_empty_result(host, level, expected):
    assert host(signed_distance, [1, 2, 3], boundary="surface", level=level).tolist() == [expected] * 3


@pytest.mark.parametrize(
    ("spacing", "of_mask", "of_smooth_image"),
    [((1, 1, 1), 0.19, 0.03), ((0.8, 0.8, 3), 0.39, 0.06), ((0.98, 0.98, 5), 0.58, 0.12)],
)
def test_the_mean_error_near_a_sphere(host, spacing, of_mask, of_smooth_image):
    """The sphere has a radius of 15 mm. The limits are the errors of a k-d tree over the crossings, to 0.01 mm."""
    rng, errors = np.random.default_rng(0), []
    for _ in range(4):
        places = np.ix_(*((np.arange(-(26 // step), 26 // step + 1) + rng.random() - 0.5) * step for step in spacing))
        truth = np.sqrt(sum(place**2 for place in places)) - 15
        maps = (
            host.call(signed_distance, truth < 0, spacing, boundary="surface"),
            host.call(signed_distance, -truth, spacing, boundary="surface", level=0),
            host.call(signed_distance, truth < 0, spacing, boundary="between"),
        )
        errors.append([abs(found - truth)[abs(truth) <= 8].mean() for found in maps])
    mask, smooth, between = np.mean(errors, 0)
    assert mask < min(of_mask + 0.01, between)
    assert smooth < of_smooth_image + 0.01


def test_margins_from_the_surface_agree_with_brute_force(host):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        labels = shapes.blobs(rng, random_shape(rng, 3, 500))
        sampling, (low, high) = rng.uniform(0.5, 2, labels.ndim), rng.choice([0, 1, 2.5, 4], (2, labels.ndim))
        if seed % 2:
            low = high = np.full(labels.ndim, rng.uniform(0.3, 3))
        mm, surfaces = np.transpose([low, high]), [shapes.crossings(labels == label) for label in (1, 2, 3)]

        grown = host.call(margin, labels, mm, sampling, boundary="surface")
        costs = np.array([shapes.costs_from(points, labels.shape, sampling, low, high) for points in surfaces])
        gained = (labels == 0) & (costs.min(0) <= shapes.SLACK)
        assert_array_equal(grown[~gained], labels[~gained], seed)
        own = np.select([grown == label for label in (1, 2, 3)], costs, np.inf)
        assert_allclose(own[gained], costs.min(0)[gained], rtol=1e-6, err_msg=seed)

        shrunk = host.call(margin, labels, -mm, sampling, boundary="surface")
        costs = [shapes.costs_from(points, labels.shape, sampling, high, low) for points in surfaces]
        own = np.select([labels == label for label in (1, 2, 3)], costs, np.inf)
        assert_array_equal(shrunk, np.where(own <= shapes.SLACK, 0, labels), seed)


def test_a_margin_from_the_surface_takes_the_other_options(host):
    labels = [0, 0, 0, 1, 2, 2, 0, 0, 0]
    assert host(margin, labels, {1: 1.5, 2: 0.5}, boundary="surface").tolist() == [0, 1, 1, 1, 2, 2, 2, 0, 0]
    found = host(margin, labels, 0.5, boundary="surface", labels=1, overwrite=True, shell=True)
    assert found.tolist() == [0, 0, 1, 0, 1, 2, 0, 0, 0]


def test_a_level_crosses_a_bool_image_as_it_crosses_0_and_1():
    assert signed_distance([False, True, True], boundary="surface", level=0.25).tolist() == [0.25, -0.75, -1.75]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: signed_distance([0, 1], boundary="mesh"), "give 'contour', 'between' or 'surface'"),
        (lambda: signed_distance([0, 1], level="0.5"), "level is '0.5'; give a number"),
        (lambda: signed_distance([0, 1], level=np.nan), "level"),
        (lambda: signed_distance([0, 1], level=0.5, labels=1), "level"),
        (lambda: signed_distance([0.2j, 1], level=0.5), "can only be a mask"),
        (lambda: margin([0, 1], 1, boundary="contour"), "boundary is 'contour'; give 'between' or 'surface'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_the_manuals_snippet():
    names = snippet("docs/python.md", "level=0.5")
    assert_allclose(names["signed"], [1.75, 0.75, -0.25, -1.25])
    assert snippet("docs/margins.md", "slices =")["grown"].tolist() == [0, 1, 1, 1, 0]
