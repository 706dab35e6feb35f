"""Growing and shrinking labels."""

import math
import warnings
from collections.abc import Iterable
from typing import Any

from . import _arguments, _engine
from ._arguments import Axes, Backend, Number, Numbers
from ._call import Call, begin

_CALLER = 3


def _finite(value: Any) -> float:
    found = _arguments.real(value, "mm")
    if not math.isfinite(found):
        raise ValueError(f"mm has {found}; give finite margins")
    return found


def _low_and_high(item: Any) -> tuple[float, float]:
    both = _arguments.as_list(item)
    if both is not None and len(both) != 2:
        raise ValueError(f"mm has {item!r} for an axis; give a number or a (low, high) pair")
    return (_finite(item),) * 2 if both is None else (_finite(both[0]), _finite(both[1]))


def _margins(call: Call, mm: Any) -> tuple[list[float], list[float]]:
    """Low and high, x first."""
    rank, directions = len(call.shape), call.source.directions
    items = _arguments.as_list(mm)
    if items is None:
        items = [mm]
    if len(items) == 1:
        items = items * len(call.spatial)
    if len(items) == 6 and rank == 3 and directions:
        low, high, warning = _engine.place_sides([_finite(item) for item in items], directions[::-1])
        if warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=_CALLER)
        return low, high
    if len(items) != len(call.spatial):
        raise ValueError(
            f"mm has {len(items)} items; give one, or a number or a (low, high) pair for each of the "
            f"{len(call.spatial)} spatial axes. Only a 3-D ITK or SimpleITK image has the six anatomical sides"
        )
    low, high = [0.0] * rank, [0.0] * rank
    for axis, item in zip(call.spatial, items, strict=True):
        low[axis], high[axis] = _low_and_high(item)
    return low[::-1], high[::-1]


def margin(
    image: Any,
    mm: Numbers | Iterable[Numbers],
    sampling: Numbers | None = None,
    *,
    overwrite: bool = False,
    shell: bool = False,
    background: Number = 0,
    labels: Numbers | None = None,
    axes: Axes | None = None,
    out: Any = None,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> Any:
    """Grows labels into the background, or shrinks each from its own edge. The result has the image's type.

    Parameters
    ----------
    mm
        In the units of `sampling`; negative shrinks. One number; or for each spatial axis, in array order, a number or
        a pair for the sides toward the low and the high indices; or for a 3-D ITK or SimpleITK image, six: left, right,
        anterior, posterior, inferior and superior.
    overwrite
        Lets the chosen labels grow over the others too.
    shell
        Keeps of the chosen labels only the band between the old edge and the new.
    labels
        The chosen labels, by default all. Where they meet, the nearest in units of the margin wins.

    The other parameters are those of `distance`. A float image must hold whole numbers.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.margin([0, 0, 1, 2, 2, 0], 1, labels=1).tolist()
    [0, 1, 1, 2, 2, 0]
    >>> gpudistance.margin([0, 1, 1, 1, 1, 0], [(-1, 0)]).tolist()
    [0, 0, 1, 1, 1, 0]
    """
    call, background = begin(image, background, labels, needs_values=True)
    return call.run(
        _engine.margin,
        call.options(sampling, axes, background=background, labels=labels),
        call.running(backend, device, threads, gpu_memory),
        _margins(call, mm),
        _arguments.flag(overwrite, "overwrite"),
        _arguments.flag(shell, "shell"),
        call.map(out, "out", (call.pixel_type,)),
    )[0]
