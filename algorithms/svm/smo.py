"""Sequential minimal optimisation: improve two multipliers at a time, until no pair can."""

import math
from collections.abc import Iterator

from algorithms.core.dataset import Dataset
from algorithms.core.step import Step
from algorithms.svm.problem import Multipliers, Problem
from algorithms.svm.state import MachineState, Move, Reading, Record
from algorithms.svm.steps import NARROWEST_MARGIN, Ending, Optimised, Started, Stopped


def smo(
    data: Dataset, problem: Problem, max_iter: int, budget: int
) -> Iterator[Step[MachineState]]:
    record = Record(problem, budget)
    now = Multipliers(problem, problem.start())
    reading = record.read(now)
    state = MachineState(data, record)
    yield Started(state)

    too_narrow = NARROWEST_MARGIN * problem.spread if math.isinf(problem.C) else None
    ending = Ending.CONVERGED
    while now.violation >= problem.tol:
        if state.updates == max_iter:
            ending = Ending.OUT_OF_STEPS
            break
        if too_narrow is not None and widest_possible(reading) < too_narrow:
            ending = Ending.NO_MARGIN
            break
        second, curvature = now.partner()
        move = Move(now.first, second, min(now.gaps.item(second) / curvature, now.room(second)))
        now = Multipliers(problem, problem.moved(now.values, *move))
        record.moves.append(move)
        record.history.record(len(record.moves), now.values)
        reading = record.read(now)
        state = MachineState(data, record, len(record.moves))
        yield Optimised(state)

    problem.kernel_row.cache_clear()
    yield Stopped(state, ending)


def widest_possible(reading: Reading) -> float:
    """No hard margin can be wider than this.

    Scaled to add up to 1, each class's αs pick a point inside that class's hull. The two points
    are 2‖w‖ / Σα apart, and any street between the classes has to pass between them.
    """
    total = reading.dual + reading.squared_norm / 2
    return 2 * math.sqrt(max(reading.squared_norm, 0)) / total if total > 0 else math.inf
