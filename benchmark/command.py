"""A whole command, from its start to its exit, beside a stock ITK program that does the same."""

import gzip
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from on_host import FLOAT32_PEER
from table import Table, difference

COLUMNS = ("input", "ours, ms", "peer, ms", "ratio", "our file, MB", "peer's", "difference")
NIFTI_HEADER_BYTES = 352


def _seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(word) for word in command], check=True)
    return time.perf_counter() - start


def beside_stock(build: Path, source: Path, threads: int) -> None:
    ours, peer = build / "bin" / "gpudistance", build / "bin" / "gpudistance_stock_command"
    for needed in (source, peer):
        if not needed.exists():
            raise ImportError(f"there is no {needed}")
    table = Table(f"`distance --signed` to .nii.gz, beside a stock ITK program; threads: {threads}", COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder) / "ours.nii.gz", Path(folder) / "peer.nii.gz"
        times = (
            _seconds(ours, "distance", source, files[0], "--signed", "--threads", threads),
            _seconds(peer, source, files[1]),
        )
        sizes = [f"{file.stat().st_size / 1e6:.1f}" for file in files]
        maps = [np.frombuffer(gzip.decompress(file.read_bytes()), "f4", offset=NIFTI_HEADER_BYTES) for file in files]
    table.row(source.stem, *times, *sizes, difference=difference(*maps), tolerance=FLOAT32_PEER)
