"""Each marker is drawn once, into a small pixmap that is then stamped; on vectors, in place."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from algorithms.core.arrays import Floats, Ints
from visualiser.figures.marks import INK, PAPER, Marker
from visualiser.layers.easel import Easel, primitives
from visualiser.theme import Theme, font_of

FADED = 0.3
# A regular polygon's corners, its turn in degrees, and the reach that gives it a circle's weight.
_POLYGONS = {
    "triangle": (3, -90, 1.38),
    "down": (3, 90, 1.38),
    "square": (4, 45, 1.26),
    "diamond": (4, 0, 1.26),
    "hexagon": (6, 0, 1.1),
}


@lru_cache(maxsize=64)
def marker_size(points: int) -> float:
    """Across, at a scale of 1."""
    return float(np.interp(math.log10(max(points, 1)), (1.5, 2.2, 3, 3.7), (20, 15, 8.5, 5)))


def outline(shape: str, radius: float, exact: bool = False) -> QPainterPath:
    """`exact` puts the corners at `radius`. Otherwise shapes are sized to look equally large."""
    path = QPainterPath()
    if shape == "circle":
        path.addEllipse(QPointF(), radius, radius)
        return path
    if shape in _POLYGONS:
        corners, turn, reach = _POLYGONS[shape]
        angles = np.radians(turn + np.arange(corners) * 360 / corners)
        places = (1 if exact else reach) * radius * np.exp(1j * angles)
    else:
        thick = 0.45 if shape == "plus" else 0.24
        arm = np.array([complex(1.15, -thick), complex(1.15, thick), complex(thick, thick)])
        turn_by = 1 if shape == "plus" else np.exp(0.25j * np.pi)
        places = radius * turn_by * np.concatenate([arm * 1j**turns for turns in range(4)])
    path.addPolygon(QPolygonF([QPointF(place.real, place.imag) for place in places]))
    path.closeSubpath()
    return path


@lru_cache(maxsize=256)
def _look(marker: Marker, across: float, theme: Theme) -> tuple[QColor | None, QPen, QPainterPath]:
    colour, paper = theme.colour(marker.ink), theme.colour(PAPER)
    fine = min(1.1 * theme.scale, across / 12)
    fill, edge, width = {
        "solid": (colour, paper, fine),
        "faded": (theme.colour(marker.ink, FADED), paper, fine),
        "hollow": (paper, colour, max(1.0, min(2.4 * theme.scale, across / 6.5))),
        "outlined": (colour, theme.colour(INK), 2.2 * theme.scale),
        "ring": (None, colour, max(1.0, min(1.8 * theme.scale, across / 12))),
        "thick ring": (None, colour, max(1.5, min(3.5 * theme.scale, across / 8))),
    }[marker.style]
    pen = QPen(edge, width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return fill, pen, outline(marker.shape, (across - width * (marker.style == "hollow")) / 2)


def _draw_marker(painter: QPainter, marker: Marker, across: float, theme: Theme) -> None:
    """Around the painter's origin."""
    fill, pen, path = _look(marker, across, theme)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.setPen(pen)
    painter.drawPath(path)
    if marker.text:
        height = across * (0.66 if len(marker.text) == 1 else 1.1 / len(marker.text))
        painter.setFont(font_of(max(5, round(height)), QFont.Weight.DemiBold))
        painter.setPen(readable_on(fill or theme.colour(PAPER)))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.drawText(QRectF(-across, -across, 2 * across, 2 * across), flags, marker.text)


@lru_cache(maxsize=2048)
def _sprite(marker: Marker, across: float, theme: Theme) -> QPixmap:
    side = 2 * math.ceil(across * 0.72 + 3 * theme.scale)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        _draw_marker(painter, marker, across, theme)
    return pixmap


def readable_on(colour: QColor) -> QColor:
    brightness = 0.299 * colour.red() + 0.587 * colour.green() + 0.114 * colour.blue()
    return QColor("#101218" if brightness > 125 else "#ffffff")


def _across(marker: Marker, size: float, theme: Theme) -> float:
    return round(size * marker.size * theme.scale * 2) / 2


def sprite(marker: Marker, size: float, theme: Theme) -> QPixmap:
    return _sprite(marker, _across(marker, size, theme), theme)


class Atlas(NamedTuple):
    """Sprites side by side, so that one call stamps them all."""

    pixmap: QPixmap
    # A line for each sprite, as Qt wants a stamp: its place is still to be added.
    fragments: Floats


def atlas_of(pixmaps: Sequence[QPixmap], nudges: Sequence[float]) -> Atlas:
    sides = [own.width() for own in pixmaps]
    across, cell = math.isqrt(len(sides)) + 1, max(sides)
    pixmap = QPixmap(across * cell, across * cell)
    pixmap.fill(Qt.GlobalColor.transparent)
    fragments = []
    with QPainter(pixmap) as painter:
        for index, (own, side, nudge) in enumerate(zip(pixmaps, sides, nudges, strict=True)):
            left, top = index % across * cell, index // across * cell
            painter.drawPixmap(left, top, own)
            fragments.append((round(nudge), 0, left, top, side, side, 1, 1, 0, 1))
    return Atlas(pixmap, np.array(fragments, dtype=np.float64))


@lru_cache(maxsize=64)
def _marker_atlas(markers: tuple[Marker, ...], size: float, theme: Theme) -> Atlas:
    nudges = [marker.nudge * size * theme.scale for marker in markers]
    return atlas_of([sprite(marker, size, theme) for marker in markers], nudges)


def stamp(easel: Easel, atlas: Atlas, which: Ints, xs: Floats, ys: Floats) -> None:
    if len(which):
        fragments = atlas.fragments.take(which, axis=0)
        fragments[:, 0] += xs.round()
        fragments[:, 1] = ys.round()
        arguments: tuple[Any, ...] = (*primitives(QPainter.PixmapFragment, fragments), atlas.pixmap)
        easel.painter.drawPixmapFragments(*arguments)


def stamp_markers(
    easel: Easel, markers: tuple[Marker, ...], size: float, which: Ints, xs: Floats, ys: Floats
) -> None:
    if not easel.is_vector:
        stamp(easel, _marker_atlas(markers, size, easel.theme), which, xs, ys)
        return
    for index, x, y in zip(which.tolist(), xs.tolist(), ys.tolist(), strict=True):
        stamp_one(easel, markers[index], size, x + markers[index].nudge * size * easel.unit, y)


def stamp_one(easel: Easel, marker: Marker, size: float, x: float, y: float) -> None:
    """Sharp on any screen, also where the painter itself is scaled."""
    if easel.is_vector:
        before = easel.painter.transform()
        easel.painter.translate(round(x, 1), round(y, 1))
        _draw_marker(easel.painter, marker, _across(marker, size, easel.theme), easel.theme)
        easel.painter.setTransform(before)
        return
    ratio = easel.ratio
    pixmap = sprite(marker, size, easel.theme.times(ratio))
    side = pixmap.width() / ratio
    target = QRectF(round(x) - side / 2, round(y) - side / 2, side, side)
    easel.painter.drawPixmap(target, pixmap, QRectF(pixmap.rect()))
