"""The back ends, and the memory that they keep."""

from typing import Literal, TypedDict

from . import _engine


class Cpu(TypedDict):
    threads: int
    instruction_set: str


class Gpu(TypedDict):
    name: str
    compute_capability: tuple[int, int]
    memory_bytes: int


class Cuda(TypedDict):
    built: bool
    usable: bool
    problem: str
    gpus: list[Gpu]
    version: str
    oldest_driver: int


class Backends(TypedDict):
    cpu: Cpu
    cuda: Cuda


def backends() -> Backends:
    """Returns a dict that describes both back ends. This starts CUDA, which importing the package does not.

    ``["cpu"]`` has ``threads`` and ``instruction_set``. ``["cuda"]`` has ``built``, ``usable``, ``gpus`` and
    ``problem``, which says why CUDA cannot be used and what to do, or is empty. It also has the ``version`` of CUDA
    in this build, and the ``oldest_driver`` that runs it, such as 525.

    >>> import gpudistance
    >>> cuda = gpudistance.backends()["cuda"]
    >>> cuda["usable"] == (cuda["problem"] == "")
    True
    """
    return _engine.backends()


def last_backend() -> Literal["cpu", "cuda"] | None:
    """Returns the back end that ran this thread's last call, ``"cuda"`` or ``"cpu"``, or None before the first call.

    >>> import gpudistance
    >>> _ = gpudistance.distance([1, 0], backend="cpu")
    >>> gpudistance.last_backend()
    'cpu'
    """
    return _engine.last_backend()


def release_cached_memory() -> None:
    """Waits for the GPUs, and frees the scratch memory that is kept between calls, up to an eighth of each GPU's.

    >>> import gpudistance
    >>> gpudistance.release_cached_memory()
    """
    _engine.release_cached_memory()
