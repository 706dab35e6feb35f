"""The docstrings' examples, the manual's snippets, and what the package says about itself."""

import doctest
import re
from importlib import metadata, resources

import gpudistance
import numpy as np
import pytest
from numpy.testing import assert_allclose
from routes import ROOT, Route
from scipy import ndimage


def check_examples(module, name):
    """In the docstring of that member, or else of the module itself."""
    examples = doctest.DocTestParser().get_doctest(getattr(module, name, module).__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize("name", ["gpudistance", *gpudistance.__all__])
def test_each_docstring_has_examples_that_hold(name):
    check_examples(gpudistance, name)


def test_the_version_is_the_projects():
    version = re.search(r"project\(GPUDistance VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert gpudistance.__version__ == metadata.version("gpudistance") == version


def test_numpy_is_the_only_dependency():
    required = [each for each in metadata.requires("gpudistance") if "extra" not in each]
    assert [re.match(r"\w+", each)[0] for each in required] == ["numpy"]


def test_the_types_are_installed():
    assert {"py.typed", "_engine.pyi"} <= {path.name for path in resources.files(gpudistance).iterdir()}


def snippet(page, words):
    """Runs the page's one block of Python that has these words, and gives its names."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    (code,) = (block for block in blocks if words in block)
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_first_snippet(page):
    names = snippet(page, "import distance_transform_edt")
    assert_allclose(names["depth"], ndimage.distance_transform_edt(names["mask"], (2.5, 0.7, 0.7)), rtol=1e-14)


@pytest.fixture(params=["torch-cpu", "torch-cuda"])
def batch(request):
    """Two items and three classes, of which one is absent from the first item."""
    route, rng = Route(request.param), np.random.default_rng(0)
    labels = ndimage.median_filter(rng.integers(0, 3, (2, 8, 9, 10)), (1, 3, 3, 3))
    labels[0][labels[0] == 2] = 0
    target = labels[:, None] == np.arange(3)[:, None, None, None]
    scores = np.exp(rng.normal(size=target.shape))
    return route, (scores / scores.sum(1, keepdims=True)).astype("f4"), target


def each_class(function, masks):
    return np.array([[function(mask) if 0 < mask.sum() < mask.size else 0.0 * mask for mask in item] for item in masks])


def test_the_boundary_loss(batch):
    route, probabilities, target = batch
    edt = ndimage.distance_transform_edt
    levels = each_class(lambda mask: edt(~mask) * ~mask - (edt(mask) - 1) * mask, target)
    tensor = route.put(probabilities).requires_grad_()
    loss = snippet("docs/python.md", "def boundary_loss")["boundary_loss"](tensor, route.put(target))
    loss.backward()
    assert_allclose(loss.item(), (probabilities * levels).mean(), rtol=1e-5)
    assert_allclose(route.get(tensor.grad), levels / levels.size, rtol=1e-5)


def test_the_hausdorff_loss(batch):
    route, probabilities, target = batch

    def squares(mask):
        return (ndimage.distance_transform_edt(mask, (2, 1, 1)) + ndimage.distance_transform_edt(~mask, (2, 1, 1))) ** 2

    weights = each_class(squares, target) + each_class(squares, probabilities > 0.5)
    tensor = route.put(probabilities).requires_grad_()
    loss = snippet("docs/python.md", "def hausdorff_loss")["hausdorff_loss"](tensor, route.put(target), (2, 1, 1))
    loss.backward()
    assert_allclose(loss.item(), ((probabilities - target) ** 2 * weights).mean(), rtol=1e-5)
    assert_allclose(route.get(tensor.grad), 2 * (probabilities - target) * weights / weights.size, rtol=1e-5)


@pytest.mark.filterwarnings("ignore")
def test_the_hausdorff_loss_is_monais_also_for_a_smoothed_target_with_a_spacing(batch):
    monai = pytest.importorskip("monai")
    route, probabilities, target = batch
    smoothed, affine = (0.9 * target + 0.025).astype("f4"), np.diag([0.7, 0.7, 2.5, 1])
    ours = snippet("docs/python.md", "def hausdorff_loss")["hausdorff_loss"](
        *(monai.data.MetaTensor(route.put(array), affine=affine) for array in (probabilities, smoothed))
    )
    theirs = monai.losses.HausdorffDTLoss(include_background=True)(*map(route.module.tensor, (probabilities, smoothed)))
    assert_allclose(ours.item(), theirs.item(), rtol=1e-5)


def test_the_snippet_with_a_nibabel_image():
    pytest.importorskip("nibabel")
    assert snippet("docs/python.md", "import nibabel")["hausdorff"] == 10
