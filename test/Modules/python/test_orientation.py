"""Where a file lies, and whether it says which side is the patient's left."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from images import LPS_TO_RAS, SPACING, assert_close, load_nrrd, phantom, placement
from programs import refuse, succeed
from scores import rows
from shapes import distance_on_grid

LABELS = np.pad(phantom(), 3)
QFORM = np.diag([*SPACING, 1])
MIRRORED = np.array([[-0.5, 0, 0, 40], [0, 0.75, 0, -30], [0, 0, 2, 7], [0, 0, 0, 1]])
MOVED = np.abs(MIRRORED)
SIDES = ("--mm", "1,0,0,0,0,0")


def save_forms(name, qform, sform, codes=(1, 2), labels=LABELS):
    image = nibabel.Nifti1Image(labels, None)
    image.header.set_qform(qform, codes[0])
    image.header.set_sform(sform, codes[1])
    image.header.set_zooms(SPACING)
    image.to_filename(name)
    return name


def as_itk_places(name):
    image = sitk.ReadImage(name)
    matrix = np.eye(4)
    matrix[:3, :3] = np.reshape(image.GetDirection(), (3, 3)) * image.GetSpacing()
    matrix[:3, 3] = image.GetOrigin()
    return matrix


@pytest.mark.parametrize("codes", [(1, 2), (1, 1), (2, 4), (2, 1), (0, 2), (1, 0), (0, 0)], ids=str)
@pytest.mark.parametrize("sform", [MIRRORED, MOVED, LPS_TO_RAS @ placement()], ids=["mirrored", "moved", "turned"])
def test_an_output_lies_where_itk_shows_the_input(codes, sform):
    save_forms("in.nii", QFORM, sform, codes)
    for output in ("out.nrrd", "out.mha", "out.nii"):
        succeed("distance", "in.nii", output)
        np.testing.assert_allclose(as_itk_places(output), as_itk_places("in.nii"), atol=1e-5)


@pytest.mark.parametrize("codes", [(1, 2), (1, 1)], ids=str)
def test_either_form_lines_up_with_another_file(codes):
    sitk.WriteImage(sitk.ReadImage(save_forms("in.nii", QFORM, MIRRORED, codes)), "itk.nrrd")
    for other in ("itk.nrrd", save_forms("s.nii", None, MIRRORED, (0, 2)), save_forms("q.nii", QFORM, None, (1, 0))):
        for files in (("in.nii", other), (other, "in.nii")):
            assert [row["dice"] for row in rows(*files)] == [1, 1, 1]


def test_a_shear_in_the_sform_is_not_dropped_for_the_qform():
    sheared = QFORM.copy()
    sheared[1:3, 2] = 1.2, 1.6
    succeed("distance", save_forms("in.nii", QFORM, sheared, (1, 1)), "out.nrrd")
    assert_close(load_nrrd("out.nrrd")[0], distance_on_grid(LABELS != 0, sheared))
    np.testing.assert_allclose(load_nrrd("out.nrrd")[1], LPS_TO_RAS @ sheared, atol=1e-6)


def test_sides_need_forms_that_agree():
    refuse("margin", save_forms("in.nii", QFORM, MIRRORED), "out.nii", *SIDES, error=["sides", "qform", "sform"])
    succeed("margin", save_forms("in.nii", QFORM, MOVED), "out.nii", *SIDES)
    mask = LABELS != 0  # In RAS the left is at the lower x, two voxels to a millimetre.
    assert np.array_equal(nibabel.load("out.nii").get_fdata() != 0, mask | np.roll(mask, -1, 0) | np.roll(mask, -2, 0))


def save_meta(fields):
    text = (
        f"NDims = 3\nDimSize = 19 16 12\n{fields}BinaryData = True\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n"
    )
    Path("in.mha").write_bytes(text.encode() + LABELS.tobytes("F"))
    return "in.mha"


def save_unoriented(name):
    if name == "in.tif":
        tifffile.imwrite(name, LABELS.T)
    elif name == "in.hdr":
        nibabel.AnalyzeImage(LABELS, QFORM).to_filename(name)
    elif name == "in.nii":
        save_forms(name, QFORM, QFORM, (0, 0))
    elif name == "in.mha":
        save_meta("")
    else:
        sitk.WriteImage(sitk.GetImageFromArray(LABELS.T), name)
    return name


@pytest.mark.parametrize("name", ["in.tif", "in.hdr", "in.nii", "in.mha", "in.gipl", "in.vtk", "in.mrc"])
def test_a_file_without_an_orientation_has_no_sides_and_nor_has_its_output(name):
    refuse("margin", save_unoriented(name), "out.nrrd", *SIDES, error=["sides", "orientation"])
    for output in ("out.nrrd", "out.nii", "out.mha"):
        succeed("nearest", name, output, warning=["pixels"] if (name, output) == ("in.tif", "out.nii") else ())
        refuse("margin", output, "again.nrrd", *SIDES, error=["sides"])


def test_a_nifti_that_needs_an_orientation_for_its_origin_says_so():
    image = sitk.GetImageFromArray(LABELS.T)
    image.SetOrigin((1, 2, 3))
    sitk.WriteImage(image, "in.vtk")
    succeed("nearest", "in.vtk", "out.nii", warning=["out.nii", "orientation", ".nrrd"])
    np.testing.assert_allclose(as_itk_places("out.nii"), as_itk_places("in.vtk"))
    succeed("nearest", "in.vtk", "out.nrrd")
    refuse("margin", "out.nrrd", "again.nrrd", *SIDES, error=["sides"])


def test_a_padded_tiff_says_that_it_loses_its_origin():
    tifffile.imwrite("in.tif", np.ones((2, 2, 2), "u1"))
    succeed("margin", "in.tif", "out.tif", "--mm", 1, "--pad", warning=["out.tif", "cannot keep", "origin"])
    assert tifffile.imread("out.tif").shape == (4, 4, 4)


@pytest.mark.parametrize("letters", ["???", "LPI"])
def test_a_metaimage_whose_letters_deny_its_matrix(letters):
    matrix = "TransformMatrix = 1 0 0 0 1 0 0 0 1\n"
    refuse("margin", save_meta(f"{matrix}AnatomicalOrientation = {letters}\n"), "out.nrrd", *SIDES, error=[letters])
    for fields in (matrix, "AnatomicalOrientation = RAI\n"):
        succeed("margin", save_meta(fields), "out.nrrd", *SIDES)
        assert np.array_equal(load_nrrd("out.nrrd")[0] != 0, (LABELS != 0) | np.roll(LABELS != 0, 1, 0))


def test_a_metaimage_gets_the_letters_that_itk_gives_it():
    sitk.WriteImage(sitk.ReadImage(save_forms("in.nii", None, MIRRORED[[1, 2, 0, 3]], (0, 2))), "itk.mhd")
    succeed("nearest", "in.nii", "out.mhd")
    (line,) = (line for line in Path("itk.mhd").read_text().splitlines() if line.startswith("Anatomical"))
    assert line in Path("out.mhd").read_text().splitlines()


@pytest.mark.parametrize("codes", [(1, 2), (1, 1), (0, 2), (1, 0), (0, 0)], ids=str)
@pytest.mark.parametrize("output", ["out.nii", "out.nrrd", "out.mha"])
def test_a_padded_output_lies_on_its_input(codes, output):
    qform = LPS_TO_RAS @ placement()
    save_forms("in.nii", qform, MIRRORED, codes, np.ones((2, 2, 2), "u1"))
    gains_sides = output == "out.nii" and not any(codes)
    succeed("margin", "in.nii", output, "--mm", 2, "--pad", warning=["orientation"] if gains_sides else ())
    shift = np.eye(4)
    shift[:3, 3] = -4, -2, -1
    assert sitk.ReadImage(output).GetSize() == (10, 6, 4)
    np.testing.assert_allclose(as_itk_places(output), as_itk_places("in.nii") @ shift, atol=1e-5)
    if output == "out.nii" and all(codes):
        header = nibabel.load(output).header
        np.testing.assert_allclose(header.get_qform(), qform @ shift, atol=1e-5)
        np.testing.assert_allclose(header.get_sform(), MIRRORED @ shift, atol=1e-5)
