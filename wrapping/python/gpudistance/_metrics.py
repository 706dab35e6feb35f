"""Dice and the surface metrics of two label images."""

from collections.abc import Mapping
from typing import Any, Literal

from . import _arguments, _engine
from ._arguments import Backend, Number, Numbers
from ._call import begin

_USUAL_TOLERANCE = 1.0


def _label(value: Any, name: str) -> int:
    found = _arguments.pixel_value(value, name)
    if not (-(2**63) <= found < 2**63 and found == int(found)):
        raise ValueError(f"{name} has {found}; labels are whole numbers that fit in int64")
    return int(found)


def _pairs(labels: Any, pairs: Any) -> dict[int, int]:
    named = [] if labels is None else [_label(label, "labels") for label in _arguments.pixel_values(labels, "labels")]
    if pairs is not None and (not isinstance(pairs, Mapping) or not pairs):
        raise TypeError(f"pairs is {pairs!r}; give a dict from the reference's labels to the prediction's")
    paired = {_label(ours, "pairs"): _label(theirs, "pairs") for ours, theirs in (pairs or {}).items()}
    for label in named:
        if paired.get(label, label) != label:
            raise ValueError(
                f"labels has {label}, and pairs gives it {paired[label]}; give it one partner in each call"
            )
    return {label: label for label in named} | paired


def _tolerances(tolerance: Any) -> tuple[float, dict[int, float]]:
    if not isinstance(tolerance, Mapping):
        return _arguments.real(tolerance, "tolerance"), {}
    given = {label: _arguments.real(mm, "tolerance") for label, mm in tolerance.items()}
    usual = given.pop(None, _USUAL_TOLERANCE)
    return usual, {_label(label, "tolerance"): mm for label, mm in given.items()}


def surface_distances(
    reference: Any,
    prediction: Any,
    sampling: Numbers | None = None,
    *,
    labels: Numbers | None = None,
    pairs: Mapping[Any, Number] | None = None,
    tolerance: Number | Mapping[Any, Number] = _USUAL_TOLERANCE,
    percentile: Number = 95,
    combine: Literal["max", "pooled", "mean"] = "max",
    background: Number = 0,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> dict[int, dict[str, Any]]:
    """Dice, the Hausdorff distance and its percentile, the average symmetric surface distance and the surface Dice.

    Parameters
    ----------
    reference, prediction
        Label arrays of one shape on one device; or ITK or SimpleITK images whose voxels line up, which may be cropped.
    labels, pairs
        Labels to compare with themselves, and a dict from the reference's labels to the prediction's. Without either,
        every label of both.
    tolerance
        For the surface Dice: one, or a dict by the reference's label, whose key None is for the others (else 1).
    percentile
        From 0 to 100.
    combine
        How the two directions become one percentile and one mean: as in MONAI, MedPy or Plastimatch.

    The other parameters are those of `distance`. A float image must hold whole numbers.

    Returns
    -------
    A dict for each of the reference's labels, with:

    - ``dice``, ``hausdorff``, ``hausdorff95`` (the 95 follows `percentile`), ``assd`` and ``surface_dice``. For a label
      in one image only, the Dices are 0 and the distances infinite. For one in neither, all are NaN.
    - ``reference_to_prediction`` and ``prediction_to_reference``: each a dict of ``maximum``, ``mean``, ``median``,
      ``standard_deviation`` and ``percentile``.
    - ``label``, ``prediction_label``, ``reference_voxels`` and ``prediction_voxels``.
    - The settings used: ``tolerance``, ``percentile``, ``combine`` and ``sampling``.

    Examples
    --------
    >>> import gpudistance
    >>> row = gpudistance.surface_distances([0, 4, 4, 4, 0], [0, 4, 0, 0, 0], sampling=0.5)[4]
    >>> row["dice"], row["hausdorff"], row["hausdorff95"]
    (0.5, 1.0, 0.95)
    """
    call, background = begin(reference, background, None, "reference", needs_values=True)
    other, _ = begin(prediction, background, None, "prediction", needs_values=True)
    ours, theirs = call.source, other.source
    ours.check_peer(theirs, "prediction")
    placements = [(one.origin, one.directions[::-1]) for one in (ours, theirs) if one.origin and one.directions]
    if len(placements) < 2:
        if call.shape != other.shape:
            raise ValueError(f"prediction has the shape {other.shape}, and reference {call.shape}; they must be equal")
        placements = []
        ours.spacing = theirs.spacing = ours.spacing or theirs.spacing

    rank = len(call.shape)
    spacing = ours.spacing or [1.0] * rank if sampling is None else _arguments.spacings(sampling, rank)
    percent = _arguments.real(percentile, "percentile")
    joined = _arguments.choice(combine, "combine", ("max", "pooled", "mean"))
    scoring = _engine.Scoring(
        list(_pairs(labels, pairs).items()), *_tolerances(tolerance), percent, joined, spacing[::-1], placements
    )
    rows = _engine.compare(
        call.image,
        call.options(None, None, background=background),
        call.running(backend, device, threads, gpu_memory),
        other.image,
        (theirs.spacing or [])[::-1],
        scoring,
        f"hausdorff{percent:.15g}",
    )
    return {row["label"]: row | {"combine": joined, "sampling": tuple(spacing)} for row in rows}
