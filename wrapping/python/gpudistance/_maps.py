"""The distance maps and the feature transform, with the options and defaults of the ITK filters."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from . import _arguments, _engine
from ._arguments import Number, Sampling
from ._arrays import PIXEL_TYPES, DType
from ._call import Call, begin
from ._options import MapOptions, Unpack
from ._public import public

Target = Literal["foreground", "background"]
Boundary = Literal["contour", "between", "surface"]
Feature = Literal["label", "index", "offset", "distance"]

_BOUNDARIES = get_args(Boundary)
_INDEX_TYPES = (PIXEL_TYPES["int32"], PIXEL_TYPES["int64"])
_SIGNED_TYPES = tuple(
    PIXEL_TYPES[name] for name in ("float32", "float64", "float16", "int8", "int16", "int32", "int64")
)
DISTANCE_TYPES = _SIGNED_TYPES + tuple(kind for kind in PIXEL_TYPES.values() if kind.kind == "u")


def result_types(call: Call, allowed: tuple[DType, ...]) -> tuple[DType, ...]:
    """Returns the types that the distances may have: the caller's `dtype`, or else all that are `allowed`."""
    chosen = call.options.get("dtype")
    if chosen is not None and chosen not in allowed:
        raise TypeError(f"dtype is {chosen}, which cannot hold a signed distance")
    return allowed if chosen is None else (chosen,)


def is_background(to: Any) -> bool:
    return _arguments.choice(to, "to", ("foreground", "background")) == "background"


@public
def distance(
    image: Any,
    sampling: Sampling | None = None,
    *,
    to: Target = "foreground",
    out: Any = None,
    **options: Unpack[MapOptions],
) -> Any:
    """Each voxel's distance to the nearest foreground voxel, or background voxel.

    Parameters
    ----------
    image
        A NumPy, CuPy, PyTorch or JAX array, an ITK, SimpleITK or nibabel image, a MONAI MetaTensor, or what NumPy can
        make an array of.
    sampling
        The spacing, by default an image's own, and 1 for an array. One number, or one for each spatial axis in array
        order, or in the order of `axes`. An image also takes them by name, as in ``{"x": 0.7, "y": 0.7, "z": 2.5}``,
        and an ITK or SimpleITK image takes unequal numbers only by name.
    to
        The sites, which are the voxels to measure to. ``"background"`` gives what SciPy measures.
    background
        The value of the background. Every other value is foreground, NaN too.
    labels
        If given, only these values are the foreground.
    axes
        The spatial axes, by number in array order or, for an image, by name, as in ``"xy"``. Each index along the
        others is an image of its own. By default all the axes of an array, and an image's x, y and z.
    squared
        Gives the squares of the distances.
    max_distance
        Distances are clipped to it before they are squared, infinite ones too.
    empty_value
        The result for an image that has no site, in place of infinity. It is neither clipped nor squared.
    dtype
        By default float32, or that of `out`. An integer type gets the distance truncated and saturated.
    out
        Where to write: an array of the image's library, device and shape.
    backend
        By default what ``GPUDISTANCE_BACKEND`` names, or else ``"auto"``: data on a GPU stays there, and other data
        goes where it should finish first. ``"cuda"`` fails where there is no GPU.
    device
        The number of the GPU that may take host data.
    threads
        The most CPU threads to use, by default one a core.
    gpu_memory
        The most GPU memory to use beside the arrays, in bytes; by default whatever is free. Host data that needs more
        is streamed through in pieces, with the same result.

    Returns
    -------
    `out`, or a new array or image of the same kind as `image`, on its device. A new array has its spatial axes in the
    same order in memory as `image`, and usually its batch axes outermost.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.distance([7, 0, 0, 9], sampling=0.5)
    array([0. , 0.5, 0.5, 0. ], dtype=float32)
    >>> gpudistance.distance([[0, 0, 0], [1, 0, 0]], axes=-1, max_distance=1.5)
    array([[1.5, 1.5, 1.5],
           [0. , 1. , 1.5]], dtype=float32)
    """
    call = begin(image, sampling, options)
    output = call.add_output(out, "out", result_types(call, DISTANCE_TYPES))
    return call.run(_engine.nearest, is_background(to), output, None, None, None)[0]


