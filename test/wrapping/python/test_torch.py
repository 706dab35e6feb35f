"""`gpudistance.torch`: the operators, the losses, and training steps that are compiled or captured."""

import copy
import importlib

import gpudistance
import numpy as np
import oracles
import pytest
import shapes
from numpy.testing import assert_allclose
from routes import Route
from scipy import ndimage
from test_docs import check_examples, snippet

torch = pytest.importorskip("torch")
ours = importlib.import_module("gpudistance.torch")

RNG = np.random.default_rng(0)
# Class 2 is absent from the first item, and class 1 fills the last.
LABELS = ndimage.median_filter(RNG.integers(0, 3, (3, 6, 7, 8)), (1, 3, 3, 3))
LABELS[0][LABELS[0] == 2] = 0
LABELS[2] = 1
TARGET = LABELS[:, None] == np.arange(3)[:, None, None, None]
SCORES = np.exp(RNG.normal(size=TARGET.shape))
PROBABILITIES = (SCORES / SCORES.sum(1, keepdims=True)).astype("f4")
SPACING = (2.5, 0.7, 0.9)
LOSSES = [ours.BoundaryLoss, ours.HausdorffLoss]


@pytest.fixture(params=["torch-cpu", "torch-cuda"])
def tensors(request):
    return Route(request.param)


@pytest.fixture
def gpu():
    return Route("torch-cuda")


def each_class(function, masks):
    return np.array([[function(mask) if 0 < mask.sum() < mask.size else 0.0 * mask for mask in item] for item in masks])


def expected_loss(kind, probabilities, target, sampling=1, max_distance=np.inf, alpha=2):
    """The loss of each voxel and its derivative, from SciPy."""

    def inside(mask):
        return np.minimum(ndimage.distance_transform_edt(mask, sampling), max_distance)

    if kind is ours.BoundaryLoss:
        levels = each_class(lambda mask: inside(~mask) - (inside(mask) - np.min(sampling)) * mask, target > 0.5)
        return probabilities * levels, levels
    weights = sum(
        each_class(lambda mask: inside(mask) + inside(~mask), a > 0.5) ** alpha for a in (probabilities, target)
    )
    errors = probabilities.astype("f8") - target
    return errors**2 * weights, 2 * errors * weights


def check_loss(route, kind, probabilities, target, given=None, rtol=1e-5, **options):
    """`given` stands for the target in our call."""
    tensor = probabilities.requires_grad_()
    loss = kind(**options)(tensor, route.put(target) if given is None else given)
    (gradient,) = torch.autograd.grad(loss, tensor)
    losses, slopes = expected_loss(kind, tensor.detach().double().cpu().numpy(), target, **options)
    assert (type(loss), loss.device.type) == (torch.Tensor, route.backend)
    assert loss.dtype == (torch.float64 if tensor.dtype == torch.float64 else torch.float32)
    assert_allclose(loss.item(), losses.mean(), rtol=1e-5)
    slopes /= slopes.size
    assert_allclose(gradient.double().cpu().numpy(), slopes, rtol=rtol, atol=rtol / 10 * abs(slopes).max())


def test_the_maps_equal_brute_force(tensors):
    image = tensors.put(LABELS).permute(0, 3, 1, 2).contiguous().permute(0, 2, 3, 1)

    def check(found, expected, dtype=torch.float32):
        assert (found.dtype, found.is_contiguous()) == (dtype, True)
        assert_allclose(tensors.get(found), expected, rtol=1e-6)

    check(ours.distance(image[0]), oracles.nearest(LABELS[0] != 0)[0])
    check(
        ours.distance(image, SPACING, axes=(1, 2, 3), labels=2, max_distance=2, squared=True, empty_value=-1),
        [np.minimum(oracles.nearest(item == 2, SPACING)[0], 2) ** 2 if 2 in item else item * 0 - 1 for item in LABELS],
    )
    check(
        ours.distance(image, 0.5, axes=[-3, -2, -1], to="background", background=1, dtype=torch.float64),
        [oracles.nearest(item == 1, 0.5)[0] for item in LABELS],
        torch.float64,
    )
    for boundary in ("contour", "between"):
        check(
            ours.signed_distance(image[1], SPACING, labels=[0, 2], boundary=boundary, inside_positive=True),
            -oracles.signed(LABELS[1] != 1, SPACING, boundary),
        )
    check(
        ours.signed_distance(image[1].float(), SPACING, boundary="surface", level=0.25),
        shapes.surface_map(LABELS[1], np.diag(SPACING), 0.25),
    )
    check(ours.label_distance(image[1], SPACING, black_border=True), oracles.depths(LABELS[1], SPACING, True))


