"""Where an SVM stands: one machine after some updates, or the machines of many classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.memory import History, recent
from algorithms.core.step import ModelState
from algorithms.svm.problem import Multipliers, Problem

LANDMARK_EVERY = 64


class Move(NamedTuple):
    first: int
    second: int
    step: float


class Reading(NamedTuple):
    bias: float
    squared_norm: float
    slack: float
    dual: float
    supports: int

    @property
    def width(self) -> float:
        return 2 / math.sqrt(self.squared_norm) if self.squared_norm > 0 else math.nan


class Record:
    """Each move, and the reading after 0, 1, 2… of them. Both are only appended to."""

    def __init__(self, problem: Problem, budget: int) -> None:
        self.problem = problem
        self.moves: list[Move] = []
        self.readings: list[Reading] = []
        self.history = History(
            problem.start(),
            lambda values, number: problem.moved(values, *self.moves[number]),
            budget,
        )

    def read(self, now: Multipliers) -> Reading:
        bias, squared_norm = now.bias(), now.squared_norm()
        dual = float(now.beta.dot(self.problem.goals)) - squared_norm / 2
        slack = float(np.add.reduce(now.slacks(bias)))
        supports = int(np.count_nonzero(now.beta))
        self.readings.append(Reading(bias, squared_norm, slack, dual, supports))
        return self.readings[-1]


@dataclass(frozen=True, eq=False)
class MachineState(ModelState):
    record: Record
    updates: int = 0
    # Inside an update, the multipliers move before the bias follows.
    bias_lags: bool = False

    @property
    def problem(self) -> Problem:
        return self.record.problem

    @property
    def reading(self) -> Reading:
        return self.record.readings[self.updates]

    @property
    def bias(self) -> float:
        return self.record.readings[self.updates - self.bias_lags].bias

    @property
    def offset(self) -> float:
        """What measuring the linear kernel from the data's mean adds to the bias and the pulls.

        Captions take it off again, so that their numbers are those worked out on paper.
        """
        kernel, rows = self.problem.kernel, self.supports
        if kernel.name != "linear":
            return 0.0
        return float(self.weights[rows] @ (self.data.X[rows] - kernel.origin) @ kernel.origin)

    @property
    def intercept(self) -> float:
        """The bias as a textbook has it, and as scikit-learn's `intercept_`."""
        return self.bias - self.offset

    @recent
    def requests(self) -> Floats:
        """For each multiplier, the intercept that would put its row right on the margin."""
        return self.multipliers.pull - self.offset

    @property
    def can_predict(self) -> bool:
        # The first violation between classes is 2, so a larger tolerance ends the run at once.
        return self.updates > 0 or self.problem.is_regression or self.problem.tol > 2

    @recent
    def multipliers(self) -> Multipliers:
        return Multipliers(self.problem, self.record.history.after(self.updates))

    @recent
    def weights(self) -> Floats:
        """Each training row's β. Its size is the row's α."""
        return np.asarray(self.multipliers.beta.reshape(-1, self.problem.rows).sum(axis=0))

    @property
    def supports(self) -> Ints:
        return np.flatnonzero(self.weights)

    @recent
    def slacks(self) -> Floats:
        return np.asarray(
            self.multipliers.slacks(self.bias).reshape(-1, self.problem.rows).sum(axis=0)
        )

    @recent
    def training_values(self) -> Floats:
        """f at each training row."""
        return (self.problem.goals - self.multipliers.pull)[: self.problem.rows] + self.bias

    @recent
    def test_values(self) -> Floats:
        """f at each test row: as at an earlier landmark, plus what the few βs since have added."""
        landmark = self.updates - self.updates % LANDMARK_EVERY
        weights, sums = self.data.remember(
            "landmark", (self.record, landmark), lambda: self._landmark(landmark)
        )
        return sums + self._sum(self.weights - weights, self._test_points) + self.bias

    def _landmark(self, updates: int) -> tuple[Floats, Floats]:
        weights = MachineState(self.data, self.record, updates).weights
        return weights, self._sum(weights, self._test_points)

    @property
    def _test_points(self) -> Floats:
        return self.data.points[self.data.train_rows :]

    def _sum(self, weights: Floats, points: Floats) -> Floats:
        rows = np.flatnonzero(weights)
        return self.problem.kernel.weighted_sum(self.data.X[rows], weights[rows], points)

    def values(self, points: Floats) -> Floats:
        return self._sum(self.weights, points) + self.bias

    def answers(self, values: Floats) -> Any:
        if self.problem.is_regression:
            return values
        return np.where(values >= 0, self.problem.classes[1], self.problem.classes[0])

    def predict(self, points: Floats) -> Any:
        return self.answers(self.values(points))

    def predicted(self, rows: slice) -> Any:
        if rows == slice(self.data.train_rows):
            return self.answers(self.training_values)
        if rows == slice(self.data.train_rows, None):
            return self.answers(self.test_values)
        return super().predicted(rows)


class Machine(NamedTuple):
    """A finished machine for two classes, and where its rows are among all the training rows."""

    state: MachineState
    rows: Ints


@dataclass(frozen=True, eq=False)
class VotingState(ModelState):
    machines: tuple[Machine, ...] = ()

    @property
    def can_predict(self) -> bool:
        return bool(self.machines)

    @recent
    def weights(self) -> Floats:
        """Each training row's largest α, over the machines."""
        largest = np.zeros(self.data.train_rows)
        for state, rows in self.machines:
            largest[rows] = np.maximum(largest[rows], np.abs(state.weights))
        return largest

    @property
    def supports(self) -> Ints:
        return np.flatnonzero(self.weights)

    def tally(self, values: list[Floats]) -> tuple[Floats, Floats]:
        """From each machine's f: every class's votes, and the sum of the fs in its favour."""
        votes, confidence = np.zeros((2, self.data.class_count, *values[0].shape))
        for (state, _), value in zip(self.machines, values, strict=True):
            first, second = state.problem.classes
            votes[first] += value < 0
            votes[second] += value >= 0
            confidence[first] -= value
            confidence[second] += value
        return votes, confidence

    def values(self, machines: Sequence[Machine], points: Floats) -> list[Floats]:
        """Each machine's f. They share their support vectors, so the kernel is worked out once."""
        weights = np.zeros((self.data.train_rows, len(machines)))
        for own, (state, rows) in zip(weights.T, machines, strict=True):
            own[rows] = state.weights
        held, kernel = weights.any(axis=1), machines[0].state.problem.kernel
        sums = kernel.weighted_sum(self.data.X[held], weights[held], points)
        return [own + state.bias for own, (state, _) in zip(sums.T, machines, strict=True)]

    def ballots(self, points: Floats) -> tuple[Floats, Floats]:
        return self.tally(self.values(self.machines, points))

    def predict(self, points: Floats) -> Any:
        return self.ballots(points)[0].argmax(axis=0)

    def predicted(self, rows: slice) -> Any:
        # Later steps have the same machines and more, so each one's values are worked out once.
        first = self.machines[0].state
        known: dict[MachineState, Floats] = self.data.remember("votes", first, dict)
        if new := [machine for machine in self.machines if machine.state not in known]:
            values = self.values(new, self.data.points)
            known.update(zip((state for state, _ in new), values, strict=True))
        return self.tally([known[state][rows] for state, _ in self.machines])[0].argmax(axis=0)
