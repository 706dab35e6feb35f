"""NRRD and NIfTI files as pynrrd and nibabel write them, and our outputs as they read them."""

import csv
import gzip
import shutil
import zlib
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
from images import (
    LPS_TO_RAS,
    SPACING,
    assert_close,
    assert_reads_as,
    distance_to,
    load_nrrd,
    nifti,
    nrrd_fields,
    phantom,
    placement,
    save_nrrd,
    unit_of,
)
from programs import refuse, succeed
from shapes import distance_on_grid

LABELS = phantom()
EXPECTED = distance_to(LABELS != 0, SPACING)


def save(name, labels):
    if ".n" in name and ".nii" not in name:
        return save_nrrd(name, labels)
    nifti(labels, nibabel.Nifti1Image if ".nii" in name else nibabel.Nifti1Pair).to_filename(name)
    return name


def load(name):
    if ".n" in name.lower() and ".nii" not in name.lower():
        return load_nrrd(name)
    image = nibabel.load(name)
    for matrix in (image.get_qform(), image.get_sform()) if image.header["qform_code"] else ():
        np.testing.assert_allclose(matrix, image.affine, atol=1e-4)
    return np.asarray(image.dataobj), LPS_TO_RAS @ image.affine


@pytest.mark.parametrize("source", ["in.nrrd", "in.nhdr", "in.nii", "in.nii.gz", "in.hdr", "in.img.gz"])
@pytest.mark.parametrize("target", ["out.nrrd", "out.nhdr", "out.nii", "out.nii.gz", "out.img"])
def test_outputs_lie_on_their_inputs(source, target):
    succeed("distance", save(source, LABELS), target)
    voxels, matrix = load(target)
    assert_close(voxels, EXPECTED)
    np.testing.assert_allclose(matrix, placement(), atol=1e-5)


@pytest.mark.parametrize("suffix", [".NRRD", ".Nrrd", ".NII", ".NII.GZ", ".Nii.gz"])
def test_upper_case_extensions(suffix):
    shutil.move(save("in" + suffix.lower(), LABELS), "MASK" + suffix)
    succeed("distance", "MASK" + suffix, "OUT" + suffix)
    shutil.move("OUT" + suffix, "back" + suffix.lower())
    assert_close(load("back" + suffix.lower())[0], EXPECTED)


def test_an_upper_case_pair():
    save("in.hdr", LABELS)
    shutil.move("in.hdr", "MASK.HDR")
    shutil.move("in.img", "MASK.IMG")
    succeed("distance", "MASK.HDR", "OUT.HDR")
    assert_close(load("OUT.HDR")[0], EXPECTED)


@pytest.mark.parametrize("suffix", [".nrrd", ".nii.gz", ".hdr"])
def test_spaces_and_accents_in_paths(suffix):
    Path("Données d'été 患者").mkdir()
    source, target = (f"Données d'été 患者/{name}{suffix}" for name in ("Müller (2) é", "résultat final"))
    succeed("distance", save(source, LABELS), target)
    assert_close(load(target)[0], EXPECTED)


@pytest.mark.parametrize("encoding", ["raw", "gzip", "ascii"])
def test_a_detached_header_with_crlf(encoding):
    header = Path(save_nrrd("my mask.nhdr", LABELS, encoding=encoding))
    header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
    assert_reads_as(header, LABELS)


@pytest.mark.parametrize("order", ["<", ">"])
@pytest.mark.parametrize("code", ["i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"])
def test_every_type_in_both_byte_orders(order, code):
    labels = LABELS.astype(order + code)
    assert_reads_as(save_nrrd("in.nrrd", labels), LABELS)
    image = nibabel.Nifti1Image(labels, LPS_TO_RAS @ placement(), nibabel.Nifti1Header(endianness=order), dtype=code)
    image.to_filename("in.nii")
    assert nibabel.load("in.nii").header.endianness == order
    assert_reads_as("in.nii", LABELS)


@pytest.mark.parametrize("name", ["in.nrrd", "in.nii"])
def test_labels_that_float64_cannot_tell_apart(name):
    labels = np.where(LABELS != 0, LABELS.astype("u8") + np.uint64(2**63), np.uint64(0))
    assert_reads_as(save(name, labels), labels)
    succeed("margin", name, "out" + name[2:], "--mm", 0.1, warning=["spacing"])
    assert np.array_equal(load("out" + name[2:])[0], labels)


