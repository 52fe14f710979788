"""Encoding: the table, with each text column beside the numbers that it becomes."""

from collections.abc import Sequence

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from algorithms.features.encoding.state import EncodingState
from algorithms.features.encoding.steps import ColumnStep, Compared, Found, Making, RowEncoded
from visualiser.figures.figure import Axis, Cell, Figure, Grid, Prose, Sheet
from visualiser.figures.marks import ACCENT, INK, MUTED, Key, Wash
from visualiser.views.shared.charts import bars
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Companion, Moment, View

BEFORE = Wash(MUTED, 0.12, msg("before: text"))
AFTER = Wash(0, 0.2, msg("after: numbers"))
NOW = Wash(ACCENT, 0.25, msg("this step"))
# With more columns than this to its left, the column in hand would be off the stage.
MOST_TO_THE_LEFT = 4
MOST_COMPARED, MOST_BARS = 6, 12


def _in_hand(moment: Moment) -> int | None:
    return moment.step.column if isinstance(moment.step, ColumnStep) else None


def _made(moment: Moment, column: int) -> tuple[str, ...]:
    """The names of the columns that stand beside a text column by now."""
    state: EncodingState = moment.state
    is_begun = column < state.done + bool(state.rows_ahead)
    return state.part([column]).names if is_begun and state.encoder.columns[column].is_text else ()


def _numbers(state: EncodingState, column: int, row: int) -> Floats:
    """Many rows share a category, so each is encoded once."""
    known: dict[float, Floats] = state.data.remember(f"encoded {column}", state.encoder, dict)
    codes = state.data.points[[row], column]
    if codes[0] not in known:
        known[codes[0]] = state.encoded(column, codes)[0]
    return known[codes[0]]


def _cells(moment: Moment, column: int, row: int) -> list[Cell]:
    state: EncodingState = moment.state
    step, written = moment.step, moment.data.written(column, row, 6)
    if not state.encoder.columns[column].is_text:
        return [Cell(written)]
    is_now = column == _in_hand(moment) and (not isinstance(step, RowEncoded) or step.row == row)
    text = Cell(written, wash=NOW if is_now and isinstance(step, Found) else BEFORE)
    if column >= state.done + bool(state.rows_ahead):
        return [text]
    if column == state.done and row >= state.rows_ahead:
        return [text, *[Cell("")] * len(_numbers(state, column, row))]
    wash = NOW if is_now and isinstance(step, Making) else AFTER
    return [
        text,
        *(
            Cell(number(value, 9), INK, wash=wash)
            if value or state.method == "ordinal"
            else Cell("0", MUTED, wash=Wash(wash.ink, 0.05))
            for value in _numbers(state, column, row)
        ),
    ]


def stage(moment: Moment) -> Figure:
    data, step, first = moment.data, moment.step, _in_hand(moment) or 0
    if sum(1 + len(_made(moment, column)) for column in range(first)) <= MOST_TO_THE_LEFT:
        first = 0
    columns = range(first, len(data.features))
    headers: list[Text | Cell] = [msg("point") if data.lettered else msg("row")]
    for column in columns:
        headers += [data.features[column], *(Cell(name, INK) for name in _made(moment, column))]

    def line(row: int) -> Sequence[Text | Cell]:
        name: Text = data.letter(row) if data.lettered else str(data.source_rows[row])
        if row >= data.train_rows:
            name = msg("{row} (test)", row=name)
        return [Cell(name, MUTED), *(own for k in columns for own in _cells(moment, k, row))]

    table = Sheet(
        headers,
        len(data.points),
        line,
        step.row if isinstance(step, RowEncoded) else moment.selected,
        lambda row: np.array([row]),
        lambda row: [row],
        word_columns=len(headers),
        is_compact=len(data.points) <= 14,
        title=msg("From {name} onwards", name=data.features[first]) if first else None,
    )
    return Grid([table], legend=[Key([BEFORE, AFTER, NOW])], hint=msg("Click a row to ask why."))


def _text_column(moment: Moment) -> int:
    column = _in_hand(moment)
    return moment.state.text_columns[0] if column is None else column


def distances(moment: Moment) -> Figure:
    state: EncodingState = moment.state
    if not state.text_columns or (column := _text_column(moment)) >= state.done:
        return Prose(
            [
                msg("Text can't be subtracted, so categories have no distances yet."),
                msg("The encoding will decide how far apart they lie."),
            ]
        )
    names, apart = state.categories(column), state.distances(column, MOST_COMPARED)
    ink = ACCENT if isinstance(moment.step, Compared) else MUTED

    def line(first: int) -> Sequence[Text | Cell]:
        shades = 0.35 * apart[first] / (apart.max() or 1)
        cells = zip(apart[first], shades.tolist(), strict=True)
        return [names[first], *(Cell(number(d), wash=Wash(ink, shade)) for d, shade in cells)]

    name = moment.data.features[column]
    title = msg("Between the categories of {name}", name=name)
    if len(names) > len(apart):
        title = msg("Between the first {n} categories of {name}", n=len(apart), name=name)
    return Sheet(("", *names[: len(apart)]), len(apart), line, is_compact=True, title=title)


def categories(moment: Moment) -> Figure:
    state: EncodingState = moment.state
    if not state.text_columns:
        return Prose([msg("No chosen column holds text.")])
    column, data = _text_column(moment), moment.data
    seen = state.encoder.seen[column]
    counts = np.bincount(data.X[:, column].astype(np.intp))[seen[:MOST_BARS]]
    title: Text = data.features[column]
    if len(seen) > MOST_BARS:
        title = msg("{name}: the first {shown} of {n}", name=title, shown=MOST_BARS, n=len(seen))
    return bars(
        [data.category(column, code) for code in seen[:MOST_BARS]],
        counts.tolist(),
        [ACCENT if isinstance(moment.step, Found) else MUTED] * len(counts),
        Axis(msg("training rows"), 0, 1.2 * counts.max(), whole=True),
        title,
    )


VIEW = View(
    stage,
    (
        Companion(msg("Distances"), distances, "upper"),
        WHY,
        Companion(msg("Categories"), categories),
    ),
)
