"""Numbers as people type and paste them."""

from pathlib import Path

import nrrd
import numpy as np
import pytest
from images import SPACING, assert_close, distance_to, load_nrrd, phantom, save_nrrd
from programs import refuse, succeed

LABELS = phantom()


def result(command, *options, warning=()):
    succeed(command, save_nrrd("in.nrrd", LABELS), "out.nrrd", *options, warning=warning)
    return load_nrrd("out.nrrd")[0]


@pytest.mark.parametrize(
    "words",
    [
        ["0.5, 1.5, 2"],
        [" 0.5  1.5\t2 "],
        ["0.5", "1.5", "2"],
        ["0.5,", "1.5,", "2"],
        ["(0.5, 1.5, 2.0)"],
        ["[0.5 1.5 2. ]"],
        [".5,15e-1 , +2"],
        ["0.5\u00a01.5\u202f2"],
    ],
    ids=ascii,
)
def test_sampling(words):
    assert_close(result("distance", "--sampling", *words), distance_to(LABELS != 0, (0.5, 1.5, 2)))


@pytest.mark.parametrize("words", [["1, 3"], ["1 3"], ["1", "3"], ["1,", "3"], ["[1, 3]"], ["1.0,3.0"]], ids=str)
def test_labels(words):
    assert_close(result("distance", "--label", *words), distance_to(np.isin(LABELS, (1, 3)), SPACING))


@pytest.mark.parametrize("separator", [",", " "], ids=["commas", "spaces"])
def test_a_list_as_long_as_an_argument_can_be(separator):
    threes = separator.join("3" * 60_000)
    assert_close(result("distance", "--label", f"1{separator}", threes), distance_to(np.isin(LABELS, (1, 3)), SPACING))


@pytest.mark.parametrize("name", ["2", "3"])
def test_a_list_does_not_depend_on_the_folders_files(name):
    Path(name).touch()
    assert_close(result("distance", "--label", 1, 2, 3), distance_to(LABELS != 0, SPACING))


@pytest.mark.parametrize(
    "words",
    [
        ["1.5, 2.5, 4"],
        ["1.5", "2.5", "4"],
        ["1.5mm,2.5,4"],
        ["1500 um, 0.25 cm, 4 mm"],
        ["1500 \u00b5m 2.5mm 4e6nm"],
        ["1500um", "2.5mm", "0.4cm"],
        ["z=4, Y=2.5,x=1.5"],
    ],
    ids=ascii,
)
def test_margins(words):
    expected = distance_to(LABELS != 0, np.divide(SPACING, (1.5, 2.5, 4))) <= 1 + 1e-5
    assert np.array_equal(result("margin", "--mm", *words, warning=["cut off"]) != 0, expected)


@pytest.mark.parametrize("words", [["\u22120.5"], [" -0.5 "], ["-0.5", "-0.5", "-0.5"], ["-500um"]], ids=ascii)
def test_negative_margins(words):
    shrunk = result("margin", "--label", 2, "--mm", *words, warning=["spacing"])
    assert np.array_equal(shrunk == 2, distance_to(LABELS != 2, SPACING) > 0.5)


@pytest.mark.parametrize("shape", [(13, 10), (13, 10, 1), (13, 1, 10)], ids=str)
def test_a_comma_always_sets_two_numbers_apart(shape):
    labels = LABELS[:, :, 2]
    nrrd.write("in.nrrd", labels.reshape(shape))
    succeed("distance", "in.nrrd", "out.nrrd", "--sampling", "1,5")
    assert_close(nrrd.read("out.nrrd")[0].squeeze(), distance_to(labels != 0, (1, 5)))
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", "0,1", "--label", 2)
    assert np.array_equal(nrrd.read("out.nrrd")[0].squeeze() == 2, distance_to(labels == 2, (9, 1)) <= 1)


def test_numbers_before_the_files():
    succeed("distance", "--sampling", "1", "2", "3", save_nrrd("in.nrrd", LABELS), "out.nrrd")
    assert_close(load_nrrd("out.nrrd")[0], distance_to(LABELS != 0, (1, 2, 3)))


@pytest.mark.parametrize(
    ("option", "text", "way_out"),
    [
        ("--mm", "2,5", "point"),
        ("--mm", "-0,5", "point"),
        ("--mm", "5,10;5,10;2,8", "point"),
        ("--mm", "1,5 1,5 2,5", "point"),
        ("--mm", "1,5 2", "point"),
        ("--mm", "1;2;3", "commas"),
        ("--sampling", "0,5 0,5 2", "point"),
        ("--sampling", "0.5;0.5;2", "commas"),
        ("--sampling", "0,5,0,5,2", "point"),
        ("--sampling", "1,5", "point"),
        ("--sampling", "1,,2", "--sampling"),
        ("--label", "1,2 3", "commas"),
        ("--label", "1;2", "commas"),
    ],
)
def test_what_is_ambiguous_names_the_way_out(option, text, way_out):
    margin = () if option == "--mm" else ("--mm", 1)
    save_nrrd("in.nrrd", LABELS)
    refuse("margin", "in.nrrd", "out.nrrd", *margin, f"{option}={text}", error=[option, way_out], status=2)


def test_one_number_samples_every_axis_of_a_comparison():
    save_nrrd("a.nrrd", phantom())
    save_nrrd("b.nrrd", phantom()[::-1])
    one, each = (succeed("compare", "a.nrrd", "b.nrrd", "--sampling", text) for text in ("3", "3,3,3"))
    assert one == each != succeed("compare", "a.nrrd", "b.nrrd")
