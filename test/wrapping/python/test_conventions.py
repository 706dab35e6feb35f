"""What an array's axes and labels mean, and the warnings, with their known answers."""

import warnings

import numpy as np
import oracles
import pytest
from gpudistance import distance, label_distance, margin, surface_distances
from numpy.testing import assert_allclose


def cube(first, side, size):
    mask = np.zeros((size,) * len(first), bool)
    mask[tuple(slice(start, start + side) for start in first)] = True
    return mask


def test_a_bool_is_0_or_1_whatever_its_byte(writable):
    white = writable.put(np.array([0, 255, 255, 1, 0, 0], "u1")).view(writable.module.bool)
    plain = writable.put(np.array([0, 1, 1, 1, 0, 0], bool))
    for options in ({}, {"labels": [True]}):
        rows = writable.call(surface_distances, white, plain, **options)
        assert [(label, row["dice"], row["hausdorff"]) for label, row in rows.items()] == [(1, 1, 0)]
        assert writable.get(writable.call(label_distance, white, **options)).tolist() == [0, 1, 2, 1, 0, 0]
        assert writable.get(writable.call(margin, white, -1, **options)).view("u1").tolist() == [0, 0, 1, 0, 0, 0]
        assert writable.get(writable.call(distance, white, **options)).tolist() == [1, 0, 0, 0, 1, 2]


def test_a_one_bit_png_from_pillow(tmp_path):
    pillow, mask = pytest.importorskip("PIL.Image"), cube((2, 2), 4, 9)
    pillow.fromarray(mask).save(tmp_path / "mask.png")
    rows = surface_distances(np.array(pillow.open(tmp_path / "mask.png")), mask)
    assert {label: row["dice"] for label, row in rows.items()} == {1: 1}


def test_a_mask_of_255_is_the_same_as_one_of_1():
    (row,) = surface_distances([0, 255, 255], [0, 1, 1]).values()
    assert (row["label"], row["prediction_label"], row["dice"]) == (255, 1, 1)
    with pytest.warns(RuntimeWarning, match="pair them with pairs="):
        assert list(surface_distances([0, 254, 254], [0, 1, 1])) == [1, 254]


@pytest.mark.parametrize("shape", [(20, 20, 20), (1, 1, 20, 20, 20), (1, 20, 20, 20, 1)])
def test_batch_and_channel_axes_of_length_1_make_no_surface(route, shape):
    reference, prediction = route.put(cube((4, 4, 4), 10, 20).reshape(shape)), cube((4, 4, 6), 10, 20)
    for other in (prediction, prediction.reshape(shape)):
        row = route.call(surface_distances, reference, route.put(other))[1]
        assert_allclose([row["assd"], row["surface_dice"]], [0.688525, 0.721311], atol=1e-6)


def test_numbers_may_leave_out_the_axes_of_length_1():
    reference, prediction = cube((1, 1, 1), 3, 7), cube((2, 3, 1), 4, 7)
    expected = oracles.figures(reference, prediction, (3, 2, 1))[3]
    for sampling in ((3, 2, 1), (9, 9, 3, 2, 1)):
        assert surface_distances(reference[None, None], prediction, sampling)[1]["assd"] == pytest.approx(expected)
    assert margin([[[[0, 0], [0, 1], [0, 0]]]], (1, 0))[0, 0].tolist() == [[0, 1], [0, 1], [0, 1]]
    with pytest.raises(ValueError, match="sampling has 3 numbers"):
        distance(np.ones((1, 5, 5, 1)), (1, 2, 3))


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_one_slice_is_a_plane(route, axis):
    reference, prediction = (route.put(np.expand_dims(cube((at, at), 40, 64), axis)) for at in (10, 13))
    assert route.call(surface_distances, reference, prediction)[1]["assd"] == pytest.approx(2.902425, abs=1e-6)
    assert route(label_distance, np.expand_dims(np.ones((40, 40), "u1"), axis), black_border=True).max() == 20


@pytest.mark.parametrize("shape", [(2, 4, 20, 20, 20), (4, 20, 20, 20), (2, 1, 20, 20)])
def test_a_batch_needs_its_spatial_axes_named(route, shape):
    batch = route.put(np.ones(shape, "u1"))
    for call in (lambda: surface_distances(batch, batch), lambda: margin(batch, 1)):
        with pytest.raises(ValueError, match="name the spatial ones with axes="):
            call()


def test_four_axes_are_space_if_they_are_all_named():
    reference, prediction = cube((0,) * 4, 1, 3), cube((1,) * 4, 1, 3)
    assert surface_distances(reference, prediction, axes=range(4))[1]["hausdorff"] == 2
    assert margin(prediction, 1, axes=range(4)).sum() == 9


