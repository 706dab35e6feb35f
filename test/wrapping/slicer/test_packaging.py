"""The offer to install the package, and those checks of Slicer's Extensions Index that need no network."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from programs import ROOT
from SegmentDistancesLib import installation

FOLDER = ROOT / "wrapping" / "slicer"


def problem_with(site):
    """Asks a Python that has nothing else installed, so this also shows that the panels' fields need nothing."""
    code = "from SegmentDistancesLib import installation, settings; print(installation.problem())"
    environment = os.environ | {"PYTHONPATH": f"{site}{os.pathsep}{FOLDER / 'SegmentDistances'}"}
    return subprocess.check_output([sys.executable, "-BS", "-c", code], env=environment, text=True).strip()


def wheel_in(folder, name, version, code="", requires=()):
    path = folder / f"{name}-{version}-py3-none-any.whl"
    needs = "".join(f"Requires-Dist: {one}\n" for one in requires)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}/__init__.py", code)
        for file, text in {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"{name}-{version}.dist-info/{file}", text)
    return path


def test_the_chosen_wheel_is_installed_with_only_the_dependencies_that_are_missing(tmp_path, monkeypatch):
    """A folder stands in for PyPI. It has a newer NumPy, and someone else's package of our name."""
    index, files, environment = tmp_path / "index", tmp_path / "My files", tmp_path / "slicer"
    index.mkdir(), files.mkdir(), venv.create(environment)
    site = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    monkeypatch.syspath_prepend(site)
    monkeypatch.delenv("PYTHONPATH", raising=False)  # pip would find the real package there.

    def pip_install(arguments):
        command = [sys.executable, "-m", "pip", "--isolated", "--python", environment, "install"]
        subprocess.run([*command, "--no-index", "--find-links", index, *arguments], check=True)

    for name, version in (("numpy", "9.0"), ("tqdm", "4.67"), ("scipy", "1.0"), ("gpudistance", "9.0")):
        wheel_in(index, name, version)
    pip_install([wheel_in(files, "numpy", "2.0"), wheel_in(files, "gpudistance", "1.1.0")])
    assert "too old" in problem_with(site)
    requires = ["numpy>=1.24", "tqdm>=4.60", 'scipy; extra == "test"']
    installation.install(f' "{wheel_in(files, "gpudistance", "1.1.0", "clearance = None", requires)}" ', pip_install)
    assert problem_with(site) == ""
    assert {path.stem for path in site.glob("*.dist-info")} == {"gpudistance-1.1.0", "numpy-2.0", "tqdm-4.67"}


@pytest.mark.parametrize(("code", "words"), [("", "too old"), ("import absent", "cannot be loaded: No module")])
def test_a_package_that_cannot_be_used_is_named(tmp_path, code, words):
    assert "not installed" in problem_with(tmp_path)
    (tmp_path / "gpudistance.py").write_text(code)
    assert words in problem_with(tmp_path)
    assert installation.problem() == ""


def test_an_address_is_passed_on_whole_and_no_index_is_searched():
    address = "https://example.org/v1/gpudistance-1.1.0%2Bcpu-cp312-abi3-win_amd64.whl#sha256=00"
    calls = []
    installation.install(address, calls.append)
    assert {address, "--no-index"} <= set(calls[0]) and "gpudistance" not in " ".join(calls[1])


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("gpudistance", "no file"),
        ("--upgrade", "no file"),
        (__file__, "not a wheel"),
        ("http://example.org/gpudistance-1.1.0-py3-none-any.whl", "https://"),
        ("https://example.org/other-1.0-py3-none-any.whl", "not a wheel"),
        ("https://example.org/gpudistance-1.1.0.tar.gz", "not a wheel"),
    ],
)
def test_anything_but_our_wheel_is_refused(source, error):
    with pytest.raises(ValueError, match=error):
        installation.install(source, pytest.fail)


def test_the_folder_is_an_extension_of_its_own():
    (description,) = FOLDER.glob("*.json")
    entry, cmake = json.loads(description.read_text()), (FOLDER / "CMakeLists.txt").read_text()
    assert re.findall(r"project\((\w+)", cmake) == [description.stem]
    assert not description.stem.lower().startswith("slicer")
    assert re.fullmatch(rf"https://.+/Slicer{description.stem}\.git", entry["scm_url"])
    assert {"$schema", "category"} <= entry.keys()
    for name in ("ICONURL", "SCREENSHOTURLS"):
        (address,) = re.findall(rf'set\(EXTENSION_{name} "(https://\S+)"\)', cmake)
        assert Image.open(FOLDER / Path(address).name).format == "PNG"
    assert (FOLDER / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert "../" not in cmake + (FOLDER / "README.md").read_text()
