"""Surfaces, openings, closings and thickness by their definitions, with SciPy. `matrix` maps indices to space."""

import numpy as np
from scipy import ndimage, spatial

SLACK = 1 + 1e-5


def tilted(shift=0.909926):
    """A gantry tilt: slices 2.5 mm apart, each moved along y. The default is 20 degrees."""
    matrix = np.diag([0.5, 0.5, 2.5, 1])
    matrix[1, 2] = shift
    return matrix


def blobs(seed, shape=(22, 18, 9), count=2):
    """Seeded labels with holes, spikes and specks, which touch each other and the image's edge."""
    random = np.random.default_rng(seed)
    fields = [ndimage.gaussian_filter(random.normal(size=shape), (2, 1.5, 0.7)) for _ in range(count + 1)]
    labels = np.argmax(fields, axis=0).astype("u1")
    labels[random.random(shape) < 0.03] = 0
    return labels


def distance_to_points(indices, shape, matrix):
    voxels = np.moveaxis(np.indices(shape), 0, -1)
    return spatial.KDTree(indices @ matrix[:3, :3].T).query(voxels @ matrix[:3, :3].T)[0]


def distance_on_grid(mask, matrix):
    return distance_to_points(np.argwhere(mask), mask.shape, matrix)


def crossings(values, level):
    """The continuous indices where the values cross the level. Beside NaN or infinity, that is half-way."""
    values, found = values.astype(float), []
    for axis, step in enumerate(np.eye(3, dtype=int)):
        first = np.argwhere(np.diff(values > level, axis=axis))
        here, there = values[tuple(first.T)], values[tuple((first + step).T)]
        with np.errstate(invalid="ignore"):
            share = np.where(np.isfinite(there - here), (level - here) / (there - here), 0.5)
        found.append(first + share[:, None] * step)
    return np.concatenate(found)


def surface_map(values, matrix, level=0.5):
    return np.where(values > level, -1, 1) * distance_to_points(crossings(values, level), values.shape, matrix)


def margin_from_surface(mask, matrix, mm):
    near = np.abs(surface_map(mask, matrix)) <= abs(mm) * SLACK
    return mask | near if mm > 0 else mask & ~near


def ball(matrix, mm, reach=8):
    """`mm` is one radius, or on a grid without shear one for each axis."""
    offsets = np.moveaxis(np.indices([2 * reach + 1] * 3), 0, -1) - reach
    inside = np.linalg.norm(offsets / np.maximum(mm, 1e-9) @ matrix[:3, :3].T, axis=-1) <= SLACK
    (box,) = ndimage.find_objects(inside.astype(int))
    assert all(side.start > 0 for side in box)
    return inside[box]


def opened(mask, structure):
    return ndimage.binary_dilation(ndimage.binary_erosion(mask, structure, border_value=1), structure)


def closed(mask, structure):
    room = max(structure.shape)
    return ndimage.binary_closing(np.pad(mask, room), structure)[(slice(room, -room),) * 3]


def thickness(mask, spacing):
    radii, result = ndimage.distance_transform_edt(mask, spacing), np.zeros(mask.shape)
    voxels = np.moveaxis(np.indices(mask.shape), 0, -1) * spacing
    for centre, radius in zip(voxels[mask], radii[mask], strict=True):
        held = np.linalg.norm(voxels - centre, axis=-1) < radius * (1 - 1e-5)
        result[held] = np.maximum(result[held], 2 * radius)
    return result
