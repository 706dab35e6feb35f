"""The adapter for MONAI's MetaTensor, which shows it as a PyTorch tensor with a geometry."""

from typing import Any

import numpy as np

from ._arrays import Array
from ._geometry import ImageGeometry, VoxelGrid
from ._libraries import PyTorch


class MetaTensor(PyTorch):
    """The spatial axes are the last ones. Torch's operations do not update the affine, so it may no longer fit them."""

    def __init__(self, given: Any, name: str) -> None:
        self._given = given
        super().__init__(given.as_tensor(), name)
        affines = given.affine.cpu().numpy()
        affines = affines.reshape(-1, *affines.shape[-2:])
        if (affines == affines[0]).all():
            affines = affines[:1]
        # A 2-D file gets a 4 x 4 affine too, and only the shape at loading tells such an image from a slice.
        loaded = np.atleast_2d(given.meta.get("spatial_shape", ()))[0].tolist()
        count = min(affines.shape[-1] - 1, len(loaded) or affines.shape[-1])

        shape = list(self.array.shape)
        item = shape[1:] if given.is_batch else shape
        if len(item) < count:
            self.why_no_spacing = f"is a MetaTensor with too few axes for its {count}-D affine, as after slicing"
        elif item[-count] == 1:
            self.why_no_spacing = f"is a MetaTensor whose first of {count} spatial axes has length 1, as after slicing"
        elif item[:-1] == loaded != item[-count:]:
            self.why_no_spacing = "is a MetaTensor with its channels last, where EnsureChannelFirst has not moved them"
        elif len(affines) > 1 and (len(affines) != shape[0] or len(shape) == count):
            self.why_no_spacing = f"is a MetaTensor of {shape[0]} items with {len(affines)} affines, as after joining"
        else:
            is_ras = "LPS" not in str(given.meta.get("space"))  # A batch has a list of them.
            grids = [VoxelGrid.from_affine(affine, is_ras=is_ras) for affine in affines]
            self.geometry = ImageGeometry(list(range(len(shape) - count, len(shape))), grids, others_are_batch=True)

    def finish(self, array: Array, result: Any) -> Any:
        if result is None:
            result = type(self._given)(array)
        is_map = isinstance(result, type(self._given)) and result.shape == self.array.shape
        return result.copy_meta_from(self._given) if is_map else result
