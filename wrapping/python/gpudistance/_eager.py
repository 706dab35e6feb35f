"""Keeps our functions out of `torch.compile`, and points warnings at the line that called them."""

import functools
import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import ParamSpec, TypeVar

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_BETWEEN_CALLER_AND_ENGINE = (os.path.dirname(__file__) + os.sep, os.path.join("torch", "_dynamo"))


def eager(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """The compiler cannot trace into the engine, so it ends its graph before the call and starts another after it."""
    untraced: Callable[_Parameters, _Result] | None = None

    @functools.wraps(function)
    def call(*arguments: _Parameters.args, **options: _Parameters.kwargs) -> _Result:
        nonlocal untraced
        if "torch._dynamo" not in sys.modules:
            return function(*arguments, **options)
        if untraced is None:
            untraced = sys.modules["torch"].compiler.disable(function)
        return untraced(*arguments, **options)

    return call


def warn(text: str) -> None:
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and any(folder in frame.f_code.co_filename for folder in _BETWEEN_CALLER_AND_ENGINE):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, RuntimeWarning, stacklevel=level)
