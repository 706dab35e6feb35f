"""Every instantiation that this ITK's types and dimensions give is made, run and checked."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import itk
import numpy as np
import pytest
from itk_support import Array, is_on_device, nearest, pixels, random_labels, to_contour
from numpy.testing import assert_allclose, assert_array_equal

FILTERS = [
    "DeviceImageToImageFilter",
    "GPUBinaryMathImageFilter",
    "GPUClearanceImageFilter",
    "GPUClosingImageFilter",
    "GPUConvertImageFilter",
    "GPUDistanceMapImageFilter",
    "GPUFeatureTransformImageFilter",
    "GPULabelDistanceMapImageFilter",
    "GPULocalThicknessImageFilter",
    "GPUMarginImageFilter",
    "GPUOpeningImageFilter",
    "GPUScanImageFilter",
    "GPUSignedDistanceMapImageFilter",
    "GPUSurfaceDistanceImageFilter",
    "GPUUnaryMathImageFilter",
    "ImageToDeviceImageFilter",
]


def make_input(image_type: Any) -> tuple[Any, Array]:
    pixel, dimension = itk.template(image_type)[1]
    host_type = itk.Image[pixel, dimension]
    shape = (6, 5, 4, 3, 2)[:dimension]
    if hasattr(pixel, "dtype"):
        values = random_labels(shape, pixel.dtype)
    else:
        values = random_labels((*shape, dimension), np.float32)
    image = itk.image_from_array(values, ttype=host_type)
    return itk.image_to_device_image_filter(image) if is_on_device(image_type) else image, values


def each(name: str, backend: int, inputs: int = 1, **settings: Any) -> Iterator[tuple[Any, Array]]:
    """Yields a filter of each instantiation, with its input's values."""
    template = getattr(itk, name)
    assert len(template) > 0
    for types, instantiation in template.items():
        images, values = zip(*map(make_input, types[:inputs]))
        made = instantiation.New(*images, Backend=backend, **settings)
        assert made.GetNameOfClass() == name
        yield made, values[0]


def test_no_filter_is_left_out_of_these_tests() -> None:
    headers = sorted((Path(__file__).resolve().parents[3] / "include").glob("itk*Filter.h"))
    names = [header.stem[3:] for header in headers if "itkNewMacro" in header.read_text()]
    names.remove("GPUSignedMaurerDistanceMapImageFilter")  # It is not wrapped.
    assert names == FILTERS


@pytest.mark.parametrize("name", FILTERS)
def test_a_filter_takes_all_the_scalar_images_that_itk_wraps(name: str) -> None:
    scalar_images = [itk.template(image)[1] for (image,) in itk.MinimumMaximumImageCalculator]
    assert scalar_images
    kinds = {"DeviceImageToImageFilter": [itk.DeviceImage], "ImageToDeviceImageFilter": [itk.Image]}
    inputs = {types[0] for types in getattr(itk, name)}
    for kind in kinds.get(name, [itk.Image, itk.DeviceImage]):
        assert {kind[parameters] for parameters in scalar_images} <= inputs


def test_distance_maps(backend: int) -> None:
    for made, values in each("GPUDistanceMapImageFilter", backend, Labels=[1, 2]):
        assert_allclose(pixels(made), nearest(np.isin(values, [1, 2]))[0], rtol=1e-6)


def test_signed_distance_maps(backend: int) -> None:
    for made, values in each("GPUSignedDistanceMapImageFilter", backend, BackgroundValue=3):
        assert_allclose(pixels(made), to_contour(values != 3), rtol=1e-6)


def test_feature_transforms(backend: int) -> None:
    switches = {"ComputeDistance": True, "ComputeIndex": True, "ComputeOffset": True}
    for made, values in each("GPUFeatureTransformImageFilter", backend, 1, **switches):
        distance, index = nearest(values != 0)
        own_index = nearest(np.ones(values.shape, bool))[1]
        assert_array_equal(pixels(made), values[tuple(np.moveaxis(index, -1, 0)[::-1])])
        assert_allclose(pixels(made.GetDistanceMap()), distance, rtol=1e-6)
        assert_array_equal(pixels(made.GetIndexMap()), index)
        assert_array_equal(pixels(made.GetOffsetMap()), index - own_index)


