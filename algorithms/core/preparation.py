"""From a Table to a Dataset: choose columns and rows, hold some out, encode, scale, project."""

import math
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.dataset import MOST_LETTERED, Dataset
from algorithms.core.messages import InputError, msg, plural, sentences, suggestion
from algorithms.core.table import NUMBERS, Column, Table, Takes, Task
from algorithms.core.transforms import (
    ENCODINGS,
    SCALINGS,
    Categories,
    Components,
    Encoder,
    Scaler,
    as_categories,
)

MAX_CLASSES = 30
MAX_SEED = 2**32 - 1
# Squares and sums of squares must stay finite.
MAX_MAGNITUDE = 1e100
# Whole numbers with more distinct values than this are taken for amounts, not classes.
MOST_NUMBERED_CLASSES = 10


@dataclass(frozen=True)
class Preparation:
    """`features` and `target` fall back on the table's defaults."""

    features: tuple[str, ...] | None = None
    target: str | None = None
    encode: str | None = None
    scale: str = "none"
    pca: int | None = None
    test_size: float = 0.0
    sample: int | None = None


def prepare(
    table: Table,
    how: Preparation,
    seed: int = 0,
    supervised: bool = False,
    task: Task | None = None,
    takes: Takes = NUMBERS,
) -> Dataset:
    _check_options(how, seed)
    features, target = _chosen_columns(table, how, supervised, takes)
    complete = _complete_rows([*features, target] if target else features, features * takes.gaps)
    rows, train_rows = _split(_sample(complete, how.sample, seed), how.test_size, seed)
    if target:
        declared = table.task if target.name == table.target else None
        task = task or takes.task or declared or guess_task(target, rows)
    data = _fit_and_apply(features, target, task, how, takes, rows, train_rows)
    if takes.names:
        data = replace(data, row_names=_row_names(table))
    left_out = len(table) - len(complete)
    lettered = len(table) <= MOST_LETTERED and not data.row_names
    return replace(data, rows_left_out=left_out, lettered=lettered)


def _fit_and_apply(
    features: list[Column],
    target: Column | None,
    task: Task | None,
    how: Preparation,
    takes: Takes,
    rows: Ints,
    train_rows: int,
) -> Dataset:
    """Whatever is fitted here sees the first `train_rows` of `rows` only."""
    categories: Categories = ()
    if takes.categories:
        _check_as_they_are(how)
        points, categories = as_categories(features, rows)
        names = tuple(column.name for column in features)
    elif takes.text:
        _check_as_they_are(how, encodings=(None,))
        points = np.column_stack([column.values[rows] for column in features])
        names = tuple(column.name for column in features)
        if any(column.is_text for column in features):
            categories = tuple(column.categories for column in features)
    else:
        encoder = Encoder.fit(how.encode, features, rows[:train_rows])
        points, names = encoder.transform(rows), encoder.names
    if not names:
        raise InputError(msg("Each chosen column has one category only, so no feature is left."))
    scaler = components = None
    if how.scale != "none":
        scaler = Scaler.fit(how.scale, points[:train_rows])
        points = scaler.transform(points)
    if how.pca is not None:
        if takes.gaps and np.isnan(points).any():
            raise InputError(msg("PCA needs complete rows, and some have gaps. Turn PCA off."))
        components = Components.fit(how.pca, points[:train_rows])
        points, names = components.transform(points), components.names

    outcomes = _targets(target, rows, train_rows, task) if target and task else {}
    return Dataset(
        points,
        names,
        rows,
        train_rows,
        units="pca" if how.pca else how.scale,
        scaler=scaler,
        components=components,
        prepare_rows=partial(_fit_and_apply, features, target, task, how, takes),
        categories=categories,
        **outcomes,
    )


def _row_names(table: Table) -> tuple[str, ...]:
    column = table.naming_column
    return tuple(str(column.categories[int(code)]) for code in column.values) if column else ()


def _check_as_they_are(
    how: Preparation, encodings: tuple[str | None, ...] = (None, "ordinal")
) -> None:
    if how.scale != "none" or how.pca is not None or how.encode not in encodings:
        raise InputError(
            msg("This algorithm takes categories as they are. Turn encoding, scaling and PCA off.")
        )


def guess_task(target: Column, rows: Ints) -> Task:
    values = np.unique(target.values[rows])
    few = len(values) <= MOST_NUMBERED_CLASSES and len(values) < len(rows)
    return "classification" if target.is_text or (few and _whole(values)) else "regression"


def _whole(values: Any) -> bool:
    return bool(np.all((values == np.round(values)) & (np.abs(values) < 2**63)))


