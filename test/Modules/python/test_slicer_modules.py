"""The 3D Slicer modules, run from their descriptions through ctk-cli."""

import csv
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import ctk_cli
import numpy as np
import pytest
from images import phantom, save_nrrd
from programs import BUILD, real_file, succeed

FOLDER = BUILD / "slicer-modules"
NAMES = ["GPUCompareSegmentations", "GPUDistanceMap", "GPUMargin"]


def run(name, **values):
    """Passes every parameter that has a value or a default, as Slicer does. Returns the process and its results."""
    module = ctk_cli.CLIModule(str(FOLDER / name))
    arguments, options, outputs = module.classifyParameters()
    command = [module.path]
    for option in options:
        value = values.pop(option.name, option.default)
        if option.typ == "boolean":
            command += [option.longflag] * bool(value)
        elif value is not None:
            command += [option.longflag, ",".join(map(str, value)) if option.isVector() else str(value)]
    command += ["--returnparameterfile", "results.params", *(str(values.pop(each.name)) for each in arguments)]
    assert not values

    process = ctk_cli.popenCLIExecutable(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
    outcome = subprocess.CompletedProcess(command, None, *process.communicate())
    outcome.returncode = process.returncode
    if process.returncode != 0:
        return outcome, None
    texts = dict(line.split(" = ", 1) for line in Path("results.params").read_text().splitlines())
    assert texts.keys() == {output.name for output in outputs}
    return outcome, {output.name: output.parseValue(texts[output.name]) for output in outputs}


def as_slicer_passes(name):
    """Slicer writes a node to a plain .nrrd, whatever it holds."""
    source = real_file(name)
    return shutil.copy(source, "vtkMRMLNode.nrrd") if name.endswith(".nrrd") else source


def test_the_folder_holds_the_three_modules():
    assert sorted(Path(path).name for path in ctk_cli.listCLIExecutables(str(FOLDER))) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_description(name, caplog):
    environment = os.environ | {"GPUDISTANCE_BACKEND": "cuda", "LD_DEBUG": "files"}
    printed = subprocess.run([FOLDER / name, "--xml"], capture_output=True, env=environment, check=True)
    assert b"libcuda.so" not in printed.stderr
    assert printed.stdout == (FOLDER / f"{name}.xml").read_bytes()
    assert printed.stdout.startswith(b"<?xml")

    parameters = list(ctk_cli.CLIModule(str(FOLDER / name)).parameters())
    assert all("cannot be passed" in message for message in caplog.messages)  # which is so of every returned value
    assert len({each.name for each in parameters}) == len(parameters)
    assert all(each.label and each.description for each in parameters)
    assert {each.subtype for each in parameters if each.typ == "image" and each.channel == "input"} == {"label"}


@pytest.mark.parametrize(
    ("file", "values", "options"),
    [
        ("slicer_overlap.seg.nrrd", {}, "--signed"),
        (
            "spine_ref.nii.gz",
            {"boundary": "between", "insidePositive": True},
            "--signed --boundary between --inside-positive",
        ),
        (
            "slicer_overlap.seg.nrrd",
            {"map": "outside", "segment": "ribs", "maxDistance": 20},
            "--segment ribs --max-distance 20",
        ),
        (
            "slicer_single.seg.nrrd",
            {"map": "inside", "label": "5,6", "squared": True, "insidePositive": True},
            "--to background --label 5,6 --squared",
        ),
        ("spine_ref.nii.gz", {"emptyValue": "0", "gpuMemory": "2MB"}, "--signed --empty-value 0 --gpu-memory 2MB"),
        (
            "slicer_single.seg.nrrd",
            {"map": "per-label", "blackBorder": True, "type": "float64", "sampling": [1, 2, 3]},
            "--per-label --black-border --type float64 --sampling 1,2,3",
        ),
    ],
)
def test_distance_map(file, values, options, backend):
    source = as_slicer_passes(file)
    outcome, results = run("GPUDistanceMap", inputVolume=source, outputVolume="module.nrrd", backend=backend, **values)
    assert (outcome.stderr, results) == ("", {"backendUsed": backend, "warnings": "none"})
    succeed("distance", source, "command.nrrd", "--backend", backend, *options.split())
    assert Path("module.nrrd").read_bytes() == Path("command.nrrd").read_bytes()


@pytest.mark.parametrize(
    ("file", "values", "options"),
    [
        ("spine_ref.nii.gz", {}, "--mm 3"),
        ("slicer_overlap.seg.nrrd", {"mm": [-12.5], "shell": True}, "--mm=-12.5 --shell"),
        (
            "slicer_overlap.seg.nrrd",
            {"mm": [5, 0, 8, 4, 10, 20], "segment": "ribs", "overwrite": True},
            "--mm 5,0,8,4,10,20 --segment ribs --overwrite",
        ),
    ],
)
def test_margin(file, values, options, backend):
    source = as_slicer_passes(file)
    outcome, results = run("GPUMargin", inputVolume=source, outputVolume="module.nrrd", backend=backend, **values)
    assert (outcome.stderr, results) == ("", {"backendUsed": backend, "warnings": "none"})
    succeed("margin", source, "command.nrrd", "--backend", backend, *options.split())
    assert Path("module.nrrd").read_bytes() == Path("command.nrrd").read_bytes()


@pytest.mark.parametrize(
    ("values", "options"),
    [
        ({}, ""),
        (
            {"tolerance": 2, "labelTolerances": "26=0.5", "percentile": 90, "combine": "pooled"},
            "--tolerance 2 --tolerance 26=0.5 --percentile 90 --combine pooled",
        ),
    ],
)
def test_compare_labelmaps(values, options, backend):
    reference, prediction = real_file("spine_ref.nii.gz"), real_file("spine_pred.nii.gz")
    files = {"referenceVolume": reference, "predictionVolume": prediction, "table": "table.csv"}
    _, results = run("GPUCompareSegmentations", backend=backend, **files, **values)
    printed = succeed("compare", reference, prediction, "--format", "csv", "--backend", backend, *options.split())
    assert Path("table.csv").read_text() == printed

    figures = np.array([row[2:] for row in csv.reader(printed.splitlines()[1:])], float)
    assert (results["compared"], results["missed"]) == (len(figures), 0)
    means = [results[name] for name in ("dice", "hausdorff", "hausdorffPercentile", "assd", "surfaceDice")]
    np.testing.assert_allclose(means, figures.mean(axis=0), rtol=1e-12)


def test_compare_segmentations():
    reference, prediction = as_slicer_passes("slicer_overlap.seg.nrrd"), real_file("slicer_single.seg.nrrd")
    _, results = run("GPUCompareSegmentations", referenceVolume=reference, predictionVolume=prediction, table="t.csv")
    assert Path("t.csv").read_text() == succeed("compare", reference, prediction, "--format", "csv")
    assert (results["compared"], results["missed"], results["dice"], results["hausdorff"]) == (8, 1, 7 / 8, 0)


@pytest.mark.parametrize("name", NAMES)
def test_progress(name):
    source = save_nrrd("in.nrrd", phantom())
    roles = ("referenceVolume", "predictionVolume") if "Compare" in name else ("inputVolume", "outputVolume")
    outcome, _ = run(name, **dict(zip(roles, (source, source if "Compare" in name else "out.nrrd"), strict=True)))
    first, *steps, last = ElementTree.fromstring(f"<all>{outcome.stdout}</all>")
    assert (first.tag, last.tag, {step.tag for step in steps}) == ("filter-start", "filter-end", {"filter-progress"})
    assert first.findtext("filter-name") == last.findtext("filter-name") != ""
    assert float(last.findtext("filter-time")) >= 0
    shares = [float(step.text) for step in steps]
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(shares) > 2


def test_a_warning_is_returned():
    _, results = run("GPUDistanceMap", inputVolume=save_nrrd("in.nrrd", 0 * phantom()), outputVolume="out.nrrd")
    assert "has no foreground" in results["warnings"]


def test_a_failure_names_its_cause_and_writes_nothing():
    source = as_slicer_passes("slicer_single.seg.nrrd")
    outcome, _ = run("GPUMargin", inputVolume=source, outputVolume="out.nrrd", segment="liver")
    assert outcome.returncode == 1
    assert '"liver"' in outcome.stderr
    assert '"right lung"' in outcome.stderr
    assert os.listdir() == [source]
