"""What the class sees on a second screen. It follows the teacher's window, and holds nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from visualiser.panels.style_sheet import dress
from visualiser.panels.widgets import column
from visualiser.theme import Skin, Theme, scale_for
from visualiser.workspace import Workspace


class Audience(QWidget):
    closed = Signal()

    def __init__(self, teacher: QWidget, theme: str, make: Callable[[Skin], Workspace]) -> None:
        super().__init__(teacher, Qt.WindowType.Window)
        self.setObjectName("page")
        self.setWindowTitle("Chalkstep")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        # The clicker works whichever window has the focus.
        self.addActions(teacher.actions())
        self.skin = Skin(Theme(theme), self)
        self.skin.whenever(lambda: dress(self, self.skin.theme), self)
        self.workspace = make(self.skin)
        self.setLayout(layout := column(self.workspace))
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)

    def fill(self, screen: QScreen) -> None:
        self.screen_name = screen.name()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self._fit()
        self.showFullScreen()

    def _fit(self) -> None:
        self.skin.wear(Theme(self.skin.theme.name, scale_for(self.width(), self.height(), True)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
