"""The Dask form of margins, with its tasks run in this thread."""

import pickle
import warnings

import gpudistance
import numpy as np
import oracles
import pytest
from chunked import computed, da, dask, lazy, random_labels, uneven, unreadable
from numpy.testing import assert_allclose, assert_array_equal
from routes import cases
from test_docs import snippet

pytestmark = pytest.mark.filterwarnings("ignore:.*margin (under|is cut off)")
REACH = 1 + 1e-5


@pytest.fixture(autouse=True, params=["apart", "joined"])
def _small_blocks(request, monkeypatch):
    if request.param == "apart":
        monkeypatch.setattr(lazy._chunks, "_LITTLE_WASTE", np.inf)
    with dask.config.set({"scheduler": "synchronous", "array.chunk-size": "1B"}):
        yield


def test_growing_and_shrinking_agree_with_brute_force(host):
    for seed in cases(40):
        rng = np.random.default_rng(seed)
        labels = random_labels(rng)
        sampling, (low, high) = rng.uniform(0.5, 2, labels.ndim), rng.choice([0, 1, 2.5, 4], (2, labels.ndim))
        image, mm, axes = uneven(rng, labels), np.transpose([low, high]), range(labels.ndim)

        grown = computed(host, lazy.margin, image, mm, sampling, axes=axes)
        costs = np.array([oracles.margin_costs(labels == label, sampling, low, high) for label in (1, 2, 3)])
        gained = (labels == 0) & (costs.min(0) <= REACH)
        assert_array_equal(grown[~gained], labels[~gained], seed)
        own = np.select([grown == label for label in (1, 2, 3)], costs, np.inf)
        assert_allclose(own[gained], costs.min(0)[gained], rtol=1e-6, err_msg=seed)

        shrunk = computed(host, lazy.margin, image, -mm, sampling, axes=axes)
        lost = [(labels == k) & (oracles.margin_costs(labels != k, sampling, high, low) <= REACH) for k in (1, 2, 3)]
        assert_array_equal(shrunk, np.where(np.any(lost, 0), 0, labels), seed)


@pytest.mark.parametrize("boundary", ["between", "surface"])
def test_every_option_gives_the_result_of_the_call_in_memory(host, boundary):
    for seed in cases(80):
        rng = np.random.default_rng(1000 + seed)
        labels, sign = random_labels(rng), rng.choice([1, 1, -1])
        axes = rng.permutation(labels.ndim)[: rng.integers(1, labels.ndim + 1)].tolist()
        axes = axes[:3] if boundary == "surface" else axes
        options = {"sampling": rng.choice([1, 0.7]), "axes": axes, "boundary": boundary}
        options |= {"overwrite": rng.random() < 0.5, "shell": rng.random() < 0.3}
        one, other = sign * rng.choice([0, 1, 2.1, 3, 1e30], 2)
        options |= [
            {"mm": one},
            {"mm": one, "background": 2},
            {"mm": one, "labels": [1, 3]},
            {"mm": {3: one, 1: other}},
        ][seed % 4]
        found = computed(host, lazy.margin, uneven(rng, labels), **options)
        assert_array_equal(found, gpudistance.margin(labels, **options, backend="cpu"), seed, strict=True)


@pytest.mark.parametrize("mm", [1.8, 1.8 * (1 - 9e-6)])
def test_a_voxel_just_at_the_margin_is_reached_from_another_chunk(mm):
    image = da.from_array(np.array([0, 0, 5, 0, 0, 0, 0, 0, 0, 0]), ((5, 5),))
    assert lazy.margin(image, mm, 0.6).compute().tolist() == [5] * 6 + [0] * 4


def test_a_margin_from_the_surface_reaches_half_a_voxel_further_into_another_chunk():
    image = da.from_array(np.array([0, 0, 0, 5, 0, 0, 0, 0, 0, 0]), ((5, 5),))
    assert lazy.margin(image, 1.5, boundary="surface").compute().tolist() == [0] + [5] * 5 + [0] * 4


def test_warnings_are_about_the_whole_array_and_come_with_the_call():
    labels = np.full((12, 12), 9)
    labels[5, 5] = 1
    with pytest.warns(RuntimeWarning) as caught:
        result = lazy.margin(da.from_array(labels, 3), 2, (3, 1), background=9)
    assert [str(each.message) for each in caught] == [
        "a margin under the spacing moves nothing: 2 along axis 0 (spacing 3)"
    ]
    labels[5, 3:8] = 1
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert_array_equal(result.compute(), labels)


