"""The clearance filter's settings and rows."""

from __future__ import annotations

import itk
import numpy as np
import pytest
from itk_support import row


def test_one_image_gives_a_row_for_each_other_label(backend: int) -> None:
    image = row([1, 1, 2, 0, 0, 3])
    image.SetSpacing([2, 1])
    rows = itk.gpu_clearance_image_filter(image, Label=1, Backend=backend)
    assert [(one["label"], one["distance"]) for one in rows] == [(2, 0), (3, 6)]
    assert (rows[1]["index"], rows[1]["other_index"], rows[1]["signed_q50"]) == ((1.5, 0), (4.5, 0), 6)


def test_each_setting_reaches_a_second_image(backend: int) -> None:
    tumour, zone = row([0, 0, 0, 1, 1, 0, 0, 0, 0]), row([5, 0, *[300] * 6, 0], np.int16)
    made = itk.GPUClearanceImageFilter[type(tumour), type(zone)].New(tumour, zone, Backend=backend, Inside=True)
    assert made.GetMargin() is None
    made.SetMargin(2)
    made.SetOtherLabels(np.array([300]))
    made.SetQuantiles([1])
    assert (made.GetMargin(), made.GetOtherLabels(), tuple(made.GetQuantiles())) == (2, (300,), (1,))
    made.Update()
    (found,) = made.GetClearances()
    assert (found["signed_minimum"], found["signed_q100"], found["share_under_margin"]) == (1, 3, 0.5)
    assert made.GetClearanceOfLabel(300)["overlap_voxels"] == 2
    with pytest.raises(RuntimeError, match="label 5 has not been measured"):
        made.GetClearanceOfLabel(5)
