"""The fields of the two panels, and what Apply does with their values.

A value is a text, since Slicer keeps an effect's parameters as texts. This file loads without the gpudistance package,
so that the panels can appear and offer to install it.
"""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Values = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    #: A length in millimetres, a check box, or a list of choices of which the first is the default.
    default: float | bool | tuple[str, ...]
    help: str
    #: Whether the field has any effect, given all the values.
    applies: Callable[[Values], bool] = lambda _: True


def defaults(fields: tuple[Field, ...]) -> dict[str, str]:
    return {
        field.name: field.default[0] if isinstance(field.default, tuple) else f"{field.default:g}" for field in fields
    }


def _has_sides(values: Values) -> bool:
    return values["Operation"] in ("Grow", "Shrink", "Hollow")


def _is_by_side(values: Values) -> bool:
    return _has_sides(values) and values["BySide"] == "1"


def _when(name: str, *choices: str) -> Callable[[Values], bool]:
    return lambda values: values[name] in choices


_SIDES = ("Left", "Right", "Anterior", "Posterior", "Inferior", "Superior")
_BACKEND = Field("Backend", "Run on", ("Auto", "CUDA", "CPU"), "Auto starts the GPU once that would have saved time.")

EFFECT = (
    Field(
        "Operation",
        "Operation",
        ("Grow", "Shrink", "Hollow", "Open", "Close"),
        "Open removes the parts into which a ball does not fit. Close fills the gaps into which it does not fit.",
    ),
    Field("BySide", "By side", False, "Gives each side of the patient its own size.", _has_sides),
    Field(
        "SizeMm", "Size", 3.0, "The margin, the wall's thickness or the ball's radius.", lambda v: not _is_by_side(v)
    ),
    *(Field(f"{side}Mm", side, 3.0, f"The size on the {side.lower()} side.", _is_by_side) for side in _SIDES),
    Field(
        "Wall",
        "Wall",
        ("Inside", "Outside", "Centred"),
        "Where the wall lies, seen from the segment's present surface.",
        _when("Operation", "Hollow"),
    ),
    Field(
        "FromSurface",
        "From the surface",
        False,
        "Measures from half-way between the voxels, and not between their centres. It is truer on thick slices.",
        _has_sides,
    ),
    Field("ApplyToAllVisibleSegments", "All visible segments", False, "Changes them one after another."),
    _BACKEND,
)

_MAPS = {
    "Signed distance": "signed",
    "Distance outside": "outside",
    "Distance inside": "inside",
    "Thickness": "thickness",
}
TABLES = ("Metrics", "Clearances")

MODULE = (
    Field("Task", "Make", (*_MAPS, *TABLES), "A map is a scalar volume. Metrics and clearances are tables."),
    Field(
        "AllSegments",
        "All segments",
        True,
        "A map takes all the segments as one object, metrics pair them by name, and clearances go to all the others. "
        "Turn this off to use only the chosen segments.",
    ),
    Field(
        "Boundary",
        "Boundary",
        ("Surface", "Between", "Contour"),
        "Surface lies half-way between the voxels. Between gives SciPy's numbers, and Contour those of ITK's filter.",
        _when("Task", "Signed distance"),
    ),
    Field("ToleranceMm", "Tolerance", 1.0, "The tolerance of the surface Dice.", _when("Task", "Metrics")),
    Field(
        "Weighting",
        "Weighting",
        ("Voxels", "Area"),
        "By area, the numbers are those of DeepMind's surface-distance.",
        _when("Task", "Metrics"),
    ),
    Field(
        "MarginMm",
        "Margin",
        5.0,
        "The table gives the share of the surface whose signed distance is under this margin.",
        _when("Task", "Clearances"),
    ),
    Field(
        "Inside",
        "Positive inside",
        False,
        "Counts distances inside the other segment as positive, as for a tumour in an ablation zone.",
        _when("Task", "Clearances"),
    ),
    _BACKEND,
)


def _is_length(text: str) -> bool:
    try:
        return float(text) >= 0
    except ValueError:
        return False


def _completed(fields: tuple[Field, ...], given: Values) -> Values:
    """A script can set any text, and a misspelt choice must not pass for another."""
    values = defaults(fields) | dict(given)
    for field in fields:
        choices = ("0", "1") if isinstance(field.default, bool) else field.default
        if isinstance(choices, tuple) and values[field.name] not in choices:
            raise ValueError(f'{field.name} is "{values[field.name]}"; give one of {", ".join(choices)}')
        if isinstance(choices, float) and not _is_length(values[field.name]):
            raise ValueError(f'{field.name} is "{values[field.name]}"; give a number of millimetres, from 0 on')
    return values


def _options(values: Values) -> dict[str, Any]:
    """Auto leaves the choice to GPUDISTANCE_BACKEND, if that is set."""
    return {} if values["Backend"] == "Auto" else {"backend": values["Backend"].lower()}


def apply_effect(editor: Any, given: Values) -> None:
    from . import editing

    values = _completed(EFFECT, given)
    options, operation = _options(values), values["Operation"]
    if values["ApplyToAllVisibleSegments"] == "1":
        options["segments"] = editor.GetVisibleSegmentIDs()
    mm: editing.Lengths = float(values["SizeMm"])
    if _is_by_side(values):
        mm = {side.lower(): float(values[f"{side}Mm"]) for side in _SIDES}
    if _has_sides(values):
        options["boundary"] = "surface" if values["FromSurface"] == "1" else "between"
    if operation == "Hollow":
        editing.hollow(editor, mm, wall=values["Wall"].lower(), **options)
    elif operation in ("Grow", "Shrink"):
        editing.margin(editor, editing.scaled(mm, 1 if operation == "Grow" else -1), **options)
    else:
        (editing.opening if operation == "Open" else editing.closing)(editor, mm, **options)


def apply_module(first: tuple[Any, str], second: tuple[Any, str], output: Any, given: Values) -> Any:
    """`first` and `second` are each a segmentation node and a segment's ID. A map uses only the first.

    Returns the `output` node, or a new one if that is None.
    """
    from . import maps, tables

    values = _completed(MODULE, given)
    options, task, takes_all = _options(values), values["Task"], values["AllSegments"] == "1"
    (node, segment), (other, other_segment) = first, second
    if task == "Metrics":
        options |= {"tolerance": float(values["ToleranceMm"]), "weighting": values["Weighting"].lower()}
        pairs = None if takes_all else {segment: other_segment}
        rows = tables.metrics(node, other, pairs=pairs, **options)
    elif task == "Clearances":
        options |= {"margin": float(values["MarginMm"]), "inside": values["Inside"] == "1"}
        rows = tables.clearances(node, segment, other, to=None if takes_all else other_segment, **options)
    else:
        if _MAPS[task] == "signed":
            options["boundary"] = values["Boundary"].lower()
        return maps.make(node, _MAPS[task], segments=None if takes_all else segment, volume=output, **options)
    table = output or node.GetScene().AddNewNodeByClass("vtkMRMLTableNode", f"{node.GetName()} {task.lower()}")
    tables.fill(table, rows)
    return table


def report(work: Callable[[], None]) -> str:
    """Does the work, and returns the lines for the panel: what ran it, and each warning once."""
    import gpudistance

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RuntimeWarning)
        work()
    texts = dict.fromkeys(f"Warning: {one.message}." for one in caught if one.category is RuntimeWarning)
    return "\n".join([f"Done on the {'GPU' if gpudistance.last_backend() == 'cuda' else 'CPU'}.", *texts])
