"""Margins by axis, by side and by label, and what the image cannot hold of them."""

import nibabel
import nrrd
import numpy as np
import pytest
import tifffile
from images import nrrd_fields
from programs import refuse, succeed

MIDDLE = (6, 6, 6)


def save_dot(name="in.nrrd", diagonal=(1, 1, 1)):
    dot = np.zeros((13, 13, 13), "u1")
    dot[MIDDLE] = 1
    nrrd.write(name, dot, nrrd_fields(np.diag([*diagonal, 1.0])))
    return dot


def save_row(values, *names):
    fields = {}
    for at, name in enumerate(names):
        fields |= {f"Segment{at}_Name": name, f"Segment{at}_LabelValue": str(at + 1)}
    nrrd.write("in.nrrd", np.array(values, "u1").reshape(-1, 1, 1), nrrd_fields(np.eye(4)) | fields)


def margin(mm, *options, warning=()):
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", mm, *options, warning=warning)
    return nrrd.read("out.nrrd")[0]


def reach(voxels):
    """How far the foreground lies before and after the middle, on each axis."""
    offsets = np.argwhere(voxels) - MIDDLE
    return list(zip(-offsets.min(0), offsets.max(0), strict=True))


def test_an_axis_that_is_left_out_does_not_move(backend):
    save_dot(diagonal=(1, 1, 2))
    x, y, z = np.indices((13, 13, 13)) - 6
    expected = (y == 0) & ((x / 3) ** 2 + (2 * z / 10) ** 2 <= 1 + 1e-9)
    assert np.array_equal(margin("x=3,z=10", "--backend", backend), expected)


@pytest.mark.parametrize(
    ("diagonal", "expected"), [((1, 1, 1), [(5, 2), (0, 0), (0, 3)]), ((-1, 1, -1), [(2, 5), (0, 0), (3, 0)])]
)
def test_named_sides_follow_the_patient(diagonal, expected):
    save_dot(diagonal=diagonal)
    assert reach(margin("left=2,right=5,Superior=3")) == expected


def test_each_label_has_its_own_margin(backend):
    save_row([0, 1, 0, 0, 0, 0, 0, 2])
    grown = margin("1=1,2=3", "--backend", backend, warning=["cut off"])
    assert grown.ravel().tolist() == [1, 1, 1, 0, 2, 2, 2, 2]


def test_a_label_without_a_margin_stays():
    save_row([0, 0, 1, 0, 0, 2, 0])
    assert margin("1=2").ravel().tolist() == [1, 1, 1, 1, 1, 2, 0]
    save_row([0, 1, 1, 1, 0, 2, 2, 2, 0])
    assert margin("2=-1").ravel().tolist() == [0, 1, 1, 1, 0, 0, 2, 0, 0]


def test_segments_have_margins_by_name():
    save_row([0, 1, 0, 0, 0, 0, 2, 0, 0], "liver", "right lung")
    assert margin("liver=1,right lung=2").ravel().tolist() == [1, 1, 1, 0, 2, 2, 2, 2, 2]
    refuse("margin", "in.nrrd", "new.nrrd", "--mm", "lver=1", error=['"lver"', '"liver"', "left, right"])
    refuse("margin", "in.nrrd", "new.nrrd", "--mm", "liver=1,1=2", error=["its name and its number"])


@pytest.mark.parametrize(
    ("margins", "cyst"), [("liver=1,cyst=2", [0, 1, 1, 1, 1, 1, 0]), ("liver=1", [0, 0, 0, 1, 0, 0, 0])]
)
def test_overlapping_segments_have_their_own_margins(margins, cyst):
    fields = nrrd_fields(np.eye(4)) | {"kinds": ["list"] + 3 * ["domain"]}
    fields["space directions"] = np.vstack([[np.nan] * 3, np.eye(3)])
    for at, name in enumerate(("liver", "cyst")):
        fields |= {f"Segment{at}_Name": name, f"Segment{at}_LabelValue": "1", f"Segment{at}_Layer": str(at)}
    nrrd.write("in.nrrd", np.array(2 * [[0, 0, 0, 1, 0, 0, 0]], "u1").reshape(2, 7, 1, 1), fields)
    assert margin(margins).reshape(2, 7).tolist() == [[0, 0, 1, 1, 1, 0, 0], cyst]


def test_a_segment_that_is_named_like_a_side_is_not_guessed_at():
    save_row([0, 1, 0, 2, 0], "left", "right")
    refuse("margin", "in.nrrd", "out.nrrd", "--mm", "left=1", error=["also a segment", "number"])


def test_axes_and_sides_do_not_mix():
    save_dot()
    refuse("margin", "in.nrrd", "out.nrrd", "--mm", "x=1,left=2", error=["--mm", "both axes and sides"], status=2)


@pytest.mark.parametrize("name", ["stack.tif", "analyze.hdr", "spaceless.nrrd", "codeless.nii"])
@pytest.mark.parametrize("sides", ["1,2,1,1,1,1", "left=2"])
def test_sides_are_refused_where_the_file_does_not_say_where_they_are(name, sides):
    dot = save_dot()
    tifffile.imwrite("stack.tif", dot, imagej=True, metadata={"axes": "ZYX"})
    nibabel.save(nibabel.AnalyzeImage(dot, np.eye(4)), "analyze.hdr")
    nrrd.write("spaceless.nrrd", dot)
    nibabel.save(nibabel.Nifti1Image(dot, None), "codeless.nii")
    refuse("margin", name, "out.nrrd", "--mm", sides, error=["sides", "x=3"])
    succeed("margin", name, "out.nrrd", "--mm", "x=2")
    assert reach(nrrd.read("out.nrrd")[0]) == [(2, 2), (0, 0), (0, 0)]


def test_each_axis_that_cannot_move_is_named():
    save_dot(diagonal=(1, 1, 3))
    assert reach(margin(2, warning=["moves nothing: 2 along z (spacing 3)\n"])) == [(2, 2), (2, 2), (0, 0)]


def test_a_margin_that_the_edge_cuts_off_names_the_way_out():
    save_dot()
    assert reach(margin("x=6,y=7", warning=["cut off", "along y;", "--pad"])) == [(6, 6), (6, 6), (0, 0)]
    assert margin("x=6,y=7", "--pad").shape == (13, 15, 13)
