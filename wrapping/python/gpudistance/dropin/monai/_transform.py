"""MONAI's `distance_transform_edt`."""

from typing import Any

import numpy as np
import torch

from ... import _drop_in
from ...torch._tensors import plain, running_options
from .._surfaces import checked_spacing


def distance_transform_edt(
    img: Any,
    sampling: float | list[float] | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: Any = None,
    indices: Any = None,
    *,
    block_params: tuple[int, int, int] | None = None,
    float64_distances: bool = False,
) -> Any:
    """Computes each element's distance to the nearest zero of its channel, as from `monai.transforms.utils`.

    As in MONAI on the CPU, a channel without a zero is measured to the index (-1, 0, 0), or in 2-D to (-1, 0).

    Parameters
    ----------
    img
        A tensor or a NumPy array of the shape (channels, H, W) or (channels, H, W, D).
    sampling
        The spacing: one number, or one for each spatial axis.
    return_distances, return_indices
        What to compute: the distances, the index of each nearest zero, or both.
    distances, indices
        Arrays to fill, instead of returning new ones. `indices` is int32, with the shape (channels, axes, H, W[, D]).
    block_params
        cuCIM's tuning, which cannot change a result. It has no effect.
    float64_distances
        Makes the distances on a GPU float64 instead of float32. On the CPU they always are float64.

    Returns
    -------
    The distances, the indices, a list of both, or None: those that were asked for and not filled in place. They are of
    the same kind as `img`, on its device.
    """
    if not isinstance(img, (np.ndarray, torch.Tensor)):
        raise TypeError(f"img is a {type(img).__name__}; give a PyTorch tensor or a NumPy array")
    if img.ndim not in (3, 4):
        raise RuntimeError(f"img has the shape {tuple(img.shape)}; give (channels, H, W) or (channels, H, W, D)")
    is_tensor = isinstance(img, torch.Tensor)
    image = plain(img, "img") if is_tensor else img
    options = running_options(image) if is_tensor else {"backend": "cpu"}
    our_distances, our_indices = _writable(distances, "distances", image), _writable(indices, "indices", image)
    # MONAI has the channels before the components of an index, and the package has them after.
    our_indices = None if indices is None else our_indices.swapaxes(0, 1)
    made = _drop_in.distance_transform_edt(
        image,
        sampling,
        return_distances,
        return_indices,
        our_distances,
        our_indices,
        float64_distances=float64_distances or options["backend"] == "cpu",
        axes=range(1, image.ndim),
        **options,
    )
    results = [] if made is None else list(made) if isinstance(made, tuple) else [made]
    if return_distances and distances is None:
        our_distances = results[0]
    if return_indices and indices is None:
        our_indices = results[-1]
    _measure_full_channels(our_distances, our_indices, sampling)
    if return_indices and indices is None:
        swapped = our_indices.swapaxes(0, 1)
        results[-1] = swapped.contiguous() if is_tensor else np.ascontiguousarray(swapped)
    if image is not img:
        results = [type(img)(result) for result in results]
    return results if len(results) > 1 else results[0] if results else None


def _writable(out: Any, name: str, image: Any) -> Any:
    """For a tensor on the CPU, MONAI takes NumPy arrays as the outputs."""
    if isinstance(out, np.ndarray):
        return torch.from_numpy(out) if isinstance(image, torch.Tensor) else out
    if out is not None and not isinstance(out, torch.Tensor):
        raise TypeError(f"{name} is a {type(out).__name__}; give a PyTorch tensor or a NumPy array")
    return None if out is None else plain(out, name)


def _measure_full_channels(distances: Any, indices: Any, sampling: Any) -> None:
    """Replaces the infinite distances and the indices of -1 that the engine gives a channel without a zero."""
    like = indices[0] if distances is None else distances
    space = tuple(like.shape[1:])
    corners = like[(slice(None), *(0,) * len(space))].tolist() if all(space) else []
    full = [channel for channel, corner in enumerate(corners) if corner in (-1, np.inf)]
    if full and indices is not None:
        indices[1:, full] = 0
    if full and distances is not None:
        offsets = list(np.indices(space, sparse=True))
        offsets[0] = offsets[0] + 1
        spacing = checked_spacing(sampling, len(space), "sampling")
        lengths = np.sqrt(sum((offset * step) ** 2 for offset, step in zip(offsets, spacing, strict=True)))
        distances[full] = torch.from_numpy(lengths).to(distances) if isinstance(distances, torch.Tensor) else lengths
