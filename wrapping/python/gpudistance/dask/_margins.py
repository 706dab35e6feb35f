"""The Dask form of margins."""

import numpy as np

from .._arguments import Numbers
from .._arrays import Array
from .._call import begin
from .._margins import Distances, apply_margins, margins_by_label
from .._options import LabelOptions, Unpack, checked
from .._public import public
from ._checks import ON_CPU, axes_and_sampling, checked_array, options_for_tasks
from ._graph import build_margin
from ._spec import MarginSpec


def _blank_sample(image: Array, background: float) -> Array:
    """Returns a tiny array of the image's type and rank. It is all background, so no margin is cut off at its edge."""
    # The engine refuses a float image unless it holds finite, whole numbers.
    with np.errstate(all="ignore"):
        value = np.asarray(background if isinstance(background, int) else np.rint(background)).astype(image.dtype)
    return np.full([min(side, 2) for side in image.shape], np.nan_to_num(value, posinf=0, neginf=0), image.dtype)


@public
def margin(
    image: Array,
    mm: Distances,
    sampling: Numbers | None = None,
    *,
    overwrite: bool = False,
    shell: bool = False,
    **options: Unpack[LabelOptions],
) -> Array:
    """Grows labels into the background, or shrinks each from its own edge, as a lazy array.

    The parameters are those of `gpudistance.margin`, except that there is no `out`, and that `threads`, by default 1,
    and `gpu_memory` are for each task. A margin that passes the array's edge is cut off there without a warning.

    Examples
    --------
    >>> import dask.array as da
    >>> import gpudistance.dask
    >>> gpudistance.dask.margin(da.from_array([0, 7, 0, 0, 0, 0, 9], chunks=2), 1).compute().tolist()
    [7, 7, 7, 0, 0, 9, 9]
    """
    image = checked_array(image, "image")
    given = checked(options)
    axes, sampling = axes_and_sampling(image.shape, given, sampling)
    if "axes" in given:
        given["axes"] = axes

    # A trial call checks the arguments, and warns of a margin that is smaller than the spacing.
    call = begin(_blank_sample(image, given.get("background", 0)), sampling, given | ON_CPU, needs_values=True)
    margins = margins_by_label(call, mm)
    dtype = apply_margins(call, margins, overwrite, shell).dtype

    spec = MarginSpec(
        shape=image.shape,
        axes=tuple(axes),
        sampling=sampling,
        margins=[(label, own.low, own.high) for label, own in margins],
        overwrite=bool(overwrite),
        shell=bool(shell),
        dtype=dtype,
        options=options_for_tasks(given | {"axes": axes}, image.shape),
    )
    return build_margin(image, spec)
