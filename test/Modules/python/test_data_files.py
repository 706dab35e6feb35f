"""The second file of an output never replaces one that belongs to another image."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from images import SPACING, assert_close, distance_to, nifti, phantom, save_nrrd
from programs import refuse, succeed

LABELS = phantom()
EXPECTED = distance_to(LABELS != 0, SPACING)


def snapshot():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def voxels_of(name):
    return sitk.GetArrayFromImage(sitk.ReadImage(name)).T


@pytest.fixture(autouse=True)
def _input(_in_an_empty_folder):
    save_nrrd("in.nrrd", LABELS)


@pytest.mark.parametrize(("other", "output"), [("case.mhd", "case.nhdr"), ("case.nhdr", "case.mhd")])
def test_the_voxels_of_another_header_stay(other, output):
    sitk.WriteImage(sitk.ReadImage("in.nrrd"), other)
    before = snapshot()
    for options, expected in (((), EXPECTED), (["--squared"], EXPECTED**2)):
        succeed("distance", "in.nrrd", output, *options)
        assert_close(voxels_of(output), expected)
        assert before.items() <= snapshot().items()
        assert snapshot().keys() - before.keys() == {output, "case.2.raw"}


@pytest.mark.parametrize(("source", "output"), [("case.mhd", "case.nhdr"), ("case.nhdr", "case.mhd")])
def test_the_voxels_of_the_input_stay(source, output):
    sitk.WriteImage(sitk.ReadImage("in.nrrd"), source)
    before = snapshot()
    succeed("distance", source, output)
    assert_close(voxels_of(output), EXPECTED)
    assert before.items() <= snapshot().items()
    assert snapshot().keys() - before.keys() == {output, "case.2.raw"}


@pytest.mark.parametrize(
    ("output", "data", "options"),
    [
        ("case.nhdr", "case.raw", []),
        ("case.nhdr", "case.raw.gz", ["--compress"]),
        ("case.mhd", "case.zraw", ["--compress"]),
    ],
)
def test_a_file_that_no_header_names_stays(output, data, options):
    Path(data).write_bytes(b"a scan")
    succeed("distance", "in.nrrd", output, *options)
    assert_close(voxels_of(output), EXPECTED)
    assert Path(data).read_bytes() == b"a scan"


def test_voxels_that_two_headers_share_stay():
    sitk.WriteImage(sitk.ReadImage("in.nrrd"), "case.mhd")
    Path("alias.mhd").write_bytes(Path("case.mhd").read_bytes())
    succeed("distance", "in.nrrd", "case.mhd")
    assert_close(voxels_of("case.mhd"), EXPECTED)
    assert np.array_equal(voxels_of("alias.mhd"), LABELS)


@pytest.mark.parametrize("output", ["case.nhdr", "case.mhd", "case.hdr", "case.img", "case.hdr.gz"])
def test_an_earlier_output_is_replaced(output):
    succeed("distance", "in.nrrd", output, "--squared")
    names = snapshot().keys()
    succeed("distance", "in.nrrd", output)
    assert_close(voxels_of(output), EXPECTED)
    assert snapshot().keys() == names


@pytest.mark.parametrize(("output", "other"), [("case.hdr", "case.img"), ("case.img", "case.hdr")])
def test_a_nifti_pair_has_no_other_name_to_take(output, other):
    Path(other).write_bytes(b"a scan")
    refuse("distance", "in.nrrd", output, error=["would destroy", other, ".nii"])
    assert Path(other).read_bytes() == b"a scan"


def test_a_nifti_pair_whose_voxels_another_header_names():
    nifti(LABELS, nibabel.Nifti1Pair).to_filename("case.hdr")
    Path("case.mhd").write_text("NDims = 3\nDimSize = 13 10 6\nElementType = MET_UCHAR\nElementDataFile = case.img\n")
    refuse("distance", "in.nrrd", "case.hdr", error=["would destroy", "case.img"])
