"""Where resampling stands: how often each training row is used, and the trees fitted so far."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Floats, Ints, seal
from algorithms.core.confusion import Confusion
from algorithms.core.dataset import Dataset
from algorithms.core.memory import recent
from algorithms.core.step import ModelState
from algorithms.trees.cart.state import TreeState


def class_sizes(data: Dataset) -> Ints:
    return np.bincount(data.y, minlength=data.class_count)


def wanted_sizes(sizes: Ints, method: str, ratio: float) -> Ints:
    """The least change that makes the smallest class `ratio` of the largest, rounding down."""
    if method == "down":
        return np.minimum(sizes, int(min(sizes.min() / ratio * (1 + TIE), sizes.max())))
    return np.maximum(sizes, int(sizes.max() * ratio * (1 + TIE)))


@dataclass(frozen=True, eq=False)
class Fit:
    tree: TreeState
    # For each of the data's own rows, test rows last.
    predicted: Ints

    def __post_init__(self) -> None:
        seal(self)


@dataclass(frozen=True, eq=False)
class ResamplingState(ModelState):
    method: str
    # The rows dropped or repeated so far, in the order drawn.
    drawn: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    # Before resampling, and then after.
    fits: tuple[Fit, ...] = ()

    def __post_init__(self) -> None:
        seal(self)

    @recent
    def weights(self) -> Ints:
        """How many times each training row is in the sample."""
        draws = np.bincount(self.drawn, minlength=self.data.train_rows)
        return 1 + draws if self.method == "up" else 1 - draws

    @property
    def sample(self) -> Ints:
        return np.arange(self.data.train_rows).repeat(self.weights)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.data.y, self.weights).astype(np.intp)

    @property
    def rare(self) -> int:
        """The class that had the fewest training rows. Between equals, the last."""
        return self.data.class_count - 1 - int(class_sizes(self.data)[::-1].argmin())

    @property
    def is_tested(self) -> bool:
        """Whether the test rows can judge, which takes some of the rare class among them."""
        return bool(np.any(self.data.targets[self.data.train_rows :] == self.rare))

    def confusion(self, fit: Fit) -> Confusion:
        """About the rare class, on rows that are never resampled."""
        count, rare = self.data.train_rows, self.rare
        rows = slice(count, None) if self.is_tested else slice(count)
        return Confusion.of(self.data.targets[rows] == rare, fit.predicted[rows] == rare)

    @property
    def can_predict(self) -> bool:
        return bool(self.fits)

    def predict(self, points: Floats) -> Any:
        return self.fits[-1].tree.predict(points)

    def predicted(self, rows: slice) -> Any:
        return self.fits[-1].predicted[rows]

    def probabilities(self, points: Floats) -> Floats:
        return self.fits[-1].tree.probabilities(points)
