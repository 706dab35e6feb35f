"""The sparse methods skip work that depends on the pixels, and must decide that on the GPU."""

import gpudistance
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from routes import Route
from scipy import ndimage


def test_a_captured_margin_and_map_follow_new_pixels(monkeypatch):
    route = Route("torch-cuda")
    monkeypatch.setenv("GPUDISTANCE_METHOD", "sparse")
    first, second = np.zeros((2, 40, 50, 130), "u1")
    first[2, 3, 4] = 1
    second[30:33, 40:44, 90:99] = 1
    second[30:33, 40:44, 103:110] = 2

    def jobs():
        return gpudistance.margin(image, 3), gpudistance.margin(image, -1), gpudistance.distance(image, max_distance=9)

    torch, image = route.module, route.put(first)
    jobs()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        results = jobs()
    image.copy_(route.put(second))
    graph.replay()

    grown, shrunk, clipped = map(route.get, results)
    distances, indices = ndimage.distance_transform_edt(second == 0, return_indices=True)
    assert_array_equal(grown, np.where(distances <= 3, second[tuple(indices)], 0))
    assert_array_equal(shrunk, second * ndimage.binary_erosion(second))
    assert_allclose(clipped, np.minimum(distances, 9), rtol=1e-6)


def test_an_unknown_method_is_refused(monkeypatch):
    monkeypatch.setenv("GPUDISTANCE_METHOD", "quick")
    with pytest.raises(ValueError, match="give sparse or dense"):
        gpudistance.margin([0, 1, 0], 1)
