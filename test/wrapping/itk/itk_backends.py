"""Runs a test once on each back end."""

from __future__ import annotations

import itk
import numpy as np
import pytest


@pytest.fixture(scope="session")
def cuda() -> int:
    """The CUDA back end. It skips the test where that cannot run."""
    backend: int = itk.GPUDistanceEnums.Backend_CUDA
    try:
        itk.gpu_distance_map_image_filter(np.ones((2, 2), np.uint8), backend=backend)
    except RuntimeError as error:
        pytest.skip(str(error).splitlines()[-1])
    return backend


@pytest.fixture(params=["CPU", "CUDA"])
def backend(request: pytest.FixtureRequest) -> int:
    chosen: int = request.getfixturevalue("cuda") if request.param == "CUDA" else itk.GPUDistanceEnums.Backend_CPU
    return chosen
