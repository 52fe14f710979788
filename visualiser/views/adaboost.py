"""AdaBoost: rows sized by weight, this round's stump, each stump's say, and the summed vote."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg, number
from algorithms.ensembles.adaboost.reweighing import Reweighing, RowReweighted
from algorithms.ensembles.adaboost.state import AdaBoostState, Committee, winners
from algorithms.ensembles.adaboost.steps import (
    AtChance,
    Fitted,
    Heard,
    InRound,
)
from algorithms.trees.cart.state import TreeState
from visualiser.figures.figure import Axis, Figure, Grid, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Curve,
    Field,
    Key,
    Label,
    Mark,
    Marker,
    Segments,
    Shading,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import current, upright
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.plane import Plane
from visualiser.views.shared.regions import Regions, regions_of
from visualiser.views.shared.rounds import rounds_chart
from visualiser.views.shared.rows import mistakes
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.tree.diagram import diagram_of
from visualiser.views.tree.weights import by_weight, ringed

# The gallery shows the latest stumps, this many across and down.
ACROSS, DOWN = 4, 2


@dataclass(frozen=True, eq=False)
class Ballots:
    """Every stump of a run, as boxes on the stage."""

    regions: Regions
    thresholds: tuple[Floats, Floats]
    # For each node: the class that it votes for, and its stump's say.
    answers: Ints
    says: Floats

    def nodes(self, first: int, stop: int) -> Ints:
        nodes = np.arange(*self.regions.starts[[first, stop]])
        return nodes[self.regions.in_slice[nodes]]

    def leaves(self, first: int, stop: int) -> Ints:
        nodes = self.nodes(first, stop)
        return nodes[self.regions.is_leaf[nodes]]

    def cuts(self, stump: int) -> Floats:
        return self.regions.cuts(self.nodes(stump, stump + 1))

    def of_one(self, stump: int, classes: int, name: Wash) -> Field:
        leaves = self.leaves(stump, stump + 1)

        def shade(xs: Floats, ys: Floats) -> Shading:
            said = self.regions.sum_on_grid(leaves, self.answers[leaves] * 1.0, xs, ys)
            return Shading(range(classes), said.astype(np.intp), 0.8)

        return Field(shade, self.regions.thresholds_of(self.nodes(stump, stump + 1)), None, [name])

    def summed(self, state: AdaBoostState, border: Stroke) -> Field:
        leaves, classes = self.leaves(0, state.rounds), state.data.class_count

        def shade(xs: Floats, ys: Floats) -> Shading:
            backers = (leaves[self.answers[leaves] == k] for k in range(classes))
            votes = np.array(
                [self.regions.sum_on_grid(own, self.says[own], xs, ys) for own in backers]
            )
            lead = (votes.max(axis=0) / state.says.sum() * classes - 1) / (classes - 1)
            return Shading(range(classes), winners(votes), 0.25 + 0.75 * np.sqrt(lead.clip(0, 1)))

        meaning = Wash(MUTED, label=msg("the vote: stronger is clearer"))
        return Field(shade, self.thresholds, border, [meaning])


def _ballots(committee: Committee, plane: Plane) -> Ballots:
    stumps = committee.stumps[:]

    def make() -> Ballots:
        regions = regions_of([stump.arrays for stump in stumps], plane)
        answers = np.concatenate([stump.answers for stump in stumps])
        says = np.repeat([stump.say for stump in stumps], np.diff(regions.starts))
        return Ballots(regions, regions.thresholds, answers, says)

    return committee.data.remember(f"ballots {plane.axes}", (committee, len(stumps)), make)


def _stumps_seen(moment: Moment) -> int:
    """Those with a say, and one that has just been fitted."""
    return int(moment.state.rounds + isinstance(moment.step, Fitted | AtChance))


def stage(moment: Moment) -> Plot:
    state: AdaBoostState = moment.state
    step, data, seen = moment.step, moment.data, _stumps_seen(moment)
    marks: list[Mark] = []
    # While a stump is judged, the shading is its own. Otherwise it is the whole vote's.
    is_alone = isinstance(step, Fitted | Reweighing) or not state.rounds
    if seen and moment.plane.axes:
        ballots = _ballots(state.committee, moment.plane)
        if is_alone:
            name = Wash(MUTED, label=msg("what this stump says"))
            marks.append(ballots.of_one(seen - 1, data.class_count, name))
            ink = MUTED if isinstance(step, Reweighing) else ACCENT
            marks.append(Segments(ballots.cuts(seen - 1), Stroke(ink, 3.5, label=msg("its cut"))))
        else:
            ink = ACCENT if isinstance(step, Heard) else INK
            marks.append(ballots.summed(state, Stroke(ink, 2.5, label=msg("boundary"))))
    marks += [*([] if is_alone else mistakes(moment, state)), *by_weight(moment, state.weights)]
    if isinstance(step, RowReweighted):
        marks += ringed(moment, state.weights, np.array([step.row]), msg("this row"))
    elif isinstance(step, Fitted | Reweighing):
        marks += ringed(moment, state.weights, np.flatnonzero(step.wrong), msg("it gets wrong"))
    return moment.plot(marks, legend_room=min(len(data.classes), 10) + 5 + 2 * bool(data.test_rows))


def stump_gallery(moment: Moment) -> Figure:
    state: AdaBoostState = moment.state
    plane, seen = moment.plane, _stumps_seen(moment)
    if not seen:
        return Prose([msg("Each round's stump will appear here, with its say in the vote.")])
    if not plane.axes:
        return stump_diagram(moment)
    ballots, cells = _ballots(state.committee, plane), list[Figure | None]()
    first = max(0, -(-seen // ACROSS) - DOWN) * ACROSS
    x, y = (replace(axis, label=None, ticks=()) for axis in (plane.x, plane.y))
    for index in range(first, seen):
        is_now = index == seen - 1 and isinstance(moment.step, InRound)
        leaves = ballots.leaves(index, index + 1)
        marks: list[Mark] = [
            Boxes(ballots.regions.edges[leaves[ballots.answers[leaves] == k]], Wash(k, 0.3))
            for k in np.unique(ballots.answers[leaves]).tolist()
        ]
        marks.append(Segments(ballots.cuts(index), Stroke(ACCENT if is_now else INK, 2)))
        say = number(state.committee.stumps[index].say, 2) if index < state.rounds else "?"
        title = msg("{round}: say {say}", round=index + 1, say=say)
        cells.append(Plot(x, y, marks, has_legend=False, has_axes=False, title=title))
    return Grid(cells + [None] * (ACROSS * DOWN - len(cells)), ACROSS)


def stump_diagram(moment: Moment) -> Figure:
    committee, number = moment.state.committee, _stumps_seen(moment) - 1
    if number < 0:
        return Prose([msg("No stump has been fitted yet.")])
    tree, splitter = committee.stumps[number].outline.tree, committee.splitter
    grown = moment.data.remember(
        "this stump",
        tree,
        lambda: TreeState(
            committee.training, tree, splitter(committee.weights.after(number)), len(tree.nodes)
        ),
    )
    return diagram_of(grown, grown.answers)


def say_chart(moment: Moment) -> Figure:
    state: AdaBoostState = moment.state
    last, says = moment.run.parameters["n_estimators"], state.says
    rounds = np.arange(1.0, len(says) + 1)
    edges = np.column_stack([rounds - 0.38, 0 * says, rounds + 0.38, says])
    done = len(says) - isinstance(moment.step, Heard | Reweighing)
    marks: list[Mark] = [Boxes(edges[:done], Wash(MUTED, 1)), Boxes(edges[done:], Wash(ACCENT, 1))]
    if done < len(says):
        marks.append(Label(rounds[-1], says[-1], number(says[-1]), ACCENT, (0, 1)))
    most = max((stump.say for stump in state.committee.stumps[:last]), default=1)
    x = Axis(msg("round"), 0.3, last + 0.7, whole=True)
    return Plot(x, Axis.up_to(msg("say, α"), most, 0.2), marks)


def say_curve(moment: Moment) -> Figure:
    """How an error becomes a say."""
    state: AdaBoostState = moment.state
    committee = state.committee
    errors = np.linspace(0.01, committee.chance, 80)
    says = np.array([committee.say_for(error) for error in errors.tolist()])
    guess = Stroke(FAINT, 1.5, dashed=True, label=msg("a guess"))
    marks: list[Mark] = [
        Curve(errors, says, Stroke(INK, label=msg("say for each error"))),
        upright(committee.chance, guess),
    ]
    if state.rounds:
        stump = state.stumps[-1]
        marks += current(stump.error, stump.say)
        marks.append(Key([Marker(ACCENT, label=msg("round {n}", n=state.rounds))]))
    x = Axis(msg("weighted error, e"), 0, committee.chance * 1.08)
    return Plot(x, Axis.up_to(msg("say, α"), says[0]), marks)


def error_chart(moment: Moment) -> Figure:
    state: AdaBoostState = moment.state
    errors = state.committee.train_errors, state.committee.test_errors
    last = moment.run.parameters["n_estimators"]
    return rounds_chart(*errors, state.rounds or None, last, msg("share of rows wrong"))


VIEW = View(
    stage,
    (
        Companion(msg("Stumps"), stump_gallery, "upper"),
        Companion(msg("Tree"), stump_diagram, "upper"),
        Companion(msg("Error to say"), say_curve, "upper"),
        WHY,
        Companion(msg("Says"), say_chart),
        Companion(msg("Errors"), error_chart),
        IMPORTANCE,
        MODEL_SCORES,
        SWEEP,
    ),
)
