"""Every kind of image that has a geometry brings its spacing and its angles to each job, on the right axes.

The arrays here have x first.
"""

import gpudistance
import numpy as np
import pytest
import shapes
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from test_docs import snippet

pytestmark = pytest.mark.filterwarnings("ignore:.*(under the spacing|is cut off)", "error:.*shear")

LABELS = shapes.blobs(np.random.default_rng(0), (9, 11, 8))
MOVED = np.roll(LABELS, (1, 2), (1, 2))
UPRIGHT = np.diag([0.5, 0.8, 1.5])
# Each pair of axes has an angle of its own, so no mix-up of the axes can go unnoticed.
SKEWED = np.array([[0.6, 0.1, 0], [0.1, 0.8, -0.1], [-0.5, 0.9, 1.2]])
GANTRY = np.array([[0.5, 0, 0], [0, 0.5, 0], [0, 0.909926, 2.5]])


class Kind:
    def __init__(self, name):
        self.name, self.module = name, pytest.importorskip(name)

    def image(self, array, steps):
        spacing = np.linalg.norm(steps, axis=1)
        directions, affine = (steps.T / spacing).copy(), np.eye(4)
        affine[:3] = np.column_stack([steps.T, (5, 6, 7)]) * [[-1], [-1], [1]]
        if self.name == "nibabel":
            return self.module.Nifti1Image(array, affine)
        if self.name == "monai":
            return self.module.data.MetaTensor(array[None].copy(), affine=affine)
        image = self.module.GetImageFromArray(array.T.copy())
        image.SetSpacing(spacing.tolist())
        image.SetOrigin((5.0, 6.0, 7.0))
        image.SetDirection(directions if self.name == "itk" else directions.ravel().tolist())
        return image

    def as_array(self, array):
        """Lays an array out like the image's own."""
        return array if self.name == "nibabel" else array[None] if self.name == "monai" else array.T

    def pixels(self, image):
        if self.name == "nibabel":
            return np.asarray(image.dataobj)
        return image.as_tensor()[0].numpy() if self.name == "monai" else self.module.GetArrayFromImage(image).T


@pytest.fixture(params=["itk", "SimpleITK", "nibabel", "monai"])
def kind(request):
    return Kind(request.param)


def to(mask, steps):
    return shapes.distances_to(np.argwhere(mask), mask.shape, steps)


def assd(steps):
    one, other = (mask & ~ndimage.binary_erosion(mask) for mask in (LABELS == 1, MOVED == 1))
    return pytest.approx(np.concatenate([to(one, steps)[other], to(other, steps)[one]]).mean(), rel=1e-6)


def test_a_gantry_tilt_of_20_degrees(kind, host):
    site = np.zeros((9, 31, 9), "u1")
    site[4, 15, 4] = 1
    found = kind.pixels(host.call(gpudistance.distance, kind.image(site, GANTRY)))
    assert_allclose([found[4, 0, 8], found[4, 30, 8]], [10.719230, 14.969735], rtol=1e-6)


JOBS = {
    "distance": ({}, lambda steps: to(LABELS != 0, steps)),
    "signed_distance": ({"boundary": "surface"}, lambda steps: shapes.surface_map(LABELS != 0, steps)),
    "label_distance": ({}, lambda steps: sum(to(label != LABELS, steps) for label in (1, 2, 3))),
    "margin": (
        {"mm": 1.3, "labels": 1},
        lambda steps: np.where((LABELS == 0) & (to(LABELS == 1, steps) <= 1.3 * shapes.SLACK), 1, LABELS),
    ),
    "opening": ({"mm": 1.1}, lambda steps: shapes.opened(LABELS, steps, 1.1)),
    "closing": ({"mm": 1.6, "labels": 2}, lambda steps: shapes.closed(LABELS, steps, 1.6, [2])),
}


