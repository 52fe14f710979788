"""The finer steps of PCA: one mean, one covariance, one angle, one point."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import LAST_BITS, Floats
from algorithms.core.formula import MOST_TERMS, formula, operand, series, vector
from algorithms.core.messages import Message, contrast, msg, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.features.pca import lines
from algorithms.features.pca.state import PCAState, clean

ANGLE_STEP = 15
ANGLES = range(ANGLE_STEP, 180, ANGLE_STEP)


def written(values: Floats) -> Floats:
    """The terms that `series` needs of a long sum."""
    return values[[*range(MOST_TERMS), -1]] if len(values) > MOST_TERMS else values


def products(first: Floats, second: Floats) -> str:
    pairs = zip(written(first), written(second), strict=True)
    return series(rf"{operand(a)}\times {operand(b)}" for a, b in pairs)


def shown_mean(state: PCAState) -> Floats:
    """Standardised features have a mean of 0, but for rounding."""
    assert state.mean is not None
    sizes = state.data.remember("sizes", None, lambda: np.abs(state.data.X[:1_000]).max(axis=0))
    return clean(state.mean, sizes)


def offsets_of(state: PCAState, points: Floats) -> Floats:
    if state.mean is None:
        return points
    offsets = points - state.mean
    return np.where(np.abs(offsets) > LAST_BITS * np.abs(points), offsets, 0)


def variance_formula(state: PCAState, axis: Floats) -> str:
    """With two features, uᵀCu is short enough to write out."""
    variance = float(state.matrix.along(axis))
    if len(axis) == 2:
        (first, shared), (_, second) = state.matrix.of(0), state.matrix.of(1)
        return formula(
            r"u^{\top}Cu=$x^2\times $a+2\times $x\times $y\times $b+$y^2\times $c=$variance",
            x=operand(axis[0]),
            y=operand(axis[1]),
            a=operand(first),
            b=operand(shared),
            c=operand(second),
            variance=variance,
        )
    if 0 < variance < 1e-9 * state.matrix.total:
        # Beside a far greater variance, the terms of Cu are lost in rounding.
        return formula(r"u=$u\qquad u^{\top}Cu=$variance", u=vector(axis), variance=variance)
    return formula(
        r"u=$u\qquad u^{\top}Cu=u\cdot (Cu)=$terms=$variance",
        u=vector(axis),
        terms=products(axis, clean(state.matrix.times(axis), state.matrix.total)),
        variance=variance,
    )


@dataclass(frozen=True, eq=False)
class MeanTaken(Step[PCAState]):
    feature: int

    LINE = lines.CENTRE

    @property
    def title(self) -> Message:
        return msg("feature {number}", number=self.feature + 1)

    @property
    def text(self) -> Message:
        data = self.state.data
        return msg(
            "The mean of {name} is {mean}, and it is taken off every value: for {row}, {old} "
            "becomes {new}.",
            name=data.features[self.feature],
            mean=shown_mean(self.state)[self.feature],
            row=data.name(0),
            old=data.X[0, self.feature],
            new=offsets_of(self.state, data.X[0])[self.feature],
        )

    @property
    def formula(self) -> str:
        column = self.state.data.X[:, self.feature]
        return formula(
            r"\mu_{$j}=\frac{1}{n}\,{\sum}_i\,x_{i,$j}=\frac{$terms}{$n}=$mean",
            j=str(self.feature + 1),
            terms=series(map(operand, written(column))),
            n=str(len(column)),
            mean=shown_mean(self.state)[self.feature],
        )


def measuring(state: PCAState) -> Sequence[Step[Any]]:
    """The matrix is symmetric, so its lower half is all that is worked out, line by line."""

    def entry(index: int) -> EntryMeasured:
        line = (math.isqrt(8 * index + 1) - 1) // 2
        return EntryMeasured(state, index - line * (line + 1) // 2, line)

    return LazySteps(math.comb(len(state.data.features) + 1, 2), entry)


@dataclass(frozen=True, eq=False)
class EntryMeasured(Step[PCAState]):
    first: int
    second: int

    LINE = lines.MEASURE

    @property
    def value(self) -> float:
        return float(self.state.matrix.of(self.first)[self.second])

    @property
    def offsets(self) -> Floats:
        """From the mean: a line for each of the two features."""
        assert self.state.mean is not None
        pair = [self.first, self.second]
        return np.asarray(self.state.data.X[:, pair] - self.state.mean[pair]).T

    @property
    def title(self) -> Message:
        if self.first == self.second:
            return msg("variance {number}", number=self.first + 1)
        return msg("covariance {one}, {other}", one=self.first + 1, other=self.second + 1)

    @property
    def text(self) -> Message:
        names = self.state.data.features
        if self.first == self.second:
            return msg(
                "The variance of {name} is {value}: each point's distance from its mean, squared, "
                "added up and divided by n − 1.",
                name=names[self.first],
                value=self.value,
            )
        how = msg("Each point adds the product of its two offsets from the mean.")
        return sentences(how, relation(self.state, self.first, self.second))

    @property
    def formula(self) -> str:
        return formula(
            r"C_{$j,$k}=\frac{{\sum}_i\,(x_{i,$j}-\mu_{$j})(x_{i,$k}-\mu_{$k})}{n-1}"
            r"=\frac{$terms}{$divisor}=$value",
            j=str(self.first + 1),
            k=str(self.second + 1),
            terms=products(*self.offsets),
            divisor=str(max(self.state.data.train_rows - 1, 1)),
            value=self.value,
        )


def relation(state: PCAState, first: int, second: int) -> Message:
    names, value = state.data.features, state.matrix.of(first)[second]
    facts = {"one": names[first], "other": names[second], "value": value}
    if value > 0:
        return msg("As {one} rises, {other} tends to rise: their covariance is {value}.", **facts)
    if value < 0:
        return msg("As {one} rises, {other} tends to fall: their covariance is {value}.", **facts)
    return msg("The covariance of {one} and {other} is {value}: they share no trend.", **facts)


@dataclass(frozen=True, eq=False)
class AxisStep(Step[PCAState]):
    """A step about one component's axis, which is at rest unless a subclass says otherwise."""

    component: int

    @property
    def angle(self) -> float:
        return self.state.turn(self.component).best_angle

    @property
    def axis(self) -> Floats:
        if self.component >= self.state.found:
            return self.state.turn(self.component).axis(self.angle)
        return clean(self.state.every.axes[self.component])

    @property
    def variance(self) -> float:
        return float(self.state.matrix.along(self.axis))

    @property
    def formula(self) -> str:
        return variance_formula(self.state, self.axis)


