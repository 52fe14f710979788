"""What the user is pointing at, or asking about. All the figures share it."""

from PySide6.QtCore import QObject, Signal

from algorithms.core.arrays import Floats, Ints


class Focus(QObject):
    hover_changed = Signal()
    asked = Signal()
    # In a quiz: the row that was clicked and the place on the stage, each of which may be None.
    pointed = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.hovered: Ints | None = None
        # By its number in the source, so that it lasts into a run on fewer rows.
        self.source_row: int | None = None
        self.probe: Floats | None = None

    def hover(self, rows: Ints | None) -> None:
        if rows is not None or self.hovered is not None:
            self.hovered = rows
            self.hover_changed.emit()

    def ask(self, source_row: int | None = None, probe: Floats | None = None) -> None:
        self.source_row, self.probe = source_row, probe
        self.asked.emit()
