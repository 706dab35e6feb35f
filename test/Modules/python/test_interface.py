"""The programs' released names, and the manual's commands. A later release may add names, and change none."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import nibabel
import nrrd
import numpy as np
import pytest
import tifffile
from images import nifti, phantom, save_named, save_nrrd
from programs import BUILD, ROOT, call, succeed
from scipy import ndimage

RUNNING = "--help --backend --device --threads --gpu-memory"
READING = f"{RUNNING} --label --segment --background --level --sampling --verbose"
WRITING = f"{READING} --compress --preview"
FLAGS = {
    "distance": f"{WRITING} --to --signed --boundary --inside-positive --per-label --black-border --squared"
    " --max-distance --empty-value --type",
    "nearest": f"{WRITING} --output --to",
    "margin": f"{WRITING} --mm --overwrite --shell --pad --boundary",
    "open": f"{WRITING} --mm",
    "close": f"{WRITING} --mm",
    "thickness": f"{WRITING} --to --together --type --format",
    "compare": f"{READING} --format --tolerance --percentile --combine --pair --missed --channels --ignore-geometry"
    " --weighting --region --ignore --dataset --points --preview",
    "clearance": f"{READING} --to --margin --inside --quantiles --format --channels --ignore-geometry",
    "demo": RUNNING,
    "info": "--help",
}
CHOICES = {
    "distance": "--to foreground|background, --boundary contour|between|surface, --type float32|float64",
    "nearest": "--to foreground|background, --output label|index|offset",
    "margin": "--boundary between|surface",
    "thickness": "--to foreground|background, --type float32|float64, --format table|csv",
    "compare": "--format table|csv|json, --combine max|pooled|mean, --weighting voxels|area, --missed D|skip,"
    " --ignore L|none, --dataset FILE|none",
    "clearance": "--format table|csv|json",
    "demo": "--backend auto|cuda|cpu",
}
OWN_PAGES = {"compare": "docs/compare.md", "clearance": "docs/clearance.md"}

METRICS = "dice hausdorff hausdorff95 assd surface_dice"
OVERLAPS = "iou precision recall"
SIZES = "reference_ml prediction_ml reference_area prediction_area"
CLEARANCES = "distance overlap_ml signed_minimum signed_q5 signed_q50 signed_q95 share_under_margin"
READING_KEYS = "background sampling level ignore_geometry channels"

SHARED = "segment label level sampling backend threads gpuMemory backendUsed warnings"
PARAMETERS = {
    "GPUDistanceMap": f"{SHARED} inputVolume outputVolume map boundary insidePositive blackBorder squared maxDistance"
    " emptyValue type",
    "GPUMargin": f"{SHARED} inputVolume outputVolume mm overwrite shell pad boundary",
    "GPUCompareSegmentations": f"{SHARED} referenceVolume predictionVolume table pair tolerance labelTolerances"
    " percentile combine missedDistance ignoreGeometry compared missed dice hausdorff hausdorffPercentile"
    " assd surfaceDice weighting",
}
PARAMETER_CHOICES = {
    "GPUDistanceMap": {
        "map": "signed outside inside per-label",
        "boundary": "contour between surface",
        "type": "float32 float64",
    },
    "GPUMargin": {"boundary": "between surface"},
    "GPUCompareSegmentations": {"combine": "max pooled mean", "weighting": "voxels area"},
}


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_are_as_released_and_in_the_manual(command):
    flags = set(re.findall(r"--[a-z-]+", succeed(command, "--help")))
    assert flags == set(FLAGS[command].split())
    pages = {"docs/command-line.md", OWN_PAGES.get(command, "docs/command-line.md")}
    manual = "".join((ROOT / page).read_text("utf-8") for page in pages)
    assert flags - {"--help"} <= set(re.findall(r"--[a-z-]+", manual))


def test_the_commands_are_as_released():
    assert set(re.findall(r"^  (\w+)  ", succeed("--help"), re.M)) == set(FLAGS)


@pytest.mark.parametrize("command", CHOICES)
def test_the_flags_choices_are_as_released(command):
    assert set(CHOICES[command].split(", ")) <= set(re.findall(r"--[a-z-]+ \S+", succeed(command, "--help")))


@pytest.fixture
def folder():
    """A folder with the one case `a`."""
    Path("cases").mkdir()
    save_nrrd("cases/a.nrrd", phantom())
    return Path("cases")


def place_columns(prefix):
    return " ".join(prefix + axis for axis in "ijkxyz")


def assert_columns(text, names):
    assert text.splitlines()[0].split(",") == names.split()


def assert_keys(entry, names):
    assert set(entry) == set(names.split())


def test_the_csv_columns_are_as_released(folder):
    scores = call("compare", folder, folder, "--format", "csv", "--tolerance", "1.0,2", "--points", "points.csv")
    assert_columns(
        scores.stdout,
        f"case label name {METRICS} unit {OVERLAPS} {SIZES} {place_columns('hausdorff_')} hausdorff_image"
        " region ignore dataset weighting surface_dice_2",
    )
    assert_columns(Path("points.csv").read_text("utf-8"), "case label name image i j k x y z distance weight unit")
    assert_columns(
        succeed("thickness", folder / "a.nrrd", "out.nrrd", "--format", "csv"),
        "label name voxels mean standard_deviation maximum unit",
    )
    assert_columns(
        succeed("clearance", folder / "a.nrrd", "--label", 1, "--margin", 1, "--format", "csv"),
        f"label name {CLEARANCES} unit overlap_voxels"
        f" {place_columns('')} {place_columns('other_')} {place_columns('signed_minimum_')}",
    )


def test_the_json_keys_of_compare_are_as_released(folder):
    report = json.loads(succeed("compare", folder, folder, "--label", 1, "--tolerance", "1.0,2", "--format", "json"))
    metrics = f"{METRICS} surface_dice_2"
    assert_keys(report, "version settings cases failures summary unit")
    assert_keys(
        report["settings"],
        f"{READING_KEYS} percentile combine tolerance label_tolerances further_tolerances pairs segments weighting"
        " regions ignore dataset",
    )
    assert_keys(report["settings"]["pairs"][0], "reference prediction")

    (case,) = report["cases"]
    assert_keys(case, "case reference prediction spacing backend labels diagonal unit dataset")
    (row,) = case["labels"]
    assert_keys(
        row,
        f"label prediction_label name region {metrics} {OVERLAPS} {SIZES} tolerance reference_voxels prediction_voxels"
        " reference_to_prediction prediction_to_reference hausdorff_place",
    )
    for direction in ("reference_to_prediction", "prediction_to_reference"):
        assert_keys(row[direction], "maximum mean median standard_deviation percentile")
    assert_keys(row["hausdorff_place"], "index point image")

    summary = report["summary"]
    statistics = "median standard_deviation worst worst_case"
    means = f"cases missed {metrics} {OVERLAPS} {statistics}"
    assert_keys(summary, "labels all missed_as")
    assert_keys(summary["all"], means)
    assert_keys(summary["labels"][0], f"label prediction_label name region {means}")
    for statistic in statistics.split():
        assert_keys(summary["labels"][0][statistic], metrics)


def test_the_json_keys_of_failures_are_as_released(folder):
    (folder / "broken.nrrd").write_text("not an image")
    Path("dataset.json").write_text('{"labels": 1}')
    report = json.loads(call("compare", folder, folder, "--format", "json").stdout)
    assert_keys(report, "version settings cases failures dataset_error summary unit")
    assert_keys(report["failures"][0], "case error")


def test_the_json_keys_of_clearance_are_as_released(folder):
    report = json.loads(succeed("clearance", folder / "a.nrrd", "--label", 1, "--margin", 1, "--format", "json"))
    places = "place other_place signed_minimum_place"
    assert_keys(report, "version settings image other from spacing backend labels unit")
    assert_keys(report["settings"], f"{READING_KEYS} margin inside quantiles")
    assert_keys(report["from"], "label name")
    assert_keys(report["labels"][0], f"label name {CLEARANCES} overlap_voxels {places}")
    for place in places.split():
        assert_keys(report["labels"][0][place], "index point")


@pytest.mark.parametrize("module", PARAMETERS)
def test_the_slicer_parameters_are_as_released(module):
    description = ElementTree.parse(BUILD / "slicer-modules" / f"{module}.xml")
    assert {name.text for name in description.iter("name")} == set(PARAMETERS[module].split())
    for parameter in description.iterfind(".//longflag/.."):
        assert parameter.findtext("longflag") == parameter.findtext("name")
    choices = {
        parameter.findtext("name"): " ".join(element.text for element in parameter.iter("element"))
        for parameter in description.iter("string-enumeration")
    }
    assert choices == {"backend": "auto cuda cpu"} | PARAMETER_CHOICES[module]


def save_the_manuals_files():
    labels = np.pad(phantom(), 12)
    for name in ("lungs.nrrd", "organs.nrrd"):
        save_nrrd(name, labels)
    nibabel.save(nifti((labels == 1).astype("u1") * 17 + (labels == 2).astype("u1") * 53), "atlas.nii.gz")
    save_named("organs.nii.gz", labels=labels)
    save_nrrd("probabilities.nrrd", ndimage.gaussian_filter((labels == 2).astype("f4"), 1))
    tifffile.imwrite("nuclei.tif", labels[:, :, 14])
    for folder in ("labelsTs", "predictions"):
        Path(folder).mkdir()
        shutil.copy("lungs.nrrd", folder)
    for folder in ("Dataset001/labelsTr", "validation", "cases/s01/segmentations", "outputs/s01"):
        Path(folder).mkdir(parents=True)
    described = re.findall(r"```json\n(.*?)```", (ROOT / "docs/data-sets.md").read_text("utf-8"), re.DOTALL)
    Path("Dataset001/dataset.json").write_text(described[0])
    for folder in ("Dataset001/labelsTr", "validation"):
        nibabel.save(nifti(labels), f"{folder}/case_001.nii.gz")
    for folder in ("cases/s01/segmentations", "outputs/s01"):
        for label, name in enumerate(("liver", "spleen"), 1):
            nibabel.save(nifti((labels == label).astype("u1")), f"{folder}/{name}.nii.gz")
    segments = {}
    for number, name in enumerate(("right lung", "left lung", "airway")):
        segments |= {
            f"Segment{number}_{key}": str(text)
            for key, text in (("ID", name), ("Name", name), ("LabelValue", number + 1), ("Layer", 0))
        }
    for name in ("chest", "truth", "prediction"):
        nrrd.write(f"{name}.seg.nrrd", labels, segments)


def commands_of(page):
    """Yields each command with the output that the page shows for it, if any.

    A `text` block that directly follows a `sh` block is the output of that block's last command.
    """
    blocks = re.findall(r"```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", (ROOT / page).read_text("utf-8"), re.DOTALL)
    for block, shown in blocks:
        # scripts/run.sh would build first, and then pass its arguments on.
        lines = re.sub(r"(?m)^scripts/run.sh (?=\w)", "gpudistance ", block).splitlines()
        for number, line in enumerate(lines, 1):
            if re.match(r"(build/bin/)?gpudistance|mkdir |cp ", line):
                # The demo prints times, which differ from run to run.
                yield line, shown if number == len(lines) and " demo" not in line else ""


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/clearance.md",
        "docs/command-line.md",
        "docs/compare.md",
        "docs/data-sets.md",
        "docs/files.md",
        "docs/slicer.md",
        "docs/vtk.md",
    ],
)
def test_the_manuals_commands_work(page):
    commands = list(commands_of(page))
    assert commands
    Path("build").symlink_to(BUILD)
    save_the_manuals_files()
    environment = os.environ | {"PATH": f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    for line, shown in commands:
        if line.startswith("build/") and not Path(line.split()[0]).exists():
            pytest.skip(f"{line.split()[0]} is not built")
        before = set(Path().rglob("*"))
        outcome = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True, check=False)
        assert outcome.returncode == 0, (line, outcome.stderr)
        if shown:
            assert outcome.stdout + outcome.stderr == shown, line
        else:
            assert "warning" not in outcome.stderr, (line, outcome.stderr)
            assert outcome.stdout or set(Path().rglob("*")) > before, line
