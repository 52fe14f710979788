"""Too many dimensions: the histogram of distances, and then the clusters that noise spoils."""

from dataclasses import replace

import numpy as np

from algorithms.core.messages import Text, msg, number, plural
from algorithms.features.dimensionality.state import (
    BIN_WIDTH,
    BINS,
    DimensionsState,
    measured_rows,
)
from algorithms.features.dimensionality.steps import Measured, PointMeasured, Scored, Spoilt
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    CROWD,
    FAINT,
    INK,
    MUTED,
    WRONG,
    Boxes,
    Curve,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import current, highest, upright
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import cluster_key, dots, group_marker, now, rings
from visualiser.views.shared.view import Companion, Moment, View

NEAREST = Stroke(0, 2.5, label=msg("to the nearest"))
FARTHEST = Stroke(2, 2.5, dashed=True, label=msg("to the farthest"))
EDGES = np.arange(BINS + 1) * BIN_WIDTH


def _measures(moment: Moment) -> list[DimensionsState]:
    return [step.state for step in moment.run if isinstance(step, Measured)]


def _badge(moment: Moment) -> Label:
    state: DimensionsState = moment.state
    name = plural("{n} dimension", "{n} dimensions", state.dimensions)
    if state.clusterings:
        columns = state.clusterings[-1].columns
        useless = sum(column >= state.real for column in columns)
        name = msg("columns: {real} real, {n} useless", real=len(columns) - useless, n=useless)
    return Label(np.inf, np.inf, name, ACCENT, (-1, -1), "pill")


def stage(moment: Moment) -> Plot:
    state: DimensionsState = moment.state
    if isinstance(moment.step, Measured):
        return distances(moment)
    if not state.clusterings:
        row = moment.step.row if isinstance(moment.step, PointMeasured) else None
        return moment.plot(_one_point(moment, row), equal=True, legend_room=4)
    count, strays = int(state.clusterings[0].labels.max()) + 1, state.strays()
    count = max(count, int(state.labels.max()) + 1)
    marks = [cluster_key(count), *dots(moment, list(map(group_marker, range(count))), state.labels)]
    if len(strays) <= CROWD:
        astray = Marker(WRONG, "square", "ring", 1.55, label=msg("astray from its first cluster"))
        marks.append(rings(moment, strays, astray))
    return moment.plot([*marks, _badge(moment)], equal=True, legend_room=min(count, 10) + 2)


def _one_point(moment: Moment, row: int | None, size: float = 1.0) -> list[Mark]:
    state: DimensionsState = moment.state
    points = dots(moment, [Marker(MUTED, size=size, label=msg("a point"))], state.labels + 1)
    if row is None:
        return points
    found = state.neighbours(row)
    lines = [
        Segments(moment.plane.at([row, other]).reshape(1, 4), stroke)
        for other, stroke in ((found.nearest_row, NEAREST), (found.farthest_row, FARTHEST))
    ]
    return [*points, *lines, now(moment, [row], msg("this point")), _badge(moment)]


def distances(moment: Moment) -> Plot:
    state: DimensionsState = moment.state
    measures, rows = _measures(moment), moment.data.train_rows
    assert state.shares is not None
    edges = np.column_stack([EDGES[:-1] + 0.003, 0 * state.shares, EDGES[1:], 100 * state.shares])
    marks: list[Mark] = [Boxes(edges, Wash(ACCENT, 0.6, msg("distances now")), key="distances")]
    first = measures[0].shares
    if state.dimensions > 1 and first is not None:
        outline = Stroke(INK, 1.5, label=msg("in 1 dimension"))
        marks.append(Curve(EDGES.repeat(2)[1:-1], 100 * first.repeat(2), outline))
    nearest, farthest = np.minimum(state.extremes[-1] / (state.mean_distance or 1), EDGES[-1])
    marks += [
        replace(upright(nearest, NEAREST), key="nearest"),
        replace(upright(farthest, FARTHEST), key="farthest"),
    ]
    top = max(highest(own.shares) for own in measures if own.shares is not None)
    sampled = msg("The distances from {n} of the rows to all others.", n=len(measured_rows(rows)))
    ticks: list[tuple[float, Text]] = [(at, number(at)) for at in EDGES[:-1:10].tolist()]
    ticks.append((EDGES[-1], msg("{n}+", n=EDGES[-1])))
    return Plot(
        Axis(msg("distance ÷ the mean distance"), -0.04, EDGES[-1] + 0.08, ticks),
        Axis.up_to(msg("% of the pairs"), 100 * top),
        [*marks, _badge(moment)],
        legend_room=4,
        title=sampled if len(measured_rows(rows)) < rows else None,
    )


