"""Lazy filters for the pipelines of PyPI's `itk`, with the names, the setters and the defaults of the C++ filters.

Make a filter with ``New()``, which takes its input and any of its settings by keyword. A setting such as ``Sampling``
also has the methods ``SetSampling`` and ``GetSampling``, and a bool such as ``Shell`` has ``ShellOn`` and ``ShellOff``.

>>> import itk
>>> import numpy as np
>>> from gpudistance.itk import GPUDistanceMapImageFilter
>>> image = itk.image_from_array(np.array([[0, 0, 1, 1, 0]], np.uint8))
>>> distance = GPUDistanceMapImageFilter.New(image, Sampling=[2, 1])
>>> distance.Update()
>>> itk.array_from_image(distance.GetOutput()).tolist()
[[4.0, 2.0, 0.0, 0.0, 2.0]]
"""

try:
    from ._filters import (
        GPUClosingImageFilter,
        GPUDistanceMapImageFilter,
        GPUFeatureTransformImageFilter,
        GPULabelDistanceMapImageFilter,
        GPULocalThicknessImageFilter,
        GPUMarginImageFilter,
        GPUOpeningImageFilter,
        GPUSignedDistanceMapImageFilter,
    )
except ModuleNotFoundError as error:
    if error.name != "itk":
        raise
    raise ImportError('gpudistance.itk needs ITK 5.4 or later: pip install "itk>=5.4"') from error
from ._settings import GPUDistanceEnums

__all__ = [
    "GPUClosingImageFilter",
    "GPUDistanceEnums",
    "GPUDistanceMapImageFilter",
    "GPUFeatureTransformImageFilter",
    "GPULabelDistanceMapImageFilter",
    "GPULocalThicknessImageFilter",
    "GPUMarginImageFilter",
    "GPUOpeningImageFilter",
    "GPUSignedDistanceMapImageFilter",
]
