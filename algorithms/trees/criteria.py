"""How mixed a set of rows is, and how much less mixed each possible cut leaves it."""

from typing import Any, ClassVar

import numpy as np

from algorithms.core.arrays import TIE, Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg

EPSILON = float(np.finfo(np.float64).eps)

# What some rows would predict (their mean, or each class's count), their impurity and their weight.
Description = tuple[Any, float, float]


class Criterion:
    label: ClassVar[Message]
    symbol: ClassVar[str]
    meaning: ClassVar[Message] = msg("how mixed its classes are")
    # The letter for what a node's rows count for.
    amount: ClassVar[str] = "n"

    def __init__(self, data: Dataset) -> None:
        self._y = data.y
        self._classes = data.class_count
        self._counts = np.arange(data.train_rows + 1, dtype=np.float64)

    def describe(self, rows: Ints) -> Description:
        raise NotImplementedError

    def gains(self, order: Ints, value: Any) -> Floats:
        """Impurity removed, times the rows, by cutting each line of `order` after each row."""
        raise NotImplementedError

    def _spread_of(self, excess: Floats) -> Floats:
        """Squared error removed, from the squared sum of the left rows' distances to the mean."""
        size = excess.shape[1] + 1
        excess *= size / (self._counts[1:size] * self._counts[size - 1 : 0 : -1])
        return excess


class SquaredError(Criterion):
    label = msg("squared error")
    symbol = "E"
    meaning = msg("how widely its values scatter")

    def describe(self, rows: Ints) -> Description:
        values = self._y.take(rows)
        mean = float(np.add.reduce(values)) / len(rows)
        values -= mean
        variance = float(values.dot(values)) / len(rows)
        if variance < 1e-12 * mean * mean:
            # Beside so large an offset, the rounding of the mean would pass for variance.
            variance = float(values.var())
        # Residuals add up to 0 on paper, and a caption should not say 1e−17.
        mean = mean if mean * mean > TIE * TIE * variance else 0.0
        # Equal values can show a tiny variance, because their mean is rounded.
        return mean, variance if variance > (8 * EPSILON * mean) ** 2 else 0.0, len(rows)

    def gains(self, order: Ints, value: Any) -> Floats:
        excess = self._y.take(order)
        excess -= value
        sums = np.add.accumulate(excess, axis=1)
        # On paper they end at 0. Beside a large offset the mean is rounded, enough to break a tie.
        if abs(sums.item(-1)) > TIE / 10 * abs(sums.item(0)):
            sums -= self._counts[1 : sums.shape[1] + 1] * (sums.item(-1) / sums.shape[1])
        return self._spread_of(np.square(sums[:, :-1]))


class Gini(Criterion):
    label = msg("Gini impurity")
    symbol = "G"

    def describe(self, rows: Ints) -> Description:
        counts = np.bincount(self._y.take(rows), minlength=self._classes)
        return read_only(counts), 1 - int(counts.dot(counts)) / len(rows) ** 2, len(rows)

    def gains(self, order: Ints, value: Any) -> Floats:
        # Gini is the squared error of "is it this class?", added up over the classes.
        labels, size = self._y.take(order[:, :-1]), order.shape[1]
        total = np.zeros(labels.shape)
        for label in value.nonzero()[0]:
            expected = self._counts[1:size] * (value[label] / size)
            total += np.square((labels == label).cumsum(axis=1) - expected)
        return self._spread_of(total)


class WeightedGini(Criterion):
    """Gini, where a row counts for its weight and not for 1."""

    label = msg("weighted Gini")
    symbol = "G"
    amount = "w"

    def __init__(self, data: Dataset, weights: Floats) -> None:
        super().__init__(data)
        self.weights = read_only(weights)

    def describe(self, rows: Ints) -> Description:
        sums = np.bincount(self._y.take(rows), self.weights.take(rows), self._classes)
        weight = float(sums.sum())
        shares = sums / weight
        return read_only(sums), float(shares.dot(1 - shares)), weight

    def gains(self, order: Ints, value: Any) -> Floats:
        labels, weights = self._y.take(order[:, :-1]), self.weights.take(order)
        # Each side is summed from its own end: a subtraction would lose the lightest rows.
        left, right = weights[:, :-1].cumsum(axis=1), weights[:, :0:-1].cumsum(axis=1)[:, ::-1]
        total, weight = np.zeros(labels.shape), value.sum()
        for label in value.nonzero()[0]:
            expected = left * (value[label] / weight)
            total += np.square((weights[:, :-1] * (labels == label)).cumsum(axis=1) - expected)
        return np.asarray(total * weight / (left * right))


class Entropy(Criterion):
    label = msg("entropy")
    symbol = "H"

    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        # n rows have n × entropy = n log n − Σ c log c, over the counts c of their classes.
        self._n_log_n = self._counts * np.log2(np.maximum(self._counts, 1))

    def describe(self, rows: Ints) -> Description:
        counts = np.bincount(self._y.take(rows), minlength=self._classes)
        return read_only(counts), self._bits(counts) / len(rows), len(rows)

    def gains(self, order: Ints, value: Any) -> Floats:
        labels, size, n_log_n = self._y.take(order[:, :-1]), order.shape[1], self._n_log_n
        left_over = np.tile(n_log_n[1:size] + n_log_n[size - 1 : 0 : -1], (len(order), 1))
        for label in value.nonzero()[0]:
            left = (labels == label).cumsum(axis=1)
            left_over -= n_log_n.take(left) + n_log_n.take(value[label] - left)
        return np.asarray(np.maximum(self._bits(value) - left_over, 0))

    def _bits(self, counts: Ints) -> float:
        return float(self._n_log_n[counts.sum()] - self._n_log_n[counts].sum())


CRITERIA: dict[str, type[Criterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "squared_error": SquaredError,
}
