"""gpudistance.itk has the C++ filters' names, setters and defaults, and takes ITK's ways of making a filter."""

import math
import re

import numpy as np
import pytest
from lazy import FILTERS, MAP, MASK, filters, flat, itk, row
from routes import ROOT, run_python
from test_docs import check_examples, snippet

# A PyImageFilter has one output.
FURTHER_OUTPUTS = re.compile(r".*Compute(Distance|Index|Offset).*|Get(Distance|Index|Offset)Map")


def header(name):
    """The text of the C++ class and of our classes that it derives from, without comments."""
    text = re.sub(r"/\*.*?\*/", "", (ROOT / "include" / f"itk{name}.h").read_text(), flags=re.DOTALL)
    base = re.search(r": public (GPU\w+)<", text)
    return text + (header(base[1]) if base else "")


def methods_in_cxx(name):
    public = "".join(re.findall(r"^public:(.*?)^protected:", header(name), re.DOTALL | re.MULTILINE))
    found = set(re.findall(r"^  ((?:Set|Get|Clear)\w+)\(", public, re.MULTILINE))
    for macro, setting in re.findall(r"itk(Set|Get|Boolean)\w*Macro\((\w+)", public):
        found |= {setting + "On", setting + "Off"} if macro == "Boolean" else {macro + setting}
    return {method for method in found if not FURTHER_OUTPUTS.fullmatch(method)}


def defaults_in_cxx(name):
    plain = {"true": True, "false": False, "nullptr": 0, "": 0, "std::numeric_limits<double>::infinity()": math.inf}
    for kind, setting, value in re.findall(r"^  (\S+) m_(\w+)(?:\{ ?(.*?) ?\})?;", header(name), re.MULTILINE):
        if kind.startswith("std::optional"):
            yield setting, "auto" if setting == "Backend" else None
        elif kind in ("LabelsType", "MarginsType", "RadiiType"):
            yield setting, tuple(map(float, value.split()))
        elif kind == "LabelMarginsType":
            yield setting, {}
        elif kind.endswith("Enum"):
            yield setting, getattr(filters.GPUDistanceEnums, value.replace("Enum::", "_"))
        elif not FURTHER_OUTPUTS.fullmatch(setting):
            yield setting, plain[value] if value in plain else float(value)


@pytest.mark.parametrize("name", FILTERS)
def test_the_setters_and_getters_are_those_of_the_header(name):
    own = {method for method in dir(getattr(filters, name)) if re.fullmatch(r"(Set|Get|Clear)\w+|\w+(On|Off)", method)}
    assert own == methods_in_cxx(name)


@pytest.mark.parametrize("name", FILTERS)
def test_the_defaults_are_those_of_the_header(name, monkeypatch):
    monkeypatch.delenv("GPUDISTANCE_BACKEND", raising=False)
    made = getattr(filters, name).New(row([1], "f8"))
    getters = {method[3:] for method in methods_in_cxx(name) if method.startswith("Get")} - {"NameOfClass"}
    assert {setting: getattr(made, f"Get{setting}")() for setting in getters} == dict(defaults_in_cxx(name))
    gives_lengths = re.search(r"TOutputImage = \S+<TInputImage, float>", header(name))
    assert type(made.GetOutput()) is itk.Image[itk.F if gives_lengths else itk.D, 2]
    assert made.GetNameOfClass() == name


@pytest.mark.parametrize("enum", ["Backend", "Target", "Boundary"])
def test_the_enumerators_are_the_engines(enum):
    text = "".join(path.read_text() for path in (ROOT / "include" / "gpudistance").glob("*.h"))
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)
    names = re.findall(r"\w+", re.search(rf"enum class {enum}\b[^{{]*{{(.*?)}}", text, re.DOTALL)[1])
    assert {name for name in vars(filters.GPUDistanceEnums) if name.startswith(enum)} == {f"{enum}_{n}" for n in names}


def test_each_way_of_making_a_filter():
    kind, image = filters.GPUDistanceMapImageFilter, row([7, 0, 0, 9])
    source = itk.CastImageFilter[MASK, MASK].New(image, InPlace=False)
    bare = kind[MASK, MAP].New()
    bare.SetInput(source)
    bare.SetLabels(np.array([7]))
    for made in (
        bare,
        kind.New(image, Labels=[7]),
        kind.New(source, Labels=7),
        kind.New(Input=source, Labels={7}),
        kind.New(input=source.GetOutput(), labels=(7, 8), use_image_spacing=False),
        kind[MASK].New(image, Labels=[7], DistanceTo="Foreground"),
        kind.New(image, ttype=(MASK, MAP), Labels=[7], DistanceTo=filters.GPUDistanceEnums.Target_Foreground),
    ):
        assert flat(made) == [0, 1, 2, 3]
        assert type(made) is kind[MASK, MAP]
        assert isinstance(made, kind)
        assert isinstance(made, itk.ImageToImageFilter[MASK, MAP])


