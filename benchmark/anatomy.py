"""The inputs of the jobs that people run. They are read without ITK."""

import importlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType

import gpudistance
import numpy as np
from bridge import Array, Case

FILES = {"brain": "brain_atlas.nrrd", "knee": "knee_atlas.nrrd", "lungs": "ct_lungs.nrrd"}

VOXELS_FOR_A_CELL = 1678
CELL_RADIUS = 6
TUMOUR_RADIUS = 30
VOXELS_FOR_A_PORE = 5000
PORE_RADIUS = 10


@cache
def read(path: Path) -> Case:
    """Numbers the labels from 1. An absent file is replaced by two balls."""
    if not path.exists():
        z, y, x = np.ogrid[-128:128, -128:128, -128:128]
        balls = (z * z + y * y + (abs(x) - 60) ** 2 < 55**2) * (1 + (x > 0)).astype("u2")
        return Case(f"two balls for {path.stem}", balls, (1.0, 0.8, 0.8))
    image, header = importlib.import_module("nrrd").read(str(path), index_order="C")
    flat = image.ravel()
    values = np.union1d([0, flat[0]], flat[1:][flat[1:] != flat[:-1]])  # Sorting every voxel would take seconds.
    numbers = np.zeros(values[-1] + 1, "u2")
    numbers[values] = np.arange(len(values))
    return Case(path.stem, numbers[image], tuple(np.linalg.norm(header["space directions"], axis=1)[::-1].tolist()))


def lungs(folder: Path, xp: ModuleType) -> Case:
    case = read(folder / FILES["lungs"])
    return Case(case.name, xp.asarray(case.image), case.spacing)


def tumour(like: Case, xp: ModuleType) -> Case:
    """A small ball in an otherwise empty image."""
    z, y, x = xp.ogrid[tuple(slice(-side // 2, side // 2) for side in like.image.shape)]
    return Case("tumour", (z * z + y * y < TUMOUR_RADIUS**2 - x * x).view("u1"), like.spacing)


def cells(count: int, xp: ModuleType, shape: tuple[int, ...] | None = None) -> tuple[Case, Array]:
    """Touching balls, and a copy that is one voxel further along x. The image is a cube unless it has a `shape`."""
    seeds = xp.zeros(shape or (round((count * VOXELS_FOR_A_CELL) ** (1 / 3)),) * 3, "u2")
    places = np.random.default_rng(1).choice(seeds.size, count, replace=False)
    seeds.ravel()[xp.asarray(places)] = xp.arange(1, count + 1)
    grown = gpudistance.margin(seeds, CELL_RADIUS)
    shifted = xp.zeros_like(grown)
    shifted[:, :, 1:] = grown[:, :, :-1]
    return Case(f"{count:,} cells", grown, (1.0,) * 3), shifted


def middle(case: Case, voxels: int) -> Case:
    """The middle of an image, with its proportions and at most that many voxels."""
    if case.image.size <= voxels:
        return case
    sides = [max(1, int(side * (voxels / case.image.size) ** (1 / 3))) for side in case.image.shape]
    box = tuple(slice((old - new) // 2, (old + new) // 2) for old, new in zip(case.image.shape, sides, strict=True))
    name = f"the middle {' x '.join(map(str, sides[::-1]))} of {case.name}"
    return Case(name, case.image[box].copy(), case.spacing)


def foam(voxels: int) -> Case:
    """A cube of the solid between round pores, which overlap at random. The pores have one size in every cube."""
    seeds = np.zeros((int(voxels ** (1 / 3)),) * 3, bool)
    seeds.flat[np.random.default_rng(1).integers(seeds.size, size=seeds.size // VOXELS_FOR_A_PORE)] = True
    return Case(f"{len(seeds)}³ foam", gpudistance.distance(seeds, backend="cpu") > PORE_RADIUS, (1.0,) * 3)


def ball(voxels: int) -> Case:
    """A ball that nearly fills a cube."""
    side = int(voxels ** (1 / 3))
    radius, squares = side // 2 - 2, (np.arange(side) - side // 2) ** 2
    return Case(f"a radius of {radius} in {side}³", sum(np.ix_(squares, squares, squares)) < radius**2, (1.0,) * 3)


def with_strays(image: Array, labels: Array, xp: ModuleType) -> Array:
    """A copy in which a random voxel has been set to each of the `labels`."""
    image = image.copy()
    image.ravel()[xp.asarray(np.random.default_rng(2).choice(image.size, len(labels), replace=False))] = xp.asarray(
        labels
    )
    return image


def spine_pair(folder: Path) -> tuple[Case, Array] | None:
    """A reference and a real prediction on the host, if their files are there."""
    paths = folder / "spine_ref.nii.gz", folder / "spine_pred.nii.gz"
    if not all(path.exists() for path in paths):
        return None
    files = [importlib.import_module("nibabel").load(path) for path in paths]
    reference, prediction = (np.ascontiguousarray(np.asarray(file.dataobj).T, "u1") for file in files)
    return Case("spine", reference, tuple(map(float, files[0].header.get_zooms()[::-1]))), prediction


def brain_pair(folder: Path, xp: ModuleType) -> tuple[Case, Array]:
    """The atlas, and a shifted copy."""
    brain = read(folder / FILES["brain"])
    brain = Case(brain.name, xp.asarray(brain.image), brain.spacing)
    return brain, xp.roll(brain.image, (1, 1, 2), (0, 1, 2))


def pairs(folder: Path, xp: ModuleType) -> Iterator[tuple[str, Case, Array]]:
    """Each with its name, its reference and its prediction."""
    brain, shifted = brain_pair(folder, xp)
    yield f"{brain.name}, shifted", brain, shifted
    strays = np.random.default_rng(1).integers(1, int(shifted.max()) + 1, 2000)
    yield f"{brain.name}, with 2000 stray voxels", brain, with_strays(shifted, strays, xp)
    case, shifted = cells(20_000, xp, (128, 512, 512))
    yield case.name, case, shifted
    case = lungs(folder, xp)
    for shift in (3, 40):
        yield f"{case.name}, shifted by {shift}", case, xp.roll(case.image, shift, 1)
