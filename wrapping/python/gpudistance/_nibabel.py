"""The adapter for nibabel's images, which shows them as NumPy arrays with a geometry."""

import contextlib
import math
import sys
from typing import Any

import numpy as np

from . import _engine
from ._arrays import Adapter, Array
from ._geometry import AXIS_NAMES, ImageGeometry, VoxelGrid, nifti_unit


def _were_labels(values: Array, proxy: Any) -> bool:
    """Whether whole numbers were spread over the range of an integer type, as nibabel does to save floats in one.

    Each then lies within half a step of the scaling from its label. The programs' NIfTI reader has the same rule.
    """
    slope, offset = float(proxy.slope), float(proxy.inter)
    if proxy.dtype.kind not in "iu" or abs(slope) >= 1 or not values.size:
        return False
    reach = max(abs(values.min() - offset), abs(values.max() - offset))
    rounding = 2 * float(np.finfo(np.float32).eps) * (reach + abs(offset))  # The header keeps the scaling as float32.
    is_spread = round(reach / abs(slope)) >= np.iinfo(np.int8).max
    return bool(is_spread and np.abs(values - np.rint(values)).max() <= abs(slope) / 2 + rounding)


class Nibabel(Adapter):
    x_is_first = True

    def __init__(self, given: Any, name: str) -> None:
        self._image = given
        super().__init__(np.asanyarray(given.dataobj), name)
        if getattr(given.dataobj, "slope", 1) != 1 or getattr(given.dataobj, "inter", 0) != 0:
            # The file's scaling leaves labels, and even the background, slightly off. This array is our own copy.
            if _were_labels(self.array, given.dataobj):
                np.rint(self.array, out=self.array)
            with contextlib.suppress(ValueError, TypeError):
                _engine.round_labels(self.lend(self.array, name))

        header = given.header
        affine = header.get_best_affine() if given.affine is None else given.affine
        coded = [header.get_qform(coded=True), header.get_sform(coded=True)] if hasattr(header, "get_qform") else []
        forms = [VoxelGrid.from_affine(form, is_ras=True) for form, code in coded if code]
        has_other_form = (
            len(forms) > 1 and np.allclose(affine, coded[1][0]) and not np.allclose(affine, coded[0][0], atol=1e-3)
        )
        space, grid = list(range(min(self.array.ndim, len(AXIS_NAMES)))), VoxelGrid.from_affine(affine, is_ras=True)
        zooms = header.get_zooms()
        if any(self.array.shape[k] > 1 and not math.isclose(zooms[k], grid.spacing[k], rel_tol=0.01) for k in space):
            stated, used = (", ".join(f"{spacing[k]:g}" for k in space) for spacing in (zooms, grid.spacing))
            self.spacing_doubt = (
                f"states two spacings, ({stated}) in its header's zooms and ({used}) in its affine, and the second "
                "was used; sampling= sets another spacing"
            )
        self.geometry = ImageGeometry(
            space,
            [grid],
            unit=nifti_unit(header["xyzt_units"]) if hasattr(header, "get_xyzt_units") else 1.0,
            why_no_sides=self._why_no_sides(forms),
            other_grid=forms[0] if has_other_form else None,
        )

    def _why_no_sides(self, forms: list[VoxelGrid]) -> str:
        header = self._image.header
        if not hasattr(header, "get_qform"):
            is_analyze = isinstance(header, sys.modules["nibabel.analyze"].AnalyzeHeader)
            return "is an Analyze image, which has no orientation" if is_analyze else ""
        if not forms:
            return "has no orientation, since its qform and sform codes are both 0"
        with contextlib.suppress(ValueError):
            if _engine.agree_on_sides(forms[0].directions, forms[-1].directions):
                return ""
        return "has a qform and an sform that disagree on its sides"

    def finish(self, array: Array, result: Any) -> Any:
        if result is not None:
            return result
        image = type(self._image)(array, self._image.affine, self._image.header)
        # Saving in the input's type would round the distances. Some formats lack some types, such as float64 in MGH.
        try:
            image.set_data_dtype(array.dtype)
        except (
            sys.modules["nibabel.spatialimages"].HeaderDataError,
            sys.modules["nibabel"].freesurfer.mghformat.MGHError,
        ):
            image.set_data_dtype(np.float32 if array.dtype.kind == "f" else np.int32)
        if array.dtype != self.pixel_type(self.array) and hasattr(image.header, "set_intent"):
            # The input's header may say that these are labels, and in which range to show them.
            image.header.set_intent("none")
            image.header["cal_min"] = image.header["cal_max"] = 0
        return image
