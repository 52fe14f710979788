"""A message that floats over the top of the window. It moves nothing, and blocks nothing."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from algorithms.core.messages import Text, msg
from visualiser.panels.speech import announce
from visualiser.panels.widgets import button, label, row, space, wear_icon
from visualiser.theme import Skin

NEWS_MS = 12_000


class Note(QFrame):
    def __init__(self, skin: Skin, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("note")
        self._skin, self._over = skin, parent
        self._label = label("", wrap=True)
        self._close = button("", "icon", lambda: self.say(None))
        self._close.setAccessibleName(str(msg("Close the note")))
        self._row = row(self._label, self._close)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True, interval=NEWS_MS)
        self._timer.timeout.connect(self._close.click)
        self.hide()

    @property
    def text(self) -> str:
        return self._label.text()

    def say(self, text: Text | None) -> None:
        """Of something that is amiss."""
        self._show(text, "note")

    def tell(self, text: Text) -> None:
        """Of something that went well. It goes away by itself."""
        self._show(text, "news")
        self._timer.start()

    def _show(self, text: Text | None, kind: str) -> None:
        self._timer.stop()
        if kind != self.objectName():
            self.setObjectName(kind)
            self.style().polish(self)
        self._label.setText("" if text is None else str(text)[:1000])
        self.setVisible(text is not None)
        self.place()
        announce(self, self.text)

    def place(self) -> None:
        if self.text:
            theme = self._skin.theme
            wear_icon(self._close, "close", self._skin, 18)
            space(self._row, self._skin, 8, (16, 10, 8, 10))
            width = min(theme.px(860), self._over.width() - 20)
            left = (self._over.width() - width) // 2
            self.setGeometry(
                left, theme.px(76), width, self._row.heightForWidth(width) + theme.px(8)
            )
            self.raise_()
