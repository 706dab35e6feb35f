"""The guides print and draw what their pages show, and their numbers are right.

With GPUDISTANCE_TEST_REDRAW=1, the pictures in docs/images are first replaced by those that the guides draw.
"""

import functools
import os
import re
import shutil

import numpy as np
import pytest
import shapes
from guides import PAGES, Guide
from numpy.testing import assert_allclose, assert_array_equal
from oracles import scipy_figures
from scipy import ndimage

NAMES = sorted(page.stem for page in PAGES.glob("*.md"))
SLACK = 1 + 1e-5


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    """Each guide runs once. A test follows it only as far as it needs, so a missing library skips no more than that."""
    return functools.cache(lambda name: Guide(name, tmp_path_factory.mktemp(name)))


def voxels_of(path):
    return pytest.importorskip("nibabel").load(path).get_fdata()


@pytest.mark.parametrize("name", NAMES)
def test_each_block_prints_what_the_page_shows(guide, name):
    guide(name).follow()
    assert sum(bool(shown) for _, _, shown in guide(name).blocks) == guide(name).text.count("```text") > 0


@pytest.mark.parametrize("name", NAMES)
def test_the_picture_is_what_the_command_draws(guide, name):
    pillow = pytest.importorskip("PIL.Image")
    guide(name).follow(f"--preview {name}.png")
    drawn, shown = guide(name).folder / f"{name}.png", PAGES / re.search(r"!\[.*\]\((.*)\)", guide(name).text)[1]
    if os.environ.get("GPUDISTANCE_TEST_REDRAW") == "1":
        shutil.copyfile(drawn, shown)
    new, old = (np.asarray(pillow.open(path).convert("RGB"), int) for path in (drawn, shown))
    # The last bit of a distance can move its colour by one step of the scale.
    assert_allclose(new, old, atol=4, err_msg="to redraw the picture, run this test with GPUDISTANCE_TEST_REDRAW=1")


def test_the_first_maps_of_an_array_are_scipys(guide):
    mask = guide("first-map").follow("sampling=(2, 0.5)")["mask"]
    for (_, _, shown), sampling in zip(guide("first-map").blocks[:2], [1, (2, 0.5)], strict=True):
        assert shown == f"{ndimage.distance_transform_edt(mask == 0, sampling).round(1)}\n"


def test_the_first_signed_map_is_the_distance_to_the_crossings(guide):
    names = guide("first-map").follow("signed_distance(")
    expected = shapes.surface_map(names["large"] | names["small"], np.diag([1, 1, 2]))
    assert_allclose(names["signed"], expected, rtol=1e-6)
    guide("first-map").follow("--preview")
    assert_allclose(voxels_of(guide("first-map").folder / "signed.nii.gz"), expected, rtol=1e-6)


def assert_scores(row, reference, prediction, tolerance):
    expected = scipy_figures(np.asarray(reference), np.asarray(prediction), (1, 1, 2), tolerance)
    assert {key: row[key] for key in expected} == pytest.approx(expected)


def test_the_scores_of_one_case_are_scipys(guide):
    names = guide("scoring").follow("surface_distances(")
    for label in (1, 2):
        masks = (names[image].get_fdata() == label for image in ("reference", "prediction"))
        assert_scores(names["scores"][label], *masks, tolerance=2)


def test_the_scores_of_the_folders_are_scipys(guide):
    names = guide("scoring").follow("pandas")
    rows = names["table"].set_index(["case", "name"])
    for case, predicted in [("case_1", "prediction"), ("case_2", "shifted")]:
        for label, name in [(1, "kidney"), (2, "tumour")]:
            masks = (names[image].get_fdata() == label for image in ("reference", predicted))
            assert_scores(rows.loc[case, name], *masks, tolerance=2)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize(("name", "model"), [("scoring", "monai.metrics"), ("training", "monai.losses")])
def test_monai_itself_prints_the_same(guide, name, model):
    guide(name).follow()
    _, code, shown = guide(name).blocks[-1]
    assert f"# was: from {model}" in code
    assert guide(name).run_python(code.replace("gpudistance.dropin.monai", model)) == shown


