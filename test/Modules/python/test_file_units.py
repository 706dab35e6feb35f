"""A file's unit is kept, and a result is in the unit that its header states."""

import re
from pathlib import Path
from xml.etree import ElementTree

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from images import SPACING, assert_close, assert_reads_as, distance_to, nifti, phantom, save_nrrd, unit_of
from PIL import Image
from programs import refuse, succeed

LABELS = phantom()
PLANE = LABELS[:, :, 2]
STACK = np.ascontiguousarray(LABELS.T)
EXPECTED = distance_to(LABELS != 0, SPACING)
NIFTI_UNITS = {"um": "micron", "mm": "mm", "m": "meter"}


def save_imagej(unit, name="in.tif", **more):
    metadata = {"axes": "ZYX", "spacing": SPACING[2], "unit": unit, **more}
    tifffile.imwrite(name, STACK, imagej=True, resolution=(1 / SPACING[0], 1 / SPACING[1]), metadata=metadata)
    return name


def save_ome(unit, name="in.ome.tif"):
    metadata = {"axes": "ZYX"}
    for axis, step in zip("XYZ", SPACING, strict=True):
        metadata |= {f"PhysicalSize{axis}": step, f"PhysicalSize{axis}Unit": unit}
    tifffile.imwrite(name, STACK, metadata=metadata)
    return name


def save_nifti(unit):
    image = nifti(LABELS)
    image.header.set_xyzt_units(NIFTI_UNITS[unit], "sec")
    image.to_filename("in.nii")
    return "in.nii"


def save_meta(unit):
    fields = f"NDims = 3\nDimSize = 13 10 6\nElementSpacing = 0.5 0.75 2\nDistanceUnits = {unit}\nBinaryData = True\n"
    Path("in.mha").write_bytes(f"{fields}ElementType = MET_UCHAR\nElementDataFile = LOCAL\n".encode() + STACK.tobytes())
    return "in.mha"


def save_plain_nrrd(unit):
    nrrd.write(
        "in.nrrd", LABELS, {"space dimension": 3, "space directions": np.diag(SPACING), "space units": [unit] * 3}
    )
    return "in.nrrd"


def load(name):
    """The voxels with x first, the spacing and the unit, as another library reads them."""
    if name.endswith(".nii"):
        image = nibabel.load(name)
        unit = {long: short for short, long in NIFTI_UNITS.items()}[image.header.get_xyzt_units()[0]]
        return np.asarray(image.dataobj), image.header.get_zooms(), unit
    if name.endswith(".tif"):
        with tifffile.TiffFile(name) as file:
            if file.is_ome:
                pixels = ElementTree.fromstring(file.ome_metadata).find(".//{*}Pixels").attrib
                axes = "XYZ"[: file.asarray().ndim]
                (unit,) = {pixels[f"PhysicalSize{axis}Unit"] for axis in axes}
                spacing = [float(pixels[f"PhysicalSize{axis}"]) for axis in axes]
            else:
                unit = file.imagej_metadata["unit"]
                spacing = [*np.reciprocal(file.pages[0].resolution), file.imagej_metadata["spacing"]]
            return file.asarray().T, spacing, {"micron": "um", "µm": "um", "Å": "angstrom"}.get(unit, unit)
    image = sitk.ReadImage(name)
    unit = (
        unit_of(name)
        if name.endswith(".nrrd")
        else re.search(rb"DistanceUnits = (\w+)", Path(name).read_bytes())[1].decode()
    )
    return sitk.GetArrayFromImage(image).T, image.GetSpacing(), unit


def assert_holds(name, voxels, spacing, unit):
    found = load(name)
    assert_close(found[0], voxels)
    np.testing.assert_allclose(found[1], spacing, rtol=1e-6)
    assert found[2] == unit


OUTPUTS = ["out.nrrd", "out.nii", "out.mha", "out.tif", "out.ome.tif"]


@pytest.mark.parametrize("save", [save_imagej, save_ome, save_nifti, save_meta, save_plain_nrrd])
@pytest.mark.parametrize("output", OUTPUTS)
def test_microns_stay_microns(save, output):
    loses_place = save is save_nifti and output.endswith(".tif")
    succeed("distance", save("µm" if save is save_ome else "um"), output, warning=["origin"] if loses_place else ())
    assert_holds(output, EXPECTED, SPACING, "um")


