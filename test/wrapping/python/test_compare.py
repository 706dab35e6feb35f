"""The package's command, and `compare`."""

import json
import math
import os
import shlex
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import gpudistance
import numpy as np
import pytest
from gpudistance import CompareError, _engine, compare
from oracles import scipy_figures
from routes import need_command
from scipy import ndimage
from test_docs import check_examples, snippet

sitk = pytest.importorskip("SimpleITK")
HAS_OWN = hasattr(_engine, "run_program")
SPACING = (3, 0.5, 0.75)
COMMAND = [sys.executable, "-m", "gpudistance"]


def write(path, labels):
    Path(path).parent.mkdir(exist_ok=True)
    image = sitk.GetImageFromArray(labels.astype("u1"))
    image.SetSpacing(SPACING[::-1])
    sitk.WriteImage(image, path)


def box(shift):
    labels = np.zeros((10, 8, 9), int)
    labels[2 + shift : 6 + shift, 2:6, 2:7] = 1
    return labels


def hausdorff(first, second, spacing=SPACING):
    return scipy_figures(first, second, spacing, tolerance=1)["hausdorff"]


@pytest.fixture
def folders(tmp_path, monkeypatch):
    need_command(monkeypatch)
    monkeypatch.chdir(tmp_path)
    for shift, case in enumerate(["first", "second"], 1):
        write(f"references/{case}.nii.gz", box(0))
        write(f"predictions/{case}.nrrd", box(shift))


@pytest.fixture
def pair(folders):
    images = np.random.default_rng(22).integers(0, 4, (2, 4, 4, 5)).repeat(2, 1).repeat(3, 2).repeat(2, 3)
    write("1/-a.nrrd", images[0])
    write("1/b é.mha", images[1])
    return images, ["1/-a.nrrd", Path("1/b é.mha")]


def test_the_examples_hold(folders):
    check_examples(gpudistance, "compare")
    pytest.importorskip("pandas")
    pytest.importorskip("nibabel")
    Path("manual").mkdir()
    os.chdir("manual")
    table = snippet("docs/python.md", "gpudistance.compare(")["table"]
    assert table["dice"].tolist() == [0.75, 0.5]
    assert (table["label"].dtype.kind, table["hausdorff95"].dtype.kind) == ("i", "f")


def test_options_reach_the_command(pair):
    (ours, theirs), files = pair

    def distances(**options):
        return {row["name"] or row["label"]: row["hausdorff"] for row in compare(*files, **options)}

    def close(first, second, *spacing):
        return pytest.approx(hausdorff(first, second, *spacing), rel=1e-6)

    assert distances(labels=np.array([3, 1])) == {label: close(ours == label, theirs == label) for label in (1, 3)}
    assert distances(pairs={1: 2}) == {1: close(ours == 1, theirs == 2)}
    assert distances(regions={"+both": [1, 2], "'three": 3}) == {
        "+both": close(np.isin(ours, [1, 2]), np.isin(theirs, [1, 2])),
        "'three": close(ours == 3, theirs == 3),
    }
    assert distances(labels=2, sampling={"z": 1, "x": 5, "y": 2}) == {2: close(ours == 2, theirs == 2, (1, 2, 5))}
    assert distances(level=1.5, threads=1, backend="cpu", gpu_memory=1e9) == {1: close(ours > 1, theirs > 1)}
    assert set(distances(background=3)) == {0, 1, 2}
    (row,) = compare(*files, labels=1, tolerance={None: [0, 100], 1: "20000um"}, percentile=100, ignore=3)
    assert (row["surface_dice"], row["surface_dice_100"], row["ignore"]) == (1, 1, "3")
    assert row["hausdorff100"] == row["hausdorff"]
    assert row["reference_ml"] == pytest.approx((ours == 1).sum() * math.prod(SPACING) / 1000)


def test_names_stay_text(folders):
    Path("dataset.json").write_text(json.dumps({"labels": {"background": 0, '-kidney, "left"': 1}}))
    for folder, suffix in ("references", ".nii.gz"), ("predictions", ".nrrd"):
        Path(folder, "first" + suffix).rename(Path(folder, "007" + suffix))
    rows = compare("references", "predictions", labels='-kidney, "left"', progress=False)
    assert [(row["case"], row["name"]) for row in rows] == [("007", '-kidney, "left"'), ("second", '-kidney, "left"')]
    assert compare("references", "predictions", dataset=False, progress=False)[0]["name"] is None


def test_a_text_is_a_name_even_if_it_is_a_number(folders):
    Path("dataset.json").write_text(json.dumps({"labels": {"background": 0, "2": 1, "1": 2}}))
    rows = compare("references", "predictions", labels="2", progress=False)
    assert [(row["label"], row["name"], row["hausdorff"]) for row in rows] == [(1, "2", 3), (1, "2", 6)]


