import os

import pytest
from routes import Route

# JAX would otherwise take most of the GPU for itself.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

NUMPY = ["numpy-cpu", "numpy-cuda"]
WRITABLE = [*NUMPY, "torch-cpu", "torch-cuda", "cupy-cuda"]


@pytest.fixture(params=[*WRITABLE, "jax-cpu", "jax-cuda"])
def route(request):
    return Route(request.param)


@pytest.fixture(params=WRITABLE)
def writable(request):
    return Route(request.param)


@pytest.fixture(params=NUMPY)
def host(request):
    return Route(request.param)
