"""A grid search: the heat map filling, every cell's folds, and the winner on the data."""

import math
from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from algorithms.core.parameters import RANDOM_STATE, TASK
from algorithms.validation.cross_validation.ending import EndingStep
from algorithms.validation.grid_search.state import GridState, combinations, described, written
from algorithms.validation.grid_search.steps import Started, Tried
from visualiser.figures.figure import Axis, Figure, Offer, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    Boxes,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Spots,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.cross_validation.charts import score_axis
from visualiser.views.cross_validation.fitted import refitted_stage
from visualiser.views.cross_validation.stage import smaller
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import by_truth
from visualiser.views.shared.view import Companion, Moment, View

# From the worst score to the best, in one colour of the ramp.
HEAT, STRENGTHS = 0.25, np.linspace(0.1, 0.85, 16).tolist()
# Past this many columns or lines, a cell is too small for its number.
MOST_WRITTEN = 12
HALF = 0.48


def stage(moment: Moment) -> Figure:
    plot = refitted_stage(moment) if _shows_rows(moment) else heat_map(moment)
    if isinstance(moment.step, Tried):
        return replace(plot, hint=msg("Press ↓ to step into this cell's folds."))
    if isinstance(moment.step, Started):
        return plot
    return replace(plot, offers=[Offer(msg("Open the winner"), winner(moment))])


def _shows_rows(moment: Moment) -> bool:
    """The result is the heat map, unless the rows are being edited: a brush needs its canvas."""
    is_edited = moment.scene.look.limits is not None
    return isinstance(moment.step, EndingStep) or (is_edited and moment.state.can_predict)


def winner(moment: Moment) -> Scene:
    """The winning model by itself, on the same data, with its own sliders."""
    state: GridState = moment.state
    scene, values = moment.scene, moment.run.parameters
    own = {parameter.name for parameter in state.model.parameters}
    shared = (own & {TASK.name, RANDOM_STATE.name}) & set(scene.parameters)
    parameters = {name: scene.parameters[name] for name in sorted(shared)}
    parameters |= {**values["model_parameters"], **state.cells[state.best]}
    return replace(scene.with_algorithm(state.model.id), parameters=parameters)


def _ticks(labels: list[Text], sign: int) -> list[tuple[float, Text]]:
    every = math.ceil(len(labels) / MOST_WRITTEN)
    return [(sign * float(place), label) for place, label in enumerate(labels)][::every]


def _axes(state: GridState) -> tuple[Axis, Axis]:
    """The last name runs across. Every combination of the others has a line."""
    if not state.grid:
        return Axis(msg("This model has no slider to tune."), -1, 1, ()), Axis(None, -1, 1, ())
    *others, last = sorted(state.grid)
    across: list[Text] = [written(value) for value in state.grid[last]]
    lines = combinations({name: state.grid[name] for name in others})
    down: list[Text] = [msg("{values}", values=list(map(written, own.values()))) for own in lines]
    x = Axis(last, -0.55, len(across) - 0.45, _ticks(across, 1))
    if not others:
        return x, Axis(None, -0.6, 0.6, ())
    return x, Axis(msg("{values}", values=others), 0.45 - len(down), 0.55, _ticks(down, -1))


def _outline(edges: Floats, stroke: Stroke) -> Segments:
    left, bottom, right, top = edges
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    return Segments(np.hstack([corners, np.roll(corners, 1, axis=0)]), stroke)