def test_each_item_of_a_batch_is_scored_by_itself(route):
    reference = np.stack([cube((2, 2), 8, 24), cube((12, 12), 8, 24)])
    results = route.call(surface_distances, route.put(reference), route.put(reference[::-1]), axes=(1, 2))
    assert_allclose([rows[1]["hausdorff"] for rows in results], [14.142136] * 2, atol=1e-6)


def test_results_are_nested_like_the_batch():
    reference, prediction = np.random.default_rng(0).random((2, 2, 6, 3, 7)) < 0.3
    results = surface_distances(reference, prediction, (0.5, 2), axes=(3, 1))
    assert np.shape(results) == (2, 3)
    for item, channel in np.ndindex(2, 3):
        expected = oracles.figures(reference[item, :, channel], prediction[item, :, channel], (2, 0.5))
        row = results[item][channel][1]
        assert (row["assd"], row["sampling"]) == (pytest.approx(expected[3]), (0.5, 2))
    assert surface_distances(np.zeros((2, 3)), np.zeros((2, 3)), axes=1) == [{}, {}]
    assert surface_distances(np.zeros((0, 3)), np.zeros((0, 3)), axes=1) == []


@pytest.mark.filterwarnings("ignore:the margin is cut off")
@pytest.mark.parametrize(
    ("image", "mm", "expected"),
    [
        ([0, 0, 0, 0, 1, 0, 0, 0, 0], {1: 3}, [0, 1, 1, 1, 1, 1, 1, 1, 0]),
        ([0, 1, 0, 0, 0, 0, 0, 2], {1: 1, 2: 3}, [1, 1, 1, 0, 2, 2, 2, 2]),
        ([0, 1, 0, 0, 2, 0, 3, 0], {1: [(0, 2)], np.uint8(2): 0}, [0, 1, 1, 1, 2, 0, 3, 0]),
        ([1, 1, 1, 2, 2, 2, 2, 2], {1: -1, 2: -3}, [1, 1, 0, 0, 0, 0, 2, 2]),
    ],
)
def test_margins_by_label(route, image, mm, expected):
    assert route(margin, image, mm).tolist() == expected


@pytest.mark.parametrize(
    ("mm", "options", "words"),
    [
        ({}, {}, "one kind of key"),
        ({1: 1, "x": 1}, {}, "one kind of key"),
        ({1: 1}, {"labels": 1}, "leave labels out"),
        ({1: 1, 2: -1}, {}, "mixed signs"),
        ({"x": 1}, {}, "an array's axes have no names"),
        ({"left": 1}, {}, "only a 3-D image has"),
        ({1, 2, 3}, {}, "mm is a set"),
    ],
)
def test_a_bad_dict_of_margins(mm, options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        margin(np.ones((2, 2, 2)), mm, **options)


def test_scaled_labels_are_rounded_but_not_merged(route):
    scaled = np.array([0, 0, 6.9999999, 6.9999999, 2.0235, 0, 0])
    rows = route.call(surface_distances, route.put(scaled), route.put(scaled.round().astype("i2")))
    assert {label: row["dice"] for label, row in rows.items()} == {2: 1, 7: 1}
    assert route(margin, scaled, 1, labels=7).tolist() == [0, 7, 7, 7, 2, 0, 0]
    with pytest.raises(ValueError, match="would both be label 0"):
        route(label_distance, np.array([0, 1, 2]) / 255)


def test_a_tolerance_has_the_slack_of_a_margin(route):
    reference, prediction = route.put(cube((1, 1, 1), 20, 24)), route.put(cube((1, 1, 2), 20, 24))
    assert route.call(surface_distances, reference, prediction, 1.0000001)[1]["surface_dice"] == 1


def test_a_margin_under_the_spacing_names_each_axis_that_cannot_move(route):
    mask = cube((4, 4, 4), 1, 9)
    with pytest.warns(RuntimeWarning, match=r"moves nothing: 2 along axis 0 \(spacing 3\)$") as caught:
        route(margin, mask, 2, (3, 1, 1))
    assert caught[0].filename.endswith("routes.py")
    with pytest.warns(RuntimeWarning, match="0.5 along axis 2.*axis 1.*axis 0"):
        route(margin, mask, 0.5)


def test_a_margin_that_the_edge_cuts_off_gets_a_warning(host):
    with pytest.warns(RuntimeWarning, match="cut off at the image's edge along axis 1; pad"):
        host(margin, cube((4, 1), 1, 9), 2)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        host(margin, cube((4, 2), 1, 9), 2)


def test_the_colours_of_a_picture_are_not_space():
    picture = pytest.importorskip("PIL.Image").fromarray(np.eye(4, dtype="u1") * 255)
    assert surface_distances(picture, np.eye(4))[255]["dice"] == 1
    with pytest.raises(TypeError, match=r'channels RGB.*convert\("L"\)'):
        surface_distances(picture.convert("RGB"), picture.convert("RGB"))
