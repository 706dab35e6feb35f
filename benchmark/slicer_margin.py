"""3D Slicer's own Margin effect without its panel, which needs Qt. The extension's tests use it too."""

from typing import Any

import slicer
from vtkmodules.vtkImagingCore import vtkImageThreshold


def _binary(image: Any, *, inverted: bool) -> Any:
    threshold = vtkImageThreshold()
    threshold.SetInputData(image)
    threshold.ThresholdByLower(0)
    threshold.SetInValue(int(inverted))
    threshold.SetOutValue(int(not inverted))
    threshold.Update()
    return threshold.GetOutput()


def slicers_margin(editor: Any, mm: float) -> None:
    """Takes the effect's steps on a vtkSlicerSegmentEditorLogic. It shrinks a segment by growing all the rest."""
    editor.SaveStateForUndo()
    editor.ResetModifierLabelmapToDefault()
    editor.UpdateSelectedSegmentLabelmap()
    margin = slicer.vtkITKImageMargin()
    margin.SetInputData(_binary(editor.GetSelectedSegmentLabelmap(), inverted=mm < 0))
    margin.CalculateMarginInMMOn()
    margin.SetOuterMarginMM(abs(mm))
    margin.Update()
    modifier = editor.GetModifierLabelmap()
    modifier.ShallowCopy(margin.GetOutput() if mm >= 0 else _binary(margin.GetOutput(), inverted=True))
    node, segment = editor.GetSegmentationNode(), editor.GetCurrentSegmentID()
    editor.ModifySegmentByLabelmap(node, segment, modifier, editor.ModificationModeSet, True, False)
