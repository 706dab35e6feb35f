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


def depths(labels, sampling, black_border=False):
    """Each label's distance to another value. Only an axis that is longer than 1 has a border."""
    border = [(int(black_border and side > 1),) * 2 for side in labels.shape]
    padded, result = np.pad(labels, border), np.zeros(labels.shape)
    inner = tuple(slice(width, width + side) for (width, _), side in zip(border, labels.shape, strict=True))
    for label in np.unique(labels[labels != 0]):
        result[labels == label] = nearest(padded != label, sampling)[0][inner][labels == label]
    return result


def margin_costs(sites, sampling, low, high):
    """Each voxel's distance from the sites in units of the margin, which differs toward low and high indices."""
    steps = (np.argwhere(np.ones_like(sites))[:, None] - np.argwhere(sites)) * np.asarray(sampling, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.where(steps == 0, 0, steps / np.where(steps < 0, low, high))
    return np.sqrt((shares**2).sum(-1)).min(1, initial=np.inf).reshape(sites.shape)


def directed_distances(one, other, sampling):
    """From each surface voxel of one mask to the other's surface, and back. Axes of length 1 make no surface."""
    sampling = [step for step, side in zip(sampling, one.shape, strict=True) if side > 1]
    one, other = (mask & ~ndimage.binary_erosion(mask) for mask in (one.squeeze(), other.squeeze()))
    return nearest(other, sampling)[0][one], nearest(one, sampling)[0][other]


def figures(one, other, sampling, tolerance=1, percentile=95, combine="max"):
    """Dice, the Hausdorff distance, its percentile, the ASSD and the surface Dice of two masks."""
    if not (one.any() and other.any()):
        return [0, np.inf, np.inf, np.inf, 0]
    both = directed_distances(one, other, sampling)
    pooled, each = np.concatenate(both), [np.percentile(way, percentile) for way in both]
    return [
        2 * (one & other).sum() / (one.sum() + other.sum()),
        pooled.max(),
        {"max": max(each), "pooled": np.percentile(pooled, percentile), "mean": np.mean(each)}[combine],
        np.mean([way.mean() for way in both]) if combine == "mean" else pooled.mean(),
        (pooled <= tolerance * (1 + 1e-5)).mean(),
    ]


def scipy_figures(reference, prediction, spacing, tolerance):
    """Like `figures`, but by name and from SciPy, for images that are too large for brute force."""
    one, other = (mask & ~ndimage.binary_erosion(mask) for mask in (reference, prediction))
    ways = [ndimage.distance_transform_edt(~to, spacing)[at] for at, to in [(one, other), (other, one)]]
    pooled = np.concatenate(ways)
    return {
        "dice": 2 * (reference & prediction).sum() / (reference.sum() + prediction.sum()),
        "hausdorff": pooled.max(),
        "hausdorff95": max(np.percentile(way, 95) for way in ways),
        "assd": pooled.mean(),
        "surface_dice": (pooled <= tolerance * (1 + 1e-5)).mean(),
    }
