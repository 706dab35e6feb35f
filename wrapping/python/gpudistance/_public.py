"""How the public functions appear to their callers: their signatures, their warnings, and `torch.compile`."""

import difflib
import functools
import inspect
import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import ParamSpec, TypeVar, get_args

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_BETWEEN_CALLER_AND_ENGINE = (os.path.dirname(__file__) + os.sep, os.path.join("torch", "_dynamo"))


def public(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Decorates a function that ends in ``**options: Unpack[SomeOptions]``.

    The function then acts as if it listed each of those options as a keyword-only parameter. It also runs outside
    `torch.compile`, which cannot trace into the engine, and so ends its graph before the call and starts another after.
    """
    signature = inspect.signature(function)
    *parameters, options = signature.parameters.values()
    for name, declared in get_args(options.annotation)[0].__annotations__.items():
        hint, default, _ = get_args(declared)
        parameters.append(inspect.Parameter(name, options.KEYWORD_ONLY, default=default, annotation=hint))
    hints = {parameter.name: parameter.annotation for parameter in parameters}
    untraced: Callable[_Parameters, _Result] | None = None

    @functools.wraps(function)
    def call(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        nonlocal untraced
        for name in keywords:
            if name not in hints:
                advice = "".join(f". Did you mean {near!r}?" for near in difflib.get_close_matches(name, hints, 1))
                raise TypeError(f"{function.__name__}() got an unexpected keyword argument {name!r}{advice}")
        if "torch._dynamo" not in sys.modules:
            return function(*arguments, **keywords)
        if untraced is None:
            untraced = sys.modules["torch"].compiler.disable(function)
        return untraced(*arguments, **keywords)

    call.__annotations__ = hints | {"return": signature.return_annotation}
    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    return call


def _is_between_caller_and_engine(frame: FrameType) -> bool:
    is_in_itk = str(frame.f_globals.get("__name__")).startswith("itk.")
    return is_in_itk or any(folder in frame.f_code.co_filename for folder in _BETWEEN_CALLER_AND_ENGINE)


def warn(text: str) -> None:
    """Gives a warning that points at the user's line, however many of our own functions lie in between."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and _is_between_caller_and_engine(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, RuntimeWarning, stacklevel=level)