def test_float_labels_are_rounded_and_probabilities_are_refused():
    assert lazy.margin(da.from_array([0, 0, 0, 2.001, 0, 0], 3), 1).compute().tolist() == [0, 0, 2, 2, 2, 0]
    with pytest.raises(ValueError, match="probability map"):
        lazy.margin(da.from_array([0, 0, 0, 0.7], 2), 1).compute()


@pytest.mark.parametrize("background", [0.5, np.inf, 7])
def test_a_background_that_the_image_lacks_is_no_error(background):
    labels = np.array([0, 0, 1, 1, 1, 0], "f2")
    found = lazy.margin(da.from_array(labels, 2), 1, labels=1, overwrite=True, background=background)
    assert found.compute().tolist() == [0, 1, 1, 1, 1, 1]


def test_a_mask_stays_a_mask_and_iterators_are_read_once():
    mask = np.eye(5, dtype=bool)[2]
    found = lazy.margin(da.from_array(mask, 2), iter([(2, 0)]), iter([2]), labels=iter([True]), axes=iter([0]))
    assert_array_equal(found.compute(), np.array([False, True, True, False, False]), strict=True)


@pytest.mark.parametrize(("shape", "expected"), [((), (1,)), ((0,), (0,)), ((4, 0, 3), (4, 0, 3))])
def test_arrays_without_axes_or_voxels(shape, expected):
    assert_array_equal(lazy.margin(da.ones(shape, chunks=2), 1).compute(), np.ones(expected), strict=True)


def test_the_same_call_gives_the_same_keys_and_can_be_pickled():
    def call(mm=1, **options):
        return lazy.margin(da.from_array(np.array([0, 0, 1, 0, 0, 0, 2, 0]), 2), mm, **options)

    with dask.config.set({"tokenize.ensure-deterministic": True}):
        assert call().name == call().name
        others = [
            {},
            {"mm": 1.5},
            {"mm": {1: 1}},
            {"sampling": 0.9},
            {"shell": True},
            {"overwrite": True},
            {"labels": 1},
        ]
        assert len({call(**options).name for options in others}) == len(others)
    assert pickle.loads(pickle.dumps(call())).compute().tolist() == [0, 1, 1, 1, 0, 2, 2, 2]


@pytest.mark.parametrize(
    ("image", "options", "words"),
    [
        (np.ones((3, 3)), {}, "numpy.ndarray; give a Dask array"),
        (unreadable(object), {}, "holds Python objects"),
        (unreadable(complex), {}, "can only be a mask"),
        (da.ones((4, 4, 4, 4)), {}, "only three can be space"),
        (unreadable(), {"mm": (1, -1)}, "mixed signs"),
        (unreadable(), {"mm": np.inf}, "give finite margins"),
        (unreadable(), {"mm": (1, 2, 3)}, "mm has 3 numbers"),
        (unreadable(), {"mm": {"left": 1}}, "anatomical sides"),
        (unreadable(), {"labels": [256]}, "uint8 image cannot hold"),
        (unreadable(), {"background": -1}, "uint8 image cannot hold"),
        (unreadable(), {"background": 1e30}, "uint8 image cannot hold"),
        (unreadable(), {"sampling": 0}, "sampling has 0"),
        (unreadable(), {"shell": "yes"}, "shell is 'yes'"),
        (unreadable(), {"gpu_memory": 100}, "the least that works is"),
        (unreadable(), {"out": np.empty((6, 6))}, "'out'"),
    ],
)
def test_bad_input_is_refused_when_the_graph_is_built(image, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        lazy.margin(image, **{"mm": 1} | options)


def test_building_computes_nothing_and_needs_no_gpu():
    assert lazy.margin(unreadable("i2"), 1, backend="cuda", device=99).dtype == np.int16


def test_the_manuals_snippet():
    names = snippet("docs/dask.md", "gpudistance.dask.margin")
    assert_array_equal(names["grown"].compute(), [1, 1, 1, 1, 1, 1, 0, 2, 2, 2, 2, 2])
