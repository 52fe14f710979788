"""Where the table is in a grid: under titles and a header, above totals and footnotes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

import numpy as np

from algorithms.core.messages import InputError, Message, msg, plural
from visualiser.data.reading.grid import BREAK, Grid, NoTableError, Row, excerpt, shown
from visualiser.data.reading.numbers import Numerals, is_missing, is_number, is_word

# Not "Max" or "Min", which are also people's names.
_TOTAL = (
    r"(?:(?:grand |sub-?)?totals?(?: [a-z]+)?|sum|average|mean|median|maximum|minimum"
    r"|summe|gesamt|insgesamt|mittelwert|durchschnitt|moyenne|totale|totaal"
    r"|(?:クラス|学年|全体)?(?:[合総小]?\s*計|総合計|平\s*均|最[高低大小])[値点]?|中央値|標準偏差)"
    r"\s*(?:[(（][^\0()]*[)）])?[:：]?"
)
_TOTAL_CELL = re.compile(rf"\0\s*({_TOTAL})\s*(?![^\0])", re.IGNORECASE)
_REMARK = re.compile(r"[#*※©(（]|注|出典|資料|備考|[^\d:：]+[:：]")
_SIGNS = frozenset("%％$€£¥￥円℃°")
_YEARS = range(1900, 2101)


@dataclass(frozen=True)
class Layout:
    """The name of each column that is in use, by its place in the grid."""

    names: dict[int, str]
    notes: list[Message]


def trim_to_data(grid: Grid, header: bool | None) -> Layout:
    """Leave only the rows of data in `grid`."""
    first, header, numeric, notes = _trim_top(grid, header)
    footer = _footer(grid, first, numeric)
    grid.trim(last=len(footer))
    notes += [
        msg(
            '{place}: "{label}" is a total or a footnote, and was left out.',
            place=grid.source.at(row.line),
            label=excerpt(row.filled[0]),
        )
        for row in footer
    ]
    written = {
        index: first.cell(index) if header else ""
        for index, column in enumerate(grid.columns)
        if (header and first.cell(index)) or re.search(r"[^\0\s]", column)
    }
    _check_widths(grid, first, list(written))
    grid.source.check_size(len(grid), len(written))
    notes += [note for index in list(written)[:2] for note in _totals_kept(grid, index)][:1]
    return Layout(dict(zip(written, _unique(list(written.values())), strict=True)), notes)


def _trim_top(grid: Grid, header: bool | None) -> tuple[Row, bool, list[int], list[Message]]:
    """The table's first row, whether it is a header, the columns of numbers, and the notes."""
    head = grid.head()
    start = _first_full_row(head)
    numeric = _number_columns(head[start + 1 :] or head[start:])
    start = _header_below(head, start, numeric)
    notes = []
    if header is None:
        header = _is_header(head[start], head[start + 1 :], numeric)
        if not header and start and _is_short_header(head[start - 1], head[start]):
            start, header = start - 1, True
        notes += _header_notes(grid, head[start], header, numeric)
    if start:
        titles = plural(
            "{n} title line above the table was skipped.",
            "{n} title lines above the table were skipped.",
            start,
        )
        notes.insert(0, titles)
    above = start + header
    if header and above + 1 < len(head) and _is_units(head[above], numeric):
        place = grid.source.at(head[above].line)
        notes.append(msg("{place} seems to hold units, and was skipped.", place=place))
        above += 1
    if above == len(grid):
        raise NoTableError(
            msg(
                "{file} has a header but no rows of data. Add some, or use --no-header if that "
                "line is data.",
                file=grid.source.name,
            )
        )
    grid.trim(first=above)
    return head[start], header, numeric, notes


def _first_full_row(head: list[Row]) -> int:
    """The first row that is not much emptier than the rest, as a title is."""
    wide = [row for row in head if len(row.filled) > 1]
    if not wide or 4 * len(wide) < sum(len(row.cells) == 1 for row in head):
        return 0
    usual = median_high(len(row.filled) for row in wide)
    left = min(row.cells.index(row.filled[0]) for row in wide)
    for index, row in enumerate(head):
        filled = row.filled
        # A header may leave the corner above the rows' labels empty.
        cornered = not row.cell(left) and len(filled) == usual - 1
        gappy = not any(map(is_word, filled))
        if len(row.cells) >= usual and (2 * len(filled) > usual or cornered or gappy):
            return index
    return 0


def _number_columns(rows: list[Row]) -> list[int]:
    found = []
    for index in range(max(row.reach for row in rows)):
        cells = [row.cell(index) for row in rows if not is_missing(row.cell(index))]
        if cells and 2 * Numerals(BREAK.join(cells)).count() >= len(cells):
            found.append(index)
    return found


def _header_below(head: list[Row], start: int, numeric: list[int]) -> int:
    """Titles can be wide too ("Class:,3B"). They give way to a better header before any data."""
    fullest = 0
    for index in range(start, len(head) - 1):
        row, above = head[index], head[index - 1]
        count = len(row.filled)
        if index > start and all(is_word(row.cell(column)) for column in numeric):
            apart = row.line > above.line + 1 or bool(_REMARK.match(above.filled[0]))
            apart = apart and above.filled[0] != "#"
            if numeric and (count > fullest or (count == fullest and apart)):
                start = index
        elif index > start or not numeric:
            numbers = sum(is_number(row.cell(column)) for column in numeric)
            if 2 * numbers >= len(numeric) and not _REMARK.match(row.filled[0]):
                break
        fullest = max(fullest, count)
    return start


