"""`compare` on data sets as they lie: a dataset.json, folders of masks, and the summary."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK
from images import LPS_TO_RAS, placement
from peer_scores import NAMES, assert_row, blobs, by_voxels, save, save_layers
from PIL import Image
from programs import BUILD, call, real_file, refuse, succeed
from scores import block, make_folders, report, rows

A, B = blobs(2)
UPPER = np.indices(A.shape)[2] >= 8
NNUNET = {"background": 0} | {name: label for label, name in NAMES.items()}
DECATHLON = {str(label): name for name, label in NNUNET.items()}
BRATS = {"background": 0, "whole": [1, 2, 3], "inner": [2, 3], "rim": 3}


def describe(labels, file="dataset.json"):
    Path(file).write_text(json.dumps({"training": [{"image": ["a"], "labels": 1}], "labels": labels}))


def one_case(reference=A, prediction=B):
    folders = make_folders()
    save("truth/a.nii.gz", reference)
    save("guess/a.nii.gz", prediction)
    return folders


def save_masks(folder, masks):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, mask in masks.items():
        save(f"{folder}/{name}.nii.gz", mask)


def organs(labels):
    return {name: labels == label for label, name in NAMES.items()}


def by_name(*arguments, warning=()):
    return {row["name"]: row for row in rows(*arguments, warning=warning)}


def assert_organs(scored, ignored=None):
    assert set(scored) == set(NAMES.values())
    for label, name in NAMES.items():
        assert_row(scored[name], by_voxels(label == A, label == B, ignored))


def failing(*arguments):
    """The report and the errors of a run that scores only some of what it is given."""
    outcome = call("compare", *arguments, "--format", "json")
    assert outcome.returncode == 1
    return json.loads(outcome.stdout), outcome.stderr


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


def save_cohort(count):
    cohort = {f"case{seed:02}": blobs(seed) for seed in range(count)}
    for case, (a, b) in cohort.items():
        save(f"truth/{case}.nii.gz", a)
        save(f"guess/{case}.nii.gz", b)
    return cohort


@pytest.mark.parametrize("count", [4, 5])
def test_the_summary_has_the_median_the_deviation_and_the_worst_case(count):
    folders = make_folders()
    cohort = save_cohort(count)
    means = report(*folders, "--label", 1, "--region", "inner=2,3", "--tolerance", "1.0,2")["summary"]["labels"][1]
    expected = [by_voxels(a > 1, b > 1) for a, b in cohort.values()]
    for each, (a, b) in zip(expected, cohort.values(), strict=True):
        each["surface_dice_2"] = by_voxels(a > 1, b > 1, tolerance=2)["surface_dice"]
    assert means["iou"] == pytest.approx(np.mean([each["iou"] for each in expected]))
    for figure in ("dice", "hausdorff", "hausdorff95", "assd", "surface_dice", "surface_dice_2"):
        values = np.array([each[figure] for each in expected])
        worst = values.min() if "dice" in figure else values.max()
        found = means[figure], means["median"][figure], means["standard_deviation"][figure], means["worst"][figure]
        assert found == pytest.approx((values.mean(), np.median(values), values.std(), worst), abs=1e-6)
        assert dict(zip(cohort, values, strict=True))[means["worst_case"][figure]] == pytest.approx(worst)


def test_cases_of_every_kind_of_decoder_are_read_side_by_side():
    folders = make_folders()
    for at, suffix in enumerate(["nrrd", "mha", "nii.gz", "tif", "vtk", "gipl"] * 4):
        for folder, labels in zip(folders, (A, B), strict=True):
            SimpleITK.WriteImage(SimpleITK.GetImageFromArray(labels.T.copy()), f"{folder}/{at}.{suffix}")
    cases = report(*folders, "--label", 2, "--sampling", 1)["cases"]
    assert len(cases) == 24
    for case in cases:
        assert_row(*case["labels"], by_voxels(A == 2, B == 2, spacing=(1, 1, 1)))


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


def test_all_threads_print_what_one_prints():
    folders = make_folders()
    save_cohort(30)
    describe(NNUNET)
    for case in ("case03", "case17"):
        Path(f"guess/{case}.nii.gz").unlink()
        save_masks(f"guess/{case}", organs(B))
    for case in ("case05", "case06"):
        os.truncate(f"guess/{case}.nii.gz", 300)
    for case in ("case08", "case09"):
        for folder in folders:
            save(f"{folder}/{case}.nii.gz", 0 * A)
    outcomes = [call("compare", *folders, "--format=json", "--verbose", *more) for more in ([], [], ["--threads=1"])]
    assert len({(outcome.returncode, outcome.stdout, outcome.stderr) for outcome in outcomes}) == 1
    assert outcomes[0].stderr.count("cut off") == outcomes[0].stderr.count("has a label") == 2
