"""The source's rows with their results, as CSV that a spreadsheet opens correctly."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Ints, blocks
from algorithms.core.messages import Text, msg
from algorithms.core.run import Run
from algorithms.core.table import Table
from visualiser.export.results import Results, results_of
from visualiser.export.sides import Side, sides_of
from visualiser.scenes.scene import Scene

CELLS_AT_A_TIME = 200_000
TRAINING, TEST, HAS_GAP, NOT_SAMPLED = range(4)
PARTS = (msg("training"), msg("test"), msg("left out: a gap"), msg("left out: not sampled"))

# Spreadsheets skip blanks and control characters, and Japanese ones take full-width signs too.
_FORMULA = re.compile(r"[\s\x00-\x1f\ufeff]*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"[-+]?([0-9]+\.?[0-9]*([eE][-+]?[0-9]+)?)?")
# In some languages a spreadsheet cuts lines at semicolons.
_NEEDS_QUOTES = re.compile(r'[",;\s\x00-\x1f]')


def csv_chunks(scene: Scene, table: Table, run: Run) -> Iterator[bytes]:
    """`run` is finished. Every row of `table` is written, in its order."""
    groups = [Results([msg("row")], lambda rows: rows)]
    groups += [Results([own.name], own.values.take, own.categories) for own in table.columns]
    for side in sides_of(scene, table, run):
        for group in _by_source_row(side):
            names = [msg("{name} [{side}]", name=name, side=side.name) for name in group.names]
            groups.append(group if side.name is None else replace(group, names=names))

    header = _distinct([str(name) for group in groups for name in group.names], table.names)
    # Without the mark, Excel reads the file in the system's own code page.
    yield codecs.BOM_UTF8 + b",".join(map(_text, header)) + b"\r\n"
    writers = [_writer(group.words) for group in groups]
    for block in blocks(len(table), len(header), CELLS_AT_A_TIME):
        rows = np.arange(block.start, block.stop)
        columns = [
            write(values)
            for group, write in zip(groups, writers, strict=True)
            for values in group.values(rows).reshape(len(rows), -1).T
        ]
        yield b"\r\n".join(map(b",".join, zip(*columns, strict=True))) + b"\r\n"


def _by_source_row(side: Side) -> Iterator[Results]:
    data = side.run.data
    places = np.full(len(side.table), -1)
    places[data.source_rows] = np.arange(len(data.points))
    parts = np.where(places < 0, NOT_SAMPLED, np.where(places < data.train_rows, TRAINING, TEST))
    for column in side.targets + ([] if side.takes.gaps else side.features):
        parts[np.isnan(column.values)] = HAS_GAP
    is_split = data.task or data.test_rows
    yield Results([msg("part")], parts.take, PARTS if is_split else (msg("used"), *PARTS[1:]))
    for group in results_of(side.run):
        yield replace(group, values=partial(_where_used, group, places))


def _where_used(group: Results, places: Ints, rows: Ints) -> NDArray[Any]:
    found, is_used = np.full((len(rows), len(group.names)), np.nan), places[rows] >= 0
    if is_used.any():
        found[is_used] = group.values(places[rows][is_used]).reshape(-1, len(group.names))
    return found


def _distinct(header: list[str], own: Sequence[str]) -> list[str]:
    """The source's names, which come after the first, stay. One of ours gives way to them."""
    taken = set(own)
    for place in (0, *range(len(own) + 1, len(header))):
        name, copies = header[place], 1
        while header[place] in taken:
            copies += 1
            header[place] = f"{name} ({copies})"
        taken.add(header[place])
    return header


def _writer(words: Sequence[Text | bool]) -> Callable[[NDArray[Any]], list[bytes]]:
    if not words:
        return _numbers
    cells = np.array([*(_text(str(word)) for word in words), b""], dtype=object)
    return lambda codes: list(cells[np.nan_to_num(codes, nan=-1).astype(np.intp)])


def _numbers(values: NDArray[Any]) -> list[bytes]:
    """The fewest digits that read back exactly, which msgspec finds faster than `repr` does."""
    listed = msgspec.json.encode(values.tolist())[1:-1] + b","
    cells = listed.replace(b".0,", b",").replace(b"null", b"").split(b",")[:-1]
    for place in np.flatnonzero(np.isinf(values)):
        cells[place] = b"inf" if values[place] > 0 else _text("-inf")
    return cells


def _text(text: str) -> bytes:
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = f"'{text}"
    if _NEEDS_QUOTES.search(text):
        text = '"{}"'.format(text.replace('"', '""'))
    return text.encode(errors="backslashreplace")
