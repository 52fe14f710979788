"""What is said at each step of judging a classifier."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.confusion import positive_class
from algorithms.core.formula import formula
from algorithms.core.messages import Message, msg, number, percent, plural, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.validation.metrics import lines
from algorithms.validation.metrics.finer import RowCounted, ThresholdTried
from algorithms.validation.metrics.formulas import precision_formula, ratio, recall_formula
from algorithms.validation.metrics.ranking import gives_chances, judged_rows
from algorithms.validation.metrics.state import MetricsState, Phase


@dataclass(frozen=True, eq=False)
class Started(Step[MetricsState]):
    LINE = lines.TRAIN

    @property
    def title(self) -> Message:
        return msg("The rows to judge on")

    @property
    def text(self) -> Message:
        state, data = self.state, self.state.data
        found = np.count_nonzero(data.targets[judged_rows(data)] == positive_class(data))
        if data.test_rows:
            return msg(
                "The model must find {name}, the positive class. It will be judged on the test "
                "rows, where the positives are {found} of {rows}.",
                name=state.positive,
                found=found,
                rows=data.test_rows,
            )
        return msg(
            "The model must find {name}, the positive class: {found} of {rows} rows. With no test "
            "rows, it is judged on its training rows, which flatters it.",
            name=state.positive,
            found=found,
            rows=data.train_rows,
        )


@dataclass(frozen=True, eq=False)
class Trained(Step[MetricsState]):
    LINE = lines.TRAIN

    @property
    def title(self) -> Message:
        return msg("Train the model")

    @property
    def text(self) -> Message:
        return msg(
            "The model ({model}) learns from the {rows} training rows. Step in to watch it learn.",
            model=self.state.ranking.model.algorithm.title,
            rows=self.state.data.train_rows,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return self.state.ranking.model


@dataclass(frozen=True, eq=False)
class Scored(Step[MetricsState]):
    LINE = lines.SCORE

    @property
    def title(self) -> Message:
        return msg("Score each row")

    @property
    def text(self) -> Message:
        ranking, name = self.state.ranking, self.state.positive
        if gives_chances(ranking.model):
            what = msg("Each row's score is the model's chance that it is {name}.", name=name)
        else:
            what = msg("Each row's score is its lean to {name}, squeezed into 0 to 1.", name=name)
        positives, negatives = (ranking.judged[ranking.is_positive == own] for own in (1, 0))
        if not (len(positives) and len(negatives)):
            return what
        means = {"high": positives.mean(), "low": negatives.mean()}
        return sentences(what, msg("Positives average {high}, and negatives {low}.", **means))


@dataclass(frozen=True, eq=False)
class Called(Step[MetricsState]):
    LINE = lines.CALL

    @property
    def title(self) -> Message:
        return msg("Draw the threshold")

    @property
    def text(self) -> Message:
        state = self.state
        return msg(
            "A threshold turns scores into answers: at {threshold} or more, a row is called "
            "positive. That makes {called} of {rows}.",
            threshold=state.threshold,
            called=np.count_nonzero(state.ranking.judged >= state.threshold),
            rows=len(state.rows),
        )

    @property
    def formula(self) -> str:
        return formula(r"s(x)\geq $t\ \Rightarrow\ \hat{y}={+}", t=self.state.threshold)


@dataclass(frozen=True, eq=False)
class Counted(Step[MetricsState]):
    LINE = lines.COUNT

    @property
    def title(self) -> Message:
        return msg("Fill the confusion matrix")

    @property
    def text(self) -> Message:
        return msg(
            "Truth against call makes four cells. Of the positives, it finds {tp} and misses {fn}; "
            "of the negatives, it clears {tn} and wrongly flags {fp}.",
            **vars(self.state.counts),
        )

    @property
    def formula(self) -> str:
        counts = self.state.counts
        return formula("TP+FN+TN+FP=$tp+$fn+$tn+$fp=$rows", **vars(counts), rows=counts.rows)

    @property
    def decision(self) -> Hashable:
        return self.state.counts

    @property
    def inside(self) -> Sequence[Step[Any]]:
        state = self.state
        return LazySteps(len(state.rows), lambda k: RowCounted(state.at(Phase.CALLED, k + 1)))


@dataclass(frozen=True, eq=False)
class Accuracy(Step[MetricsState]):
    LINE = lines.RATIOS

    @property
    def title(self) -> Message:
        return msg("Accuracy")

    @property
    def objective(self) -> float:
        return float(self.state.counts.accuracy)

    @property
    def text(self) -> Message:
        counts = self.state.counts
        negatives = counts.tn + counts.fp
        lazy = percent(max(negatives, counts.rows - negatives) / counts.rows)
        if 2 * negatives >= counts.rows:
            baseline = msg("Calling every row negative, with no model, gets {lazy}.", lazy=lazy)
        else:
            baseline = msg("Calling every row positive, with no model, gets {lazy}.", lazy=lazy)
        found = msg(
            "Accuracy is the share of calls that are right: {right} of {rows}, or {share}.",
            right=counts.tp + counts.tn,
            rows=counts.rows,
            share=percent(counts.accuracy),
        )
        return sentences(found, baseline)

    @property
    def formula(self) -> str:
        counts = self.state.counts
        right = formula("$tp+$tn", **vars(counts))
        return ratio(r"\frac{TP+TN}{n}", right, str(counts.rows), counts.accuracy, True)


@dataclass(frozen=True, eq=False)
class Precision(Step[MetricsState]):
    LINE = lines.RATIOS

    @property
    def title(self) -> Message:
        return msg("Precision")

    @property
    def objective(self) -> float:
        return float(self.state.counts.precision)

    @property
    def text(self) -> Message:
        counts = self.state.counts
        if not counts.tp + counts.fp:
            return msg(
                "Precision is the share of positive calls that are right, and there are no such "
                "calls. By convention, it counts as 0."
            )
        return msg(
            "Precision asks: when it calls a row positive, how often is it right? Here it is {tp} "
            "out of {called}, or {share}.",
            tp=counts.tp,
            called=counts.tp + counts.fp,
            share=percent(counts.precision),
        )

    @property
    def formula(self) -> str:
        return precision_formula(self.state.counts)


@dataclass(frozen=True, eq=False)
class Recall(Step[MetricsState]):
    LINE = lines.RATIOS

    @property
    def title(self) -> Message:
        return msg("Recall")

    @property
    def objective(self) -> float:
        return float(self.state.counts.recall)

    @property
    def text(self) -> Message:
        counts = self.state.counts
        if not counts.tp + counts.fn:
            return msg(
                "Recall is the share of the positives that are found, and these rows hold none. "
                "By convention, it counts as 0."
            )
        return msg(
            "Recall asks: of the rows that truly are positive, how many does it find? It finds "
            "{tp} of {positives}, or {share}.",
            tp=counts.tp,
            positives=counts.tp + counts.fn,
            share=percent(counts.recall),
        )

    @property
    def formula(self) -> str:
        return recall_formula(self.state.counts)


@dataclass(frozen=True, eq=False)
class Blended(Step[MetricsState]):
    beta: float

    LINE = lines.BLEND

    @property
    def title(self) -> Message:
        return msg("F1") if self.state.phase == Phase.F1 else msg("Fβ, with β = {b}", b=self.beta)

    @property
    def objective(self) -> float:
        return float(self.state.counts.fbeta(self.beta))

    @property
    def text(self) -> Message:
        counts = self.state.counts
        both = {"p": percent(counts.precision), "r": percent(counts.recall)}
        both |= {"f": percent(self.objective), "beta": number(self.beta)}
        if not counts.tp:
            return msg("No positive is found, so F{beta} is 0, however high the accuracy.", **both)
        if self.state.phase == Phase.F1:
            return msg(
                "F1 blends precision ({p}) and recall ({r}) into {f}. It is a harmonic mean, so "
                "it is high only if both are.",
                **both,
            )
        if self.beta == 1:
            return msg("With β = 1, Fβ is F1: {f}. A larger β would favour recall.", **both)
        if self.beta > 1:
            return msg(
                "When a miss costs more than a false alarm, take β above 1. With β = {beta}, the "
                "blend leans towards recall ({r}) and comes to {f}.",
                **both,
            )
        return msg(
            "When a false alarm costs more than a miss, take β below 1. With β = {beta}, the blend "
            "leans towards precision ({p}) and comes to {f}.",
            **both,
        )

    @property
    def formula(self) -> str:
        counts = self.state.counts
        values = {"p": counts.precision, "r": counts.recall, "w": self.beta**2}
        symbols = r"F_\beta=\frac{(1+\beta^2)\,PR}{\beta^2P+R}"
        above, below = r"(1+$w)\cdot $p\cdot $r", r"$w\cdot $p+$r"
        if self.state.phase == Phase.F1:
            symbols, above, below = r"F_1=\frac{2PR}{P+R}", r"2\cdot $p\cdot $r", "$p+$r"
        filled = formula(above, **values), formula(below, **values)
        return ratio(symbols, *filled, self.objective, counts.tp > 0)


@dataclass(frozen=True, eq=False)
class Swept(Step[MetricsState]):
    LINE = lines.SWEEP

    @property
    def title(self) -> Message:
        return msg("Sweep the threshold")

    @property
    def text(self) -> Message:
        state, ranking = self.state, self.state.ranking
        best = plural(
            "Every row has the same score, {at}, so no threshold can tell them apart. Calling "
            "them all positive gives an F{beta} of {f}.",
            "A lower threshold finds more, but raises more false alarms. Of {n} thresholds, {at} "
            "gives the highest F{beta} on these rows: {f}.",
            len(ranking.thresholds),
            at=ranking.thresholds[state.best],
            beta=state.beta,
            f=percent(ranking.at(state.best).fbeta(state.beta)),
        )
        return sentences(best, msg("AP is the average precision."))

    @property
    def formula(self) -> str:
        return formula(
            r"AP={\sum}_k(R_k-R_{k-1})\,P_k=$area",
            area=self.state.ranking.average_precision,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        state, count = self.state, len(self.state.ranking.thresholds)
        return LazySteps(count, lambda k: ThresholdTried(state.at(Phase.FBETA, k + 1)))


@dataclass(frozen=True, eq=False)
class Done(Step[MetricsState]):
    LINE = lines.SWEEP

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state, counts = self.state, self.state.counts
        found = msg(
            "Done: at a threshold of {t}, accuracy is {a}, precision {p} and recall {r}.",
            t=state.threshold,
            a=percent(counts.accuracy),
            p=percent(counts.precision),
            r=percent(counts.recall),
        )
        if not state.data.test_rows:
            return sentences(found, msg("These are for training only: new rows may fare worse."))
        if counts.fn and not counts.tp:
            return sentences(found, msg("Accuracy hides that not one positive is found."))
        return sentences(found, msg("Pick the threshold by what each kind of mistake costs."))
