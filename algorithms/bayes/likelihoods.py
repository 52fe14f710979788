"""P(value | class) for one feature. The four variants differ in this alone."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.core.arrays import Floats, Ints, blocks, read_only, seal
from algorithms.core.dataset import Dataset

# In standard deviations. Any farther from a bell's mean, and sums of squares would overflow.
FARTHEST = 1e150
# The index of a category that the data never had.
UNSEEN = -1


@dataclass(frozen=True, eq=False)
class Bells:
    """Gaussian: a normal curve for each class."""

    means: Floats
    variances: Floats

    def __post_init__(self) -> None:
        seal(self)

    @property
    def spreads(self) -> Floats:
        return np.sqrt(self.variances)

    def logs(self, values: Floats) -> Floats:
        """With a line for each class, and a column for each value."""
        away = (values - self.means[:, None]) / self.spreads[:, None]
        away = away.clip(-FARTHEST, FARTHEST)
        return np.asarray(-0.5 * (away**2 + np.log(2 * np.pi * self.variances)[:, None]))


@dataclass(frozen=True, eq=False)
class Tally:
    """Chances from counts. `alpha` is added to every count, so that no chance is 0."""

    # A line for each class, and a column for each outcome.
    counts: Floats
    # What each class's counts are out of, and how many kinds of outcome share that total.
    totals: Floats | Ints
    kinds: float
    alpha: float

    def __post_init__(self) -> None:
        seal(self)

    @cached_property
    def chances(self) -> Floats:
        smoothed = (self.counts + self.alpha) / (self.totals + self.alpha * self.kinds)[:, None]
        return read_only(smoothed)

    def outcomes(self, values: Floats) -> Ints:
        """The column of `counts` that each value falls in."""
        raise NotImplementedError

    def logs(self, values: Floats) -> Floats:
        return np.log(self.chances).take(self.outcomes(values), axis=1)


class WordTally(Tally):
    """Multinomial: a word's share of all the words in a class. It is a factor once for each use."""

    def outcomes(self, values: Floats) -> Ints:
        return np.zeros(len(values), dtype=np.intp)

    def logs(self, values: Floats) -> Floats:
        return super().logs(values) * values


class PresenceTally(Tally):
    """Bernoulli: the rows that have a word, and then those that lack it."""

    def outcomes(self, values: Floats) -> Ints:
        return (values <= 0).astype(np.intp)


class CategoryTally(Tally):
    """Categorical: the rows of each category, and a last, empty column for any `UNSEEN` one."""

    def outcomes(self, values: Floats) -> Ints:
        return values.astype(np.intp)


Likelihood = Bells | Tally
# Learns the feature with this index. Making one may take a while, and so pauses.
Learner = Callable[[int], Likelihood]
Preparing = Generator[None, None, Learner]


def _by_class(data: Dataset, values: Floats) -> Floats:
    return np.asarray(np.bincount(data.y, values, data.class_count), dtype=np.float64)


def gaussian(data: Dataset, sizes: Ints, var_smoothing: float) -> Preparing:
    largest = 0.0
    for columns in blocks(len(data.features), data.train_rows):
        # Measured from the first row, a constant column has no variance, not even by rounding.
        largest = max(largest, (data.X[:, columns] - data.X[0, columns]).var(axis=0).max())
        yield
    # If nothing varies, any width will do: every class gets the same bell.
    extra = var_smoothing * largest or 1.0

    def learn(feature: int) -> Bells:
        first = data.X[0, feature]
        values = data.X[:, feature] - first
        means = _by_class(data, values) / sizes
        variances = _by_class(data, (values - means[data.y]) ** 2) / sizes
        return Bells(first + means, variances + extra)

    return learn


def multinomial(data: Dataset, sizes: Ints, alpha: float) -> Preparing:
    words = np.zeros(data.class_count)
    for columns in blocks(len(data.features), data.train_rows):
        words += _by_class(data, data.X[:, columns].sum(axis=1))
        yield

    def learn(feature: int) -> Tally:
        uses = _by_class(data, data.X[:, feature])
        return WordTally(uses[:, None], words, len(data.features), alpha)

    return learn


def bernoulli(data: Dataset, sizes: Ints, alpha: float) -> Preparing:
    def learn(feature: int) -> Tally:
        having = _by_class(data, (data.X[:, feature] > 0).astype(np.float64))
        return PresenceTally(np.array([having, sizes - having]).T, sizes, 2, alpha)

    yield
    return learn


def categorical(data: Dataset, sizes: Ints, alpha: float) -> Preparing:
    def learn(feature: int) -> Tally:
        names, width = data.categories[feature], len(data.categories[feature]) + 1
        cells = data.y * width + data.X[:, feature].astype(np.intp)
        counts = np.bincount(cells, minlength=len(sizes) * width).reshape(-1, width)
        seen = [names[index] for index in np.flatnonzero(counts.any(axis=0))]
        return CategoryTally(counts.astype(np.float64), sizes, category_count(seen), alpha)

    yield
    return learn


def category_count(seen: list[str | bool | float]) -> float:
    """As in scikit-learn, whole numbers from 0 are codes, and those that are skipped count too."""
    codes = [own for own in seen if isinstance(own, float) and own >= 0 and own.is_integer()]
    return max(codes) + 1 if len(codes) == len(seen) else len(seen)


LEARNERS = {
    "gaussian": gaussian,
    "multinomial": multinomial,
    "bernoulli": bernoulli,
    "categorical": categorical,
}
