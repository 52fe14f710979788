"""Columns made from others. They are picked from a list, so no formula is ever evaluated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import InputError, Message, msg, plural, sentences, suggestion
from algorithms.core.preparation import MAX_MAGNITUDE
from algorithms.core.table import Column, Table, check_size


@dataclass(frozen=True)
class Recipe:
    title: Message
    inputs: int
    # The new column's name, with a place for the name of each input.
    pattern: str
    make: Callable[..., Floats]


RECIPES = {
    "ratio": Recipe(msg("Ratio"), 2, "{} / {}", np.divide),
    "product": Recipe(msg("Product"), 2, "{} × {}", np.multiply),
    "squares": Recipe(msg("Sum of squares"), 2, "{}² + {}²", lambda a, b: a * a + b * b),
    "log": Recipe(msg("Natural logarithm"), 1, "log({})", np.log),
}


def with_made_column(table: Table, kind: str, names: Sequence[str]) -> Table:
    """`table` with one more column, at its end."""
    recipe = _recipe(kind, len(names))
    inputs = [_numbers(table.column(name)) for name in names]
    check_size(len(table), len(table.columns) + 1)
    with np.errstate(all="ignore"):
        values = recipe.make(*inputs)
    # A value past the limit would make the whole column unfit to learn from.
    usable = np.abs(values) <= MAX_MAGNITUDE
    column = Column(_name(recipe, names, table.names), np.where(usable, values, np.nan))
    notes = table.notes
    if lost := column.gaps - int(np.isnan(np.array(inputs)).any(axis=0).sum()):
        note = plural(
            '"{name}" is undefined or too large in {n} row, which now has a gap there.',
            '"{name}" is undefined or too large in {n} rows, which now have a gap there.',
            lost,
            name=column.name,
        )
        notes = (*notes, note)
    return replace(table, columns=(*table.columns, column), notes=notes)


def _recipe(kind: str, given: int) -> Recipe:
    if kind not in RECIPES:
        unknown = msg('A column can\'t be made by "{kind}".', kind=kind)
        raise InputError(sentences(unknown, suggestion(kind, RECIPES)))
    recipe = RECIPES[kind]
    if given != recipe.inputs:
        raise InputError(
            plural(
                "{recipe}: choose {n} column.",
                "{recipe}: choose {n} columns.",
                recipe.inputs,
                recipe=recipe.title,
            )
        )
    return recipe


def _numbers(column: Column) -> Floats:
    if column.doubt:
        raise InputError(column.doubt)
    if column.is_text:
        raise InputError(msg('"{name}" holds text. Choose a column of numbers.', name=column.name))
    return column.values


def _name(recipe: Recipe, names: Sequence[str], taken: list[str]) -> str:
    if recipe.inputs > 1:
        # Without brackets, a / (b / c) and (a / b) / c would read the same.
        names = [f"({name})" if _is_compound(name) else name for name in names]
    name = stem = recipe.pattern.format(*names)
    copy = 1
    while name in taken:
        copy += 1
        name = f"{stem} ({copy})"
    return name


def _is_compound(name: str) -> bool:
    return any(sign in name for sign in "/×+")
