"""The script's `load()`: scikit-learn's own copy of the data, or else rows that it carries."""

import base64
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import InputError, msg
from algorithms.core.table import Column
from visualiser.export.script.draft import Draft
from visualiser.export.script.writing import INDENT, WIDTH, Code, call, comment, literal
from visualiser.scenes.scene import Named

LOADERS = {
    "iris": "load_iris",
    "wine": "load_wine",
    "breast-cancer": "load_breast_cancer",
    "diabetes": "load_diabetes",
}
# Python takes long to compile many numbers, and nobody reads them.
MOST_READABLE_CELLS = 20_000
MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Loading:
    body: list[str]
    # Goes at the end of the script, out of the reader's way.
    rows: list[str] = field(default_factory=list)
    # Whether `load()` gives the sample alone.
    is_sampled: bool = False


def loading(drafts: Sequence[Draft]) -> Loading:
    first = drafts[0]
    source, table = first.scene.source, first.table
    if isinstance(source, Named) and source.id in LOADERS:
        return Loading(_from_the_library(source.id, first))
    used = {column.name for draft in drafts for column in draft.features + draft.targets}
    if any(draft.data.row_names for draft in drafts) and table.naming_column:
        used.add(table.naming_column.name)
    columns = [column for column in table.columns if column.name in used]

    rows: Ints = np.arange(len(table))
    chosen = [np.sort(draft.data.source_rows) for draft in drafts]
    is_sampled = (
        len(rows) * len(columns) > MOST_READABLE_CELLS
        and len(chosen[0]) + first.data.rows_left_out < len(table)
        and np.array_equal(chosen[0], chosen[-1])
    )
    rows = chosen[0] if is_sampled else rows
    cells = len(rows) * len(columns)
    if cells > MOST_CELLS:
        raise InputError(
            msg(
                "A script carries its data, up to {limit} cells, and this has {cells}. Use a "
                "sample of the rows (--sample {rows}), or export a .csv file.",
                limit=MOST_CELLS,
                cells=cells,
                rows=str(MOST_CELLS // len(columns)),
            )
        )
    body, carried = (_packed if cells > MOST_READABLE_CELLS else _readable)(columns, rows)
    if is_sampled:
        sampled = msg(
            "Only the sample is here: {rows} of the table's {total} rows.",
            rows=len(rows),
            total=len(table),
        )
        body = [*comment(sampled), *body]
    return Loading(body, carried, is_sampled)


def _from_the_library(name: str, draft: Draft) -> list[str]:
    *features, target = draft.table.columns
    # The library's names for the iris columns end in a unit.
    names = [own.name for own in features] if name == "iris" else Code("data.feature_names")
    outcome = "data.target_names[data.target]" if target.is_text else "data.target"
    return [
        f"data = {LOADERS[name]}()",
        f"table = {call('pd.DataFrame', Code('data.data'), columns=names)}",
        f"table[{literal(target.name)}] = {outcome}",
        "return table",
    ]


def _cell(column: Column, value: float) -> str:
    if column.is_text and not math.isnan(value):
        return literal(column.categories[int(value)])
    return literal(value).removesuffix(".0")


def _readable(columns: Sequence[Column], rows: Ints) -> tuple[list[str], list[str]]:
    cells = [[_cell(own, value) for value in own.values[rows].tolist()] for own in columns]
    names = [column.name for column in columns]
    body = [
        *comment(msg("The rows are at the end of this file.")),
        f"return {call('pd.DataFrame', Code('ROWS'), columns=names)}",
    ]
    written = (f"{INDENT}[{', '.join(row)}]," for row in zip(*cells, strict=True))
    return body, ["ROWS = [", *written, "]"]


def _packed(columns: Sequence[Column], rows: Ints) -> tuple[list[str], list[str]]:
    numbers = np.array([column.values[rows] for column in columns], dtype="<f8")
    text = base64.b64encode(zlib.compress(numbers.tobytes(), 1)).decode()
    names = [column.name for column in columns]
    body = [
        *comment(msg("There are many rows, so they are compressed at the end of this file.")),
        'numbers = np.frombuffer(zlib.decompress(base64.b64decode(ROWS)), dtype="<f8")',
        f"table = pd.DataFrame(numbers.reshape({len(names)}, -1).T, columns={literal(names)})",
    ]
    for column in columns:
        if column.is_text:
            cells, codes = f"table[{literal(column.name)}]", np.unique(column.values[rows])
            words = {int(code): column.categories[int(code)] for code in codes[~np.isnan(codes)]}
            body.append(f"{cells} = {cells}.map({literal(words)})")
    lines = (text[start : start + WIDTH] for start in range(0, len(text), WIDTH))
    return [*body, "return table"], ['ROWS = """', *lines, '"""']
