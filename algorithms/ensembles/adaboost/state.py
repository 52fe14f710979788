"""Where AdaBoost stands. All steps share one committee, and each knows how much of it is in."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.memory import History, recent
from algorithms.core.step import ModelState
from algorithms.ensembles.boosting.losses import LogLoss
from algorithms.trees.cart.outline import Outline
from algorithms.trees.cart.state import likeliest
from algorithms.trees.criteria import EPSILON, WeightedGini
from algorithms.trees.splitter import Rules, SortedRows, Splitter
from algorithms.trees.tree import Arrays, shares

# By the formula a faultless stump's say is infinite. This is scikit-learn's stand-in.
FAULTLESS_SAY = 1.0


class Stump(NamedTuple):
    outline: Outline
    # The class that each of its nodes votes for.
    answers: Ints
    # The weight of the rows that it gets wrong, and their number.
    error: float
    mistakes: int
    say: float

    @property
    def arrays(self) -> Arrays:
        return self.outline.tree.arrays

    def predict(self, points: Floats) -> Ints:
        return self.answers.take(self.arrays.leaves_of(points))


def reweighted(weights: Floats, wrong: Flags, say: float) -> Floats:
    grown = weights * (1 + wrong * math.expm1(say))
    # As in scikit-learn, no weight sinks to nothing.
    return np.asarray(np.maximum(grown / grown.sum(), EPSILON))


def with_vote(votes: Floats, said: Ints, say: float) -> Floats:
    """`votes` has a line for each class, and a column for each row."""
    return np.asarray(votes + say * (said == np.arange(len(votes))[:, None]))


class Committee:
    """The record of a run. Its lists are only appended to."""

    def __init__(self, data: Dataset, rate: float, max_depth: int | None) -> None:
        self.data, self.rate = data, rate
        self.rules = Rules(max_depth, purity=EPSILON)
        self.training = data.remember("training", None, lambda: data.subset(slice(data.train_rows)))
        self.stumps: list[Stump] = []
        # After 0, 1, 2… rounds: the share of the rows that the vote gets wrong.
        self.train_errors, self.test_errors = [np.nan], [np.nan] * bool(data.test_rows)
        self.weights = History(
            np.full(data.train_rows, 1 / data.train_rows),
            lambda weights, n: reweighted(weights, self.wrong(n), self.stumps[n].say),
        )
        self.votes = History(
            np.zeros((data.class_count, len(data.points))),
            lambda votes, n: self.plus(votes, n, data.points),
        )

    @property
    def chance(self) -> float:
        """The error of a guess."""
        return 1 - 1 / self.data.class_count

    def beats_chance(self, error: float) -> bool:
        return error < self.chance - TIE

    def say_for(self, error: float) -> float:
        if not self.beats_chance(error):
            return 0.0
        if error == 0:
            return FAULTLESS_SAY
        return self.rate * (math.log((1 - error) / error) + math.log(self.data.class_count - 1))

    def splitter(self, weights: Floats) -> Splitter:
        rows = self.training
        return Splitter(SortedRows.of(rows), WeightedGini(rows, weights), self.rules)

    def wrong(self, number: int) -> Flags:
        """Which training rows a round's stump gets wrong."""
        return np.asarray(self.stumps[number].predict(self.training.X) != self.data.y)

    def plus(self, votes: Floats, number: int, points: Floats) -> Floats:
        stump = self.stumps[number]
        return with_vote(votes, stump.predict(points), stump.say)

    def note_errors(self, votes: Floats) -> None:
        wrong, rows = winners(votes) != self.data.targets, self.data.train_rows
        self.train_errors.append(np.count_nonzero(wrong[:rows]) / rows)
        if self.data.test_rows:
            self.test_errors.append(np.count_nonzero(wrong[rows:]) / self.data.test_rows)


def winners(votes: Floats) -> Ints:
    if len(votes) == 2:
        return np.asarray(votes[0] < votes[1] * (1 - TIE)).astype(np.intp)
    return likeliest(np.moveaxis(votes, 0, -1))


@dataclass(frozen=True, eq=False)
class AdaBoostState(ModelState):
    committee: Committee
    # How many stumps have a vote, and how many have changed the weights.
    rounds: int = 0
    reweightings: int = 0
    # Between two reweightings: how many rows have their new weight.
    rows_reweighted: int = 0
    # At the end of a run that stopped early: how many of the rounds asked for have no vote.
    rounds_unused: int = 0

    @property
    def can_predict(self) -> bool:
        return self.rounds > 0

    @property
    def weights(self) -> Floats:
        weights, done = self.committee.weights.after(self.reweightings), self.rows_reweighted
        if not done:
            return weights
        new = self.committee.weights.after(self.reweightings + 1)
        return np.concatenate([new[:done], weights[done:]])

    @property
    def stumps(self) -> list[Stump]:
        return self.committee.stumps[: self.rounds]

    @recent
    def says(self) -> Floats:
        return np.array([stump.say for stump in self.stumps])

    def votes_of(self, points: Floats) -> Floats:
        votes: Floats = np.zeros((self.data.class_count, len(points)))
        points = np.asfortranarray(points)
        for number in range(self.rounds):
            votes = self.committee.plus(votes, number, points)
        return votes

    def predict(self, points: Floats) -> Any:
        return winners(self.votes_of(points))

    def predicted(self, rows: slice) -> Any:
        return winners(self.committee.votes.after(self.rounds)[:, rows])

    def probabilities(self, points: Floats) -> Floats:
        """scikit-learn's: a softmax of each class's share of the vote."""
        count, vote = self.data.class_count, self.votes_of(points) / (self.says.sum() or 1)
        return LogLoss(count).probabilities(vote * count / (count - 1) ** 2).T

    @property
    def importances(self) -> Floats:
        total = np.zeros(len(self.data.features))
        for stump in self.stumps:
            removed = stump.arrays.impurity_removed(stump.arrays.splits, len(total))
            total += stump.say * shares(removed)
        return np.asarray(total / (self.says.sum() or 1))
