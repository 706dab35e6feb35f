"""`gpudistance.dropin.monai`, beside MONAI. MONAI always runs on the CPU, where it does not depend on cuCIM."""

import importlib

import numpy as np
import pytest
from models import REAL, parameters, random_grid, random_mask, real_masks, with_warnings
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_lead_to_zeros
from routes import Route, cases
from test_docs import check_examples, snippet

monai = pytest.importorskip("monai", "1.6.2")
torch = pytest.importorskip("torch")
ours = importlib.import_module("gpudistance.dropin.monai")

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore:.*(is all 0|has no voxel of class)")

HAUSDORFF, AVERAGE, DICE = "compute_hausdorff_distance", "compute_average_surface_distance", "compute_surface_dice"


def model(name):
    return getattr(monai.transforms.utils if "edt" in name else monai.losses if "Loss" in name else monai.metrics, name)


@pytest.fixture(params=["torch-cpu", "torch-cuda"])
def device(request):
    return Route(request.param).backend


def assert_same(found, expected, device, rtol=1e-6):
    assert (type(found), found.dtype, found.device.type) == (type(expected), expected.dtype, device)
    assert_allclose(found.detach().cpu().double(), expected.detach().double(), rtol=rtol, strict=True)


def check(device, name, y_pred, y, **options):
    found, our_warnings = with_warnings(getattr(ours, name), y_pred.to(device), y.to(device), **options)
    expected, their_warnings = with_warnings(model(name), y_pred, y, **options)
    assert_same(found, expected, device)
    assert our_warnings == their_warnings


def random_batches(rng, shape):
    return [
        torch.tensor(np.array([[random_mask(rng, shape[2:]) for _ in range(shape[1])] for _ in range(shape[0])]))
        for _ in range(2)
    ]


def one_hot_batches(seed=0, shape=(2, 3, 9, 10, 11)):
    """The last class is missing from the first item of the reference."""
    scores = np.random.default_rng(seed).normal(size=(2, shape[0], shape[1], *shape[2:]))
    scores[1, 0, -1] = -9
    scores = pytest.importorskip("scipy.ndimage").gaussian_filter(scores, (0, 0, 0, *[1.5] * (len(shape) - 2)))
    return torch.tensor(scores == scores.max(2, keepdims=True)).float()


@pytest.mark.parametrize("name", ours.__all__)
def test_the_signatures_are_monais(name):
    assert parameters(getattr(ours, name)) == parameters(model(name))


@pytest.mark.parametrize("rank", [2, 3])
def test_the_metrics_of_random_masks(device, rank):
    for seed in cases(20):
        rng = np.random.default_rng([seed, rank])
        shape, spacing = random_grid(rng, rank)
        items, classes = rng.integers(1, 3), rng.integers(1, 4)
        dtype = [torch.float32, torch.bool, torch.uint8, torch.int64, torch.float64, torch.bfloat16][seed % 6]
        pair = [batch.to(dtype) for batch in random_batches(rng, (items, classes, *shape))]
        each = [random_grid(rng, rank)[1] for _ in range(items)]
        given = [spacing, each, None, np.array(each), spacing[0]][seed % 5]
        shared = {"include_background": bool(rng.integers(2)), "spacing": given}
        for percentile in (None, [95, 95, 0, 100, 37.5][rng.integers(5)]):
            check(device, HAUSDORFF, *pair, percentile=percentile, directed=bool(rng.integers(2)), **shared)
        check(device, AVERAGE, *pair, symmetric=bool(rng.integers(2)), **shared)
        scored = classes if shared["include_background"] else max(1, classes - 1)
        thresholds = rng.choice([0, 1, 3, spacing[0], 3 * spacing[-1]], scored).tolist()
        for use_subvoxels in (False, True)[: 1 if np.isscalar(given) else 2]:  # MONAI fails for that combination.
            check(device, DICE, *pair, class_thresholds=thresholds, use_subvoxels=use_subvoxels, **shared)


@pytest.mark.parametrize("name", REAL)
def test_the_metrics_of_real_masks(device, name):
    reference, prediction, spacing = real_masks(name)
    pair = [torch.tensor(masks)[None].float() for masks in (prediction, reference)]
    shared = {"include_background": True, "spacing": spacing}
    for percentile in (None, 95):
        check(device, HAUSDORFF, *pair, percentile=percentile, **shared)
    check(device, AVERAGE, *pair, **shared)
    for use_subvoxels in (False, True):
        check(device, DICE, *pair, class_thresholds=[1, 2], use_subvoxels=use_subvoxels, **shared)


