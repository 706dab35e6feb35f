"""Small segmentations for 3D Slicer to save, and SciPy's margins of their masks."""

import numpy as np
from images import distance_to, placement

SHAPE = (30, 26, 22)
STRAIGHT = np.array([[1.0, 0, 0, -7], [0, 1, 0, 12], [0, 0, 1, 40], [0, 0, 0, 1]])
OBLIQUE = placement((0.8, 1.1, 1.5))


def cube(corner, side=5):
    mask = np.zeros(SHAPE, bool)
    mask[tuple(slice(first, first + side) for first in corner)] = True
    return mask


NOTHING = np.zeros(SHAPE, bool)
TOUCHING = {"tumour": cube((7, 8, 9)), "organ": cube((12, 8, 9))}
# The dose overlaps the tumour, so Slicer needs two layers.
LAYERED = {"dose": cube((8, 9, 7), 3), "organ": TOUCHING["organ"], "tumour": TOUCHING["tumour"]}
OVERLAPPING = {"tumour": TOUCHING["tumour"], "organ": cube((10, 10, 10), 6), "node": cube((20, 15, 5), 3)}


def spacing_of(matrix):
    return np.linalg.norm(matrix[:3, :3], axis=0)


def with_margin(mask, mm, spacing=1):
    if not mask.any():
        return mask
    reach = abs(mm) * (1 + 1e-5)
    return distance_to(mask, spacing) <= reach if mm > 0 else distance_to(~mask, spacing) > reach


def assert_same_masks(actual, expected):
    assert list(actual) == list(expected)
    for name, mask in expected.items():
        assert np.array_equal(actual[name], mask), name
