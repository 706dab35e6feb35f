"""The module's maps, against brute force."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scenes import GRID, PARENTS, blob, crossings, distance_to, in_world, put_under_warp, segmentation, spheres
from SegmentDistancesLib import maps
from slicer_app import BINARY, volume_of
from slicer_samples import NOTHING, SHAPE, cube

MASKS = {"tumour": blob(1), "organ": blob(2, (14, 9, 8)), "empty": NOTHING}


@pytest.mark.parametrize("parent", PARENTS)
def test_distances_are_those_in_the_world(app, parent):
    node, matrix = segmentation(app, MASKS, parent), PARENTS[parent] @ GRID
    for chosen, mask in ((None, MASKS["tumour"] | MASKS["organ"]), ("organ", MASKS["organ"])):
        for kind, options, expected in (
            ("outside", {}, distance_to(np.argwhere(mask), matrix)),
            ("inside", {}, distance_to(np.argwhere(~mask), matrix)),
            ("signed", {"boundary": "surface"}, distance_to(crossings(mask), matrix) * np.where(mask, -1, 1)),
        ):
            volume = maps.make(node, kind, segments=chosen, **options)
            values, placement = volume_of(volume)
            assert_allclose(values, expected, rtol=1e-5)
            assert_allclose(placement, GRID, atol=1e-9)
            assert volume.GetParentTransformNode() is node.GetParentTransformNode()


def test_a_plates_thickness_is_scaled_by_its_transform(app):
    plate = np.zeros(SHAPE, bool)
    plate[10:14] = True
    values = volume_of(maps.make(segmentation(app, {"plate": plate}, "scaled"), "thickness"))[0]
    assert_allclose(values, plate * 4 * 0.7 * 2, rtol=1e-6)


def test_a_segment_beyond_the_reference_and_one_without_a_reference_have_background_around_them(app):
    for reference in ("", "1;0;0;0;0;1;0;0;0;0;1;0;0;0;0;1;0;2;0;2;0;2;"):
        node = app.segmentation({"cube": np.ones((5, 5, 5), bool)}, np.diag([-1.0, -1, 1, 1]))
        node.GetSegmentation().SetConversionParameter("Reference image geometry", reference)
        values, placement = volume_of(maps.make(node, "inside"))
        deepest = np.argwhere(values == values.max())
        expected = (5, [0, 0, 0]) if reference else (3, [-2, -2, 2])
        assert (values.max(), *in_world(deepest, placement).tolist()) == expected


def test_an_oversampled_labelmap_keeps_its_voxels(app):
    coarse = GRID @ np.array([[2, 0, 0, 0.5], [0, 2, 0, 0.5], [0, 0, 2, 0.5], [0, 0, 0, 1]])
    node = app.segmentation({"tumour": blob(1)}, GRID, reference=(np.array(SHAPE) // 2, coarse))
    assert_allclose(volume_of(maps.make(node, "outside"))[0], distance_to(np.argwhere(blob(1)), GRID), rtol=1e-5)


def test_a_closed_surface_is_measured_and_stays_as_it_is(app):
    node = spheres(app, ball=(3, 0, 0))
    values, placement = volume_of(maps.make(node, boundary="surface"))
    radii = np.linalg.norm(in_world(np.argwhere(np.ones(values.shape)), placement) - (-3, 0, 0), axis=1)
    assert_allclose(values.ravel(), radii - 5, atol=0.4)
    assert values.shape == (61,) * 3 and not node.GetSegmentation().ContainsRepresentation(BINARY)


@pytest.mark.parametrize("has_labelmap", [False, True])
def test_a_warped_surface_is_mapped_where_it_is_shown(app, has_labelmap):
    node = put_under_warp(app, spheres(app, ball=(0, 0, 0)), shift=(20, 0, 0), bend=0)
    assert not has_labelmap or node.CreateBinaryLabelmapRepresentation()
    with pytest.warns(RuntimeWarning, match="non-linear"):
        volume = maps.make(node, boundary="surface")
    values, placement = volume_of(volume)
    radii = np.linalg.norm(in_world(np.argwhere(np.ones(values.shape)), placement) - (-20, 0, 0), axis=1)
    assert_allclose(values.ravel(), radii - 5, atol=0.4)
    assert volume.GetParentTransformNode() is None


def test_a_refusal_leaves_the_output_alone(app):
    volume = app.volume(cube((1, 2, 3)).astype("f4"), GRID, "ScalarVolume")
    for node, kind, chosen, error in (
        (segmentation(app, MASKS, "sheared"), "thickness", None, "shear"),
        (segmentation(app, MASKS), "signed", "empty", "are empty"),
        (segmentation(app, MASKS), "depth", None, "'inside'"),
        (app.add("Segmentation"), "signed", None, "has no segments"),
        (volume, "signed", None, "a segmentation is needed"),
    ):
        with pytest.raises((ValueError, TypeError), match=error):
            maps.make(node, kind, segments=chosen, volume=volume)
        assert np.array_equal(volume_of(volume)[0], cube((1, 2, 3)))
    with pytest.raises(TypeError, match="vtkMRMLLabelMapVolumeNode"):
        maps.make(segmentation(app, MASKS), volume=app.add("LabelMapVolume"))
