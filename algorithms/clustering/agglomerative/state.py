"""Where the merging stands. All steps share one list of merges, and each knows its length."""

import heapq
from dataclasses import dataclass

import numpy as np

from algorithms.clustering.agglomerative.linkages import DistanceTable, near_zero
from algorithms.clustering.metrics import Metric
from algorithms.core.arrays import TIE, Floats, Ints, group_means, read_only, roots
from algorithms.core.dataset import Dataset
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg
from algorithms.core.step import ClusterState

# A step finds its ties and runners-up in the merges that follow it. The loop stays this far ahead
# of its steps, so that a step reads the same during the run as after it.
LOOKAHEAD = 16
# A step measures a cluster again from its points. Where that would take more than this many, the
# loop's own distances are kept instead, and count as a quarter as many from then on.
MOST_REMEASURED = 32


class Merges:
    """As in scipy, rows are clusters 0 to n − 1, and merge t makes cluster n + t."""

    def __init__(self, data: Dataset, linkage: str, metric: Metric) -> None:
        rows = self.rows = data.train_rows
        self.linkage, self.metric = linkage, metric
        self.points = read_only(metric.placed(data.X))
        self._matrix = np.zeros((rows - 1, 4))
        self._parent = np.full(2 * rows - 1, 2 * rows)
        self.matrix: Floats = read_only(self._matrix)
        self.parent: Ints = read_only(self._parent)
        self.count = 0
        self._cost = [1] * rows
        # For some clusters: a row of each cluster that stood when it was made, and its distance.
        self._kept: dict[int, tuple[Ints, Floats]] = {}

    def add(self, first: int, second: int, height: float) -> int:
        last = self.height(self.count - 1) if self.count else 0.0
        if last * (1 - TIE) <= height < last:  # a tie must not look like an inversion
            height = last
        made = self.rows + self.count
        size = self.size(first) + self.size(second)
        self._matrix[self.count] = min(first, second), max(first, second), height, size
        self._parent[first] = self._parent[second] = made
        self._cost.append(self._cost[first] + self._cost[second])
        self.count += 1
        return made

    def keep_if_costly(self, table: DistanceTable, place: int) -> None:
        """For the newest cluster, which stands at this place in the table."""
        if self._cost[-1] > MOST_REMEASURED and len(table.lowest_rows) > 1:
            self._cost[-1] = MOST_REMEASURED // 4
            kept = table.lowest_rows.astype(np.int32), table.distances_from(place)
            self._kept[len(self._cost) - 1] = kept

    def pieces(self, cluster: int) -> tuple[list[int], list[int]]:
        """A cluster taken apart into those whose distances were kept, and loose rows."""
        kept, loose, waiting = [], [], [cluster]
        for part in waiting:
            if part < self.rows:
                loose.append(part)
            elif part in self._kept:
                kept.append(part)
            else:
                waiting += self.parts(part - self.rows)
        return kept, loose

    def kept_distances(self, cluster: int) -> Floats:
        """From a cluster, as it was made, to the cluster that then held each row."""
        rows, distances = self._kept[cluster]
        owners = self.owners(cluster - self.rows + 1)[: self.rows]
        by_owner = np.empty(cluster + 1)
        by_owner[owners[rows]] = distances
        return by_owner.take(owners)

    def parts(self, merge: int) -> tuple[int, int]:
        return int(self._matrix[merge, 0]), int(self._matrix[merge, 1])

    def height(self, merge: int) -> float:
        return float(self._matrix[merge, 2])

    def size(self, cluster: int) -> int:
        return 1 if cluster < self.rows else int(self._matrix[cluster - self.rows, 3])

    def owners(self, merged: int) -> Ints:
        """For each cluster made so far, the one that holds it after this many merges."""
        known = self.rows + merged
        return roots(np.where(self._parent[:known] < known, self._parent[:known], np.arange(known)))

    def top(self, count: int) -> list[int]:
        """The last `count` clusters standing, in the order that scikit-learn numbers them."""
        latest_first = [-(2 * self.rows - 2)]
        for _ in range(count - 1):
            first, second = self.parts(-latest_first[0] - self.rows)
            heapq.heappush(latest_first, -first)
            heapq.heappushpop(latest_first, -second)
        return [-cluster for cluster in latest_first]


@dataclass(frozen=True, eq=False)
class AgglomerativeState(ClusterState):
    merges: Merges
    merged: int = 0
    is_cut: bool = False

    @recent
    def owners(self) -> Ints:
        """The cluster that holds each row, by its number in the linkage matrix."""
        return self.merges.owners(self.merged)[: self.merges.rows]

    @recent
    def clusters(self) -> Ints:
        """The clusters that are standing, in the order of their labels."""
        if self.is_cut:
            return np.array(self.merges.top(self.merges.rows - self.merged))
        known = self.merges.rows + self.merged
        return np.flatnonzero(self.merges.parent[:known] >= known)

    @recent
    def labels(self) -> Ints:
        label_of = np.zeros(2 * self.merges.rows, dtype=np.intp)
        label_of[self.clusters] = np.arange(len(self.clusters))
        return label_of[self.owners]

    @recent
    def means(self) -> Floats:
        """Of `clusters`. Only their differences are true: all are shifted alike."""
        return group_means(near_zero(self.merges.points), self.labels, len(self.clusters))

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.owners == cluster)

    def name(self, cluster: int) -> Message | str:
        """A standing cluster's name: its letters on small data, else a row or its number."""
        if self.data.lettered:
            return "".join(sorted(self.data.letter(row) for row in self.members(cluster)))
        if cluster < self.merges.rows:
            return self.data.name(cluster)
        size = self.merges.size(cluster)
        return msg("group {number} ({size} rows)", number=str(cluster), size=size)
