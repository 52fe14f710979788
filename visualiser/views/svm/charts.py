"""The SVM as an optimisation: its cost, its two bounds, each point's push and each point's loss."""

import math

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg, number
from algorithms.svm.finer import UpdatePart, WorstFound
from algorithms.svm.state import MachineState, VotingState
from algorithms.svm.steps import Optimised, PairTrained
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    WRONG,
    Boxes,
    Curve,
    Key,
    Mark,
    Marker,
    Points,
    Spots,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import current, gathered, highest, level, so_far, upright
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment

MOST_BARS = 400


def working_rows(moment: Moment) -> list[int]:
    step = moment.step
    rows = list(step.rows) if isinstance(step, Optimised | UpdatePart) else []
    return rows[:1] if isinstance(step, WorstFound) else rows


def _terms(state: MachineState) -> tuple[Floats, Floats, Floats]:
    """After each update: ½‖w‖², C Σξ, and the dual."""
    _, squared_norm, slack, dual, _ = gathered(state.record, state.record.readings, tuple).T
    C = state.problem.C
    return squared_norm / 2, np.full(len(slack), np.nan) if math.isinf(C) else C * slack, dual


def _costs(state: MachineState, *series: tuple[Floats, Stroke]) -> Plot:
    """On a scale of ratios: the cost at the start can be thousands of times the cost at the end."""
    dual = _terms(state)[2]
    top = np.log10(max(highest(values) for values, _ in series) or 1.0)
    floor = min(np.log10((highest(dual) or 1.0) / 20), top - 1)
    marks: list[Mark] = [Key([stroke for _, stroke in series])]
    for index, (values, stroke) in enumerate(series):
        heights, now = np.log10(np.maximum(values, 10**floor)), state.updates
        marks += so_far(heights, now, stroke)
        marks += current(now, heights[now], f"now {index}", (1, 1 - 2 * index), values[now])
    ticks = [(float(k), number(10.0**k)) for k in range(math.ceil(floor), math.floor(top) + 2)]
    room = (top - floor) / 10
    y = Axis(msg("cost (log scale)"), floor - room, top + room, ticks)
    return Plot(Axis.counting(msg("updates"), 0, len(dual) - 1), y, marks)


def bounds(moment: Moment) -> Figure:
    width_term, slack_term, dual = _terms(moment.state)
    primal, is_hard = width_term + np.nan_to_num(slack_term), math.isinf(moment.state.problem.C)
    name = msg("½||w||², once legal the cost") if is_hard else msg("primal: the cost now")
    floor = Stroke(MUTED, dashed=True, label=msg("dual: its floor"))
    return _costs(moment.state, (primal, Stroke(INK, label=name)), (dual, floor))


def cost(moment: Moment) -> Figure:
    width_term, slack_term, _ = _terms(moment.state)
    series = [(width_term, Stroke(INK, label=msg("½||w||², for narrowness")))]
    if not math.isinf(moment.state.problem.C):
        violations = Stroke(WRONG, dashed=True, label=msg("C·Σξ, for violations"))
        series.insert(0, (slack_term, violations))
    return _costs(moment.state, *series)


def _inks(moment: Moment) -> Ints:
    data = moment.data
    return data.y if data.task == "classification" else np.zeros(data.train_rows, dtype=np.intp)


