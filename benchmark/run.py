"""Times GPUDistance beside whichever peers are installed, and checks that the results agree."""

import argparse
import importlib
import os
import platform
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import on_host
from bridge import Bridge, Case
from table import Table, milliseconds

ROOT = Path(__file__).resolve().parent.parent
FILES = ("ct_lungs.nrrd", "brain_atlas.nrrd", "knee_atlas.nrrd", "spine_ref.nii.gz")
PARTS = ("cupy", "jobs", "npp", "update", "cpu", "edt", "scipy")
GPU_PARTS = {"cupy", "jobs", "npp", "update"}


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    data = os.environ.get("GPUDISTANCE_TEST_DATA", ROOT.parent / "shared" / "data")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--data", type=Path, default=data, help="the folder of the benchmark files")
    parser.add_argument("--threads", type=int, default=cores, help="for us and the peers alike; default: all cores")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the tables to make; default: all")
    arguments = parser.parse_args()
    if arguments.threads < 1:
        parser.error("--threads must be at least 1")
    return arguments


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


def start_gpu(bridge: Bridge, case: Case, threads: int) -> bool:
    """Times the process's first CUDA call, so it must come before any other."""
    try:
        first = bridge.signed_update(case, "cuda", threads)
    except RuntimeError as error:
        print(f"GPU: none. {str(error).splitlines()[-1]}")
        return False
    print(f"GPU: {bridge.describe(cuda=True)}")
    print(f"The first `Update()`, on {case.name}, which starts CUDA: {milliseconds(first)} ms")
    return True


def on_device(name: str, *arguments: object) -> None:
    """Imports CuPy only when it is needed."""
    getattr(importlib.import_module("on_device"), name)(*arguments)


def main() -> int:
    arguments = parse_arguments()
    bridge, threads = Bridge(arguments.build), arguments.threads
    print(f"CPU: {processor()}, {threads} threads, {bridge.describe(cuda=False)}")
    labels = volumes(bridge, arguments.data)
    masks = [case.mask() for case in labels]
    has_gpu = bool(GPU_PARTS.intersection(arguments.only)) and start_gpu(bridge, labels[0], threads)

    parts: dict[str, Callable[[], None]] = {
        "cupy": partial(on_device, "beside_cupy", bridge, masks),
        "jobs": partial(on_device, "other_jobs", bridge),
        "npp": partial(on_device, "beside_npp", bridge),
        "update": partial(on_host.beside_maurer, bridge, labels, "cuda", threads),
        "cpu": partial(on_host.beside_maurer, bridge, masks, "cpu", threads),
        "edt": partial(on_host.beside_edt, bridge, masks, threads),
        "scipy": partial(on_host.beside_scipy, bridge, masks),
    }
    for name in arguments.only:
        try:
            if has_gpu or name not in GPU_PARTS:
                parts[name]()
        except ImportError as error:
            print(f"\nSkipped {name}: {error}")
    for row in Table.disagreements:
        print(f"The results disagree. {row}", file=sys.stderr)
    return 1 if Table.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
