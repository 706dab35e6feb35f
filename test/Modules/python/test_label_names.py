"""The names that a NIfTI extension gives labels. nibabel and ElementTree write and read them here."""

import struct
from pathlib import Path
from xml.etree import ElementTree

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
from images import NAMES, SPACING, assert_close, distance_to, label_table, nifti, phantom, save_named
from programs import real_file, refuse, succeed
from scores import rows


def labels_in(name):
    """Takes the same path as TotalSegmentator's reader, which looks only at the first extension."""
    root = ElementTree.fromstring(nibabel.load(name).header.extensions[0].get_content())
    assert root.tag == "CaretExtension"
    return {int(label.get("Key")): label for label in root.findall("VolumeInformation/LabelTable/Label")}


def names_in(name):
    return {key: label.text for key, label in labels_in(name).items()}


def voxels_of(name):
    return np.asanyarray(nibabel.load(name).dataobj)


def assert_chooses(name, option, text, numbers, warning=()):
    succeed("distance", name, "map.nrrd", option, text, warning=warning)
    assert_close(nrrd.read("map.nrrd")[0], distance_to(np.isin(phantom(), numbers), SPACING))


def test_total_segmentators_liver_is_label_5():
    organs = real_file("named_organs.nii.gz")
    liver = voxels_of(organs) == 5
    succeed("distance", organs, "map.nii.gz", "--label", "liver")
    assert_close(voxels_of("map.nii.gz"), distance_to(liver, 3))
    assert not nibabel.load("map.nii.gz").header.extensions

    succeed("margin", organs, "grown.nii.gz", "--mm", 3, "--label", "liver", "--overwrite", warning=["cut off"])
    assert np.array_equal(voxels_of("grown.nii.gz") == 5, distance_to(liver, 3) <= 3)
    assert names_in("grown.nii.gz") == names_in(organs)
    for key, label in labels_in(organs).items():
        kept = labels_in("grown.nii.gz")[key]
        assert all(float(kept.get(part)) == float(label.get(part)) for part in ("Red", "Green", "Blue", "Alpha"))


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("in.nii", nibabel.Nifti1Image),
        ("in.nii.gz", nibabel.Nifti2Image),
        ("in.hdr", nibabel.Nifti1Pair),
        ("in.img.gz", nibabel.Nifti2Pair),
    ],
)
def test_the_table_is_found_among_other_extensions(name, kind, order):
    others = [(6, b"a comment" * 500), (4, b"<AFNI_attributes/>"), (30, b"<CaretExtension/>")]
    save_named(
        name, *others, (30, label_table(NAMES)), (6, b"more"), labels=phantom().astype("i2"), kind=kind, order=order
    )
    assert nibabel.load(name).header.endianness == order
    assert_chooses(name, "--label", "liver", [2])


def test_names_and_numbers_mix():
    save_named("in.nii")
    assert_chooses("in.nii", "--label", "liver, 3", [2, 3])
    assert_chooses("in.nii", "--segment", "lymph node, left,spleen", [1, 3])
    succeed("nearest", "in.nii", "out.nii", "--label", "liver")
    assert np.all(voxels_of("out.nii") == 2)
    succeed("margin", "in.nii", "named.nii", "--mm", "liver=2", "--pad")
    succeed("margin", "in.nii", "numbered.nii", "--mm", "2=2", "--pad")
    assert Path("named.nii").read_bytes() == Path("numbered.nii").read_bytes()
    assert np.sum(voxels_of("named.nii") == 2) > np.sum(phantom() == 2)


def test_wrong_names_are_refused():
    save_named("in.nii")
    nibabel.save(nifti(phantom()), "plain.nii")
    refuse("distance", "in.nii", "out.nii", "--label", "Liver", error=['"Liver"', "in.nii", '"spleen", "liver"'])
    refuse("distance", "in.nii", "out.nii", "--label", "brain", error=['"brain" is label 9', "no voxel", '"liver"'])
    refuse("distance", "in.nii", "out.nii", "--label", 9, error=["label 9 is not in the image"])
    refuse("distance", "plain.nii", "out.nii", "--label", "liver", error=["plain.nii", "holds no names"])
    refuse("distance", "in.nii", "out.nii", "--label", "liver", "--level", 1, error=["--level"], status=2)
    refuse("margin", "in.nii", "out.nii", "--mm", "1=1", "--label", "liver", error=["leave --label"], status=2)
    save_named("zero.nii", (30, label_table({0: "air"} | NAMES)))
    refuse("margin", "zero.nii", "out.nii", "--mm", 1, "--label", "air", error=["0 is the background"], status=2)


