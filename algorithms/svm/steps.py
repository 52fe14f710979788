"""The top-level steps of an SVM. They speak of the margin; α is for those who step in."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import numpy as np

from algorithms.core.formula import formula
from algorithms.core.messages import Message, contrast, msg, percent, plural, sentences
from algorithms.core.run import Run
from algorithms.core.scores import verdict
from algorithms.core.step import Step
from algorithms.svm import lines
from algorithms.svm.finer import BiasSet, PairMoved, PartnerFound, WorstFound
from algorithms.svm.state import MachineState, Move, VotingState

# A hard margin is given up once it is proved narrower than this share of the data's spread.
NARROWEST_MARGIN = 1e-3


class Ending(Enum):
    CONVERGED = auto()
    OUT_OF_STEPS = auto()
    NO_MARGIN = auto()


def width_formula(state: MachineState) -> str:
    reading, problem = state.reading, state.problem
    if problem.is_regression:
        return formula(
            r"\frac{1}{2}\|w\|^2+C\,{\sum}\,\xi_i=\frac{1}{2}\times $norm+$C\times $slack=$cost",
            norm=reading.squared_norm,
            C=problem.C,
            slack=reading.slack,
            cost=reading.squared_norm / 2 + problem.C * reading.slack,
        )
    if math.isnan(reading.width):
        return ""
    return formula(
        r"M=\frac{2}{\|w\|}=\frac{2}{$norm}=$width", norm=2 / reading.width, width=reading.width
    )


class MachineStep(Step[MachineState]):
    @property
    def objective(self) -> float:
        reading = self.state.reading
        return reading.slack if self.state.problem.is_regression else reading.width

    @property
    def intruders(self) -> int:
        return int(np.count_nonzero(self.state.slacks > self.state.problem.tol))


class Started(MachineStep):
    LINE = lines.START

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        data, problem = self.state.data, self.state.problem
        if problem.is_regression:
            return plural(
                "Here is {n} training row. The SVM looks for the flattest curve that keeps it "
                "inside a tube, ε = {epsilon} to either side.",
                "Here are {n} training rows. The SVM looks for the flattest curve that keeps "
                "them inside a tube, ε = {epsilon} to either side.",
                data.train_rows,
                epsilon=float(problem.epsilon),
            )
        first, second = map(data.class_name, problem.classes)
        values = {"rows": data.train_rows, "first": first, "second": second}
        if problem.kernel.name == "linear":
            return msg(
                "Here are {rows} points. The SVM looks for the widest street between {first} and "
                "{second}; its width is called the margin.",
                **values,
            )
        return msg(
            "Here are {rows} points. The SVM looks for the widest street between {first} and "
            "{second}, straight and measured in the kernel's space.",
            **values,
        )


class Optimised(MachineStep):
    LINE = lines.OPTIMISE

    @property
    def move(self) -> Move:
        return self.state.record.moves[self.state.updates - 1]

    @property
    def rows(self) -> tuple[int, int]:
        return self.move.first % self.state.problem.rows, self.move.second % self.state.problem.rows

    @property
    def title(self) -> Message:
        return msg("Update {number}", number=self.state.updates)

    @property
    def text(self) -> Message:
        if self.state.problem.is_regression:
            first, second = map(self.state.data.name, self.rows)
            pulled = msg(
                "The curve is pulled up at {first}, and down at {second}.",
                first=first,
                second=second,
            )
            outside = plural(
                "{n} point is outside the tube.", "{n} points are outside the tube.", self.intruders
            )
            return sentences(pulled, outside)
        return sentences(self._who_pushes(), self._what_the_margin_does())

    def _who_pushes(self) -> Message:
        first, second = map(self.state.data.name, self.rows)
        signs = self.state.problem.signs
        first_gains, second_gains = signs[self.move.first] > 0, signs[self.move.second] < 0
        pair = {"first": first, "second": second}
        if self.state.updates == 1:
            return msg("A first street is laid between {first} and {second}.", **pair)
        if first_gains and second_gains:
            return msg("Now {first} and {second} push harder on the street.", **pair)
        if not first_gains and not second_gains:
            return msg("Now {first} and {second} ease their push on the street.", **pair)
        taker, giver = (first, second) if first_gains else (second, first)
        return msg(
            "Now {taker} takes over some of the push from {giver}.",
            taker=taker,
            giver=giver,
        )

    def _what_the_margin_does(self) -> Message:
        earlier = self.state.record.readings[self.state.updates - 1].width
        width = self.state.reading.width
        if math.isnan(width):
            return msg("The pushes cancel out, so there is no margin yet.")
        before, after = contrast(earlier, width)
        if math.isnan(earlier):
            change = msg("Its width, the margin, is {after}", after=after)
        elif before == after:
            change = msg("The margin stays at {after}", after=after)
        elif width < earlier:
            change = msg("The margin shrinks from {before} to {after}", before=before, after=after)
        else:
            change = msg("The margin widens from {before} to {after}", before=before, after=after)
        return msg("{change}, and is {standing}.", change=change, standing=self._standing())

    def _standing(self) -> Message:
        """A soft margin may keep points inside, but only those whose α has reached C."""
        state, problem = self.state, self.state.problem
        if state.multipliers.violation < problem.tol:
            if not self.intruders:
                return msg("now legal: no point is inside the street")
            return plural(
                "now legal: the {n} point past its edge pushes as hard as C allows",
                "now legal: the {n} points past their edge push as hard as C allows",
                self.intruders,
            )
        restless = np.count_nonzero(
            (state.slacks > problem.tol) & (np.abs(state.weights) < problem.C)
        )
        if not restless:
            return msg("still provisional: the pushes are not yet in balance")
        return plural(
            "provisional: {n} point past its edge can still push back",
            "provisional: {n} points past their edge can still push back",
            int(restless),
        )

    @property
    def formula(self) -> str:
        return width_formula(self.state)

    @property
    def decision(self) -> Hashable:
        return self.move[:2]

    @property
    def is_key(self) -> bool:
        """A point has become a support vector, or has stopped being one."""
        readings = self.state.record.readings
        return readings[self.state.updates].supports != readings[self.state.updates - 1].supports

    @property
    def inside(self) -> Sequence[Step[Any]]:
        before = replace(self.state, updates=self.state.updates - 1)
        return (
            WorstFound(before, before, self.move),
            PartnerFound(before, before, self.move),
            PairMoved(replace(self.state, bias_lags=True), before, self.move),
            BiasSet(self.state, before, self.move),
        )


@dataclass(frozen=True, eq=False)
class Stopped(MachineStep):
    ending: Ending

    LINE = lines.STOP

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        if self.ending is Ending.NO_MARGIN:
            return msg(
                "Stopped with no usable margin: a street between these classes, if there is one, "
                "is narrower than {share} of the data's spread. Choose a finite C, or another "
                "kernel.",
                share=percent(NARROWEST_MARGIN),
            )
        if self.ending is Ending.OUT_OF_STEPS:
            return msg(
                "Stopped by max_iter at update {updates}, not converged: a pair still breaks the "
                "conditions by {violation}. Scale the features, or lower C.",
                updates=state.updates,
                violation=state.multipliers.violation,
            )
        done = msg(
            "Done: no pair of points breaks the conditions by more than {tol}.",
            tol=float(state.problem.tol),
        )
        supports = len(state.supports)
        others = state.data.train_rows - supports
        if not supports and state.problem.is_regression:
            return sentences(done, msg("A constant keeps every point inside the tube."))
        if not supports:
            return sentences(done, msg("So loose a tol asks for no update at all. Lower it."))
        if not others:
            return sentences(done, msg("All {n} points are support vectors.", n=supports))
        held = msg(
            "Only {n} points, the support vectors, still push; without the other {others}, the "
            "model is the same.",
            n=supports,
            others=others,
        )
        return sentences(done, held)

    @property
    def formula(self) -> str:
        return width_formula(self.state) if self.ending is Ending.CONVERGED else ""


class VotingStep(Step[VotingState]):
    @property
    def objective(self) -> float:
        return len(self.state.supports)


class VotingStarted(VotingStep):
    LINE = lines.PAIRS

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        classes = self.state.data.class_count
        return msg(
            "An SVM parts two classes, and here there are {classes}. So each of the {pairs} pairs "
            "gets an SVM of its own, and then they vote.",
            classes=classes,
            pairs=math.comb(classes, 2),
        )


@dataclass(frozen=True, eq=False)
class PairTrained(VotingStep):
    run: Run

    LINE = lines.TRAIN
    is_key = True

    @property
    def machine(self) -> MachineState:
        return self.state.machines[-1].state

    @property
    def title(self) -> Message:
        first, second = map(self.state.data.class_name, self.machine.problem.classes)
        return msg("{first} against {second}", first=first, second=second)

    @property
    def text(self) -> Message:
        trained = msg("An SVM is trained on {pair}, without the other rows.", pair=self.title)
        last = self.run[-1]
        if isinstance(last, Stopped) and last.ending is not Ending.CONVERGED:
            return last.text
        if math.isnan(self.machine.reading.width):
            return sentences(trained, msg("It finds no margin between them."))
        found = msg(
            "Its margin is {width} wide, and is held by {supports} support vectors.",
            width=self.machine.reading.width,
            supports=len(self.machine.supports),
        )
        return sentences(trained, found)

    @property
    def formula(self) -> str:
        return self.run[-1].formula

    @property
    def decision(self) -> Hashable:
        return self.machine.supports.tobytes()

    @property
    def inside(self) -> Run:
        return self.run


@dataclass(frozen=True, eq=False)
class VotingStopped(VotingStep):
    endings: tuple[Ending, ...]

    LINE = lines.VOTE

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        values = {"pairs": len(self.endings)}
        if failed := self.endings.count(Ending.NO_MARGIN):
            return msg(
                "Stopped with no usable margin for {failed} of the {pairs} pairs of classes. "
                "Choose a finite C, or another kernel.",
                failed=failed,
                **values,
            )
        if failed := self.endings.count(Ending.OUT_OF_STEPS):
            return msg(
                "Stopped by max_iter, not converged, for {failed} of the {pairs} pairs of classes. "
                "Scale the features, or lower C.",
                failed=failed,
                **values,
            )
        done = msg(
            "Done: all {pairs} SVMs are trained, and each spot goes to the class with the most "
            "votes.",
            **values,
        )
        return sentences(done, verdict(self.state))
