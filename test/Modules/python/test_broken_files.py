"""Files that are cut off, damaged or too large."""

import gzip
import os
import resource
import struct
import subprocess
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
import tifffile
from images import nifti, save_nrrd
from PIL import Image
from programs import BUILD, call, refuse, succeed

LABELS = np.random.default_rng(3).integers(1, 200, (24, 20, 5), "u1")
PAGES = [Image.fromarray(page) for page in LABELS.T]

# The file to name, the one to cut, and how to write them.
FORMS = {
    "raw nrrd": ("a.nrrd", "a.nrrd", lambda: save_nrrd("a.nrrd", LABELS, encoding="raw")),
    "gzip nrrd": ("a.nrrd", "a.nrrd", lambda: save_nrrd("a.nrrd", LABELS, encoding="gzip")),
    "detached nrrd": ("a.nhdr", "a.raw", lambda: save_nrrd("a.nhdr", LABELS, encoding="raw")),
    "detached gzip nrrd": ("a.nhdr", "a.raw.gz", lambda: save_nrrd("a.nhdr", LABELS, encoding="gzip")),
    "nifti": ("a.nii", "a.nii", lambda: nifti(LABELS).to_filename("a.nii")),
    "gzip nifti": ("a.nii.gz", "a.nii.gz", lambda: nifti(LABELS).to_filename("a.nii.gz")),
    "nifti-2": ("a.nii", "a.nii", lambda: nifti(LABELS, nibabel.Nifti2Image).to_filename("a.nii")),
    "nifti pair": ("a.hdr", "a.img", lambda: nifti(LABELS, nibabel.Nifti1Pair).to_filename("a.hdr")),
    "png": ("a.png", "a.png", lambda: PAGES[0].save("a.png")),
    "tiff": ("a.tif", "a.tif", lambda: tifffile.imwrite("a.tif", LABELS.T[0])),
    "tiled tiff": ("a.tif", "a.tif", lambda: tifffile.imwrite("a.tif", LABELS.T, tile=(16, 16), compression="zlib")),
    "imagej tiff": (
        "a.tif",
        "a.tif",
        lambda: tifffile.imwrite("a.tif", LABELS.T, imagej=True, truncate=True, metadata={"axes": "ZYX"}),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_that_is_cut_off_anywhere(form):
    name, part, write = FORMS[form]
    write()
    assert call("distance", name, "whole.nrrd").returncode == 0
    whole = Path(part).read_bytes()
    for length in {*np.linspace(0, len(whole) - 1, 12, dtype=int), len(whole) - 5}:
        Path(part).write_bytes(whole[:length])
        refuse("distance", name, "out.nrrd", error=[name, "cut off" if length > 200 else ""])


@pytest.mark.parametrize("writer", ["pillow", "tifffile"])
def test_a_stack_is_never_read_as_a_shorter_one(writer):
    if writer == "pillow":
        PAGES[0].save("a.tif", save_all=True, append_images=PAGES[1:])
    else:
        tifffile.imwrite("a.tif", LABELS.T)
    with tifffile.TiffFile("a.tif") as file:
        starts = [start for page in file.pages[1:] for start in (page.offset, *page.dataoffsets)]
    whole = Path("a.tif").read_bytes()
    for length in starts:
        Path("a.tif").write_bytes(whole[:length])
        refuse("distance", "a.tif", "out.nrrd", error=["cut off"])


def test_a_whole_gzip_stream_of_a_part():
    nifti(LABELS).to_filename("whole.nii")
    Path("a.nii.gz").write_bytes(gzip.compress(Path("whole.nii").read_bytes()[:-1]))
    refuse("distance", "a.nii.gz", "out.nrrd", error=["cut off"])


def test_numbers_that_stop_early():
    text = Path(save_nrrd("a.nrrd", LABELS, encoding="ascii")).read_text()
    Path("a.nrrd").write_text(text.rsplit(maxsplit=1)[0])
    refuse("distance", "a.nrrd", "out.nrrd", error=["cut off"])


@pytest.mark.parametrize("form", ["gzip nrrd", "gzip nifti", "png", "tiled tiff"])
def test_a_changed_byte_in_compressed_data(form):
    name, part, write = FORMS[form]
    write()
    damaged = bytearray(Path(part).read_bytes())
    at = len(damaged) // 2
    if form == "tiled tiff":
        with tifffile.TiffFile(part) as file:
            at = file.pages[2].dataoffsets[0] + 100
    damaged[at] ^= 0x10
    Path(part).write_bytes(damaged)
    refuse("distance", name, "out.nrrd", error=["damaged"])


def test_a_header_that_claims_more_than_any_memory():
    header = nibabel.Nifti1Header()
    header.set_data_shape((32000,) * 3)
    Path("a.nii").write_bytes(header.binaryblock + bytes(100))
    refuse("distance", "a.nii", "out.nrrd", error=["32000 x 32000 x 32000", "of memory"])


def test_a_side_that_is_too_long():
    nrrd.write("a.nrrd", np.ones((2**24 + 1, 1), "u1"))
    refuse("distance", "a.nrrd", "out.nrrd", error=["16777217 voxels along x", "16777216"])


def test_a_whole_file_past_the_memory_limit_is_refused_unread():
    header = nibabel.Nifti1Header()
    header.set_data_shape((1024,) * 3)
    header.set_data_dtype("u1")
    Path("a.nii").write_bytes(header.binaryblock)
    os.truncate("a.nii", 352 + 2**30)

    outcome = subprocess.run(
        [BUILD / "bin" / "gpudistance", "distance", "a.nii", "out.nrrd", "--backend", "cpu"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert outcome.returncode == 1
    assert "claims 1024 x 1024 x 1024 voxels" in outcome.stderr


def test_a_cut_off_tiff_that_claims_many_rows_takes_no_memory_for_them():
    def peak_memory(rows):
        # The description lies past the end of the file. libtiff would split the one strip into a strip for each row.
        numbers = {256: 20_000, 257: rows, 258: 8, 259: 1, 262: 1, 273: 8, 279: 40}
        entries = sorted([(270, 2, 80, 1000), *((tag, 4, 1, value) for tag, value in numbers.items())])
        page = struct.pack("<H", len(entries)) + b"".join(struct.pack("<HHII", *entry) for entry in entries)
        Path("in.tif").write_bytes(b"II*\0" + struct.pack("<I", 8) + page + bytes(4))
        program = BUILD / "bin" / "gpudistance"
        _, status, usage = os.wait4(os.posix_spawn(program, [program, "distance", "in.tif", "out.nrrd"], os.environ), 0)
        assert os.waitstatus_to_exitcode(status) == 1
        return usage.ru_maxrss

    assert peak_memory(2**27) < 1.5 * peak_memory(2)


def test_a_failure_keeps_an_earlier_output():
    nifti(LABELS // 100).to_filename("a.nii")
    succeed("distance", "a.nii", "out.nii")
    before = Path("out.nii").read_bytes()
    os.truncate("a.nii", 1000)
    refuse("distance", "a.nii", "out.nii", error=["cut off"])
    assert Path("out.nii").read_bytes() == before


@pytest.mark.parametrize("rows_per_strip", [[], [(278, 4, 1, 1)]], ids=["one strip", "a strip a row"])
def test_tiff_pages_that_all_list_the_same_strips(rows_per_strip):
    strips, pages, page_bytes = 20_000, 2_000, 2 + (4 + len(rows_per_strip)) * 12 + 4
    first = 8 + 4 * strips
    entries = [(256, 4, 1, 1), (257, 4, 1, strips), (273, 4, strips, 8), *rows_per_strip, (279, 4, strips, 8)]
    page = struct.pack("<H", len(entries)) + b"".join(struct.pack("<HHII", *entry) for entry in entries)
    links = [first + page_bytes * number for number in range(1, pages)] + [0]
    start = b"II*\0" + struct.pack("<I", first) + struct.pack("<I", 1) * strips
    Path("in.tif").write_bytes(start + b"".join(page + struct.pack("<I", link) for link in links))
    refuse("distance", "in.tif", "out.nrrd", error=["list more than the file can hold"])


@pytest.mark.parametrize("count", ["0", "-1", "11", "3000", "1e9", "6" * 70, "three"])
def test_a_metaimage_with_an_impossible_number_of_axes(count):
    fields = f"NDims = {count}\nTransformMatrix = 1 0 0 1\nDimSize = 1 1\nElementType = MET_UCHAR"
    Path("in.mha").write_text(f"ObjectType = Image\n{fields}\nElementDataFile = LOCAL\n1")
    refuse("distance", "in.mha", "out.nrrd", error=["NDims", "1 to 10"])


@pytest.mark.parametrize("field", ["Name", "ObjectSubType", "AcquisitionDate"])
def test_a_metaimage_with_a_name_that_its_library_has_no_room_for(field):
    start = "ObjectType = Image\nNDims = 2\nDimSize = 1 1\nElementType = MET_UCHAR\nBinaryData = True"
    for length in (254, 255):
        Path(f"{length}.mha").write_text(f"{start}\n{field} = {'a' * length}\nElementDataFile = LOCAL\n1")
    succeed("distance", "254.mha", "out.nrrd")
    refuse("distance", "255.mha", "out.nrrd", error=[field, "254 characters"])


@pytest.mark.parametrize("gap", [": ", "\n= ", "\0x = "], ids=ascii)
@pytest.mark.parametrize("before", ["", "\f", "ElementDataFiles = 1\n"], ids=ascii)
@pytest.mark.parametrize(("key", "value"), [("NDims", "3000"), ("Name", "a" * 400)], ids=["NDims", "Name"])
def test_a_metaimage_is_checked_however_a_key_meets_its_value(gap, before, key, value):
    start = "ObjectType = Image\nNDims = 2\nDimSize = 1 1\nElementType = MET_UCHAR\n"
    Path("in.mha").write_text(
        f"{start}{before}{key}{gap}{value}\nTransformMatrix = 1 0 0 1\nElementDataFile = LOCAL\n1"
    )
    refuse("distance", "in.mha", "out.nrrd", error=[f"its {key} "])


def test_an_image_without_channels_is_not_scored_as_empty():
    fields = "NDims = 2\nDimSize = 1 1\nElementNumberOfChannels = 0\nElementType = MET_UCHAR"
    Path("in.mha").write_text(f"ObjectType = Image\n{fields}\nElementDataFile = LOCAL\n1")
    refuse("compare", "in.mha", "in.mha", "--channels", error=["in.mha", "0 values a voxel"])
