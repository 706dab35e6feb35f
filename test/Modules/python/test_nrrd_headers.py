"""What a NRRD's header may say of its unit, its space and its channels, and how an editor may leave it."""

from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_reads_as, phantom, save_nrrd
from programs import refuse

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