def _is_integer(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check_options(how: Preparation, seed: int) -> None:
    for name, value, known in (("encode", how.encode, ENCODINGS), ("scale", how.scale, SCALINGS)):
        if value not in known and (name, value) != ("encode", None):
            unknown = msg('{name} can\'t be "{value}".', name=name, value=value)
            raise InputError(sentences(unknown, suggestion(str(value), known)))
    if not (isinstance(how.test_size, Real) and 0 <= float(how.test_size) < 1):
        raise InputError(
            msg(
                "The test size is {value}, but it is a share of the rows: from 0 to below 1.",
                value=str(how.test_size),
            )
        )
    for name, count in (("sample", how.sample), ("pca", how.pca)):
        if count is not None and not (_is_integer(count) and count >= 1):
            raise InputError(
                msg("{name} is {value}. Give a whole number, 1 or more.", name=name, value=count)
            )
    check_seed(seed)


def check_seed(seed: int) -> None:
    if not (_is_integer(seed) and 0 <= seed <= MAX_SEED):
        raise InputError(
            msg(
                "The seed is {seed}. Give a whole number from 0 to {most}.",
                seed=seed,
                most=MAX_SEED,
            )
        )


def _chosen_columns(
    table: Table, how: Preparation, supervised: bool, takes: Takes
) -> tuple[list[Column], Column | None]:
    target_name = table.target if how.target is None else how.target
    target = None if target_name is None else table.column(target_name)
    if supervised and target is None:
        raise InputError(
            msg(
                "This algorithm learns to predict a column, but none is chosen. Name the target "
                "(--target, or y in Python)."
            )
        )
    names = table.default_features(target_name, takes) if how.features is None else how.features
    if not names:
        raise InputError(
            msg(
                "There is no number column to learn from. Choose features (--features), with an "
                "encoding (--encode) if they hold text."
            )
        )
    for name in names:
        if names.count(name) > 1:
            raise InputError(msg('The feature "{name}" is chosen twice.', name=name))
        if supervised and name == target_name:
            raise InputError(
                msg('"{name}" is the target, so it can\'t be a feature as well.', name=name)
            )
    return [table.column(name) for name in names], target if supervised else None


def _complete_rows(columns: list[Column], may_have_gaps: list[Column]) -> Ints:
    gap = np.zeros(len(columns[0].values), dtype=bool)
    for column in columns:
        if column.doubt:
            raise InputError(column.doubt)
        for row in np.flatnonzero(np.abs(column.values) > MAX_MAGNITUDE)[:1]:
            raise InputError(
                msg(
                    'Row {row}, column "{name}": {value} is too large. The limit is {limit}.',
                    row=row,
                    name=column.name,
                    value=column.values[row],
                    limit=MAX_MAGNITUDE,
                )
            )
        if column not in may_have_gaps:
            gap |= np.isnan(column.values)
    if not len(gap):
        raise InputError(msg("The data has no rows."))
    if gap.all():
        raise InputError(
            msg(
                'Every row has a gap in a chosen column. "{name}" has the most: leave it out.',
                name=max(columns, key=lambda column: column.gaps).name,
            )
        )
    return np.flatnonzero(~gap)


def _sample(rows: Ints, count: int | None, seed: int) -> Ints:
    if count is None or count >= len(rows):
        return rows
    return np.sort(np.random.default_rng(seed).choice(rows, count, replace=False))


def _split(rows: Ints, test_size: float, seed: int) -> tuple[Ints, int]:
    """The training rows and then the test rows, as `train_test_split` draws them."""
    held_out = math.ceil(test_size * len(rows))
    if held_out == len(rows):
        raise InputError(
            plural(
                "A test size of {size} holds out the only row. Set it to 0.",
                "A test size of {size} leaves none of the {n} rows for training. Lower it.",
                len(rows),
                size=test_size,
            )
        )
    if held_out:
        rows = np.roll(rows[np.random.RandomState(seed).permutation(len(rows))], -held_out)
    return rows, len(rows) - held_out


def _targets(target: Column, rows: Ints, train_rows: int, task: Task) -> dict[str, Any]:
    values = target.values[rows]
    if task == "regression":
        if target.is_text:
            raise InputError(
                msg(
                    'The target "{name}" holds text, and regression needs numbers. Choose '
                    "classification, or another target.",
                    name=target.name,
                )
            )
        return {"targets": values, "target": target.name, "task": task}
    if not _whole(values):
        raise InputError(
            msg(
                'The target "{name}" has fractional values, which can\'t be classes. Choose '
                "another target, or regression in an algorithm that does it.",
                name=target.name,
            )
        )
    trained = np.unique(values[:train_rows])
    codes = np.concatenate([trained, np.setdiff1d(values[train_rows:], trained)]).astype(np.int64)
    if len(codes) > MAX_CLASSES:
        raise InputError(
            msg(
                'The target "{name}" has {count} classes, and the limit is {limit}. Choose another '
                "target, or fewer rows with --sample.",
                name=target.name,
                count=len(codes),
                limit=MAX_CLASSES,
            )
        )
    order = np.argsort(codes)
    return {
        "targets": order[np.searchsorted(codes[order], values)],
        "target": target.name,
        "task": task,
        "classes": np.array([target.categories[code] for code in codes])
        if target.is_text
        else codes,
        "class_count": len(trained),
    }
