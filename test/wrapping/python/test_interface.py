"""The released names, with their order and defaults. A later release may add to them, and change none."""

import importlib
import inspect
import pydoc
import typing

import gpudistance
import pytest

RUNNING = {"backend": None, "device": None, "threads": None, "gpu_memory": None}
CHOICE = {"background": 0, "labels": None}
LIMITS = {"axes": None, "max_distance": None, "empty_value": None}
MAP = RUNNING | CHOICE | LIMITS | {"squared": False, "dtype": None}
OUT = {"out": None}
REQUIRED = inspect.Parameter.empty
IMAGE = {"image": REQUIRED, "sampling": None}
SCIPY = {"input": REQUIRED, "sampling": None, "return_distances": True, "return_indices": False}
DROP_IN = (
    SCIPY | {"distances": None, "indices": None},
    RUNNING | LIMITS | {"block_params": None, "float64_distances": True},
)
SIGNED = {"boundary": "contour", "level": None, "inside_positive": False}
SMOOTHING = ({"image": REQUIRED, "mm": REQUIRED, "sampling": None}, RUNNING | CHOICE | {"axes": None})
SCORING = {"pairs": None, "tolerance": 1, "percentile": 95, "combine": "max"}

# The positional parameters, and those by keyword only.
RELEASED = {
    "distance": (IMAGE, MAP | OUT | {"to": "foreground"}),
    "signed_distance": (IMAGE, MAP | OUT | SIGNED),
    "label_distance": (IMAGE, MAP | OUT | {"black_border": False}),
    "feature_transform": (IMAGE, MAP | OUT | {"to": "foreground", "output": "label"}),
    "distance_transform_edt": DROP_IN,
    "margin": (
        {"image": REQUIRED, "mm": REQUIRED, "sampling": None},
        RUNNING | CHOICE | OUT | {"axes": None, "boundary": "between", "overwrite": False, "shell": False},
    ),
    "opening": (SMOOTHING[0], SMOOTHING[1] | OUT),
    "closing": (SMOOTHING[0], SMOOTHING[1] | OUT),
    "local_thickness": (
        IMAGE,
        RUNNING | CHOICE | OUT | {"axes": None, "dtype": None, "to": "foreground", "per_label": True},
    ),
    "surface_distances": (
        {"reference": REQUIRED, "prediction": REQUIRED, "sampling": None},
        RUNNING
        | CHOICE
        | SCORING
        | {"axes": None, "ignore_geometry": False}
        | {"regions": None, "ignore": None, "weighting": "voxels", "return_points": False},
    ),
    "clearance": (
        {"image": REQUIRED, "label": REQUIRED, "other": None, "sampling": None},
        RUNNING
        | CHOICE
        | {"axes": None, "ignore_geometry": False}
        | {"margin": None, "inside": False, "quantiles": (0.05, 0.5, 0.95)},
    ),
    "compare": (
        {"reference": REQUIRED, "prediction": REQUIRED, "sampling": None},
        RUNNING
        | SCORING
        | dict.fromkeys(["background", "labels", "regions", "ignore", "dataset", "level", "tolerance"])
        | {"weighting": "voxels", "channels": False, "ignore_geometry": False, "progress": True},
    ),
    "backends": ({}, {}),
    "last_backend": ({}, {}),
    "release_cached_memory": ({}, {}),
}
RELEASED_FOR_DASK = {
    "distance": (IMAGE, MAP | {"to": "foreground"}),
    "signed_distance": (IMAGE, MAP | SIGNED),
    "distance_transform_edt": DROP_IN,
    "margin": (RELEASED["margin"][0], {name: value for name, value in RELEASED["margin"][1].items() if name != "out"}),
    "opening": SMOOTHING,
    "closing": SMOOTHING,
}

LOSS = {"sampling": 1, "include_background": True, "max_distance": None, "reduction": "mean"}
# The tests of each drop-in hold its signatures against those of its model.
RELEASED_DROP_INS = {
    "surface_distance": [
        "compute_average_surface_distance",
        "compute_dice_coefficient",
        "compute_robust_hausdorff",
        "compute_surface_dice_at_tolerance",
        "compute_surface_distances",
        "compute_surface_overlap_at_tolerance",
    ],
    "medpy": ["asd", "assd", "hd", "hd95"],
    "monai": [
        "HausdorffDTLoss",
        "HausdorffDistanceMetric",
        "LogHausdorffDTLoss",
        "SurfaceDiceMetric",
        "SurfaceDistanceMetric",
        "compute_average_surface_distance",
        "compute_hausdorff_distance",
        "compute_surface_dice",
        "distance_transform_edt",
    ],
}


@pytest.mark.parametrize(("name", "released"), [("gpudistance", RELEASED), ("gpudistance.dask", RELEASED_FOR_DASK)])
def test_the_functions_are_as_released(name, released):
    if "dask" in name:
        pytest.importorskip("dask.array")
    check_signatures(importlib.import_module(name), released)


def test_the_names_for_pytorch_are_as_released():
    shared = CHOICE | LIMITS | {"squared": False, "dtype": pytest.importorskip("torch").float32}
    released = {
        "distance": (IMAGE, shared | {"to": "foreground"}),
        "signed_distance": (IMAGE, shared | SIGNED),
        "label_distance": (IMAGE, shared | {"black_border": False}),
        "BoundaryLoss": ({}, LOSS),
        "HausdorffLoss": ({}, LOSS | {"alpha": 2}),
    }
    check_signatures(importlib.import_module("gpudistance.torch"), released)


@pytest.mark.parametrize("name", RELEASED_DROP_INS)
def test_the_drop_ins_are_as_released(name):
    if name == "monai":
        pytest.importorskip("monai")
    assert sorted(importlib.import_module(f"gpudistance.dropin.{name}").__all__) == RELEASED_DROP_INS[name]


def check_signatures(module, released):
    assert sorted(name for name in module.__all__ if not name.endswith("Error")) == sorted(released)
    for function, (positional, keywords) in released.items():
        parameters = inspect.signature(getattr(module, function)).parameters.values()
        assert [(p.name, p.default) for p in parameters if p.kind != p.KEYWORD_ONLY] == list(positional.items())
        assert {p.name: p.default for p in parameters if p.kind == p.KEYWORD_ONLY} == keywords


@pytest.mark.parametrize(
    ("function", "arguments", "keyword", "advice"),
    [
        ("distance", [[1]], "thread", "'threads'"),
        ("margin", [[1], 1], "squared", ""),
        ("distance_transform_edt", [[1]], "labels", ""),
        ("surface_distances", [[1], [1]], "options", ""),
    ],
)
def test_an_option_that_a_function_lacks_is_refused(function, arguments, keyword, advice):
    with pytest.raises(TypeError, match=rf"^{function}\(\) got an unexpected keyword argument '{keyword}'.*{advice}"):
        getattr(gpudistance, function)(*arguments, **{keyword: None})


@pytest.mark.parametrize("name", RELEASED)
def test_help_and_the_type_hints_list_every_parameter(name):
    function = getattr(gpudistance, name)
    parameters = inspect.signature(function).parameters
    assert list(typing.get_type_hints(function)) == [*parameters, "return"]
    assert all(f"{parameter}: " in pydoc.render_doc(function) for parameter in parameters)


def test_distance_documents_every_shared_option():
    assert all(f" {name}\n" in gpudistance.distance.__doc__ for name in gpudistance._options.DEFAULTS)
