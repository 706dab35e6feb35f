"""Bad input raises a Python exception, and leaves the filter usable."""

from __future__ import annotations

import sys
from typing import Any

import itk
import numpy as np
import pytest
from itk_support import Enums, flat, row


@pytest.mark.parametrize(
    ("setter", "value", "error", "message"),
    [
        ("SetBoundary", 3, ValueError, "3 is no Boundary; choose from Contour, Between, Surface"),
        ("SetBoundary", 256, ValueError, "256 is no Boundary"),
        ("SetBackend", "opencl", ValueError, "Auto, CUDA, CPU"),
        ("SetBackend", 1.0, TypeError, "integer"),
        ("SetLabels", [1, 256], OverflowError, "label 256"),
        ("SetLabels", [-1], OverflowError, "label -1"),
        ("SetLabels", [1.5], TypeError, "integer"),
        ("SetLabels", None, TypeError, "iterable"),
        ("SetBackgroundValue", 256, OverflowError, "SetBackgroundValue"),
        ("SetSampling", [1, 1, 1], TypeError, "sequence"),
        ("SetSampling", None, TypeError, "ClearSampling"),
        ("SetEmptyValue", "far", TypeError, "SetEmptyValue"),
        ("SetStream", "default", TypeError, "integer"),
        ("SetStream", -1, OverflowError, "negative"),
    ],
)
def test_a_setter_refuses_what_it_cannot_hold(setter: str, value: Any, error: type[Exception], message: str) -> None:
    signed = itk.GPUSignedDistanceMapImageFilter.New(row([1, 1, 1, 0]))
    with pytest.raises(error, match=message):
        getattr(signed, setter)(value)
    assert flat(signed) == [-2, -1, 0, 1]


@pytest.mark.parametrize(("constant", "error"), [("1", TypeError), (None, TypeError), (2**64, OverflowError)])
def test_a_constant_is_a_number_of_64_bits(constant: Any, error: type[Exception]) -> None:
    add = itk.GPUBinaryMathImageFilter.New(row([1]), Constant2=2)
    with pytest.raises(error):
        add.SetConstant2(constant)
    assert flat(add) == [3]


def test_a_filter_runs_again_after_an_error(backend: int) -> None:
    distance = itk.GPUDistanceMapImageFilter.New(row([1, 0, 0]), Sampling=[0, 1], Backend=backend)
    with pytest.raises(RuntimeError, match="spacing"):
        distance.Update()
    distance.SetSampling([2, 1])
    assert flat(distance) == [0, 2, 4]


def test_the_cuda_back_end_never_falls_back() -> None:
    with pytest.raises(RuntimeError, match=r"CUDA cannot be used|there is no GPU 1000"):
        itk.gpu_distance_map_image_filter(row([1, 0]), backend=Enums.Backend_CUDA, device=1000)


def test_an_output_that_is_off_says_how_to_switch_it_on() -> None:
    with pytest.raises(RuntimeError, match="ComputeIndexOn"):
        itk.GPUFeatureTransformImageFilter.New(row([1, 0])).GetIndexMap()


def test_operands_must_both_be_there_and_on_one_grid() -> None:
    with pytest.raises(RuntimeError, match="SetInput2"):
        itk.gpu_binary_math_image_filter(row([1, 2]))
    with pytest.raises(RuntimeError, match="different grids"):
        itk.gpu_binary_math_image_filter(row([1, 2]), row([1, 2, 3]))


def test_a_stock_filter_refuses_a_device_image() -> None:
    image = row([1, 2], np.float32)
    with pytest.raises(TypeError):
        itk.StreamingImageFilter[type(image), type(image)].New(itk.image_to_device_image_filter(image))


def test_a_device_image_without_pixels_is_refused() -> None:
    image = itk.DeviceImage[itk.UC, 2].New(Regions=itk.Size[2]([3, 3]))
    with pytest.raises(RuntimeError, match="allocate"):
        itk.gpu_distance_map_image_filter(image)


def test_host_memory_is_not_wrapped_and_its_owner_is_let_go() -> None:
    owner = np.zeros((3, 3), np.uint8)
    references = sys.getrefcount(owner)
    image = itk.DeviceImage[itk.UC, 2].New(Regions=itk.Size[2]([3, 3]))
    with pytest.raises(RuntimeError, match=r"CUDA cannot be used|not to a GPU's memory"):
        image.WrapDevicePointer(owner.ctypes.data, 0, owner)
    assert sys.getrefcount(owner) == references
    assert image.GetDevicePointer() == 0
