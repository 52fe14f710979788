"""The top-level steps of a forest, and what each says."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, first_highest, first_lowest
from algorithms.core.formula import formula
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, number, percent, plural, sentences
from algorithms.core.run import Run
from algorithms.core.scores import verdict
from algorithms.core.step import LazySteps, Step
from algorithms.ensembles.forest import lines
from algorithms.ensembles.forest.finer import (
    ForestStep,
    RowDrawn,
    RowJudged,
    TreeAsked,
    in_words,
    line_of,
)
from algorithms.ensembles.forest.state import ForestState

# A clicker stops at each step of the first trees, and after that only at these votes.
KEY_TREES = 2
KEY_VOTES = (1, 2, 3, 6, 12)


class Started(ForestStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        rows = plural(
            "Here is {n} training row.", "Here are {n} training rows.", self.state.data.train_rows
        )
        plan = msg(
            "A forest grows many trees, each on its own random draw of the rows, and averages "
            "them so that their quirks cancel out."
        )
        return sentences(rows, plan)


class Drawn(ForestStep):
    LINE = lines.DRAW

    @property
    def left_out(self) -> int:
        return int(np.count_nonzero(self.forest.counts(self.state.trees) == 0))

    @property
    def title(self) -> Message:
        return msg("Tree {number}: draw", number=self.state.trees + 1)

    @property
    def text(self) -> Message:
        rows = self.state.data.train_rows
        drawn = plural(
            "Tree {number} draws the only row there is.",
            "Tree {number} draws {n} rows at random, putting each one back: a bootstrap.",
            rows,
            number=self.state.trees + 1,
        )
        if not self.left_out:
            return sentences(drawn, msg("No row is left out of its bag."))
        left = plural(
            "Some come up more than once, and {n} row ({share}) never does: it is out of bag.",
            "Some come up more than once, and {n} rows ({share}) never do: they are out of bag.",
            self.left_out,
            share=percent(self.left_out / rows),
        )
        return sentences(drawn, left)

    @property
    def formula(self) -> str:
        rows = self.state.data.train_rows
        return formula(
            r"P(\mathrm{OOB})=(1-1/n)^n=(1-1/$n)^{$n}=$p", n=rows, p=(1 - 1 / rows) ** rows
        )

    @property
    def decision(self) -> Hashable:
        return self.left_out

    @property
    def is_key(self) -> bool:
        return self.state.trees < KEY_TREES

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(self.state.data.train_rows, lambda turn: RowDrawn(self.state, turn))


class Grown(ForestStep):
    LINE = lines.GROW

    @property
    def title(self) -> Message:
        return msg("Tree {number}: grow", number=self.state.trees + 1)

    @property
    def text(self) -> Message:
        arrays, features = self.forest.members[self.state.trees].arrays, self.state.data.features
        values = {"number": self.state.trees + 1, "depth": arrays.depth[-1]}
        leaves = (len(arrays.left) + 1) // 2
        if leaves == 1:
            return msg("Tree {number} finds no split to make, and stays a single leaf.", **values)
        grown = msg(
            "Tree {number} grows on its own draws, to {leaves} leaves and a depth of {depth}.",
            leaves=leaves,
            **values,
        )
        drawn = self.forest.bags.max_features
        if drawn == len(features):
            return sentences(grown, msg("Each split may use any feature: this is bagging."))
        choice = msg(
            "Each split may use only {drawn} of the {count} features, drawn afresh, so that the "
            "trees differ more.",
            drawn=drawn,
            count=len(features),
        )
        return sentences(grown, choice)

    @property
    def decision(self) -> Hashable:
        arrays = self.forest.members[self.state.trees].arrays
        return len(arrays.left), int(arrays.feature[0]), float(arrays.threshold[0])

    @property
    def is_key(self) -> bool:
        return self.state.trees < KEY_TREES

    @recent
    def inside(self) -> Run:
        """The same tree, grown again from the same seed."""
        number = self.state.trees
        return self.forest.bags.tree_run(number, self.forest.counts(number)).finish()


@dataclass(frozen=True, eq=False)
class Voted(ForestStep):
    # True for the copy among this step's own finer steps.
    is_conclusion: bool = False

    LINE = lines.VOTE

    @recent
    def row(self) -> int:
        """The training row that the forest is least sure of, or furthest from: the example."""
        data = self.state.data
        means = self.state.scores[:, : data.train_rows]
        if self.forest.is_regression:
            return first_highest(np.abs(means[0] - data.y))
        # A tied vote would make a poor example.
        highest = means.max(axis=0)
        return first_lowest(highest + (np.sum(means >= highest * (1 - TIE), axis=0) > 1))

    @property
    def title(self) -> Message:
        if self.is_conclusion:
            return msg("the average")
        return msg("Tree {number}: vote", number=self.state.trees)

    @property
    def text(self) -> Message:
        voted = plural(
            "One tree is the whole forest so far, and it says {answer} for {row}.",
            "The {n} trees' answers are averaged: for {row}, that gives {answer}.",
            self.state.trees,
            row=self.state.data.name(self.row),
            answer=in_words(self.forest, self.state.scores[:, self.row]),
        )
        return voted if self.is_conclusion else sentences(voted, out_of_bag_verdict(self.state))

    @property
    def formula(self) -> str:
        means = self.state.scores[:, self.row]
        mean = means[line_of(self.forest, means)]
        return formula(
            r"\bar{$s}(x)=\frac{1}{B}\,{\sum}\,${s}_b(x)=\frac{$total}{$count}=$mean",
            s=self.symbol,
            total=mean * self.state.trees,
            count=self.state.trees,
            mean=mean,
        )

    @property
    def is_key(self) -> bool:
        return self.is_conclusion or self.state.trees in KEY_VOTES

    @property
    def has_inside(self) -> bool:
        return not self.is_conclusion

    @property
    def inside(self) -> Sequence[Step[Any]]:
        if self.is_conclusion:
            return ()
        trees, row = self.state.trees, self.row
        before = replace(self.state, trees=trees - 1)
        left_out = np.flatnonzero(self.forest.counts(trees - 1) == 0)

        def step(index: int) -> Step[Any]:
            if index < trees:
                return TreeAsked(before, row, index)
            if index == trees:
                return replace(self, is_conclusion=True)
            return RowJudged(self.state, int(left_out[index - trees - 1]), index == trees + 1)

        return LazySteps(trees + 1 + len(left_out), step)


def out_of_bag_verdict(state: ForestState) -> Message:
    score = state.oob_score
    if math.isnan(score):
        return msg("Too few rows have been left out for an out-of-bag score.")
    if state.forest.is_regression:
        return msg("Judged by the trees that never saw them, the rows get an R² of {r2}.", r2=score)
    return msg(
        "Judged by the trees that never saw them, {share} of the rows are right.",
        share=percent(score),
    )


class Stopped(ForestStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        score, is_regression = self.state.oob_score, self.forest.is_regression
        if math.isnan(score):
            done = plural(
                "Done: the one tree that n_estimators asks for is grown.",
                "Done: all {n} trees that n_estimators asks for are grown.",
                self.state.trees,
            )
        else:
            done = plural(
                "Done: the one tree asked for is grown, with an out-of-bag {name} of {score}.",
                "Done: all {n} trees asked for are grown, with an out-of-bag {name} of {score}.",
                self.state.trees,
                name=score_name(self.state),
                score=number(score) if is_regression else percent(score),
            )
        return sentences(done, verdict(self.state))


def score_name(state: ForestState) -> Message:
    return msg("R²") if state.forest.is_regression else msg("accuracy")
