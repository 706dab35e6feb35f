"""What Apply does with the values of the panels' fields. The panels themselves need the Slicer application."""

import numpy as np
import pytest
from pytest import approx
from scenes import GRID, blob, crossings, distance_to, editor_of, id_of, masks, segmentation, with_margin
from SegmentDistancesLib import settings
from slicer_app import columns_of, volume_of
from slicer_samples import assert_same_masks, cube

TUMOUR = blob(1) | cube((10, 9, 7), 8)
ONLY_LEFT = {f"{side}Mm": "0" for side in ("Right", "Anterior", "Posterior", "Inferior", "Superior")}


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, with_margin(TUMOUR, 3)),
        ({"Operation": "Shrink", "SizeMm": "2", "FromSurface": "1"}, with_margin(TUMOUR, -2, boundary="surface")),
        ({"BySide": "1", "LeftMm": "0.7"} | ONLY_LEFT, TUMOUR | np.roll(TUMOUR, 1, 0)),
        ({"Operation": "Shrink", "BySide": "1", "LeftMm": "0.7"} | ONLY_LEFT, TUMOUR & np.roll(TUMOUR, -1, 0)),
        ({"Operation": "Hollow", "Wall": "Outside", "Backend": "CPU"}, with_margin(TUMOUR, 3) & ~TUMOUR),
        ({"Operation": "Open", "SizeMm": "2", "BySide": "1"}, with_margin(with_margin(TUMOUR, -2), 2)),
        ({"Operation": "Close", "SizeMm": "2", "FromSurface": "1"}, with_margin(with_margin(TUMOUR, 2), -2)),
    ],
)
def test_the_effects_fields(app, values, expected):
    node = segmentation(app, {"tumour": TUMOUR})
    settings.apply_effect(editor_of(app, node, "tumour"), values)
    assert np.array_equal(masks(node)["tumour"], expected)


def test_only_the_visible_segments_change_and_each_warning_is_reported_once(app):
    given = {"a": cube((3, 3, 3)), "b": cube((12, 3, 3)), "hidden": cube((20, 3, 3))}
    node = segmentation(app, given)
    node.GetDisplayNode().SetSegmentVisibility(id_of(node, "hidden"), False)
    values = {"SizeMm": "1", "ApplyToAllVisibleSegments": "1", "Backend": "CPU"}
    done, warning = settings.report(lambda: settings.apply_effect(editor_of(app, node, "a"), values)).splitlines()
    assert done == "Done on the CPU." and warning.startswith("Warning: ") and "z" in warning
    assert_same_masks(masks(node), given | {name: with_margin(given[name], 1) for name in "ab"})


@pytest.mark.parametrize(("name", "text"), [("Operation", "grow"), ("SizeMm", "3mm"), ("LeftMm", "-3")])
def test_a_value_that_the_panel_could_not_show_is_refused(name, text):
    with pytest.raises(ValueError, match=f'{name} is "{text}"; give '):
        settings.apply_effect(None, {name: text})


def test_the_modules_fields(app):
    inner, outer = cube((10, 10, 8), 4), cube((8, 8, 6), 8)
    node = segmentation(app, {"inner": inner, "outer": outer})
    first, second = ((node, id_of(node, name)) for name in ("inner", "outer"))

    def applied(output=None, **values):
        return settings.apply_module(first, second, output, values)

    volume = applied()
    assert volume_of(volume)[0] == approx(distance_to(crossings(outer), GRID) * np.where(outer, -1, 1), rel=1e-5)
    assert applied(volume, Task="Distance outside", AllSegments="0") is volume
    assert volume_of(volume)[0] == approx(distance_to(np.argwhere(inner), GRID), rel=1e-5)
    assert columns_of(applied(Task="Metrics"))["dice"] == [1, 1]
    scores = columns_of(applied(Task="Metrics", AllSegments="0", ToleranceMm="4"))
    assert (scores["dice"], scores["surface_dice"]) == ([approx(2 * 64 / (64 + 512))], [1])
    clearances = columns_of(applied(Task="Clearances", Inside="1", MarginMm="1.4"))
    assert (clearances["signed_minimum"], clearances["share_under_margin"]) == ([approx(1.4)], [0])
