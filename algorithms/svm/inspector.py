"""A point's α and slack, and what the machines make of any spot."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.svm.state import MachineState, VotingState


def why(state: MachineState | VotingState, row: int) -> list[Message]:
    if isinstance(state, VotingState):
        pushes = [
            msg(
                "Against {other}: α = {alpha}, slack = {slack}",
                other=state.data.class_name(sum(machine.problem.classes) - state.data.y[row]),
                alpha=abs(machine.weights[place]),
                slack=machine.slacks[place],
            )
            for machine, rows in state.machines
            for place in np.flatnonzero(rows == row)
        ]
        return [*ask(state, state.data.points[row]), *pushes]

    alpha, slack = abs(float(state.weights[row])), float(state.slacks[row])
    if alpha == 0:
        push = msg("α = 0: it is not a support vector, and has no say in the model.")
    elif alpha < state.problem.C:
        push = msg(
            "α = {alpha}, below C: a support vector that belongs right on the margin.", alpha=alpha
        )
    else:
        push = msg("α = C = {alpha}: a support vector that pushes as hard as it may.", alpha=alpha)
    if not state.can_predict:
        return [push]
    if state.problem.is_regression:
        place = (
            msg("It is outside the tube.")
            if slack > state.problem.tol
            else msg("It is within the tube.")
        )
    elif slack <= state.problem.tol:
        place = msg("It is clear of the street.")
    else:
        place = (
            msg("It is in the street, on its own side.")
            if slack < 1
            else msg("It is on the wrong side.")
        )
    return [
        push,
        msg("Its slack ξ is {slack}. {place}", slack=slack, place=place),
        *ask(state, state.data.points[row]),
    ]


def ask(state: MachineState | VotingState, point: Floats) -> list[Message]:
    if not state.can_predict:
        return [msg("There is no model yet, so nothing is predicted.")]
    answer = state.data.outcome(state.predict(point[None])[0])
    if isinstance(state, VotingState):
        votes = state.ballots(point[None])[0][:, 0]
        return [
            msg("The vote goes to {answer}. A tie goes to the first class.", answer=answer),
            *(
                msg(
                    "Votes for {name}: {votes}", name=state.data.class_name(index), votes=int(count)
                )
                for index, count in enumerate(votes)
            ),
        ]
    value = float(state.values(point[None])[0])
    parts = msg(
        "f(x) = {value}: {pushes} from the {supports} support vectors, plus the bias, {bias}.",
        value=value,
        pushes=value - state.intercept,
        supports=len(state.supports),
        bias=state.intercept,
    )
    if state.problem.is_regression:
        return [msg("The model predicts {answer}.", answer=answer), parts]
    return [msg("The model predicts {answer}, by the sign of f(x).", answer=answer), parts]


def changes(run: Run, row: int) -> list[int]:
    """The steps that set the row's α."""
    state = run[-1].state
    if isinstance(state, VotingState):
        return [number + 1 for number, machine in enumerate(state.machines) if row in machine.rows]
    rows, moves = state.problem.rows, state.record.moves[: state.updates]
    return [
        number + 1
        for number, move in enumerate(moves)
        if row in (move.first % rows, move.second % rows)
    ]
