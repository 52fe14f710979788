"""The combinations of a grid, and the scores of those that have been tried."""

import itertools
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.messages import Message, msg, number
from algorithms.core.nested import Settings
from algorithms.core.parameters import Values
from algorithms.validation.cross_validation.state import JudgingState


def combinations(grid: Values) -> tuple[Settings, ...]:
    """In scikit-learn's order: the names are sorted, and the last one's values change fastest."""
    names = sorted(grid)
    every = itertools.product(*(grid[name] for name in names))
    return tuple(Settings(dict(zip(names, values, strict=True))) for values in every)


def written(value: object) -> str:
    return number(value, 6) if isinstance(value, float) else "none" if value is None else str(value)


def described(cell: Values) -> Message:
    """It leaves out all but the first few values of a cell that has many."""
    if not cell:
        return msg("the model as it is")
    each = [msg("{name} = {value}", name=name, value=written(cell[name])) for name in cell]
    return msg("{values}", values=each if len(each) <= 3 else [*each[:2], "…"])


@dataclass(frozen=True, eq=False, kw_only=True)
class GridState(JudgingState):
    grid: Settings
    cells: tuple[Settings, ...]
    # A line for each cell that has been tried, and a column for each fold. No model is kept.
    fold_scores: Floats

    def __post_init__(self) -> None:
        object.__setattr__(self, "fold_scores", read_only(self.fold_scores))

    @property
    def means(self) -> Floats:
        return np.asarray(self.fold_scores.mean(axis=1))

    @property
    def best(self) -> int:
        """The first of the best cells so far."""
        return self.scoring.first_best(self.means)

    @property
    def estimate(self) -> float:
        return float(self.means[self.best])

    @property
    def status(self) -> Ints:
        """For each training row, 1 once there is a model that predicts it."""
        return np.full(self.data.train_rows, int(self.can_predict))
