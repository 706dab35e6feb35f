"""Per-label distances, margins, openings, closings, thickness and surface metrics."""

from __future__ import annotations

from typing import Any

import itk
import numpy as np
import pytest
from itk_support import Array, Enums, flat, pixels, row


def bar(last: int, label: int = 1, dtype: Any = np.uint8) -> Array:
    """24 x 3 voxels, with a label in the middle row from x = 1 to `last`."""
    labels = np.zeros((3, 24), dtype)
    labels[1, 1 : last + 1] = label
    return labels


def test_a_label_distance_can_have_a_black_border(backend: int) -> None:
    depth = itk.GPULabelDistanceMapImageFilter.New(row([1, 1, 2, 2, 2, 0]), Backend=backend)
    assert flat(depth) == [2, 1, 1, 2, 1, 0]
    depth.BlackBorderOn()
    assert flat(depth) == [1, 1, 1, 2, 1, 0]  # The axis of length 1 has no border.


@pytest.mark.parametrize("margins", [[3, 1, 2], np.array([3, 1, 2], np.float32), (3, 3, 1, 1, 2, 2)], ids=repr)
def test_margins_are_any_collection(backend: int, margins: Any) -> None:
    labels = np.zeros((9, 9, 9), np.uint8)
    labels[4, 4, 4] = 1
    grow = itk.GPUMarginImageFilter.New(itk.image_from_array(labels), Margins=margins, Backend=backend)
    assert grow.GetMargins() == tuple(margins)
    z, y, x = np.indices(labels.shape) - 4
    assert np.array_equal(pixels(grow), (x / 3) ** 2 + y**2 + (z / 2) ** 2 <= 1)


def test_margins_by_label_are_a_dictionary(backend: int) -> None:
    grow = itk.GPUMarginImageFilter.New(row([0, 1, 0, 0, 0, 0, 0, 2]), LabelMargins={1: 1, 2: 3}, Backend=backend)
    assert grow.GetLabelMargins() == {1: 1, 2: 3}
    assert flat(grow) == [1, 1, 1, 0, 2, 2, 2, 2]


def test_a_shell_of_a_shrink(backend: int) -> None:
    shell = itk.gpu_margin_image_filter(row([0, 0, 1, 1, 1, 0, 0]), margin=-1, shell=True, backend=backend)
    assert flat(shell) == [0, 0, 1, 0, 1, 0, 0]


def test_a_margin_can_start_at_the_surface(backend: int) -> None:
    grow = itk.GPUMarginImageFilter.New(row([0, 0, 1, 0, 0]), Margin=2, Sampling=[2.5, 2.5], Backend=backend)
    assert grow.GetBoundary() == Enums.Boundary_Between
    grow.SetBoundary("surface")
    assert flat(grow) == [0, 1, 1, 1, 0]


def test_an_opening_and_a_closing_take_a_radius(backend: int) -> None:
    opened = itk.gpu_opening_image_filter(row([0, 1, 1, 1, 0, 2, 2, 0]), radius=1, backend=backend)
    assert flat(opened) == [0, 1, 1, 1, 0, 0, 0, 0]
    closed = itk.gpu_closing_image_filter(row([0, 1, 1, 0, 1, 1, 0, 0, 0, 2]), radius=1, backend=backend)
    assert flat(closed) == [0, 1, 1, 1, 1, 1, 0, 0, 0, 2]
    with pytest.raises(RuntimeError, match="radius"):
        itk.gpu_closing_image_filter(row([1, 0, 1]), radius=-1, backend=backend)


@pytest.mark.parametrize("radii", [[1, 0], np.array([1, 0], np.float32)], ids=repr)
def test_radii_are_any_collection(backend: int, radii: Any) -> None:
    labels = itk.image_from_array(np.array([[1, 0, 1], [0, 0, 0], [1, 0, 0]], np.uint8))
    close = itk.GPUClosingImageFilter.New(labels, Radii=radii, Backend=backend)
    assert close.GetRadii() == (1, 0)
    assert pixels(close).tolist() == [[1, 1, 1], [0, 0, 0], [1, 0, 0]]


def test_the_thickness_is_of_each_label_or_of_all_together(backend: int) -> None:
    thickness = itk.GPULocalThicknessImageFilter.New(row([0, 1, 1, 1, 1, 2, 0]), Backend=backend)
    assert flat(thickness) == [0, 4, 4, 4, 4, 2, 0]
    assert type(thickness.GetOutput()) is itk.Image[itk.F, 2]
    thickness.PerLabelOff()
    assert flat(thickness) == [0, 6, 6, 6, 6, 6, 0]


