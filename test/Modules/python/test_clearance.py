"""The command `clearance`."""

import csv
import io
import json
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
import tifffile
from images import NAMES, nifti, nrrd_fields, phantom, placement, save_named, save_nrrd
from programs import refuse, succeed
from scipy.spatial.distance import cdist
from scores import block


def report(*arguments, warning=()):
    return json.loads(succeed("clearance", *arguments, "--format", "json", warning=warning))


def rows(*arguments):
    return report(*arguments)["labels"]


def least_distance(one, other, matrix):
    """Between the crossings of two masks."""

    def crossings(mask):
        points = np.concatenate([np.argwhere(np.diff(mask, axis=k)) + np.eye(3)[k] / 2 for k in range(3)])
        return points @ matrix[:3, :3].T

    return cdist(crossings(one), crossings(other)).min()


def save_row(name, values, spacing=1, **fields):
    nrrd.write(name, np.array(values, "u1")[:, None, None], nrrd_fields(np.diag([spacing, 1, 1, 1.0])) | fields)
    return name


def save_layers(name, *layers):
    """Each layer is a dict of masks by name."""
    voxels = np.zeros((len(layers), *phantom().shape), "u1")
    header = nrrd_fields() | {"kinds": ["list"] + ["domain"] * 3}
    header["space directions"] = np.vstack([np.full(3, np.nan), header["space directions"]])
    parts = [(layer, value, *part) for layer, some in enumerate(layers) for value, part in enumerate(some.items(), 1)]
    for index, (layer, value, label, mask) in enumerate(parts):
        voxels[layer][mask] = value
        fields = {"ID": index, "Name": label, "Layer": layer, "LabelValue": value}
        header |= {f"Segment{index}_{key}": str(text) for key, text in fields.items()}
    nrrd.write(name, voxels, header)


def test_the_table_has_a_row_for_each_other_label(backend):
    save_row("row.nrrd", [1, 1, 2, 0, 0, 3], 2)
    note, *lines = succeed("clearance", "row.nrrd", "--label", 1, "--margin", 4, "--backend", backend).splitlines()
    assert "From label 1." in note and "margin is 4 mm" in note
    header, touching, apart = (line.replace(" name ", " ").split() for line in lines)
    assert dict(zip(header, touching, strict=True))["distance"] == "0.000000"
    found = dict(zip(header, apart, strict=True))
    assert [found[name] for name in ("label", "distance", "overlap_voxels", "share_under_margin", "x", "unit")] == [
        "3",
        "6.000000",
        "0",
        "0.000000",
        "3.000000",
        "mm",
    ]


def test_places_lie_in_space_on_a_sheared_grid(backend):
    matrix, labels = placement(), phantom()
    matrix[1, 2] += 1.3
    nrrd.write("tilted.nrrd", labels, nrrd_fields(matrix))
    found = rows("tilted.nrrd", "--label", 1, "--backend", backend)
    assert [row["label"] for row in found] == [2, 3]
    for row in found:
        assert row["distance"] == pytest.approx(least_distance(labels == 1, labels == row["label"], matrix))
        assert np.linalg.norm(np.subtract(row["place"]["point"], row["other_place"]["point"])) == pytest.approx(
            row["distance"]
        )
        assert row["other_place"]["point"] == pytest.approx((matrix @ [*row["other_place"]["index"], 1])[:3])
    in_voxels = rows("tilted.nrrd", "--label", 1, "--sampling", 1)[0]["distance"]
    assert in_voxels == pytest.approx(least_distance(labels == 1, labels == 2, np.eye(4)))


def test_csv_has_the_columns_as_released_and_the_numbers_of_json():
    save_named("organs.nii.gz")
    arguments = ("organs.nii.gz", "--label", "liver", "--to", "lymph node, left,1", "--quantiles", "0.25,1")
    lines, found = (
        list(csv.DictReader(io.StringIO(succeed("clearance", *arguments, "--format", "csv")))),
        report(*arguments),
    )
    figures = ["distance", "overlap_ml", "signed_minimum", "signed_q25", "signed_q100", "share_under_margin"]
    places = [prefix + axis for prefix in ("", "other_", "signed_minimum_") for axis in "ijkxyz"]
    assert list(lines[0]) == ["label", "name", *figures, "unit", "overlap_voxels", *places]
    assert [line["name"] for line in lines] == [NAMES[3], NAMES[1]]
    assert (found["from"], found["unit"]) == ({"label": 2, "name": "liver"}, "mm")
    for line, row in zip(lines, found["labels"], strict=True):
        np.testing.assert_array_equal([float(line[name]) for name in figures], [float(row[name]) for name in figures])
        assert [float(line["other_" + axis]) for axis in "xyz"] == row["other_place"]["point"]


