"""The prepared data that an algorithm runs on."""

import copy
import itertools
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Flags, Floats, Ints, read_only
from algorithms.core.messages import Message, msg, number
from algorithms.core.table import Task
from algorithms.core.transforms import Components, Scaler

MOST_LETTERED = 14


@dataclass(frozen=True, eq=False)
class Dataset:
    """`points` holds the training rows, in the split's order, and then the test rows."""

    points: Floats
    features: tuple[str, ...]
    source_rows: Ints
    train_rows: int
    # Numbers to predict, or indices into `classes`.
    targets: NDArray[Any] = field(default_factory=lambda: np.empty(0))
    target: str = ""
    task: Task | None = None
    # The first `class_count` are those of the training rows; any others occur in test rows only.
    classes: NDArray[Any] = field(default_factory=lambda: np.empty(0))
    class_count: int = 0
    rows_left_out: int = 0
    # How the features' units differ from the source's: "none", "standard", "minmax" or "pca".
    units: str = "none"
    scaler: Scaler | None = None
    components: Components | None = None
    # Prepares other rows of the source as these were, given how many of the first are for training.
    prepare_rows: Callable[[Ints, int], Dataset] | None = None
    lettered: bool = False
    # For an algorithm that takes categories: each feature's, which `points` then holds indices to.
    # A feature with none holds plain numbers.
    categories: tuple[tuple[str | bool | float, ...], ...] = ()
    # For an algorithm that takes names: that of each row of the source, if it has them.
    row_names: tuple[str, ...] = ()
    _remembered: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        # A feature's values lie together in memory: the loops work a column at a time.
        object.__setattr__(self, "points", np.asfortranarray(self.points))
        for name in ("points", "source_rows", "targets", "classes"):
            object.__setattr__(self, name, read_only(getattr(self, name)))

    @property
    def X(self) -> Floats:
        return self.points[: self.train_rows]

    @property
    def y(self) -> NDArray[Any]:
        return self.targets[: self.train_rows]

    @property
    def test_rows(self) -> int:
        return len(self.points) - self.train_rows

    def letter(self, row: int) -> str:
        return ascii_uppercase[self.source_rows[row]]

    def name(self, row: int) -> Message:
        """What captions call a row: its letter on small data, else its number in the source."""
        if self.row_names:
            return msg("{name}", name=self.row_names[self.source_rows[row]])
        if self.lettered:
            return msg("point {letter}", letter=self.letter(row))
        return msg("row {number}", number=str(self.source_rows[row]))

    def class_name(self, index: int) -> Message | str:
        label = self.classes[index]
        if isinstance(label, str) and len(label) > 1:
            return str(label)
        return msg("class {label}", label=str(label))

    def outcome(self, value: float) -> Message | str:
        """A target or a prediction, in words."""
        return self.class_name(int(value)) if self.task == "classification" else number(value)

    def written(self, feature: int, row: int, digits: int = 3) -> str:
        """A cell, as a number or as its category."""
        value = float(self.points[row, feature])
        if np.isnan(value):
            return str(msg("missing"))
        is_category = self.categories and self.categories[feature]
        return self.category(feature, int(value)) if is_category else number(value, digits)

    def category(self, feature: int, index: int) -> str:
        value = self.categories[feature][index]
        return number(value, 15) if isinstance(value, float) else str(value)

    def subset(self, rows: Ints | slice) -> Dataset:
        """These rows, in rising order, each still a training or a test row."""
        return replace(
            self,
            points=self.points[rows],
            source_rows=self.source_rows[rows],
            targets=self.targets[rows],
            train_rows=int(np.count_nonzero(np.arange(len(self.points))[rows] < self.train_rows)),
        )

    def holding_out(self, held_out: Flags) -> Dataset:
        """The training rows alone, with those flagged as its test rows.

        It is prepared afresh from the source, so no encoding, scale or component has seen them.
        """
        assert self.prepare_rows is not None
        rows = self.source_rows[: self.train_rows]
        kept = rows[~held_out]
        fold = self.prepare_rows(np.concatenate([kept, rows[held_out]]), len(kept))
        return replace(fold, lettered=self.lettered)

    def in_units_of(self, other: Dataset, points: Floats) -> Floats | None:
        """Places of this data's space, as `other`, prepared from the same source, would have them.

        None if the two were not encoded into the same columns.
        """
        if self.components:
            points = points @ self.components.axes + self.components.mean
        if self.scaler:
            points = points * self.scaler.unit + self.scaler.shift
        width = len(other.components.mean if other.components else other.features)
        if width != points.shape[1] or other.categories != self.categories:
            return None
        points = other.scaler.transform(points) if other.scaler else points
        return other.components.transform(points) if other.components else points

    def remember[T](self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        """Work that depends only on the data and `key`, kept until `name` gets another key."""
        known = self._remembered.get(name)
        if known is None or known[0] != key:
            self._remembered[name] = known = (key, make())
        return cast(T, known[1])

    def resume[T](self, name: str, key: Hashable, steps: Callable[[], Iterator[T]]) -> Iterator[T]:
        """The same as `steps()`, but what an earlier run took from it is not worked out again."""
        return copy.copy(self.remember(name, key, lambda: itertools.tee(steps(), 1)[0]))

    def twin(self) -> Dataset:
        """The same rows with nothing remembered, for runs that must not disturb this one's."""
        return replace(self)
