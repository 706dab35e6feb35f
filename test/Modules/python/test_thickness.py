"""`thickness`: its map, and the statistics that it prints."""

import csv
import io
from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_close, label_table, of_row, save_named, save_nrrd, save_on, unit_of
from programs import call, refuse, succeed
from segment_files import save
from shapes import blobs, thickness, tilted

LABELS = blobs(8, (16, 12, 6))


def measure(name, *options, warning=()):
    """The map, and the printed rows."""
    printed = succeed("thickness", name, "out.nrrd", "--format", "csv", *options, warning=warning)
    return nrrd.read("out.nrrd")[0], list(csv.DictReader(io.StringIO(printed)))


def assert_measures(measured, objects, unit="mm"):
    """`objects` has a mask for each row's label and name."""
    voxels, rows = measured
    maps = [thickness(mask, SPACING) for mask in objects.values()]
    assert_close(voxels, np.max(maps, axis=0))
    assert [(row["label"], row["name"], row["unit"]) for row in rows] == [(*key, unit) for key in objects]
    for row, mask, own in zip(rows, objects.values(), maps, strict=True):
        figures = [float(row[column]) for column in ("voxels", "mean", "standard_deviation", "maximum")]
        assert figures == pytest.approx([mask.sum(), own[mask].mean(), own[mask].std(), own.max()], rel=1e-5)


@pytest.mark.parametrize(("length", "diameter"), [(1, 2), (4, 4), (5, 6)])
def test_rows(length, diameter, backend):
    assert of_row("thickness", [0, *[1] * length, 0], "--backend", backend) == [0, *[diameter] * length, 0]


def test_the_table():
    nrrd.write("in.nrrd", np.array([[0, 1, 1, 1, 1, 0, 1, 0, 12, 0]], "u1"))
    assert succeed("thickness", "in.nrrd", "out.nrrd").splitlines() == [
        "label  name  voxels      mean  standard_deviation   maximum  unit",
        "    1             5  3.600000            0.800000  4.000000    mm",
        "   12             1  2.000000            0.000000  2.000000    mm",
    ]


@pytest.mark.parametrize(
    ("options", "objects"),
    [
        ("--preview out.png", {("1", "spleen"): LABELS == 1, ("2", "liver"): LABELS == 2}),
        ("--label liver --type float64", {("2", "liver"): LABELS == 2}),
        ("--background 1", {("0", ""): LABELS == 0, ("2", "liver"): LABELS == 2}),
        ("--together", {("", "foreground"): LABELS != 0}),
        ("--to background", {("", "background"): LABELS == 0}),
        ("--to background --label spleen", {("", "background"): LABELS != 1}),
        ("--level 1.5", {("1", ""): LABELS == 2}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_seeded_labels(options, objects, backend):
    measured = measure(save_named("in.nii", labels=LABELS), *options.split(), "--backend", backend)
    assert_measures(measured, objects)
    assert measured[0].dtype == ("f8" if "float64" in options else "f4")
    assert Path("out.png").exists() == ("--preview" in options)


def test_the_unit_is_the_files():
    assert_measures(
        measure(save_nrrd("in.nrrd", LABELS, space_units=["um"] * 3), "--label", 1), {("1", ""): LABELS == 1}, "um"
    )
    assert unit_of("out.nrrd") == "um"
    assert measure("in.nrrd", "--sampling", 1)[1][0]["unit"] == "voxels"


def test_a_name_stays_text():
    save_named("in.nii", (0, label_table({1: '=1+1, "a"'})), labels=LABELS)
    assert measure("in.nii")[1][0]["name"] == '\'=1+1, "a"'


def test_each_segment_is_measured_whole_and_a_voxel_keeps_its_greatest_thickness():
    a, b, c, none = LABELS == 1, LABELS == 2, blobs(9, LABELS.shape) == 1, LABELS > 9
    save("in.seg.nrrd", [("a", 1, a), ("b", 2, b)], [("c", 1, c), ("none", 3, none)], shape=LABELS.shape)
    assert_measures(measure("in.seg.nrrd"), {("1", "a"): a, ("2", "b"): b, ("4", "c"): c})
    assert_measures(measure("in.seg.nrrd", "--segment", "b,c"), {("2", "b"): b, ("4", "c"): c})
    assert_measures(measure("in.seg.nrrd", "--segment", "b,none"), {("2", "b"): b})
    assert_measures(measure("in.seg.nrrd", "--segment", "a,c", "--to", "background"), {("", "background"): ~(a | c)})
    voxels, rows = measure("in.seg.nrrd", "--segment", "none", warning=["no voxel in those segments", "is 0"])
    assert not voxels.any() and not rows
    assert np.isinf(measure("in.seg.nrrd", "--segment", "none", "--to", "background", warning=["infinite"])[0]).all()


@pytest.mark.parametrize(("value", "to"), [(1, "foreground"), (0, "background")])
def test_an_object_that_fills_the_image_is_infinitely_thick(value, to):
    voxels, (row,) = measure(save_nrrd("in.nrrd", np.full((3, 3, 3), value, "u1")), "--to", to, warning=["infinite"])
    assert np.isinf(voxels).all()
    assert (row["mean"], row["standard_deviation"], row["maximum"]) == ("inf", "nan", "inf")


def test_what_is_refused():
    refuse("thickness", save_nrrd("in.nrrd", LABELS), "out.nrrd", "--label", 7, error=["label 7 is not in the image"])
    refuse("thickness", "in.nrrd", "out.png", error=["out.png"])
    refuse("thickness", save_nrrd("in.nrrd", LABELS / 4), "out.nrrd", error=["--level"])
    refuse("thickness", save_on(tilted(), LABELS), "out.nrrd", error=["shear"])
    assert call("thickness", "in.nrrd", "out.nrrd").stdout == ""