@pytest.mark.parametrize("shape", [(2, 4, 9, 10, 11), (2, 3, 1, 30, 20), (2, 5, 31, 17)])
@pytest.mark.parametrize("overlaps", [False, True])
@pytest.mark.parametrize("merge", ["_merged_on_cpu", "_merged_on_gpu"])
def test_classes_are_merged_unless_they_overlap(device, monkeypatch, shape, overlaps, merge):
    batches = importlib.import_module("gpudistance.dropin.monai._batches")
    monkeypatch.setattr(batches, "_merged_on_cpu", getattr(batches, merge))
    monkeypatch.setattr(batches, "_VOXELS_IN_PIECE", 250)
    y_pred, y = one_hot_batches(1, shape)
    y_pred[1, 1, ..., :3] += overlaps * (1 - y_pred[1, 1, ..., :3])
    for spacing in (None, [[0.7, 1.1, 2.5][: len(shape) - 2], [2] * (len(shape) - 2)]):
        check(device, HAUSDORFF, y_pred, y, percentile=95, spacing=spacing)
        check(device, AVERAGE, y_pred.bool(), y.bool(), include_background=True, spacing=spacing)
        check(device, DICE, y_pred, y, class_thresholds=list(range(1, shape[1])), use_subvoxels=True, spacing=spacing)


def test_empty_and_full_classes(device):
    fills = torch.tensor([[0.0, 0, 1, 1], [0, 1, 0, 1]])
    pair = fills.reshape(2, 1, 4, 1, 1).expand(2, 1, 4, 5, 6)
    for directed in (False, True):
        for percentile in (None, 0, 95):
            check(device, HAUSDORFF, *pair, include_background=True, directed=directed, percentile=percentile)
        check(device, AVERAGE, *pair, include_background=True, symmetric=directed)
        check(device, AVERAGE, *pair, include_background=True, symmetric=directed, per_component=True)
        check(device, DICE, *pair, include_background=True, class_thresholds=[1] * 4, use_subvoxels=directed)


@pytest.mark.parametrize("step", [0.1, 1.0000001, 1.00000001, *np.float32([0.7, 0.8, 0.9, 1.1, 1.3]).tolist()])
def test_a_threshold_is_compared_in_float32_without_slack(device, step):
    y = torch.zeros(1, 1, 20, 20)
    y[..., 3:12, 3:12] = 1
    for threshold in (round(3 * step, 1), 3 * step, float(np.nextafter(np.float32(3 * step), np.float32(0)))):
        for use_subvoxels in (False, True):
            options = {"class_thresholds": [threshold], "spacing": (step, 0.6), "use_subvoxels": use_subvoxels}
            check(device, DICE, y.roll(3, 2), y, **options)


@pytest.mark.parametrize(("value", "dtype"), [(0.98, "f4"), (0.5, "f2"), (2, "i2"), (255, "u1")])
def test_only_the_value_1_is_foreground(device, value, dtype):
    y_pred, y = (torch.tensor(batch.numpy().astype(dtype)) for batch in one_hot_batches())
    y_pred[0, :, :4] *= value
    y_pred[1] *= value
    check(device, HAUSDORFF, y_pred, y)
    check(device, DICE, y_pred, y, class_thresholds=[1, 2])


def test_other_kinds_of_input(device):
    y_pred, y = one_hot_batches()
    placed = [monai.data.MetaTensor(batch, affine=np.diag([0.7, 0.7, 2.5, 1])) for batch in (y_pred, y)]
    last = [batch.contiguous(memory_format=torch.channels_last_3d).requires_grad_() for batch in (y_pred, y)]
    for pair in (placed, last):
        check(device, HAUSDORFF, *pair)
        check(device, AVERAGE, *pair)
        check(device, DICE, *pair, class_thresholds=[1, 2], ignore_index=0)
    arrays = y_pred.numpy()[:, :, ::-1], y.numpy()
    for name in (HAUSDORFF, AVERAGE):
        assert_same(getattr(ours, name)(*arrays), model(name)(*arrays), "cpu")
        check(device, name, y_pred[:, :, 4, 5], y[:, :, 4, 5])
        check(device, name, y_pred[:0], y[:0])


@pytest.mark.parametrize("rank", [2, 3])
def test_the_average_distance_per_component(device, rank):
    for seed in cases(4):
        rng = np.random.default_rng([seed, rank])
        shape, spacing = random_grid(rng, rank)
        pair = [batch.float() for batch in random_batches(rng, (2, 2, *shape))]
        check(device, AVERAGE, *pair, spacing=spacing, symmetric=bool(seed % 2), per_component=True)


