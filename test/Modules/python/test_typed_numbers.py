"""Numbers as people type and paste them."""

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
        [".5;15e-1;+2"],
        ["0,5;1,5;2"],
        ["0,5 1,5 2"],
        ["0,5, 1,5, 2"],
        ["0,5", "1,5", "2,0"],
        ["0.5\u00a01.5\u202f2"],
    ],
    ids=ascii,
)
def test_sampling(words):
    assert_close(result("distance", "--sampling", *words), distance_to(LABELS != 0, (0.5, 1.5, 2)))


@pytest.mark.parametrize(
    "words", [["1, 3"], ["1 3"], ["1", "3"], ["1,", "3"], ["1;3"], ["[1, 3]"], ["1.0,3.0"], ["1,0; 3,0"]], ids=str
)
def test_labels(words):
    assert_close(result("distance", "--label", *words), distance_to(np.isin(LABELS, (1, 3)), SPACING))


@pytest.mark.parametrize("words", [["1.5, 2.5, 4"], ["1.5", "2.5", "4"], ["1,5 2,5 4"], ["1,5;2,5;4,0"]], ids=str)
def test_margins(words):
    expected = distance_to(LABELS != 0, np.divide(SPACING, (1.5, 2.5, 4))) <= 1 + 1e-5
    assert np.array_equal(result("margin", "--mm", *words) != 0, expected)


@pytest.mark.parametrize("words", [["\u22120.5"], [" -0.5 "], ["-0,5", "-0,5", "-0,5"]], ids=ascii)
def test_negative_margins(words):
    shrunk = result("margin", "--label", 2, "--mm", *words, warning=["spacing"] * (len(words) > 1))
    assert np.array_equal(shrunk == 2, distance_to(LABELS != 2, SPACING) > 0.5)


@pytest.mark.parametrize("words", [["distance", "in.nrrd", "out.nrrd"], ["compare", "in.nrrd", "in.nrrd"]], ids=str)
def test_two_spacings_that_may_be_one(words):
    nrrd.write("in.nrrd", LABELS[:, :, 2])
    succeed(*words, "--sampling", "1,5", warning=["two spacings", "1.5"])
    for text in ("1;5", "1,1", "1.0,5"):
        succeed(*words, "--sampling", text)


@pytest.mark.parametrize("text", ["0,8", "2,5", "2,50"])
def test_two_margins_that_may_be_one(text):
    nrrd.write("in.nrrd", LABELS[:, :, 2])
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", text, warning=["two margins", text.replace(",", ".")])
    succeed("margin", "in.nrrd", "out.nrrd", "--mm", text.replace(",", ";"))


def test_numbers_before_the_files():
    succeed("distance", "--sampling", "1", "2", "3", save_nrrd("in.nrrd", LABELS), "out.nrrd")
    assert_close(load_nrrd("out.nrrd")[0], distance_to(LABELS != 0, (1, 2, 3)))


@pytest.mark.parametrize(
    ("option", "text", "way_out"),
    [
        ("--mm", "2,5", "point"),
        ("--mm", "-0,5", "point"),
        ("--mm", "1,5 2", "may mean 1.5,2 or 1,5,2"),
        ("--mm", "3 mm", "mm"),
        ("--sampling", "0,5,0,5,2", "point"),
        ("--sampling", "1,5", "point"),
        ("--sampling", "1,,2", "--sampling"),
        ("--label", "2,0", "may mean 2 or 0,2"),
        ("--label", "1 000", "may mean 1000 or 0,1"),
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
