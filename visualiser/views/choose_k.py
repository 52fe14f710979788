"""Choosing K: each K's clusters, the elbow, and the silhouettes from the mean down to one point."""

from dataclasses import replace

import numpy as np

from algorithms.clustering.choose_k.finer import PointScored
from algorithms.clustering.choose_k.state import ChooseKState, Closeness
from algorithms.clustering.choose_k.steps import (
    Clustered,
    ElbowSought,
    HighestFound,
    Scored,
    Started,
    Stopped,
)
from algorithms.core.arrays import Floats
from algorithms.core.messages import msg, number
from visualiser.figures.figure import Axis, Figure, Grid, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    WRONG,
    Curve,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
)
from visualiser.views.kmeans import MOST_SPOKES, cells, centre_marks, spokes
from visualiser.views.shared.charts import bars, current, highest, spot
from visualiser.views.shared.clusters import AGAINST_CLASSES, knife_plot
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import cluster_key, dots, group_marker, is_crowd, now, rings
from visualiser.views.shared.view import Companion, Moment, View

# Markers grow with the silhouette in this many steps.
SIZES = 6
MOST_BARS = 12


def stage(moment: Moment) -> Plot:
    state: ChooseKState = moment.state
    step, room = moment.step, min(_last_k(moment), 10) + 4
    if not state.trials:
        free = dots(moment, [Marker(MUTED, label=msg("no cluster yet"))], state.labels + 1)
        return moment.plot(free, equal=True, legend_room=room)
    if isinstance(step, PointScored):
        marks = _one_point(moment, step)
    else:
        marks = _by_silhouette(moment) if isinstance(step, Scored) else _clusters(moment)
    name = msg("K = {k}", k=state.k)
    if isinstance(step, HighestFound | Stopped) and state.k > 1:
        name = msg("K = {k}: the highest silhouette", k=state.k)
    marks = [cluster_key(state.k), *marks, Label(-np.inf, np.inf, name, ACCENT, (1, -1), "pill")]
    return moment.plot(marks, equal=True, legend_room=room)


def _last_k(moment: Moment) -> int:
    start = moment.run[0]
    assert isinstance(start, Started)
    return start.last_k


def _clusters(moment: Moment) -> list[Mark]:
    outcome = moment.state.trial.outcome
    return [
        *cells(moment, outcome),
        *spokes(moment, outcome),
        *dots(moment, [group_marker(k) for k in range(moment.state.k)], outcome.labels),
        *centre_marks(moment, outcome, moment.state.k),
    ]


def _by_silhouette(moment: Moment) -> list[Mark]:
    state: ChooseKState = moment.state
    values, clusters = state.trial.silhouettes, range(state.k)
    assert values is not None
    if is_crowd(moment.data):
        markers = [group_marker(k, style) for style in ("faded", "solid") for k in clusters]
        size = values >= state.trial.silhouette
        key = [Marker(MUTED, style="faded", label=msg("silhouette below the mean"))]
    else:
        sizes = np.linspace(0.45, 1.45, SIZES).tolist()
        markers = [group_marker(k, size=size) for size in sizes for k in clusters]
        size = (values.clip(0, 1) * (SIZES - 1)).round().astype(np.intp)
        key = [
            Marker(MUTED, size=sizes[end], label=msg("silhouette {s}", s=-end)) for end in (0, -1)
        ]
    points = dots(moment, markers, size * state.k + state.labels)
    misplaced = Marker(WRONG, "square", "ring", 1.4, label=msg("below 0"))
    below = rings(moment, np.flatnonzero(values < 0), misplaced)
    return [*cells(moment, state.trial.outcome), Key(key), *points, below]


def _one_point(moment: Moment, step: PointScored) -> list[Mark]:
    state, plane, near = step.state, moment.plane, step.closeness
    compared = (near.own,) if near.is_alone else (near.own, near.neighbour)
    markers = [group_marker(k, "solid" if k in compared else "faded") for k in range(state.k)]
    point, marks = plane.at([step.row]), list[Mark]()
    names = (msg("a = {a}", a=near.a), msg("b = {b}", b=near.b))
    meanings = (msg("a: to its own cluster"), msg("b: to the nearest other"))
    for cluster, name, meaning in zip(
        compared[: 2 * (not near.is_alone)], names, meanings, strict=False
    ):
        places = plane.at(np.flatnonzero(state.labels == cluster))
        if len(places) <= MOST_SPOKES and not plane.is_flat:
            ends = np.hstack([point.repeat(len(places), axis=0), places])
            marks.append(Segments(ends, Stroke(cluster, 1, opacity=0.55, label=meaning)))
        x, y = places.mean(axis=0)
        marks.append(Label(x, y, name, INK, (0, 1), "card", clearance=30))
    return [
        *marks,
        *dots(moment, markers, state.labels),
        now(moment, [step.row], msg("this point")),
    ]