def alphas(moment: Moment) -> Figure:
    state: MachineState = moment.state
    data, C, inks = moment.data, state.problem.C, _inks(moment)
    sizes, numbers = np.abs(state.weights), data.source_rows[: data.train_rows]
    x_label: Text = msg("row")
    places = numbers.astype(np.float64)
    if data.train_rows > MOST_BARS:
        x_label, places = msg("rows, from the largest α"), np.empty(len(sizes))
        places[np.argsort(-sizes, kind="stable")] = np.arange(len(sizes))
    edges = np.column_stack([places - 0.4, np.zeros(len(sizes)), places + 0.4, sizes])
    marks: list[Mark] = [
        Boxes(edges[(inks == ink) & (sizes > 0)], Wash(int(ink), 1)) for ink in np.unique(inks)
    ]
    if data.train_rows > MOST_BARS:
        ranked = np.sort(sizes)[::-1]
        marks = [Curve(np.arange(float(len(ranked))), ranked, Stroke(INK, label=msg("α")))]
    rows = working_rows(moment)
    marks.append(
        Points(
            places[rows],
            sizes[rows],
            [Marker(ACCENT, size=0.8, label=msg("this update"))],
            among=150,
        )
    )
    top = highest(sizes)
    if moment.run.finished:
        top = max(top, highest(np.abs(moment.run[-1].state.weights)))
    if top * 3 >= C:
        top = C
        marks.append(
            level(C, Stroke(MUTED, 1.5, dashed=True, label=msg("C = {C}, the most", C=float(C))))
        )
    elif math.isfinite(C):
        marks.append(Key([Stroke(MUTED, 1.5, True, label=msg("C = {C}, far above", C=float(C)))]))
    marks.append(
        Spots(
            edges,
            lambda row: np.array([row]),
            lambda row: [row] * (row < len(sizes)),
            lambda row: msg("{row}: α = {alpha}", row=data.name(row), alpha=sizes[row]),
        )
    )
    x = Axis.counting(x_label, int(places.min()) - 1, int(places.max()) + 1)
    if data.lettered:
        x = Axis(
            None, x.low, x.high, [(float(k), data.letter(row)) for row, k in enumerate(numbers)]
        )
    return Plot(x, Axis.up_to(msg("α: how hard it pushes"), top), marks, legend_room=2)


def hinge(moment: Moment) -> Figure:
    state: MachineState = moment.state
    problem, data, inks = state.problem, moment.data, _inks(moment)
    if not state.can_predict:
        return Prose([msg("There is no boundary yet, so no point has a loss.")])
    if problem.is_regression:
        xs, label = data.y - state.training_values, msg("error, y − f(x)")
        reach = max(highest(np.abs(xs)), 2 * problem.epsilon) * 1.1 or 1.0
        low, high, bends = (
            -reach,
            reach,
            np.array([-reach, -problem.epsilon, problem.epsilon, reach]),
        )
        loss = Curve(
            bends, np.maximum(np.abs(bends) - problem.epsilon, 0), Stroke(INK, label=msg("loss"))
        )
        marks: list[Mark] = [loss]
    else:
        xs, label = problem.signs * state.training_values, msg("y·f(x): 1 is on the margin")
        low, high = min(-2.0, float(xs.min()) - 0.3), max(3.0, float(xs.max()) + 0.3)
        along, bends = np.linspace(low, high, 60), np.array([low, 1, high])
        marks = [
            upright(0, Stroke(FAINT, 1)),
            Curve(
                along,
                np.logaddexp(0, -along) / np.log(2),
                Stroke(MUTED, 1.5, True, label=msg("log loss, to compare")),
            ),
            Curve(bends, np.maximum(1 - bends, 0), Stroke(INK, label=msg("hinge loss"))),
        ]
    markers = [group_marker(k, size=0.8) for k in range(int(inks.max()) + 1)]
    rows = working_rows(moment)
    marks += [
        Points(xs, state.slacks, markers, inks, rows=True),
        Points(xs[rows], state.slacks[rows], [Marker(ACCENT, style="ring", size=1.6)], among=150),
    ]
    top = high if problem.is_regression else 1 - low
    return Plot(Axis(label, low, high), Axis(msg("loss (slack)"), -0.08 * top, top), marks)


def pairs(moment: Moment) -> Figure:
    state: VotingState = moment.state
    if not state.machines:
        return Prose([msg("Each pair of classes will get an SVM of its own, listed here.")])

    def line(index: int) -> list[Text | Cell]:
        own = state.machines[index].state
        names = [
            Cell(state.data.class_name(k), marker=group_marker(k)) for k in own.problem.classes
        ]
        return [*names, number(own.reading.width), f"{len(own.supports):,}"]

    return Sheet(
        ("", msg("against"), msg("margin"), msg("supports")),
        len(state.machines),
        line,
        len(state.machines) - 1 if isinstance(moment.step, PairTrained) else None,
        lambda index: state.machines[index].rows[state.machines[index].state.supports],
        lambda row: [index for index, own in enumerate(state.machines) if row in own.rows],
        word_columns=2,
        hint=msg("Step into a pair to watch its SVM."),
    )