def test_itk_and_imagej_both_read_the_spacing_of_a_stack_of_labels():
    succeed("margin", save_plain_nrrd("mm"), "out.tif", "--mm", 0)
    assert_holds("out.tif", load("in.nrrd")[0], np.divide(SPACING, 10), "cm")
    assert_close(np.array(sitk.ReadImage("out.tif").GetSpacing()[:2]), np.array(SPACING[:2]))
    succeed("distance", "out.tif", "map.nrrd")
    assert_holds("map.nrrd", EXPECTED, SPACING, "mm")


@pytest.mark.parametrize("unit", ["angstrom", "nm", "um", "mm", "cm", "m"])
@pytest.mark.parametrize("output", OUTPUTS)
def test_every_output_states_its_unit(unit, output):
    if output == "out.nii" and unit not in NIFTI_UNITS:
        refuse("distance", save_plain_nrrd(unit), output, error=["NIfTI cannot hold", unit, ".nrrd"])
        return
    succeed("distance", save_plain_nrrd(unit), output)
    assert_holds(output, EXPECTED, SPACING, unit)
    succeed("distance", output, "again.nrrd", "--level", 2.1)
    assert_holds("again.nrrd", distance_to(EXPECTED > 2.1, SPACING), SPACING, unit)


@pytest.mark.parametrize(("unit", "stated", "scale"), [("nm", "um", 1e-3), ("angstrom", "um", 1e-4), ("cm", "mm", 10)])
def test_labels_in_a_unit_that_nifti_lacks_get_another(unit, stated, scale):
    source = save_nrrd("in.nrrd", np.ones_like(LABELS), space_units=[unit] * 3)
    succeed("nearest", source, "out.nii")
    assert_holds("out.nii", np.ones_like(LABELS), np.multiply(SPACING, scale), stated)
    np.testing.assert_allclose(nibabel.load("out.nii").affine[:3], scale * nifti(LABELS).affine[:3], rtol=1e-6)


def test_the_spacing_of_a_png_is_in_millimetres():
    nrrd.write("in.nrrd", PLANE, {"spacings": [500, 750], "units": ["um"] * 2})
    succeed("nearest", "in.nrrd", "out.png")
    assert sitk.ReadImage("out.png").GetSpacing() == (0.5, 0.75)


@pytest.mark.parametrize(
    ("spelling", "unit"),
    [("micron", "um"), ("\\u00B5m", "um"), ("\\u03bcm", "um"), ("\\u00C5", "angstrom"), ("\\u212B", "angstrom")],
)
def test_a_unit_as_imagej_spells_it(spelling, unit):
    assert_reads_as(save_imagej(spelling), LABELS)
    assert unit_of("read.nrrd") == unit


@pytest.mark.parametrize("spelling", [b"\xb5m", b"\xc2\xb5m", b"\xce\xbcm", rb"\u005Cu00B5m"])
def test_a_micro_sign_that_is_not_escaped_or_escaped_twice(spelling):
    path = Path(save_imagej("#" * len(spelling)))
    path.write_bytes(path.read_bytes().replace(b"=" + b"#" * len(spelling), b"=" + spelling))
    assert_reads_as(path, LABELS)
    assert unit_of("read.nrrd") == "um"


@pytest.mark.parametrize("spelling", ["Å", "&#197;", "&#xC5;", "&#8491;"])
def test_ome_in_angstroms(spelling):
    text = tifffile.tiffcomment(save_ome("nm"))
    tifffile.tiffcomment("in.ome.tif", text.replace('"nm"', f'"{spelling}"').encode())
    assert_reads_as("in.ome.tif", LABELS)
    assert unit_of("read.nrrd") == "angstrom"


def test_axes_in_different_units_take_that_of_x():
    assert_reads_as(save_imagej("nm", zunit="um"), LABELS, (0.5, 0.75, 2000))
    assert unit_of("read.nrrd") == "nm"


