"""The values of K tried so far, and the two ways to judge between them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.clustering.kmeans.state import KMeansState, squared_distances
from algorithms.core.arrays import Floats, Ints, first_highest, first_lowest, seal
from algorithms.core.run import Run
from algorithms.core.scores import mean_silhouette
from algorithms.core.step import ClusterState

# A rule of thumb: at an elbow, the inertia drops this many times as far as at any later K. Points
# spread evenly along a line, which have no groups at all, already reach 5.4.
SHARP_BEND = 6


@dataclass(frozen=True, eq=False)
class Trial:
    """What k-means made of one K."""

    outcome: KMeansState
    run: Callable[[], Run]
    # Each row's, once they are worked out. One cluster has none.
    silhouettes: Floats | None = None

    def __post_init__(self) -> None:
        seal(self)

    @property
    def k(self) -> int:
        return len(self.outcome.centres)

    @property
    def silhouette(self) -> float:
        return float("nan") if self.silhouettes is None else mean_silhouette(self.silhouettes)


@dataclass(frozen=True, eq=False)
class ChooseKState(ClusterState):
    # From K = 1 up.
    trials: tuple[Trial, ...] = ()
    # The K whose clusters are on show.
    k: int = 0

    @property
    def trial(self) -> Trial:
        return self.trials[self.k - 1]

    @property
    def labels(self) -> Ints:
        if not self.trials:
            return np.full(self.data.train_rows, -1, dtype=np.int16)
        return self.trial.outcome.labels

    @property
    def inertias(self) -> Floats:
        return np.array([trial.outcome.inertia for trial in self.trials])

    @property
    def silhouettes(self) -> Floats:
        return np.array([trial.silhouette for trial in self.trials])


def highest_silhouette(silhouettes: Floats) -> int:
    """Its K. With only K = 1 to choose from, that is 1."""
    return 2 + first_highest(silhouettes[1:]) if len(silhouettes) > 1 else 1


@dataclass(frozen=True)
class Bend:
    k: int
    drop: float
    # The largest drop at any higher K.
    later_drop: float

    @property
    def sharpness(self) -> float:
        return self.drop / self.later_drop

    @property
    def is_elbow(self) -> bool:
        return self.sharpness >= SHARP_BEND


def sharpest_bend(inertias: Floats) -> Bend | None:
    """Where the drop in inertia levels off most. It takes a drop before and a drop after."""
    drops = -np.diff(inertias)
    bends = [
        Bend(index + 2, float(drop), float(drops[index + 1 :].max()))
        for index, drop in enumerate(drops[:-1])
        if drop > 0 and drops[index + 1 :].max() > 0
    ]
    return bends[first_highest(np.array([bend.sharpness for bend in bends]))] if bends else None


@dataclass(frozen=True, eq=False)
class Closeness:
    """What one row's silhouette is made of."""

    own: int
    # To every row.
    distances: Floats
    # Each cluster's rows, not counting this one, and their summed distances from it.
    counts: Ints
    totals: Floats

    @classmethod
    def of(cls, outcome: KMeansState, row: int) -> Closeness:
        points, labels, k = outcome.data.X, outcome.labels, len(outcome.centres)
        distances = np.sqrt(squared_distances(points, points[row]))
        counts = np.bincount(labels, minlength=k) - (np.arange(k) == labels[row])
        totals = np.bincount(labels, distances, k).astype(np.float64)
        return cls(int(labels[row]), distances, counts, totals)

    @property
    def is_alone(self) -> bool:
        return bool(self.counts[self.own] == 0)

    @property
    def means(self) -> Floats:
        """Infinite where there is no row to measure to."""
        return np.where(self.counts > 0, self.totals / np.maximum(self.counts, 1), np.inf)

    @property
    def neighbour(self) -> int:
        """The nearest other cluster."""
        return first_lowest(np.where(np.arange(len(self.counts)) == self.own, np.inf, self.means))

    @property
    def a(self) -> float:
        return float(self.means[self.own])

    @property
    def b(self) -> float:
        return float(self.means[self.neighbour])
