"""Previews of files that nibabel has turned and flipped, as Pillow reads them."""

import itertools

import nibabel
import numpy as np
import pytest
from PIL import Image
from programs import succeed
from scipy import ndimage

FRAME = (190, 192, 194)


def panels_of(name):
    """The slices of a preview from left to right, each indexed by row and column."""
    pixels = np.asarray(Image.open(name).convert("RGB"))
    frames = ndimage.find_objects(ndimage.label((pixels == FRAME).all(axis=2))[0])
    frames = sorted((box for box in frames if min(pixels[box].shape[:2]) > 8), key=lambda box: box[1].start)
    return [pixels[box][1:-1, 1:-1].astype(int) for box in frames]


def patient():
    """In RAS, an organ on the patient's left, at the front and near the head. It has a dent, and a neighbour."""
    labels = np.zeros((20, 16, 12), "u1")
    labels[1:8, 9:15, 7:11] = 1
    labels[1:3, 9:11, 7:9] = 0
    labels[8:10, 9:14, 7:11] = 2
    return nibabel.Nifti1Image(labels, np.diag([1.0, 1.5, 2.0, 1.0]))


def draw(image):
    nibabel.save(image, "in.nii")
    succeed("margin", "in.nii", "out.nii", "--mm", 0, "--preview", "look.png")
    return panels_of("look.png")


def test_the_patients_left_is_on_the_right_and_the_head_at_the_top():
    corners = []
    for panel in draw(patient()):
        row, column = ndimage.center_of_mass(np.ptp(panel, axis=2) > 50)
        corners.append(
            ("top" if row < panel.shape[0] / 2 else "bottom", "left" if column < panel.shape[1] / 2 else "right")
        )
    assert corners == [("top", "right"), ("top", "right"), ("top", "left")]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_the_slices_do_not_depend_on_the_files_axes(order):
    expected = draw(patient())
    assert len(expected) == 3
    for flips in ((-1, 1, 1), (1, -1, 1), (1, 1, -1), (-1, -1, -1)):
        turned = patient().as_reoriented(np.column_stack([order, flips]))
        assert all(np.array_equal(*pair) for pair in zip(draw(turned), expected, strict=True)), flips


def test_an_oblique_image_is_shown_by_its_nearest_axes():
    tilt = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(0.4, -0.3, 0.2))
    tilted = nibabel.Nifti1Image(patient().dataobj, tilt @ patient().affine)
    assert all(np.array_equal(*pair) for pair in zip(draw(tilted), draw(patient()), strict=True))
