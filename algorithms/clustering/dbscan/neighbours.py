"""Who is within ε of whom. All neighbours are never listed: a huge ε would need n² of them."""

from collections.abc import Generator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from algorithms.clustering.metrics import Metric
from algorithms.core.arrays import Flags, Floats, Ints, blocks, read_only
from algorithms.core.dataset import Dataset

if TYPE_CHECKING:
    from scipy.spatial import KDTree

# Searches look a little too far, so that `Metric.within` alone decides at the very edge.
SLACK = 1 + 1e-9
# Up to this many points, asking around each is quicker than going through all the others.
FEW = 16


def _index(points: Floats) -> KDTree:
    from scipy.spatial import KDTree

    # With many features a tree rules out little, and large leaves waste less time on trying.
    leaf = 16 if points.shape[1] <= 8 else 256
    return KDTree(points, leafsize=leaf, balanced_tree=False, compact_nodes=False)


class Neighbours:
    """A search tree over the training rows. It doesn't depend on ε, so one serves every ε."""

    def __init__(self, data: Dataset, metric: Metric) -> None:
        self.metric = metric
        self.points = read_only(metric.placed(data.X))
        self._tree = _index(self.points)
        self._kth: tuple[int, Floats, Ints] | None = None

    def kth_nearest(self, k: int) -> Generator[None, None, tuple[Floats, Ints]]:
        """Each point's distance to its k-th nearest point, itself included, and which that is."""
        if self._kth is None or self._kth[0] != k:
            radii, rows = np.full(len(self.points), np.inf), np.arange(len(self.points))
            work = (k + 8) * self.points.shape[1] ** 2
            for block in blocks(len(rows) * (k <= len(rows)), work, cells=1_000_000):
                # In the tree's own order, one search finds the memory of the last still cached.
                asked = self._tree.indices[block]
                found = self._tree.query(self.points[asked], [k], p=self.metric.power)
                radii[asked], rows[asked] = np.ravel(found[0]), np.ravel(found[1])
                yield
            self._kth = (k, read_only(self.metric.from_radius(radii)), read_only(rows))
        return self._kth[1:]

    def around(self, point: Floats, eps: float) -> Ints:
        """The rows within ε of a placed point."""
        reach = self.metric.radius(eps) * SLACK
        near = np.array(self._tree.query_ball_point(point, reach, self.metric.power), dtype=np.intp)
        return np.asarray(np.sort(near[self.metric.within(self.points[near], point[None], eps)]))

    def reached(self, rows: Ints, free: Flags, eps: float) -> Ints:
        """The free rows that lie within ε of any of `rows`, in order."""
        if not len(rows):
            return rows
        sources, reach = self.points[rows], self.metric.radius(eps) * SLACK
        if len(rows) <= FEW:
            balls = np.asarray(self._tree.query_ball_point(sources, reach, self.metric.power))
            near = np.unique(np.fromiter(chain.from_iterable(balls), dtype=np.intp))
            near = near[free[near]]
        else:
            near = np.flatnonzero(free)
            for column, own in zip(self.points.T, sources.T, strict=True):
                values = column[near]
                near = near[(values >= own.min() - reach) & (values <= own.max() + reach)]
        if not len(near):
            return near
        candidates = self.points[near]
        _, closest = _index(sources).query(
            candidates, p=self.metric.power, distance_upper_bound=reach
        )
        closest = np.minimum(closest, len(rows) - 1)
        return near.compress(self.metric.within(candidates, sources[closest], eps))