@pytest.mark.parametrize("steps", [UPRIGHT, GANTRY, SKEWED], ids=["upright", "gantry", "skewed"])
@pytest.mark.parametrize("job", JOBS)
def test_each_job_is_exact(kind, host, job, steps):
    options, oracle = JOBS[job]
    found = host.call(getattr(gpudistance, job), kind.image(LABELS, steps), **options)
    assert_allclose(kind.pixels(found), oracle(steps), rtol=1e-6)


def test_thickness_takes_the_spacing_and_refuses_a_shear(kind, host):
    found = host.call(gpudistance.local_thickness, kind.image(LABELS, UPRIGHT), labels=1)
    assert_allclose(kind.pixels(found), shapes.thickness(LABELS == 1, UPRIGHT), rtol=1e-6)
    with pytest.raises(ValueError, match="sheared"):
        gpudistance.local_thickness(kind.image(LABELS, GANTRY))


def test_radii_by_name(kind):
    image = kind.image(LABELS, UPRIGHT)
    expected = np.stack([shapes.opened(LABELS[:, y], np.diag([0.5, 0.75]), 1) for y in range(LABELS.shape[1])], 1)
    assert_array_equal(kind.pixels(gpudistance.opening(image, {"x": 1, "z": 2})), expected)
    with pytest.raises(ValueError, match="mm has 'left'; this image's axes are"):
        gpudistance.closing(image, {"left": 1})
    if kind.name in ("itk", "SimpleITK"):
        with pytest.raises(ValueError, match="name the axes"):
            gpudistance.closing(image, (1, 1, 2))


def test_slices_keep_the_angle_between_their_own_axes(kind):
    found = kind.pixels(gpudistance.distance(kind.image(LABELS, SKEWED), axes="zx"))
    for y in range(LABELS.shape[1]):
        assert_allclose(found[:, y], to(LABELS[:, y] != 0, SKEWED[::2]), rtol=1e-6)


@pytest.mark.parametrize("library", ["itk", "SimpleITK"])
def test_the_drop_in_is_exact_with_its_indices(library, host):
    kind, mask = Kind(library), np.random.default_rng(1).random(LABELS.shape) > 0.01
    distances, indices = host.call(
        gpudistance.distance_transform_edt, kind.image(mask * LABELS.clip(1), SKEWED), None, 1, 1
    )
    assert_allclose(kind.pixels(distances), to(~mask, SKEWED), rtol=1e-13)
    sites = indices[::-1].T.reshape(-1, 3)
    assert not mask[tuple(sites.T)].any()
    assert_allclose(np.linalg.norm((sites - shapes.voxels(mask.shape)) @ SKEWED, axis=1), to(~mask, SKEWED).ravel())


def test_metrics_take_the_angles_from_either_image(kind, host):
    reference, prediction = kind.image(LABELS, SKEWED), kind.image(MOVED, SKEWED)
    for pair in (
        (reference, prediction),
        (reference, kind.as_array(MOVED)),
        (kind.as_array(LABELS), prediction),
        (kind.as_array(LABELS)[None], prediction),
    ):
        assert host.call(gpudistance.surface_distances, *pair)[1]["assd"] == assd(SKEWED)
    assert gpudistance.surface_distances(reference, prediction, ignore_geometry=True)[1]["assd"] == assd(SKEWED)


def test_metrics_take_the_angles_of_the_image_that_kept_its_geometry():
    kind = Kind("SimpleITK")
    lost, kept = kind.module.GetImageFromArray(LABELS.T.copy()), kind.image(MOVED, SKEWED)
    for pair in ((lost, kept), (kept, lost)):
        assert gpudistance.surface_distances(*pair, ignore_geometry=True)[1]["assd"] == assd(SKEWED)


