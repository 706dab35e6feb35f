"""What a NRRD's header may say of its unit, its space and its channels, and how an editor may leave it."""

from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_reads_as, nrrd_fields, phantom, placement, save_nrrd
from programs import refuse
from scores import rows

LABELS = phantom()
LINES = [
    "NRRD0004",
    "type: uchar",
    "dimension: 3",
    "space: left-posterior-superior",
    "sizes: 13 10 6",
    "kinds: domain domain domain",
    "encoding: raw",
    "data file: my data.raw",
    "space directions: (0.5,0,0) (0,0.75,0) (0,0,2)",
]


@pytest.mark.parametrize("last", ["", " ", "\n \n"], ids=repr)
@pytest.mark.parametrize("between", ["\n", "  \n", "\t\r\n", "\n \n"], ids=repr)
@pytest.mark.parametrize("lines", [LINES, [*LINES[:-2], *LINES[:-3:-1]]], ids=["directions last", "data file last"])
def test_spaces_and_line_ends_do_not_matter_in_a_detached_header(lines, between, last):
    Path("folder").mkdir()
    Path("folder/my data.raw").write_bytes(LABELS.tobytes("F"))
    Path("folder/in.nhdr").write_bytes((between.join(lines) + last).encode())
    assert_reads_as("folder/in.nhdr", LABELS)


@pytest.mark.parametrize("unit", ["microns", "um", "m", "mm", "pixel"])
def test_values_are_in_the_files_unit(unit):
    assert_reads_as(save_nrrd("in.nrrd", LABELS, space_units=[unit] * 3), LABELS)


def test_units_that_differ_become_the_first():
    nrrd.write("axes.nrrd", LABELS, {"spacings": [500, 750, 2], "units": ["nm", "nm", "um"]})
    assert_reads_as("axes.nrrd", LABELS, (500, 750, 2000))
    save_nrrd("space.nrrd", LABELS, space_directions=np.diag([0.5, 0.75, 0.2]), space_units=["mm", "mm", "cm"])
    assert_reads_as("space.nrrd", LABELS, SPACING)


def test_an_unknown_unit_is_named():
    assert_reads_as(save_nrrd("in.nrrd", LABELS, space_units=["furlong"] * 3), LABELS, warning=["furlong"])


def test_a_bare_array_that_may_have_its_channels_first_is_refused():
    nrrd.write("in.nrrd", np.stack([LABELS == 0, LABELS != 0]).astype("u1"))
    refuse("distance", "in.nrrd", "out.nrrd", error=["4 dimensions", "list"])


@pytest.mark.parametrize("layout", ["list first", "list last", "four axes in space"])
def test_a_fourth_axis_holds_channels(layout):
    channels = np.stack([value == LABELS for value in range(4)], -1).astype("u1")
    header = nrrd_fields() | {"kinds": ["domain"] * 3 + ["list"]}
    header["space directions"] = np.vstack([header["space directions"], np.full(3, np.nan)])
    if layout == "list first":
        channels = np.moveaxis(channels, -1, 0)
        header |= {key: np.roll(header[key], 1, 0) for key in ("kinds", "space directions")}
    elif layout == "four axes in space":
        directions = np.eye(4)
        directions[:3, :3] = placement()[:3, :3].T
        header = {"space dimension": 4, "space directions": directions, "space origin": placement()[:, 3]}
    nrrd.write("channels.nrrd", channels, header)
    table = rows(save_nrrd("labels.nrrd", LABELS), "channels.nrrd", "--channels")
    assert [(row["label"], row["dice"]) for row in table] == [(1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize("space", [{}, {"space dimension": 3}, {"space": "scanner-xyz"}], ids=str)
def test_sides_need_an_anatomical_space(space):
    nrrd.write("in.nrrd", LABELS, space | ({"space directions": np.eye(3)} if space else {}))
    refuse("margin", "in.nrrd", "out.nrrd", "--mm", "left=2", error=['anatomical "space"', "voxel axis"])
