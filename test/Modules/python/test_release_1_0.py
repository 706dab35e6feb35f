"""Files that release 1.0 wrote still open with their values and their spacing.

release-1.0/ holds what its command line made of `phantom()`: a distance map in each `map*` file, and in the others a
margin too small to change a voxel. `plane*` and `pixels.png` are of the slice z = 2.
"""

from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_close, assert_reads_as, distance_to, load_nrrd, phantom, placement, unit_of
from programs import succeed

FOLDER = Path(__file__).with_name("release-1.0")
LABELS = phantom()


@pytest.mark.parametrize(
    "name",
    [
        *(f"{kind}{end}" for kind in ("mm", "zipped") for end in (".nrrd", "-header.nhdr", ".mha", "-detached.mhd")),
        *("mm.nii", "mm-pair.hdr", "zipped.nii.gz", "zipped-pair.img.gz"),
    ],
)
def test_a_volume_in_millimetres(name):
    assert_reads_as(FOLDER / name, LABELS)
    assert unit_of("read.nrrd") == "mm"
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-5)


@pytest.mark.parametrize("suffix", [".nrrd", ".nii.gz", ".mha", ".tif", ".png"])
def test_a_plane_in_millimetres(suffix):
    assert_reads_as(FOLDER / f"plane{suffix}", LABELS[:, :, 2], SPACING[:2])
    assert unit_of("read.nrrd") == "mm"


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("mm.tif", "mm"),
        ("imagej-mm.tif", "mm"),
        ("micron.tif", "um"),
        ("nm.tif", "nm"),
        ("metre.tif", "m"),
        ("micron.nii.gz", "um"),
        ("metre.nii.gz", "m"),
    ],
)
def test_a_volume_keeps_its_unit(name, unit):
    assert_reads_as(FOLDER / name, LABELS)
    assert unit_of("read.nrrd") == unit


@pytest.mark.parametrize(("name", "labels"), [("pixels.tif", LABELS), ("pixels.png", LABELS[:, :, 2])])
def test_a_picture_in_pixels(name, labels):
    assert_reads_as(FOLDER / name, labels, 1)
    assert unit_of("read.nrrd") == "pixel"


@pytest.mark.parametrize("name", ["map.nrrd", "map.nii.gz", "map.mha", "map.tif", "map-micron.nii.gz"])
def test_a_distance_map(name):
    # Under a header in microns, release 1.0 wrote millimetres.
    level = 2.1e-3 if "micron" in name else 2.1
    succeed("distance", FOLDER / name, "out.nrrd", "--level", level)
    assert_close(nrrd.read("out.nrrd")[0], distance_to(distance_to(LABELS != 0, SPACING) > 2.1, SPACING))
