"""The jobs that people run, as whole Python calls on one back end. They need nothing but the package."""

import importlib
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import anatomy
import gpudistance
import numpy as np
from bridge import Array, Case
from gpudistance import _engine
from limit import over_host_limit, over_limit
from peers import Calls, Peers
from table import Table, difference, milliseconds, per_voxel
from timing import wall_seconds

import labels

COLUMNS = (
    "job",
    "ours, ms",
    "peer, ms",
    "ratio",
    "fastest peer",
    "our scratch, B/voxel",
    "over the limit",
    "difference",
)
SIX_SIDES = ((5.0, 10.0), (3.0, 7.0), (5.0, 8.0))

# The peers work in float32, and so move a few voxels at the very edge of a margin. They also break ties their own way.
DISTANCES_APART, SHARE_OF_VOXELS = 2e-4, 1e-4

# A peer's loop over labels stops after this time, and its time is scaled to all the labels.
LOOP_SECONDS = {"cuda": 0.5, "cpu": 3.0}

# A peer's result, as the seconds that it took and its difference from ours.
Timings = dict[str, tuple[float, float]]


def _figures(result: Any) -> Array:
    """Makes an array of the metrics of one pair of images, or of a batch."""
    items = result if isinstance(result, list) else [result]
    return np.array([[row[name] for name in labels.FIGURES] for rows in items for row in rows.values()])


def _apart(ours: Array, theirs: Array) -> float:
    """For labels, this is the share of the voxels that differ."""
    if isinstance(ours, (dict, list)):
        ours, theirs = _figures(ours), _figures(theirs)
    if ours.dtype.kind != "f":
        return float((ours != theirs).mean())
    differs = ours != theirs  # This leaves out equal infinities.
    return difference(ours[differs], theirs[differs]) if differs.any() else 0


def _tolerance(result: Any) -> float:
    return DISTANCES_APART if isinstance(result, (dict, list)) or result.dtype.kind == "f" else SHARE_OF_VOXELS