@pytest.mark.parametrize("code", ["u1", "i2", "i4"])
@pytest.mark.parametrize("lowest", [0, -2])
def test_labels_that_nibabel_spread_over_an_integer_type(code, lowest):
    labels = LABELS.astype("f8")
    labels[0, 9, 5] = lowest
    labels[12, 0, 0] = 7
    image = nifti(labels)
    image.set_data_dtype(code)
    image.to_filename("in.nii")
    assert nibabel.load("in.nii").dataobj.slope != 1
    assert_reads_as("in.nii", labels)
    succeed("margin", "in.nii", "out.nii", "--mm", 0.1, warning=["spacing"])
    assert np.array_equal(load("out.nii")[0], labels)


def test_a_scale_and_offset_that_were_set():
    image = nifti(LABELS.astype("i2") + 100)
    image.header.set_slope_inter(2, -200)
    image.to_filename("in.nii")
    assert_reads_as("in.nii", 2 * LABELS)


def test_scaled_probabilities_stay_fractions():
    image = nifti(np.random.default_rng(1).random(LABELS.shape))
    image.set_data_dtype("u1")
    image.to_filename("in.nii")
    refuse("margin", "in.nii", "out.nii", "--mm", 1, error=["whole"])


def test_nan_outside_a_nifti_mask():
    assert_reads_as(save("in.nii", np.where(LABELS != 0, LABELS, np.nan)), LABELS)


@pytest.mark.parametrize("kind", [nibabel.Nifti2Image, nibabel.Nifti2Pair])
def test_nifti_2(kind):
    name = "in.nii.gz" if kind is nibabel.Nifti2Image else "in.hdr"
    nifti(LABELS, kind).to_filename(name)
    assert_reads_as(name, LABELS)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-5)


def test_analyze():
    nibabel.AnalyzeImage(LABELS, np.diag([*SPACING, 1])).to_filename("in.hdr")
    assert_reads_as("in.hdr", LABELS)
    assert np.array_equal(nrrd.read_header("read.nrrd")["space directions"], np.diag(SPACING))  # as ITK places it


def test_names_that_are_wrong_about_compression():
    shutil.move(save("a.nii", LABELS), "plain.nii.gz")
    shutil.move(save("a.nii.gz", LABELS), "zipped.nii")
    for name in ("plain.nii.gz", "zipped.nii"):
        assert_reads_as(name, LABELS)


def test_a_compressed_file_beside_a_plain_namesake():
    save("in.nii", np.ones_like(LABELS))
    assert_reads_as(save("in.nii.gz", LABELS), LABELS)


def test_a_gzip_file_of_several_members():
    whole = Path(save("a.nii", LABELS)).read_bytes()
    Path("in.nii.gz").write_bytes(gzip.compress(whole[:500]) + gzip.compress(whole[500:]))
    assert_reads_as("in.nii.gz", LABELS)


def save_4d(name, labels, kind="list"):
    if name.endswith(".nii"):
        return save(name, labels)
    directions = np.vstack([nrrd_fields()["space directions"], np.full(3, np.nan)])
    return save_nrrd(name, labels, space_directions=directions, kinds=["domain"] * 3 + [kind])


@pytest.mark.parametrize(("name", "kind"), [("in.nii", None), ("in.nrrd", "list"), ("in.nrrd", "time")])
def test_one_time_point(name, kind):
    assert_reads_as(save_4d(name, LABELS[..., None], kind), LABELS)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-5)


@pytest.mark.parametrize("shape", [(1, *LABELS.shape), (*LABELS.shape, 1), (*LABELS.shape, 1, 1)])
def test_a_bare_array_with_one_channel(shape):
    nrrd.write("in.nrrd", LABELS.reshape(shape))
    assert_reads_as("in.nrrd", LABELS, 1)


