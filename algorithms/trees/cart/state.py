"""A tree as it stood after some of its nodes were decided, and some branches pruned."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, read_only, roots
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg
from algorithms.core.step import ModelState
from algorithms.trees.splitter import Splitter
from algorithms.trees.tree import Arrays, Gaps, Tree, shares, signs


def likeliest(amounts: Floats) -> Ints:
    """The class with the most in each line. Between equals, the first."""
    most = amounts.max(axis=-1, keepdims=True)
    return np.asarray((amounts >= most * (1 - TIE)).argmax(axis=-1))


def branch_test(side: int, threshold: str, gaps: Gaps | None, has_gaps: bool) -> Message:
    """What sends a row to a split's left (0) or right (1) side. NA is a missing value."""
    if gaps is Gaps.ALONE:
        return msg("missing") if side else msg("present")
    values = {"sign": signs(gaps)[side], "threshold": threshold}
    if has_gaps and side == (gaps is Gaps.RIGHT):
        return msg("{sign} {threshold}, NA", **values)
    return msg("{sign} {threshold}", **values)


@dataclass(frozen=True, eq=False)
class TreeState(ModelState):
    tree: Tree
    splitter: Splitter
    decided: int = 0
    pruned: int = 0

    @recent
    def shape(self) -> tuple[Arrays, Flags, Ints]:
        """The whole record; which of its nodes are splits now; which node stands in for each."""
        arrays = self.tree.arrays
        nodes = np.arange(len(arrays.left))
        splits = (arrays.left != nodes) & (nodes < self.decided)
        splits[self.tree.pruned[: self.pruned]] = False
        if self.pruned:
            # A node survives if an unbroken chain of splits leads up from it to the root.
            splits &= roots(np.where(splits[arrays.parent], arrays.parent, nodes)) == 0
        standing = roots(np.where(splits[arrays.parent], nodes, arrays.parent))
        return arrays, read_only(splits), read_only(standing)

    @property
    def nodes(self) -> Ints:
        """Those that exist now."""
        standing = self.shape[2]
        return np.flatnonzero(standing == np.arange(len(standing)))

    @property
    def leaves(self) -> Ints:
        """The nodes that have no children now, whether decided or still open."""
        nodes = self.nodes
        return nodes[~self.shape[1][nodes]]

    def leaves_of(self, points: Floats) -> Ints:
        arrays, _, standing = self.shape
        return standing[arrays.leaves_of(points)]

    @recent
    def row_leaves(self) -> Ints:
        arrays, _, standing = self.shape
        deepest = self.data.remember("leaves", arrays, lambda: arrays.leaves_of(self.data.points))
        return standing.take(deepest)

    def holds(self, node: int) -> Flags:
        """Which rows of the data, test rows too, pass through a node."""
        return np.asarray(TreeState(self.data, self.tree, self.splitter, node).row_leaves == node)

    @recent
    def answers(self) -> Any:
        """What each node predicts. Between classes with equal counts, the first."""
        value = self.shape[0].value
        return likeliest(value) if self.data.task == "classification" else value

    def predict(self, points: Floats) -> Any:
        return self.answers[self.leaves_of(points)]

    def predicted(self, rows: slice) -> Any:
        return self.answers[self.row_leaves[rows]]

    def probabilities(self, points: Floats) -> Floats:
        arrays, leaves = self.shape[0], self.leaves_of(points)
        return arrays.value[leaves] / arrays.weight[leaves, None]

    @property
    def importances(self) -> Floats:
        arrays, splits, _ = self.shape
        return shares(arrays.impurity_removed(np.flatnonzero(splits), len(self.data.features)))

    def condition(self, node: int) -> Message:
        """What a row must meet to get from the node's parent to the node."""
        split = self.tree.split(self.tree.nodes[node].parent)
        return msg(
            "{feature} {test}", feature=self.data.features[split.feature], test=self.test(node)
        )

    def test(self, node: int) -> Message:
        """Its condition, without the feature."""
        split = self.tree.split(self.tree.nodes[node].parent)
        has_gaps = split.feature in self.splitter.rows.with_gaps
        return branch_test(node - split.left, split.written, split.gaps, has_gaps)

    def outline(self) -> list[int]:
        """The nodes as a book lists chapters: each one, then its left branch, then its right."""
        arrays, splits, _ = self.shape
        left, is_split = arrays.left.tolist(), splits.tolist()
        listed, waiting = [], [0]
        while waiting:
            listed.append(node := waiting.pop())
            if is_split[node]:
                waiting += [left[node] + 1, left[node]]
        return listed
