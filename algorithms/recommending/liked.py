"""The `liked` parameter: items by name, or by their row number in the source, from 0."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg, sentences, suggestion
from algorithms.core.parameters import Parameter
from algorithms.core.table import MAX_ROWS

Liked = tuple[int | str, ...] | None


def _is_row_number(item: Any) -> bool:
    is_number = isinstance(item, Real) and not isinstance(item, bool)
    return bool(is_number and 0 <= item < MAX_ROWS and item == int(item))


@dataclass(frozen=True, kw_only=True)
class Items(Parameter):
    """Some rows of the data. None stands for the first two, or for the first if that is all."""

    def check(self, value: Any) -> Liked:
        if value is None:
            return None
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        given = value.tolist() if hasattr(value, "tolist") else value
        items = given if isinstance(given, list | tuple | range) else [given]
        if not all(isinstance(item, str) or _is_row_number(item) for item in items):
            raise self._refuse(value, msg("Give a list of names or row numbers, such as [0,3]."))
        return tuple(str(item) if isinstance(item, str) else int(item) for item in items)

    def rows(self, data: Dataset, items: Liked) -> Ints:
        """Their places among the training rows, each once."""
        sources = data.source_rows[: data.train_rows]
        if items is None:
            return np.sort(np.argsort(sources)[: 2 if len(sources) > 2 else 1])
        places: dict[int | str, int] = {source: row for row, source in enumerate(sources.tolist())}
        names = [data.row_names[source] for source in sources] if data.row_names else []
        places.update({name: row for row, name in enumerate(names)})
        for item in items:
            if item in places:
                continue
            if isinstance(item, int):
                remedy = msg("No training row has that number. Rows count from 0.")
            elif names:
                remedy = sentences(msg("No item has that name."), suggestion(item, names))
            else:
                remedy = msg("These rows have no names. Give row numbers, such as [0,3].")
            raise self._refuse(item, remedy)
        return np.unique(np.array([places[item] for item in items], dtype=np.intp))


def item_of(data: Dataset, row: int) -> int | str:
    """What `liked` calls a row."""
    source = int(data.source_rows[row])
    return data.row_names[source] if data.row_names else source


LIKED = Items(
    "liked",
    msg("Items that you like"),
    msg("A list of item names, or of row numbers from 0. Left alone, it is the first two items."),
    default=None,
    place="stage",
)
