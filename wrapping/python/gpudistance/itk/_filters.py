"""The filters. Each is one of the package's jobs, with the settings of the C++ class of the same name."""

import math
from typing import Any

from .. import _engine, _maps, _margins, _morphology, _thickness
from .._arguments import flag, limit, real
from .._call import Job, begin
from ._base import SegmentationFilter
from ._settings import Setting, enumerator, lengths, lengths_by_label
from ._stage import FilterInput


class _DistanceFilter(SegmentationFilter):
    SquaredDistance = Setting("squared", False, flag)
    MaximumDistance = Setting("max_distance", math.inf, limit)
    EmptyValue = Setting("empty_value", None, real, can_clear=True)


class GPUDistanceMapImageFilter(_DistanceFilter):
    """Computes each voxel's exact distance to the nearest foreground voxel or, after `SetDistanceTo`, background voxel.

    With a spacing of 1, the row 0 0 1 1 0 gives 2 1 0 0 1.
    """

    _job = staticmethod(_maps.distance)
    DistanceTo = Setting("to", "foreground", enumerator("Target"))


class GPUSignedDistanceMapImageFilter(_DistanceFilter):
    """Computes each voxel's exact distance to the boundary of the foreground, negative inside.

    `SetBoundary` chooses where the sign changes. After `SetLevel`, the input is a grey image whose values above the
    level are the foreground. With a spacing of 1, the row 0 0 1 1 1 0 gives 2 1 0 -1 0 1.
    """

    _job = staticmethod(_maps.signed_distance)
    Boundary = Setting("boundary", "contour", enumerator("Boundary"))
    Level = Setting("level", None, real, can_clear=True)
    InsideIsPositive = Setting("inside_positive", False, flag)


class GPULabelDistanceMapImageFilter(_DistanceFilter):
    """Computes each labelled voxel's exact distance to the nearest voxel of another value, and 0 in the background.

    With a spacing of 1, the row 1 1 2 2 2 0 gives 2 1 1 2 1 0.
    """

    _job = staticmethod(_maps.label_distance)
    BlackBorder = Setting("black_border", False, flag)


class GPUFeatureTransformImageFilter(_DistanceFilter):
    """Gives each voxel the label of its nearest foreground voxel, so the row 7 0 0 0 0 9 gives 7 7 7 9 9 9.

    A filter in Python has one output. `gpudistance.feature_transform` also gives the index, offset and distance.
    """

    _job = staticmethod(_maps.feature_transform)
    _gives_labels = True
    DistanceTo = Setting("to", "foreground", enumerator("Target"))


class GPUMarginImageFilter(SegmentationFilter):
    """Grows the labels by a physical distance, or shrinks them if that is negative.

    `SetMargins` takes one margin for each axis, x first, or in 3-D six for the left, right, anterior, posterior,
    inferior and superior sides. `SetLabelMargins` takes a dict with a margin for each label that is to move.
    """

    _gives_labels = True
    Margins = Setting("margins", (0.0,), lengths, singular="Margin")
    LabelMargins = Setting("label_margins", {}, lengths_by_label)
    Boundary = Setting("boundary", "between", enumerator("Boundary"))
    AllAxesAreSpatial = Setting("all_axes", False, flag)
    Overwrite = Setting("overwrite", False, flag)
    Shell = Setting("shell", False, flag)

    @staticmethod
    def _job(
        image: FilterInput,
        *,
        margins: tuple[float, ...],
        label_margins: dict[int, float],
        boundary: str,
        all_axes: bool,
        overwrite: bool,
        shell: bool,
        sampling: int | None,
        out: Any,
        **options: Any,
    ) -> None:
        if all_axes:
            options["axes"] = range(image.array.ndim)
        chosen: list[tuple[int | None, tuple[float, ...]]] = [(None, margins)]
        if label_margins:
            chosen = [(label, (margin,)) for label, margin in label_margins.items()]
            options.pop("labels", None)
        resolved = [(label, _engine.resolve_margins(mm, image.directions, image.array.shape)) for label, mm in chosen]
        call = begin(image, sampling, options, needs_values=True)
        _margins.apply_margins(call, resolved, boundary, overwrite, shell, out)


class _MorphologyFilter(SegmentationFilter):
    _gives_labels = True
    _engine_job: Job
    Radii = Setting("radii", (0.0,), lengths, singular="Radius")

    @classmethod
    def _job(
        cls, image: FilterInput, *, radii: tuple[float, ...], sampling: int | None, out: Any, **options: Any
    ) -> None:
        _morphology.smooth(begin(image, sampling, options, needs_values=True), cls._engine_job, list(radii), out)


class GPUOpeningImageFilter(_MorphologyFilter):
    """Removes the parts of each label into which a ball does not fit, such as specks and thin bridges.

    `SetRadius` gives the ball's radius. `SetRadii` takes one for each axis, x first, and makes the ball an ellipsoid.
    """

    _engine_job = staticmethod(_engine.opening)


class GPUClosingImageFilter(_MorphologyFilter):
    """Fills the holes and gaps of each label into which a ball does not fit. It takes only background.

    `SetRadius` gives the ball's radius. `SetRadii` takes one for each axis, x first, and makes the ball an ellipsoid.
    """

    _engine_job = staticmethod(_engine.closing)


class GPULocalThicknessImageFilter(SegmentationFilter):
    """Gives each voxel the diameter of the largest ball that holds the voxel and fits into its label.

    With a spacing of 1, the row 0 1 1 1 1 0 2 0 gives 0 4 4 4 4 0 2 0.
    """

    _job = staticmethod(_thickness.local_thickness)
    ThicknessOf = Setting("to", "foreground", enumerator("Target"))
    PerLabel = Setting("per_label", True, flag)
