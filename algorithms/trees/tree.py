"""A tree's record: nodes in the order they were made, and the decision taken at each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints, seal
from algorithms.core.messages import number_within


class Node(NamedTuple):
    parent: int
    depth: int
    size: int
    # The mean of its rows' targets, or the count of each class.
    value: Any
    impurity: float
    # What its rows count for: their number, unless they have weights.
    weight: float


class Gaps(Enum):
    """Where a split sends a row whose value is missing."""

    LEFT = auto()
    RIGHT = auto()
    # Right, while every row that has a value goes left.
    ALONE = auto()


def signs(gaps: Gaps | None) -> tuple[str, str]:
    return ("≤", ">") if gaps is None else ("<", "≥")


def goes_left(values: Any, threshold: float, gaps: Gaps | None) -> Any:
    if gaps is None:
        return values <= threshold
    return (values < threshold) | (np.isnan(values) & (gaps is Gaps.LEFT))


class Split(NamedTuple):
    feature: int
    threshold: float
    # Rows at or below the threshold go to node `left`, and the others to `left + 1`.
    left: int
    # From the threshold to the rows on either side of it.
    clearance: float
    tied: bool
    # Set in XGBoost's trees, which also send a value that equals the threshold right.
    gaps: Gaps | None = None

    @property
    def route(self) -> tuple[int, float, int, bool]:
        """Its feature, the highest value that goes left, `left`, and whether a gap goes right."""
        if self.gaps is None:
            return self.feature, self.threshold, self.left, False
        highest = math.nextafter(self.threshold, -math.inf)
        return self.feature, highest, self.left, self.gaps is not Gaps.LEFT

    @property
    def written(self) -> str:
        """The threshold, with enough digits that the rows still fall on their own sides."""
        return number_within(self.threshold, self.clearance / 2, digits=3)


class Leaf(Enum):
    """The rule that made a node a leaf."""

    PURE = auto()
    TOO_DEEP = auto()
    TOO_SMALL = auto()
    NO_CUT = auto()
    TOO_LITTLE_GAIN = auto()


@dataclass(frozen=True, eq=False)
class Arrays:
    """A tree as columns, to work on all nodes at once. A leaf leads to itself."""

    parent: Ints
    depth: Ints
    size: Ints
    value: Floats
    impurity: Floats
    weight: Floats
    feature: Ints
    threshold: Floats
    left: Ints
    gaps_right: Flags

    def __post_init__(self) -> None:
        seal(self)

    def leaves_of(self, points: Floats) -> Ints:
        """The leaf that each point falls in. All the points go down one level at a time."""
        cells, rows = np.asfortranarray(points).ravel("F"), np.arange(len(points))
        column_start = self.feature * len(points)
        minds_gaps = self.gaps_right.any()

        def child(at: Any, values: Floats) -> Any:
            goes_right = values > self.threshold.take(at)
            if minds_gaps:
                goes_right |= np.isnan(values) & self.gaps_right.take(at)
            return self.left.take(at) + goes_right

        at = child(0, points[:, self.feature[0]])
        for _ in range(1, self.depth[-1]):
            at = child(at, cells.take(column_start.take(at) + rows))
        return np.asarray(at)

    def impurity_removed(self, splits: Ints, features: int) -> Floats:
        """By each feature, over these splits, per row of the root."""
        total, left = self.weight * self.impurity, self.left[splits]
        removed = np.maximum(total[splits] - total[left] - total[left + 1], 0)
        return np.asarray(np.bincount(self.feature[splits], removed, features) / self.weight[0])

    @property
    def splits(self) -> Ints:
        return np.flatnonzero(self.left != np.arange(len(self.left)))


class Tree:
    """Both lists are only appended to. Nodes are decided in the order in which they were made."""

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        self.decisions: list[Split | Leaf] = []
        # The nodes turned back into leaves, weakest first.
        self.pruned: list[int] = []
        self._arrays: tuple[int, Arrays] | None = None

    def split(self, node: int) -> Split:
        decision = self.decisions[node]
        assert isinstance(decision, Split)
        return decision

    @property
    def arrays(self) -> Arrays:
        """Everything recorded so far, before any pruning."""
        decisions = self.decisions[:]
        if self._arrays is None or self._arrays[0] != len(decisions):
            made = 1 + 2 * sum(isinstance(decision, Split) for decision in decisions)
            routes = [(0, np.inf, node, False) for node in range(made)]
            for node, decision in enumerate(decisions):
                if isinstance(decision, Split):
                    routes[node] = decision.route
            columns = (*zip(*self.nodes[:made], strict=True), *zip(*routes, strict=True))
            self._arrays = len(decisions), Arrays(*map(np.array, columns))
        return self._arrays[1]

    def ancestors(self, node: int) -> Iterator[int]:
        """From the node's parent up to the root."""
        while node:
            node = self.nodes[node].parent
            yield node


def shares(amounts: Floats) -> Floats:
    return amounts / (amounts.sum() or 1.0)
