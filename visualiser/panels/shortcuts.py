"""The shortcut sheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from algorithms.core.messages import msg
from visualiser.actions import GROUPS, keys_of
from visualiser.panels.widgets import button, column, label, row, space
from visualiser.theme import Skin


class ShortcutSheet(QDialog):
    def __init__(self, skin: Skin, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(str(msg("Keyboard shortcuts")))
        halves = []
        for groups in (GROUPS[:1], GROUPS[1:3], GROUPS[3:]):
            halves.append(grid := QGridLayout())
            for title, actions in groups:
                grid.addWidget(label(title, "heading"), grid.rowCount(), 0, 1, 2)
                for action in (action for action in actions if action.keys):
                    line = grid.rowCount()
                    grid.addWidget(label(keys_of(action), "quiet"), line, 0)
                    grid.addWidget(label(action.label), line, 1)
            grid.setRowStretch(grid.rowCount(), 1)
            space(grid, skin, 7, (0, 0, 30, 0))
            grid.setHorizontalSpacing(skin.theme.px(18))
        layout = column(row(*halves), row(1, button(msg("Close"), "main", self.accept)))
        space(layout, skin, 10, (28, 16, 28, 22))
        self.setLayout(layout)
