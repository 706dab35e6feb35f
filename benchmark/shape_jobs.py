"""The surface map, closing and local thickness, as whole Python calls on each back end.

A peer has one thread and is timed once, so its time stands beside each of our back ends. On the GPU, our images are on
the device already.
"""

import importlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import anatomy
import gpudistance
import numpy as np
from bridge import Array, Case
from peers import SLACK, Peers, installed
from table import Table, milliseconds
from timing import once, wall_seconds

CLOSING_MM = 5
FOAM_VOXELS = 20_000_000

# PoreSpy's time for a ball grows with about the sixth power of its radius.
PEER_BALL_VOXELS = 2_200_000

# A call on the CPU that takes longer than this is timed only once.
LONG_SECONDS = 1


@dataclass
class Timed:
    #: The back end, and on the CPU its threads.
    where: str
    seconds: float
    #: On the host.
    result: Array


@dataclass
class Settings:
    data: Path
    files: Sequence[str]
    backends: Sequence[str]
    threads: int
    #: A peer gets at most this many voxels.
    peer_voxels: int

    def runs(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yields the name and the options of each way in which we run a job."""
        for count in sorted({1, self.threads}) if "cpu" in self.backends else ():
            yield f"cpu; threads: {count}", {"backend": "cpu", "threads": count}
        if "cuda" in self.backends:
            yield "on the device", {"backend": "cuda"}

    def masks(self) -> Iterator[Case]:
        for name in self.files:
            case = anatomy.read(self.data / anatomy.FILES[name])
            yield Case(case.name, case.image != 0, case.spacing)

    def inputs(self, whole: Case) -> Iterator[tuple[Case, bool]]:
        """Yields the image and, if it is too large for the peers, its middle. Each comes with whether they get it."""
        fits = whole.image.size <= self.peer_voxels
        yield whole, fits
        if not fits:
            yield anatomy.middle(whole, self.peer_voxels), True


def timed(work: Callable[[], Any], backend: str, wait: Callable[[], object]) -> tuple[Any, float]:
    """Returns the result and the seconds."""
    result, first = once(work)
    return result, first if backend == "cpu" and first > LONG_SECONDS else wall_seconds(work, wait)


def _ours(settings: Settings, job: Callable[..., Array], case: Case) -> Iterator[Timed]:
    for where, options in settings.runs():
        on_gpu = options["backend"] == "cuda"
        xp = importlib.import_module("cupy" if on_gpu else "numpy")
        work = partial(job, xp.asarray(case.image), sampling=case.spacing, **options)
        result, seconds = timed(work, options["backend"], xp.cuda.Device().synchronize if on_gpu else lambda: None)
        yield Timed(where, seconds, result.get() if on_gpu else result)


def _alone(table: Table, name: str, seconds: float, *more: str) -> None:
    """Prints a row without a peer. Its further cells follow the times and their ratio."""
    cells = name, milliseconds(seconds), "", "", *more
    table.cells(*cells, *[""] * (len(table.columns) - len(cells)))


def surface(settings: Settings) -> None:
    """The `between` map is never nearer than the surface, and at most half a voxel further."""
    columns = "input", "`between`, ms", "`surface`, ms", "cost", "beyond the bounds, mm"
    table = Table("The signed map to the surface, beside the `between` map", columns)
    jobs = [partial(gpudistance.signed_distance, boundary=boundary) for boundary in ("between", "surface")]
    for case in settings.masks():
        for between, found in zip(*(_ours(settings, job, case) for job in jobs), strict=True):
            further = np.where(case.image, found.result - between.result, between.result - found.result)
            beyond = max(0, -float(further.min()), float(further.max()) - max(case.spacing) / 2)
            times = milliseconds(between.seconds), milliseconds(found.seconds)
            cost = f"{found.seconds / between.seconds:.2f}x"
            table.checked(f"{case.name}, {found.where}", *times, cost, difference=beyond, tolerance=1e-3)


def marching(settings: Settings) -> None:
    """Fast marching is not exact, so only the signs must agree."""
    peer = importlib.import_module("skfmm")
    columns = "input", "ours, ms", "peer, ms", "ratio", "mean difference, mm", "share of signs that differ"
    table = Table("The signed map to the surface, beside scikit-fmm", columns)
    for whole in settings.masks():
        case = anatomy.middle(whole, settings.peer_voxels)
        theirs, their_seconds = once(partial(peer.distance, np.where(case.image, -1.0, 1.0), case.spacing))
        for ours in _ours(settings, partial(gpudistance.signed_distance, boundary="surface"), case):
            mean, signs = abs(ours.result - theirs).mean(), float(((ours.result < 0) != (theirs < 0)).mean())
            name = f"{case.name}, {ours.where}"
            table.row(name, ours.seconds, their_seconds, f"{mean:.2f}", difference=signs, tolerance=0)


def closing(settings: Settings) -> None:
    """For nothing, the peers get the mask cropped to its object, and padded so that it does not stick to the edge."""
    columns = "input", "ours, ms", "peer, ms", "ratio", "peer", "share of voxels that differ"
    table = Table(f"Closing a mask by {CLOSING_MM} mm", columns)
    radius = CLOSING_MM * SLACK
    peers = installed(
        ("scikit-image", "skimage.morphology", lambda own, mask, at: own.isotropic_closing(mask, radius, spacing=at)),
        ("`fastmorph`", "fastmorph", lambda own, mask, at: own.spherical_close(mask, radius, 1, at)),
    )
    for whole in settings.masks():
        for case, has_peers in settings.inputs(whole):
            runs = list(_ours(settings, partial(gpudistance.closing, mm=CLOSING_MM), case))
            if not (has_peers and peers):
                for ours in runs:
                    _alone(table, f"{case.name}, {ours.where}", ours.seconds)
                continue
            box = Peers(np, 1).box(case.image, case.spacing, 0)
            rooms = [math.floor(radius / step) + 1 for step in case.spacing]
            padded = np.pad(case.image[box], np.transpose([rooms, rooms]))
            for peer, call in peers.items():
                closed, their_seconds = once(partial(call, padded, case.spacing))
                theirs = np.zeros_like(case.image)
                theirs[box] = closed[tuple(slice(room, -room) for room in rooms)]
                for ours in runs:
                    name, apart = f"{case.name}, {ours.where}", float((ours.result != theirs).mean())
                    table.row(name, ours.seconds, their_seconds, peer, difference=apart, tolerance=0)


def _porespy() -> Callable[[Array], Array] | None:
    """Returns PoreSpy's local thickness on one thread with its kernels compiled, if it is installed."""
    try:
        porespy, numba = map(importlib.import_module, ("porespy", "numba"))
    except ImportError as error:
        print(f"\nWithout PoreSpy: {error}")
        return None
    numba.set_num_threads(1)
    porespy.settings.ncores = 1
    measure: Callable[[Array], Array] = porespy.filters.local_thickness
    measure(anatomy.ball(30**3).image)
    return measure


class _Thickness:
    """PoreSpy takes no spacing, so both measure in voxels. It rounds each radius down, so none may exceed ours."""

    def __init__(self, settings: Settings, subject: str) -> None:
        self._settings, self._peer = settings, _porespy()
        columns = "input", "ours, ms", "peer, ms", "ratio", "ours, ns a voxel", "mean radius: ours, peer's"
        self._table = Table(f"Local thickness of {subject}, beside PoreSpy", (*columns, "peer's excess"))

    def rows(self, case: Case, has_peer: bool) -> dict[str, float]:
        """Returns our times by where they ran."""
        runs = list(_ours(self._settings, gpudistance.local_thickness, Case(case.name, case.image, (1.0,) * 3)))
        theirs, their_seconds = once(partial(self._peer, case.image)) if has_peer and self._peer else (None, 0)
        for ours in runs:
            name, pace = f"{case.name}, {ours.where}", f"{ours.seconds / case.image.size * 1e9:.3g}"
            if theirs is None:
                _alone(self._table, name, ours.seconds, pace)
                continue
            radii = ours.result / 2
            means = f"{radii[case.image].mean():.2f}, {theirs[case.image].mean():.2f}"
            excess = max(0, float((theirs - radii).max())) if ((radii > 0) == (theirs > 0)).all() else math.inf
            self._table.row(name, ours.seconds, their_seconds, pace, means, difference=excess, tolerance=1e-4)
        return {ours.where: ours.seconds for ours in runs}


def thickness(settings: Settings) -> None:
    table = _Thickness(settings, "a mask")
    for whole in settings.masks():
        for case, has_peer in settings.inputs(whole):
            table.rows(case, has_peer)


def foam(settings: Settings) -> None:
    table, cases = _Thickness(settings, "a foam"), [anatomy.foam(FOAM_VOXELS // share) for share in (10, 1)]
    small, large = (table.rows(case, case.image.size <= settings.peer_voxels) for case in cases)
    growth = "; ".join(f"{large[where] / small[where]:.1f} times as long ({where})" for where in small)
    print(f"\n{cases[1].image.size / cases[0].image.size:.1f} times the voxels take {growth}.")


def ball(settings: Settings) -> None:
    """The larger ball's image has as many voxels as the larger foam. The peer gets only the smaller ball."""
    table = _Thickness(settings, "one large ball")
    table.rows(anatomy.ball(min(PEER_BALL_VOXELS, settings.peer_voxels)), has_peer=True)
    table.rows(anatomy.ball(FOAM_VOXELS), has_peer=False)
