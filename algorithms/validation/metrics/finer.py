"""Finer steps: one row into its cell of the matrix, and one threshold of the sweep."""

from dataclasses import dataclass

from algorithms.core.confusion import Confusion
from algorithms.core.formula import formula
from algorithms.core.messages import Message, contrast, msg, percent, plural, sentences
from algorithms.core.step import Step
from algorithms.validation.metrics import lines
from algorithms.validation.metrics.formulas import precision_formula, recall_formula
from algorithms.validation.metrics.state import KINDS, MetricsState


def call_of(score: float, threshold: float) -> Message:
    shown = dict(zip(("score", "threshold"), contrast(score, threshold), strict=True))
    if score >= threshold:
        return msg("Its score of {score} reaches {threshold}, so it is called positive.", **shown)
    return msg("Its score of {score} is below {threshold}, so it is called negative.", **shown)


@dataclass(frozen=True, eq=False)
class RowCounted(Step[MetricsState]):
    LINE = lines.COUNT

    @property
    def row(self) -> int:
        return self.state.rows[self.state.part - 1]

    @property
    def kind(self) -> int:
        return int(self.state.kinds[self.state.part - 1])

    @property
    def title(self) -> Message:
        return msg("Count {row}", row=self.state.data.name(self.row))

    @property
    def text(self) -> Message:
        state, data = self.state, self.state.data
        truth = msg(
            "In truth {row} is {name}, which makes it {kind}.",
            row=data.name(self.row),
            name=data.outcome(data.targets[self.row]),
            kind=KINDS[self.kind],
        )
        return sentences(call_of(state.ranking.scores[self.row], state.threshold), truth)

    @property
    def formula(self) -> str:
        cell = ("tn", "fp", "fn", "tp")[self.kind]
        count = getattr(self.state.counts, cell)
        return formula("$cell=$before+1=$count", cell=cell.upper(), before=count - 1, count=count)

    @property
    def is_key(self) -> bool:
        """The first row in each cell."""
        return self.kind not in self.state.kinds[: self.state.part - 1]


@dataclass(frozen=True, eq=False)
class ThresholdTried(Step[MetricsState]):
    LINE = lines.SWEEP

    @property
    def title(self) -> Message:
        return msg("Threshold {t}", t=self.state.cut)

    @property
    def objective(self) -> float:
        return float(self.state.counts.fbeta(self.state.beta))

    @property
    def text(self) -> Message:
        state, now = self.state, self.state.counts
        before = state.ranking.at(state.part - 2) if state.part > 1 else Confusion(0, 0, 0, 0)
        hits, alarms = now.tp - before.tp, now.fp - before.fp
        shown = {"t": state.cut, "p": percent(now.precision), "r": percent(now.recall)}
        if not alarms:
            return plural(
                "Lowered to {t}, the threshold takes in {n} positive. Recall rises to {r}, and "
                "precision is {p}.",
                "Lowered to {t}, the threshold takes in {n} positives. Recall rises to {r}, and "
                "precision is {p}.",
                hits,
                **shown,
            )
        if not hits:
            return plural(
                "Lowered to {t}, the threshold takes in {n} negative: a false alarm. Precision is "
                "now {p}, and recall stays at {r}.",
                "Lowered to {t}, the threshold takes in {n} negatives: false alarms. Precision is "
                "now {p}, and recall stays at {r}.",
                alarms,
                **shown,
            )
        return msg(
            "Lowered to {t}, the threshold takes in {n} rows that tie, {hits} of them positive. "
            "Recall rises to {r}, and precision is {p}.",
            n=hits + alarms,
            hits=hits,
            **shown,
        )

    @property
    def formula(self) -> str:
        return rf"{precision_formula(self.state.counts)}\qquad {recall_formula(self.state.counts)}"

    @property
    def is_key(self) -> bool:
        return self.state.part - 1 in (0, self.state.best, len(self.state.ranking.thresholds) - 1)
