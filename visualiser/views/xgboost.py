"""XGBoost: gradient boosting's stage, with each tree's gains, and its leaves shrunk by λ."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg
from algorithms.ensembles.extreme.state import BoosterState, gains_of
from algorithms.ensembles.extreme.steps import Gradients, Grown, Pruned, TreeOfRound
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Key,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views import boosting
from visualiser.views.shared.charts import bars, level, spot, step_function, upright
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.regions import between
from visualiser.views.shared.rows import group_key, group_marker
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.tree.diagram import diagram_of

MOST_BARS = 12
NO_TREE = Prose([msg("This round's tree has not been grown yet.")])


def _this_tree(moment: Moment) -> TreeOfRound | None:
    step = boosting.this_tree(moment, Pruned)
    return step if isinstance(step, TreeOfRound) else None


def stage(moment: Moment) -> Plot:
    step, plane = moment.step, moment.plane
    if not isinstance(step, Pruned) or not step.learner.tree.pruned or not plane.axes:
        return boosting.stage(moment)
    forest = boosting.forest_of(step.booster, plane)
    if plane.is_flat and moment.data.task == "regression":
        edges, grown = forest.thresholds[0], Grown(step.state, step.output)
        heights = forest.scores(step.state, between(edges), np.zeros(1))[0, 0] + forest.curve(grown)
        before = Stroke(MUTED, 1.5, label=msg("before pruning"))
        return boosting.stage(moment, [step_function(edges, heights, before)])
    undone = forest.cuts(step, np.array(step.learner.tree.pruned))
    return boosting.stage(moment, [Segments(undone, Stroke(ACCENT, 2, True, label=msg("pruned")))])


def tree_diagram(moment: Moment) -> Figure:
    if (step := _this_tree(moment)) is None:
        return gradient_chart(moment)
    key = step.learner.tree, isinstance(step, Pruned)
    state = moment.data.remember("this tree", key, lambda: step.tree_state)
    return diagram_of(state, state.answers)


def gradient_chart(moment: Moment) -> Figure:
    """Every row's gradient against its prediction, or between classes against its hessian."""
    state: BoosterState = moment.state
    step, data, tree = moment.step, moment.data, _this_tree(moment)
    if not state.has_constant:
        return Prose([msg("There is no prediction yet, so there are no gradients.")])
    output = tree.output if tree else step.example[0] if isinstance(step, Gradients) else 0
    before = tree.state if tree else state
    gradients, title = -before.residuals[output], msg("Round {n}", n=before.rounds + 1)
    marks: list[Mark]
    if data.task == "regression":
        reach = float(np.abs(np.append(data.y - state.ensemble.constant[0], gradients)).max()) or 1
        xs, ys = moment.plane.xs[: data.train_rows], gradients
        x, y = moment.plane.x, Axis(msg("gradient g"), -1.15 * reach, 1.15 * reach)
        dot = Marker(0, size=0.7, label=msg("{round}; every hessian is 1", round=title))
        marks = [level(0, Stroke(FAINT, 1)), Points(xs, ys, [dot], rows=True)]
    else:
        xs, ys = gradients, state.ensemble.hessians(gradients)
        many = len(state.ensemble.constant) > 1
        scored = msg("gradient g, for {name}", name=data.class_name(output if many else 1))
        x, y = Axis(scored, -1.05, 1.05), Axis(msg("hessian h"), 0, 0.29 * (1 + many))
        kinds = [group_marker(k, size=0.8) for k in range(data.class_count)]
        key = group_key([data.class_name(k) for k in range(len(kinds))], len(kinds))
        marks = [key, upright(0, Stroke(FAINT, 1)), Points(xs, ys, kinds, data.y, rows=True)]
    if isinstance(step, Gradients):
        row = step.example[1]
        marks.append(spot(xs[row], ys[row], Marker(ACCENT, style="thick ring", size=1.6)))
    return Plot(x, y, marks)


def _names(nodes: Ints) -> list[Text]:
    return [msg("node {node}", node=node) for node in nodes]


def _among(shown: int, count: int) -> Text | None:
    return msg("The first {shown} of {n}", shown=shown, n=count) if shown < count else None


def gain_chart(moment: Moment) -> Figure:
    if (step := _this_tree(moment)) is None:
        return NO_TREE
    tree, gamma = step.learner.tree, step.booster.gamma
    if len(tree.nodes) == 1:
        return Prose([msg("This round's tree has no split.")])
    splits = tree.arrays.splits[:MOST_BARS]
    gains, stays = gains_of(tree.arrays)[splits], np.isin(splits, step.splits)
    axis = Axis.up_to(msg("gain of the split"), max(gains.max(), gamma), 0.2)
    inks = [MUTED if own else ACCENT for own in stays]
    plot = bars(
        _names(splits), gains.tolist(), inks, axis, _among(len(splits), len(tree.nodes) // 2)
    )
    price = upright(gamma, Stroke(INK, 1.5, True, label=msg("γ = {gamma}", gamma=float(gamma))))
    key = Key([Wash(MUTED, 1, label=msg("split")), Wash(ACCENT, 1, label=msg("pruned"))])
    return replace(plot, marks=[key, *plot.marks, price] if gamma else plot.marks)


def leaf_chart(moment: Moment) -> Figure:
    if (step := _this_tree(moment)) is None:
        return NO_TREE
    arrays, reg_lambda = step.learner.tree.arrays, step.booster.reg_lambda
    children = arrays.left[step.splits]
    every = np.setdiff1d([0, *children, *(children + 1)], step.splits)
    leaves = every[:MOST_BARS]
    outputs, covers = arrays.value[leaves], arrays.weight[leaves]
    unshrunk, places = outputs * (1 + reg_lambda / covers), -np.arange(len(leaves))

    def boxes(lengths: Floats, half: float, wash: Wash) -> Boxes:
        low, high = np.minimum(lengths, 0), np.maximum(lengths, 0)
        return Boxes(np.column_stack([low, places - half, high, places + half]), wash)

    shrunk = msg("with λ = {reg_lambda}", reg_lambda=float(reg_lambda))
    marks = [
        boxes(unshrunk, 0.34, Wash(MUTED, 0.3, label=msg("without λ"))),
        boxes(outputs, 0.2, Wash(INK, 1, label=shrunk)),
        upright(0, Stroke(FAINT, 1)),
    ]
    reach, spare = float(np.abs(unshrunk).max()) or 1.0, max(0, 4 - len(leaves)) / 2
    ticks = list(zip(places.tolist(), _names(leaves), strict=True))
    x = Axis(msg("output of the leaf"), -1.1 * reach, 1.1 * reach)
    y = Axis(None, 0.4 - len(leaves) - spare, 0.6 + spare, ticks)
    return Plot(x, y, marks, title=_among(len(leaves), len(every)))


def importance_chart(moment: Moment) -> Figure:
    plot = IMPORTANCE.make(moment)
    assert isinstance(plot, Plot)
    return replace(plot, x=replace(plot.x, label=msg("mean gain per split, as a share")))


VIEW = View(
    stage,
    (
        Companion(msg("Tree"), tree_diagram, "upper"),
        Companion(msg("Gradients"), gradient_chart, "upper"),
        Companion(msg("Residuals"), partial(boosting.residual_chart, kind=Pruned), "upper"),
        WHY,
        Companion(msg("Loss"), boosting.loss_chart),
        Companion(msg("Gains"), gain_chart),
        Companion(msg("Leaves"), leaf_chart),
        replace(IMPORTANCE, make=importance_chart),
        MODEL_SCORES,
        SWEEP,
    ),
)
