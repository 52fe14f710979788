"""The run from end to end, with its objective drawn along it. A second track holds finer steps."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from algorithms.core.messages import msg
from algorithms.core.run import Run
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED, PAPER, Stroke
from visualiser.layers.easel import Easel, polygon
from visualiser.layers.plot import round_numbers
from visualiser.layers.shapes import by_column
from visualiser.panels.widgets import Painted
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.theme import Skin
from visualiser.views.shared.charts import highest, objectives

# At a scale of 1, from the top: the curve's foot, the track, and the finer track or the numbers.
FOOT, TRACK, BELOW, HEIGHT = 36, 45, 67, 80
INSET = 14
MOST_TICKS = 50


class Timeline(Painted):
    def __init__(self, skin: Skin, player: Player) -> None:
        super().__init__(skin)
        self._player = player
        self._held: Position | None = None
        self._curve: tuple[object, QImage] | None = None
        self.setAccessibleName(str(msg("Timeline")))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        skin.whenever(lambda: self.setFixedHeight(skin.theme.px(HEIGHT)), self)

    def x_of(self, index: float, count: int) -> float:
        inset = INSET * self.skin.theme.scale
        return inset + (self.width() - 2 * inset) * index / max(count - 1, 1)

    def draw(self, easel: Easel) -> None:
        position, unit = self._player.position, easel.unit
        if position is None:
            return
        top = position.chain[0]
        easel.painter.drawImage(0, 0, self._curve_of(top.run))
        # Finer steps lead up to their parent, so they lie in the stretch before it.
        place, stretch = float(top.index), 1.0
        for inner in position.chain[1:]:
            stretch /= len(inner.steps)
            place -= stretch * (len(inner.steps) - 1 - inner.index)
        x = self._track(easel, place, len(top.steps), TRACK * unit, INK)
        easel.line(x, 4 * unit, x, TRACK * unit, Stroke(ACCENT, 1.5))
        easel.dot(x, TRACK * unit, 5.5 if position.outer else 8.5, ACCENT)
        if position.outer:
            x = self._track(easel, position.index, len(position.steps), BELOW * unit, ACCENT)
            easel.dot(x, BELOW * unit, 8.5, ACCENT)
            return
        last = len(top.steps) - 1
        for index, text in round_numbers(0, max(last, 1), self.width() / (80 * unit), whole=True):
            half = easel.width(text) / 2
            x = min(self.x_of(index, last + 1), self.width() - half)
            easel.write(text, x, BELOW * unit, ink=MUTED, align=0.5)

    def _track(self, easel: Easel, place: float, count: int, y: float, ink: str) -> float:
        start, x, thick = self.x_of(0, count), self.x_of(place, count), 4 * easel.unit
        easel.fill(
            start, y - thick / 2, self.width() - 2 * start, thick, easel.theme.colour("rule")
        )
        easel.fill(start, y - thick / 2, x - start, thick, easel.theme.colour(ink))
        for index in range(count * (count <= MOST_TICKS)):
            easel.dot(self.x_of(index, count), y, 4, ink if index <= place else FAINT)
        return x

    def _curve_of(self, run: Run) -> QImage:
        ratio, theme = self.devicePixelRatioF(), self.skin.theme
        key = (run, len(run), run.finished, self.width(), theme, ratio)
        if self._curve is None or self._curve[0] != key:
            image = QImage(
                round(self.width() * ratio),
                round(theme.px(FOOT + 1) * ratio),
                QImage.Format.Format_RGB32,
            )
            image.setDevicePixelRatio(ratio)
            image.fill(theme.colour(PAPER))
            with QPainter(image) as painter:
                self._draw_curve(Easel(painter, theme), run)
            self._curve = key, image
        return self._curve[1]

    def _draw_curve(self, easel: Easel, run: Run) -> None:
        values, foot = objectives(run), FOOT * easel.unit
        known = np.flatnonzero(np.isfinite(values))
        is_rising = False
        if len(known) > 1:
            left, right = self.x_of(0, 2), self.x_of(1, 2)
            xs = left + (right - left) * known / (len(values) - 1)
            ys = foot - np.maximum(values[known], 0) / (highest(values) or 1) * (
                foot - 4 * easel.unit
            )
            is_rising = bool(ys[-1] < ys[0])
            if len(xs) > self.width():
                xs, ys = by_column(xs, ys)
            easel.painter.setPen(Qt.PenStyle.NoPen)
            easel.painter.setBrush(easel.theme.colour(MUTED, 0.15))
            easel.smooth(False)
            easel.painter.drawPolygon(
                polygon(np.append(xs, xs[[-1, 0]]), np.append(ys, [foot, foot]))
            )
            easel.smooth(True)
            easel.polyline(xs, ys, Stroke(MUTED, 1))
        name = (
            run.algorithm.objective(run) if run.finished else msg("{n} steps so far…", n=len(run))
        )
        x = self.x_of(0 if is_rising else 1, 2)
        easel.write(
            name,
            x + (8 if is_rising else -8) * easel.unit,
            easel.height() / 2 + 1,
            ink=MUTED,
            align=not is_rising,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._player.position
        if position is not None and event.button() == Qt.MouseButton.LeftButton:
            is_finer = event.position().y() > (TRACK + BELOW) / 2 * self.skin.theme.scale
            self._held = position if is_finer else position.chain[0]
            self._player.pause()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (held := self._held) and self._player.position:
            left, right, last = self.x_of(0, 2), self.x_of(1, 2), len(held.steps) - 1
            index = round(min(max((event.position().x() - left) / (right - left), 0), 1) * last)
            position = Position(held.steps, index, held.outer)
            if position.address != self._player.position.address:
                self._player.jump(position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None
