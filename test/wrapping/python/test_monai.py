"""MONAI's MetaTensor, in and out."""

from itertools import product

import numpy as np
import pytest
from gpudistance import distance, distance_transform_edt, feature_transform, margin, signed_distance, surface_distances
from numpy.testing import assert_allclose, assert_array_equal
from oracles import figures, nearest
from routes import Route

monai = pytest.importorskip("monai")
torch = pytest.importorskip("torch")
MetaTensor = monai.data.MetaTensor

MASK = np.zeros((9, 10, 11), "u1")
MASK[3:5, 4:6, 4:7] = 1
MOVED = np.roll(MASK, (1, 2), (0, 2))
SPACING = (0.7, 0.7, 2.5)


@pytest.fixture(params=["torch-cpu", "torch-cuda"])
def tensors(request):
    return Route(request.param)


def placed(route, array, spacing=SPACING, origin=(5, 6, 7)):
    affine = np.diag([*spacing, 1.0])
    affine[:3, 3] = origin
    return MetaTensor(route.put(array), affine=affine)


def batch_of(route, array, spacings):
    return monai.data.list_data_collate([placed(route, array, spacing) for spacing in spacings])


@pytest.mark.parametrize("channels", [(), (1,), (2,), (1, 1)])
def test_the_affine_is_used_and_kept(tensors, channels):
    image = placed(tensors, np.broadcast_to(MASK, channels + MASK.shape))
    result = tensors.call(distance, image)
    assert type(result) is MetaTensor
    assert_array_equal(result.affine, image.affine)
    assert_allclose(tensors.get(result), np.broadcast_to(nearest(MASK != 0, SPACING)[0], image.shape), rtol=1e-6)


def test_channels_are_measured_apart(tensors):
    one_hot = placed(tensors, np.stack([MASK, MOVED]))
    for found, mask in zip(tensors.get(margin(one_hot, 2.5)), (MASK, MOVED), strict=True):
        assert_array_equal(found, nearest(mask != 0, SPACING)[0] <= 2.5001)
    with pytest.raises(ValueError, match=r"has channels.*axes=\(1, 2, 3\)"):
        surface_distances(one_hot, one_hot)
    with pytest.raises(ValueError, match="axes has 0, which is no direction in space"):
        distance(one_hot, axes=(0, 1, 2))


def test_each_item_of_a_batch_has_its_own_spacing(tensors):
    spacings = [SPACING, (2, 1, 0.5), SPACING]
    batch = batch_of(tensors, np.stack([MASK, MOVED]), spacings)
    far, offset = feature_transform(batch, output=("distance", "offset"))
    grown = margin(batch, {"x": 2})
    assert far.is_batch
    assert_array_equal(far.affine, batch.affine)
    results = surface_distances(batch, batch_of(tensors, np.stack([MOVED, MOVED]), spacings), axes=(2, 3, 4))
    for item, spacing in enumerate(spacings):
        expected = nearest(MOVED != 0, spacing)[0]
        assert_allclose(tensors.get(far)[item, 1], expected, rtol=1e-6)
        assert_allclose(np.linalg.norm(tensors.get(offset)[:, item, 1].T * spacing, axis=-1).T, expected)
        assert tensors.get(grown)[item, 0].sum() == 6 * (2 + 2 * int(2 / spacing[0]))
        assert [rows[1]["assd"] for rows in results[item]] == [
            pytest.approx(figures(MASK > 0, MOVED > 0, spacing)[3]),
            0,
        ]
        assert results[item][0][1]["sampling"] == spacing


def test_two_are_lined_up_by_their_affines(tensors):
    reference = placed(tensors, MASK[None])
    cropped = monai.transforms.SpatialCrop(roi_start=(2, 1, 3), roi_end=(8, 9, 10))(placed(tensors, MOVED[None]))
    prediction = monai.transforms.Rotate90(spatial_axes=(0, 2))(cropped)
    expected = figures(MASK > 0, MOVED > 0, SPACING)[3]
    assert tensors.call(surface_distances, reference, prediction)[1]["assd"] == pytest.approx(expected)
    with pytest.raises(ValueError, match="do not line up"):
        surface_distances(reference, placed(tensors, MASK[None], (1, 1, 1)))


