"""The step that gives the rows their new weights, and its finer steps: one row at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from algorithms.core.arrays import first_highest
from algorithms.core.formula import formula, operand
from algorithms.core.messages import Message, msg, percent, plural
from algorithms.core.step import LazySteps, Step
from algorithms.ensembles.adaboost import lines
from algorithms.ensembles.adaboost.steps import InRound


class Reweighing(InRound):
    LINE = lines.REWEIGHT

    @property
    def factor(self) -> float:
        return math.exp(self.stump.say)

    @property
    def total(self) -> float:
        """Of all the weights, once the mistakes have grown and before all are scaled back."""
        return 1 - self.stump.error + self.stump.error * self.factor

    def change(self, row: int) -> tuple[float, float]:
        weights = self.state.committee.weights
        return weights.after(self.number).item(row), weights.after(self.number + 1).item(row)

    def working(self, row: int) -> str:
        before, after = self.change(row)
        return formula(
            r"w\leftarrow \frac{w$symbol}{Z}=\frac{$before$factor}{$total}=$after",
            symbol=r"\,\exp(\alpha)" if self.wrong[row] else "",
            factor=rf"\times {operand(self.factor)}" if self.wrong[row] else "",
            before=before,
            total=self.total,
            after=after,
        )


class Reweighted(Reweighing):
    @property
    def heaviest(self) -> int:
        """Of the rows that the stump got wrong."""
        return first_highest(self.state.weights * self.wrong)

    @property
    def title(self) -> Message:
        return msg("Round {number}: new weights", number=self.number + 1)

    @property
    def text(self) -> Message:
        return plural(
            "The weight of the {n} wrong row is multiplied by {factor}, and all are scaled to add "
            "up to 1 again. That row now holds {share} of the weight.",
            "The weights of the {n} wrong rows are multiplied by {factor}, and all are scaled to "
            "add up to 1 again. Those rows now hold {share} of the weight.",
            self.stump.mistakes,
            factor=self.factor,
            share=percent(self.stump.error * self.factor / self.total),
        )

    @property
    def formula(self) -> str:
        return self.working(self.heaviest)

    @property
    def inside(self) -> Sequence[Step[Any]]:
        rows = self.state.data.train_rows

        def step(index: int) -> Step[Any]:
            state = replace(self.state, reweightings=self.number, rows_reweighted=index)
            if index == 0:
                return TotalFound(state, self.number)
            return RowReweighted(self.state if index == rows else state, self.number, index - 1)

        return LazySteps(rows + 1, step)


class TotalFound(Reweighing):
    is_key = True

    @property
    def title(self) -> Message:
        return msg("the new total")

    @property
    def text(self) -> Message:
        return msg(
            "A say of {say} multiplies each wrong row's weight by {factor}. The weights would "
            "then add up to {total}, so every one is also divided by that.",
            say=self.stump.say,
            factor=self.factor,
            total=self.total,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"Z=1-e+e\,\exp(\alpha)=1-$e+$e\times $factor=$total",
            e=self.stump.error,
            factor=self.factor,
            total=self.total,
        )


@dataclass(frozen=True, eq=False)
class RowReweighted(Reweighing):
    row: int

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        before, after = self.change(self.row)
        values = {"row": self.title, "before": before, "after": after, "total": self.total}
        if self.wrong[self.row]:
            return msg(
                "The {learner} got {row} wrong. Its weight of {before} is multiplied by {factor} "
                "and divided by the new total, {total}, so it grows to {after}.",
                learner=self.learner,
                factor=self.factor,
                **values,
            )
        return msg(
            "The {learner} got {row} right. Its weight of {before} is only divided by the new "
            "total, {total}, so it shrinks to {after}, but the row is not dropped.",
            learner=self.learner,
            **values,
        )

    @property
    def formula(self) -> str:
        return self.working(self.row)

    @property
    def is_key(self) -> bool:
        return bool(self.wrong[self.row])
