"""The Dask forms of the surface map, opening and closing, with their tasks run in this thread."""

import pickle

import gpudistance
import numpy as np
import pytest
import shapes
from chunked import computed, da, dask, lazy, uneven, unreadable
from numpy.testing import assert_allclose, assert_array_equal
from oracles import random_shape, signed
from routes import cases
from test_docs import snippet

pytestmark = pytest.mark.filterwarnings("ignore:.*under the spacing")
JOBS = pytest.mark.parametrize(("name", "oracle"), [("opening", shapes.opened), ("closing", shapes.closed)])


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(lazy._chunks, "_LITTLE_WASTE", np.inf)
    with dask.config.set({"scheduler": "synchronous", "array.chunk-size": "1B"}):
        yield


def test_the_surface_map_agrees_with_a_tree_over_the_crossings(host):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        shape = random_shape(rng, 3, 900)
        grey = rng.random(shape) ** rng.choice([0.05, 1, 50])
        image, level = (grey, 0.5) if seed % 2 else (grey > 0.5, None)
        sampling, most = rng.uniform(0.5, 2, len(shape)), rng.choice([0.3, 1, 2.5, 1000])
        options = {"level": level, "max_distance": most, "empty_value": 7, "dtype": float}
        found = computed(host, lazy.signed_distance, uneven(rng, image), sampling, boundary="surface", **options)
        expected = shapes.surface_map(image, np.diag(sampling))
        assert_allclose(found, np.where(np.isinf(expected), 7, expected.clip(-most, most)), atol=1e-12, err_msg=seed)


def test_the_surface_map_needs_a_limit_unless_the_spatial_axes_are_whole():
    grey = np.random.default_rng(0).random((4, 9, 8))
    image = da.from_array(grey, (1, 9, 8))
    found = lazy.signed_distance(image, boundary="surface", level=0.9, axes=(1, 2)).compute()
    assert_allclose(found, [shapes.surface_map(plane, np.eye(2), 0.9) for plane in grey], atol=1e-6)
    with pytest.raises(ValueError, match="give a max_distance, or rechunk"):
        lazy.signed_distance(image, boundary="Surface", level=0.9)


@pytest.mark.parametrize("boundary", ["contour", "between"])
def test_a_level_is_compared_as_in_memory(boundary):
    """A float32 voxel that was set to the level is not above it, although 0.1 is rounded up."""
    grey = np.random.default_rng(0).choice(np.float32([0.1, 0.2, np.nan]), (9, 8), p=[0.2, 0.7, 0.1])
    expected = signed(grey > 0.15, 1, boundary)
    found = lazy.signed_distance(da.from_array(grey, 3), boundary=boundary, level=0.1)
    assert_allclose(found.compute(), expected, rtol=1e-6)
    assert_allclose(gpudistance.signed_distance(grey, boundary=boundary, level=0.1), expected, rtol=1e-6)


@JOBS
def test_smoothing_agrees_with_brute_force(host, name, oracle):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        labels = shapes.blobs(rng, random_shape(rng, 3))
        sampling, mm, chosen = rng.choice([0.5, 1, 2], labels.ndim), rng.choice([1, 1.5, 2.3]), [(1, 2, 3), (2, 9)]
        found = computed(host, getattr(lazy, name), uneven(rng, labels), mm, sampling, labels=chosen[seed % 2])
        assert_array_equal(found, oracle(labels, np.diag(sampling), mm, chosen[seed % 2]), seed, strict=True)


@JOBS
def test_an_ellipsoid_in_a_batch_with_another_background(name, oracle):
    labels = shapes.blobs(np.random.default_rng(0), (20, 3, 24))
    found = getattr(lazy, name)(da.from_array(labels + 5, (4, 2, 5)), (1, 2), axes=(2, 0), background=5).compute()
    for item in range(3):
        assert_array_equal(found[:, item], oracle(labels[:, item], np.diag([0.5, 1]), 1) + 5)


def test_the_far_side_of_the_ball_is_seen_from_another_chunk():
    gap = np.array([0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0])
    assert lazy.closing(da.from_array(gap, 1), 2).compute().tolist() == [0] * 4 + [1] * 6 + [0] * 5
    assert lazy.opening(da.from_array(1 - gap, 1), 2).compute().tolist() == [1] * 4 + [0] * 6 + [1] * 5


def test_different_calls_give_different_keys_and_can_be_pickled():
    image = da.from_array(np.array([0, 1, 0, 1, 0, 0]), 2)
    calls = [
        lazy.opening(image, 1),
        lazy.closing(image, 1.5),
        *(lazy.margin(image, 1, boundary=boundary) for boundary in ("between", "surface")),
        *(lazy.signed_distance(image, level=level) for level in (0.2, 0.7)),
        lazy.closing(image, 1),
    ]
    assert len({call.name for call in calls}) == len(calls)
    assert pickle.loads(pickle.dumps(calls[-1])).compute().tolist() == [0, 1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("opening", {"mm": -1}, "radius"),
        ("closing", {"mm": np.inf}, "radius"),
        ("closing", {"mm": (1, 2, 3)}, "mm has 3 numbers"),
        ("opening", {"mm": 1, "labels": 256}, "uint8 image cannot hold"),
        ("margin", {"mm": 1, "boundary": "contour"}, "give 'between' or 'surface'"),
        ("signed_distance", {"level": 0.5, "labels": 1}, "level"),
    ],
)
def test_bad_input_is_refused_when_the_graph_is_built(name, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        getattr(lazy, name)(unreadable(), **options)


def test_the_manuals_snippet():
    names = snippet("docs/dask.md", "gpudistance.dask.closing")
    assert names["closed"].compute().tolist() == [0, 1, 1, 1, 1, 0, 0, 0, 2, 2, 2, 0]
    assert names["opened"].compute().tolist() == [0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0]
    assert names["signed"].compute().tolist() == [0.5, -0.5, 0.5, 0.5, -0.5, 0.5, 1.5, 0.5, -0.5, -1.5, -0.5, 0.5]