@pytest.mark.parametrize(
    ("name", "own"),
    [("distance", ["background"]), ("signed_distance", ["surface", True, None]), ("label_distance", [True])],
)
def test_the_operators_pass_pytorchs_checks(tensors, name, own):
    image = tensors.put(LABELS).transpose(1, 2)
    arguments = (image, torch.float32, list(SPACING), [1, 2, 3], 0, [1, 2], False, 4.0, 0.0, *own)
    assert set(torch.library.opcheck(getattr(torch.ops.gpudistance, name), arguments).values()) == {"SUCCESS"}


def test_a_map_has_no_gradient_and_needs_no_data_for_its_shape():
    assert not ours.distance(torch.ones(3, requires_grad=True)).requires_grad
    found = ours.signed_distance(torch.empty(2, 3, device="meta"), dtype=torch.float16)
    assert (found.shape, found.dtype, found.device.type) == ((2, 3), torch.float16, "meta")


@pytest.mark.parametrize("kind", LOSSES)
@pytest.mark.parametrize("options", [{}, {"sampling": SPACING}, {"sampling": 0.5, "max_distance": 1}])
def test_a_loss_and_its_gradient_with_empty_and_full_classes(tensors, kind, options):
    check_loss(tensors, kind, tensors.put(PROBABILITIES), TARGET, **options)
    check_loss(tensors, kind, tensors.put(PROBABILITIES).double(), 0.9 * TARGET + 0.025, rtol=1e-12, **options)


def test_the_hausdorff_loss_with_another_power_in_two_dimensions(tensors):
    check_loss(tensors, ours.HausdorffLoss, tensors.put(PROBABILITIES[:, :, 2]), TARGET[:, :, 2], alpha=1.5)


def test_the_boundary_loss_of_a_single_slice_does_not_depend_on_its_thickness():
    pair = [torch.tensor(array[:, :, 2:3]) for array in (PROBABILITIES, TARGET)]
    losses, _ = expected_loss(ours.BoundaryLoss, PROBABILITIES[:, :, 2], TARGET[:, :, 2], (2, 3))
    assert ours.BoundaryLoss(sampling=(0.1, 2, 3))(*pair).item() == pytest.approx(losses.mean(), rel=1e-5)


@pytest.mark.parametrize("kind", LOSSES)
def test_a_target_may_hold_class_indices(tensors, kind):
    for indices in (LABELS, LABELS[:, None].astype("f4"), LABELS.astype("u1")):
        check_loss(tensors, kind, tensors.put(PROBABILITIES), TARGET, tensors.put(indices))
    check_loss(tensors, kind, tensors.put(PROBABILITIES[:, 1:2]), TARGET[:, 1:2], tensors.put(TARGET[:, 1]))


@pytest.mark.parametrize("kind", LOSSES)
def test_the_reductions_without_the_background(tensors, kind):
    expected = expected_loss(kind, PROBABILITIES, TARGET)[0][:, 1:].mean((2, 3, 4))
    for reduction, value in (("none", expected), ("sum", expected.sum()), ("mean", expected.mean())):
        loss = kind(include_background=False, reduction=reduction)(tensors.put(PROBABILITIES), tensors.put(LABELS))
        assert_allclose(tensors.get(loss), value, rtol=1e-5)


