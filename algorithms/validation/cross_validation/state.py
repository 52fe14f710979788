"""The folds, the models fitted without each, and what those models scored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.algorithm import Algorithm
from algorithms.core.arrays import Floats, Ints, seal
from algorithms.core.dataset import Dataset
from algorithms.core.run import Run
from algorithms.core.step import ModelState
from algorithms.core.transforms import Scaler
from algorithms.validation.cross_validation.scoring import Scoring


def class_places(whole: Dataset, part: Dataset) -> Ints:
    """Where each class of `part` stands in `whole`: a fold that lacks one numbers them anew."""
    return np.array([whole.classes.tolist().index(own) for own in part.classes])


@dataclass(frozen=True, eq=False)
class Trial:
    """A model that was fitted without some rows, and what it then made of them."""

    held_out: Ints
    # Numbers, or indices into the whole data's classes.
    said: NDArray[Any]
    score: float
    scaler: Scaler | None
    # The model's own run, on data that was prepared without those rows.
    run: Callable[[], Run]

    def __post_init__(self) -> None:
        seal(self)


@dataclass(frozen=True, eq=False)
class JudgingState(ModelState):
    """It predicts only once a model has been fitted to all the training rows."""

    model: Algorithm
    scoring: Scoring
    refitted: Run | None = None
    test_score: float | None = None

    @property
    def can_predict(self) -> bool:
        return self.refitted is not None

    def predict(self, points: Floats) -> Any:
        assert self.refitted is not None
        return self.refitted[-1].state.predict(points)

    @property
    def estimate(self) -> float:
        """The mean score over the folds, of the model that is refitted."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class FoldState(JudgingState):
    # Single random splits, tried first to show how much they disagree.
    splits: tuple[Trial, ...] = ()
    # The fold of each training row.
    folds: Ints | None = None
    # One for each fold that has been scored.
    trials: tuple[Trial, ...] = ()

    def __post_init__(self) -> None:
        seal(self)

    @property
    def scores(self) -> Floats:
        return np.array([trial.score for trial in self.trials])

    @property
    def estimate(self) -> float:
        return float(self.scores.mean())

    @property
    def status(self) -> Ints:
        """For each training row, 1 once it has had its turn as a judge."""
        if self.folds is None:
            return np.zeros(self.data.train_rows, dtype=np.intp)
        return (self.folds < len(self.trials)).astype(np.intp)
