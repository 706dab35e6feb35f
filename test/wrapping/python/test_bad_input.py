"""Bad input raises an exception that names the argument, and writes nothing."""

from pathlib import Path

import gpudistance
import numpy as np
import pytest
from gpudistance import distance, distance_transform_edt, feature_transform, signed_distance
from routes import Route

IMAGE = np.eye(3, 4, dtype="u1")
MAPS = [distance, signed_distance, feature_transform]

SHARED = [
    *(("sampling", value) for value in (0, -1, np.nan, np.inf, (1, 0), (1, 2, 3), (), "1", [[1], [1]], 1j, 10**400)),
    *(("sampling", value) for value in ((1, None), np.array([1j, 1]), 1e-200, object(), {1, 2}, {1: 1, 2: 1})),
    *(("axes", value) for value in (2, -3, (0, 0), (1, -1), (), 0.5, "x", 2**70)),
    *(("max_distance", value) for value in (-1, np.nan, "far", [1, 2])),
    *(("threads", value) for value in (0, -1, 1.5, 2**40)),
    ("empty_value", "none"),
    ("backend", "tpu"),
    ("backend", 1),
    ("device", -1),
    ("device", "cuda:0"),
]


def short(value):
    return getattr(value, "__name__", None) or repr(value).partition(" at 0x")[0][:24]


@pytest.mark.parametrize(("name", "value"), SHARED, ids=short)
@pytest.mark.parametrize("function", [*MAPS, distance_transform_edt])
def test_a_bad_option(function, name, value):
    with pytest.raises(RuntimeError if function is distance_transform_edt else (ValueError, TypeError), match=name):
        function(IMAGE, **{name: value})


@pytest.mark.parametrize(
    ("function", "name", "value"),
    [
        *((distance, "labels", value) for value in ([], "1", [None], [[1]], 10**400)),
        *((distance, "background", value) for value in (None, "0", [0, 1], 256, np.nan)),
        *((distance, "dtype", value) for value in (bool, complex, "text", object, 3)),
        (distance, "to", "zero"),
        (distance, "squared", "no"),
        (signed_distance, "dtype", "u1"),
        (signed_distance, "boundary", None),
        (signed_distance, "inside_positive", None),
        *((feature_transform, "output", value) for value in ("indices", (), ("index", "index"), None, 1)),
        (feature_transform, "dtype", "f8"),
    ],
    ids=short,
)
def test_a_bad_option_of_one_function(function, name, value):
    with pytest.raises((ValueError, TypeError), match=name):
        function(IMAGE, **{name: value})


@pytest.mark.parametrize("label", [256, -1, 0.5])
def test_a_label_that_the_image_cannot_hold(label):
    with pytest.raises(ValueError, match=f"label is {label}, which a uint8 image cannot hold"):
        distance(IMAGE, labels=label)


@pytest.mark.parametrize("function", [*MAPS, distance_transform_edt])
@pytest.mark.parametrize("image", [np.array([1, None]), None, {}, object(), int, [[1, 0], [1]], [2**70, 0]], ids=short)
def test_what_is_no_array_of_numbers(function, image):
    with pytest.raises((ValueError, TypeError), match=r"^(image|input)"):
        function(image)


@pytest.mark.parametrize("name", ["lungs.nrrd", b"lungs.nrrd", Path("lungs.nrrd")], ids=short)
@pytest.mark.parametrize("function", [*MAPS, distance_transform_edt])
def test_a_file_name_is_no_image(function, name):
    with pytest.raises(TypeError, match=r"is the text .*lungs\.nrrd.*; read the file first"):
        function(name)


def test_an_array_of_text_is_no_image():
    with pytest.raises(TypeError, match=r"image is .U"):
        distance(["lungs.nrrd"])


@pytest.mark.parametrize("function", [*MAPS, distance_transform_edt])
def test_a_dask_array_is_not_computed(function):
    dask = pytest.importorskip("dask.array")
    lazy = dask.zeros(4).map_blocks(lambda _: pytest.fail("a chunk was computed"), meta=np.zeros(0))
    with pytest.raises(TypeError, match=r"lazy Dask array.*gpudistance\.dask"):
        function(lazy)


