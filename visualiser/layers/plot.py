"""A plot: its legend, its axes, and its marks between them."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from algorithms.core.messages import Text, number_within
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import FAINT, MUTED, Handle, Label, Mark, Points, Spots
from visualiser.layers.easel import Easel
from visualiser.layers.labels import draw_label
from visualiser.layers.legend import draw_legend
from visualiser.layers.picture import Frame, Hotspots, Picture, Viewpoint
from visualiser.layers.shapes import draw_mark

Ticks = Sequence[tuple[float, Text]]


def draw_plot(
    easel: Easel, box: QRectF, plot: Plot, viewpoint: Viewpoint, picture: Picture
) -> None:
    if plot.has_legend:
        box = box.adjusted(0, draw_legend(easel, box, plot.marks, plot.legend_room), 0, 0)
    frame, y_ticks = _fit(easel, box, plot, viewpoint)
    picture.frames.append(frame)
    easel.painter.save()
    easel.painter.setClipRect(frame.left, frame.top, frame.width, frame.height)
    # Points come last, so that no line runs across one.
    for mark in sorted(plot.marks, key=lambda mark: isinstance(mark, Points)):
        _note(mark, frame, picture)
        if mark.key or isinstance(mark, Label):
            picture.on_top.append((mark, frame))
        else:
            draw_mark(easel, frame, mark)
    easel.painter.restore()
    if plot.has_axes:
        _draw_axes(easel, box, plot, frame, y_ticks)


def draw_on_top(easel: Easel, marks: Sequence[tuple[Mark, Frame]]) -> None:
    taken: list[QRectF] = []
    for mark, frame in sorted(marks, key=lambda placed: isinstance(placed[0], Label)):
        easel.painter.setClipRect(frame.left, frame.top, frame.width, frame.height)
        if isinstance(mark, Label):
            draw_label(easel, frame, mark, taken)
        else:
            draw_mark(easel, frame, mark)
    easel.painter.setClipping(False)


def _note(mark: Mark, frame: Frame, picture: Picture) -> None:
    if isinstance(mark, Points) and mark.rows is not False:
        picture.clouds.append((mark, frame))
    elif isinstance(mark, Handle):
        picture.handles.append((mark, frame))
    elif isinstance(mark, Spots):
        edges = frame.pixels(mark.edges)[:, [0, 3, 2, 1]]
        picture.hotspots.append(Hotspots(edges, mark.rows, mark.holding, mark.tip))


def _fit(easel: Easel, box: QRectF, plot: Plot, viewpoint: Viewpoint) -> tuple[Frame, Ticks]:
    """The frame, with as much room to its left as the y axis's numbers turn out to need."""
    line = easel.height() + 5 * easel.unit
    if not plot.has_axes:
        return _frame(box, plot, viewpoint), ()
    below = line * ((plot.x.ticks != ()) + (plot.x.label is not None))
    beside = line * (plot.y.label is not None)
    box = box.adjusted(beside, easel.height() / 2, -6 * easel.unit, -below - 2)
    rough = _frame(box.adjusted(36 * easel.unit, 0, 0, 0), plot, viewpoint)
    ticks = _ticks(plot.y, rough.y_low, rough.y_high, rough.height / (62 * easel.unit))
    widest = max((easel.width(text) for _, text in ticks), default=-8 * easel.unit)
    left = min(max(widest, 24 * easel.unit * bool(ticks)), box.width() * 0.4) + 9 * easel.unit
    return _frame(box.adjusted(left, 0, 0, 0), plot, viewpoint), ticks


def _frame(box: QRectF, plot: Plot, viewpoint: Viewpoint) -> Frame:
    width, height = max(8, round(box.width())), max(8, round(box.height()))
    across, up = plot.x.high - plot.x.low, plot.y.high - plot.y.low
    if plot.equal:
        per_pixel = max(across / width, up / height)
        across, up = per_pixel * width, per_pixel * height
    x = plot.x.low / 2 + plot.x.high / 2 - viewpoint.pan[0] * across
    y = plot.y.low / 2 + plot.y.high / 2 + viewpoint.pan[1] * up
    # However far it is zoomed, the two ends of an axis must stay different numbers.
    across = max(across / viewpoint.zoom / 2, abs(x) * 1e-13, 1e-250)
    up = max(up / viewpoint.zoom / 2, abs(y) * 1e-13, 1e-250)
    corner = round(box.left()), round(box.top())
    return Frame(*corner, width, height, x - across, x + across, y - up, y + up)


def _ticks(axis: Axis, low: float, high: float, wanted: float) -> Ticks:
    if axis.ticks is not None:
        return [(value, text) for value, text in axis.ticks if low <= value <= high]
    return round_numbers(low, high, wanted, axis.whole)


def round_numbers(low: float, high: float, wanted: float, whole: bool) -> list[tuple[float, str]]:
    rough = (high - low) / max(wanted, 3.3)
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * next(times for times in (1, 2, 5, 10) if times * power >= rough * 0.85)
    step = max(step, 1) if whole else step
    values = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    return [(value, number_within(value, step / 20)) for value in values.tolist()]


def _draw_axes(easel: Easel, box: QRectF, plot: Plot, frame: Frame, y_ticks: Ticks) -> None:
    unit, line, bottom = easel.unit, easel.height() + 5 * easel.unit, frame.top + frame.height
    rule, thick = easel.theme.colour(FAINT), max(1, round(unit))
    easel.fill(frame.left - thick, frame.top, thick, frame.height + thick, rule)
    easel.fill(frame.left, bottom, frame.width, thick, rule)

    free_from = -math.inf
    for value, text in _ticks(plot.x, frame.x_low, frame.x_high, frame.width / (105 * unit)):
        half = easel.width(text) / 2
        x = min(frame.x(value), box.right() - half)
        if x - half >= free_from:
            easel.write(text, x, bottom + line / 2 + 2, ink=MUTED, align=0.5)
            free_from = x + half + 4 * unit
    room = frame.left - box.left() - 9 * unit - line * (plot.y.label is not None)
    last = math.inf
    for value, text in y_ticks:
        if abs((y := frame.y(value)) - last) >= easel.height() * 0.85 and frame.top <= y <= bottom:
            easel.write(text, frame.left - 9 * unit, y, ink=MUTED, align=1, room=room)
            last = y

    if plot.x.label is not None:
        middle, y = frame.left + frame.width / 2, box.bottom() - easel.height() / 2
        room = 2 * (box.right() - middle)
        easel.write(plot.x.label, middle, y, ink=MUTED, align=0.5, room=room)
    if plot.y.label is not None:
        room = box.height()
        half = min(easel.width(plot.y.label), room) / 2
        easel.painter.save()
        middle = max(frame.top + frame.height / 2, box.top() + half)
        easel.painter.translate(round(box.left() + easel.height() / 2), round(middle))
        easel.painter.rotate(-90)
        easel.write(plot.y.label, 0, 0, ink=MUTED, align=0.5, room=room)
        easel.painter.restore()
