"""Precision, recall and Fβ, from the four kinds of answer about one positive class.

The last class is the positive one, and with more than two all the others count as negative. A ratio
with nothing to divide by, such as precision with no positive prediction, is 0, as in scikit-learn.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import Flags
from algorithms.core.dataset import Dataset


def positive_class(data: Dataset) -> int:
    return data.class_count - 1


@dataclass(frozen=True)
class Confusion:
    """Each count is a whole number, or an array of them with one for each threshold."""

    tn: Any
    fp: Any
    fn: Any
    tp: Any

    @classmethod
    def of(cls, is_positive: Flags, is_called: Flags) -> Confusion:
        tp = int(np.count_nonzero(is_positive & is_called))
        fp, fn = int(np.count_nonzero(is_called)) - tp, int(np.count_nonzero(is_positive)) - tp
        return cls(len(is_positive) - tp - fp - fn, fp, fn, tp)

    @property
    def rows(self) -> Any:
        return self.tn + self.fp + self.fn + self.tp

    @property
    def accuracy(self) -> Any:
        return _share(self.tp + self.tn, self.rows)

    @property
    def precision(self) -> Any:
        return _share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        return _share(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> Any:
        return _share(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> Any:
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Any:
        """The harmonic mean of precision and recall, in which recall weighs β² times as much."""
        hits = (1 + beta**2) * self.tp
        return _share(hits, hits + beta**2 * self.fn + self.fp)


def _share(part: Any, whole: Any) -> Any:
    return part / (whole + (whole == 0))
