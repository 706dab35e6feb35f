"""How the time on the device changes with the size, the shape, the pattern and the GPU's shared memory."""

import os
import statistics
from collections.abc import Iterator
from functools import partial
from unittest import mock

import cupy as cp
import gpudistance
from bridge import Array, Bridge, Case
from device_timing import seconds
from limit import over_limit
from on_device import CUBE, TOLERANCE, drop_in_and_cupy, random_sites, volumes
from table import Table, difference, milliseconds, per_voxel

SQUARE = (11585, 11585)  # as many voxels as the cube

# In array order, each with about as many voxels as the cube.
SHAPES = (
    (2048, 2048, 31),
    (2048, 33, 2048),
    (33, 2048, 2048),
    (513, 513, 513),
    (129, 1025, 1025),
    (8, 4097, 4097),
    (4097, 181, 181),
    (3, 4096, 8192),
    (4096, 8192, 3),
    SQUARE,
    (8, 2**24),
    (2**24, 8),
)


def _patterns(shape: tuple[int, ...]) -> Iterator[tuple[str, Array]]:
    axes = cp.ogrid[tuple(slice(-(side // 2), side - side // 2) for side in shape)]
    squares = sum(axis * axis for axis in axes)
    yield "one site", squares == 0
    yield "a diagonal plane", sum(axes) == 0
    yield "a shell from inside", squares >= (shape[0] // 2 - 1) ** 2
    yield "random 1e-5", random_sites(shape, 1e-5)


def _hard_cases() -> Iterator[Case]:
    for shape in SHAPES:
        yield Case(f"{' x '.join(map(str, shape[::-1]))} random 1%", random_sites(shape, 0.01), (1.0,) * len(shape))
    for size, shape in (("512³", CUBE), ("11585²", SQUARE)):
        for name, sites in _patterns(shape):
            yield Case(f"{size} {name}", sites, (1.0,) * len(shape))
    for spacing in ((5.0, 0.7, 0.7), (30.0, 1.0, 1.0), (1.0, 1.0, 30.0)):
        name = ", ".join(f"{step:g}" for step in spacing[::-1])
        yield Case(f"512³ random 0.1%, spacing {name}", random_sites(CUBE, 0.001), spacing)
    for kind in ("int16", "float32", "int64"):
        yield Case(f"512³ random 1%, {kind}", random_sites(CUBE, 0.01).astype(kind), (1.0,) * 3)


def cliffs() -> None:
    """CuPy would pad most of these to a cube that no GPU holds, so the CPU back end checks them."""
    rows = []
    for case in _hard_cases():
        call = partial(gpudistance.distance, case.image, case.spacing)
        result = call()
        apart = difference(result, cp.asarray(gpudistance.distance(case.image.get(), case.spacing, backend="cpu")))
        time = seconds(call)
        over = over_limit(time, case.image.nbytes + result.nbytes)
        rows.append((case.name, time / case.image.size * 1e9, over, apart))
    median = statistics.median(row[1] for row in rows)
    columns = "input", "ms a billion voxels", "over the median", "over the limit", "difference"
    table = Table("Shapes, patterns, spacings and types", columns)
    for name, time, over, apart in rows:
        table.checked(name, milliseconds(time), f"{time / median:.1f}x", over, difference=apart, tolerance=2e-6)


def sizes(bridge: Bridge) -> None:
    columns = (
        "side",
        "ours, ms",
        "CuPy, ms",
        "our CPU, signed, ms",
        "ITK, signed, ms",
        "our scratch, B/voxel",
        "over the limit",
        "difference",
    )
    table = Table("Cubes, random 1%", columns)
    for side in (32, 64, 128, 256, 512):
        case = Case(str(side), random_sites((side,) * 3, 0.01).view("u1"), (1.0,) * 3)
        ours, peer = drop_in_and_cupy(case.image == 0, case.spacing)
        on_host = Case(case.name, case.image.get(), case.spacing)
        times = [seconds(ours), seconds(peer)]
        times += [min(bridge.signed_update(on_host, who) for _ in range(2)) for who in ("cpu", "stock")]
        result = ours()
        apart = difference(result, peer())
        scratch = per_voxel(bridge.transform(case, cp.empty_like(result)), case.image)
        over = over_limit(times[0], case.image.nbytes + result.nbytes)
        table.checked(case.name, *map(milliseconds, times), scratch, over, difference=apart, tolerance=TOLERANCE)


def small_tiles() -> None:
    table = Table("The tiles for 64 KB of shared memory", ("input", "own tiles, ms", "those, ms", "cost", "difference"))
    for case in volumes():
        call = partial(gpudistance.distance, case.image, case.spacing)
        own, result = seconds(call), call()
        with mock.patch.dict(os.environ, GPUDISTANCE_SHARED_MEMORY_KB="64"):
            table.row(case.name, own, seconds(call), difference=difference(call(), result), tolerance=2e-6)
