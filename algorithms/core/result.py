"""What fitted models share. Their attributes end in an underscore, as in scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats
from algorithms.core.inputs import check_lengths, matrix_of
from algorithms.core.scores import number_scores
from algorithms.core.step import State


class Result[StateT: State]:
    takes_gaps = False

    def __init__(self, state: StateT) -> None:
        self._state = state

    def attributes(self) -> dict[str, Any]:
        """The fitted attributes by name, leaving out those that this task doesn't have."""
        names = [name for name in dir(type(self)) if name[-1] == "_" and name[0] != "_"]
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def _points(self, X: Any) -> Floats:
        return matrix_of(X, self._state.data, self.takes_gaps)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {', '.join(self.attributes())}>"


class Predictor(Result[Any]):
    @property
    def classes_(self) -> NDArray[Any]:
        data = self._state.data
        if data.task != "classification":
            raise AttributeError("A regression has no classes_.")
        classes: NDArray[Any] = data.classes[: data.class_count]
        return classes

    def predict(self, X: Any) -> NDArray[Any]:
        """`X` is in the prepared data's units, like `run.data.points`."""
        predicted: NDArray[Any] = self._state.predict(self._points(X))
        return self.classes_[predicted] if self._state.data.task == "classification" else predicted

    def score(self, X: Any, y: Any) -> float:
        """The accuracy for classes, and R² for numbers."""
        predicted, truth = self.predict(X), np.asarray(y).ravel()
        check_lengths(len(predicted), len(truth))
        if self._state.data.task == "classification":
            return float(np.mean(predicted == truth))
        return number_scores(truth.astype(np.float64), predicted)["r2"]


class ProbabilityPredictor(Predictor):
    @property
    def predict_proba(self) -> Callable[[Any], Floats]:
        """Gives a column for each of `classes_`. As in scikit-learn, a regression lacks it."""
        if self._state.data.task != "classification":
            raise AttributeError("A regression has no predict_proba.")
        return lambda X: self._state.probabilities(self._points(X))
