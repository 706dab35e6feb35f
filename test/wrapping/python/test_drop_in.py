"""distance_transform_edt beside SciPy's and CuPy's."""

import inspect
import itertools

import numpy as np
import pytest
from gpudistance import distance_transform_edt
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_lead_to_zeros, nearest, random_shape, with_a_zero
from routes import Route, cases
from scipy import ndimage

SAMPLE = with_a_zero(np.random.default_rng(0), (7, 9))


def assert_like_scipy(host, array, *arguments):
    ours = host.call(distance_transform_edt, array, *arguments)
    assert type(ours) is np.ndarray
    assert ours.flags.c_contiguous
    assert_allclose(ours, ndimage.distance_transform_edt(array, *arguments), rtol=1e-14, strict=True)


def test_the_signature_begins_with_scipys():
    def described(function):
        return [(each.name, each.default, each.kind) for each in inspect.signature(function).parameters.values()]

    theirs = described(ndimage.distance_transform_edt)
    assert described(distance_transform_edt)[: len(theirs)] == theirs


def test_random_arrays_equal_scipys(route):
    for seed in cases(12 if route.library == "jax" else 100):
        rng = np.random.default_rng(seed)
        array = with_a_zero(rng, random_shape(rng, most_axes=6, voxels=20000))
        sampling = [None, 0.7, rng.uniform(0.2, 3, array.ndim)][seed % 3]
        distances, indices = route(distance_transform_edt, array, sampling, return_indices=True)
        expected = ndimage.distance_transform_edt(array, sampling)
        assert_allclose(distances, expected, rtol=0 if sampling is None else 1e-14, strict=True, err_msg=f"{seed=}")
        assert indices.dtype == np.int32
        assert_lead_to_zeros(indices, array, expected, sampling)


@pytest.mark.parametrize("sampling", [None, 2, (0.5, 3)])
@pytest.mark.parametrize("flags", list(itertools.product([False, True], repeat=4)))
def test_every_combination_of_arguments_acts_as_in_scipy(writable, sampling, flags):
    array = np.ones((5, 6))
    array[1, 2] = 0  # One zero, so no ties.

    def outcome(function, put, get):
        distances = put(np.full((5, 6), -7.0)) if flags[2] else None
        indices = put(np.full((2, 5, 6), -7, np.int32)) if flags[3] else None
        try:
            result = function(put(array), sampling, flags[0], flags[1], distances, indices)
        except RuntimeError:
            result = "refused"
        parts = [*(result if isinstance(result, tuple) else [result]), distances, indices]
        return [part if part is None or isinstance(part, str) else get(part).tolist() for part in parts]

    def ours(*arguments):
        return writable.call(distance_transform_edt, *arguments)

    assert outcome(ours, writable.put, writable.get) == outcome(ndimage.distance_transform_edt, np.array, np.array)


@pytest.mark.parametrize("order", ["<", ">"])
@pytest.mark.parametrize("code", [*"?bBhHiIlLqQefdgFDG", "m8[s]", "M8[s]"])
def test_any_dtype_in_either_byte_order(host, code, order):
    assert_like_scipy(host, (SAMPLE * 3).astype(np.dtype(code).newbyteorder(order)))


@pytest.mark.parametrize(
    "array",
    [
        [[0, 1, 1], [1, 1, 1]],
        (True, False),
        range(5),
        0,
        np.float32(0),
        np.array(0),
        [256, 0, 65536, -1, 2**40],
        [0.25, 1e-300, np.nan, -0.0, np.inf],
        [1j, 0, 1],
        ["a", "", "b", "c"],
        bytearray(b"\x01\x00\x02"),
        np.ma.masked_equal([1, 0, 1, 2], 2),
        np.array([2, 0, 4], "u1").view(bool),
    ],
    ids=repr,
)
def test_whatever_scipy_takes(host, array):
    assert_like_scipy(host, array)


@pytest.mark.parametrize("sampling", [2, np.float32(0.5), np.array(3), [1, 2], np.array([1, 9, 2])[::2], range(1, 3)])
def test_sampling_in_any_form(host, sampling):
    assert_like_scipy(host, SAMPLE, sampling)


@pytest.mark.parametrize("shape", [(0,), (0, 4), (3, 0, 2), (0, 0)])
def test_empty_arrays(route, shape):
    distances, indices = route(distance_transform_edt, np.zeros(shape), return_indices=True)
    assert (distances.shape, distances.dtype) == (shape, np.float64)
    assert (indices.shape, indices.dtype) == ((len(shape), *shape), np.int32)


@pytest.mark.parametrize("shape", [(2,) * 17, (3, *(1,) * 28, 2, 1, 5)], ids=["17 long axes", "32 axes"])
def test_many_dimensions(host, shape):
    array = np.ones(shape, bool)
    array.flat[[3, 11]] = False
    distances, indices = host(distance_transform_edt, array, return_indices=True)
    expected = nearest(~array)
    assert_array_equal(distances, expected[0])
    assert_array_equal(indices, expected[1])


