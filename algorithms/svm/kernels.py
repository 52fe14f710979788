"""The four kernels: how alike two points are."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, blocks, middle_of, seal


@dataclass(frozen=True, eq=False)
class Kernel:
    name: str
    gamma: float
    degree: int
    coef0: float
    # Points are measured from here. Where that changes no result (linear, RBF) it is the data's
    # middle, so that a large offset doesn't swamp the products.
    origin: Floats

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def fit(
        cls, name: str, gamma: float | str, degree: int, coef0: float, points: Floats
    ) -> Kernel:
        features = points.shape[1]
        if isinstance(gamma, str):
            gamma = 1 / features if gamma == "auto" else 1 / (features * float(points.var()) or 1)
        origin = middle_of(points) if name in ("linear", "rbf") else np.zeros(features)
        return cls(name, gamma, degree, coef0, origin)

    def of(self, products: Floats, first_squares: Floats, second_squares: Floats) -> Floats:
        """From x·x′, and each point's own x·x."""
        if self.name == "linear":
            return products
        if self.name == "rbf":
            apart = -2 * products
            apart += first_squares
            apart += second_squares
            apart *= -self.gamma
            return np.exp(np.minimum(apart, 0, out=apart), out=apart)
        inner = self.gamma * products + self.coef0
        return np.tanh(inner) if self.name == "sigmoid" else power(inner, self.degree)

    def placed(self, points: Floats) -> tuple[Floats, Floats]:
        moved = points - self.origin
        return moved, np.einsum("ij,ij->i", moved, moved)

    def weighted_sum(self, supports: Floats, weights: Floats, points: Floats) -> Floats:
        """Σ weight × K(support, point), for each point, and for each column of `weights`."""
        (ours, our_squares), (theirs, their_squares) = self.placed(supports), self.placed(points)
        if self.name == "linear":
            return np.asarray(theirs @ (ours.T @ weights))
        total = np.zeros((len(points), *weights.shape[1:]))
        for block in blocks(len(points), len(supports), cells=50_000):
            total[block] = (
                self.of(theirs[block] @ ours.T, their_squares[block, None], our_squares) @ weights
            )
        return total

    def weighted_sum_on_grid(
        self,
        supports: Floats,
        weights: Floats,
        through: Floats,
        axes: tuple[int, int],
        xs: Floats,
        ys: Floats,
    ) -> Floats:
        """The same sum for a grid of points: `through`, with two features set to each x and y.

        On a grid, x·x′ and ‖x − x′‖² are a part from x plus a part from y. That makes the RBF
        kernel one matrix product, and the polynomial one a product for each of its terms.
        """
        ours, rest = supports - self.origin, np.delete(through - self.origin, axes)
        others = np.delete(ours, axes, axis=1)
        xs, ys = xs - self.origin[axes[0]], ys - self.origin[axes[1]]
        our_x, our_y = ours[:, axes[0]], ours[:, axes[1]]
        if self.name == "linear":
            plane = (ys * (weights @ our_y))[:, None] + xs * (weights @ our_x)
            return np.asarray(plane + weights @ others @ rest)
        if self.name == "rbf":
            weights = weights * self._bell(np.linalg.norm(others - rest, axis=1))
            by_y, by_x = self._bell(ys[:, None] - our_y), self._bell(our_x[:, None] - xs)
            return np.asarray((by_y * weights) @ by_x)
        from_x = self.gamma * our_x[:, None] * xs
        from_y = self.gamma * (ys[:, None] * our_y + others @ rest) + self.coef0
        if self.name == "sigmoid":
            return np.array([weights @ np.tanh(from_x + line[:, None]) for line in from_y])
        terms = (
            math.comb(self.degree, k)
            * (power(from_y, k) * weights)
            @ power(from_x, self.degree - k)
            for k in range(self.degree + 1)
        )
        return np.asarray(sum(terms))

    def _bell(self, offsets: Floats) -> Floats:
        # The floor keeps products of bells away from subnormal numbers, which are very slow.
        return np.exp(np.maximum(-self.gamma * offsets * offsets, -200))


def power(base: Floats, exponent: int) -> Floats:
    """By repeated multiplication, which is many times quicker than numpy's general power."""
    result = np.ones_like(base)
    for _ in range(exponent):
        result *= base
    return result
