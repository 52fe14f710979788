"""From cells to a Table: which columns are numbers, under which convention, and what is a gap."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, compress, repeat

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.table import Column, Table
from visualiser.data.reading.grid import BREAK, SURE_POINT, Grid, excerpt, shown
from visualiser.data.reading.layout import trim_to_data
from visualiser.data.reading.numbers import SHEET_ERRORS, Numerals, is_missing, is_number
from visualiser.data.reading.options import ReadOptions
from visualiser.data.reading.spellings import alike, respelt

# What programs write for a gap. People's words, such as "None" or "-", may be real answers.
_TEXT_GAPS = frozenset({"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "\\N", "?"})
# Beside codes like these, NA is North America or Namibia.
_REGION = re.compile(r"(?!NA|NO|OK|NG)[A-Z]{2}|EMEA|APAC|LATAM")
# With this many cells on its side, a column keeps its convention in a file that mixes both.
_SURE_VOTES = 2


@dataclass
class _Reading:
    """One column, on its way from cells to values."""

    name: str
    text: str
    votes: Counter[str]
    decimal: str
    values: Floats
    # The cells that gave no value, as written, and how often each occurs.
    leftovers: Counter[str]
    is_text: bool
    doubt: Message | None = None
    notes: list[Message] = field(default_factory=list)

    def cell(self, row: int) -> str:
        return excerpt(self.text.split(BREAK, row + 1)[row])


def table_of(body: Grid, options: ReadOptions) -> Table:
    layout = trim_to_data(body, options.header)
    readings = [
        _read(name, body.columns[index], options.decimal) for index, name in layout.names.items()
    ]
    numeric = [reading for reading in readings if not reading.is_text]
    notes = layout.notes + ([] if options.decimal else _settle_decimals(numeric, body))
    gaps = {shown(cell) for reading in numeric for cell in reading.leftovers}
    gaps = {cell for cell in gaps if is_missing(cell) and (cell == "NA" or not cell.isalpha())}
    columns = [
        _text_column(reading, gaps) if reading.is_text else _number_column(reading, body)
        for reading in readings
    ]
    notes += [note for reading in readings for note in reading.notes]
    if _ends_in_sums([reading.values for reading in numeric]):
        notes.append(
            msg(
                "{place} equals the sum of the rows above, but was read as data. Remove it if it "
                "is a total.",
                place=body.source.at(body.lines[-1]),
            )
        )
    return Table(tuple(columns), notes=tuple(notes))


def _ends_in_sums(columns: list[Floats]) -> bool:
    """Whether the last row looks like a total that has no label, or one that we don't know."""
    ends = [values for values in columns if len(values) > 3 and abs(values[-1]) > 0]
    with np.errstate(all="ignore"):
        sums = [np.isclose(np.nansum(values[:-1]), values[-1], atol=0) for values in ends]
    return 2 * sum(map(bool, sums)) > len(sums)


def _read(name: str, text: str, decimal: str | None) -> _Reading:
    numerals = Numerals(text)
    votes = numerals.votes()
    decimal = decimal or ("comma" if votes["comma"] > votes["point"] else "point")
    values = numerals.values(decimal)
    failed = np.isnan(values)
    leftovers = Counter(compress(text.split(BREAK), failed.tolist()) if failed.any() else ())
    is_text = _is_text(numerals, int((~failed).sum()), leftovers)
    reading = _Reading(name, text, votes, decimal, values, leftovers, is_text)
    if numerals.has_percent and not reading.is_text:
        reading.notes.append(
            msg('In "{name}", percentages were read as fractions: 50% is 0.5.', name=name)
        )
    return reading


def _is_text(numerals: Numerals, values: int, leftovers: Counter[str]) -> bool:
    """Whether words outnumber numbers."""
    if all(is_missing(shown(cell)) for cell in leftovers):
        # With no number in sight, "None" and "unknown" are answers.
        cells = map(shown, leftovers)
        return not values and any(cell.isalpha() and cell not in _TEXT_GAPS for cell in cells)
    # An infinity or a number in the other convention is a fault among numbers, and not a word.
    numbers = numerals.count()
    misfits = numbers - values
    strays = accumulate(count for cell, count in leftovers.items() if not is_missing(shown(cell)))
    return any(so_far - misfits > numbers for so_far in strays)


