"""Small charts that many companions are made of."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from algorithms.core.run import Run
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Boxes,
    Curve,
    Ink,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.shared.view import Moment

_gathered: weakref.WeakKeyDictionary[object, Floats] = weakref.WeakKeyDictionary()


def gathered(owner: object, items: Sequence[Any], value: Callable[[Any], Any]) -> Floats:
    """An array of a list that is only appended to. Only its new items are ever read."""
    known = _gathered.get(owner)
    if known is None:
        known = np.array([value(item) for item in items[:]], dtype=np.float64)
    elif new := [value(item) for item in items[len(known) :]]:
        known = np.concatenate([known, new])
    _gathered[owner] = known
    return known


def objectives(run: Run) -> Floats:
    return gathered(run, run, lambda step: step.objective)


def highest(values: Floats) -> float:
    return float(values.max(initial=0, where=np.isfinite(values)))


def level(y: float, stroke: Stroke) -> Segments:
    return Segments(np.array([[-np.inf, y, np.inf, y]]), stroke)


def upright(x: float, stroke: Stroke) -> Segments:
    return Segments(np.array([[x, -np.inf, x, np.inf]]), stroke)


def spot(x: float, y: float, marker: Marker, key: str | None = None) -> Points:
    return Points(np.array([x]), np.array([y]), [marker], among=150, key=key)


def current(
    x: float, y: float, key: str = "now", side: tuple[int, int] = (1, 1), value: float | None = None
) -> list[Mark]:
    """A chart's "this, now": a dot and its value."""
    if not np.isfinite(y):
        return []
    return [
        spot(x, y, Marker(ACCENT), key),
        Label(x, y, number(y if value is None else value), ACCENT, side),
    ]


def so_far(values: Floats, upto: int, stroke: Stroke) -> list[Mark]:
    """A series against its index, up to and including `upto`."""
    xs, ys = np.arange(upto + 1.0), values[: upto + 1]
    if len(values) > 40:
        return [Curve(xs, ys, stroke)]
    return [Curve(xs, ys, stroke), Points(xs, ys, [Marker(stroke.ink, size=0.5)], among=150)]


def objective_chart(moment: Moment) -> Plot:
    values, index = objectives(moment.run), moment.position.in_run.index
    # Finer steps lead up to their parent, so its value isn't known yet.
    index -= moment.position.in_run is not moment.position
    marks = [*so_far(values, index, Stroke(INK)), *current(index, values[index])]
    if not np.isfinite(values[: index + 1]).any():
        middle = (len(values) - 1) / 2, highest(values) / 2
        marks.append(Label(*middle, msg("Nothing to measure yet."), MUTED, (0, 0), "quiet"))
    name = moment.run.algorithm.objective(moment.run)
    x, y = Axis.counting(msg("step"), 0, len(values) - 1), Axis.up_to(name, highest(values), 0.15)
    return Plot(x, y, marks)


def bars(
    names: Sequence[Text],
    values: Sequence[float],
    inks: Sequence[Ink],
    axis: Axis,
    title: Text | None = None,
) -> Plot:
    """One under another, each with its value."""
    marks: list[Mark] = []
    for place, (value, ink) in enumerate(zip(values, inks, strict=True)):
        marks.append(Boxes(np.array([[0, -place - 0.3, value, -place + 0.3]]), Wash(ink, 1)))
        if len(values) <= 15:
            marks.append(Label(value, -place, number(value), INK, (1, 0), "quiet"))
    ticks = [(-float(place), name) for place, name in enumerate(names)]
    spare = max(0, 4 - len(names)) / 2
    return Plot(axis, Axis(None, 0.4 - len(names) - spare, 0.6 + spare, ticks), marks, title=title)


def step_function(edges: Floats, heights: Floats, stroke: Stroke, key: str | None = None) -> Curve:
    """Flat between `edges`, and out to both ends of the plot."""
    xs = np.concatenate([[-np.inf], edges.repeat(2), [np.inf]])
    return Curve(xs, heights.repeat(2), stroke, key=key)
