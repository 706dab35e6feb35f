"""How the peers do our jobs. Each function returns a call for each peer that is installed, by the peer's name.

Where that gives the same result, a peer first crops the image to its objects, as a careful user would.
"""

import contextlib
import importlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from bridge import Array, Case, Spacing

import labels

Calls = dict[str, Callable[..., Array]]
Sides = Sequence[tuple[float, float]]

# The peers get the slack that our margins have.
SLACK = 1 + 1e-5


def installed(*candidates: tuple[str, str, Callable[..., Array]]) -> Calls:
    """Takes each peer's name, its module, and a function of that module and of the job's arguments."""
    found: Calls = {}
    for name, module, function in candidates:
        with contextlib.suppress(ImportError):
            found[name] = partial(function, importlib.import_module(module))
    return found


def _slicer_margin(slicer: Any, mask: Array, mm: float, spacing: Spacing) -> Array:
    """The filter of 3D Slicer's Margin effect. It takes its number of threads from ITK's environment variable."""
    support = importlib.import_module("vtkmodules.util.numpy_support")
    image = importlib.import_module("vtkmodules.vtkCommonDataModel").vtkImageData()
    image.SetDimensions(mask.shape[::-1])
    image.SetSpacing(spacing[::-1])
    image.GetPointData().SetScalars(support.numpy_to_vtk(mask.ravel().view("u1")))
    margin = slicer.vtkITKImageMargin()
    margin.SetInputData(image)
    margin.CalculateMarginInMMOn()
    margin.SetOuterMarginMM(mm)
    margin.Update()
    return support.vtk_to_numpy(margin.GetOutput().GetPointData().GetScalars()).reshape(mask.shape) != 0


def _monai_scores(utils: Any, masks: list[Array], spacing: Spacing) -> list[float]:
    """MONAI's metrics each find these distances anew. Here one search serves them all."""
    torch = importlib.import_module("torch")
    first, second = map(torch.from_numpy, masks)
    ways = utils.get_edge_surface_distance(first, second, spacing=spacing, symmetric=True)[1]
    return labels.figures(np, masks, [np.asarray(way, "f8") for way in ways])


def _deepmind_scores(library: Any, masks: list[Array], spacing: Spacing) -> list[float]:
    """Its surfaces lie between the voxels and are weighted by area, so only its Dice is comparable, and returned."""
    found = library.compute_surface_distances(*masks, spacing)
    for percentile in (100, 95):
        library.compute_robust_hausdorff(found, percentile)
    library.compute_average_surface_distance(found)
    library.compute_surface_dice_at_tolerance(found, 1)
    return [library.compute_dice_coefficient(*masks)]


