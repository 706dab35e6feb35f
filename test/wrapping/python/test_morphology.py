"""Opening and closing."""

import numpy as np
import pytest
import shapes
from gpudistance import closing, opening
from numpy.testing import assert_array_equal
from oracles import random_shape
from routes import cases
from test_docs import snippet
from test_peers import middle, read

pytestmark = pytest.mark.filterwarnings("ignore:.*under the spacing")
JOBS = pytest.mark.parametrize(("function", "oracle"), [(opening, shapes.opened), (closing, shapes.closed)])
LABELS = shapes.blobs(np.random.default_rng(0), (9, 12, 14))


@pytest.mark.parametrize(
    ("function", "image", "expected"),
    [
        (closing, [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0], [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0]),
        (closing, [0, 1, 1, 0, 1, 1, 0, 0, 0, 2], [0, 1, 1, 1, 1, 1, 0, 0, 0, 2]),
        (opening, [0, 1, 1, 1, 0, 2, 2, 0], [0, 1, 1, 1, 0, 0, 0, 0]),
    ],
)
def test_the_known_answers(route, function, image, expected):
    assert_array_equal(route(function, np.int16(image), 1), np.int16(expected), strict=True)


def check_beside_scikit_image(host, mask, mm, spacing):
    """It has no slack, and it does not pad."""
    peer = pytest.importorskip("skimage.morphology")
    expected = peer.isotropic_opening(mask, mm * shapes.SLACK, spacing=spacing)
    assert_array_equal(host.call(opening, mask, mm, spacing), expected, strict=True)
    width = int(mm / min(spacing)) + 2
    expected = peer.isotropic_closing(np.pad(mask, width), mm * shapes.SLACK, spacing=spacing)
    assert_array_equal(np.pad(host.call(closing, mask, mm, spacing), width), expected, strict=True)


def test_random_masks_give_scikit_images_result(host):
    for seed in cases(30):
        rng = np.random.default_rng(seed)
        mask = shapes.blobs(rng, rng.integers(8, 24, rng.integers(2, 4)), 1) != 0
        # Without a place for the ball, scikit-image measures to a point outside the array.
        mask[(slice(7),) * mask.ndim] = True
        mask.flat[-1] = False
        check_beside_scikit_image(host, mask, rng.uniform(0.8, 3), rng.uniform(0.7, 2, mask.ndim) ** (seed % 2))


@pytest.mark.parametrize("name", ["spine_ref.nii.gz", "brain_atlas.nrrd"])
def test_real_masks_give_scikit_images_result(host, name):
    labels, spacing = read(name)
    check_beside_scikit_image(host, middle(labels, 4e5) != 0, 3.5, spacing)


@JOBS
def test_labels_agree_with_brute_force(host, function, oracle):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        labels = shapes.blobs(rng, random_shape(rng, 3)).astype(rng.choice(["u1", "i8", "f4"]))
        labels.flat[0] = 3
        spacing, mm = rng.choice([0.5, 1, 2], labels.ndim), rng.choice([0, 1, 1.5, 2.3])
        chosen = [3] if seed % 3 == 0 else None
        found = host.call(function, np.asfortranarray(labels) if seed % 2 else labels, mm, spacing, labels=chosen)
        assert_array_equal(found, oracle(labels, np.diag(spacing), mm, chosen or (1, 2, 3)), seed, strict=True)


@JOBS
def test_the_radii_of_an_ellipsoid_are_in_array_order(host, function, oracle):
    expected = oracle(LABELS, np.diag([1, 0.25, 0.5]), 1)
    assert_array_equal(host.call(function, LABELS, (1, 4, 2)), expected)
    assert_array_equal(host.call(function, LABELS, (2, 1, 4), axes=(2, 0, 1)), expected)
    assert_array_equal(host.call(function, LABELS[None], iter((1, 4, 2))), expected[None])


@JOBS
def test_a_batch_and_a_radius_of_0_leave_the_slices_apart(host, function, oracle):
    expected = [oracle(plane, np.eye(2), 2) for plane in LABELS]
    assert_array_equal(host.call(function, LABELS, 2, axes=(1, 2)), expected)
    assert_array_equal(host.call(function, LABELS, (0, 2, 2)), expected)


@JOBS
def test_another_background_and_out(writable, function, oracle):
    image = writable.put(LABELS + 5)
    assert writable.call(function, image, 1.5, background=5, out=image) is image
    assert_array_equal(writable.get(image), oracle(LABELS, np.eye(3), 1.5) + 5)


@pytest.mark.parametrize("function", [opening, closing])
def test_a_radius_under_the_spacing_gets_a_warning_that_names_the_axis(function):
    with pytest.warns(RuntimeWarning, match=r"axis 0 \(spacing 3\)"):
        function(LABELS, 2, (3, 1, 1))


@pytest.mark.parametrize("function", [opening, closing])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        *(({"mm": mm}, "radius") for mm in (-1, np.inf, np.nan, (1, -1, 1))),
        ({"mm": "2"}, "mm is '2'; give a number"),
        ({"mm": (1, 2)}, "mm has 2 numbers"),
        ({"mm": [(1, 2), 1, 1]}, "give a number"),
        ({"mm": {1: 2}}, "choose the labels with labels="),
        ({"mm": {"x": 2}}, "an array's axes have no names"),
        ({"labels": [1, 7]}, "7"),
        ({"image": LABELS / 255}, "label"),
        ({"image": np.ones((2, 2, 2, 2))}, "axes="),
        ({"image": np.ones((2, 1, 4, 4))}, "axes="),
        ({"out": np.zeros(LABELS.shape, "f4")}, "it must be uint8"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(function, options, words):
    image = options.get("image", LABELS)
    arguments = {"image": image, "mm": 1, "out": np.zeros_like(image)} | options
    with pytest.raises((TypeError, ValueError), match=words):
        function(**arguments)
    assert not arguments["out"].any()


def test_the_manuals_snippet():
    names = snippet("docs/shape.md", "gpudistance.opening(")
    assert names["opened"].tolist() == [0, 1, 1, 1, 0, 0, 0, 0, 0]
    assert names["closed"].tolist() == [0, 1, 1, 1, 1, 1, 0, 2, 0]
