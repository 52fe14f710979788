"""Where pruning stands: a tree after some cuts, and what is known of each α so far."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints, first_lowest, read_only, seal
from algorithms.core.dataset import Dataset
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, number, percent
from algorithms.core.run import Run
from algorithms.trees.cart.state import TreeState
from algorithms.trees.pruning.path import Path, climb


@dataclass(frozen=True, eq=False)
class Growth:
    """The full tree's run, its path, and its errors after 0, 1, 2… cuts."""

    run: Run
    path: Path
    train_errors: Floats
    # Only ever shown. No decision reads them.
    test_errors: Floats | None


@dataclass(frozen=True, eq=False)
class Validation:
    # For each training row, the fold that holds it out.
    folds: Ints
    # For each fold: the path of the tree grown without it, and its error at each α of the full one.
    paths: tuple[Path, ...]
    errors: Floats

    def __post_init__(self) -> None:
        seal(self)

    @recent
    def means(self) -> Floats:
        return np.asarray(self.errors.mean(axis=0))

    @property
    def best(self) -> int:
        return first_lowest(self.means)


class Branches(NamedTuple):
    """For each split of a tree: its impurity as a leaf and as a branch, its leaves, and its α."""

    nodes: Ints
    as_leaf: Floats
    as_branch: Floats
    leaves: Ints
    alphas: Floats


@dataclass(frozen=True, eq=False)
class PruningState(TreeState):
    """`growth` is missing until the tree is grown, and `validation` until the folds are scored."""

    growth: Growth | None = None
    validation: Validation | None = None

    @property
    def path(self) -> Path:
        assert self.growth is not None
        return self.growth.path

    @property
    def best_alpha(self) -> float:
        return float(self.path.alphas[self.validation.best]) if self.validation else 0.0

    def after(self, cuts: int) -> PruningState:
        return replace(self, pruned=int(cuts))

    def at(self, alpha: float) -> PruningState:
        return self.after(self.path.cuts_at(alpha))

    @recent
    def branches(self) -> Branches:
        arrays, is_split, _ = self.shape
        as_leaf, leaves = arrays.size * arrays.impurity / arrays.size[0], self.leaves
        as_branch, counts = np.zeros(len(as_leaf)), np.zeros(len(as_leaf), dtype=np.intp)
        for going, nodes in climb(arrays, leaves):
            np.add.at(as_branch, nodes, as_leaf[leaves[going]])
            np.add.at(counts, nodes, 1)
        nodes = np.flatnonzero(is_split)
        alphas = np.maximum(as_leaf - as_branch, 0)[nodes] / (counts[nodes] - 1)
        columns: list[Any] = [nodes, as_leaf[nodes], as_branch[nodes], counts[nodes], alphas]
        return Branches(*map(read_only, columns))

    def under(self, node: int) -> Ints:
        """The node, and all that is left below it."""
        arrays, is_split, _ = self.shape
        levels = [np.array([node])]
        while len(lefts := arrays.left[levels[-1][is_split[levels[-1]]]]):
            levels.append(np.concatenate([lefts, lefts + 1]))
        return np.concatenate(levels)


def error_name(data: Dataset) -> Message:
    return msg("error rate") if data.task == "classification" else msg("mean squared error")


def written_error(data: Dataset, error: float) -> str:
    return percent(error) if data.task == "classification" else number(error)