@pytest.mark.parametrize("ignore_index", [None, 0, 2, 255])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("HausdorffDistanceMetric", {"percentile": 95, "directed": True, "reduction": "mean_batch"}),
        ("SurfaceDistanceMetric", {"symmetric": True, "include_background": True}),
        ("SurfaceDiceMetric", {"class_thresholds": [1, 2.5], "use_subvoxels": True, "reduction": "none"}),
    ],
)
def test_a_metric_collects_batches_and_lists_and_can_be_reset(device, name, options, ignore_index):
    def history(kind, device):
        metric = kind(get_not_nans=True, ignore_index=ignore_index, **options)
        y_pred, y = one_hot_batches().to(device)
        y[1, :, :2] = 0  # No class has these voxels.
        results = [metric(y_pred, y, spacing=[(1, 2, 3), (2, 1, 1)]), metric(list(y), list(y_pred), spacing=(0.5,) * 3)]
        results += [metric.get_buffer(), *metric.aggregate(), *metric.aggregate("sum_channel")]
        metric.reset()
        return [*results, metric(y_pred=y_pred[1:], y=y[1:]), *metric.aggregate()]

    assert issubclass(getattr(ours, name), model(name))
    found, our_warnings = with_warnings(history, getattr(ours, name), device)
    expected, their_warnings = with_warnings(history, model(name), "cpu")
    for one, other in zip(found, expected, strict=True):
        assert_same(one, other, device)
    assert our_warnings == their_warnings


def test_a_metric_works_in_a_handler():
    engine = pytest.importorskip("ignite.engine").Engine(lambda _, batch: batch)
    handlers = importlib.import_module("monai.handlers")
    handlers.IgniteMetricHandler(ours.HausdorffDistanceMetric(percentile=95)).attach(engine, "ours")
    handlers.HausdorffDistance(percentile=95).attach(engine, "theirs")
    state = engine.run([[list(batch[1:]) for batch in one_hot_batches(seed)] for seed in (0, 1)])
    assert state.metrics["ours"] == pytest.approx(state.metrics["theirs"], rel=1e-6)
    assert_same(state.metric_details["ours"], state.metric_details["theirs"], "cpu")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        (HAUSDORFF, {"distance_metric": "taxicab"}, "distance_metric is 'taxicab'; give 'euclidean'"),
        (AVERAGE, {"distance_metric": "chessboard"}, "distance_metric is 'chessboard'"),
        (DICE, {"distance_metric": "taxicab", "class_thresholds": [1, 1]}, "distance_metric is 'taxicab'"),
        (HAUSDORFF, {"percentile": 101}, "percentile is 101; give 0 to 100"),
        (HAUSDORFF, {"spacing": (1, 1)}, "spacing"),
        (HAUSDORFF, {"spacing": (1, 0, 1)}, "spacing has 0.0; give finite, positive numbers"),
        (HAUSDORFF, {"y": torch.ones(2, 3, 9, 10, 1)}, r"y_pred has the shape \(2, 3, 9, 10, 11\), and y \(2, 3, 9"),
        (AVERAGE, {"y": torch.ones(2, 3)}, r"y has the shape \(2, 3\); give \(batch, classes"),
        (DICE, {"class_thresholds": [1]}, "class_thresholds has 1 numbers; give one for each of the 2 classes"),
        (DICE, {"class_thresholds": [1, -1]}, "class_thresholds has -1.0"),
        (DICE, {"class_thresholds": [np.nan, 1]}, "class_thresholds has nan"),
        (DICE, {"class_thresholds": [1, 1], "y": np.ones((2, 3, 9, 10, 11))}, "y is a ndarray; give a PyTorch tensor"),
    ],
)
def test_bad_arguments_are_named(name, options, words):
    y_pred, y = one_hot_batches()
    with pytest.raises(ValueError, match=words):
        getattr(ours, name)(**{"y_pred": y_pred, "y": y} | options)


def test_a_metric_refuses_another_distance_when_it_is_made():
    for make in (ours.HausdorffDistanceMetric, ours.SurfaceDistanceMetric):
        with pytest.raises(ValueError, match="distance_metric is 'taxicab'"):
            make(distance_metric="taxicab")
    with pytest.raises(ValueError, match="distance_metric is 'taxicab'"):
        ours.SurfaceDiceMetric([1], distance_metric="taxicab")


