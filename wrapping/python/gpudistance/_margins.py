"""Growing and shrinking labels."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

from . import _arguments, _axes, _engine
from ._arguments import Numbers, Sampling
from ._call import Call, PerItem, begin
from ._geometry import AXIS_NAMES, VoxelGrid
from ._options import LabelOptions, Unpack
from ._public import public

Distances = Numbers | Iterable[Numbers] | Mapping[Any, Any]
MarginBoundary = Literal["between", "surface"]

_BOUNDARIES = get_args(MarginBoundary)
_SIDES = 6


def _finite(value: Any) -> float:
    found = _arguments.real(value, "mm")
    if not math.isfinite(found):
        raise ValueError(f"mm has {found}; give finite margins")
    return found


def _low_and_high(item: Any) -> tuple[float, float]:
    both = _arguments.as_ordered_list(item, "mm")
    if both is not None and len(both) != 2:
        raise ValueError(f"mm has {item!r} for an axis; give a number or a (low, high) pair")
    return (_finite(item),) * 2 if both is None else (_finite(both[0]), _finite(both[1]))


def _by_axis(call: Call, pairs: dict[int, tuple[float, float]], warning: str = "") -> _engine.Margins:
    low, high = zip(*call.x_first([pairs.get(axis, (0.0, 0.0)) for axis in range(len(call.shape))]), strict=True)
    return _engine.Margins(low, high, warning)


def _by_side(call: Call, sides: list[Any] | Mapping[str, Any], grid: VoxelGrid | None) -> _engine.Margins:
    geometry = call.adapter.geometry
    if geometry is None or grid is None or len(geometry.space) < len(AXIS_NAMES):
        raise ValueError("mm has anatomical sides, which only a 3-D image has; give a (low, high) pair for each axis")
    if geometry.why_no_sides:
        raise ValueError(f"mm has anatomical sides, but the image {geometry.why_no_sides}; give margins by axis")
    directions = [axis[: len(AXIS_NAMES)] for axis in grid.directions[: len(AXIS_NAMES)]]
    if isinstance(sides, Mapping):
        found = _engine.resolve_named_margins({side: _finite(mm) for side, mm in sides.items()}, directions)
    else:
        found = _engine.resolve_margins([_finite(mm) for mm in sides], directions, [])
    pairs = zip(found.low, found.high, strict=True)
    return _by_axis(call, dict(zip(geometry.space, pairs, strict=True)), found.warning)


def _margins(call: Call, mm: Any, grid: VoxelGrid | None) -> _engine.Margins:
    if isinstance(mm, Mapping):
        if not mm or not all(isinstance(key, str) for key in mm):
            raise ValueError(f"mm is {mm!r}; give a dict by label, by axis or by side, with one kind of key")
        if any(map(_engine.is_side_name, mm)):
            return _by_side(call, mm, grid)
    elif (items := _arguments.as_ordered_list(mm, "mm")) is not None:
        if len(items) == _SIDES and len(call.spatial) <= len(AXIS_NAMES):
            return _by_side(call, items, grid)
        mm = items
    return _by_axis(call, _axes.by_axis(mm, "mm", call.shape, call.spatial, call.adapter.geometry, _low_and_high))


def margins_by_label(call: Call, mm: Any) -> Any:
    """Returns pairs of a label and its margins. The label None stands for all the chosen labels."""
    chosen: list[tuple[float | None, Any]] = [(None, mm)]
    if isinstance(mm, Mapping) and mm and not any(isinstance(key, str) for key in mm):
        if "labels" in call.options:
            raise ValueError("mm is a dict by label, which chooses the labels itself; leave labels out")
        chosen = [(_arguments.pixel_value(label, "a label in mm"), own) for label, own in mm.items()]
    # An iterator can be read only once.
    chosen = [(label, list(own) if isinstance(own, Iterator) else own) for label, own in chosen]
    grids = call.grids()
    if all(grid is None or grids[0] is None or grid.directions == grids[0].directions for grid in grids):
        grids = grids[:1]
    return PerItem.of([[(label, _margins(call, own, grid)) for label, own in chosen] for grid in grids])


def apply_margins(call: Call, margins: Any, boundary: str, overwrite: bool, shell: bool, out: Any = None) -> Any:
    """Runs the call with `margins` in the form that `margins_by_label` returns."""
    return call.run(
        _engine.margin,
        margins,
        _arguments.choice(boundary, "boundary", _BOUNDARIES),
        _arguments.flag(overwrite, "overwrite"),
        _arguments.flag(shell, "shell"),
        "axes" in call.options,
        call.axis_names(),
        call.add_output(out, "out", (call.pixel_type,)),
    )[0]


@public
def margin(
    image: Any,
    mm: Distances,
    sampling: Sampling | None = None,
    *,
    boundary: MarginBoundary = "between",
    overwrite: bool = False,
    shell: bool = False,
    out: Any = None,
    **options: Unpack[LabelOptions],
) -> Any:
    """Grows labels into the background by a distance, or shrinks each label from its own edge.

    The result is a label image with the shape and the type of `image`.

    The parameters that are not listed here are those of `distance`. In a float image, each value must be within 0.05 of
    a whole number.

    Parameters
    ----------
    mm
        The margin, in the unit of the spacing. A positive margin grows, and a negative one shrinks. Give one of these:

        - A number, for every direction.
        - For each spatial axis, in array order, a number or a pair for the sides toward the low and the high indices.
        - For an image, the same by name, as in ``{"x": 3, "y": 3, "z": 10}``. An ITK or SimpleITK image takes unequal
          numbers only in this way.
        - For a 3-D image, margins by anatomical side, as in ``{"left": 5, "superior": 10}``, or six numbers: left,
          right, anterior, posterior, inferior and superior. An axis or a side that is left out gets 0.
        - A dict that gives each label one of the above, as in ``{1: 3, 2: 5}``. Other labels do not move.
    boundary
        ``"between"`` measures between the voxels' centres. ``"surface"`` measures from the label's surface, which lies
        half-way between its voxels and their neighbours, so a margin of half a voxel already moves the label.
        With ``"surface"``, the image may have at most three spatial axes.
    overwrite
        Whether the chosen labels also grow over the other labels, and not only into the background.
    shell
        Whether to keep only the band between each chosen label's old edge and its new edge.
    labels
        The labels that grow or shrink, by default all. A voxel that several labels reach goes to the nearest label,
        with each distance counted in units of that label's margin.
    axes
        The spatial axes, as for `distance`. You must name them if an array has more than three axes, not counting the
        axes of length 1 at either end.

    Warns
    -----
    RuntimeWarning
        If a margin is too small to move along an axis or, for an image on the host, is cut off at the image's edge.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.margin([0, 0, 1, 2, 2, 0], 1, labels=1).tolist()
    [0, 1, 1, 2, 2, 0]
    >>> gpudistance.margin([0, 1, 1, 1, 1, 0], [(-1, 0)]).tolist()
    [0, 0, 1, 1, 1, 0]
    >>> gpudistance.margin([0, 1, 0, 0, 0, 0, 2, 0, 0], {1: 1, 2: 2}).tolist()
    [1, 1, 1, 0, 2, 2, 2, 2, 2]
    >>> gpudistance.margin([0, 0, 1, 0, 0], 2, sampling=2.5, boundary="surface").tolist()
    [0, 1, 1, 1, 0]
    """
    call = begin(image, sampling, options, needs_values=True)
    return apply_margins(call, margins_by_label(call, mm), boundary, overwrite, shell, out)
