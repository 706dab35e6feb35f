"""`--boundary surface` in `distance` and `margin`, and images from a tilted gantry."""

from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
from images import LPS_TO_RAS, assert_close, load_nrrd, nifti, of_row, phantom, placement, save_nrrd, save_on
from programs import refuse, succeed
from scipy import ndimage
from segment_files import read, save
from shapes import SLACK, blobs, distance_on_grid, margin_from_surface, surface_map, tilted

SURFACE = ("--signed", "--boundary", "surface")
GRIDS = pytest.mark.parametrize("matrix", [placement(), tilted()], ids=["oblique", "tilted"])


def test_the_surface_of_a_mask_and_of_a_level(backend):
    options = (*SURFACE, "--backend", backend)
    assert of_row("distance", [0, 0, 1, 1, 1, 0, 0], *options) == [1.5, 0.5, -0.5, -1.5, -0.5, 0.5, 1.5]
    grey = of_row("distance", [0, 0.25, 1, 1], *options, "--level", 0.5, dtype="f4")
    assert grey == pytest.approx([4 / 3, 1 / 3, -2 / 3, -5 / 3], rel=1e-6)


@GRIDS
def test_chosen_labels_have_one_surface(matrix, backend):
    labels = blobs(1, count=3)
    succeed("distance", save_on(matrix, labels), "out.nrrd", *SURFACE, "--label", "1,3", "--backend", backend)
    assert_close(load_nrrd("out.nrrd")[0], surface_map(np.isin(labels, [1, 3]), matrix))


@pytest.mark.parametrize("dtype", ["i2", "f4", "f8"])
@pytest.mark.parametrize("name", ["in.nrrd", "in.nii.gz"])
def test_grey_values_are_interpolated_and_nan_is_outside(name, dtype, backend):
    grey = (1000 * ndimage.gaussian_filter(np.random.default_rng(2).normal(size=(12, 10, 7)), 1)).astype(dtype)
    if dtype != "i2":
        grey[3:6, 4, 2:5], grey[8, 8, 1], grey[1, 1, 5] = np.nan, np.inf, -np.inf
    save_nrrd("in.nrrd", grey)
    nifti(grey).to_filename("in.nii.gz")
    succeed("distance", name, "out.nrrd", *SURFACE, "--level=-20.5", "--preview", "out.png", "--backend", backend)
    assert_close(load_nrrd("out.nrrd")[0], surface_map(grey, placement(), -20.5))
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


def test_a_float32_voxel_that_equals_the_level_is_on_the_surface():
    assert of_row("distance", [0, 0.3, 1], *SURFACE, "--level", 0.3, dtype="f4") == [1, 0, -1]


@pytest.mark.parametrize(
    ("level", "value", "lack"), [(1, np.inf, "no voxel above --level"), (-1, -np.inf, "no background")]
)
def test_a_level_that_no_voxel_crosses(level, value, lack):
    options = (*SURFACE, f"--level={level}")
    assert of_row("distance", [0, 0.25, 1], *options, dtype="f4", warning=[lack, "infinite"]) == [value] * 3
    assert of_row("distance", [0, 0.25, 1], *options, "--empty-value", 7, dtype="f4", warning=[lack]) == [7] * 3


def test_what_a_surface_cannot_be_combined_with():
    files = (save_nrrd("in.nrrd", phantom() / 4), "out.nrrd")
    refuse("distance", *files, *SURFACE, error=["--level"])
    refuse("distance", *files, *SURFACE, "--level", 0.3, "--label", 1, error=["leave --label out"], status=2)
    refuse("distance", *files, *SURFACE, "--level", "nan", error=["finite"], status=2)
    refuse("margin", *files, "--mm", 1, "--boundary", "contour", error=["between|surface"], status=2)


def test_a_margin_from_the_surface_reaches_the_next_thick_slice():
    options = ([0, 0, 1, 0, 0], "--mm", 2, "--sampling", 2.5)
    assert of_row("margin", *options, "--boundary", "surface") == [0, 1, 1, 1, 0]
    assert of_row("margin", *options, warning=["along x"]) == [0, 0, 1, 0, 0]


@GRIDS
@pytest.mark.parametrize("mm", [1.4, -1.4])
def test_a_margin_from_the_surface(matrix, mm, backend):
    mask = np.pad(ndimage.binary_dilation(blobs(3) == 1, iterations=2), 6)
    save_on(matrix, mask.astype("u1"))
    succeed("margin", "in.nrrd", "out.nrrd", f"--mm={mm}", "--boundary", "surface", "--backend", backend)
    assert np.array_equal(load_nrrd("out.nrrd")[0], margin_from_surface(mask, matrix, mm))


