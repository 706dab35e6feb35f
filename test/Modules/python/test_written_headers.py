"""NRRD and MetaImage headers as people write them by hand, for voxels that are there already."""

from pathlib import Path

import pytest
from images import assert_reads_as, phantom, unit_of
from programs import refuse, succeed

LABELS = phantom()
NRRD = "NRRD0005\ntype: uchar\ndimension: 3\nsizes: 13 10 6\nencoding: raw\n"
META = "ObjectType = Image\nNDims = 3\nDimSize = 13 10 6\nBinaryData = True\nElementType = MET_UCHAR\n"


def header(name, data, fields=""):
    Path(name).write_text(
        f"{NRRD}{fields}data file: {data}\n" if name.endswith("nhdr") else f"{META}{fields}ElementDataFile = {data}\n"
    )
    return name


@pytest.fixture(autouse=True)
def _voxels(_in_an_empty_folder):
    Path("all.raw").write_bytes(LABELS.tobytes("F"))
    for z in range(6):
        for name in (f"s{z + 1}.raw", f"t{2 * z:03}.raw", f"my slice {z}.raw"):
            Path(name).write_bytes(LABELS[..., z].tobytes("F"))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("in.nhdr", "s%d.raw 1 6 1"),
        ("in.nhdr", "t%03d.raw 0 10 2"),
        ("in.mhd", "s%d.raw"),
        ("in.mhd", "s%d.raw 1"),
        ("in.mhd", "t%03d.raw 0 10 2"),
        ("in.mhd", "my slice %d.raw 0 5 1"),
    ],
)
def test_a_file_for_each_slice(name, data):
    assert_reads_as(header(name, data), LABELS, 1)
    for part in ("s4.raw", "t006.raw", "my slice 3.raw"):
        Path(part).write_bytes(bytes(129))
    refuse("distance", name, "out.nrrd", error=["cut off"])


@pytest.mark.parametrize("name", ["in.nhdr", "in.mhd"])
def test_a_slice_is_not_overwritten(name):
    succeed("distance", header(name, "s%d.raw 1 6 1"), "s3" + name[2:])
    assert Path("s3.2.raw").exists()
    assert_reads_as(name, LABELS, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("s%d.raw 1 5 1", "6 files"),
        ("s%d.raw 1 6", "6 files"),
        ("s%d.raw 1 6 0", "6 files"),
        ("s%d.raw 2 7 1", "s7.raw"),
        ("mask_50%s.raw", "rename"),
        ("50% mask.raw", "rename"),
    ],
)
def test_a_pattern_that_does_not_name_the_slices(data, cause):
    refuse("distance", header("in.mhd", data), "out.nrrd", error=[cause])


def test_voxels_that_are_counted_from_the_end():
    whole = f"{NRRD}byte skip: -1\n\n".encode() + LABELS.tobytes("F")
    Path("in.nrrd").write_bytes(whole)
    assert_reads_as("in.nrrd", LABELS, 1)
    Path("in.nrrd").write_bytes(whole[:-10])
    refuse("distance", "in.nrrd", "out.nrrd", error=["cut off"])


@pytest.mark.parametrize(("name", "field"), [("in.nhdr", "spacings:"), ("in.mhd", "ElementSpacing =")])
def test_a_decimal_comma_in_a_header(name, field):
    refuse("distance", header(name, "all.raw", f"{field} 1 1 2,5\n"), "out.nrrd", error=["comma", "point"])


def test_a_metaimage_with_crlf_and_a_unit():
    path = Path(header("IN.MHD", "all.raw", "ElementSpacing = 1 2 3\nDistanceUnits = um\n"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert_reads_as(path, LABELS, (1, 2, 3))
    assert unit_of("read.nrrd") == "um"
