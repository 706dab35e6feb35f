"""Scores files and folders with the command line's `compare`."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from .._arguments import Number, Numbers
from .._metrics import Combine, Weighting
from .._options import Backend
from ._run import CompareError as CompareError
from ._run import run
from ._words import Label, option_words, path_word

FilePath = str | os.PathLike[str]


def compare(
    reference: FilePath,
    prediction: FilePath,
    sampling: Number | Mapping[str, Number] | None = None,
    *,
    labels: Label | Iterable[Label] | None = None,
    pairs: Mapping[Any, Label] | None = None,
    regions: Mapping[str, Label | Iterable[Label]] | None = None,
    ignore: Label | Literal[False] | None = None,
    dataset: FilePath | Literal[False] | None = None,
    weighting: Weighting = "voxels",
    tolerance: Numbers | str | Mapping[Any, Numbers | str] | None = None,
    percentile: Number = 95,
    combine: Combine = "max",
    background: Number | None = None,
    level: Number | None = None,
    channels: bool = False,
    ignore_geometry: bool = False,
    progress: bool = True,
    backend: Backend | None = None,
    device: int | None = None,
    threads: int | None = None,
    gpu_memory: float | None = None,
) -> list[dict[str, Any]]:
    """Scores a predicted segmentation against its reference, or a folder of them against a folder of references.

    This runs ``gpudistance compare`` in a process of its own, so files are read, paired and scored exactly as that
    command does it. For images in memory, use `surface_distances`.

    The parameters that are not listed here are those of `surface_distances`.

    Parameters
    ----------
    reference, prediction
        Two files, or two folders whose cases have the same names.
    sampling
        The voxel spacing to use instead of the files' own: one number, or ``{"x": 0.8, "y": 0.8, "z": 3}``.
    labels, pairs, regions
        As in `surface_distances`, but a label may also be given by its name.
    ignore
        A label of the reference whose voxels are left out. The default is the data set's, and False is none.
    dataset
        A ``dataset.json`` with names, regions and an ignored label. The default is one in the reference's folder or its
        parent, and False is none.
    tolerance
        The tolerance of the surface Dice, 1 mm by default. It is a number of millimetres, or a text with a unit, such
        as ``"5um"``. A list gives several scores. A dict gives labels or regions their own, and its key None stands
        for all the others.
    background
        The background's value, which is 0 by default.
    level
        The value above which a voxel is foreground, for files such as probability maps.
    channels
        Whether the files are one-hot, so that channel N is label N.
    progress
        Whether to show a progress bar for folders.

    Returns
    -------
    One flat dict for each label of each case, with the columns of the command's CSV, which ``pandas.DataFrame`` takes
    as they are. A field that the CSV leaves empty is None.

    Raises
    ------
    ValueError
        For a wrong option.
    CompareError
        If a file cannot be scored. Its message has each cause, and its ``rows`` are those of the other cases.

    Examples
    --------
    >>> import gpudistance
    >>> rows = gpudistance.compare("references", "predictions", tolerance=2, progress=False)
    >>> [(row["case"], row["label"], row["hausdorff"]) for row in rows]
    [('first', 1, 3.0), ('second', 1, 6.0)]
    """
    options = dict(locals())
    paths = [path_word(options.pop(name), name) for name in ("reference", "prediction")]
    shows_progress = options.pop("progress") and all(map(os.path.isdir, paths))
    return run([*option_words(options), "--", *paths], shows_progress)
