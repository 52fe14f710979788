"""The distances between clusters, kept up to date as they merge."""

from collections.abc import Callable, Generator

import numpy as np

from algorithms.clustering.metrics import Metric
from algorithms.core.arrays import Floats, blocks, first_lowest

# The Lance–Williams rules. Each gives the distance from a merged cluster to all the others, from:
# their distances to its two parts, the distance between the parts, and the three sizes.
Rule = Callable[[Floats, Floats, float, float, float, Floats], Floats]


def single(a: Floats, b: Floats, ab: float, n_a: float, n_b: float, n: Floats) -> Floats:
    return np.minimum(a, b)


def complete(a: Floats, b: Floats, ab: float, n_a: float, n_b: float, n: Floats) -> Floats:
    return np.maximum(a, b)


def average(a: Floats, b: Floats, ab: float, n_a: float, n_b: float, n: Floats) -> Floats:
    return (n_a * a + n_b * b) / (n_a + n_b)


def centroid(a: Floats, b: Floats, ab: float, n_a: float, n_b: float, n: Floats) -> Floats:
    squared = (n_a * a * a + n_b * b * b - n_a * n_b * ab * ab / (n_a + n_b)) / (n_a + n_b)
    return np.asarray(np.sqrt(np.maximum(squared, 0)))


def ward(a: Floats, b: Floats, ab: float, n_a: float, n_b: float, n: Floats) -> Floats:
    squared = ((n + n_a) * a * a + (n + n_b) * b * b - n * (ab * ab)) / (n + (n_a + n_b))
    return np.asarray(np.sqrt(squared))


RULES: dict[str, Rule] = {
    rule.__name__: rule for rule in (single, complete, average, centroid, ward)
}


class DistanceTable:
    """One triangle of the distance matrix. A cluster sits in the slot of its lowest row."""

    def __init__(self, rows: int, linkage: str) -> None:
        self._rule = RULES[linkage]
        self._rows = rows
        slots = np.arange(rows)
        # The distance between slots i < j is at _cells[_origin[i] + j].
        self._origin = slots * rows - slots * (slots + 1) // 2 - slots - 1
        self._cells = np.empty(rows * (rows - 1) // 2)
        self._live = slots
        self._sizes = np.ones(rows)
        # Infinite for a slot that has been merged away, so that adding it hides that slot.
        self._gone = np.zeros(rows)
        # No later slot is closer than this. After a merge it may be too low, until checked.
        self._at_least = np.full(rows, np.inf)

    def measure(self, points: Floats, metric: Metric) -> Generator[None, None, None]:
        for block in blocks(self._rows - 1, self._rows, cells=200_000):
            distances = metric.between(points[block], points[block.start :])
            for offset, slot in enumerate(range(block.start, block.stop)):
                later = distances[offset, offset + 1 :]
                self._later(slot)[:] = later
                self._at_least[slot] = later[later.argmin()]
            yield

    def closest_pair(self) -> tuple[int, int, float]:
        while True:
            first = first_lowest(self._at_least)
            later = self._later(first) + self._gone[first + 1 :]
            lowest = later[later.argmin()]
            if lowest <= self._at_least[first]:
                offset = first_lowest(later)
                return first, first + 1 + offset, float(later[offset])
            self._at_least[first] = lowest

    def merge(self, first: int, second: int, distance: float) -> None:
        """Merge slot `second` into slot `first`, and measure the new cluster against the rest."""
        live, sizes = self._live, self._sizes
        at_first, at_second = int(live.searchsorted(first)), int(live.searchsorted(second))
        self._live = live = np.concatenate([live[:at_second], live[at_second + 1 :]])
        others = np.concatenate([live[:at_first], live[at_first + 1 :]])
        to_first = self._cells_of(first, others, at_first)
        to_second = self._cells_of(second, others, at_second - 1)
        merged = self._rule(
            self._cells[to_first],
            self._cells[to_second],
            distance,
            sizes[first],
            sizes[second],
            sizes[others],
        )
        self._cells[to_first] = merged
        sizes[first] += sizes[second]
        self._gone[second] = self._at_least[second] = np.inf
        if self._rule is centroid:
            # Only a centroid can land closer to another cluster than both of its parts were.
            earlier = others[:at_first]
            self._at_least[earlier] = np.minimum(self._at_least[earlier], merged[:at_first])
        later = merged[at_first:]
        self._at_least[first] = later[later.argmin()] if len(later) else np.inf

    def _later(self, slot: int) -> Floats:
        origin = self._origin[slot]
        return self._cells[origin + slot + 1 : origin + self._rows]

    def _cells_of(self, slot: int, others: np.ndarray, earlier: int) -> np.ndarray:
        return np.concatenate(
            [self._origin[others[:earlier]] + slot, others[earlier:] + self._origin[slot]]
        )
