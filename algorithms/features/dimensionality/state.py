"""The columns, real and useless, and what has been measured and clustered on them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints, evenly_spaced, first_highest, first_lowest, seal
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Text, msg
from algorithms.core.scores import confusion_matrix
from algorithms.core.step import ClusterState

# Past this many pairs, distances are measured from some rows only, to all the others.
MOST_PAIRS = 500_000
# The histogram's bins, in units of the mean distance. The last also takes all that lie beyond.
BIN_WIDTH, BINS = 0.05, 50


def with_useless(points: Floats, count: int, seed: int) -> Floats:
    """Adds columns of Gaussian noise. Each varies as much as the average real column does."""
    spread = np.sqrt(points.var(axis=0).mean()) if np.ptp(points, axis=0).any() else 1.0
    # A stream of its own: the scene's seed may have made the points as well.
    noise = np.random.default_rng([seed, 1, 1]).normal(0, spread, (count, len(points)))
    return np.vstack([points.T, noise]).T


def measured_rows(count: int) -> Ints:
    return evenly_spaced(count, MOST_PAIRS // count)


def others_of(rows: Ints, count: int) -> Ints:
    """For each of `rows`, every row but itself."""
    places = np.arange(count - 1)
    return np.asarray(places + (places >= rows[:, None]))


def contrast_of(nearest: float, farthest: float) -> float:
    """How much farther the farthest is than the nearest, as a multiple of the nearest."""
    if nearest == 0:
        return float("inf") if farthest else 0.0
    return (farthest - nearest) / nearest


def histogram(distances: Floats, mean: float) -> Floats:
    bins = (distances.ravel() / (mean or 1) / BIN_WIDTH).astype(np.intp).clip(max=BINS - 1)
    return np.bincount(bins, minlength=BINS) / distances.size


def renamed(labels: Ints, first: Ints, clusters: int) -> Ints:
    """Gives each cluster the number of one of the `first`, the largest overlaps choosing first."""
    overlaps = confusion_matrix(labels, first, (clusters, clusters))
    names = np.empty(clusters, dtype=np.int16)
    for _ in range(clusters):
        new, old = divmod(int(overlaps.argmax()), clusters)
        names[new] = old
        overlaps[new, :] = overlaps[:, old] = -1
    return names[labels]


class Neighbours(NamedTuple):
    nearest_row: int
    farthest_row: int
    nearest: float
    farthest: float


@dataclass(frozen=True, eq=False)
class Clustering:
    columns: tuple[int, ...]
    labels: Ints

    def __post_init__(self) -> None:
        seal(self)


@dataclass(frozen=True, eq=False)
class DimensionsState(ClusterState):
    # The data's own columns, and then the useless ones.
    columns: Floats
    # For 1, 2, 3… dimensions: the mean distance from a point to its nearest, and to its farthest.
    extremes: Floats
    # The share of the distances in each bin.
    shares: Floats | None = None
    mean_distance: float = 0.0
    # The first is on the real columns alone.
    clusterings: tuple[Clustering, ...] = ()
    column_scores: Floats = field(default_factory=lambda: np.empty(0))

    def __post_init__(self) -> None:
        seal(self)

    @property
    def real(self) -> int:
        return len(self.data.features)

    @property
    def dimensions(self) -> int:
        return len(self.extremes)

    @property
    def contrasts(self) -> Floats:
        return np.array([contrast_of(*pair) for pair in self.extremes.tolist()])

    @property
    def labels(self) -> Ints:
        if not self.clusterings:
            return np.full(self.data.train_rows, -1, dtype=np.int16)
        return self.clusterings[-1].labels

    def strays(self, index: int = -1) -> Ints:
        """The rows that a clustering puts elsewhere than the first one did."""
        return np.flatnonzero(self.clusterings[index].labels != self.clusterings[0].labels)

    @property
    def best_columns(self) -> tuple[int, ...]:
        """As many as the data has of its own."""
        ranked = np.argsort(-self.column_scores.round(12), kind="stable")
        return tuple(sorted(ranked[: self.real].tolist()))

    def column_name(self, column: int) -> Text:
        if column < self.real:
            return self.data.features[column]
        return msg("noise {n}", n=column - self.real + 1)

    def neighbours(self, row: int) -> Neighbours:
        [others] = others_of(np.array([row]), len(self.columns))
        offsets = self.columns[:, : self.dimensions] - self.columns[row, : self.dimensions]
        distances = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))[others]
        ends = [first_lowest(distances), first_highest(distances)]
        return Neighbours(*others[ends].tolist(), *distances[ends].tolist())


def only(data: Dataset, columns: Floats) -> Dataset:
    """The training rows with other columns, for k-means to run on."""
    names = tuple(map(str, range(columns.shape[1])))
    return Dataset(columns, names, data.source_rows[: data.train_rows], data.train_rows)
