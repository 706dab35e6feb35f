"""The docstrings' examples, the manual's snippets, and what the package says about itself."""

import doctest
import re
import sys
from importlib import metadata, resources

import gpudistance
import pytest
from numpy.testing import assert_allclose
from oracles import scipy_figures
from routes import ROOT, need_command
from scipy import ndimage

PAGES = ["python", "pytorch", "drop-ins", "dask", "itk-python", "margins", "metrics", "shape"]
# This block needs ITK's SWIG wrapping, so test/wrapping/itk/test_itk_manual.py runs it.
NEEDS_WRAPPING = "itk.ImageToDeviceImageFilter"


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


def examples(page):
    """Each example is a list of the page's blocks of Python, each with the output that the page shows under it.

    A block that begins with an import starts an example, and any other block continues the example before it.
    """
    found = []
    text = (ROOT / page).read_text(encoding="utf-8")
    for code, output in re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", text, re.DOTALL):
        if not found or code.startswith(("import ", "from ")):
            found.append([])
        if NEEDS_WRAPPING not in code:
            found[-1].append((code, output))
    return found


def snippet(page, words):
    """Runs the page's one example that has these words, and gives its names."""
    (code,) = (code for code in ("".join(code for code, _ in blocks) for blocks in examples(page)) if words in code)
    names = {}
    exec(code, names)
    return names


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "example",
    [
        pytest.param(example, id=f"{page}-{number}")
        for page in PAGES
        for number, example in enumerate(examples(f"docs/{page}.md"), 1)
    ],
)
def test_each_example_prints_what_its_page_shows(example, tmp_path, monkeypatch, capsys):
    whole = "".join(code for code, _ in example)
    for module in re.findall(r"^(?:import|from) (?!gpudistance)(\w+)", whole, re.MULTILINE):
        pytest.importorskip(module)
    if "monai" in whole:
        pytest.importorskip("monai")
    if "gpudistance.compare(" in whole:
        need_command(monkeypatch)
    if "torch.cuda" in whole and not gpudistance.backends()["cuda"]["usable"]:
        monkeypatch.setattr(sys.modules["torch"].cuda, "is_available", lambda: False)
    monkeypatch.chdir(tmp_path)
    capsys.readouterr()

    names = {}
    for code, output in example:
        exec(code, names)
        assert capsys.readouterr().out == output, code


@pytest.mark.parametrize("name", sorted(set(gpudistance.__all__) - {"CompareError"}))
def test_each_function_has_a_worked_call(name):
    blocks = [block for page in [*PAGES, "clearance"] for example in examples(f"docs/{page}.md") for block in example]
    assert any(re.search(rf"\b{name}\(", code) for code, _ in blocks)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_first_snippet(page):
    names = snippet(page, "import distance_transform_edt")
    assert_allclose(names["depth"], ndimage.distance_transform_edt(names["mask"], (2.5, 0.7, 0.7)), rtol=1e-14)


def test_the_snippet_with_a_nibabel_image():
    pytest.importorskip("nibabel")
    assert snippet("docs/python.md", "surface_distances(image")["hausdorff"] == 10


def test_the_worked_margin_is_scipys():
    names = snippet("docs/margins.md", "shrunk =")
    mask, spacing = names["tumour"] == 1, names["spacing"]
    assert (names["grown"] == (ndimage.distance_transform_edt(~mask, spacing) <= 5)).all()
    assert (names["shrunk"] == (ndimage.distance_transform_edt(mask, spacing) > 5)).all()


def test_the_worked_scores_are_scipys():
    names = snippet("docs/metrics.md", "organ = rows[1]")
    masks = [names[image] == 1 for image in ("reference", "prediction")]
    expected = scipy_figures(*masks, names["spacing"], tolerance=1)
    assert {name: names["organ"][name] for name in expected} == pytest.approx(expected)
