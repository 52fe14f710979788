"""Where XGBoost stands: gradient boosting's record, with its own trees and their pruning."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import TIE, Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.ensembles.boosting.losses import Loss, TwoClassLoss, loss_for
from algorithms.ensembles.boosting.state import BoostingState, Ensemble, Learner
from algorithms.trees.similarity import GapSplitter, Similarity, similarity
from algorithms.trees.splitter import Rules, SortedRows
from algorithms.trees.tree import Arrays, Tree, shares

LEAST_HESSIAN = 1e-16


class LogisticLoss(TwoClassLoss):
    """The library reports the log loss itself, and gives an even chance to the first class."""

    label = msg("log loss")

    def mean(self, y: NDArray[Any], scores: Floats) -> float:
        return super().mean(y, scores) / 2

    def answers(self, scores: Floats) -> Any:
        return (scores[0] > 0).astype(np.intp)


class Booster(Ensemble):
    def __init__(
        self,
        data: Dataset,
        rate: float,
        max_depth: int | None,
        reg_lambda: float,
        gamma: float,
        min_child_weight: float,
    ) -> None:
        super().__init__(data, rate, Rules(), subsample=1, seed=0)
        # No node counts as pure: only the gain of its cuts can tell.
        self.rules = Rules(max_depth, purity=-np.inf)
        self.reg_lambda, self.gamma, self.min_child_weight = reg_lambda, gamma, min_child_weight

    @staticmethod
    def loss_for(data: Dataset) -> Loss:
        return LogisticLoss() if data.class_count == 2 else loss_for(data)

    def hessians(self, residuals: Floats) -> Floats:
        if self.data.task == "regression":
            return np.ones_like(residuals)
        # A residual is 1 − p or −p, so it gives p(1 − p). For many classes the library doubles it.
        sizes, times = np.abs(residuals), 1 if len(self.constant) == 1 else 2
        return np.asarray(np.maximum(times * sizes * (1 - sizes), LEAST_HESSIAN))

    def task(self, residuals: Floats, bag: Ints | slice) -> tuple[Dataset, GapSplitter]:
        """The gradient of each of these losses is minus the residual."""
        rows = self._training
        data = replace(rows, targets=residuals, task="regression", target=str(msg("residual")))
        hessians = self.hessians(residuals)
        criterion = Similarity(-residuals, hessians, self.reg_lambda, self.min_child_weight)
        return data, GapSplitter(SortedRows.of(rows), criterion, self.rules)


def gains_of(tree: Arrays) -> Floats:
    """Each split's gain, and 0 for a leaf."""
    gains, splits, similarities = np.zeros(len(tree.left)), tree.splits, similarity(tree)
    left = tree.left[splits]
    gains[splits] = similarities[left] + similarities[left + 1] - similarities[splits]
    return gains


def weighed(tree: Tree, gamma: float) -> Iterator[tuple[int, bool]]:
    """Each split, from the last made to the root, and whether it is pruned.

    A split with a surviving split under it stays, however little it gains itself.
    """
    gains, standing = gains_of(tree.arrays), set[int]()
    for node in tree.arrays.splits[::-1].tolist():
        left = tree.split(node).left
        if gains[node] >= gamma * (1 - TIE) or standing & {left, left + 1}:
            standing.add(node)
        yield node, node not in standing


def pruned(tree: Tree, gamma: float) -> Learner:
    """A pruned node's output is handed down, so the tree as grown still routes the rows."""
    if gamma > 0:
        tree.pruned += [node for node, goes in weighed(tree, gamma) if goes]
    values = tree.arrays.value.copy()
    for node in reversed(tree.pruned):
        left = tree.split(node).left
        values[left : left + 2] = values[node]
    return Learner(tree, read_only(values))


def kept_splits(tree: Tree) -> Ints:
    splits = tree.arrays.splits
    return splits[~np.isin(splits, tree.pruned)] if tree.pruned else splits


class BoosterState(BoostingState):
    ensemble: Booster

    @property
    def importances(self) -> Floats:
        """Each feature's mean gain per split, as a share."""
        count = len(self.data.features)
        gains, uses = np.zeros((2, count))
        for learners in self.ensemble.rounds[: self.rounds]:
            for tree, _ in learners:
                splits = kept_splits(tree)
                gains += tree.arrays.impurity_removed(splits, count) * tree.nodes[0].weight
                uses += np.bincount(tree.arrays.feature[splits], minlength=count)
        return shares(gains / np.maximum(uses, 1))
