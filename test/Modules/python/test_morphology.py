"""`open` and `close`."""

from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
from images import load_nrrd, of_row, phantom, placement, save_named, save_nrrd, save_on
from programs import refuse, succeed
from segment_files import read, save
from shapes import ball, blobs, closed, opened, tilted

BOTH = pytest.mark.parametrize("command", ["open", "close"])
LABELS = blobs(5)
BALL = ball(placement(), 2)


def changed(command, labels, label, structure):
    """One label changes, and a closing takes only background."""
    mask = labels == label
    if command == "open":
        return np.where(mask & ~opened(mask, structure), 0, labels)
    return np.where((labels == 0) & closed(mask, structure), label, labels)


@pytest.mark.parametrize(
    ("command", "values", "expected"),
    [
        ("close", [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0], [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0]),
        ("close", [0, 1, 1, 0, 1, 1, 0, 0, 0, 2], [0, 1, 1, 1, 1, 1, 0, 0, 0, 2]),
        ("open", [0, 1, 1, 1, 0, 2, 2, 0], [0, 1, 1, 1, 0, 0, 0, 0]),
    ],
)
def test_rows(command, values, expected, backend):
    assert of_row(command, values, "--mm", 1, "--backend", backend) == expected


@BOTH
@pytest.mark.parametrize(
    ("mm", "radii"),
    [("2", 2), ("0.2cm", 2), ("1.6 0.8 2", (1.6, 0.8, 2)), ("Y=1500um,x=1mm", (1, 1.5, 0)), ("0", 0)],
)
def test_a_ball_or_an_ellipsoid(command, mm, radii, backend):
    succeed(command, save_nrrd("in.nrrd", LABELS), "out.nrrd", "--mm", *mm.split(), "--label", 2, "--backend", backend)
    voxels, matrix = load_nrrd("out.nrrd")
    assert voxels.dtype == LABELS.dtype
    assert np.array_equal(voxels, changed(command, LABELS, 2, ball(placement(), radii)))
    assert np.array_equal(voxels, LABELS) == (mm == "0")
    np.testing.assert_allclose(matrix, placement(), atol=1e-9)


@BOTH
def test_a_tilted_grid(command, backend):
    labels = np.kron(blobs(6, (11, 9, 5), 1), np.ones((4, 4, 2), "u1"))
    succeed(command, save_on(tilted(), labels), "out.nrrd", "--mm", 2.7, "--backend", backend)
    assert np.array_equal(load_nrrd("out.nrrd")[0], changed(command, labels, 1, ball(tilted(), 2.7)))


def test_the_radius_is_converted_to_the_files_unit():
    save_nrrd("in.nrrd", LABELS, space_units=["um"] * 3)
    succeed("close", "in.nrrd", "out.nrrd", "--mm", 0.002, "--label", 1)
    assert np.array_equal(load_nrrd("out.nrrd")[0], changed("close", LABELS, 1, BALL))


@BOTH
def test_labels_are_chosen_by_name_and_keep_their_names(command):
    succeed(
        command, save_named("in.nii", labels=LABELS), "out.nii", "--mm", 2, "--label", "liver", "--preview", "a.png"
    )
    result = nibabel.load("out.nii")
    assert np.array_equal(result.get_fdata(), changed(command, LABELS, 2, BALL))
    assert b"spleen" in Path("out.nii").read_bytes()
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_another_background():
    assert of_row("close", [9, 0, 9, 0, 9, 9], "--mm", 1, "--background", 9) == [9, 0, 0, 0, 9, 9]
    assert of_row("open", [9, 0, 9, 0, 0, 0], "--mm", 1, "--background", 9) == [9, 9, 9, 0, 0, 0]


@BOTH
@pytest.mark.parametrize("layers", [1, 2])
@pytest.mark.parametrize("chosen", ["a,b,c,none", "b", "none"])
def test_each_segment_is_its_own_mask(command, layers, chosen):
    masks = {"a": LABELS == 1, "b": LABELS == 2, "none": LABELS > 9}
    masks["c"] = blobs(7) == 1 if layers == 2 else LABELS > 9
    first = [("a", 1, masks["a"]), ("b", 2, masks["b"]), ("none", 3, masks["none"])]
    parts = [first, [("c", 1, masks["c"])]] if layers == 2 else [[*first, ("c", 4, masks["c"])]]
    save("in.seg.nrrd", *parts, shape=LABELS.shape)
    warning = ["nothing changes"] if chosen == "none" else ()
    succeed(command, "in.seg.nrrd", "out.seg.nrrd", "--mm", 2, "--segment", chosen, warning=warning)
    result, change = read("out.seg.nrrd")[0], opened if command == "open" else closed
    for name, mask in masks.items():
        assert np.array_equal(result[name], change(mask, BALL) if name in chosen.split(",") else mask), name


@BOTH
def test_warnings(command):
    succeed(command, save_nrrd("in.nrrd", LABELS), "out.nrrd", "--mm", 1, warning=["along z"])
    succeed(command, save_nrrd("in.nrrd", 0 * LABELS), "out.nrrd", "--mm", 2, warning=["no foreground"])


@BOTH
@pytest.mark.parametrize(
    ("options", "error", "status"),
    [
        ("--mm -1", ["radius -1", "0 or more"], 2),
        ("--mm 1,nan,1", ["radius nan", "finite"], 2),
        ("--mm x=inf", ["radius inf", "finite"], 2),
        ("--mm 1,5", ["2 numbers", "3-D", "with a point"], 2),
        ("--mm 1,1,1,1,1,1", ["6 numbers"], 2),
        ("--mm left=2", ["left", "x, y or z"], 2),
        ("--mm x=2,X=3", ["twice"], 2),
        ("--mm 1,1,5um", ["unit"], 2),
        ("--label 1", ["--mm", "required"], 2),
        ("--mm 2 --label 0", ["label 0 is the background"], 2),
        ("--mm 2 --label 7", ["label 7 is not in the image"], 1),
        ("--mm 2 --label brain", ["brain", "no voxel"], 1),
    ],
)
def test_bad_options(command, options, error, status):
    refuse(command, save_named("in.nii"), "out.nii", *options.split(), error=error, status=status)


def test_a_plane_has_no_z():
    nrrd.write("in.nrrd", phantom()[:, :, 2])
    refuse("close", "in.nrrd", "out.nrrd", "--mm", "z=2", error=["names z", "2-D"], status=2)


@pytest.mark.parametrize("command", [["open", "--mm=2"], ["close", "--mm=2"], ["thickness"]])
def test_an_image_that_does_not_fit_in_memory_is_refused_from_its_header(command):
    Path("in.nrrd").write_text("NRRD0004\ntype: uint8\ndimension: 3\nsizes: 30000 30000 30000\nencoding: gzip\n\n")
    refuse(*command, "in.nrrd", "out.nrrd", error=["30000 x 30000 x 30000", "memory"])
