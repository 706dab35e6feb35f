"""distance, signed_distance and feature_transform, beside brute force."""

import numpy as np
import pytest
from gpudistance import distance, feature_transform, signed_distance
from numpy.testing import assert_allclose, assert_array_equal
from oracles import nearest, random_shape, signed
from routes import cases

INF = np.inf
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]


@pytest.mark.parametrize(
    ("function", "image", "options", "expected"),
    [
        (distance, [1, 1], {"to": "background"}, [INF, INF]),
        (distance, [1, 0, 0], {"sampling": 0.5}, [0, 0.5, 1]),
        (distance, [1, 0, 0], {"sampling": 0.5, "squared": True}, [0, 0.25, 1]),
        (distance, [[0, 0, 0], [1, 0, 0]], {"axes": 1, "empty_value": 0}, [[0, 0, 0], [0, 1, 2]]),
        (distance, [[0, 0, 0], [1, 0, 0]], {"axes": [-1], "max_distance": 1.5}, [[1.5] * 3, [0, 1, 1.5]]),
        (distance, [2**62, 2**62 + 1, 0], {"labels": 2**62 + 1}, [1, 0, 1]),
        (distance, [0.25, 0, np.nan], {}, [0, 1, 0]),
        (signed_distance, [0, 0], {}, [INF, INF]),
        (signed_distance, [1, 1], {}, [-INF, -INF]),
        (signed_distance, [0, 0, 1, 1, 1, 1, 1, 0, 0], {}, [2, 1, 0, -1, -2, -1, 0, 1, 2]),
        (signed_distance, [0, 0, 1, 1, 1, 1, 1, 0, 0], {"boundary": "between"}, [2, 1, -1, -2, -3, -2, -1, 1, 2]),
        (signed_distance, [1, 1, 1, 0], {"inside_positive": True}, [2, 1, 0, -1]),
        (signed_distance, [5, 5, 0, 0, 0, 5], {"background": 5}, [2, 1, 0, -1, 0, 1]),
        (feature_transform, [7, 0, 9], {}, [7, 7, 9]),
        (feature_transform, [3, 3], {"background": 3}, [3, 3]),
        (feature_transform, [7, 0, 0, 0, 0, 9], {"output": "offset"}, [[0, -1, -2, 2, 1, 0]]),
        (feature_transform, [0, 0], {"output": "index"}, [[-1, -1]]),
    ],
)
def test_known_answers(route, function, image, options, expected):
    assert route(function, image, **options).tolist() == expected


def test_components_are_in_array_order(route):
    image = np.zeros((3, 4), "u1")
    image[1, 3] = 1
    index, offset = route(feature_transform, image, output=["index", "offset"])
    assert (index.dtype, offset.dtype) == (np.int32, np.int32)
    assert (index[:, 2, 0].tolist(), offset[:, 2, 0].tolist()) == ([1, 3], [-1, 3])


def random_case(seed):
    """An image, its options, its foreground, and the slices of its items with their spacing."""
    rng = np.random.default_rng(seed)
    shape = random_shape(rng, most_axes=5, voxels=400)
    image = (rng.integers(1, 4, shape) * (rng.random(shape) < rng.choice([0.02, 0.5, 0.95]))).astype(rng.choice(TYPES))
    options = [{}, {"background": 2}, {"labels": [1, 3]}][seed % 3]
    inside = np.isin(image, options["labels"]) if "labels" in options else image != options.get("background", 0)
    axes = rng.permutation(len(shape))[: rng.integers(1, len(shape) + 1)]
    equal = rng.random() < 0.5
    sampling = 0.5 if equal else rng.uniform(0.3, 3, len(axes))
    options |= {"axes": axes - len(shape) * rng.integers(0, 2, len(axes)), "sampling": sampling}
    items = [
        tuple(slice(None) if axis in axes else at for axis, at in enumerate(place))
        for place in np.ndindex(*(1 if axis in axes else side for axis, side in enumerate(shape)))
    ]
    return image, options, inside, items, sampling if equal else sampling[np.argsort(axes)]


def seeds(route):
    return cases(6 if route.library == "jax" else 60)


