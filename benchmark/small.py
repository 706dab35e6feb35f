"""The drop-in on a small image, where a call's fixed cost is all that counts."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from bridge import Array
from limit import over_limit
from table import Table, difference
from timing import wall_seconds

CALLS = 1001


def _row(table: Table, name: str, peer: Any, image: Array, wait: Callable[[], object], **options: bool) -> None:
    libraries = importlib.import_module("gpudistance"), peer
    ours, theirs = (partial(library.distance_transform_edt, image, **options) for library in libraries)
    result = ours()
    apart = difference(result, theirs())
    times = wall_seconds(ours, wait, CALLS), wall_seconds(theirs, wait, CALLS)
    over = "" if isinstance(image, np.ndarray) else over_limit(times[0], image.nbytes + result.nbytes)
    table.row(name, *times, over, difference=apart, tolerance=1e-7)


def beside_peers(has_gpu: bool) -> None:
    scipy = importlib.import_module("scipy.ndimage")
    image = np.random.default_rng(1).random((64, 64)) > 0.01
    columns = "input", "ours, ms", "peer, ms", "ratio", "over the limit", "difference"
    table = Table("The drop-in on 64², random 1%", columns)
    _row(table, "NumPy, beside SciPy", scipy, image, lambda: None)
    if has_gpu:
        cp, cupy = importlib.import_module("cupy"), importlib.import_module("cupyx.scipy.ndimage")
        _row(table, "CuPy, beside CuPy", cupy, cp.asarray(image), cp.cuda.Device().synchronize, float64_distances=False)
