"""What the tests of gpudistance.itk share. Importing it skips them where there is no ITK."""

import numpy as np
import pytest

itk = pytest.importorskip("itk")
filters = pytest.importorskip("gpudistance.itk")

FILTERS = [name for name in filters.__all__ if name.endswith("Filter")]
MASK, MAP = itk.Image[itk.UC, 2], itk.Image[itk.F, 2]


def row(values, dtype="u1"):
    return itk.image_from_array(np.array([values], dtype))


def image_of(array, steps):
    """`array` has x first, and `steps` has a row for each axis: the way in space from one voxel to the next."""
    image = itk.image_from_array(np.ascontiguousarray(array.T), is_vector=False)
    spacing = np.linalg.norm(steps, axis=1)
    image.SetSpacing(spacing.tolist())
    image.SetDirection(itk.matrix_from_array(np.ascontiguousarray(np.transpose(steps / spacing[:, None]))))
    return image


def pixels(source):
    """Updates a filter, and returns its output with x first."""
    source.Update()
    return np.array(itk.array_view_from_image(source.GetOutput(), update=False)).T


def flat(source):
    return pixels(source).ravel().tolist()


def events(source, event=None):
    """Returns a list that grows each time that the filter runs, or sends the given event."""
    seen = []
    source.AddObserver(event or itk.StartEvent(), lambda: seen.append(1))
    return seen


def threshold(source, upper):
    return itk.BinaryThresholdImageFilter[type(source.GetOutput()), MASK].New(
        source, UpperThreshold=upper, InsideValue=1
    )
