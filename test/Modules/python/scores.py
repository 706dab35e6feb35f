"""What `compare` reports, and the shapes and folders that its tests give it."""

import json
from pathlib import Path

import numpy as np
from programs import succeed


def report(*arguments, warning=()):
    return json.loads(succeed("compare", *arguments, "--format", "json", warning=warning))


def rows(*arguments, warning=()):
    """The rows of the one case."""
    (case,) = report(*arguments, warning=warning)["cases"]
    return case["labels"]


def block(shape, start, side, value=1):
    """A square or a cube, whose first voxel has the index `start`."""
    voxels = np.zeros(shape, "u1")
    voxels[tuple(slice(first, first + side) for first in np.broadcast_to(start, len(shape)))] = value
    return voxels


def make_folders():
    for folder in ("truth", "guess"):
        Path(folder).mkdir()
    return "truth", "guess"
