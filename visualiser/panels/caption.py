"""Under the stage: where we are, what just happened, and its arithmetic."""

from collections import OrderedDict
from functools import partial

from PySide6.QtCore import QByteArray, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtSvg import QSvgRenderer

from algorithms.core.messages import msg
from visualiser.figures.marks import ACCENT, INK, MUTED
from visualiser.layers.easel import Easel, line_height
from visualiser.layers.formula import draw_formula, typeset
from visualiser.panels.widgets import Painted
from visualiser.playback.background import Background, Job, at_once
from visualiser.playback.position import Position
from visualiser.theme import Skin

MARGIN, CRUMBS, FORMULA = 30, 36, 64
# Typesetting takes longer than a step does, so it waits for a pause between steps.
PAUSE_MS = 35
FORMULAS_KEPT = 200


class Caption(Painted):
    crumb_clicked = Signal(object)

    def __init__(self, skin: Skin, background: Background) -> None:
        super().__init__(skin)
        self._background = background
        self.position: Position | None = None
        self.text = ""
        self.crumbs: list[str] = []
        self.formula: QSvgRenderer | None = None
        self._has_formula = True
        self._crumb_ends: list[float] = []
        self._typeset: OrderedDict[tuple[str, str], QSvgRenderer] = OrderedDict()
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._start_formula)
        self.setMouseTracking(True)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        theme = self.skin.theme
        lines = 2 * line_height("caption", theme) + theme.px(CRUMBS + 8)
        self.setFixedHeight(round(lines) + theme.px(FORMULA) * self._has_formula)
        self._timer.start()

    def show_formulas(self, on: bool) -> None:
        self._has_formula = on
        self._restyle()

    def present(self, position: Position) -> None:
        if position is self.position:
            return
        self.position, self.text, self.formula = position, str(position.step.text), None
        self.crumbs = [str(own.step.title) for own in position.chain]
        if position.outer is not None:
            count = {"number": position.index + 1, "count": len(position.steps)}
            self.crumbs[-1] = str(
                msg("{title} ({number} of {count})", title=self.crumbs[-1], **count)
            )
        self.setAccessibleName(self.text)
        self._background.cancel(self)
        self._timer.start()
        self.update()

    def finish(self) -> None:
        """Returns when the formula is typeset."""
        if self._timer.isActive():
            self._start_formula()
        self._background.finish(self)

    def _start_formula(self) -> None:
        self._timer.stop()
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

    def draw(self, easel: Easel) -> None:
        unit = easel.unit
        left, width = MARGIN * unit, self.width() - 2 * MARGIN * unit
        bottom = self.height() - FORMULA * unit * self._has_formula
        self._draw_crumbs(easel, left, width)
        box = QRectF(left, CRUMBS * unit, width, bottom - CRUMBS * unit)
        # Measuring costs as much as drawing. A letter is about half as wide as it is high.
        widths = len(self.text.encode("ascii", "xmlcharrefreplace")) * 0.58
        is_short = widths * easel.theme.font("caption").pixelSize() < 1.9 * width
        for size in (1.0, 0.92, 0.84, 0.74, 0.64):
            fitted = Easel(easel.painter, easel.theme.times(size))
            if is_short or fitted.wrapped_height(self.text, width, "caption") <= box.height():
                break
        top = box.top() + fitted.write_wrapped(self.text, box, "caption")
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

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._crumb_at(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if position := self._crumb_at(event):
            self.crumb_clicked.emit(position)