@pytest.mark.parametrize("name", ["out.nii", "out.nii.gz", "out.hdr", "out.img.gz"])
@pytest.mark.parametrize("code", [0, 30])
def test_a_nifti_output_keeps_the_names_as_text(name, code):
    names = {1: "a & <b> ]] \"c\" 'd'", 2: "Leberkapsel äußere 肝", -7: "</Label>"}
    save_named("in.nii", (6, b"a comment"), (code, label_table(names)))
    succeed("margin", "in.nii", name, "--mm", 0)
    assert names_in(name) == names
    assert np.array_equal(voxels_of(name), phantom())
    assert np.array_equal(sitk.GetArrayFromImage(sitk.ReadImage(name)).T, phantom())
    assert_chooses(name, "--label", names[2], [2])


@pytest.mark.parametrize("name", ["out.nii", "out.nii.gz"])
def test_a_table_may_be_larger_than_a_compressed_block(name):
    names = {key: f"cell {key:0200}" for key in range(1, 9000)}
    succeed("margin", save_named("in.nii", (0, label_table(names))), name, "--mm", 0)
    assert names_in(name) == names
    assert np.array_equal(voxels_of(name), phantom())


@pytest.mark.parametrize("name", ["out.nrrd", "out.nhdr", "out.seg.nrrd"])
def test_the_names_pass_through_a_nrrd(name):
    names = NAMES | {1: "a:=b \\n ü"}
    succeed("margin", save_named("in.nii", (0, label_table(names))), name, "--mm", 0)
    voxels, header = nrrd.read(name)
    assert np.array_equal(voxels, phantom())
    prefix = "Segment1" if ".seg" in name else "Label2"
    assert (header[f"{prefix}_Name"], header[f"{prefix}_Color"]) == ("liver", "1 0.5 0.25")
    succeed("margin", name, "back.nii", "--mm", 0)
    assert names_in("back.nii") == names


def test_a_line_break_in_a_name_cannot_break_a_header():
    broken = label_table(NAMES).replace(b"<![CDATA[spleen]]>", b"a&#13;type: float&#10;&#10;b")
    succeed("margin", save_named("in.nii", (0, broken)), "out.nrrd", "--mm", 0)
    assert np.array_equal(nrrd.read("out.nrrd")[0], phantom())
    assert_chooses("out.nrrd", "--label", "liver", [2])


def test_slicer_loads_the_names_and_the_labels_without_one(app):
    from slicer_app import points_of, segments_of

    save_named("in.nii", (0, label_table({0: "air", 2: "liver", 9: "brain"})))
    succeed("margin", "in.nii", "out.seg.nrrd", "--mm", 0)
    segments = list(segments_of(app.load("out.seg.nrrd")))
    assert [points_of(segment).shape[1] for segment in segments] == [np.sum(phantom() == key) for key in (1, 2, 3, 9)]
    assert [segment.GetName() for segment in segments[1::2]] == ["liver", "brain"]


def test_a_segmentations_names_reach_a_nifti():
    source = real_file("slicer_single.seg.nrrd")
    header = nrrd.read_header(str(source))
    succeed("margin", source, "out.nii.gz", "--mm", -12)
    expected = {int(header[f"Segment{at}_LabelValue"]): header[f"Segment{at}_Name"] for at in range(7)}
    assert names_in("out.nii.gz") == expected
    assert labels_in("out.nii.gz")[1].get("Red") == header["Segment0_Color"].split()[0]


def test_bytes_that_xml_cannot_hold_are_spelled_out():
    header = b"NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 1\nencoding: ascii\nSegment0_Name:=a\x01\xe9\xef\xbf\xbf"
    Path("in.seg.nrrd").write_bytes(header + b"\n\n0 1\n")
    succeed("margin", "in.seg.nrrd", "out.nii", "--mm", 0)
    assert names_in("out.nii") == {1: r"a\x01\xe9\xef\xbf\xbf"}


def test_only_the_inputs_labels_keep_names():
    save_named("in.nii")
    for command in (["distance"], ["nearest", "--output", "index"], ["margin", "--mm", 0, "--level", 1.5]):
        succeed(command[0], "in.nii", "out.nii", *command[1:])
        assert not nibabel.load("out.nii").header.extensions
    succeed("nearest", "in.nii", "out.nii")
    assert names_in("out.nii") == NAMES
    succeed("nearest", "in.nii", "out.mha", warning=["out.mha", "names and colours", ".nii"])


