"""Turns what a Python caller holds (an array, a list of rows, a data frame) into a Table."""

import sys
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats
from algorithms.core.messages import InputError, Text, msg
from algorithms.core.table import Column, Table, check_size


def table_of(X: Any, y: Any = None) -> Table:
    """A copy of `X`, with `y` as its target column."""
    columns = _feature_columns(X)
    if y is None:
        return Table(tuple(columns))
    cells = _array(y, "y")
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim != 1:
        raise InputError(msg("y must be one column, with a value for each row of X."))
    if len(cells) != len(columns[0].values):
        raise InputError(
            msg(
                "X has {rows} rows, but y has {values} values. Their lengths must be the same.",
                rows=len(columns[0].values),
                values=len(cells),
            )
        )
    name = str(getattr(y, "name", None) or "y")
    while name in {column.name for column in columns}:
        name += "_"
    return Table((*columns, _column(name, cells, booleans_are_classes=True)), target=name)


def matrix_of(X: Any, features: tuple[str, ...]) -> Floats:
    """Rows to predict, in the units and the order of the `features` learnt from."""
    columns = _feature_columns(X)
    by_name = {column.name: column for column in columns}
    if len(columns) == len(features) and set(by_name) == set(features):
        columns = [by_name[name] for name in features]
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


def _array(values: Any, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(msg("The rows of {name} differ in length.", name=name)) from None
    # numpy would turn the numbers of a list that also holds text into text.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def _feature_columns(X: Any) -> list[Column]:
    if hasattr(X, "columns"):
        names = [str(name) for name in X.columns]
        if len(set(names)) < len(names):
            raise InputError(msg("Two columns of X have the same name. Rename one."))
        cells = [np.asarray(X[name]) for name in X.columns]
    else:
        array = _array(X, "X")
        if array.ndim == 1:
            array = array[:, None]
        if array.ndim != 2:
            raise InputError(msg("X must be a table, with a row for each point."))
        names = [f"feature_{index}" for index in range(array.shape[1])]
        cells = list(array.T)
    if not cells:
        raise InputError(msg("X has no columns. Give at least one feature."))
    if not len(cells[0]):
        raise InputError(msg("X has no rows. Give at least one."))
    check_size(len(cells[0]), len(cells))
    return [_column(name, column) for name, column in zip(names, cells, strict=True)]


def _column(name: str, cells: NDArray[Any], booleans_are_classes: bool = False) -> Column:
    if cells.dtype.kind not in "iuf":
        items = cells.tolist() if cells.dtype.kind not in "mM" else list(map(str, cells))
        if all(isinstance(item, str) for item in items):
            return Column.of_text(name, items)
        if booleans_are_classes and all(isinstance(item, bool) for item in items):
            return Column.of_text(name, items)
        _refuse_mixture(name, items)
    values = cells.astype(np.float64)
    for row in np.flatnonzero(~np.isfinite(values))[:1]:
        raise _gap(name, int(row), "NaN" if np.isnan(values[row]) else "infinity")
    return Column(name, values)


def _refuse_mixture(name: str, items: list[Any]) -> None:
    for row, item in enumerate(items):
        if str(item) in ("None", "nan", "<NA>") and not isinstance(item, str):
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