def _settle_decimals(readings: list[_Reading], body: Grid) -> list[Message]:
    """Read 1,234 and 1.234 as the rest of the file shows, or doubt their column."""
    seen = {reading.decimal for reading in readings if reading.votes}
    guessed = []
    for reading in readings:
        if reading.votes and (len(seen) == 1 or reading.votes[reading.decimal] >= _SURE_VOTES):
            continue
        if "." not in reading.text and "," not in reading.text and reading.text.isascii():
            continue
        numerals = Numerals(reading.text)
        if not (ambiguous := numerals.first_ambiguous()):
            continue
        row, mark = ambiguous
        if len(seen) == 1:
            if seen != {reading.decimal}:
                (reading.decimal,) = seen
                reading.values = numerals.values(reading.decimal)
        elif not seen and (body.separator == "," or (mark == "." and body.separator != ";")):
            if (mark, body.separator) != (".", ","):
                guessed.append((reading.cell(row), f"{reading.values[row]:g}"))
        else:
            reading.doubt = msg(
                '{place}, column "{name}": "{cell}" could have a decimal or a thousands '
                "separator. Say which with --decimal point or --decimal comma.",
                place=body.source.at(body.lines[row]),
                name=reading.name,
                cell=reading.cell(row),
            )
    notes = [
        msg('"{cell}" was read as {value}. If that is wrong, use --decimal comma.', cell=c, value=v)
        for c, v in guessed[:1]
    ]
    if "comma" in seen:
        notes.append(msg("Commas in numbers were read as decimal commas: 1,5 is one and a half."))
    return notes


def _number_column(reading: _Reading, body: Grid) -> Column:
    strays = {cell for cell in reading.leftovers if not is_missing(shown(cell))}
    if not strays:
        return Column(reading.name, reading.values, doubt=reading.doubt)
    cells = reading.text.split(BREAK)
    row = next(row for row, cell in enumerate(cells) if cell in strays)
    about = {
        "place": body.source.at(body.lines[row]),
        "name": reading.name,
        "cell": excerpt(cells[row]),
    }
    if not is_number(shown(cells[row])):
        fault = msg('{place}, column "{name}": "{cell}" is not a number.', **about)
    elif Numerals(cells[row]).votes().keys() - {reading.decimal}:
        fault = msg(
            '{place}, column "{name}": "{cell}" has the other decimal separator (--decimal).',
            **about,
        )
    else:
        fault = msg('{place}, column "{name}": "{cell}" is not a finite number.', **about)
    remedy = plural(
        "Correct that cell, or leave the column out.",
        "Correct the {n} such cells, or leave the column out.",
        sum(reading.leftovers[cell] for cell in strays),
    )
    return Column(reading.name, reading.values, doubt=sentences(fault, remedy))


def _text_column(reading: _Reading, number_gaps: set[str]) -> Column:
    cells = reading.text.split(BREAK)
    distinct = list(dict.fromkeys(cells))
    labels = _labels(distinct)
    present = set(labels) - {""} - SHEET_ERRORS
    gaps = present & (_TEXT_GAPS | number_gaps)
    if "NA" in gaps - number_gaps and any(map(_REGION.fullmatch, present)):
        gaps.remove("NA")
        reading.notes.append(
            msg('In "{name}", NA was read as a category, like the other codes.', name=reading.name)
        )
    reading.notes += [
        msg('In "{name}", "{cell}" was read as a gap.', name=reading.name, cell=cell)
        for cell in sorted(gaps)
    ]
    present -= gaps
    # Spreadsheets rewrite true and True as TRUE.
    if all(label.upper() in ("TRUE", "FALSE") for label in present):
        labels = [label.upper() if label in present else "" for label in labels]
        present = set(labels) - {""}
    if groups := alike(present):
        counts = Counter(map(dict(zip(distinct, labels, strict=True)).__getitem__, cells))
        usual, notes = respelt(reading.name, groups, counts)
        labels = [usual.get(label, label) for label in labels]
        reading.notes += notes
    # In the file's order, which is often sorted already.
    categories = sorted(filter(present.__contains__, dict.fromkeys(labels)))
    by_label = dict(zip(categories, range(len(categories)), strict=True))
    codes = dict(zip(distinct, map(by_label.get, labels, repeat(np.nan)), strict=True))
    values = np.fromiter(map(codes.__getitem__, cells), np.float64, len(cells))
    return Column(reading.name, values, tuple(categories))


def _labels(cells: list[str]) -> list[str]:
    """Categories that look the same must be the same, whichever program wrote each."""
    text = BREAK.join(map(str.strip, cells)).replace(SURE_POINT, ".").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).split(BREAK)
