"""Opens the class's window on another screen, and closes it if that screen goes."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import msg
from visualiser.audience import Audience
from visualiser.display import application
from visualiser.theme import Skin
from visualiser.workspace import Workspace


class SecondScreen(QObject):
    changed = Signal()
    noted = Signal(object)

    def __init__(self, window: QWidget, make: Callable[[Skin], Workspace]) -> None:
        super().__init__(window)
        self._window, self._make = window, make
        self.audience: Audience | None = None
        application().screenRemoved.connect(self._unplugged)

    def open(self, theme: str) -> bool:
        """False if there is only one screen."""
        here = self._window.screen()
        others = [own for own in QGuiApplication.screens() if own.geometry() != here.geometry()]
        if others and self.audience is None:
            self.audience = Audience(self._window, theme, self._make)
            self.audience.closed.connect(self.close)
            self.audience.fill(others[-1])
            self.changed.emit()
        return self.audience is not None

    def close(self) -> None:
        if audience := self.audience:
            self.audience = None
            audience.close()
            audience.deleteLater()
            self.changed.emit()

    def _unplugged(self, screen: QScreen) -> None:
        # With one screen left, the class's picture would cover the teacher's.
        is_last = len(QGuiApplication.screens()) < 2
        if self.audience and (is_last or screen.name() == self.audience.screen_name):
            self.close()
            self.noted.emit(msg("The second screen is gone. Press F5 to go on from this step."))
