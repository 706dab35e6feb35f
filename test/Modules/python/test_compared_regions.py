"""`compare` by area, in regions and around an ignored label, and its further figures."""

import csv
import io
from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, nrrd_fields, placement
from peer_scores import NAMES, assert_row, blobs, by_area, by_voxels, save, save_layers, surface_of
from PIL import Image
from programs import call, real_file, refuse, succeed
from scipy.spatial import cKDTree
from scores import block, make_folders, report, rows

A, B = blobs(1)
UPPER = np.indices(A.shape)[2] >= 8


@pytest.fixture
def files():
    return save("a.nii.gz", A), save("b.nii.gz", B)


def csv_rows(*arguments):
    return list(csv.DictReader(io.StringIO(succeed("compare", *arguments, "--format", "csv"))))


def test_the_further_figures_are_in_csv_and_json(files, backend):
    for scored in (rows(*files, "--backend", backend), csv_rows(*files, "--backend", backend)):
        for label, row in zip(NAMES, scored, strict=True):
            assert_row(row, by_voxels(label == A, label == B))


def test_by_area_the_scores_are_deepminds(files, backend):
    options = "--weighting", "area", "--region", "whole=1,2,3", "--label", 2, "--backend", backend
    for label, region in (rows(*files, *options), csv_rows(*files, *options)):
        assert_row(label, by_area(A == 2, B == 2))
        assert_row(region, by_area(A > 0, B > 0))


def test_the_spine_has_its_known_scores():
    files = real_file("spine_ref.nii.gz"), real_file("spine_pred.nii.gz")
    (row,) = rows(*files, "--weighting", "area", "--label", 2)
    found = [row[name] for name in ("hausdorff", "hausdorff95", "assd", "surface_dice")]
    assert found == pytest.approx([4.131569, 0.585940, 0.127255, 0.973604], abs=1e-6)
    assert row["reference_area"] == pytest.approx(5909.921, abs=1e-3)
    (row,) = rows(*files, "--region", "three=2,3,4")
    found = [row[name] for name in ("dice", "hausdorff", "assd", "surface_dice")]
    assert found == pytest.approx([0.960731, 4.131569, 0.114982, 0.978950], abs=1e-6)


def test_every_report_states_the_weighting_the_regions_and_the_ignored_label(files):
    options = *files, "--weighting", "area", "--region", "outer=1,2", "--ignore", 3
    settings = report(*options)["settings"]
    assert (settings["weighting"], settings["regions"], settings["ignore"]) == ("area", {"outer": [1, 2]}, 3)
    (row,) = csv_rows(*options)
    assert [row[key] for key in ("label", "name", "region", "ignore", "weighting")] == ["", "outer", "1+2", "3", "area"]
    assert all(words in succeed("compare", *options) for words in ("outer is 1+2", "3 are ignored", "by area"))


@pytest.mark.parametrize("text", ["2,0.5,3", "2 0.5 3", "[2, 0.5, 3]", "2mm,0.5mm,3mm"])
def test_several_tolerances_give_several_surface_dices(files, text):
    for row in (rows(*files, "--tolerance", text)[0], csv_rows(*files, "--tolerance", text)[0]):
        for name, tolerance in (("surface_dice", 2), ("surface_dice_0.5", 0.5), ("surface_dice_3", 3)):
            assert float(row[name]) == pytest.approx(by_voxels(A == 1, B == 1, None, tolerance)["surface_dice"])
    assert "surface_dice  surface_dice_0.5  surface_dice_3  unit" in succeed("compare", *files, "--tolerance", text)


def test_a_further_tolerance_may_have_another_unit(files):
    row = rows(*files, "--tolerance", "2mm,500um")[0]
    assert row["surface_dice_500um"] == pytest.approx(by_voxels(A == 1, B == 1, None, 0.5)["surface_dice"])


