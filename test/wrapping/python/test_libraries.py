"""What is particular to PyTorch, CuPy, JAX and other users of DLPack."""

import tracemalloc

import numpy as np
import pytest
from gpudistance import distance, distance_transform_edt, feature_transform, margin, surface_distances
from numpy.testing import assert_array_equal
from oracles import nearest, with_a_zero
from routes import Route

SAMPLE = with_a_zero(np.random.default_rng(0), (6, 8, 10))
EXPECTED = nearest(~SAMPLE)[0]


@pytest.fixture(params=["torch-cpu", "torch-cuda"])
def tensors(request):
    return Route(request.param)


@pytest.fixture(params=["jax-cpu", "jax-cuda"])
def jax_arrays(request):
    return Route(request.param)


def test_numpy_arrays_are_not_copied(host):
    image, out = np.eye(1000, dtype="i8"), np.empty((1000, 1000), "f4")
    tracemalloc.start()
    try:
        host.call(distance, image, out=out)
        assert tracemalloc.get_traced_memory()[1] < image.size / 10
    finally:
        tracemalloc.stop()


def test_cupy_arrays_are_not_copied():
    gpu = Route("cupy-cuda")
    image, pool = gpu.put(np.eye(1024)), gpu.module.cuda.MemoryPool()
    with gpu.module.cuda.using_allocator(pool.malloc):
        result = distance(image)
    assert pool.total_bytes() == result.nbytes


def test_cuda_tensors_are_not_copied():
    gpu = Route("torch-cuda")
    image, cuda = gpu.put(np.eye(1024)), gpu.module.cuda
    before = cuda.memory_stats()["allocation.all.allocated"]
    distance(image)
    assert cuda.memory_stats()["allocation.all.allocated"] == before + 1


def test_cupy_views_of_any_strides():
    gpu = Route("cupy-cuda")
    for dtype in ("u1", "i4", "f8", "c8"):
        array = gpu.put(SAMPLE.astype(dtype))
        for view in (lambda a: a.T, lambda a: a[::-1, :, ::-2], lambda a: a[:, 1::3], lambda a: a[:1][::-1]):
            out = view(gpu.put(np.zeros(SAMPLE.shape)))
            distance_transform_edt(view(array), distances=out)
            assert_array_equal(gpu.get(out), nearest(~view(SAMPLE))[0])


@pytest.mark.parametrize("name", ["bfloat16", "float16", "float8_e4m3fn", "complex64", "int64", "bool"])
def test_each_type_of_tensor(tensors, name):
    tensor = tensors.put(SAMPLE).to(getattr(tensors.module, name))
    assert_array_equal(tensors.get(distance_transform_edt(tensor)), EXPECTED)


def test_permuted_expanded_and_negated_tensors(tensors):
    tensor = tensors.put(SAMPLE * 1.0)
    assert_array_equal(tensors.get(distance_transform_edt(tensor.permute(2, 0, 1))), EXPECTED.transpose(2, 0, 1))
    batch = distance_transform_edt(tensor.expand(3, -1, -1, -1), axes=(1, 2, 3))
    assert_array_equal(tensors.get(batch), [EXPECTED] * 3)
    negated = tensors.put([2j, 0]).conj().imag
    assert tensors.get(feature_transform(negated)).tolist() == [-2, -2]
    feature_transform(tensors.put([0, 5.0]), out=negated)
    assert negated.tolist() == [5, 5]


def test_a_tensor_with_a_gradient_gives_a_constant(tensors):
    torch = tensors.module
    result = distance(torch.nn.Parameter(tensors.put([1.0, 0])), dtype=torch.float64)
    assert (result.tolist(), result.dtype, result.requires_grad) == ([0, 1], torch.float64, False)


