"""Losses and distance maps for PyTorch, which `torch.compile` can trace and a CUDA graph can capture.

Each runs where its tensors are. On a GPU it is queued on the current stream, and does not wait for the host.

>>> import torch
>>> import gpudistance.torch
>>> gpudistance.torch.distance(torch.tensor([[1, 0, 0], [0, 1, 0]]), axes=1)
tensor([[0., 1., 2.],
        [1., 0., 1.]])
"""

from ._losses import BoundaryLoss, HausdorffLoss
from ._maps import distance, label_distance, signed_distance

__all__ = ["BoundaryLoss", "HausdorffLoss", "distance", "label_distance", "signed_distance"]
