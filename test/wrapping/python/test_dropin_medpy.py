"""`gpudistance.dropin.medpy`, beside MedPy."""

import numpy as np
import pytest
from gpudistance.dropin import medpy as ours
from models import REAL, parameters, random_grid, random_mask, real_masks
from routes import Route, cases, run_python
from test_docs import check_examples, snippet

SQUARE = np.pad(np.ones((3, 3), bool), 2)


@pytest.fixture
def theirs():
    return pytest.importorskip("medpy.metric.binary")


@pytest.fixture(params=["numpy-cpu", "cupy-cuda"])
def put(request):
    return Route(request.param).put


def check(theirs, put, result, reference, *arguments):
    for name in ours.__all__:
        if result.any() and reference.any():
            found = getattr(ours, name)(put(result), put(reference), *arguments)
            expected = getattr(theirs, name)(result, reference, *arguments)
            assert type(found) is type(expected)
            assert found == pytest.approx(expected, rel=1e-9), name
        else:
            with pytest.raises(RuntimeError, match="second" if result.any() else "first"):
                getattr(theirs, name)(result, reference, *arguments)
            with pytest.raises(RuntimeError, match="^reference is all 0" if result.any() else "^result is all 0"):
                getattr(ours, name)(put(result), put(reference), *arguments)


@pytest.mark.parametrize("name", ours.__all__)
def test_the_signatures_are_medpys(theirs, name):
    assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name))


@pytest.mark.parametrize("connectivity", [1, 2, 3])
@pytest.mark.parametrize("rank", [1, 2, 3, 4])
def test_random_masks(theirs, put, rank, connectivity):
    for seed in cases(12 if rank < 4 else 3):
        rng = np.random.default_rng([seed, rank, connectivity])
        shape, spacing = random_grid(rng, rank)
        spacing = [spacing, spacing, np.float32(spacing), spacing[0], None][seed % 5]
        check(theirs, put, random_mask(rng, shape), random_mask(rng, shape), spacing, connectivity)


@pytest.mark.parametrize("name", REAL)
def test_real_masks(theirs, put, name):
    references, predictions, spacing = real_masks(name)
    check(theirs, put, predictions[0], references[0], spacing)


def test_every_nonzero_value_is_the_object(theirs, put):
    values = np.random.default_rng(0).choice([0.2, -3, 255, np.nan], SQUARE.shape)
    check(theirs, put, np.where(SQUARE, values, 0), np.roll(SQUARE, 1, 0) * np.arange(1, 8))


def test_every_voxel_of_a_single_slice_is_on_the_surface_and_the_input_is_untouched():
    centre = np.pad(np.ones((1, 1, 1), bool), ((0, 0), (3, 3), (3, 3)))
    assert ours.asd(centre, SQUARE[None]) == 0
    assert ours.asd(centre[0], SQUARE) == 1
    assert (centre.sum(), SQUARE.sum()) == (1, 9)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((SQUARE, SQUARE[None]), ValueError, r"result has the shape \(7, 7\), and reference \(1, 7, 7\)"),
        ((SQUARE.tolist(), SQUARE), TypeError, "result is a builtins.list; give a NumPy or CuPy array"),
        ((SQUARE, SQUARE, (1, 1, 1)), RuntimeError, "voxelspacing has 3 numbers"),
        ((SQUARE, SQUARE, (1, 0)), ValueError, "voxelspacing has 0.0; give finite, positive numbers"),
        ((np.ones((2,) * 4), np.ones((2,) * 4), None, 4), ValueError, "connectivity is 4; give 3 or less"),
    ],
)
def test_bad_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        ours.hd(*arguments)


def test_the_examples_hold():
    check_examples(ours, "")
    names = snippet("docs/drop-ins.md", "dropin.medpy import")
    assert names["hd95"](names["result"], names["reference"], (2.5, 0.7, 0.7)) == 5


def test_no_model_is_imported_and_no_drop_in_unasked():
    code = """
    import sys
    print([name for name in sys.modules if name.startswith(("gpudistance.dropin", "gpudistance.torch"))])
    import gpudistance.dropin.medpy, gpudistance.dropin.surface_distance
    print({"medpy", "monai", "scipy", "surface_distance", "torch"} & set(sys.modules))
    """
    assert run_python(code).split() == ["[]", "set()"]
