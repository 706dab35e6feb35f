"""The Dask forms of the distance maps, with their tasks run in this thread."""

import inspect
import pickle

import gpudistance
import numpy as np
import oracles
import pytest
from chunked import computed, da, dask, lazy, random_labels, uneven, unreadable
from numpy.testing import assert_allclose, assert_array_equal
from routes import cases
from scipy import ndimage
from test_docs import check_examples, snippet

MAPS = ["distance", "distance_transform_edt", "signed_distance"]


@pytest.fixture(autouse=True)
def _small_pieces():
    """Pieces no larger than the input's chunks, so that small arrays take the ways of large ones."""
    with dask.config.set({"scheduler": "synchronous", "array.chunk-size": "1B"}):
        yield


@pytest.fixture
def _in_blocks(monkeypatch):
    """Takes overlapping blocks wherever they fit, although small arrays are quicker in stages, and joins none."""
    monkeypatch.setattr(lazy._graph, "_WORK_OF_STAGES", np.inf)
    monkeypatch.setattr(lazy._chunks, "_LITTLE_WASTE", np.inf)


@pytest.fixture(params=["blocks", "joined blocks", "stages"])
def _each_way(request, monkeypatch):
    """Forces each way of computing a map that has a maximum distance."""
    if request.param == "blocks":
        request.getfixturevalue("_in_blocks")
    monkeypatch.setattr(lazy._graph, "_WORK_OF_STAGES", 0 if request.param == "stages" else np.inf)


def task_names(array):
    return {dask.utils.key_split(name) for name in array.dask.layers}


def test_the_drop_in_equals_scipy_over_uneven_chunks(host):
    for seed in cases(60):
        rng = np.random.default_rng(seed)
        mask = oracles.with_a_zero(rng, oracles.random_shape(rng))
        sampling = rng.uniform(0.3, 3, mask.ndim) if seed % 2 else None
        with dask.config.set({"array.chunk-size": f"{rng.choice([1, 500, 2000, 10**6])}B"}):
            found = computed(host, lazy.distance_transform_edt, uneven(rng, mask), sampling)
        assert found.dtype == np.float64
        assert_allclose(found, ndimage.distance_transform_edt(mask, sampling), rtol=1e-14 * (seed % 2), err_msg=seed)


@pytest.mark.parametrize("site", [(0, 0, 0), (22, 18, 28), (0, 18, 13)])
def test_one_site_many_chunks_away(host, site):
    mask = np.ones((23, 19, 29), bool)
    mask[site] = False
    image = da.from_array(mask, ((0, 3, 7, 0, 0, 1, 6, 6), (5, 5, 9, 0), (4, 9, 2, 0, 7, 7)))
    assert_array_equal(computed(host, lazy.distance_transform_edt, image), ndimage.distance_transform_edt(mask))


def random_options(rng, rank):
    axes = rng.permutation(rank)[: rng.integers(1, rank + 1)].tolist() if rng.random() < 0.4 else list(range(rank))
    return {
        "axes": axes,
        "squared": bool(rng.random() < 0.3),
        "max_distance": [None, None, 0, 1, 2.1, 4, 1000][rng.integers(7)],
        "empty_value": [None, 0, -7.5][rng.integers(3)],
        **[{}, {"background": 2}, {"labels": [1, 3]}][rng.integers(3)],
    }


def random_map(rng):
    if rng.random() < 0.3:
        return "distance", {"to": rng.choice(["foreground", "background"])}
    return "signed_distance", {"boundary": rng.choice(["contour", "between"]), "inside_positive": rng.random() < 0.5}


def by_brute_force(image, sampling, *, axes, squared, max_distance, empty_value, **kind):
    inside = np.isin(image, kind["labels"]) if "labels" in kind else image != kind.get("background", 0)
    last = range(-len(axes), 0)
    items, expected = np.moveaxis(inside, axes, last), np.empty(image.shape)
    for index in np.ndindex(items.shape[: -len(axes)]):
        if "to" in kind:
            values = oracles.nearest(items[index] == (kind["to"] == "foreground"), sampling)[0]
        else:
            values = oracles.signed(items[index], sampling, kind["boundary"]) * (-1 if kind["inside_positive"] else 1)
        is_empty = np.isinf(values).any() and empty_value is not None
        values = values if max_distance is None else values.clip(-max_distance, max_distance)
        np.moveaxis(expected, axes, last)[index] = empty_value if is_empty else values * abs(values) ** int(squared)
    return expected


