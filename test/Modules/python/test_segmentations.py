"""3D Slicer's segmentation files, as pynrrd reads and writes them. test_slicer_files.py has Slicer itself do that."""

import shutil
from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_close, distance_to, load_nrrd, nrrd_fields, phantom, save_nrrd
from programs import real_file, refuse, succeed
from scipy import ndimage
from segment_files import read, save
from segment_scores import rows, surface_scores

SPHERE = "overlapping sphere"


def union(masks):
    return np.any(list(masks), axis=0)


def scores(a, b, spacing):
    expected = surface_scores(a, b, spacing)
    return pytest.approx((expected["dice"], expected["hausdorff"]), rel=1e-6)


def scored(row):
    return float(row["dice"]), float(row["hausdorff"])


@pytest.fixture
def overlap():
    return real_file("slicer_overlap.seg.nrrd")


@pytest.fixture(params=["slicer_single.seg.nrrd", "slicer_overlap.seg.nrrd"])
def either(request):
    return real_file(request.param)


def test_all_segments_together_whatever_the_name(either, backend):
    masks, spacing, placed = read(either)
    succeed("distance", shutil.copy(either, "plain.nrrd"), "out.nrrd", "--backend", backend)
    voxels, matrix = load_nrrd("out.nrrd")
    assert_close(voxels, distance_to(union(masks.values()), spacing))
    np.testing.assert_allclose(matrix, placed, atol=1e-9)
    assert not any(key.startswith("Segment") for key in nrrd.read_header("out.nrrd"))


@pytest.mark.parametrize(
    ("options", "names"),
    [
        (["--segment", "right lung"], ["right lung"]),
        (["--segment", SPHERE], [SPHERE]),
        (["--segment", "ribs", "--segment", SPHERE], ["ribs", SPHERE]),
        (["--segment", "left lung, ribs"], ["ribs", "left lung"]),
        (["--label", 8], [SPHERE]),
    ],
    ids=str,
)
def test_chosen_segments(overlap, options, names):
    masks, spacing, _ = read(overlap)
    succeed("distance", overlap, "out.nrrd", *options)
    assert_close(load_nrrd("out.nrrd")[0], distance_to(union(masks[name] for name in names), spacing))


def test_a_value_that_two_layers_have(overlap):
    masks, spacing, _ = read(overlap)
    succeed("distance", overlap, "out.nrrd", "--label", 1, warning=[SPHERE, "label 8"])
    assert_close(load_nrrd("out.nrrd")[0], distance_to(masks["ribs"], spacing))


@pytest.mark.parametrize("command", [["distance"], ["nearest"], ["margin", "--mm=9"], ["compare"]])
def test_an_unknown_name_gets_the_list(either, command):
    second = either if command == ["compare"] else "out.nrrd"
    refuse(*command, either, second, "--segment", "liver", error=["liver", *(f'"{name}"' for name in read(either)[0])])


def test_a_name_in_a_file_without_any():
    save_nrrd("in.nrrd", phantom())
    refuse("distance", "in.nrrd", "out.nrrd", "--segment", "liver", error=["holds no names", "--label"])


def test_names_with_commas_and_accents():
    labels = phantom()
    save("in.seg.nrrd", [("Lunge, links", 1, labels == 1), ("Lunge", 2, labels == 2)], [("XX", 1, labels == 3)])
    Path("in.seg.nrrd").write_bytes(Path("in.seg.nrrd").read_bytes().replace(b":=XX", ":=Œsophage".encode()))
    for text, values in (("Lunge, links", [1]), ("Lunge", [2]), ("Lunge, links,Œsophage", [1, 3])):
        succeed("distance", "in.seg.nrrd", "out.nrrd", "--segment", text)
        assert_close(load_nrrd("out.nrrd")[0], distance_to(np.isin(labels, values), SPACING))
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 2, "--pad")
    assert ":=Œsophage\n".encode() in Path("out.seg.nrrd").read_bytes()


def test_depth_in_overlapping_segments(overlap, backend):
    masks, spacing, _ = read(overlap)
    succeed("distance", overlap, "out.nrrd", "--per-label", "--backend", backend)
    assert_close(load_nrrd("out.nrrd")[0], np.max([distance_to(~mask, spacing) for mask in masks.values()], axis=0))


