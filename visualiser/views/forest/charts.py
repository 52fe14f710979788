"""A forest's companions: its trees side by side, their votes on one point, and its scores."""

import numpy as np

from algorithms.core.messages import Text, msg, number, percent
from algorithms.ensembles.forest.finer import RowDrawn, RowJudged, TreeAsked
from algorithms.ensembles.forest.state import ForestState
from algorithms.ensembles.forest.steps import Drawn, Grown, Voted, score_name
from visualiser.figures.figure import Axis, Figure, Grid, Plot, Prose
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
from visualiser.views.forest.fields import is_curve, tree_curve, tree_field
from visualiser.views.shared.charts import bars, level, spot
from visualiser.views.shared.view import Moment

COLUMNS, SHOWN = 3, 6
MOST_BARS = 10


def small_multiples(moment: Moment) -> Figure:
    """The page of trees that holds the one that the step is about."""
    state: ForestState = moment.state
    step, plane, wanted = moment.step, moment.plane, moment.run.parameters["n_estimators"]
    if not plane.axes:
        return Prose([msg("The trees can't be drawn on a projection. Choose two features.")])
    grown = state.trees + isinstance(step, Grown | TreeAsked)
    current = state.trees if isinstance(step, Drawn | RowDrawn) else grown - 1
    current = step.number if isinstance(step, TreeAsked) else current
    first = max(0, min(current // SHOWN * SHOWN, wanted - SHOWN))
    is_lit = isinstance(step, Drawn | RowDrawn | Grown | TreeAsked | Voted | RowJudged)
    x, y = plane.x, plane.y
    corners = np.array([[x.low, y.low], [x.high, y.low], [x.high, y.high], [x.low, y.high]])
    frame = np.hstack([corners, np.roll(corners, 1, axis=0)])

    def cell(own: int) -> Plot:
        marks: list[Mark] = []
        if own < grown:
            member = state.forest.members[own]
            marks.append(
                tree_curve(moment, member, Stroke(INK, 1.5))
                if is_curve(moment)
                else tree_field(moment, state.forest, member, Stroke(MUTED, 1), None)
            )
        is_current = is_lit and own == current
        marks.append(Segments(frame, Stroke(ACCENT, 6) if is_current else Stroke(FAINT, 2)))
        ink = ACCENT if is_current else MUTED
        marks.append(Label(x.low, y.low, str(own + 1), ink, (1, 1), "quiet", clearance=4))
        return Plot(x, y, marks, has_legend=False, has_axes=False)

    numbers = range(first, min(first + SHOWN, wanted))
    title = msg(
        "Trees {first} to {last} of {all}, on the stage's axes",
        first=first + 1,
        last=numbers[-1] + 1,
        all=wanted,
    )
    cells = [cell(own) for own in numbers]
    return Grid([*cells, *[None] * (SHOWN - len(cells))], COLUMNS, title=title)


def vote_chart(moment: Moment) -> Figure:
    """About the point that the user asks about, or else the one that the step follows."""
    state: ForestState = moment.state
    step, data = moment.step, moment.data
    if isinstance(step, TreeAsked):
        state = ForestState(data, state.forest, step.number + 1)
    if not state.trees:
        return Prose([msg("No tree has voted yet.")])
    row, point = moment.selected, moment.probe
    if row is None and point is None:
        row = step.row if isinstance(step, Voted | TreeAsked | RowJudged) else Voted(state).row
    name: Text = msg("the new point") if row is None else data.name(row)
    point = point if row is None else data.points[row]
    assert point is not None
    ballots, title = state.ballots(point), msg("Every tree's answer for {point}", point=name)
    if not state.forest.is_regression:
        means = ballots.mean(axis=1)
        listed = np.sort(np.argsort(-means, kind="stable")[:MOST_BARS]).tolist()
        axis = Axis(msg("share of the vote"), 0, 1.15)
        return bars(
            [data.class_name(k) for k in listed], means[listed].tolist(), listed, axis, title
        )

    numbers, answers = np.arange(1.0, state.trees + 1), ballots[0]
    marks: list[Mark] = [
        Points(numbers, answers, [Marker(MUTED, size=0.6, label=msg("one tree"))], among=150),
        Curve(numbers, answers.cumsum() / numbers, Stroke(INK, label=msg("average so far"))),
        spot(state.trees, answers[-1], Marker(ACCENT), "now"),
    ]
    if row is not None:
        marks.append(level(data.targets[row], Stroke(WRONG, 1.5, True, label=msg("truth"))))
    x = Axis.counting(msg("tree"), 1, moment.run.parameters["n_estimators"])
    return Plot(x, Axis.around(data.target, data.targets, 0.1), marks, title=title)


def score_chart(moment: Moment) -> Figure:
    state: ForestState = moment.state
    forest, wanted = state.forest, moment.run.parameters["n_estimators"]
    unit = 1 if forest.is_regression else 100
    oob, test = (np.array(own[:wanted]) * unit for own in (forest.oob_scores, forest.test_scores))
    series = [(oob, Stroke(INK, label=msg("out-of-bag rows")))]
    series += [(test, Stroke(WRONG, dashed=True, label=msg("test rows")))] * bool(
        moment.data.test_rows
    )
    marks: list[Mark] = [Key([stroke for _, stroke in series])]
    for values, stroke in series:
        known = np.flatnonzero(np.isfinite(values[: state.trees]))
        marks.append(Curve(known + 1.0, values[known], stroke))
        if len(known) == 1:
            marks.append(spot(known.item(0) + 1, values[known[0]], Marker(stroke.ink, size=0.5)))
    if np.isfinite(score := state.oob_score):
        text = number(score) if forest.is_regression else percent(score)
        side = (1 if state.trees < wanted / 2 else -1, -1)
        marks.append(spot(state.trees, score * unit, Marker(ACCENT), "now"))
        marks.append(Label(state.trees, score * unit, text, ACCENT, side))
    lowest = float(np.fmin.reduce(np.concatenate([oob, test]), initial=0.8 * unit))
    room = (unit - lowest) * 0.12
    name = score_name(state) if forest.is_regression else msg("accuracy (%)")
    y = Axis(name, lowest - 2 * room, unit + room / 3)
    return Plot(Axis.counting(msg("trees"), 1, wanted), y, marks)