@pytest.mark.usefixtures("_each_way")
def test_every_option_agrees_with_brute_force(host):
    for seed in cases(120):
        rng = np.random.default_rng(seed)
        labels, (name, kind) = random_labels(rng), random_map(rng)
        options = random_options(rng, labels.ndim) | kind
        sampling = rng.uniform(0.5, 2, len(options["axes"]))
        found = computed(host, getattr(lazy, name), uneven(rng, labels), sampling, **options)
        assert found.dtype == np.float32
        assert_allclose(found, by_brute_force(labels, sampling, **options), rtol=1e-6, err_msg=seed)


@pytest.mark.usefixtures("_each_way")
def test_equal_spacing_gives_the_bits_of_the_call_in_memory(host):
    for seed in cases(120):
        rng = np.random.default_rng(1000 + seed)
        labels, (name, kind) = random_labels(rng), random_map(rng)
        options = random_options(rng, labels.ndim) | kind
        options |= {"sampling": rng.choice([1, 0.7, 40]), "dtype": rng.choice(["f2", "f4", "f8", "i1", "i8"])}
        found = computed(host, getattr(lazy, name), uneven(rng, labels), **options)
        expected = getattr(gpudistance, name)(labels, **options, backend="cpu")
        assert (found.dtype, found.tobytes()) == (expected.dtype, expected.tobytes()), seed


@pytest.mark.parametrize("boundary", ["contour", "between"])
@pytest.mark.parametrize("length", [5000, 70000])
def test_squares_that_float32_cannot_hold_stay_exact_between_stages(host, boundary, length):
    inside = np.zeros((3, length), bool)
    inside[0, 0] = True
    y, x = np.indices(inside.shape)
    expected = (y * y + x * x).astype("f4")
    expected[0, 0] = 0 if boundary == "contour" else -1
    image = da.from_array(inside, (2, length // 3))
    assert_array_equal(computed(host, lazy.signed_distance, image, boundary=boundary, squared=True), expected)


@pytest.mark.parametrize("max_distance", [None, 1])
@pytest.mark.usefixtures("_each_way")
def test_a_contour_sees_the_corner_of_another_chunk(host, max_distance):
    inside = np.ones((6, 6, 6), bool)
    inside[2, 2, 2] = False
    found = computed(host, lazy.signed_distance, da.from_array(inside, 3), max_distance=max_distance)
    assert_allclose(found, oracles.signed(inside, 1, "contour").clip(-(max_distance or np.inf), None), rtol=1e-6)


@pytest.mark.parametrize("max_distance", [2, 7, 25, 1e300])
@pytest.mark.usefixtures("_each_way")
def test_a_block_without_a_site_is_not_an_image_without_one(host, max_distance):
    batch = np.zeros((2, 40), bool)
    batch[1, 0] = True
    image = da.from_array(batch, (1, 4))
    found = computed(host, lazy.distance, image, axes=1, max_distance=max_distance, empty_value=-1, dtype="f8")
    assert_array_equal(found, [np.full(40, -1), np.minimum(np.arange(40), max_distance)])


@pytest.mark.parametrize("dtype", ["u1", "i2", "u8", "i8"])
@pytest.mark.parametrize("empty_value", [None, -1e30, np.nan])
def test_an_integer_result_is_saturated(dtype, empty_value):
    limits = np.iinfo(dtype)
    expected = limits.max if empty_value is None else limits.min if empty_value < 0 else 0
    found = lazy.distance(da.zeros((4, 4), chunks=2), dtype=dtype, empty_value=empty_value).compute()
    assert found.tolist() == [[expected] * 4] * 4


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (np.array([2**64 - 1, 2**64 - 2, 0], "u8"), {"labels": [2**64 - 1, 5]}),
        (np.array([0.1, 0.2, 0.3], "f4"), {"labels": iter([0.1])}),
        (np.array([np.nan, 0.1, 0.1], "f2"), {"background": 0.1}),
        (np.array([np.nan, -0.0, 0.0]), {}),
        (np.array([1j, 0, 0]), {}),
        (np.array([False, True, True]), {"background": 1}),
        (np.array([0, 255, 1], "u1").view(bool), {"background": True}),
        (np.array([255, 0, 0], "u1").view(bool), {"labels": [True]}),
    ],
)
def test_values_are_compared_in_their_own_type(values, options):
    assert lazy.distance(da.from_array(values, 1), **options).compute().tolist() == [0, 1, 2]


