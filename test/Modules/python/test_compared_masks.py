"""`compare` on cases that are folders of masks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np
import pytest
from data_sets import (
    BRATS,
    NNUNET,
    UPPER,
    A,
    B,
    assert_organs,
    by_name,
    describe,
    failing,
    one_case,
    organs,
    save_masks,
)
from images import LPS_TO_RAS, placement
from peer_scores import NAMES, assert_row, by_voxels, save, save_layers
from PIL import Image
from programs import BUILD, real_file
from scores import block, make_folders, report, rows


def test_masks_may_overlap_and_pair_by_name(backend):
    first, second = (organs(each) | {"whole": each > 0, "empty": 0 * each} for each in (A, B))
    save_masks("truth/a/segmentations", first | {"only": A == 2})
    save("truth/a/ct.nii.gz", A)
    save_masks("guess/a", second | {"extra": B == 2})
    Image.fromarray(A[0]).save("guess/a/preview_total.png")
    Path("guess/a/statistics.json").write_text("{}")
    scored = by_name("truth", "guess", "--backend", backend, warning=['"only"', '"extra"', "--pair"])
    assert [scored.pop(name)["hausdorff"] for name in ("only", "extra")] == ["Infinity"] * 2
    assert_row(scored.pop("whole"), by_voxels(A > 0, B > 0))
    assert_organs(scored)
    assert {row["label"] for row in scored.values()} == {None}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", ["data set", "segments"])
def test_masks_pair_with_an_image_that_has_names(names, order):
    images, masks = make_folders()[::order]
    whole, apart = (A, B)[::order]
    save_masks(f"{masks}/a", organs(apart))
    if names == "segments":
        save_layers(f"{images}/a.seg.nrrd", organs(whole))
    else:
        save(f"{images}/a.nii", whole)
        describe(NNUNET)
    assert_organs(by_name("truth", "guess"))
    assert_row(*rows("truth", "guess", "--label", 2), by_voxels(A == 2, B == 2))
    assert_row(*rows("truth", "guess", "--region", "r=2,rim"), by_voxels(A > 1, B > 1))


def test_masks_need_names_or_pairs_on_the_other_side():
    folders = make_folders()
    save("truth/a.nii", A)
    save_masks("guess/a", organs(B))
    assert all(words in failing(*folders)[1] for words in ("a.nii", "no names", "--dataset", "--pair"))
    assert_row(*rows(*folders, "--pair", "2=core"), by_voxels(A == 2, B == 2))
    assert "have no numbers" in failing(*folders, "--label", 2)[1]


def test_a_mask_may_be_a_region_of_the_data_set():
    folders = make_folders()
    describe(BRATS)
    save("truth/a.nii", A)
    save_masks("guess/a", {"whole": B > 0, "inner": B > 1, "rim": B == 3})
    scored = rows(*folders)
    assert [row["name"] for row in scored] == ["rim", "whole", "inner"]
    assert_row(scored[2], by_voxels(A > 1, B > 1))


def test_masks_of_other_names_get_the_advice_to_pair_them():
    save_masks("truth/a", organs(A))
    save_masks("guess/a", organs(B))
    Path("guess/a/rim.nii.gz").rename("guess/a/Rim.nii.gz")
    rows("truth", "guess", warning=['reference has "rim"', 'prediction has "Rim"', "--pair"])
    assert_row(*rows("truth", "guess", "--pair", "rim=Rim"), by_voxels(A == 3, B == 3))


def test_an_unreadable_file_is_no_mask_if_it_is_a_preview_or_has_a_readable_twin():
    save_masks("truth/a", organs(A))
    save_masks("guess/a", organs(B))
    for name in ("rim.npy", "preview.pdf"):
        Path("guess/a", name).write_text("")
    assert_organs(by_name("truth", "guess"))


def test_a_cases_folder_may_hold_a_label_map_as_in_kits():
    folders = make_folders()
    save_masks("truth/a", {"labels": A})
    save("guess/a.nii.gz", B)
    assert all(words in failing(*folders)[1] for words in ("labels.nii.gz", "label map", '"segmentation"'))
    Path("truth/a/labels.nii.gz").rename("truth/a/segmentation.nii.gz")
    save("truth/a/imaging.nii.gz", 50 * A)
    for label, row in zip(NAMES, rows(*folders), strict=True):
        assert_row(row, by_voxels(label == A, label == B))


def test_the_folders_of_one_totalsegmentator_case_pair_their_masks_as_cases():
    save_masks("truth/segmentations", organs(A))
    save("truth/ct.nii.gz", A)
    save_masks("guess", organs(B))
    Image.fromarray(A[0]).save("guess/preview_total.png")
    scored = {case["case"]: case["labels"][0] for case in report("truth", "guess")["cases"]}
    assert_organs(scored)


def test_a_mask_may_be_ignored():
    save_masks("truth/a", organs(A) | {"unread": UPPER})
    save_masks("guess/a", organs(B))
    assert_organs(by_name("truth", "guess", "--ignore", "unread"), UPPER)


def test_more_masks_than_a_byte_can_number():
    masks = {f"m{at:03}": block((30, 10, 2), (at % 30, at // 30, 0), 1) for at in range(300)}
    save_masks("truth/a", masks)
    shutil.copytree("truth", "guess")
    assert [(row["name"], row["dice"], row["reference_voxels"]) for row in rows("truth", "guess")] == [
        (name, 1, 1) for name in masks
    ]


def moved_mask():
    matrix = LPS_TO_RAS @ placement()
    matrix[:3, 3] += matrix[:3, 0]
    nibabel.save(nibabel.Nifti1Image(A // 3, matrix), "guess/a/rim.nii.gz")


SPOILERS = {
    "cropped": (lambda: save("guess/a/rim.nii.gz", A[1:] == 3), ["core.nii.gz", "rim.nii.gz", "21 x 19 x 14", "grid"]),
    "moved": (moved_mask, ["core.nii.gz", "rim.nii.gz", "origin", "grid"]),
    "no mask": (lambda: save("guess/a/ct.nii.gz", A), ["ct.nii.gz", "holds both", "segmentations"]),
    "twice": (lambda: save("guess/a/rim.nii", A == 3), ["rim.nii", "rim.nii.gz", "both the mask"]),
    "cut off": (lambda: os.truncate("guess/a/rim.nii.gz", 200), ["rim.nii.gz", "cut off"]),
    "unreadable": (lambda: Path("guess/a/rim.nii.gz").rename("guess/a/rim.npy"), ["rim.npy", "no format"]),
    "empty": (lambda: [file.unlink() for file in Path("guess/a").iterdir()], ["no mask", "guess/a"]),
    "absent": (lambda: shutil.rmtree("guess/a"), ['truth/a" has no partner']),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_bad_masks_fail_only_their_case(fault):
    for case in "ab":
        save_masks(f"truth/{case}", organs(A))
        save_masks(f"guess/{case}", organs(B))
    spoil, parts = SPOILERS[fault]
    spoil()
    scores, errors = failing("truth", "guess")
    assert all(part in errors for part in parts), errors
    assert [[case["case"] for case in scores[key]] for key in ("cases", "failures")] == [["b"], ["a"]]


def test_a_sub_folder_that_the_other_side_lacks_is_no_case():
    folders = one_case()
    save_masks("guess/postprocessed", {"a": B})
    assert len(report(*folders, warning=["postprocessed", "not searched"])["cases"]) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="the peak memory is in Linux's unit")
def test_a_hundred_masks_do_not_take_a_hundred_volumes():
    shape = (256, 256, 96)
    save_masks("truth/a", {f"m{at}": block(shape, (20 * (at % 10), 20 * (at // 10), 9), 22) for at in range(100)})
    shutil.copytree("truth", "guess")
    # A child starts with its parent's peak, so a small process of its own measures the command.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, BUILD / "bin/gpudistance", "compare", "truth", "guess", "--threads=2"]
    assert int(subprocess.check_output(command)) * 1024 < 30 * np.prod(shape)


def test_totalsegmentators_masks_pair_with_its_label_map():
    folders = make_folders()
    image = nibabel.load(shutil.copy(real_file("named_organs.nii.gz"), "guess/a.nii.gz"))
    liver = np.asarray(image.dataobj) == 5
    moved = np.roll(liver, 2, 0)
    Path("truth/a/segmentations").mkdir(parents=True)
    nibabel.save(nibabel.Nifti1Image(moved.astype("u1"), image.affine), "truth/a/segmentations/liver.nii.gz")
    scored = by_name(*folders)
    assert_row(scored["liver"], by_voxels(moved, liver, spacing=(3, 3, 3)))
    assert (scored["liver"]["prediction_label"], scored["spleen"]["hausdorff"]) == (5, "Infinity")
