"""Tells of an unexpected error, with its details ready to copy."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from algorithms.core.messages import msg
from visualiser.panels.widgets import action_button, button, column, label, row, space
from visualiser.theme import Skin


class Mishap(QDialog):
    def __init__(self, skin: Skin, details: str, save: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Chalkstep")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName(str(msg("Details")))
        advice = msg(
            "This is a fault in Chalkstep, and not yours. You can go on, and Undo takes back the "
            "last change. Unsaved work has a spare copy, which is offered after a crash."
        )
        copy = button(
            msg("Copy the details"), "", lambda: QApplication.clipboard().setText(details)
        )
        saving, going_on = action_button(save), button(msg("Go on"), "main", self.accept)
        saving.clicked.connect(self.accept)
        layout = column(
            label(msg("Something went wrong"), "name"),
            label(advice, wrap=True),
            self.details,
            row(copy, 1, saving, going_on),
        )
        space(layout, skin, 12, (24, 20, 24, 20))
        self.setLayout(layout)
        self.resize(skin.theme.px(820), skin.theme.px(480))
        going_on.setFocus()