@pytest.mark.parametrize(("shape", "expected"), [((), (1,)), ((0,), (0,)), ((4, 0, 3), (4, 0, 3))])
def test_arrays_without_axes_or_voxels(shape, expected):
    found = lazy.distance(da.ones(shape, chunks=2)).compute()
    assert_array_equal(found, np.zeros(expected, "f4"), strict=True)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.usefixtures("_in_blocks")
def test_a_maximum_distance_needs_no_rechunk(name):
    image, function = da.ones((64, 64, 64), chunks=16), getattr(lazy, name)
    assert any("rechunk" in task for task in task_names(function(image)))
    assert not any("rechunk" in task for task in task_names(function(image, max_distance=3, empty_value=0)))


@pytest.mark.usefixtures("_in_blocks")
def test_a_last_chunk_thinner_than_the_overlap_still_goes_by_blocks(host):
    mask = np.random.default_rng(0).random((33, 34, 49)) > 0.002
    image = da.from_array(mask, 16)
    assert "measure_block" in task_names(lazy.distance_transform_edt(image, max_distance=3))
    found = computed(host, lazy.distance_transform_edt, image, max_distance=3)
    assert_array_equal(found, ndimage.distance_transform_edt(mask).clip(None, 3))


@pytest.mark.parametrize("max_distance", [None, 1])
@pytest.mark.parametrize(("threads", "expected"), [(None, 1), (3, 3)])
@pytest.mark.usefixtures("_each_way")
def test_a_task_takes_one_thread_unless_told_otherwise(monkeypatch, max_distance, threads, expected):
    result = lazy.distance(da.ones((8, 8), chunks=4), max_distance=max_distance, threads=threads)
    asked, run = set(), gpudistance._call.Call.run
    monkeypatch.setattr(
        gpudistance._call.Call, "run", lambda call, *given: asked.add(call.engine_options.threads) or run(call, *given)
    )
    result.compute()
    assert asked == {expected}


@pytest.mark.parametrize(("side", "chunk"), [(256, 32), (512, 32), (512, 128), (1024, 64)])
@pytest.mark.parametrize("max_distance", [3, 20])
def test_a_maximum_distance_adds_few_tasks(side, chunk, max_distance):
    image = da.zeros((side,) * 3, dtype="u1", chunks=chunk)
    with dask.config.set({"array.chunk-size": "128MiB"}):
        limited, plain = (len(lazy.distance(image, max_distance=limit).dask) for limit in (max_distance, None))
    # Allow the 27 tasks of one window for every 128³ voxels.
    assert limited <= plain + 27 * side**3 / 128**3


def test_a_maximum_distance_that_would_repeat_much_work_goes_by_stages():
    image = da.zeros((1024,) * 3, dtype="u1", chunks=128)
    assert "measure_block" in task_names(lazy.distance(image, max_distance=16))
    assert "measure_block" not in task_names(lazy.distance(image, max_distance=36))


def test_a_batch_of_whole_items_needs_no_rechunk():
    batch = da.ones((8, 64, 64), chunks=(2, 64, 64))
    assert not any("rechunk" in task for task in task_names(lazy.signed_distance(batch, axes=(1, 2))))


@pytest.mark.parametrize("max_distance", [None, 30])
def test_no_task_gets_a_whole_slice_that_is_too_large(max_distance):
    mask = oracles.with_a_zero(np.random.default_rng(0), (6, 50, 60))
    sizes = []
    with dask.config.set({"array.chunk-size": "8000B"}):
        result = lazy.distance_transform_edt(da.from_array(mask, (3, 17, 15)), max_distance=max_distance)
    with dask.callbacks.Callback(posttask=lambda key, value, *_: sizes.append(getattr(value, "nbytes", 0))):
        found = result.compute(optimize_graph=False)
    # The last task puts the result together.
    assert 2000 < max(size for size in sizes if size != found.nbytes) <= 8000
    assert_array_equal(found, ndimage.distance_transform_edt(mask).clip(0, max_distance))


