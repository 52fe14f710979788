"""From a sheet of an .xlsx or .ods workbook to its table."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from algorithms.core.messages import InputError, msg, sentences, suggestion
from algorithms.core.table import Table
from visualiser.data.reading.archive import check_sheet, check_workbook
from visualiser.data.reading.columns import table_of
from visualiser.data.reading.grid import BREAK, SURE_POINT, Grid, NoTableError, Source, visible
from visualiser.data.reading.options import ReadOptions

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

SUFFIXES = (".xlsx", ".ods")


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as book:
        return list(_sheets(book))


def read(path: Path, options: ReadOptions) -> Table:
    with _opened(path) as book:
        sheets = _sheets(book)
        if options.sheet is None:
            name, table = _first_table(path, book, options)
            chosen = msg('The sheet "{name}" was read. Choose another with --sheet.', name=name)
            return replace(table, notes=(chosen, *table.notes)) if len(sheets) > 1 else table
        if options.sheet not in sheets:
            unknown = msg('{file} has no sheet "{name}".', file=path.name, name=options.sheet)
            raise InputError(sentences(unknown, suggestion(options.sheet, sheets)))
        return table_of(_grid(path, book, options.sheet), options)


def _first_table(path: Path, book: CalamineWorkbook, options: ReadOptions) -> tuple[str, Table]:
    """A cover sheet or a hidden one is read only if there is nothing better."""
    hidden = _sheets(book)
    covers, refusals = [], []
    for name in sorted(hidden, key=hidden.__getitem__):
        try:
            grid = _grid(path, book, name)
            table = table_of(grid, options)
        except NoTableError as refusal:
            refusals.append(refusal)
            continue
        has_numbers = any(not c.is_text and c.gaps < len(table) for c in table.columns)
        if len(table) > 1 and (has_numbers or (len(table.columns) > 1 and len(table) > 5)):
            return name, table
        covers.append((name, table))
    if covers:
        return max(covers, key=lambda cover: len(cover[1].columns))
    if len(refusals) == 1:
        raise refusals[0]
    raise InputError(
        msg("No sheet of {file} has rows of data. Choose another file.", file=path.name)
    )


def _sheets(book: CalamineWorkbook) -> dict[str, bool]:
    """The sheets that have cells, as charts don't, and whether each is hidden."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return {
        sheet.name: sheet.visible != SheetVisibleEnum.Visible
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    }


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    from python_calamine import CalamineWorkbook

    with path.open("rb") as file:
        with _intact(path):
            check_workbook(path)
            book = CalamineWorkbook.from_filelike(file)
        with book:
            yield book


@contextmanager
def _intact(path: Path) -> Iterator[None]:
    """Damage surfaces as errors of zip, zlib, XML or calamine, whose panics are no Exception."""
    try:
        yield
    except InputError, MemoryError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:
        raise InputError(
            msg(
                "{file} is damaged, has a password, or is not a workbook. Open it in a spreadsheet "
                "and save it again without a password.",
                file=path.name,
            )
        ) from error


def _grid(path: Path, book: CalamineWorkbook, name: str) -> Grid:
    source = Source(path.name, name)
    with _intact(path):
        check_sheet(path, source)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            raise source.empty()
        source.check_extent(sheet.height, sheet.width)
        rows = enumerate(sheet.to_python(), sheet.start[0] + 1)
    return Grid.of(((line, list(map(_text, cells))) for line, cells in rows), source)


def _text(cell: object) -> str:
    """A cell as a CSV file would have it, so that both are read by the same rules."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", SURE_POINT)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return visible(str(cell)).replace(BREAK, "").replace("\r\n", "\n")