def test_regions_may_overlap_and_have_their_own_tolerances(files, backend):
    options = "--region", "whole=1,2,3", "--region", "inner=2,3", "--tolerance", "inner=0.5", "--backend", backend
    whole, inner = rows(*files, *options)
    assert (whole["name"], whole["label"], whole["region"]) == ("whole", None, [1, 2, 3])
    assert_row(whole, by_voxels(A > 0, B > 0))
    assert_row(inner, by_voxels(A > 1, B > 1, tolerance=0.5))


def test_a_region_follows_the_pairs():
    files = save("a.nii", A), save("b.nii", B * 10)
    assert_row(rows(*files, "--pair", "2=20,3=30", "--region", "inner=2,3")[2], by_voxels(A > 1, B > 1))


def test_a_region_finds_a_white_mask():
    files = save("a.nii", (A > 0) * 255), save("b.nii", B > 0)
    assert_row(rows(*files, "--region", "all=1")[0], by_voxels(A > 0, B > 0))


def test_ignored_voxels_count_in_neither_image(backend):
    scored = rows(save("a.nii", np.where(UPPER, 4, A)), save("b.nii", B), "--ignore", 4, "--backend", backend)
    for label, row in zip(NAMES, scored, strict=True):
        assert_row(row, by_voxels(label == A, label == B, UPPER))


def nested(labels):
    return {"whole": labels > 0, "inner": labels > 1, "stripe": np.roll(labels == 3, 4, 0)}


@pytest.mark.parametrize("weighting", ["voxels", "area"])
def test_a_region_of_layers_is_their_union(weighting):
    first, second = nested(A), nested(B)
    files = save_layers("a.seg.nrrd", first), save_layers("b.seg.nrrd", dict(reversed(second.items())))
    options = "--region", "named=inner,stripe", "--region", "numbered=2,3", "--weighting", weighting
    score = by_area if weighting == "area" else by_voxels
    expected = score(first["inner"] | first["stripe"], second["inner"] | second["stripe"])
    named, numbered = rows(*files, *options)
    assert_row(named, expected)
    assert_row(numbered, expected)


def test_an_ignored_segment_covers_those_of_other_layers():
    files = save_layers("a.seg.nrrd", {"unread": UPPER} | nested(A)), save_layers("b.seg.nrrd", nested(B))
    scored = rows(*files, "--ignore", "unread")
    for name, row in zip(nested(A), scored, strict=True):
        assert_row(row, by_voxels(nested(A)[name], nested(B)[name], UPPER))


def test_channels_make_regions_and_may_be_ignored():
    def channels(labels, last):
        return np.stack([0 * labels, *nested(labels).values(), last], -1)

    files = save("a.nii", channels(A, UPPER)), save("b.nii", channels(B, 0 * B))
    label, region = rows(*files, "--channels", "--label", 1, "--region", "r=2,3", "--ignore", 4)
    assert_row(label, by_voxels(A > 0, B > 0, UPPER))
    assert_row(region, by_voxels(*(nested(each)["inner"] | nested(each)["stripe"] for each in (A, B)), UPPER))


def test_the_ignored_label_cannot_be_compared(files):
    refuse("compare", *files, "--ignore", 3, "--label", 3, error=["label 3", "a.nii.gz", "--ignore"])
    refuse("compare", *files, "--ignore", 3, "--region", "r=2,3", error=['region "r"', "label 3", "--ignore"])


def test_a_region_with_an_unknown_label_fails_only_its_case():
    folders = make_folders()
    for folder, labels in zip(folders, (A, B), strict=True):
        save_layers(f"{folder}/a.seg.nrrd", {"whole": labels > 0, "inner": labels > 1})
        save_layers(f"{folder}/b.seg.nrrd", nested(labels))
    for member, words in (("stripe", '"stripe"'), (3, "label 3")):
        outcome = call("compare", *folders, "--region", f"r=inner,{member}", "--format", "csv")
        assert outcome.returncode == 1 and words in outcome.stderr and "truth/a.seg.nrrd" in outcome.stderr
        assert [row["case"] for row in csv.DictReader(io.StringIO(outcome.stdout))] == ["b"]


