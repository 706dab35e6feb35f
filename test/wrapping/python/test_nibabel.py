"""nibabel's images, in and out."""

import numpy as np
import pytest
from gpudistance import distance, distance_transform_edt, feature_transform, margin, surface_distances
from numpy.testing import assert_allclose, assert_array_equal
from oracles import figures, nearest
from routes import real_file

nibabel = pytest.importorskip("nibabel")

LABELS = np.zeros((9, 10, 11), "u1")
LABELS[3:5, 4:6, 5], LABELS[6, 3, 4:6] = 1, 2
SPACING = (0.5, 1.25, 3.0)
AFFINE = np.array([[0, -1.25, 0, 7], [0.5, 0, 0, -8], [0, 0, 3, 9.5], [0, 0, 0, 1]])


def saved(image, path):
    nibabel.save(image, path)
    return nibabel.load(path)


def pixels(image):
    return np.asarray(image.dataobj)


@pytest.mark.parametrize("name", ["labels.nii.gz", "labels.nii", "labels.mgz", "labels.hdr"])
@pytest.mark.parametrize("function", [distance, distance_transform_edt])
def test_the_spacing_is_used_and_the_result_survives_saving(host, tmp_path, name, function):
    image = saved(nibabel.Nifti1Image(LABELS, AFFINE), tmp_path / name)
    result = saved(host.call(function, image), tmp_path / f"map-{name}")
    assert type(result) is type(image)
    assert_allclose(result.affine, AFFINE, atol=1e-6)
    assert_allclose(pixels(result), nearest((LABELS != 0) == (function is distance), SPACING)[0], rtol=1e-6)
    assert_array_equal(pixels(image), LABELS)


def test_numbers_and_indices_are_in_array_order():
    image, places = nibabel.Nifti1Image(LABELS, AFFINE), np.indices(LABELS.shape)
    expected = nearest(LABELS != 0, (1, 2, 4))[0]
    for sampling in ((1, 2, 4), {"z": 4, "x": 1, "y": 2}):
        assert_allclose(pixels(distance(image, sampling)), expected, rtol=1e-6)
    index, offset = feature_transform(image, (1, 2, 4), output=("index", "offset"))
    assert LABELS[tuple(index)].all()
    assert_array_equal(offset, index - places)
    assert_allclose(np.linalg.norm(np.moveaxis(offset, 0, -1) * (1, 2, 4), axis=-1), expected)
    out = np.empty(LABELS.shape)
    assert distance(image, (1, 2, 4), out=out) is out
    assert_allclose(out, expected)


def test_a_2d_image_in_a_sagittal_plane():
    plane = LABELS[3]
    image = nibabel.Nifti1Image(plane, AFFINE[:, [1, 2, 0, 3]])
    assert_allclose(pixels(distance(image)), nearest(plane != 0, SPACING[1:])[0], rtol=1e-6)
    moved = nibabel.Nifti1Image(np.roll(plane, 2, 1), image.affine)
    row = surface_distances(image, moved)[1]
    assert (row["hausdorff"], row["sampling"]) == (6, SPACING[1:])


def test_time_is_not_space():
    series = np.stack([LABELS, np.roll(LABELS, 1, 2)], -1)
    image = nibabel.Nifti1Image(series, AFFINE)
    for call in (distance, lambda a: margin(a, 3), lambda a: surface_distances(a, a)):
        with pytest.raises(ValueError, match="4 axes, and only three can be space"):
            call(image)
    for axes in ("xyz", (0, 1, 2)):
        assert_allclose(pixels(distance(image, axes=axes))[..., 0], nearest(LABELS != 0, SPACING)[0], rtol=1e-6)
    still = nibabel.Nifti1Image(series[..., [0, 0]], AFFINE)
    assert [rows[1]["hausdorff"] for rows in surface_distances(image, still, axes="xyz")] == [0, 3]
    assert surface_distances(image.slicer[..., 1:], nibabel.Nifti1Image(LABELS, AFFINE))[1]["hausdorff"] == 3


