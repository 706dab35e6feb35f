"""gpudistance.itk gives what brute force and the C++ filters give."""

import numpy as np
import oracles
import pytest
import shapes
import test_every_interface as every
from lazy import FILTERS, MASK, filters, flat, image_of, itk, pixels, row
from numpy.testing import assert_allclose, assert_array_equal
from routes import cases

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

JOBS = {
    "distance": filters.GPUDistanceMapImageFilter,
    "signed": filters.GPUSignedDistanceMapImageFilter,
    "depth": filters.GPULabelDistanceMapImageFilter,
    "nearest": filters.GPUFeatureTransformImageFilter,
    "margin": filters.GPUMarginImageFilter,
}
SETTINGS = {"to": "DistanceTo", "squared": "SquaredDistance", "mm": "Margins"}
SHEARED = np.array([[0.5, 0, 0], [0, 0.75, 0], [0, 0.6, 1.5]])


def random_case(job, seed, backend):
    (image,), options = every.random_case(job, seed)
    given = image_of(image.labels, (image.directions * image.spacing).T)
    made = JOBS[job].New(given, Backend=backend, **{SETTINGS.get(name, name): value for name, value in options.items()})
    found = pixels(made)
    assert made.GetBackendUsed() == backend
    return image, options, found


def blobs(*shape):
    return shapes.blobs(np.random.default_rng(22), shape)


@pytest.mark.parametrize("job", JOBS)
def test_random_cases_match_brute_force(job, host):
    for seed in cases(12):
        image, options, found = random_case(job, seed, host.backend)
        every.check_against_brute_force(job, [image], options, found)


@pytest.mark.parametrize("job", JOBS)
def test_random_cases_have_the_bits_of_the_cxx_filters(job, tmp_path, monkeypatch):
    monkeypatch.setenv("GPUDISTANCE_BACKEND", "cpu")
    for seed in cases(12):
        image, options, found = random_case(job, seed, "cpu")
        assert_array_equal(found, every.INTERFACES["filters"](job, [image], options, tmp_path))


@pytest.mark.parametrize("shape", [(13, 9), (9, 8, 7)])
def test_the_shape_filters(shape, host):
    labels, steps = blobs(*shape), np.diag([0.5, 0.75, 1.25][: len(shape)])
    image, on = image_of(labels, steps), {"Backend": host.backend}
    for kind, oracle in (
        (filters.GPUOpeningImageFilter, shapes.opened),
        (filters.GPUClosingImageFilter, shapes.closed),
    ):
        assert_array_equal(pixels(kind.New(image, Radius=1.3, Labels=[2], **on)), oracle(labels, steps, 1.3, (2,)))
        radii = np.array([1.6, 0.8, 1.3][: len(shape)])
        assert_array_equal(
            pixels(kind.New(image, Radii=radii, Labels=[1], **on)), oracle(labels, steps / radii, 1, (1,))
        )

    thickness = filters.GPULocalThicknessImageFilter.New(image, **on)
    assert_allclose(pixels(thickness), sum(shapes.thickness(labels == k, steps) for k in (1, 2, 3)), rtol=1e-6)
    thickness.PerLabelOff()
    assert_allclose(pixels(thickness), shapes.thickness(labels != 0, steps), rtol=1e-6)
    thickness.SetThicknessOf("Background")
    assert_allclose(pixels(thickness), shapes.thickness(labels == 0, steps), rtol=1e-6)


def test_the_surface_of_a_mask_and_of_a_grey_image():
    grey = np.random.default_rng(3).random((7, 6, 5)).astype("f4")
    signed = filters.GPUSignedDistanceMapImageFilter.New(image_of(grey, SHEARED), Boundary="Surface", Level=0.6)
    assert_allclose(pixels(signed), shapes.surface_map(grey, SHEARED, 0.6), rtol=1e-5, atol=1e-6)
    signed.ClearLevel()
    signed.InsideIsPositiveOn()
    signed.SetInput(image_of(grey.round(), SHEARED))
    assert_allclose(pixels(signed), -shapes.surface_map(grey.round(), SHEARED), rtol=1e-6)


def test_a_sampling_keeps_the_angles_and_voxels_are_cubes():
    mask = blobs(7, 6, 5) == 1
    distance = filters.GPUDistanceMapImageFilter.New(image_of(mask.astype("u1"), SHEARED))
    directions = SHEARED / np.linalg.norm(SHEARED, axis=1)[:, None]

    def check(steps):
        assert_allclose(pixels(distance), shapes.distances_to(np.argwhere(mask), mask.shape, steps), 1e-6, 1e-6)

    check(SHEARED)
    distance.UseImageSpacingOff()
    check(np.eye(3))
    distance.SetSampling([3, 1, 2])
    check(directions * [[3], [1], [2]])
    distance.SetSampling(1)
    check(directions)
    distance.ClearSampling()
    check(np.eye(3))


