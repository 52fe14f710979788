"""Beside the stage: a column's histogram, its share of the distances, and who is nearest."""

from collections.abc import Generator

import numpy as np

from algorithms.core.arrays import Floats, first_lowest
from algorithms.core.messages import Text, msg, number
from algorithms.features.scaling.finer import ColumnStep
from algorithms.features.scaling.neighbours import distances
from algorithms.features.scaling.state import ScalingState, Summary
from algorithms.features.scaling.steps import Started
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import ACCENT, INK, MUTED, Boxes, Curve, Mark, Stroke, Wash
from visualiser.views.scaling.scales import LEAST_FILL, label_of, measures, reaches
from visualiser.views.shared.charts import bars
from visualiser.views.shared.view import Moment

MOST_BINS, MOST_BARS, MOST_NEAREST = 24, 5, 5


def _in_hand(moment: Moment) -> int | None:
    return moment.step.column if isinstance(moment.step, ColumnStep) else None


def _counts(state: ScalingState, column: int, moves: int) -> Floats:
    """In equal bins from the lowest to the highest. Only logs move a row to another bin."""
    moves *= state.plan.method == "log"

    def count() -> Floats:
        values = state.plan.moved(state.data.X[:, column], column, moves)
        bins = min(MOST_BINS, 1 + round(len(values) ** 0.5))
        places = (values - values.min()) / (np.ptp(values) or 1) * bins
        return np.bincount(places.astype(np.intp).clip(0, bins - 1), minlength=bins).astype(float)

    return state.data.remember(f"histogram {moves}", column, count)


def _bell(now: Summary, area: float) -> Curve:
    scores = np.linspace(-3.5, 3.5, 71)
    heights = area / now.deviation * np.exp(-(scores**2) / 2) / np.sqrt(2 * np.pi)
    stroke = Stroke(MUTED, 1.8, dashed=True, label=msg("a bell"))
    return Curve(now.mean + scores * now.deviation, heights, stroke, key="bell")


def histogram(moment: Moment) -> Figure:
    """Of the column in hand, or else of the one that weighed most at first."""
    state: ScalingState = moment.state
    column = _in_hand(moment)
    column = int(state.start.shares.argmax()) if column is None else column
    moves, now, every = state.moves_of(column), state.summary(column), reaches(state, column)
    holds_still = np.ptp(every, axis=1).min() >= LEAST_FILL * np.ptp(every)
    x = Axis.around(label_of(state, column), every.ravel() if holds_still else every[moves], 0.1)
    counts = _counts(state, column, moves)
    edges = np.linspace(now.low, now.high, len(counts) + 1)
    boxes = np.column_stack([edges[:-1], 0 * counts, edges[1:], counts])
    outline = np.pad(counts.repeat(2), 1)
    marks: list[Mark] = [
        Boxes(boxes, Wash(0, 0.35, msg("rows")), see_through=True),
        Curve(edges.repeat(2), outline, Stroke(0, 2), key=f"bars {column}"),
    ]
    if now.deviation:
        marks.append(_bell(now, counts.sum() * (edges[1] - edges[0])))
    if isinstance(moment.step, ColumnStep):
        marks += measures(moment.step, 0)
    tallest = max(_counts(state, column, own).max() for own in (0, 1))
    y = Axis(msg("training rows"), 0, tallest * 1.2, whole=True)
    return Plot(x, y, marks, legend_room=3)


def shares(moment: Moment) -> Figure:
    state: ScalingState = moment.state
    names, column = moment.data.features, _in_hand(moment)
    listed = np.sort(np.argsort(-state.start.shares, kind="stable")[:MOST_BARS]).tolist()
    title = None
    if len(names) > MOST_BARS:
        title = msg("The {shown} of {n} columns that were widest", shown=MOST_BARS, n=len(names))
    return bars(
        [names[k] for k in listed],
        (100 * state.shares[listed]).tolist(),
        [ACCENT if k == column else MUTED for k in listed],
        Axis(msg("share of the squared distances (%)"), 0, 118),
        title,
    )


def nearest(moment: Moment) -> Figure:
    state: ScalingState = moment.state
    data, start = moment.data, moment.run[0]
    assert isinstance(start, Started) and start.neighbours
    row = start.neighbours.row if moment.selected is None else moment.selected

    def ranked(own: ScalingState) -> list[tuple[int, float]] | None:
        def work() -> Generator[None, None, list[tuple[int, float]]]:
            [apart] = yield from distances(own, np.array([row]))
            count = min(MOST_NEAREST, int(np.isfinite(apart).sum()))
            found = []
            for _ in range(count):
                found.append((other := first_lowest(apart), float(apart[other])))
                apart[other] = np.inf
            return found

        return moment.later((own.plan, own.moves, row), work)

    before, after = ranked(state.start), ranked(state)
    if before is None or after is None:
        return Prose([msg("Measuring…")])
    lines: list[list[Text | Cell]] = []
    for (old, then), (new, now) in zip(before, after, strict=True):
        ink = ACCENT if old != new and not lines else INK
        lines.append([data.name(old), number(then), Cell(data.name(new), ink), number(now)])
    headers = (msg("at first"), msg("distance"), msg("now"), msg("distance"))
    return Sheet.of(headers, lines, msg("The nearest to {row}", row=data.name(row)))


def columns(moment: Moment) -> Figure:
    state: ScalingState = moment.state
    names = moment.data.features
    return Sheet(
        ("", msg("mean"), msg("deviation"), msg("lowest"), msg("highest")),
        len(names),
        lambda column: [names[column], *map(number, state.summary(column))],
        _in_hand(moment),
    )