@pytest.mark.parametrize("kind", LOSSES)
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_does_not_overflow_far_from_the_boundary(tensors, kind, dtype):
    target = np.zeros((1, 1, 2, 600))
    target[..., :5] = 1
    with torch.autocast(tensors.backend, dtype):
        probabilities = tensors.put(0.4 + 0.3 * target).to(dtype)
        check_loss(tensors, kind, probabilities, target, tensors.put(target).to(dtype), rtol=1e-2)


@pytest.mark.parametrize("kind", LOSSES)
def test_a_meta_tensor_stays_in_voxels(tensors, kind):
    monai = pytest.importorskip("monai")
    smoothed = (0.9 * TARGET + 0.025).astype("f4")
    pair = [monai.data.MetaTensor(tensors.put(a), affine=np.diag([*SPACING, 1])) for a in (PROBABILITIES, smoothed)]
    check_loss(tensors, kind, pair[0], smoothed, pair[1])
    with pytest.raises(ValueError, match=r"image is a MetaTensor.*give its sampling and axes"):
        ours.distance(pair[1], axes=(2, 3, 4))


def test_the_hausdorff_loss_is_monais_also_for_a_smoothed_target(tensors):
    theirs = pytest.importorskip("monai.losses").HausdorffDTLoss()
    for target in (TARGET.astype("f4"), (0.9 * TARGET + 0.025).astype("f4")):
        loss = ours.HausdorffLoss(include_background=False)(tensors.put(PROBABILITIES), tensors.put(target))
        assert loss.item() == pytest.approx(theirs(torch.tensor(PROBABILITIES), torch.tensor(target)).item(), rel=1e-5)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda p: ours.BoundaryLoss(sampling=(1, 0)), ValueError, "sampling has 0.0"),
        (lambda p: ours.BoundaryLoss(reduction="max"), ValueError, "reduction is 'max'; give 'mean', 'sum' or 'none'"),
        (lambda p: ours.HausdorffLoss(alpha=-1), ValueError, "alpha is -1.0"),
        (lambda p: ours.HausdorffLoss(sampling=(1, 1))(p, p), ValueError, "sampling has 2 numbers"),
        (lambda p: ours.BoundaryLoss()(p, p[:, :2]), ValueError, r"target has the shape \(3, 2, 6, 7, 8\); give a"),
        (lambda p: ours.BoundaryLoss()(p[0, 0, 0], p), ValueError, r"probabilities has the shape \(7, 8\)"),
        (lambda p: ours.BoundaryLoss()(p, TARGET), TypeError, "target is a ndarray; give a PyTorch tensor"),
        (lambda p: ours.BoundaryLoss(include_background=False)(p[:, :1], p[:, :1]), ValueError, "has one class"),
        (lambda p: ours.distance(p, to="edge"), ValueError, "to is 'edge'"),
        (lambda p: ours.label_distance(p), TypeError, "image is torch.float32; give labels of an integer type"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call(torch.tensor(PROBABILITIES))


class Step(torch.nn.Module):
    """Both losses and each map. Its one weight scales the probabilities, so SciPy's gradient is easy to derive."""

    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.ones(()))
        self.losses = torch.nn.ModuleList(kind(sampling=SPACING) for kind in LOSSES)

    def forward(self, probabilities, labels):
        maps = ours.distance(labels, axes=(1, 2, 3), max_distance=3) + ours.label_distance(
            labels, 2, axes=(1, 2, 3), black_border=True
        )
        return sum(loss(self.weight * probabilities, labels) for loss in self.losses) + maps.mean()

    def check(self, loss, probabilities, labels):
        target = labels[:, None] == np.arange(3)[:, None, None, None]
        losses, slopes = np.sum([expected_loss(kind, probabilities, target, SPACING) for kind in LOSSES], 0)
        maps = [np.minimum(oracles.nearest(item != 0)[0], 3) + oracles.depths(item, (2, 2, 2), True) for item in labels]
        assert_allclose(loss.item(), losses.mean() + np.mean(maps), rtol=1e-5)
        assert_allclose(self.weight.grad.item(), (slopes * probabilities).mean(), rtol=1e-4)


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_step_compiles_into_one_graph_under_autocast(tensors, dynamic):
    step = Step().to(tensors.backend)
    # Generating code for the CPU would take longer than all the other tests here.
    backend = "inductor" if tensors.backend == "cuda" else "aot_eager"
    torch.compiler.reset()
    compiled = torch.compile(step, fullgraph=True, dynamic=dynamic, backend=backend)
    for width in (8, 5) if dynamic else (8,):
        arrays = PROBABILITIES[..., :width], LABELS[..., :width]
        step.zero_grad()
        with torch.autocast(tensors.backend):
            loss = compiled(*map(tensors.put, arrays))
        loss.backward()
        step.check(loss, *arrays)


