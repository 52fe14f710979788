"""A table as it comes, before any preparation: named columns of numbers or text, with gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from algorithms.core.arrays import Floats, read_only
from algorithms.core.messages import InputError, Message, msg, sentences, suggestion

Task = Literal["classification", "regression"]


@dataclass(frozen=True)
class Takes:
    """What an algorithm can learn from, where that is more than complete rows of numbers."""

    # A gap in a feature stays, as NaN, and its row is not left out.
    gaps: bool = False
    # Every feature is a set of categories, and needs no encoding.
    categories: bool = False
    # Text columns stay as they are, beside the number columns.
    text: bool = False
    # The one task that it can do, if it can't do both.
    task: Task | None = None
    # A text column in which no two rows are alike names the rows.
    names: bool = False


NUMBERS = Takes()

MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or for text the index of each row's category. NaN is a gap in either."""

    name: str
    values: Floats
    categories: tuple[str | bool, ...] = ()
    # Why this column can't be trusted, such as a word among its numbers. Choosing it is an error.
    doubt: Message | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", read_only(np.asarray(self.values, dtype=np.float64)))

    @classmethod
    def of_text(
        cls, name: str, cells: Sequence[str | bool | None], order: Sequence[str | bool] = ()
    ) -> Column:
        """Categories are sorted unless `order` lists them. `None` is a gap."""
        categories = tuple(order or sorted({cell for cell in cells if cell is not None}))
        codes: dict[Any, float] = {category: code for code, category in enumerate(categories)}
        codes[None] = np.nan
        return cls(name, np.array([codes[cell] for cell in cells]), categories)

    @property
    def is_text(self) -> bool:
        return bool(self.categories)

    @property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    # The column usually predicted, and how, where the table's maker knows.
    target: str | None = None
    task: Task | None = None
    # What the reader decided for itself, such as title lines skipped, for the user to see.
    notes: tuple[Message, ...] = field(default=())

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name in self._by_name:
            return self._by_name[name]
        unknown = msg('There is no column "{name}".', name=name)
        raise InputError(sentences(unknown, suggestion(name, self.names)))

    @property
    def naming_column(self) -> Column | None:
        """The first text column that has a different value in every row."""
        texts = (own for own in self.columns if own.is_text and not own.gaps)
        return next((own for own in texts if len(np.unique(own.values)) == len(self)), None)

    def default_features(self, target: str | None, takes: Takes = NUMBERS) -> tuple[str, ...]:
        """Every number column but the target. A doubtful one counts, so that it is never skipped
        in silence. For an algorithm that takes categories, the text columns, if there are any."""
        texts = [column.name for column in self.columns if column.is_text and takes.categories]
        if named := tuple(name for name in texts if name not in (target, self.target)):
            return named
        return tuple(
            column.name
            for column in self.columns
            if (column.doubt or takes.text or not column.is_text)
            and column.name not in (target, self.target)
            and (column.doubt or column.gaps < len(self))
        )


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            msg(
                "The table has {columns} columns, and the limit is {limit}. Remove some first: "
                "--sample only takes fewer rows.",
                columns=columns,
                limit=MAX_COLUMNS,
            )
        )
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise InputError(
            msg(
                "The table has {rows} rows of {columns} columns, and the limit is {most_rows} rows "
                "and {most_cells} cells. Make it smaller first: --sample draws from a table "
                "within these limits.",
                rows=rows,
                columns=columns,
                most_rows=MAX_ROWS,
                most_cells=MAX_CELLS,
            )
        )
