"""Which labels `compare` pairs, and what its summary makes of them."""

import math
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
from images import nifti, nrrd_fields, phantom
from PIL import Image
from programs import call, refuse, succeed
from scores import block, make_folders, report, rows

SQUARE = block((12, 12), 3, 4)


def save_png(name, mask, kind):
    """`kind` is the foreground's value, or `bit`."""
    Image.fromarray(mask.T.astype(bool) if kind == "bit" else mask.T * np.uint8(kind)).save(name)
    return name


@pytest.mark.parametrize("kinds", [(255, 1), (1, 255), (255, "bit"), ("bit", 255), ("bit", 1)], ids=str)
@pytest.mark.parametrize("options", [(), ("--label", 1), ("--pair", "1=1")], ids=str)
def test_white_stands_for_one(kinds, options):
    (row,) = rows(save_png("a.png", SQUARE, kinds[0]), save_png("b.png", SQUARE, kinds[1]), *options)
    assert (row["dice"], row["hausdorff"]) == (1, 0)


@pytest.mark.parametrize("kinds", [(255, 1), (1, 255), (255, 255)], ids=str)
def test_the_tolerance_of_label_one_holds_for_white(kinds):
    files = save_png("a.png", SQUARE, kinds[0]), save_png("b.png", np.roll(SQUARE, 3, 0), kinds[1])
    (row,) = rows(*files, "--tolerance", "1=3")
    assert (row["tolerance"], row["surface_dice"]) == (3, 1)