def _is_header(first: Row, below: list[Row], numeric: list[int]) -> bool:
    if not numeric:
        columns = range(first.reach)
        again = [any(row.cell(index) == first.cell(index) for row in below) for index in columns]
        return 2 * sum(again) < len(again)
    cells = [first.cell(index) for index in numeric]
    if any(map(is_word, cells)):
        return True
    numbers = [row.cell(index) for row in below for index in numeric]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells if cell):
        return False
    # Numbers as names: years over other amounts, or 0, 1, 2 over fractions.
    names = [int(cell) for cell in cells if cell]
    wholes = [int(cell) for cell in numbers if cell.isdecimal() and len(cell) < 20]
    if len(names) < 2 or not below:
        return False
    if all(name in _YEARS for name in names):
        steps = {after - before for before, after in pairwise(names)}
        return len(steps) == 1 and 0 not in steps and not all(n in _YEARS for n in wholes or [0])
    return names == list(range(len(names))) and len(wholes) <= len(below) * (not cells[0])


def _is_short_header(above: Row, row: Row) -> bool:
    """A header with a name too few is a fault to report, not a title to skip."""
    filled = above.filled
    return above.line + 1 == row.line and len(filled) > 1 and all(map(is_word, filled))


def _is_units(row: Row, numeric: list[int]) -> bool:
    """One word alone could be a mistyped number, unless it is in brackets or a unit's sign."""
    if not "".join(row.cells).strip("-–—"):
        return True
    cells = [row.cell(index) for index in numeric]
    words = [cell for cell in cells if is_word(cell)]
    if any(map(is_number, cells)) or any(word.lstrip("([（")[:1].isdecimal() for word in words):
        return False
    return len(words) > 1 or any(word[0] in "([（" or word in _SIGNS for word in words)


def _header_notes(grid: Grid, first: Row, header: bool, numeric: list[int]) -> list[Message]:
    if not header:
        return [
            msg(
                "There seems to be no header, so the columns are named x1, x2 and so on. Use "
                "--header if the first line holds names."
            )
        ]
    if not numeric or any(is_number(first.cell(index)) for index in numeric):
        return [
            msg(
                "{place} was taken for the header. Use --no-header if it is data.",
                place=grid.source.at(first.line),
            )
        ]
    return []


def _footer(body: Grid, first: Row, numeric: list[int]) -> list[Row]:
    """The totals and footnotes that end the table."""
    tail = body.tail()
    start = len(tail)
    for index in range(len(tail) - 1, 0, -1):
        row = tail[index]
        label = row.filled[0]
        column = row.cells.index(label)
        lone = len(row.filled) == 1 and len(first.filled) > 1 and is_word(label)
        apart = row.line > tail[index - 1].line + 1
        if _TOTAL_CELL.match(BREAK + label) and (numeric or apart):
            # A label that comes up again is a category, like "Total" beside "Men" and "Women".
            if body.columns[column].split(BREAK).count(label) > 1:
                break
            start = index
        elif len(row.cells) < first.reach and is_word(label) and _REMARK.match(label):
            start = index
        elif lone:
            short, misplaced = len(row.cells) < first.reach, column in numeric
            if apart or short or misplaced or _REMARK.match(label):
                start = index
        else:
            break
    return tail[start:]


def _totals_kept(body: Grid, column: int) -> list[Message]:
    text = BREAK + body.columns[column]
    # The search is slow beside the rest of the reading, and digits alone spell no label.
    if not text.encode().translate(None, b"0123456789+-.,eE\0"):
        return []
    if not (label := _TOTAL_CELL.search(text)):
        return []
    return [
        msg(
            '{place}: "{label}" is among the rows, so it was read as data. Remove such rows if '
            "they sum up others.",
            place=body.source.at(body.lines[text.count(BREAK, 0, label.start())]),
            label=excerpt(label[1]),
        )
    ]


def _check_widths(body: Grid, first: Row, used: list[int]) -> None:
    """Only empty cells at the end may differ: otherwise no one can tell which cell has moved."""
    if body.source.sheet is not None:
        return
    width = len(first.cells)
    needed = max([index + 1 for index in used if index < width], default=0)
    ragged = body.widths < needed
    for index in used:
        if index >= width:
            ragged |= np.array([bool(shown(cell)) for cell in body.columns[index].split(BREAK)])
    for row in np.flatnonzero(ragged)[:1]:
        raise InputError(
            plural(
                "{place} has {n} cell, but line {first} has {expected}. Give every row the same "
                "number of cells, and put quotes around a cell that holds the separator.",
                "{place} has {n} cells, but line {first} has {expected}. Give every row the same "
                "number of cells, and put quotes around a cell that holds the separator.",
                body.widths[row],
                place=body.source.at(body.lines[row]),
                first=str(first.line),
                expected=width,
            )
        )


def _unique(written: list[str]) -> list[str]:
    """A name that is already unique never changes."""
    written = [re.sub(r"\s*\n\s*", " ", name) for name in written]
    taken, seen = set(written), Counter[str]()
    names = []
    for position, given in enumerate(written, 1):
        name = stem = given or f"x{position}"
        seen[given] += 1
        if not given or seen[given] > 1:
            copy = 1
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
        names.append(name)
    return names
