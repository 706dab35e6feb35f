"""`compare` with a dataset.json."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from data_sets import (
    BRATS,
    DECATHLON,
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
from peer_scores import NAMES, assert_row, by_voxels, save, save_layers
from programs import call, refuse, succeed
from scores import report, rows


@pytest.mark.parametrize("file", ["dataset.json", "truth/dataset.json"])
@pytest.mark.parametrize(
    "labels", [NNUNET, DECATHLON, NNUNET | {"core": "2", "rim": [3], "edema": 1.0}], ids=["nnU-Net", "MSD", "loose"]
)
def test_names_come_from_the_data_set_which_every_report_names(labels, file):
    folders = one_case()
    describe(labels, file)
    for paths in (folders, ("truth/a.nii.gz", "guess/a.nii.gz")):
        assert_organs(by_name(*paths))
        assert report(*paths)["settings"]["dataset"] == file
        assert f'"{file}"' in succeed("compare", *paths)
        assert next(csv.DictReader(io.StringIO(call("compare", *paths, "--format", "csv").stdout)))["dataset"] == file
    assert [(row["label"], row["tolerance"]) for row in rows(*folders, "--label=core", "--tolerance=core=3")] == [
        (2, 3)
    ]
    assert_row(rows(*folders, "--region", "inner=core,rim")[0], by_voxels(A > 1, B > 1))


def test_the_data_set_is_found_from_inside_the_folder(monkeypatch):
    one_case()
    describe(NNUNET)
    monkeypatch.chdir("truth")
    for paths in ((".", "../guess"), ("a.nii.gz", "../guess/a.nii.gz"), ("../truth/", "../guess")):
        assert report(*paths)["settings"]["dataset"] == "../dataset.json"


def test_the_data_set_is_found_beside_a_links_target():
    one_case()
    describe(NNUNET)
    Path("links").mkdir()
    Path("links/truth").symlink_to("../truth")
    for paths in (("links/truth", "guess"), ("links/truth/a.nii.gz", "guess/a.nii.gz")):
        assert_organs(by_name(*paths))


def test_another_file_or_none_can_be_named():
    folders = one_case()
    describe(BRATS)
    describe(NNUNET, "names.json")
    assert_organs(by_name(*folders, "--dataset", "names.json"))
    assert [row["name"] for row in rows(*folders, "--dataset", "none")] == ["", "", ""]
    assert report(*folders, "--dataset", "none")["settings"]["dataset"] is None
    refuse("compare", *folders, "--dataset", "absent.json", error=["absent.json", "no such file"])


def test_a_data_set_with_regions_is_scored_by_its_entries():
    folders = one_case()
    describe(BRATS)
    scored = by_name(*folders, "--tolerance", "inner=2")
    assert list(scored) == ["rim", "whole", "inner"]
    assert_row(scored["rim"], by_voxels(A == 3, B == 3))
    assert_row(scored["whole"], by_voxels(A > 0, B > 0))
    assert_row(scored["inner"], by_voxels(A > 1, B > 1, tolerance=2))
    assert [means["name"] for means in report(*folders)["summary"]["labels"]] == list(scored)


def test_options_override_the_data_sets_regions():
    folders = one_case()
    describe(BRATS)
    assert [row["region"] for row in rows(*folders, "--region", "whole=1,2")] == [[1, 2]]
    assert [(row["label"], row["name"]) for row in rows(*folders, "--label", "1,inner")] == [(1, ""), (None, "inner")]
    succeed("compare", *folders, "--label", 1, "--tolerance", "inner=2", warning=["inner has no effect"])
    refuse("compare", "truth/a.nii.gz", "guess/a.nii.gz", "--region", "r=1,7", error=["label 7", "dataset.json"])
    refuse("compare", "truth/a.nii.gz", "guess/a.nii.gz", "--label", "rym", error=['"rym"', "dataset.json", '"rim"'])


@pytest.mark.parametrize("weighting", ["voxels", "area"])
def test_a_perfect_prediction_is_perfect_beside_the_ignored_label(weighting):
    folders = one_case(np.where(UPPER, 4, A), A)
    describe(NNUNET | {"ignore": 4})
    scored = rows(*folders, "--weighting", weighting)
    assert [(row["label"], row["dice"], row["hausdorff"]) for row in scored] == [(1, 1, 0), (2, 1, 0), (3, 1, 0)]


def test_options_override_the_data_sets_ignored_label():
    folders = one_case(np.where(UPPER, 4, A))
    describe(NNUNET | {"ignore": 4})
    assert_organs(by_name(*folders), UPPER)
    assert [row["label"] for row in rows(*folders, "--ignore", "none")] == [1, 2, 3, 4]
    assert [row["label"] for row in rows(*folders, "--ignore", "core")] == [1, 3, 4]
    refuse("compare", "truth/a.nii.gz", "guess/a.nii.gz", "--label", 4, error=["dataset.json", "--ignore none"])


def test_a_wholly_ignored_reference_is_called_so():
    folders = one_case(np.full_like(A, 4))
    describe(NNUNET | {"ignore": 4})
    assert rows(*folders, warning=["outside the ignored voxels", "--ignore none"]) == []


def test_a_typed_label_to_ignore_that_no_case_has_gets_a_warning():
    folders = one_case()
    describe(NNUNET | {"ignore": 9})
    assert_organs(by_name(*folders))
    assert_organs(by_name(*folders, "--ignore", 9, warning=["--ignore has no effect", "label 9"]))
    save("truth/b.nii", np.where(UPPER, 9, A))
    save("guess/b.nii", B)
    assert_row(report(*folders, "--ignore", 9)["cases"][1]["labels"][0], by_voxels(A == 1, B == 1, UPPER))


def test_a_label_without_surface_points_is_not_missed():
    sparse = np.where(np.indices(A.shape)[2] % 3 == 2, A, 4)
    folders = one_case(sparse, A)
    save("truth/b.nii", A)
    save("guess/b.nii", B)
    describe(NNUNET | {"ignore": 4})
    scores = report(*folders, "--weighting", "area", "--label", 1, warning=["a.nii.gz", "thin sheets"])
    first, second = (case["labels"][0] for case in scores["cases"])
    (means,) = scores["summary"]["labels"]
    assert (first["dice"], first["hausdorff"], means["cases"], means["missed"]) == (1, "NaN", 2, 0)
    assert (means["hausdorff"], means["surface_dice"]) == (second["hausdorff"], second["surface_dice"])


MALFORMED = {
    '{"labels": {"liver": 1,}}': "not valid JSON",
    "": "not valid JSON",
    '{"labels": ["liver"]}': "type array",
    '{"labels": {"liver": "one"}}': '"liver" has "one"',
    '{"labels": {"liver": 1.5}}': "1.5",
    '{"labels": {"liver": [1, [2]]}}': "an array",
    '{"labels": {"liver": []}}': "empty list",
    '{"labels": {"all": [0, 1]}}': "background",
    '{"labels": {"ignore": [3, 4]}}': '"ignore"',
    '{"labels": {"all": [1, 4], "ignore": 4}}': "ignored label",
    '{"labels": {"deep": ' + "[" * 100000 + "]" * 100000 + "}}": '"deep"',
}


@pytest.mark.parametrize("text", MALFORMED, ids=lambda text: text[:40])
def test_a_malformed_data_set_is_an_error_and_the_cases_are_still_scored(text):
    folders = one_case()
    Path("dataset.json").write_text(text)
    scores, errors = failing(*folders)
    assert all(words in errors for words in ('"dataset.json"', MALFORMED[text], "--dataset none"))
    assert MALFORMED[text] in scores["dataset_error"] and scores["settings"]["dataset"] is None
    assert_row(scores["cases"][0]["labels"][0], by_voxels(A == 1, B == 1))
    refuse("compare", *folders, "--dataset", "dataset.json", error=[MALFORMED[text]])


@pytest.mark.parametrize("text", ['{"training": []}', "[1, 2]", '{"labels": null}'])
def test_another_programs_file_of_that_name_is_passed_over(text):
    folders = one_case()
    Path("truth/dataset.json").write_text(text)
    describe(NNUNET)
    assert_organs(by_name(*folders, warning=["truth/dataset.json", "not used"]))


def test_a_label_that_the_data_set_lacks_gets_a_row_and_a_warning():
    folders = one_case()
    describe({"background": 0, "outer": [1, 2]})
    scored = rows(*folders, warning=["a.nii.gz", "label 3", "dataset.json", "--dataset none"])
    assert [(row["label"], row["name"]) for row in scored] == [(3, ""), (None, "outer")]


def test_a_data_set_with_none_of_a_files_own_names_is_not_used():
    files = save_layers("a.seg.nrrd", organs(A)), save_layers("b.seg.nrrd", organs(B))
    describe({"background": 0, "liver": 1, "lesion": 2, "ignore": 3})
    assert_organs(by_name(*files, warning=["none of its names", "dataset.json"]))
    assert list(by_name(*files, "--dataset", "dataset.json")) == ["edema", "core"]


def test_a_data_set_is_not_used_with_a_level():
    folders = one_case()
    describe(BRATS)
    assert_row(*rows(*folders, "--level", 1.5), by_voxels(A > 1, B > 1))


def test_a_prediction_with_its_own_names_is_paired_by_name_only_if_its_numbers_differ():
    describe(NNUNET)
    reference = save("a.nii", A)
    assert_organs(by_name(reference, save_layers("b.seg.nrrd", dict(reversed(organs(B).items())))))
    unnamed = {f"Segment_{label}": label == B for label in NAMES}
    assert_organs(by_name(reference, save_layers("b.seg.nrrd", unnamed)))


def test_a_white_mask_has_the_name_of_label_one():
    folders = one_case((A > 0) * 255, (B > 0) * 255)
    describe({"background": 0, "tumour": 1})
    assert list(by_name(*folders)) == ["tumour"]
    Path("guess/a.nii.gz").unlink()
    save_masks("guess/a", {"tumour": B > 0})
    assert_row(*rows(*folders), by_voxels(A > 0, B > 0))


def test_overlapping_channels_take_the_names():
    describe({"background": 0, "whole": 1, "inner": 2})
    files = [save(name, np.stack([0 * each, each > 0, each > 1], -1)) for name, each in (("a.nii", A), ("b.nii", B))]
    assert_row(by_name(*files, "--channels")["inner"], by_voxels(A > 1, B > 1))
    assert_row(*rows(*files, "--channels", "--label", "whole"), by_voxels(A > 0, B > 0))
