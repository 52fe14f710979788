"""How any judging ends: one model is fitted to all the training rows, and is tested once."""

import math
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, contrast, msg, plural
from algorithms.core.parameters import Values
from algorithms.core.result import Predictor
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.validation.cross_validation import lines
from algorithms.validation.cross_validation.state import JudgingState
from algorithms.validation.wrapping import model_run


def refit_and_test[S: JudgingState](
    state: S, values: Values
) -> Generator[Step[Any] | None, None, S]:
    data, seed = state.data, values["random_state"]
    run = yield from model_run(data.subset(slice(data.train_rows)), values, seed=seed).record()
    state = replace(state, refitted=run)
    yield Refitted(state)
    if data.test_rows:
        state = replace(state, test_score=state.scoring.of(data, *on_test_rows(state)))
        yield Tested(state)
    return state


def on_test_rows(state: JudgingState) -> tuple[NDArray[Any], NDArray[Any]]:
    """The truth, and what the refitted model says."""
    test = slice(state.data.train_rows, None)
    return state.data.targets[test], state.predicted(test)


class EndingStep(Step[JudgingState]):
    is_key = True

    @property
    def objective(self) -> float:
        return self.state.estimate


class Refitted(EndingStep):
    LINE = lines.REFIT

    @property
    def title(self) -> Message:
        return msg("Refit")

    @property
    def text(self) -> Message:
        return msg(
            "The folds' models were only there to be judged, and are thrown away. The one to keep "
            "is fitted afresh, on all {rows} training rows.",
            rows=self.state.data.train_rows,
        )

    @property
    def inside(self) -> Run:
        assert self.state.refitted is not None
        return self.state.refitted


class Tested(EndingStep):
    LINE = lines.TEST

    @property
    def title(self) -> Message:
        return msg("Test once")

    @property
    def text(self) -> Message:
        state = self.state
        assert state.test_score is not None
        if math.isnan(state.test_score):
            return msg("There is only one test row, and R² needs two or more.")
        score, estimate = contrast(state.test_score, state.estimate)
        return plural(
            "Only now is the {n} test row used. The {name} on it is {score}, where the folds led "
            "us to expect {estimate}.",
            "Only now are the {n} test rows used. The {name} on them is {score}, where the folds "
            "led us to expect {estimate}.",
            state.data.test_rows,
            name=state.scoring.name,
            score=score,
            estimate=estimate,
        )

    @property
    def formula(self) -> str:
        return self.state.scoring.working(self.state.data, *on_test_rows(self.state))


class JudgingResult(Predictor):
    """Predicts with the refitted model."""

    _state: JudgingState

    @property
    def model(self) -> Any:
        """The refitted model's own result."""
        assert self._state.refitted is not None
        return self._state.refitted.result

    def predict(self, X: Any) -> NDArray[Any]:
        predicted: NDArray[Any] = self.model.predict(X)
        return predicted

    @property
    def predict_proba(self) -> Callable[[Any], Floats]:
        probabilities: Callable[[Any], Floats] = self.model.predict_proba
        return probabilities

    @property
    def final_score_(self) -> float:
        """On the test rows, by `scoring`. NaN if there are none."""
        return math.nan if self._state.test_score is None else self._state.test_score
