"""k-modes: the table itself, with each row under its mode and its mismatches marked."""

from collections.abc import Sequence

import numpy as np

from algorithms.clustering.kmodes.finer import ModeUpdated, RowAssigned
from algorithms.clustering.kmodes.state import KModesState, mismatches
from algorithms.clustering.kmodes.steps import Assigned, Placed, Updated
from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg
from visualiser.figures.figure import Cell, Figure, Grid, Prose, Sheet
from visualiser.figures.marks import ACCENT, INK, MUTED, WRONG, Key, Wash
from visualiser.views.shared.charts import objective_chart
from visualiser.views.shared.clusters import AGAINST_CLASSES
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import GROUPS, group_marker
from visualiser.views.shared.view import Companion, Moment, View

MISMATCH = Wash(WRONG, 0.12, msg("≠ differs from its mode"))
NOW = Wash(ACCENT, 0.22, msg("changed in this step"))
MODE = Wash(0, 0.3, msg("a mode, above its rows"))
Line = Sequence[Text | Cell]


def _row_name(moment: Moment, row: int) -> str:
    data = moment.data
    return data.letter(row) if data.lettered else str(data.source_rows[row])


def _mode_name(cluster: int, wash: Wash | None = None) -> Cell:
    return Cell(msg("mode {k}", k=cluster), INK, group_marker(cluster % GROUPS), wash)


def _against(moment: Moment, values: Ints | Floats, other: Ints | Floats) -> list[Cell]:
    """Cells that mark where `values` differ from `other`, and a last one that counts those."""
    words = [moment.data.category(feature, int(code)) for feature, code in enumerate(values)]
    cells = [
        Cell(f"≠ {word}", WRONG, wash=MISMATCH) if differs else Cell(word)
        for word, differs in zip(words, values != other, strict=True)
    ]
    return [*cells, Cell(str(mismatches(values[None], other)[0]))]


def _has_changed(moment: Moment, row: int) -> bool:
    step, state = moment.step, moment.state
    if isinstance(step, Placed):
        return row in step.rows
    if isinstance(step, RowAssigned):
        return row == step.row
    is_again = isinstance(step, Assigned) and state.updates > 0
    return is_again and bool(state.labels[row] != state.previous.labels[row])


def _row_line(moment: Moment, row: int) -> Line:
    state: KModesState = moment.state
    data, cluster = moment.data, int(state.labels[row])
    name: Text = _row_name(moment, row)
    wash = NOW if _has_changed(moment, row) else None
    if cluster < 0:
        return [
            Cell(name, wash=wash),
            *(data.written(k, row) for k in range(len(data.features))),
            "",
        ]
    if wash and (former := int(state.previous.labels[row])) not in (-1, cluster):
        name = msg("{row}, from {k}", row=name, k=former)
    first = Cell(name, ACCENT if wash else INK, group_marker(cluster % GROUPS, "hollow"), wash)
    return [first, *_against(moment, data.X[row], state.modes[cluster])]


def _mode_line(moment: Moment, cluster: int, last: Text = "") -> Line:
    state: KModesState = moment.state
    step, own = moment.step, Wash(cluster % GROUPS, MODE.strength)
    is_new = np.zeros(len(moment.data.features), dtype=bool)
    if isinstance(step, Updated) or (isinstance(step, ModeUpdated) and step.cluster == cluster):
        is_new = state.modes[cluster] != state.previous.modes[cluster]
    cells = [
        Cell(f"→ {word}", ACCENT, wash=NOW) if new else Cell(word, wash=own)
        for word, new in zip(state.mode_in_words(cluster), is_new, strict=True)
    ]
    return [_mode_name(cluster, own), *cells, Cell(last, wash=own)]


def stage(moment: Moment) -> Figure:
    state: KModesState = moment.state
    step, data, count = moment.step, moment.data, len(state.modes)
    # A line for each mode and then for each row, sorted by cluster. Rows with none come last.
    clusters = np.concatenate([np.arange(count), state.labels]).astype(np.uint8)
    order = np.argsort(clusters, kind="stable") - count

    def line(index: int) -> Line:
        row = int(order[index])
        return _row_line(moment, row) if row >= 0 else _mode_line(moment, row + count)

    def rows(index: int) -> Ints:
        row = order[index : index + 1]
        return row if row[0] >= 0 else np.flatnonzero(state.labels == row[0] + count)

    def holding(row: int) -> list[int]:
        return [int(index) for index in np.flatnonzero(order == row)]

    current = step.row if isinstance(step, RowAssigned) else moment.selected
    if isinstance(step, ModeUpdated):
        current = step.cluster - count
    table = Sheet(
        (msg("point") if data.lettered else msg("row"), *data.features, msg("mismatches")),
        len(order),
        line,
        None if current is None else next(iter(holding(current)), None),
        rows,
        holding,
        word_columns=len(data.features) + 1,
        # A few lines are all kept in view. More scroll to the current one.
        is_compact=len(order) <= 20 and len(data.features) <= 8,
    )
    return Grid([table], legend=[Key([MODE, MISMATCH, NOW])], hint=msg("Click a row to ask why."))


def modes(moment: Moment) -> Figure:
    state: KModesState = moment.state
    step, data, count = moment.step, moment.data, len(state.modes)
    if not count:
        return Prose(
            [
                msg("Categories have no mean: nothing lies halfway between two of them."),
                msg("So a cluster's centre is its mode, and distance is a count of mismatches."),
            ]
        )
    if isinstance(step, ModeUpdated):
        return _votes(moment, step)
    if isinstance(step, RowAssigned):
        distances = step.distances

        def compared(k: int) -> Line:
            differing = np.flatnonzero(state.modes[k] != data.X[step.row])
            names = msg("{names}", names=[data.features[own] for own in differing[:8]])
            return [_mode_name(k), Cell(str(distances[k])), Cell(names, WRONG)]

        title = msg("Each mode against {row}", row=step.title)
        headers = ("", "≠", msg("in the columns"))
        return Sheet(headers, count, compared, step.cluster, word_columns=3, title=title)
    sizes = np.bincount(state.labels + 1, minlength=count + 1)[1:]

    def line(index: int) -> Line:
        if index == 0:
            return [Cell(msg("rows"), MUTED), *(f"{size:,}" for size in sizes)]
        words = (data.category(index - 1, code) for code in state.modes[:, index - 1])
        return [Cell(data.features[index - 1], MUTED), *words]

    names: Line = ("", *map(_mode_name, range(count)))
    return Sheet(names, len(data.features) + 1, line, word_columns=count + 1)


def _votes(moment: Moment, step: ModeUpdated) -> Figure:
    data, changed = moment.data, step.changed

    def line(feature: int) -> Line:
        counts = step.votes(feature)
        best = [int(k) for k in np.argsort(-counts, kind="stable")[:2] if counts[k]]
        said = [msg("{value}: {n}", value=data.category(feature, k), n=counts[k]) for k in best]
        first, second, *_ = (*said, "", "")
        winner = Cell(first, ACCENT, wash=NOW) if feature in changed else Cell(first)
        return [data.features[feature], winner, Cell(second, MUTED)]

    title = msg("The rows of cluster {k}, counted", k=step.cluster)
    headers = ("", msg("commonest"), msg("next"))
    return Sheet(headers, len(data.features), line, word_columns=3, title=title)


VIEW = View(
    stage,
    (
        Companion(msg("Modes"), modes, "upper"),
        WHY,
        Companion(msg("Progress"), objective_chart),
        AGAINST_CLASSES,
    ),
)
