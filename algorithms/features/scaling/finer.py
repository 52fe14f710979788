"""The finer steps of scaling: the arithmetic of a measure, of one row's move, of one distance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Floats
from algorithms.core.formula import MOST_TERMS, formula, operand, series, sum_of, tex
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import LazySteps, Line, Step
from algorithms.features.pca.steps import fine_percent
from algorithms.features.scaling import lines
from algorithms.features.scaling.state import ScalingState, Summary


def ends(values: Floats) -> Floats:
    """All the terms of a long sum that are ever written out, and enough to show that it is long."""
    return values if len(values) <= MOST_TERMS else np.append(values[:MOST_TERMS], values[-1])


@dataclass(frozen=True, eq=False)
class ColumnStep(Step[ScalingState]):
    column: int

    @property
    def name(self) -> str:
        return self.state.data.features[self.column]

    @property
    def method(self) -> str:
        return self.state.plan.method

    @property
    def raw(self) -> Summary:
        return self.state.plan.summary(self.column, 0)

    @property
    def shift(self) -> float:
        return self.raw.mean if self.method == "standard" else self.raw.low

    @property
    def unit(self) -> float:
        return float(self.state.plan.scaler.unit[self.column])


class Measuring(ColumnStep):
    @property
    def line(self) -> Line:
        return lines.MEASURE[self.method]

    @property
    def offsets(self) -> Floats:
        offsets = self.state.data.X[:, self.column] - self.raw.mean
        return np.where(np.abs(offsets) > TIE * self.raw.deviation, offsets, 0)


class MeanTaken(Measuring):
    title = msg("The mean")

    @property
    def text(self) -> Message:
        return plural(
            "With {n} training row, the mean of {name} is that row's value, {mean}.",
            "Add up the {n} training values of {name}, and divide by {n}. Their mean is {mean}.",
            self.state.data.train_rows,
            name=self.name,
            mean=self.raw.mean,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"\mu=\frac{1}{n}\,{\sum}_i\,x_i=\frac{$terms}{$n}=$mean",
            terms=sum_of(ends(self.state.data.X[:, self.column])),
            n=self.state.data.train_rows,
            mean=self.raw.mean,
        )


@dataclass(frozen=True, eq=False)
class OffsetSquared(Measuring):
    row: int

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        offset = self.offsets[self.row]
        return msg(
            "The {name} of {row} is {offset} from the mean. Squared, so that both sides count "
            "alike, that is {square}.",
            name=self.name,
            row=self.title,
            offset=abs(offset),
            square=offset**2,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"(x-\mu)^2=($x-$mean)^2=$square",
            x=self.state.data.X[self.row, self.column],
            mean=operand(self.raw.mean),
            square=self.offsets[self.row] ** 2,
        )


class DeviationTaken(Measuring):
    title = msg("The deviation")

    @property
    def text(self) -> Message:
        return msg(
            "The squares average {variance}, dividing by n = {n}. The root of that, {deviation}, "
            "is the standard deviation: a typical distance from the mean.",
            variance=self.raw.deviation**2,
            n=self.state.data.train_rows,
            deviation=self.raw.deviation,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"\sigma=\sqrt{{\sum}_i\,(x_i-\mu)^2/n}=\sqrt{($terms)/$n}=$deviation",
            terms=sum_of(ends(self.offsets) ** 2),
            n=self.state.data.train_rows,
            deviation=self.raw.deviation,
        )


@dataclass(frozen=True, eq=False)
class EndFound(Measuring):
    is_highest: bool

    @property
    def row(self) -> int:
        values = self.state.data.X[:, self.column]
        return int(values.argmax() if self.is_highest else values.argmin())

    @property
    def title(self) -> Message:
        return msg("The highest") if self.is_highest else msg("The lowest")

    @property
    def text(self) -> Message:
        raw, facts = self.raw, {"name": self.name, "row": self.state.data.name(self.row)}
        if not self.is_highest:
            return msg("The lowest {name} is {x}, at {row}. It will become 0.", x=raw.low, **facts)
        found = msg("The highest {name} is {x}, at {row}.", x=raw.high, **facts)
        if raw.is_constant:
            return sentences(found, msg("That is the lowest too, so there is no range."))
        return sentences(found, msg("It will become 1, however far it lies from the rest."))


def measuring(state: ScalingState, column: int) -> Sequence[Step[Any]]:
    if state.plan.method == "minmax":
        return [EndFound(state, column, False), EndFound(state, column, True)]
    rows = state.data.train_rows

    def make(index: int) -> Step[Any]:
        if 1 <= index <= rows:
            return OffsetSquared(state, column, index - 1)
        return DeviationTaken(state, column) if index else MeanTaken(state, column)

    return LazySteps(rows + 2, make)


@dataclass(frozen=True, eq=False)
class RowMoved(ColumnStep):
    row: int
    # Which of the column's moves this is, from 1.
    move: int

    @property
    def line(self) -> Line:
        if self.method == "log":
            return lines.LOG
        return (lines.SHIFT if self.move == 1 else lines.DIVIDE)[self.method]

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    def value(self, moves: int) -> float:
        cell = self.state.data.points[[self.row], self.column]
        value = float(self.state.plan.moved(cell, self.column, moves)[0])
        return self.state.plan.shown(value, self.column, moves)

    @property
    def text(self) -> Message:
        old, new = self.value(self.move - 1), self.value(self.move)
        moved = msg(
            "For {row}, {name} goes from {old} to {new}.",
            row=self.title,
            name=self.name,
            old=old,
            new=new,
        )
        return sentences(moved, self._meaning(new))

    def _meaning(self, new: float) -> Message | None:
        if self.method == "log":
            return msg("Doubling any value would add {step} to its log.", step=np.log(2))
        if self.row >= self.state.data.train_rows:
            return msg("It is a test row, so it is moved by what the training rows measured.")
        if self.raw.is_constant:
            return None
        if self.method == "minmax" and self.move == 1:
            return msg("That is how far it lies above the lowest.")
        if self.method == "minmax":
            return msg(
                "It lies {share} of the way from lowest to highest.", share=fine_percent(new)
            )
        if self.move == 1:
            return msg("That is its place as measured from the mean.")
        return msg("That is its place as counted in deviations from the mean.")

    @property
    def formula(self) -> str:
        values = {"old": self.value(self.move - 1), "new": self.value(self.move)}
        if self.method == "log":
            return formula(r"\ln x=\ln($old)=$new", **values)
        offset = r"x-\mu" if self.method == "standard" else r"x-x_{\min}"
        if self.move == 1:
            return formula(offset + "=$old-$shift=$new", shift=operand(self.shift), **values)
        unit = r"\sigma" if self.method == "standard" else r"x_{\max}-x_{\min}"
        symbols = "" if self.raw.is_constant else rf"\frac{{{offset}}}{{{unit}}}="
        return formula(symbols + r"\frac{$old}{$unit}=$new", unit=self.unit, **values)


def moving(state: ScalingState, column: int) -> Sequence[Step[Any]]:
    """Row by row, up to `state`."""
    rows = len(state.data.points)

    def make(row: int) -> Step[Any]:
        partly = replace(state, moves=state.moves - 1, rows_ahead=row + 1)
        return RowMoved(state if row + 1 == rows else partly, column, row, state.moves_of(column))

    return LazySteps(rows, make)


@dataclass(frozen=True, eq=False)
class DistanceTaken(Step[ScalingState]):
    row: int
    other: int
    is_after: bool

    LINE = lines.COMPARE

    @property
    def gaps(self) -> Floats:
        pair = self.state.data.X[[self.row, self.other]]
        first, second = self.state.transform(pair) if self.is_after else pair
        return np.asarray(np.abs(first - second))

    @property
    def distance(self) -> float:
        return float(np.linalg.norm(self.gaps))

    @property
    def title(self) -> Message:
        other = self.state.data.name(self.other)
        if self.is_after:
            return msg("To {other}, after", other=other)
        return msg("To {other}, before", other=other)

    @property
    def text(self) -> Message:
        data, squares = self.state.data, self.gaps**2
        facts = {"row": data.name(self.row), "other": data.name(self.other), "d": self.distance}
        if self.is_after:
            apart = msg("After scaling, {row} is {d} from {other}.", **facts)
        else:
            apart = msg("Before scaling, {row} was {d} from {other}.", **facts)
        if not squares.any():
            return apart
        most = msg(
            "The gap in {name} makes up {share} of the squared distance.",
            name=data.features[int(squares.argmax())],
            share=fine_percent(squares.max() / squares.sum()),
        )
        return sentences(apart, most)

    @property
    def formula(self) -> str:
        return formula(
            r"d=\sqrt{{\sum}_j\,(a_j-b_j)^2}=\sqrt{$terms}=$distance",
            terms=series(f"({tex(gap)})^2" for gap in ends(self.gaps)),
            distance=self.distance,
        )