def test_nearest_segment(overlap, backend):
    masks, spacing, _ = read(overlap)
    succeed("nearest", overlap, "out.seg.nrrd", "--segment", f"ribs,{SPHERE}", "--backend", backend)
    nearest = read("out.seg.nrrd")[0]
    to_ribs, to_sphere = (distance_to(masks[name], spacing) for name in ("ribs", SPHERE))
    assert nearest["ribs"][to_ribs < to_sphere - 1e-4].all()
    assert nearest[SPHERE][to_sphere < to_ribs - 1e-4].all()


@pytest.mark.parametrize("options", [[], ["--compress"]], ids=str)
def test_a_margin_keeps_names_and_colours(either, backend, options):
    masks, spacing, before = read(either)
    succeed("margin", either, "out.seg.nrrd", "--mm", 12, "--backend", backend, *options, warning=["cut off"])
    grown, _, after = read("out.seg.nrrd")

    np.testing.assert_allclose(after, before, atol=1e-9)
    assert list(grown) == list(masks)
    for name, mask in masks.items():
        assert np.array_equal(grown[name], distance_to(mask, spacing) <= 12 * (1 + 1e-5))

    old, new = (nrrd.read_header(str(name)) for name in (either, "out.seg.nrrd"))
    kept = [key for key in old if key.startswith("Segment") and not key.endswith(("_Extent", "_Layer"))]
    assert {"Segment0_Name", "Segment0_Color"} <= set(kept)
    assert [new[key] for key in kept] == [old[key] for key in kept]


def test_a_margin_of_one_segment_leaves_the_others(overlap):
    masks, spacing, _ = read(overlap)
    succeed("margin", overlap, "out.seg.nrrd", "--mm=-12", "--segment", SPHERE)
    masks[SPHERE] = distance_to(~masks[SPHERE], spacing) > 12 * (1 + 1e-5)
    assert masks[SPHERE].any()
    assert all(np.array_equal(mask, masks[name]) for name, mask in read("out.seg.nrrd")[0].items())


def test_formats_that_lose_segments(overlap):
    refuse("margin", overlap, "out.nii", "--mm", 12, error=["2 layers", ".seg.nrrd"])
    succeed("margin", real_file("slicer_single.seg.nrrd"), "out.mha", "--mm", -12, warning=["names and colours"])


def test_compare_pairs_by_name(backend):
    one, two, three = (phantom() == value for value in (1, 2, 3))
    wide = ndimage.binary_dilation(two, iterations=2)
    save("a.seg.nrrd", [("bone", 1, one), ("liver", 2, two), ("node", 3, three)], [("dose", 1, wide)])
    moved = {"dose": np.roll(wide, -2, 0), "liver": np.roll(two, -1, 1), "bone": np.roll(one, 1, 2)}
    save(
        "b.seg.nrrd",
        [("dose", 2, moved["dose"])],
        [("liver", 1, moved["liver"]), ("bone", 7, moved["bone"]), ("cyst", 3, three)],
    )

    table = rows("a.seg.nrrd", "b.seg.nrrd", "--backend", backend)
    assert list(table) == ["bone", "liver", "node", "dose", "cyst"]
    for name, mask in (("bone", one), ("liver", two), ("dose", wide)):
        assert scored(table[name]) == scores(mask, moved[name], SPACING)
    assert scored(table["node"]) == scored(table["cyst"]) == (0, np.inf)

    assert rows("a.seg.nrrd", "b.seg.nrrd", "--segment", "dose", "--backend", backend) == {"dose": table["dose"]}
    assert scored(rows("a.seg.nrrd", "b.seg.nrrd", "--pair", "node=cyst")["node"]) == (1, 0)


def test_compare_without_a_shared_name():
    save("a.seg.nrrd", [("liver", 1, phantom() == 2)])
    save("b.seg.nrrd", [("Leber", 1, phantom() == 2)])
    table = rows("a.seg.nrrd", "b.seg.nrrd", warning=["paired by name", "--pair"])
    assert scored(table["liver"]) == scored(table["Leber"]) == (0, np.inf)


def test_compare_with_a_labelmap_goes_by_number():
    labels = phantom()
    save("a.seg.nrrd", [("bone", 1, labels == 1), ("liver", 2, labels == 2)], [("node", 1, labels == 3)])
    table = rows("a.seg.nrrd", save_nrrd("b.nrrd", labels))
    assert {name: (row["label"], scored(row)) for name, row in table.items()} == {
        "bone": ("1", (1, 0)),
        "liver": ("2", (1, 0)),
        "node": ("3", (1, 0)),
    }


