"""`compare` on many cases: their summary, and reading them side by side."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import SimpleITK
from data_sets import NNUNET, A, B, describe, failing, organs, save_masks
from peer_scores import assert_row, blobs, by_voxels, save
from programs import call
from scores import make_folders, report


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
    cases = report(*folders, "--label", 2, "--sampling", "1,1,1")["cases"]
    assert len(cases) == 24
    for case in cases:
        assert_row(*case["labels"], by_voxels(A == 2, B == 2, spacing=(1, 1, 1)))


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


def save_fold(folder="/results/fold_0/validation/"):
    """Five references, and the two predictions and the summary that nnU-Net leaves of one fold."""
    folders, cohort = make_folders(), save_cohort(5)
    for case in ("case00", "case02", "case04"):
        Path(f"guess/{case}.nii.gz").unlink()
    cases = [{"metrics": {"1": {"Dice": np.nan}}, "prediction_file": f"{folder}case0{k}.nii.gz"} for k in (1, 3)]
    Path("guess/summary.json").write_text(json.dumps({"metric_per_case": cases}))
    return folders, cohort


@pytest.mark.parametrize("folder", ["/r\u00e9sults/fold_0/validation/", "D:\\results\\fold_0\\validation\\"])
def test_a_fold_of_nnunet_is_scored_without_the_cases_that_it_was_trained_on(folder):
    folders, cohort = save_fold(folder)
    cases = report(*folders, "--label", 1, warning=["summary.json", "2 of the 5 references"])["cases"]
    for case, name in zip(cases, ("case01", "case03"), strict=True):
        assert_row(case["labels"][0], by_voxels(*(labels == 1 for labels in cohort[name])))


def test_a_case_of_the_fold_that_has_no_prediction_fails():
    folders, _ = save_fold()
    Path("guess/case03.nii.gz").unlink()
    scores, errors = failing(*folders)
    assert len(scores["failures"]) == 1 and 'case03.nii.gz" has no partner' in errors


@pytest.mark.parametrize(
    "text", [None, "", "[1]", '{"metric_per_case": 3}', '{"metric_per_case": [{"prediction_file": 3}]}']
)
def test_any_other_summary_excuses_no_missing_prediction(text):
    folders, _ = save_fold("/results/predictionsTs/")
    if text is not None:
        Path("guess/summary.json").write_text(text)
    assert len(failing(*folders)[0]["failures"]) == 3
