"""One node's search for a threshold, made again with the grower's own splitter, to be looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints, read_only, seal
from algorithms.core.messages import number_within
from algorithms.trees.cart.state import TreeState
from algorithms.trees.splitter import margin, midpoint, parted


class Side(NamedTuple):
    size: int
    value: Any
    impurity: float


@dataclass(frozen=True, eq=False)
class Cut:
    """A threshold on a feature, and the two sides that it makes."""

    feature: int
    threshold: float
    written: str
    left: Side
    right: Side

    @property
    def score(self) -> float:
        """The children's impurities, each weighted by its share of the rows."""
        left, right = self.left, self.right
        return (left.size * left.impurity + right.size * right.impurity) / (left.size + right.size)


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every allowed threshold of one feature, from low to high."""

    order: Ints
    values: Floats
    # For each threshold: how many rows are left of it, and its score.
    sizes: Ints
    scores: Floats
    margin: float

    def __post_init__(self) -> None:
        seal(self)

    @property
    def thresholds(self) -> Floats:
        return self.values[self.sizes - 1] / 2 + self.values[self.sizes] / 2

    def best_of(self, count: int) -> int:
        """The best of the first `count` thresholds."""
        scores = self.scores[:count]
        return int(np.argmax(scores <= scores.min() + self.margin))


class Search:
    def __init__(self, state: TreeState, node: int) -> None:
        self.number, self.node = node, state.tree.nodes[node]
        # The tree as it was while this node was being searched.
        self.state = TreeState(state.data, state.tree, state.splitter, node)
        self.sweep = lru_cache(maxsize=4)(self._sweep)
        self._bests: dict[int, Cut | None] = {}

    @cached_property
    def holds(self) -> Flags:
        return read_only(self.state.holds(self.number))

    @cached_property
    def drawn(self) -> Sequence[int]:
        return self.state.splitter.features_at(self.number)

    @cached_property
    def features(self) -> Sequence[int]:
        """Those that were tried, in turn: the drawn ones, and spares until one offers a cut."""
        spares = self.state.splitter.spares_at(self.number)
        if not spares or any(map(self.best_on, self.drawn)):
            return self.drawn
        needed = next((turn + 1 for turn, spare in enumerate(spares) if self.best_on(spare)), None)
        return [*self.drawn, *spares[:needed]]

    def _sweep(self, feature: int) -> Sweep:
        splitter, node = self.state.splitter, self.node
        order, _ = parted(splitter.rows.order[feature : feature + 1], self.holds)
        gains = splitter.gains(node, order, [feature])[0] if node.size > 1 else np.empty(0)
        allowed = np.flatnonzero(gains >= 0)
        scores = np.maximum(node.impurity - gains[allowed] / node.size, 0)
        values = splitter.rows.columns[feature].take(order[0])
        return Sweep(order[0], values, allowed + 1, scores, margin(node) / node.size)

    def cut(self, feature: int, index: int) -> Cut:
        sweep = self.sweep(feature)
        low, high = sweep.values[sweep.sizes[index] - 1 :][:2].tolist()
        return self.cut_at(feature, midpoint(low, high), (high - low) / 2)

    def cut_at(self, feature: int, threshold: float, clearance: float = np.inf) -> Cut:
        """Any threshold, whether or not the tree would try it."""
        sweep, describe = self.sweep(feature), self.state.splitter.criterion.describe
        size = int(np.searchsorted(sweep.values, threshold, side="right"))
        left, right = (
            Side(len(rows), *describe(rows)) if len(rows) else Side(0, self.node.value * 0, 0.0)
            for rows in (sweep.order[:size], sweep.order[size:])
        )
        return Cut(feature, threshold, number_within(threshold, clearance / 2), left, right)

    def best_on(self, feature: int) -> Cut | None:
        if feature not in self._bests:
            sweep = self.sweep(feature)
            count = len(sweep.scores)
            self._bests[feature] = self.cut(feature, sweep.best_of(count)) if count else None
        return self._bests[feature]

    def best_before(self, feature: int, index: int = 0) -> Cut | None:
        """The best cut tried before this threshold of this feature."""
        tried = [self.best_on(own) for own in self.features[: self.features.index(feature)]]
        if index:
            tried.append(self.cut(feature, self.sweep(feature).best_of(index)))
        return self._first_best(tried)

    @property
    def best(self) -> Cut | None:
        return self._first_best([self.best_on(feature) for feature in self.features])

    def _first_best(self, tried: list[Cut | None]) -> Cut | None:
        best = None
        for cut in tried:
            if cut and self.beats(cut, best):
                best = cut
        return best

    def beats(self, cut: Cut, rival: Cut | None) -> bool:
        return rival is None or cut.score < rival.score - margin(self.node) / self.node.size
