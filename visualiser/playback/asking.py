"""A run's questions in turn, and the place in the run from which each is put. No Qt."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from algorithms.core.messages import Message, msg, plural
from algorithms.core.quiz import (
    STEP_IN,
    Question,
    Verdict,
    WhatNumber,
    WhichCut,
    WhichOption,
    WhichPlace,
    WhichRows,
)
from algorithms.core.run import Run
from algorithms.core.step import Line, State, Step
from visualiser.playback.position import Position


@dataclass(frozen=True, eq=False)
class Attempt:
    question: Question
    # The step that it comes before.
    target: Position
    # Its place among that step's questions.
    turn: int
    # As far as it has been made: rows, a place, a threshold, an option or a number.
    guess: Any = None
    # For a cut: the feature that it is on.
    feature: int = 0
    verdict: Verdict | None = None

    @property
    def is_open(self) -> bool:
        return self.verdict is None

    @property
    def is_complete(self) -> bool:
        if isinstance(self.question, WhichRows):
            return len(self.guess or ()) == self.question.count
        return self.guess is not None

    @property
    def before(self) -> Position:
        return Position(self.target.steps, self.target.index - 1, self.target.outer)

    @property
    def after(self) -> Position:
        """Where the answer can be seen."""
        last = self.question.settled_at if isinstance(self.question, WhichRows) else None
        return self.target if last is None else Position(self.target.steps, last, self.target.outer)


def attempts(run: Run, start: int = 1, outer: Position | None = None) -> Iterator[Attempt]:
    """Of a finished run. A run inside it is asked about one step only, to keep the quiz short."""
    if (quiz := run.algorithm.quiz) is None:
        return
    for index in range(start, len(run)):
        position, questions = Position(run, index, outer), quiz(run, index)
        if questions == STEP_IN:
            inside = position.step.inside
            assert isinstance(inside, Run)
            by_step = groupby(attempts(inside, 1, position), lambda own: own.target)
            for _, of_one_step in islice(by_step, 1):
                yield from of_one_step
            continue
        for turn, question in enumerate(questions):
            assert isinstance(question, Question)
            first = question.features[0] if isinstance(question, WhichCut) else 0
            yield Attempt(question, position, turn, feature=first)


@dataclass(frozen=True, eq=False)
class Asking(Step[State]):
    """Stands in for the step before a question. Views know nothing of it, so they mark nothing."""

    attempt: Attempt

    @property
    def line(self) -> Line:
        # The line that an option leads to would be a hint, and often a false one.
        is_hint = isinstance(self.attempt.question, WhichOption)
        return (self.attempt.before if is_hint else self.attempt.target).step.line

    @property
    def title(self) -> Message:
        return msg("Your turn") if self.attempt.is_open else msg("The working")

    @property
    def text(self) -> Message:
        question = self.attempt.question
        if not self.attempt.is_open:
            return question.text
        match question:
            case WhatNumber():
                return msg("Work it out from the table, and type it to three digits or so.")
            case WhichPlace():
                return msg("Click the place on the plot, then press Check.")
            case WhichCut(features=[_]):
                return msg("Click on the plot to cut it, then press Check.")
            case WhichCut():
                return msg("Pick a feature, click on the plot to cut it, then press Check.")
            case WhichRows(groups=None):
                return plural(
                    "Click {n} point on the plot or in the table, then press Check.",
                    "Click {n} points on the plot or in the table, then press Check.",
                    question.count,
                )
            case WhichRows():
                return msg("Click a point of each cluster, then press Check.")
        return msg("Look at the marked point, then choose an answer above.")

    @property
    def formula(self) -> str:
        return self.attempt.verdict.working if self.attempt.verdict else ""


def so_far(position: Position, last: Step[Any] | None = None) -> Position:
    """The same place in a run that goes no further, so that no view can draw what is to come."""
    here = position.in_run
    run, steps = position.run, [*position.run[: here.index], last or here.step]
    shortened = Run(run.algorithm, run.data, run.parameters, iter(steps)).finish()
    shortened.finished = False
    placed = Position(shortened, here.index, here.outer)
    for finer in position.chain[here.depth + 1 :]:
        placed = Position(finer.steps, finer.index, placed)
    return placed
