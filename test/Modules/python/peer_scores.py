"""Two label images that differ in every label, and their scores from SciPy and from DeepMind's surface-distance."""

import warnings

import nibabel
import nrrd
import numpy as np
import pytest
from images import SPACING, nifti, nrrd_fields
from scipy import ndimage
from scipy.spatial import cKDTree

NAMES = {1: "edema", 2: "core", 3: "rim"}


def blobs(seed, shape=(22, 19, 14)):
    """A reference with the labels 1 to 3, and a prediction that is near it."""
    random = np.random.default_rng(seed)
    field, error = (ndimage.gaussian_filter(random.normal(size=shape), 2) for _ in range(2))
    return [
        np.digitize(each, np.quantile(each, [0.6, 0.8, 0.92])).astype("u1") for each in (field, field + 0.4 * error)
    ]


def save(name, voxels):
    nibabel.save(nifti(np.asarray(voxels).astype("u1")), name)
    return name


def save_layers(name, masks):
    """As a segmentation of 3D Slicer that has one layer for each of the named masks."""
    fields = nrrd_fields()
    fields["space directions"] = np.vstack([np.full(3, np.nan), fields["space directions"]])
    fields["kinds"] = ["list", "domain", "domain", "domain"]
    for at, segment in enumerate(masks):
        fields |= {f"Segment{at}_Name": segment, f"Segment{at}_Layer": str(at), f"Segment{at}_LabelValue": "1"}
    nrrd.write(name, np.stack(list(masks.values())).astype("u1"), fields)
    return name


def surface_of(mask, ignored):
    """The indices of the voxels that have a neighbour outside the mask which is not ignored."""
    return np.argwhere(mask & ~ndimage.binary_erosion(mask | ignored))


def by_voxels(a, b, ignored=None, tolerance=1, spacing=SPACING):
    ignored = np.zeros_like(a) if ignored is None else ignored
    a, b = a & ~ignored, b & ~ignored
    points = [surface_of(mask, ignored) * spacing for mask in (a, b)]
    distances = [cKDTree(other).query(own)[0] for own, other in (points, points[::-1])]
    both = np.concatenate(distances)
    return {
        "dice": 2 * (a & b).sum() / (a.sum() + b.sum()),
        "hausdorff": both.max(),
        "hausdorff95": max(np.percentile(each, 95) for each in distances),
        "assd": both.mean(),
        "surface_dice": np.mean(both <= tolerance * (1 + 1e-5)),
        "iou": (a & b).sum() / (a | b).sum(),
        "precision": (a & b).sum() / b.sum(),
        "recall": (a & b).sum() / a.sum(),
        "reference_ml": a.sum() * np.prod(spacing) / 1000,
        "prediction_ml": b.sum() * np.prod(spacing) / 1000,
    }


def by_area(a, b, tolerance=1, spacing=SPACING):
    peer = pytest.importorskip("surface_distance")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # It uses SciPy's old module names.
        found = peer.compute_surface_distances(a, b, spacing)
    areas = found["surfel_areas_gt"].sum(), found["surfel_areas_pred"].sum()
    return {
        "hausdorff": peer.compute_robust_hausdorff(found, 100),
        "hausdorff95": peer.compute_robust_hausdorff(found, 95),
        "assd": np.average(peer.compute_average_surface_distance(found), weights=areas),
        "surface_dice": peer.compute_surface_dice_at_tolerance(found, tolerance * (1 + 1e-5)),
        "reference_area": areas[0],
        "prediction_area": areas[1],
    }


def assert_row(row, expected):
    assert {name: float(row[name]) for name in expected} == pytest.approx(expected, rel=1e-6)