@dataclass
class Peers:
    #: NumPy for the peers on the CPU, or CuPy.
    xp: ModuleType
    threads: int

    def box(self, image: Array, spacing: Spacing, mm: float) -> labels.Box:
        """The box around the nonzero voxels, with room for `mm` and at least one voxel."""
        plane = image.any(0)
        found = map(self.xp.flatnonzero, (image.any((1, 2)), plane.any(1), plane.any(0)))
        rooms = (math.floor(mm * SLACK / step) + 1 for step in spacing)
        return tuple(
            slice(max(0, int(at[0]) - room), int(at[-1]) + 1 + room) for at, room in zip(found, rooms, strict=True)
        )

    def _cropped(self, calls: Calls, case: Case, mm: float, outside: float = 0) -> Calls:
        def run(call: Callable[[Array], Array]) -> Array:
            box = self.box(case.image, case.spacing, mm)
            part = call(case.image[box])
            result = self.xp.zeros(case.image.shape, part.dtype)
            if outside:
                result.fill(outside)
            result[box] = part
            return result

        return {name: partial(run, call) for name, call in calls.items()}

    def _transforms(self, spacing: Spacing) -> Calls:
        """Each takes an image, and measures to its zeros in float32."""
        if self.xp is np:
            return installed(("`edt`", "edt", lambda edt, image: edt.edt(image, spacing, parallel=self.threads)))
        transform = importlib.import_module("cupyx.scipy.ndimage").distance_transform_edt
        return {"CuPy": partial(transform, sampling=spacing, float64_distances=False)}

    def _composed(self, case: Case, job: Callable[..., Array]) -> Calls:
        """`job` takes a transform and an image."""
        return {name: partial(job, transform) for name, transform in self._transforms(case.spacing).items()}

    def outside(self, case: Case) -> Calls:
        return self._composed(case, lambda transform: transform(case.image == 0))

    def inside(self, case: Case) -> Calls:
        return self._cropped(self._transforms(case.spacing), case, 0)

    def signed(self, case: Case, most: float) -> Calls:
        calls = self._composed(case, lambda edt, image: (edt(image == 0) - edt(image)).clip(-most, most))
        return self._cropped(calls, case, most, most)

    def margin(self, case: Case, mm: float) -> Calls:
        """Shrinks by growing the background, since `fastmorph`'s erosion also starts from the image's edge."""
        reach, spacing, threads = abs(mm) * SLACK, case.spacing, self.threads
        grow = self._composed(case, lambda transform, mask: transform(~mask) <= reach)
        if self.xp is np:
            grow |= installed(
                ("`fastmorph`", "fastmorph", lambda own, mask: own.spherical_dilate(mask, reach, threads, spacing)),
                ("Slicer", "slicer", partial(_slicer_margin, mm=reach, spacing=spacing)),
            )

        def apply(call: Callable[[Array], Array], image: Array) -> Array:
            return call(image != 0) if mm > 0 else ~call(image == 0)

        return self._cropped({name: partial(apply, call) for name, call in grow.items()}, case, max(mm, 0))

    def six_sides(self, case: Case, sides: Sides) -> Calls:
        """No peer has such margins. A convolution with their shape is the fastest way to compose them."""
        xp, widest = self.xp, max(map(max, sides))
        reaches = [math.floor(widest * SLACK / step) for step in case.spacing]
        offsets = np.ogrid[tuple(slice(-reach, reach + 1) for reach in reaches)]
        axes = zip(offsets, case.spacing, sides, strict=True)
        squares = sum((at * step / np.where(at > 0, high, low)) ** 2 for at, step, (low, high) in axes)
        shape = xp.asarray(squares <= SLACK**2, "f4")

        def convolve(fft: Any, image: Array) -> Array:
            size = tuple(fft.next_fast_len(side + reach) for side, reach in zip(image.shape, reaches, strict=True))
            options = {"workers": self.threads} if xp is np else {}
            product = fft.rfftn(image.astype("f4"), size, **options) * fft.rfftn(shape, size, **options)
            middle = tuple(slice(reach, reach + side) for side, reach in zip(image.shape, reaches, strict=True))
            return fft.irfftn(product, size, **options)[middle] > 0.5

        name, module = ("SciPy's FFT", "scipy.fft") if xp is np else ("CuPy's FFT", "cupyx.scipy.fft")
        return self._cropped(installed((name, module, convolve)), case, widest)

    def nearest_label(self, case: Case, mm: float | None = None) -> Calls:
        """For the labels 1 and 2. On the CPU, two maps by `edt` are faster than the indices that `fastmorph` uses."""
        reach = np.inf if mm is None else mm * SLACK

        def by_maps(transform: Callable[[Array], Array], image: Array) -> Array:
            first, second = transform(image != 1), transform(image != 2)
            return ((second < first).view("u1") + 1) * (self.xp.minimum(first, second) <= reach)

        def by_indices(transform: Callable[..., Array], image: Array) -> Array:
            distances, indices = transform(image == 0, return_indices=True)
            return image[tuple(indices)] * (distances <= reach)

        calls = self._composed(case, by_maps)
        if self.xp is not np:
            calls["CuPy's indices"] = self._composed(case, by_indices)["CuPy"]
        if mm is None:
            return {name: partial(call, case.image) for name, call in calls.items()}
        return self._cropped(calls, case, mm)

    def per_label(self, case: Case) -> Calls:
        """For the labels 1 and 2. `edt` measures all the labels at once."""
        if self.xp is np:
            return self.inside(case)
        return self._cropped(self._composed(case, lambda edt, image: edt(image == 1) + edt(image == 2)), case, 0)

    def scores(self) -> Calls:
        """Each takes one label's two masks and their spacing, and returns `labels.FIGURES` or the first of them."""
        if self.xp is not np:  # Without cuCIM, MONAI takes a tensor on the GPU to SciPy.
            return installed(("CuPy", "cupyx.scipy.ndimage", partial(labels.scores, self.xp)))
        return installed(
            ("MONAI", "monai.metrics.utils", _monai_scores),
            ("`surface-distance`", "surface_distance", _deepmind_scores),
        )