def test_views_of_any_strides(host):
    base = with_a_zero(np.random.default_rng(1), (12, 14, 70)).astype("i2")
    base[0] = 0
    record = np.zeros(base.shape, "u1,i2")
    record["f1"] = base
    frozen = base.copy()
    frozen.flags.writeable = False
    shifted = np.frombuffer(b"x" + base.tobytes(), "i2", offset=1).reshape(base.shape)
    for view in (
        base.T,
        np.asfortranarray(base),
        base[::-1, :, ::-1],
        base[::2, 1::3, ::5],
        base[:, 3],
        np.broadcast_to(base[:, :1], base.shape),
        np.lib.stride_tricks.sliding_window_view(base[:, 0, 0], 4),
        record["f1"],
        frozen,
        shifted,
    ):
        assert_like_scipy(host, view)


def test_outputs_of_any_strides_and_byte_order(host):
    expected, places = nearest(~SAMPLE)
    for distances, indices in (
        (np.empty((9, 7)).T, np.empty((7, 9, 2), "i4").transpose(2, 0, 1)),
        (np.empty((7, 18))[::-1, ::2], np.empty((2, 7, 9), "i4")[::-1, :, ::-1]),
        (np.empty((7, 9), ">f8"), np.empty((2, 7, 9), ">i4")),
        (np.empty((7, 9), "u1,f8")["f1"], np.empty((2, 7, 9), "u1,i4")["f1"]),
    ):
        assert host.call(distance_transform_edt, SAMPLE, None, True, True, distances, indices) is None
        assert_array_equal(distances, expected)
        assert_array_equal(indices, places)


def test_the_input_can_be_its_own_output(writable):
    array = writable.put(SAMPLE.astype(float))
    writable.call(distance_transform_edt, array, distances=array)
    assert_array_equal(writable.get(array), ndimage.distance_transform_edt(SAMPLE))


def test_without_a_zero_distances_are_infinite_and_indices_minus_one(route):
    distances, indices = route(distance_transform_edt, np.ones((2, 3)), return_indices=True)
    assert_array_equal(distances, np.full((2, 3), np.inf))
    assert_array_equal(indices, np.full((2, 2, 3), -1))


def test_ties_go_to_the_first_in_c_order_whatever_the_strides(host):
    array = np.random.default_rng(2).random((6, 7, 8)) > 0.05
    for view in (array, array.T, array[::-1, :, ::-1], np.asfortranarray(array)):
        indices = host.call(distance_transform_edt, view, return_distances=False, return_indices=True)
        assert_array_equal(indices, nearest(~view)[1])


def test_cupys_keywords(route):
    ours = route(distance_transform_edt, SAMPLE, block_params=(1, 2, 4), float64_distances=False)
    assert_array_equal(ours, ndimage.distance_transform_edt(SAMPLE).astype("f4"), strict=True)


def test_a_batch_with_an_item_that_has_no_zero(route):
    batch = [[1, 1, 1], [0, 1, 1]]
    assert route(distance_transform_edt, batch, axes=1, empty_value=0).tolist() == [[0, 0, 0], [0, 1, 2]]
    assert route(distance_transform_edt, batch, axes=1, max_distance=1.5).tolist() == [[1.5] * 3, [0, 1, 1.5]]


@pytest.mark.parametrize("shape", [(65, 130), (20, 33, 47)])
@pytest.mark.parametrize("float64", [False, True])
def test_it_equals_cupys(shape, float64):
    gpu = Route("cupy-cuda")
    from cupyx.scipy import ndimage as peer

    array = gpu.put(with_a_zero(np.random.default_rng(3), shape))
    for sampling in (None, 0.5, (1.5, 0.5, 2)[: len(shape)]):
        ours = distance_transform_edt(array, sampling, float64_distances=float64)
        theirs = peer.distance_transform_edt(array, sampling, float64_distances=float64)
        assert_allclose(gpu.get(ours), gpu.get(theirs), rtol=2e-5, strict=True)
    wide = gpu.put(np.zeros((len(shape), *shape), "i8"))
    distance_transform_edt(array, return_indices=True, indices=wide)
    assert_array_equal(gpu.get(wide), nearest(~gpu.get(array))[1])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("sampling", (1, 2, 3)),
        ("sampling", [1]),
        ("sampling", "wide"),
        ("distances", np.empty((9, 7))),
        ("distances", np.empty((7, 9), "f4")),
        ("distances", np.broadcast_to(0.0, (7, 9))),
        ("indices", np.empty((7, 9), "i4")),
        ("indices", np.empty((2, 7, 9), "i8")),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_arguments_raise_what_scipy_raises(name, value):
    with pytest.raises((RuntimeError, ValueError, TypeError)) as theirs:
        ndimage.distance_transform_edt(SAMPLE, return_indices=True, **{name: value})
    with pytest.raises(theirs.type, match=name):
        distance_transform_edt(SAMPLE, return_indices=True, **{name: value})
