"""Finds the inputs and the hardware, and runs the benchmark's parts."""

import contextlib
import ctypes
import importlib
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import on_host
from bridge import Array, Bridge, Case
from limit import describe_copies
from table import Table, milliseconds

FILES = ("ct_lungs.nrrd", "brain_atlas.nrrd", "knee_atlas.nrrd", "spine_ref.nii.gz")
GPU_PARTS = {"cupy", "jobs", "npp", "math", "scan", "fast", "update"} | {
    "batches",
    "cliffs",
    "sizes",
    "tiles",
    "numpy",
    "streamed",
    "auto",
}
CPU_PARTS = {"cpu", "threads", "edt", "scipy", "command", "dask"}
# The parts that are functions of `challenges`, and not methods of `Workloads`.
CHALLENGE_PARTS = {"area": "by_area", "one-hot": "one_hot"}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    match = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return match[1] if match else platform.processor()


def volumes(bridge: Bridge, folder: Path) -> list[Case]:
    """The benchmark files that are there, or else a phantom."""
    missing = [name for name in FILES if not (folder / name).exists()]
    if missing:
        print(f"Not in {folder}: {', '.join(missing)}")
    if len(missing) < len(FILES):
        return [bridge.read(folder / name) for name in FILES if name not in missing]
    z, y, x = np.ogrid[-128:128, -128:128, -128:128]
    return [Case("256³ torus", ((np.hypot(x, y) - 70) ** 2 + z * z < 30**2).view("u1"), (1.0, 0.8, 0.8))]


def predictions(bridge: Bridge, folder: Path, cases: Sequence[Case]) -> list[tuple[Case, Array]]:
    """Each case with its real prediction, or else a shifted copy."""
    real = folder / "spine_pred.nii.gz"
    return [
        (
            case,
            bridge.read(real).image
            if case.name == "spine_ref" and real.exists()
            else np.roll(case.image, (1, 2, -1), (0, 1, 2)),
        )
        for case in cases
    ]


def start_gpu(bridge: Bridge, case: Case) -> bool:
    """Times the process's first CUDA call, so it must come before any other."""
    try:
        first = bridge.signed_update(case, "cuda")
    except RuntimeError as error:
        print(f"GPU: none. {str(error).splitlines()[-1]}")
        return False
    print(f"GPU: {bridge.describe(cuda=True)}")
    print(f"The first `Update()`, on {case.name}, which starts CUDA: {milliseconds(first)} ms")
    with contextlib.suppress(ImportError):
        print(describe_copies())
    return True


def with_module(module: str, name: str, *arguments: object) -> None:
    """Imports a part, and so its peers, only when it is needed."""
    getattr(importlib.import_module(module), name)(*arguments)