@pytest.mark.parametrize("name", ["HausdorffDTLoss", "LogHausdorffDTLoss"])
@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"softmax": True}, lambda y: y),
        ({"sigmoid": True, "include_background": True, "reduction": "none"}, lambda y: 0.9 * y + 0.025),
        ({"softmax": True, "to_onehot_y": True, "alpha": 1.5, "reduction": "sum"}, lambda y: y.argmax(1, keepdim=True)),
        ({"other_act": torch.tanh, "batch": True, "reduction": "none"}, lambda y: y.to(torch.uint8)),
        ({"softmax": True}, lambda y: monai.data.MetaTensor(y, affine=np.diag([0.7, 0.7, 2.5, 1]))),
        ({"sigmoid": True, "include_background": True}, lambda y: torch.ones_like(y, dtype=torch.float64)),
    ],
    ids=["one-hot", "smoothed", "indices", "integers", "MetaTensor", "full"],
)
def test_the_losses_and_their_gradients(device, name, options, change):
    def step(kind, device, scores, y):
        logits = (4 * scores - 2).to(device).requires_grad_()
        loss = kind(**options)(logits, change(y.to(device)))
        return loss, torch.autograd.grad(loss.sum(), logits)[0]

    for shape in ((2, 3, 9, 10, 11), (2, 3, 12, 13), (2, 3, 1, 12, 13)):
        pair = one_hot_batches(shape=shape)
        found, expected = step(getattr(ours, name), device, *pair), step(model(name), "cpu", *pair)
        # The GPU's activations and sums round in their own way.
        precision = 1e-6 if device == "cpu" else 1e-5
        assert_same(found[0], expected[0], device, precision)
        assert_allclose(found[1].cpu(), expected[1], rtol=precision, atol=precision * float(expected[1].abs().max()))


@pytest.mark.parametrize("rank", [2, 3])
def test_the_distance_transform(device, rank):
    for seed in cases(20):
        rng = np.random.default_rng([seed, rank])
        shape, spacing = random_grid(rng, rank)
        image = np.array([random_mask(rng, shape) for _ in range(3)]) * np.float32(0.3)
        image[2] += seed % 2  # This channel has no zero.
        sampling = [spacing, None, spacing[0]][seed % 3]
        for kind in (torch.tensor, monai.data.MetaTensor):
            found = ours.distance_transform_edt(kind(image).to(device), sampling, True, True, float64_distances=True)
            expected = model("distance_transform_edt")(kind(image), sampling, True, True)
            assert type(found) is type(expected)
            assert_same(found[0], expected[0], device, 1e-12)
            assert (type(found[1]), found[1].dtype) == (type(expected[1]), expected[1].dtype)
            assert found[1].is_contiguous()
        for channel, indices in enumerate(found[1].as_tensor().cpu().numpy()):
            if image[channel].all():
                assert_array_equal(indices, expected[1][channel].numpy(), strict=True)
            else:
                assert_lead_to_zeros(indices, image[channel], expected[0][channel].numpy(), sampling)


def test_the_distance_transforms_other_forms(device):
    image = np.array([[[0, 1, 1], [1, 1, 1]], [[1, 1, 1], [1, 1, 1]]])  # No two zeros are equally near.
    distances, indices = model("distance_transform_edt")(image, [3, 2], return_indices=True)
    assert_allclose(ours.distance_transform_edt(image, [3, 2]), distances, strict=True)
    assert_array_equal(ours.distance_transform_edt(image, [3, 2], False, True), indices, strict=True)

    tensor = torch.tensor(image, device=device)
    found = ours.distance_transform_edt(tensor, [3, 2], block_params=(1, 1, 2))
    assert_same(found, torch.tensor(distances, dtype=torch.float64 if device == "cpu" else torch.float32), device)

    outputs = [torch.zeros_like(found), torch.zeros(indices.shape, dtype=torch.int32, device=device)]
    given = [output.numpy() for output in outputs] if device == "cpu" else outputs
    assert ours.distance_transform_edt(tensor, [3, 2], True, True, *given) is None
    assert_allclose(outputs[0].cpu(), distances, rtol=1e-6)
    assert_array_equal(outputs[1].cpu(), indices)

    assert ours.distance_transform_edt(tensor[:, :0]).shape == (2, 0, 3)
    with pytest.raises(TypeError, match="indices is a list; give a PyTorch tensor or a NumPy array"):
        ours.distance_transform_edt(tensor, return_indices=True, indices=[])
    for arguments in ([image[0]], [image, None, False, False]):
        for function in (ours.distance_transform_edt, model("distance_transform_edt")):
            with pytest.raises(RuntimeError):
                function(*arguments)


def test_the_examples_hold():
    check_examples(ours, "")
    names = snippet("docs/drop-ins.md", "dropin.monai import")
    expected = monai.metrics.compute_hausdorff_distance(
        names["y_pred"], names["y"], percentile=95, spacing=(0.7, 0.7, 2.5)
    )
    assert names["hd95"] == pytest.approx(expected.mean().item(), rel=1e-6)
