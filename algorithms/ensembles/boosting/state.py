"""Where boosting stands. All steps share one ensemble, and each knows how many rounds are in."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.memory import History, recent
from algorithms.core.messages import msg
from algorithms.core.step import ModelState
from algorithms.ensembles.boosting.losses import LogLoss, loss_for
from algorithms.trees.cart.outline import Outline, outlined
from algorithms.trees.criteria import SquaredError
from algorithms.trees.splitter import Rules, SortedRows, Splitter
from algorithms.trees.tree import Tree, shares


class Learner(NamedTuple):
    tree: Tree
    # What each node would add to a score, before the learning rate.
    values: Floats


class Ensemble:
    """The record of a run. Its lists are only appended to."""

    loss_for = staticmethod(loss_for)

    def __init__(
        self, data: Dataset, rate: float, rules: Rules, subsample: float, seed: int
    ) -> None:
        self.data, self.rate, self.subsample, self.seed = data, rate, subsample, seed
        self.loss = self.loss_for(data)
        self.rules = replace(rules, purity=self.loss.purity)
        self.constant = read_only(self.loss.start(data.y))
        self.rounds: list[list[Learner]] = []
        # After 0, 1, 2… rounds: the loss on the rows that the round learnt from, and on test rows.
        self.train_losses: list[float] = []
        self.test_losses: list[float] = []
        self.scores = History(
            self.start(data.points), lambda scores, number: self.plus(scores, number, data.points)
        )
        self._outlines: dict[Tree, Outline] = {}
        self._training = data.remember(
            "training", None, lambda: data.subset(slice(data.train_rows))
        )

    def start(self, points: Floats) -> Floats:
        return np.repeat(self.constant[:, None], len(points), axis=1)

    def plus(
        self, scores: Floats, number: int, points: Floats, leaves: list[Ints] | None = None
    ) -> Floats:
        """The points' scores with one more round added. Their `leaves` may be known already."""
        learners = self.rounds[number]
        leaves = leaves or [learner.tree.arrays.leaves_of(points) for learner in learners]
        added = [
            (self.rate * learner.values).take(own)
            for learner, own in zip(learners, leaves, strict=True)
        ]
        return np.asarray(scores + added)

    def bag(self, number: int) -> Ints | slice:
        """The training rows that a round learns from."""
        rows = self.data.train_rows
        if self.subsample == 1:
            return slice(rows)
        random = np.random.default_rng([self.seed, number])
        return np.sort(random.choice(rows, max(1, int(self.subsample * rows)), replace=False))

    def task(self, residuals: Floats, bag: Ints | slice) -> tuple[Dataset, Splitter]:
        """What an ordinary regression tree needs, with the residuals as its target."""
        rows = self._training if isinstance(bag, slice) else self._training.subset(bag)
        data = replace(rows, targets=residuals[bag], task="regression", target=str(msg("residual")))
        return data, Splitter(SortedRows.of(rows), SquaredError(data), self.rules)

    def fit(self, residuals: Floats, bag: Ints | slice) -> Generator[None, None, Tree]:
        outline = yield from outlined(*self.task(residuals, bag))
        self._outlines[outline.tree] = outline
        return outline.tree

    def outline(self, tree: Tree) -> Outline:
        return self._outlines[tree]

    def note_losses(self, scores: Floats, bag: Ints | slice) -> None:
        data = self.data
        self.train_losses.append(self.loss.mean(data.targets[bag], scores[:, bag]))
        if data.test_rows:
            rows = np.arange(data.train_rows, len(data.points))
            if data.task == "classification":  # a class never trained on has no probability
                rows = rows[data.targets[rows] < data.class_count]
            self.test_losses.append(
                self.loss.mean(data.targets[rows], scores[:, rows]) if len(rows) else np.nan
            )


@dataclass(frozen=True, eq=False)
class BoostingState(ModelState):
    ensemble: Ensemble
    rounds: int = 0
    has_constant: bool = True

    @property
    def can_predict(self) -> bool:
        return self.has_constant

    @property
    def scores(self) -> Floats:
        """For every row of the data, test rows last."""
        return self.ensemble.scores.after(self.rounds)

    @recent
    def residuals(self) -> Floats:
        return self.ensemble.loss.residuals(self.data.y, self.scores[:, : self.data.train_rows])

    def scores_of(self, points: Floats) -> Floats:
        scores = self.ensemble.start(points := np.asfortranarray(points))
        for number in range(self.rounds):
            scores = self.ensemble.plus(scores, number, points)
        return scores

    def predict(self, points: Floats) -> Any:
        return self.ensemble.loss.answers(self.scores_of(points))

    def predicted(self, rows: slice) -> Any:
        return self.ensemble.loss.answers(self.scores[:, rows])

    def probabilities(self, points: Floats) -> Floats:
        assert isinstance(self.ensemble.loss, LogLoss)
        return self.ensemble.loss.probabilities(self.scores_of(points)).T

    @property
    def importances(self) -> Floats:
        removed = np.zeros(len(self.data.features))
        for learners in self.ensemble.rounds[: self.rounds]:
            for tree, _ in learners:
                removed += tree.arrays.impurity_removed(tree.arrays.splits, len(removed))
        return shares(removed)
