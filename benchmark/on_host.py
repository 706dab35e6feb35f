"""Host image to host image, beside ITK's Maurer filter, VTK's, `edt`, SciPy and CuPy."""

import ctypes
import importlib
import re
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from bridge import Array, Bridge, Case
from limit import over_limit
from table import Table, difference, milliseconds, per_voxel
from timing import wall_seconds

COLUMNS = ("input", "ours, ms", "peer, ms", "ratio", "our peak, B/voxel", "peer's peak", "difference")
GPU_COLUMNS = (*COLUMNS[:-1], "over the limit", "difference")
STREAMED_COLUMNS = ("input", "limit, MB", "whole, ms", "streamed, ms", "cost", "over the limit", "difference")

# The peers that work in float32 have errors of their own, up to 1e-4.
FLOAT32_PEER = 2e-4

# SciPy and VTK need half a minute or more, and several gigabytes, for the largest file.
MOST_VOXELS_FOR_SLOW_PEERS = 2**25


def _resident(field: str) -> int:
    match = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(match[1]) * 1024 if match else 0


def _measure(run: Callable[[], float]) -> tuple[float, int | None]:
    """The median of up to seven runs, and how far the first raised resident memory, where Linux tells."""
    try:
        ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed, and is still resident, would go uncounted
        Path("/proc/self/clear_refs").write_text("5")
        before = _resident("VmRSS")
    except (AttributeError, OSError, TypeError):
        before = None
    times = [run()]
    peak = None if before is None else _resident("VmHWM") - before
    while len(times) < 7 and sum(times) < 4:
        times.append(run())
    return statistics.median(times), peak


def _over_limit(seconds: float, image: Array) -> str:
    """For a float32 result."""
    return over_limit(seconds, image.nbytes + 4 * image.size, on_host=True)


def _compare(
    table: Table, case: Case, ours: Callable[[], float], peer: Callable[[], float], apart: Callable[[], float]
) -> None:
    (our_time, our_peak), (peer_time, peer_peak) = _measure(ours), _measure(peer)
    more = [per_voxel(our_peak, case.image), per_voxel(peer_peak, case.image)]
    if table.columns == GPU_COLUMNS:
        more.append(_over_limit(our_time, case.image))
    table.row(case.name, our_time, peer_time, *more, difference=apart(), tolerance=FLOAT32_PEER)


def beside_maurer(bridge: Bridge, cases: Sequence[Case], backend: str, threads: int, *, weights: bool = False) -> None:
    def result(case: Case, who: str) -> Array:
        distances = np.empty(case.image.shape, "f4")
        bridge.signed_update(case, who, distances, weights=weights)
        return distances

    def apart(case: Case) -> float:
        return difference(result(case, backend), result(case, "stock"))

    job, stock = ("Boundary weights", "stock ITK filters") if weights else ("Signed `Update()`", "ITK's Maurer filter")
    columns = GPU_COLUMNS if backend == "cuda" else COLUMNS
    table = Table(f"{job}, {backend} back end, beside {stock}; threads: {threads}", columns)
    for case in cases:
        ours, peer = (partial(bridge.signed_update, case, who, weights=weights) for who in (backend, "stock"))
        _compare(table, case, ours, peer, partial(apart, case))
        if backend == "cuda" and not weights and case is cases[0]:
            renamed = Case(f"{case.name}, when both run again", case.image, case.spacing)
            _compare(table, renamed, partial(ours, again=True), partial(peer, again=True), partial(apart, case))


def beside_vtk(bridge: Bridge, masks: Sequence[Case], threads: int, has_gpu: bool) -> None:
    if not bridge.has_vtk():
        raise ImportError("the benchmark was built without VTK")

    def result(case: Case, who: str) -> Array:
        squares = np.empty(case.image.shape, "f8")
        bridge.vtk_update(case, who, threads, squares)
        return np.sqrt(squares)

    table = Table("`vtkGPUDistanceMap` beside `vtkImageEuclideanDistance`, which has one thread", COLUMNS)
    ways = [("cpu", count, f"cpu; threads: {count}") for count in sorted({1, threads})]
    ways += [("cuda", threads, "cuda")] * has_gpu
    for mask in masks:
        if mask.image.size > MOST_VOXELS_FOR_SLOW_PEERS:
            continue
        # VTK's filter takes the spacing along x and y for 1, so both measure in pixels of the plane.
        case = Case(mask.name, (mask.image == 0).view("u1"), (mask.spacing[0] / mask.spacing[2], 1.0, 1.0))
        expected = result(case, "stock")
        peer_time, peer_peak = _measure(partial(bridge.vtk_update, case, "stock", threads))
        for backend, count, way in ways:
            our_time, our_peak = _measure(partial(bridge.vtk_update, case, backend, count))
            peaks = per_voxel(our_peak, case.image), per_voxel(peer_peak, case.image)
            apart = difference(result(case, backend), expected)
            table.row(f"{case.name}, {way}", our_time, peer_time, *peaks, difference=apart, tolerance=1e-6)


