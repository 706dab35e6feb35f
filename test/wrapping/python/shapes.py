"""Expected values for surfaces, smoothing, thickness and sheared grids, and the images to try them on.

`steps` has a row for each of an array's axes: the way in space from one voxel to the next.
"""

import numpy as np
from scipy import ndimage, spatial

SLACK = 1 + 1e-5


def blobs(rng, shape, count=3):
    """Rough blobs that touch each other and the image's edges, with holes and specks."""
    fields = ndimage.gaussian_filter(rng.normal(size=(count + 1, *shape)), (0, *[1.5] * len(shape)), mode="wrap")
    labels = fields.argmax(0).astype("u1")
    noisy = rng.random(shape) < 0.06
    labels[noisy] = rng.integers(-count, count + 1, noisy.sum()).clip(0)
    return labels


def voxels(shape):
    return np.argwhere(np.ones(shape))


def crossings(values, level=0.5):
    """The fractional indices of the points where the values pass the level."""
    values, found = np.asarray(values, float), []
    for step in np.eye(values.ndim, dtype=int):
        first = voxels(np.subtract(values.shape, step))
        one, other = values[tuple(first.T)], values[tuple((first + step).T)]
        with np.errstate(all="ignore"):
            share = np.where(np.isfinite(one) & np.isfinite(other), (level - one) / (other - one), 0.5)
        crosses = (one > level) != (other > level)
        found.append(first[crosses] + share[crosses, None] * step)
    return np.concatenate(found)


def distances_to(points, shape, steps):
    return spatial.KDTree(points @ steps).query(voxels(shape) @ steps)[0].reshape(shape)


def surface_map(values, steps, level=0.5):
    return np.where(np.asarray(values, float) > level, -1, 1) * distances_to(
        crossings(values, level), np.shape(values), steps
    )


def costs_from(points, shape, sampling, low, high):
    """Each voxel's distance from the points in units of the margin, which differs toward low and high indices."""
    offsets = (voxels(shape)[:, None] - points) * np.asarray(sampling, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.where(offsets == 0, 0, offsets / np.where(offsets < 0, low, high))
    return np.sqrt((shares**2).sum(-1)).min(1, initial=np.inf).reshape(shape)


def ball(shape, steps, radius):
    """The voxels within the radius of the middle one. It is flat along the axes of length 1 in `shape`."""
    reach = np.floor(radius * SLACK * np.linalg.norm(np.linalg.pinv(steps), axis=0)).astype(int)
    reach *= np.greater(shape, 1)
    return (np.linalg.norm((voxels(2 * reach + 1) - reach) @ steps, axis=1) <= radius * SLACK).reshape(2 * reach + 1)


def opened(labels, steps, radius, chosen=(1, 2, 3)):
    result, element = labels.copy(), ball(labels.shape, steps, radius)
    for label in chosen:
        centres = ndimage.minimum_filter(labels == label, footprint=element, mode="constant", cval=1)
        result[(labels == label) & ~ndimage.maximum_filter(centres, footprint=element, mode="constant")] = 0
    return result


def closed(labels, steps, radius, chosen=(1, 2, 3)):
    """Distances are rounded, so that a tie goes to the lowest label."""
    element, claims = ball(labels.shape, steps, radius), []
    inner = tuple(slice(width, -width) for width in element.shape)
    for label in chosen:
        padded = np.pad(labels == label, [(width, width) for width in element.shape])
        fills = ndimage.binary_erosion(ndimage.binary_dilation(padded, element), element)[inner]
        claims.append(np.where(fills, distances_to(np.argwhere(labels == label), labels.shape, steps).round(9), np.inf))
    winners = np.take(chosen, np.argmin(claims, 0))
    return np.where((labels == 0) & np.isfinite(claims).any(0), winners, labels).astype(labels.dtype)


def thickness(mask, steps):
    result, places = np.zeros(mask.shape), np.argwhere(mask) @ steps
    radii = distances_to(np.argwhere(~mask), mask.shape, steps)[mask]
    holds = spatial.distance.cdist(places, places) < radii * (1 - 1e-5)
    result[mask] = 2 * np.where(holds, radii, 0).max(1, initial=0)
    return result
