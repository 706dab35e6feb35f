"""Distance maps of data on the device, beside CuPy and NPP."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import cupy as cp
import gpudistance
from bridge import Array, Bridge, Case
from cupyx.scipy import ndimage
from device_timing import seconds
from limit import over_limit
from npp import Npp
from table import Table, difference, per_voxel

COLUMNS = ("input", "ours, ms", "peer, ms", "ratio", "our scratch, B/voxel", "peer's", "over the limit", "difference")

# With unequal spacing CuPy's own error reaches 1e-5.
TOLERANCE = 2e-5

CUBE = (512, 512, 512)


def _case(name: str, sites: Array, spacing: tuple[float, ...] | None = None) -> Case:
    return Case(name, sites.view("u1"), spacing or (1.0,) * sites.ndim)


def random_sites(shape: tuple[int, ...], share: float) -> Array:
    return cp.random.RandomState(1).random_sample(shape, dtype="f") < share


def blobs() -> Case:
    return _case("512³ blobs", ndimage.gaussian_filter(cp.random.RandomState(1).standard_normal(CUBE, "f"), 8) > 0)


def _squares() -> Iterator[Case]:
    for side in (512, 2048, 4096, 16384):
        yield _case(f"{side}² random 1%", random_sites((side, side), 0.01))


def volumes() -> Iterator[Case]:
    for name, share in (("50%", 0.5), ("1%", 0.01), ("1e-5", 1e-5)):
        yield _case(f"512³ random {name}", random_sites(CUBE, share))
    yield blobs()
    z, y, x = cp.ogrid[-256:256, -256:256, -256:256]
    ball = z * z + y * y + x * x < 200**2
    yield _case("512³ inside a ball", ~ball)
    yield _case("512³ outside a ball", ball)
    yield _case("509 x 515 x 499 random 1%, unequal spacing", random_sites((499, 515, 509), 0.01), (1.3, 0.7, 0.6))
    if cp.cuda.Device().mem_info[0] > 48e9:
        yield _case("1024³ random 1%", random_sites((1024,) * 3, 0.01))


def _row(
    table: Table,
    bridge: Bridge,
    case: Case,
    job: str,
    ours: Callable[[], Array],
    peer: Callable[[], Array],
    comparable: Callable[[Array], Array],
) -> float:
    """`comparable` turns our result or the peer's into distances. Returns our time."""
    result = ours()
    scratch = bridge.transform(case, cp.empty_like(result), job)
    pool = cp.cuda.MemoryPool()
    with cp.cuda.using_allocator(pool.malloc):
        theirs = peer()
        peer_scratch = max(0, pool.total_bytes() - theirs.nbytes)
        times = seconds(ours), seconds(peer)
    pool.free_all_blocks()
    over = over_limit(times[0], case.image.nbytes + result.nbytes)
    more = per_voxel(scratch, case.image), per_voxel(peer_scratch, case.image), over
    apart = difference(comparable(result), comparable(theirs))
    table.row(
        case.name if job == "float32" else f"{case.name}, {job}", *times, *more, difference=apart, tolerance=TOLERANCE
    )
    cp.get_default_memory_pool().free_all_blocks()
    return times[0]


def _same(result: Array) -> Array:
    return result


def drop_in_and_cupy(zeros: Array, spacing: Sequence[float], **options: bool) -> tuple[partial[Array], partial[Array]]:
    """The two calls with the same arguments. In 3-D, CuPy's also has the fastest of a few block sizes."""
    sampling = None if set(spacing) == {1.0} else spacing
    ours, peer = (
        partial(module.distance_transform_edt, zeros, sampling, **{"float64_distances": False, **options})
        for module in (gpudistance, ndimage)
    )
    tuned = [partial(peer, block_params=(1, 1, rows)) for rows in (4, 8) if zeros.ndim == 3]
    return ours, min([peer, *tuned], key=seconds)


def beside_cupy(bridge: Bridge, masks: Sequence[Case]) -> None:
    table = Table(f"The drop-in on CuPy arrays, float32, beside CuPy {cp.__version__}", COLUMNS)
    for cases in (volumes(), (Case(mask.name, cp.asarray(mask.image), mask.spacing) for mask in masks), _squares()):
        for case in cases:
            _row(table, bridge, case, "float32", *drop_in_and_cupy(case.image == 0, case.spacing), _same)


def other_jobs(bridge: Bridge) -> None:
    """CuPy has no signed map, so its users compose one as below."""
    case = blobs()
    inside = case.image != 0
    outside = ~inside

    unsigned, tuned = drop_in_and_cupy(outside, case.spacing)
    transform = partial(tuned.func, **tuned.keywords)

    def contour() -> Array:
        distances = transform(outside | ndimage.minimum_filter(inside, 3, mode="nearest"))
        return cp.where(inside, -distances, distances)

    def between() -> Array:
        return transform(outside) - transform(inside)

    def squared_steps(indices: Array) -> Array:
        # CuPy breaks ties in its own way, so the sites are compared by how far they are.
        return ((indices - cp.indices(CUBE, "i4")) ** 2).sum(0, "i4")

    table = Table("On the device, the other jobs, beside CuPy", COLUMNS)
    ours = partial(gpudistance.signed_distance, inside)
    signed = [
        _row(table, bridge, case, "contour", ours, contour, _same),
        _row(table, bridge, case, "between", partial(ours, boundary="between"), between, _same),
    ]
    _row(table, bridge, case, "float64", *drop_in_and_cupy(outside, case.spacing, float64_distances=True), _same)
    calls = drop_in_and_cupy(outside, case.spacing, return_distances=False, return_indices=True)
    _row(table, bridge, case, "indices", *calls, squared_steps)
    shares = [time / seconds(unsigned) for time in signed]
    print(f"\nThe contour map takes {shares[0]:.2f} times as long as our unsigned one, and between {shares[1]:.2f}.")


def batches() -> None:
    table = Table("Batches, random 1%, beside a loop over CuPy", (*COLUMNS[:4], *COLUMNS[-2:]))
    for name, shape in (("16 of 128³", (16, 128, 128, 128)), ("256 of 256²", (256, 256, 256))):
        zeros = ~random_sites(shape, 0.01)
        axes = tuple(range(1, len(shape)))
        ours = partial(gpudistance.distance_transform_edt, zeros, float64_distances=False, axes=axes)
        peer = partial(_each, drop_in_and_cupy(zeros[0], (1.0,))[1], zeros)
        result = ours()
        apart = difference(result, cp.stack(peer()))
        times = seconds(ours), seconds(peer)
        over = over_limit(times[0], zeros.nbytes + result.nbytes)
        table.row(name, *times, over, difference=apart, tolerance=TOLERANCE)


def _each(call: partial[Array], items: Array) -> list[Array]:
    return [call.func(item, **call.keywords) for item in items]


def beside_npp(bridge: Bridge) -> None:
    npp = Npp()
    table = Table("On the device, unsigned, float32, beside NPP", COLUMNS)
    for case in _squares():
        _row(
            table,
            bridge,
            case,
            "float32",
            partial(gpudistance.distance, case.image),
            partial(npp.distance, case.image),
            _same,
        )