def test_a_plain_tensor_takes_the_geometry_of_the_one_that_it_is_compared_with(tensors):
    expected = pytest.approx(figures(MASK > 0, MOVED > 0, SPACING)[3])
    meta, plain = placed(tensors, MASK[None]), tensors.put(MOVED[None])
    for pair in ((meta, plain), (plain, meta), (plain[0], meta), (meta, plain[None])):
        assert surface_distances(*pair)[1]["assd"] == expected
    batch = batch_of(tensors, MASK[None], [(1, 1, 1), SPACING])
    assert surface_distances(torch.stack([plain, plain]), batch, axes=(2, 3, 4))[1][0][1]["assd"] == expected


def test_a_batch_of_one_keeps_its_geometry_when_it_is_squeezed(tensors):
    reference, prediction = (batch_of(tensors, mask[None], [SPACING]).squeeze() for mask in (MASK, MOVED))
    expected = figures(MASK > 0, MOVED > 0, SPACING)[3]
    assert surface_distances(reference, prediction)[1]["assd"] == pytest.approx(expected)
    with pytest.raises(ValueError, match="too few axes"):
        distance(batch_of(tensors, MASK[None], [SPACING, SPACING])[..., 5].squeeze())


@pytest.mark.parametrize("spacings", [[SPACING, SPACING], [SPACING, (2, 1, 0.5)]])
def test_labels_with_a_channel_are_compared_with_the_argmax_of_logits(tensors, spacings):
    labels = batch_of(tensors, MASK[None], spacings)
    logits = batch_of(tensors, np.stack([0.5 - MOVED, MOVED - 0.5]), spacings)
    expected = pytest.approx([figures(MASK > 0, MOVED > 0, spacing)[3] for spacing in spacings])
    found = logits.argmax(1)
    for pair in product((labels, labels.as_tensor()), (found, found.as_tensor())):
        if MetaTensor in map(type, pair):
            for first, second in (pair, pair[::-1]):
                rows = np.ravel(surface_distances(first, second, axes=(-3, -2, -1)))
                assert [row[1]["assd"] for row in rows] == expected
    with pytest.raises(ValueError, match=r"\(2, 2, 9, 10, 11\).*channels must match.*argmax"):
        surface_distances(labels, logits, axes=(-3, -2, -1))


def test_an_affine_that_no_longer_fits_is_refused_unless_there_is_a_sampling():
    route = Route("torch-cpu")
    image, batch = placed(route, MASK[None]), batch_of(route, MASK[None], [SPACING, (1, 1, 1)])
    for stale in (image[0, ..., 5], image[..., 5], batch[..., 5], batch[:, 0, ..., 5], torch.cat([batch, batch])):
        with pytest.raises(ValueError, match=r"image is a MetaTensor .*; give its sampling"):
            distance(stale)
    with pytest.raises(ValueError, match="prediction is a MetaTensor"):
        surface_distances(MASK[None, ..., 5], image[..., 5])
    assert_allclose(distance(image[..., 5], (2, 3))[0], nearest(MASK[..., 5] != 0, (2, 3))[0], rtol=1e-6)


@pytest.mark.parametrize("with_channel", [False, True])
def test_files_as_monai_loads_them(tmp_path, with_channel):
    nibabel = pytest.importorskip("nibabel")

    def load(array):
        nibabel.save(nibabel.Nifti1Image(array, np.diag([0.5, 2, 3, 1])), tmp_path / "image.nii")
        return monai.transforms.LoadImage(ensure_channel_first=with_channel)(tmp_path / "image.nii")

    plane = load(MASK[..., 5])
    assert_allclose(distance(plane).squeeze(), nearest(MASK[..., 5] != 0, (0.5, 2))[0], rtol=1e-6)
    assert surface_distances(plane, load(MOVED[..., 7]))[1]["hausdorff"] == 0.5
    series = load(np.stack([MASK, MOVED], -1))
    if with_channel:
        assert_allclose(distance(series)[1], nearest(MOVED != 0, (0.5, 2, 3))[0], rtol=1e-6)
    else:
        with pytest.raises(ValueError, match="channels last"):
            distance(series)


