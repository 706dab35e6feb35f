"""`margin --pad` on plain images."""

import nrrd
import numpy as np
import pytest
from images import SPACING, distance_to, load_nrrd, phantom, placement, save_nrrd
from programs import refuse, succeed


@pytest.mark.parametrize("background", [0, 9])
def test_the_output_grows_just_enough_and_stays_in_place(background, backend):
    mask = phantom() != 0
    save_nrrd("in.nrrd", np.where(mask, 4, background).astype("i2"))
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", 4, "--pad", "--background", background, "--backend", backend)

    grown = distance_to(np.pad(mask, 10), SPACING) <= 4
    indices = np.argwhere(grown | np.pad(np.ones_like(mask), 10))
    first, last = indices.min(axis=0), indices.max(axis=0)
    voxels, matrix = load_nrrd("out.nrrd")
    assert np.array_equal(voxels, np.where(grown, 4, background)[tuple(map(slice, first, last + 1))])
    np.testing.assert_allclose(matrix[:, :3], placement()[:, :3], atol=1e-9)
    np.testing.assert_allclose(matrix[:, 3], placement() @ [*(first - 10), 1], atol=1e-9)


@pytest.mark.parametrize("shape", [(2, 2), (2, 2, 1), (1, 2, 2)])
def test_a_plane_stays_a_plane(shape):
    nrrd.write("in.nrrd", np.reshape(np.array([1, 0, 0, 0], "u1"), shape))
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", 1, "--pad")
    voxels = nrrd.read("out.nrrd")[0]
    assert voxels.ndim == len(shape)
    assert voxels.squeeze().tolist() == [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


def test_shrinking_needs_no_room():
    succeed("margin", save_nrrd("in.nrrd", phantom()), "out.nrrd", "--mm=-2", "--pad")
    assert load_nrrd("out.nrrd")[0].shape == phantom().shape


@pytest.mark.parametrize("mm", [7000, 1e6, 1e300])
def test_a_padding_that_is_too_large_is_refused(mm):
    refuse("margin", save_nrrd("in.nrrd", phantom()), "out.nrrd", "--mm", mm, "--pad", error=["--pad", "too large"])
