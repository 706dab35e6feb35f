"""Times whole Python calls by the wall clock."""

import statistics
import time
from collections.abc import Callable
from typing import Any


def once(work: Callable[[], Any]) -> tuple[Any, float]:
    """Returns the result and the seconds of one call."""
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def wall_seconds(work: Callable[[], object], wait: Callable[[], object] = lambda: None, most: int = 7) -> float:
    """The median of up to `most` calls, as many as begin within 3 s. The caller has made one to warm up."""
    times: list[float] = []
    total = 0.0
    wait()
    while len(times) < most and total < 3:
        start = time.perf_counter()
        work()
        wait()
        times.append(time.perf_counter() - start)
        total += times[-1]
    return statistics.median(times)
