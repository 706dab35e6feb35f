"""Images of the real itk and SimpleITK packages."""

import gc

import numpy as np
import pytest
from gpudistance import distance, distance_transform_edt, feature_transform, margin, signed_distance, surface_distances
from numpy.testing import assert_allclose, assert_array_equal
from oracles import nearest, signed
from routes import real_file

LABELS = (
    np.random.default_rng(0).integers(1, 9, (5, 6, 7)) * (np.random.default_rng(1).random((5, 6, 7)) < 0.1)
).astype("u1")
SPACING = (0.5, 1.25, 3.0)
TURNED = [[0, -1, 0], [1, 0, 0], [0, 0, -1]]


class Library:
    def __init__(self, name):
        self.module = pytest.importorskip(name)
        self.is_itk = name == "itk"

    def image(self, array=LABELS, direction=TURNED):
        image = self.module.GetImageFromArray(array)
        image.SetSpacing(SPACING)
        image.SetOrigin((7.0, -8.0, 9.5))
        matrix = np.array(direction, float)
        image.SetDirection(matrix if self.is_itk else matrix.ravel().tolist())
        return image

    def pixels(self, image):
        return self.module.GetArrayFromImage(image)

    def geometry(self, image):
        direction = self.module.array_from_matrix(image.GetDirection()) if self.is_itk else image.GetDirection()
        return tuple(image.GetSpacing()), tuple(image.GetOrigin()), np.ravel(direction).tolist()

    def read(self, path):
        return (self.module.imread if self.is_itk else self.module.ReadImage)(str(path))


@pytest.fixture(params=["itk", "SimpleITK"])
def library(request):
    return Library(request.param)


@pytest.fixture
def itk():
    return Library("itk")


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (distance, nearest(LABELS != 0, SPACING[::-1])[0].astype("f4")),
        (signed_distance, signed(LABELS != 0, SPACING[::-1], "contour").astype("f4")),
        (distance_transform_edt, nearest(LABELS == 0, SPACING[::-1])[0]),
    ],
    ids=["distance", "signed", "drop-in"],
)
def test_the_spacing_is_used_and_the_geometry_kept(library, host, function, expected):
    image = library.image()
    result, geometry = host.call(function, image), library.geometry(image)
    del image
    gc.collect()
    assert library.geometry(result) == geometry
    assert_allclose(library.pixels(result), expected, rtol=1e-6, strict=True)


def test_sampling_overrides_the_spacing_by_the_names_of_the_axes(library):
    result = distance(library.image(), {"x": 4, "Y": 2, "z": 1})
    assert_allclose(library.pixels(result), nearest(LABELS != 0, (1, 2, 4))[0], rtol=1e-6)
    assert_allclose(library.pixels(distance(library.image(), (2, 2, 2))), nearest(LABELS != 0, 2)[0], rtol=1e-6)
    for sampling, words in (({"x": 4, "y": 2}, "no number for 'z'"), ({"x": 4, "t": 2}, "has 't'")):
        with pytest.raises(ValueError, match=words):
            distance(library.image(), sampling)


def test_the_order_of_unequal_numbers_is_never_guessed(library):
    image = library.image()
    for call in (
        lambda: distance(image, tuple(image.GetSpacing())),
        lambda: distance_transform_edt(image, tuple(image.GetSpacing())),
        lambda: surface_distances(image, image, (1, 2, 4)),
        lambda: margin(image, (3, 3, 10)),
        lambda: margin(image, [(0, 1), 0, 0]),
    ):
        with pytest.raises(ValueError, match=r'name the axes, as in {"x": '):
            call()


def test_the_drop_in_takes_array_order_as_scipy_does(library):
    result = distance_transform_edt(library.image(), (1, 2, 4))
    assert_allclose(library.pixels(result), nearest(LABELS == 0, (1, 2, 4))[0])


def test_time_is_not_space(library):
    series = np.zeros((2, 3, 3, 4), "f4")
    series[0, 0, 0, 0] = series[1, 2, 2, 3] = 1
    image = library.module.GetImageFromArray(series, False)
    for call in (distance, distance_transform_edt, lambda a: margin(a, 1), lambda a: surface_distances(a, a)):
        with pytest.raises(ValueError, match=r'4 axes, and only three can be space.*axes="xyz"'):
            call(image)
    with pytest.raises(ValueError, match="axes has 0, which is no direction in space"):
        distance(image, axes=(0, 1, 2))
    for axes in ("xyz", (1, 2, 3)):
        assert_allclose(library.pixels(distance(image, axes=axes)), [nearest(one != 0)[0] for one in series], rtol=1e-6)
    backwards = library.module.GetImageFromArray(series[::-1].copy(), False)
    assert [rows[1]["hausdorff"] for rows in surface_distances(image, backwards, axes="xyz")] == [17**0.5] * 2


def test_an_array_with_the_spacing_reversed_gives_the_same(library):
    image = library.image()
    assert_array_equal(distance(LABELS, tuple(image.GetSpacing())[::-1]), library.pixels(distance(image)))


def test_slices_as_a_batch_keep_their_own_spacing(library):
    expected = [nearest(one != 0, SPACING[1::-1])[0] for one in LABELS]
    assert_allclose(library.pixels(distance(library.image(), axes=(1, 2))), expected, rtol=1e-6)


