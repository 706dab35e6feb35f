"""The docstrings' examples, the manual's snippets, and what the package says about itself."""

import doctest
import re
from importlib import metadata, resources

import gpudistance
import pytest
from numpy.testing import assert_allclose
from routes import ROOT
from scipy import ndimage


def check_examples(module, name):
    """In the docstring of that member, or else of the module itself."""
    examples = doctest.DocTestParser().get_doctest(getattr(module, name, module).__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize("name", ["gpudistance", *sorted(set(gpudistance.__all__) - {"compare", "CompareError"})])
def test_each_docstring_has_examples_that_hold(name):
    check_examples(gpudistance, name)


def test_the_version_is_the_projects():
    version = re.search(r"project\(GPUDistance VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert gpudistance.__version__ == metadata.version("gpudistance") == version


def test_numpy_and_tqdm_are_the_only_dependencies():
    required = [each for each in metadata.requires("gpudistance") if "extra" not in each]
    assert [re.match(r"\w+", each)[0] for each in required] == ["numpy", "tqdm"]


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


def test_the_snippet_with_a_nibabel_image():
    pytest.importorskip("nibabel")
    assert snippet("docs/python.md", "surface_distances(image")["hausdorff"] == 10
