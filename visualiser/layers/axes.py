"""A plot's axes: round numbers, their labels, and the frame that they leave for the marks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRect, QRectF

from algorithms.core.messages import Text, msg, number_within
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import FAINT, MUTED
from visualiser.layers.easel import Easel, line_height, text_width
from visualiser.layers.picture import Frame, Viewpoint
from visualiser.layers.stills import draw_still
from visualiser.theme import Theme

Ticks = Sequence[tuple[float, Text]]
# At a scale of 1: the least room for a number along each axis, and the gap beside the y axis.
X_PITCH, Y_PITCH, GAP = 105, 62, 9


def draw_axes(easel: Easel, box: QRectF, plot: Plot, viewpoint: Viewpoint) -> Frame:
    if not plot.has_axes:
        return _frame(box, plot.x, plot.y, plot.equal, viewpoint)
    x, y, area = _in_words(plot.x), _in_words(plot.y), box.toRect()
    frame, y_ticks = _fit(area.getRect(), x, y, plot.equal, viewpoint, easel.theme)
    foot = frame.top + frame.height
    beside = QRect(area.left(), area.top(), frame.left - area.left(), area.height())
    below = QRect(frame.left, foot, area.right() - frame.left + 3, area.bottom() - foot + 3)

    def draw(own: Easel) -> None:
        _draw_x(own, box, x, frame)
        _draw_y(own, box, y, frame, y_ticks)

    draw_still(easel, (beside, below), (x, y, frame), draw)
    return frame


def _in_words(axis: Axis) -> Axis:
    """The same axis as a plain value, that can be looked up."""
    ticks = None if axis.ticks is None else tuple((at, str(text)) for at, text in axis.ticks)
    return replace(axis, label=None if axis.label is None else str(axis.label), ticks=ticks)


@lru_cache(maxsize=64)
def _fit(
    area: tuple[int, int, int, int],
    x: Axis,
    y: Axis,
    equal: bool,
    viewpoint: Viewpoint,
    theme: Theme,
) -> tuple[Frame, Ticks]:
    """The frame, with as much room to its left as the y axis's numbers turn out to need."""
    unit, height = theme.scale, line_height("small", theme)
    below = (height + 5 * unit) * ((x.ticks != ()) + (x.label is not None))
    beside = (height + 5 * unit) * (y.label is not None)
    box = QRectF(*area).adjusted(beside, height / 2, -6 * unit, -below - 2)
    rough = _frame(box.adjusted(36 * unit, 0, 0, 0), x, y, equal, viewpoint)
    ticks = _ticks(y, rough.y_low, rough.y_high, rough.height / (Y_PITCH * unit))
    widest = max((text_width(text, "small", theme) for _, text in ticks), default=0)
    left = min(max(widest, 24 * unit * bool(ticks)), box.width() * 0.4) + GAP * unit
    return _frame(box.adjusted(left, 0, 0, 0), x, y, equal, viewpoint), ticks


def _frame(box: QRectF, x: Axis, y: Axis, equal: bool, viewpoint: Viewpoint) -> Frame:
    width, height = max(8, round(box.width())), max(8, round(box.height()))
    across, up = x.high - x.low, y.high - y.low
    if equal:
        per_pixel = max(across / width, up / height)
        across, up = per_pixel * width, per_pixel * height
    mid_x = x.low / 2 + x.high / 2 - viewpoint.pan[0] * across
    mid_y = y.low / 2 + y.high / 2 + viewpoint.pan[1] * up
    # However far it is zoomed, the two ends of an axis must stay different numbers.
    across = max(across / viewpoint.zoom / 2, abs(mid_x) * 1e-13, 1e-250)
    up = max(up / viewpoint.zoom / 2, abs(mid_y) * 1e-13, 1e-250)
    limits = map(float, (mid_x - across, mid_x + across, mid_y - up, mid_y + up))
    return Frame(round(box.left()), round(box.top()), width, height, *limits)


def _ticks(axis: Axis, low: float, high: float, wanted: float) -> Ticks:
    if axis.ticks is not None:
        return [(value, text) for value, text in axis.ticks if low <= value <= high]
    numbers = round_numbers(low, high, wanted, axis.whole)
    if axis.gutter is None:
        return numbers
    middle, edge = sum(axis.gutter) / 2, axis.gutter[1]
    named: Ticks = [(middle, str(msg("missing")))] * (low <= middle <= high)
    return [*named, *(tick for tick in numbers if tick[0] > edge)]


@lru_cache(maxsize=64)
def round_numbers(low: float, high: float, wanted: float, whole: bool) -> list[tuple[float, str]]:
    rough = (high - low) / max(wanted, 3.3)
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * next(times for times in (1, 2, 5, 10) if times * power >= rough * 0.85)
    step = max(step, 1) if whole else step
    values = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    return [(value, number_within(value, step / 20)) for value in values.tolist()]


def _draw_x(easel: Easel, box: QRectF, axis: Axis, frame: Frame) -> None:
    unit, foot, thick = easel.unit, frame.top + frame.height, easel.theme.px(1)
    easel.fill(frame.left, foot, frame.width, thick, easel.theme.colour(FAINT))
    free_from = -math.inf
    for value, text in _ticks(axis, frame.x_low, frame.x_high, frame.width / (X_PITCH * unit)):
        half = easel.width(text) / 2
        x = min(frame.x(value), box.right() - half)
        if x - half >= free_from:
            easel.write(text, x, foot + easel.height() / 2 + 5 * unit, ink=MUTED, align=0.5)
            free_from = x + half + 4 * unit
    if axis.label is not None:
        half = min(easel.width(axis.label), box.width()) / 2
        middle = min(frame.left + frame.width / 2, box.right() - half)
        y = box.bottom() - easel.height() / 2
        easel.write(axis.label, middle, y, ink=MUTED, align=0.5, room=box.width())


def _draw_y(easel: Easel, box: QRectF, axis: Axis, frame: Frame, ticks: Ticks) -> None:
    unit, foot, thick = easel.unit, frame.top + frame.height, easel.theme.px(1)
    easel.fill(
        frame.left - thick, frame.top, thick, frame.height + thick, easel.theme.colour(FAINT)
    )
    room = frame.left - box.left() - GAP * unit - easel.height() * (axis.label is not None)
    last = math.inf
    for value, text in ticks:
        if abs((y := frame.y(value)) - last) >= easel.height() * 0.85 and frame.top <= y <= foot:
            easel.write(text, frame.left - GAP * unit, y, ink=MUTED, align=1, room=room)
            last = y
    if axis.label is not None:
        half = min(easel.width(axis.label), box.height()) / 2
        middle = max(frame.top + frame.height / 2, box.top() + half)
        easel.painter.translate(round(box.left() + easel.height() / 2), round(middle))
        easel.painter.rotate(-90)
        easel.write(axis.label, 0, 0, ink=MUTED, align=0.5, room=box.height())