def near_and_far(moment: Moment) -> Figure:
    state: DimensionsState = moment.state
    if not state.dimensions:
        return Prose(
            [
                msg("Each column of a table is one dimension."),
                msg("Clustering relies on some points being much nearer than others."),
            ]
        )
    last = _measures(moment)[-1]
    counts = np.arange(1.0, state.dimensions + 1)
    marks: list[Mark] = []
    for values, stroke, side in zip(state.extremes.T, (NEAREST, FARTHEST), (-1, 1), strict=True):
        across = -1 if state.dimensions > last.dimensions / 2 else 1
        marks.append(Curve(counts, values, stroke))
        marks += current(counts[-1], values[-1], f"now {side}", (across, 1))
    x = Axis.counting(msg("dimensions"), 1, moment.run.parameters["max_dimensions"])
    y = Axis.up_to(msg("mean distance"), highest(last.extremes), 0.2)
    return Plot(x, y, marks, legend_room=2)


def strays(moment: Moment) -> Plot:
    state: DimensionsState = moment.state
    most = moment.run.parameters["useless_columns"]
    counts = np.array([len(state.strays(k)) for k in range(len(state.clusterings))], dtype=float)
    added = np.arange(min(len(counts), most + 1), dtype=float)
    marks: list[Mark] = [
        Curve(added, counts[: len(added)], Stroke(INK)),
        Points(added, counts[: len(added)], [Marker(INK, size=0.5)], among=150),
    ]
    if len(counts) > len(added):
        kept = sum(column >= state.real for column in state.best_columns)
        back = Stroke(ACCENT, 2, dashed=True, label=msg("feature selection"))
        ends = np.array([[most, counts[-2], kept, counts[-1]]], float)
        marks.append(Segments(ends, back, grows=True))
        marks += current(kept, counts[-1])
    else:
        marks += current(added[-1], counts[-1], side=(-1 if added[-1] > most / 2 else 1, 1))
    top = max(
        (len(step.state.strays()) for step in moment.run if isinstance(step, Spoilt)), default=0
    )
    top = max(top, counts.max(), 4)
    y = Axis(msg("points astray"), -0.05 * top, 1.25 * top, whole=True)
    return Plot(Axis.counting(msg("useless columns"), 0, most), y, marks, legend_room=1)


def column_scores(moment: Moment) -> Plot:
    state: DimensionsState = moment.state
    scores = state.column_scores
    places, best = np.arange(1.0, len(scores) + 1), np.array(state.best_columns)
    kinds = [Marker(INK, label=msg("real")), Marker(FAINT, "square", label=msg("useless"))]
    kept = Marker(ACCENT, style="ring", size=1.7, label=msg("the best"))
    marks: list[Mark] = [
        Points(places, scores, kinds, (places > state.real).astype(np.intp), among=150),
        Points(places[best], scores[best], [kept], among=150),
    ]
    x = Axis.counting(msg("column"), 1, len(scores))
    return Plot(x, Axis.around(msg("score"), scores, 0.2), marks)


def _is_clustering(moment: Moment) -> bool:
    return bool(moment.state.clusterings)


def _is_scored(moment: Moment) -> bool:
    return len(moment.state.column_scores) > 0


def effect(moment: Moment) -> Figure:
    if isinstance(moment.step, Scored):
        return column_scores(moment)
    return strays(moment) if _is_clustering(moment) else near_and_far(moment)


def other_side(moment: Moment) -> Figure:
    """What the stage and the chart above aren't showing."""
    state: DimensionsState = moment.state
    if isinstance(moment.step, Scored):
        return strays(moment)
    if _is_scored(moment):
        return column_scores(moment)
    if _is_clustering(moment):
        return _newest_column(moment)
    if isinstance(moment.step, PointMeasured):
        return distances(moment)
    row = (moment.selected or 0) % moment.data.train_rows if state.dimensions else None
    marks = [own for own in _one_point(moment, row, 0.5) if not isinstance(own, Label)]
    return Plot(moment.plane.x, moment.plane.y, marks, equal=True, legend_room=4)


def _newest_column(moment: Moment) -> Plot:
    state: DimensionsState = moment.state
    column = state.clusterings[-1].columns[-1]
    markers = [group_marker(k, size=0.8) for k in range(int(state.labels.max()) + 1)]
    xs, ys = state.columns[:, 0], state.columns[:, column]
    shown = state.columns[:, state.real :] if column >= state.real else ys
    return Plot(
        Axis.around(state.column_name(0), xs),
        Axis.around(state.column_name(column), np.array([shown.min(), shown.max()])),
        [Points(xs, ys, markers, state.labels, rows=True)],
        title=msg("The newest column, against the first"),
    )


VIEW = View(
    stage,
    (Companion(msg("Effect"), effect, "upper"), WHY, Companion(msg("Detail"), other_side)),
)
