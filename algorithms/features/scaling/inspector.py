"""How a point comes by its scaled values, and who is nearest to it."""

import numpy as np

from algorithms.core.arrays import Floats, first_lowest
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.features.scaling.neighbours import distances_from
from algorithms.features.scaling.state import ScalingState
from algorithms.features.scaling.steps import Moved

MOST_LISTED = 6


def why(state: ScalingState, row: int) -> list[Message]:
    data, said = state.data, []
    if data.train_rows > 1:
        for own in (state, state.start)[: 1 + bool(state.moves)]:
            apart = distances_from(own, row)
            other = first_lowest(apart)
            facts = {"other": data.name(other), "distance": apart[other]}
            if own is state:
                said.append(msg("Its nearest is {other}, at {distance}.", **facts))
            else:
                said.append(msg("Before scaling it was {other}, at {distance}.", **facts))
    ahead = state.next() if row < state.rows_ahead else state
    return said + ask(ahead, data.X[row])


def ask(state: ScalingState, point: Floats) -> list[Message]:
    """Of a wide table, the columns up to the one in hand."""
    last = min(max(len(state.new_columns), MOST_LISTED), len(point))
    return [_worked(state, column, point[column]) for column in range(last)[-MOST_LISTED:]]


def _worked(state: ScalingState, column: int, value: float) -> Message:
    plan, moves = state.plan, state.moves_of(column)
    facts = {"name": state.data.features[column], "x": value}
    if not moves:
        return msg("Its {name} is {x}, not yet scaled.", **facts)
    if plan.method == "log" and value <= 0:
        return msg("Its {name} is {x}, which has no log.", **facts)
    new = plan.moved(np.array([value]), column, moves)[0]
    facts["new"] = plan.shown(new, column, moves)
    if plan.method == "log":
        return msg("Its {name} is ln({x}) = {new}.", **facts)
    raw = plan.summary(column, 0)
    facts["shift"] = raw.mean if plan.method == "standard" else raw.low
    if moves == 1:
        return msg("Its {name} is {x} − {shift} = {new}.", **facts)
    unit = plan.scaler.unit[column]
    return msg("Its {name} is ({x} − {shift}) / {unit} = {new}.", unit=unit, **facts)


def changes(run: Run, row: int) -> list[int]:
    """Every row moves at the same steps."""
    return [index for index, step in enumerate(run) if isinstance(step, Moved)]
