"""Under the stage: where we are, what just happened, and its arithmetic."""

from collections import OrderedDict
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolTip

from algorithms.core.messages import msg
from visualiser.figures.marks import ACCENT, INK, MUTED, Stroke
from visualiser.layers.easel import Easel, line_height
from visualiser.layers.formula import draw_formula, typeset
from visualiser.panels.paragraph import Paragraph
from visualiser.panels.speech import announce
from visualiser.panels.widgets import Painted
from visualiser.playback.background import Background, Job, at_once
from visualiser.playback.position import Position
from visualiser.theme import Skin

if TYPE_CHECKING:
    from visualiser.guide.entries import Term
    from visualiser.guide.finding import Mention

MARGIN, CRUMBS, FORMULA = 30, 36, 64
# Typesetting takes longer than a step does, so it waits for a pause between steps. So do the
# glossary's links, and the screen reader.
PAUSE_MS = 35
FORMULAS_KEPT = 200


class Caption(Painted):
    crumb_clicked = Signal(object)
    term_clicked = Signal(str)

    def __init__(self, skin: Skin, background: Background) -> None:
        super().__init__(skin)
        self._background = background
        self.position: Position | None = None
        self.text = ""
        self.crumbs: list[str] = []
        self.formula: QSvgRenderer | None = None
        self.has_links = True
        self._has_formula, self._lines = True, 2
        self._paragraph: Paragraph | None = None
        # None until the pause after a step.
        self._mentions: list[Mention] | None = None
        self._crumb_ends: list[float] = []
        self._typeset: OrderedDict[tuple[str, str], QSvgRenderer] = OrderedDict()
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._use_pause)
        self.setMouseTracking(True)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        theme = self.skin.theme
        lines = self._lines * line_height("caption", theme) + theme.px(CRUMBS + 8)
        self.setFixedHeight(round(lines) + theme.px(FORMULA) * self._has_formula)
        self._paragraph = None
        self._timer.start()

    def show_formulas(self, on: bool) -> None:
        self._has_formula = on
        self._restyle()

    def set_lines(self, count: int) -> None:
        """How many it has room for at full size. A longer text shrinks."""
        self._lines = count
        self._restyle()

    @property
    def terms(self) -> list[str]:
        """The ids of the glossary's terms in the text, in order."""
        return [mention.term.id for mention in self._find_mentions()]

    def present(self, position: Position) -> None:
        if position is self.position:
            return
        self._paragraph = self._mentions = None
        self.position, self.text, self.formula = position, str(position.step.text), None
        self.crumbs = [str(own.step.title) for own in position.chain]
        if position.outer is not None and getattr(position.steps, "finished", True):
            count = {"number": position.index + 1, "count": len(position.steps)}
            self.crumbs[-1] = str(
                msg("{title} ({number} of {count})", title=self.crumbs[-1], **count)
            )
        self.setAccessibleName(self.text)
        self._background.cancel(self)
        self._timer.start()
        self.update()

    def finish(self) -> None:
        """Returns when the formula is typeset, and the terms are found."""
        if self._timer.isActive():
            self._use_pause()
        self._background.finish(self)

    def _use_pause(self) -> None:
        self._timer.stop()
        if self._mentions is None and self.position:
            announce(self, self.text)
            self._mentions = self._find_mentions()
            if self._mentions:
                self.update()
        self._start_formula()

    def _find_mentions(self) -> list[Mention]:
        from visualiser.guide.finding import mentions

        return mentions(self.text, self.position.run.algorithm.id) if self.position else []

    def _start_formula(self) -> None:
        self._background.cancel(self)
        latex = self.position.step.formula if self.position and self._has_formula else ""
        key = latex, self.skin.theme.hex(INK)
        if latex and key not in self._typeset:
            job = Job(at_once(partial(typeset, *key)), partial(self._keep, key))
            self._background.start(self, job, first=True)
        elif self._typeset.get(key) is not self.formula:
            self.formula = self._typeset.get(key)
            self.update()

    def _keep(self, key: tuple[str, str], svg: bytes) -> None:
        self._typeset[key] = self.formula = QSvgRenderer(QByteArray(svg))
        if len(self._typeset) > FORMULAS_KEPT:
            self._typeset.popitem(last=False)
        self.update()

    @property
    def paragraph(self) -> Paragraph:
        theme = self.skin.theme
        below = FORMULA * self._has_formula
        box = QRectF(self.rect()).adjusted(
            *(side * theme.scale for side in (MARGIN, CRUMBS, -MARGIN, -below))
        )
        if self._paragraph is None or self._paragraph.box != box:
            self._paragraph = Paragraph(self.text, box, "caption", theme)
        return self._paragraph

    @property
    def links(self) -> list[tuple[QRectF, Term]]:
        """What is underlined now. A term that runs over two lines has two places."""
        return [
            (place, term)
            for term, start, end in (self.has_links and self._mentions) or ()
            for place in self.paragraph.places(start, end)
        ]

    def draw(self, easel: Easel) -> None:
        unit, paragraph = easel.unit, self.paragraph
        left, width = paragraph.box.left(), paragraph.box.width()
        self._draw_crumbs(easel, left, width)
        paragraph.draw(easel)
        dotted = easel.pen(Stroke(MUTED, 1.8))
        dotted.setCapStyle(Qt.PenCapStyle.RoundCap)
        dotted.setDashPattern([0.01, 2.6])
        easel.painter.setPen(dotted)
        for place, _ in self.links:
            under = round(place.bottom() - unit) + 0.5
            easel.painter.drawLine(QPointF(place.left() + 1, under), QPointF(place.right(), under))
        top = paragraph.box.top() + paragraph.height
        if self.formula:
            draw_formula(
                easel, self.formula, QRectF(left, top, width, self.height() - top - 6 * unit)
            )

    def _draw_crumbs(self, easel: Easel, x: float, width: float) -> None:
        self._crumb_ends, y = [], (CRUMBS / 2 + 3) * easel.unit
        for depth, crumb in enumerate(self.crumbs, 1):
            is_last = depth == len(self.crumbs)
            kind, ink = ("strong", ACCENT) if is_last else ("small", MUTED)
            x += easel.write(crumb, x, y, kind, ink, room=width / len(self.crumbs))
            if not is_last:
                self._crumb_ends.append(x)
                easel.write("›", x + 11 * easel.unit, y, ink=MUTED, align=0.5)
                x += 22 * easel.unit

    def _crumb_at(self, event: QMouseEvent) -> Position | None:
        at = event.position()
        if self.position and at.y() < self.skin.theme.px(CRUMBS):
            for position, end in zip(self.position.chain, self._crumb_ends, strict=False):
                if at.x() <= end:
                    return position
        return None

    def _link_at(self, at: QPointF) -> tuple[QRectF, Term] | None:
        return next((link for link in self.links if link[0].contains(at)), None)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        if link := self._link_at(QPointF(event.pos())):
            place, term = link
            tip = f"<p><b>{escape(str(term.name))}</b><br>{escape(str(term.definition))}</p>"
            QToolTip.showText(event.globalPos(), tip, self, place.toAlignedRect())
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        is_link = self._crumb_at(event) or self._link_at(event.position())
        self.setCursor(shapes.PointingHandCursor if is_link else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if position := self._crumb_at(event):
            self.crumb_clicked.emit(position)
        elif event.button() == Qt.MouseButton.LeftButton and (
            link := self._link_at(event.position())
        ):
            self.term_clicked.emit(link[1].id)
