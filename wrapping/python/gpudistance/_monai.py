"""The adapter for MONAI's MetaTensor, which shows it as a PyTorch tensor with a geometry."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import Array
from ._geometry import AXIS_NAMES, ImageGeometry, VoxelGrid, nifti_unit
from ._libraries import PyTorch


def _unit(meta: Mapping[str, Any]) -> float:
    """Returns the millimetres in the unit of a NIfTI header. ITK's reader gives the code as text, and has converted."""
    code = np.asarray(meta.get("xyzt_units", 0)).flat[0]
    return 1.0 if isinstance(code, str) else nifti_unit(code)


class MetaTensor(PyTorch):
    """The spatial axes are the last ones. Torch's operations do not update the affine, so it may no longer fit them."""

    def __init__(self, given: Any, name: str) -> None:
        self._given = given
        super().__init__(given.as_tensor(), name)
        affines = given.affine.cpu().numpy()
        affines = affines.reshape(-1, *affines.shape[-2:])
        has_one_affine = len(affines) == 1
        if (affines == affines[0]).all():
            affines = affines[:1]
        # A 2-D file gets a 4 x 4 affine too, and only the shape at loading tells such an image from a slice.
        loaded = np.atleast_2d(given.meta.get("spatial_shape", ()))[0].tolist()
        count = min(affines.shape[-1] - 1, len(loaded) or affines.shape[-1])

        shape = list(self.array.shape)
        # MONAI still calls a batch of one item a batch after squeeze() has removed that axis.
        item = shape[1:] if given.is_batch and (shape[:1] == [1] or not has_one_affine) else shape
        # A tensor that was made from an array has a 4 x 4 identity, whether it is 2-D or 3-D.
        is_unplaced = not loaded and (affines == np.eye(affines.shape[-1])).all()
        is_transformed = any(given.applied_operations)  # A batch has a list for each item.
        if len(item) < count:
            self.why_no_spacing = f"is a MetaTensor with too few axes for its {count}-D affine, as after slicing"
        elif item[-count] == 1 and not is_unplaced:
            self.why_no_spacing = f"is a MetaTensor whose first of {count} spatial axes has length 1, as after slicing"
        elif item[:-1] == loaded != item[-count:]:
            self.why_no_spacing = "is a MetaTensor with its channels last, where EnsureChannelFirst has not moved them"
        elif loaded and item[-count:] != loaded[:count] and not is_transformed:
            self.why_no_spacing = f"is a MetaTensor whose shape is no longer the {tuple(loaded)} that its affine is for"
        elif len(affines) > 1 and (len(affines) != shape[0] or len(shape) == count):
            self.why_no_spacing = f"is a MetaTensor of {shape[0]} items with {len(affines)} affines, as after joining"
        else:
            is_ras = "LPS" not in str(given.meta.get("space"))  # A batch has a list of them.
            grids = [VoxelGrid.from_affine(affine, is_ras=is_ras) for affine in affines]
            space = list(range(len(shape) - count, len(shape)))
            may_be_flat = is_unplaced and len(item) == count == len(AXIS_NAMES) and item[0] != 1
            why_no_axes = (
                "is a MetaTensor without a geometry, which may be a volume or the channels of a 2-D image; "
                f"give axes={tuple(space)} or axes={tuple(space[1:])}"
            )
            self.geometry = ImageGeometry(
                space,
                grids,
                _unit(given.meta),
                others_are_batch=True,
                why_no_axes=why_no_axes if may_be_flat else "",
            )

    def finish(self, array: Array, result: Any) -> Any:
        if result is None:
            result = type(self._given)(array)
        is_map = isinstance(result, type(self._given)) and result.shape == self.array.shape
        return result.copy_meta_from(self._given) if is_map else result
