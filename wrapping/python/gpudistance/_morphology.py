"""Opening and closing by a ball or an ellipsoid."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from . import _arguments, _axes, _engine
from ._arguments import Sampling
from ._call import Call, Job, PerItem, begin
from ._options import LabelOptions, Unpack
from ._public import public


def radii_of(call: Call, mm: Any) -> list[float]:
    """Returns one radius for each of the image's axes, x first."""
    if isinstance(mm, Mapping) and not (mm and all(isinstance(key, str) for key in mm)):
        raise ValueError(f"mm is {mm!r}; give radii by axis, and choose the labels with labels=")
    found = _axes.by_axis(
        mm, "mm", call.shape, call.spatial, call.adapter.geometry, partial(_arguments.real, name="mm")
    )
    return call.x_first([found.get(axis, 0.0) for axis in range(len(call.shape))])


def smooth(call: Call, job: Job, radii: list[float], out: Any = None, *, is_part: bool = False) -> Any:
    """Runs the engine's opening or closing. An image that `is_part` of the user's may lack some of the labels."""
    output, names = call.add_output(out, "out", (call.pixel_type,)), call.axis_names()
    if isinstance(call.engine_options, PerItem) and "labels" in call.options:
        # The engine gets these items one by one, but a label need only be in one of them. Radii of 0 just check that.
        job(call.image, call.engine_options[0], [0.0], False, names, output)
        is_part = True
    return call.run(job, radii, is_part, names, output)[0]


@public
def opening(
    image: Any, mm: Sampling, sampling: Sampling | None = None, *, out: Any = None, **options: Unpack[LabelOptions]
) -> Any:
    """Removes the parts of each label into which a ball does not fit, such as specks, spurs and thin bridges.

    Each label is treated as its own mask, and the image's edge does not stop the ball. The result has the image's type.

    The parameters that are not listed here are those of `distance`. In a float image, each value must be within 0.05 of
    a whole number.

    Parameters
    ----------
    mm
        The radius, in the units of the spacing. One of:

        - A number, for a ball.
        - A number for each spatial axis, in array order, for an ellipsoid.
        - For an image, the same by name, as in ``{"x": 3, "y": 3, "z": 10}``. An axis that is left out gets 0. An ITK
          or SimpleITK image takes unequal numbers only in this way.
    labels
        The labels to change, by default all. Each must be in the image. The others stay as they are.
    axes
        As for `margin`. At most three spatial axes may be longer than 1.

    Warns
    -----
    RuntimeWarning
        If the radius is less than the spacing of an axis.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.opening([0, 1, 1, 1, 0, 2, 2, 0], 1).tolist()
    [0, 1, 1, 1, 0, 0, 0, 0]
    """
    call = begin(image, sampling, options, needs_values=True)
    return smooth(call, _engine.opening, radii_of(call, mm), out)


@public
def closing(
    image: Any, mm: Sampling, sampling: Sampling | None = None, *, out: Any = None, **options: Unpack[LabelOptions]
) -> Any:
    """Fills the holes and gaps of each label into which a ball does not fit.

    It removes nothing and takes only background. A voxel that several labels would fill goes to the nearest of them.
    The space outside the image counts as background, so nothing sticks to the image's edge.

    The parameters, the warnings and the result are those of `opening`.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.closing([0, 1, 1, 0, 1, 1, 0, 0, 0, 2], 1).tolist()
    [0, 1, 1, 1, 1, 1, 0, 0, 0, 2]
    """
    call = begin(image, sampling, options, needs_values=True)
    return smooth(call, _engine.closing, radii_of(call, mm), out)
