"""XGBoost: boosting that scores its splits by the loss itself, and puts a price on each."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import TASK, Real, Span
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.core.table import Takes
from algorithms.ensembles.boosting import inspector
from algorithms.ensembles.boosting.algorithm import LEARNING_RATE, N_ESTIMATORS, first_rounds
from algorithms.ensembles.boosting.quiz import questions
from algorithms.ensembles.boosting.steps import BoostingStep, Constant
from algorithms.ensembles.extreme import lines
from algorithms.ensembles.extreme.state import Booster, BoosterState, pruned
from algorithms.ensembles.extreme.steps import Added, Gradients, Grown, Pruned, Started
from algorithms.trees.cart.algorithm import MAX_DEPTH


def boost(booster: Booster) -> Iterator[BoostingStep | None]:
    """Rounds without end: the caller takes as many as it wants."""
    data, training = booster.data, slice(booster.data.train_rows)
    yield Started(BoosterState(data, booster, has_constant=False))

    scores = booster.start(data.points)
    booster.note_losses(scores, training)
    state = BoosterState(data, booster)
    yield Constant(state)

    for number in itertools.count():
        residuals = booster.loss.residuals(data.y, scores[:, training])
        yield Gradients(state)

        booster.rounds.append(learners := [])
        for output, own_residuals in enumerate(residuals):
            tree = yield from booster.fit(own_residuals, training)
            learners.append(pruned(tree, booster.gamma))
            yield Grown(state, output)
            if booster.gamma > 0 and len(tree.nodes) > 1:
                yield Pruned(state, output)

        scores = booster.plus(scores, number, data.points)
        booster.scores.record(number + 1, scores)
        booster.note_losses(scores, training)
        state = BoosterState(data, booster, number + 1)
        yield Added(state)


def extreme_boosting(
    data: Dataset,
    n_estimators: int,
    learning_rate: float,
    max_depth: int | None,
    reg_lambda: float,
    gamma: float,
    min_child_weight: float,
) -> Steps:
    settings = learning_rate, max_depth, reg_lambda, gamma, min_child_weight
    rounds = data.resume("extreme rounds", settings, lambda: boost(Booster(data, *settings)))
    yield from first_rounds(rounds, n_estimators)


class BoosterResult(ProbabilityPredictor):
    _state: BoosterState
    takes_gaps = True

    @property
    def feature_importances_(self) -> Floats:
        return self._state.importances


def _gain_span(data: Dataset) -> Span:
    """Up to about a fifth of what a perfect first tree would gain."""
    per_row = float(data.y.var()) if data.task == "regression" else 1.0
    return 0.0, float(f"{per_row * min(data.train_rows, 200) / 5 or 1:.1g}")


ALGORITHM = Algorithm(
    id="xgboost",
    title=msg("XGBoost"),
    summary=msg("Boosting with a price on each split. It takes missing values."),
    parameters=(
        replace(N_ESTIMATORS, default=20),
        replace(LEARNING_RATE, default=0.3, place="side"),
        replace(MAX_DEPTH, default=2, slider=(1, 6), past_end=None, place="side"),
        Real(
            "reg_lambda",
            msg("Shrinking, λ"),
            msg("Pulls every leaf's output towards 0, most of all in leaves with few rows."),
            default=1.0,
            at_least=0,
            slider=(0.0, 20.0),
            place="main",
        ),
        Real(
            "gamma",
            msg("Price of a split, γ"),
            msg("After a tree is grown, splits that gain less than this are undone, from below."),
            default=0.0,
            at_least=0,
            slider=_gain_span,
            place="main",
        ),
        Real(
            "min_child_weight",
            msg("Least cover"),
            msg("A cut must leave hessians that add up to at least this much on each side."),
            default=1.0,
            at_least=0,
            slider=(0.0, 10.0),
            place="more",
        ),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=extreme_boosting,
    result=BoosterResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: Booster.loss_for(run.data).label,
    check=lambda data, values: check_two_classes(data),
    takes=lambda given: Takes(gaps=True),
    max_rows=1_000_000,
    quiz=questions,
    examples=(
        Example(
            msg("A sine with gaps"),
            "sine-gaps",
            rows=48,
            preparation=Preparation(test_size=0.25),
            parameters={"n_estimators": 4, "learning_rate": 0.5, "gamma": 0.4},
        ),
        Example(
            msg("Moons with gaps"),
            "moons-gaps",
            rows=160,
            preparation=Preparation(test_size=0.25),
            parameters={"max_depth": 3, "gamma": 0.5},
        ),
        Example(
            msg("Three penguins"),
            "penguins",
            preparation=Preparation(
                features=("bill_length_mm", "flipper_length_mm"), test_size=0.25
            ),
            parameters={"n_estimators": 15},
        ),
        Example(msg("Fails: too few rows"), "street", rows=6, parameters={"n_estimators": 3}),
    ),
)
