"""Finding a node's best threshold. Each feature's rows are sorted once, and stay sorted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, blocks, seal
from algorithms.core.dataset import Dataset
from algorithms.trees.criteria import Criterion
from algorithms.trees.tree import Gaps, Node, Split

# Larger nodes are worked through a few features at a time, which keeps the memory small.
AT_ONCE = 200_000
# Features are shuffled for this many nodes at once, as starting a generator is slow.
DRAWS_AT_ONCE = 64
# The gain of a cut that may not be made.
BARRED = -np.inf

Seed = int | tuple[int, ...]
# A cut: its feature, its place among that feature's cuts, its gain, and whether another tied.
Best = tuple[int, int, float, bool]


@dataclass(frozen=True)
class Rules:
    """What stops a tree from growing."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_impurity_decrease: float = 0.0
    # A node this pure counts as pure.
    purity: float = 0.0


class SortedRows:
    """For each feature, the training rows from its lowest value to its highest, then gaps."""

    def __init__(self, points: Floats) -> None:
        self.columns = points.T
        # Full-width indices are quicker to use, but on large data take too much memory.
        width = np.intp if points.size < 5_000_000 else np.int32
        self.order: Ints = np.empty(self.columns.shape, dtype=width)
        self.has_repeats: Flags = np.empty(len(self.columns), dtype=bool)
        for feature, column in enumerate(self.columns):
            self.order[feature] = order = column.argsort()
            values = column.take(order)
            self.has_repeats[feature] = np.any(values[1:] == values[:-1])
        self.repeating = frozenset(np.flatnonzero(self.has_repeats).tolist())
        highest = self.columns[np.arange(len(self.columns)), self.order[:, -1]]
        self.with_gaps = frozenset(np.flatnonzero(np.isnan(highest)).tolist())
        seal(self)

    @classmethod
    def of(cls, data: Dataset) -> SortedRows:
        return data.remember("sorted", None, lambda: cls(data.X))


def parted(order: Ints, is_left: Flags) -> tuple[Ints, Ints]:
    """The left rows and the right rows of each line of `order`, still sorted."""
    if order.size > AT_ONCE and len(order) > 1:
        size = np.count_nonzero(is_left.take(order[0]))
        left, right = np.empty_like(order[:, :size]), np.empty_like(order[:, size:])
        for some in blocks(len(order), order.shape[1], cells=AT_ONCE):
            left[some], right[some] = parted(order[some], is_left)
        return left, right
    goes_left, shape = is_left.take(order).ravel(), (len(order), -1)
    return order.compress(goes_left).reshape(shape), order.compress(~goes_left).reshape(shape)


def midpoint(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


@lru_cache(maxsize=4)
def _shuffles(seed: Seed, batch: int, features: int) -> Ints:
    random = np.random.default_rng([*np.atleast_1d(seed), batch])
    return random.random((DRAWS_AT_ONCE, features)).argsort(axis=1)


@dataclass(frozen=True, eq=False)
class Splitter:
    rows: SortedRows
    criterion: Criterion
    rules: Rules
    # How many features each node draws at random. With None, it may use them all.
    max_features: int | None = None
    seed: Seed = 0

    @property
    def draws_features(self) -> bool:
        return self.max_features is not None and self.max_features < len(self.rows.order)

    def features_at(self, node_number: int) -> Sequence[int]:
        """The features that a node draws, lowest first."""
        if not self.draws_features:
            return range(len(self.rows.order))
        return sorted(self._shuffled(node_number)[: self.max_features].tolist())

    def spares_at(self, node_number: int) -> Sequence[int]:
        """If no drawn feature offers a cut, these are tried in turn until one does."""
        if not self.draws_features:
            return ()
        spares: list[int] = self._shuffled(node_number)[self.max_features :].tolist()
        return spares

    def _shuffled(self, node_number: int) -> Ints:
        batch, place = divmod(node_number, DRAWS_AT_ONCE)
        shuffled: Ints = _shuffles(self.seed, batch, len(self.rows.order))[place]
        return shuffled

    def gains(self, node: Node, order: Ints, features: Sequence[int]) -> Floats:
        """The gain of cutting after each row, or `BARRED`. A line for each feature."""
        gains = self.criterion.gains(order, node.value)
        for line, feature in enumerate(features if self.rows.repeating else ()):
            self.bar_repeats(gains[line], order[line], feature)
        if too_few := self.rules.min_samples_leaf - 1:
            gains[:, :too_few] = gains[:, -too_few:] = BARRED
        return gains

    def bar_repeats(self, gains: Floats, rows: Ints, feature: int) -> None:
        """No threshold can part two equal values."""
        if feature in self.rows.repeating:
            values = self.rows.columns[feature].take(rows)
            np.putmask(gains, values[1:] == values[:-1], BARRED)

    def cuts_per_feature(self, size: int) -> int:
        return size - 1

    def layout(self, size: int, places: Any) -> tuple[Any, Any]:
        """For cuts by their places: how many values are below each, and whether gaps go left."""
        return places + 1, places < 0

    def divide(
        self, feature: int, rows: Ints, place: int, first_child: int = 0, tied: bool = False
    ) -> tuple[Split, Ints, Ints]:
        """A cut, and the rows on each side of it. `rows` are sorted by the feature."""
        column = self.rows.columns[feature]
        low, high = column.item(rows[place]), column.item(rows[place + 1])
        split = Split(feature, midpoint(low, high), first_child, (high - low) / 2, tied)
        return split, rows[: place + 1], rows[place + 1 :]

    def ways_for_gaps(self, feature: int) -> tuple[Gaps | None, ...]:
        """In the order in which they are tried."""
        return (None,)

    def is_enough(self, node: Node, gain: float) -> bool:
        needed: float = self.rules.min_impurity_decrease * self.rows.order.shape[1]
        return gain + margin(node) >= needed

    def best(self, node: Node, order: Ints, node_number: int = 0) -> Best | None:
        if not self.draws_features:
            return self._best_of(node, order, range(len(order)))
        drawn = self.features_at(node_number)
        best = self._best_of(node, order.take(drawn, axis=0), drawn)
        for spare in () if best else self.spares_at(node_number):
            if best := self._best_of(node, order[spare : spare + 1], [spare]):
                break
        return best

    def _best_of(self, node: Node, order: Ints, features: Sequence[int]) -> Best | None:
        if order.size <= AT_ONCE:
            places, gains = self._leaders(node, order, features, 0)
        else:
            pieces = blocks(len(order), node.size, cells=AT_ONCE)
            found = [self._leaders(node, order[own], features[own], own.start) for own in pieces]
            places, gains = map(np.concatenate, zip(*found, strict=True))
        if not len(places):
            return None
        highest = gains.item(gains.argmax())
        if len(places) > 1:
            places = places[gains >= highest - margin(node, highest)]
        line, place = divmod(places.item(0), self.cuts_per_feature(node.size))
        return features[line], place, highest, len(places) > 1

    def _leaders(
        self, node: Node, order: Ints, features: Sequence[int], first_line: int
    ) -> tuple[Ints, Floats]:
        """The cuts that tie as the best of some features: their places among all, and gains."""
        gains = self.gains(node, order, features).ravel()
        highest = gains.item(gains.argmax())
        places = (gains >= max(0, highest - margin(node, highest))).nonzero()[0]
        skipped = first_line and first_line * self.cuts_per_feature(node.size)
        return places + skipped if skipped else places, gains[places]


def margin(node: Node, gain: float = 0.0) -> float:
    """Gains closer than this are a tie."""
    return TIE * max(node.weight * abs(node.impurity), gain)
