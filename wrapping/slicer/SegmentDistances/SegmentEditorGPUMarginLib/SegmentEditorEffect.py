"""The panel of the effect GPU Margin. Slicer runs it as a module named after its folder, so it is alone there."""

from pathlib import Path
from typing import Any

import qt
import slicer
from SegmentDistancesLib import settings
from SegmentDistancesWidgets import ApplyButton, Form
from SegmentEditorEffects import AbstractScriptedSegmentEditorEffect


class _Editor:
    """What `editing` needs of a vtkSlicerSegmentEditorLogic, on the methods that Slicer gives to an effect."""

    def __init__(self, effect: Any) -> None:
        self._effect, modes = effect, slicer.qSlicerSegmentEditorAbstractEffect
        self.GetSegmentEditorNode, self.SaveStateForUndo = effect.parameterSetNode, effect.saveStateForUndo
        self.ModificationModeSet, self.ModificationModeAdd = modes.ModificationModeSet, modes.ModificationModeAdd
        self.ModificationModeRemove = modes.ModificationModeRemove
        self.ModificationModeRemoveAll = modes.ModificationModeRemoveAll

    def GetReferenceImageGeometryString(self) -> Any:
        return slicer.vtkSegmentationConverter.SerializeImageGeometry(self._effect.referenceGeometryImage())

    def GetVisibleSegmentIDs(self) -> Any:
        return self.GetSegmentEditorNode().GetSegmentationNode().GetDisplayNode().GetVisibleSegmentIDs()

    def ModifySegmentByLabelmap(self, node: Any, segment: str, labelmap: Any, mode: Any, _: bool, bypass: bool) -> None:
        self._effect.modifySegmentByLabelmap(node, segment, labelmap, mode, bypass)


class SegmentEditorEffect(AbstractScriptedSegmentEditorEffect):
    def __init__(self, scriptedEffect: Any) -> None:
        scriptedEffect.name = "GPU Margin"
        super().__init__(scriptedEffect)

    def clone(self) -> Any:
        import qSlicerSegmentationsEditorEffectsPythonQt as effects

        cloned = effects.qSlicerSegmentEditorScriptedEffect(None)
        cloned.setPythonSource(Path(__file__).as_posix())
        return cloned

    def icon(self) -> Any:
        return qt.QIcon(str(Path(__file__).parents[1] / "Resources" / "Icons" / "SegmentDistances.png"))

    def helpText(self) -> str:
        return "Grow, shrink, hollow, open or close a segment by an exact distance, on the CPU or an NVIDIA GPU."

    def createCursor(self, widget: Any) -> Any:
        """The effect does nothing in the views, so they keep their cursor."""
        return slicer.util.mainWindow().cursor

    def setupOptionsFrame(self) -> None:
        self._panel = qt.QWidget()
        layout = qt.QFormLayout(self._panel)
        self.scriptedEffect.addOptionsWidget(self._panel)
        self._form = Form(layout, settings.EFFECT, self.updateMRMLFromGUI)
        self._button = ApplyButton(layout, self.onApply)

    def setMRMLDefaults(self) -> None:
        for name, value in settings.defaults(settings.EFFECT).items():
            self.scriptedEffect.setParameterDefault(name, value)

    def updateGUIFromMRML(self) -> None:
        self._form.show(self._values())

    def updateMRMLFromGUI(self) -> None:
        for name, value in self._form.values().items():
            self.scriptedEffect.setParameter(name, value)
        self.updateGUIFromMRML()

    def onApply(self) -> None:
        if self.scriptedEffect.confirmCurrentSegmentVisible():
            self._button.run(lambda: settings.apply_effect(_Editor(self.scriptedEffect), self._values()))

    def _values(self) -> dict[str, str]:
        defaults = settings.defaults(settings.EFFECT)
        return {name: self.scriptedEffect.parameter(name) or value for name, value in defaults.items()}
