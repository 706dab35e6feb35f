"""The distance filters and their settings."""

from __future__ import annotations

from typing import Any

import itk
import numpy as np
import pytest
from itk_support import Enums, between, flat, nearest, pixels, random_labels, row, to_contour
from numpy.testing import assert_allclose, assert_array_equal

BAR = [0, 0, 1, 1, 1, 1, 1, 0, 0]


def test_new_takes_settings_and_picks_a_float_output(backend: int) -> None:
    signed = itk.GPUSignedDistanceMapImageFilter.New(row(BAR), SquaredDistance=True, Backend=backend)
    assert signed.GetBackendUsed() == Enums.Backend_Auto
    assert flat(signed) == [4, 1, 0, -1, -4, -1, 0, 1, 4]
    assert type(signed.GetOutput()) is itk.Image[itk.F, 2]
    assert signed.GetBackendUsed() == backend


@pytest.mark.parametrize("boundary", [Enums.Boundary_Between, "Between", "between"])
def test_an_enumerator_is_given_by_value_or_by_name(backend: int, boundary: int | str) -> None:
    result = itk.gpu_signed_distance_map_image_filter(row(BAR), boundary=boundary, backend=backend)
    assert flat(result) == [2, 1, -1, -2, -3, -2, -1, 1, 2]


def test_an_array_gives_an_array(backend: int) -> None:
    labels = np.zeros((16, 16), np.uint8)
    labels[[9, 11, 13], [2, 4, 7]] = 1
    result = itk.gpu_distance_map_image_filter(labels, squared_distance=True, backend=backend)
    assert isinstance(result, np.ndarray)
    assert result.dtype == np.float32
    assert result[3, 11] == 113


def test_signed_maps_use_the_spacing(backend: int) -> None:
    labels = np.zeros((7, 8, 9), np.uint8)
    labels[1:6, :7, 2:8] = 3
    spacing = [0.5, 1.25, 3.0]
    image = itk.image_from_array(labels)
    image.SetSpacing(spacing)
    signed = itk.GPUSignedDistanceMapImageFilter.New(image, Backend=backend)
    assert_allclose(pixels(signed), to_contour(labels > 0, spacing), rtol=1e-6)
    signed.SetBoundary(Enums.Boundary_Between)
    signed.InsideIsPositiveOn()
    assert_allclose(pixels(signed), -between(labels > 0, spacing), rtol=1e-6)


def test_the_surface_lies_at_a_level_until_that_is_cleared(backend: int) -> None:
    grey = row([0, 0.25, 1, 1], np.float32)
    signed = itk.GPUSignedDistanceMapImageFilter.New(grey, Boundary="surface", Level=0.5, Backend=backend)
    assert (signed.GetBoundary(), signed.GetLevel()) == (Enums.Boundary_Surface, 0.5)
    assert_allclose(flat(signed), [4 / 3, 1 / 3, -2 / 3, -5 / 3], rtol=1e-6)
    signed.ClearLevel()
    assert signed.GetLevel() is None
    assert flat(signed) == [0.5, -0.5, -1.5, -2.5]


def test_sampling_overrides_the_spacing_until_it_is_cleared(backend: int) -> None:
    image = row([1, 0, 0])
    image.SetSpacing([0.5, 1])
    distance = itk.GPUDistanceMapImageFilter.New(image, Sampling=[2, 7.5], Backend=backend)
    assert distance.GetSampling() == (2, 7.5)
    assert flat(distance) == [0, 2, 4]
    distance.ClearSampling()
    assert distance.GetSampling() is None
    assert flat(distance) == [0, 0.5, 1]
    distance.UseImageSpacingOff()
    assert flat(distance) == [0, 1, 2]


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32])
@pytest.mark.parametrize("chosen", [[2], [2, 5], (1, 3, 4), {4}, np.array([2, 5], np.uint8)], ids=repr)
def test_labels_are_any_collection(backend: int, dtype: Any, chosen: Any) -> None:
    labels = random_labels((9, 11), dtype)
    distance = itk.GPUDistanceMapImageFilter.New(itk.image_from_array(labels), Labels=chosen, Backend=backend)
    assert distance.GetLabels() == tuple(chosen)
    assert_allclose(pixels(distance), nearest(np.isin(labels, list(chosen)))[0], rtol=1e-6)
    distance.SetLabels([])
    assert_allclose(pixels(distance), nearest(labels != 0)[0], rtol=1e-6)


def test_the_background_can_be_another_value_and_the_target(backend: int) -> None:
    image = row([5, 5, 0, 0, 0, 5])
    signed = itk.gpu_signed_distance_map_image_filter(image, background_value=5, backend=backend)
    assert flat(signed) == [2, 1, 0, -1, 0, 1]
    distance = itk.GPUDistanceMapImageFilter.New(image, DistanceTo=Enums.Target_Background, Backend=backend)
    assert distance.GetDistanceTo() == Enums.Target_Background
    assert flat(distance) == [2, 1, 0, 0, 0, 1]


def test_an_image_without_sites_gets_infinity_the_maximum_or_the_empty_value(backend: int) -> None:
    distance = itk.GPUDistanceMapImageFilter.New(row([0, 0, 0]), Backend=backend)
    assert distance.GetEmptyValue() is None
    assert flat(distance) == [np.inf] * 3
    distance.SetMaximumDistance(1.5)
    distance.SetEmptyValue(-7)
    assert distance.GetEmptyValue() == -7
    assert flat(distance) == [-7] * 3
    distance.ClearEmptyValue()
    assert flat(distance) == [1.5] * 3


def test_the_feature_transform_returns_the_outputs_that_are_on(backend: int) -> None:
    labels = np.array([[7, 0, 0, 0, 0, 9]], np.uint8)
    alone = itk.gpu_feature_transform_image_filter(labels, backend=backend)
    assert alone.tolist() == [[7, 7, 7, 9, 9, 9]]
    _, offset = itk.gpu_feature_transform_image_filter(labels, compute_offset=True, backend=backend)
    assert_array_equal(offset, [[[0, 0], [-1, 0], [-2, 0], [2, 0], [1, 0], [0, 0]]])
    _, distance, index = itk.gpu_feature_transform_image_filter(
        labels, compute_index=True, compute_distance=True, distance_to="background", backend=backend
    )
    assert_array_equal(distance, [[1, 0, 0, 0, 0, 1]])
    assert_array_equal(index[0, :, 0], [1, 1, 2, 3, 4, 4])


def test_an_index_includes_the_start_index(backend: int) -> None:
    image = itk.Image[itk.UC, 2].New(Regions=itk.ImageRegion[2]([-10, 20], [4, 3]))
    image.Allocate(True)
    image.SetPixel([-7, 21], 1)
    features = itk.GPUFeatureTransformImageFilter.New(image, ComputeIndex=True, ComputeOffset=True, Backend=backend)
    features.Update()
    assert tuple(features.GetIndexMap().GetPixel([-10, 22])) == (-7, 21)
    assert tuple(features.GetOffsetMap().GetPixel([-10, 22])) == (3, -1)
