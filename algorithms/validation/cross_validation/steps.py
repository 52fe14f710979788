"""The top-level steps of cross-validation, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.formula import formula, sum_of
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import LazySteps, Line, Step
from algorithms.validation.cross_validation import lines
from algorithms.validation.cross_validation.finer import RowJudged, SplitScored, TrialStep
from algorithms.validation.cross_validation.state import FoldState

# With more folds than this, a clicker passes over the later ones.
KEY_FOLDS = 3


def mean_formula(scores: Floats) -> str:
    return formula(
        r"\bar{s}=\frac{1}{k}\,{\sum}_j\,s_j=\frac{$terms}{$k}=$mean",
        terms=sum_of(scores),
        k=str(len(scores)),
        mean=scores.mean(),
    )


def set_aside(data: Dataset) -> Message | None:
    if not data.test_rows:
        return None
    return plural(
        "There is {n} test row, which waits until the end.",
        "The {n} test rows wait until the end.",
        data.test_rows,
    )


class FoldStep(Step[FoldState]):
    is_key = True

    @property
    def objective(self) -> float:
        return self.state.estimate if self.state.trials else float("nan")


class Started(FoldStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        state = self.state
        question = msg(
            "A model ({model}) will learn from {rows} rows. Only rows that it has not seen can "
            "tell how good it is.",
            model=state.model.title,
            rows=state.data.train_rows,
        )
        return sentences(question, set_aside(state.data))


class SplitsCompared(FoldStep):
    LINE = lines.SPLIT

    @property
    def title(self) -> Message:
        return msg("Single splits")

    @property
    def text(self) -> Message:
        scores = [split.score for split in self.state.splits]
        low, high = contrast(min(scores), max(scores))
        facts = {"n": len(scores), "name": self.state.scoring.name, "low": low, "high": high}
        if low == high:
            return msg(
                "One validation set can be a noisy judge. Here {n} random ones happen to agree: "
                "the {name} is {low} on each.",
                **facts,
            )
        return msg(
            "One validation set is a noisy judge. Over {n} random ones, the same kind of model's "
            "{name} runs from {low} to {high}, by the luck of the draw.",
            **facts,
        )

    @property
    def formula(self) -> str:
        scores = [split.score for split in self.state.splits]
        return formula(
            r"{\max}_j\,s_j-{\min}_j\,s_j=$high-$low=$spread",
            high=max(scores),
            low=sum_of([min(scores)]),
            spread=max(scores) - min(scores),
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        splits = self.state.splits
        return LazySteps(len(splits), lambda k: SplitScored(self.state, k, splits[k]))


@dataclass(frozen=True, eq=False)
class Cut(FoldStep):
    shuffle: bool
    stratify: bool

    LINE = lines.CUT

    @property
    def title(self) -> Message:
        return msg("Cut the folds")

    @property
    def _sizes(self) -> list[int]:
        assert self.state.folds is not None
        return [int(size) for size in np.bincount(self.state.folds)]

    @property
    def text(self) -> Message:
        sizes = self._sizes
        size = msg("{low} or {high}", low=min(sizes), high=max(sizes))
        facts = {"k": len(sizes), "size": size if min(sizes) < max(sizes) else sizes[0]}
        if self.shuffle:
            cut = msg("The rows are shuffled, and cut into {k} folds of {size}.", **facts)
        else:
            cut = msg("The rows are cut, in their own order, into {k} folds of {size}.", **facts)
        shares = msg("Each fold gets its share of each class, and one turn as the judge.")
        return sentences(cut, shares if self.stratify else msg("Each gets one turn as the judge."))

    @property
    def formula(self) -> str:
        sizes = self._sizes
        return formula(
            r"\frac{n}{k}=\frac{$n}{$k}=$size",
            n=str(sum(sizes)),
            k=str(len(sizes)),
            size=sum(sizes) / len(sizes),
        )

    @property
    def decision(self) -> Hashable:
        assert self.state.folds is not None
        return hash(self.state.folds.tobytes())


class Trained(TrialStep, FoldStep):
    LINE = lines.TRAIN

    @property
    def is_key(self) -> bool:  # type: ignore[override]
        return self.number < KEY_FOLDS

    @property
    def title(self) -> Message:
        return msg("Fit without fold {k}", k=self.number)

    @property
    def text(self) -> Message:
        data = self.state.data
        fitted = plural(
            "Fold {k} is held out, and a new model learns from the {n} row that is left.",
            "Fold {k} is held out, and a new model learns from the other {n} rows.",
            data.train_rows - len(self.trial.held_out),
            k=self.number,
        )
        if data.components:
            return sentences(fitted, msg("The components are found afresh, without the fold."))
        if data.scaler:
            return sentences(fitted, msg("The scaling is fitted afresh too, without the fold."))
        return fitted

    @property
    def formula(self) -> str:
        rows, held = self.state.data.train_rows, len(self.trial.held_out)
        return formula(
            r"n-n_{$k}=$rows-$held=$left",
            k=str(self.number),
            rows=str(rows),
            held=str(held),
            left=str(rows - held),
        )

    @property
    def inside(self) -> Run:
        return self.trial.run()


class Scored(TrialStep, FoldStep):
    LINE = lines.SCORE

    @property
    def is_key(self) -> bool:  # type: ignore[override]
        return self.number < KEY_FOLDS

    @property
    def title(self) -> Message:
        return msg("Score on fold {k}", k=self.number)

    @property
    def text(self) -> Message:
        data, trial, scoring = self.state.data, self.trial, self.state.scoring
        facts = {"k": self.number, "name": scoring.name, "score": trial.score}
        if data.task == "regression":
            return msg(
                "On fold {k}, which it never saw, the model's {name} is {score}. It misses by "
                "{miss} on average.",
                miss=np.abs(data.y[trial.held_out] - trial.said).mean(),
                **facts,
            )
        truth = data.y[trial.held_out]
        scored = msg(
            "On fold {k}, the model gets {right} of {n} right, and its {name} is {score}.",
            right=np.count_nonzero(truth == trial.said),
            n=len(truth),
            **facts,
        )
        for unseen in np.setdiff1d(truth, np.delete(data.y, trial.held_out))[:1]:
            why = msg(
                "Every row of {name} is in this fold, so the model never learnt that class.",
                name=data.class_name(unseen),
            )
            return sentences(scored, why)
        return sentences(scored, scoring.remark(data, truth, trial.said))

    @property
    def formula(self) -> str:
        return self.working

    @property
    def decision(self) -> Hashable:
        return self.trial.score

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(
            len(self.trial.held_out),
            lambda place: RowJudged(self.state, self.number, self.trial, place),
        )


class Averaged(FoldStep):
    LINE = lines.AVERAGE

    @property
    def title(self) -> Message:
        return msg("Average")

    @property
    def text(self) -> Message:
        scores = self.state.scores
        return msg(
            "Every row has now been a judge once. The mean {name} over the {k} folds is {mean}, "
            "with a standard deviation of {spread}.",
            name=self.state.scoring.name,
            k=len(scores),
            mean=scores.mean(),
            spread=scores.std() if np.ptp(scores) else 0,
        )

    @property
    def formula(self) -> str:
        return mean_formula(self.state.scores)


class Stopped(FoldStep):
    @property
    def line(self) -> Line:
        if not self.state.refitted:
            return lines.AVERAGE
        return lines.TEST if self.state.data.test_rows else lines.REFIT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state, data = self.state, self.state.data
        facts = {"k": len(state.trials), "name": state.scoring.name, "mean": state.estimate}
        if data.task == "classification" and any(
            len(np.unique(state.folds[data.y == own])) == 1  # type: ignore[index]
            for own in range(data.class_count)
        ):
            return msg(
                "Done: the mean {name} is {mean}, but a whole class lay in one fold, and so was "
                "never learnt there. Shuffle or stratify, or gather more rows of it.",
                **facts,
            )
        done = msg("Done: by {k} folds, the {name} on new rows should be about {mean}.", **facts)
        if state.test_score is not None:
            return sentences(done, msg("The test rows gave {score}.", score=state.test_score))
        low, high = contrast(state.scores.min(), state.scores.max())
        spread = msg("Single folds said anything from {low} to {high}.", low=low, high=high)
        return sentences(done, spread if low != high else None)