@pytest.mark.parametrize("command", [["distance"], ["nearest"], ["margin", "--mm=1"], ["compare"]])
def test_time_series_and_channels_are_refused(command):
    series = np.stack([LABELS] * 4, -1)
    nrrd.write("bare.nrrd", series)
    nrrd.write("movie.nrrd", LABELS, {"kinds": ["domain", "domain", "time"]})
    nrrd.write("colours.nrrd", LABELS[:3], {"kinds": ["RGB-color", "domain", "domain"]})
    causes = {
        save_4d("series.nii", series): "4 values a voxel",
        save_4d("series.nrrd", series, "time"): "time series",
        save_4d("list.nrrd", series): "4 values a voxel",
        save("vectors.nii", series[..., None, :]): "4 values a voxel",
        save("plane-series.nii", LABELS[:, :, None]): "6 values a voxel",
        "bare.nrrd": "4 values a voxel",
        save("tables.nii", np.stack([series] * 2, -1)): "13 x 10 x 6 x 4 x 2",
        "movie.nrrd": "time series",
        "colours.nrrd": "3 values a voxel",
    }
    for name, cause in causes.items():
        refuse(*command, name, name if command == ["compare"] else "out.nrrd", error=[name, cause])


@pytest.mark.parametrize("name", ["in.nrrd", "in.nii"])
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_one_slice_is_measured_as_a_plane(name, axis):
    labels = LABELS.take([(9, 6, 2)[axis]], axis)
    plane, spacing = labels.squeeze(axis) != 0, np.delete(SPACING, axis)
    assert_reads_as(save(name, labels), labels)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-5)

    succeed("distance", name, "out.nrrd", "--sampling", "3,4")
    assert_close(load_nrrd("out.nrrd")[0].squeeze(axis), distance_to(plane, (3, 4)))
    succeed("distance", name, "out.nrrd", "--per-label", "--black-border", "--label", 2)
    padded = np.pad(labels.squeeze(axis) == 2, 1)
    assert_close(load_nrrd("out.nrrd")[0].squeeze(axis), distance_to(~padded, spacing)[1:-1, 1:-1])

    nrrd.write("a.nrrd", labels.squeeze(axis), {"spacings": spacing})
    nrrd.write("b.nrrd", np.roll(labels, 1, axis - 1).squeeze(axis), {"spacings": spacing})
    other = save("other" + name[2:], np.roll(labels, 1, axis - 1))
    assert succeed("compare", name, other) == succeed("compare", "a.nrrd", "b.nrrd")


@pytest.mark.parametrize("decimals", [3, 4, 5])
def test_an_orientation_that_was_rounded(decimals):
    image = nifti(LABELS)
    image.set_qform(None, 0)
    image.set_sform(np.round(image.affine, decimals), 2)
    image.header.set_zooms(SPACING)
    image.to_filename("in.nii")
    assert_reads_as("in.nii", LABELS)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=3 * 10.0**-decimals)
    succeed("distance", "in.nii", "out.nii")
    assert np.array_equal(nibabel.load("out.nii").affine, nibabel.load("in.nii").affine)


def test_a_real_shear_is_kept_and_measured():
    matrix = np.diag([*SPACING, 1])
    matrix[1, 2] = 0.6
    nibabel.Nifti1Image(LABELS, matrix).to_filename("in.nii")
    succeed("distance", "in.nii", "out.nii")
    np.testing.assert_allclose(nibabel.load("out.nii").get_fdata(), distance_on_grid(LABELS != 0, matrix), rtol=1e-6)
    np.testing.assert_allclose(nibabel.load("out.nii").affine, matrix, atol=1e-6)


def test_an_sform_that_contradicts_the_spacing():
    image = nifti(LABELS)
    image.set_qform(image.affine, 1)
    image.set_sform(np.diag([3, 3, 3, 1]), 4)
    image.header.set_zooms(SPACING)
    nibabel.Nifti1Image(LABELS, None, image.header).to_filename("in.nii")
    assert_reads_as("in.nii", LABELS, warning=["two spacings", "0.5,0.75,2", "3,3,3", "--sampling"])


