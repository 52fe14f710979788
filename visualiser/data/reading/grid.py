"""The cells of a file or a sheet as text, before anything is made of them."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import InputError, Message, Text, msg
from algorithms.core.table import MAX_COLUMNS, check_size

# A column is one string with this between its cells. That takes a fraction of the memory of a
# string per cell, and one search or replacement covers the whole column.
BREAK = "\0"
# The point of a number that a workbook stores as a number, which no decimal convention may touch.
SURE_POINT = "⎖"
# How many rows at either end are searched for titles, the header and footers.
MARGIN = 200
_BLOCK = 256


def visible(text: str) -> str:
    """Without the characters of no width that come along from web pages and joined files."""
    return text.replace("\ufeff", "").replace("\u200b", "")


def shown(cell: str) -> str:
    return cell.strip().replace(SURE_POINT, ".")


def excerpt(cell: str) -> str:
    """A cell cut down to fit in a message."""
    text = " ".join(shown(cell).split())
    return text if len(text) <= 40 else text[:39] + "…"


class NoTableError(InputError):
    """There are no rows of data here, though another sheet may have some."""


@dataclass(frozen=True)
class Source:
    """Where cells come from, as messages name it."""

    file: str
    sheet: str | None = None

    @property
    def name(self) -> Text:
        if self.sheet is None:
            return self.file
        return msg('{file}, sheet "{sheet}"', file=self.file, sheet=self.sheet)

    def at(self, line: int) -> Message:
        # As text, since editors show line numbers without a thousands separator.
        if self.sheet is None:
            return msg("{file}, line {line}", file=self.name, line=str(line))
        return msg("{sheet}, row {row}", sheet=self.name, row=str(line))

    def empty(self) -> NoTableError:
        return NoTableError(msg("{file} is empty. Choose one that holds a table.", file=self.name))

    def check_size(self, rows: int, columns: int) -> None:
        try:
            check_size(rows, columns)
        except InputError as error:
            raise InputError(msg("{file}: {cause}", file=self.name, cause=error.message)) from None

    def check_extent(self, lines: int, columns: int) -> None:
        """Refuse early what would still be too large without its titles and footers."""
        try:
            check_size(lines - 2 * MARGIN, columns)
        except InputError:
            self.check_size(lines, columns)


@dataclass(frozen=True)
class Row:
    line: int
    # Stripped, and as many as the file gives this row.
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        return reach(self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def reach(cells: Sequence[str]) -> int:
    """How many cells there are without the empty ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


@dataclass
class Grid:
    """The rows that are not blank, with each one's line in the file and its number of cells."""

    source: Source
    columns: list[str]
    lines: Ints
    widths: Ints
    separator: str | None = None

    @classmethod
    def of(
        cls, rows: Iterable[tuple[int, list[str]]], source: Source, separator: str | None = None
    ) -> Grid:
        lines, widths = array("q"), array("q")

        def kept() -> Iterator[list[str]]:
            for line, cells in rows:
                if any(map(str.strip, cells)):
                    if len(cells) > MAX_COLUMNS:
                        del cells[max(reach(cells), MAX_COLUMNS) :]
                    lines.append(line)
                    widths.append(len(cells))
                    yield cells

        pieces: list[list[str]] = []
        remaining, done = kept(), 0
        while block := list(islice(remaining, _BLOCK)):
            width = max(len(pieces), *map(len, block))
            source.check_extent(len(lines), width)
            pieces += [[BREAK * (done - 1)] if done else [] for _ in range(width - len(pieces))]
            block[0] += [""] * (width - len(block[0]))
            for piece, cells in zip(pieces, zip_longest(*block, fillvalue=""), strict=True):
                piece.append(BREAK.join(cells))
            done += len(block)
        if not done:
            raise source.empty()
        columns = [BREAK.join(pieces.pop(0)) for _ in range(len(pieces))]
        return cls(source, columns, np.array(lines), np.array(widths), separator)

    def __len__(self) -> int:
        return len(self.lines)

    def head(self) -> list[Row]:
        return self._rows([text.split(BREAK, MARGIN)[:MARGIN] for text in self.columns], 0)

    def tail(self) -> list[Row]:
        columns = [text.rsplit(BREAK, MARGIN)[-MARGIN:] for text in self.columns]
        return self._rows(columns, max(0, len(self) - MARGIN))

    def trim(self, first: int = 0, last: int = 0) -> None:
        """Drop rows at each end, in place to spare a copy. At least one must be left."""
        for index, text in enumerate(self.columns):
            self.columns[index] = text.split(BREAK, first)[-1].rsplit(BREAK, last)[0]
        kept = slice(first, len(self) - last)
        self.lines, self.widths = self.lines[kept], self.widths[kept]

    def _rows(self, columns: list[list[str]], start: int) -> list[Row]:
        return [
            Row(int(self.lines[row]), tuple(map(shown, cells[: self.widths[row]])))
            for row, cells in enumerate(zip(*columns, strict=True), start)
        ]
