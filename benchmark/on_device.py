"""Distance maps of data on the device, beside CuPy and NPP."""

import importlib
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import cupy as cp
from bridge import Array, Bridge, Case
from cupyx.scipy import ndimage
from npp import Npp
from table import Table, difference, per_voxel

COLUMNS = ("input", "ours, ms", "peer, ms", "ratio", "our scratch, B/voxel", "peer's", "difference")

# With unequal spacing CuPy's own error reaches 1e-5.
TOLERANCE = 2e-5

CUBE = (512, 512, 512)


def _case(name: str, sites: Array, spacing: tuple[float, ...] | None = None) -> Case:
    return Case(name, sites.view("u1"), spacing or (1.0,) * sites.ndim)


def _random(shape: tuple[int, ...], share: float) -> Array:
    return cp.random.RandomState(1).random_sample(shape, dtype="f") < share


def _blobs() -> Case:
    return _case("512³ blobs", ndimage.gaussian_filter(cp.random.RandomState(1).standard_normal(CUBE, "f"), 8) > 0)


def _squares() -> Iterator[Case]:
    for side in (512, 2048, 4096, 16384):
        yield _case(f"{side}² random 1%", _random((side, side), 0.01))


def _volumes() -> Iterator[Case]:
    for name, share in (("50%", 0.5), ("1%", 0.01), ("1e-5", 1e-5)):
        yield _case(f"512³ random {name}", _random(CUBE, share))
    yield _blobs()
    z, y, x = cp.ogrid[-256:256, -256:256, -256:256]
    ball = z * z + y * y + x * x < 200**2
    yield _case("512³ inside a ball", ~ball)
    yield _case("512³ outside a ball", ball)
    yield _case("509 x 515 x 499 random 1%, unequal spacing", _random((499, 515, 509), 0.01), (1.3, 0.7, 0.6))
    if cp.cuda.Device().mem_info[0] > 48e9:
        yield _case("1024³ random 1%", _random((1024,) * 3, 0.01))


def seconds(work: Callable[[], object], calls: int = 1) -> float:
    """The median time of a call, between events on an idle stream, after one to warm up.

    Several `calls` in a row hide the time that Python takes to launch one.
    """
    work()
    times: list[float] = []
    # Short calls are timed more often, since a moment's delay on the host is much of their time.
    while len(times) < 9 or (len(times) < 301 and sum(times) * calls < 0.1):
        start, stop = cp.cuda.Event(), cp.cuda.Event()
        cp.cuda.Device().synchronize()
        start.record()
        for _call in range(calls):
            work()
        stop.record()
        stop.synchronize()
        times.append(float(cp.cuda.get_elapsed_time(start, stop)) / 1e3 / calls)
    return statistics.median(times)


def _row(
    table: Table,
    bridge: Bridge,
    case: Case,
    job: str,
    peer: Callable[[], Array],
    comparable: Callable[[Array], Array],
    whole_call: Callable[[], Array] | None = None,
) -> None:
    """`comparable` turns our result or the peer's into distances. A `whole_call` is timed instead of the engine's."""
    shape = case.image.shape
    ours = (
        cp.full((*shape, len(shape)), -1, "i4")
        if job == "indices"
        else cp.full(shape, -1, "f8" if job == "float64" else "f4")
    )
    scratch = bridge.transform(case, ours, job)
    if whole_call:
        ours = whole_call()

    pool = cp.cuda.MemoryPool()
    with cp.cuda.using_allocator(pool.malloc):
        theirs = peer()
        peer_scratch = max(0, pool.total_bytes() - theirs.nbytes)
        times = seconds(whole_call or partial(bridge.transform, case, ours, job)), seconds(peer)
    pool.free_all_blocks()
    memory = per_voxel(scratch, case.image), per_voxel(peer_scratch, case.image)
    apart = difference(comparable(ours), comparable(theirs))
    table.row(
        case.name if job == "float32" else f"{case.name}, {job}", *times, *memory, difference=apart, tolerance=TOLERANCE
    )
    cp.get_default_memory_pool().free_all_blocks()


def _same(result: Array) -> Array:
    return result


def _cupy(zeros: Array, case: Case, **options: bool) -> partial[Array]:
    sampling = None if set(case.spacing) == {1.0} else case.spacing
    return partial(ndimage.distance_transform_edt, zeros, sampling, **{"float64_distances": False, **options})


def beside_cupy(bridge: Bridge, masks: Sequence[Case]) -> None:
    drop_in = importlib.import_module("gpudistance").distance_transform_edt
    table = Table(f"The drop-in on CuPy arrays, float32, beside CuPy {cp.__version__}", COLUMNS)
    for cases in (_volumes(), (Case(mask.name, cp.asarray(mask.image), mask.spacing) for mask in masks), _squares()):
        for case in cases:
            peer = _cupy(case.image == 0, case)
            _row(table, bridge, case, "float32", peer, _same, partial(drop_in, *peer.args, **peer.keywords))


def other_jobs(bridge: Bridge) -> None:
    """CuPy has no signed map, so its users compose one as below."""
    case = _blobs()
    inside = case.image != 0
    outside = ~inside

    def contour() -> Array:
        off_contour = outside | ndimage.minimum_filter(inside, 3, mode="nearest")
        distances = _cupy(off_contour, case)()
        return cp.where(inside, -distances, distances)

    def between() -> Array:
        return _cupy(outside, case)() - _cupy(inside, case)()

    def squared_steps(indices: Array) -> Array:
        # CuPy breaks ties in its own way, so the sites are compared by how far they are.
        by_axis = indices if indices.shape[0] == 3 else cp.moveaxis(indices, -1, 0)[::-1]
        return ((by_axis - cp.indices(CUBE, "i4")) ** 2).sum(0, "i4")

    table = Table("On the device, the other jobs, beside CuPy", COLUMNS)
    _row(table, bridge, case, "contour", contour, _same)
    _row(table, bridge, case, "between", between, _same)
    _row(table, bridge, case, "float64", _cupy(outside, case, float64_distances=True), _same)
    _row(
        table, bridge, case, "indices", _cupy(outside, case, return_distances=False, return_indices=True), squared_steps
    )


def beside_npp(bridge: Bridge) -> None:
    npp = Npp()
    table = Table("On the device, unsigned, float32, beside NPP", COLUMNS)
    for case in _squares():
        _row(table, bridge, case, "float32", partial(npp.distance, case.image), _same)
