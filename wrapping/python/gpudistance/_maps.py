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

_TARGETS, _BOUNDARIES = get_args(Target), get_args(Boundary)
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
    return _arguments.choice(to, "to", _TARGETS) == "background"


@public
def distance(
    image: Any,
    sampling: Sampling | None = None,
    *,
    to: Target = "foreground",
    out: Any = None,
    **options: Unpack[MapOptions],
) -> Any:
    """Computes each voxel's distance to the nearest foreground voxel, or to the nearest background voxel.

    Parameters
    ----------
    image
        A NumPy, CuPy, PyTorch or JAX array, an ITK, SimpleITK or nibabel image, a MONAI MetaTensor, or anything that
        NumPy can make an array of.
    sampling
        The voxel spacing to measure with. The default is an image's own spacing, and 1 for an array. Give one number,
        or one for each spatial axis, in array order or in the order of `axes`. For an image you can also name the axes,
        as in ``{"x": 0.7, "y": 0.7, "z": 2.5}``. An ITK or SimpleITK image takes unequal numbers only by name.
    to
        The sites, which are the voxels to measure to. ``"background"`` gives what SciPy measures.
    background
        The value of the background. Every other value is foreground, including NaN.
    labels
        If given, only these values are the foreground.
    axes
        The spatial axes, by number in array order or, for an image, by name, as in ``"xy"``. The other axes are
        a batch, whose items are measured separately. The default is all the axes of an array, or an image's x, y and z.
    squared
        Whether to return the squares of the distances.
    max_distance
        The largest distance. Longer distances, including infinite ones, are clipped to it before they are squared.
    empty_value
        The result for an image that has no site, in place of infinity. It is neither clipped nor squared.
    dtype
        The type of the result. The default is float32, or the type of `out`. An integer type gets the distances
        truncated and saturated.
    out
        An array to write the result into. It must have the image's library, device and shape.
    backend
        Where to compute: ``"auto"``, ``"cuda"`` or ``"cpu"``. The default is the value of the environment variable
        ``GPUDISTANCE_BACKEND``, or else ``"auto"``. With ``"auto"``, data on a GPU stays there, and other data goes
        where it should finish first. ``"cuda"`` fails if there is no GPU.
    device
        The number of the GPU to use for data that is on the host.
    threads
        The most CPU threads to use, by default one for each core.
    gpu_memory
        The most GPU memory to use beside the arrays, in bytes; by default whatever is free. Host data that needs more
        is streamed through in pieces, with the same result.

    Returns
    -------
    The distances, in `out` or else in a new array or image of the same kind as `image`, on the same device. A new array
    has its spatial axes in the same order in memory as `image`, and usually has its batch axes outermost.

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
    """Computes each voxel's distance to the foreground's boundary, negative inside.

    The result, and the parameters that are not listed here, are those of `distance`. Squares keep their sign.

    Parameters
    ----------
    boundary
        Where the distance changes its sign. The image's edge is never a boundary.

        - ``"contour"`` gives 0 on the foreground voxels that touch the background, as ITK's Maurer filter does.
        - ``"between"`` gives the distance to the foreground minus the distance to the background, which is never 0.
        - ``"surface"`` gives the distance to the nearest crossing. A crossing lies between a foreground voxel and a
          background voxel that share a face: half-way between them, or where the values pass the `level`.
    level
        The threshold for a grey image, such as a probability map or a level set. The values above the level are the
        foreground, and NaN is outside. A level replaces `background` and `labels`.
    inside_positive
        Makes the distances positive inside, and negative outside.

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
    """Computes each foreground voxel's distance to the nearest voxel of another value, and 0 elsewhere.

    The result, and the parameters that are not listed here, are those of `distance`. In a float image, each value must
    be within 0.05 of a whole number.

    Parameters
    ----------
    black_border
        Counts the outside of the image as background, except along an axis of length 1.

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
    """Finds each voxel's nearest site. The sites are the foreground voxels, or the background voxels if `to` says so.

    With equal spacing, a tie goes to the first site in C order, or for a nibabel image to the first in the file.

    The parameters that are not listed here are those of `distance`. New arrays are in C order, whatever the order of
    `image`.

    Parameters
    ----------
    output
        What to return for each voxel. Give one of these names, or a tuple of names to get a tuple of results:

        - ``"label"``: the site's value, in the image's type. An image without a site gets the background value.
        - ``"index"``: the site's index, or -1 if there is no site. This is an int32 array, even if the input is an
          image. It has a new first axis, with one component for each spatial axis in array order.
        - ``"offset"``: the site's index minus the voxel's, laid out in the same way.
        - ``"distance"``: what `distance` gives. `squared`, `max_distance`, `empty_value` and `dtype` are for it alone.
    out
        Where to write the result: an array, or for several outputs a tuple with an array or None for each. An array for
        indices or offsets may also be int64.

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
