"""The math, cast and scan filters, against NumPy and Python's math."""

from __future__ import annotations

import math
from typing import Any, Callable

import itk
import numpy as np
import pytest
from itk_support import Enums, flat, pixels, random_labels, row
from numpy.testing import assert_allclose, assert_array_equal

BYTES = itk.Image[itk.UC, 2]
FLOATS = itk.Image[itk.F, 2]

# The functions that neither NumPy nor math has under the enumerator's name.
OTHER_NAMES: dict[str, Callable[..., Any]] = {
    "Negate": np.negative,
    "Modulo": np.mod,
    "Modf": lambda x: math.modf(x)[0],
    "NotEqual": np.not_equal,
    "LessEqual": np.less_equal,
    "GreaterEqual": np.greater_equal,
    "Acosh": np.arccosh,
}


def enumerators(enum: str) -> list[str]:
    return [name.split("_")[1] for name in vars(Enums) if name.startswith(enum + "_")]


def reference(name: str, *operands: Any) -> list[float]:
    function = OTHER_NAMES.get(name) or getattr(math, name.lower(), None) or getattr(np, name.lower())
    return [float(function(*map(float, values))) for values in zip(*operands)]


def test_every_unary_function(backend: int) -> None:
    names = enumerators("UnaryFunction")
    assert {"Sin", "Modf"} < set(names)
    for name in names:
        values = [1.25, 2.5, 7] if name == "Acosh" else [0.125, 0.5, 0.75]
        function = getattr(Enums, f"UnaryFunction_{name}")
        unary = itk.GPUUnaryMathImageFilter.New(row(values, np.float32), Function=function, Backend=backend)
        assert_allclose(flat(unary), reference(name, values), rtol=1e-6, err_msg=name)


def test_every_binary_function(backend: int) -> None:
    names = enumerators("BinaryFunction")
    assert {"Add", "GreaterEqual"} < set(names)
    first, second = [7.5, -7.5, 2, 1.5], [2, 2, 2, -4]
    for name in names:
        result = itk.gpu_binary_math_image_filter(
            row(first, np.float32), row(second, np.float32), function=name, backend=backend
        )
        assert_allclose(flat(result), reference(name, first, second), rtol=1e-6, err_msg=name)


def test_only_modf_returns_two_outputs(backend: int) -> None:
    values = np.array([[-2.25, 3.5]], np.float32)
    assert itk.gpu_unary_math_image_filter(values, backend=backend).tolist() == [[2.25, 3.5]]
    assert_array_equal(itk.gpu_unary_math_image_filter(values, function="Modf", backend=backend), np.modf(values))


def test_fast_math_stays_close(backend: int) -> None:
    values = np.linspace(-3, 3, 12, dtype=np.float32).reshape(3, 4)
    result = itk.gpu_unary_math_image_filter(values, function="Sin", fast_math=True, backend=backend)
    assert_allclose(result, np.sin(values), atol=1e-5)


@pytest.mark.parametrize(
    ("constant", "expected"), [(100, 44), (np.int16(100), 44), (100.0, 255), (np.array(99.5), 255)]
)
def test_a_constant_keeps_its_kind(backend: int, constant: Any, expected: int) -> None:
    assert flat(itk.gpu_binary_math_image_filter(row([200]), constant=constant, backend=backend)) == [expected]


@pytest.mark.parametrize("constant", [-(2**63), 2**64 - 1, 0.1, -math.inf])
def test_a_constant_comes_back_without_loss(constant: float) -> None:
    given = itk.GPUBinaryMathImageFilter[BYTES, BYTES, BYTES].New(Constant1=constant).GetConstant1()
    assert (given, type(given)) == (constant, type(constant))


def test_an_operand_is_an_image_or_a_constant(backend: int) -> None:
    divide = itk.GPUBinaryMathImageFilter[BYTES, BYTES, FLOATS].New(Function="Divide", Backend=backend)
    divide.SetConstant1(7)
    divide.SetInput2(row([2, 4]))
    assert (divide.GetConstant1(), divide.GetConstant2()) == (7, None)
    assert flat(divide) == [3.5, 1.75]
    divide.SetInput1(row([1, 2]))
    divide.SetConstant2(8)
    assert (divide.GetConstant1(), divide.GetConstant2()) == (None, 8)
    assert flat(divide) == [0.125, 0.25]


def test_a_cast_saturates_and_can_round(backend: int) -> None:
    convert = itk.GPUConvertImageFilter[FLOATS, BYTES].New(row([-3, 1.5, 2.5, 2.75, 300, np.nan], np.float32))
    convert.SetBackend(backend)
    assert flat(convert) == [0, 1, 2, 2, 255, 0]
    convert.RoundToNearestOn()
    assert flat(convert) == [0, 2, 2, 3, 255, 0]


def test_bytes_are_summed_in_64_bits_and_come_with_their_totals(backend: int) -> None:
    values = np.full((3, 4), 200, np.uint8)
    sums, totals = itk.gpu_scan_image_filter(values, axis=1, backend=backend)
    assert sums.dtype == np.uint64
    assert_array_equal(sums, values.cumsum(axis=0))
    assert_array_equal(totals, [[600] * 4])


def test_the_scan_modes(backend: int) -> None:
    values = random_labels((3, 4, 5))
    scan = itk.GPUScanImageFilter.New(itk.image_from_array(values), Mode=Enums.ScanMode_AllAxes, Backend=backend)
    assert_array_equal(pixels(scan), values.cumsum(0).cumsum(1).cumsum(2))
    scan.SetMode(Enums.ScanMode_Flattened)
    scan.ExclusiveOn()
    assert_array_equal(flat(scan), values.cumsum() - values.ravel())
    assert flat(scan.GetTotals()) == [values.sum()]
