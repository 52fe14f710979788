"""Which fold a row is in, and what the one model that never saw it made of it."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.validation.cross_validation.state import FoldState, JudgingState
from algorithms.validation.cross_validation.steps import Scored


def why(state: FoldState, row: int) -> list[Message]:
    if state.folds is None:
        return [msg("The folds have not been cut yet.")]
    data, fold = state.data, int(state.folds[row])
    place = msg(
        "It is in fold {k}. It judges the model that is fitted without that fold, and helps to "
        "train every other.",
        k=fold,
    )
    if fold >= len(state.trials):
        return [place, msg("Its turn as a judge is still to come.")]
    trial = state.trials[fold]
    verdict = msg(
        "That model says {said}, and its {target} is {truth}.",
        said=data.outcome(trial.said[np.searchsorted(trial.held_out, row)]),
        target=data.target,
        truth=data.outcome(data.y[row]),
    )
    name = state.scoring.name
    return [place, verdict, msg("The whole fold's {name} is {s}.", name=name, s=trial.score)]


def ask(state: JudgingState, point: Floats) -> list[Message]:
    if state.refitted is None:
        return [msg("Each fold has a model of its own. Step into one, or go on to the refit.")]
    return state.model.inspector.ask(state.refitted[-1].state, point)


def changes(run: Run, row: int) -> list[int]:
    return [
        index
        for index, step in enumerate(run)
        if isinstance(step, Scored) and row in step.trial.held_out
    ]