class Workloads:
    """On the GPU, the images are on the device already."""

    def __init__(self, data: Path, backend: str, threads: int) -> None:
        self._data, self._backend = data, backend
        self._xp = importlib.import_module("cupy" if backend == "cuda" else "numpy")
        self._wait = self._xp.cuda.Device().synchronize if backend == "cuda" else lambda: None
        self._options = {"backend": backend, "threads": threads}
        self._where = "on the device" if backend == "cuda" else f"on the CPU; threads: {threads}"
        self._peers = Peers(self._xp, threads)
        self._lungs = anatomy.lungs(data, self._xp)
        warnings.filterwarnings("ignore", ".*cut off")

    def _ours(self, job: Callable[..., Any], case: Case, *arguments: Any, **options: Any) -> Callable[[], Any]:
        return partial(job, case.image, *arguments, sampling=case.spacing, **self._options, **options)

    def _time(self, work: Callable[[], Any], *, is_peer: bool = False) -> tuple[Any, float]:
        """Returns the result too. A slow peer on the CPU is called only once."""
        start = time.perf_counter()
        result = work()
        first = time.perf_counter() - start
        return result, first if is_peer and self._backend == "cpu" and first > 1 else wall_seconds(work, self._wait)

    def _row(self, table: Table, name: str, seconds: float, arrays: list[Array], peers: Timings, most: float) -> None:
        """Prints the call that ran last, with these inputs and outputs. Every peer must agree, not only the fastest."""
        size = sum(array.nbytes for array in arrays)
        over = over_limit(seconds, size) if self._backend == "cuda" else over_host_limit(seconds, size)
        scratch = per_voxel(_engine.last_scratch_bytes(), arrays[0])
        if not peers:
            table.cells(name, milliseconds(seconds), "", "", "none is installed", scratch, over, "")
            return
        fastest = min(peers, key=peers.__getitem__)
        apart = float(np.max([apart for _, apart in peers.values()]))
        table.row(name, seconds, peers[fastest][0], fastest, scratch, over, difference=apart, tolerance=most)

    def _map_row(self, table: Table, case: Case, name: str, ours: Callable[[], Array], peers: Calls) -> None:
        result, seconds = self._time(ours)
        timings = {}
        for peer, call in peers.items():
            theirs, their_seconds = self._time(call, is_peer=True)
            timings[peer] = their_seconds, _apart(result, theirs)
        self._row(table, f"{case.name}, {name}", seconds, [case.image, result], timings, _tolerance(result))

    def _metrics_row(self, table: Table, name: str, case: Case, prediction: Array) -> float:
        """The peers get each label's box for nothing. Returns our time."""
        rows, seconds = self._time(self._ours(gpudistance.surface_distances, case, prediction))
        images = [case.image, prediction]
        boxes = labels.boxes(*(image if self._xp is np else image.get() for image in images))

        def loop(score: Callable[..., list[float]]) -> tuple[float, list[float]]:
            spent, aparts = 0.0, []
            for label in np.random.default_rng(1).permutation(list(boxes)).tolist():
                # On the GPU the first of two calls may compile a kernel for the size of the label's box.
                for _ in range(1 if self._xp is np else 2):
                    start = time.perf_counter()
                    theirs = np.array(score([image[boxes[label]] == label for image in images], case.spacing))
                spent += time.perf_counter() - start
                aparts.append(difference(_figures({label: rows[label]})[0, : len(theirs)], theirs))
                if spent > LOOP_SECONDS[self._backend]:
                    break
            return spent * len(boxes) / len(aparts), aparts

        timings = {}
        for peer, score in self._peers.scores().items():
            if self._xp is np:  # The first call loads modules.
                score([np.pad(np.ones((3, 3, 3), bool), 1)] * 2, case.spacing)
            scaled, aparts = loop(score)
            sampled = f", from {len(aparts)} of {len(boxes)} labels" if len(aparts) < len(boxes) else ""
            timings[peer + sampled] = scaled, float(np.max(aparts))
        self._row(table, name, seconds, images, timings, DISTANCES_APART)
        return seconds

    def margins(self) -> None:
        table = Table(f"Margins, {self._where}", COLUMNS)
        lungs, peers = self._lungs, self._peers
        mask = Case(f"{lungs.name} as a mask", lungs.mask().image, lungs.spacing)
        for case, lengths in ((mask, (5, -5, 10, 20, -20)), (anatomy.tumour(lungs, self._xp), (5,))):
            for mm in lengths:
                name = f"{'grow' if mm > 0 else 'shrink'} by {abs(mm)} mm"
                self._map_row(
                    table, case, name, self._ours(gpudistance.margin, case, mm, labels=[1]), peers.margin(case, mm)
                )
            ours = self._ours(gpudistance.margin, case, SIX_SIDES, labels=[1])
            self._map_row(table, case, "six sides", ours, peers.six_sides(case, SIX_SIDES))
        ours = self._ours(gpudistance.margin, mask, 5)
        self._map_row(table, mask, "grow by 5 mm, without `labels`", ours, peers.margin(mask, 5))
        ours = self._ours(gpudistance.margin, lungs, 5)
        self._map_row(table, lungs, "grow both labels by 5 mm", ours, peers.nearest_label(lungs, 5))

    def maps(self) -> None:
        row, ours = partial(self._map_row, Table(f"Maps, {self._where}", COLUMNS)), self._ours
        lungs, tumour, peers = self._lungs, anatomy.tumour(self._lungs, self._xp), self._peers
        row(tumour, "inside", ours(gpudistance.distance, tumour, to="background"), peers.inside(tumour))
        signed = ours(gpudistance.signed_distance, tumour, boundary="between", max_distance=10)
        row(tumour, "signed, clipped at 10 mm", signed, peers.signed(tumour, 10))
        row(tumour, "outside", ours(gpudistance.distance, tumour), peers.outside(tumour))
        row(lungs, "per label", ours(gpudistance.label_distance, lungs), peers.per_label(lungs))
        row(lungs, "nearest label", ours(gpudistance.feature_transform, lungs), peers.nearest_label(lungs))
        fortran = Case(lungs.name, self._xp.asfortranarray(lungs.image), lungs.spacing)
        row(fortran, "outside, in Fortran order", ours(gpudistance.distance, fortran), peers.outside(fortran))

    def scores(self) -> None:
        table = Table(f"Surface metrics, {self._where}", COLUMNS)
        for pair in anatomy.pairs(self._data, self._xp):
            self._metrics_row(table, *pair)

    def growth(self) -> None:
        table, times = Table(f"Surface metrics of ever more labels, {self._where}", COLUMNS), []
        for count in (200, 2000, 20_000):
            case, shifted = anatomy.cells(count, self._xp)
            strayed = anatomy.with_strays(shifted, np.arange(1, count + 1), self._xp)
            times.append(self._metrics_row(table, f"{case.name}, each with a stray voxel", case, strayed))
        print(
            f"\nTen times the labels take {times[1] / times[0]:.1f} times as long, and then {times[2] / times[1]:.1f}."
        )

    def _cost_row(self, table: Table, name: str, plain: Callable[[], Any], other: Callable[[], Any]) -> None:
        (expected, plain_seconds), (result, seconds) = self._time(plain), self._time(other)
        cells = milliseconds(plain_seconds), milliseconds(seconds), f"{seconds / plain_seconds:.2f}x"
        table.checked(name, *cells, difference=_apart(result, expected), tolerance=_tolerance(result))

    def order(self) -> None:
        """The three channels are the thirds of the lungs."""
        xp, lungs = self._xp, self._lungs
        table = Table(
            f"{lungs.name} in other orders, {self._where}",
            ("job", "C order, ms", "that order, ms", "cost", "difference"),
        )
        planes = lungs.image[: len(lungs.image) // 3 * 3].reshape(3, -1, *lungs.image.shape[1:])
        for name, image, axes, reorder in (
            ("Fortran", lungs.image, None, xp.asfortranarray),
            ("channels last", planes, (1, 2, 3), lambda image: xp.moveaxis(xp.moveaxis(image, 0, -1).copy(), -1, 0)),
        ):
            shifted = xp.roll(image, 3, -2)
            plain, other = (Case(name, stored, lungs.spacing) for stored in (image, reorder(image)))
            for job, plain_arguments, arguments in (
                (gpudistance.distance, (), ()),
                (gpudistance.signed_distance, (), ()),
                (gpudistance.label_distance, (), ()),
                (gpudistance.feature_transform, (), ()),
                (gpudistance.margin, (5,), (5,)),
                (gpudistance.surface_distances, (shifted,), (reorder(shifted),)),
            ):
                calls = (
                    self._ours(job, plain, *plain_arguments, axes=axes),
                    self._ours(job, other, *arguments, axes=axes),
                )
                self._cost_row(table, f"`{job.__name__}`, {name}", *calls)

    def chosen(self) -> None:
        """Of the 5,000 labels only the first is in the image, so the two results are equal."""
        lungs = self._lungs
        columns = "pixels", "one label, ms", "5,000, ms", "cost", "difference"
        table = Table(f"`distance` on {lungs.name} with many `labels`, {self._where}", columns)
        many = [1, *(3 + np.random.default_rng(1).choice(30_000, 4999, replace=False)).tolist()]
        for dtype in ("int16", "int32", "int64", "float32", "float64"):
            call = partial(self._ours, gpudistance.distance, Case(dtype, lungs.image.astype(dtype), lungs.spacing))
            self._cost_row(table, dtype, call(labels=[1]), call(labels=many))