def test_filters_share_no_settings():
    one, other = (filters.GPUMarginImageFilter.New(row([1])) for _ in range(2))
    given = {1: 2}
    one.SetLabelMargins(given)
    given[2] = one.GetLabelMargins()[3] = other.GetLabelMargins()[4] = 5
    assert (one.GetLabelMargins(), other.GetLabelMargins()) == ({1: 2}, {})


def test_a_filter_prints_its_name_and_settings():
    text = str(filters.GPUOpeningImageFilter.New(row([1]), Radius=2))
    assert text.startswith("GPUOpeningImageFilter (")
    assert "\n  Radii: (2.0,)\n" in text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda kind: kind(), r"no constructor; call GPUMarginImageFilter.New\(\)"),
        (lambda kind: kind.New(), "needs an input, or the image types"),
        (lambda kind: kind.New(row([1]), 5), "2 inputs; give one, and the settings by keyword"),
        (lambda kind: kind.New(np.ones((2, 2), "u1")), r"is a numpy\.ndarray; .* an itk.Image .* of gpudistance"),
        (lambda kind: kind.New(row([1], "i4")), r"is itk.Image\[itk.SI,2\]; .*itk.SS, itk.UC or itk.US. Convert it"),
        (lambda kind: kind[MASK, MAP], r"output .* is itk.Image\[itk.F,2\]; give the input's, itk.Image\[itk.UC,2\]"),
        (lambda kind: kind[MASK, MASK, MAP], "3 image types"),
        (lambda _: filters.GPUDistanceMapImageFilter[MASK, itk.Image[itk.F, 3]], "with the input's dimension"),
    ],
)
def test_a_filter_that_cannot_be_made_says_why(make, message):
    with pytest.raises(TypeError, match=message):
        make(filters.GPUMarginImageFilter)


@pytest.mark.parametrize(
    ("setter", "value", "error", "message"),
    [
        ("SetBoundary", "edge", ValueError, "Boundary is 'edge'; give 'contour', 'between' or 'surface'"),
        ("SetMargin", "5", TypeError, "Margin is '5'; give a number"),
        ("SetMargins", {"x": 1}, TypeError, "Margins is a dict"),
        ("SetLabelMargins", [1, 2], TypeError, r"LabelMargins is \[1, 2\]; give a dict"),
        ("SetLabels", [1, 256], ValueError, "Labels has 256, which no uint8 pixel can hold; .* 0 to 255"),
        ("SetLabels", [1.5], ValueError, "Labels has 1.5"),
        ("SetBackgroundValue", math.nan, ValueError, "BackgroundValue has nan"),
        ("SetSampling", None, TypeError, "Sampling is None"),
        ("SetShell", "yes", TypeError, "Shell is 'yes'; give True or False"),
        ("SetDevice", -2, ValueError, "Device is -2"),
        ("SetGPUMemory", -1, ValueError, "GPUMemory is -1"),
    ],
)
def test_a_setter_refuses_a_bad_value_and_changes_nothing(setter, value, error, message):
    made = filters.GPUMarginImageFilter.New(row([1]))
    before = str(made)
    with pytest.raises(error, match=message):
        getattr(made, setter)(value)
    assert str(made) == before


def test_a_negative_maximum_distance_is_refused_by_its_setters_name():
    with pytest.raises(ValueError, match=r"MaximumDistance is -1\.0; give 0 or more"):
        filters.GPUDistanceMapImageFilter.New(row([1]), MaximumDistance=-1)


def test_itk_is_imported_only_on_request_and_its_absence_is_explained():
    code = """
        import sys
        assert "itk" not in sys.modules
        sys.modules["itk"] = None
        try:
            import gpudistance.itk
        except ImportError as error:
            print(error)
    """
    assert "needs ITK 5.4 or later: pip install" in run_python(code)


def test_the_docstrings_example():
    check_examples(filters, "gpudistance.itk")


def test_the_manuals_snippets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snippet("docs/itk-python.md", "ImageFileWriter")
    assert np.array_equal(np.ravel(itk.imread("near.nii.gz")), 2 * abs(np.arange(9) - 3) <= 5)
    names = snippet("docs/itk-python.md", "SetMargins")
    assert flat(names["grow"]) == [0, 1, 1, 1, 1, 1, 0]
    assert flat(names["depth"]) == [0, 1, 2, 3, 2, 1, 0]
    assert type(names["depth"].GetOutput()) is itk.Image[itk.D, 2]
