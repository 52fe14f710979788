"""A Table to and from its saved form, bit for bit."""

from collections import Counter
from typing import cast

import numpy as np

from algorithms.core.messages import InputError, Message, msg
from algorithms.core.table import Column, Table, check_size
from visualiser.scenes.chalk.layout import SavedColumn, SavedTable

_DOUBLE = np.dtype("<f8")


def pack_table(table: Table) -> SavedTable:
    _check(table)
    return SavedTable(
        target=table.target,
        task=table.task,
        notes=tuple(map(str, table.notes)),
        columns=tuple(map(_pack_column, table.columns)),
    )


def unpack_table(saved: SavedTable) -> Table:
    columns = tuple(map(_unpack_column, saved.columns))
    table = Table(columns, saved.target, saved.task, tuple(map(_verbatim, saved.notes)))
    _check(table)
    return table


def same_rows(first: Table, second: Table) -> bool:
    return _contents(first) == _contents(second)


def _contents(table: Table) -> object:
    columns = [(c.name, c.categories, c.values.tobytes()) for c in table.columns]
    return table.target, table.task, columns


def _pack_column(column: Column) -> SavedColumn:
    # msgspec writes a view as it does bytes, which spares a copy of the whole table.
    values = cast(bytes, np.ascontiguousarray(column.values, _DOUBLE).view(np.uint8).data)
    doubt = None if column.doubt is None else str(column.doubt)
    return SavedColumn(column.name, values, column.categories, doubt)


def _unpack_column(saved: SavedColumn) -> Column:
    if len(saved.values) % _DOUBLE.itemsize:
        raise InputError(msg('The values of column "{name}" are cut short.', name=saved.name[:60]))
    doubt = None if saved.doubt is None else _verbatim(saved.doubt)
    return Column(saved.name, np.frombuffer(saved.values, _DOUBLE), saved.categories, doubt)


def _verbatim(text: str) -> Message:
    """A file's text is a value and never a template, whose braces would be evaluated."""
    return msg("{text}", text=text)


def _check(table: Table) -> None:
    if not table.columns:
        raise InputError(msg("A table has no columns."))
    check_size(len(table), len(table.columns))
    for name, count in Counter(table.names).items():
        if count > 1:
            raise InputError(msg('Two columns are both named "{name}".', name=name[:60]))
    if table.target is not None and table.target not in table.names:
        raise InputError(msg('The target "{name}" is not a column.', name=table.target[:60]))
    for column in table.columns:
        _check_column(column, len(table))


def _check_column(column: Column, rows: int) -> None:
    name, values = column.name[:60], column.values
    if len(values) != rows:
        raise InputError(
            msg(
                'Column "{name}" has {count} values, but the first column has {rows}.',
                name=name,
                count=len(values),
                rows=rows,
            )
        )
    if np.isinf(values).any():
        raise InputError(msg('Column "{name}" holds an infinity.', name=name))
    if len(set(column.categories)) < len(column.categories):
        raise InputError(msg('Column "{name}" lists a category twice.', name=name))
    if column.is_text:
        codes = values[~np.isnan(values)]
        if np.any((codes < 0) | (codes >= len(column.categories)) | (codes != np.floor(codes))):
            raise InputError(
                msg('Column "{name}" has a value that is none of its categories.', name=name)
            )
