"""The companions of every clustering: silhouettes, scores, and clusters against known classes."""

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg, number
from algorithms.core.preparation import MAX_CLASSES, guess_task
from algorithms.core.scores import (
    SILHOUETTE_ROWS,
    completed,
    confusion_matrix,
    inertia,
    mean_silhouette,
    silhouettes,
)
from algorithms.core.step import ClusterState
from algorithms.core.table import Column
from visualiser.figures.figure import Axis, Cell, Figure, Grid, Offer, Plot, Prose, Request, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Mark,
    Marker,
    Spots,
    Stroke,
    Wash,
)
from visualiser.views import view_of
from visualiser.views.shared.charts import spot, upright
from visualiser.views.shared.rows import GROUPS, group_marker
from visualiser.views.shared.view import Companion, Moment

# Up to this many rows, the silhouettes take less time than asking for them later would.
QUICK_ROWS = 400
# More rows than a chart has pixels share a bar, which spans all of their values.
MOST_BARS = 1_000


def inks_of(moment: Moment) -> Ints:
    """For each cluster label."""
    own = view_of(moment).inks
    count = int(moment.state.labels.max(initial=-1)) + 1
    return (own(moment.state) if own else np.arange(count)) % GROUPS


def cluster_cell(label: int, inks: Ints) -> Cell:
    if label < 0:
        return Cell(msg("none"), MUTED, Marker(FAINT))
    return Cell(msg("cluster {k}", k=label), marker=group_marker(int(inks[label])))


def _silhouettes(moment: Moment) -> Floats | Prose:
    """Each row's, or why they aren't here."""
    state: ClusterState = moment.state
    points, labels = moment.data.X, state.labels
    if np.count_nonzero(np.bincount(labels + 1)[1:]) < 2:
        return Prose([msg("A silhouette needs two clusters or more, and there aren't two yet.")])
    if len(points) <= QUICK_ROWS:
        key = labels.tobytes()
        return moment.data.remember("knives", key, lambda: completed(silhouettes(points, labels)))
    if len(points) > SILHOUETTE_ROWS and "silhouettes" not in moment.requested:
        slow = msg("Silhouettes compare every pair of the {n} rows, which is slow.", n=len(points))
        return Prose([slow], offers=[Offer(msg("Work them out"), Request("silhouettes"))])
    found = moment.later(("silhouettes", state), lambda: silhouettes(points, labels))
    return Prose([msg("Working out the silhouettes…")]) if found is None else found


def silhouette_chart(moment: Moment) -> Figure:
    values = _silhouettes(moment)
    return values if isinstance(values, Prose) else knife_plot(moment, values)


