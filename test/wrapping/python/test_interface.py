"""The released names, with their order and defaults. A later release may add to them, and change none."""

import importlib
import inspect
import pydoc
import typing

import gpudistance
import numpy as np
import pytest
from routes import need_command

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

# The settings of gpudistance.itk. test_lazy_names.py holds their other methods and their defaults against C++.
SETTINGS = "Backend BackgroundValue Device GPUMemory Labels Sampling Stream UseImageSpacing"
MAP_SETTINGS = f"{SETTINGS} EmptyValue MaximumDistance SquaredDistance"
RELEASED_FILTERS = {
    "GPUDistanceMapImageFilter": f"{MAP_SETTINGS} DistanceTo",
    "GPUSignedDistanceMapImageFilter": f"{MAP_SETTINGS} Boundary InsideIsPositive Level",
    "GPULabelDistanceMapImageFilter": f"{MAP_SETTINGS} BlackBorder",
    "GPUFeatureTransformImageFilter": f"{MAP_SETTINGS} DistanceTo",
    "GPUMarginImageFilter": f"{SETTINGS} AllAxesAreSpatial Boundary LabelMargins Margin Margins Overwrite Shell",
    "GPUOpeningImageFilter": f"{SETTINGS} Radii Radius",
    "GPUClosingImageFilter": f"{SETTINGS} Radii Radius",
    "GPULocalThicknessImageFilter": f"{SETTINGS} PerLabel ThicknessOf",
}
ENUMERATORS = {"Backend": "Auto CUDA CPU", "Target": "Foreground Background", "Boundary": "Contour Between Surface"}

SCORES = "label dice hausdorff hausdorff95 assd surface_dice iou precision recall reference_ml prediction_ml weighting"
AREAS = "reference_area prediction_area"
CUBE = np.pad(np.ones((3, 3, 3), "u1"), 2)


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


@pytest.mark.parametrize(
    ("name", "own"),
    [("distance", "to"), ("signed_distance", "boundary inside_positive level"), ("label_distance", "black_border")],
)
def test_the_operators_are_as_released(name, own):
    """An exported program holds their names, and their arguments by position."""
    torch = pytest.importorskip("torch")
    importlib.import_module("gpudistance.torch")
    arguments = [argument.name for argument in getattr(torch.ops.gpudistance, name).default._schema.arguments]
    assert " ".join(arguments) == f"image dtype sampling axes background labels squared max_distance empty_value {own}"


def test_the_filters_for_itk_are_as_released():
    pytest.importorskip("itk")
    module = importlib.import_module("gpudistance.itk")
    assert set(module.__all__) == {"GPUDistanceEnums", *RELEASED_FILTERS}
    for name, settings in RELEASED_FILTERS.items():
        assert {method[3:] for method in dir(getattr(module, name)) if method.startswith("Set")} == keys(settings)
    enumerators = {name: value for name, value in vars(module.GPUDistanceEnums).items() if not name.startswith("_")}
    assert enumerators == {
        f"{enum}_{name}": name.lower() for enum, names in ENUMERATORS.items() for name in keys(names)
    }


def keys(text):
    return set(text.split())


def test_the_keys_of_the_metrics_are_as_released():
    directions = "reference_to_prediction prediction_to_reference"
    usual = keys(
        f"{SCORES} {directions} prediction_label reference_voxels prediction_voxels hausdorff_index hausdorff_on"
        " tolerance percentile combine sampling"
    )
    assert set(gpudistance.surface_distances(CUBE, CUBE)[1]) == usual

    row = gpudistance.surface_distances(CUBE, CUBE, weighting="area", tolerance=[1, 2], return_points=True)[1]
    assert set(row) == usual | keys(f"{AREAS} surface_dice_at reference_points prediction_points")
    for direction in keys(directions):
        assert set(row[direction]) == keys("maximum mean median standard_deviation percentile")
    assert set(row["reference_points"]) == set(row["prediction_points"]) == keys("indices distances weights")


def test_the_keys_of_the_clearance_are_as_released():
    assert set(gpudistance.clearance([1, 0, 2], 1)[2]) == keys(
        "label distance index other_index overlap_voxels overlap_ml signed_minimum signed_minimum_index"
        " signed_q5 signed_q50 signed_q95 share_under_margin"
    )


def test_the_keys_and_the_error_of_compare_are_as_released(tmp_path, monkeypatch):
    nibabel = pytest.importorskip("nibabel")
    need_command(monkeypatch)
    for folder in ("references", "predictions"):
        (tmp_path / folder).mkdir()
        nibabel.save(nibabel.Nifti1Image(CUBE, np.eye(4)), tmp_path / folder / "good.nii")
        (tmp_path / folder / "empty.nii").touch()
    with pytest.raises(gpudistance.CompareError) as caught:
        gpudistance.compare(tmp_path / "references", tmp_path / "predictions", tolerance=[1, 2], progress=False)
    assert isinstance(caught.value, RuntimeError)
    (row,) = caught.value.rows
    places = " ".join(f"hausdorff_{part}" for part in [*"ijkxyz", "image"])
    assert set(row) == keys(f"{SCORES} {AREAS} {places} case name unit region ignore dataset surface_dice_2")


def test_the_keys_of_the_back_ends_are_as_released():
    found = gpudistance.backends()
    assert {name: set(described) for name, described in found.items()} == {
        "cpu": keys("threads instruction_set"),
        "cuda": keys("built usable problem gpus version oldest_driver"),
    }
    assert all(set(gpu) == keys("name compute_capability memory_bytes") for gpu in found["cuda"]["gpus"])


@pytest.mark.parametrize(
    ("function", "keyword", "choices"),
    [
        ("distance", "to", "foreground background"),
        ("signed_distance", "boundary", "contour between surface"),
        ("margin", "boundary", "between surface"),
        ("local_thickness", "to", "foreground background"),
        ("surface_distances", "weighting", "voxels area"),
        ("surface_distances", "combine", "max pooled mean"),
        ("compare", "weighting", "voxels area"),
        ("compare", "combine", "max pooled mean"),
    ],
)
def test_the_choices_are_as_released(function, keyword, choices):
    assert set(typing.get_args(typing.get_type_hints(getattr(gpudistance, function))[keyword])) == keys(choices)


@pytest.mark.parametrize("name", RELEASED_DROP_INS)
def test_the_drop_ins_are_as_released(name):
    if name == "monai":
        pytest.importorskip("monai")
    assert sorted(importlib.import_module(f"gpudistance.dropin.{name}").__all__) == RELEASED_DROP_INS[name]


def check_signatures(module, released):
    assert set(module.__all__) == set(released) | ({"CompareError"} if module is gpudistance else set())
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
