"""Where k-means stands, and the arithmetic that moves it on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import TIE, Flags, Floats, Ints, blocks, group_means, read_only
from algorithms.core.memory import recent
from algorithms.core.step import ClusterState


def squared_distances(points: Floats, centre: Floats) -> Floats:
    distances = np.empty(len(points))
    for block in blocks(len(points), points.shape[1], cells=200_000):
        offsets = points[block] - centre
        np.einsum("ij,ij->i", offsets, offsets, out=distances[block])
    return distances


def nearest(points: Floats, centres: Floats) -> tuple[Ints, Floats]:
    """Each point's nearest centre, and its squared distance to that centre."""
    labels = np.empty(len(points), dtype=np.int16)
    numbers = np.arange(len(centres), dtype=np.int16)[:, None]
    for block in blocks(len(points), max(centres.shape), cells=100_000):
        running = in_the_running(points[block], centres)
        labels[block] = (running * numbers).max(axis=0)
        if np.count_nonzero(running) > running.shape[1]:
            rows = block.start + np.flatnonzero(running.sum(axis=0) > 1)
            distances = np.array([squared_distances(points[rows], centre) for centre in centres])
            labels[rows] = (distances * (1 - TIE) <= distances.min(axis=0)).argmax(axis=0)
    return labels, squared_distances_to_own(points, labels, centres)


def in_the_running(points: Floats, centres: Floats) -> Flags:
    """For each centre, the points that it may be nearest to. Most points have only one.

    ‖x − c‖² is ‖x‖² − 2x·c + ‖c‖², and the first term is the same for every centre. That leaves one
    matrix product, which is quick, but rounds too much to decide a close call.
    """
    scores = (-2 * centres) @ points.T
    scores += np.einsum("ij,ij->i", centres, centres)[:, None]
    largest = max(points.max(), -points.min(), np.abs(centres).max())
    return np.asarray(scores <= scores.min(axis=0) + 8 * TIE * points.shape[1] * largest**2)


def squared_distances_to_own(points: Floats, labels: Ints, centres: Floats) -> Floats:
    distances = np.empty(len(points))
    for block in blocks(len(points), points.shape[1], cells=60_000):
        offsets = centres.T.take(labels[block], axis=1)
        offsets -= points[block].T
        np.einsum("ji,ji->i", offsets, offsets, out=distances[block])
    return distances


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
    differs, examples = np.zeros(len(labels), dtype=bool), member[labels]
    for column in points.T:
        differs |= column != column[examples]
    return np.bincount(labels[differs], minlength=clusters) > 0


def with_refills(labels: Ints, taken: dict[int, int]) -> Ints:
    members = labels.copy()
    members[list(taken.values())] = list(taken)
    return members


def means(points: Floats, labels: Ints, centres: Floats) -> Floats:
    """The mean of each cluster. One with no members stays where it is."""
    found = group_means(points, labels, len(centres))
    return np.where(np.isnan(found), centres, found)


@dataclass(frozen=True, eq=False)
class KMeansState(ClusterState):
    centres: Floats
    assignment: Callable[[], Ints] | None = None
    inertia: float = float("nan")
    # The state that the last top-level step started from.
    before: KMeansState | None = None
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
