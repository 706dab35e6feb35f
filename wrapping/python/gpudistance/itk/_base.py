"""The base of the filters, which turns a job and a list of settings into a class that acts like ITK's own."""

import functools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

import itk
import numpy as np

from .. import _arguments
from .._arrays import DType
from . import _settings
from ._settings import Setting
from ._stage import Stage, update


class Filter:
    """A subclass has a `_job`, which is called like the package's functions, and a `Setting` for each of its options.

    An instance also derives from the PyImageFilter of its two image types, so ITK takes it wherever it takes a filter.
    """

    _job: ClassVar[Callable[..., Any]]
    #: Whether the output holds labels, and so has the input's pixel type. Otherwise it holds lengths.
    _gives_labels: ClassVar[bool] = False
    _declared: ClassVar[dict[str, Setting]] = {}
    #: These are known once the image types are chosen.
    _itk_class: ClassVar[Any] = None
    _pixel_type: ClassVar[DType]

    _stage: Stage

    def __init_subclass__(cls) -> None:
        own = {name: setting for name, setting in vars(cls).items() if isinstance(setting, Setting)}
        cls._declared = cls._declared | own
        for name, setting in own.items():
            delattr(cls, name)
            for method_name, method in setting.methods(name).items():
                method.__name__ = method.__qualname__ = method_name
                if method_name not in vars(cls):
                    setattr(cls, method_name, method)

    def __init__(self, *_: Any, **__: Any) -> None:
        raise TypeError(f"an ITK filter has no constructor; call {type(self).__name__}.New()")

    def __class_getitem__(cls, types: Any) -> Any:
        """Returns the class for an input image type and, optionally, an output image type."""
        given = tuple(types) if isinstance(types, (tuple, list)) else (types,)
        if len(given) not in (1, 2):
            raise TypeError(f"{cls.__name__} has {len(given)} image types; give the input's and the output's")
        if not any(given[0] is pair[0] for pair in itk.PyImageFilter):
            raise TypeError(
                f"the input of {cls.__name__} is {_describe(given[0])}; ITK's filters in Python take an itk.Image of "
                f"{_wrapped_pixels()}. Convert it, as in itk.imread(path, itk.D), which keeps every 32-bit label, "
                "or pass it to a function of gpudistance"
            )
        if len(given) == 1:
            given += (given[0] if cls._gives_labels else itk.Image[itk.F, given[0].GetImageDimension()],)
        kind: type = cls  # mypy does not know that this class can be hashed.
        return _instantiate(kind, *given)

    @classmethod
    def New(cls, *inputs: Any, ttype: Any = None, **settings: Any) -> Any:
        """Makes a filter, and calls the setter of each keyword. The input is an image, or a filter that makes one.

        The image types come from the input, unless they are given in brackets or as `ttype`.
        """
        if cls._itk_class is None:
            source = inputs[0] if inputs else settings.get("Input", settings.get("input"))
            if ttype is None and source is None:
                name = cls.__name__
                raise TypeError(f"{name}.New() needs an input, or the image types, as in {name}[Input, Output].New()")
            return cls.__class_getitem__(ttype or type(itk.output(source))).New(*inputs, **settings)
        if len(inputs) > 1:
            raise TypeError(f"{cls.__name__}.New() has {len(inputs)} inputs; give one, and the settings by keyword")
        made = cls._itk_class.New()
        defaults = {setting.option: setting.default for setting in cls._declared.values()}
        stage = Stage(made, cls.__name__, cls._job, defaults)
        made.__class__, made._stage = cls, stage
        itk.set_inputs(made, inputs, settings)
        return made

    def GetNameOfClass(self) -> str:
        return type(self).__name__

    def Update(self) -> None:
        """Brings the output up to date. An error is a RuntimeError, and leaves the filter usable."""
        update(self, itk.ProcessObject.Update)

    def UpdateLargestPossibleRegion(self) -> None:
        update(self, itk.ProcessObject.UpdateLargestPossibleRegion)

    def UpdateOutputInformation(self) -> None:
        update(self, itk.ProcessObject.UpdateOutputInformation)

    def __str__(self) -> str:
        printed = super().__str__().replace("PyImageFilter", self.GetNameOfClass(), 1).rstrip("\n")
        return printed + "".join(f"\n  {name}: {getattr(self, f'Get{name}')()}" for name in self._declared) + "\n"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class SegmentationFilter(Filter):
    """The settings that every filter has."""

    Backend = Setting("backend", None, _settings.enumerator("Backend"))
    Device = Setting("device", -1, _settings.integer(-1, 2**31 - 1))
    GPUMemory = Setting("gpu_memory", 0, _settings.byte_count)
    Stream = Setting("stream", 0, _settings.integer(0, 2**64 - 1))
    BackgroundValue = Setting("background", 0, _arguments.pixel_value, is_pixel_value=True)
    Labels = Setting("labels", (), _settings.labels, is_pixel_value=True)
    UseImageSpacing = Setting("use_image_spacing", True, _arguments.flag)
    Sampling = Setting("sampling", None, _settings.lengths, can_clear=True)

    def GetBackend(self) -> str:
        """The back end that was set, or else the one that ``GPUDISTANCE_BACKEND`` names, or else "auto"."""
        return str(self._stage.values["backend"] or os.environ.get("GPUDISTANCE_BACKEND") or "auto").lower()

    def GetBackendUsed(self) -> str:
        """The back end that ran the last successful update, or "auto" before the first."""
        return self._stage.backend_used


@functools.cache
def _instantiate(kind: Any, input_type: Any, output_type: Any) -> type:
    name = kind.__name__
    if kind._gives_labels and output_type is not input_type:
        raise TypeError(f"the output of {name} is {_describe(output_type)}; give the input's, {_describe(input_type)}")
    if (input_type, output_type) not in itk.PyImageFilter.keys():  # noqa: SIM118 (ITK's own `in` never returns)
        raise TypeError(
            f"the output of {name} is {_describe(output_type)}; "
            f"give an itk.Image of {_wrapped_pixels()} with the input's dimension"
        )
    itk_class = itk.PyImageFilter[input_type, output_type]
    members = {
        "_itk_class": itk_class,
        "_pixel_type": np.dtype(itk.template(input_type)[1][0].dtype),
        "__doc__": kind.__doc__,
        "__module__": __package__,
    }
    return type(name, (kind, itk_class), members)


def _describe(kind: Any) -> str:
    if not isinstance(kind, type):
        return repr(kind)
    if issubclass(kind, itk.DataObject):
        return str(itk.python_type(kind))
    return f"a {kind.__module__.partition('.')[0]}.{kind.__name__}"


def _wrapped_pixels() -> str:
    names = sorted({itk.python_type(itk.template(pair[0])[1][0]) for pair in itk.PyImageFilter})
    return f"{', '.join(names[:-1])} or {names[-1]}"
