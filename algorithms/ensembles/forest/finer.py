"""The finer steps of a forest: one draw, one tree's answer, and one out-of-bag row."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints, tied
from algorithms.core.formula import formula, operand
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, number, percent, plural, sentences
from algorithms.core.step import Step
from algorithms.ensembles.forest import lines
from algorithms.ensembles.forest.state import Forest, ForestState

# A clicker stops at this many of a long series of like steps.
KEY_TURNS = 3


def in_words(forest: Forest, means: Floats) -> Message | str:
    """One point's answer: a number, or a class with its share."""
    if forest.is_regression:
        return number(means[0])
    label = line_of(forest, means)
    values = {"name": forest.data.class_name(label), "share": percent(means[label])}
    if np.count_nonzero(tied(means, means[label])) > 1:
        return msg("{name} ({share}, first in a tie)", **values)
    return msg("{name} ({share})", **values)


def line_of(forest: Forest, means: Floats) -> int:
    """The line of answers that a formula follows: the winning class's, or the only one."""
    return 0 if forest.is_regression else int(forest.decided(means[:, None])[0])


class ForestStep(Step[ForestState]):
    @property
    def forest(self) -> Forest:
        return self.state.forest

    @property
    def objective(self) -> float:
        return self.state.oob_score

    @property
    def symbol(self) -> str:
        return "f" if self.forest.is_regression else "p"


@dataclass(frozen=True, eq=False)
class RowDrawn(ForestStep):
    turn: int

    LINE = lines.DRAW

    @recent
    def draws(self) -> Ints:
        """Up to and including this one."""
        return self.forest.bags.draws(self.state.trees)[: self.turn + 1]

    @recent
    def counts(self) -> Ints:
        return self.forest.bags.counts(self.draws)

    @property
    def row(self) -> int:
        return int(self.draws[-1])

    @property
    def title(self) -> Message:
        return msg("draw {number}", number=self.turn + 1)

    @property
    def text(self) -> Message:
        data, times = self.state.data, int(self.counts[self.row])
        values = {"number": self.turn + 1, "all": data.train_rows, "row": data.name(self.row)}
        if times == 1:
            picked = msg("Draw {number} of {all} picks {row}, and puts it back.", **values)
        else:
            picked = msg(
                "Draw {number} of {all} picks {row} again: the bag now holds it {times} times.",
                times=times,
                **values,
            )
        left = plural(
            "{n} row has not been drawn.",
            "{n} rows have not been drawn.",
            int(np.count_nonzero(self.counts == 0)),
        )
        return sentences(picked, left)

    @property
    def formula(self) -> str:
        rows = self.state.data.train_rows
        return formula(r"P(i)=\frac{1}{n}=\frac{1}{$n}=$p", n=rows, p=1 / rows)

    @property
    def decision(self) -> Hashable:
        return self.row

    @property
    def is_key(self) -> bool:
        return self.turn < KEY_TURNS or self.turn == self.state.data.train_rows - 1


@dataclass(frozen=True, eq=False)
class TreeAsked(ForestStep):
    row: int
    # The tree that is asked. The last is the new one, which the state doesn't count yet.
    number: int

    LINE = lines.ASK

    @recent
    def ballots(self) -> Floats:
        """Up to and including this tree's."""
        asked = ForestState(self.state.data, self.forest, self.number + 1)
        return asked.ballots(self.state.data.points[self.row])

    @property
    def title(self) -> Message:
        return msg("ask tree {number}", number=self.number + 1)

    @property
    def text(self) -> Message:
        said = msg(
            "Asked about {row}, tree {number} answers {answer}.",
            row=self.state.data.name(self.row),
            number=self.number + 1,
            answer=in_words(self.forest, self.ballots[:, -1]),
        )
        if not self.number:
            return said
        so_far = msg(
            "The average of the {count} answers so far is {mean}.",
            count=self.number + 1,
            mean=in_words(self.forest, self.ballots.mean(axis=1)),
        )
        return sentences(said, so_far)

    @property
    def formula(self) -> str:
        own = self.ballots[line_of(self.forest, self.ballots.mean(axis=1))]
        return formula(
            r"\bar{$s}=\frac{1}{B}\,{\sum}\,${s}_b=\frac{$before+$own}{$count}=$mean",
            s=self.symbol,
            before=own[:-1].sum(),
            own=operand(own[-1]),
            count=len(own),
            mean=own.mean(),
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.ballots[:, -1].tolist())

    @property
    def is_key(self) -> bool:
        return self.number < KEY_TURNS or self.number == self.state.trees


@dataclass(frozen=True, eq=False)
class RowJudged(ForestStep):
    row: int
    is_first: bool

    LINE = lines.CHECK

    @property
    def means(self) -> Floats:
        return self.state.out_of_bag(np.array([self.row]))[:, 0]

    @property
    def title(self) -> Message:
        return msg("out of bag: {row}", row=self.state.data.name(self.row))

    @property
    def text(self) -> Message:
        data = self.state.data
        judged = plural(
            "Only this tree never saw {row}, so it judges that row alone: {answer}.",
            "The {n} trees that never saw {row} judge it, and their average is {answer}.",
            int(self.state.times_left_out[self.row]),
            row=data.name(self.row),
            answer=in_words(self.forest, self.means),
        )
        truth = data.y[self.row]
        if self.forest.is_regression:
            miss = abs(truth - self.means[0])
            off = msg("The truth is {truth}, which is {miss} away.", truth=truth, miss=miss)
            return sentences(judged, off)
        if self.decision == truth:
            return sentences(judged, msg("That is right."))
        return sentences(judged, msg("That is wrong: it is {truth}.", truth=data.outcome(truth)))

    @property
    def formula(self) -> str:
        mean, count = self.means[line_of(self.forest, self.means)], self.state.times_left_out
        return formula(
            r"\bar{$s}_{\mathrm{OOB}}=\frac{1}{B_i}\,{\sum}\,${s}_b=\frac{$total}{$count}=$mean",
            s=self.symbol,
            total=mean * count[self.row],
            count=count[self.row],
            mean=mean,
        )

    @property
    def decision(self) -> Hashable:
        return float(self.forest.decided(self.means[:, None])[0])

    @property
    def is_key(self) -> bool:
        return self.is_first
