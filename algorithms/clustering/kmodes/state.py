"""Where k-modes stands, and the counting that moves it on. A category is its index."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats, Ints, read_only, seal
from algorithms.core.dataset import Dataset
from algorithms.core.memory import recent
from algorithms.core.step import ClusterState


def codes_of(data: Dataset) -> Ints:
    """The training rows in small integers, which are much quicker to compare."""
    return data.remember("codes", None, lambda: read_only(data.X.astype(np.int16)))


def mismatches(rows: Ints | Floats, other: Ints | Floats) -> Ints:
    """In how many columns each row differs from the other."""
    return np.asarray((rows != other).sum(axis=1, dtype=np.int16))


def nearest(rows: Ints | Floats, modes: Ints) -> Generator[None, None, tuple[Ints, Ints]]:
    """Each row's nearest mode, and its mismatches with it. A tie goes to the lowest number."""
    labels, fewest = np.zeros(len(rows), dtype=np.int16), mismatches(rows, modes[0])
    for cluster in range(1, len(modes)):
        found = mismatches(rows, modes[cluster])
        labels += (found < fewest) * (cluster - labels)
        fewest = np.minimum(fewest, found)
        yield
    return labels, fewest


def votes(data: Dataset, feature: int, labels: Ints, clusters: int) -> Ints:
    """How many rows of each cluster (a line) have each category (a column)."""
    width = len(data.categories[feature])
    cells = labels.astype(np.intp) * width + codes_of(data)[:, feature]
    return np.bincount(cells, minlength=clusters * width).reshape(clusters, width)


def commonest(data: Dataset, labels: Ints, modes: Ints) -> Generator[None, None, tuple[Ints, int]]:
    """The new modes, and the mismatches left. A cluster with no rows keeps its mode."""
    updated, cost = modes.copy(), 0
    for feature in range(modes.shape[1]):
        counts = votes(data, feature, labels, len(modes))
        updated[:, feature] = np.where(counts.any(axis=1), counts.argmax(axis=1), modes[:, feature])
        cost += len(labels) - int(counts.max(axis=1).sum())
        yield
    return updated, cost


@dataclass(frozen=True, eq=False)
class KModesState(ClusterState):
    modes: Ints
    assignment: Callable[[], Ints] | None = None
    total: float = float("nan")
    # The state that the last top-level step started from.
    before: KModesState | None = None
    updates: int = 0

    def __post_init__(self) -> None:
        seal(self)

    @recent
    def labels(self) -> Ints:
        if self.assignment is None:
            return np.full(self.data.train_rows, -1, dtype=np.int16)
        return self.assignment()

    @property
    def cost(self) -> float:
        return self.total

    @property
    def previous(self) -> KModesState:
        assert self.before is not None
        return self.before

    def mode_in_words(self, cluster: int) -> list[str]:
        return [self.data.category(k, code) for k, code in enumerate(self.modes[cluster])]
