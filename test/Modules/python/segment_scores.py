"""The scores of segments: the command's, and SciPy's."""

import csv
import io

import numpy as np
from images import distance_to
from programs import succeed
from scipy import ndimage


def rows(*arguments, warning=()):
    """The rows that `compare` prints, by their names."""
    text = succeed("compare", *arguments, "--format", "csv", warning=warning)
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def surface_scores(a, b, spacing):
    edges = [mask & ~ndimage.binary_erosion(mask) for mask in (a, b)]
    distances = [distance_to(one, spacing)[other] for one, other in (edges, edges[::-1])]
    return {
        "dice": 2 * (a & b).sum() / (a.sum() + b.sum()),
        "hausdorff": max(each.max() for each in distances),
        "hausdorff95": max(np.percentile(each, 95) for each in distances),
        "assd": np.concatenate(distances).mean(),
    }


def assert_scores(row, a, b, spacing):
    for name, value in surface_scores(a, b, spacing).items():
        np.testing.assert_allclose(float(row[name]), value, rtol=1e-6, err_msg=name)
