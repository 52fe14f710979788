"""What the class sees on a second screen. It follows the teacher's window, and holds no work."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import msg
from visualiser.display import application
from visualiser.panels.style_sheet import dress
from visualiser.panels.widgets import column
from visualiser.playback.background import Background
from visualiser.playback.errands import Errands
from visualiser.theme import Skin, Theme, scale_for
from visualiser.workspace import Session, Workspace


class Audience(QWidget):
    closed = Signal()

    def __init__(
        self, leader: Workspace, skin: Skin, session: Session, errands: Errands, screen: QScreen
    ) -> None:
        super().__init__(leader.window(), Qt.WindowType.Window)
        self.setObjectName("page")
        self.setWindowTitle("Chalkstep")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        # The clicker works whichever window has the focus.
        self.addActions(list(session.actions.values()))
        self.screen_name, self._leader, self._teachers_skin = screen.name(), leader, skin
        self._skin = Skin(skin.theme, self)
        self._fit()
        self._skin.whenever(lambda: dress(self, self._skin.theme), self)
        errands.setParent(self)
        self.errands, self.workspace = errands, Workspace(self._skin, session, errands)
        self.workspace.mode = "slide"
        self.setLayout(layout := column(self.workspace))
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        skin.changed.connect(self._fit)
        leader.rearranged.connect(self._follow)
        session.editor.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.workspace.follow(self._leader)

    def _fit(self) -> None:
        scale = scale_for(self.width(), self.height(), projector=True)
        self._skin.wear(Theme(self._teachers_skin.theme.name, scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.errands.forget()
        self.closed.emit()


class SecondScreen(QObject):
    def __init__(self, skin: Skin, session: Session, background: Background) -> None:
        super().__init__(background)
        self._skin, self._session, self._background = skin, session, background
        self.audience: Audience | None = None
        application().screenRemoved.connect(self._unplugged)

    def open(self, leader: Workspace) -> bool:
        """False if there is only one screen. One that mirrors this one doesn't count."""
        here = leader.screen().geometry()
        others = [own for own in QGuiApplication.screens() if not own.geometry().intersects(here)]
        if others and self.audience is None:
            self._leader, errands = leader, Errands(self._background)
            self.audience = Audience(leader, self._skin, self._session, errands, others[-1])
            self.audience.closed.connect(self.close)
            self.audience.showFullScreen()
            self._tell_leader()
        return self.audience is not None

    def close(self) -> None:
        if audience := self.audience:
            self.audience = None
            audience.close()
            audience.deleteLater()
            self._tell_leader()

    def _tell_leader(self) -> None:
        self._leader.is_mirrored = is_open = self.audience is not None
        self._session.actions["notes"].setChecked(is_open)
        self._leader.arrange(self._leader.mode)
        self._leader.activateWindow()

    def _unplugged(self, screen: QScreen) -> None:
        # With one screen left, the class's picture would cover the teacher's.
        is_last = len(QGuiApplication.screens()) < 2
        if self.audience and (is_last or screen.name() == self.audience.screen_name):
            self.close()
            gone = msg("The second screen is gone. Press F5 to go on from this step.")
            self._session.editor.noted.emit(gone)
