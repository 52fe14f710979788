"""Finding a node's best threshold. Each feature's rows are sorted once, and stay sorted."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, blocks, seal
from algorithms.core.dataset import Dataset
from algorithms.trees.criteria import Criterion
from algorithms.trees.tree import Node

# Larger nodes are worked through a few features at a time, which keeps the memory small.
AT_ONCE = 200_000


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
    """For each feature, the training rows from its lowest value to its highest."""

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
        self.repeating: list[int] = np.flatnonzero(self.has_repeats).tolist()
        seal(self)

    @classmethod
    def of(cls, data: Dataset) -> "SortedRows":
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


@dataclass(frozen=True, eq=False)
class Splitter:
    rows: SortedRows
    criterion: Criterion
    rules: Rules

    def gains(self, node: Node, order: Ints, first_feature: int = 0) -> Floats:
        """The gain of cutting each line of `order` after each row, or −1 if not allowed."""
        gains = self.criterion.gains(order, node.value)
        for feature in self.rows.repeating:
            if 0 <= (line := feature - first_feature) < len(order):
                values = self.rows.columns[feature].take(order[line])
                np.putmask(gains[line], values[1:] == values[:-1], -1)
        if too_few := self.rules.min_samples_leaf - 1:
            gains[:, :too_few] = gains[:, -too_few:] = -1
        return gains

    def best(self, node: Node, order: Ints) -> tuple[int, int, float, bool] | None:
        """The best cut: its feature, the rows left of it, its gain, and whether another tied."""
        if order.size <= AT_ONCE:
            places, gains = self._leaders(node, order, 0)
        else:
            pieces = blocks(len(order), node.size, cells=AT_ONCE)
            found = [self._leaders(node, order[some], some.start) for some in pieces]
            places, gains = map(np.concatenate, zip(*found, strict=True))
        if not len(places):
            return None
        highest = gains.item(gains.argmax())
        if len(places) > 1:
            places = places[gains >= highest - margin(node)]
        feature, place = divmod(places.item(0), node.size - 1)
        return feature, place + 1, highest, len(places) > 1

    def _leaders(self, node: Node, order: Ints, first_feature: int) -> tuple[Ints, Floats]:
        """The cuts that tie as the best of some features: their places among all, and gains."""
        gains = self.gains(node, order, first_feature).ravel()
        places = (gains >= max(0, gains.item(gains.argmax()) - margin(node))).nonzero()[0]
        skipped = first_feature * (node.size - 1)
        return places + skipped if skipped else places, gains[places]


def margin(node: Node) -> float:
    """Gains closer than this are a tie."""
    return TIE * node.size * node.impurity
