"""Small widgets that the panels share. Each shows its text as text, never as markup."""

from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from algorithms.core.messages import Text
from visualiser.figures.marks import MUTED, PAPER
from visualiser.layers.easel import Easel, line_height
from visualiser.panels.icons import icon
from visualiser.theme import Skin

LONGEST_NAME = 40


def literal(text: Text, most: int = 200) -> str:
    """For a button or a menu, where & would mark a shortcut and a tab would start one."""
    plain = " ".join(str(text).split())
    return (plain if len(plain) <= most else plain[: most - 1] + "…").replace("&", "&&")


def set_tip(widget: QWidget | QAction, text: Text) -> None:
    widget.setToolTip(f"<p>{escape(str(text))}</p>" if str(text) else "")


def label(text: Text, kind: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(str(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setObjectName(kind)
    return made


def button(text: Text, kind: str = "", clicked: Callable[[], object] | None = None) -> QPushButton:
    made = QPushButton(literal(text), autoDefault=True)
    made.setObjectName(kind)
    made.setAccessibleName(str(text))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, text: Text | None = None, kind: str = "") -> QPushButton:
    made = button(action.text() if text is None else text, kind, action.trigger)
    made.setAccessibleName(action.text())
    made.setToolTip(action.toolTip())
    made.setCheckable(action.isCheckable())
    made.setChecked(action.isChecked())
    made.setEnabled(action.isEnabled())
    action.toggled.connect(made.setChecked)
    action.enabledChanged.connect(made.setEnabled)
    return made


def wear_icon(on: QPushButton, name: str, skin: Skin, size: int = 24) -> None:
    side = skin.theme.px(size)
    on.setIcon(icon(name, skin.theme, round(side * on.devicePixelRatioF())))
    on.setIconSize(QSize(side, side))


def icon_button(action: QAction, name: str, skin: Skin, size: int = 24) -> QPushButton:
    made = action_button(action, "", "icon")
    skin.whenever(lambda: wear_icon(made, name, skin, size), made)
    return made


def menu_button(
    name: Text, fill: Callable[[QMenu], None], skin: Skin, kind: str = ""
) -> QPushButton:
    """Its menu is filled each time that it opens, so it is never out of date."""
    made = button(name, kind)
    made.setAutoDefault(False)
    menu = QMenu(made, toolTipsVisible=True)
    menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    def refill() -> None:
        menu.clear()
        # Clearing leaves the submenus themselves behind.
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    made.setMenu(menu)
    if kind != "icon":
        # This puts the arrow after the text. `set_menu_text` keeps the text's own order.
        made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        skin.whenever(lambda: wear_icon(made, "down", skin, 16), made)
    return made


def set_menu_text(on: QPushButton, text: Text, most: int = LONGEST_NAME) -> None:
    on.setText(f"\N{LEFT-TO-RIGHT MARK}{literal(text, most)} \N{LEFT-TO-RIGHT MARK}")


def add_item(
    menu: QMenu, text: Text, chosen: Callable[[], object], checked: bool | None = None
) -> QAction:
    item = menu.addAction(literal(text, 70))
    item.setCheckable(checked is not None)
    item.setChecked(bool(checked))
    item.triggered.connect(lambda: chosen())
    return item


class _SelectsOnFocus(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(
            watched, QLineEdit | QAbstractSpinBox
        ):
            # After the click that brought the focus has placed its own cursor.
            QTimer.singleShot(0, watched, watched.selectAll)
        return False


def replace_on_typing(box: QLineEdit | QAbstractSpinBox) -> None:
    """Or a number typed after a click would be added to a word such as "none"."""
    box.installEventFilter(_SelectsOnFocus(box))


Part = QWidget | QLayout | int


def _filled(layout: QBoxLayout, parts: Iterable[Part]) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addStretch(part)


def row(*parts: Part) -> QHBoxLayout:
    """A number is a stretch of empty room."""
    _filled(layout := QHBoxLayout(), parts)
    return layout


def column(*parts: Part) -> QVBoxLayout:
    _filled(layout := QVBoxLayout(), parts)
    return layout


def space(layout: QLayout, skin: Skin, gap: int, margins: tuple[int, ...] = (0, 0, 0, 0)) -> None:
    """At a scale of 1: between the parts, and left, top, right and bottom."""
    layout.setSpacing(round(gap * skin.theme.scale))
    layout.setContentsMargins(*(round(side * skin.theme.scale) for side in margins))


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            # A box would hand in what was half typed, for a scene that has gone.
            for box in widget.findChildren(QLineEdit):
                box.setModified(False)
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


class Painted(QWidget):
    """A widget that draws all of itself."""

    ground = PAPER

    def __init__(self, skin: Skin) -> None:
        super().__init__()
        self.skin = skin
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        skin.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.exposed = event.region()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.skin.theme.colour(self.ground))
            self.draw(Easel(painter, self.skin.theme))

    def draw(self, easel: Easel) -> None:
        raise NotImplementedError


class Rule(Painted):
    ground = "rule"

    def __init__(self, skin: Skin, upright: bool = False) -> None:
        super().__init__(skin)
        (self.setFixedWidth if upright else self.setFixedHeight)(1)

    def draw(self, easel: Easel) -> None:
        pass


class Line(Painted):
    """Text that takes whatever width it is given, so it never moves its neighbours."""

    def __init__(self, skin: Skin, kind: str = "small", ink: str = MUTED, lines: int = 1) -> None:
        super().__init__(skin)
        self.text, self._kind, self._ink, self._lines = "", kind, ink, lines
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        skin.whenever(
            lambda: self.setFixedHeight(lines * round(line_height(kind, skin.theme)) + 2), self
        )

    def say(self, text: Text | None) -> None:
        if (text := "" if text is None else str(text)) != self.text:
            self.text = text
            self.setAccessibleName(text)
            set_tip(self, text)
            self.update()

    def draw(self, easel: Easel) -> None:
        kind, room, lines = self._kind, self.width() - 2, [self.text]
        # A list of facts is broken between two of them.
        facts = self.text.split(" · ")
        if self._lines > 1 and easel.width(self.text, kind) > room:
            fitting = [
                n for n in range(len(facts)) if easel.width(" · ".join(facts[:n]), kind) <= room
            ]
            cut = max(fitting[-1], 1) if fitting else 1
            lines = [" · ".join(part) for part in (facts[:cut], facts[cut:]) if part]
        for place, line in enumerate(lines):
            y = self.height() * (place + 0.5) / len(lines)
            easel.write(line, 0, y, kind, self._ink, room=room)
