"""What the glossary and the topics' cards share: a dialog for reading."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QScrollArea, QSizePolicy, QWidget

from algorithms.core.messages import Text
from visualiser.panels.widgets import label, space
from visualiser.playback.background import Background
from visualiser.theme import Skin

# At a scale of 1. At a projector's scale, this is nine tenths of the screen.
SIZE = QSize(1180, 660)


def prose(text: Text = "", kind: str = "prose") -> QLabel:
    made = label(text, kind, wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    # It takes the width that it is given, however long a word is.
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    made.setSizePolicy(policy)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    """It only has to scroll in a small window, or in a wordy language."""
    (inside := QWidget()).setObjectName("clear")
    inside.setLayout(layout)
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(inside)
    return area


class Reading(QDialog):
    def __init__(self, skin: Skin, parent: QWidget, title: Text) -> None:
        super().__init__(parent)
        self.skin, self.background = skin, Background(self)
        self._parent = parent
        self._spacings: list[tuple[QLayout, int, tuple[int, ...]]] = []
        self.setWindowTitle(str(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.finished.connect(self.background.close)

    def spaced(self, layout: QLayout, gap: int, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QLayout:
        self._spacings.append((layout, gap, margins))
        return layout

    def fill(self, layout: QLayout) -> None:
        self.setLayout(self.spaced(layout, 14, (28, 20, 28, 20)))
        self.skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        theme = self.skin.theme
        px, ink = theme.px, theme.hex
        self.setStyleSheet(f"""
            QLabel#prose {{ font-size: {px(20)}px; }}
            QLineEdit {{ font-size: {px(18)}px; }}
            QLabel#title {{ font-size: {px(30)}px; font-weight: 600; }}
            QLabel#section {{ font-size: {px(18)}px; font-weight: 600; color: {ink("accent")}; }}
            QListView {{ font-size: {px(17)}px; border-radius: {px(6)}px; outline: none; }}
            QListView:focus {{ border-color: {ink("accent")}; }}
            QListView::item {{ padding: {px(4)}px {px(6)}px; }}
            QListView::item:selected {{ background: {ink("ink")}; color: {ink("paper")}; }}
            QPushButton#main:focus {{ background: {ink("accent")}; }}
        """)
        for layout, gap, margins in self._spacings:
            space(layout, self.skin, gap, margins)
        self.resize((SIZE * theme.scale).boundedTo(self._parent.window().size()))
