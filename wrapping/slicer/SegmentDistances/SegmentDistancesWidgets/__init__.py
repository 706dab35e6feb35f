"""The Qt widgets that the module's panel and the effect's panel share."""

from collections.abc import Callable
from typing import Any

import qt
import slicer
from SegmentDistancesLib import installation, settings


class Form:
    """A row for each field, in a QFormLayout. It calls `on_change` when the user changes a value."""

    def __init__(self, layout: Any, fields: tuple[settings.Field, ...], on_change: Callable[[], None]) -> None:
        self._rows = [(field, qt.QLabel(f"{field.label}:"), self._widget(field, on_change)) for field in fields]
        for field, label, widget in self._rows:
            widget.setToolTip(field.help)
            layout.addRow(label, widget)
        self.show(settings.defaults(fields))

    @staticmethod
    def _widget(field: settings.Field, on_change: Callable[[], None]) -> Any:
        if isinstance(field.default, tuple):
            widget, signal = qt.QComboBox(), "currentIndexChanged(int)"
            widget.addItems(list(field.default))
        elif isinstance(field.default, bool):
            widget, signal = qt.QCheckBox(), "toggled(bool)"
        else:
            widget, signal = qt.QDoubleSpinBox(), "valueChanged(double)"
            widget.setDecimals(4)
            widget.setRange(0, 1000)
            widget.setSuffix(" mm")
            widget.setKeyboardTracking(False)  # Otherwise `show` would rewrite a number while it is being typed.
        widget.connect(signal, lambda _: on_change())
        return widget

    def values(self) -> dict[str, str]:
        found = {}
        for field, _, widget in self._rows:
            if isinstance(field.default, tuple):
                found[field.name] = widget.currentText
            else:
                found[field.name] = str(int(widget.checked) if isinstance(field.default, bool) else widget.value)
        return found

    def show(self, values: settings.Values) -> None:
        """Shows these values, and hides the fields that do not apply with them."""
        for field, label, widget in self._rows:
            was_blocked = widget.blockSignals(True)
            if isinstance(field.default, tuple):
                widget.setCurrentIndex(widget.findText(values[field.name]))
            elif isinstance(field.default, bool):
                widget.setChecked(values[field.name] == "1")
            else:
                widget.setValue(float(values[field.name]))
            widget.blockSignals(was_blocked)
            label.setVisible(field.applies(values))
            widget.setVisible(field.applies(values))


class ApplyButton:
    """A button, with room underneath for the warnings of its work."""

    def __init__(self, layout: Any, on_click: Callable[[], None]) -> None:
        self._button, self._status = qt.QPushButton("Apply"), qt.QLabel()
        self._status.setWordWrap(True)
        self._status.setTextFormat(qt.Qt.PlainText)
        self._button.connect("clicked()", on_click)
        layout.addRow(self._button)
        layout.addRow(self._status)

    def run(self, work: Callable[[], None]) -> None:
        self._status.setText("")
        if has_package():
            with slicer.util.tryWithErrorDisplay("GPUDistance could not do this:", waitCursor=True):
                self._status.setText(settings.report(work))


def has_package() -> bool:
    """Offers to install the package if it cannot be used. Returns whether it can be used now."""
    problem = installation.problem()
    if not problem:
        return True
    source = _ask_for_wheel(problem)
    if not source:
        return False
    with slicer.util.tryWithErrorDisplay(
        "The wheel, or a package that it needs, could not be installed:", waitCursor=True
    ):
        installation.install(source, slicer.util.pip_install)
    if problem := installation.problem():
        slicer.util.warningDisplay(f"The wheel is installed. Restart Slicer to load it, since for now:\n\n{problem}")
    return not problem


def _ask_for_wheel(problem: str) -> str:
    window, title = slicer.util.mainWindow(), "Install gpudistance"
    box = qt.QMessageBox(window)
    box.setWindowTitle(title)
    box.setText(f"{problem}\n\nIt has no release on PyPI. Install it into Slicer's Python from a wheel that you trust?")
    box.setInformativeText("The packages that it needs, such as tqdm, are downloaded from PyPI if Slicer lacks them.")
    from_file = box.addButton("Choose a file...", qt.QMessageBox.ActionRole)
    from_address = box.addButton("Enter an address...", qt.QMessageBox.ActionRole)
    box.addButton(qt.QMessageBox.Cancel)
    box.exec_()
    clicked = box.clickedButton()
    box.deleteLater()
    if clicked == from_file:
        return str(qt.QFileDialog.getOpenFileName(window, title, "", "Wheels (gpudistance-*.whl)"))
    if clicked == from_address:
        return str(qt.QInputDialog.getText(window, title, "The wheel's https:// address:"))
    return ""
