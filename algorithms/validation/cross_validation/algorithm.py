"""Cross-validation: hold out each fold in turn, and average what the folds say."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg, plural
from algorithms.core.parameters import (
    RANDOM_STATE,
    TASK,
    TASK_NAMES,
    Choice,
    Integer,
    Switch,
    Values,
)
from algorithms.core.preparation import MAX_SEED, Preparation
from algorithms.core.run import Run
from algorithms.validation import wrapping
from algorithms.validation.cross_validation import inspector, lines
from algorithms.validation.cross_validation.ending import JudgingResult, refit_and_test
from algorithms.validation.cross_validation.folding import cut, hold_out, is_stratified, over_folds
from algorithms.validation.cross_validation.scoring import SCORINGS, scorings_for
from algorithms.validation.cross_validation.state import FoldState, Trial
from algorithms.validation.cross_validation.steps import SplitsCompared, Started, Stopped

# Each single split costs a fit, and with many rows they hardly differ.
SPLITS, FEWEST_SPLITS, MANY_ROWS = 6, 2, 1_000


def cross_validation(data: Dataset, **values: Any) -> Steps:
    state = FoldState(data, wrapping.wrapped(values), SCORINGS[values["scoring"]])
    yield Started(state)

    splits = yield from single_splits(data, values)
    if len(splits) > 1:
        state = replace(state, splits=splits)
        yield SplitsCompared(state)

    state = yield from over_folds(state, values)
    state = yield from refit_and_test(state, values)
    yield Stopped(state)


def single_splits(data: Dataset, values: Values) -> Generator[None, None, tuple[Trial, ...]]:
    """Validation sets of one fold's size, each from a shuffle of its own."""
    splits = []
    for draw in range(SPLITS if data.train_rows <= MANY_ROWS else FEWEST_SPLITS):
        folds = cut(data, values, (values["random_state"] + 1 + draw) % MAX_SEED)
        # A draw that leaves too little to learn from is no reason to refuse the real folds.
        with suppress(InputError):
            splits.append((yield from hold_out(data, values, folds == 0, keep=True)))
    return tuple(splits)


def folds_run(data: Dataset, values: Values) -> Run:
    """The folds alone, not yet recorded: no single splits before them, and no refit after."""

    def steps() -> Steps:
        state = FoldState(data, wrapping.wrapped(values), SCORINGS[values["scoring"]])
        yield Started(state)
        state = yield from over_folds(state, values)
        yield Stopped(state)

    return Run(_FOLDS_ONLY, data, values, steps())


class CrossValidationResult(JudgingResult):
    _state: FoldState

    @property
    def test_scores_(self) -> Floats:
        """One for each fold, as `cross_val_score` gives them."""
        return self._state.scores

    @property
    def mean_score_(self) -> float:
        return self._state.estimate


def check_folds(data: Dataset, values: Values) -> None:
    cv, rows, scoring = values["cv"], data.train_rows, values["scoring"]
    if SCORINGS[scoring].task != data.task:
        raise InputError(
            msg(
                "The scoring {scoring} doesn't suit a {task}. Choose from: {choices}.",
                scoring=scoring,
                task=TASK_NAMES[str(data.task)],
                choices=scorings_for(data),
            )
        )
    if cv > rows:
        raise InputError(
            plural(
                "cv is {cv}, but there is only {n} training row. Folds need two rows or more.",
                "cv is {cv}, but there are only {n} training rows. Choose {n} folds or fewer.",
                rows,
                cv=cv,
            )
        )
    if is_stratified(data, values) and cv > (most := np.bincount(data.y).max()):
        raise InputError(
            msg(
                "cv is {cv}, but no class has more rows than {most}, so the folds can't each have "
                "a share. Choose fewer folds, or turn stratify off.",
                cv=cv,
                most=most,
            )
        )
    if scoring == "r2" and rows < 2 * cv:
        raise InputError(
            msg(
                "R² needs two rows in each fold, which {cv} folds of {rows} rows don't give. "
                "Choose fewer folds, or set scoring to mse.",
                cv=cv,
                rows=rows,
            )
        )


def check(data: Dataset, values: Values) -> None:
    check_folds(data, values)
    wrapping.check_model(data, values)


def caution(data: Dataset, values: Values) -> Message | None:
    if is_stratified(data, values) and (sizes := np.bincount(data.y)).min() < values["cv"]:
        return msg(
            "There are {cv} folds, but the rows of {name} number only {rows}, so some folds have "
            "none of them.",
            cv=values["cv"],
            name=data.class_name(int(sizes.argmin())),
            rows=sizes.min(),
        )
    return None


FOLD_PARAMETERS = (
    Integer(
        "cv",
        msg("Number of folds"),
        msg("The training rows are cut into this many parts, and each is held out once."),
        default=5,
        at_least=2,
        at_most=1_000,
        slider=(2, 10),
        place="main",
    ),
    Switch(
        "shuffle",
        msg("Shuffle first"),
        msg("Without this, the folds follow the order of the rows, which may not be random."),
        default=False,
        place="more",
    ),
    Switch(
        "stratify",
        msg("Keep the classes' shares"),
        msg("Every fold gets each class in the same proportion as the whole data."),
        default=True,
        place="more",
        idle=lambda values, data: (
            msg("A number to predict has no classes.") if data.task == "regression" else None
        ),
    ),
    Choice(
        "scoring",
        msg("Judge by"),
        msg("The score on the rows held out. The last class is the positive one."),
        default=None,
        options={name: own.name for name, own in SCORINGS.items()},
        offered=scorings_for,
        automatic=lambda data: scorings_for(data)[0],
    ),
    RANDOM_STATE,
    TASK,
)

ALGORITHM = Algorithm(
    id="cross-validation",
    title=msg("Cross-validation"),
    summary=msg("Every row takes one turn as the judge."),
    parameters=(wrapping.MODEL, wrapping.MODEL_PARAMETERS, *FOLD_PARAMETERS),
    pseudocode=lines.PSEUDOCODE,
    loop=cross_validation,
    result=CrossValidationResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("mean {name}", name=SCORINGS[run.parameters["scoring"]].name),
    check=check,
    caution=lambda data, values: caution(data, values) or wrapping.caution(data, values),
    takes=wrapping.takes,
    max_rows=100_000,
    examples=(
        Example(msg("Five judges"), "moons", rows=50, noise=0.3, parameters={"shuffle": True}),
        Example(
            msg("Scaled in each fold"),
            "wine",
            preparation=Preparation(
                features=("alcohol", "flavanoids"), scale="standard", sample=80, test_size=0.25
            ),
            parameters={"model": "svm", "model_parameters": {"kernel": "rbf", "C": 1}, "cv": 4},
        ),
        Example(msg("A curve"), "sine", rows=60, parameters={"shuffle": True, "scoring": "mse"}),
        Example(
            msg("Fails: sorted rows"),
            "iris",
            preparation=Preparation(features=("petal_length", "petal_width")),
            parameters={"cv": 3, "stratify": False},
        ),
    ),
)
_FOLDS_ONLY = replace(ALGORITHM, pseudocode=lines.FOLDS_ONLY)
