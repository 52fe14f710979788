"""What naive Bayes has learnt so far, and how far it has got with its query."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.bayes.likelihoods import Likelihood
from algorithms.bayes.query import Case
from algorithms.core.arrays import TIE, Floats, Ints, blocks, read_only, seal
from algorithms.core.dataset import Dataset
from algorithms.core.step import ModelState


def normalised(logs: Floats) -> Floats:
    """Scores that add up to 1 down each column, from their logs, however small they are."""
    scores = np.exp(logs - logs.max(axis=0))
    return np.asarray(scores / scores.sum(axis=0))


def likeliest(logs: Floats) -> Ints:
    """For each column, its highest line. A tie goes to the first."""
    return np.asarray((logs >= logs.max(axis=0) - TIE).argmax(axis=0))


@dataclass(frozen=True, eq=False)
class Model:
    data: Dataset
    variant: str
    # The training rows of each class.
    sizes: Ints
    # For each feature. The loop appends to it, so a state reads only as far as it has `learnt`.
    likelihoods: Sequence[Likelihood]

    def __post_init__(self) -> None:
        seal(self)

    @property
    def priors(self) -> Floats:
        return self.sizes / self.data.train_rows

    def log_scores(self, points: Floats) -> Floats:
        """Prior × likelihoods, with a line for each class. In logs, or it would round to 0."""
        scores = np.log(self.priors)[:, None].repeat(len(points), axis=1)
        for block in blocks(len(points), len(self.sizes), cells=50_000):
            for likelihood, values in zip(self.likelihoods, points[block].T, strict=True):
                scores[:, block] += likelihood.logs(values)
        return scores

    @cached_property
    def answers(self) -> Ints:
        """For the data's own rows."""
        return read_only(likeliest(self.log_scores(self.data.points)).astype(np.int8))

    def weigh(self, case: Case) -> Working:
        factors = [
            self.likelihoods[fact.feature].logs(np.array([fact.value]))[:, 0] for fact in case.facts
        ]
        return Working(case, np.array([np.log(self.priors), *factors]))


@dataclass(frozen=True, eq=False)
class Working:
    """The product for one case, in logs, with a column for each class."""

    case: Case
    # The priors, and then a line for each fact.
    factors: Floats

    def __post_init__(self) -> None:
        seal(self)

    @cached_property
    def scores(self) -> Floats:
        """Line n is the product after n facts."""
        return read_only(self.factors.cumsum(axis=0))

    @cached_property
    def beliefs(self) -> Floats:
        """Line n is the posterior, if only n facts were known."""
        return read_only(normalised(self.scores.T).T)

    def leader(self, used: int = -1) -> int:
        return int(likeliest(self.scores[used]))


@dataclass(frozen=True, eq=False)
class BayesState(ModelState):
    model: Model
    # How many classes have a prior, and how many pairs of feature and class have a likelihood.
    counted: int = 0
    learnt: int = 0
    working: Working | None = None
    # How many of the query's facts are in its product.
    used: int = 0
    is_normalised: bool = False

    def classes_learnt(self, feature: int) -> int:
        classes = self.data.class_count
        return min(max(self.learnt - feature * classes, 0), classes)

    @property
    def can_predict(self) -> bool:
        return self.learnt == len(self.data.features) * self.data.class_count

    def predict(self, points: Floats) -> Ints:
        return likeliest(self.model.log_scores(points))

    def predicted(self, rows: slice) -> Ints:
        return self.model.answers[rows]

    def probabilities(self, points: Floats) -> Floats:
        return normalised(self.model.log_scores(points)).T
