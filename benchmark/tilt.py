"""What a tilted gantry costs: each job on a sheared grid, beside the same voxels on an upright one.

Only a MetaTensor brings angles to the GPU. Its upright twin is a plain tensor, whose call has less overhead.
"""

import importlib
import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import anatomy
import gpudistance
import numpy as np
from bridge import Array, Case
from peers import SLACK
from shape_jobs import Settings, timed
from table import Table, difference, milliseconds

SHAPE = (60, 512, 512)
SPACING = (2.5, 0.5, 0.5)
DEGREES = 20
MARGIN_MM = 5
CHECKED_VOXELS = 2000

JOBS: dict[str, Callable[..., Any]] = {
    "unsigned map": gpudistance.distance,
    "signed map": gpudistance.signed_distance,
    "nearest label": gpudistance.feature_transform,
    f"margin of {MARGIN_MM} mm": partial(gpudistance.margin, mm=MARGIN_MM),
    "metrics": gpudistance.surface_distances,
}


def _resampled(case: Case) -> Array:
    rows = (np.arange(count) * side // count for count, side in zip(SHAPE, case.image.shape, strict=True))
    return case.image[np.ix_(*rows)].astype("i2")


def _checks(labels: Array, affine: Array) -> dict[Any, Callable[[Array], float]]:
    """Holds the unsigned map and the margin against a k-d tree over the foreground, at some voxels."""
    at, steps = tuple(np.random.default_rng(1).integers(0, SHAPE, (CHECKED_VOXELS, 3)).T), affine[:3, :3].T
    tree = importlib.import_module("scipy.spatial").KDTree(np.argwhere(labels) @ steps, 64, balanced_tree=False)
    expected = tree.query(np.transpose(at) @ steps)[0]
    return {
        "unsigned map": lambda found: difference(found[at], expected),
        f"margin of {MARGIN_MM} mm": lambda found: float(((found[at] != 0) != (expected <= MARGIN_MM * SLACK)).mean()),
    }


def _affine() -> Array:
    affine = np.diag([*SPACING, 1])
    affine[1, 0] = SPACING[0] * math.tan(math.radians(DEGREES))
    return affine


def tilt(settings: Settings) -> None:
    _compare(settings, _affine(), f"a tilt of {DEGREES} degrees", JOBS)


def shear(settings: Settings) -> None:
    """As after an affine registration, no two axes are perpendicular."""
    affine = _affine()
    affine[2, :2] = 0.1 * SPACING[0], 0.1 * SPACING[1]
    jobs = {name: job for name, job in JOBS.items() if name not in ("signed map", "nearest label")}
    _compare(settings, affine, "all three axes sheared", jobs)


def _compare(settings: Settings, affine: Array, subject: str, jobs: dict[str, Callable[..., Any]]) -> None:
    torch, monai = map(importlib.import_module, ("torch", "monai.data"))
    warnings.filterwarnings("ignore", ".*(cut off|only in)")
    title = f"{' x '.join(map(str, SHAPE[::-1]))} voxels with {subject}, beside the upright twin"
    table = Table(title, ("job", "upright, ms", "sheared, ms", "cost", "difference"))
    for file in settings.files:
        case = anatomy.read(settings.data / anatomy.FILES[file])
        labels = _resampled(case)
        checks = _checks(labels, affine)
        for where, options in settings.runs():
            backend = options["backend"]
            if backend == "cuda" and not torch.cuda.is_available():
                print("\nSkipped tilt on cuda: this PyTorch has no CUDA")
                continue
            wait = torch.cuda.synchronize if backend == "cuda" else lambda: None
            upright = [torch.from_numpy(image).to(backend) for image in (labels, np.roll(labels, (1, 3), (0, 2)))]
            tilted = [monai.MetaTensor(image, affine=affine) for image in upright]
            for name, job in jobs.items():
                images = slice(2 if job is gpudistance.surface_distances else 1)
                plain = timed(partial(job, *upright[images], sampling=SPACING, **options), backend, wait)[1]
                result, seconds = timed(partial(job, *tilted[images], **options), backend, wait)
                times = milliseconds(plain), milliseconds(seconds), f"{seconds / plain:.1f}x"
                row = f"{case.name}, {name}, {where}"
                if name in checks:
                    table.checked(row, *times, difference=checks[name](result.cpu().numpy()), tolerance=1e-6)
                else:
                    table.cells(row, *times, "")
