"""Which pages or samples of a TIFF are its slices, in what order, and how far apart."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import tifffile
from images import SPACING, assert_reads_as, phantom, save_nrrd, unit_of
from programs import refuse, succeed

LABELS = phantom()
STACK = np.ascontiguousarray(LABELS.T)
SAMPLING = ["--sampling", "1,2,3"]


def save_as_colours(stack, **options):
    """As tifffile saves 3 or 4 slices by default."""
    tifffile.imwrite("in.tif", stack, photometric="rgb", planarconfig="separate", **options)
    return "in.tif"


@pytest.mark.parametrize("slices", [3, 4])
@pytest.mark.parametrize("code", ["u1", "u2", "i8", "f4"])
@pytest.mark.parametrize("options", [{}, {"compression": "zlib", "tile": (16, 16)}], ids=str)
def test_labels_that_tifffile_took_for_colours(slices, code, options):
    assert_reads_as(save_as_colours(STACK[:slices].astype(code), **options), LABELS[..., :slices], 1)


def test_bright_planes_may_be_a_picture():
    mask = np.uint8(255) * (STACK[:3] != 0)
    refuse("distance", save_as_colours(mask), "out.nrrd", error=["colours", "--sampling X,Y,Z"])
    assert_reads_as("in.tif", mask.T, (1, 2, 3), SAMPLING)
    assert_reads_as(save_as_colours(mask, metadata={"axes": "ZYX"}), mask.T, 1)
    assert_reads_as(save_as_colours(mask[[2, 2, 2]], metadata={"axes": "SYX"}), mask[2].T, 1)


@pytest.mark.parametrize(
    ("kind", "mode", "depth"),
    [
        ("imagej", {"mode": "grayscale"}, {"spacing": 3}),  # The default of older releases
        ("imagej", {"mode": "composite"}, {"spacing": 3}),  # The default of newer ones
        ("ome", {}, {"PhysicalSizeZ": 3}),
    ],
)
def test_a_stack_whose_axes_tifffile_was_not_told(kind, mode, depth):
    def save(stack, **metadata):
        metadata = mode | metadata
        tifffile.imwrite("in.tif", stack, photometric="minisblack", metadata=metadata, **{kind: True})
        return "in.tif"

    assert_reads_as(save(STACK), LABELS, 1, warning=["taken as slices"])
    refuse("distance", save(STACK[:3]), "out.nrrd", error=["channels", "--sampling X,Y,Z"])
    assert_reads_as("in.tif", LABELS[..., :3], (1, 2, 3), SAMPLING)
    sizes = {"PhysicalSizeX": 1, "PhysicalSizeY": 1} if kind == "ome" else {}
    assert_reads_as(save(STACK[:3], **depth, **sizes), LABELS[..., :3], (1, 1, 3))
    if kind == "imagej":
        refuse("distance", save(STACK, mode="color"), "out.nrrd", error=["channels", "--sampling X,Y,Z"])
        assert_reads_as("in.tif", LABELS, (1, 2, 3), SAMPLING)
        from_imagej = save(STACK, mode="composite", ImageJ="1.54f", spacing=3)  # One slice that was cut from a stack
        refuse("distance", from_imagej, "out.nrrd", error=["channels", "--sampling X,Y,Z"])


def save_with_tiff_data(pages, elements):
    tifffile.imwrite("in.ome.tif", pages, metadata={"axes": "ZYX"})
    tifffile.tiffcomment("in.ome.tif", re.sub("<TiffData[^>]*>", elements, tifffile.tiffcomment("in.ome.tif")))
    return "in.ome.tif"


@pytest.mark.parametrize(
    ("order", "elements"),
    [
        (
            [3, 0, 5, 1, 4, 2],
            "".join(
                f'<TiffData IFD="{page}" FirstZ="{z}" PlaneCount="1"/>' for page, z in enumerate([3, 0, 5, 1, 4, 2])
            ),
        ),
        ([4, 5, 0, 1, 2, 3], '<TiffData IFD="2" PlaneCount="4"/><TiffData FirstZ="4" IFD="0" PlaneCount="2"/>'),
        (range(6), "<TiffData/>"),
    ],
    ids=["planes", "runs", "defaults"],
)
def test_tiff_data_orders_the_planes(order, elements):
    assert np.array_equal(tifffile.imread(save_with_tiff_data(STACK[list(order)], elements)), STACK)
    assert_reads_as("in.ome.tif", LABELS, 1)


@pytest.mark.parametrize(
    ("elements", "cause"),
    [
        ('<TiffData IFD="0" PlaneCount="5"/>', "without a page"),
        ('<TiffData IFD="-1" PlaneCount="1e30"/>', "without a page"),
        ('<TiffData IFD="0" PlaneCount="5"/><TiffData IFD="4" FirstZ="5"/>', "twice"),
    ],
)
def test_tiff_data_that_does_not_fill_the_stack(elements, cause):
    refuse("distance", save_with_tiff_data(STACK, elements), "out.nrrd", error=[cause])


@pytest.mark.parametrize(
    ("axes", "options"),
    [
        ("ZCYX", {"imagej": True}),
        ("CZYX", {"ome": True}),
        ("ZCYX", {"ome": True}),
        ("CZYX", {}),
        ("ZYXS", {"planarconfig": "contig"}),
    ],
    ids=str,
)
def test_a_mask_in_each_channel(axes, options):
    one_hot = np.stack([np.equal(STACK, label) for label in range(4)], axes.replace("S", "C").index("C")).astype("u1")
    tifffile.imwrite("in.tif", one_hot, photometric="minisblack", metadata={"axes": axes}, **options)
    tifffile.imwrite("labels.tif", STACK)
    tifffile.imwrite("other.tif", np.roll(STACK, 1, 1))
    table = succeed("compare", "in.tif", "other.tif", "--channels", "--format", "csv")
    assert table == succeed("compare", "labels.tif", "other.tif", "--format", "csv")


@pytest.mark.parametrize("slices", [3, 6])
def test_the_spacing_that_nnunet_keeps_beside_a_stack(slices):
    mask = np.uint8(255) * (STACK[:slices] != 0)
    tifffile.imwrite("in.tif", mask) if slices > 4 else save_as_colours(mask)
    fields = {"note": 'a "spacing": {', "scan": {"spacing": [9, 9, 9]}, "spacing": SPACING[::-1]}
    Path("in.json").write_text(json.dumps(fields, indent=4))
    assert_reads_as("in.tif", mask.T)
    assert unit_of("read.nrrd") == "mm"


def test_a_json_file_without_a_spacing_changes_nothing():
    tifffile.imwrite("in.tif", STACK)
    Path("in.json").write_text('{"name": "spacing", "scan": {"spacing": [9, 9, 9]}}')
    assert_reads_as("in.tif", LABELS, 1)


def test_a_json_file_that_contradicts_its_tiff():
    tifffile.imwrite("in.tif", STACK, imagej=True, metadata={"axes": "ZYX", "spacing": 7, "unit": "mm"})
    Path("in.json").write_text('{"spacing": [2, 0.75, 5e-1]}')
    assert_reads_as("in.tif", LABELS, warning=["another spacing", "JSON"])


@pytest.mark.parametrize("value", ["[1, 2]", "[1, 2, 0]", "[1, 2, 3, 4]", "[1, 2, 3", "[1, 2, 3,]", '["1", 2, 3]', "2"])
def test_a_bad_spacing_in_a_json_file(value):
    tifffile.imwrite("in.tif", STACK)
    Path("in.json").write_text(f'{{"spacing": {value}}}')
    refuse("distance", "in.tif", "out.nrrd", error=['"spacing"', "z, y"])


@pytest.mark.parametrize(
    "data", [b"{'spacing': (2, 1, 1)}", b"spacing: [2, 1, 1]", '{"spacing": [2]}'.encode("utf-16")]
)
def test_a_spacing_in_a_file_that_is_not_json(data):
    tifffile.imwrite("in.tif", STACK)
    Path("in.json").write_bytes(data)
    refuse("distance", "in.tif", "out.nrrd", error=["in.json", "not valid JSON", '{"spacing": [z, y, x]}'])


def test_an_older_json_file_beside_an_output():
    save_nrrd("in.nrrd", LABELS, space_directions=np.diag(SPACING), space_origin=np.zeros(3))
    for text in ('{"spacing": [9, 9, 9]}', "{'spacing': 9}"):
        Path("out.json").write_text(text)
        succeed("margin", "in.nrrd", "out.tif", "--mm", 0, warning=["older", "out.json"])
    for fields in ({"spacing": SPACING[::-1]}, {"name": "out"}):
        Path("out.json").write_text(json.dumps(fields))
        succeed("margin", "in.nrrd", "out.tif", "--mm", 0)
        assert_reads_as("out.tif", LABELS)


def test_nan_in_json_hides_no_other_field():
    tifffile.imwrite("in.tif", np.stack([STACK, STACK]), metadata={"gain": np.nan})
    refuse("distance", "in.tif", "out.nrrd", error=["hyperstack"])
    tifffile.imwrite("in.tif", STACK)
    Path("in.json").write_text(json.dumps({"gain": np.nan, "limit": -np.inf, "spacing": SPACING[::-1]}))
    assert_reads_as("in.tif", LABELS)


def save_with_description(text):
    tifffile.imwrite("in.tif", STACK[2], description=text, metadata=None)
    return "in.tif"


@pytest.mark.parametrize("unit", [b"\xb5m", b"\xc2\xb5m"], ids=["Latin-1", "UTF-8"])
def test_a_micro_sign_in_a_description(unit):
    sizes = b'PhysicalSizeX="1" PhysicalSizeY="1" PhysicalSizeXUnit="%b" PhysicalSizeYUnit="%b"' % (unit, unit)
    for text in (b"ImageJ=1\nunit=%b\n" % unit, b"<ome:OME><ome:Image><ome:Pixels %b/></ome:Image></ome:OME>" % sizes):
        assert_reads_as(save_with_description(text), LABELS[..., 2], 1)
        assert unit_of("read.nrrd") == "um"


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"\xef\xbb\xbf", b""), (b"", b"\0\0"), (b"", b"\n<!-- \xb5 -- & -->")],
    ids=["BOM", "NUL", "comment"],
)
def test_an_untidy_description_keeps_its_unit(before, after):
    sizes = b'PhysicalSizeX="1" PhysicalSizeY="1" PhysicalSizeXUnit="\xb5m" PhysicalSizeYUnit="\xb5m"'
    ome = b'<?xml version="1.0" encoding="UTF-8"?><!-- Warning --><OME><Image><Pixels %b/></Image></OME>' % sizes
    for text in (b"ImageJ=1\nunit=\xb5m\n", ome):
        assert_reads_as(save_with_description(before + text + after), LABELS[..., 2], 1)
        assert unit_of("read.nrrd") == "um"


def test_an_ome_description_that_is_not_xml():
    save_with_description('<OME><Image Name="a & b"><Pixels PhysicalSizeX="2"/></Image></OME>')
    refuse("distance", "in.tif", "out.nrrd", error=["OME description", "XML"])
