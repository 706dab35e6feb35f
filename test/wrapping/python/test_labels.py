"""label_distance, margin and surface_distances: their arguments, and the known answers."""

import numpy as np
import pytest
from gpudistance import label_distance, margin, surface_distances
from numpy.testing import assert_allclose, assert_array_equal
from routes import Route

FIGURES = ("dice", "hausdorff", "hausdorff95", "assd", "surface_dice")


@pytest.mark.parametrize(
    ("function", "image", "options", "expected"),
    [
        (label_distance, [1, 1, 2, 2, 2, 0], {}, [2, 1, 1, 2, 1, 0]),
        (label_distance, [1.0, 1, 2, 2, 2, 0], {"labels": 2, "sampling": 2}, [0, 0, 2, 4, 2, 0]),
        (label_distance, [[1, 1], [2, 1]], {"squared": True}, [[1, 2], [1, 1]]),
        (label_distance, [[3, 3, 3]], {"black_border": True, "axes": 1}, [[1, 2, 1]]),
        (label_distance, [[3, 3], [3, 0]], {"axes": 1, "empty_value": -1}, [[-1, -1], [1, 0]]),
        (margin, [0, 0, 1, 2, 2, 0], {"mm": 1, "labels": 1}, [0, 1, 1, 2, 2, 0]),
        (margin, [0, 0, 1, 2, 2, 0], {"mm": 1, "labels": 1, "overwrite": True}, [0, 1, 1, 1, 2, 0]),
        (margin, [0, 1, 1, 1, 1, 0], {"mm": [(-1, 0)]}, [0, 0, 1, 1, 1, 0]),
        (margin, [0, 0, 1, 1, 1, 0, 0], {"mm": 1, "shell": True}, [0, 1, 0, 0, 0, 1, 0]),
        (margin, [0, 0, 1, 1, 1, 0, 0], {"mm": -1, "shell": True}, [0, 0, 1, 0, 1, 0, 0]),
        (margin, [True, False, False], {"mm": 0.5, "sampling": 0.5}, [True, True, False]),
        (margin, [[0, 5, 0], [0, 0, 0]], {"mm": (1, 0)}, [[0, 5, 0], [0, 5, 0]]),
        (margin, [[0, 5, 0], [0, 0, 0]], {"mm": [(0, 1), 0], "axes": (1, 0)}, [[0, 5, 5], [0, 0, 0]]),
        (margin, [[0, 5, 0], [0, 0, 0]], {"mm": 9, "axes": -1}, [[5, 5, 5], [0, 0, 0]]),
    ],
)
def test_known_answers(route, function, image, options, expected):
    assert route(function, image, **options).tolist() == expected


def test_a_margin_in_place(writable):
    image = writable.put(np.array([0, 0, 0, 7, 0], "i2"))
    assert writable.call(margin, image, 1, out=image) is image
    assert writable.get(image).tolist() == [0, 0, 7, 7, 7]


def strokes():
    images = np.zeros((2, 3, 24), "u1")
    images[0, 1, 1:21], images[1, 1, 1:11] = 1, 2
    return images


@pytest.mark.parametrize(
    ("combine", "percentile", "assd"), [("max", 9.05, 55 / 30), ("pooled", 8.55, 55 / 30), ("mean", 4.525, 55 / 40)]
)
def test_two_strokes(route, combine, percentile, assd):
    reference, prediction = map(route.put, strokes())
    (row,) = route.call(surface_distances, reference, prediction, pairs={1: 2}, combine=combine).values()
    assert_allclose([row[name] for name in FIGURES], [2 / 3, 10, percentile, assd, 0.7])
    there = [0] * 10 + list(range(1, 11))
    assert_allclose(list(row["reference_to_prediction"].values()), [10, 2.75, 0.5, np.std(there), 9.05])
    assert row["prediction_to_reference"] == dict.fromkeys(
        ("maximum", "mean", "median", "standard_deviation", "percentile"), 0
    )
    told = ("label", "prediction_label", "reference_voxels", "prediction_voxels", "tolerance", "percentile", "combine")
    assert [row[name] for name in told] == [1, 2, 20, 10, 1, 95, combine]


