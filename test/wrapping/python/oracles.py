"""Expected values, from brute force and SciPy."""

import numpy as np
from scipy import ndimage


def random_shape(rng, most_axes=4, voxels=1500):
    rank = rng.integers(1, most_axes + 1)
    return tuple(int(side) for side in rng.integers(1, round(voxels ** (1 / rank) * 1.3) + 1, rank))


def with_a_zero(rng, shape):
    array = rng.random(shape) > rng.choice([0.002, 0.05, 0.5])
    array.flat[rng.integers(array.size)] = False
    return array


def nearest(sites, sampling=1):
    """The distances and indices by brute force. A tie goes to the first in C order."""
    if not sites.any():
        return np.full(sites.shape, np.inf), np.full((sites.ndim, *sites.shape), -1)
    voxels, places = np.argwhere(np.ones_like(sites)), np.argwhere(sites)
    steps = (voxels[:, None] - places) ** 2
    squares = steps.sum(-1) * sampling**2 if np.isscalar(sampling) else steps @ np.square(sampling)
    return np.sqrt(squares.min(1)).reshape(sites.shape), places[squares.argmin(1)].T.reshape(-1, *sites.shape)


def signed(inside, sampling, boundary):
    if boundary == "between":
        return np.where(inside, -nearest(~inside, sampling)[0], nearest(inside, sampling)[0])
    contour = inside & ~ndimage.minimum_filter(inside, 3, mode="nearest")
    return np.where(inside, -1, 1) * nearest(contour, sampling)[0]


def assert_lead_to_zeros(indices, array, distances, sampling):
    """Any of several equally near zeros is right."""
    assert not array[tuple(indices)].any()
    steps = np.moveaxis(indices - np.indices(array.shape), 0, -1) * (1 if sampling is None else np.array(sampling))
    np.testing.assert_allclose(np.sqrt((steps**2).sum(-1)), distances, rtol=1e-6)
