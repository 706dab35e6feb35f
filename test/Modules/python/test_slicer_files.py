"""Every kind of segmentation that 3D Slicer saves goes through the commands, and Slicer loads the results."""

from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import assert_close, distance_to
from programs import call, real_file, refuse, succeed
from segment_scores import assert_scores, rows
from slicer_app import BINARY, mask_of, masks_of, points_of, segments_of, volume_of
from slicer_samples import (
    LAYERED,
    NOTHING,
    OBLIQUE,
    OVERLAPPING,
    SHAPE,
    STRAIGHT,
    TOUCHING,
    assert_same_masks,
    cube,
    spacing_of,
    with_margin,
)

KINDS = {
    "one layer": (TOUCHING, STRAIGHT),
    "layers": (OVERLAPPING, STRAIGHT),
    "oblique layers": (OVERLAPPING, OBLIQUE),
    "an empty segment": ({"first": NOTHING, **TOUCHING, "last": NOTHING}, OBLIQUE),
    "one slice": ({"disc": cube((7, 8, 9)) & cube((7, 8, 5))}, OBLIQUE),
    "one voxel": ({"dot": cube((7, 8, 9), 1)}, OBLIQUE),
}


@pytest.fixture(params=[False, True], ids=["whole", "cropped"])
def cropped(request):
    return request.param


@pytest.fixture(params=KINDS)
def saved(request, app, cropped):
    """The masks and their placement, which Slicer has saved as in.seg.nrrd."""
    masks, placement = KINDS[request.param]
    header = nrrd.read_header(app.save(app.segmentation(masks, placement), "in.seg.nrrd", cropped))
    assert (tuple(header["sizes"][-3:]) != SHAPE) == cropped
    assert (header["dimension"] == 4) == ("layers" in request.param)
    return masks, placement


def assert_loads_as(app, name, voxels, placement):
    loaded, matrix = volume_of(app.load(name, "ScalarVolume"))
    assert_close(loaded, voxels)
    np.testing.assert_allclose(matrix, placement, atol=1e-4)


def test_maps_cover_the_whole_image(app, saved):
    masks, placement = saved
    spacing = spacing_of(placement)
    succeed("distance", "in.seg.nrrd", "out.nrrd")
    assert_loads_as(app, "out.nrrd", distance_to(np.any(list(masks.values()), axis=0), spacing), placement)
    succeed("distance", "in.seg.nrrd", "out.nii", "--per-label")
    assert_loads_as(app, "out.nii", np.max([distance_to(~mask, spacing) for mask in masks.values()], axis=0), placement)


def test_each_voxel_gets_a_nearest_segment(app, saved):
    masks, placement = saved
    succeed("nearest", "in.seg.nrrd", "out.seg.nrrd")
    nearest = masks_of(app.load("out.seg.nrrd"), SHAPE, placement)
    assert (np.sum(list(nearest.values()), axis=0) == 1).all()
    least = distance_to(np.any(list(masks.values()), axis=0), spacing_of(placement))
    for name, mask in masks.items():
        assert_close(distance_to(mask, spacing_of(placement))[nearest[name]], least[nearest[name]])


@pytest.mark.parametrize("mm", [3, -1.5])
def test_each_segment_gets_its_own_margin(app, saved, mm, backend):
    masks, placement = saved
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", f"--mm={mm}", "--backend", backend)
    result = app.load("out.seg.nrrd")
    expected = {name: with_margin(mask, mm, spacing_of(placement)) for name, mask in masks.items()}
    assert_same_masks(masks_of(result, SHAPE, placement), expected)
    assert [each.GetColor() for each in segments_of(result)] == [(0.25, 0.5, at / 8) for at in range(len(masks))]


def test_compare_with_a_crop_of_another_size(app, saved):
    masks, placement = saved
    moved = {name: np.roll(mask, (2, -1), (0, 2)) for name, mask in reversed(masks.items())}
    table = rows("in.seg.nrrd", app.save(app.segmentation(moved, placement), "moved.seg.nrrd", cropped=True))
    assert list(table) == [name for name, mask in masks.items() if mask.any()]
    for name, row in table.items():
        assert_scores(row, masks[name], moved[name], spacing_of(placement))


@pytest.mark.parametrize("name", ["in.seg.nrrd", "in.seg.nhdr", "in.nrrd"])
@pytest.mark.parametrize(("mm", "count"), [(2, 2328), (-2, 216)])
def test_a_cropped_cube(app, name, mm, count):
    app.save(app.segmentation({"cube": cube((7, 8, 6), 10)}, STRAIGHT), name, cropped=True)
    succeed("margin", name, "out.seg.nhdr", f"--mm={mm}")
    result = app.load("out.seg.nhdr")
    assert masks_of(result, SHAPE, STRAIGHT)["cube"].sum() == count
    image = segments_of(result)[0].GetRepresentation(BINARY)
    assert image.GetOrigin() == (7, -12, 40)  # Its indices are those of the reference geometry.


