"""What the stage and the histogram share: a column's axis, its values, and its measures."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg
from algorithms.features.scaling.finer import ColumnStep, EndFound, MeanTaken, OffsetSquared
from algorithms.features.scaling.state import ScalingState
from visualiser.figures.marks import ACCENT, Boxes, Mark, Segments, Stroke, Wash
from visualiser.views.shared.plane import feature_label

# Axes hold still if the points always fill this much of them. If not, they follow the points.
LEAST_FILL = 0.2


def values_of(state: ScalingState, column: int, slot: int) -> Floats:
    """The same array for as long as it holds, so that a crowd need not be laid out again."""
    is_moving = column == state.moves // state.plan.moves_each
    key = (state.plan, column, state.moves_of(column), state.rows_ahead * is_moving)
    return state.data.remember(f"scaled {slot}", key, lambda: state.values(column))


def reaches(state: ScalingState, column: int) -> Floats:
    """The lowest and highest of all rows: before any move, and after each."""
    values = state.data.points[:, column]
    ends = np.array([values.min(), values.max()])
    return np.array(
        [state.plan.moved(ends, column, moves) for moves in range(state.plan.moves_each + 1)]
    )


def reach_now(state: ScalingState, column: int) -> Floats:
    """While rows move one by one, it covers both where they start and where they land."""
    moves = state.moves_of(column)
    is_moving = bool(state.rows_ahead) and column == state.moves // state.plan.moves_each
    return reaches(state, column)[moves : moves + 1 + is_moving].ravel()


def label_of(state: ScalingState, column: int) -> Text:
    name, moves, method = (
        feature_label(state.data, column),
        state.moves_of(column),
        state.plan.method,
    )
    if not moves:
        return name
    if method == "log":
        return msg("log of {name}", name=name)
    if moves == 1:
        return msg("{name} (shifted)", name=name)
    if method == "standard":
        return msg("{name} (standardised)", name=name)
    return msg("{name} (scaled to 0–1)", name=name)


def measures(step: ColumnStep, axis: int) -> list[Mark]:
    """The column's mean and deviation, or its ends, across one axis of a plot."""
    now, state = step.state.summary(step.column), step.state
    if step.method == "log" or state.rows_ahead:
        return []
    if step.method == "standard":
        line, band = now.mean, (now.mean - now.deviation, now.mean + now.deviation)
        names = msg("mean"), msg("± 1 deviation")
    else:
        line, band, names = now.low, (now.low, now.high), (msg("lowest"), msg("range"))

    def across(low: float, high: float) -> Floats:
        return np.array([[-np.inf, low, np.inf, high] if axis else [low, -np.inf, high, np.inf]])

    stroke = Stroke(ACCENT, 2.5, label=names[0])
    marks: list[Mark] = [Segments(across(line, line), stroke, key=f"origin {step.column}")]
    is_early = isinstance(step, MeanTaken | OffsetSquared)
    if not is_early and not (isinstance(step, EndFound) and not step.is_highest):
        marks.append(Boxes(across(*band), Wash(ACCENT, 0.12, names[1])))
    return marks
