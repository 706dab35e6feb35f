"""Scoring a model as the challenges do, beside the tools that they use. Those are called as their users call them."""

import importlib
import os
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import anatomy
import gpudistance
import numpy as np
from bridge import Array, Case
from table import Table, difference
from timing import once, wall_seconds

COLUMNS = ("job", "ours, ms", "peer, ms", "ratio", "difference")
TOLERANCE = 1e-6

# A one-hot batch of all the brain's labels would take 21 GB for each image.
MOST_CLASSES_OF_THE_BRAIN = 16


def _pairs(data: Path) -> Iterator[tuple[Case, Array, int | None]]:
    """Each reference with its prediction, on the host, and the most classes that its one-hot form may have."""
    if spine := anatomy.spine_pair(data):
        yield *spine, None
    yield *anatomy.brain_pair(data, np), MOST_CLASSES_OF_THE_BRAIN


def _label_by_label(library: Any, reference: Array, prediction: Array, case: Case, labels: list[int]) -> Array:
    figures = []
    for label in labels:
        masks = reference == label, prediction == label
        found = library.compute_surface_distances(*masks, case.spacing)
        figures.append(
            [
                library.compute_dice_coefficient(*masks),
                *(library.compute_robust_hausdorff(found, percent) for percent in (100, 95)),
                *library.compute_average_surface_distance(found),
                library.compute_surface_dice_at_tolerance(found, 1),
            ]
        )
    return np.array(figures)


def _figures(row: dict[str, Any]) -> list[float]:
    """Returns the figures of a row that `_label_by_label` computes."""
    means = row["reference_to_prediction"]["mean"], row["prediction_to_reference"]["mean"]
    return [row["dice"], row["hausdorff"], row["hausdorff95"], *means, row["surface_dice"]]


def by_area(data: Path, backend: str, threads: int) -> None:
    """The peer has one thread. On the GPU, our images are on the device already."""
    peer, drop_in = map(importlib.import_module, ("surface_distance", "gpudistance.dropin.surface_distance"))
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="surface_distance")
    xp = importlib.import_module("cupy" if backend == "cuda" else "numpy")
    where = "on the device" if backend == "cuda" else "on the CPU"
    table = Table(f"Metrics by area {where}, beside `surface-distance` for each label", COLUMNS)
    for case, prediction, _ in _pairs(data):
        labels = np.intersect1d(case.image[case.image != 0], prediction[prediction != 0]).tolist()
        theirs, their_seconds = once(partial(_label_by_label, peer, case.image, prediction, case, labels))
        images = xp.asarray(case.image), xp.asarray(prediction)
        name = f"{case.name}, {len(labels)} labels"
        for count in sorted({1, threads}) if backend == "cpu" else [threads]:
            options: dict[str, Any] = {"weighting": "area", "backend": backend, "threads": count}
            ours = partial(gpudistance.surface_distances, *images, case.spacing, **options)
            rows = ours()
            apart = difference(np.array([_figures(rows[label]) for label in labels]), theirs)
            job = f"{name}, in one call" + (f"; threads: {count}" if backend == "cpu" else "")
            table.row(job, wall_seconds(ours), their_seconds, difference=apart, tolerance=TOLERANCE)
        loop = partial(_label_by_label, drop_in, *images, case, labels)
        # The drop-in has no options for the back end and the threads.
        with mock.patch.dict(os.environ, GPUDISTANCE_BACKEND=backend):
            apart, seconds = difference(loop(), theirs), wall_seconds(loop)
        job = f"{name}, the drop-in for each" + ("; all cores" if backend == "cpu" else "")
        table.row(job, seconds, their_seconds, difference=apart, tolerance=TOLERANCE)


def one_hot(data: Path, backend: str, threads: int) -> None:
    """Both get the same float32 tensors, as from MONAI's `AsDiscrete`, with the background in channel 0."""
    torch, peer, drop_in = map(importlib.import_module, ("torch", "monai.metrics", "gpudistance.dropin.monai"))
    warnings.filterwarnings("ignore", category=FutureWarning, module="monai")
    if backend == "cuda" and not torch.cuda.is_available():
        print("\nSkipped one-hot on cuda: this PyTorch has no CUDA")
        return
    torch.set_num_threads(threads)
    wait = torch.cuda.synchronize if backend == "cuda" else lambda: None
    where = "on the device" if backend == "cuda" else f"on the CPU; threads: {threads}"
    table = Table(f"`HausdorffDistanceMetric` on a one-hot batch, beside MONAI's, {where}", COLUMNS)
    for case, prediction, most in _pairs(data):
        labels, counts = np.unique(case.image[case.image != 0], return_counts=True)
        classes = np.array([0, *labels[np.argsort(-counts, kind="stable")[:most]]], labels.dtype).reshape(
            1, -1, 1, 1, 1
        )
        y_pred, y = (torch.from_numpy(image == classes).to(backend).float() for image in (prediction, case.image))
        peer.HausdorffDistanceMetric()(y_pred[:, :2], y[:, :2])  # The first call loads modules, or compiles kernels.
        for percentile in (None, 95):
            ours, theirs = (
                partial(library.HausdorffDistanceMetric(percentile=percentile), y_pred, y, spacing=case.spacing)
                for library in (drop_in, peer)
            )
            expected, their_seconds = once(theirs)
            apart = difference(ours().cpu().numpy(), expected.cpu().numpy())
            job = f"{case.name}, {classes.size - 1} classes, {'HD95' if percentile else 'the maximum'}"
            table.row(job, wall_seconds(ours, wait), their_seconds, difference=apart, tolerance=TOLERANCE)
