"""The problem that SMO solves, in one form for classes and for numbers.

Each multiplier belongs to a row and has a sign. It is kept as β = sign × α, between `lower` and
`upper`, and all of them add up to 0. The model is f(x) = Σ β K(row, x) + b. A multiplier's *pull*
is its goal minus f without b: the bias that would put its row exactly on the margin.

For classes, a row has one multiplier, whose goal is its label, +1 or −1. For numbers it has two,
one for each wall of the tube.
"""

from functools import lru_cache

import numpy as np

from algorithms.core.arrays import Floats, first_highest, read_only
from algorithms.core.dataset import Dataset
from algorithms.svm.kernels import Kernel

KERNEL_CACHE_BYTES = 150_000_000


class Problem:
    def __init__(self, data: Dataset, kernel: Kernel, C: float, epsilon: float, tol: float) -> None:
        self.kernel, self.C, self.epsilon, self.tol = kernel, C, epsilon, tol
        self.rows = rows = data.train_rows
        self.is_regression = data.task == "regression"
        if self.is_regression:
            self.classes = (0, 0)
            signs = np.repeat([1.0, -1.0], rows)
            goals = np.tile(data.y, 2) - epsilon * signs
        else:
            self.classes = (int(data.y.min()), int(data.y.max()))
            goals = signs = np.where(data.y == self.classes[1], 1.0, -1.0)
        self.signs: Floats = read_only(signs)
        self.goals: Floats = read_only(goals)
        self.lower = read_only(np.where(signs > 0, 0.0, -C))
        self.upper = read_only(np.where(signs > 0, C, 0.0))
        self._points, self._squares = kernel.placed(data.X)
        self._diagonal = self._for_each_multiplier(
            kernel.of(self._squares, self._squares, self._squares)
        )
        # A pair of equal points has no curvature. A tiny one sends it to the edge of its box.
        self.flattest = 1e-12 * (float(np.abs(self._diagonal).max()) or 1.0)
        self.kernel_row = lru_cache(max(2, KERNEL_CACHE_BYTES // goals.nbytes))(self._kernel_row)

    def _for_each_multiplier(self, by_row: Floats) -> Floats:
        return np.concatenate([by_row, by_row]) if self.is_regression else by_row

    def _kernel_row(self, row: int) -> Floats:
        products = self._points @ self._points[row]
        return self._for_each_multiplier(
            self.kernel.of(products, self._squares[row], self._squares)
        )

    def curvatures(self, first: int) -> Floats:
        """η for each pair with `first`: their squared distance in the kernel's space."""
        apart = self._diagonal - 2 * self.kernel_row(first % self.rows)
        apart += self._diagonal[first]
        return np.maximum(apart, self.flattest, out=apart)

    @property
    def spread(self) -> float:
        """About the width of the data in the kernel's space: out to the farthest row, and back."""
        return float(np.sqrt(self.curvatures(int(self.curvatures(0).argmax())).max()))

    def start(self) -> Floats:
        return np.array([np.zeros(len(self.goals)), self.goals])

    def moved(self, values: Floats, first: int, second: int, step: float) -> Floats:
        """`values` (the βs, then the pulls) after `step` passes from one β to the other."""
        moved = values.copy()
        beta, pull = moved[0], moved[1]
        upper, lower = self.upper.item(first), self.lower.item(second)
        rising, falling = beta.item(first), beta.item(second)
        # A multiplier that reaches the edge of its box must land on it exactly.
        beta[first] = upper if step == upper - rising else rising + step
        beta[second] = lower if step == falling - lower else falling - step
        pull -= step * (self.kernel_row(first % self.rows) - self.kernel_row(second % self.rows))
        return moved


class Multipliers:
    """One moment of the optimisation, and what can be read from it."""

    def __init__(self, problem: Problem, values: Floats) -> None:
        self.problem, self.values = problem, values
        self.beta: Floats = values[0]
        self.pull: Floats = values[1]
        can_rise, can_fall = self.beta < problem.upper, self.beta > problem.lower
        self.free = can_rise & can_fall
        # The worst violator has the highest pull of those whose β may still rise.
        self.first = first_highest(np.where(can_rise, self.pull, -np.inf))
        self.gaps = np.where(can_fall, self.pull[self.first] - self.pull, -np.inf)
        self.violation = float(self.gaps[self.gaps.argmax()])
        self.free.setflags(write=False)
        self.gaps.setflags(write=False)

    def partner(self) -> tuple[int, float]:
        """The multiplier whose pair with the worst violator gains most, and that pair's η."""
        curvatures = self.problem.curvatures(self.first)
        gains = np.square(np.maximum(self.gaps, 0))
        gains /= curvatures
        second = first_highest(gains)
        return second, float(curvatures[second])

    def room(self, second: int) -> float:
        """How far the pair can move before one of them leaves its box."""
        problem, beta = self.problem, self.beta
        return float(
            min(problem.upper[self.first] - beta[self.first], beta[second] - problem.lower[second])
        )

    def bias(self) -> float:
        """The mean pull of the free support vectors. With none, the middle of what is allowed."""
        if free := np.count_nonzero(self.free):
            return float(self.pull.dot(self.free) / free)
        return float(self.pull[self.first] - self.violation / 2)

    def slacks(self, bias: float) -> Floats:
        """ξ: how far each row is past its margin, or its wall of the tube."""
        past = self.pull - bias
        past *= self.problem.signs
        return np.asarray(np.maximum(past, 0, out=past))

    def squared_norm(self) -> float:
        """‖w‖². The margin's width is 2 / ‖w‖."""
        return float(self.beta.dot(self.problem.goals - self.pull))
