"""The data's own rows as points: by cluster, by class or by amount."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Text, msg
from algorithms.core.step import ModelState
from visualiser.figures.marks import (
    ACCENT,
    CROWD,
    FAINT,
    MUTED,
    SHAPES,
    WRONG,
    Ink,
    Key,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Style,
)
from visualiser.views.shared.view import Moment

# Colours and shapes come round again together after this many groups.
GROUPS = 70
GROUPS_IN_LEGEND = 10
SHADES = 17
RAMP: tuple[Ink, ...] = tuple(np.linspace(0, 1, SHADES).tolist())
LETTERED_SIZE = 1.7
MOST_COUNTED = 600


@lru_cache(maxsize=2048)
def group_marker(group: int, style: Style = "solid", size: float = 1.0) -> Marker:
    return Marker(int(group), SHAPES[group % len(SHAPES)], style, size)


def group_key(names: Sequence[Text], count: int, inks: Sequence[int] | None = None) -> Key:
    """`names` may stop short of `count`."""
    shown = list(names[:GROUPS_IN_LEGEND])
    entries = [
        replace(group_marker(index if inks is None else inks[index]), label=name)
        for index, name in enumerate(shown)
    ]
    if count > len(shown):
        entries.append(Marker(FAINT, label=msg("and {n} more", n=count - len(shown))))
    return Key(entries)


def cluster_key(count: int, inks: Sequence[int] | None = None, most: int = GROUPS_IN_LEGEND) -> Key:
    names = [msg("cluster {k}", k=cluster) for cluster in range(min(count, most))]
    return group_key(names, count, inks)


def is_crowd(data: Dataset) -> bool:
    return len(data.points) > CROWD


def dots(moment: Moment, markers: Sequence[Marker], which: Ints) -> list[Mark]:
    """Every row. `which` may leave out the test rows, which then show as held out."""
    plane, data, markers = moment.plane, moment.data, list(markers)
    extras: list[Mark] = []
    if len(which) < len(plane.xs):
        which = np.pad(which.astype(np.intp), (0, data.test_rows), constant_values=len(markers))
        markers.append(Marker(FAINT, style="hollow", size=0.8, label=msg("held out, not used")))
    if data.lettered:
        extras.append(Key(markers))
        markers = [
            replace(markers[own], text=data.letter(row), size=LETTERED_SIZE, label=None)
            for row, own in enumerate(which)
        ]
        markers = [replace(own, shape="circle") if own.shape == "cross" else own for own in markers]
        which = np.arange(len(which))
    if len(which) <= MOST_COUNTED and plane.stacks:
        which = _stacked(plane.stacks, markers, which)
        if not data.lettered:
            extras.append(Key([Marker(MUTED, size=1.3, text="2", label=msg("rows on one spot"))]))
    return [Points(plane.xs, plane.ys, markers, which, rows=True), *extras]


def _stacked(stacks: Sequence[Ints], markers: list[Marker], which: Ints) -> Ints:
    """Rows on one spot show their number, and different kinds stand side by side."""
    listed: list[int] = which.tolist()
    made: dict[tuple[int, int, float], int] = {}
    for stack in stacks:
        rows = stack.tolist()
        own = [listed[row] for row in rows]
        kinds, renamed = sorted(set(own)), {}
        for place, kind in enumerate(kinds):
            base, count = markers[kind], own.count(kind)
            nudge = (place - (len(kinds) - 1) / 2) * min(0.8, 2.4 / len(kinds)) * base.size
            if (kind, count, nudge) not in made:
                made[kind, count, nudge] = len(markers)
                markers.append(_counted(base, count, nudge))
            renamed[kind] = made[kind, count, nudge]
        for row in rows:
            listed[row] = renamed[listed[row]]
    return np.array(listed)


@lru_cache(maxsize=1024)
def _counted(marker: Marker, count: int, nudge: float) -> Marker:
    if count > 1:
        marker = replace(marker, text=str(count), size=max(marker.size, 1.2))
    return replace(marker, nudge=nudge, label=None)


def rings(moment: Moment, rows: Ints | list[int], marker: Marker) -> Points:
    """Marks on top of some rows, sized to go round their markers."""
    plane, data = moment.plane, moment.data
    if data.lettered:
        marker = replace(marker, size=marker.size + LETTERED_SIZE - 1.1)
    among = len(data.points) if len(rows) > 10 else min(len(data.points), 300)
    return Points(plane.xs[rows], plane.ys[rows], [marker], among=among)


def now(moment: Moment, rows: Ints | list[int], label: Text, size: float = 1.9) -> Points:
    """The rows that this step is about."""
    style: Style = "thick ring" if len(rows) <= 3 else "ring"
    return rings(moment, rows, Marker(ACCENT, style=style, size=size, label=label))


def shades(values: Floats, data: Dataset) -> Ints:
    """Each amount's place in `RAMP`, which spans the target's range."""
    low, high = data.remember("range", None, lambda: (data.targets.min(), data.targets.max()))
    scaled = (values - low) * ((SHADES - 1) / (high - low or 1))
    return np.asarray(np.clip(scaled, 0, SHADES - 1) + 0.5).astype(np.intp)


def by_truth(
    moment: Moment, concerned: Flags | None = None, sizes: Floats | None = None
) -> list[Mark]:
    """Rows by their true class or amount. Test rows are hollow, and rows not `concerned` fade.

    `sizes`, from 0 to 1, are for the training rows.
    """
    data = moment.data
    if data.task == "classification":
        kinds = [group_marker(index) for index in range(len(data.classes))]
        which = data.targets
        key = group_key([data.class_name(k) for k in range(len(kinds))], len(kinds))
    elif moment.plane.is_flat:
        kinds, which = [Marker(0)], np.zeros(len(data.points), dtype=np.intp)
        key = Key([Marker(0, label=msg("training row"))])
    else:
        kinds, which = [Marker(shade) for shade in RAMP], shades(data.targets, data)
        low, high = data.targets.min(), data.targets.max()
        ends = ((0.0, low), (0.5, low / 2 + high / 2), (1.0, high))
        key = Key([Marker(at, label=msg("{y} = {v}", y=data.target, v=v)) for at, v in ends])

    looks: list[tuple[Style, float]] = [("solid", 1), ("hollow", 1), ("faded", 1)]
    look = np.zeros(len(which), dtype=np.int16)
    look[data.train_rows :] = 1
    if sizes is not None and not is_crowd(data):
        look[: data.train_rows] = len(looks) + (sizes * 5).round()
        looks += [("solid", 0.55 + 0.25 * step) for step in range(6)]
    if concerned is not None:
        look += ~concerned * (2 - look)
    markers = [_styled(kind, *own) for own in looks for kind in kinds]
    held_out = [Marker(MUTED, style="hollow", label=msg("test row"))] * bool(data.test_rows)
    return [key, Key(held_out), *dots(moment, markers, look * len(kinds) + which)]


@lru_cache(maxsize=1024)
def _styled(marker: Marker, style: Style, size: float) -> Marker:
    return replace(marker, style=style, size=size)


def mistakes(moment: Moment, state: ModelState) -> list[Mark]:
    """The test rows that the model gets wrong; on a line, how far off it is."""
    data, plane = moment.data, moment.plane
    if not state.can_predict or not data.test_rows or data.test_rows > CROWD:
        return []
    test = slice(data.train_rows, None)
    if data.task == "classification":
        wrong = data.train_rows + np.flatnonzero(state.predicted(test) != data.targets[test])
        marker = Marker(WRONG, "square", "ring", 1.55, label=msg("test row, wrong"))
        return [rings(moment, wrong, marker)]
    if not plane.is_flat or data.test_rows > MOST_COUNTED:
        return []
    ends = np.column_stack([plane.xs[test], plane.ys[test], plane.xs[test], state.predicted(test)])
    return [Segments(ends, Stroke(WRONG, 1.2, opacity=0.7, label=msg("test error")))]