@pytest.mark.parametrize("max_distance", [None, 2])
@pytest.mark.usefixtures("_each_way")
def test_the_same_call_gives_the_same_keys_and_can_be_pickled(max_distance):
    inside = np.random.default_rng(0).random((12, 12)) < 0.5

    def call(**options):
        return lazy.signed_distance(da.from_array(inside, 4), max_distance=max_distance, **options)

    with dask.config.set({"tokenize.ensure-deterministic": True}):
        assert call().name == call().name
        others = [{}, {"sampling": 2}, {"squared": True}, {"boundary": "between"}, {"dtype": "f8"}, {"empty_value": 0}]
        assert len({call(**options).name for options in others}) == len(others)
    found = pickle.loads(pickle.dumps(call())).compute()
    limit = max_distance or np.inf
    assert_allclose(found, oracles.signed(inside, 1, "contour").clip(-limit, limit), rtol=1e-6)


def test_building_computes_nothing_and_needs_no_gpu():
    assert lazy.signed_distance(unreadable(), backend="cuda", device=99).dtype == np.float32


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize(
    ("image", "options", "words"),
    [
        (unreadable()[unreadable()[:, 0] > 0], {}, "unknown chunk sizes; call its compute_chunk_sizes"),
        (np.ones((3, 3)), {}, "numpy.ndarray; give a Dask array"),
        (unreadable(object), {}, "holds Python objects"),
        (da.ones(2**24 + 1), {}, "sides up to 16777216"),
        (unreadable(), {"sampling": (1, 2, 3)}, "sampling has 3 numbers"),
        (unreadable(), {"sampling": (1, 2), "axes": 0}, "sampling has 2 numbers"),
        (unreadable(), {"sampling": 0}, "sampling has 0"),
        (unreadable(), {"sampling": 1e99}, "choose units"),
        (unreadable(), {"axes": 2}, "axes is 2"),
        (unreadable(), {"max_distance": -1}, "max_distance is -1"),
        (unreadable(), {"empty_value": "none"}, "empty_value is 'none'"),
        (unreadable(), {"backend": "gpu"}, "backend is 'gpu'"),
        (unreadable(), {"device": -1}, "device is -1"),
        (unreadable(), {"threads": 0}, "threads is 0"),
        (unreadable(), {"gpu_memory": 100}, "the least that works is"),
    ],
)
def test_bad_input_is_refused_when_the_graph_is_built(name, image, options, words):
    with pytest.raises(RuntimeError if name == "distance_transform_edt" else (TypeError, ValueError), match=words):
        getattr(lazy, name)(image, **options)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("distance_transform_edt", {"return_indices": True}, "distances alone"),
        ("distance_transform_edt", {"distances": np.empty((6, 6))}, "the result is lazy"),
        ("distance", {"to": "edge"}, "to is 'edge'"),
        ("distance", {"labels": [256]}, "uint8 image cannot hold"),
        ("distance", {"out": np.empty((6, 6))}, "'out'"),
        ("signed_distance", {"boundary": 1}, "boundary is 1"),
        ("signed_distance", {"dtype": "u1"}, "cannot hold a signed distance"),
    ],
)
def test_bad_options_of_one_function_are_refused_too(name, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        getattr(lazy, name)(unreadable(), **options)


@pytest.mark.parametrize("name", lazy.__all__)
def test_the_options_are_those_of_the_call_in_memory(name):
    ours, theirs = (inspect.signature(getattr(module, name)).parameters.values() for module in (lazy, gpudistance))
    described = [
        [(each.name, each.kind, each.default) for each in both if each.name != "out"] for both in (ours, theirs)
    ]
    assert described[0] == described[1]


@pytest.mark.parametrize("name", ["dask", *lazy.__all__])
def test_each_docstring_has_examples_that_hold(name):
    check_examples(lazy, name)


def test_the_manuals_snippet():
    names = snippet("docs/dask.md", "depth = distance_transform_edt(")
    expected = ndimage.distance_transform_edt(names["mask"].compute(), (2.5, 0.7, 0.7))
    assert_allclose(names["depth"].compute(), expected, rtol=1e-14)
    assert_allclose(names["near"].compute(), expected.clip(None, 3), rtol=1e-6)


def test_a_sampling_may_leave_out_axes_of_length_1():
    mask = np.eye(4, dtype="u1")
    found = lazy.distance(da.from_array(mask[None], chunks=2), (2, 3)).compute()
    assert_allclose(found[0], ndimage.distance_transform_edt(mask == 0, (2, 3)), rtol=1e-6)
