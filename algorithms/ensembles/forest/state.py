"""Where a forest stands. All steps share one record, and each knows how many trees have voted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.memory import Budget, History, recent
from algorithms.core.scores import class_scores, number_scores
from algorithms.core.step import ModelState
from algorithms.ensembles.forest.bags import Bags
from algorithms.trees.cart.state import likeliest
from algorithms.trees.tree import Arrays, shares


class Member(NamedTuple):
    """A grown tree, as columns only: its steps would take many times the memory."""

    arrays: Arrays
    # What each node answers: a line for each class's share, or one line for the mean.
    answers: Floats
    # The leaf of each row of the data.
    leaves: Callable[[], Ints]

    def answer(self, points: Floats) -> Floats:
        return self.answers.take(self.arrays.leaves_of(points), axis=1)


class Forest:
    """The record of a run. Its lists are only appended to."""

    def __init__(self, bags: Bags) -> None:
        self.bags, self.data = bags, bags.data
        self.is_regression = self.data.task == "regression"
        self.outputs = 1 if self.is_regression else self.data.class_count
        self.members: list[Member] = []
        # After 1, 2, 3… trees: the accuracy or the R² on out-of-bag rows, and on test rows.
        self.oob_scores: list[float] = []
        self.test_scores: list[float] = []
        # For each row: every tree's answers added up, then those of the trees that left it out,
        # and last the number of those trees.
        self.totals = History(np.zeros((2 * self.outputs + 1, len(self.data.points))), self.plus)
        self._budget = Budget()

    def plant(self, arrays: Arrays, leaves: Ints) -> None:
        answers = arrays.value[None] if self.is_regression else arrays.value.T / arrays.weight
        kept = self._budget.keep(leaves, lambda: arrays.leaves_of(self.data.points))
        self.members.append(Member(arrays, read_only(np.ascontiguousarray(answers)), kept))

    def counts(self, number: int) -> Ints:
        """How often each training row is drawn for a tree."""
        return self.data.remember(
            "counts", (self, number), lambda: read_only(self.bags.counts(self.bags.draws(number)))
        )

    def plus(self, totals: Floats, number: int) -> Floats:
        member, rows = self.members[number], self.data.train_rows
        answers, is_left_out = (
            member.answers.take(member.leaves(), axis=1),
            self.counts(number) == 0,
        )
        totals = totals.copy()
        totals[: self.outputs] += answers
        totals[self.outputs : -1, :rows] += answers[:, :rows] * is_left_out
        totals[-1, :rows] += is_left_out
        return totals

    def decided(self, means: Floats) -> Any:
        """The prediction that averaged answers come to."""
        return means[0] if self.is_regression else likeliest(means.T)

    def score(self, truth: Any, predicted: Any) -> float:
        if not len(truth):
            return float("nan")
        if self.is_regression:
            return number_scores(truth, predicted)["r2"]
        return class_scores(truth, predicted)["accuracy"]


@dataclass(frozen=True, eq=False)
class ForestState(ModelState):
    forest: Forest
    trees: int = 0

    @property
    def can_predict(self) -> bool:
        return self.trees > 0

    @property
    def members(self) -> list[Member]:
        return self.forest.members[: self.trees]

    @property
    def totals(self) -> Floats:
        return self.forest.totals.after(self.trees)

    @recent
    def scores(self) -> Floats:
        """The trees' mean answers for every row of the data, test rows last."""
        return self.totals[: self.forest.outputs] / max(self.trees, 1)

    @property
    def times_left_out(self) -> Floats:
        return self.totals[-1, : self.data.train_rows]

    def out_of_bag(self, rows: Ints) -> Floats:
        """For rows that were ever left out: the mean answers of the trees that left each out."""
        totals = self.totals[self.forest.outputs :].take(rows, axis=1)
        return np.asarray(totals[:-1] / totals[-1])

    @property
    def judged(self) -> Ints:
        """The rows that have an out-of-bag prediction."""
        return np.flatnonzero(self.times_left_out > 0)

    @property
    def oob_score(self) -> float:
        return self.forest.oob_scores[self.trees - 1] if self.trees else float("nan")

    def means(self, points: Floats) -> Floats:
        points = np.asfortranarray(points)
        return np.asarray(sum(member.answer(points) for member in self.members) / self.trees)

    def ballots(self, point: Floats) -> Floats:
        """Each tree's answer for one point, a column for each tree."""
        return np.hstack([member.answer(point[None]) for member in self.members])

    def predict(self, points: Floats) -> Any:
        return self.forest.decided(self.means(points))

    def predicted(self, rows: slice) -> Any:
        return self.forest.decided(self.scores[:, rows])

    def probabilities(self, points: Floats) -> Floats:
        return self.means(points).T

    @recent
    def importances(self) -> Floats:
        """Each tree has an equal say, however much impurity it removed."""
        total = np.zeros(len(self.data.features))
        for arrays, _, _ in self.members:
            total += shares(arrays.impurity_removed(arrays.splits, len(total)))
        return shares(total)
