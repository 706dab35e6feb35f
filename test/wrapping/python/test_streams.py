"""On the GPU, a call joins the caller's current stream and does not wait for it."""

import gpudistance
import numpy as np
import pytest
from gpudistance import distance_transform_edt, feature_transform, label_distance, margin, signed_distance
from numpy.testing import assert_array_equal
from oracles import with_a_zero
from routes import Route, run_python
from scipy import ndimage

SAMPLE = with_a_zero(np.random.default_rng(0), (40, 50, 60))
EXPECTED = ndimage.distance_transform_edt(SAMPLE)


def each_call(image):
    feature_transform(image, output=("label", "index"))
    label_distance(margin(image, [(1, 2), 3, 0]), black_border=True)
    signed_distance(margin(image, -1), axes=(1, 2), dtype="f2")
    return distance_transform_edt(image) + 0


class Gate:
    """Holds a stream until the host opens it. After some seconds it gives up, so that a call that waits fails."""

    SOURCE = """extern "C" __global__ void hold(volatile int * open) {
        for (long long start = clock64(); !*open && clock64() - start < 20000000000LL;) {}
    }"""

    def __init__(self):
        self.cupy = Route("cupy-cuda").module
        self.memory = self.cupy.cuda.alloc_pinned_memory(4)
        self.flag = np.frombuffer(self.memory, "i4", 1)
        self.kernel = self.cupy.RawKernel(self.SOURCE, "hold")

    def close(self, handle):
        self.flag[0] = 0
        with self.cupy.cuda.ExternalStream(handle):
            self.kernel((1,), (1,), (np.uint64(self.memory.ptr),))

    def open(self):
        self.flag[0] = 1


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_a_call_is_queued_behind_the_callers_work(library):
    gpu, gate = Route(f"{library}-cuda"), Gate()
    cuda = gpu.module.cuda
    stream = cuda.Stream(non_blocking=True) if library == "cupy" else cuda.Stream()
    with stream if library == "cupy" else cuda.stream(stream):
        wanted, image = gpu.put(SAMPLE), gpu.put(np.zeros_like(SAMPLE))
        # Loading a kernel, or growing a pool, may wait for the whole GPU.
        image[...] = gpu.put(np.zeros_like(SAMPLE))
        each_call(image)
        stream.synchronize()

        gate.close(stream.ptr if library == "cupy" else stream.cuda_stream)
        image[...] = wanted
        result = each_call(image)
        finished = stream.done if library == "cupy" else stream.query()
        gate.open()
        assert not finished
        assert_array_equal(gpu.get(result), EXPECTED)


def test_cupys_per_thread_default_stream():
    gpu = Route("cupy-cuda")
    with gpu.module.cuda.Stream.ptds:
        assert_array_equal(gpu(distance_transform_edt, SAMPLE), EXPECTED)


def test_a_call_can_be_captured_in_a_cuda_graph():
    gpu = Route("torch-cuda")
    torch, image = gpu.module, gpu.put(np.zeros_like(SAMPLE))
    distance_transform_edt(image)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = distance_transform_edt(image)
    image.copy_(gpu.put(SAMPLE))
    graph.replay()
    assert_array_equal(gpu.get(result), EXPECTED)


@pytest.mark.parametrize("library", ["cupy", "torch", "jax"])
def test_the_cpu_back_end_takes_device_arrays(library):
    gpu = Route(f"{library}-cuda")
    result = distance_transform_edt(gpu.put(SAMPLE), backend="cpu")
    assert gpudistance.last_backend() == "cpu"
    assert_array_equal(gpu.get(result), EXPECTED)


def test_cached_memory_can_be_released():
    gpu = Route("cupy-cuda")
    assert_array_equal(gpu(distance_transform_edt, SAMPLE), EXPECTED)
    gpudistance.release_cached_memory()
    assert_array_equal(gpu(distance_transform_edt, SAMPLE), EXPECTED)


def test_the_first_call_of_a_process_can_be_captured():
    Route("torch-cuda")
    code = """
import gpudistance, torch
image = torch.zeros(5, dtype=torch.uint8, device="cuda")
graph = torch.cuda.CUDAGraph()
with torch.cuda.graph(graph):
    results = gpudistance.distance(image), gpudistance.margin(image, 1)
image[1] = 3
graph.replay()
print([result.tolist() for result in results])
"""
    assert run_python(code).strip() == "[[1.0, 0.0, 1.0, 2.0, 3.0], [3, 3, 3, 0, 0]]"
