"""Judging a classifier: its loop, its parameters, its result and its examples."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import RANDOM_STATE, TASK, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Predictor
from algorithms.validation import wrapping
from algorithms.validation.metrics import inspector, lines, steps
from algorithms.validation.metrics.ranking import Ranking
from algorithms.validation.metrics.state import MetricsState, Phase


def judge(
    data: Dataset,
    model: str,
    model_parameters: Values,
    threshold: float,
    beta: float,
    random_state: int,
) -> Steps:
    state = MetricsState(data, threshold, beta)
    yield steps.Started(state)
    chosen = {"model": model, "model_parameters": model_parameters}
    state = replace(state, learnt=(yield from _train_and_score(data, chosen, random_state)))
    yield steps.Trained(state.at(Phase.TRAINED))
    yield steps.Scored(state.at(Phase.SCORED))
    yield steps.Called(state.at(Phase.CALLED))
    yield steps.Counted(state.at(Phase.COUNTED))
    yield steps.Accuracy(state.at(Phase.ACCURACY))
    yield steps.Precision(state.at(Phase.PRECISION))
    yield steps.Recall(state.at(Phase.RECALL))
    yield steps.Blended(state.at(Phase.F1), 1)
    yield steps.Blended(state.at(Phase.FBETA), beta)
    yield steps.Swept(state.at(Phase.SWEPT))
    yield steps.Done(state.at(Phase.SWEPT))


def _train_and_score(data: Dataset, chosen: Values, seed: int) -> Generator[None, None, Ranking]:
    """The last one is kept, so that moving the threshold trains nothing again."""
    kept: list[Ranking] = data.remember("judged model", (*chosen.values(), seed), list)
    if not kept:
        trained = yield from wrapping.model_run(data, chosen, seed=seed).record()
        kept.append((yield from Ranking.of(trained)))
    return kept[0]


class MetricsResult(Predictor):
    """On the test rows where there are any, for the last class against all the others."""

    _state: MetricsState

    def __init__(self, state: MetricsState) -> None:
        super().__init__(state)
        # The wrapped model, fitted.
        self.estimator = state.ranking.model.result
        self.takes_gaps = self.estimator.takes_gaps

    @property
    def confusion_matrix_(self) -> Ints:
        """As in scikit-learn: [[TN, FP], [FN, TP]]."""
        counts = self._state.counts
        return np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])

    @property
    def precision_(self) -> float:
        return float(self._state.counts.precision)

    @property
    def recall_(self) -> float:
        return float(self._state.counts.recall)

    @property
    def f1_(self) -> float:
        return float(self._state.counts.f1)

    @property
    def fbeta_(self) -> float:
        return float(self._state.counts.fbeta(self._state.beta))

    @property
    def average_precision_(self) -> float:
        return self._state.ranking.average_precision

    @property
    def roc_auc_(self) -> float:
        return self._state.ranking.roc_auc

    def precision_recall_curve(self) -> tuple[Floats, Floats, Floats]:
        """Precisions, recalls and rising thresholds, laid out as by scikit-learn."""
        sweep, thresholds = self._state.ranking.sweep, self._state.ranking.thresholds
        precisions, recalls = np.append(1, sweep.precision), np.append(0, sweep.recall)
        return precisions[::-1], recalls[::-1], thresholds[::-1]


def check(data: Dataset, values: Values) -> None:
    if data.task != "classification":
        raise InputError(
            msg(
                "Precision and recall are for classes, and the task is regression. Choose "
                "classification, or judge the model by cross-validation."
            )
        )
    check_two_classes(data)
    wrapping.check_model(data, values)


HELD_OUT = Preparation(test_size=0.3)

ALGORITHM = Algorithm(
    id="metrics",
    title=msg("Precision and recall"),
    summary=msg("Count a model's misses and false alarms, and trade them off."),
    parameters=(
        Real(
            "threshold",
            msg("Threshold"),
            msg("A row is called positive if its score is this or more. Lower finds more rows."),
            default=0.5,
            at_least=0,
            at_most=1,
            slider=(0, 1),
            place="main",
        ),
        Real(
            "beta",
            msg("Weight of recall in Fβ"),
            msg("Above 1, misses count for more than false alarms. Below 1, for less."),
            default=2.0,
            at_least=0,
            at_most=1_000_000,
            slider=(0.1, 10),
            log=True,
        ),
        wrapping.MODEL,
        wrapping.MODEL_PARAMETERS,
        RANDOM_STATE,
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=judge,
    result=MetricsResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("the score just worked out"),
    check=check,
    caution=wrapping.caution,
    takes=lambda given: replace(wrapping.takes(given), task="classification"),
    examples=(
        Example(msg("A rare class"), "imbalanced", 300, 1.0, HELD_OUT, {"model": "naive-bayes"}),
        Example(
            msg("Miss nothing"),
            "imbalanced",
            300,
            1.0,
            HELD_OUT,
            {"model": "naive-bayes", "threshold": 0.15},
        ),
        Example(
            msg("One iris of three"),
            "iris",
            preparation=Preparation(("sepal_length", "sepal_width"), test_size=0.3),
            parameters={"model": "gradient-boosting"},
        ),
        Example(
            msg("Accuracy fails"),
            "imbalanced",
            300,
            1.8,
            HELD_OUT,
            {"model": "svm", "model_parameters": {"kernel": "rbf", "C": 0.1}},
        ),
    ),
)