def test_a_reference_geometry_with_other_axes(app):
    turn = np.array([[0, -1, 0, SHAPE[0] - 1], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    node = app.segmentation(TOUCHING, OBLIQUE)
    header = nrrd.read_header(app.save(app.segmentation({}, None, ((26, 30, 22), OBLIQUE @ turn)), "other.seg.nrrd"))
    voxels, own = nrrd.read(app.save(node, "in.seg.nrrd", cropped=True))
    key = "Segmentation_ConversionParameters"
    nrrd.write("in.seg.nrrd", voxels, own | {key: header[key]})
    succeed("distance", "in.seg.nrrd", "out.nrrd", "--segment", "organ")
    assert_loads_as(app, "out.nrrd", distance_to(TOUCHING["organ"], spacing_of(OBLIQUE)), OBLIQUE)


def test_a_segment_that_leaves_the_reference_geometry_is_whole(app, cropped):
    app.save(app.segmentation(TOUCHING, OBLIQUE, ((10, *SHAPE[1:]), OBLIQUE)), "in.seg.nrrd", cropped)
    succeed("distance", "in.seg.nrrd", "out.nrrd", "--segment", "organ")
    assert_loads_as(app, "out.nrrd", distance_to(TOUCHING["organ"], spacing_of(OBLIQUE))[:17], OBLIQUE)


@pytest.mark.parametrize("masks", [{}, {"tumour": NOTHING}], ids=["no segment", "no voxel"])
def test_an_empty_segmentation_is_the_empty_image(app, masks, cropped):
    app.save(app.segmentation(masks, OBLIQUE, (SHAPE, OBLIQUE)), "empty.seg.nrrd", cropped)
    succeed("distance", "empty.seg.nrrd", "out.nrrd", "--max-distance", 9, warning=["no foreground"])
    assert_loads_as(app, "out.nrrd", np.full(SHAPE, 9), OBLIQUE)
    succeed("margin", "empty.seg.nrrd", "out.seg.nrrd", "--mm", 2, warning=["nothing changes"])
    assert_same_masks(masks_of(app.load("out.seg.nrrd"), SHAPE, OBLIQUE), masks)

    app.save(app.segmentation({"tumour": TOUCHING["tumour"]}, OBLIQUE), "in.seg.nrrd", cropped)
    row = rows("in.seg.nrrd", "empty.seg.nrrd")["tumour"]
    assert (float(row["dice"]), float(row["hausdorff"])) == (0, np.inf)


def test_surfaces_are_refused(app):
    node = app.segmentation(TOUCHING, STRAIGHT)
    node.CreateClosedSurfaceRepresentation()
    node.GetSegmentation().SetSourceRepresentationName("Closed surface")
    refuse("distance", app.save(node, "in.seg.vtm"), "out.nrrd", error=["in.seg.vtm", "binary labelmap"])
    Path("in.seg.vtm").rename("in.nrrd")
    refuse("distance", "in.nrrd", "out.nrrd", error=["in.nrrd", "binary labelmap"])


def test_a_fractional_labelmap_is_refused(app):
    node = app.segmentation({"tumour": TOUCHING["tumour"]}, STRAIGHT)
    node.CreateClosedSurfaceRepresentation()
    node.GetSegmentation().SetSourceRepresentationName("Closed surface")
    assert node.GetSegmentation().CreateRepresentation("Fractional labelmap")
    node.GetSegmentation().SetSourceRepresentationName("Fractional labelmap")
    refuse("distance", app.save(node, "in.seg.nrrd"), "out.nrrd", error=["fractional", "binary"])


@pytest.mark.parametrize("name", ["in.nrrd", "in.nii.gz"])
def test_a_labelmap_volume(app, name):
    app.save(app.volume(TOUCHING["organ"].astype("i2") * 7, OBLIQUE), name)
    succeed("margin", name, "out.nrrd", "--mm", 3)
    assert_loads_as(app, "out.nrrd", 7 * with_margin(TOUCHING["organ"], 3, spacing_of(OBLIQUE)), OBLIQUE)


@pytest.mark.parametrize("masks", [TOUCHING, LAYERED], ids=["one layer", "two layers"])
@pytest.mark.parametrize("options", [[], ["--overwrite"], ["--shell"]], ids=str)
def test_growing_beside_a_neighbour(app, masks, options):
    app.save(app.segmentation(masks, STRAIGHT), "in.seg.nrrd")
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 3, "--segment", "tumour", *options)
    grown = with_margin(masks["tumour"], 3)
    assert grown.sum() == 871
    expected = {name: mask & ~grown if "--overwrite" in options else mask for name, mask in masks.items()}
    expected["tumour"] = grown & ~masks["tumour"] if "--shell" in options else grown
    assert_same_masks(masks_of(app.load("out.seg.nrrd"), SHAPE, STRAIGHT), expected)


@pytest.mark.parametrize(("name", "warning"), [("out.nrrd", []), ("out.nii", []), ("out.mha", ["names and colours"])])
def test_in_a_label_map_the_neighbour_is_in_the_way(app, name, warning):
    app.save(app.segmentation(TOUCHING, STRAIGHT), "in.seg.nrrd")
    succeed("margin", "in.seg.nrrd", name, "--mm", 3, "--segment", "tumour", warning=warning)
    assert_loads_as(app, name, np.where(TOUCHING["organ"], 2, with_margin(TOUCHING["tumour"], 3)), STRAIGHT)


def test_margins_by_name(app):
    app.save(app.segmentation(OVERLAPPING, STRAIGHT), "in.seg.nrrd")
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", "tumour=3,organ=1", "--preview", "out.png")
    expected = OVERLAPPING | {name: with_margin(OVERLAPPING[name], mm) for name, mm in (("tumour", 3), ("organ", 1))}
    assert_same_masks(masks_of(app.load("out.seg.nrrd"), SHAPE, STRAIGHT), expected)


AT_THE_EDGES = {"low": cube((0, 9, 9)), "inner": cube((2, 10, 10)), "high": cube((9, 9, 17))}


def test_a_warning_speaks_for_all_segments(app):
    app.save(app.segmentation(AT_THE_EDGES, OBLIQUE), "in.seg.nrrd")
    cut, still = sorted(
        call("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", "3,1,3").stderr.splitlines(), reverse=True
    )
    assert "cut off at the image's edge along x, z; " in cut and "--pad" in cut
    assert "1 along y" in still


@pytest.mark.parametrize("names", [["low", "high"], list(AT_THE_EDGES)], ids=["one layer", "two layers"])
def test_padding_holds_the_whole_margin(app, names, cropped):
    masks = {name: AT_THE_EDGES[name] for name in names}
    app.save(app.segmentation(masks, OBLIQUE), "in.seg.nrrd", cropped)
    succeed("margin", "in.seg.nrrd", "out.seg.nrrd", "--mm", 3, "--pad", "--preview", "out.png")
    expected = {
        name: with_margin(np.pad(mask, [(3, 0), (0, 0), (0, 2)]), 3, spacing_of(OBLIQUE))
        for name, mask in masks.items()
    }
    shape, placement = (33, 26, 24), OBLIQUE.copy()
    placement[:, 3] -= 3 * OBLIQUE[:, 0]
    assert tuple(nrrd.read_header("out.seg.nrrd")["sizes"][-3:]) == shape
    assert_same_masks(masks_of(app.load("out.seg.nrrd"), shape, placement), expected)


def grid_around(segments):
    """The least grid of the first segment's that holds them all."""
    image = segments[0].GetRepresentation(BINARY)
    placement = np.eye(4)
    placement[:3, :3] = np.diag(image.GetSpacing())
    points = np.hstack([points_of(each) for each in segments])[:3]
    placement[:3, 3] = points.min(axis=1)
    return tuple(np.round(np.ptp(points, axis=1) / image.GetSpacing()).astype(int) + 1), placement


def test_the_old_layout_lies_where_slicer_shows_it(app):
    files = [real_file(f"slicer_old_{name}.seg.nrrd") for name in ("grown", "shrunk")]
    grown, shrunk = (segments_of(app.load(name))[0] for name in files)
    shape, placement = grid_around([grown, shrunk])
    large, small = (mask_of(each, shape, placement) for each in (grown, shrunk))

    (row,) = rows(*files, "--pair", "1=1").values()
    assert_scores(row, large, small, spacing_of(placement))
    assert [float(row[key]) for key in ("hausdorff", "hausdorff95", "assd")] == pytest.approx(
        [15.261, 12.544, 10.808], abs=1e-3
    )

    succeed("margin", files[1], "out.seg.nrrd", "--mm", 5, "--pad")
    (result,) = masks_of(app.load("out.seg.nrrd"), shape, placement).values()
    assert np.array_equal(result, with_margin(small, 5, spacing_of(placement)))

    succeed("distance", files[1], "out.nrrd")
    voxels, matrix = volume_of(app.load("out.nrrd", "ScalarVolume"))
    assert np.array_equal(voxels == 0, mask_of(shrunk, voxels.shape, matrix))


def test_the_old_layout_with_two_segments(app):
    masks = {name: OVERLAPPING[name] for name in ("tumour", "organ")}
    extent = "-3 26 5 30 2 23"
    header = {"space dimension": 4, "space directions": np.diag([-1.0, 1, 2, 1]), "space origin": [9, 8, 7, 0]}
    header |= {"kinds": ["domain"] * 4, "Segmentation_Extent": extent}
    for index, label in enumerate(masks):
        header |= {f"Segment{index}_{key}": text for key, text in (("ID", label), ("Name", label), ("Extent", extent))}
    nrrd.write("old.seg.nrrd", np.stack(list(masks.values()), -1).astype("u1"), header)
    placement = np.array([[1, 0, 0, -12], [0, -1, 0, -13], [0, 0, 2, 11], [0, 0, 0, 1]])
    assert_same_masks(masks_of(app.load("old.seg.nrrd"), SHAPE, placement), masks)

    succeed("margin", "old.seg.nrrd", "out.seg.nrrd", "--mm", 2)
    expected = {label: with_margin(mask, 2, (1, 1, 2)) for label, mask in masks.items()}
    assert_same_masks(masks_of(app.load("out.seg.nrrd"), SHAPE, placement), expected)
