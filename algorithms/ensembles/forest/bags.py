"""The bootstrap of each tree, and what the one tree grower needs in order to grow on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.run import Run
from algorithms.trees.cart.algorithm import ALGORITHM as TREE
from algorithms.trees.cart.grow import grow
from algorithms.trees.criteria import CRITERIA
from algorithms.trees.splitter import BARRED, Rules, SortedRows, Splitter
from algorithms.trees.tree import Node


@dataclass(frozen=True, eq=False, kw_only=True)
class BagSplitter(Splitter):
    """As in scikit-learn, a row that was drawn twice counts once towards `min_samples_leaf`."""

    is_first_copy: Flags

    def features_at(self, node_number: int) -> Sequence[int]:
        """In the order drawn. Small nodes often tie, and the first column would win them all."""
        if not self.draws_features:
            return super().features_at(node_number)
        drawn: list[int] = self._shuffled(node_number)[: self.max_features].tolist()
        return drawn

    def gains(self, node: Node, order: Ints, features: Sequence[int]) -> Floats:
        gains = super().gains(node, order, features)
        if (least := self.rules.min_samples_leaf) > 1:
            distinct = self.is_first_copy.take(order).cumsum(axis=1)
            left = distinct[:, :-1]
            gains[(left < least) | (distinct[:, -1:] - left < least)] = BARRED
        return gains


@dataclass(frozen=True, eq=False)
class Bags:
    """A tree depends only on the seed and its own number, so any can be made again alone."""

    data: Dataset
    max_features: int
    max_depth: int | None
    min_samples_leaf: int
    seed: int

    def draws(self, number: int) -> Ints:
        """The rows of a tree's bootstrap, in the order in which they are drawn."""
        rows = self.data.train_rows
        return np.random.default_rng([self.seed, number]).integers(rows, size=rows)

    def counts(self, draws: Ints) -> Ints:
        return np.bincount(draws, minlength=self.data.train_rows)

    def rows(self, counts: Ints) -> Ints:
        """Each training row as often as it was drawn, and then the test rows."""
        every = np.pad(counts, (0, self.data.test_rows), constant_values=1)
        return np.arange(len(every)).repeat(every)

    def tree_run(self, number: int, counts: Ints) -> Run:
        """An ordinary tree's run on the bootstrap, with no step recorded yet."""
        rows = self.rows(counts)
        data = self.data.subset(rows)
        rules = {"max_depth": self.max_depth, "min_samples_leaf": self.min_samples_leaf}
        values = TREE.settle(data, rules)
        splitter = BagSplitter(
            SortedRows(data.X),
            CRITERIA[values["criterion"]](data),
            Rules(self.max_depth, min_samples_leaf=self.min_samples_leaf),
            self.max_features,
            (self.seed, number, 1),
            is_first_copy=read_only(np.diff(rows, prepend=-1) > 0),
        )
        return Run(TREE, data, values, grow(data, splitter))