def knife_plot(moment: Moment, values: Floats, marked_row: int | None = None) -> Plot:
    """Each row's silhouette as a bar, cluster by cluster."""
    labels = moment.state.labels
    rows = np.flatnonzero(labels >= 0)
    rows = rows[np.lexsort((-values[rows], labels[rows]))]
    own, inks, scored = labels[rows].astype(np.intp), inks_of(moment), values[rows]
    gap = min(len(rows) * 0.03, len(rows) * 0.3 / len(inks))
    tops = -(np.arange(len(rows)) + own * gap)
    edges = np.column_stack([np.minimum(scored, 0), tops - 1, np.maximum(scored, 0), tops])
    starts = np.flatnonzero(
        np.diff(np.arange(len(rows)) * MOST_BARS // len(rows) + own, prepend=-1)
    )
    low, high = np.minimum.reduceat(edges[:, :2], starts), np.maximum.reduceat(edges[:, 2:], starts)
    joined, colours = np.hstack([low, high]), inks[own[starts]] % 10

    mean = mean_silhouette(values)
    marks: list[Mark] = [Boxes(joined[colours == k], Wash(int(k), 1)) for k in np.unique(colours)]
    marks += [
        upright(mean, Stroke(INK, 1.5, dashed=True, label=msg("mean: {mean}", mean=mean))),
        Spots(
            edges,
            lambda index: rows[index : index + 1],
            lambda row: np.flatnonzero(rows == row).tolist(),
            lambda index: msg(
                "{row}: {s}", row=moment.data.name(rows.item(index)), s=scored[index]
            ),
        ),
    ]
    if marked_row is not None:
        middle = float(tops[rows == marked_row][0]) - 0.5
        marks.append(spot(values[marked_row], middle, Marker(ACCENT, label=msg("this point"))))
    named = np.unique(own) if len(inks) <= 20 else ()
    ticks = [(float(tops[own == k].mean()), str(k)) for k in named]
    return Plot(
        Axis(msg("silhouette: 1 is snug, below 0 misplaced"), min(-0.2, scored.min() - 0.05), 1),
        Axis(msg("cluster"), tops[-1] - 1 - gap, gap, ticks),
        marks,
    )


def scores_sheet(moment: Moment) -> Figure:
    labels, inks = moment.state.labels, inks_of(moment)
    if not len(inks):
        return Prose([msg("No point is in a cluster yet, so there is nothing to score.")])
    values, sizes = _silhouettes(moment), np.bincount(labels + 1)
    mean = np.nan if isinstance(values, Prose) else mean_silhouette(values)
    overall = Sheet.of(
        (),
        [
            (msg("Inertia, about each cluster's mean"), number(inertia(moment.data.X, labels), 4)),
            (msg("Mean silhouette"), number(mean)),
        ],
    )
    listed = [label for label in range(len(inks)) if sizes[label + 1]] + [-1] * bool(sizes[0])
    each = Sheet(
        ("", msg("rows")),
        len(listed),
        lambda index: (cluster_cell(listed[index], inks), f"{sizes[listed[index] + 1]:,}"),
        rows=lambda index: np.flatnonzero(labels == listed[index]),
        holding=lambda row: [listed.index(label) for label in labels[row : row + 1]],
    )
    offers = values.offers if isinstance(values, Prose) else ()
    return Grid([overall, each], heights=(1, 2.6), offers=offers)


def _class_columns(moment: Moment) -> list[Column]:
    def find() -> list[Column]:
        rows, table = moment.data.source_rows, moment.table
        columns = sorted(table.columns, key=lambda column: column.name != table.target)
        return [
            column
            for column in columns
            if not column.doubt
            and len(column.categories) <= MAX_CLASSES
            and column.name not in moment.data.features
            and column.name
            not in (
                moment.scene.preparation.features
                or table.default_features(moment.scene.preparation.target)
            )
            and len(known := rows[~np.isnan(column.values[rows])])
            and guess_task(column, known) == "classification"
        ]

    return moment.data.remember("class columns", None, find)


def against_classes(moment: Moment) -> Figure:
    columns, labels, inks = _class_columns(moment), moment.state.labels, inks_of(moment)
    column = columns[min(moment.choice, len(columns) - 1)]
    codes, classes = moment.data.remember(
        "known classes",
        column,
        lambda: np.unique(
            column.values[moment.data.source_rows[: len(labels)]], return_inverse=True
        ),
    )
    counts = confusion_matrix(labels + 1, classes, (len(inks) + 1, len(codes)))
    listed = [k for k in (*range(len(inks)), -1) if counts[k + 1].any()]

    def name(code: float) -> Text:
        if np.isnan(code):
            return msg("(gap)")
        return str(column.categories[int(code)]) if column.is_text else number(code, 15)

    def line(index: int) -> list[Cell]:
        own = counts[listed[index] + 1]
        cells = [Cell(f"{n:,}", wash=Wash(MUTED, 0.35 * n / own.sum())) for n in own]
        return [cluster_cell(listed[index], inks), *cells]

    return Sheet(
        ("", *map(name, codes)),
        len(listed),
        line,
        rows=lambda index: np.flatnonzero(labels == listed[index]),
        holding=lambda row: [listed.index(label) for label in labels[row : row + 1]],
        hint=msg("The clustering never saw this column."),
    )


SILHOUETTES = Companion(msg("Silhouettes"), silhouette_chart)
CLUSTER_SCORES = Companion(msg("Scores"), scores_sheet)
AGAINST_CLASSES = Companion(
    msg("Classes"),
    against_classes,
    when=lambda moment: bool(_class_columns(moment)),
    choices=lambda moment: [column.name for column in _class_columns(moment)],
)