def turning(before: PCAState, turned: PCAState, component: int) -> Sequence[Step[Any]]:
    tried = [AngleTried(before, component, angle) for angle in ANGLES]
    return [*tried, PeakFound(turned, component)]


@dataclass(frozen=True, eq=False)
class AngleTried(AxisStep):
    degrees: int

    LINE = lines.TURN

    @property
    def angle(self) -> float:
        return self.degrees

    @property
    def earlier(self) -> Floats:
        """The variance at each angle before this one."""
        angles = np.arange(0.0, self.degrees, ANGLE_STEP)
        return self.state.matrix.along(self.state.turn(self.component).axis(angles))

    @property
    def title(self) -> Message:
        return msg("{angle}°", angle=self.degrees)

    @property
    def text(self) -> Message:
        last = float(self.earlier[-1])
        old, new = contrast(last, self.variance)
        facts = {"angle": self.degrees, "old": old, "new": new}
        if old == new:
            return msg("Turned to {angle}°, the shadows still have a variance of {new}.", **facts)
        if self.variance < last:
            return msg(
                "Turned to {angle}°, the shadows bunch up: their variance falls from {old} to "
                "{new}.",
                **facts,
            )
        rise = msg(
            "Turned to {angle}°, the shadows spread out: their variance rises from {old} to {new}.",
            **facts,
        )
        return sentences(rise, msg("That is the most so far.") if self.is_key else None)

    @property
    def is_key(self) -> bool:
        return bool(self.variance > self.earlier.max())


class PeakFound(AxisStep):
    LINE = lines.TURN
    is_key = True

    @property
    def title(self) -> Message:
        return msg("the peak")

    @property
    def text(self) -> Message:
        return msg(
            "No angle beats the variance of {variance} at {angle}°. PCA needs no trials to find "
            "this axis: it is an eigenvector of the covariance matrix.",
            variance=self.variance,
            angle=self.angle,
        )

    @property
    def formula(self) -> str:
        return formula(
            r"Cu_{$k}=\lambda_{$k}u_{$k}\qquad u_{$k}=$u\qquad \lambda_{$k}=$variance",
            k=str(self.component + 1),
            u=vector(self.axis),
            variance=self.variance,
        )


@dataclass(frozen=True, eq=False)
class PointProjected(AxisStep):
    row: int

    LINE = lines.PROJECT

    @property
    def coordinate(self) -> float:
        return float(coordinates_of(self.state, self.state.data.X[self.row])[self.component])

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        return msg(
            "The shadow of {row} falls at {z} on the axis, counting from the mean in the "
            "direction of the arrow. That is its value of PC{k}.",
            row=self.title,
            z=self.coordinate,
            k=str(self.component + 1),
        )

    @property
    def formula(self) -> str:
        return formula(
            r"z_{$k}=(x-\mu)\cdot u_{$k}=$terms=$z",
            k=str(self.component + 1),
            terms=products(offsets_of(self.state, self.state.data.X[self.row]), self.axis),
            z=self.coordinate,
        )

    @property
    def decision(self) -> Hashable:
        return self.coordinate


def coordinates_of(state: PCAState, point: Floats) -> Floats:
    return clean(state.transform(point[None])[0], np.abs(offsets_of(state, point)).max())