@pytest.mark.parametrize(("unit", "name"), [("meter", "m"), ("micron", "um"), ("mm", "mm"), ("unknown", "mm")])
def test_nifti_units(unit, name):
    labels = np.pad(LABELS, 4)
    image = nifti(labels)
    image.header.set_xyzt_units(unit, "sec")
    image.to_filename("in.nii")
    assert_reads_as("in.nii", labels)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-5)
    assert unit_of("read.nrrd") == name

    succeed("margin", "in.nii", "out.nii", "--mm", {"m": 2000, "um": 0.002, "mm": 2}[name])
    back = nibabel.load("out.nii")
    assert np.array_equal(np.asarray(back.dataobj) != 0, distance_to(labels != 0, SPACING) <= 2)
    assert np.array_equal(back.affine, nibabel.load("in.nii").affine)
    assert back.header.get_xyzt_units()[0] == unit


def test_a_mask_in_each_volume_of_a_fourth_axis():
    one_hot = np.stack([np.equal(LABELS, label) for label in range(4)], -1).astype("u1")
    scaled = nifti(one_hot.astype("i2") * 4 + 8)
    scaled.header.set_slope_inter(0.25, -2)
    scaled.to_filename("scaled.nii")
    sitk.WriteImage(sitk.ReadImage(save("in.nii", one_hot)), "in.mha")
    other = save("other.nii", np.roll(LABELS, 1, 0))

    def scores(*arguments):
        """The formats round a grid's directions differently, which shows in the coordinates of a point."""
        rows = list(csv.DictReader(succeed("compare", *arguments, "--format", "csv").splitlines()))
        return rows, [float(row.pop(f"hausdorff_{axis}")) for row in rows for axis in "xyz"]

    table, points = scores(save("labels.nii", LABELS), other)
    for name in ("in.nii", "in.mha", "scaled.nii", save("vectors.nii", one_hot[..., None, :])):
        assert scores(name, other, "--channels") == (table, pytest.approx(points, abs=1e-6))


def test_a_nrrd_in_ras():
    nrrd.write("in.nrrd", LABELS, nrrd_fields(LPS_TO_RAS @ placement()) | {"space": "right-anterior-superior"})
    assert_reads_as("in.nrrd", LABELS)
    np.testing.assert_allclose(load_nrrd("read.nrrd")[1], placement(), atol=1e-9)


@pytest.mark.parametrize("shape", [(1500, 1000), (200, 2621)], ids=["many blocks", "ends with a block"])
def test_a_large_output_is_one_gzip_stream_at_any_thread_count(shape):
    nrrd.write("in.nrrd", np.pad(np.ones((1, 1), "u1"), [(0, side - 1) for side in shape]))
    succeed("distance", "in.nrrd", "plain.nii")
    for threads in (1, 3):
        succeed("distance", "in.nrrd", f"{threads}.nii.gz", "--threads", threads)
    zipped, plain = Path("1.nii.gz").read_bytes(), Path("plain.nii").read_bytes()
    assert zipped == Path("3.nii.gz").read_bytes()
    assert zlib.decompress(zipped, wbits=31) == plain
    assert len(zipped) < 1.02 * len(zlib.compress(plain))


def test_indices_are_nifti_vectors():
    succeed("nearest", save("in.nii", LABELS), "out.nii", "--output", "offset")
    offsets = load("out.nii")[0]
    assert offsets.shape == (*LABELS.shape, 1, 3)
    assert_close(np.linalg.norm(offsets[..., 0, :] * SPACING, axis=-1), EXPECTED)


@pytest.mark.parametrize("skip", [7, -1])
def test_voxels_behind_other_bytes(skip):
    data = b"skip me" + LABELS.astype(">i2").tobytes("F")
    Path("plain").write_bytes(data)
    Path("zipped").write_bytes(gzip.compress(data))
    Path("in.nhdr").write_text(
        "NRRD0004\ntype: short\ndimension: 3\nsizes: 13 10 6\nendian: big\n"
        f"encoding: gzip\nbyte skip: {skip}\ndata file: zipped\n"
    )
    Path("in.mhd").write_text(
        "NDims = 3\nDimSize = 13 10 6\nElementType = MET_SHORT\nBinaryData = True\nBinaryDataByteOrderMSB = True\n"
        f"HeaderSize = {skip}\nElementDataFile = plain\n"
    )
    for name in ("in.nhdr", "in.mhd"):
        assert_reads_as(name, LABELS, 1)
