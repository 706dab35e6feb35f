"""Which voxels of a file are foreground: fractions, NaN, scaled labels and doubtful palettes."""

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from images import assert_close, distance_to, phantom
from PIL import Image
from programs import refuse, succeed
from scores import rows

LABELS = phantom()
MASK = LABELS == 2
PROBABILITIES = np.where(MASK, 0.9, np.where(LABELS == 1, 0.3, 1e-6)).astype("f4")


def save(name, voxels):
    if name.endswith(".nrrd"):
        nrrd.write(name, voxels)
    elif name.endswith(".tif"):
        tifffile.imwrite(name, voxels.T, imagej=True, metadata={"axes": "ZYX"})
    elif name.endswith(".mha"):
        sitk.WriteImage(sitk.GetImageFromArray(voxels.T), name)
    else:
        nibabel.save(nibabel.Nifti1Image(voxels, np.eye(4)), name)
    return name


def result(command, name, *options, warning=()):
    succeed(command, name, "out.nrrd", *options, warning=warning)
    return nrrd.read("out.nrrd")[0]


@pytest.mark.parametrize("command", [["distance"], ["distance", "--signed"], ["nearest"]], ids=" ".join)
def test_fractions_are_refused_with_both_ways_out(command):
    refuse(*command, save("in.nrrd", PROBABILITIES), "out.nrrd", error=["in.nrrd", "--level", "--label"])


def test_labels_that_were_divided_by_255_are_refused():
    refuse("distance", save("in.nrrd", LABELS / 255), "out.nrrd", error=["scale them back", "--level"])


@pytest.mark.parametrize(("level", "mask"), [(0.5, MASK), (0.3, MASK), (0.29, MASK | (LABELS == 1))], ids=repr)
def test_above_the_level_is_foreground(level, mask):
    assert_close(result("distance", save("in.nrrd", PROBABILITIES), "--level", level), distance_to(mask, 1))


def test_a_level_serves_margins_and_comparisons():
    name = save("in.nrrd", PROBABILITIES)
    assert np.array_equal(result("margin", name, "--level", 0.5, "--mm", 1), distance_to(MASK, 1) <= 1)
    (row,) = rows(save("truth.nrrd", MASK.astype("u1")), name, "--level", 0.5)
    assert (row["label"], row["dice"]) == (1, 1)


def test_a_level_that_empties_one_image_gets_a_warning():
    save("truth.nrrd", MASK.astype("u1"))
    save("grey.nrrd", (PROBABILITIES * 255).astype("u1"))
    succeed("compare", "truth.nrrd", "grey.nrrd", "--level", 127, warning=["truth.nrrd", "--level 127", "both"])


def test_a_label_chooses_among_fractions():
    name = save("in.nrrd", PROBABILITIES)
    assert_close(result("distance", name, "--label", 0.3), distance_to(LABELS == 1, 1))


@pytest.mark.parametrize("name", ["in.nrrd", "in.nii.gz", "in.mha", "in.tif"])
@pytest.mark.parametrize("background", [0, 9])
def test_nan_is_background(name, background):
    save(name, np.where(MASK, 1, np.nan).astype("f4"))
    assert_close(result("distance", name, "--background", background), distance_to(MASK, 1))
    grown = result("margin", name, "--mm", 1, "--background", background)
    assert np.array_equal(grown, np.where(distance_to(MASK, 1) <= 1, 1, background))


def test_nan_is_no_label_in_a_comparison():
    (row,) = rows(save("a.nrrd", np.where(MASK, 1, np.nan)), save("b.nrrd", MASK.astype("u1")))
    assert row["dice"] == 1


def test_scaled_labels_are_rounded():
    name = save("in.nrrd", np.choose(LABELS, [0, 6.9999999, 2.0235, 3]))
    assert_close(result("distance", name, "--label", 7), distance_to(LABELS == 1, 1))
    assert set(np.unique(result("nearest", name))) == {2, 3, 7}
    scored = rows(name, save("whole.nrrd", np.choose(LABELS, [0, 7, 2, 3]).astype("u1")))
    assert [(row["label"], row["dice"]) for row in scored] == [(2, 1), (3, 1), (7, 1)]


def test_a_palette_with_white_first_needs_its_background_named():
    indices = MASK[:, :, 2].astype("u1")
    picture = Image.frombytes("P", indices.shape, indices.T.tobytes())
    picture.putpalette([255, 255, 255, 0, 0, 0])
    picture.save("in.png")
    refuse("distance", "in.png", "out.nrrd", error=["in.png", "--background"])
    refuse("compare", "in.png", "in.png", error=["in.png", "--background"])
    assert_close(result("distance", "in.png", "--background", 0), distance_to(indices == 1, 1))
    assert_close(result("distance", "in.png", "--background", 1), distance_to(indices == 0, 1))
    assert_close(result("distance", "in.png", "--label", 1), distance_to(indices == 1, 1))
    assert rows("in.png", "in.png", "--label", 1)[0]["dice"] == 1
