"""The clearance between structures, held against SciPy's k-d tree."""

import numpy as np
import pytest
from gpudistance import clearance
from routes import cases, real_file
from scipy.spatial import KDTree
from test_docs import snippet


def crossings(mask, steps):
    """The indices of a mask's crossings, and the areas of their faces. `steps` has a row for each axis."""
    points = [np.argwhere(np.diff(mask, axis=axis)) + np.eye(mask.ndim)[axis] / 2 for axis in range(mask.ndim)]
    areas = abs(np.linalg.det(steps)) * np.linalg.norm(np.linalg.inv(steps), axis=0)
    return np.concatenate(points), np.repeat(areas, [len(some) for some in points])


def check_row(row, one, other, steps, *, margin, inside=False):
    (points, areas), (targets, _) = crossings(one, steps), crossings(other, steps)
    distances = KDTree(targets @ steps).query(points @ steps)[0]
    is_inside = other[tuple(np.floor(points).astype(int).T)] & other[tuple(np.ceil(points).astype(int).T)]
    signed = np.where(is_inside != inside, -distances, distances)
    order = np.argsort(signed)
    shares = np.cumsum(areas[order]) / areas.sum()
    expected = {
        "distance": 0 if (one & other).any() else distances.min(),
        "overlap_voxels": (one & other).sum(),
        "signed_minimum": signed.min(),
        "share_under_margin": areas[signed * (1 + 1e-5) < margin].sum() / areas.sum(),
    } | {f"signed_q{q}": signed[order][np.searchsorted(shares, q / 100 - 1e-12)] for q in (5, 50, 95)}
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-11)
    assert np.linalg.norm(np.subtract(row["index"], row["other_index"]) @ steps) == pytest.approx(distances.min())
    assert list(row["other_index"]) in targets.tolist()
    assert signed[points.tolist().index(list(row["signed_minimum_index"]))] == pytest.approx(signed.min())


def boxes(rng, shape):
    labels = np.zeros(shape, "u1")
    for label in (1, 2, 3):
        labels[tuple(slice(first, first + rng.integers(1, 6)) for first in rng.integers(0, shape))] = label
    labels.flat[rng.choice(labels.size, 3, replace=False)] = (1, 2, 3)
    return labels


def test_touching_labels_have_none_and_the_edge_is_no_surface(route):
    rows = route.call(clearance, route.put([1, 1, 2, 0, 0, 3]), 1, sampling=2)
    assert {label: row["distance"] for label, row in rows.items()} == {2: 0, 3: 6}
    assert rows[3] == {
        "label": 3,
        "distance": 6,
        "index": (1.5,),
        "other_index": (4.5,),
        "overlap_voxels": 0,
        "overlap_ml": None,
        "signed_minimum": 6,
        "signed_minimum_index": (1.5,),
        "signed_q5": 6,
        "signed_q50": 6,
        "signed_q95": 6,
        "share_under_margin": None,
    }


@pytest.mark.filterwarnings("ignore:.*the margin there is unknown")
@pytest.mark.parametrize("seed", cases(12))
def test_random_arrays_equal_a_k_d_tree(host, seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(4, 12, rng.integers(1, 4)))
    image, other, sampling = boxes(rng, shape), boxes(rng, shape), rng.choice([0.7, 1, 2.5], len(shape))
    inside, second = seed % 2 == 1, np.asfortranarray(other) if seed % 3 else None
    rows = host.call(clearance, image, 1, second, sampling, margin=2, inside=inside)
    assert list(rows) == ([2, 3] if second is None else [1, 2, 3])
    for label, row in rows.items():
        targets = image if second is None else other
        check_row(row, image == 1, targets == label, np.diag(sampling), margin=2, inside=inside)


def test_sheared_images_line_up_when_one_is_cropped_and_flipped(host):
    nibabel = pytest.importorskip("nibabel")
    rng = np.random.default_rng(3)
    image, other = boxes(rng, (11, 12, 9)), np.pad(boxes(rng, (7, 8, 6)), ((2, 2), (1, 3), (0, 3)))
    affine = np.array([[0.5, 0.25, 0, 4], [0, 0.75, 1.5, -8], [0, 0, 2, 16], [0, 0, 0, 1]])
    first, second = nibabel.Nifti1Image(image, affine), nibabel.Nifti1Image(other, affine).slicer[8:1:-1, 1:9, :6]
    rows = host.call(clearance, first, 1, second, margin=1.7, labels=[3, 1])
    assert list(rows) == [3, 1]
    for label, row in rows.items():
        check_row(row, image == 1, other == label, affine[:3, :3].T, margin=1.7)
    own = host.call(clearance, first, 2, first)[2]
    assert own["overlap_ml"] == pytest.approx((image == 2).sum() * 0.75 / 1000)
    check_row(host.call(clearance, first, 1, margin=4)[2], image == 1, image == 2, affine[:3, :3].T, margin=4)


def test_the_brain_atlas_equals_a_k_d_tree(host):
    sitk = pytest.importorskip("SimpleITK")
    image = sitk.ReadImage(str(real_file("brain_atlas.nrrd")))
    labels = sitk.GetArrayFromImage(image)
    rows = host.call(clearance, image, 17, margin=5, labels=[2, 18, 53])
    for label in (2, 18, 53):
        check_row(rows[label], labels == 17, labels == label, np.diag(image.GetSpacing()[::-1]), margin=5)


def test_each_item_of_a_batch_gets_its_own_rows():
    first, second = clearance([[1, 0, 2, 0], [1, 0, 0, 3]], 1, axes=1, quantiles=0.25)
    assert (list(first), list(second)) == ([2], [3])
    assert (first[2]["signed_q25"], second[3]["distance"], second[3]["other_index"]) == (1, 2, (2.5,))


def test_without_another_label_there_is_a_warning():
    with pytest.warns(RuntimeWarning, match="no label but 1"):
        assert clearance([False, True], True) == {}


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        ([7], {}, ValueError, "label 7 is not in the image, which has 1, 2"),
        ([1.5], {}, ValueError, "label has 1.5"),
        ([1], {"labels": [3]}, ValueError, "label 3 is not in the image"),
        ([1], {"margin": -1}, ValueError, "the margin is -1"),
        ([1], {"margin": np.nan}, ValueError, "the margin is nan"),
        ([1], {"quantiles": [95]}, ValueError, "a quantile is 95; give 0 to 1"),
        ([1, 2], {}, TypeError, "other is 2; give a second image"),
        ([1, [1, 0]], {}, ValueError, r"other has the shape \(2,\), and image \(3,\)"),
    ],
)
def test_bad_input_is_refused(arguments, options, error, words):
    with pytest.raises(error, match=words):
        clearance([1, 0, 2], *arguments, **options)


def test_the_manuals_snippet():
    names = snippet("docs/clearance.md", "import clearance")
    assert (names["vessel"]["distance"], names["vessel"]["other_index"]) == (4, (8, 15, 28.5))
    assert (names["zone"]["signed_minimum"], round(names["zone"]["share_under_margin"], 2)) == (3, 0.23)