def test_an_ablation_margin_needs_no_label_for_a_mask_and_takes_a_cropped_zone():
    shape, matrix = (20, 20, 20), np.diag([1, 1, 2, 1.0])
    matrix[:3, 3] = 5
    nrrd.write("tumour.nrrd", block(shape, 8, 3, 255), nrrd_fields(matrix))
    matrix[:3, 3] += (6, 4, 10)
    nrrd.write("zone.nrrd", np.ones((9, 11, 9), "u1"), nrrd_fields(matrix))
    (row,) = rows("tumour.nrrd", "zone.nrrd", "--inside", "--margin", "0.3cm")
    assert (row["distance"], row["overlap_voxels"], row["signed_minimum"]) == (0, 27, 2)
    assert row["overlap_ml"] == pytest.approx(0.054)
    # Under 3 mm lie the face towards low x, and the first third of the four faces that meet it.
    assert row["share_under_margin"] == pytest.approx((18 + 2 * 6 + 2 * 3) / 90)
    assert rows("tumour.nrrd", "zone.nrrd")[0]["signed_q95"] == -2


@pytest.mark.parametrize("first_slice", [3, 5])
def test_masks_that_are_cropped_to_their_boxes_give_the_margin_of_the_whole_images(first_slice):
    boxes = {"tumour": np.s_[12:18, 12:18, 5:10], "zone": np.s_[6:24, 6:24, first_slice:13]}
    for name, box in boxes.items():
        mask, matrix = np.zeros((30, 30, 20), "u1"), np.diag([1, 1, 2.5, 1])
        mask[box] = 1
        mask[6, 6, first_slice] = 0
        nrrd.write(f"{name}.nrrd", mask, nrrd_fields(matrix))
        matrix[:, 3] = matrix @ [*(side.start for side in box), 1]
        nrrd.write(f"cropped_{name}.nrrd", mask[box], nrrd_fields(matrix))
    options = ("--inside", "--margin", 5)
    whole = succeed("clearance", "tumour.nrrd", "zone.nrrd", *options)
    assert succeed("clearance", "cropped_tumour.nrrd", "cropped_zone.nrrd", *options) == whole
    assert rows("tumour.nrrd", "zone.nrrd", *options)[0]["signed_minimum"] == (5 - first_slice) * 2.5


def test_a_margin_at_the_images_edge_gets_a_warning():
    files = save_row("tumour.nrrd", [0, 1, 0, 0]), save_row("zone.nrrd", [1, 1, 1, 0])
    succeed("clearance", *files)
    succeed("clearance", *files, "--inside", warning=["margin there is unknown", "uncropped"])


@pytest.mark.parametrize(
    ("zone", "options", "minimum", "x"),
    [
        ([0, 1, 1, 1, 0, 0, 0, 0, 0], ["--inside"], -2, 5.5),
        ([0, 0, 0, 0, 0, 1, 1, 1, 0], [], -1, 5.5),
        ([0, 0, 0, 0, 0, 0, 0, 1, 0], [], 1, 5.5),
        ([0, 0, 0, 0, 0, 0, 0, 1, 0], ["--inside"], -5, 1.5),
    ],
)
def test_the_table_shows_the_place_of_the_signed_minimum(zone, options, minimum, x):
    zone = save_row("zone.nrrd", zone)
    tumour = save_row("tumour.nrrd", [0, 0, 1, 1, 1, 1, 0, 0, 0])
    _, header, line = succeed("clearance", tumour, zone, *options).replace(" name ", " ").splitlines()
    found = dict(zip(header.split(), line.split(), strict=True))
    assert (float(found["signed_minimum"]), float(found["x"])) == (minimum, x)


def test_a_sampling_of_1_counts_voxels_here_and_in_compare():
    fields = nrrd_fields(np.diag([2, 2, 3, 1.0])) | {"space units": ["um"] * 3}
    cube = block((9, 9, 9), 2, 3)
    nrrd.write("a.nrrd", cube, fields)
    nrrd.write("b.nrrd", np.roll(cube, 2, 2), fields)
    files = ("a.nrrd", "b.nrrd", "--sampling", 1)
    found = report(*files, "--inside")
    (row,) = found["labels"]
    assert (found["unit"], row["signed_minimum"], row["overlap_voxels"], row["overlap_ml"]) == ("voxels", -2, 9, "NaN")
    assert row["signed_minimum_place"]["point"][2] == 1.5 * 3
    refuse("clearance", *files, "--margin", "2mm", error=["--margin is 2 mm", "counts voxels"])

    compared = json.loads(succeed("compare", *files, "--format", "json"))
    (row,) = compared["cases"][0]["labels"]
    assert (compared["unit"], compared["settings"]["tolerance"], row["hausdorff"]) == ("voxels", 1, 2)
    assert {value for name, value in row.items() if name.endswith("_ml")} == {"NaN"}
    refuse("compare", *files, "--tolerance", "2mm", error=["is 2 mm", "counts voxels"])


