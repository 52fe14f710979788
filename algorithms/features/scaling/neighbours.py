"""Who is nearest to whom, before and after: the reason to scale at all."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.arrays import Floats, Ints, first_lowest
from algorithms.core.scores import completed
from algorithms.features.scaling.state import ScalingState

# Only as many rows are given a neighbour as this many subtractions allow, and at least one.
MOST_CELLS = 300_000


def distances(state: ScalingState, rows: Ints) -> Generator[None, None, Floats]:
    """From each of `rows` to every training row but itself."""
    # Part of the way through a move, the rows are in two units, and can't be compared.
    state, count = replace(state, rows_ahead=0), state.data.train_rows
    squares = np.zeros((len(rows), count))
    for column in range(len(state.data.features)):
        values = state.values(column)
        squares += np.square(values[rows, None] - values[:count])
        yield
    squares[rows[:, None] == np.arange(count)] = np.inf
    return np.sqrt(squares)


def distances_from(state: ScalingState, row: int) -> Floats:
    return np.asarray(completed(distances(state, np.array([row])))[0])


@dataclass(frozen=True)
class Neighbours:
    """The row that the run follows, its nearest before and after, and how many rows are like it."""

    row: int
    before: int
    after: int
    checked: int
    changed: int

    @classmethod
    def find(cls, state: ScalingState) -> Generator[None, None, Neighbours | None]:
        """Follows the row whose old neighbour falls furthest behind the new one."""
        points = state.data.X
        if len(points) < 2:
            return None
        rows = np.arange(min(len(points), max(1, MOST_CELLS // points.size)))
        old = yield from distances(state.start, rows)
        new = yield from distances(state.end, rows)
        before, after = (np.array([first_lowest(line) for line in own]) for own in (old, new))
        behind = new[rows, before] - new[rows, after]
        # A neighbour that is still as near as any, but for rounding, has not been replaced.
        is_changed = behind > 1e-9 * new[rows, before]
        row = int((behind * is_changed).argmax())
        nearest = after[row] if is_changed[row] else before[row]
        return cls(row, int(before[row]), int(nearest), len(rows), int(is_changed.sum()))
