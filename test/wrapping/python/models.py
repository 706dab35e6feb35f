"""What the tests of the drop-ins share: pairs of masks, and checks against the packages that they replace."""

import inspect
import warnings

import numpy as np
from scipy import ndimage
from test_peers import shifted, spine

REAL = ["spine", "brain_atlas.nrrd", "knee_atlas.nrrd", "em_neurons.nrrd", "nuclei_2d.tif"]


def random_mask(rng, shape):
    """A mask that is empty, full, one voxel, noise or, most often, blobs that reach the image's edges."""
    kind, noise = rng.integers(10), rng.normal(size=shape)
    if kind < 2:
        return np.full(shape, bool(kind))
    if kind < 4:
        return noise == noise.max() if kind == 2 else noise > 0
    smooth = ndimage.gaussian_filter(noise, 1.5)
    return smooth >= np.quantile(smooth, rng.uniform(0.3, 0.9))


def random_grid(rng, rank):
    """A shape, which now and then has axes of length 1, and a spacing, which is mostly unequal."""
    shape = np.where(rng.random(rank) < 0.15, 1, rng.integers(2, 40 if rank < 3 else 14, rank))
    spacing = rng.uniform(0.3, 3, rank) if rng.random() < 0.7 else np.full(rank, rng.choice([0.5, 1, 1.5]))
    return tuple(shape.tolist()), tuple(spacing.tolist())


def real_masks(name, count=2):
    """Some labels of a real pair, as two stacks of masks that are cropped to those labels, and the spacing."""
    reference, prediction, spacing = spine() if name == "spine" else shifted(name)
    labels = [2, 26] if name == "spine" else np.argsort(np.bincount(reference.ravel())[1:])[-count:] + 1
    stacks = [np.stack([image == label for label in labels]) for image in (reference, prediction)]
    (box,) = ndimage.find_objects((stacks[0] | stacks[1]).any(0).view("u1"))
    return stacks[0][(..., *box)], stacks[1][(..., *box)], spacing


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


def with_warnings(function, *arguments, **options):
    """Returns the result, and the kinds of the warnings apart from those about deprecation."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*arguments, **options)
    return result, [one.category for one in caught if one.category in (UserWarning, RuntimeWarning)]
