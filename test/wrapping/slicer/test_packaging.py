"""The offer to install the package, and those checks of Slicer's Extensions Index that need no network."""

import json
import os
import re
import subprocess
import sys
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


def test_a_wheel_is_installed_without_its_dependencies(tmp_path):
    site, wheel = tmp_path / "site", tmp_path / "My files" / "gpudistance-1.1.0-py3-none-any.whl"
    wheel.parent.mkdir()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("gpudistance/__init__.py", "clearance = None")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: gpudistance\nVersion: 1.1.0\nRequires-Dist: numpy\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"gpudistance-1.1.0.dist-info/{name}", text)
    assert "not installed" in problem_with(site)
    arguments = installation.pip_arguments(f' "{wheel}" ')
    subprocess.run([sys.executable, "-m", "pip", "install", "--target", site, *arguments], check=True)
    assert problem_with(site) == "" and not (site / "numpy").exists()


@pytest.mark.parametrize(("code", "words"), [("", "too old"), ("import absent", "cannot be loaded: No module")])
def test_a_package_that_cannot_be_used_is_named(tmp_path, code, words):
    (tmp_path / "gpudistance.py").write_text(code)
    assert words in problem_with(tmp_path)
    assert installation.problem() == ""


def test_an_address_is_passed_on_whole_and_no_index_is_searched():
    address = "https://example.org/v1/gpudistance-1.1.0%2Bcpu-cp312-abi3-win_amd64.whl#sha256=00"
    assert {address, "--no-index"} <= set(installation.pip_arguments(address))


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
        installation.pip_arguments(source)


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
