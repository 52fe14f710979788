"""The scores that a model can be judged by. The numbers are those of every other screen."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats, first_highest, first_lowest
from algorithms.core.confusion import Confusion, positive_class
from algorithms.core.dataset import Dataset
from algorithms.core.formula import formula
from algorithms.core.messages import Message, msg
from algorithms.core.scores import scores_of
from algorithms.core.table import Task

Outcomes = NDArray[Any]

_RATIOS = {
    "precision": r"P=\frac{TP}{TP+FP}=\frac{$tp}{$tp+$fp}=$score",
    "recall": r"R=\frac{TP}{TP+FN}=\frac{$tp}{$tp+$fn}=$score",
    "f1": r"F_1=\frac{2\,TP}{2\,TP+FP+FN}=\frac{2\times $tp}{2\times $tp+$fp+$fn}=$score",
}


@dataclass(frozen=True)
class Scoring:
    # Its name among `scores_of`.
    measure: str
    name: Message
    task: Task
    sign: int = 1

    @property
    def higher_is_better(self) -> bool:
        return self.measure != "mse" or self.sign < 0

    def of(self, data: Dataset, truth: Outcomes, said: Outcomes) -> float:
        return self.sign * scores_of(data, truth, said)[self.measure]

    def first_best(self, scores: Floats) -> int:
        return first_highest(scores) if self.higher_is_better else first_lowest(scores)

    def working(self, data: Dataset, truth: Outcomes, said: Outcomes) -> str:
        """The score as a formula. Empty where it is only a convention."""
        score, n = self.of(data, truth, said), str(len(truth))
        if self.measure == "accuracy":
            template = r"\frac{n_{\hat{y}=y}}{n}=\frac{$right}{$n}=$score"
            return formula(template, right=str(np.count_nonzero(truth == said)), n=n, score=score)
        if self.task == "classification":
            counts = _confusion(data, truth, said)
            named = {name: str(count) for name, count in vars(counts).items()}
            template = _RATIOS[self.measure]
            return formula(template, score=score, **named) if self._divisor(counts) else ""
        squares = float(np.sum((truth - said) ** 2))
        if self.measure == "mse":
            template = r"\text{MSE}=\frac{1}{n}\,{\sum}_i(y_i-\hat{y}_i)^2=\frac{$sum}{$n}=$score"
            return formula(template, sum=squares, n=n, score=abs(score))
        if not np.ptp(truth):
            return ""
        return formula(
            r"R^2=1-\frac{\text{SSE}}{\text{SST}}=1-\frac{$sum}{$total}=$score",
            sum=squares,
            total=float(np.var(truth)) * len(truth),
            score=score,
        )

    def remark(self, data: Dataset, truth: Outcomes, said: Outcomes) -> Message | None:
        """The convention that a score of classes rests on, if there is one."""
        if self.measure not in _RATIOS:
            return None
        name = data.class_name(positive_class(data))
        if self._divisor(_confusion(data, truth, said)):
            return msg("The positive class is {name}.", name=name)
        if self.measure == "recall":
            return msg("No row here is {name}, and 0 out of 0 counts as 0.", name=name)
        return msg("It never says {name}, and 0 out of 0 counts as 0.", name=name)

    def _divisor(self, counts: Confusion) -> int:
        missed = {"precision": counts.fp, "recall": counts.fn, "f1": counts.fp + counts.fn}
        return int(counts.tp + missed[self.measure])


def _confusion(data: Dataset, truth: Outcomes, said: Outcomes) -> Confusion:
    return Confusion.of(truth == positive_class(data), said == positive_class(data))


SCORINGS = {
    "accuracy": Scoring("accuracy", msg("accuracy"), "classification"),
    "precision": Scoring("precision", msg("precision"), "classification"),
    "recall": Scoring("recall", msg("recall"), "classification"),
    "f1": Scoring("f1", msg("F1"), "classification"),
    "r2": Scoring("r2", msg("R²"), "regression"),
    "mse": Scoring("mse", msg("MSE"), "regression"),
    # scikit-learn's name and sign, for those who bring them along. The window doesn't offer it.
    "neg_mean_squared_error": Scoring("mse", msg("negative MSE"), "regression", -1),
}


def scorings_for(data: Dataset) -> tuple[str, ...]:
    return tuple(name for name, own in SCORINGS.items() if own.task == data.task and own.sign > 0)
