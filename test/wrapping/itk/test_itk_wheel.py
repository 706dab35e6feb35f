"""What the itk-gpudistance wheel adds to ITK's package."""

import re
import sys
from importlib import metadata
from pathlib import Path

import itk

WHEEL = metadata.distribution("itk-gpudistance")
FILES = [file for file in WHEEL.files if not file.parts[0].endswith(".dist-info")]


def test_the_filters_come_from_the_wheel():
    module = sys.modules[itk.GPUMarginImageFilter[itk.Image[itk.UC, 2], itk.Image[itk.UC, 2]].__module__]
    assert Path(module.__file__).resolve() in {Path(file.locate()).resolve() for file in FILES}


def test_the_wheel_replaces_no_file_of_itk():
    assert {file.parts[0] for file in FILES} == {"itk"}
    assert [file for file in FILES if not re.search("GPU|DeviceImage", file.name)] == []


def test_the_version_is_the_projects():
    project = (Path(__file__).resolve().parents[3] / "CMakeLists.txt").read_text(encoding="utf-8")
    assert f"project(GPUDistance VERSION {WHEEL.version} " in project
