"""The four ways to measure the distance between two rows."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.formula import formula, operand, series, squared_differences, tex
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import Choice


@dataclass(frozen=True)
class Metric:
    """Every one of them is a sum of |differences|^power, between suitably placed points.

    For rows of length 1, the cosine distance is half the squared Euclidean distance, and the
    correlation distance is the cosine distance of rows that have had their own mean taken off.
    """

    name: str

    @property
    def power(self) -> int:
        return 1 if self.name == "manhattan" else 2

    @property
    def by_angle(self) -> bool:
        return self.name in ("cosine", "correlation")

    def placed(self, points: Floats) -> Floats:
        if self.name == "correlation":
            points = points - points.mean(axis=1, keepdims=True)
        if self.by_angle:
            lengths = np.linalg.norm(points, axis=1, keepdims=True)
            points = points / np.where(lengths > 0, lengths, 1)
        return np.ascontiguousarray(points)

    def between(self, first: Floats, second: Floats) -> Floats:
        """The distance from each of the `first` placed points to each of the `second`."""
        from scipy.spatial.distance import cdist

        if self.by_angle:
            return np.asarray(cdist(first, second, "sqeuclidean") / 2)
        return np.asarray(cdist(first, second, "cityblock" if self.power == 1 else "euclidean"))

    def radius(self, distance: float) -> float:
        """How far apart two placed points are, in the p-norm, when they are at this distance."""
        return float(np.sqrt(2 * distance)) if self.by_angle else distance

    def from_radius(self, radius: Floats) -> Floats:
        return radius**2 / 2 if self.by_angle else radius

    def within(self, first: Floats, second: Floats, distance: float) -> np.ndarray:
        """Row by row. Summed in scikit-learn's order, so that points right at the edge agree."""
        total = sum(np.abs(offset) ** self.power for offset in (first - second).T)
        return np.asarray(total <= self.radius(distance) ** self.power)

    def working(self, first: Floats, second: Floats, distance: float) -> str:
        """The arithmetic of one distance between two rows, as LaTeX."""
        if self.name == "euclidean":
            return formula(
                r"\sqrt{$terms}=$d", terms=squared_differences(first, second), d=distance
            )
        if self.name == "manhattan":
            terms = (f"|{tex(a)}-{operand(b)}|" for a, b in zip(first, second, strict=True))
            return formula("$terms=$d", terms=series(terms), d=distance)
        symbol = r"\cos\,\theta" if self.name == "cosine" else "r"
        # A likeness close to 1 needs more digits, or the line would read 1 − 1 = 0.0002.
        digits = 3 - int(np.log10(np.clip(distance, 1e-9, 1)))
        like = operand(1 - distance, digits)
        return formula("1-$symbol=1-$like=$d", symbol=symbol, like=like, d=distance)

    def check(self, data: Dataset) -> None:
        if self.name == "correlation":
            for row in np.flatnonzero(np.ptp(data.X, axis=1) == 0)[:1]:
                raise InputError(
                    msg(
                        "Row {row} has the same value in every feature, so its correlation with "
                        "other rows is undefined. Choose another metric, or more features.",
                        row=str(data.source_rows[row]),
                    )
                )
        if self.name == "cosine":
            for row in np.flatnonzero(~data.X.any(axis=1))[:1]:
                raise InputError(
                    msg(
                        "Row {row} is all zeros, so it has no direction for the cosine metric. "
                        "Choose another metric.",
                        row=str(data.source_rows[row]),
                    )
                )


METRIC = Choice(
    "metric",
    msg("Distance"),
    msg(
        "A straight line, a walk along the axes, or how unlike two rows are in shape or direction."
    ),
    default="euclidean",
    options={
        "euclidean": msg("Euclidean"),
        "manhattan": msg("Manhattan"),
        "correlation": msg("correlation"),
        "cosine": msg("cosine"),
    },
)
