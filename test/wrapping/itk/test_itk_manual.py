"""The manual's snippet for ITK's wrapping."""

import re
from pathlib import Path

import itk
import numpy as np

PAGE = Path(__file__).resolve().parents[3] / "docs" / "itk-python.md"


def test_the_snippet():
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    (code,) = (block for block in blocks if "itk.ImageToDeviceImageFilter" in block)
    names = {"itk": itk, "image": itk.image_from_array(np.array([[17, 0, 0, 0, 0, 0, 4]], "u1"))}
    exec(code, names)
    assert itk.array_from_image(names["signed"]).tolist() == [[-1, 1, 2, 3, 4, 5, 6]]
    assert itk.array_from_image(names["mask"]).tolist() == [[1, 1, 1, 0, 1, 1, 1]]