def run_with_library(library: ctypes.CDLL, build: Path, data: Path, threads: int, only: Sequence[str]) -> None:
    """Prints the tables that `only` names."""
    bridge = Bridge(library)
    print(f"CPU: {processor()}, {threads} threads, {bridge.describe(cuda=False)}")
    labels = volumes(bridge, data)
    masks = [case.mask() for case in labels]
    many = [case for case in labels if case.name in {"brain_atlas", "spine_ref"}] or labels[:1]
    has_gpu = bool(set(only) - CPU_PARTS) and start_gpu(bridge, labels[0])

    parts: dict[str, Callable[[], None]] = {
        "cupy": partial(with_module, "on_device", "beside_cupy", bridge, masks),
        "jobs": partial(with_module, "on_device", "other_jobs", bridge),
        "npp": partial(with_module, "on_device", "beside_npp", bridge),
        "batches": partial(with_module, "on_device", "batches"),
        "cliffs": partial(with_module, "sweeps", "cliffs"),
        "sizes": partial(with_module, "sweeps", "sizes", bridge),
        "tiles": partial(with_module, "sweeps", "small_tiles"),
        "math": partial(with_module, "kernels", "math", bridge),
        "scan": partial(with_module, "kernels", "scans", bridge),
        "fast": partial(with_module, "kernels", "fast_math", bridge),
        "weights": partial(on_host.beside_maurer, bridge, labels, "cuda" if has_gpu else "cpu", threads, weights=True),
        "update": partial(on_host.beside_maurer, bridge, labels, "cuda", threads),
        "numpy": partial(on_host.beside_cupy_with_copies, masks[0]),
        "streamed": partial(on_host.streamed, masks[0]),
        "auto": on_host.back_ends,
        "command": partial(with_module, "command", "beside_stock", build, data / FILES[0], threads),
        "folders": lambda: with_module(
            "folders", "beside_reading", build, predictions(bridge, data, labels), threads, has_gpu
        ),
        "threads": partial(on_host.beside_one_thread, bridge, masks[0], threads),
        "cpu": partial(on_host.beside_maurer, bridge, masks, "cpu", threads),
        "edt": partial(on_host.beside_edt, bridge, masks, threads),
        "scipy": partial(on_host.beside_scipy, bridge, masks),
        "vtk": partial(on_host.beside_vtk, bridge, masks, threads, has_gpu),
        "small": partial(with_module, "small", "beside_peers", has_gpu),
        "per-label": partial(with_module, "labels", "per_label", many, threads, has_gpu),
        "metrics": lambda: with_module("labels", "metrics", predictions(bridge, data, many), threads, has_gpu),
        "margin": partial(with_module, "labels", "margins", many, threads, has_gpu),
        "dask": partial(with_module, "cluster", "run"),
    }
    for name in only:
        try:
            if has_gpu or name not in GPU_PARTS:
                parts[name]()
        except ImportError as error:
            print(f"\nSkipped {name}: {error}")


def usable(backends: Sequence[str], threads: int) -> list[str]:
    """Prints the hardware that the package finds, and returns those of the back ends that can be used."""
    found = importlib.import_module("gpudistance").backends()
    print(f"\nCPU: {processor()}, {threads} threads, {found['cpu']['instruction_set']}")
    print(f"GPU: {found['cuda']['problem'] or found['cuda']['gpus'][0]['name']}")
    return [backend for backend in backends if backend == "cpu" or found["cuda"]["usable"]]


def run_with_package(data: Path, backends: Sequence[str], threads: int, only: Sequence[str]) -> None:
    """Prints the tables of `workloads` and `challenges` that `only` names, for each back end."""
    for backend in backends:
        workloads = None
        for name in only:
            try:
                if name in CHALLENGE_PARTS:
                    with_module("challenges", CHALLENGE_PARTS[name], data, backend, threads)
                else:
                    workloads = workloads or importlib.import_module("workloads").Workloads(data, backend, threads)
                    getattr(workloads, name)()
            except ImportError as error:
                print(f"\nSkipped {name} on {backend}: {error}")


def run_shapes(only: Sequence[str], *settings: object) -> None:
    """Prints the tables of `shape_jobs` and `tilt` that `only` names. Each has the rows of all the back ends."""
    for name in only:
        try:
            chosen = importlib.import_module("shape_jobs").Settings(*settings)
            with_module("tilt" if name in ("tilt", "shear") else "shape_jobs", name, chosen)
        except ImportError as error:
            print(f"\nSkipped {name}: {error}")


def run_slicer(python: str, build: Path, data: Path, threads: int) -> None:
    """Prints the table of `slicer_effect`, from a process of its own."""
    folder = Path(__file__).resolve().parent
    paths = build / "python" / "site", folder.parent / "wrapping" / "slicer" / "SegmentDistances"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    sys.stdout.flush()
    if subprocess.run([python, "-c", "import slicer, SimpleITK"], capture_output=True, check=False).returncode:
        print(f"\nSkipped slicer: {python} lacks slicer-core or SimpleITK")
    elif subprocess.call([python, folder / "slicer_effect.py", data / FILES[0], str(threads)], env=environment):
        Table.disagreements.append("The Segment Editor's margin")


def conclude() -> int:
    """Names the rows that a peer wins or that disagree, and returns the exit status."""
    print("\n### Where a peer wins\n")
    print("\n".join(f"- {row}" for row in Table.won_by_peers) or "In none of these rows.")
    for row in Table.disagreements:
        print(f"The results disagree. {row}", file=sys.stderr)
    return 1 if Table.disagreements else 0