def test_an_empty_mask_in_a_folder_gets_a_warning():
    Path("masks").mkdir()
    for name, values in {"tumour": [1, 0, 0], "liver": [0, 0, 1], "spleen": [0, 0, 0]}.items():
        save_row(f"masks/{name}.nrrd", values)
    found = report("masks", "--label", "tumour", warning=['no row: "spleen"\n'])
    assert [(row["name"], row["distance"]) for row in found["labels"]] == [("liver", 1)]
    assert rows("masks", "--label", "tumour", "--to", "liver") == found["labels"]


def test_segments_may_overlap_in_layers_or_in_a_folder_of_masks():
    labels = phantom()
    masks = {"tumour": labels == 1, "node": labels == 3, "dose": np.roll(labels == 1, 1, 0), "liver": labels == 2}
    save_layers("all.seg.nrrd", dict(list(masks.items())[:2]), dict(list(masks.items())[2:]) | {"none": labels == 9})
    Path("masks").mkdir()
    for name, mask in masks.items():
        nibabel.save(nifti(mask.astype("u1")), f"masks/{name}.nii.gz")
    expected = {name: least_distance(masks["tumour"], masks[name], placement()) for name in ("node", "liver")}
    for source in ("all.seg.nrrd", "masks"):
        found = {row["name"]: row for row in rows(source, "--segment", "tumour")}
        assert {name: row["distance"] for name, row in found.items()} == pytest.approx(expected | {"dose": 0})
        assert (found["dose"]["overlap_voxels"], found["dose"]["label"] is None) == (8, source == "masks")
    refuse("clearance", "all.seg.nrrd", "--label", "none", error=['"none", which is empty in'])
    refuse("clearance", "masks", "--label", 1, error=["have no numbers"])


def test_lengths_are_in_the_files_unit():
    save_row("cells.nrrd", [1, 0, 0, 2], 0.5, **{"space units": ["um"] * 3})
    for margin, share in (("1", 0), ("1.1", 1), ("0.0009mm", 0), ("1100nm", 1)):
        found = report("cells.nrrd", "--label", 1, "--margin", margin)
        assert (found["unit"], found["labels"][0]["distance"]) == ("um", 1)
        assert found["labels"][0]["share_under_margin"] == share
    tifffile.imwrite("cells.tif", np.array([[1, 0, 0, 2], [1, 0, 0, 2]], "u1"))
    assert report("cells.tif", "--label", 1, "--sampling", 3)["labels"][0]["distance"] == 6


def test_without_another_label_there_is_a_warning():
    assert report(save_row("one.nrrd", [0, 1]), warning=["one.nrrd", "no other label"])["labels"] == []


@pytest.mark.parametrize(
    ("arguments", "status", "error"),
    [
        ([], 1, ["has 1, 2, 3", "--label"]),
        (["--label", 7], 1, ["label 7, which is not in", "that has 1, 2, 3"]),
        (["--label", "liver"], 1, ['"liver", which is not in']),
        (["--label", 1, "--to", 2, 7], 1, ["--to names label 7"]),
        (["--label", 1, "--to", 1], 1, ["the structure to measure from"]),
        (["--label", 1, "--to", ""], 2, ["--to"]),
        (["--label", "1,2"], 2, ["--to"]),
        (["--label", 0], 2, ["background"]),
        (["--label", 1, "--margin", -1], 2, ["--margin is -1"]),
        (["--label", 1, "--quantiles", 95], 2, ["0 to 1"]),
        (["--level", 0.5], 2, ["second image"]),
        (["coarse.nrrd", "--label", 1], 1, ["cannot measure from", "coarse.nrrd", "resample", "; IN: ", "; OTHER: "]),
    ],
)
def test_bad_input_is_refused(arguments, status, error):
    nrrd.write("coarse.nrrd", phantom(), nrrd_fields(placement((1, 1, 3))))
    refuse("clearance", save_nrrd("labels.nrrd", phantom()), *arguments, status=status, error=error)
