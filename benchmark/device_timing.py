"""Times work on the device between CUDA events, and the plain copies that it is held against."""

import statistics
from collections.abc import Callable
from functools import cache, partial

import cupy as cp
import cupyx

COPY_BYTES = 2**29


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


@cache
def copy_bandwidth() -> float:
    """The bytes a second that a copy reads and writes."""
    source, target = cp.ones(COPY_BYTES, "u1"), cp.empty(COPY_BYTES, "u1")
    return 2 * COPY_BYTES / seconds(partial(target.data.copy_from_device_async, source.data, source.nbytes), 10)


@cache
def link_bandwidth() -> float:
    """The bytes a second that go from the device to pinned host memory."""
    source, target = cp.ones(COPY_BYTES, "u1"), cupyx.empty_pinned(COPY_BYTES, "u1")
    return COPY_BYTES / seconds(partial(source.get, out=target))
