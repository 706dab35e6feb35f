"""`compare` on many cases: their summary, and reading them side by side."""

import os
from pathlib import Path

import numpy as np
import pytest
import SimpleITK
from data_sets import NNUNET, A, B, describe, organs, save_masks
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
