"""The manual's script."""

import re

import numpy as np
from programs import ROOT
from pytest import approx
from scenes import crossings, distance_to, masks, segmentation
from slicer_app import volume_of
from slicer_samples import cube


def test_the_script_grows_a_tumour_and_measures_it(app):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/slicer.md").read_text("utf-8"), re.DOTALL)
    grid = np.diag([2.5, 2.5, 2.5, 1])
    names = {"chest": segmentation(app, {"tumour": cube((6, 8, 6)), "vessel": cube((17, 8, 6))}, grid=grid)}
    exec(code, names)
    tumour = masks(names["chest"], grid)["tumour"]
    assert tumour[6:11, 8:13, 6:15].all() and np.ptp(np.argwhere(tumour), axis=0).tolist() == [6, 4, 8]
    assert abs(volume_of(names["volume"])[0]) == approx(distance_to(crossings(tumour), grid), rel=1e-5)
    assert [(row["segment"], row["distance"]) for row in names["rows"]] == [("vessel", 10)]
