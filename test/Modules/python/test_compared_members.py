"""Which labels or masks of each image `compare` takes for the members of a region."""

import json
from pathlib import Path

import pytest
from images import label_table, save_named
from peer_scores import assert_row, blobs, by_voxels, save, save_layers
from programs import call
from scores import make_folders, rows

A, B = blobs(3)
KITS = {"background": 0, "kidney": [1, 2, 3], "masses": [2, 3], "tumor": 2}
PARTS = {1: "kidney", 2: "tumor", 3: "cyst"}


@pytest.fixture(autouse=True)
def _kits(_in_an_empty_folder):
    make_folders()
    describe(KITS)


def describe(labels):
    Path("dataset.json").write_text(json.dumps({"labels": labels}))


def save_map(folder, labels, names=None):
    if names is None:
        save(f"{folder}/a.nii", labels)
    else:
        save_named(f"{folder}/a.nii", (0, label_table(names)), labels=labels)


def save_masks(folder, masks):
    Path(folder, "a").mkdir()
    for name, mask in masks.items():
        save(f"{folder}/a/{name}.nii.gz", mask)


def parts(labels, names=PARTS):
    return {name: labels == label for label, name in names.items()}


def by_name(*options, warning=()):
    return {row["name"]: row for row in rows("truth", "guess", *options, warning=warning)}


def assert_kits(scored):
    assert_row(scored["kidney"], by_voxels(A > 0, B > 0))
    assert_row(scored["masses"], by_voxels(A > 1, B > 1))
    assert_row(scored["tumor"], by_voxels(A == 2, B == 2))


def assert_fails(*options, error):
    outcome = call("compare", "truth", "guess", *options, "--format", "json")
    assert outcome.returncode == 1 and not json.loads(outcome.stdout)["cases"]
    assert all(part in outcome.stderr for part in error), outcome.stderr


@pytest.mark.parametrize(("first", "second"), [(PARTS, None), (None, PARTS), (PARTS, PARTS)])
def test_a_label_of_a_regions_name_does_not_replace_the_region(first, second):
    save_map("truth", A, first)
    save_map("guess", B, second)
    scored = by_name()
    assert list(scored) == ["tumor", "kidney", "masses"]
    assert_kits(scored)


@pytest.mark.parametrize("kind", ["parts", "wholes", "layers", "renumbered"])
def test_a_regions_name_may_be_all_of_it_or_its_own_label(kind):
    save_map("truth", A)
    if kind == "parts":
        save_masks("guess", parts(B, PARTS | {3: "masses"}))
    elif kind == "wholes":
        save_masks("guess", {"kidney": B > 0, "masses": B > 1, "tumor": B == 2, "liver": B == 0})
    elif kind == "layers":
        save_layers("guess/a.seg.nrrd", {"masses": B > 1, "tumor": B == 2, "kidney": B > 0})
    else:
        save_map("guess", (4 - B) % 4, {1: "masses", 2: "tumor", 3: "kidney"})
    assert_kits(by_name())


def test_a_mask_that_may_be_a_label_without_a_name_is_an_error_whose_advice_works():
    save_map("truth", A)
    save_masks("guess", parts(B))
    assert_fails(error=["dataset.json", 'label 3 of the region "kidney"', '"cyst"', "--pair", "--region"])
    for members in ("1,2,3", "kidney,tumor,cyst"):
        assert_row(by_name("--pair", "1=kidney,3=cyst", "--region", f"k={members}")["k"], by_voxels(A > 0, B > 0))
    describe(KITS | {"cyst": 3})
    assert_kits(by_name())


def test_a_region_that_has_a_part_but_no_mask_is_an_error_whose_advice_works():
    save_map("truth", A)
    save_masks("guess", {"kidney": B > 0, "tumor": B == 2})
    assert_fails(error=['a part of "masses"', "label 3", "may be empty"])
    save("guess/a/masses.nii.gz", 0 * B)
    assert_row(by_name()["masses"], by_voxels(A > 1, B == 2))


def test_a_region_without_any_mask_is_missed():
    save_map("truth", A)
    save_masks("guess", {"kidney": B > 0})
    scored = by_name()
    assert_row(scored["kidney"], by_voxels(A > 0, B > 0))
    assert (scored["masses"]["dice"], scored["masses"]["hausdorff"]) == (0, "Infinity")


def test_a_member_that_one_image_cannot_tell_is_an_error():
    save_map("truth", A)
    save_masks("guess", parts(B))
    assert_fails("--region", "k=kidney,tumor,cyst", error=['"kidney"', "truth/a.nii", "--pair"])
    assert_fails("--region", "k=1,2,3", error=["label 1", "truth/a.nii", "--pair 1=NAME"])


def test_a_member_that_the_prediction_cannot_tell_is_an_error_whose_advice_works():
    save_masks("truth", parts(A))
    save_map("guess", B)
    assert_fails("--region", "k=tumor,cyst", error=['"cyst"', "guess/a.nii", "--pair"])
    assert_row(by_name("--pair", "cyst=3", "--region", "k=tumor,cyst")["k"], by_voxels(A > 1, B > 1))


def test_a_member_that_only_the_prediction_has_counts_there():
    describe({name: label for label, name in PARTS.items()})
    save_masks("truth", {"tumor": A == 2})
    save_masks("guess", parts(B))
    assert_row(by_name("--region", "k=2,3", warning=['"cyst"'])["k"], by_voxels(A == 2, B > 1))
    assert_row(by_name("--region", "k=tumor,cyst")["k"], by_voxels(A == 2, B > 1))


def test_a_member_that_may_have_another_name_gets_a_warning():
    save_masks("truth", parts(A))
    save_masks("guess", parts(B, PARTS | {3: "Cyst"}))
    assert_row(by_name("--region", "k=tumor,cyst", warning=['"cyst"', "--pair"])["k"], by_voxels(A > 1, B == 2))
    assert_row(by_name("--region", "k=tumor,cyst", "--pair", "cyst=Cyst")["k"], by_voxels(A > 1, B > 1))


def test_a_renumbered_label_of_another_name_gets_a_warning():
    describe({"tumor": 2, "cyst": 3, "masses": [2, 3]})
    save_map("truth", A * (A > 1))
    save_map("guess", (4 - B) * (B > 1) * 2, {4: "tumor", 2: "Cyst"})
    assert_row(by_name(warning=['"cyst"', '"Cyst"', "--pair"])["masses"], by_voxels(A > 1, B == 2))


def test_an_unknown_name_is_answered_with_the_regions_too():
    save_map("truth", A)
    save_map("guess", B)
    assert_fails("--tolerance", "kidny=3", error=['"kidny"', '"tumor"', '"kidney", "masses"'])
