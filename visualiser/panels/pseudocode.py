"""The pseudocode of the innermost run, with the current line marked."""

from PySide6.QtCore import QRectF

from algorithms.core.step import Line
from visualiser.figures.marks import ACCENT, INK, MUTED
from visualiser.layers.easel import Easel
from visualiser.panels.widgets import Painted
from visualiser.playback.position import Position
from visualiser.theme import Skin

PITCH, INDENT, NUMBERS = 28, 14, 34
# A very short pseudocode keeps this much room, so that stepping into another moves little.
LINES_KEPT = 6


class Pseudocode(Painted):
    def __init__(self, skin: Skin, ground: str) -> None:
        super().__init__(skin)
        self.ground = ground
        self.lines: list[Line] = []
        self.current: Line | None = None
        self._run: object = None
        skin.whenever(self._fit, self)

    def _fit(self) -> None:
        self.setFixedHeight(self.skin.theme.px(PITCH) * max(len(self.lines), LINES_KEPT))

    def present(self, position: Position) -> None:
        lines = self.lines if position.run is self._run else position.run.pseudocode
        self._run = position.run
        if (lines, position.step.line) != (self.lines, self.current):
            changed = (self.current, position.step.line) if lines == self.lines else None
            self.lines, self.current = lines, position.step.line
            self.setAccessibleName(str(self.current.text))
            if changed is None:
                self._fit()
                self.update()
            for index, line in enumerate(lines):
                if changed and line in changed:
                    self.update(self._band(index).toAlignedRect())

    def _band(self, index: int) -> QRectF:
        pitch = self.skin.theme.px(PITCH)
        return QRectF(0, index * pitch, self.width(), pitch)

    def draw(self, easel: Easel) -> None:
        unit = easel.unit
        for index, line in enumerate(self.lines):
            band, is_current = self._band(index), line is self.current
            if not self.exposed.intersects(band.toRect()):
                continue
            if is_current:
                easel.rounded(band, 6, easel.theme.colour(ACCENT, 0.16))
                easel.rounded(
                    QRectF(0, band.top(), 4 * unit, band.height()), 2, easel.theme.colour(ACCENT)
                )
            y, x = band.center().y(), (NUMBERS + INDENT * line.indent) * unit
            easel.write(str(index + 1), 12 * unit, y, ink=ACCENT if is_current else MUTED)
            kind, ink = ("strong", ACCENT) if is_current else ("small", INK)
            easel.write(line.text, x, y, kind, ink, room=self.width() - x)
