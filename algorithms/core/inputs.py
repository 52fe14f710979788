"""Turns what a Python caller holds (an array, a list of rows, a data frame) into a Table."""

import sys
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Text, msg
from algorithms.core.table import Column, Table, check_size


def table_of(X: Any, y: Any = None, gaps: bool = False) -> Table:
    """A copy of `X`, with `y` as its target column. `gaps` lets `X` hold NaN."""
    columns = _feature_columns(X, gaps)
    if y is None:
        return Table(tuple(columns))
    cells = _array(y, "y")
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim != 1:
        raise InputError(msg("y must be one column, with a value for each row of X."))
    check_lengths(len(columns[0].values), len(cells))
    name = str(getattr(y, "name", None) or "y")
    while name in {column.name for column in columns}:
        name += "_"
    return Table((*columns, _column(name, cells.copy(), booleans_are_classes=True)), target=name)


def check_lengths(rows: int, values: int) -> None:
    if rows != values:
        raise InputError(
            msg(
                "X has {rows} rows, but y has {values} values. Their lengths must be the same.",
                rows=rows,
                values=values,
            )
        )


def matrix_of(X: Any, data: Dataset, gaps: bool = False) -> Floats:
    """Rows to predict, in the units and the order of the features learnt from.

    Where those are categories, one that the data never had becomes −1.
    """
    columns, features = _feature_columns(X, gaps), data.features
    by_name = {column.name: column for column in columns}
    if len(columns) == len(features) and set(by_name) == set(features):
        columns = [by_name[name] for name in features]
    if data.categories and len(columns) == len(features):
        columns = list(map(_as_indices, columns, data.categories, strict=True))
    if data.categories and (len(columns) != len(features) or any(c.is_text for c in columns)):
        raise InputError(
            msg(
                "X needs the columns that were learnt from ({names}), with numbers where those "
                "held numbers.",
                names=features,
            )
        )
    if len(columns) != len(features) or any(column.is_text for column in columns):
        raise InputError(
            msg(
                "The model needs {count} number columns ({names}), but X has {given}.",
                count=len(features),
                names=features,
                given=sum(not column.is_text for column in columns),
            )
        )
    return np.array([column.values for column in columns]).T


def _as_indices(column: Column, categories: tuple[str | bool | float, ...]) -> Column:
    if not categories:
        return column
    index = {category: place for place, category in enumerate(categories)}
    values = column.values.tolist()
    cells = [column.categories[int(code)] for code in values] if column.is_text else values
    return Column(column.name, np.array([index.get(cell, -1) for cell in cells], float))


def _array(values: Any, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(msg("The rows of {name} differ in length.", name=name)) from None
    # numpy would turn the numbers of a list that also holds text into text.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def _feature_columns(X: Any, gaps: bool) -> list[Column]:
    if hasattr(X, "columns"):
        names = [str(name) for name in X.columns]
        if len(set(names)) < len(names):
            raise InputError(msg("Two columns of X have the same name. Rename one."))
        cells = [np.array(X[name]) for name in X.columns]
    else:
        array = _array(X, "X")
        if array.ndim == 1:
            array = array[:, None]
        if array.ndim != 2:
            raise InputError(msg("X must be a table, with a row for each point."))
        names = [f"feature_{index}" for index in range(array.shape[1])]
        check_size(*array.shape)
        # One block, a column at a time, so that the prepared data may share it.
        cells = list(np.array(array.T, float if array.dtype.kind in "iuf" else None, order="C"))
    if not cells:
        raise InputError(msg("X has no columns. Give at least one feature."))
    if not len(cells[0]):
        raise InputError(msg("X has no rows. Give at least one."))
    check_size(len(cells[0]), len(cells))
    return [_column(name, column, gaps) for name, column in zip(names, cells, strict=True)]


def _column(
    name: str, cells: NDArray[Any], gaps: bool = False, booleans_are_classes: bool = False
) -> Column:
    if cells.dtype.kind not in "iuf":
        items = cells.tolist() if cells.dtype.kind not in "mM" else list(map(str, cells))
        if gaps:
            items = [None if _is_gap(item) else item for item in items]
        known = [item for item in items if item is not None or not gaps]
        if known and all(isinstance(item, str) for item in known):
            return Column.of_text(name, items)
        if booleans_are_classes and all(isinstance(item, bool) for item in items):
            return Column.of_text(name, items)
        _refuse_mixture(name, [0 if gaps and item is None else item for item in items])
        cells = np.array(items, dtype=np.float64)
    values = cells.astype(np.float64, copy=False)
    for row in np.flatnonzero(np.isinf(values) if gaps else ~np.isfinite(values))[:1]:
        raise _gap(name, int(row), "NaN" if np.isnan(values[row]) else "infinity")
    return Column(name, values)


def _is_gap(item: Any) -> bool:
    return str(item) in ("None", "nan", "<NA>") and not isinstance(item, str)


def _refuse_mixture(name: str, items: list[Any]) -> None:
    for row, item in enumerate(items):
        if _is_gap(item):
            raise _gap(name, row, "NaN")
    for row, item in enumerate(items):
        if isinstance(item, int) and abs(item) > sys.float_info.max:
            raise _gap(name, row, msg("too large"))
        if not isinstance(item, Real | np.bool_):
            raise InputError(
                msg(
                    'Row {row}, column "{name}": "{value}" is not a number. A column holds '
                    "either numbers or text.",
                    row=row,
                    name=name,
                    value=str(item),
                )
            )


def _gap(name: str, row: int, value: Text) -> InputError:
    return InputError(
        msg(
            'Row {row}, column "{name}" is {value}. Remove that row, or give it a finite value.',
            row=row,
            name=name,
            value=value,
        )
    )
