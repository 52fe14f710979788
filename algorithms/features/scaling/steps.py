"""The top-level steps of scaling, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from algorithms.core.formula import formula, operand
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.step import Line, Step
from algorithms.features.pca.steps import fine_percent
from algorithms.features.scaling import finer, lines
from algorithms.features.scaling.neighbours import Neighbours
from algorithms.features.scaling.state import ScalingState, skew

# A clicker stops at each step of this many columns, and then runs on to the end.
KEY_COLUMNS = 3
# A skew beyond this is plain to see.
LOPSIDED = 1.0


class ScalingStep(Step[ScalingState]):
    @property
    def is_key(self) -> bool:
        return True

    @property
    def objective(self) -> float:
        return 100 * float(self.state.shares.max())


@dataclass(frozen=True, eq=False)
class Started(ScalingStep):
    neighbours: Neighbours | None

    LINE = lines.EACH
    title = msg("The data")

    @property
    def text(self) -> Message:
        state, data, near = self.state, self.state.data, self.neighbours
        if near is None:
            return msg("There is only one training row, so no column has any spread to measure.")
        nearest = msg(
            "The nearest to {row} is {other}.",
            row=data.name(near.row),
            other=data.name(near.before),
        )
        if not state.shares.any():
            return msg("The training rows are all alike, so no column has any spread to measure.")
        widest = int(state.shares.argmax())
        if state.plan.method == "log" or len(data.features) == 1:
            raw = state.summary(widest)
            return msg(
                "The values of {name} run from {low} to {high}, with a skew of {skew}. A bell has "
                "a skew of 0.",
                name=data.features[widest],
                low=raw.low,
                high=raw.high,
                skew=skew(data.X[:, widest]),
            )
        weight = msg(
            "In their own units, {name} makes up {share} of the squared distances between the "
            "points.",
            name=data.features[widest],
            share=fine_percent(state.shares[widest]),
        )
        return sentences(weight, nearest)


class OfColumn(finer.ColumnStep, ScalingStep):
    @property
    def is_key(self) -> bool:
        return self.column < KEY_COLUMNS

    @property
    def decision(self) -> Hashable:
        return self.column, self.shift, self.unit


class Measured(OfColumn, finer.Measuring):
    @property
    def title(self) -> Message:
        return msg("Measure {name}", name=self.name)

    @property
    def text(self) -> Message:
        raw = self.raw
        if raw.is_constant:
            return msg("Every training row has the same {name}, {x}.", name=self.name, x=raw.low)
        if self.method == "standard":
            found = msg(
                "The mean of {name} is {mean}, and its standard deviation is {unit}.",
                name=self.name,
                mean=raw.mean,
                unit=raw.deviation,
            )
        else:
            found = msg(
                "The values of {name} run from {low} to {high}, a range of {unit}.",
                name=self.name,
                low=raw.low,
                high=raw.high,
                unit=self.unit,
            )
        unseen = msg("The test rows are not measured.")
        return sentences(found, unseen if self.state.data.test_rows else None)

    @property
    def formula(self) -> str:
        raw = self.raw
        if self.method == "standard":
            return formula(
                r"\mu=\frac{1}{n}\,{\sum}_i\,x_i=$mean\qquad "
                r"\sigma=\sqrt{{\sum}_i\,(x_i-\mu)^2/n}=$deviation",
                mean=raw.mean,
                deviation=raw.deviation,
            )
        return formula(
            r"x_{\max}-x_{\min}=$high-$low=$range",
            high=raw.high,
            low=operand(raw.low),
            range=raw.high - raw.low,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.measuring(self.state, self.column)


class Moved(OfColumn):
    @property
    def inside(self) -> Sequence[Step[Any]]:
        return finer.moving(self.state, self.column)


class Shifted(Moved):
    @property
    def line(self) -> Line:
        return lines.SHIFT[self.method]

    @property
    def title(self) -> Message:
        return msg("Shift {name}", name=self.name)

    @property
    def text(self) -> Message:
        facts = {"name": self.name, "shift": self.shift}
        if self.method == "standard":
            moved = msg("Subtracting {shift} from every {name} brings its mean to 0.", **facts)
        else:
            moved = msg("Subtracting {shift} from every {name} brings its lowest to 0.", **facts)
        return sentences(moved, msg("The points slide together, so no distance changes."))

    @property
    def formula(self) -> str:
        symbol = r"\mu" if self.method == "standard" else r"x_{\min}"
        return formula(rf"x\to x-{symbol}=x-$shift", shift=operand(self.shift))


class Divided(Moved):
    @property
    def line(self) -> Line:
        return lines.DIVIDE[self.method]

    @property
    def title(self) -> Message:
        return msg("Divide {name}", name=self.name)

    @property
    def text(self) -> Message:
        facts = {"name": self.name, "unit": self.unit}
        if self.raw.is_constant:
            return msg("There is no spread to divide by, so {name} stays at 0.", **facts)
        if self.method == "minmax":
            moved = msg("Dividing by {unit} makes {name} run from 0 to 1.", **facts)
        elif self.unit >= 1:
            moved = msg("Dividing by {unit} squeezes {name} to a deviation of 1.", **facts)
        else:
            moved = msg("Dividing by {unit} stretches {name} to a deviation of 1.", **facts)
        share = fine_percent(self.state.shares[self.column])
        weight = msg("It now makes up {share} of the squared distances.", share=share)
        return sentences(moved, weight if len(self.state.data.features) > 1 else None)

    @property
    def formula(self) -> str:
        if self.raw.is_constant:
            return ""
        symbols = r"z=\frac{x-\mu}{\sigma}"
        if self.method == "minmax":
            symbols = r"z=\frac{x-x_{\min}}{x_{\max}-x_{\min}}"
        return formula(
            symbols + r"=\frac{x-$shift}{$unit}", shift=operand(self.shift), unit=self.unit
        )


class Logged(Moved):
    LINE = lines.LOG

    @property
    def title(self) -> Message:
        return msg("Take the logs of {name}", name=self.name)

    @property
    def text(self) -> Message:
        values = self.state.data.X[:, self.column]
        return msg(
            "Logs pull the large values of {name} in, and spread the small ones out. Its skew goes "
            "from {before} to {after}.",
            name=self.name,
            before=skew(values),
            after=skew(self.state.values(self.column)[: len(values)]),
        )

    @property
    def formula(self) -> str:
        raw, now = self.raw, self.state.summary(self.column)
        return formula(
            r"z=\ln x\qquad \ln($low)=$first\qquad \ln($high)=$last",
            low=raw.low,
            first=now.low,
            high=raw.high,
            last=now.high,
        )


@dataclass(frozen=True, eq=False)
class Compared(ScalingStep):
    neighbours: Neighbours

    LINE = lines.COMPARE
    title = msg("Who is nearest now?")

    @property
    def text(self) -> Message:
        near, data = self.neighbours, self.state.data
        names = {key: data.name(getattr(near, key)) for key in ("row", "before", "after")}
        if near.changed:
            own = msg("The nearest to {row} was {before}, and is now {after}.", **names)
        else:
            own = msg("The nearest to {row} is still {before}.", **names)
        if near.checked == 1:
            return own
        if near.changed == data.train_rows:
            tally = msg("All {n} points have a new nearest neighbour.", n=near.changed)
        elif near.checked == data.train_rows:
            tally = plural(
                "Of the {rows} points, {n} has a new nearest neighbour.",
                "Of the {rows} points, {n} have a new nearest neighbour.",
                near.changed,
                rows=near.checked,
            )
        else:
            tally = plural(
                "Of the first {rows} points, {n} has a new nearest neighbour.",
                "Of the first {rows} points, {n} have a new nearest neighbour.",
                near.changed,
                rows=near.checked,
            )
        return sentences(own, tally)

    @property
    def formula(self) -> str:
        return self.inside[-1].formula

    @property
    def inside(self) -> Sequence[Step[Any]]:
        near = self.neighbours
        others = dict.fromkeys([near.before, near.after])
        return [
            finer.DistanceTaken(self.state, near.row, other, is_after)
            for is_after in (False, True)
            for other in others
        ]


class Stopped(ScalingStep):
    LINE = lines.COMPARE
    title = msg("The result")

    @property
    def text(self) -> Message:
        state, plan = self.state, self.state.plan
        if plan.method == "log":
            return msg("Done: every value is now its log, so equal ratios have become equal steps.")
        if not state.shares.any():
            return msg("Done: no column varies in the training rows, so each has become 0.")
        if plan.method == "standard":
            done = msg("Done: each column that varies has a mean of 0 and a deviation of 1.")
        else:
            done = msg("Done: each column that varies runs from 0 to 1 in the training rows.")
        widest = int(state.start.shares.argmax())
        if abs(lean := skew(state.data.X[:, widest])) > LOPSIDED:
            shape = msg(
                "But scaling makes no bell: {name} keeps its skew of {skew}.",
                name=state.data.features[widest],
                skew=lean,
            )
            return sentences(done, shape)
        return sentences(done, msg("The units are gone, and each histogram has kept its shape."))