def test_the_procedural_form_returns_the_metrics(backend: int) -> None:
    (metrics,) = itk.gpu_surface_distance_image_filter(bar(20), bar(10), backend=backend)
    there = np.array([0] * 10 + list(range(1, 11)))
    assert metrics.pop("reference_to_prediction") == pytest.approx(
        {"maximum": 10, "mean": 2.75, "median": 0.5, "standard_deviation": there.std(), "percentile": 9.05}
    )
    assert set(metrics.pop("prediction_to_reference").values()) == {0}
    assert (metrics.pop("hausdorff_index"), metrics.pop("hausdorff_on")) == ((20, 1), "reference")
    assert np.isnan(
        [metrics.pop(f"{side}_{name}") for side in ("reference", "prediction") for name in ("ml", "area")]
    ).all()
    assert not any(metrics.pop(name) for name in ("further_surface_dices", "reference_points", "prediction_points"))
    assert metrics == pytest.approx(
        {
            "iou": 0.5,
            "precision": 1,
            "recall": 0.5,
            "label": 1,
            "prediction_label": 1,
            "reference_voxels": 20,
            "prediction_voxels": 10,
            "dice": 2 / 3,
            "hausdorff": 10,
            "hausdorff95": 9.05,
            "assd": 55 / 30,
            "surface_dice": 0.7,
            "tolerance": 1,
            "percentile": 95,
        }
    )


@pytest.mark.parametrize("pairs", [[(1, 300)], {1: 300}, np.array([[1, 300]])], ids=repr)
def test_pairs_and_tolerances_reach_images_of_two_types(backend: int, pairs: Any) -> None:
    reference, prediction = itk.image_from_array(bar(20)), itk.image_from_array(bar(10, 300, np.int16))
    compare = itk.GPUSurfaceDistanceImageFilter[type(reference), type(prediction)].New(
        reference, prediction, Pairs=pairs, LabelTolerances={1: 4}, Combine="pooled", Backend=backend
    )
    assert compare.GetPairs() == [(1, 300)]
    assert compare.GetLabelTolerances() == {1: 4}
    assert compare.GetCombine() == Enums.Combine_Pooled
    assert compare.GetMetrics() == []
    compare.Update()
    assert compare.GetMetricsOfLabel(1)["hausdorff95"] == pytest.approx(8.55)
    assert compare.GetMetricsOfLabel(1)["surface_dice"] == pytest.approx(0.8)
    with pytest.raises(RuntimeError, match="label 2"):
        compare.GetMetricsOfLabel(2)


def test_regions_are_scored_by_area_around_an_ignored_label(backend: int) -> None:
    reference = bar(20)
    reference[1, 6:11], reference[:, 16:] = 2, 4
    compare = itk.GPUSurfaceDistanceImageFilter.New(
        itk.image_from_array(reference),
        itk.image_from_array(bar(10)),
        Regions={"whole": [1, 2]},
        RegionTolerances={"whole": 2},
        FurtherTolerances=np.array([0, 9]),
        IgnoredLabel=4,
        Weighting="area",
        ListPoints=True,
        Backend=backend,
    )
    assert (compare.GetRegions(), compare.GetRegionTolerances()) == ({"whole": (1, 2)}, {"whole": 2})
    assert (compare.GetIgnoredLabel(), compare.GetFurtherTolerances()) == (4, (0, 9))
    compare.Update()
    whole = compare.GetMetricsOfRegion("whole")
    assert (whole["label"], whole["dice"], whole["hausdorff"], whole["tolerance"]) == ("whole", 0.8, 4, 2)
    assert whole["reference_area"] == pytest.approx(28 + 2**0.5) == sum(whole["reference_points"]["weights"])
    assert whole["further_surface_dices"][1] == 1
    compare.ClearIgnoredLabel()
    assert compare.GetIgnoredLabel() is None


@pytest.mark.parametrize(
    ("setter", "value", "error", "message"),
    [
        ("SetRegions", [1, 2], TypeError, "the regions' names"),
        ("SetRegions", {1: [2]}, TypeError, "name is a string"),
        ("SetPairs", [(1, 2, 3)], ValueError, "two labels"),
        ("SetPairs", [1, 2], TypeError, "iterable"),
        ("SetPairs", None, TypeError, "iterable"),
        ("SetLabelTolerances", [1], TypeError, "dictionary"),
        ("SetLabelTolerances", {1.5: 1}, TypeError, "integer"),
        ("SetLabelTolerances", {1: "far"}, TypeError, "number"),
        ("SetCombine", "median", ValueError, "Max, Pooled, Mean"),
    ],
)
def test_a_setter_of_the_metrics_refuses_bad_values(
    setter: str, value: Any, error: type[Exception], message: str
) -> None:
    compare = itk.GPUSurfaceDistanceImageFilter.New(row([1]), row([1]))
    with pytest.raises(error, match=message):
        getattr(compare, setter)(value)
