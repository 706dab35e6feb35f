"""The filters among stock ones, and on device images."""

from __future__ import annotations

import gc
import weakref
from typing import Any

import itk
import numpy as np
from itk_support import Enums, between, flat, nearest, pixels, random_labels, row
from numpy.testing import assert_allclose, assert_array_equal

BYTES = itk.Image[itk.UC, 2]
FLOATS = itk.Image[itk.F, 2]


def count_runs(*filters: Any) -> list[int]:
    """Returns a list that keeps count of each filter's runs."""
    counts = [0] * len(filters)
    for position, counted in enumerate(filters):

        def count(position: int = position) -> None:
            counts[position] += 1

        counted.AddObserver(itk.StartEvent(), count)
    return counts


def test_only_what_has_changed_runs_between_stock_filters(backend: int) -> None:
    image = row([1, 0, 0, 0, 0, 1])
    before = itk.ExtractImageFilter.New(image, ExtractionRegion=itk.ImageRegion[2]([0, 0], [5, 1]))
    distance = itk.GPUDistanceMapImageFilter.New(before, Backend=backend)
    after = itk.ExtractImageFilter.New(distance, ExtractionRegion=itk.ImageRegion[2]([1, 0], [4, 1]))
    runs = count_runs(before, distance, after)
    assert distance.GetOutput().GetBufferedRegion().GetNumberOfPixels() == 0

    assert flat(after) == [1, 2, 3, 4]
    distance.SetLabels([])
    after.Update()
    assert runs == [1, 1, 1]

    distance.SquaredDistanceOn()
    assert flat(after) == [1, 4, 9, 16]
    assert runs == [1, 2, 2]

    image.SetPixel([3, 0], 1)
    image.Modified()
    assert flat(after) == [1, 1, 0, 1]
    assert runs == [2, 3, 3]


def test_a_streaming_consumer_causes_one_run(backend: int) -> None:
    labels = random_labels((12, 9))
    distance = itk.GPUDistanceMapImageFilter.New(itk.image_from_array(labels), Labels=[1], Backend=backend)
    runs = count_runs(distance)
    streamed = itk.streaming_image_filter(distance, number_of_stream_divisions=4)
    assert_allclose(pixels(streamed), nearest(labels == 1)[0], rtol=1e-6)
    assert runs == [1]


def test_geometry_is_kept_through_the_device(backend: int) -> None:
    image = BYTES.New(Regions=itk.ImageRegion[2]([5, -3], [3, 2]))
    image.Allocate(True)
    image.SetPixel([5, -3], 1)
    image.SetOrigin([12.5, -1])
    image.SetSpacing([1.5, 4])
    direction = np.array([[0.6, 0.8], [0.8, -0.6]])
    image.SetDirection(direction)

    on_device = itk.gpu_distance_map_image_filter(itk.image_to_device_image_filter(image), backend=backend)
    assert type(on_device) is itk.DeviceImage[itk.F, 2]
    for result in (on_device, itk.device_image_to_image_filter(on_device), itk.gpu_distance_map_image_filter(image)):
        assert result.GetBufferedRegion() == image.GetLargestPossibleRegion()
        assert (tuple(result.GetOrigin()), tuple(result.GetSpacing())) == ((12.5, -1), (1.5, 4))
        assert_array_equal(itk.array_from_matrix(result.GetDirection()), direction)
        assert_allclose(pixels(result)[1, 2], 5, rtol=1e-6)


def test_a_pipeline_on_device_images_is_lazy(backend: int) -> None:
    labels = random_labels((8, 10))
    upload = itk.ImageToDeviceImageFilter.New(itk.image_from_array(labels), Backend=backend)
    signed = itk.GPUSignedDistanceMapImageFilter.New(upload, Boundary="Between", Backend=backend)
    scaled = itk.GPUBinaryMathImageFilter.New(signed, Function="Multiply", Constant2=-0.5, Backend=backend)
    weights = itk.GPUUnaryMathImageFilter[itk.DeviceImage[itk.F, 2], itk.DeviceImage[itk.F, 2]].New(Function="Exp")
    weights.SetInput(scaled)
    download = itk.DeviceImageToImageFilter.New(weights, Backend=backend)
    runs = count_runs(upload, signed, scaled, weights, download)

    assert_allclose(pixels(download), np.exp(-0.5 * between(labels > 0)), rtol=1e-5)
    scaled.SetConstant2(-1)
    assert_allclose(pixels(download), np.exp(-between(labels > 0)), rtol=1e-5)
    assert runs == [1, 1, 2, 2, 2]
    assert (signed.GetOutput().GetDevicePointer() != 0) == (backend == Enums.Backend_CUDA)


def test_progress_is_reported(backend: int) -> None:
    distance = itk.GPUDistanceMapImageFilter.New(itk.image_from_array(random_labels((40, 40, 40))), Backend=backend)
    seen: list[float] = []
    distance.AddObserver(itk.ProgressEvent(), lambda: seen.append(distance.GetProgress()))
    distance.Update()
    assert seen == sorted(seen)
    assert seen[-1] == 1


def test_a_stream_is_an_integer() -> None:
    distance = itk.GPUDistanceMapImageFilter[BYTES, FLOATS].New(Stream=2**40, Device=3)
    assert (distance.GetStream(), distance.GetDevice()) == (2**40, 3)
    distance.SetStream(None)
    assert distance.GetStream() == 0


def test_a_wrapped_pointer_keeps_its_owner_alive(cuda: int) -> None:
    per_thread_stream = 2  # cudaStreamPerThread
    owner = itk.image_to_device_image_filter(row([1, 0, 0]), backend=cuda)
    owner.Wait()
    image = itk.DeviceImage[itk.UC, 2].New(Regions=owner.GetBufferedRegion())
    image.WrapDevicePointer(owner.GetDevicePointer(), per_thread_stream, owner)
    alive = weakref.ref(owner)
    del owner
    gc.collect()
    assert alive() is not None

    distance = itk.gpu_distance_map_image_filter(image, stream=per_thread_stream, backend=cuda)
    distance.OrderWith(0)
    assert flat(distance) == [0, 1, 2]
    image.Initialize()
    assert alive() is None


def test_the_example_in_the_manual() -> None:
    labels = np.zeros((5, 7), np.uint8)
    labels[1:4, 1:4] = 17
    labels[0, 6] = 2
    image = itk.image_from_array(labels)

    signed = itk.gpu_signed_distance_map_image_filter(image, labels=[17], boundary="between")

    upload = itk.ImageToDeviceImageFilter.New(image)
    distance = itk.GPUDistanceMapImageFilter.New(upload, Sampling=[0.5, 2.0])
    near = itk.GPUBinaryMathImageFilter.New(distance, Function="LessEqual", Constant2=1.0)
    mask = itk.device_image_to_image_filter(near)

    assert_allclose(pixels(signed), between(labels == 17), rtol=1e-6)
    assert_array_equal(pixels(mask), nearest(labels > 0, [0.5, 2.0])[0] <= 1)