def test_compare_real_files_with_a_margin(overlap, backend):
    succeed("margin", overlap, "grown.seg.nrrd", "--mm", 12, warning=["cut off"])
    (masks, spacing, _), grown = read(overlap), read("grown.seg.nrrd")[0]
    table = rows(overlap, "grown.seg.nrrd", "--backend", backend)
    assert list(table) == list(masks)
    for name, mask in masks.items():
        assert scored(table[name]) == scores(mask, grown[name], spacing)


def test_an_empty_segment_and_a_trailing_comma():
    save("in.seg.nrrd", [("a", 1, phantom() == 1), ("b", 2, phantom() == 9)])
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 2, "--segment", "b,", warning=["no voxel in those"])


def test_a_fractional_labelmap():
    save_nrrd("in.seg.nrrd", phantom())
    voxels, header = nrrd.read("in.seg.nrrd")
    nrrd.write("in.seg.nrrd", voxels, header | {"Segmentation_MasterRepresentation": "Fractional labelmap"})
    refuse("distance", "in.seg.nrrd", "out.nrrd", error=["fractional", "binary"])


def test_a_header_that_contradicts_itself():
    save("in.seg.nrrd", [("a", 1, phantom() == 1), ("b", 2, phantom() == 2)])
    whole = Path("in.seg.nrrd").read_bytes()
    for old, new, cause in (
        (b"Value:=2", b"Value:=1", "both label 1"),
        (b"1_Layer:=0", b"1_Layer:=5", "Segment1_Layer"),
    ):
        Path("in.seg.nrrd").write_bytes(whole.replace(old, new))
        refuse("distance", "in.seg.nrrd", "out.nrrd", error=[cause])


def with_reference(extent, spacing=1):
    """A file of one cube, whose reference geometry has this extent."""
    matrix = f"-{spacing};0;0;0;0;-{spacing};0;0;0;0;{spacing};0;0;0;0;1"
    fields = {"Segment0_ID": "a", "Segment0_Name": "a", "Segment0_Layer": "0", "Segment0_LabelValue": "1"}
    fields["Segmentation_ConversionParameters"] = f"Reference image geometry|{matrix};{extent};|What it is for&"
    nrrd.write("in.seg.nrrd", np.ones((2, 2, 2), "u1"), nrrd_fields(np.eye(4)) | fields)
    return "in.seg.nrrd"


@pytest.mark.parametrize(("last", "cause"), [(30000, "of memory"), (2**31 - 1, "reference geometry")])
def test_a_huge_reference_geometry_is_refused(last, cause):
    source = with_reference(";".join([f"0;{last}"] * 3))
    for command in (["distance", source, "out.nrrd"], ["compare", source, source]):
        refuse(*command, error=[source, cause])


@pytest.mark.parametrize(
    ("extent", "spacing"),
    [("0;9;0;9", 1), ("0;-1;0;-1;0;-1", 1), ("0;1e300;0;9;0;9", 1), *(("0;9;0;9;0;9", s) for s in (0, 2, 1.01, 1e300))],
)
def test_a_reference_geometry_that_does_not_line_up_is_left_out(extent, spacing):
    succeed("distance", with_reference(extent, spacing), "out.nrrd")
    assert load_nrrd("out.nrrd")[0].shape == (2, 2, 2)


def test_a_label_that_is_no_segment_is_not_lost():
    header = nrrd.read_header(save("in.seg.nrrd", [("a", 1, phantom() == 1)]))
    nrrd.write("in.seg.nrrd", phantom()[None], header)
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", "0.5,0,0", "--label", 3)
    expected = phantom()
    expected[5:8, 0, 2] = 3
    assert np.array_equal(load_nrrd("out.seg.nrrd")[0], expected)


def test_a_segmentation_has_no_level():
    refuse(
        "distance",
        with_reference("0;1;0;1;0;1"),
        "out.nrrd",
        "--level",
        0.5,
        error=["segmentation", "--level"],
        status=2,
    )


def test_a_margin_keeps_the_unit():
    voxels, header = nrrd.read(save("in.seg.nrrd", [("a", 1, phantom() == 2)]))
    nrrd.write("in.seg.nrrd", voxels, header | {"space units": ["microns"] * 3})
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", "0.0005,0,0")
    assert nrrd.read_header("out.seg.nrrd")["space units"] == ["um"] * 3
    assert np.array_equal(read("out.seg.nrrd")[0]["a"], distance_to(phantom() == 2, SPACING) <= 0.5)
