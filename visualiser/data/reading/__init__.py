"""Users' tables, read as people save them. docs/table-files.md states the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from algorithms.core.messages import InputError, msg
from algorithms.core.table import Table
from visualiser.data.reading import delimited, workbook
from visualiser.data.reading.columns import table_of
from visualiser.data.reading.grid import Source
from visualiser.data.reading.options import ReadOptions
from visualiser.saving import unreadable

__all__ = ["MAX_BYTES", "SUFFIXES", "ReadOptions", "read_file", "read_text", "sheet_names"]

SUFFIXES = (".csv", ".tsv", ".txt", *workbook.SUFFIXES)
MAX_BYTES = 1_000_000_000
_WORK_IT_OUT = ReadOptions()


def read_file(path: Path, options: ReadOptions = _WORK_IT_OUT) -> Table:
    with _checked(path):
        if path.suffix.lower() in workbook.SUFFIXES:
            return workbook.read(path, options)
        text, notes = delimited.decode(path.read_bytes(), path.name)
        table = read_text(text, path.name, options)
    return replace(table, notes=(*notes, *table.notes))


def read_text(text: str, name: str, options: ReadOptions = _WORK_IT_OUT) -> Table:
    """Read text such as a paste from a spreadsheet. Messages call it `name`."""
    if options.sheet is not None:
        raise InputError(msg("{file} is plain text and has no sheets. Drop --sheet.", file=name))
    return table_of(delimited.split(text, Source(name), options), options)


def sheet_names(path: Path) -> list[str]:
    if path.suffix.lower() not in workbook.SUFFIXES:
        return []
    with _checked(path):
        return workbook.sheet_names(path)


@contextmanager
def _checked(path: Path) -> Iterator[None]:
    """Refuse what can't be a table file, and put the system's errors into words."""
    try:
        _check_file(path)
        yield
    except OSError as error:
        raise unreadable(path, error) from error
    except MemoryError:
        raise InputError(
            msg("{file} is too large for the memory. Make it smaller first.", file=path.name)
        ) from None


def _check_file(path: Path) -> None:
    size = path.stat().st_size
    if path.is_dir():
        raise InputError(msg("{file} is a folder. Choose a file inside it.", file=str(path)))
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        raise InputError(
            msg(
                "{file} is not a kind of file that can be read. Save it as one of: {suffixes}.",
                file=path.name,
                suffixes=SUFFIXES,
            )
        )
    if not size:
        raise Source(path.name).empty()
    if size > MAX_BYTES:
        raise InputError(
            msg(
                "{file} is larger than the limit of {limit} MB. Make it smaller first: --sample "
                "draws from a table within the limits.",
                file=path.name,
                limit=MAX_BYTES // 10**6,
            )
        )
