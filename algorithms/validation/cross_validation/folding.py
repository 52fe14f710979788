"""The loop over the folds, which both cross-validation and a grid search run."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.core.arrays import Flags, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.folds import folds_of, plain_folds
from algorithms.core.messages import InputError, msg, sentences
from algorithms.core.parameters import Values
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.validation.cross_validation.scoring import SCORINGS
from algorithms.validation.cross_validation.state import FoldState, Trial, class_places
from algorithms.validation.cross_validation.steps import Averaged, Cut, Scored, Trained
from algorithms.validation.wrapping import model_run

# The runs of later folds are not kept, but made again when they are looked at.
FOLDS_KEPT = 10


def over_folds(state: FoldState, values: Values) -> Generator[Step[Any] | None, None, FoldState]:
    data = state.data
    folds = cut(data, values, values["random_state"] if values["shuffle"] else None)
    state = replace(state, folds=folds)
    yield Cut(state, values["shuffle"], is_stratified(data, values))

    for fold in range(values["cv"]):
        try:
            trial = yield from hold_out(data, values, folds == fold, keep=fold < FOLDS_KEPT)
        except InputError as error:
            where = msg("No model can be fitted without fold {k}.", k=fold)
            raise InputError(sentences(where, error.message)) from None
        yield Trained(state, fold, trial)
        state = replace(state, trials=(*state.trials, trial))
        yield Scored(state, fold, trial)

    yield Averaged(state)
    return state


def is_stratified(data: Dataset, values: Values) -> bool:
    return bool(values["stratify"]) and data.task == "classification"


def cut(data: Dataset, values: Values, seed: int | None) -> Ints:
    if is_stratified(data, values):
        return folds_of(data, values["cv"], seed)
    return plain_folds(data.train_rows, values["cv"], seed)


def hold_out(
    data: Dataset, values: Values, is_held: Flags, keep: bool
) -> Generator[None, None, Trial]:
    """Prepare and fit without these training rows, and then score on them."""
    held_out = np.flatnonzero(is_held)
    start = _starter(data, values, held_out)
    run = yield from start().record()
    said = run[-1].state.predicted(slice(run.data.train_rows, None))
    if data.task == "classification":
        said = class_places(data, run.data)[said]
    score = SCORINGS[values["scoring"]].of(data, data.y[held_out], said)
    recall = (lambda: run) if keep else again(data, "fold's run", start)
    return Trial(held_out, said, score, run.data.scaler, recall)


def _starter(data: Dataset, values: Values, held_out: Ints) -> Callable[[], Run]:
    def start() -> Run:
        is_held = np.zeros(data.train_rows, dtype=bool)
        is_held[held_out] = True
        return model_run(data.holding_out(is_held), values, seed=values["random_state"])

    return start


def again(data: Dataset, name: str, start: Callable[[], Run]) -> Callable[[], Run]:
    """The way to make a run again. Under each `name`, only the last one asked for is kept."""
    return lambda: data.remember(name, start, lambda: start().finish())