def test_label_distance_maps(backend: int) -> None:
    for made, values in each("GPULabelDistanceMapImageFilter", backend, BackgroundValue=3):
        expected = sum((values == label) * nearest(values != label)[0] for label in (0, 1, 2, 4, 5))
        assert_allclose(pixels(made), expected, rtol=1e-6)


def test_margins(backend: int) -> None:
    for made, values in each("GPUMarginImageFilter", backend, Margin=1.5, Labels=[2], Overwrite=True):
        assert_array_equal(pixels(made), np.where(nearest(values == 2)[0] <= 1.5, 2, values))


def test_openings(backend: int) -> None:
    for made, values in each("GPUOpeningImageFilter", backend, Radius=1, Labels=[0], BackgroundValue=3):
        kept = nearest(nearest(values != 0)[0] > 1)[0] <= 1
        assert_array_equal(pixels(made), np.where((values == 0) & ~kept, 3, values))


def test_closings(backend: int) -> None:
    for made, values in each("GPUClosingImageFilter", backend, Radius=1, Labels=[0], BackgroundValue=3):
        grown = nearest(np.pad(values == 0, 1))[0] <= 1
        closed = (nearest(~grown)[0] > 1)[(slice(1, -1),) * values.ndim]
        assert_array_equal(pixels(made), np.where((values == 3) & closed, 0, values))


def test_local_thickness(backend: int) -> None:
    for made, values in each("GPULocalThicknessImageFilter", backend, ThicknessOf="background"):
        radii, voxels = nearest(values != 0)[0].ravel(), np.argwhere(np.ones(values.shape))
        holds = np.linalg.norm(voxels[:, None] - voxels, axis=-1) < radii * (1 - 1e-5)
        assert_allclose(pixels(made).ravel(), (2 * radii * holds).max(axis=1), rtol=1e-6)


def test_surface_distances(backend: int) -> None:
    for made, values in each("GPUSurfaceDistanceImageFilter", backend, inputs=2, Pairs=[(1, 2)]):
        # Labels this sparse are all surface.
        there, back = nearest(values == 2)[0][values == 1], nearest(values == 1)[0][values == 2]
        assert_array_equal(pixels(made), values)
        assert made.GetMetricsOfLabel(1)["assd"] == pytest.approx(np.mean([*there, *back]))


def test_clearances(backend: int) -> None:
    for made, values in each("GPUClearanceImageFilter", backend, inputs=2, Label=2, OtherLabels=[2]):
        if values.ndim > 3:
            with pytest.raises(RuntimeError, match="one volume"):
                made.Update()
            continue
        assert_array_equal(pixels(made), values)
        assert made.GetClearanceOfLabel(2)["overlap_voxels"] == np.sum(values == 2)


def test_scans(backend: int) -> None:
    for made, values in each("GPUScanImageFilter", backend):
        assert_array_equal(pixels(made), values.cumsum(axis=-1))


def test_unary_math(backend: int) -> None:
    for made, values in each("GPUUnaryMathImageFilter", backend, Function="Square"):
        assert_array_equal(pixels(made), values**2)


def test_binary_math(backend: int) -> None:
    for made, values in each("GPUBinaryMathImageFilter", backend, inputs=2):
        assert_array_equal(pixels(made), 2 * values)


@pytest.mark.parametrize("name", ["GPUConvertImageFilter", "ImageToDeviceImageFilter", "DeviceImageToImageFilter"])
def test_copies_and_casts(backend: int, name: str) -> None:
    for made, values in each(name, backend):
        assert_array_equal(pixels(made), values)


def test_device_images_start_as_zeros_if_asked() -> None:
    assert len(itk.DeviceImage) > 0
    for (_, dimension), image_type in itk.DeviceImage.items():
        image = image_type.New()
        image.SetRegions(itk.Size[dimension]([3] * dimension))
        image.Allocate(True)
        assert_array_equal(pixels(image), np.zeros(image.shape))
