"""The clearance between one structure and the others."""

from typing import Any

from . import _arguments, _engine
from ._arguments import Number, Numbers, Sampling
from ._label_images import LabelImages, whole_label
from ._options import LabelOptions, Unpack
from ._public import public


@public
def clearance(
    image: Any,
    label: Number,
    other: Any = None,
    sampling: Sampling | None = None,
    *,
    margin: Number | None = None,
    inside: bool = False,
    quantiles: Numbers = (0.05, 0.5, 0.95),
    ignore_geometry: bool = False,
    **options: Unpack[LabelOptions],
) -> Any:
    """Measures how far one structure is from each other label, where they are nearest, and how much they overlap.

    A label's surface is its crossings: the points half-way between each of its voxels and each face neighbour that has
    another value. The image's edge is no surface. Each crossing of the structure has a signed distance to the other
    surface, which is negative inside the other structure, and counts with the area of its face.

    The parameters that are not listed here are those of `distance`. In a float image, each value must be within 0.05 of
    a whole number.

    Parameters
    ----------
    image
        A label image with up to three spatial axes.
    label
        The structure to measure from. It must be in the image.
    other
        A second label image, which lines up with the first as in `surface_distances`. The rows are then for its labels,
        among which `label` is another structure too. Two images that cover different boxes, and whose foregrounds touch
        all their sides, count as cropped to their objects. Their edges are then surfaces.
    labels
        The labels to measure to. Each must be present. The default is all of them.
    margin
        The signed distance that ``share_under_margin`` refers to, in the units of the spacing.
    inside
        Makes the signed distances positive inside the other structure, as for a tumour in an ablation zone. It warns
        if a structure touches an edge that is no surface, since the margin there is unknown.
    quantiles
        The shares of the surface's area, from 0 to 1, at which to give the signed distance.
    axes
        The spatial axes. Each index along the others is an image of its own.
    ignore_geometry
        Lines up two images of one size voxel by voxel, with the spacing of the one that has kept its geometry.

    Returns
    -------
    A dict of rows by the other label. With `axes` there are lists of such dicts, nested like the batch. A row has:

    - ``distance``, the least distance between the two surfaces, or 0 if the structures overlap.
    - ``index`` and ``other_index``, the two crossings that are nearest to each other, as indices along the spatial axes
      of `image` in array order. They are None if either structure fills the image, and so has no surface.
    - ``overlap_voxels`` and ``overlap_ml``. An array's `sampling` counts as millimetres. Without one, or without three
      spatial axes, ``overlap_ml`` is None.
    - ``signed_minimum``, the least signed distance, and ``signed_minimum_index``, the crossing that has it.
    - ``signed_q5``, ``signed_q50`` and so on: for each quantile in percent, the first signed distance whose share of
      the area reaches it.
    - ``share_under_margin``, the share of the area whose signed distance is under ``margin``, or None without one.
    - ``label``.

    Examples
    --------
    >>> import gpudistance
    >>> rows = gpudistance.clearance([1, 1, 2, 0, 0, 3], 1, sampling=2)
    >>> rows[2]["distance"], rows[3]["distance"], rows[3]["other_index"]
    (0.0, 6.0, (4.5,))
    """
    own = _engine.ClearanceOptions()
    own.has_other = other is not None
    if isinstance(other, (int, float)):
        raise TypeError(f"other is {other!r}; give a second image, or else name the number with labels= or sampling=")
    own.label = whole_label(label, "label")
    own.inside = _arguments.flag(inside, "inside")
    if margin is not None:
        own.margin = _arguments.real(margin, "margin")
    own.quantiles = [_arguments.real(share, "quantiles") for share in _arguments.one_or_more(quantiles)]
    images = LabelImages({"image": image} | ({"other": other} if own.has_other else {}), sampling, options)
    own.labels = [whole_label(one, "labels") for one in images.call.options.get("labels", [])]
    return images.run(_engine.clearance, own, ignore_geometry)
