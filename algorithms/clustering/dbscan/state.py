"""Where DBSCAN stands. All steps share one record, and each knows how far into it they are."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from algorithms.clustering.dbscan.neighbours import Neighbours
from algorithms.core.arrays import Flags, Floats, Ints, read_only
from algorithms.core.memory import recent
from algorithms.core.step import ClusterState


class Status(IntEnum):
    UNVISITED = 0
    NOISE = 1
    QUEUED = 2
    BORDER = 3
    CORE = 4


class Queue:
    """Every point that has ever joined the queue, in order. It is only ever appended to."""

    def __init__(self, rows: int) -> None:
        self._order = np.zeros(rows, dtype=np.intp)
        self._place = np.full(rows, rows, dtype=np.intp)
        self._cluster = np.full(rows, -1, dtype=np.intp)
        self._free = np.ones(rows, dtype=bool)
        self.order: Ints = read_only(self._order)
        self.place: Ints = read_only(self._place)
        self.cluster: Ints = read_only(self._cluster)
        self.free: Flags = read_only(self._free)
        self.length = 0
        # Where each wave begins in `order`. A cluster's first point is a wave of its own.
        self.waves: list[int] = []

    def add(self, rows: Ints, cluster: int) -> None:
        if len(rows):
            places = np.arange(self.length, self.length + len(rows))
            self._order[places], self._place[rows] = rows, places
            self._cluster[rows], self._free[rows] = cluster, False
            self.waves.append(self.length)
            self.length += len(rows)


@dataclass(frozen=True, eq=False)
class Density:
    """What ε and min_samples make of the data."""

    neighbours: Neighbours
    eps: float
    min_samples: int
    k_distances: Floats
    is_core: Flags

    def around(self, row: int) -> Ints:
        return self.neighbours.around(self.neighbours.points[row], self.eps)


@dataclass(frozen=True, eq=False)
class DBSCANState(ClusterState):
    density: Density
    queue: Queue
    # Rows before `scanned` have been tried as a start. The first `joined` of the queue have a
    # cluster, and the first `examined` of those have had their own neighbours counted.
    scanned: int = 0
    examined: int = 0
    joined: int = 0
    clusters: int = 0
    # Inside a wave: those of `joined` that no point of the wave has reached yet.
    unreached: Ints = field(default_factory=lambda: NO_ROWS)

    @recent
    def status(self) -> Ints:
        rows, order = self.data.train_rows, self.queue.order
        status = np.zeros(rows, dtype=np.int8)
        status[: self.scanned] = Status.NOISE
        status[order[self.examined : self.joined]] = Status.QUEUED
        status[self.unreached] = self.unreached < self.scanned
        examined = order[: self.examined]
        status[examined] = Status.BORDER + self.density.is_core[examined]
        return status

    @recent
    def labels(self) -> Ints:
        return (self.queue.cluster + 1) * (self.status >= Status.QUEUED) - 1

    def count(self, status: Status) -> int:
        return int(np.count_nonzero(self.status == status))


NO_ROWS: Ints = read_only(np.empty(0, dtype=np.intp))
