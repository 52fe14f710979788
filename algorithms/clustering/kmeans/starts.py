"""The three ways to place the first centres."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.clustering.kmeans.state import nearest, squared_distances
from algorithms.core.arrays import Floats, Ints, group_means, seal


@dataclass(frozen=True, eq=False)
class Placement:
    method: str
    centres: Floats
    # The rows picked as centres, or each row's random cluster, where the method has them.
    rows: Ints | None = None
    partition: Ints | None = None

    def __post_init__(self) -> None:
        seal(self)


def place(points: Floats, count: int, init: object, random: np.random.Generator) -> Placement:
    if init == "random":
        rows: Ints = random.choice(len(points), count, replace=False)
        return Placement("random", points[rows], rows=rows)
    if init == "k-means++":
        rows = spread_out(points, count, random)
        return Placement("k-means++", points[rows], rows=rows)
    if init == "random-partition":
        labels = random.integers(count, size=len(points), dtype=np.int16)
        labels[random.choice(len(points), count, replace=False)] = np.arange(count)
        return Placement("random-partition", group_means(points, labels, count), partition=labels)
    return Placement("given", np.array(init, dtype=np.float64))


def spread_out(points: Floats, count: int, random: np.random.Generator) -> Ints:
    """k-means++, with scikit-learn's refinement: draw a few candidates, and keep the best."""
    rows = [int(random.integers(len(points)))]
    distances = squared_distances(points, points[rows[0]])
    while len(rows) < count:
        drawn = random.choice(len(points), candidate_count(count), p=chances(distances))
        outcomes = [np.minimum(distances, squared_distances(points, points[row])) for row in drawn]
        best = int(np.argmin([outcome.sum() for outcome in outcomes]))
        rows.append(int(drawn[best]))
        distances = outcomes[best]
    return np.array(rows)


def candidate_count(clusters: int) -> int:
    return 2 + int(math.log(clusters))


def chances(distances: Floats) -> Floats:
    total = distances.sum()
    return distances / total if 0 < total < np.inf else np.full(len(distances), 1 / len(distances))


def chances_after(points: Floats, centres: Floats) -> Floats:
    return chances(nearest(points, centres)[1] if len(centres) else np.zeros(len(points)))
