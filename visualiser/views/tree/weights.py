"""Rows as points whose areas show their weights."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints
from algorithms.core.messages import Text, msg
from visualiser.figures.marks import ACCENT, MUTED, Key, Mark, Marker, Points
from visualiser.views.shared.rows import (
    LETTERED_SIZE,
    by_truth,
    dots,
    group_key,
    group_marker,
    is_crowd,
)
from visualiser.views.shared.view import Moment

# A marker's size is a whole number of these, within limits that keep every row in view.
SIZE_STEP, SMALLEST, LARGEST = 0.1, 4, 36
# In a crowd, only this many of the heaviest rows are drawn to size.
MOST_SIZED = 150
MOST_RINGED = 400


def _levels(weights: Floats) -> Ints:
    levels = np.sqrt(weights * len(weights)) / SIZE_STEP
    return np.asarray(levels.round().clip(SMALLEST, LARGEST)).astype(np.intp)


def _sized(kinds: Ints, levels: Ints) -> tuple[list[Marker], Ints]:
    """A marker for each class and size that occurs. Level 0 is a test row, and 1 a faded one."""
    codes, which = np.unique(kinds * (LARGEST + 1) + levels, return_inverse=True)
    markers = [
        group_marker(kind, "solid", level * SIZE_STEP)
        if level >= SMALLEST
        else group_marker(kind, "faded" if level else "hollow")
        for kind, level in (divmod(code, LARGEST + 1) for code in codes.tolist())
    ]
    return markers, which


def by_weight(moment: Moment, weights: Floats, concerned: Flags | None = None) -> list[Mark]:
    data, plane = moment.data, moment.plane
    if is_crowd(data):
        rows = np.argpartition(weights, -min(MOST_SIZED, len(weights)))[-MOST_SIZED:]
        rows = rows[weights[rows] > 1.01 / len(weights)]
        levels = SMALLEST + (np.sqrt(weights[rows] / weights.max()) * 5).astype(np.intp)
        markers, which = _sized(data.targets[rows], levels)
        heaviest = Key([Marker(MUTED, label=msg("the heaviest rows"))])
        sized = Points(plane.xs[rows], plane.ys[rows], markers, which, among=300)
        return [*by_truth(moment, concerned), heaviest, sized]

    levels = np.pad(_levels(weights), (0, data.test_rows))
    if concerned is not None:
        levels[~concerned] = 1
    markers, which = _sized(data.targets, levels)
    names = [data.class_name(k) for k in range(len(data.classes))]
    notes = [Marker(MUTED, size=1.4, label=msg("area: the row's weight"))]
    notes += [Marker(MUTED, style="hollow", label=msg("test row"))] * bool(data.test_rows)
    halos: list[Mark] = []
    if data.lettered:
        # A letter needs a marker of one size, so the weight is shown around it.
        notes[0] = replace(notes[0], style="faded")
        around = [
            replace(own, style="faded", size=own.size * 1.6 * LETTERED_SIZE) for own in markers
        ]
        train = slice(data.train_rows)
        halos = [Points(plane.xs[train], plane.ys[train], around, which[train])]
    return [group_key(names, len(names)), Key(notes), *halos, *dots(moment, markers, which)]


def ringed(moment: Moment, weights: Floats, rows: Ints, label: Text) -> list[Mark]:
    """The rows that this step is about, each with a ring that fits its marker."""
    data, plane = moment.data, moment.plane
    if len(rows) > MOST_RINGED:
        return []
    levels, which = np.unique(_levels(weights)[rows], return_inverse=True)
    sizes = np.full(len(levels), LETTERED_SIZE) if data.lettered else levels * SIZE_STEP
    rings = [Marker(ACCENT, style="ring", size=size * 1.2 + 0.6) for size in sizes.tolist()]
    among = len(data.points) if len(rows) > 1 else min(len(data.points), 300)
    return [
        Key([Marker(ACCENT, style="ring", size=1.4, label=label)] * bool(len(rows))),
        Points(plane.xs[rows], plane.ys[rows], rings, which, among=among),
    ]