def test_margins_by_side_and_by_axis():
    dot = np.zeros((9, 9, 9), "u1")
    dot[4, 4, 4] = 1
    image = nibabel.Nifti1Image(dot, AFFINE)

    def reached(mm):
        points = nibabel.affines.apply_affine(AFFINE, np.argwhere(pixels(margin(image, mm))))
        points -= nibabel.affines.apply_affine(AFFINE, [4, 4, 4])
        return points.min(0).tolist(), points.max(0).tolist()

    # NIfTI's coordinates grow to the right, the front and the head.
    assert reached({"left": 2.5, "anterior": 1, "superior": 6}) == ([-2.5, 0, 0], [0, 1, 6])
    assert reached({1: {"right": 2.5}}) == ([0, 0, 0], [2.5, 0, 0])
    assert reached({"x": 1, "z": (3, 0)}) == ([0, -1, -3], [0, 1, 0])
    with pytest.warns(RuntimeWarning, match=r"2 along z \(spacing 3\)"):
        margin(image, 2)


def test_sides_are_never_guessed():
    unplaced, disputed = (nibabel.Nifti1Image(LABELS, np.eye(4)) for _ in range(2))
    unplaced.set_sform(None, 0)
    disputed.set_qform(np.eye(4), 1)
    disputed.set_sform(np.diag([-1, 1, 1, 1]), 2)
    analyze = nibabel.AnalyzeImage(LABELS, np.eye(4))
    for image, words in ((unplaced, "codes are both 0"), (disputed, "disagree"), (analyze, "Analyze")):
        for mm in ((1, 2, 1, 1, 1, 1), {"left": 1}):
            with pytest.raises(ValueError, match=f"{words}.*give margins by axis"):
                margin(image, mm)
        assert pixels(margin(image, {"x": 1})).sum() == 8 + 12


def test_labels_that_the_files_scaling_moved_come_back_whole(tmp_path):
    labels = LABELS.astype("f4") * 3 - (LABELS == 2) * 13
    image = saved(nibabel.Nifti1Image(labels, AFFINE, dtype="u1"), tmp_path / "scaled.nii")
    assert (pixels(image) != 0).all()
    assert_allclose(pixels(distance(image)), nearest(LABELS != 0, SPACING)[0], rtol=1e-6)
    assert_allclose(pixels(distance(image, labels=3)), nearest(LABELS == 1, SPACING)[0], rtol=1e-6)


@pytest.mark.parametrize(("stored", "values"), [("u1", (3, 209)), ("u1", (-40, 100)), ("i2", (1002, 14175))])
def test_float_labels_saved_with_the_header_of_an_integer_image_come_back_whole(tmp_path, stored, values):
    header = nibabel.Nifti1Image(LABELS.astype(stored), AFFINE).header
    labels = np.choose(LABELS, (0.0, *values))
    image = saved(nibabel.Nifti1Image(labels, AFFINE, header), tmp_path / "scaled.nii")
    assert np.abs(pixels(image) - labels).max() > 0.05
    rows = surface_distances(nibabel.Nifti1Image(labels, AFFINE), image)
    assert {label: row["dice"] for label, row in rows.items()} == dict.fromkeys(values, 1)
    assert_allclose(pixels(distance(image)), nearest(LABELS != 0, SPACING)[0], rtol=1e-6)


def test_probabilities_saved_as_integers_are_not_rounded(tmp_path):
    image = saved(nibabel.Nifti1Image(np.choose(LABELS, (0, 0.7, 1)), AFFINE, dtype="u1"), tmp_path / "scaled.nii")
    with pytest.raises(ValueError, match="labels are whole numbers"):
        surface_distances(image, image)


def test_zooms_that_contradict_the_affine_get_a_warning(recwarn):
    image = nibabel.Nifti1Image(LABELS, np.eye(4))
    image.header.set_zooms(SPACING)
    assert_allclose(pixels(distance(image, SPACING)), nearest(LABELS != 0, SPACING)[0], rtol=1e-6)
    assert not recwarn
    with pytest.warns(RuntimeWarning, match=r"image states two spacings, \(0.5, 1.25, 3\) .* \(1, 1, 1\)"):
        assert_allclose(pixels(distance(image)), nearest(LABELS != 0)[0], rtol=1e-6)
    with pytest.warns(RuntimeWarning, match="prediction states two spacings"):
        surface_distances(LABELS, image)