def heat_map(moment: Moment) -> Plot:
    state: GridState = moment.state
    step, means = moment.step, state.means
    columns = len(state.grid[max(state.grid)]) if state.grid else 1
    down, xs = np.divmod(np.arange(len(state.cells)), columns)
    edges = np.column_stack([xs - HALF, -down - HALF, xs + HALF, -down + HALF])

    marks: list[Mark] = [Boxes(edges[len(means) :], Wash(FAINT, 0.15, label=msg("not yet tried")))]
    if len(means):
        marks += _heat(moment, edges[: len(means)])
        is_searching = isinstance(step, Tried)
        best = Stroke(INK, 3, dashed=True, label=msg("best so far"))
        won = Stroke(ACCENT, 5, label=msg("the winner"))
        inset = np.array([0.05, 0.05, -0.05, -0.05]) * is_searching
        marks.append(_outline(edges[state.best] + inset, best if is_searching else won))
    if isinstance(step, Tried):
        marks.append(_outline(edges[step.cell], Stroke(ACCENT, 5, label=msg("this cell"))))
    if max(columns, down.item(-1) + 1) <= MOST_WRITTEN:
        marks += [
            Label(xs.item(cell), -down.item(cell), number(mean), INK, (0, 0))
            for cell, mean in enumerate(means)
        ]

    def tip(cell: int) -> Text:
        values = described(state.cells[cell])
        return msg("{values}: {s}", values=values, s=means[cell]) if cell < len(means) else values

    marks.append(Spots(edges, lambda cell: np.empty(0, dtype=np.intp), lambda row: (), tip))
    folds = state.fold_scores.shape[1]
    title = msg("The mean {name} over {k} folds", name=state.scoring.name, k=folds)
    return Plot(*_axes(state), marks, legend_room=5, title=title)


def _heat(moment: Moment, edges: Floats) -> list[Mark]:
    """The colours span the whole run's scores, so that a cell keeps its own."""
    state: GridState = moment.state
    every = moment.run[-1].state.means
    worst, best = sorted((every.min(), every.max()), reverse=not state.scoring.higher_is_better)
    shares = (state.means - worst) / (best - worst or 1)
    levels = (shares * (len(STRENGTHS) - 1)).round().astype(np.intp)
    ends = [Wash(HEAT, STRENGTHS[0], msg("worse")), Wash(HEAT, STRENGTHS[-1], msg("better"))]
    boxes = [Boxes(edges[levels == own], Wash(HEAT, STRENGTHS[own])) for own in np.unique(levels)]
    return [Key(ends), *boxes]


def every_fold(moment: Moment) -> Figure:
    """How far the folds scatter says how much a lead in the mean is worth."""
    state: GridState = moment.state
    if _shows_rows(moment):
        return replace(heat_map(moment), legend_room=0, title=None)
    scores, cells = state.fold_scores, np.arange(1.0, len(state.means) + 1)
    is_now = np.zeros(len(cells), dtype=np.intp)
    if len(cells):
        is_now[moment.step.cell if isinstance(moment.step, Tried) else state.best] = 1
    fold = Marker(FAINT, size=0.5, label=msg("one fold"))
    means = [Marker(INK, "diamond", size=0.8, label=msg("mean")), Marker(ACCENT, "diamond")]
    among = max(150, 4 * len(state.cells))
    marks = [
        Points(cells.repeat(scores.shape[1]), scores.ravel(), [fold], among=among),
        Points(cells, state.means, means, is_now, among=among),
    ]
    x = Axis.counting(msg("cell, in the order tried"), 1, len(state.cells))
    y = score_axis(state, moment.run[-1].state.fold_scores.ravel())
    return Plot(x, y, marks, legend_room=2)


def ranking(moment: Moment) -> Figure:
    state: GridState = moment.state
    means, step = state.means, moment.step
    if not len(means):
        return Prose([msg("No cell has been tried yet.")])
    order = np.argsort(-means if state.scoring.higher_is_better else means, kind="stable").tolist()
    # Rounding must not put a cell that ties with the winner above it.
    order.sort(key=lambda cell: cell != state.best)

    def line(rank: int) -> list[Text]:
        cell = order[rank]
        return [number(means[cell]), *map(written, state.cells[cell].values())]

    current = order.index(step.cell) if isinstance(step, Tried) else 0
    return Sheet((msg("mean"), *sorted(state.grid)), len(order), line, current)


def the_data(moment: Moment) -> Figure:
    return moment.plot([smaller(mark) for mark in by_truth(moment)])


VIEW = View(
    stage,
    (
        Companion(msg("Scores"), every_fold, "upper"),
        WHY,
        Companion(msg("Ranking"), ranking),
        Companion(msg("Data"), the_data),
    ),
)
