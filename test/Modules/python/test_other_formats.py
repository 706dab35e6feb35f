"""The formats that are only read, through ITK's own readers, and DICOM, which is not."""

import gzip
import struct
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from images import LPS_TO_RAS, SPACING, assert_reads_as, load_nrrd, phantom, placement, unit_of
from PIL import Image
from programs import call, refuse, succeed

LABELS = phantom()
PIXELS = np.ascontiguousarray(LABELS[:, :, 2].T)
VOLUMES = ["in.gipl", "in.gipl.gz", "in.vtk", "in.mnc", "in.mrc", "in.mgh", "in.mgz"]


def save(name, code="u1"):
    labels = LABELS.astype(code)
    if ".mg" in name:
        nibabel.MGHImage(labels, LPS_TO_RAS @ placement()).to_filename(name)
    else:
        image = sitk.GetImageFromArray(labels.T)
        image.SetSpacing(SPACING)
        image.SetOrigin((10, -20, 30))
        sitk.WriteImage(image, name)
    if name in ("in.mnc", "in.mgh", "in.mgz") and "has no reader" in call("compare", name, name).stderr:
        pytest.skip(f"this build's ITK cannot read {name}")
    return name


@pytest.mark.parametrize("name", VOLUMES)
@pytest.mark.parametrize("code", ["u1", "i2", "f4"])
def test_a_volume(name, code):
    assert_reads_as(save(name, code), LABELS)
    assert unit_of("read.nrrd") == "mm"
    np.testing.assert_allclose(sitk.ReadImage("read.nrrd").GetOrigin(), (10, -20, 30), atol=1e-4)
    if ".mg" in name:
        np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-4)


