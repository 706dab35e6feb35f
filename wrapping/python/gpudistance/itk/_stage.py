"""What runs inside ITK's pipeline: the callbacks of a PyImageFilter, and the way of their errors to the caller."""

import contextvars
import sys
from collections.abc import Callable
from types import TracebackType
from typing import Any

import itk

from .. import _arguments, _runtime
from .._arrays import Array
from .._geometry import ImageGeometry, VoxelGrid
from .._images import Itk
from ._recovery import Recovery

# The engine's advice on an image with a fourth axis, which is worded for the package's functions.
_ADVICE_ON_AXES = "name the spatial ones with axes=, such as axes=(-3, -2, -1)"

# While `update` runs, this is the list in which a stage leaves its error.
_failures: contextvars.ContextVar[list[BaseException] | None] = contextvars.ContextVar("failures", default=None)


class _AllAxesInSpace(ImageGeometry):
    @property
    def space(self) -> list[int]:
        return self.axes


class FilterInput(Itk):
    """An input as the C++ filters see it. Its lists have x first, and each of its axes is a direction in space."""

    x_is_first = True

    def __init__(self, image: Any, sampling: tuple[float, ...] | None) -> None:
        self._itk = itk
        region = image.GetLargestPossibleRegion()
        if image.GetBufferedRegion() != region or not region.GetNumberOfPixels():
            raise ValueError(
                "the input's buffer does not hold all its pixels; allocate or update it whole, "
                "and keep a variable for the filter that makes it"
            )
        self.array = self._pixels(image, "the input").T
        rank = self.array.ndim
        spacing = list(image.GetSpacing())
        if sampling is not None:
            spacing = _arguments.spacings(sampling[0] if len(sampling) == 1 else sampling, rank)
        self.directions: list[list[float]] = itk.array_from_matrix(image.GetDirection()).T.tolist()
        self.geometry = _AllAxesInSpace(list(range(rank)), [VoxelGrid(spacing, self.directions, [])])

    def take(self, out: Any, name: str) -> Array:
        return self._pixels(out, name).T

    def finish(self, array: Array, result: Any) -> Any:
        """The pipeline has given the output its geometry already."""
        return result


class Stage:
    """The state of one filter. The C++ object owns it through the callbacks, so that the two last equally long."""

    def __init__(self, process: Any, name: str, job: Callable[..., Any], values: dict[str, Any]) -> None:
        self.values = values
        self.backend_used = "auto"
        self._name, self._job = name, job
        # A counted reference would close a cycle through C++, which Python's collector cannot break. So this second
        # proxy gives its count back. ITK hides UnRegister(), but SWIG's destructor of an ITK object does just that.
        self._process = process.cast(process)
        type(process).__swig_destroy__(self._process)
        # PyImageFilter passes this object to its callbacks without keeping it alive, and crashes if there is none.
        process._SetSelf(None)
        process.SetPyGenerateInputRequestedRegion(self._request_everything)
        process.SetPyGenerateData(self._generate)
        self.recovery = Recovery(self._process)

    def _request_everything(self, _: object) -> None:
        self.recovery.catch_up()
        self._process.GetOutput().SetRequestedRegionToLargestPossibleRegion()
        self._process.GetInput().SetRequestedRegionToLargestPossibleRegion()

    def _generate(self, _: object) -> None:
        try:
            self._run()
        except BaseException as error:
            self.recovery.note_failure()
            if not isinstance(error, ValueError | TypeError | RuntimeError):
                _passed_on(error)
                raise
            other_way = ", or else call AllAxesAreSpatialOn()" if "all_axes" in self.values else ""
            message = str(error).replace(_ADVICE_ON_AXES, f"extract one volume at a time{other_way}")
            raise _passed_on(RuntimeError(f"{self._name}: {message}")) from None

    def _run(self) -> None:
        process, options = self._process, dict(self.values)
        sampling, uses_spacing = options.pop("sampling"), options.pop("use_image_spacing")
        image = FilterInput(process.GetInput(), sampling)
        image.stream = options.pop("stream")
        for name, unset in (("labels", ()), ("device", -1), ("gpu_memory", 0)):
            if options[name] == unset:
                del options[name]
        threader = process.GetMultiThreader()
        options["threads"] = min(
            process.GetNumberOfWorkUnits(),
            threader.GetMaximumNumberOfThreads(),
            threader.GetGlobalMaximumNumberOfThreads(),
        )

        output = process.GetOutput()
        output.SetBufferedRegion(output.GetLargestPossibleRegion())
        output.Allocate()
        self._job(image, sampling=None if uses_spacing or sampling else 1, out=output, **options)
        self.backend_used = _runtime.last_backend() or "auto"
        process.UpdateProgress(1.0)


def _passed_on(error: BaseException) -> BaseException:
    """Prepares an error that is about to leave a callback, and returns it.

    PyImageFilter prints that error through `sys.excepthook`, and throws one without a message in its place. If `update`
    is running, it will raise the original, so the hook is made to skip it.
    """
    failures = _failures.get()
    if failures is not None:
        failures.append(error)
        usual_hook = sys.excepthook

        def skip_once(kind: type[BaseException], value: BaseException, traceback: TracebackType | None) -> None:
            sys.excepthook = usual_hook
            if value is not error:
                usual_hook(kind, value, traceback)

        sys.excepthook = skip_once
    return error


def update(process: Any, step: Callable[[Any], None]) -> None:
    """Runs one of ProcessObject's updates, and raises the error of whichever stage in the pipeline fails."""
    failures: list[BaseException] = []
    token = _failures.set(failures)
    try:
        process._stage.recovery.reset()
        step(process)
    except RuntimeError:
        process._stage.recovery.reset()
        if failures:
            raise failures.pop() from None
        raise
    finally:
        _failures.reset(token)
