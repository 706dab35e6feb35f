"""map_array.py LABELS.npz MAP.npy: a signed map from the package, or without it from ITK's wrapping."""

import importlib.util
import sys

import numpy as np

sample = np.load(sys.argv[1])
if importlib.util.find_spec("gpudistance"):
    import gpudistance

    signed = gpudistance.signed_distance(sample["labels"], sample["spacing"])
else:
    import itk

    image = itk.image_from_array(np.ascontiguousarray(sample["labels"]))
    image.SetSpacing(sample["spacing"][::-1].tolist())
    signed = itk.array_from_image(itk.gpu_signed_distance_map_image_filter(image))
np.save(sys.argv[2], signed)
