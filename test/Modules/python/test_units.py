"""Lengths in files that are not in millimetres, and in files that state no size at all."""

import csv
import math

import nibabel
import nrrd
import numpy as np
import pytest
import tifffile
from images import assert_close, distance_to, nrrd_fields
from PIL import Image
from programs import call, refuse, succeed
from scores import block, make_folders, report, rows

SQUARE = block((70, 30), 10, 8)
APART = np.roll(SQUARE, 42, 0)
MICRON_FILES = ["a.tif", "a.nii", "a.nrrd"]


def save(name, voxels, spacing=0.5, unit="um"):
    if name.endswith(".png"):
        Image.fromarray(voxels.T).save(name)
    elif name.endswith(".tif"):
        tifffile.imwrite(name, voxels.T, imagej=True, resolution=(1 / spacing,) * 2, metadata={"unit": unit})
    elif name.endswith(".nii"):
        image = nibabel.Nifti1Image(voxels[:, :, None], np.diag([-spacing, -spacing, spacing, 1]))
        image.header.set_xyzt_units({"um": "micron", "m": "meter"}.get(unit, unit))
        nibabel.save(image, name)
    else:
        nrrd.write(name, voxels[:, :, None], nrrd_fields(np.diag([spacing] * 3 + [1])) | {"space units": [unit] * 3})
    return name


def result(command, name, *options):
    succeed(command, name, "out.nrrd", *options)
    return nrrd.read("out.nrrd")[0].squeeze()


@pytest.mark.parametrize("name", MICRON_FILES)
def test_distances_and_their_options_are_in_the_files_unit(name):
    save(name, SQUARE)
    assert_close(result("distance", name), distance_to(SQUARE != 0, 0.5))
    assert set(nrrd.read_header("out.nrrd")["space units"]) == {"um"}
    clipped = result("distance", name, "--sampling", 2, "--max-distance", 5)
    assert_close(clipped, np.minimum(distance_to(SQUARE != 0, 2), 5))


@pytest.mark.parametrize("name", MICRON_FILES)
@pytest.mark.parametrize("margin", ["0.002", "2um", "2000 nm", "x=2um,y=2um", "1=0.002"])
def test_a_margin_is_in_millimetres_or_has_a_unit(name, margin):
    assert np.array_equal(result("margin", save(name, SQUARE), "--mm", margin), distance_to(SQUARE != 0, 0.5) <= 2)


@pytest.mark.parametrize("name", ["a.nii", "a.nrrd"])
def test_a_margin_is_converted_to_metres(name):
    grown = result("margin", save(name, SQUARE, 0.001, "m"), "--mm", 3)
    assert np.array_equal(grown, distance_to(SQUARE != 0, 1) <= 3)


def test_a_picture_without_a_size_takes_only_bare_numbers():
    name = save("a.png", SQUARE)
    refuse("margin", name, "out.nrrd", "--mm", "3mm", error=["--mm is 3 mm", "pixels", "--sampling"])
    refuse("compare", name, name, "--tolerance", "3um", error=["--tolerance", "a.png", "3 um", "pixels"])
    for options in (["3"], ["1.5mm", "--sampling", 0.5], ["3um", "--sampling", 0.001]):
        assert np.array_equal(result("margin", name, "--mm", *options), distance_to(SQUARE != 0, 1) <= 3)
    scores = report(name, save("b.png", APART))
    (row,) = scores["cases"][0]["labels"]
    assert (scores["unit"], row["hausdorff"], row["tolerance"]) == ("pixels", 42, 1)


@pytest.mark.parametrize("name", MICRON_FILES)
def test_tiny_voxels_have_no_surface_dice_until_a_tolerance_is_given(name):
    files = save(name, SQUARE), save("b" + name, APART)
    scores = report(*files, warning=["no surface Dice", "--tolerance"])
    (row,) = scores["cases"][0]["labels"]
    assert (scores["unit"], scores["settings"]["tolerance"]) == ("um", "NaN")
    assert (row["hausdorff"], row["surface_dice"]) == (21, "NaN")
    for tolerance, microns, dice in (("5um", 5, 0), ("0.021", 21, 1), ("1=21um", 21, 1)):
        (row,) = rows(*files, "--tolerance", tolerance)
        assert (row["tolerance"], row["surface_dice"]) == (pytest.approx(microns), dice)


@pytest.mark.parametrize("microns", MICRON_FILES)
@pytest.mark.parametrize("other", ["b.nii", "b.nrrd"])
def test_a_comparison_is_in_the_references_unit(microns, other):
    files = save(microns, SQUARE), save(other, APART, 0.0005, "mm")
    for order, unit, hausdorff in ((1, "um", 21), (-1, "mm", 0.021)):
        scores = report(*files[::order], "--tolerance", "1um")
        assert (scores["unit"], scores["cases"][0]["labels"][0]["hausdorff"]) == (unit, pytest.approx(hausdorff))


@pytest.mark.parametrize("microns", MICRON_FILES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_picture_takes_the_other_images_unit(microns, order):
    scores = report(*[save(microns, SQUARE), save("b.png", APART)][::order], "--tolerance", "1um")
    assert (scores["unit"], scores["cases"][0]["labels"][0]["hausdorff"]) == ("um", 21)


def test_pixels_of_one_micron_are_a_spacing():
    files = save("a.tif", SQUARE, 1), save("b.nrrd", SQUARE, 0.5)
    refuse("compare", *files, error=["spacing 1 x 1", "spacing 0.5 x 0.5"])


def save_mixed_folders():
    folders = make_folders()
    for name, spacing, unit in (("a.nrrd", 0.5, "um"), ("b.nrrd", 0.001, "mm")):
        save(f"truth/{name}", SQUARE, spacing, unit)
        save(f"guess/{name}", APART, spacing, unit)
    return folders


def test_folders_are_in_the_first_references_unit_and_every_report_says_so():
    folders = save_mixed_folders()
    save("truth/c.nrrd", SQUARE, 0.001, "mm")
    save("guess/c.nrrd", 0 * SQUARE, 0.001, "mm")
    scores = report(*folders, warning=["and 2 more", "--tolerance"])
    assert scores["unit"] == "um"
    assert scores["summary"]["all"]["hausdorff"] == pytest.approx((21 + 42 + math.hypot(70, 30)) / 3)
    assert scores["summary"]["all"]["surface_dice"] == "NaN"

    outcome = call("compare", *folders, "--format", "csv")
    table = [(float(row["hausdorff"]), row["unit"]) for row in csv.DictReader(outcome.stdout.splitlines())]
    assert table == [(21, "um"), (pytest.approx(42), "um"), (math.inf, "um")]
    assert outcome.stderr.count("warning") == 1 and outcome.stderr.endswith(" um\n")
    assert call("compare", *folders).stdout.count(" um\n") == 7


def test_pixels_are_not_averaged_with_lengths():
    folders = save_mixed_folders()
    for folder in folders:
        save(f"{folder}/c.png", SQUARE)
    scores = report(*folders, "--tolerance", 1, warning=["c.png", "in pixels", "cannot be averaged"])
    assert [case["unit"] for case in scores["cases"]] == ["um", "um", "pixels"]
    assert (scores["summary"]["all"]["dice"], scores["summary"]["all"]["hausdorff"]) == (pytest.approx(1 / 3), "NaN")