@pytest.mark.parametrize("layers", [1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_white_stands_for_the_first_segment(layers, order):
    fields = nrrd_fields(np.eye(4)) | {"Segment0_Name": "cell", "Segment0_LabelValue": "1", "Segment0_Layer": "0"}
    voxels = SQUARE[:, :, None]
    if layers == 2:
        voxels = np.stack([voxels, 0 * voxels])
        fields |= {"Segment1_Name": "unused", "Segment1_LabelValue": "1", "Segment1_Layer": "1"}
        fields |= {"space directions": np.vstack([[np.nan] * 3, np.eye(3)]), "kinds": ["list"] + 3 * ["domain"]}
    nrrd.write("a.seg.nrrd", voxels, fields)
    (row,) = rows(*["a.seg.nrrd", save_png("b.png", SQUARE, 255)][::order])
    assert (row["name"], row["dice"]) == ("cell", 1)


def test_white_beside_another_label_is_a_label_of_its_own():
    labels = SQUARE * np.uint8(255)
    labels[0, 0] = 2
    scored = rows(save_png("a.png", labels, 1), save_png("b.png", SQUARE, 1), warning=["a.png", "2, 255", "--pair"])
    assert [(row["label"], row["dice"]) for row in scored] == [(1, 0), (2, 0), (255, 0)]


@pytest.mark.parametrize("kinds", [(255, 1), (1, 255), (255, 255)], ids=str)
def test_empty_masks_do_not_split_the_summary(kinds):
    folders = make_folders()
    for name, masks in {"a": (SQUARE, SQUARE), "b": (SQUARE, 0 * SQUARE), "c": (0 * SQUARE, SQUARE)}.items():
        for folder, mask, kind in zip(folders, masks, kinds, strict=True):
            save_png(f"{folder}/{name}.png", mask, kind)
    (label,) = report(*folders)["summary"]["labels"]
    assert (label["label"], label["prediction_label"]) == kinds
    assert (label["cases"], label["missed"], label["dice"]) == (3, 2, pytest.approx(1 / 3))


def save_cohort(*shifts):
    """A prediction is its reference moved along x by so many millimetres, or empty for None."""
    cube = block((20, 10, 8), 2, 4)
    fields = nrrd_fields(np.diag([1, 2, 3, 1.0]))
    for case, shift in enumerate(shifts):
        nrrd.write(f"truth/{case}.nrrd", cube, fields)
        nrrd.write(f"guess/{case}.nrrd", 0 * cube if shift is None else np.roll(cube, shift, 0), fields)


def test_an_empty_prediction_worsens_the_mean():
    folders = make_folders()
    save_cohort(1, 1, 7)
    assert report(*folders)["summary"]["all"]["hausdorff"] == 3
    save_cohort(1, 1, None)
    scores = report(*folders)
    diagonal = math.hypot(20, 20, 24)
    assert scores["cases"][2]["labels"][0]["hausdorff"] == "Infinity"
    assert scores["summary"]["missed_as"] == "diagonal"
    for figure in ("hausdorff", "hausdorff95", "assd"):
        found = scores["cases"][0]["labels"][0][figure]
        assert scores["summary"]["all"][figure] == pytest.approx((2 * found + diagonal) / 3)
    assert "count as the diagonal of the reference" in succeed("compare", *folders)


def test_the_diagonal_of_a_cropped_segmentation_is_that_of_its_whole_image():
    folders = make_folders()
    save_cohort(None)
    geometry = "Reference image geometry|-1;0;0;0;0;-2;0;0;0;0;3;0;0;0;0;1;0;19;0;9;0;7;|&"
    fields = nrrd_fields(np.diag([1, 2, 3, 1.0])) | {"Segment0_Name": "cube", "Segment0_LabelValue": "1"}
    fields |= {"Segment0_Layer": "0", "Segmentation_ConversionParameters": geometry}
    nrrd.write("truth/0.nrrd", np.ones((4, 4, 4), "u1"), fields)
    assert report(*folders)["summary"]["all"]["hausdorff"] == pytest.approx(math.hypot(20, 20, 24))


@pytest.mark.parametrize(
    ("missed", "mean", "words"), [(100, 34, "count as 100 mm"), ("skip", 1, "left out"), ("inf", math.inf, "inf mm")]
)
def test_a_missed_label_counts_as_told(missed, mean, words):
    folders = make_folders()
    save_cohort(1, 1, None)
    assert float(report(*folders, "--missed", missed)["summary"]["all"]["hausdorff"]) == mean
    assert words in succeed("compare", *folders, "--missed", missed)


@pytest.mark.parametrize("text", ["-1", "nan", "none"])
def test_a_missed_label_needs_a_distance(text):
    refuse("compare", "a", "b", "--missed", text, error=["--missed", "skip"], status=2)


@pytest.mark.parametrize("folders", [["truth"], ["guess"], ["truth", "guess"]], ids=str)
def test_a_case_in_another_format_fails(folders):
    make_folders()
    save_cohort(1, 1)
    for folder in folders:
        Path(folder, "1.nrrd").rename(Path(folder, "1.npy"))
    outcome = call("compare", "truth", "guess")
    assert outcome.returncode == 1
    assert '1.npy" is in no format' in outcome.stderr and "1 of 2 cases could not be scored" in outcome.stderr
    assert "Means of 1 case." in outcome.stdout


def test_notes_and_data_files_are_no_cases():
    folders = make_folders()
    save_cohort(1, 1)
    for name in ("dataset.json", "notes.TXT", "scores.csv", "README.md", "Thumbs.db", "0.npz", "0.pkl", "1.nrrd.bak"):
        Path("guess", name).write_text("other")
    voxels, fields = nrrd.read("truth/1.nrrd")
    Path("truth/1.nrrd").unlink()
    nrrd.write("truth/voxels.nhdr", voxels, fields)
    Path("truth/voxels.nhdr").rename("truth/1.nhdr")
    assert [case["case"] for case in report(*folders)["cases"]] == ["0", "1"]


def save_channels(name, channels):
    nibabel.save(nifti(np.stack(channels, axis=-1)), name)
    return name


def one_hot(labels, dtype="u1"):
    return [(labels == label).astype(dtype) for label in range(4)]


@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_each_channel_is_a_label(dtype):
    moved = np.roll(phantom(), 1, 0)
    nibabel.save(nifti(phantom()), "a.nii")
    nibabel.save(nifti(moved), "b.nii")
    hot = save_channels("a-hot.nii", one_hot(phantom(), dtype)), save_channels("b-hot.nii", one_hot(moved, dtype))
    refuse("compare", *hot, error=["a-hot.nii", "--channels"])
    for files in (hot, ("a.nii", hot[1]), (hot[0], "b.nii")):
        scored = [(row["label"], row["dice"], row["hausdorff"]) for row in rows(*files, "--channels")]
        assert np.allclose(scored, [(1, 2 / 3, 0.5), (2, 3 / 4, 0.5), (3, 0, 0.5)])


def test_channels_may_overlap():
    whole, core = block((9, 9, 9), 2, 5), block((9, 9, 9), 3, 3)
    files = save_channels("a.nii", [1 - whole, whole, core]), save_channels("b.nii", [1 - whole, whole, whole])
    assert [(row["label"], row["dice"]) for row in rows(*files, "--channels")] == [(1, 1), (2, 2 * 27 / (27 + 125))]


def test_a_first_channel_that_is_no_background_gets_a_warning():
    whole, core = block((9, 9, 9), 2, 5), block((9, 9, 9), 3, 3)
    name = save_channels("a.nii", [whole, core])
    succeed("compare", name, name, "--channels", warning=["channel 0", "not compared"])


def test_channels_must_be_masks_or_have_a_level():
    series = save_channels("series.nii", [phantom(), phantom()])
    refuse("compare", series, series, "--channels", error=["value 3", "zeros and ones"])
    soft = save_channels("soft.nii", [0.1 + 0.6 * channel for channel in one_hot(phantom(), "f4")])
    hard = save_channels("hard.nii", one_hot(phantom()))
    refuse("compare", hard, soft, "--channels", error=["soft.nii", "--level"])
    assert [row["dice"] for row in rows(hard, soft, "--channels", "--level", 0.5)] == [1, 1, 1]


@pytest.mark.parametrize(("dtype", "background"), [("u1", 0), ("f4", 0.01), ("f4", np.nan)])
@pytest.mark.parametrize("order", [1, -1])
def test_a_level_for_channels_leaves_a_label_map_as_it_is(dtype, background, order):
    moved = np.roll(phantom(), 1, 0)
    nibabel.save(nifti(np.where(moved, moved, background).astype(dtype)), "labels.nii")
    soft = save_channels("soft.nii", [0.1 + 0.6 * channel for channel in one_hot(phantom(), "f4")])
    masks = [(phantom() == label, moved == label) for label in (1, 2, 3)]
    scored = rows(*["labels.nii", soft][::order], "--channels", "--level", 0.5)
    assert [row["dice"] for row in scored] == [2 * (a & b).sum() / (a.sum() + b.sum()) for a, b in masks]


def test_a_level_for_channels_still_thresholds_one_probability_map():
    mask = phantom() != 0
    nibabel.save(nifti((0.1 + 0.6 * mask).astype("f4")), "map.nii")
    hot = save_channels("hot.nii", [(~mask).astype("u1"), mask.astype("u1")])
    assert [row["dice"] for row in rows("map.nii", hot, "--channels", "--level", 0.5)] == [1]


def test_a_white_mask_is_not_scored_twice():
    save_png("mask.png", SQUARE, 255)
    Image.fromarray((255 * SQUARE + block((12, 12), 9, 2)).T).save("both.png")
    for files in (("both.png", "mask.png"), ("mask.png", "both.png")):
        scored = [(row["label"], row["dice"], row["hausdorff"]) for row in rows(*files)]
        assert scored == [(1, 0, "Infinity"), (255, 1, 0)]


@pytest.mark.parametrize("options", [(), ("--label", 1), ("--label", 255)], ids=str)
def test_the_summary_of_white_masks_counts_a_false_positive_of_ones(options):
    folders = make_folders()
    for case, truth in (("a", SQUARE), ("b", 0 * SQUARE)):
        save_png(f"truth/{case}.png", truth, 255)
        save_png(f"guess/{case}.png", SQUARE, 1)
    (means,) = report(*folders, *options)["summary"]["labels"]
    assert (means["cases"], means["missed"], means["dice"]) == (2, 1, 0.5)


def test_overlapping_channels_get_the_hint_at_pair_too():
    mask = block((6, 6, 6), 1, 3)
    nibabel.save(nibabel.Nifti1Image(np.stack([1 - mask, mask, mask], -1), np.eye(4)), "channels.nii")
    nibabel.save(nibabel.Nifti1Image(7 * mask, np.eye(4)), "labels.nii")
    assert len(rows("channels.nii", "labels.nii", "--channels", warning=["1, 2", "7", "--pair"])) == 3
