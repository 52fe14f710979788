"""Array types, and the one rule for ties."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

# Scores this close, relatively, are a tie, and the lowest index wins. Otherwise rounding would
# decide between choices that are equal on paper.
TIE = 1e-12
# A difference this small, beside the numbers that it came from, is only their last bits.
LAST_BITS = 1e-15


def read_only[ArrayT: NDArray[Any]](array: ArrayT) -> ArrayT:
    """A view that can't be written through. The owner of `array` may still append to it."""
    view = array.view()
    view.setflags(write=False)
    return view


def seal(record: object) -> None:
    """Make a record's arrays read-only: many steps share it, and none may change."""
    fields = vars(record)
    for name, value in fields.items():
        if isinstance(value, np.ndarray):
            fields[name] = read_only(value)


def first_lowest(values: Floats) -> int:
    lowest = values.item(values.argmin())
    return int((values <= lowest + TIE * abs(lowest)).argmax())


def first_highest(values: Floats) -> int:
    highest = values.item(values.argmax())
    return int((values >= highest - TIE * abs(highest)).argmax())


def tied(values: Floats, winner: float) -> Flags:
    return np.asarray(np.abs(values - winner) <= TIE * abs(winner))


def blocks(count: int, width: int, cells: int = 500_000) -> list[slice]:
    """Cut `count` rows into slices, so that a slice times `width` stays near `cells` numbers."""
    size = max(1, cells // max(1, width))
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def group_means(points: Floats, labels: Ints, groups: int) -> Floats:
    """The mean of each group's points. An empty group's mean is NaN."""
    labels = labels.astype(np.intp, copy=False)
    sizes = np.bincount(labels, minlength=groups)
    sums = np.column_stack([np.bincount(labels, column, groups) for column in points.T])
    return np.asarray(sums / np.where(sizes > 0, sizes, np.nan)[:, None])


def middle_of(points: Floats) -> Floats:
    """An origin that takes away a large offset. A mean won't do: one outlier would drag it off."""
    return np.asarray(np.median(points[evenly_spaced(len(points), 101)], axis=0))


def roots(parents: Ints) -> Ints:
    """Where each chain of parents ends. A root is its own parent."""
    while not np.array_equal(higher := parents[parents], parents):
        parents = higher
    return parents


def evenly_spaced(count: int, most: int) -> Ints:
    """All of `count` indices, or else `most` of them from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
