"""The limit on GPU memory."""

import re
from functools import partial

import gpudistance
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import with_a_zero
from routes import Route
from scipy import ndimage

MASK = with_a_zero(np.random.default_rng(8), (37, 70, 45))
CALLS = [
    gpudistance.distance_transform_edt,
    gpudistance.distance,
    gpudistance.signed_distance,
    gpudistance.feature_transform,
    gpudistance.label_distance,
    lambda image, **options: gpudistance.margin(image, 2, **options),
    lambda image, **options: gpudistance.surface_distances(image, image, **options),
]


@pytest.mark.parametrize("call", CALLS)
def test_a_limit_too_small_for_a_piece_names_the_least_that_works(call):
    call = partial(call, MASK, backend="auto")
    with pytest.raises(ValueError, match="limit of 2 bytes") as error:
        call(gpu_memory=2)
    least = int(re.search(r"the least that works is (\d+) bytes", str(error.value))[1])
    with pytest.raises(ValueError, match="too small"):
        call(gpu_memory=least - 1)
    call(gpu_memory=least)


@pytest.mark.parametrize("limit", [0, -1, 0.5, float("nan"), float("inf"), 2**63, "2GB", True])
def test_a_limit_that_is_no_number_of_bytes_is_refused(limit):
    with pytest.raises((TypeError, ValueError), match="gpu_memory is"):
        gpudistance.distance(MASK, gpu_memory=limit)


@pytest.mark.parametrize("limit", [2e4, np.int64(300_000)])
def test_a_streamed_map_and_its_indices_equal_scipys(limit):
    backend = Route("numpy-cuda").backend
    distances, indices = gpudistance.distance_transform_edt(
        MASK, return_indices=True, backend=backend, gpu_memory=limit
    )
    assert gpudistance.last_backend() == "cuda"
    assert_array_equal(distances, ndimage.distance_transform_edt(MASK))
    assert not MASK[tuple(indices)].any()
    assert_array_equal(np.sqrt(((indices - np.indices(MASK.shape)) ** 2).sum(0)), distances)


def test_the_stages_of_a_dask_array_are_streamed_too():
    backend = Route("numpy-cuda").backend
    dask, da, lazy = map(pytest.importorskip, ("dask", "dask.array", "gpudistance.dask"))
    with dask.config.set({"array.chunk-size": "100kB"}):
        result = lazy.distance_transform_edt(da.from_array(MASK, 16), backend=backend, gpu_memory=2e4)
    assert_array_equal(result.compute(), ndimage.distance_transform_edt(MASK))
