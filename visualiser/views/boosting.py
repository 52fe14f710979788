"""Gradient boosting: the sum so far, this round's residuals and tree, and the loss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg
from algorithms.ensembles.boosting.losses import LogLoss
from algorithms.ensembles.boosting.state import BoostingState, Ensemble
from algorithms.ensembles.boosting.steps import Added, Constant, Fitted, Residuals, worst_residual
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Field,
    Key,
    Mark,
    Marker,
    Points,
    Segments,
    Shading,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import level, step_function
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.plane import Plane
from visualiser.views.shared.regions import Regions, between, gutter_lines, regions_of
from visualiser.views.shared.rounds import rounds_chart
from visualiser.views.shared.rows import RAMP, by_truth, is_crowd, mistakes, now, shades
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.tree.diagram import diagram_of

MOST_STEMS = 400
# The curve is drawn this much past the data on each side, to show that it stays flat there.
PAST_THE_DATA = 0.12
BELOW, ABOVE = 0.0, 1.0


@dataclass(frozen=True, eq=False)
class Forest:
    """Every tree of a run, as boxes on the stage."""

    regions: Regions
    thresholds: tuple[Floats, Floats]
    # For each node: what it asks for, and which of a round's trees it is in.
    values: Floats
    output: Ints
    outputs: int

    def nodes(self, first_tree: int, trees: int) -> Ints:
        nodes = np.arange(*self.regions.starts[[first_tree, first_tree + trees]])
        return nodes[self.regions.in_slice[nodes]]

    def asked(self, nodes: Ints, xs: Floats, ys: Floats) -> Floats:
        leaves = nodes[self.regions.is_leaf[nodes]]
        return self.regions.sum_on_grid(leaves, self.values[leaves], xs, ys)

    def start_of(self, fitted: Fitted) -> int:
        return int(self.regions.starts[fitted.state.rounds * self.outputs + fitted.output])

    def curve(self, fitted: Fitted) -> Floats:
        """What one tree asks for in each stretch of a single feature."""
        start, places = self.start_of(fitted), between(self.thresholds[0])
        leaves = np.flatnonzero(self.regions.is_leaf[start : start + len(fitted.asks)])
        asked = self.regions.sum_on_grid(start + leaves, fitted.asks[leaves], places, np.zeros(1))
        return asked.ravel()

    def cuts(self, fitted: Fitted, splits: Ints) -> Floats:
        nodes = self.start_of(fitted) + splits
        return self.regions.cuts(nodes[self.regions.in_slice[nodes]])

    def scores(self, state: BoostingState, xs: Floats, ys: Floats) -> Floats:
        nodes, ensemble = self.nodes(0, state.rounds * self.outputs), state.ensemble
        sums = [self.asked(nodes[self.output[nodes] == k], xs, ys) for k in range(self.outputs)]
        return ensemble.constant[:, None, None] + ensemble.rate * np.array(sums)


def forest_of(ensemble: Ensemble, plane: Plane) -> Forest:
    learners = [learner for own in ensemble.rounds[:] for learner in own[:]]

    def make() -> Forest:
        regions = regions_of([learner.tree.arrays for learner in learners], plane)
        values = np.concatenate([learner.values for learner in learners] or [np.empty(0)])
        outputs = len(ensemble.constant)
        output = (np.arange(len(learners)) % outputs).repeat(np.diff(regions.starts))
        return Forest(regions, regions.thresholds, values, output, outputs)

    return ensemble.data.remember(f"forest {plane.axes}", (ensemble, len(learners)), make)


def this_tree(moment: Moment, kind: type[Fitted] = Fitted) -> Fitted | None:
    """The step that made the tree in hand. After a round, that is a step of this `kind`."""
    step = moment.step
    if isinstance(step, Fitted):
        return step
    if isinstance(step, Residuals) or not step.state.rounds:
        return None
    before = replace(step.state, rounds=step.state.rounds - 1)
    return kind(before, worst_residual(before)[0] if len(before.ensemble.constant) > 1 else 0)


def stage(moment: Moment, extras: Sequence[Mark] = ()) -> Plot:
    state: BoostingState = moment.state
    plane, data, step = moment.plane, moment.data, moment.step
    is_curve = plane.is_flat and data.task == "regression"
    marks: list[Mark] = []
    if state.has_constant and plane.axes:
        forest = forest_of(state.ensemble, plane)
        marks += _curves(moment, state, forest) if is_curve else _field(moment, state, forest)
    marks += [*gutter_lines(plane), *extras]
    sizes = None
    if isinstance(step, Residuals | Fitted) and not is_curve and not is_crowd(data):
        sizes = np.abs(state.residuals).max(axis=0)
        sizes = sizes / (
            1 if data.task == "classification" else max(np.ptp(data.y) / 2, sizes.max()) or 1
        )
        marks.append(Key([Marker(MUTED, size=1.35, label=msg("larger residual"))]))
    marks += [*mistakes(moment, state), *by_truth(moment, sizes=sizes)]
    if isinstance(step, Residuals):
        marks.append(now(moment, [step.example[1]], step.example_name))
    has_gutter = bool(plane.x.gutter or plane.y.gutter)
    plot = moment.plot(marks, legend_room=min(len(data.classes) or 2, 10) + 7 + has_gutter)
    if is_curve and moment.scene.look.limits is None:
        room = (plot.x.high - plot.x.low) * PAST_THE_DATA
        low = plot.x.low - room * (not has_gutter)
        plot = replace(plot, x=replace(plot.x, low=low, high=plot.x.high + room))
    return plot


def _curves(moment: Moment, state: BoostingState, forest: Forest) -> list[Mark]:
    step, edges, level_only = moment.step, forest.thresholds[0], np.zeros(1)
    heights = forest.scores(state, between(edges), level_only)[0, 0]
    marks: list[Mark] = []
    if (rows := state.data.train_rows) <= MOST_STEMS:
        xs, ys = moment.plane.xs[:rows], moment.plane.ys[:rows]
        ink, width = (ACCENT, 2.5) if isinstance(step, Residuals) else (FAINT, 1.5)
        stems = np.column_stack([xs, ys, xs, state.scores[0, :rows]])
        marks.append(Segments(stems, Stroke(ink, width, label=msg("residual"))))
    if isinstance(step, Added):
        before = forest.scores(step.previous, between(edges), level_only)[0, 0]
        marks.append(
            step_function(edges, before, Stroke(MUTED, 1.5, True, label=msg("before this round")))
        )
    elif isinstance(step, Fitted):
        stroke = Stroke(ACCENT, 3, dashed=True, label=msg("with the whole tree added"))
        marks.append(step_function(edges, heights + forest.curve(step), stroke))
    ink = ACCENT if isinstance(step, Added | Constant) else INK
    return [
        *marks,
        step_function(edges, heights, Stroke(ink, 3.5, label=msg("prediction")), "model"),
    ]


def _field(moment: Moment, state: BoostingState, forest: Forest) -> list[Mark]:
    loss, step = state.ensemble.loss, moment.step

    def shade(xs: Floats, ys: Floats) -> Shading:
        scores = forest.scores(state, xs, ys)
        if not isinstance(loss, LogLoss):
            return Shading(RAMP, shades(scores[0], state.data), 0.8)
        sure = (loss.probabilities(scores).max(axis=0) * loss.classes - 1) / (loss.classes - 1)
        return Shading(range(loss.classes), loss.answers(scores), 0.15 + 0.85 * sure.clip(0, 1))

    is_classes = isinstance(loss, LogLoss)
    border = Stroke(ACCENT if isinstance(step, Added) else INK, 2, label=msg("boundary"))
    meaning = msg("predicted: stronger is surer") if is_classes else msg("predicted")
    marks: list[Mark] = [
        Field(
            shade, forest.thresholds, border if is_classes else None, [Wash(MUTED, label=meaning)]
        )
    ]
    if isinstance(step, Fitted):
        cuts = forest.cuts(step, step.splits)
        marks.append(Segments(cuts, Stroke(ACCENT, 3.5, label=msg("this tree's splits"))))
    return marks


def residual_chart(moment: Moment, kind: type[Fitted] = Fitted) -> Figure:
    state: BoostingState = moment.state
    if not state.has_constant:
        return Prose([msg("There is no prediction yet, so there are no residuals.")])
    fitted, plane, data = this_tree(moment, kind), moment.plane, moment.data
    output = fitted.output if fitted else worst_residual(state)[0]
    residuals = (fitted.state if fitted else state).residuals[output]
    forest = forest_of(state.ensemble, plane)
    reach = (
        float(np.abs(data.y - state.ensemble.constant[0]).max()) if data.task == "regression" else 1
    )
    reach = max(reach, float(np.abs(residuals).max())) or 1.0
    title: Text = msg("Residuals of round {n}", n=(fitted.state if fitted else state).rounds + 1)
    if data.task == "classification":
        name = data.class_name(output if forest.outputs > 1 else 1)
        title = msg("{round}, for {name}", round=title, name=name)
    xs, ys = data.remember(
        "training places", plane, lambda: (plane.xs[: len(residuals)], plane.ys[: len(residuals)])
    )
    tree = Stroke(ACCENT, 3, label=msg("this round's tree"))

    if plane.is_flat:
        dot = Marker(0, size=0.7, label=title)
        marks: list[Mark] = [level(0, Stroke(FAINT, 1)), Points(xs, residuals, [dot], rows=True)]
        if fitted:
            marks.append(step_function(forest.thresholds[0], forest.curve(fitted), tree, "tree"))
        marks += gutter_lines(plane, 1)
        return Plot(plane.x, Axis(msg("residual"), -1.1 * reach, 1.1 * reach), marks)

    sizes = (np.sqrt(np.abs(residuals) / reach) * 4).round().astype(np.intp)
    markers = [
        Marker(ink, shape, "solid" if size > 1 else "faded", 0.3 + 0.17 * size)
        for ink, shape in ((BELOW, "down"), (ABOVE, "triangle"))
        for size in range(5)
    ]
    marks = [
        Points(xs, ys, markers, sizes + 5 * (residuals > 0), rows=True),
        Key(
            [
                Marker(ABOVE, "triangle", label=msg("above 0")),
                Marker(BELOW, "down", label=msg("below 0")),
            ]
        ),
    ]
    if fitted and plane.axes:
        marks.append(Segments(forest.cuts(fitted, fitted.splits), tree))
    marks += gutter_lines(plane)
    return Plot(plane.x, plane.y, marks, title=title)


def loss_chart(moment: Moment) -> Figure:
    state: BoostingState = moment.state
    ensemble, rounds = state.ensemble, state.rounds if state.has_constant else None
    losses = ensemble.train_losses, ensemble.test_losses
    return rounds_chart(*losses, rounds, moment.run.parameters["n_estimators"], ensemble.loss.label)


def tree_diagram(moment: Moment) -> Figure:
    if (fitted := this_tree(moment)) is None:
        return Prose([msg("This round's tree has not been fitted yet.")])
    ensemble, rounds = fitted.state.ensemble, fitted.state.rounds
    key = (ensemble, rounds, fitted.output)
    grown = moment.data.remember("this tree", key, lambda: fitted.inside[-1].state)
    rows = np.arange(moment.data.train_rows)[ensemble.bag(rounds)]
    return diagram_of(grown, fitted.learner.values, outer_rows=rows)


VIEW = View(
    stage,
    (
        Companion(msg("Residuals"), residual_chart, "upper"),
        Companion(msg("Tree"), tree_diagram, "upper"),
        WHY,
        Companion(msg("Loss"), loss_chart),
        IMPORTANCE,
        MODEL_SCORES,
        SWEEP,
    ),
)
