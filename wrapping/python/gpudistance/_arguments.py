"""Checks the arguments that are not images, and turns them into plain Python values. Each error names the argument."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np

from . import _engine
from ._arrays import NATIVE_TYPES, PIXEL_TYPES, DType

# These types accept the scalars, sequences and arrays of any library.
Number = SupportsFloat
Numbers = Number | Iterable[Number]
Sampling = Numbers | Mapping[str, Number]
Axes = SupportsIndex | str | Iterable[SupportsIndex | str]

_LARGEST_C_INT = 2**31 - 1


def as_list(values: Any) -> list[Any] | None:
    """Returns the items as a list, or None for a scalar."""
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (int, float, str, bytes)):
        return None
    try:
        return list(values)
    except TypeError:
        return None


def one_or_more(values: Any) -> list[Any]:
    """Like `as_list`, but a scalar becomes a list of one item."""
    items = as_list(values)
    return [values] if items is None else items


def as_ordered_list(values: Any, name: str) -> list[Any] | None:
    """Like `as_list`, but refuses a dict, which would give its keys, and a set, whose items have no order."""
    if type(values) not in (tuple, list) and isinstance(values, (Mapping, Set)):  # The second test is slow.
        raise TypeError(f"{name} is a {type(values).__name__}; for this input give a list in the order of its axes")
    return as_list(values)


def real(value: Any, name: str) -> float:
    try:
        if not isinstance(value, (str, bytes, np.complexfloating)):
            return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for a float") from None
    except (TypeError, ValueError, RuntimeError):
        pass
    raise TypeError(f"{name} is {value!r}; give a number")


def pixel_value(value: Any, name: str) -> float:
    """Returns an integer as an int, so that no 64-bit label is rounded, and any other number as a float."""
    try:
        whole = operator.index(value)
    except TypeError:
        return real(value, name)
    return whole if -(2**63) <= whole < 2**64 else real(whole, name)


def pixel_values(values: Any, name: str) -> list[float]:
    items = as_list(values)
    if items is None:
        return [pixel_value(values, name)]
    if not items:
        raise ValueError(f"{name} is empty; name at least one, or give None for all")
    # A loop in Python over thousands of labels would take longer than a call on the GPU.
    if isinstance(items[0], (np.integer, np.floating)) and len({*map(type, items)}) == 1:
        items = np.array(items).tolist()
    return items if _engine.are_plain_numbers(items) else [pixel_value(item, name) for item in items]


def integer(value: Any, name: str, lowest: int, highest: int = _LARGEST_C_INT) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}; give an integer") from None
    if not lowest <= whole <= highest:
        raise ValueError(f"{name} is {whole}; give {lowest} to {highest}")
    return whole


def byte_count(value: Any, name: str) -> int:
    """Accepts a float too, since people write 2e9."""
    if isinstance(value, bool) or not isinstance(value, (int, float, np.integer, np.floating)):
        raise TypeError(f"{name} is {value!r}; give a number of bytes, such as 2e9")
    if not 1 <= value < 2**63:
        raise ValueError(f"{name} is {value}; give a positive, finite number of bytes, or None for no limit")
    return int(value)


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, (int, np.bool_, np.integer)):
        raise TypeError(f"{name} is {value!r}; give True or False")
    return bool(value)


def choice(value: Any, name: str, choices: Sequence[str]) -> str:
    if isinstance(value, str) and (lower := value.lower()) in choices:
        return lower
    raise ValueError(f"{name} is {value!r}; give {', '.join(map(repr, choices[:-1]))} or {choices[-1]!r}")


def spatial_axes(axes: Any, rank: int) -> list[int]:
    found = [integer(axis, "axes", -rank, rank - 1) % rank for axis in one_or_more(axes)]
    if not found or len(set(found)) < len(found):
        raise ValueError(f"axes is {axes!r}; name at least one axis, and each only once")
    return found


def spacings(sampling: Any, count: int) -> list[float]:
    items = as_ordered_list(sampling, "sampling")
    if items is not None and len(items) != count:
        raise ValueError(
            f"sampling has {len(items)} numbers; give a scalar, or one for each of the {count} spatial axes"
        )
    found = [real(sampling, "sampling")] * count if items is None else [real(item, "sampling") for item in items]
    for spacing in found:
        if not 0 < spacing < math.inf:
            raise ValueError(f"sampling has {spacing}; give finite, positive numbers")
    return found


def limit(value: Any, name: str) -> float:
    found = real(value, name)
    if not found >= 0:
        raise ValueError(f"{name} is {found}; give 0 or more")
    return found


def result_type(dtype: Any, name: str) -> DType:
    """Accepts whatever NumPy takes for a type, and PyTorch's types."""
    is_torch = type(dtype).__module__ == "torch"
    try:
        found = PIXEL_TYPES.get(str(dtype).removeprefix("torch.")) if is_torch else NATIVE_TYPES.get(np.dtype(dtype))
    except (TypeError, ValueError):
        found = None
    if found is None or found.kind == "b":
        raise TypeError(f"{name} is {dtype!r}; give float16, float32, float64 or an integer type")
    return found
