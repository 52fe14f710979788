"""Finding a node's best threshold. Each feature's rows are sorted once, and stay sorted."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, blocks, seal
from algorithms.core.dataset import Dataset
from algorithms.trees.criteria import Criterion
from algorithms.trees.tree import Node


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
        self.order: Ints = np.empty(self.columns.shape, dtype=np.intp)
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


def keep(order: Ints, wanted: Flags) -> Ints:
    """The wanted rows of each line of `order`, still sorted."""
    return order.compress(wanted.take(order).ravel()).reshape(len(order), -1)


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
        if order.size < 200_000:
            gains = self.gains(node, order).ravel()
        else:
            pieces = blocks(len(order), node.size, cells=200_000)
            gains = np.concatenate(
                [self.gains(node, order[some], some.start) for some in pieces]
            ).ravel()
        highest = float(gains[gains.argmax()])
        if highest < 0:
            return None
        winners = (gains >= max(0, highest - margin(node))).nonzero()[0]
        feature, place = divmod(int(winners[0]), node.size - 1)
        return feature, place + 1, highest, len(winners) > 1


def margin(node: Node) -> float:
    """Gains closer than this are a tie."""
    return TIE * node.size * node.impurity
