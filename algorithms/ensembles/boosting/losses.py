"""What boosting lowers. Scores have a line for each tree of a round, and a column for each row."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg
from algorithms.trees.criteria import EPSILON
from algorithms.trees.tree import Arrays


class Loss:
    label: ClassVar[Message]
    # Residuals that vary less than this are not worth a split.
    purity: ClassVar[float] = 0.0

    def start(self, y: NDArray[Any]) -> Floats:
        """The constant scores with the lowest loss."""
        raise NotImplementedError

    def residuals(self, y: NDArray[Any], scores: Floats) -> Floats:
        raise NotImplementedError

    def mean(self, y: NDArray[Any], scores: Floats) -> float:
        raise NotImplementedError

    def leaf_values(self, tree: Arrays, leaves: Ints, residuals: Floats) -> Floats:
        """What each of a tree's nodes adds, before the learning rate."""
        return tree.value

    def answers(self, scores: Floats) -> Any:
        return scores[0]


class SquaredLoss(Loss):
    label = msg("mean squared error")

    def start(self, y: NDArray[Any]) -> Floats:
        return np.array([y.mean()])

    def residuals(self, y: NDArray[Any], scores: Floats) -> Floats:
        return np.asarray(y - scores)

    def mean(self, y: NDArray[Any], scores: Floats) -> float:
        errors = y - scores[0]
        return float(errors.dot(errors)) / len(y)


class LogLoss(Loss):
    """For many classes: a score for each, and probabilities by softmax."""

    label = msg("log loss")
    purity = EPSILON

    def __init__(self, classes: int) -> None:
        self.classes = classes
        self.damping = (classes - 1) / classes

    def probabilities(self, scores: Floats) -> Floats:
        weights = np.exp(scores - scores.max(axis=0))
        return np.asarray(weights / weights.sum(axis=0))

    def start(self, y: NDArray[Any]) -> Floats:
        log_priors = np.log(np.bincount(y) / len(y))
        return np.asarray(log_priors - log_priors.mean())

    def residuals(self, y: NDArray[Any], scores: Floats) -> Floats:
        return np.asarray((y == np.arange(self.classes)[:, None]) - self.probabilities(scores))

    def mean(self, y: NDArray[Any], scores: Floats) -> float:
        shifted = scores - scores.max(axis=0)
        return float(np.mean(np.log(np.exp(shifted).sum(axis=0)) - shifted[y, np.arange(len(y))]))

    def newton_sums(self, nodes: int, leaves: Ints, residuals: Floats) -> tuple[Floats, Floats]:
        """For each node: Σ r, and Σ p(1 − p). A residual is 1 − p or −p, so it gives both."""
        sizes = np.abs(residuals)
        pull, curvature = (
            np.asarray(np.bincount(leaves, terms, nodes), dtype=np.float64)
            for terms in (residuals, sizes * (1 - sizes))
        )
        return pull, curvature

    def leaf_values(self, tree: Arrays, leaves: Ints, residuals: Floats) -> Floats:
        pull, curvature = self.newton_sums(len(tree.size), leaves, residuals)
        curvature[curvature < 1e-150 * tree.size] = np.inf
        return read_only(self.damping * pull / curvature)

    def answers(self, scores: Floats) -> Any:
        return scores.argmax(axis=0)


class TwoClassLoss(LogLoss):
    """One score does for two classes: the log-odds of the second."""

    label = msg("deviance (2 × log loss)")

    def __init__(self) -> None:
        self.classes, self.damping = 2, 1.0

    def probabilities(self, scores: Floats) -> Floats:
        return np.concatenate([sigmoid(-scores), sigmoid(scores)])

    def start(self, y: NDArray[Any]) -> Floats:
        return np.array([np.log(y.mean() / (1 - y.mean()))])

    def residuals(self, y: NDArray[Any], scores: Floats) -> Floats:
        return np.asarray(y - sigmoid(scores))

    def mean(self, y: NDArray[Any], scores: Floats) -> float:
        against = scores[0] * (1 - 2 * y)
        losses = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return 2 * float(np.add.reduce(losses)) / len(y)

    def answers(self, scores: Floats) -> Any:
        return (scores[0] >= 0).astype(np.intp)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-scores, 700))))


def loss_for(data: Dataset) -> Loss:
    if data.task == "regression":
        return SquaredLoss()
    return TwoClassLoss() if data.class_count == 2 else LogLoss(data.class_count)