@GRIDS
@pytest.mark.parametrize("boundary", ["between", "surface"])
@pytest.mark.parametrize("mask", [phantom() != 0, np.ones((3, 3, 2), bool)], ids=["phantom", "full"])
def test_padding_holds_the_whole_margin(matrix, boundary, mask):
    room = np.pad(mask, 14)
    succeed("margin", save_on(matrix, mask.astype("u1")), "out.nrrd", "--mm", 4.1, "--boundary", boundary, "--pad")
    between = distance_on_grid(room, matrix) <= 4.1 * SLACK
    grown = between if boundary == "between" else margin_from_surface(room, matrix, 4.1)
    (least,) = ndimage.find_objects((grown | np.pad(np.ones_like(mask), 14)).astype(int))
    voxels, placed = load_nrrd("out.nrrd")
    first = np.linalg.solve(matrix, placed[:, 3])[:3] + 14
    np.testing.assert_allclose(first, first.round(), atol=1e-9)
    box = tuple(slice(start, start + side) for start, side in zip(first.round().astype(int), voxels.shape, strict=True))
    assert np.array_equal(voxels, grown[box]) and voxels.sum() == grown.sum()
    # On a sheared grid, the furthest tip of a margin may lie between voxels.
    spare = int(np.array_equal(matrix, tilted()))
    for side, needed in zip(box, least, strict=True):
        assert 0 <= needed.start - side.start <= spare and 0 <= side.stop - needed.stop <= spare


@GRIDS
def test_each_segment_grows_from_its_surface_as_if_it_were_alone(matrix):
    masks = {name: np.pad(phantom() == label, 12) for label, name in enumerate(["first", "second", "dot"], 1)}
    layer = [(name, value, mask) for value, (name, mask) in enumerate(masks.items(), 1)]
    save("in.seg.nrrd", layer, shape=masks["dot"].shape, matrix=matrix)
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 4.1, "--boundary", "surface")
    grown = read("out.seg.nrrd")[0]
    assert all(np.array_equal(grown[name], margin_from_surface(mask, matrix, 4.1)) for name, mask in masks.items())


def save_tilted(name, pixdim=None):
    """The NIfTI also gets the upright qform that a converter writes, with `pixdim` between its slices."""
    site = np.zeros((9, 31, 9), "u1")
    site[4, 15, 4] = 1
    if name.endswith(".nrrd"):
        return save_on(tilted(), site, name)
    image = nibabel.Nifti1Image(site, LPS_TO_RAS @ tilted())
    if pixdim:
        image.set_qform(LPS_TO_RAS @ np.diag([0.5, 0.5, pixdim, 1]), 1, update_affine=False)
    nibabel.Nifti1Image(site, None, image.header).to_filename(name)
    return name


@pytest.mark.parametrize(
    ("name", "pixdim"), [("in.nrrd", None), ("in.nii", None), ("in.nii", 2.5), ("in.nii", np.hypot(2.5, 0.909926))]
)
@pytest.mark.parametrize("between", ["copy.nrrd", "copy.nii.gz", "copy.mha"])
def test_a_gantry_tilt_is_measured_exactly_and_kept(name, pixdim, between, backend):
    succeed("margin", save_tilted(name, pixdim), between, "--mm", 0)
    for source in (name, between):
        succeed("distance", source, "out.nrrd", "--backend", backend)
        voxels, matrix = load_nrrd("out.nrrd")
        assert (voxels[4, 0, 8], voxels[4, 30, 8]) == pytest.approx((10.719230, 14.969735), rel=1e-6)
        np.testing.assert_allclose(matrix, tilted(), atol=1e-6)


def test_padding_a_tilted_nifti_moves_each_form_by_its_own_steps():
    succeed("margin", save_tilted("in.nii", 2.5), "out.nii", "--mm", 14, "--pad")
    before, after = nibabel.load("in.nii"), nibabel.load("out.nii")
    site = np.argwhere(after.get_fdata()).mean(axis=0)
    for form in ("get_sform", "get_qform"):
        np.testing.assert_allclose(
            getattr(after, form)() @ [*site, 1], getattr(before, form)() @ [4, 15, 4, 1], atol=1e-5
        )


def test_the_nearest_site_on_a_tilted_grid(backend):
    sites = np.random.default_rng(4).random((9, 31, 9)) < 0.01
    succeed("nearest", save_on(tilted(), sites.astype("u1")), "out.nrrd", "--output", "offset", "--backend", backend)
    offsets = np.moveaxis(nrrd.read("out.nrrd")[0], 0, -1)
    assert_close(np.linalg.norm(offsets @ tilted()[:3, :3].T, axis=-1), distance_on_grid(sites, tilted()))


def test_a_sampling_of_1_counts_voxels_on_a_tilted_grid_too():
    succeed("distance", save_tilted("in.nrrd"), "out.nrrd", "--sampling", 1, "--squared")
    assert load_nrrd("out.nrrd")[0][4, 0, 8] == 15**2 + 4**2
