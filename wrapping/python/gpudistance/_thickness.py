"""Local thickness."""

from typing import Any

from . import _arguments, _engine
from ._arguments import Sampling
from ._call import begin
from ._maps import DISTANCE_TYPES, Target, is_background, result_types
from ._options import LengthOptions, Unpack
from ._public import public


@public
def local_thickness(
    image: Any,
    sampling: Sampling | None = None,
    *,
    to: Target = "foreground",
    per_label: bool = True,
    out: Any = None,
    **options: Unpack[LengthOptions],
) -> Any:
    """Gives each voxel of an object the diameter of the largest ball that holds the voxel and fits into the object.

    The other voxels get 0. A ball lies about a voxel's centre, and reaches to the nearest voxel outside the object. The
    image's edge does not limit a ball, so an object that fills the image is infinitely thick.

    The result, and the parameters that are not listed here, are those of `distance`. In a float image, each value must
    be within 0.05 of a whole number. A sheared image is refused.

    Parameters
    ----------
    to
        ``"background"`` measures the spaces between the foreground instead, such as the pores of a bone.
    per_label
        Measures each label as its own mask. With False, the labels form one object.
    labels
        If given, only these values are the foreground. Each must be in the image.
    axes
        As for `margin`. At most three spatial axes may be longer than 1.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.local_thickness([0, 1, 1, 1, 1, 2, 0])
    array([0., 4., 4., 4., 4., 2., 0.], dtype=float32)
    >>> gpudistance.local_thickness([1, 0, 0, 0, 1], sampling=0.5, to="background")
    array([0., 2., 2., 2., 0.], dtype=float32)
    """
    call = begin(image, sampling, options, needs_values=True)
    output = call.add_output(out, "out", result_types(call, DISTANCE_TYPES))
    return call.run(_engine.local_thickness, is_background(to), _arguments.flag(per_label, "per_label"), output)[0]
