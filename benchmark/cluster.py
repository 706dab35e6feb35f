"""The Dask forms: in memory on threads, and from Zarr to Zarr on a local cluster. It also runs by itself."""

import logging
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import zarr
from bridge import Array
from dask.distributed import Client, LocalCluster
from gpudistance.dask import distance, distance_transform_edt, margin
from table import Table, difference
from timing import wall_seconds

WORKERS = 2
WORKER_BYTES = 512 * 2**20
PIECE = "16MiB"
CHUNK = 128
SIDES = (472, 704, 1024)
SITES = 1000
MAX_DISTANCE = 16
SIDE_IN_MEMORY = 384
CHUNKS_IN_MEMORY = (32, 128)
CHECKED_CHUNKS = 20
CHECKED_VOXELS = 500

COLUMNS = (
    "volume",
    "result / workers' memory",
    "time, s",
    "ns a voxel",
    "workers' CPU time, s",
    "ns a voxel",
    "a worker's peak, MiB",
    "difference",
)


def _usage() -> tuple[int, float, float]:
    """A worker's process id, its CPU time, and on Linux its peak resident MiB."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return os.getpid(), time.process_time(), int(peak[1]) / 1024 if peak else np.nan


def _write_mask(path: str, side: int, sites: Array) -> None:
    mask = zarr.open_array(path, mode="w", shape=(side,) * 3, chunks=(CHUNK,) * 3, dtype="u1")
    for start in range(0, side, CHUNK):
        layer = np.ones((min(CHUNK, side - start), side, side), "u1")
        layer[tuple((sites[sites[:, 0] // CHUNK == start // CHUNK] - (start, 0, 0)).T)] = 0
        mask[start : start + CHUNK] = layer


def _sampled_difference(path: str, sites: Array, max_distance: float | None) -> float:
    """From brute force, at random voxels of random chunks."""
    rng, result = np.random.default_rng(2), zarr.open_array(path, mode="r")
    corners = rng.integers(0, result.shape[0], (CHECKED_CHUNKS, 1, 3)) // CHUNK * CHUNK
    ends = np.minimum(corners + CHUNK, result.shape[0])
    voxels = rng.integers(corners, ends, (CHECKED_CHUNKS, CHECKED_VOXELS, 3)).reshape(-1, 3)
    expected = np.array([np.linalg.norm(sites - voxel, axis=1).min() for voxel in voxels])
    return difference(result.vindex[tuple(voxels.T)], expected.clip(0, max_distance))


def _row(table: Table, side: int, max_distance: float | None = None) -> None:
    sites = np.random.default_rng(1).integers(0, side, (SITES, 3))
    with tempfile.TemporaryDirectory() as folder:
        source, target = f"{folder}/mask.zarr", f"{folder}/depth.zarr"
        _write_mask(source, side, sites)
        cluster = LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            memory_limit=WORKER_BYTES,
            host="127.0.0.1",
            dashboard_address=None,
            silence_logs=logging.ERROR,
        )
        with cluster, Client(cluster) as client, dask.config.set({"array.chunk-size": PIECE}):
            before = np.array(sorted(client.run(_usage).values()))
            start = time.perf_counter()
            mask = da.from_zarr(source)
            depth = distance_transform_edt(mask, float64_distances=False, max_distance=max_distance, backend="cpu")
            depth.to_zarr(target)
            seconds = time.perf_counter() - start
            after = np.array(sorted(client.run(_usage).values()))
        apart = _sampled_difference(target, sites, max_distance)

    # A worker that passes its limit is started anew, and its CPU time is lost.
    cpu = (after - before)[:, 1].sum() if np.array_equal(before[:, 0], after[:, 0]) else np.nan
    table.checked(
        f"{side}³" + (f", `max_distance={max_distance}`" if max_distance else ""),
        f"{4 * side**3 / (WORKERS * WORKER_BYTES):.1f}",
        *(f"{figure:.1f}" for spent in (seconds, cpu) for figure in (spent, spent * 1e9 / side**3)),
        f"{after[:, 2].max():.0f}",
        difference=apart,
        tolerance=1e-7,
    )


def _timed(build: Callable[[], Array]) -> tuple[float, Array]:
    result = build().compute()  # This call also warms up.
    return wall_seconds(lambda: build().compute(), most=3), result


def _in_memory() -> None:
    columns = ("call", "time, ms", "a map without a limit, ms", "speed-up", "difference")
    table = Table(f"Dask on its threads, on {SIDE_IN_MEMORY}³ voxels in memory", columns)
    mask = np.zeros((SIDE_IN_MEMORY,) * 3, "u1")
    mask[tuple(np.random.default_rng(1).integers(0, SIDE_IN_MEMORY, (3, SITES)))] = 1
    for chunk in CHUNKS_IN_MEMORY:
        image = da.from_array(mask, chunk, name=False)
        plain, whole = _timed(partial(distance, image, backend="cpu"))
        for name, call, expected in (
            ("`max_distance=3`", partial(distance, max_distance=3), whole.clip(None, 3)),
            (
                f"`max_distance={MAX_DISTANCE}`",
                partial(distance, max_distance=MAX_DISTANCE),
                whole.clip(None, MAX_DISTANCE),
            ),
            ("a margin of 3", partial(margin, mm=3), whole <= 3),
        ):
            seconds, found = _timed(partial(call, image, backend="cpu"))
            apart = difference(found.astype("f4"), expected.astype("f4"))
            table.row(f"{name}, chunks of {chunk}³", seconds, plain, difference=apart, tolerance=0)


def run() -> None:
    _in_memory()
    table = Table(f"Zarr to Zarr in float32, on {WORKERS} Dask workers of {WORKER_BYTES >> 20} MiB", COLUMNS)
    for side in SIDES:
        _row(table, side)
    _row(table, SIDES[-1], MAX_DISTANCE)


if __name__ == "__main__":
    run()
    sys.exit(1 if Table.disagreements else 0)