def test_a_program_without_a_console_gets_its_rows(folders, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert [row["hausdorff"] for row in compare("references", "predictions")] == [3, 6]


def test_a_missed_label_is_infinitely_far(folders):
    write("predictions/first.nrrd", box(0) * 0)
    row = compare("references", "predictions", progress=False)[0]
    assert (row["dice"], row["hausdorff"], row["hausdorff_x"]) == (0, math.inf, None)


def test_the_bar_counts_the_cases_of_folders(pair, capsys):
    compare(*pair[1])
    compare("references", "predictions", progress=False)
    assert capsys.readouterr() == ("", "")
    compare("references", "predictions")
    assert "2/2" in capsys.readouterr().err


def test_a_failed_case_raises_and_keeps_the_other_rows(folders):
    Path("predictions/first.nrrd").write_text("NRRD0004\nnonsense")
    with pytest.raises(CompareError, match=r"(?s)first\.nrrd.*1 of 2 cases") as raised:
        compare("references", "predictions", progress=False)
    assert [(row["case"], row["hausdorff"]) for row in raised.value.rows] == [("second", 6)]


def test_a_warning_names_the_parameter_and_points_at_the_caller(pair):
    with pytest.warns(RuntimeWarning, match="^percentile runs from 0 to 100") as heard:
        compare(*pair[1], percentile=0.95)
    assert heard[0].filename == __file__


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"percentile": 101}, ValueError, "^percentile is"),
        ({"combine": "least"}, ValueError, '^combine is "least"'),
        ({"combine": ""}, ValueError, '^combine is ""'),
        ({"sampling": (3, 1, 1)}, ValueError, "name the axes"),
        ({"sampling": {"x": 1, "z": 2}}, ValueError, "give 'x' and 'y'"),
        ({"labels": []}, ValueError, "labels is empty"),
        ({"labels": 1.5}, ValueError, "labels"),
        ({"regions": {"a": ["b,c"]}}, ValueError, "a name with a comma"),
        ({"regions": {"a=b": [1]}}, ValueError, "without an ="),
        ({"regions": {"1": [1]}}, ValueError, "not a number"),
        ({"tolerance": {"2": 5}}, ValueError, "as an int"),
        ({"regions": [1]}, TypeError, "give a dict"),
        ({"dataset": "absent.json"}, CompareError, r"absent\.json.*dataset=False"),
    ],
)
def test_bad_options(pair, options, error, words):
    with pytest.raises(error, match=words):
        compare(*pair[1], **options)


def test_an_array_is_sent_to_surface_distances():
    with pytest.raises(TypeError, match="call surface_distances"):
        compare(box(0), box(1))


def test_the_command_measures_a_file(folders):
    subprocess.run([*COMMAND, "distance", "references/first.nii.gz", "mäp.nrrd"], check=True)
    found = sitk.GetArrayFromImage(sitk.ReadImage("mäp.nrrd"))
    np.testing.assert_allclose(found, ndimage.distance_transform_edt(box(0) == 0, SPACING), rtol=1e-6)
    assert subprocess.run([*COMMAND, "distance"], capture_output=True, check=False).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_ctrl_c_stops_the_command(folders):
    for case in range(300):
        for folder in "references", "predictions":
            Path(folder, f"{case:0200}.nii.gz").symlink_to(Path("references/first.nii.gz").absolute())
    # The command cannot finish, because its lines fill the pipe.
    words = [*COMMAND, "compare", "references", "predictions", "--verbose"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background job would ignore it.
    with subprocess.Popen(words, stderr=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, preexec_fn=heed) as child:
        assert child.stderr.read(19) == b"gpudistance: scored"
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT


def test_a_crash_with_a_positive_status_as_on_windows_gives_no_rows(monkeypatch):
    crash = r"import sys; print('case,dice\na,0.9'); sys.stderr.write('gpudistance: error: b is bad'); sys.exit(3)"
    monkeypatch.setattr("gpudistance._compare._run._START", crash)
    with pytest.raises(CompareError, match="b is bad\nthe command ended with status 3") as caught:
        compare("references", "predictions")
    assert caught.value.rows == []


@pytest.mark.skipif(HAS_OWN, reason="this package has the command line")
def test_a_package_without_itk_says_what_it_lacks(monkeypatch, tmp_path):
    own_command = tmp_path / "gpudistance"
    own_command.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    own_command.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    run = subprocess.run([*COMMAND, "demo"], capture_output=True, text=True, check=False)
    assert run.returncode == 1
    assert "without ITK" in run.stderr
    with pytest.raises(CompareError, match=r"without ITK.*build-wheel\.sh"):
        compare("a.nrrd", "b.nrrd")
