"""Arrays whose axes lie in memory in any order, and long lists of labels."""

import itertools
from functools import partial

import gpudistance
import numpy as np
import pytest
from routes import Route
from scipy import ndimage

MAPS = {
    "distance": gpudistance.distance,
    "signed": gpudistance.signed_distance,
    "per label": gpudistance.label_distance,
    "margin": partial(gpudistance.margin, mm=-1),
}
ORDERS = list(itertools.permutations(range(3)))


def labels_of(shape):
    noise = ndimage.gaussian_filter(np.random.default_rng(3).normal(size=shape), 1.5)
    return np.digitize(noise, np.quantile(noise, [0.6, 0.8])).astype("u1")


def stored(route, array, order):
    """The same values, with the axes in memory in this order, outermost first."""
    back = np.argsort(order).tolist()
    placed = route.put(np.ascontiguousarray(array.transpose(order)))
    return placed.permute(back) if route.library == "torch" else placed.transpose(back)


def order_of(array):
    strides = array.stride() if hasattr(array, "stride") else array.strides
    return tuple(np.argsort(strides)[::-1].tolist())


@pytest.mark.parametrize("job", MAPS)
@pytest.mark.parametrize("order", ORDERS)
def test_a_map_is_stored_in_the_order_of_its_input(writable, job, order):
    image = labels_of((35, 9, 70))
    result = writable.call(MAPS[job], stored(writable, image, order))
    assert order_of(result) == order
    np.testing.assert_array_equal(writable.get(result), MAPS[job](image, backend="cpu"))


@pytest.mark.parametrize("job", MAPS)
@pytest.mark.parametrize("channels", [2, 3, 8])
def test_batch_axes_are_outermost(writable, job, channels):
    image = labels_of((21, 45, channels))
    result = writable.call(MAPS[job], writable.put(image), axes=(0, 1))
    assert order_of(result) == (2, 0, 1)
    each = [MAPS[job](image[..., channel].copy(), backend="cpu") for channel in range(channels)]
    np.testing.assert_array_equal(writable.get(result), np.stack(each, -1))


@pytest.mark.parametrize("order", ORDERS)
def test_features_and_the_drop_in_stay_in_c_order(writable, order):
    image = labels_of((35, 9, 70))
    given, outputs = stored(writable, image, order), ("label", "index", "distance")
    results = writable.call(gpudistance.feature_transform, given, output=outputs)
    for result, expected in zip(results, gpudistance.feature_transform(image, output=outputs), strict=True):
        assert order_of(result) == tuple(range(result.ndim))
        np.testing.assert_array_equal(writable.get(result), expected)
    result = writable.call(gpudistance.distance_transform_edt, given)
    assert order_of(result) == (0, 1, 2)
    np.testing.assert_array_equal(writable.get(result), ndimage.distance_transform_edt(image))


def test_a_transposed_array_can_be_its_own_out(writable):
    image = labels_of((35, 9, 70))
    given = stored(writable, image, (2, 1, 0))
    assert writable.call(gpudistance.margin, given, -1, out=given) is given
    np.testing.assert_array_equal(writable.get(given), gpudistance.margin(image, -1))


def test_views_of_an_array_in_c_order_give_c_order():
    image = labels_of((12, 9, 20))
    for view in image[::-1, :, ::2], image[:, :1], image[:, None, :, 0], np.broadcast_to(image[..., :1], image.shape):
        assert gpudistance.distance(view).flags.c_contiguous


def test_an_input_that_must_be_copied_keeps_its_order():
    image = np.asfortranarray(labels_of((12, 9, 20)).astype(">u2"))
    assert gpudistance.distance(image).flags.f_contiguous


def test_jax_gets_its_usual_order():
    image = labels_of((21, 45, 3))
    expected = gpudistance.distance(image, axes=(0, 1))
    np.testing.assert_array_equal(Route("jax-cpu")(gpudistance.distance, image, axes=(0, 1)), expected)


def test_a_meta_tensor_keeps_its_order_and_its_affine():
    monai, route = pytest.importorskip("monai"), Route("torch-cpu")
    image, affine = labels_of((1, 12, 9, 20)), np.diag([1.0, 2.0, 3.0, 1.0])
    result = gpudistance.distance(monai.data.MetaTensor(stored(route, image, (0, 3, 2, 1)), affine))
    assert order_of(result[0]) == (2, 1, 0)
    np.testing.assert_array_equal(result.affine, affine)
    np.testing.assert_allclose(result[0], ndimage.distance_transform_edt(image[0] == 0, (1, 2, 3)), rtol=1e-6)


@pytest.mark.parametrize("dtype", ["i2", "i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, list])
def test_thousands_of_labels_select_what_isin_does(route, dtype, form):
    random = np.random.default_rng(4)
    image = random.integers(-5000, 5000, (40, 11)).repeat(7, 1).astype(dtype)
    labels = random.permutation(np.arange(-5000, 5000).astype(dtype))[:5000]
    np.testing.assert_array_equal(route(gpudistance.distance, image, labels=form(labels)) == 0, np.isin(image, labels))


def test_a_graph_keeps_its_thousands_of_labels():
    route = Route("torch-cuda")
    torch, labels = route.module, range(1, 10000, 2)
    first, second = np.random.default_rng(5).integers(0, 10000, (2, 50, 70), "i4")
    image, graph = route.put(first), torch.cuda.CUDAGraph()
    gpudistance.distance(image, labels=labels)
    with torch.cuda.graph(graph):
        result = gpudistance.distance(image, labels=labels)
    gpudistance.distance(image, labels=range(0, 10000, 2))
    image.copy_(route.put(second))
    graph.replay()
    np.testing.assert_array_equal(route.get(result) == 0, second % 2 == 1)
