"""Draws marks inside their frame."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from algorithms.core.arrays import Floats
from visualiser.figures.marks import (
    CROWD,
    Area,
    Boxes,
    Curve,
    Discs,
    Field,
    Mark,
    Points,
    Segments,
    Wash,
)
from visualiser.layers.easel import Easel, polygon
from visualiser.layers.field import draw_field
from visualiser.layers.picture import FAR, Frame
from visualiser.layers.points import draw_points, is_crowd
from visualiser.layers.sprites import Atlas, atlas_of, marker_size, outline, stamp
from visualiser.theme import Theme

LARGEST_STAMP = 200


def draw_marks(easel: Easel, frame: Frame, marks: Sequence[Mark]) -> None:
    """In order, except that tints and crowds of points go under the lines that they would hide."""
    crowds = [mark for mark in marks if isinstance(mark, Points) and is_crowd(mark)]
    grounds = [mark for mark in marks if isinstance(mark, Field | Area | Boxes | Discs)]
    first: list[Mark] = [own for own in grounds if not getattr(own, "see_through", False)]
    first += crowds
    lines = []
    for mark in first:
        if isinstance(mark, Field):
            lines.append(draw_field(easel, frame, mark))
        else:
            draw_mark(easel, frame, mark)
    for draw_lines in lines:
        draw_lines()
    for mark in marks:
        if mark not in first:
            draw_mark(easel, frame, mark)


def draw_mark(easel: Easel, frame: Frame, mark: Mark) -> None:
    match mark:
        case _ if easel.is_vector and _shapes_in(mark) > CROWD:
            _draw_as_image(easel, frame, mark)
        case Points() if len(mark.xs):
            draw_points(easel, frame, mark)
        case Segments() if len(mark.ends):
            easel.lines(frame.pixels(mark.ends), mark.stroke)
        case Curve() if len(mark.xs) > 1:
            _draw_curve(easel, frame, mark)
        case Area() if len(mark.corners):
            _draw_area(easel, frame, mark)
        case Boxes() if len(mark.edges):
            edges = frame.pixels(mark.edges).clip(-9, FAR)
            easel.boxes(edges, _colour(mark.wash, mark.see_through, easel.theme))
        case Discs() if len(mark.xs):
            _draw_discs(easel, frame, mark)


def _shapes_in(mark: Mark) -> int:
    match mark:
        case Segments():
            return len(mark.ends)
        case Boxes():
            return len(mark.edges)
        case Discs():
            return len(mark.xs)
    return 0


def _draw_as_image(easel: Easel, frame: Frame, mark: Mark) -> None:
    """A file of so many shapes would be huge, and slow to open."""
    image = QImage(frame.width, frame.height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.translate(-frame.left, -frame.top)
        draw_mark(Easel(painter, easel.theme), frame, mark)
    easel.painter.drawImage(frame.left, frame.top, image)


def _colour(wash: Wash, see_through: bool, theme: Theme) -> QColor:
    if see_through:
        return theme.colour(wash.ink, opacity=wash.strength)
    return theme.colour(wash.ink, wash.strength)


def by_column(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """The same picture of a long curve that runs left to right, from each column's extremes."""
    starts = np.unique(np.searchsorted(xs, np.arange(max(xs[0], -9), min(xs[-1], FAR))))
    if len(starts) < 2:
        return xs[[0, -1]], ys[[0, -1]]
    lowest, highest = np.minimum.reduceat(ys, starts), np.maximum.reduceat(ys, starts)
    rising = ys[starts] < (lowest + highest) / 2
    both = np.column_stack([np.where(rising, lowest, highest), np.where(rising, highest, lowest)])
    needed = np.column_stack([np.ones(len(starts), dtype=bool), highest - lowest > 1]).ravel()
    return np.append(xs[starts].repeat(2)[needed], xs[-1]), np.append(both.ravel()[needed], ys[-1])


def _draw_curve(easel: Easel, frame: Frame, curve: Curve) -> None:
    xs, ys = curve.xs, curve.ys
    if (unknown := np.isnan(ys)).any():
        xs, ys = xs[~unknown], ys[~unknown]
    if len(xs) > 2 * frame.width and np.all(xs[1:] >= xs[:-1]):
        xs, ys = by_column(frame.x(xs).clip(-FAR, FAR), frame.y(ys).clip(-FAR, FAR))
    else:
        xs, ys = frame.pixels(np.column_stack([xs, ys])).T
    if len(xs) > 1:
        easel.polyline(xs, ys, curve.stroke)


def _draw_area(easel: Easel, frame: Frame, area: Area) -> None:
    colour, painter = _colour(area.wash, area.see_through, easel.theme), easel.painter
    pen = QPen(Qt.PenStyle.NoPen)
    if area.padded_among is not None:
        letters = 1.7 if area.padded_among <= 14 else 1
        pen = QPen(colour, marker_size(area.padded_among) * easel.unit * 1.9 * letters)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.setBrush(colour)
    # The edge of a pale tint shows no steps, and a large area fills far more quickly unsmoothed.
    easel.smooth(area.padded_among is not None and area.padded_among <= 100)
    xs, ys = frame.pixels(area.corners).T
    painter.drawPolygon(polygon(xs, ys))
    easel.smooth(True)


@lru_cache(maxsize=64)
def _disc(shape: str, radius: float, colour: int) -> Atlas:
    side = 2 * math.ceil(radius + 1)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.fillPath(outline(shape, radius, exact=True), QColor(colour))
    return atlas_of([pixmap], [0])


def _draw_discs(easel: Easel, frame: Frame, discs: Discs) -> None:
    radius = frame.x(frame.x_low + discs.radius) - frame.left
    xs, ys, colour = frame.x(discs.xs), frame.y(discs.ys), _colour(discs.wash, False, easel.theme)
    near = np.abs(xs - frame.left - frame.width / 2) < frame.width / 2 + radius
    near &= np.abs(ys - frame.top - frame.height / 2) < frame.height / 2 + radius
    if radius <= LARGEST_STAMP * easel.unit and not easel.is_vector:
        atlas = _disc(discs.shape, round(radius, 1), colour.rgb())
        stamp(easel, atlas, np.zeros(near.sum(), dtype=np.intp), xs[near], ys[near])
        return
    path = outline(discs.shape, radius, exact=True)
    easel.smooth(False)
    for x, y in zip(xs[near], ys[near], strict=True):
        easel.painter.fillPath(path.translated(x, y), colour)
    easel.smooth(True)