def test_the_settings_reach_the_engine():
    reference, prediction = strokes()
    row = surface_distances(reference, prediction // 2, (9, 2), percentile=99.5, tolerance={1: 6, 5: 0})[1]
    assert_allclose([row["hausdorff"], row["hausdorff99.5"], row["surface_dice"]], [20, 19.81, 23 / 30])
    assert (row["sampling"], row["tolerance"]) == ((9, 2), 6)
    assert list(surface_distances(reference, prediction, background=1)) == [0, 2]


def test_a_tolerance_for_the_other_labels():
    rows = surface_distances([1, 0, 0, 2, 0, 0], [0, 0, 1, 0, 0, 2], tolerance={None: 2, 2: 0.5})
    assert [(row["tolerance"], row["surface_dice"]) for row in rows.values()] == [(2, 1), (0.5, 0)]


def test_a_label_has_one_partner():
    assert list(surface_distances([1, 2], [1, 2], labels=[1], pairs={1: 1, 2: 1})) == [1, 2]
    with pytest.raises(ValueError, match="one partner"):
        surface_distances([1, 2], [1, 2], labels=[1], pairs={1: 2})


def test_a_list_of_one_margin_is_for_every_axis():
    assert margin(np.pad([[1]], 1), [1]).tolist() == [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


def test_absent_labels_are_rows(route):
    rows = route.call(surface_distances, *map(route.put, strokes()), labels=[2, 7.0])
    assert list(rows) == [2, 7]
    assert [rows[2][name] for name in FIGURES] == [0, np.inf, np.inf, np.inf, 0]
    assert np.isnan([rows[7][name] for name in FIGURES]).all()


@pytest.mark.parametrize("function", [label_distance, lambda a: margin(a, 1), lambda a: surface_distances(a, a)])
def test_a_probability_map_is_refused(route, function):
    with pytest.raises(ValueError, match=r"has the value 0\.75, .* probability map"):
        function(route.put([0, 0.75, 1]))


@pytest.mark.parametrize("mm", [np.nan, np.inf, "5", None, (1, 2), (1,) * 6, [(1, 2, 3), 1, 1], (1, -1, 0)], ids=repr)
def test_a_bad_margin(mm):
    with pytest.raises((ValueError, TypeError), match=r"^mm |the margins have mixed signs"):
        margin(np.ones((2, 2, 2)), mm)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("tolerance", value) for value in (np.inf, -1, "1", {1: np.nan}, {1.5: 1}, {1: [1, 2]})),
        *(("percentile", value) for value in (-1, 100.5, np.nan, None)),
        *(("labels", value) for value in (0.5, [], 2**63, np.inf)),
        *(("pairs", value) for value in ({}, [(1, 2)], {1: "liver"})),
        ("combine", "min"),
        ("sampling", (1, 1)),
        ("prediction", [1, 0, 0]),
        ("prediction", ["a", "b"]),
    ],
    ids=repr,
)
def test_a_bad_setting(name, value):
    with pytest.raises((ValueError, TypeError), match=name):
        surface_distances(**{"reference": [1, 0], "prediction": [1, 0], name: value})


@pytest.mark.parametrize(
    "names", [("numpy-cpu", "cupy-cuda"), ("torch-cpu", "torch-cuda"), ("torch-cuda", "cupy-cuda")]
)
def test_images_on_different_devices_or_streams(names):
    arrays = [Route(name).put([1, 0]) for name in names]
    for pair in (arrays, arrays[::-1]):
        with pytest.raises((ValueError, TypeError), match=r"^prediction is .* device"):
            surface_distances(*pair)


@pytest.fixture
def sitk():
    return pytest.importorskip("SimpleITK")


@pytest.mark.parametrize("orientation", ["LPS", "RAS", "PIR"])
def test_six_margins_follow_the_patient_however_the_image_is_stored(sitk, orientation):
    array = np.zeros((15, 15, 15), "u1")
    array[7, 7, 7] = 1
    stored = sitk.DICOMOrient(sitk.GetImageFromArray(array), orientation)
    grown = sitk.GetArrayFromImage(sitk.DICOMOrient(margin(stored, (1, 2, 3, 4, 5, 6)), "LPS"))
    places = np.argwhere(grown) - 7
    assert (places.min(0).tolist(), places.max(0).tolist()) == ([-5, -3, -2], [6, 4, 1])


def test_six_margins_on_an_oblique_image_get_a_warning(sitk):
    image = sitk.Image(3, 3, 3, sitk.sitkUInt8)
    image.SetDirection([0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1])
    with pytest.warns(RuntimeWarning, match="oblique") as caught:
        margin(image, [1] * 6)
    assert caught[0].filename == __file__


def test_images_may_be_cropped_and_turned_but_are_never_resampled(sitk):
    array = np.zeros((6, 7, 8), "u1")
    array[2:4, 1:5, 3:7] = 1
    reference = sitk.GetImageFromArray(array)
    reference.SetSpacing((0.5, 2, 3))
    prediction = sitk.DICOMOrient(reference[3:5, 1:6, 1:4], "PIR")
    row = surface_distances(reference, prediction)[1]
    assert_array_equal([row["dice"], row["hausdorff"], *row["sampling"]], [2 / 3, 1, 3, 2, 0.5])
    assert surface_distances(array, reference)[1]["sampling"] == (3, 2, 0.5)
    prediction.SetOrigin(np.add(prediction.GetOrigin(), 0.1))
    with pytest.raises(ValueError, match="do not line up"):
        surface_distances(reference, prediction)


def test_an_itk_images_start_index_places_it():
    itk = pytest.importorskip("itk")
    reference, prediction = (itk.image_from_array(np.ones((2, 3), "u1")) for _ in range(2))
    reference.SetRegions(itk.ImageRegion[2]([1, 0], [3, 2]))
    prediction.SetRegions(itk.ImageRegion[2]([6, 0], [3, 2]))
    assert surface_distances(reference, prediction)[1]["hausdorff"] == 5
