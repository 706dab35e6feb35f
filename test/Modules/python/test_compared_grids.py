"""How `compare` lays two images over each other."""

from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
from images import nrrd_fields, phantom, placement, save_nrrd
from PIL import Image
from programs import call, refuse, succeed
from scores import block, report, rows

CUBE = block((12, 12, 12), 3, 4)


def grid(spacing=(1, 1, 1), origin=(0, 0, 0)):
    matrix = np.diag([*spacing, 1.0])
    matrix[:3, 3] = origin
    return nrrd_fields(matrix)


@pytest.mark.parametrize("kept", [grid((1, 1, 3), (5, 6, 7.5)), grid((1, 1, 3))], ids=["moved", "stretched"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_image_that_lost_its_geometry_is_refused_or_takes_the_others(kept, order):
    nrrd.write("kept.nrrd", CUBE, kept)
    nrrd.write("lost.nrrd", np.roll(CUBE, 1, 2), grid())
    files = ["kept.nrrd", "lost.nrrd"][::order]
    refuse("compare", *files, error=[*files, "spacing 1 x 1 x 3", "spacing 1 x 1 x 1", "--ignore-geometry"])
    (case,) = report(*files, "--ignore-geometry")["cases"]
    assert (case["spacing"], case["labels"][0]["dice"], case["labels"][0]["hausdorff"]) == ([1, 1, 3], 0.75, 3)


def test_a_lost_origin_is_refused_although_the_voxels_line_up():
    nrrd.write("kept.nrrd", CUBE, grid(origin=(-6, -6, -6)))
    nrrd.write("lost.nrrd", CUBE, grid())
    refuse("compare", "kept.nrrd", "lost.nrrd", error=["(-6, -6, -6)", "(0, 0, 0)", "--ignore-geometry"])
    assert rows("kept.nrrd", "lost.nrrd", "--ignore-geometry")[0]["dice"] == 1


@pytest.mark.parametrize("thin", [0, 1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_a_picture_takes_the_grid_of_any_slice(thin, order):
    plane = block((12, 10), 3, 4)
    save_nrrd("slice.nrrd", np.expand_dims(plane, thin))
    Image.fromarray(np.roll(plane, 2, 1).T).save("picture.png")
    (row,) = rows(*["slice.nrrd", "picture.png"][::order])
    assert (row["dice"], row["hausdorff"]) == (0.5, pytest.approx(1.5 if thin == 2 else 4))


def mirrored(shift):
    matrix = np.diag([-1.0, 1, 1, 1])
    matrix[:3, 3] = shift
    return matrix


def save_forms(name, voxels, qform, sform, code=2):
    image = nibabel.Nifti1Image(voxels, None)
    image.set_qform(qform, 0 if qform is None else 1)
    image.set_sform(sform, code)
    nibabel.save(image, name)
    return name


@pytest.mark.parametrize("shift", [(40, -7, 3), (40.5, 1, 2), (12, 0, 0)], ids=["whole", "half", "in place"])
def test_a_nifti_with_two_places_agrees_with_a_copy_of_either(shift):
    both = save_forms("both.nii", phantom(), np.eye(4), mirrored(shift))
    sitk.WriteImage(sitk.ReadImage(both), "itk.nrrd")
    sitk.WriteImage(sitk.ReadImage(both)[1:, :, 1:], "itk-crop.nrrd")
    save_forms("sform.nii", phantom(), None, mirrored(shift))
    nibabel.save(nibabel.load("sform.nii").slicer[1:, :, 1:], "sform-crop.nii")
    for copy in ("itk.nrrd", "itk-crop.nrrd", "sform.nii", "sform-crop.nii", both):
        for files in ((both, copy), (copy, both)):
            assert [row["dice"] for row in rows(*files)] == [1, 1, 1], files


def shifted(x):
    matrix = np.eye(4)
    matrix[:3, 3] = 5 + x, 6, 7
    return matrix


@pytest.mark.parametrize("sform", [shifted(21), shifted(20.5), mirrored((36, 6, 7))], ids=["whole", "half", "in place"])
def test_equal_qforms_do_not_hide_different_sforms(sform):
    files = save_forms("a.nii", CUBE, shifted(0), shifted(20)), save_forms("b.nii", CUBE, shifted(0), sform)
    refuse("compare", *files, error=["qforms", "sforms", "--ignore-geometry"])
    assert rows(*files, "--ignore-geometry")[0]["dice"] == 1


def test_sforms_that_itk_reads_too_decide():
    files = [save_forms(f"{x}.nii", CUBE, shifted(0), shifted(x), 1) for x in (20, 21)]
    reference, prediction = map(sitk.ReadImage, files)
    overlap = sitk.LabelOverlapMeasuresImageFilter()
    overlap.Execute(reference, sitk.Resample(prediction, reference, interpolator=sitk.sitkNearestNeighbor))
    assert rows(*files)[0]["dice"] == pytest.approx(overlap.GetDiceCoefficient()) == 0.75


def test_a_crop_that_moves_both_forms_lines_up():
    whole = save_forms("whole.nii", CUBE, shifted(0), mirrored((40, 6, 7)))
    crop = save_forms("crop.nii", CUBE[2:], shifted(2), mirrored((38, 6, 7)))
    assert rows(whole, crop)[0]["dice"] == rows(crop, whole)[0]["dice"] == 1


def save_without_direction(image, name):
    sitk.WriteImage(image, "copy.vtk" if name == "copy.nrrd" else name)
    if name == "copy.nrrd":
        succeed("margin", "copy.vtk", name, "--mm", 0)
    elif name == "copy.mhd":
        lines = Path(name).read_text().splitlines(keepends=True)
        Path(name).write_text("".join(line for line in lines if not line.startswith(("Transform", "Anatomical"))))


@pytest.mark.parametrize("name", ["copy.vtk", "copy.gipl", "copy.mrc", "copy.nrrd", "copy.mhd"])
@pytest.mark.parametrize("matrix", [shifted(0) @ np.diag([-1, -1, 2, 1]), placement()], ids=["RAS", "oblique"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_without_a_direction_takes_the_others_or_is_refused(name, matrix, order):
    nrrd.write("in.nrrd", phantom(), nrrd_fields(matrix))
    image, files = sitk.ReadImage("in.nrrd"), ["in.nrrd", name][::order]
    save_without_direction(image, name)
    assert [row["dice"] for row in rows(*files)] == [1, 1, 1]
    save_without_direction(image[1:], name)
    refuse("compare", *files, error=[name, "direction", "--ignore-geometry"])


def test_the_identity_stands_where_the_other_image_bears_it_out():
    nrrd.write("in.nrrd", phantom(), nrrd_fields(shifted(0)))
    image = sitk.ReadImage("in.nrrd")
    sitk.WriteImage(sitk.DICOMOrient(image, "RAS"), "flipped.nrrd")
    sitk.WriteImage(image, "whole.vtk")
    sitk.WriteImage(image[1:], "crop.vtk")
    for files in (("in.nrrd", "crop.vtk"), ("flipped.nrrd", "whole.vtk")):
        assert [row["dice"] for row in rows(*files)] == [1, 1, 1]


@pytest.mark.parametrize(
    "matrix", [np.diag([1.0000001] * 3 + [1]), placement((1, 1, 1)).round(6)], ids=["spacing", "directions"]
)
@pytest.mark.parametrize("options", [(), ("--tolerance", 1)], ids=str)
def test_a_tolerance_has_the_slack_of_a_margin(matrix, options):
    for name, start in (("a.nrrd", 2), ("b.nrrd", (3, 2, 2)), ("c.nrrd", (2, 3, 2)), ("d.nrrd", (2, 2, 3))):
        nrrd.write(name, block((25, 25, 25), start, 20), nrrd_fields(matrix))
    assert [rows("a.nrrd", name, *options)[0]["surface_dice"] for name in ("b.nrrd", "c.nrrd", "d.nrrd")] == [1, 1, 1]


@pytest.mark.parametrize("shape", [(64, 64), (64, 64, 1), (64, 1, 64), (1, 64, 64)], ids=str)
def test_one_slice_is_a_plane(shape):
    nrrd.write("a.nrrd", block((64, 64), 10, 40).reshape(shape))
    nrrd.write("b.nrrd", block((64, 64), 13, 40).reshape(shape))
    nrrd.write("flat.nrrd", block((64, 64), 13, 40))
    for prediction in ("b.nrrd", "flat.nrrd"):
        assert rows("a.nrrd", prediction)[0]["assd"] == pytest.approx(2.902425, abs=1e-6)
    succeed("distance", "a.nrrd", "depth.nrrd", "--per-label", "--black-border")
    assert nrrd.read("depth.nrrd")[0].max() == 20


def test_a_sheared_grid_is_measured_exactly_and_without_a_warning():
    matrix = np.eye(4)
    matrix[1, 2] = 0.4
    nrrd.write("a.nrrd", CUBE, nrrd_fields(matrix))
    nrrd.write("b.nrrd", np.roll(CUBE, 2, axis=2), nrrd_fields(matrix))
    assert not call("compare", "a.nrrd", "b.nrrd").stderr
    # The far corner of the last slice is nearest to the same corner of the other cube's.
    assert rows("a.nrrd", "b.nrrd")[0]["hausdorff"] == pytest.approx(2 * np.hypot(1, 0.4))
    assert rows("a.nrrd", "b.nrrd", "--sampling", 1)[0]["hausdorff"] == 2
