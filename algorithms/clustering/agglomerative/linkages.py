"""The distances between clusters, kept up to date as they merge."""

from collections.abc import Callable, Generator
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from algorithms.clustering.metrics import Metric
from algorithms.core.arrays import TIE, Floats, Ints, blocks, first_lowest, middle_of

# The linkages that look at pairs of points. Each rule gives the distance from a merged cluster to
# the others, from their distances to its two parts, and the parts' sizes.
RULES: dict[str, Callable[[Floats, Floats, float, float], Floats]] = {
    "single": lambda a, b, n_a, n_b: np.minimum(a, b),
    "complete": lambda a, b, n_a, n_b: np.maximum(a, b),
    "average": lambda a, b, n_a, n_b: (n_a * a + n_b * b) / (n_a + n_b),
}


def by_means(linkage: str, apart: Floats, size: float, sizes: Floats | Ints) -> Floats:
    """The other two linkages, from how far `apart` the means are. Ward's height is √(2Δ)."""
    if linkage == "centroid":
        return apart
    return np.asarray(apart * np.sqrt(sizes * (2 * size) / (sizes + size)))


def without[ArrayT: NDArray[Any]](values: ArrayT, place: int) -> ArrayT:
    """Closes the gap in place, which is quicker than making a new array."""
    flat, width = values.reshape(-1), values.size // len(values)
    flat[place * width : -width] = flat[(place + 1) * width :]
    return cast(ArrayT, values[:-1])


class Standing:
    """The clusters that are standing, in a line, in the order of their lowest rows."""

    def __init__(self, points: Floats, linkage: str, metric: Metric) -> None:
        self._points, self._linkage, self._metric = points, linkage, metric
        self.lowest_rows: Ints = np.arange(len(points))
        self._sizes: Floats = np.ones(len(points))
        # No later cluster is closer than this. After a merge it may be too low, until checked.
        self._at_least: Floats = np.full(len(points), np.inf)
        # By lowest row: the later cluster that was clearly the nearest, and its size back then.
        self._nearest: list[tuple[int, float] | None] = [None] * len(points)
        self._size_now = [1.0] * len(points)

    def measure(self) -> Generator[None]:
        points = self._points
        for block in blocks(len(points) - 1, points.size, cells=400_000):
            distances = self._metric.between(points[block], points[block.start :])
            for offset, place in enumerate(range(block.start, block.stop)):
                self._measured(place, distances[offset, offset + 1 :])
            yield

    def closest_pair(self) -> tuple[int, int, float]:
        """Their places in the line, and their distance."""
        while True:
            first = first_lowest(self._at_least)
            at_least, nearest = self._at_least.item(first), self._nearest[self.lowest_rows[first]]
            if nearest and self._size_now[nearest[0]] == nearest[1]:
                return first, int(self.lowest_rows.searchsorted(nearest[0])), at_least
            second, distance = self._note(first, self._to_later(first))
            if self._at_least[first] <= at_least:
                return first, second, distance

    def merge(self, first: int, second: int) -> None:
        """The merged cluster takes the first's place, and is measured against the rest."""
        self._sizes[first] += self._sizes[second]
        self._size_now[self.lowest_rows[first]] = self._sizes.item(first)
        self._size_now[self.lowest_rows[second]] = 0
        self.lowest_rows = without(self.lowest_rows, second)
        self._sizes = without(self._sizes, second)
        self._at_least = without(self._at_least, second)
        self._note(first, self._to_later(first))

    def _measured(self, place: int, later: Floats) -> None:
        self._note(place, later)

    def _note(self, place: int, later: Floats) -> tuple[int, float]:
        """Takes in a cluster's distances to the later ones, and gives the nearest."""
        if not len(later):
            self._at_least[place] = np.inf
            return place, np.inf
        self._at_least[place] = lowest = later.item(later.argmin())
        ties = (later <= lowest * (1 + TIE)).nonzero()[0]
        offset = ties.item(0)
        row = self.lowest_rows.item(place + 1 + offset)
        nearest = (row, self._size_now[row]) if len(ties) == 1 else None
        self._nearest[self.lowest_rows.item(place)] = nearest
        return place + 1 + offset, later.item(offset)

    def _to_later(self, place: int) -> Floats:
        raise NotImplementedError


class Means(Standing):
    """Centroid and Ward linkage need only each cluster's mean and size."""

    def __init__(self, points: Floats, linkage: str, metric: Metric) -> None:
        super().__init__(points, linkage, metric)
        self._means = near_zero(points)

    def merge(self, first: int, second: int) -> None:
        means, share = self._means, self._sizes[second] / (self._sizes[first] + self._sizes[second])
        means[first] += share * (means[second] - means[first])
        self._means = without(means, second)
        super().merge(first, second)
        if self._linkage == "centroid":
            # Only a centroid can land closer to another cluster than both of its parts were.
            earlier = self._distances(first, slice(first))
            for place in np.flatnonzero(earlier <= self._at_least[:first] * (1 + TIE)):
                self._at_least[place] = min(self._at_least[place], earlier[place])
                self._nearest[self.lowest_rows[place]] = None

    def _to_later(self, place: int) -> Floats:
        return self._distances(place, slice(place + 1, None))

    def _distances(self, place: int, others: slice) -> Floats:
        apart = self._metric.between(self._means[place : place + 1], self._means[others])[0]
        return by_means(self._linkage, apart, self._sizes.item(place), self._sizes[others])


def near_zero(points: Floats) -> Floats:
    """Moved so that a large offset doesn't swamp the differences between means."""
    return np.asarray(points - middle_of(points))


class DistanceTable(Standing):
    """The other linkages keep one triangle of the distance matrix."""

    def __init__(self, points: Floats, linkage: str, metric: Metric) -> None:
        super().__init__(points, linkage, metric)
        rows, count = self.lowest_rows, len(points)
        # The distance between the clusters with lowest rows i < j is at _cells[_origin[i] + j].
        self._origin: Ints = rows * count - rows * (rows + 1) // 2 - rows - 1
        self._cells: Floats = np.empty(count * (count - 1) // 2)

    def distances_from(self, place: int) -> Floats:
        """To every cluster in the line. The entry for itself means nothing."""
        return self._cells.take(self._cells_of(place))

    def merge(self, first: int, second: int) -> None:
        cells = self._cells_of(first)
        merged = RULES[self._linkage](
            self._cells.take(cells),
            self.distances_from(second),
            self._sizes.item(first),
            self._sizes.item(second),
        )
        self._cells[cells[:first]] = merged[:first]
        self._cells[cells[first + 1 :]] = merged[first + 1 :]
        super().merge(first, second)

    def _measured(self, place: int, later: Floats) -> None:
        start = self._origin.item(place) + place + 1
        self._cells[start : start + len(later)] = later
        super()._measured(place, later)

    def _to_later(self, place: int) -> Floats:
        rows = self.lowest_rows
        return np.asarray(self._cells.take(rows[place + 1 :] + self._origin[rows[place]]))

    def _cells_of(self, place: int) -> Ints:
        rows, own = self.lowest_rows, self.lowest_rows.item(place)
        cells: Ints = rows + self._origin[own]
        np.add(self._origin.take(rows[:place]), own, out=cells[:place])
        return cells
