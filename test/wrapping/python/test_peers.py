"""The jobs on real files, beside the real edt, scikit-image and MONAI."""

import functools

import numpy as np
import pytest
from gpudistance import label_distance, margin, surface_distances
from numpy.testing import assert_allclose, assert_array_equal
from routes import real_file

FILES = ["nuclei_2d.tif", "spine_ref.nii.gz", "em_neurons.nrrd", "brain_atlas.nrrd", "knee_atlas.nrrd"]


@functools.lru_cache(2)
def read(name):
    sitk = pytest.importorskip("SimpleITK")
    image = sitk.ReadImage(str(real_file(name)))
    return sitk.GetArrayFromImage(image), image.GetSpacing()[::-1]


def middle(array, voxels=1.5e6):
    """As much as the slower peers do in a second."""
    share = min(1, (voxels / array.size) ** (1 / array.ndim))
    return array[tuple(slice(round(side * (1 - share) / 2), round(side * (1 + share) / 2)) for side in array.shape)]


@pytest.mark.parametrize("black_border", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_label_distances_equal_edts(host, name, black_border):
    edt = pytest.importorskip("edt")
    labels, spacing = read(name)
    theirs = edt.edt(labels, spacing, black_border=black_border, parallel=2)
    assert_allclose(host.call(label_distance, labels, spacing, black_border=black_border), theirs, rtol=1e-5)


@pytest.mark.parametrize("name", FILES)
def test_a_margin_equals_expand_labels_but_for_ties(host, name):
    segmentation = pytest.importorskip("skimage.segmentation")
    labels, spacing = read(name)
    labels, mm = middle(labels), 4.3 * min(spacing)
    ours, theirs = host.call(margin, labels, mm, spacing), segmentation.expand_labels(labels, mm, spacing)
    assert_array_equal(ours != 0, theirs != 0)
    assert (ours != labels).any()

    # Where the labels differ, both are equally near.
    steps = np.argwhere(np.ones((11,) * labels.ndim)) - 5
    lengths = np.sqrt(((steps * spacing) ** 2).sum(1))
    padded = np.pad(labels, 5)
    for place in np.argwhere(ours != theirs):
        around, at = padded[tuple((place + 5 + steps).T)], tuple(place)
        assert lengths[around == ours[at]].min() == pytest.approx(lengths[around == theirs[at]].min(), rel=1e-12)


def spine():
    return read("spine_ref.nii.gz")[0], *read("spine_pred.nii.gz")


def shifted(name):
    labels, spacing = read(name)
    labels = middle(labels, 2e5)
    return labels, np.roll(labels, (1, -2, 3)[: labels.ndim], range(labels.ndim)), spacing


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["spine", "nuclei_2d.tif", "em_neurons.nrrd", "brain_atlas.nrrd", "knee_atlas.nrrd"])
def test_the_metrics_equal_monais(host, name):
    metrics, torch = pytest.importorskip("monai.metrics"), pytest.importorskip("torch")
    reference, prediction, spacing = spine() if name == "spine" else shifted(name)
    rows = host.call(surface_distances, reference, prediction, spacing, tolerance=2 * min(spacing))
    assert list(rows) == [label for label in np.union1d(reference, prediction) if label]
    for label, row in list(rows.items())[:: 1 + len(rows) // 12]:
        masks = [torch.from_numpy(image == label)[None, None] for image in (prediction, reference)]
        shared = {"include_background": True, "spacing": spacing}
        theirs = {
            "dice": metrics.compute_dice(*masks, ignore_empty=False),
            "hausdorff": metrics.compute_hausdorff_distance(*masks, **shared),
            "hausdorff95": metrics.compute_hausdorff_distance(*masks, percentile=95, **shared),
            "assd": metrics.compute_average_surface_distance(*masks, symmetric=True, **shared),
            "surface_dice": metrics.compute_surface_dice(*masks, [2 * min(spacing)], **shared),
        }
        if row["reference_voxels"] and row["prediction_voxels"]:
            for figure, value in theirs.items():
                assert row[figure] == pytest.approx(value.item(), rel=1e-4), (label, figure)


def test_the_spine_pair_has_its_known_figures(route):
    reference, prediction, spacing = spine()
    pair = route.put(reference), route.put(prediction)
    rows = route.call(surface_distances, *pair, spacing)
    figures = ("dice", "hausdorff", "hausdorff95", "assd", "surface_dice")
    assert_allclose([rows[2][name] for name in figures], [0.949627, 4.131569, 0.585940, 0.142531, 0.969370], atol=1e-6)
    assert_allclose([rows[26][name] for name in figures[:4]], [0.969824, 3.351615, 1.171880, 0.190982], atol=1e-6)
    pooled = route.call(surface_distances, *pair, spacing, labels=26, combine="pooled")
    assert pooled[26]["hausdorff95"] == pytest.approx(0.828644, abs=1e-6)
