"""What the modules for PyTorch and MONAI share about tensors."""

from typing import Any

import torch


def plain(tensor: Any, name: str) -> torch.Tensor:
    """Returns the tensor without what a subclass adds, such as the affine of a MetaTensor. It keeps its gradient."""
    if not isinstance(tensor, torch.Tensor):
        raise TypeError(f"{name} is a {type(tensor).__name__}; give a PyTorch tensor")
    return tensor.as_subclass(torch.Tensor) if is_meta_tensor(tensor) else tensor


def is_meta_tensor(tensor: torch.Tensor) -> bool:
    return hasattr(tensor, "affine")


def running_options(tensor: torch.Tensor) -> dict[str, Any]:
    """Runs a job as PyTorch would: on the tensor's device, and with its threads, which a DataLoader's workers limit."""
    return {"backend": "cuda"} if tensor.is_cuda else {"backend": "cpu", "threads": torch.get_num_threads()}
