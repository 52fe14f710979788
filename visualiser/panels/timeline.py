"""The run from end to end, with its objective drawn along it. A second track holds finer steps."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from algorithms.core.arrays import Floats
from algorithms.core.messages import msg
from algorithms.core.run import Run
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED, PAPER, Stroke
from visualiser.layers.axes import round_numbers
from visualiser.layers.easel import Easel, polygon
from visualiser.layers.shapes import by_column
from visualiser.panels.widgets import Painted
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.scene import Address
from visualiser.theme import Skin
from visualiser.views.shared.charts import highest, objectives

# At a scale of 1, from the top: the curve's foot, the track, and the finer track or the numbers.
FOOT, TRACK, BELOW, HEIGHT = 36, 45, 67, 80
INSET = 14
# On the right: what the curve measures, and the count of steps.
WORDS = 136
MOST_TICKS, UNKNOWN_LENGTH = 50, 24


class Timeline(Painted):
    def __init__(self, skin: Skin, player: Player) -> None:
        super().__init__(skin)
        self._player = player
        self._held: Position | None = None
        # While a question is open, even the run's length would be a clue.
        self.is_concealed = False
        # Those of a lecture's page.
        self.stops: Sequence[Address] = ()
        self._still: tuple[object, QImage] | None = None
        self.setAccessibleName(str(msg("Timeline")))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        # How much of the top is cut off. A projector needs the room more than it needs the curve.
        self._cut = 0
        skin.whenever(self._fit, self)

    def show_curve(self, on: bool) -> None:
        self._cut = 0 if on else FOOT - 4
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.skin.theme.px(HEIGHT - self._cut))

    def x_of(self, index: float, count: int) -> float:
        inset = INSET * self.skin.theme.scale
        return inset + (self.width() - 2 * inset - WORDS * self.skin.theme.scale) * index / max(
            count - 1, 1
        )

    def draw(self, easel: Easel) -> None:
        position, unit = self._player.position, easel.unit
        if position is None:
            return
        top = position.chain[0]
        easel.painter.translate(0, -round(self._cut * unit))
        if self.is_concealed:
            self._draw_concealed(easel, top.index)
            return
        easel.painter.drawImage(0, 0, self._still_of(top.run))
        last = len(top.steps) - 1
        for index in {min(stop[0], last) % (last + 1) for stop in self.stops}:
            easel.dot(self.x_of(index, last + 1), TRACK * unit, 8, INK)
            easel.dot(self.x_of(index, last + 1), TRACK * unit, 5.5, PAPER)
        # Finer steps lead up to their parent, so they lie in the stretch before it.
        place, stretch = float(top.index), 1.0
        for inner in position.chain[1:]:
            stretch /= len(inner.steps)
            place -= stretch * (len(inner.steps) - 1 - inner.index)
        x = self._track(easel, place, len(top.steps), TRACK * unit, INK)
        if not self._cut:
            easel.fill(x - unit, 4 * unit, 2 * unit, FOOT * unit, easel.theme.colour(ACCENT))
        easel.dot(x, TRACK * unit, 5.5 if position.outer else 8.5, ACCENT)
        if position.outer:
            finer, below = len(position.steps), (TRACK + 10) * unit
            easel.fill(0, below, self.width(), HEIGHT * unit - below + 1, easel.theme.colour(PAPER))
            self._track(easel, finer - 1, finer, BELOW * unit, "rule")
            x = self._track(easel, position.index, finer, BELOW * unit, ACCENT)
            easel.dot(x, BELOW * unit, 8.5, ACCENT)
        count = msg("{step} of {last}", step=top.index, last=len(top.steps) - 1)
        count = count if top.run.finished else msg("{count}…", count=count)
        left = self.x_of(1, 2) + (INSET + 6) * unit
        easel.write(count, left, (HEIGHT - 22) * unit, "strong", room=self.width() - left)

    def _draw_concealed(self, easel: Easel, index: int) -> None:
        unit, y, right = easel.unit, TRACK * easel.unit, self.x_of(1, 2)
        x = self._track(easel, index, max(2 * index + 1, UNKNOWN_LENGTH), y, INK)
        easel.line(x, y, right, y, Stroke(FAINT, 2, dashed=True))
        easel.dot(x, y, 8.5, ACCENT)
        hidden = msg("The rest is hidden until you have answered.")
        easel.write(hidden, right, BELOW * unit, ink=MUTED, align=1, room=right)
        count, left = msg("{step} of ?", step=index), right + (INSET + 6) * unit
        easel.write(count, left, (HEIGHT - 22) * unit, "strong", room=self.width() - left)

    def _track(self, easel: Easel, place: float, count: int, y: float, ink: str) -> float:
        """Up to `place`, with a dot for each step if there are few."""
        start, x, thick = self.x_of(0, count), self.x_of(place, count), 4 * easel.unit
        easel.fill(start, y - thick / 2, x - start, thick, easel.theme.colour(ink))
        if count <= MOST_TICKS and place >= 0:
            xs = start + (self.x_of(1, count) - start) * np.arange(int(place) + 1)
            easel.dots(xs, y, 4, FAINT if ink == "rule" else ink)
        return x

    def _still_of(self, run: Run) -> QImage:
        """All that stays the same from one step to the next."""
        ratio, theme = self.devicePixelRatioF(), self.skin.theme
        key = (run, len(run), run.finished, self.size(), theme, ratio)
        if self._still is None or self._still[0] != key:
            image = QImage(
                QSize(self.width(), theme.px(HEIGHT)) * ratio, QImage.Format.Format_RGB32
            )
            image.setDevicePixelRatio(ratio)
            image.fill(theme.colour(PAPER))
            with QPainter(image) as painter:
                self._draw_still(Easel(painter, theme), run)
            self._still = key, image
        return self._still[1]

    def _draw_still(self, easel: Easel, run: Run) -> None:
        unit, count = easel.unit, len(run)
        if isinstance(run, Comparison):
            self._draw_parting(easel, run)
        elif not self._cut:
            self._draw_curve(easel, run)
        self._track(easel, count - 1, count, TRACK * unit, "rule")
        for index, text in round_numbers(0, count - 0.9, self.width() / (90 * unit), whole=True):
            x = min(self.x_of(index, count), self.x_of(1, 2) + INSET * unit - easel.width(text) / 2)
            easel.write(text, x, BELOW * unit, ink=MUTED, align=0.5)

    def _draw_parting(self, easel: Easel, run: Comparison) -> None:
        """One curve would leave it unclear whose it is, so the track shows where the two part."""
        if run.first_difference is not None and not self._cut:
            x, y = self.x_of(run.first_difference, len(run)), FOOT * 0.55 * easel.unit
            easel.line(x, y - 8 * easel.unit, x, TRACK * easel.unit, Stroke(MUTED, 1.5))
            is_late = x > self.x_of(1, 3)
            x += (-8 if is_late else 8) * easel.unit
            easel.write(msg("First difference"), x, y, ink=MUTED, align=is_late)

    def _draw_curve(self, easel: Easel, run: Run) -> None:
        values, foot = objectives(run), FOOT * easel.unit
        known = np.flatnonzero(np.isfinite(values))
        if len(known) > 1:
            left, right = self.x_of(0, 2), self.x_of(1, 2)
            xs: Floats = left + (right - left) * known / (len(values) - 1)
            ys: Floats = foot - np.maximum(values[known], 0) / (highest(values) or 1) * (
                foot - 4 * easel.unit
            )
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
        name, left = run.algorithm.objective(run), self.x_of(1, 2) + (INSET + 6) * easel.unit
        width = self.width() - left
        top = max(0, foot + 6 * easel.unit - easel.wrapped_height(name, width, "small"))
        easel.write_wrapped(name, QRectF(left, top, width, foot), "small", MUTED)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._player.position
        if position and not self.is_concealed and event.button() == Qt.MouseButton.LeftButton:
            is_finer = event.position().y() > self.skin.theme.px((TRACK + BELOW) / 2 - self._cut)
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
