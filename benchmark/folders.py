"""`compare` on whole folders, from its start to its exit, beside the time to only decompress the same files."""

import gzip
import subprocess
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from bridge import Array, Case
from table import Table, milliseconds
from timing import wall_seconds

COLUMNS = ("folders", "back end", "threads", "compare, ms", "decompress only, ms", "ratio", "speed-up", "difference")
SIDES = ("reference", "prediction")
# A folder holds about this many voxels, and at least two cases for each thread.
VOXELS = 500_000_000
MOST_MASKS = 50
GZIP = 16 + zlib.MAX_WBITS


def _nrrd(image: Array, case: Case) -> bytes:
    sizes, spacings = (" ".join(map(str, each[::-1])) for each in (image.shape, case.spacing))
    fields = f"type: {image.dtype}\ndimension: 3\nsizes: {sizes}\nspacings: {spacings}\nendian: little\nencoding: gzip"
    return f"NRRD0004\n{fields}\n\n".encode() + gzip.compress(image.tobytes(), 6)


def _save_label_maps(root: Path, case: Case, prediction: Array, threads: int) -> str:
    count = max(2 * threads, VOXELS // case.image.size)
    for side, image in zip(SIDES, (case.image, prediction), strict=True):
        (root / side).mkdir()
        stored = _nrrd(image, case)
        for at in range(count):
            (root / side / f"{at}.nrrd").write_bytes(stored)
    return f"{case.name}, {count} cases"


def _save_masks(root: Path, case: Case, prediction: Array, threads: int) -> str:
    labels = np.unique(case.image)[1 : 1 + MOST_MASKS]
    count = max(2, VOXELS // (case.image.size * len(labels)))
    for side, image in zip(SIDES, (case.image, prediction), strict=True):
        for label in labels:
            stored = _nrrd((image == label).view("u1"), case)
            for at in range(count):
                (root / side / str(at)).mkdir(parents=True, exist_ok=True)
                (root / side / str(at) / f"organ_{label}.nrrd").write_bytes(stored)
    return f"{case.name}, {count} cases of {len(labels)} masks"


def _decompress(file: Path) -> None:
    stored = file.read_bytes()
    size = int.from_bytes(stored[-4:], "little")
    zlib.decompress(stored.partition(b"\n\n")[2], GZIP, size)


def _decompress_all(root: Path, threads: int) -> None:
    with ThreadPoolExecutor(threads) as pool:  # zlib releases Python's lock.
        list(pool.map(_decompress, root.rglob("*.nrrd")))


def _compare(program: Path, root: Path, backend: str, threads: int, printed: set[bytes]) -> None:
    options = "--format=csv", "--dataset=none", f"--backend={backend}", f"--threads={threads}"
    command = [str(program), "compare", *(str(root / side) for side in SIDES), *options]
    printed.add(subprocess.run(command, capture_output=True, check=True).stdout)


def beside_reading(build: Path, pairs: Sequence[tuple[Case, Array]], threads: int, has_gpu: bool) -> None:
    """The speed-up is over one thread of the CPU. The difference is 0 if a back end always prints the same scores."""
    program = build / "bin" / "gpudistance"
    if not program.exists():
        raise ImportError(f"there is no {program}")
    table = Table("`compare` on two folders", COLUMNS)
    with_most_labels = max(pairs, key=lambda pair: len(np.unique(pair[0].image)))
    for save, pair in [*((_save_label_maps, pair) for pair in pairs), (_save_masks, with_most_labels)]:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            name = save(root, *pair, threads)
            counts = sorted({1, threads})
            reading = {count: wall_seconds(partial(_decompress_all, root, count)) for count in counts}
            printed: dict[str, set[bytes]] = {"cpu": set(), "cuda": set()}
            seconds: list[float] = []
            for backend, count in [("cpu", count) for count in counts] + [("cuda", threads)] * has_gpu:
                seconds.append(ours := wall_seconds(partial(_compare, program, root, backend, count, printed[backend])))
                times = milliseconds(ours), milliseconds(reading[count])
                ratios = f"{ours / reading[count]:.2f}", f"{seconds[0] / ours:.1f}x"
                different = len(printed[backend]) - 1
                table.checked(name, backend, str(count), *times, *ratios, difference=different, tolerance=0)
