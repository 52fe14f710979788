"""The steps of a grid search, and what each says."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import tied
from algorithms.core.formula import formula, series, tex
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import Line, Step
from algorithms.validation.cross_validation.lines import REFIT, TEST
from algorithms.validation.cross_validation.steps import mean_formula, set_aside
from algorithms.validation.grid_search import lines
from algorithms.validation.grid_search.state import GridState, described


class GridStep(Step[GridState]):
    is_key = True

    @property
    def objective(self) -> float:
        return self.state.estimate if len(self.state.fold_scores) else float("nan")


class Started(GridStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The grid")

    @property
    def text(self) -> Message:
        state = self.state
        plan = plural(
            "The grid holds {n} choice of values for the model ({model}), to be judged on {k} "
            "folds of the training rows.",
            "The grid holds {n} choices of values for the model ({model}). Each is judged on the "
            "same {k} folds: {fits} fits.",
            len(state.cells),
            fits=len(state.cells) * state.fold_scores.shape[1],
            model=state.model.title,
            k=state.fold_scores.shape[1],
        )
        return sentences(plan, set_aside(state.data))

    @property
    def formula(self) -> str:
        cells, folds = len(self.state.cells), self.state.fold_scores.shape[1]
        return formula(
            r"m\times k=$cells\times $k=$fits",
            cells=str(cells),
            k=str(folds),
            fits=str(cells * folds),
        )


@dataclass(frozen=True, eq=False)
class Tried(GridStep):
    # Makes this cell's cross-validation again.
    run: Callable[[], Run]

    LINE = lines.TRY

    @property
    def cell(self) -> int:
        return len(self.state.fold_scores) - 1

    @property
    def is_key(self) -> bool:  # type: ignore[override]
        return self.cell in (1, self.state.best, len(self.state.cells) - 1)

    @property
    def title(self) -> Message:
        return described(self.state.cells[self.cell])

    @property
    def text(self) -> Message:
        state, means = self.state, self.state.means
        facts = {"values": self.title, "name": state.scoring.name}
        if not self.cell:
            return msg(
                "With {values}, the mean {name} over {k} folds is {mean}. That is the score to "
                "beat.",
                k=state.fold_scores.shape[1],
                mean=means[0],
                **facts,
            )
        before = means[state.scoring.first_best(means[:-1])]
        mean, best = contrast(means[-1], before)
        scored = msg("With {values}, the mean {name} is {mean}.", mean=mean, **facts)
        if state.best == self.cell:
            return sentences(scored, msg("That beats {best}, the best until now.", best=best))
        if tied(means, before)[-1]:
            return sentences(scored, msg("It ties with the best, and the earlier cell stays."))
        return sentences(scored, msg("The best is still {best}.", best=best))

    @property
    def formula(self) -> str:
        return mean_formula(self.state.fold_scores[-1])

    @property
    def decision(self) -> Hashable:
        return self.state.cells[self.state.best]

    @property
    def inside(self) -> Run:
        return self.run()


class Picked(GridStep):
    LINE = lines.PICK

    @property
    def title(self) -> Message:
        return msg("Pick the best")

    @property
    def text(self) -> Message:
        state = self.state
        won = msg(
            "The winner is {values}, with a mean {name} of {mean}.",
            values=described(state.cells[state.best]),
            name=state.scoring.name,
            mean=state.estimate,
        )
        if (level := int(tied(state.means, state.estimate).sum())) > 1:
            return sentences(won, msg("It is the first of {n} cells that tie.", n=level))
        others = np.delete(state.means, state.best)
        if not len(others):
            return won
        _, second = contrast(state.estimate, others[state.scoring.first_best(others)])
        return sentences(won, msg("The next best has {second}.", second=second))

    @property
    def formula(self) -> str:
        state = self.state
        # The best come first, so that they are among the few that are written.
        ranked = np.sort(state.means)[:: -1 if state.scoring.higher_is_better else 1]
        return formula(
            r"{$best}_c\,\bar{s}_c=$best\,($means)=$mean",
            best=r"\max" if state.scoring.higher_is_better else r"\min",
            means=series(map(tex, ranked), r",\,"),
            mean=state.estimate,
        )

    @property
    def decision(self) -> Hashable:
        return self.state.cells[self.state.best]


class Stopped(GridStep):
    @property
    def line(self) -> Line:
        return TEST if self.state.data.test_rows else REFIT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        state = self.state
        facts = {"values": described(state.cells[state.best]), "name": state.scoring.name}
        if state.test_score is None or math.isnan(state.test_score):
            return msg(
                "Done: {values} won, with a mean {name} of {mean}. A winner's score is partly "
                "luck: hold out test rows for a fair one.",
                mean=state.estimate,
                **facts,
            )
        return msg(
            "Done: {values} won. Report its test {name}, {score}: the folds' {mean} picked the "
            "winner, and so tends to flatter it.",
            score=state.test_score,
            mean=state.estimate,
            **facts,
        )
