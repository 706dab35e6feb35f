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

    # A call on a little background with the same long axes checks the arguments, and warns of too small a margin.
    background = given.get("background", 0)
    with np.errstate(all="ignore"):
        background = np.asarray(background if isinstance(background, int) else np.rint(background)).astype(image.dtype)
    background = np.nan_to_num(background, posinf=0, neginf=0)  # A float image can hold only whole numbers.
    sample = np.full([min(side, 2) for side in image.shape], background, image.dtype)
    call = begin(sample, sampling, given | ON_CPU | ({"axes": axes} if "axes" in given else {}), needs_values=True)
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
