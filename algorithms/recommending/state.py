"""Where the recommender stands, and its arithmetic."""

from dataclasses import dataclass

import numpy as np

from algorithms.clustering.metrics import Metric
from algorithms.core.arrays import Floats, Ints, seal
from algorithms.core.dataset import Dataset
from algorithms.core.step import State

# A column of this name says how often each item has been played, and nothing about its content.
POPULARITY = "popularity"


def content_columns(data: Dataset) -> list[int]:
    return [column for column, name in enumerate(data.features) if name != POPULARITY]


def first_plays(data: Dataset) -> Floats:
    if POPULARITY not in data.features:
        return np.zeros(data.train_rows)
    return data.X[:, data.features.index(POPULARITY)]


def cosines(profiles: Floats, items: Floats) -> Floats:
    """A line for each profile. As in scikit-learn, all zeros have a cosine of 0 with anything."""
    unit = Metric("cosine").placed
    return np.asarray(unit(profiles) @ unit(items).T).clip(-1, 1)


def popularity(plays: Floats) -> Floats:
    """From 0 to 1, which the most played item has."""
    return plays / (plays.max() or 1)


def mixed(likeness: Floats, plays: Floats, weight: float) -> Floats:
    return (1 - weight) * likeness + weight * popularity(plays)


def best(scores: Floats, known: Ints, count: int) -> Ints:
    """The highest scores but for the `known` items. Of equal scores, the first comes first."""
    keys = -scores.round(12)
    keys[known] = np.inf
    count = min(count, len(keys) - len(known))
    contenders = np.flatnonzero(keys <= np.partition(keys, count - 1)[count - 1])
    return contenders[np.argsort(keys[contenders], kind="stable")[:count]]


@dataclass(frozen=True)
class Round:
    """What the whole audience was recommended."""

    total: int
    # How many of those recommendations were of the `hits` most recommended items.
    of_hits: int
    hits: int
    items: int

    @classmethod
    def of(cls, counts: Ints, hits: int) -> Round:
        items = int(np.count_nonzero(counts))
        return cls(int(counts.sum()), int(np.sort(counts)[-hits:].sum()), min(hits, items), items)

    @property
    def share(self) -> float:
        return self.of_hits / max(self.total, 1)


@dataclass(frozen=True, eq=False)
class RecommenderState(State):
    items: Floats
    liked: Ints
    weight: float
    plays: Floats
    profile: Floats | None = None
    # Of the items compared so far, which are the first ones.
    likeness: Floats | None = None
    recommended: Ints | None = None
    rounds: tuple[Round, ...] = ()
    # The plays that the last round added.
    gained: Ints | None = None

    def __post_init__(self) -> None:
        seal(self)

    @property
    def scores(self) -> Floats:
        assert self.likeness is not None
        return mixed(self.likeness, self.plays, self.weight)

    @property
    def ranks(self) -> Ints:
        """Each item's place on your list, from 1, or else 0."""
        ranks = np.zeros(len(self.items), dtype=np.intp)
        if self.recommended is not None:
            ranks[self.recommended] = np.arange(1, len(self.recommended) + 1)
        return ranks
