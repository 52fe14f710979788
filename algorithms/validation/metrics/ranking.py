"""A trained model's score for each row, and what every threshold would make of those scores."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints, blocks, read_only, seal
from algorithms.core.confusion import Confusion, positive_class
from algorithms.core.dataset import Dataset
from algorithms.core.run import Run

# Rows are scored a block at a time, as if each took this many numbers.
WORK_PER_ROW = 100


def judged_rows(data: Dataset) -> slice:
    """The test rows where there are any, or else the training rows."""
    return slice(data.train_rows if data.test_rows else 0, len(data.points))


def gives_chances(model: Run) -> bool:
    return hasattr(model[-1].state, "probabilities")


def opinions(model: Run, points: Floats) -> tuple[Floats, Ints]:
    """Each point's score for the positive class, from 0 to 1, and the best of the other classes."""
    if gives_chances(model):
        chances = model[-1].state.probabilities(points)
        return chances[:, -1].clip(0, 1), chances[:, :-1].argmax(axis=1)
    values = model.result.decision_function(points)
    if values.ndim == 1:
        return _squeezed(values), np.zeros(len(values), dtype=np.intp)
    return _squeezed(values[:, -1] - values[:, :-1].max(axis=1)), values[:, :-1].argmax(axis=1)


def _squeezed(lead: Floats) -> Floats:
    """Keeps the order, and puts the model's own boundary at 0.5. Unlike a logistic curve, it does
    not round all large leads to the same score."""
    return np.asarray(0.5 + lead / (2 + 2 * np.abs(lead)))


@dataclass(frozen=True, eq=False)
class Ranking:
    """None of this depends on the threshold, so a drag of it trains nothing again."""

    model: Run
    # For every row of the data.
    scores: Floats
    runners_up: Ints

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def of(cls, model: Run) -> Generator[None, None, Ranking]:
        points = model.data.points
        scores, runners_up = np.empty(len(points)), np.empty(len(points), dtype=np.int8)
        for block in blocks(len(points), WORK_PER_ROW):
            scores[block], runners_up[block] = opinions(model, points[block])
            yield
        return cls(model, scores, runners_up)

    @property
    def judged(self) -> Floats:
        """The scores of the rows that are judged."""
        return self.scores[judged_rows(self.model.data)]

    @cached_property
    def is_positive(self) -> Flags:
        data = self.model.data
        return read_only(np.asarray(data.targets[judged_rows(data)] == positive_class(data)))

    @cached_property
    def thresholds(self) -> Floats:
        """Each distinct score, from the highest down. Between two of them no call changes."""
        return read_only(np.unique(self.judged)[::-1])

    @cached_property
    def sweep(self) -> Confusion:
        """The counts at each of `thresholds`."""
        negatives, positives = (np.sort(self.judged[self.is_positive == own]) for own in (0, 1))
        tn, fn = (np.searchsorted(own, self.thresholds) for own in (negatives, positives))
        return Confusion(*map(read_only, (tn, len(negatives) - tn, fn, len(positives) - fn)))

    def at(self, place: int) -> Confusion:
        """The counts at one of `thresholds`."""
        sweep = self.sweep
        return Confusion(*(int(own[place]) for own in (sweep.tn, sweep.fp, sweep.fn, sweep.tp)))

    @cached_property
    def average_precision(self) -> float:
        """The area under the precision–recall curve, as a staircase."""
        return float(np.diff(self.sweep.recall, prepend=0) @ self.sweep.precision)

    @cached_property
    def roc_auc(self) -> float:
        """NaN unless there are both positive and negative rows."""
        if self.is_positive.all() or not self.is_positive.any():
            return float("nan")
        heights = np.append(0, self.sweep.recall)
        widths = np.diff(self.sweep.false_positive_rate, prepend=0)
        return float(widths @ (heights[1:] + heights[:-1]) / 2)