@pytest.mark.parametrize("function", [gpudistance.local_thickness, lambda image: gpudistance.clearance(image, 1)])
def test_the_advice_for_a_dask_array_names_only_the_lazy_forms_that_exist(function):
    dask, forms = pytest.importorskip("dask.array"), pytest.importorskip("gpudistance.dask")
    with pytest.raises(TypeError, match=rf"compute\(\) first\. Only .*: {', '.join(forms.__all__)}$"):
        function(dask.zeros(4))


def test_the_spacing_of_an_unknown_kind_of_image_is_not_dropped():
    class Foreign:
        spacing = (2.0,)

        def __array__(self, dtype=None, copy=None):
            return np.array([1, 0])

    with pytest.raises(ValueError, match="geometry cannot be read; give its sampling"):
        distance(Foreign())
    assert distance(Foreign(), 2).tolist() == [0, 2]


def test_a_type_that_the_engine_lacks_can_only_be_a_mask():
    image = np.array([1j, 0])
    assert distance(image).tolist() == [0, 1]
    for function, options in ((distance, {"labels": 1}), (distance, {"background": 1}), (feature_transform, {})):
        with pytest.raises(TypeError, match="image is complex128"):
            function(image, **options)


def read_only():
    out = np.full((3, 4), 9, "f4")
    out.flags.writeable = False
    return out


@pytest.mark.parametrize(
    ("out", "words"),
    [
        (read_only(), "out is read-only"),
        (np.full((4, 3), 9, "f4"), r"out has the shape \(4, 3\); it must be \(3, 4\)"),
        (np.full((3, 4), 9, "c8"), "out is complex64"),
        (np.full((3, 4), 9, object), "out is object"),
        (np.full((3, 4), 9, "u2"), "out is uint16"),
        (np.lib.stride_tricks.as_strided(np.full(6, 9.0), (3, 4), (8, 8)), "out has elements that share memory"),
        ([[9] * 4] * 3, "out is a builtins.list"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_out_is_left_as_it_was(out, words):
    with pytest.raises((ValueError, TypeError), match=words):
        signed_distance(IMAGE, out=out)
    assert (np.asarray(out) == 9).all()


def test_out_must_agree_with_dtype_and_with_the_outputs():
    with pytest.raises(ValueError, match="out is float32; it must be float64"):
        distance(IMAGE, dtype=float, out=np.empty((3, 4), "f4"))
    with pytest.raises(ValueError, match="out must be a tuple"):
        feature_transform(IMAGE, output=("label", "index"), out=IMAGE.copy())
    with pytest.raises(ValueError, match="out for the label is int64; it must be uint8"):
        feature_transform(IMAGE, output=["label"], out=[np.empty((3, 4), "i8")])


@pytest.mark.parametrize(
    ("one", "other"),
    [("numpy-cpu", "torch-cpu"), ("numpy-cpu", "cupy-cuda"), ("torch-cpu", "torch-cuda"), ("torch-cuda", "cupy-cuda")],
)
def test_arrays_of_different_libraries_or_devices(one, other):
    routes = Route(one), Route(other)
    for source, target in (routes, routes[::-1]):
        with pytest.raises((ValueError, TypeError), match=r"^out is .* device"):
            distance(source.put(IMAGE), out=target.put(np.zeros((3, 4), "f4")))
        with pytest.raises(RuntimeError, match=r"^distances is .* device"):
            distance_transform_edt(source.put(IMAGE), distances=target.put(np.zeros((3, 4))))


def test_an_image_beyond_the_limits():
    with pytest.raises(ValueError, match=r"image has the shape .* 32 axes, with sides up to 16777216"):
        distance(np.broadcast_to(np.uint8(0), 2**24 + 1))
    with pytest.raises(MemoryError):
        distance(np.broadcast_to(np.uint8(0), (2**24, 2**24)))


def test_cuda_never_falls_back():
    problem = gpudistance.backends()["cuda"]["problem"]
    if problem:
        with pytest.raises(RuntimeError, match=problem):
            distance(IMAGE, backend="cuda")
    else:
        with pytest.raises(ValueError, match="there is no GPU 99"):
            distance(IMAGE, backend="cuda", device=99)