def test_random_distances(route):
    for seed in seeds(route):
        image, options, inside, items, spacing = random_case(seed)
        to, squared = ["foreground", "background"][seed % 2], seed % 5 == 0
        ours = route(distance, image, to=to, squared=squared, max_distance=4, **options)
        assert ours.dtype == np.float32
        for item in items:
            expected = nearest(inside[item] == (to == "foreground"), spacing)[0].clip(0, 4) ** (1 + squared)
            assert_allclose(ours[item], expected, rtol=1e-6, err_msg=f"{seed=}")


@pytest.mark.parametrize("boundary", ["contour", "between"])
def test_random_signed_distances(route, boundary):
    for seed in seeds(route):
        image, options, inside, items, spacing = random_case(seed)
        ours = route(signed_distance, image, boundary=boundary, dtype=float, empty_value=99, **options)
        for item in items:
            expected = np.nan_to_num(signed(inside[item], spacing, boundary), posinf=99, neginf=99)
            assert_allclose(ours[item], expected, rtol=1e-14, err_msg=f"{seed=}", strict=True)


def test_random_features(route):
    for seed in seeds(route):
        image, options, inside, items, _ = random_case(seed)
        options["sampling"] = 2  # Ties are settled only with equal spacing.
        far, offset, label, index = route(
            feature_transform, image, output=("distance", "offset", "label", "index"), **options
        )
        assert label.dtype == image.dtype
        for item in items:
            distances, places = nearest(inside[item], 2)
            assert_allclose(far[item], distances, rtol=1e-6, err_msg=f"{seed=}")
            assert_array_equal(index[(slice(None), *item)], places)
            assert_array_equal(offset[(slice(None), *item)], places - np.indices(distances.shape))
            found = image[item][tuple(places)] if inside[item].any() else options.get("background", 0)
            assert_array_equal(label[item], found)


@pytest.mark.parametrize("dtype", TYPES)
def test_each_result_type(route, dtype):
    expected = np.array([0, 1.5, 3, 4.5]).astype(dtype)
    assert_array_equal(route(distance, [1, 0, 0, 0], 1.5, dtype=dtype), expected, strict=True)


@pytest.mark.parametrize("labels", [2, [2], {2}, np.array([2, 9]), np.uint8(2), np.array(2.0), range(2, 3)], ids=repr)
def test_labels_in_any_form(labels):
    assert distance([2, 1, 0], labels=labels).tolist() == [0, 1, 2]


def test_labels_and_sampling_can_be_the_librarys_arrays(route):
    assert route(distance, [2, 1, 0], route.put([0.5]), labels=route.put([2])).tolist() == [0, 0.5, 1]


def test_labels_are_compared_in_the_images_type(host):
    assert host(distance, np.array([0.1, 0.2], "f4"), labels=0.1).tolist() == [0, 1]
    assert host(distance, np.array([2**64 - 1, 2**64 - 2], "u8"), labels=2**64 - 2).tolist() == [1, 0]


@pytest.mark.parametrize("function", [distance, signed_distance])
def test_out_is_filled_and_returned_and_sets_the_type(writable, function):
    wide = writable.put(np.full((3, 2), -1.0))
    out = wide[:, 1]
    assert writable.call(function, writable.put([1, 0, 0]), out=out) is out
    assert writable.get(wide).tolist() == [[-1, 0], [-1, 1], [-1, 2]]


def test_some_features_can_have_an_out(writable):
    out = writable.put(np.zeros((1, 3), "i8"))
    label, index = writable.call(feature_transform, writable.put([0, 0, 4]), output=("label", "index"), out=(None, out))
    assert index is out
    assert (writable.get(label).tolist(), writable.get(out).tolist()) == ([4, 4, 4], [[2, 2, 2]])


def test_labels_can_spread_in_place(writable):
    before = np.random.default_rng(4).integers(1, 99, (40, 50)) * (np.random.default_rng(5).random((40, 50)) < 0.02)
    image = writable.put(before)
    writable.call(feature_transform, image[:-1], out=image[1:])
    assert_array_equal(writable.get(image)[1:], before[tuple(nearest(before[:-1] != 0)[1])])


def test_outputs_can_be_interleaved(writable):
    both = writable.put(np.zeros((3, 2), "f4"))
    image = writable.put(np.array([5, 0, 0], "f4"))
    writable.call(feature_transform, image, output=("label", "distance"), out=(both[:, 0], both[:, 1]))
    assert writable.get(both).tolist() == [[5, 0], [5, 1], [5, 2]]
