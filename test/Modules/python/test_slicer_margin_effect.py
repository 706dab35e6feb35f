"""What the manual says of the Margin effect in 3D Slicer's Segment Editor, held against the filter that it runs."""

import nrrd
import numpy as np
import pytest
from images import distance_to, nrrd_fields
from programs import succeed
from scipy import ndimage
from slicer_app import fill, slicer, voxels_of, vtkImageData


def margin_effect(mask, mm, spacing):
    """The effect shrinks a segment by growing the rest of the image."""
    if mm < 0:
        return ~margin_effect(~mask, -mm, spacing)
    image = fill(vtkImageData(), mask.astype("u1"))
    image.SetSpacing(spacing)
    margin = slicer.vtkITKImageMargin()
    margin.SetInputData(image)
    margin.CalculateMarginInMMOn()
    margin.SetOuterMarginMM(mm)
    margin.Update()
    return voxels_of(margin.GetOutput()) != 0


def ours(mask, mm, spacing):
    nrrd.write("in.nrrd", mask.astype("u1"), nrrd_fields(np.diag([*spacing, 1])))
    succeed("margin", "in.nrrd", "out.nrrd", f"--mm={mm}", warning=["cut off"] * (mm > 0))
    return nrrd.read("out.nrrd")[0] != 0


def blobs():
    """They touch every side of the image."""
    return ndimage.gaussian_filter(np.random.default_rng(5).normal(size=(48, 44, 24)), (5, 5, 3)) > 0


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("spacing", "mm"), [((1, 1, 1), 3), ((0.5, 0.5, 2), 2), ((0.7, 0.7, 2.5), 3), ((0.6,) * 3, 2)])
def test_the_voxels_are_the_same_also_at_the_edge(spacing, mm, sign):
    result = ours(blobs(), sign * mm, spacing)
    assert result[0].any() and not np.array_equal(result, blobs())
    assert np.array_equal(result, margin_effect(blobs(), sign * mm, spacing))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("spacing", "mm"), [((0.6,) * 3, 1.8), ((0.8, 0.8, 2), 2.4)])
def test_slicer_may_miss_the_voxels_that_are_exactly_the_margin_away(spacing, mm, sign):
    differs = ours(blobs(), sign * mm, spacing) != margin_effect(blobs(), sign * mm, spacing)
    distances = distance_to(blobs() if sign > 0 else ~blobs(), spacing)
    assert differs.any()
    np.testing.assert_allclose(distances[differs], mm, rtol=1e-6)
