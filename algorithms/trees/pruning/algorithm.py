"""Pruning: grow a tree in full, cut it back to the root, and let cross-validation pick a size."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.folds import folds_of
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import TASK, Integer, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.run import Run
from algorithms.trees.cart.algorithm import ALGORITHM as TREE
from algorithms.trees.cart.algorithm import MAX_DEPTH, MIN_SAMPLES_LEAF, TreeResult
from algorithms.trees.pruning import inspector, lines
from algorithms.trees.pruning.finer import PruningStep
from algorithms.trees.pruning.path import path_of
from algorithms.trees.pruning.state import Growth, PruningState, Validation
from algorithms.trees.pruning.steps import Chosen, CrossValidated, Grown, LinkCut, Started, Stopped

# Every fold's tree is kept, so the folds times the rows are limited.
MOST_ROWS_IN_FOLDS = 1_000_000


def cut_back(data: Dataset, rules: Values, cv: int) -> Iterator[PruningStep | None]:
    """Everything up to the choice of α."""
    run = Run(TREE, data, rules)
    growing = run.record()
    next(growing)
    state = PruningState(data, run[0].state.tree, run[0].state.splitter)
    yield Started(state)

    yield from growing
    path = yield from path_of(run[-1].state)
    test = slice(data.train_rows, None)
    test_errors = path.errors(data.points[test], data.targets[test]) if data.test_rows else None
    growth = Growth(run, path, path.errors(data.X, data.y), test_errors)
    state = replace(state, decided=path.grown.decided, growth=growth)
    yield Grown(state)

    while path.leaves[state.pruned] > 1:
        state = state.after(state.pruned + 1)
        yield LinkCut(state)

    if state.pruned:
        validation = yield from cross_validate(data, rules, cv, path.alphas)
        yield CrossValidated(replace(state, validation=validation), cv)


def cross_validate(
    data: Dataset, rules: Values, cv: int, alphas: Floats
) -> Generator[None, None, Validation]:
    folds, paths, errors = folds_of(data, min(cv, data.train_rows)), [], []
    for fold in range(folds.max() + 1):
        held_out = folds == fold
        run = yield from Run(TREE, data.subset(np.flatnonzero(~held_out)), rules).record()
        path = yield from path_of(run[-1].state)
        paths.append(path)
        errors.append(path.errors(data.X[held_out], data.y[held_out])[path.cuts_at(alphas)])
    return Validation(folds, tuple(paths), np.array(errors))


def pruning(data: Dataset, cv: int, ccp_alpha: float | None, **given: object) -> Steps:
    rules = TREE.settle(data, given)
    # Nothing before the choice depends on ccp_alpha, so a new one costs no new trees.
    for step in data.resume("pruning", (cv, *given.items()), lambda: cut_back(data, rules, cv)):
        yield step
    assert step is not None
    state = step.state
    if state.validation:
        state = state.at(state.best_alpha if ccp_alpha is None else ccp_alpha)
        yield Chosen(state, ccp_alpha)
    yield Stopped(state)


class PruningResult(TreeResult):
    _state: PruningState

    @property
    def ccp_alphas_(self) -> Floats:
        return self._state.path.alphas

    @property
    def impurities_(self) -> Floats:
        return self._state.path.impurities

    @property
    def cv_errors_(self) -> Floats:
        """For each of `ccp_alphas_`. A tree with no split is not cross-validated."""
        validation = self._state.validation
        return validation.means if validation else np.array([np.nan])

    @property
    def best_alpha_(self) -> float:
        """What cross-validation chooses, even if `ccp_alpha` overrules it."""
        return self._state.best_alpha


def check(data: Dataset, values: Values) -> None:
    TREE.check(data, values)
    if min(values["cv"], data.train_rows) * data.train_rows > MOST_ROWS_IN_FOLDS:
        raise InputError(
            msg(
                "cv is {cv}, which is too many trees to keep for {rows} rows. Choose {most} or "
                "fewer.",
                cv=values["cv"],
                rows=data.train_rows,
                most=MOST_ROWS_IN_FOLDS // data.train_rows,
            )
        )


ALGORITHM = Algorithm(
    id="pruning",
    title=msg("Pruning a tree"),
    summary=msg("Grow too much, then cut back what only fits the noise."),
    parameters=(
        replace(
            cast(Real, TREE.parameter("ccp_alpha")),
            label=msg("Price of a leaf, α"),
            help=msg("Branches that remove no more per leaf are cut. With cv, the folds choose."),
            default=None,
            words={"cv": None},
            past_end="cv",
            place="main",
        ),
        Integer(
            "cv",
            msg("Number of folds"),
            msg("The training rows are cut into this many parts, and each is held out once."),
            default=5,
            at_least=2,
            slider=(2, 10),
            place="main",
        ),
        replace(MAX_DEPTH, default=None, place="side"),
        replace(TREE.parameter("criterion"), place="more"),
        replace(MIN_SAMPLES_LEAF, place="more"),
        TREE.parameter("min_samples_split"),
        TREE.parameter("min_impurity_decrease"),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=pruning,
    result=PruningResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("leaves"),
    check=check,
    max_rows=100_000,
    examples=(
        Example(
            msg("Noisy moons"),
            "moons",
            rows=100,
            noise=0.35,
            preparation=Preparation(test_size=0.3),
        ),
        Example(
            msg("A jagged curve"),
            "sine",
            rows=60,
            noise=0.4,
            preparation=Preparation(test_size=0.3),
        ),
        Example(
            msg("Tips"),
            "tips",
            preparation=Preparation(
                features=("total_bill", "size", "sex", "smoker", "day", "time"),
                target="tip",
                encode="drop-first",
                test_size=0.3,
            ),
        ),
        Example(
            msg("Fails: a rare class"),
            "imbalanced",
            rows=200,
            noise=1.3,
            preparation=Preparation(test_size=0.4),
        ),
    ),
)
