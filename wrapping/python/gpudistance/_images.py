"""The adapters for ITK's and SimpleITK's images, which show them as NumPy arrays with a geometry."""

import math
import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arrays import Adapter, Array, DType, kind_of
from ._geometry import ImageGeometry, VoxelGrid


class _Image(Adapter):
    allows_any_order = False

    def _adopt(self, image: Any, name: str, rows: Sequence[float], origin: Sequence[float]) -> None:
        """`rows` is the direction matrix, flattened."""
        self._check_scalar(image, name)
        self._image = image  # The array does not keep the pixels alive.
        spacing = list(image.GetSpacing())
        rank = len(spacing)
        grid = VoxelGrid(spacing, [list(rows[axis::rank]) for axis in range(rank)], list(origin))
        self.geometry = ImageGeometry(list(reversed(range(rank))), [grid], has_two_orders=True)

    def _check_scalar(self, image: Any, name: str) -> None:
        if (count := image.GetNumberOfComponentsPerPixel()) > 1:
            raise TypeError(f"{name} has {count} components a pixel; give an image with one")

    def _no_such_image(self, dtype: DType, library: str) -> TypeError:
        return TypeError(f"dtype is {dtype}, and {library} has no such {self.array.ndim}-D image")


class Itk(_Image):
    def __init__(self, given: Any, name: str) -> None:
        self._itk = itk = sys.modules["itk"]
        given = itk.output(given)
        if not _derives_from(type(given), "itkImageBase"):
            raise TypeError(f"{name} is a {kind_of(given)}; give an itk.Image, or a filter that makes one")
        if given.GetSource() is not None:
            given.GetSource().UpdateLargestPossibleRegion()
        origin = given.TransformIndexToPhysicalPoint(given.GetBufferedRegion().GetIndex())
        self._adopt(given, name, itk.array_from_matrix(given.GetDirection()).ravel().tolist(), origin)
        self.array = self._pixels(given, name)

    def _pixels(self, image: Any, name: str) -> Array:
        if not hasattr(image, "GetPixelContainer"):
            raise TypeError(f"{name} is an ITK {image.GetNameOfClass()}; give an itk.Image")
        size = tuple(image.GetBufferedRegion().GetSize())[::-1]
        # ITK's NumPy view does not check that the region is allocated. Only the image's printout tells Python.
        allocated = image.GetPixelContainer() is not None and re.search(r"Capacity: (\d+)", str(image))
        if not allocated or int(allocated[1]) < math.prod(size):
            raise ValueError(f"{name} has no pixels for its region; call Allocate() or Update() first")
        try:
            return np.asarray(self._itk.array_view_from_image(image, update=False)).reshape(size)
        except (RuntimeError, ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{name} has no pixels that ITK can show to NumPy: {error}") from error

    def new_map(self, dtype: DType) -> tuple[Array, Any]:
        try:
            like = self._image
            if dtype != self.array.dtype:
                like = self._itk.image_from_array(np.zeros((1,) * self.array.ndim, dtype), is_vector=False)
            image = like.New()
        except (RuntimeError, KeyError, TypeError):
            raise self._no_such_image(dtype, "this build of ITK") from None
        image.SetRegions(self._image.GetBufferedRegion())
        image.Allocate()
        array = self._pixels(image, "the result")
        if self.pixel_type(array) != dtype:
            raise self._no_such_image(dtype, "this build of ITK")
        return array, image

    def take(self, out: Any, name: str) -> Array:
        if not _derives_from(type(out), "itkImageBase"):
            return super().take(out, name)
        self._check_scalar(out, name)
        return self._pixels(out, name)

    def finish(self, array: Array, result: Any) -> Any:
        if not isinstance(result, np.ndarray):
            result.CopyInformation(self._image)
            result.SetBufferedRegion(self._image.GetBufferedRegion())
            result.SetRequestedRegion(self._image.GetBufferedRegion())
            result.Modified()
        return result


def _derives_from(kind: type, prefix: str) -> bool:
    # Asking itk for the class would load its modules.
    return any(base.__module__.startswith("itk") and base.__name__.startswith(prefix) for base in kind.__mro__)


def is_from_itk(kind: type) -> bool:
    """Is true for any ITK object, not only an image, because some crash when NumPy tries them as sequences."""
    return _derives_from(kind, "itk")


class SimpleItk(_Image):
    def __init__(self, given: Any, name: str) -> None:
        self._sitk = sitk = sys.modules["SimpleITK"]
        if "label" in given.GetPixelIDTypeAsString():
            raise TypeError(f"{name} is a label map; make it an image with SimpleITK.LabelMapToLabel")
        self._adopt(given, name, given.GetDirection(), given.GetOrigin())
        self.array = sitk.GetArrayViewFromImage(given).reshape(given.GetSize()[::-1])

    def new_map(self, dtype: DType) -> tuple[Array, Any]:
        if dtype == np.float16:
            raise self._no_such_image(dtype, "SimpleITK")
        return super().new_map(dtype)

    def finish(self, array: Array, result: Any) -> Any:
        if result is None:
            # SimpleITK lends its pixels only to be read, so this is a copy.
            result = self._sitk.GetImageFromArray(array, isVector=False)
            result.CopyInformation(self._image)
        return result
