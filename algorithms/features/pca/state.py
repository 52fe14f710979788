"""Where PCA stands, and the arithmetic of an axis that turns."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import TIE, Floats, seal
from algorithms.core.step import TransformState
from algorithms.core.transforms import NO_SPREAD, Components


@dataclass(frozen=True, eq=False)
class Covariance:
    """The matrix C, held as a root R with RᵀR = C. No question to it goes through the rows."""

    root: Floats

    def __post_init__(self) -> None:
        seal(self)

    @property
    def variances(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->j", self.root, self.root))

    @property
    def total(self) -> float:
        return float(self.variances.sum())

    def of(self, feature: int) -> Floats:
        """One line of the matrix. What is only rounding is 0."""
        line, spreads = self.root[:, feature] @ self.root, np.sqrt(self.variances)
        return np.asarray(np.where(np.abs(line) > TIE * spreads[feature] * spreads, line, 0))

    def times(self, axis: Floats) -> Floats:
        return np.asarray(self.root.T @ (self.root @ axis))

    def along(self, axes: Floats) -> Floats:
        """For each axis u, the variance of the points' shadows on it: uᵀCu."""
        variances = np.square(axes @ self.root.T).sum(axis=-1)
        return np.asarray(np.where(variances > NO_SPREAD**2 * self.total, variances, 0))


@dataclass(frozen=True, eq=False)
class Turn:
    """Half a turn of an axis, at right angles to the components before it.

    It starts along a feature. Where more than two directions are free, it turns in the one plane
    that holds both that start and the best axis.
    """

    feature: int
    start: Floats
    quarter_turned: Floats
    best_angle: float

    @classmethod
    def towards(cls, best: Floats, earlier: Floats) -> Turn:
        feature, start = free_direction(earlier)
        taken = np.vstack([earlier, start])
        across: Floats = best - (best @ start) * start
        if np.linalg.norm(across) < 1e-7:
            across = free_direction(taken)[1]
        across = across / np.linalg.norm(across) * np.sign(across[np.abs(across).argmax()])
        return cls(feature, start, across, angle_of(float(best @ start), float(best @ across)))

    def axis(self, angle: float | Floats) -> Floats:
        radians = np.expand_dims(np.radians(angle), -1)
        return clean(np.cos(radians) * self.start + np.sin(radians) * self.quarter_turned)


def free_direction(taken: Floats) -> tuple[int, Floats]:
    """The first feature of which the `taken` axes leave a good part, and that part's direction."""
    left = 1 - np.square(taken).sum(axis=0)
    feature = int(np.argmax(left >= left.max() / 2))
    direction = -taken[:, feature] @ taken
    direction[feature] += 1
    return feature, direction / np.linalg.norm(direction)


def angle_of(along: float, across: float) -> float:
    """In degrees from 0 to below 180, since an axis is the same line after half a turn."""
    return round(math.degrees(math.atan2(across, along)), 9) % 180


def clean(values: Floats, scale: float | Floats = 1.0) -> Floats:
    """For showing: cos 90° is 0, not 6e-17."""
    return np.where(np.abs(values) > TIE * scale, values, 0)


@dataclass(frozen=True, eq=False)
class PCAState(TransformState):
    mean: Floats | None = None
    covariance: Covariance | None = None
    # Every component that the data has. The run shows them one at a time.
    solution: Components | None = None
    # How many axes have come to rest, and onto how many the points have been projected.
    found: int = 0
    projected: int = 0

    def __post_init__(self) -> None:
        seal(self)

    @property
    def every(self) -> Components:
        assert self.solution is not None
        return self.solution

    @property
    def matrix(self) -> Covariance:
        assert self.covariance is not None
        return self.covariance

    @property
    def kept(self) -> Components:
        return self.every.first(self.projected)

    @property
    def share_kept(self) -> float:
        return float(self.kept.variance_shares.sum()) if self.projected else 0.0

    @property
    def new_columns(self) -> tuple[str, ...]:
        return self.kept.names if self.projected else ()

    def transform(self, points: Floats) -> Floats:
        return self.kept.transform(points) if self.projected else points[:, :0]

    def rebuilt(self, coordinates: Floats) -> Floats:
        """The points that these coordinates stand for, in the data's own features."""
        return np.asarray(self.every.mean + coordinates @ self.kept.axes)

    def can_turn(self, component: int) -> bool:
        return component < len(self.data.features) - 1

    def turn(self, component: int) -> Turn:
        return Turn.towards(self.every.axes[component], self.every.axes[:component])