@public
def signed_distance(
    image: Any,
    sampling: Sampling | None = None,
    *,
    boundary: Boundary = "contour",
    level: Number | None = None,
    inside_positive: bool = False,
    out: Any = None,
    **options: Unpack[MapOptions],
) -> Any:
    """Each voxel's distance to the foreground's boundary, negative inside.

    Parameters
    ----------
    boundary
        ``"contour"`` is 0 on the foreground voxels that touch the background, as in ITK's Maurer filter.
        ``"between"`` is the distance to the foreground minus that to the background, and never 0.
        ``"surface"`` is the distance to the nearest crossing. A crossing lies between a foreground voxel and a
        background voxel that share a face: half-way, or where the values pass the `level`.
        The image's edge is not a boundary.
    level
        Takes the image for a grey image, such as a probability map or a level set. The values above this level are the
        foreground, and NaN is outside. It replaces `background` and `labels`.
    inside_positive
        Makes the distances positive inside, and negative outside.

    The other parameters and the result are those of `distance`. Squares keep their sign.

    Warns
    -----
    RuntimeWarning
        For the surface of a float image on the host that has other values than whole numbers, but no `level`.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.signed_distance([0, 0, 1, 1, 1, 0])
    array([ 2.,  1.,  0., -1.,  0.,  1.], dtype=float32)
    >>> gpudistance.signed_distance([0, 0, 1, 1, 1, 0], boundary="between")
    array([ 2.,  1., -1., -2., -1.,  1.], dtype=float32)
    >>> gpudistance.signed_distance([0, 0.125, 0.625, 1], boundary="surface", level=0.5)
    array([ 1.75,  0.75, -0.25, -1.25], dtype=float32)
    """
    call = begin(image, sampling, options, needs_values=level is not None)
    own = (
        _arguments.choice(boundary, "boundary", _BOUNDARIES),
        _arguments.flag(inside_positive, "inside_positive"),
        None if level is None else _arguments.real(level, "level"),
    )
    output = call.add_output(out, "out", result_types(call, _SIGNED_TYPES))
    return call.run(_engine.signed_distance, *own, output)[0]


@public
def label_distance(
    image: Any,
    sampling: Sampling | None = None,
    *,
    black_border: bool = False,
    out: Any = None,
    **options: Unpack[MapOptions],
) -> Any:
    """Each foreground voxel's distance to the nearest voxel of another value, and 0 elsewhere.

    Parameters
    ----------
    black_border
        Counts the outside of the image as background, except along an axis of length 1.

    The other parameters and the result are those of `distance`. A float image must hold whole numbers, up to 0.05.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.label_distance([1, 1, 2, 2, 2, 0])
    array([2., 1., 1., 2., 1., 0.], dtype=float32)
    """
    call = begin(image, sampling, options, needs_values=True)
    output = call.add_output(out, "out", result_types(call, DISTANCE_TYPES))
    return call.run(_engine.label_distance, _arguments.flag(black_border, "black_border"), output)[0]


def _pair_outputs(output: Any, out: Any) -> dict[str, Any]:
    """Returns the `out` array, or None, for each feature that `output` names."""
    names = _arguments.as_list(output)
    if names is None:
        names, out = [output], [out]
    elif out is None:
        out = [None] * len(names)
    elif not isinstance(out, (tuple, list)) or len(out) != len(names):
        raise ValueError(f"out must be a tuple with an array, or None, for each of the {len(names)} outputs")
    paired = {
        _arguments.choice(name, "output", get_args(Feature)): array for name, array in zip(names, out, strict=True)
    }
    if not names or len(paired) < len(names):
        raise ValueError(f"output is {output!r}; name at least one, and each only once")
    return paired


@public
def feature_transform(
    image: Any,
    sampling: Sampling | None = None,
    *,
    output: Feature | Sequence[Feature] = "label",
    to: Target = "foreground",
    out: Any = None,
    **options: Unpack[MapOptions],
) -> Any:
    """Each voxel's nearest site. With equal spacing, ties go to the first in C order (for nibabel, in the file).

    Parameters
    ----------
    output
        One of these, or a tuple of them for a tuple of results from one transform:

        - ``"label"``: the site's value, in the image's type. The background value where there is no site.
        - ``"index"``: the site's index, or -1. An int32 array, also for an image, with a new first axis that has one
          component for each spatial axis, in array order.
        - ``"offset"``: the site's index minus the voxel's, laid out in the same way.
        - ``"distance"``: what `distance` gives. `squared`, `max_distance`, `empty_value` and `dtype` are for it alone.
    out
        An array, or for several outputs a tuple with an array or None for each. Indices and offsets may be int64.

    The other parameters are those of `distance`. New arrays are in C order, whatever the order of `image`.

    Examples
    --------
    >>> import gpudistance
    >>> gpudistance.feature_transform([7, 0, 0, 0, 0, 9]).tolist()
    [7, 7, 7, 9, 9, 9]
    >>> offset, far = gpudistance.feature_transform([7, 0, 0, 0, 0, 9], output=("offset", "distance"))
    >>> offset.tolist(), far.tolist()
    ([[0, -1, -2, 2, 1, 0]], [0.0, 1.0, 2.0, 2.0, 1.0, 0.0])
    """
    paired = _pair_outputs(output, out)
    if options.get("dtype") is not None and "distance" not in paired:
        raise ValueError("dtype is for the distance, which output does not name")
    call = begin(image, sampling, options, needs_values="label" in paired, follows_input=False)
    arrays = {}
    for feature, array in paired.items():
        name = "out" if isinstance(output, str) else f"out for the {feature}"
        types = {"label": (call.pixel_type,), "distance": result_types(call, DISTANCE_TYPES)}.get(feature, _INDEX_TYPES)
        arrays[feature] = call.add_output(array, name, types, per_axis=feature in ("index", "offset"))
    results = call.run(_engine.nearest, is_background(to), *map(arrays.get, ("distance", "label", "index", "offset")))
    return results[0] if isinstance(output, str) else tuple(results)
