"""Local thickness."""

import numpy as np
import pytest
import shapes
from gpudistance import local_thickness
from numpy.testing import assert_allclose, assert_array_equal
from oracles import random_shape
from routes import cases

LABELS = shapes.blobs(np.random.default_rng(0), (6, 9, 10))


@pytest.mark.parametrize(("length", "expected"), [(1, 2), (4, 4), (5, 6)])
def test_the_known_answers(route, length, expected):
    mask = np.pad(np.ones(length, "u1"), 1)
    assert_array_equal(route(local_thickness, mask), mask * np.float32(expected), strict=True)


def test_every_option_agrees_with_brute_force(host):
    for seed in cases(60):
        rng = np.random.default_rng(seed)
        labels = shapes.blobs(rng, random_shape(rng, 3, 900)).astype(rng.choice(["u1", "i8", "f4"]))
        labels.flat[0] = 3
        spacing = rng.uniform(0.4, 2.5, labels.ndim) ** rng.integers(2)
        options, masks = [
            ({}, [labels == label for label in (1, 2, 3)]),
            ({"per_label": False}, [labels != 0]),
            ({"to": "background"}, [labels == 0]),
            ({"labels": 3}, [labels == 3]),
            ({"labels": 3, "to": "background"}, [labels != 3]),
            ({"background": 2}, [labels == label for label in (0, 1, 3)]),
        ][seed % 6]
        found = host.call(local_thickness, np.asfortranarray(labels) if seed % 5 else labels, spacing, **options)
        expected = sum(shapes.thickness(mask, np.diag(spacing)) for mask in masks)
        assert_allclose(found, expected, rtol=1e-6, err_msg=seed)


def test_each_item_of_a_batch_is_measured_into_out(writable):
    masks = LABELS != 0
    masks[0], masks[1] = False, True
    out = writable.put(np.ones(masks.shape))
    assert writable.call(local_thickness, writable.put(masks), (0.5, 2), axes=(2, 1), out=out) is out
    assert_allclose(writable.get(out), [shapes.thickness(mask, np.diag([2, 0.5])) for mask in masks], rtol=1e-6)
    assert np.isinf(writable.get(out)[1]).all()


def test_an_integer_result_is_truncated(host):
    assert_array_equal(host(local_thickness, [0, 1, 1, 1, 0], 0.7, dtype="u1"), np.uint8([0, 2, 2, 2, 0]), strict=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"to": "pores"}, "to is 'pores'"),
        ({"per_label": "no"}, "per_label is 'no'"),
        ({"labels": [1, 7]}, "7"),
        ({"dtype": bool}, "dtype"),
        ({"squared": True}, "unexpected keyword argument 'squared'"),
        ({"image": LABELS / 255}, "label"),
        ({"image": np.ones((2, 2, 2, 2))}, "4 .*axes.* three"),
        ({"image": np.ones((2, 1, 4, 4))}, "axes="),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(options, words):
    out = np.zeros(options.get("image", LABELS).shape)
    with pytest.raises((TypeError, ValueError), match=words):
        local_thickness(**{"image": LABELS, "out": out} | options)
    assert not out.any()