def test_autograd_notices_a_saved_tensor_being_overwritten(tensors):
    weights, saved = tensors.put([1.0, 1]).requires_grad_(), tensors.put([3.0, 3])
    loss = (weights * saved).sum()
    distance(tensors.put([1, 0]), out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_inference_mode(tensors):
    with tensors.module.inference_mode():
        assert distance(tensors.put([1, 0]) + 0, out=tensors.put([3.0, 3]) + 0).tolist() == [0, 1]


def test_tensors_that_cannot_be_used(tensors):
    torch, tensor = tensors.module, tensors.put(np.eye(2))
    for bad in (tensor.to_sparse(), tensor.to("meta")):
        with pytest.raises((TypeError, ValueError), match=r"^image is"):
            distance(bad)
    with pytest.raises(TypeError, match=r"^image has no memory"):
        torch.vmap(distance)(tensor)
    for bad in (tensor.clone().requires_grad_(), tensor[0].clone().expand(2, 2), tensor.bfloat16()):
        with pytest.raises(ValueError, match=r"^out "):
            distance(tensor, out=bad)


def test_tensors_without_memory_and_traces_are_refused(tensors):
    from torch.fx.experimental.proxy_tensor import make_fx

    tensor = tensors.put(np.eye(30))
    with pytest.raises(TypeError, match=r"^image has no memory"):
        tensors.module.func.functionalize(lambda whole: distance(whole[1:]))(tensor)
    with pytest.raises(TypeError, match=r"^image is being traced"):
        make_fx(lambda image: distance(image) + 0)(tensor)
    shrunk = tensor.clone()
    shrunk.untyped_storage().resize_(8)
    with pytest.raises(TypeError, match=r"^out has no memory"):
        distance(tensor, out=shrunk)


def test_a_misaligned_tensor():
    torch = Route("torch-cpu").module
    tensor = torch.frombuffer(bytearray(b"x" + np.array([2, 0], "f4").tobytes()), dtype=torch.float32, offset=1)
    distance(tensor, out=tensor)
    assert tensor.tolist() == [0, 1]


def test_jax_without_64_bit_types_gets_float32(jax_arrays):
    jax_arrays.module.config.update("jax_enable_x64", False)
    assert_array_equal(jax_arrays(distance_transform_edt, SAMPLE), EXPECTED.astype("f4"), strict=True)


def test_jax_results_are_arrays_of_their_own(jax_arrays):
    first, second = (distance(jax_arrays.put(image) * 2) for image in ([1, 0, 0], [0, 0, 1]))
    assert ((first + 1).tolist(), second.tolist()) == ([1, 2, 3], [2, 1, 0])
    assert distance(jax_arrays.put([0.5, 0]).astype("bfloat16")).tolist() == [0, 1]


def test_jax_under_jit(jax_arrays):
    jax, array = jax_arrays.module, jax_arrays.put([1, 0, 0])
    with pytest.raises(TypeError, match="image is being traced"):
        jax.jit(distance)(array)
    assert jax.jit(lambda x: x + distance(array))(array).tolist() == [1, 1, 2]
    shape = jax.ShapeDtypeStruct((3,), "float32")
    assert jax.jit(lambda x: jax.pure_callback(lambda y: distance(np.asarray(y)), shape, x))(array).tolist() == [
        0,
        1,
        2,
    ]
    with pytest.raises(TypeError, match="image is key"):
        distance(jax.random.key(0))
    with pytest.raises(TypeError, match="out cannot be used with JAX"):
        distance(array, out=array)


class Foreign:
    def __init__(self, device):
        self.device = device

    def __dlpack__(self, **options):
        return SAMPLE.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device, 0


def test_another_librarys_dlpack_array_is_taken_on_the_host_alone():
    assert_array_equal(distance_transform_edt(Foreign(1)), EXPECTED)
    with pytest.raises(TypeError, match=r"image is a .*Foreign on a GPU"):
        distance(Foreign(2))


@pytest.mark.parametrize("name", ["torch-cpu", "torch-cuda"])
def test_a_compiled_function_gives_the_eager_result(name):
    route = Route(name)

    @route.module.compile(backend="aot_eager")
    def compiled(scores):
        mask = scores > 0.5
        hausdorff = surface_distances(mask, margin(mask, 1))[1]["hausdorff"]
        return distance(mask) * 2 + distance_transform_edt(mask) + hausdorff

    assert route.get(compiled(route.put([0, 0, 0.9, 0, 0]))).tolist() == [5, 3, 2, 3, 5]
    assert route.get(compiled(route.put([0, 0.7, 0, 0, 0]))).tolist() == [3, 2, 3, 5, 7]
