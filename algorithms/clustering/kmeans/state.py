"""Where k-means stands, and the arithmetic that moves it on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, blocks, group_means, read_only
from algorithms.core.memory import recent
from algorithms.core.step import ClusterState


def squared_distances(points: Floats, centre: Floats) -> Floats:
    offsets = points - centre
    return np.asarray(np.einsum("ij,ij->i", offsets, offsets))


def nearest(points: Floats, centres: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centre, and its squared distance to that centre."""
    labels = np.zeros(len(points), dtype=np.int16)
    lowest = np.full(len(points), np.inf)
    for block in blocks(len(points), points.shape[1], cells=60_000):
        for cluster, centre in enumerate(centres):
            distances = squared_distances(points[block], centre)
            closer = distances < lowest[block] * (1 - TIE)
            labels[block] += closer * (cluster - labels[block])
            np.minimum(lowest[block], distances, out=lowest[block])
    return labels, lowest


def refills(labels: Ints, distances: Floats, clusters: int, points: Floats) -> dict[int, int]:
    """Each empty cluster, and the row that it takes: the farthest that its own can spare."""
    sizes = np.bincount(labels, minlength=clusters)
    taken: dict[int, int] = {}
    for empty in np.flatnonzero(sizes == 0):
        spare = distances * ((sizes > 1) & has_variety(points, labels, clusters))[labels]
        spare[list(taken.values())] = 0
        if spare.max() > 0:
            taken[int(empty)] = row = int(spare.argmax())
            sizes[labels[row]] -= 1
    return taken


def has_variety(points: Floats, labels: Ints, clusters: int) -> Flags:
    """Which clusters hold different points. Distances can't tell, because a mean is rounded."""
    member = np.zeros(clusters, dtype=np.intp)
    member[labels] = np.arange(len(labels))
    differs = np.any(points != points[member[labels]], axis=1)
    return np.bincount(labels[differs], minlength=clusters) > 0


def with_refills(labels: Ints, taken: dict[int, int]) -> Ints:
    members = labels.copy()
    members[list(taken.values())] = list(taken)
    return members


def means(points: Floats, labels: Ints, centres: Floats) -> Floats:
    """The mean of each cluster. One with no members stays where it is."""
    found = group_means(points, labels, len(centres))
    return np.where(np.isnan(found), centres, found)


def total_squared_distance(points: Floats, labels: Ints, centres: Floats) -> float:
    members = labels.astype(np.intp)
    offsets = (column - own.take(members) for column, own in zip(points.T, centres.T, strict=True))
    return float(sum(np.square(offset, out=offset).sum() for offset in offsets))


@dataclass(frozen=True, eq=False)
class KMeansState(ClusterState):
    centres: Floats
    assignment: Callable[[], Ints] | None = None
    inertia: float = float("nan")
    # The state that the last top-level step started from.
    before: "KMeansState | None" = None
    moves: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "centres", read_only(self.centres))

    @recent
    def labels(self) -> Ints:
        if self.assignment is None:
            return np.full(self.data.train_rows, -1, dtype=np.int16)
        return self.assignment()

    @property
    def changed(self) -> Ints:
        """The rows that the last step took from one cluster to another."""
        if self.before is None or self.before.assignment is None:
            return np.empty(0, dtype=np.intp)
        return np.flatnonzero(self.labels != self.before.labels)

    @property
    def trails(self) -> Floats:
        """Every place that each centre has stood, oldest first: (places, centres, features)."""
        places, state = [self.centres], self.before
        while state is not None and state.centres.shape == self.centres.shape:
            if not np.array_equal(state.centres, places[-1]):
                places.append(state.centres)
            state = state.before
        return np.array(places[::-1])