def test_a_fourth_axis_is_space_for_the_maps():
    labels, spacing = blobs(5, 4, 4, 3), [0.5, 0.75, 1.25, 2]
    image = image_of(labels, np.diag(spacing))
    signed, depth = JOBS["signed"].New(image), JOBS["depth"].New(image)
    assert_allclose(pixels(signed), oracles.signed(labels != 0, spacing, "contour"), rtol=1e-6)
    assert_allclose(pixels(depth), oracles.depths(labels, spacing), rtol=1e-6)


def test_a_margin_takes_a_fourth_axis_only_on_request():
    mask, margins = np.zeros((5, 5, 5, 5), "u1"), [2, 1, 0, 1]
    mask[2, 2, 2, 2] = 1
    grow = filters.GPUMarginImageFilter.New(image_of(mask, np.eye(4)), Margins=margins)
    with pytest.raises(RuntimeError, match=r"has 4 axes.*one volume at a time, or else call AllAxesAreSpatialOn\(\)"):
        grow.Update()
    grow.AllAxesAreSpatialOn()
    assert_array_equal(pixels(grow), oracles.margin_costs(mask == 1, 1, margins, margins) <= shapes.SLACK)


@pytest.mark.parametrize("name", ["GPUOpeningImageFilter", "GPUClosingImageFilter", "GPULocalThicknessImageFilter"])
def test_the_shape_filters_refuse_a_fourth_axis(name):
    with pytest.raises(RuntimeError, match=r"has 4 axes.*extract one volume at a time$"):
        getattr(filters, name).New(image_of(np.ones((3, 3, 3, 3), "u1"), np.eye(4))).Update()


def test_32_bit_labels_are_kept_when_read_as_double(tmp_path):
    path, labels = str(tmp_path / "labels.mha"), [2**32 - 1, 0, 0, 2**32 - 2]
    itk.imwrite(row(labels, "u4"), path)
    reader = itk.ImageFileReader[itk.Image[itk.D, 2]].New(FileName=path)
    grow = JOBS["margin"].New(reader, Labels=labels[:1], Margin=1)
    assert flat(grow) == [labels[0], labels[0], 0, labels[3]]


@pytest.mark.parametrize("name", FILTERS)
def test_a_fourth_axis_of_length_one_changes_nothing(name):
    labels, kind = blobs(7, 6, 5), getattr(filters, name)
    settings = {setting: 1.5 for setting in ("Margin", "Radius") if hasattr(kind, f"Set{setting}")}
    volume, series = (kind.New(image_of(each, np.eye(each.ndim)), **settings) for each in (labels, labels[..., None]))
    assert_array_equal(pixels(series)[..., 0], pixels(volume))


@pytest.mark.parametrize(
    ("job", "values", "settings", "expected"),
    [
        ("distance", [5, 5, 0, 5], {"BackgroundValue": 5}, [2, 1, 0, 1]),
        ("distance", [1, 0, 0, 0], {"MaximumDistance": 2, "SquaredDistance": True}, [0, 1, 4, 4]),
        ("distance", [0, 0], {}, [np.inf] * 2),
        ("distance", [0, 0], {"EmptyValue": -1, "Labels": []}, [-1, -1]),
        ("nearest", [7, 0, 0, 0, 9], {}, [7, 7, 7, 9, 9]),
        ("nearest", [7, 5, 9], {"DistanceTo": "Background", "Labels": [7]}, [5, 5, 9]),
        ("margin", [0, 1, 0], {}, [0, 1, 0]),
        ("margin", [0, 0, 1, 0, 0], {"Margin": 2, "Sampling": 2.5, "Boundary": "Surface"}, [0, 1, 1, 1, 0]),
        ("margin", [1, 0, 0, 0, 0, 2], {"LabelMargins": {2: 2, 1: 1}, "Labels": [1], "Margin": 9}, [1, 1, 0, 2, 2, 2]),
    ],
)
@pytest.mark.parametrize("dtype", ["u1", "i2", "u2", "f4", "f8"])
def test_rows_with_known_answers(job, values, settings, expected, dtype):
    assert flat(JOBS[job].New(row(values, dtype), **settings)) == expected


def test_other_output_types():
    image = row([1, 0, 0, 0])
    image.SetSpacing([100.1, 1])
    assert flat(JOBS["distance"][MASK, MASK].New(image)) == [0, 100, 200, 255]
    assert flat(JOBS["distance"][MASK, itk.Image[itk.D, 2]].New(image)) == [100.1 * step for step in range(4)]
    with pytest.raises(RuntimeError, match="uint8; it must be float32"):
        JOBS["signed"][MASK, MASK].New(image).Update()


def test_the_output_has_the_inputs_place_and_start_index():
    labels = blobs(7, 6, 5)
    image = image_of(labels, SHEARED)
    image.SetOrigin([10, -20, 30])
    image.SetRegions(itk.ImageRegion[3]([-3, 4, 50], labels.shape))
    distance = JOBS["distance"].New(image)
    assert_allclose(pixels(distance), shapes.distances_to(np.argwhere(labels), labels.shape, SHEARED), 1e-6, 1e-6)
    for part in ("LargestPossibleRegion", "BufferedRegion", "Origin", "Spacing", "Direction"):
        assert getattr(distance.GetOutput(), f"Get{part}")() == getattr(image, f"Get{part}")()
