"""Times GPUDistance beside whichever peers are installed, and checks that the results agree."""

import argparse
import ctypes
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# These need only the Python package, with pynrrd, nibabel and their peers.
SHAPE_PARTS = ("surface", "marching", "closing", "thickness", "foam", "ball", "tilt", "shear")
PACKAGE_PARTS = ("margins", "maps", "scores", "growth", "order", "chosen", "area", "one-hot", *SHAPE_PARTS)
PARTS = (
    "cupy",
    "jobs",
    "npp",
    "batches",
    "cliffs",
    "sizes",
    "tiles",
    "math",
    "scan",
    "fast",
    "update",
    "weights",
    "numpy",
    "streamed",
    "auto",
    "command",
    "folders",
    "cpu",
    "threads",
    "edt",
    "scipy",
    "vtk",
    "small",
    "per-label",
    "metrics",
    "margin",
    "dask",
    "slicer",
    *PACKAGE_PARTS,
)


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    data = os.environ.get("GPUDISTANCE_TEST_DATA", ROOT.parent / "shared" / "data")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--data", type=Path, default=data, help="the folder of the benchmark files")
    parser.add_argument("--threads", type=int, default=cores, help="for us and the peers alike; default: all cores")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the tables to make; default: all")
    backends = ("cuda", "cpu")
    parser.add_argument(
        "--backends",
        nargs="+",
        choices=backends,
        default=backends,
        help=f"for {', '.join(PACKAGE_PARTS)}; default: both",
    )
    files, for_shapes = ("brain", "knee", "lungs"), f"for {', '.join(SHAPE_PARTS)}"
    parser.add_argument("--files", nargs="+", choices=files, default=files, help=f"{for_shapes}; default: all")
    parser.add_argument(
        "--peer-voxels",
        type=float,
        default=32e6,
        metavar="COUNT",
        help=f"{for_shapes}: a larger file is compared on its middle; default: 32e6, which crops the lungs",
    )
    parser.add_argument(
        "--slicer-python", default=sys.executable, help="for slicer: a Python with slicer-core; default: this one"
    )
    arguments = parser.parse_args()
    if not 1e4 <= arguments.peer_voxels < 1e18:
        parser.error("--peer-voxels must be at least 1e4, and finite")
    if arguments.threads < 1:
        parser.error("--threads must be at least 1")
    return arguments


def load_library(build: Path) -> ctypes.CDLL:
    found = [path for path in build.glob("lib/**/*gpudistance_benchmark.*") if path.suffix in {".so", ".dll"}]
    if not found:
        raise SystemExit(f"{build} has no gpudistance_benchmark library; run scripts/benchmark.sh, which builds it")
    return ctypes.CDLL(str(found[0].resolve()))


def main() -> int:
    arguments = parse_arguments()
    # ITK sizes its pool once, before any setter can be called.
    os.environ["ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS"] = str(arguments.threads)
    os.environ["OMP_NUM_THREADS"] = str(arguments.threads)  # For PyTorch, under MONAI.
    with_package = [name for name in arguments.only if name in PACKAGE_PARTS]
    with_library = [name for name in arguments.only if name not in (*PACKAGE_PARTS, "slicer")]
    library = load_library(arguments.build) if with_library else None
    sys.path.insert(0, str(arguments.build / "python" / "site"))
    # Only now: NumPy would load the system's C++ runtime, which may be too old for conda's ITK.
    import suite

    if library:
        suite.run_with_library(library, arguments.build, arguments.data, arguments.threads, with_library)
    if with_package:
        backends = suite.usable(arguments.backends, arguments.threads)
        shapes = [name for name in with_package if name in SHAPE_PARTS]
        others = [name for name in with_package if name not in SHAPE_PARTS]
        suite.run_with_package(arguments.data, backends, arguments.threads, others)
        suite.run_shapes(
            shapes, arguments.data, arguments.files, backends, arguments.threads, int(arguments.peer_voxels)
        )
    if "slicer" in arguments.only:
        suite.run_slicer(arguments.slicer_python, arguments.build, arguments.data, arguments.threads)
    return suite.conclude()


if __name__ == "__main__":
    sys.exit(main())
