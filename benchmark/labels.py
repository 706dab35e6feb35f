"""The jobs on label images, as whole Python calls: beside `edt`, and beside the loops over labels that people write."""

import importlib
import warnings
from collections.abc import Sequence
from functools import partial
from types import ModuleType

import numpy as np
from bridge import Array, Case, Spacing
from limit import over_limit
from table import Table, difference
from timing import wall_seconds

COLUMNS = ("input", "ours, ms", "peer, ms", "ratio", "over the limit", "difference")
FIGURES = ("dice", "hausdorff", "hausdorff95", "assd", "surface_dice")

# `edt` and CuPy work in float32.
TOLERANCE = 2e-5

# Our back end, and its peer with the modules that it needs.
PEERS = (("cpu", "SciPy", "numpy", "scipy.ndimage"), ("cuda", "CuPy", "cupy", "cupyx.scipy.ndimage"))

Box = tuple[slice, ...]


def _over_limit(backend: str, seconds: float, *arrays: Array) -> str:
    return over_limit(seconds, sum(array.nbytes for array in arrays)) if backend == "cuda" else ""


def per_label(cases: Sequence[Case], threads: int, has_gpu: bool) -> None:
    edt, label_distance = importlib.import_module("edt").edt, importlib.import_module("gpudistance").label_distance
    table = Table("Per-label distance, beside `edt`", COLUMNS)
    for case in cases:
        peer = partial(edt, case.image, case.spacing)
        theirs, one_thread = peer(parallel=threads), wall_seconds(partial(peer, parallel=1))
        for count in sorted({1, threads}):
            ours = partial(label_distance, case.image, case.spacing, backend="cpu", threads=count)
            apart = difference(ours(), theirs)
            times = wall_seconds(ours), one_thread if count == 1 else wall_seconds(partial(peer, parallel=count))
            table.row(f"{case.name}, cpu; threads: {count}", *times, "", difference=apart, tolerance=TOLERANCE)
        if has_gpu:
            cp = importlib.import_module("cupy")
            ours = partial(label_distance, cp.asarray(case.image), case.spacing)
            result = ours().get()
            apart = difference(result, theirs)
            times = wall_seconds(ours, cp.cuda.Device().synchronize), one_thread
            title = f"{case.name}, on the device; `edt` on 1 thread"
            over = over_limit(times[0], case.image.nbytes + result.nbytes)
            table.row(title, *times, over, difference=apart, tolerance=TOLERANCE)


def boxes(reference: Array, prediction: Array) -> dict[int, Box]:
    """The bounding box of each label that both images have."""
    find = importlib.import_module("scipy.ndimage").find_objects
    return {
        label: tuple(slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(ours, theirs, strict=True))
        for label, (ours, theirs) in enumerate(zip(find(reference), find(prediction), strict=False), 1)
        if ours and theirs
    }


def figures(xp: ModuleType, masks: list[Array], ways: list[Array]) -> list[float]:
    """Returns the FIGURES of one label, from its two masks and the distances in both directions."""
    both = xp.concatenate(ways)
    dice = 2 * (masks[0] & masks[1]).sum() / (masks[0].sum() + masks[1].sum())
    percentile = xp.maximum(*(xp.percentile(way, 95) for way in ways))
    return [float(figure) for figure in (dice, both.max(), percentile, both.mean(), (both <= 1 + 1e-5).mean())]


def scores(xp: ModuleType, ndimage: ModuleType, masks: list[Array], spacing: Spacing) -> list[float]:
    options = {} if xp is np else {"float64_distances": False}
    edges = [mask ^ ndimage.binary_erosion(mask) for mask in masks]
    ways = [ndimage.distance_transform_edt(~to, spacing, **options)[at] for at, to in (edges, edges[::-1])]
    return figures(xp, masks, ways)


def _loop(xp: ModuleType, ndimage: ModuleType, images: list[Array], case: Case, found: dict[int, Box]) -> Array:
    each = ([image[box] == label for image in images] for label, box in found.items())
    return np.array([scores(xp, ndimage, masks, case.spacing) for masks in each])


def metrics(pairs: Sequence[tuple[Case, Array]], threads: int, has_gpu: bool) -> None:
    """The loops get their boxes for nothing."""
    surface_distances = importlib.import_module("gpudistance").surface_distances
    table = Table(f"All labels' surface metrics, beside a loop over cropped labels; threads: {threads}", COLUMNS)
    for case, prediction in pairs:
        found = boxes(case.image, prediction)
        for backend, name, *modules in PEERS[: 1 + has_gpu]:
            xp, ndimage = map(importlib.import_module, modules)
            images = [xp.asarray(case.image), xp.asarray(prediction)]
            ours = partial(surface_distances, *images, case.spacing, backend=backend, threads=threads)
            peer = partial(_loop, xp, ndimage, images, case, found)
            rows = ours()
            apart = difference(np.array([[rows[label][figure] for figure in FIGURES] for label in found]), peer())
            title = f"{case.name}, {len(found)} labels, {backend}, beside {name}"
            times = wall_seconds(ours), wall_seconds(peer)
            table.row(title, *times, _over_limit(backend, times[0], *images), difference=apart, tolerance=TOLERANCE)


def margins(cases: Sequence[Case], threads: int, has_gpu: bool) -> None:
    """Beside the idiom of scikit-image's expand_labels. Only the grown region is compared, since ties differ."""
    margin = importlib.import_module("gpudistance").margin
    warnings.filterwarnings("ignore", ".*cut off")
    table = Table(f"Growing all labels by 5 mm, beside a lookup by the peer's indices; threads: {threads}", COLUMNS)

    def idiom(ndimage: ModuleType, image: Array, case: Case) -> Array:
        distances, indices = ndimage.distance_transform_edt(image == 0, case.spacing, return_indices=True)
        return image[tuple(indices)] * (distances <= 5 * (1 + 1e-5))

    for case in cases:
        for backend, name, *modules in PEERS[: 1 + has_gpu]:
            xp, ndimage = map(importlib.import_module, modules)
            image, wait = xp.asarray(case.image), (lambda: None) if xp is np else xp.cuda.Device().synchronize
            ours = partial(margin, image, 5, case.spacing, backend=backend, threads=threads)
            peer = partial(idiom, ndimage, image, case)
            result = ours()
            apart = float(((result != 0) != (peer() != 0)).mean())
            times = wall_seconds(ours, wait), wall_seconds(peer, wait)
            over = _over_limit(backend, times[0], image, result)
            table.row(f"{case.name}, {backend}, beside {name}", *times, over, difference=apart, tolerance=0)
