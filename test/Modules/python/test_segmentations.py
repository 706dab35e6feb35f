"""3D Slicer's segmentation files, as slicerio reads them."""

import csv
import io
import shutil
from pathlib import Path

import nrrd
import numpy as np
import pytest
import slicerio
from images import SPACING, assert_close, distance_to, load_nrrd, nrrd_fields, phantom, save_nrrd
from programs import real_file, refuse, succeed
from scipy import ndimage

SPHERE = "overlapping sphere"


def read(path):
    """Each segment's mask by its name, the spacing, and all that slicerio gives."""
    segmentation = slicerio.read_segmentation(str(path))
    layers = segmentation["voxels"] if segmentation["voxels"].ndim == 4 else segmentation["voxels"][None]
    masks = {part["name"]: layers[part["layer"]] == part["labelValue"] for part in segmentation["segments"]}
    return masks, np.linalg.norm(segmentation["ijkToLPS"][:3, :3], axis=0), segmentation


def save(name, *layers):
    """Each layer is a list of (name, value, mask)."""
    voxels = np.zeros((len(layers), *phantom().shape), "u1")
    header = nrrd_fields() | {"kinds": ["list"] + ["domain"] * 3}
    header["space directions"] = np.vstack([np.full(3, np.nan), header["space directions"]])
    parts = [(layer, *part) for layer, some in enumerate(layers) for part in some]
    for index, (layer, label, value, mask) in enumerate(parts):
        voxels[layer][mask] = value
        fields = {"ID": index, "Name": label, "Layer": layer, "LabelValue": value, "Color": "1 0.5 0"}
        header |= {f"Segment{index}_{key}": str(text) for key, text in fields.items()}
    nrrd.write(name, voxels, header)
    return name


def union(masks):
    return np.any(list(masks), axis=0)


def rows(*arguments, warning=()):
    text = succeed("compare", *arguments, "--format", "csv", warning=warning)
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def scores(a, b, spacing):
    edges = [mask & ~ndimage.binary_erosion(mask) for mask in (a, b)]
    hausdorff = max(distance_to(one, spacing)[other].max() for one, other in (edges, edges[::-1]))
    return pytest.approx((2 * (a & b).sum() / (a.sum() + b.sum()), hausdorff), rel=1e-6)


def scored(row):
    return float(row["dice"]), float(row["hausdorff"])


@pytest.fixture
def overlap():
    return real_file("slicer_overlap.seg.nrrd")


@pytest.fixture(params=["slicer_single.seg.nrrd", "slicer_overlap.seg.nrrd"])
def either(request):
    return real_file(request.param)


def test_all_segments_together_whatever_the_name(either, backend):
    masks, spacing, segmentation = read(either)
    succeed("distance", shutil.copy(either, "plain.nrrd"), "out.nrrd", "--backend", backend)
    voxels, matrix = load_nrrd("out.nrrd")
    assert_close(voxels, distance_to(union(masks.values()), spacing))
    np.testing.assert_allclose(matrix, segmentation["ijkToLPS"], atol=1e-9)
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
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 2)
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
    succeed("margin", either, "out.seg.nrrd", "--mm", 12, "--backend", backend, *options)
    grown, _, after = read("out.seg.nrrd")

    assert after["voxels"].shape == before["voxels"].shape
    np.testing.assert_allclose(after["ijkToLPS"], before["ijkToLPS"], atol=1e-9)
    for old, new in zip(before["segments"], after["segments"], strict=True):
        assert new | {"extent": None} == old | {"extent": None}
        assert {"name", "color"} <= new.keys()
        inside = tuple(slice(low, high + 1) for low, high in np.reshape(new["extent"], (3, 2)))
        assert grown[new["name"]][inside].sum() == grown[new["name"]].sum()

        to_layer = distance_to(
            union(masks[part["name"]] for part in before["segments"] if part["layer"] == old["layer"]), spacing
        )
        own = distance_to(masks[old["name"]], spacing)
        assert (own <= np.minimum(to_layer + 1e-4, 12.001))[grown[old["name"]]].all()
        layer = union(grown[part["name"]] for part in after["segments"] if part["layer"] == old["layer"])
        assert np.array_equal(layer, to_layer <= 12 * (1 + 1e-5))


def test_a_margin_of_one_segment_leaves_the_others(overlap):
    masks, spacing, _ = read(overlap)
    succeed("margin", overlap, "out.seg.nrrd", "--mm=-12", "--segment", SPHERE)
    masks[SPHERE] = distance_to(~masks[SPHERE], spacing) > 12 * (1 + 1e-5)
    assert masks[SPHERE].any()
    assert all(np.array_equal(mask, masks[name]) for name, mask in read("out.seg.nrrd")[0].items())


def test_formats_that_lose_segments(overlap):
    refuse("margin", overlap, "out.nii", "--mm", 12, error=["2 layers", ".seg.nrrd"])
    succeed("margin", real_file("slicer_single.seg.nrrd"), "out.nii", "--mm", 12, warning=["names and colours"])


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
    succeed("margin", overlap, "grown.seg.nrrd", "--mm", 12)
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
