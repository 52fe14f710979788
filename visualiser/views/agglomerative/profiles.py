"""Each row as a line across the features: correlation compares these lines' shapes."""

import numpy as np

from algorithms.core.messages import Text, msg
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import MUTED, Ink, Label, Mark, Marker, Points, Segments, Stroke
from visualiser.views.shared.clusters import inks_of
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment

# With more values than this, the lines would only be a smear.
MOST_VALUES = 3_000
MOST_NAMED = 8


def has_profiles(moment: Moment) -> bool:
    return len(moment.data.features) > 2 and moment.data.X.size <= MOST_VALUES


def profiles(moment: Moment) -> Plot:
    data, labels = moment.data, moment.state.labels
    across = np.arange(len(data.features), dtype=np.float64)
    inks, is_alone = inks_of(moment)[labels], np.bincount(labels)[labels] == 1
    marks: list[Mark] = []
    for group in np.unique(np.where(is_alone, -1, inks)).tolist():
        rows = np.flatnonzero(is_alone if group < 0 else ~is_alone & (inks == group))
        ink: Ink = MUTED if group < 0 else group
        marker = Marker(MUTED, size=0.6) if group < 0 else group_marker(group, size=0.6)
        xs, ys = np.broadcast_arrays(across, data.X[rows])
        ends = np.stack([xs[:, :-1], ys[:, :-1], xs[:, 1:], ys[:, 1:]], axis=-1).reshape(-1, 4)
        marks += [
            Segments(ends, Stroke(ink, 2.5) if data.lettered else Stroke(ink, 1, opacity=0.5)),
            Points(
                xs.ravel(), ys.ravel(), [marker], rows=rows.repeat(len(across)), among=data.X.size
            ),
        ]
    if data.lettered:
        marks += [
            Label(across[-1], height, data.letter(row), side=(1, 0))
            for row, height in enumerate(data.X[:, -1].tolist())
        ]
    ticks: list[tuple[float, Text]] = list(zip(across.tolist(), data.features, strict=True))
    x = Axis(None, -0.3, across[-1] + 0.4, ticks[:: -(-len(ticks) // MOST_NAMED)])
    return Plot(x, Axis.around(msg("value"), data.X.ravel(), 0.1), marks, has_legend=False)