@pytest.mark.parametrize("code", [7, 58])
def test_a_unit_code_that_nifti_does_not_define_is_passed_over(code):
    image = nibabel.Nifti1Image(LABELS, AFFINE)
    image.header["xyzt_units"] = code
    assert surface_distances(image, image)[1]["reference_ml"] == pytest.approx(4 * np.prod(SPACING) / 1000)


def test_a_unit_is_kept_and_converted_between_two_images():
    microns = nibabel.Nifti1Image(LABELS, AFFINE)
    microns.header.set_xyzt_units("micron")
    millimetres = nibabel.Nifti1Image(np.roll(LABELS, 1, 2), np.diag([1e-3, 1e-3, 1e-3, 1]) @ AFFINE)
    assert distance(microns).header.get_xyzt_units()[0] == "micron"
    with pytest.warns(RuntimeWarning, match="no surface Dice; choose one with tolerance="):
        row = surface_distances(microns, millimetres)[1]
    assert row["hausdorff"] == 3
    assert np.isnan(row["surface_dice"])
    assert [surface_distances(microns, millimetres, tolerance=um)[1]["surface_dice"] for um in (1, 3)] == [0, 1]


def test_an_array_takes_the_geometry_of_the_image_that_it_is_compared_with():
    image, moved = nibabel.Nifti1Image(LABELS, AFFINE), np.roll(LABELS, (1, 2), (0, 2))
    expected = figures(LABELS == 1, moved == 1, SPACING)[1]
    for pair in ((image, moved), (moved, image), (moved[None], image)):
        row = surface_distances(*pair)[1]
        assert (row["hausdorff"], row["sampling"][-3:]) == (pytest.approx(expected), SPACING)


def test_a_lost_geometry_is_refused_unless_it_is_ignored():
    kept, lost = nibabel.Nifti1Image(LABELS, AFFINE), nibabel.Nifti1Image(np.roll(LABELS, 1, 2), np.eye(4))
    for pair in ((kept, lost), (lost, kept)):
        with pytest.raises(ValueError, match=r"(?s)lost its geometry.*ignore_geometry=True.*reference: .*prediction: "):
            surface_distances(*pair)
        row = surface_distances(*pair, ignore_geometry=True)[1]
        assert (row["hausdorff"], row["sampling"]) == (3, SPACING)


def test_a_real_file_lines_up_with_simpleitks_reading_of_another():
    reference = nibabel.load(real_file("spine_ref.nii.gz"))
    prediction = pytest.importorskip("SimpleITK").ReadImage(str(real_file("spine_pred.nii.gz")))
    for options in ({}, {"ignore_geometry": True}):
        row = surface_distances(reference, prediction, labels=2, **options)[2]
        assert_allclose([row["dice"], row["hausdorff"], row["assd"]], [0.949627, 4.131569, 0.142531], atol=2e-6)


def test_a_file_whose_two_forms_differ_matches_a_copy_that_kept_either(tmp_path):
    sitk = pytest.importorskip("SimpleITK")
    qform, sform = np.eye(4), np.diag([-1.0, 1, 1, 1])
    sform[0, 3] = 19
    image = nibabel.Nifti1Image(LABELS, None)
    image.set_qform(qform, 1)
    image.set_sform(sform, 2)
    both = saved(image, tmp_path / "both.nii")
    copies = [nibabel.Nifti1Image(LABELS, form) for form in (qform, sform)]
    copies += [sitk.ReadImage(tmp_path / "both.nii"), copies[0].slicer[2:8, 2:8], nibabel.as_closest_canonical(both)]
    for copy in copies:
        for pair in ((both, copy), (copy, both)):
            assert [row["dice"] for row in surface_distances(*pair).values()] == [1, 1]
