"""The Dask form of margins."""

from .._arguments import Numbers
from .._arrays import Array
from .._margins import Distances, MarginBoundary, apply_margins, margins_by_label
from .._options import LabelOptions, Unpack
from .._public import public
from . import _tasks
from ._checks import begin_trial, checked_array
from ._graph import build_labels
from ._spec import MarginSpec


@public
def margin(
    image: Array,
    mm: Distances,
    sampling: Numbers | None = None,
    *,
    boundary: MarginBoundary = "between",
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
    call, shared = begin_trial(image, sampling, options)
    margins = margins_by_label(call, mm)
    dtype = apply_margins(call, margins, boundary, overwrite, shell).dtype
    spec = MarginSpec(
        **shared,
        dtype=dtype,
        margins=[(label, own.low, own.high) for label, own in margins],
        boundary=boundary.lower(),
        overwrite=bool(overwrite),
        shell=bool(shell),
    )
    return build_labels(image, _tasks.margin_block, spec)
