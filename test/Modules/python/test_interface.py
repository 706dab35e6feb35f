"""The released flags, and the manual's commands. A later release may add flags, and change none."""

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
from programs import BUILD, ROOT, succeed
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

SHARED = "segment label level sampling backend threads gpuMemory backendUsed warnings"
PARAMETERS = {
    "GPUDistanceMap": f"{SHARED} inputVolume outputVolume map boundary insidePositive blackBorder squared maxDistance"
    " emptyValue type",
    "GPUMargin": f"{SHARED} inputVolume outputVolume mm overwrite shell pad boundary",
    "GPUCompareSegmentations": f"{SHARED} referenceVolume predictionVolume table pair tolerance labelTolerances"
    " percentile combine missedDistance ignoreGeometry compared missed dice hausdorff hausdorffPercentile"
    " assd surfaceDice weighting",
}


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_are_as_released_and_in_the_manual(command):
    flags = set(re.findall(r"--[a-z-]+", succeed(command, "--help")))
    assert flags == set(FLAGS[command].split())
    assert flags - {"--help"} <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text("utf-8")))


@pytest.mark.parametrize("module", PARAMETERS)
def test_the_slicer_parameters_are_as_released(module):
    description = ElementTree.parse(BUILD / "slicer-modules" / f"{module}.xml")
    assert {name.text for name in description.iter("name")} == set(PARAMETERS[module].split())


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


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/clearance.md",
        "docs/command-line.md",
        "docs/data-sets.md",
        "docs/files.md",
        "docs/slicer.md",
        "docs/vtk.md",
    ],
)
def test_the_manuals_commands_work(page):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    # scripts/run.sh would build first, and then pass its arguments on.
    lines = re.findall(
        r"^(?:build/bin/)?gpudistance.*", re.sub(r"(?m)^scripts/run.sh (?=\w)", "gpudistance ", blocks), re.M
    )
    assert lines
    Path("build").symlink_to(BUILD)
    save_the_manuals_files()
    environment = os.environ | {"PATH": f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    for line in lines:
        if line.startswith("build/") and not Path(line.split()[0]).exists():
            pytest.skip(f"{line.split()[0]} is not built")
        before = set(Path().iterdir())
        outcome = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True, check=False)
        assert outcome.returncode == 0 and "warning" not in outcome.stderr, (line, outcome.stderr)
        assert outcome.stdout or set(Path().iterdir()) > before, line
