"""The scores side by side, and the curves that a sweep of the threshold draws."""

from collections.abc import Callable

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.confusion import Confusion
from algorithms.core.messages import Text, msg, percent
from algorithms.validation.metrics.state import MetricsState, Phase
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    WRONG,
    Curve,
    Handle,
    Label,
    Mark,
    Marker,
    Stroke,
)
from visualiser.scenes.scene import Scene
from visualiser.views.metrics.line import threshold_handle
from visualiser.views.shared.charts import bars, level, spot, upright
from visualiser.views.shared.view import Moment

# A longer curve is drawn through this many of its points, evenly spread.
MOST_POINTS = 400
PRECISION, RECALL = msg("precision"), msg("recall")
Measure = Callable[[Confusion], Floats]


def _share(label: Text) -> Axis:
    return Axis(label, -0.04, 1.06, [(at, percent(at)) for at in (0, 0.5, 1)])


def score_bars(moment: Moment) -> Figure:
    state: MetricsState = moment.state
    if state.phase < Phase.ACCURACY:
        return Prose([msg("The scores come from the matrix, once it is filled.")])
    counts = state.counts
    names = [msg("accuracy"), PRECISION, RECALL, msg("F1"), msg("F{beta}", beta=state.beta)]
    values = [counts.accuracy, counts.precision, counts.recall, counts.f1, counts.fbeta(state.beta)]
    latest = state.phase - Phase.ACCURACY + state.is_sweeping
    inks = [ACCENT if place == latest else MUTED for place in range(len(names))]
    known = slice(latest + 1)
    return bars(names[known], values[known], inks[known], Axis(msg("1 is perfect"), 0, 1.2))


def _swept(state: MetricsState) -> tuple[Floats, Confusion]:
    """The thresholds tried so far, and the counts at each."""
    ranking, sweep = state.ranking, state.ranking.sweep
    tried = len(ranking.thresholds) if state.phase == Phase.SWEPT else state.part
    places = np.linspace(0, tried - 1, min(tried, MOST_POINTS)).round().astype(np.intp)
    counts = Confusion(*(own[places] for own in (sweep.tn, sweep.fp, sweep.fn, sweep.tp)))
    return ranking.thresholds[places], counts


def _has_curve(state: MetricsState) -> bool:
    return state.is_sweeping or state.phase == Phase.SWEPT


def _now(moment: Moment, across: Measure, up: Measure) -> list[Mark]:
    """This threshold's place on a curve. Dragging it picks the threshold of the nearest point."""
    state: MetricsState = moment.state
    if state.phase < Phase.RECALL:
        return [Label(0.5, 0.5, msg("Nothing to plot yet."), MUTED, (0, 0), "quiet")]
    x, y = float(across(state.counts)), float(up(state.counts))
    marks: list[Mark] = [
        spot(x, y, Marker(ACCENT, size=1.2, label=msg("threshold {t}", t=state.cut)), "now")
    ]
    if state.phase < Phase.SWEPT:
        return marks

    def drag(to_x: float, to_y: float) -> Scene:
        sweep, thresholds = state.ranking.sweep, state.ranking.thresholds
        place = int(np.hypot(across(sweep) - to_x, up(sweep) - to_y).argmin())
        below = thresholds[place + 1] if place + 1 < len(thresholds) else -1.0
        return moment.scene.with_parameter("threshold", _round_down(thresholds[place], below))

    return [*marks, Handle(np.array([[x, y]]), drag, msg("Drag the dot along the curve."))]


def _round_down(score: float, below: float) -> float:
    """The roundest threshold that takes in `score`, but not the score `below` it."""
    rounded = (float(np.floor(score * 10**digits)) / 10**digits for digits in range(1, 13))
    return next((own for own in rounded if below < own <= score), float(score))


def precision_recall(moment: Moment) -> Plot:
    state: MetricsState = moment.state
    marks: list[Mark] = []
    if _has_curve(state):
        _, counts = _swept(state)
        guess = Stroke(FAINT, 1.5, dashed=True, label=msg("guessing"))
        # Each rise in recall is at the precision that it ends on: average precision is this area.
        xs = np.append(0, counts.recall.repeat(2)[:-1])
        marks += [
            level(float(state.ranking.is_positive.mean()), guess),
            Curve(xs, counts.precision.repeat(2), Stroke(INK, label=msg("all thresholds"))),
        ]
    marks += _now(moment, lambda counts: counts.recall, lambda counts: counts.precision)
    return Plot(_share(RECALL), _share(PRECISION), marks, legend_room=3)


def roc(moment: Moment) -> Plot:
    state: MetricsState = moment.state
    marks: list[Mark] = []
    if _has_curve(state):
        _, counts = _swept(state)
        area, ends = state.ranking.roc_auc, np.array([0.0, 1.0])
        xs, ys = np.append(0, counts.false_positive_rate), np.append(0, counts.recall)
        marks += [
            Curve(ends, ends, Stroke(FAINT, 1.5, dashed=True, label=msg("guessing"))),
            Curve(xs, ys, Stroke(INK, label=msg("all thresholds"))),
        ]
        if state.phase == Phase.SWEPT and np.isfinite(area):
            marks.append(Label(1, 0, msg("area {area}", area=area), INK, (-1, 1), "quiet"))
    marks += _now(moment, lambda counts: counts.false_positive_rate, lambda counts: counts.recall)
    return Plot(_share(msg("share of the negatives flagged")), _share(RECALL), marks, legend_room=3)


def by_threshold(moment: Moment) -> Plot:
    state: MetricsState = moment.state
    marks: list[Mark] = [Label(0.5, 0.5, msg("The sweep will draw this."), MUTED, (0, 0), "quiet")]
    if _has_curve(state):
        thresholds, counts = _swept(state)
        # A threshold's counts hold down to the next score.
        xs = np.append(thresholds.repeat(2)[1:], state.cut if state.is_sweeping else 0)
        blend = Stroke(WRONG, label=msg("F{beta}", beta=state.beta))
        marks = [
            Curve(xs, counts.precision.repeat(2), Stroke(INK, label=PRECISION)),
            Curve(xs, counts.recall.repeat(2), Stroke(MUTED, dashed=True, label=RECALL)),
            Curve(xs, counts.fbeta(state.beta).repeat(2), blend),
            upright(state.cut, Stroke(ACCENT, 2.5, label=msg("now"))),
        ]
        marks += [] if state.is_sweeping else [threshold_handle(moment)]
    return Plot(Axis(msg("threshold"), -0.04, 1.04), _share(msg("score")), marks, legend_room=4)
