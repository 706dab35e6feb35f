"""sample.py FOLDER: writes a segmentation, and SciPy's signed map of it. sample.py FOLDER MAP: holds MAP against that.

The segmentation is a real one where the tests' data are there, and else a phantom.
"""

import os
import sys
from pathlib import Path

import nrrd
import numpy as np
from scipy import ndimage

DATA = Path(os.environ.get("GPUDISTANCE_TEST_DATA", Path(__file__).resolve().parents[3] / "shared" / "data"))


def write(folder):
    source = DATA / "slicer_single.seg.nrrd"
    if source.exists():
        labels, header = nrrd.read(str(source))
        spacing = np.linalg.norm(header["space directions"], axis=1)
        (folder / "labels.nrrd").write_bytes(source.read_bytes())
    else:
        source, spacing = Path("a phantom"), np.array([0.7, 0.8, 2.5])
        labels = ndimage.median_filter(np.random.default_rng(0).integers(0, 2, (60, 50, 40), "u1"), 5)
        nrrd.write(str(folder / "labels.nrrd"), labels, {"spacings": spacing})
    mask = labels != 0
    contour = mask & ~ndimage.binary_erosion(mask, np.ones((3, 3, 3)), border_value=1)
    expected = ndimage.distance_transform_edt(~contour, spacing) * np.where(mask, -1, 1)
    np.savez(folder / "labels.npz", labels=labels, spacing=spacing, expected=expected, source=source.name)


def check(folder, name):
    sample = np.load(folder / "labels.npz")
    np.testing.assert_allclose(np.load(name) if name.endswith(".npy") else nrrd.read(name)[0], sample["expected"], 1e-6)
    print(f"agrees with SciPy: {name} of {sample['source']}")


if len(sys.argv) == 2:
    write(Path(sys.argv[1]))
else:
    check(Path(sys.argv[1]), sys.argv[2])
