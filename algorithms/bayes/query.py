"""The case that a run classifies: a point, a typed message, or some categories."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algorithms.bayes.likelihoods import UNSEEN
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import Row
from algorithms.core.preparation import MAX_MAGNITUDE

WORD_VARIANTS = ("multinomial", "bernoulli")


class Fact(NamedTuple):
    """One thing that is known of a case. Each fact is one factor of the product."""

    feature: int
    value: float
    name: Message


@dataclass(frozen=True, eq=False)
class Case:
    facts: tuple[Fact, ...]
    # What was typed but could not be used, such as words that the data has no column for.
    ignored: tuple[str, ...] = ()
    # The row of the data that it is, or whether it is the training rows' mean.
    row: int | None = None
    is_mean: bool = False


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+(?:['’-]\w+)*", text.casefold())


def read_query(data: Dataset, variant: str, query: str | tuple[Row] | None) -> Case:
    if query is None and variant == "gaussian":
        return replace(case_at(data, variant, data.X.mean(axis=0)), is_mean=True)
    if query is None:
        row = data.train_rows if data.test_rows else 0
        return replace(case_at(data, variant, data.points[row]), row=row)
    if isinstance(query, str) and variant in WORD_VARIANTS:
        return _message(data, variant, words_in(query))
    cells = _cells(query) if isinstance(query, str) else query[0]
    if variant == "categorical":
        return _categories(data, cells)
    return case_at(data, variant, _numbers(data, variant, cells))


def case_at(data: Dataset, variant: str, point: Floats) -> Case:
    """Words that are there come first. To the multinomial, those that aren't are no evidence."""
    features = list(range(len(point)))
    if variant in WORD_VARIANTS:
        absent = [k for k in features if point[k] <= 0 and variant == "bernoulli"]
        features = [k for k in features if point[k] > 0] + absent
    return Case(tuple(fact(data, variant, k, float(point[k])) for k in features))


def fact(data: Dataset, variant: str, feature: int, value: float) -> Fact:
    column = data.features[feature]
    if variant == "gaussian":
        name = msg("{feature} = {value}", feature=column, value=value)
    elif variant == "categorical":
        known = 0 <= value < len(data.categories[feature])
        value = int(value) if known else UNSEEN
        shown = data.category(feature, int(value)) if known else msg("something new")
        name = msg("{feature} = {value}", feature=column, value=shown)
    elif value <= 0:
        name = msg("no “{word}”", word=column)
    elif variant == "multinomial" and value != 1:
        name = msg("“{word}” × {times}", word=column, times=value)
    else:
        name = msg("“{word}”", word=column)
    return Fact(feature, value, name)


def _message(data: Dataset, variant: str, words: list[str]) -> Case:
    """In the order typed, so that each word can be seen to move the odds."""
    columns = {name.casefold(): feature for feature, name in enumerate(data.features)}
    used = [columns[word] for word in words if word in columns]
    ignored = tuple(dict.fromkeys(word for word in words if word not in columns))
    if variant == "multinomial":
        return Case(tuple(fact(data, variant, feature, 1) for feature in used), ignored)
    every = dict.fromkeys([*used, *range(len(data.features))])
    return Case(tuple(fact(data, variant, k, float(k in used)) for k in every), ignored)


def _cells(text: str) -> list[str]:
    line = " ".join(text.replace("\0", " ").splitlines())
    return [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True), [])]


def _as_number(cell: float | str) -> float:
    try:
        return float(cell.replace("−", "-") if isinstance(cell, str) else cell)
    except ValueError:
        return np.nan


def _categories(data: Dataset, cells: Sequence[float | str]) -> Case:
    """One for each feature, in order. A blank is not known, and so is left out of the product."""
    facts = []
    for feature, (cell, names) in enumerate(zip(cells, data.categories, strict=False)):
        folded = [str(name).casefold() for name in names]
        if cell in names:
            facts.append(fact(data, "categorical", feature, names.index(cell)))
        elif (amount := _as_number(cell)) in names:
            facts.append(fact(data, "categorical", feature, names.index(amount)))
        elif (word := str(cell).casefold()) in folded:
            facts.append(fact(data, "categorical", feature, folded.index(word)))
        elif cell != "":
            name = msg("{feature} = {value}", feature=data.features[feature], value=cell)
            facts.append(Fact(feature, UNSEEN, name))
    return Case(tuple(facts), tuple(str(cell) for cell in cells[len(data.features) :] if cell))


def _numbers(data: Dataset, variant: str, cells: Sequence[float | str]) -> Floats:
    point = np.array([_as_number(cell) for cell in cells])
    if len(point) != len(data.features) or not np.all(np.abs(point) <= MAX_MAGNITUDE):
        names = [*data.features[:6], *["…"] * (len(data.features) > 6)]
        raise InputError(msg("query needs one number for each feature: {names}.", names=names))
    if variant == "multinomial" and point.min() < 0:
        raise InputError(msg("query has a negative count. Give counts of 0 or more."))
    return point