def _seconds(work: Callable[[], Array]) -> float:
    start = time.perf_counter()
    _kept = work()  # freeing it is not timed
    return time.perf_counter() - start


def _compare_calls(table: Table, case: Case, ours: Callable[[], Array], peer: Callable[[], Array]) -> None:
    _compare(table, case, partial(_seconds, ours), partial(_seconds, peer), lambda: difference(ours(), peer()))


def _on_cpu(bridge: Bridge, case: Case, threads: int) -> Array:
    distances = np.empty(case.image.shape, "f4")
    bridge.transform(case, distances, threads=threads)
    return distances


def _beside(bridge: Bridge, table: Table, case: Case, threads: int, peer: Callable[[Array, Case], Array]) -> None:
    _compare_calls(table, case, partial(_on_cpu, bridge, case, threads), partial(peer, case.image == 0, case))


def beside_one_thread(bridge: Bridge, case: Case, threads: int) -> None:
    table = Table(f"Unsigned, cpu back end, beside its own single thread; threads: {threads}", COLUMNS)
    _compare_calls(table, case, partial(_on_cpu, bridge, case, threads), partial(_on_cpu, bridge, case, 1))


def beside_cupy_with_copies(case: Case) -> None:
    cp, ndimage = importlib.import_module("cupy"), importlib.import_module("cupyx.scipy.ndimage")
    zeros = case.image == 0
    drop_in = importlib.import_module("gpudistance").distance_transform_edt

    def peer() -> Array:
        return ndimage.distance_transform_edt(cp.asarray(zeros), case.spacing, float64_distances=False).get()

    peer()  # CuPy compiles its kernels
    table = Table("NumPy array to NumPy array on the GPU, beside CuPy with its copies", GPU_COLUMNS)
    _compare_calls(table, case, partial(drop_in, zeros, case.spacing, float64_distances=False, backend="cuda"), peer)


def streamed(case: Case) -> None:
    """Whole, the call holds a float32 result and half a byte a voxel of bits."""
    package = importlib.import_module("gpudistance")
    table = Table("NumPy array to NumPy array, streamed through the GPU", STREAMED_COLUMNS)
    for name, job in (("unsigned", package.distance), ("signed", package.signed_distance)):
        call = partial(job, case.image, case.spacing, backend="cuda")
        result = call()
        for share in (10, 100):
            limit = 4.5 * case.image.size / share
            limited = partial(call, gpu_memory=limit)
            apart = difference(limited(), result)
            whole, pieces = wall_seconds(call), wall_seconds(limited)
            cells = f"{limit / 1e6:.1f}", milliseconds(whole), milliseconds(pieces), f"{pieces / whole:.1f}x"
            over = _over_limit(pieces, case.image)
            table.checked(f"{case.name}, {name}, 1/{share} of its need", *cells, over, difference=apart, tolerance=0)


def back_ends() -> None:
    """CUDA has been started. Auto should be as fast as the faster of the other two."""
    distance = importlib.import_module("gpudistance").distance
    columns = ("input", "cpu, ms", "cuda, ms", "auto, ms", "cuda, over the limit")
    table = Table("NumPy arrays, random 1%, on each back end", columns)
    for side in (8, 16, 24, 32, 48, 64, 128, 256):
        image = np.random.default_rng(1).random((side,) * 3, "f") < 0.01
        calls = [partial(distance, image, backend=backend) for backend in ("cpu", "cuda", "auto")]
        times = [statistics.median(_seconds(call) for _ in range(21)) for call in calls]
        table.cells(f"{side}³", *map(milliseconds, times), _over_limit(times[1], image))


def beside_edt(bridge: Bridge, masks: Sequence[Case], threads: int) -> None:
    edt = importlib.import_module("edt")
    table = Table(f"Unsigned, cpu back end, beside `edt`; threads: {threads}", COLUMNS)
    for mask in masks:
        _beside(bridge, table, mask, threads, lambda zeros, case: edt.edt(zeros, case.spacing, parallel=threads))


def beside_scipy(bridge: Bridge, masks: Sequence[Case]) -> None:
    ndimage = importlib.import_module("scipy.ndimage")
    table = Table("Unsigned, cpu back end, beside SciPy; threads: 1", COLUMNS)
    for mask in masks:
        if mask.image.size <= MOST_VOXELS_FOR_SLOW_PEERS:
            _beside(bridge, table, mask, 1, lambda zeros, case: ndimage.distance_transform_edt(zeros, case.spacing))