def test_a_step_does_not_wait_for_the_host(gpu):
    step, inputs = Step().cuda(), (gpu.put(PROBABILITIES), gpu.put(LABELS))
    # Loading a kernel, or growing a pool, may wait for the whole GPU.
    for _ in range(2):
        step.zero_grad()
        step(*inputs).backward()
    step.zero_grad()
    torch.cuda.synchronize()
    torch.cuda._sleep(2_000_000_000)  # The debug mode sees only PyTorch's own waits, and this shows the engine's.
    asleep = torch.cuda.current_stream().record_event()
    torch.cuda.set_sync_debug_mode("error")
    try:
        loss = step(*inputs)
        loss.backward()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert not asleep.query()
    step.check(loss, PROBABILITIES, LABELS)


def test_a_step_can_be_captured_in_a_cuda_graph(gpu):
    step, inputs = Step().cuda(), (gpu.put(PROBABILITIES[::-1]), gpu.put(np.zeros_like(LABELS)))
    copy.deepcopy(step)(*inputs).backward()  # A copy warms up, so that `step` has never been on another stream.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        with torch.autocast("cuda", cache_enabled=False):
            loss = step(*inputs)
        loss.backward()
    for arrays in ((PROBABILITIES, LABELS), (PROBABILITIES, LABELS[::-1])):
        for tensor, array in zip(inputs, arrays, strict=True):
            tensor.copy_(gpu.put(array))
        graph.replay()
        step.check(loss, *arrays)


def test_a_step_runs_in_the_compilers_own_cuda_graphs(gpu):
    step = Step().cuda()
    torch.compiler.reset()
    compiled = torch.compile(step, fullgraph=True, mode="reduce-overhead")
    for shift in range(4):  # The first calls warm up and record, and the later ones replay.
        arrays = PROBABILITIES, np.roll(LABELS, shift, 3)
        torch.compiler.cudagraph_mark_step_begin()
        step.zero_grad()
        loss = compiled(*map(gpu.put, arrays))
        loss.backward()
        step.check(loss, *arrays)


@pytest.mark.parametrize("name", ["", *ours.__all__])
def test_each_docstring_has_examples_that_hold(name):
    check_examples(ours, name)


def test_the_manuals_training_step(monkeypatch):
    usable = torch.cuda.is_available() and gpudistance.backends()["cuda"]["usable"]
    monkeypatch.setattr(torch.cuda, "is_available", lambda: usable)
    torch.manual_seed(0)
    names = snippet("docs/pytorch.md", "def loss_of")
    logits, labels = names["model"](names["images"]).detach().cpu(), names["labels"].cpu()
    target = labels.numpy()[:, None] == np.arange(1, 3)[:, None, None, None]
    boundary = expected_loss(ours.BoundaryLoss, logits.softmax(1).numpy()[:, 1:], target, (2.5, 0.7, 0.7))[0].mean()
    regional = torch.nn.functional.cross_entropy(logits, labels).item()
    assert names["loss"].item() == pytest.approx(regional + 0.01 * boundary, rel=3e-3)
    assert names["model"].weight.grad.isfinite().all()


def test_the_manuals_map():
    names = snippet("docs/pytorch.md", "torch.signed_distance(")
    expected = [oracles.signed(mask, 1, "contour").clip(-10, 10) for mask in names["masks"].numpy() != 0]
    assert_allclose(names["distances"], expected, rtol=1e-6)
