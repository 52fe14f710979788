"""The pruning path: a grown tree after 0, 1, 2… cuts, and the error of each of those trees."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Floats, Ints, read_only, seal
from algorithms.trees.cart.grow import weakest_links
from algorithms.trees.cart.state import TreeState
from algorithms.trees.tree import Arrays


def climb(arrays: Arrays, nodes: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Take the nodes up to the root. At each turn: which are still going, and where they are."""
    going = np.arange(len(nodes))
    while len(going):
        yield going, nodes
        going, nodes = going[nodes > 0], arrays.parent[nodes[nodes > 0]]


@dataclass(frozen=True, eq=False)
class Path:
    grown: TreeState
    # These have an entry for 0, 1, 2… cuts: the last cut's α, and what is left of the tree.
    alphas: Floats
    impurities: Floats
    leaves: Ints
    # A node is a leaf from this many cuts, until that many.
    leaf_from: Ints
    leaf_until: Ints

    def __post_init__(self) -> None:
        seal(self)

    def cuts_at(self, alpha: Any) -> Any:
        """How many cuts an α pays for. As in scikit-learn, an α of 0 prunes nothing."""
        paid = np.searchsorted(self.alphas[1:], np.multiply(alpha, 1 + TIE), side="right")
        return paid * np.greater(alpha, 0)

    def errors(self, points: Floats, truth: Any) -> Floats:
        """After 0, 1, 2… cuts: the share of these rows that is wrong, or their mean squared error.

        Each node's error is found once, and counts for as long as that node is a leaf.
        """
        arrays, answers = self.grown.shape[0], self.grown.answers
        as_leaf = np.zeros(len(answers))
        for rows, nodes in climb(arrays, arrays.leaves_of(points)):
            misses = answers[nodes] - truth[rows]
            is_amount = self.grown.data.task == "regression"
            np.add.at(as_leaf, nodes, misses**2 if is_amount else 1.0 * (misses != 0))
        as_leaf *= self.leaf_from < self.leaf_until
        starting, ending = (
            np.bincount(cuts, as_leaf, len(self.alphas) + 1)
            for cuts in (self.leaf_from, self.leaf_until)
        )
        errors: Floats = np.maximum((starting - ending).cumsum()[:-1], 0) / len(points)
        return read_only(errors)


def path_of(grown: TreeState) -> Generator[None, None, Path]:
    """Cuts the weakest link again and again, and notes the order in the tree's own record."""
    tree, arrays, leaves = grown.tree, grown.shape[0], grown.leaves
    impurity = float(arrays.size[leaves] @ arrays.impurity[leaves] / arrays.size[0])
    path = [(0.0, impurity, len(leaves))]
    for node, alpha, leaves_under, removed in weakest_links(tree):
        tree.pruned.append(node)
        last_alpha, impurity, count = path[-1]
        # On paper α never falls, and a branch that removes nothing has an α of exactly 0.
        is_rounding = removed <= TIE * arrays.size[node] * arrays.impurity[node] / arrays.size[0]
        alpha = max(0.0 if is_rounding else alpha, last_alpha)
        path.append((alpha, impurity + removed, count - leaves_under + 1))
        yield

    leaf_from, leaf_until = np.full((2, len(arrays.left)), len(path))
    leaf_from[leaves], leaf_from[tree.pruned] = 0, np.arange(1, len(path))
    # Nodes are numbered a level at a time, and each is gone once a node above it is a leaf.
    levels = np.split(np.arange(len(arrays.left)), np.flatnonzero(np.diff(arrays.depth)) + 1)
    for level in levels[1:]:
        parents = arrays.parent[level]
        leaf_until[level] = np.minimum(leaf_from[parents], leaf_until[parents])
    alphas, impurities, counts = map(np.array, zip(*path, strict=True))
    return Path(grown, alphas, impurities, counts, leaf_from, leaf_until)