def test_the_margins_volumes_are_those_of_thresholded_distances(guide):
    names = guide("margin").follow("true_ptv")
    target, true_ptv = names["radius"] <= 15, names["radius"] <= 20
    maps = {
        "between": ndimage.distance_transform_edt(~target, (1, 1, 3)),
        "surface": shapes.surface_map(target, np.diag([1, 1, 3])),
    }
    assert_array_equal(names["ptv"].get_fdata(), maps["between"] <= 5 * SLACK)
    for mm in (3, 5, 10):
        between, surface = ((distances <= mm * SLACK).sum() * 3 / 1000 for distances in maps.values())
        assert between < 4 / 3 * np.pi * (15 + mm) ** 3 / 1000 < surface
        assert re.search(rf"{mm} mm +\S+ +{between:.1f} +{surface:.1f} ml", guide("margin").text)
    for boundary, distances in maps.items():
        grown = distances <= 5 * SLACK
        missed, added = (true_ptv & ~grown).sum(), (grown & ~true_ptv).sum()
        assert f"{boundary}: {missed} voxels missed, {added} too many" in guide("margin").text


def test_the_margin_by_side_equals_brute_force(guide):
    names = guide("margin").follow("unequal")
    expected = names["radius"] <= 15
    # NIfTI's axes point to the right, anterior and superior.
    low, high = np.array([7, 3, 9]), np.array([7, 7, 9])
    candidates = np.argwhere(~expected & (names["radius"] < 27))
    for crossing in shapes.crossings(expected):
        offsets = (candidates - crossing) * (1, 1, 3)
        reached = np.linalg.norm(offsets / np.where(offsets < 0, low, high), axis=1) <= SLACK
        expected[tuple(candidates[reached].T)] = True
        candidates = candidates[~reached]
    assert_array_equal(names["unequal"].get_fdata(), expected)
    guide("margin").follow("--preview")
    assert_array_equal(voxels_of(guide("margin").folder / "ptv.nii.gz"), expected)


def test_the_trainings_losses_and_scores_are_scipys(guide):
    names = guide("training").follow("optimiser")
    inside, distance = (
        names["labels"][0].numpy() == 1,
        functools.partial(ndimage.distance_transform_edt, sampling=(1, 1, 2)),
    )
    weights = np.where(inside, 1 - distance(inside), distance(~inside))
    spots = [False, names["ball"](27, 4).numpy(), names["ball"](42, 4).numpy()]
    shown = [float(line.split()[-1]) for line in guide("training").blocks[0][2].splitlines()]
    assert_allclose(shown, [(weights * (inside | spot)).mean() for spot in spots], atol=5e-4)

    probabilities = names["logits"].detach().double().softmax(1)[0, 1].numpy()
    cross_entropy = -np.log(np.where(inside, probabilities, 1 - probabilities)).mean()
    assert names["loss"].item() == pytest.approx(cross_entropy + 0.01 * (weights * probabilities).mean(), rel=1e-5)
    assert_scores(names["row"], inside, names["predicted"].numpy() == 1, tolerance=1)


def test_the_pipelines_keep_what_scipy_finds_near(guide):
    sitk = pytest.importorskip("SimpleITK")
    pipeline = guide("itk-pipeline")
    pipeline.follow("build/near")
    phantom, near = (sitk.ReadImage(pipeline.folder / name) for name in ("gpudistance-demo/phantom.nrrd", "near.nrrd"))
    labels = sitk.GetArrayFromImage(phantom)
    expected = labels * (ndimage.distance_transform_edt(labels != 1, phantom.GetSpacing()[::-1]) <= 25.4)
    assert_array_equal(sitk.GetArrayFromImage(near), expected)
    assert_array_equal(pipeline.follow()["near"], expected)


def test_the_pipeline_copies_once_in_each_direction(guide):
    pipeline = guide("itk-pipeline")
    pipeline.follow("build/near")
    (line,) = re.findall(r"\w+: \d+ up, \d+ down", pipeline.stderr)
    assert f"`{line}`" in pipeline.text