def test_names_leave_a_label_maps_margins_as_they_are():
    save_named("named.nii", (0, label_table(NAMES | {1: "left"})))
    nibabel.save(nifti(phantom()), "plain.nii")
    for margin, warning in ((4, "cut off"), ("left=2", 'takes "left" for a direction')):
        succeed("margin", "named.nii", "named.seg.nrrd", "--mm", margin, warning=[warning])
        succeed("margin", "plain.nii", "plain.seg.nrrd", "--mm", margin, warning=["margin"])
        assert np.array_equal(nrrd.read("named.seg.nrrd")[0], nrrd.read("plain.seg.nrrd")[0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (label_table(NAMES)[:300], "not valid at line"),
        (label_table(NAMES).replace(b"liver", b"l\xe9ver"), "not valid at line 2"),
        (label_table(NAMES).replace(b'Key="2"', b'Key="two"'), 'the Key of "liver" is "two"'),
        (label_table(NAMES).replace(b'Key="2"', b'Key="1"'), 'both "spleen" and "liver"'),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><CaretExtension>&b;</CaretExtension>', "entities"),
    ],
    ids=["cut", "latin-1", "key", "twice", "entity"],
)
def test_a_malformed_table_only_loses_the_names(content, cause):
    save_named("in.nii", (0, content))
    assert_chooses("in.nii", "--label", 2, [2], warning=["in.nii", "label table", cause])
    refuse("distance", "in.nii", "out.nii", "--label", "spleen", error=["label table", cause])


@pytest.mark.parametrize("size", [0, -16, 7, 2**31 - 1])
def test_an_extension_of_a_wrong_size_is_passed_over(size):
    content = bytearray(Path(save_named("in.nii", (6, b"x" * 2000), (0, label_table(NAMES)))).read_bytes())
    struct.pack_into("<i", content, 352, size)
    Path("in.nii").write_bytes(content)
    assert_chooses("in.nii", "--label", 2, [2])


def dices(*arguments, warning=()):
    return [(row["label"], row["name"], row["dice"]) for row in rows(*arguments, warning=warning)]


def test_compare_gives_total_segmentators_names():
    organs = real_file("named_organs.nii.gz")
    present = np.unique(voxels_of(organs))[1:]
    assert dices(organs, organs) == [(key, names_in(organs)[key], 1) for key in present]
    assert dices(organs, organs, "--label", "liver") == [(5, "liver", 1)]


def test_one_label_maps_names_serve_both():
    save_named("named.nii")
    nibabel.save(nifti(phantom()), "plain.nii")
    for files in (("named.nii", "plain.nii"), ("plain.nii", "named.nii")):
        assert dices(*files) == [(key, NAMES[key], 1) for key in (1, 2, 3)]
        (row,) = rows(*files, "--label", "liver", "--tolerance", "liver=3")
        assert (row["label"], row["dice"], row["tolerance"]) == (2, 1, 3)
        refuse("compare", *files, "--label", "heart", error=['"heart"', "named.nii", '"liver"'])
    (row,) = rows("named.nii", "named.nii", "--level", 1.5)
    assert row["label"] == 1 and not row["name"]


def test_label_maps_pair_by_number_whatever_they_call_a_label():
    save_named("english.nii")
    save_named("german.nii", (0, label_table({1: "Milz", 2: "Leber"})))
    succeed("margin", "german.nii", "german.seg.nrrd", "--mm", 0)
    for other in ("german.nii", "german.seg.nrrd"):
        found = dices("english.nii", other, warning=["by number", '"spleen"', '"Milz"'])
        assert found == [(key, NAMES[key], 1) for key in (1, 2, 3)]


def test_label_maps_that_number_a_name_differently_pair_by_name_with_a_warning():
    save_named("truth.nii")
    swapped = np.array([0, 2, 1, 3], "u1")[phantom()]
    save_named("guess.nii", (0, label_table(NAMES | {1: "liver", 2: "spleen"})), labels=swapped)
    found = dices("truth.nii", "guess.nii", warning=["by name", '"liver" is label 2', "--label"])
    assert found == [(key, NAMES[key], 1) for key in (1, 2, 3)]
    assert dices("truth.nii", "guess.nii", "--label", "liver") == [(2, "liver", 1)]
    assert dices("truth.nii", "guess.nii", "--label", "1,2") == [(1, "spleen", 0), (2, "liver", 0)]


def test_a_named_label_map_pairs_with_a_folder_of_masks():
    for folder in ("truth/a", "guess"):
        Path(folder).mkdir(parents=True)
    for key in (1, 2):
        nibabel.save(nifti((phantom() == key).astype("u1")), f"truth/a/{NAMES[key]}.nii.gz")
    save_named("guess/a.nii", labels=phantom() * (phantom() < 3))
    assert sorted(found[1:] for found in dices("truth", "guess")) == [("liver", 1), ("spleen", 1)]