def test_a_sampling_replaces_the_spacing_and_keeps_the_angles(kind):
    image, directions = kind.image(LABELS, SKEWED), SKEWED / np.linalg.norm(SKEWED, axis=1, keepdims=True)
    for sampling, steps in (
        (2, 2 * directions),
        ({"x": 1, "y": 2, "z": 3}, np.diag([1, 2, 3]) @ directions),
        (1, np.eye(3)),
    ):
        assert_allclose(kind.pixels(gpudistance.distance(image, sampling)), to(LABELS != 0, steps), rtol=1e-6)
        for prediction in (kind.image(MOVED, SKEWED), kind.as_array(MOVED)):
            assert gpudistance.surface_distances(image, prediction, sampling)[1]["assd"] == assd(steps)


GRIDS = [SKEWED, UPRIGHT, GANTRY, GANTRY * [1, -1, 1] * [[1], [-1], [1]]]


def batch_of(*channels):
    """The last two items differ only in the direction of their tilt."""
    kind, torch = Kind("monai"), pytest.importorskip("torch")
    items = [torch.cat([kind.image(channel, steps) for channel in channels]) for steps in GRIDS]
    return kind.module.data.list_data_collate(items)


@pytest.mark.parametrize("job", JOBS)
def test_each_item_of_a_batch_has_its_own_angles(job):
    options, oracle = JOBS[job]
    found = getattr(gpudistance, job)(batch_of(MOVED, LABELS), **options).as_tensor()
    assert_allclose(found[:, 1], [oracle(steps) for steps in GRIDS], rtol=1e-6)


def test_each_pair_of_a_batch_has_its_own_angles():
    reference, prediction = batch_of(MOVED, LABELS), batch_of(MOVED, MOVED)
    for other in (prediction, prediction.as_tensor()):
        for sampling, grids in ((None, GRIDS), (1, [np.eye(3)] * len(GRIDS))):
            results = gpudistance.surface_distances(reference, other, sampling, axes=(2, 3, 4))
            assert [item[1][1]["assd"] for item in results] == list(map(assd, grids))


def test_a_label_need_only_be_in_one_item_of_a_batch():
    kind = Kind("monai")
    items = [(LABELS, UPRIGHT), (LABELS % 3, 2 * UPRIGHT)]
    batch = kind.module.data.list_data_collate([kind.image(*item) for item in items])
    found = gpudistance.opening(batch, 1.1, labels=3).as_tensor()
    assert_array_equal(found[:, 0], [shapes.opened(*item, 1.1, [3]) for item in items])
    with pytest.raises(ValueError, match="7"):
        gpudistance.opening(batch, 1.1, labels=7)


def test_the_losses_and_monais_drop_ins_leave_the_affine_alone():
    reference, prediction = (batch_of(labels != 1, labels == 1).float() for labels in (LABELS, MOVED))
    monai, ours = pytest.importorskip("monai"), pytest.importorskip("gpudistance.dropin.monai")
    plain = prediction.as_tensor(), reference.as_tensor()
    for name in ("compute_hausdorff_distance", "compute_average_surface_distance"):
        expected = getattr(monai.metrics, name)(prediction, reference, spacing=(1, 2, 3))
        assert_allclose(getattr(ours, name)(prediction, reference, spacing=(1, 2, 3)), expected, rtol=1e-6)
    expected = monai.transforms.utils.distance_transform_edt(reference[0])
    assert_allclose(ours.distance_transform_edt(reference[0]), expected, rtol=1e-6)

    losses = pytest.importorskip("gpudistance.torch")
    expected = monai.losses.HausdorffDTLoss()(prediction, reference).item()
    for loss in (ours.HausdorffDTLoss(), losses.HausdorffLoss(include_background=False)):
        assert loss(prediction, reference).item() == pytest.approx(expected, rel=1e-5)
    assert losses.BoundaryLoss()(prediction, reference) == losses.BoundaryLoss()(*plain)


def test_the_manuals_snippet():
    pytest.importorskip("nibabel")
    assert snippet("docs/python.md", "# A gantry tilt")["far"] == pytest.approx(14.969735)
