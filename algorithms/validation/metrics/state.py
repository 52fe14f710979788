"""How far the judging of a classifier has come."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

import numpy as np

from algorithms.core.arrays import Floats, Ints, first_highest
from algorithms.core.confusion import Confusion, positive_class
from algorithms.core.memory import recent
from algorithms.core.messages import Text, msg
from algorithms.core.step import ModelState
from algorithms.validation.metrics.ranking import Ranking, judged_rows, opinions

# The four kinds of answer, in the matrix's own order: 2 × is positive + is called positive.
TN, FP, FN, TP = range(4)
KINDS = (
    msg("a true negative"),
    msg("a false positive (a false alarm)"),
    msg("a false negative (a miss)"),
    msg("a true positive"),
)


class Phase(IntEnum):
    START = auto()
    TRAINED = auto()
    SCORED = auto()
    CALLED = auto()
    COUNTED = auto()
    ACCURACY = auto()
    PRECISION = auto()
    RECALL = auto()
    F1 = auto()
    FBETA = auto()
    SWEPT = auto()


@dataclass(frozen=True, eq=False)
class MetricsState(ModelState):
    threshold: float
    beta: float
    phase: Phase = Phase.START
    learnt: Ranking | None = None
    # Inside a step: how many rows are counted so far, or how many thresholds are tried.
    part: int = 0

    def at(self, phase: Phase, part: int = 0) -> MetricsState:
        return replace(self, phase=phase, part=part)

    @property
    def ranking(self) -> Ranking:
        assert self.learnt is not None
        return self.learnt

    @property
    def can_predict(self) -> bool:
        return self.learnt is not None

    @property
    def positive(self) -> Text:
        return self.data.class_name(positive_class(self.data))

    @property
    def negative(self) -> Text:
        return self.data.class_name(0) if len(self.data.classes) == 2 else msg("the other classes")

    @property
    def rows(self) -> range:
        return range(len(self.data.points))[judged_rows(self.data)]

    @property
    def is_sweeping(self) -> bool:
        return self.phase == Phase.FBETA and self.part > 0

    @property
    def cut(self) -> float:
        """The threshold on show: the user's own, or the one that the sweep is trying."""
        return float(self.ranking.thresholds[self.part - 1]) if self.is_sweeping else self.threshold

    @recent
    def kinds(self) -> Ints:
        """Each judged row's kind of answer, at `cut`."""
        if not self.can_predict:
            return np.empty(0, dtype=np.int8)
        is_called = self.ranking.judged >= self.cut
        return np.asarray(2 * self.ranking.is_positive.view(np.int8) + is_called)

    @property
    def counted(self) -> int:
        """How many of the judged rows are in the matrix."""
        return len(self.rows) if self.phase >= Phase.COUNTED else self.part

    @recent
    def counts(self) -> Confusion:
        if not self.counted:
            return Confusion(0, 0, 0, 0)
        rows = slice(self.counted)
        return Confusion.of(self.ranking.is_positive[rows], self.ranking.judged[rows] >= self.cut)

    @property
    def best(self) -> int:
        """The place in the sweep with the highest Fβ. Of equals, the highest threshold wins."""
        sweep, key = self.ranking.sweep, (self.ranking, self.beta)
        return self.data.remember("best Fβ", key, lambda: first_highest(sweep.fbeta(self.beta)))

    def _answers(self, scores: Floats, runners_up: Ints) -> Any:
        return np.where(scores >= self.threshold, positive_class(self.data), runners_up)

    def predict(self, points: Floats) -> Any:
        return self._answers(*opinions(self.ranking.model, points))

    def predicted(self, rows: slice) -> Any:
        return self._answers(self.ranking.scores[rows], self.ranking.runners_up[rows])
