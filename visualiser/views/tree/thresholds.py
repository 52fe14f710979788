"""The impurity that each threshold of a node would leave, with a chart for each feature."""

from functools import partial

import numpy as np

from algorithms.core.arrays import Flags
from algorithms.core.messages import Text, msg, number
from algorithms.trees.cart.finer import FeaturesDrawn, ThresholdTried, Trial
from algorithms.trees.cart.search import Cut, Search
from algorithms.trees.cart.steps import Divided
from algorithms.trees.tree import Gaps
from visualiser.figures.figure import Axis, Figure, Grid, Plot
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Curve,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Stroke,
)
from visualiser.scenes.scene import Scene
from visualiser.views.shared.charts import current, level, objective_chart, upright
from visualiser.views.shared.view import Moment
from visualiser.views.tree.focus import own_cut, search_of, with_own_cut
from visualiser.views.tree.wording import goes_by_gain, shown_score

GAPS_RIGHT = Stroke(0, label=msg("missing go right"))
GAPS_LEFT = Stroke(1, label=msg("missing go left"))


def threshold_charts(moment: Moment) -> Figure:
    search, step = search_of(moment), moment.step
    if search is None:
        return objective_chart(moment)
    cut = own_cut(moment) or (step.cut if isinstance(step, Trial | Divided) else None)
    rival = step.rival if isinstance(step, Trial) else None
    features = list(moment.plane.axes) or [0, 1]
    if moment.state.splitter.draws_features and not set(search.features) <= set(features):
        features = [*dict.fromkeys([*search.features[:2], *features])][:2]
    wanted = cut.feature if cut else step.feature if isinstance(step, Trial) else features[0]
    if wanted not in features:
        features[-1] = wanted
    charts = [
        _chart(moment, search, feature, cut, rival, feature == features[0]) for feature in features
    ]
    entries = [Stroke(INK, label=msg("each threshold of node {node}", node=search.number))]
    if with_gaps := moment.state.splitter.rows.with_gaps & set(features):
        entries = [GAPS_RIGHT, GAPS_LEFT, *entries * (len(with_gaps) < len(features))]
    entries += [Stroke(MUTED, 1.5, dashed=True, label=msg("best so far"))] * bool(rival)
    return Grid(charts, len(charts), legend=[Key(entries)])


def _chart(
    moment: Moment, search: Search, feature: int, cut: Cut | None, rival: Cut | None, is_first: bool
) -> Plot:
    step, sweep = moment.step, search.sweep(feature)
    tried = len(sweep.scores)
    is_drawn, turn = feature in search.features, search.features.index
    is_to_come = is_drawn and isinstance(step, Trial) and turn(feature) > turn(step.feature)
    if not is_drawn or is_to_come or isinstance(step, FeaturesDrawn):
        tried = 0
    elif isinstance(step, ThresholdTried) and feature == step.feature:
        tried = step.index + 1
    shown = partial(shown_score, moment.state, search.node)
    xs, ys = sweep.thresholds[:tried], shown(sweep.scores[:tried])
    # Labels stand on the side where the best scores are.
    away = 1 if goes_by_gain(moment.state) else -1
    marks: list[Mark] = []
    for own, stroke in _passes(moment, sweep.gaps_left[:tried], feature):
        across, up = xs[own], ys[own]
        if len(across) and across[0] > across[-1]:
            across, up = across[::-1], up[::-1]
        marks.append(Curve(across, up, stroke))
        if len(sweep.scores) <= 40:
            marks.append(Points(across, up, [Marker(stroke.ink, size=0.45)], among=150))
    if rival:
        marks.append(level(shown(rival.score), Stroke(MUTED, 1.5, dashed=True)))
    x = Axis.around(moment.data.features[feature], sweep.values[[0, sweep.last_known]])
    if cut and cut.feature == feature:
        at = float(sweep.values[sweep.last_known]) if cut.gaps is Gaps.ALONE else cut.threshold
        marks.append(upright(at, Stroke(ACCENT, 1.5)))
        marks += current(at, shown(cut.score), f"cut {feature}", (1, away))
        path = np.array([[at, -np.inf], [at, np.inf]])
        hint = msg("Drag to try a threshold of your own.")
        marks.append(
            Handle(path, partial(_drag, moment, feature), hint, "x", moment.position.address)
        )
    elif tried and tried == len(sweep.scores):
        best = sweep.best_of(tried)
        marks.append(Label(xs[best], ys[best], number(ys[best]), MUTED, (0, away), "quiet"))
    label: Text | None = moment.state.splitter.criterion.label if is_first else None
    if moment.state.splitter.draws_features and not tried:
        middle = x.low / 2 + x.high / 2, search.node.impurity / 2
        note = msg("drawn") if is_drawn else msg("not drawn")
        marks.append(Label(*middle, note, ACCENT if is_drawn else MUTED, (0, 0), "quiet"))
    y = _gain_axis(moment, search, label) if away > 0 else Axis.up_to(label, search.node.impurity)
    return Plot(x, y, marks, has_legend=False)


def _passes(moment: Moment, gaps_left: Flags, feature: int) -> list[tuple[Flags | slice, Stroke]]:
    """A feature with gaps is swept twice, with them on one side and then on the other."""
    if feature not in moment.state.splitter.rows.with_gaps:
        return [(slice(None), Stroke(INK))]
    return [(~gaps_left, GAPS_RIGHT), (gaps_left, GAPS_LEFT)]


def _gain_axis(moment: Moment, search: Search, label: Text | None) -> Axis:
    """The same for every chart of a node. With λ, a cut can lose similarity."""
    best = shown_score(moment.state, search.node, search.best.score) if search.best else 0.0
    reach = abs(best) or 1.0
    return Axis(label, min(2.5 * best, -0.15 * reach), max(1.3 * best, 0.4 * reach))


def _drag(moment: Moment, feature: int, x: float, y: float) -> Scene:
    return with_own_cut(moment, feature, x)