@pytest.mark.parametrize("name", [*VOLUMES, "in.bmp"])
def test_a_file_that_is_cut_off(name):
    Image.fromarray(PIXELS).save(name) if name == "in.bmp" else save(name)
    whole = Path(name).read_bytes()
    end = 284 + LABELS.size if name == "in.mgh" else len(whole)  # Optional fields follow its voxels.
    for length in (10, 100, end // 2, end - 5):
        Path(name).write_bytes(whole[:length])
        refuse("distance", name, "out.nrrd", error=["cannot read", name])


def test_a_whole_gzip_stream_of_too_few_voxels():
    Path("in.gipl.gz").write_bytes(gzip.compress(Path(save("in.gipl")).read_bytes()[:-1]))
    refuse("distance", "in.gipl.gz", "out.nrrd", error=["cut off"])


def test_vtk_as_text():
    header = (
        "# vtk DataFile Version 3.0\nmask\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 13 10 6\nSPACING 0.5 0.75 2\n"
        "ORIGIN 0 0 0\nPOINT_DATA 780\nSCALARS labels short 1\nLOOKUP_TABLE default\n"
    )
    words = [str(label) for label in LABELS.ravel("F")]
    Path("in.vtk").write_text(header + " ".join(words))
    assert_reads_as("in.vtk", LABELS)
    Path("in.vtk").write_text(header + " ".join(words[:-1]))
    refuse("distance", "in.vtk", "out.nrrd", error=["cut off"])


def test_a_vtk_mesh_is_no_image():
    Path("in.vtk").write_text("# vtk DataFile Version 3.0\nmesh\nASCII\nDATASET POLYDATA\nPOINTS 1 float\n0 0 0\n")
    refuse("distance", "in.vtk", "out.nrrd", error=["VTK image", "convert"])


def test_mrc_from_a_microscope_is_in_angstroms_and_may_swap_axes():
    data = bytearray(Path(save("in.mrc")).read_bytes())
    data[220:232] = struct.pack("<i8s", 1, b"tomogram")  # the number of titles, and the first
    Path("in.mrc").write_bytes(data)
    assert_reads_as("in.mrc", LABELS)
    assert unit_of("read.nrrd") == "angstrom"
    data[64:76] = struct.pack("<3i", 3, 1, 2)  # the cell's axis for columns, rows and sections
    Path("in.mrc").write_bytes(data)
    assert_reads_as("in.mrc", LABELS, (2, 0.5, 0.75))


FEI_BYTES = 128 * 1024


def save_extended_mrc(order, claimed_bytes, real_bytes):
    """Writes an MRC in a byte order, with an extended header that has FEI's 32 real numbers for each section."""
    header = bytearray(1024)
    cell = np.multiply(LABELS.shape, SPACING)
    struct.pack_into(f"{order}4i12x3i6f3i", header, 0, *LABELS.shape, 0, *LABELS.shape, *cell, 90, 90, 90, 1, 2, 3)
    struct.pack_into(f"{order}i32x2h", header, 92, claimed_bytes, 0, 32)
    header[208:214] = b"MAP " + (b"\x44\x44" if order == "<" else b"\x11\x11")
    Path("in.mrc").write_bytes(header + bytes(real_bytes) + LABELS.astype("u1").tobytes("F"))
    return "in.mrc"


@pytest.mark.parametrize(("order", "size"), [("<", 128), (">", 128), ("<", FEI_BYTES)])
def test_mrc_with_an_extended_header(order, size):
    assert_reads_as(save_extended_mrc(order, size, size), LABELS)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("size", [-1, 2**31 - 1])
def test_mrc_that_lacks_its_extended_header(order, size):
    refuse("distance", save_extended_mrc(order, size, 0), "out.nrrd", error=["in.mrc", "extended header"])


def test_mrc_whose_extended_header_would_crash_itk():
    refuse("distance", save_extended_mrc(">", FEI_BYTES, FEI_BYTES), "out.nrrd", error=["big-endian", "convert"])


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_a_bmp(mode):
    Image.fromarray(PIXELS).convert(mode).save("in.bmp")
    assert_reads_as("in.bmp", PIXELS.T, 1)


MASK = np.uint8(255) * (PIXELS != 0)


def save_bmp_of_32_bits(red, green, blue, fourth, masks=()):
    """Writes the bytes of each pixel in the usual order, and the rows from the bottom up."""
    pixels = np.stack([np.broadcast_to(np.uint8(value), PIXELS.shape) for value in (blue, green, red, fourth)], -1)
    offset = 54 + 4 * len(masks)
    header = struct.pack("<2sI4xI", b"BM", offset + pixels.size, offset)
    header += struct.pack(f"<3I2HI20x{len(masks)}I", 40, *PIXELS.T.shape, 1, 32, 3 if masks else 0, *masks)
    Path("in.bmp").write_bytes(header + pixels[::-1].tobytes())


@pytest.mark.parametrize("masks", [(), (0xFF0000, 0xFF00, 0xFF)], ids=["plain", "with masks"])
@pytest.mark.parametrize(
    ("channels", "expected"),
    [
        pytest.param((PIXELS, PIXELS, PIXELS, 255), PIXELS, id="opaque"),
        pytest.param((PIXELS, PIXELS, PIXELS, 0), PIXELS, id="no alpha"),
        pytest.param((PIXELS, PIXELS, PIXELS, MASK), PIXELS, id="clear background"),
        pytest.param((MASK, 0, 0, 255), PIXELS != 0, id="red on black"),
        pytest.param((0, 0, MASK, 0), PIXELS != 0, id="blue on black with no alpha"),
        pytest.param((0, 0, 255, MASK), MASK, id="only in alpha"),
    ],
)
def test_a_bmp_of_32_bits(channels, expected, masks):
    save_bmp_of_32_bits(*channels, masks)
    assert_reads_as("in.bmp", expected.T, 1)


def test_a_white_bmp_with_no_alpha_is_all_foreground():
    save_bmp_of_32_bits(255, 255, 255, 0)
    succeed("distance", "in.bmp", "out.nrrd")
    assert not sitk.GetArrayFromImage(sitk.ReadImage("out.nrrd")).any()


def test_a_bmp_with_its_colours_in_unusual_bits():
    save_bmp_of_32_bits(PIXELS, PIXELS, 255, PIXELS, masks=(0xFF000000, 0xFF0000, 0xFF00))
    refuse("distance", "in.bmp", "out.nrrd", error=["in.bmp", "unusual bits", "PNG"])


def test_a_bmp_whose_fourth_byte_may_invert_the_mask():
    save_bmp_of_32_bits(MASK, MASK, MASK, ~MASK)
    refuse("distance", "in.bmp", "out.nrrd", error=["in.bmp", "transparency hides colours", "PNG"])


def test_a_bmp_with_a_newer_header():
    header = struct.pack("<2sI4xI3I2H108x", b"BM", 142, 138, 124, 1, 1, 1, 32)
    Path("in.bmp").write_bytes(header + bytes(4))
    refuse("distance", "in.bmp", "out.nrrd", error=["in.bmp", "version 4", "PNG"])


def test_a_bmp_that_itk_does_not_read():
    Image.fromarray(PIXELS != 0).save("in.bmp")
    refuse("distance", "in.bmp", "out.nrrd", error=["in.bmp", "convert it to"])


@pytest.mark.parametrize("name", ["out.bmp", "out.gipl", "out.mgz", "out.mnc", "out.mrc", "out.vtk"])
def test_these_formats_are_not_written(name):
    refuse("distance", save("in.vtk"), name, error=[name, "only read", ".nrrd"])


@pytest.mark.parametrize("name", ["seg.dcm", "RS.1.2.840", "IM0001.img"])
def test_dicom_is_refused_with_a_converter(name):
    sitk.WriteImage(sitk.GetImageFromArray(PIXELS), "a.dcm")
    Path("a.dcm").rename(name)
    refuse("distance", name, "out.nrrd", error=[name, "DICOM", "segimage2itkimage", "plastimatch"])


def test_the_frames_of_an_mgh_file_are_channels():
    labels = save("in.mgh")
    one_hot = np.stack([np.equal(LABELS, label) for label in range(4)], -1).astype("i2")
    nibabel.MGHImage(one_hot, LPS_TO_RAS @ placement()).to_filename("frames.mgz")
    table = succeed("compare", "frames.mgz", labels, "--channels", "--format", "csv")
    assert table == succeed("compare", labels, labels, "--format", "csv")
