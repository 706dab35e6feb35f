"""The module Segment Distances and its panel. It also registers the Segment Editor's effect."""

from pathlib import Path
from typing import Any

import qt
import slicer
from SegmentDistancesLib import settings
from SegmentDistancesWidgets import ApplyButton, Form
from slicer.ScriptedLoadableModule import ScriptedLoadableModule, ScriptedLoadableModuleWidget


class SegmentDistances(ScriptedLoadableModule):
    def __init__(self, parent: Any) -> None:
        super().__init__(parent)
        parent.title = "Segment Distances"
        parent.categories = ["Quantification"]
        parent.dependencies = ["Segmentations", "Tables"]
        parent.contributors = ["The GPUDistance developers"]
        parent.helpText = (
            "Makes exact distance and thickness maps of segments, and tables of surface metrics and of clearances. "
            "Lengths are millimetres after the parent transforms. For margins, see GPU Margin in the Segment Editor."
        )
        parent.acknowledgementText = "It runs on the Python package gpudistance, which has the Apache 2.0 licence."
        slicer.app.connect("startupCompleted()", self.registerEditorEffect)

    def registerEditorEffect(self) -> None:
        import qSlicerSegmentationsEditorEffectsPythonQt as effects

        effect = effects.qSlicerSegmentEditorScriptedEffect(None)
        effect.setPythonSource((Path(__file__).parent / "SegmentEditorGPUMarginLib/SegmentEditorEffect.py").as_posix())
        effect.self().register()


class SegmentDistancesWidget(ScriptedLoadableModuleWidget):
    def setup(self) -> None:
        super().setup()
        self._panel = qt.QWidget()
        layout = qt.QFormLayout(self._panel)
        self.layout.addWidget(self._panel)
        self.layout.addStretch(1)

        self._first, self._second = slicer.qMRMLSegmentSelectorWidget(), slicer.qMRMLSegmentSelectorWidget()
        self._volume, self._table = _output_selector("vtkMRMLScalarVolumeNode"), _output_selector("vtkMRMLTableNode")
        self._first.setToolTip("What to map, the reference of the metrics, or the segment to measure clearances from.")
        self._second.setToolTip("The prediction to score, or the segments to measure clearances to.")
        layout.addRow("Input:", self._first)
        layout.addRow("Against:", self._second)
        self._form = Form(layout, settings.MODULE, self._update)
        layout.addRow("Output map:", self._volume)
        layout.addRow("Output table:", self._table)
        for selector in (self._first, self._second, self._volume, self._table):
            selector.setMRMLScene(slicer.mrmlScene)
        self._button = ApplyButton(layout, self.onApply)
        self._update()

    def _makes_table(self) -> bool:
        return self._form.values()["Task"] in settings.TABLES

    def _update(self) -> None:
        self._form.show(self._form.values())
        self._second.setEnabled(self._makes_table())
        self._table.setEnabled(self._makes_table())
        self._volume.setEnabled(not self._makes_table())

    def onApply(self) -> None:
        self._button.run(self._apply)

    def _apply(self) -> None:
        values, selector = self._form.values(), self._table if self._makes_table() else self._volume
        first, second = ((one.currentNode(), one.currentSegmentID()) for one in (self._first, self._second))
        output = settings.apply_module(first, second, selector.currentNode(), values)
        selector.setCurrentNode(output)
        if self._makes_table():
            layouts, application = slicer.app.layoutManager(), slicer.app.applicationLogic()
            layouts.setLayout(slicer.modules.tables.logic().GetLayoutWithTable(layouts.layout))
            application.GetSelectionNode().SetActiveTableID(output.GetID())
            application.PropagateTableSelection()
        else:
            output.CreateDefaultDisplayNodes()
            slicer.util.setSliceViewerLayers(foreground=output, foregroundOpacity=0.5)


def _output_selector(node_class: str) -> Any:
    """It starts at none, so that Apply overwrites only a node that the user has chosen or that it has made itself."""
    selector = slicer.qMRMLNodeComboBox()
    selector.nodeTypes = [node_class]
    selector.showChildNodeTypes = False
    selector.noneEnabled = True
    selector.noneDisplay = "Create new"
    selector.renameEnabled = True
    return selector