def test_labels_are_an_image_and_indices_an_array(library):
    image, places = library.image(), nearest(LABELS != 0)[1]
    label, index = feature_transform(image, 1, output=("label", "index"))
    assert library.geometry(label) == library.geometry(image)
    assert_array_equal(library.pixels(label), LABELS[tuple(places)], strict=True)
    assert_array_equal(index, places.astype("i4"), strict=True)


@pytest.mark.parametrize("shape", [(1, 1), (4, 1), (1, 4, 1), (2, 1, 3), (1, 2, 2, 3)])
def test_thin_images_and_other_dimensions(library, shape):
    array = np.zeros(shape, "f4")
    array.flat[0] = 1
    image = library.module.GetImageFromArray(array, False)
    expected = nearest(library.pixels(image) != 0)[0].astype("f4")
    assert_allclose(library.pixels(distance(image)), expected, rtol=1e-6, strict=True)


def test_out_can_be_a_numpy_array(library):
    out = np.empty(LABELS.shape)
    assert distance(library.image(), out=out) is out
    assert_allclose(out, nearest(LABELS != 0, SPACING[::-1])[0], rtol=1e-14)


def test_what_an_image_cannot_be(library):
    with pytest.raises(TypeError, match="image has 3 components"):
        distance(library.module.GetImageFromArray(np.zeros((4, 5, 3), "u1"), True))
    with pytest.raises(TypeError, match="dtype is float16"):
        distance(library.image(), dtype="f2")


def test_a_real_file_gives_scipys_maximum_and_mean(library, host):
    image = library.read(real_file("spine_ref.nii.gz"))
    for function, expected in ((distance, (166.901908, 49.512454)), (distance_transform_edt, (19.369010, 0.462395))):
        result = library.pixels(host.call(function, image))
        assert_allclose([result.max(), result.mean(dtype=float)], expected, rtol=2e-6)


def test_the_signed_map_equals_simpleitks_maurer_filter():
    library = Library("SimpleITK")
    image = library.image(np.pad(LABELS[1:-1] < 5, 1).astype("u1"))
    theirs = library.module.SignedMaurerDistanceMap(image, squaredDistance=False, useImageSpacing=True)
    assert_allclose(library.pixels(signed_distance(image)), library.pixels(theirs), atol=1e-4)


def test_a_simpleitk_image_cannot_be_out_or_a_label_map():
    library = Library("SimpleITK")
    with pytest.raises(TypeError, match=r"out is a SimpleITK\.Image"):
        distance(library.image(), out=library.image(LABELS.astype("f4")))
    with pytest.raises(TypeError, match="image is a label map"):
        distance(library.module.LabelImageToLabelMap(library.image()))


def test_an_itk_image_keeps_its_start_index_and_can_be_out(itk):
    image = itk.image()
    region = image.GetLargestPossibleRegion()
    image.SetRegions(itk.module.ImageRegion[3]([4, -5, 6], region.GetSize()))
    out = itk.module.image_from_array(np.zeros(LABELS.shape, "f4"))
    before = out.GetMTime()
    assert distance(image, out=out) is out
    assert out.GetMTime() > before
    for result in (distance(image), out):
        assert tuple(result.GetBufferedRegion().GetIndex()) == (4, -5, 6)
        assert result.GetBufferedRegion() == result.GetLargestPossibleRegion()
        assert itk.geometry(result) == itk.geometry(image)
        assert_allclose(itk.pixels(result), nearest(LABELS != 0, SPACING[::-1])[0], rtol=1e-6)


def test_an_itk_pipeline_is_brought_up_to_date(itk):
    source = itk.module.ChangeInformationImageFilter.New(itk.image(), ChangeSpacing=True, OutputSpacing=[2.0] * 3)
    assert_allclose(itk.pixels(distance(source.GetOutput())), nearest(LABELS != 0, 2)[0], rtol=1e-6)
    source.SetOutputSpacing([3.0] * 3)
    assert_allclose(itk.pixels(distance(source)), nearest(LABELS != 0, 3)[0], rtol=1e-6)
    with pytest.raises(TypeError, match="or a filter that makes one"):
        distance(itk.image().GetBufferedRegion())


def test_an_itk_image_without_pixels(itk):
    image = itk.module.Image[itk.module.F, 2].New()
    image.SetRegions([3, 3])
    with pytest.raises(ValueError, match="image has no pixels"):
        distance(image)
    image.Allocate()
    for spoil in (lambda: image.SetRegions([3000, 3000]), lambda: image.SetPixelContainer(None)):
        spoil()
        with pytest.raises(ValueError, match="image has no pixels"):
            distance(image)


def test_labels_keep_their_itk_type(itk):
    image = itk.module.Image[itk.module.ULL, 2].New(Regions=[2, 2])
    image.Allocate(True)
    assert type(feature_transform(image)) is type(image)


def test_a_spacing_in_itks_order_is_refused_however_it_comes(library):
    image = library.image()
    with pytest.raises(ValueError, match="name the axes"):
        surface_distances(LABELS, image, tuple(image.GetSpacing()))
    with pytest.raises(ValueError, match="name the axes"):
        distance_transform_edt(image, [side * 1.00001 for side in image.GetSpacing()])
