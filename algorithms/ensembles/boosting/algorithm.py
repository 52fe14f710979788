"""Gradient boosting: small trees, each fitted to what the ones before it got wrong."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import RANDOM_STATE, TASK, Integer, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.ensembles.boosting import inspector, lines
from algorithms.ensembles.boosting.losses import loss_for
from algorithms.ensembles.boosting.quiz import questions
from algorithms.ensembles.boosting.state import BoostingState, Ensemble, Learner
from algorithms.ensembles.boosting.steps import (
    Added,
    BoostingStep,
    Constant,
    Fitted,
    Residuals,
    Started,
    Stopped,
)
from algorithms.trees.cart.algorithm import MAX_DEPTH, MIN_SAMPLES_LEAF
from algorithms.trees.splitter import Rules

# A learning rate above 2 overshoots further each round. The run ends before the numbers overflow.
RUNAWAY_LOSS = 1e250


def boost(ensemble: Ensemble) -> Iterator[BoostingStep | None]:
    """Rounds without end: the caller takes as many as it wants."""
    data, loss = ensemble.data, ensemble.loss
    yield Started(BoostingState(data, ensemble, has_constant=False))

    scores = ensemble.start(data.points)
    ensemble.note_losses(scores, slice(data.train_rows))
    state = BoostingState(data, ensemble)
    yield Constant(state)

    for number in itertools.count():
        residuals = loss.residuals(data.y, scores[:, : data.train_rows])
        yield Residuals(state)

        bag, leaves = ensemble.bag(number), []
        ensemble.rounds.append(learners := [])
        for output, own_residuals in enumerate(residuals):
            tree = yield from ensemble.fit(own_residuals, bag)
            leaves.append(tree.arrays.leaves_of(data.points))
            learners.append(
                Learner(tree, loss.leaf_values(tree.arrays, leaves[-1][bag], own_residuals[bag]))
            )
            yield Fitted(state, output)

        scores = ensemble.plus(scores, number, data.points, leaves)
        ensemble.scores.record(number + 1, scores)
        ensemble.note_losses(scores, bag)
        state = BoostingState(data, ensemble, number + 1)
        yield Added(state)


def gradient_boosting(
    data: Dataset,
    n_estimators: int,
    learning_rate: float,
    max_depth: int | None,
    min_samples_leaf: int,
    subsample: float,
    random_state: int,
) -> Steps:
    # No round depends on how many will follow, so one more round costs only that round.
    settings = (
        learning_rate,
        Rules(max_depth, min_samples_leaf=min_samples_leaf),
        subsample,
        random_state,
    )
    rounds = data.resume("rounds", settings, lambda: boost(Ensemble(data, *settings)))
    yield from first_rounds(rounds, n_estimators)


def first_rounds(rounds: Iterator[BoostingStep | None], n_estimators: int) -> Steps:
    for step in rounds:
        yield step
        if step is None:
            continue
        if step.objective > RUNAWAY_LOSS:
            raise InputError(
                msg(
                    "The loss grows without bound: a learning_rate of {rate} overshoots. Lower it.",
                    rate=step.state.ensemble.rate,
                )
            )
        if step.state.rounds == n_estimators:
            yield Stopped(step.state)
            return


class BoostingResult(ProbabilityPredictor):
    _state: BoostingState

    @property
    def feature_importances_(self) -> Floats:
        return self._state.importances

    @property
    def train_score_(self) -> Floats:
        return np.array(self._state.ensemble.train_losses[1 : self._state.rounds + 1])


def _nothing_random(values: Values, data: Dataset) -> Message | None:
    return msg("Nothing is random while every row is used.") if values["subsample"] == 1 else None


N_ESTIMATORS = Integer(
    "n_estimators",
    msg("Number of rounds"),
    msg("Each round adds a tree (or, with many classes, a tree for each)."),
    default=30,
    at_most=5_000,
    slider=(1, 200),
    place="main",
)

LEARNING_RATE = Real(
    "learning_rate",
    msg("Learning rate"),
    msg("The share of each tree's correction that is added. Small steps need more rounds."),
    default=0.5,
    above=0,
    at_most=100,
    slider=(0.01, 2.0),
    log=True,
    place="main",
)

ALGORITHM = Algorithm(
    id="gradient-boosting",
    title=msg("Gradient boosting"),
    summary=msg("Small trees, each mending what the ones before it got wrong."),
    parameters=(
        N_ESTIMATORS,
        LEARNING_RATE,
        replace(MAX_DEPTH, default=1, slider=(1, 6), past_end=None, place="side"),
        replace(MIN_SAMPLES_LEAF, place="more"),
        Real(
            "subsample",
            msg("Share of rows"),
            msg("Each round learns from a random share of the training rows."),
            default=1.0,
            above=0,
            at_most=1,
            slider=(0.1, 1.0),
        ),
        replace(RANDOM_STATE, idle=_nothing_random),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=gradient_boosting,
    result=BoostingResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: loss_for(run.data).label,
    check=lambda data, values: check_two_classes(data),
    quiz=questions,
    examples=(
        Example(msg("A noisy sine"), "sine", rows=60, preparation=Preparation(test_size=0.25)),
        Example(
            msg("Two classes"),
            "moons",
            rows=160,
            noise=0.2,
            preparation=Preparation(test_size=0.25),
            parameters={"max_depth": 2},
        ),
        Example(
            msg("Three penguins"),
            "penguins",
            preparation=Preparation(
                features=("bill_length_mm", "flipper_length_mm"), test_size=0.25
            ),
            parameters={"max_depth": 2, "n_estimators": 15},
        ),
        Example(
            msg("Fails: overfits"),
            "sine",
            rows=70,
            noise=0.5,
            preparation=Preparation(test_size=0.4),
            parameters={"max_depth": 3, "n_estimators": 40},
        ),
    ),
)
