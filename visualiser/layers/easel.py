"""A QPainter that speaks in the theme's inks and kinds of text, and takes numpy arrays."""

import math
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
)

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text
from visualiser.figures.marks import INK, Ink, Stroke
from visualiser.theme import Theme

# Past this many, segments are hairlines, which Qt draws ten times as fast.
MANY_SEGMENTS = 400
LONGEST_TEXT = 300
DASH, SPACE, LONGEST_DASHED = 8, 5, 20_000
VECTOR_ENGINES = (QPaintEngine.Type.SVG, QPaintEngine.Type.Pdf)


def _one_line(text: str) -> str:
    return " ".join(text[:LONGEST_TEXT].splitlines())


@lru_cache(maxsize=64)
def _metrics(kind: str, theme: Theme) -> QFontMetricsF:
    return QFontMetricsF(theme.font(kind))


@lru_cache(maxsize=4096)
def _width(text: str, kind: str, theme: Theme) -> float:
    return _metrics(kind, theme).horizontalAdvance(_one_line(text))


@lru_cache(maxsize=2048, typed=True)
def _lettering(text: str, kind: str, ink: Ink, theme: Theme, ratio: float) -> QPixmap:
    """Copying a word is several times as quick as setting it. It is never read as markup."""
    size = QSizeF(_width(text, kind, theme) + 3, line_height(kind, theme) + 3) * ratio
    pixmap = QPixmap(size.toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        Easel(painter, theme).set_text(text, 1, 1, kind, ink)
    return pixmap


@lru_cache(maxsize=256)
def line_height(kind: str, theme: Theme) -> float:
    return _metrics(kind, theme).height()


@lru_cache(maxsize=1024)
def _elided(text: str, kind: str, theme: Theme, room: int) -> str:
    return _metrics(kind, theme).elidedText(_one_line(text), Qt.TextElideMode.ElideRight, room)


def text_width(text: Text, kind: str, theme: Theme) -> float:
    return _width(str(text), kind, theme)


@cache
def _buffer(kind: type, fields: int) -> Any:
    from pyqtgraph.Qt.internals import PrimitiveArray

    return PrimitiveArray(kind, fields)


def primitives(kind: type, values: Floats) -> tuple[Any, ...]:
    """The lines of an array as Qt's own structs, for one call of a painter's `draw…` method."""
    array = _buffer(kind, values.shape[1])
    array.resize(len(values))
    array.ndarray()[:] = values
    return tuple(array.drawargs())


def polygon(xs: Floats, ys: Floats) -> QPolygonF:
    from pyqtgraph.functions import arrayToQPolygonF

    made: QPolygonF = arrayToQPolygonF(xs, ys)
    return made


@lru_cache(maxsize=32)
def _dot(radius: float, ink: Ink, theme: Theme, ratio: float) -> QPixmap:
    reach = math.ceil(radius * theme.scale) + 1
    pixmap = QPixmap(round(2 * reach * ratio), round(2 * reach * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        Easel(painter, theme).dot(reach, reach, radius, ink)
    return pixmap


class Easel:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme, self.unit = painter, theme, theme.scale
        # The screen's pixels for each of the painter's.
        self.ratio = round(painter.deviceTransform().m11(), 3)
        # An SVG or a PDF takes the shapes and the letters themselves, never their cached pixels.
        self.is_vector = painter.paintEngine().type() in VECTOR_ENGINES
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def width(self, text: Text, kind: str = "small") -> float:
        return _width(str(text), kind, self.theme)

    def height(self, kind: str = "small") -> float:
        return line_height(kind, self.theme)

    def write(
        self,
        text: Text,
        x: float,
        y: float,
        kind: str = "small",
        ink: Ink = INK,
        align: float = 0.0,
        room: float = np.inf,
    ) -> float:
        """One line, centred on `y`, with the share `align` of it left of `x`. Returns its width."""
        theme = self.theme
        width = _width(text := str(text), kind, theme)
        if width > room + 1:
            width = _width(text := _elided(text, kind, theme, int(room)), kind, theme)
        if not text:
            return width
        left, top = round(x - width * align), round(y - line_height(kind, theme) / 2)
        if self.is_vector:
            self.set_text(text, left, top, kind, ink)
        else:
            self.painter.drawPixmap(
                left - 1, top - 1, _lettering(text, kind, ink, theme, self.ratio)
            )
        return width

    def set_text(self, text: str, left: int, top: int, kind: str, ink: Ink) -> None:
        self._take_up(kind, ink)
        baseline = top + round(_metrics(kind, self.theme).ascent())
        self.painter.drawText(left, baseline, _one_line(text))

    def _take_up(self, kind: str, ink: Ink) -> None:
        theme = self.theme
        self.painter.setFont(theme.font(kind))
        self.painter.setPen(theme.colour(ink))

    def wrapped_height(self, text: Text, width: float, kind: str) -> float:
        box = QRectF(0, 0, width, 1e6)
        metrics = _metrics(kind, self.theme)
        return metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, str(text)).height()

    def write_wrapped(self, text: Text, box: QRectF, kind: str, ink: Ink = INK) -> float:
        """Returns the height that it took."""
        self._take_up(kind, ink)
        flags = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
        return self.painter.drawText(box, flags, str(text)).height()

    def pen(self, stroke: Stroke) -> QPen:
        colour = self.theme.colour(stroke.ink, opacity=stroke.opacity)
        pen = QPen(colour, max(1.0, stroke.width * self.unit))
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if stroke.dashed:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setDashPattern([DASH / max(stroke.width, 1.5), SPACE / max(stroke.width, 1.5)])
        return pen

    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: Stroke) -> None:
        self.painter.setPen(self.pen(stroke))
        self.painter.drawLine(QLineF(x0, y0, x1, y1))

    def lines(self, ends: Floats, stroke: Stroke) -> None:
        pen = self.pen(stroke)
        if len(ends) > MANY_SEGMENTS:
            pen.setWidthF(1)
            self.smooth(False)
        self.painter.setPen(pen)
        self.painter.drawLines(*primitives(QLineF, ends))
        self.smooth(True)

    def polyline(self, xs: Floats, ys: Floats, stroke: Stroke) -> None:
        pen = self.pen(stroke)
        if len(xs) < 12 or stroke.opacity < 1 or self.is_vector:
            self.painter.setPen(pen)
            self.painter.drawPolyline(polygon(xs, ys))
            return
        # Qt strokes one long thick line far more slowly than the same line in pieces.
        ends = np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])
        if stroke.dashed:
            along = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
            if along[-1] < LONGEST_DASHED:
                starts = np.arange(0, along[-1], (DASH + SPACE) * self.unit)
                places = (starts, starts + DASH * self.unit)
                ends = np.column_stack(
                    [np.interp(at, along, own) for at in places for own in (xs, ys)]
                )
                pen.setStyle(Qt.PenStyle.SolidLine)
        self.painter.setPen(pen)
        if len(ends):
            self.painter.drawLines(*primitives(QLineF, ends))

    def fill(self, x: float, y: float, width: float, height: float, colour: QColor) -> None:
        self.painter.fillRect(round(x), round(y), round(width), max(1, round(height)), colour)

    def boxes(self, edges: Floats, colour: QColor) -> None:
        """Each line is left, bottom, right and top. No box is thinner than a pixel."""
        left, bottom, right, top = edges.round().T
        sides = (np.maximum(np.abs(right - left), 1), np.maximum(np.abs(bottom - top), 1))
        corners = (np.minimum(left, right), np.minimum(top, bottom))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.smooth(False)
        self.painter.drawRects(*primitives(QRectF, np.column_stack([*corners, *sides])))
        self.smooth(True)

    def rounded(
        self, box: QRectF, radius: float, fill: QColor | None, border: Stroke | None = None
    ) -> None:
        self.painter.setPen(self.pen(border) if border else Qt.PenStyle.NoPen)
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius * self.unit, radius * self.unit)

    def dot(self, x: float, y: float, radius: float, ink: Ink) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.theme.colour(ink))
        self.painter.drawEllipse(QPointF(x, y), radius * self.unit, radius * self.unit)

    def dots(self, xs: Floats, y: float, radius: float, ink: Ink) -> None:
        if self.is_vector:
            for x in xs.tolist():
                self.dot(x, y, radius, ink)
            return
        pixmap, reach = _dot(radius, ink, self.theme, self.ratio), math.ceil(radius * self.unit) + 1
        for x in xs.round().tolist():
            self.painter.drawPixmap(int(x) - reach, round(y) - reach, pixmap)

    def smooth(self, on: bool) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, on)