def _by_k(moment: Moment, values: Floats, y: Axis, is_now: bool) -> Plot:
    ks, k = np.arange(1.0, len(values) + 1), moment.state.k
    known = np.isfinite(values)
    marks: list[Mark] = [
        Curve(ks[known], values[known], Stroke(INK)),
        Points(ks[known], values[known], [Marker(INK, size=0.55)], among=150),
    ]
    if is_now and k:
        marks += current(k, values[k - 1], key=f"now {y.label}")
    elif k and known[k - 1]:
        marks.append(spot(k, values[k - 1], Marker(INK, style="ring", size=1.1)))
    x = Axis.counting(msg("K, the number of clusters"), 1, _last_k(moment))
    return Plot(x, y, marks, has_legend=False)


def _elbow(moment: Moment) -> Plot:
    step, inertias = moment.step, moment.state.inertias
    top = moment.run[1].objective if len(moment.run) > 1 else 1
    y = Axis.up_to(msg("inertia"), max(top, highest(inertias)), 0.2)
    y = replace(y, low=-0.1 * y.high)
    plot = _by_k(moment, inertias, y, isinstance(step, Clustered))
    if not isinstance(step, ElbowSought) or step.bend is None:
        return plot
    k = step.bend.k
    name = msg("elbow") if step.bend.is_elbow else msg("no clear elbow")
    arm = Curve(np.arange(k - 1.0, k + 2), inertias[k - 2 : k + 1], Stroke(ACCENT, 4))
    return replace(plot, marks=[*plot.marks, arm, Label(k, inertias[k - 1], name, ACCENT, (1, 1))])


def _silhouette_by_k(moment: Moment) -> Plot:
    values = moment.state.silhouettes
    ticks = [(own, number(own)) for own in (0.0, 0.5, 1.0)]
    y = Axis(msg("silhouette"), float(np.fmin.reduce(values, initial=0)) - 0.05, 1.1, ticks)
    is_now = isinstance(moment.step, Scored | HighestFound | Stopped)
    return _by_k(moment, values, y, is_now)


def _mean_distances(step: PointScored, near: Closeness) -> Plot:
    nearest = np.argsort(near.means, kind="stable")[:MOST_BARS]
    listed = sorted(int(k) for k in {*nearest, near.own} if near.counts[k])
    names = {k: msg("cluster {k}", k=k) for k in listed}
    names[near.own] = msg("a: cluster {k}", k=near.own)
    names[near.neighbour] = msg("b: cluster {k}", k=near.neighbour)
    return bars(
        [names[k] for k in listed],
        near.means[listed].tolist(),
        [k if k in (near.own, near.neighbour) else FAINT for k in listed],
        Axis.up_to(
            msg("mean distance from {row}", row=step.title), highest(near.means[listed]), 0.2
        ),
    )


def by_k(moment: Moment) -> Figure:
    if isinstance(moment.step, PointScored):
        return _mean_distances(moment.step, moment.step.closeness)
    if isinstance(moment.step, ElbowSought):
        return _elbow(moment)
    if isinstance(moment.step, HighestFound):
        return _silhouette_by_k(moment)
    elbow = _elbow(moment)
    above = replace(elbow, x=replace(elbow.x, label=None, ticks=()))
    return Grid([above, _silhouette_by_k(moment)], heights=(1, 1.25))


def knives(moment: Moment) -> Figure:
    state: ChooseKState = moment.state
    if state.k < 2:
        return Prose([msg("A silhouette needs two clusters or more, and there aren't two yet.")])
    if state.trial.silhouettes is None:
        return Prose([msg("The next step gives each point its silhouette.")])
    row = moment.step.row if isinstance(moment.step, PointScored) else None
    return knife_plot(moment, state.trial.silhouettes, row)


def table(moment: Moment) -> Figure:
    state: ChooseKState = moment.state
    inertias = state.inertias
    columns = inertias, -np.diff(inertias, prepend=np.nan), state.silhouettes
    return Sheet(
        (msg("K"), msg("inertia"), msg("drop"), msg("silhouette")),
        len(inertias),
        lambda index: [str(index + 1), *(number(column[index]) for column in columns)],
        state.k - 1 if state.k else None,
    )


VIEW = View(
    stage,
    (
        Companion(msg("Comparison"), by_k, "upper"),
        WHY,
        Companion(msg("Silhouettes"), knives),
        Companion(msg("Scores"), table),
        AGAINST_CLASSES,
    ),
    upper_share=0.57,
)