def test_an_unknown_unit_is_not_called_millimetres():
    assert_reads_as(save_imagej("furlong"), LABELS, warning=["furlong", "--sampling"])
    assert unit_of("read.nrrd") == "pixel"


@pytest.mark.parametrize("dpi", [72, 96, 144, 300])
@pytest.mark.parametrize("name", ["in.tif", "in.png", "in.bmp"])
def test_a_picture_from_a_paint_program_is_in_pixels(name, dpi):
    Image.fromarray(STACK[2]).save(name, dpi=(dpi, dpi))
    assert_reads_as(name, PLANE, 1)
    assert unit_of("read.nrrd") == "pixel"


def test_inches_that_suit_no_printer_get_a_warning():
    tifffile.imwrite("in.tif", STACK[2], resolution=(50800, 50800), resolutionunit="INCH")
    assert_reads_as("in.tif", PLANE, 1, warning=["50800 dpi", "--sampling"])


def test_inches_count_from_itk_imagej_and_ome():
    image = sitk.GetImageFromArray(STACK[2])
    image.SetSpacing(SPACING[:2])
    sitk.WriteImage(image, "itk.tif")
    inches = {"resolution": (25.4 / 0.5, 25.4 / 0.75), "resolutionunit": "INCH"}
    tifffile.imwrite("imagej.tif", STACK[2], imagej=True, metadata={"unit": "inch"}, **inches)
    tifffile.imwrite("in.ome.tif", STACK[2], **inches)
    for name in ("itk.tif", "imagej.tif", "in.ome.tif"):
        assert_reads_as(name, PLANE, SPACING[:2])
        assert unit_of("read.nrrd") == "mm"


@pytest.mark.parametrize(
    ("stored", "scale", "unit"), [("CENTIMETER", 10, "mm"), ("MILLIMETER", 1, "mm"), ("MICROMETER", 1, "um")]
)
def test_a_metric_resolution_always_counts(stored, scale, unit):
    tifffile.imwrite("in.tif", STACK[2], resolution=(2 * scale, 4 * scale), resolutionunit=stored)
    assert_reads_as("in.tif", PLANE, (0.5, 0.25))
    assert unit_of("read.nrrd") == unit


def test_72_dpi_in_centimetres_get_a_warning():
    tifffile.imwrite("in.tif", STACK[2], resolution=(28.35, 28.35), resolutionunit="CENTIMETER")
    assert_reads_as("in.tif", PLANE, 10 / 28.35, warning=["72 dpi", "--sampling"])


def test_itk_reads_the_spacing_of_a_plane_in_millimetres():
    nrrd.write("in.nrrd", PLANE, {"spacings": SPACING[:2]})
    succeed("distance", "in.nrrd", "out.tif")
    assert_holds("out.tif", distance_to(PLANE != 0, SPACING[:2]), SPACING[:2], "mm")
    np.testing.assert_allclose(sitk.ReadImage("out.tif").GetSpacing(), SPACING[:2], rtol=1e-6)


@pytest.mark.parametrize("output", ["out.nrrd", "out.mha", "out.tif", "out.ome.tif"])
@pytest.mark.parametrize("spacing", [(1, 1, 1), SPACING])
def test_pixels_stay_pixels(output, spacing):
    resolution = (1 / spacing[0], 1 / spacing[1])
    tifffile.imwrite(
        "in.tif", STACK, imagej=True, resolution=resolution, metadata={"axes": "ZYX", "spacing": spacing[2]}
    )
    succeed("distance", "in.tif", output)
    succeed("distance", output, "again.nrrd", "--level", 2.1)
    assert_holds("again.nrrd", distance_to(distance_to(LABELS != 0, spacing) > 2.1, spacing), spacing, "pixel")


def test_an_ome_name_gives_an_ome_file_or_none():
    succeed("nearest", save_imagej("um"), "OUT.OME.TIFF")
    with tifffile.TiffFile("OUT.OME.TIFF") as file:
        assert (file.is_ome, file.series[0].axes, file.series[0].shape) == (True, "ZYX", STACK.shape)
    tifffile.imwrite("wide.tif", STACK.astype("i8"))
    refuse("nearest", "wide.tif", "out.ome.tif", error=["OME-TIFF cannot hold int64"])
