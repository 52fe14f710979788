"""One node's search for a threshold, made again with the grower's own splitter, to be looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, read_only, seal
from algorithms.core.messages import number
from algorithms.trees.cart.state import TreeState
from algorithms.trees.splitter import BARRED, margin, parted
from algorithms.trees.tree import Gaps, goes_left


class Side(NamedTuple):
    size: int
    value: Any
    impurity: float
    weight: float


@dataclass(frozen=True, eq=False)
class Cut:
    """A threshold on a feature, and the two sides that it makes."""

    feature: int
    threshold: float
    written: str
    left: Side
    right: Side
    gaps: Gaps | None = None

    @property
    def score(self) -> float:
        """The children's impurities, each weighted by its share of the rows or of their weight."""
        left, right = self.left, self.right
        total = left.weight * left.impurity + right.weight * right.impurity
        return total / (left.weight + right.weight)


@dataclass(frozen=True, eq=False)
class Sweep:
    """Every allowed threshold of one feature, in the order in which they are tried."""

    order: Ints
    values: Floats
    # For each threshold: its place for the splitter, how many values are below it, whether gaps
    # go left, and its score.
    places: Ints
    sizes: Ints
    gaps_left: Flags
    scores: Floats
    margin: float

    def __post_init__(self) -> None:
        seal(self)

    @property
    def thresholds(self) -> Floats:
        """One that only parts the gaps from the values is put at the highest value."""
        low = self.values[self.sizes - 1]
        return np.asarray(np.fmax(low / 2 + self.values[self.sizes] / 2, low))

    @property
    def last_known(self) -> int:
        """The place of the highest value. Any gaps follow it."""
        return max(0, int(np.searchsorted(self.values, np.nan)) - 1)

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
        places = np.flatnonzero(gains > BARRED)
        scores = node.impurity - gains[places] / node.weight
        if node.impurity > 0:
            scores = np.maximum(scores, 0)
        values = splitter.rows.columns[feature].take(order[0])
        tie = margin(node, gains.max(initial=0)) / node.weight
        return Sweep(order[0], values, places, *splitter.layout(node.size, places), scores, tie)

    def cut(self, feature: int, index: int) -> Cut:
        sweep = self.sweep(feature)
        split, *sides = self.state.splitter.divide(feature, sweep.order, int(sweep.places[index]))
        left, right = map(self._side, sides)
        return Cut(feature, split.threshold, split.written, left, right, split.gaps)

    def cut_at(self, feature: int, threshold: float) -> Cut:
        """Any threshold, whether or not the tree would try it. Gaps take their better side."""
        sweep, cuts = self.sweep(feature), []
        for gaps in self.state.splitter.ways_for_gaps(feature):
            is_left = goes_left(sweep.values, threshold, gaps)
            left, right = self._side(sweep.order[is_left]), self._side(sweep.order[~is_left])
            cuts.append(Cut(feature, threshold, number(threshold, 4), left, right, gaps))
        return min(cuts, key=lambda cut: cut.score)

    def _side(self, rows: Ints) -> Side:
        if not len(rows):
            return Side(0, self.node.value * 0, 0.0, 0)
        return Side(len(rows), *self.state.splitter.criterion.describe(rows))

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

    @cached_property
    def best(self) -> Cut | None:
        return self._first_best([self.best_on(feature) for feature in self.features])

    def _first_best(self, tried: list[Cut | None]) -> Cut | None:
        best = None
        for cut in tried:
            if cut and self.beats(cut, best):
                best = cut
        return best

    def beats(self, cut: Cut, rival: Cut | None) -> bool:
        tie = TIE * max(abs(self.node.impurity), abs(cut.score))
        return rival is None or cut.score < rival.score - tie
