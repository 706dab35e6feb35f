"""Registers the maps as the custom operators ``torch.ops.gpudistance.*``.

PyTorch traces an operator through its fake implementation, which only makes the result. The real one makes the same
result and lets the engine fill it, so the two cannot differ in shape, type or strides.
"""

from collections.abc import Callable
from typing import Any

import torch

from .. import _maps
from ._tensors import running_options

# The arguments after the image and the type, by their names in the package's functions.
_SHARED = {
    "sampling": "float[]?",
    "axes": "int[]?",
    "background": "Scalar",
    "labels": "Scalar[]?",
    "squared": "bool",
    "max_distance": "float?",
    "empty_value": "float?",
}


def _new_map(image: torch.Tensor, dtype: torch.dtype, *_: Any) -> torch.Tensor:
    return torch.empty(image.shape, dtype=dtype, device=image.device)


def _register(function: Callable[..., Any], **own: str) -> None:
    """`own` has the schema's type for each argument that only this function takes."""
    arguments = _SHARED | own

    def run(image: torch.Tensor, dtype: torch.dtype, *values: Any) -> torch.Tensor:
        result = _new_map(image, dtype)
        function(image, out=result, dtype=dtype, **dict(zip(arguments, values, strict=True)), **running_options(image))
        return result

    listed = ", ".join(f"{kind} {name}" for name, kind in arguments.items())
    schema = f"(Tensor image, ScalarType dtype, {listed}) -> Tensor"
    operator = torch.library.custom_op(f"gpudistance::{function.__name__}", run, mutates_args=(), schema=schema)
    operator.register_fake(_new_map)


_register(_maps.distance, to="str")
_register(_maps.signed_distance, boundary="str", inside_positive="bool", level="float?")
_register(_maps.label_distance, black_border="bool")

operators = torch.ops.gpudistance