def test_a_number_that_no_plain_image_holds_gets_a_warning(files):
    assert_row(rows(*files, "--region", "r=1,9", warning=["label 9", "a.nii.gz"])[0], by_voxels(A == 1, B == 1))
    refuse("compare", *files, "--region", "r=liver", error=['"liver"', "a.nii.gz", "no names"])
    folders = make_folders()
    for folder in folders:
        save(f"{folder}/a.nii", A == 1)
        save(f"{folder}/b.nii", A)
    assert report(*folders, "--region", "r=1,3")["summary"]["labels"][0]["cases"] == 2


@pytest.mark.parametrize("image", ["reference", "prediction"])
def test_the_place_of_the_hausdorff_distance_is_in_the_references_frame(image):
    cube = block((20, 12, 9), 2, 4)
    stray = cube + block(cube.shape, (17, 9, 7), 1)
    first, second = (stray, cube) if image == "reference" else (cube, stray)
    flip = np.diag([-1.0, 1, 1, 1])
    flip[0, 3] = 19
    nrrd.write("b.nrrd", second[::-1], nrrd_fields(placement() @ flip))
    files = save("a.nii", first), "b.nrrd"
    point = (placement() @ (17, 9, 7, 1))[:3]
    assert rows(*files)[0]["hausdorff_place"] == {"index": [17, 9, 7], "point": pytest.approx(point), "image": image}
    (row,) = csv_rows(*files)
    assert [float(row[f"hausdorff_{axis}"]) for axis in "ijkxyz"] == pytest.approx([17, 9, 7, *point])
    assert row["hausdorff_image"] == image


def test_the_index_is_that_of_a_pictures_own_axes():
    square = block((12, 9), 1, 3)
    Image.fromarray((square + block(square.shape, (10, 7), 1)).T).save("a.png")
    place = rows("a.png", save("b.nii", square[:, None]))[0]["hausdorff_place"]
    assert (place["index"], place["point"]) == ([10, 7], pytest.approx((placement() @ (10, 0, 7, 1))[:3]))


def read_points():
    with Path("points.csv").open(newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_points_are_the_surface_voxels_with_their_distances(files, backend):
    succeed("compare", *files, "--label", 3, "--points", "points.csv", "--backend", backend)
    surfaces = [surface_of(labels == 3, False) for labels in (A, B)]
    for image, (own, other) in (("reference", surfaces), ("prediction", surfaces[::-1])):
        listed = [point for point in read_points() if point["image"] == image]
        found = np.array(sorted([float(point[key]) for key in (*"ijkxyz", "distance", "weight")] for point in listed))
        places = own @ placement()[:3, :3].T + placement()[:3, 3]
        distances = cKDTree(other * SPACING).query(own * SPACING)[0]
        np.testing.assert_allclose(found, np.column_stack([own, places, distances, 0 * distances + 1]), atol=1e-5)


def test_the_points_of_folders_name_their_cases_and_add_up_to_the_areas():
    folders = make_folders()
    for case in ("=1", "b"):
        save(f"truth/{case}.nii", A)
        save(f"guess/{case}.nii", B)
    succeed("compare", *folders, "--region", "a,b=2,3", "--weighting", "area", "--points", "points.csv")
    areas = {}
    for point in read_points():
        key = point["case"], point["name"], point["image"]
        areas[key] = areas.get(key, 0) + float(point["weight"])
    expected = by_area(A > 1, B > 1)
    images = ("reference", "prediction")
    assert areas == pytest.approx(
        {(case, "a,b", image): expected[f"{image}_area"] for case in ("'=1", "b") for image in images}
    )


def test_a_failed_run_writes_no_points(files):
    refuse("compare", files[0], "absent.nii", "--points", "points.csv", error=["absent.nii"])
    refuse("compare", *files, "--points", "absent/points.csv", error=["absent"])
    Path("link.csv").symlink_to(files[0])
    refuse("compare", *files, "--points", "link.csv", error=["link.csv", "image"], status=2)