def test_it_lines_up_with_the_images_of_other_libraries():
    nibabel, sitk = pytest.importorskip("nibabel"), pytest.importorskip("SimpleITK")
    tensor = placed(Route("torch-cpu"), MASK[None])
    from_itk = sitk.GetImageFromArray(MOVED.T)
    from_itk.SetSpacing(SPACING)
    from_itk.SetOrigin((-5, -6, 7))
    from_itk.SetDirection((-1, 0, 0, 0, -1, 0, 0, 0, 1))
    expected = pytest.approx(figures(MASK > 0, MOVED > 0, SPACING)[3])
    for image in (nibabel.Nifti1Image(MOVED, tensor.affine.numpy()), from_itk):
        for options in ({}, {"ignore_geometry": True}):
            assert surface_distances(tensor, image, **options)[1]["assd"] == expected
            assert surface_distances(image, tensor, **options)[1]["assd"] == expected


def test_out_gets_the_affine(tensors):
    image, out = placed(tensors, MASK[None]), MetaTensor(tensors.put(np.zeros((1, *MASK.shape), "f4")))
    assert signed_distance(image, out=out) is out
    assert_array_equal(out.affine, image.affine)


def test_the_drop_in_measures_in_voxels_as_scipy_does(tensors):
    assert_allclose(tensors.get(distance_transform_edt(placed(tensors, MASK))), nearest(MASK == 0)[0])


def test_a_tensor_from_an_array_needs_its_axes_if_it_may_be_2d_with_channels():
    planes = [MASK[..., 5], MOVED[..., 7]]
    expected = pytest.approx(figures(planes[0] > 0, planes[1] > 0, (1, 1))[3])
    single = [MetaTensor(plane[None]) for plane in planes]
    assert surface_distances(*single)[1]["assd"] == expected
    one_hot = [monai.transforms.AsDiscrete(to_onehot=2)(image) for image in single]
    assert surface_distances(*one_hot, axes=(1, 2))[1][1]["assd"] == expected
    with pytest.raises(ValueError, match=r"channels of a 2-D image; give axes=\(0, 1, 2\) or axes=\(1, 2\)"):
        surface_distances(*one_hot)
    with pytest.raises(ValueError, match=r"or axes=\(2, 3\)"):
        distance(monai.data.list_data_collate(one_hot))
    assert_allclose(distance(MetaTensor(MASK[None]))[0], nearest(MASK != 0)[0], rtol=1e-6)


def loaded(path, array, unit="mm"):
    nibabel = pytest.importorskip("nibabel")
    image = nibabel.Nifti1Image(array, np.diag([*SPACING, 1]))
    image.header.set_xyzt_units(unit, "sec")
    nibabel.save(image, path)
    return monai.transforms.LoadImage(ensure_channel_first=True)(path)


def test_a_shape_that_changed_without_a_recorded_transform_is_refused(tmp_path):
    image = loaded(tmp_path / "image.nii", MASK)
    for stale in (
        monai.transforms.Transpose((0, 3, 2, 1))(image),
        torch.nn.functional.interpolate(image[None], scale_factor=2),
        torch.cat([image[..., 5], image[..., 5]]),
    ):
        with pytest.raises(ValueError, match=r"no longer the \(9, 10, 11\).*give its sampling"):
            distance(stale)
    turned = monai.transforms.Rotate90(spatial_axes=(0, 2))(image)
    for right in (turned, monai.data.list_data_collate([turned, turned])):
        assert distance(right).max() == pytest.approx(nearest(MASK != 0, SPACING)[0].max())


def test_the_unit_of_a_nifti_file_counts(tmp_path):
    image = loaded(tmp_path / "image.nii", MASK, "micron")
    with pytest.warns(RuntimeWarning, match="no surface Dice"):
        row = surface_distances(image, pytest.importorskip("nibabel").load(tmp_path / "image.nii"))[1]
    assert row["dice"] == 1
    assert np.isnan(row["surface_dice"])


def test_a_list_of_them_is_refused():
    image = placed(Route("torch-cpu"), MASK[None])
    with pytest.raises(TypeError, match="list of images"):
        distance([image, image])
