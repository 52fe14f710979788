"""From the bytes or the text of a CSV file to its cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from statistics import median_low
from typing import TYPE_CHECKING

from algorithms.core.messages import InputError, Message, msg
from visualiser.data.reading.grid import MARGIN, Grid, Source, reach, visible
from visualiser.data.reading.numbers import is_number
from visualiser.data.reading.options import ReadOptions

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp932": "Shift-JIS", "cp1252": "Windows-1252"}
SEPARATORS = "\t;,|"
_SAMPLE = 200_000
_PIECE = 16_000
# The csv module needs a separator even for a single column.
_UNUSED = "\x1f"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\n\t;,| ])"(?:[^"]|"")*+"')
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes, name: str) -> tuple[str, list[Message]]:
    """The text, and a note if its encoding is a guess."""
    from charset_normalizer import from_bytes

    # Tables are full of punctuation, which the default threshold takes for a wrong encoding.
    matches = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False
    )
    match = min(matches, key=_unlikeliness, default=None)
    if match is None:
        raise _not_text(name)
    text = str(match)
    if match.encoding.startswith("utf") or text.isascii():
        return text, []
    guess = msg(
        'The text was read as {encoding}. If it looks garbled, save the file as "CSV UTF-8" or as '
        ".xlsx.",
        encoding=ENCODINGS[match.encoding],
    )
    return text, [guess]


def _unlikeliness(match: CharsetMatch) -> tuple[bool, bool, float, float]:
    """The library's own ranking guesses at a language, which a table's few words mislead."""
    # Multi-byte sequences are seldom valid by chance, while °, £ and ² alone are also narrow kana.
    only_kana = match.encoding == "cp932" and not match.multi_byte_usage
    return match.encoding != "utf_8", only_kana, match.chaos, -match.multi_byte_usage


def split(text: str, source: Source, options: ReadOptions) -> Grid:
    # Old Windows programs end a file with Ctrl-Z.
    text = visible(text).removesuffix("\x1a")
    if _CONTROL.search(text, 0, 1000) or text.count("\0") > text.count("\n"):
        raise _not_text(source.file)
    if "\0" in text:
        place = source.at(text.count("\n", 0, text.index("\0")) + 1)
        raise InputError(
            msg("{place} holds a NUL character, which is not text. Retype that line.", place=place)
        )
    if declared := _DECLARED.match(text):
        separator: str | None = declared[1]
        text = text[declared.end() :]
    else:
        separator = _separator(text, options)
    _check_extent(text, separator, source)
    return Grid.of(_records(text, separator, source), source, separator)


def _not_text(name: str) -> InputError:
    return InputError(
        msg(
            "{file} is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252. Open it in a "
            'spreadsheet and save it as "CSV UTF-8" or as .xlsx.',
            file=name,
        )
    )


def _sample(text: str) -> list[str]:
    """The first lines that hold anything, with a letter in place of each quoted cell."""
    start = _QUOTED.sub("q", re.sub(r"\r\n?", "\n", text[:_SAMPLE]))
    lines = start.split("\n")
    if len(text) > _SAMPLE and len(lines) > 1:
        lines.pop()
    return list(islice((line for line in lines if line.strip(SEPARATORS + " ")), MARGIN))


def _separator(text: str, options: ReadOptions) -> str | None:
    """None for a single column."""
    lines = _sample(text)
    if not lines:
        return next((mark for mark in SEPARATORS if mark in text), None)
    found = [mark for mark in SEPARATORS if _runs_through(mark, lines)]
    if "," in found and _commas_are_in_numbers(lines, found, options):
        found.remove(",")
    if len(found) > 1:
        from clevercsv import Detector

        rows = [line for line in lines if any(mark in line for mark in found)]
        dialect = Detector().detect("\n".join(rows[-30:]), delimiters=found)
        if dialect and dialect.delimiter in found:
            return str(dialect.delimiter)
    if found:
        return found[0]
    spaced = [sum(map(is_number, line.split())) > 1 and not is_number(line) for line in lines]
    return " " if 2 * sum(spaced) >= len(lines) else None


def _runs_through(mark: str, lines: list[str]) -> bool:
    """Whether `mark` is on most lines, leaving aside titles above and footnotes below."""
    marked = [index for index, line in enumerate(lines) if mark in line]
    if 2 * len(marked) >= len(lines):
        return bool(marked)
    return len(marked) > 1 and marked[-1] - marked[0] < len(marked) and len(lines) < 4 * len(marked)


def _commas_are_in_numbers(lines: list[str], found: list[str], options: ReadOptions) -> bool:
    """Whether 1,5 is one cell. On its own in every line it is two, unless the user says so."""
    others = [mark for mark in found if mark != ","]
    cells = [cell for line in lines for cell in (line.split(others[0]) if others else [line])]
    with_comma = [cell for cell in cells if "," in cell]
    alone = not others and len(with_comma) == len(cells)
    return all(map(is_number, with_comma)) and (not alone or options.decimal == "comma")


def _check_extent(text: str, separator: str | None, source: Source) -> None:
    """Counting lines takes a moment, while reading up to the limit would take many seconds."""
    widths = [reach(line.split(separator or _UNUSED)) for line in _sample(text)]
    lines = text.count("\n") or text.count("\r")
    source.check_extent(lines, median_low(widths or [1]) if separator != " " else 1)


def _lines(text: str) -> Iterator[str]:
    """In pieces, because StringIO copies its text at four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline=None)
        start = end


def _records(text: str, separator: str | None, source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line that it starts on."""
    delimiter = separator or _UNUSED
    # The extra line makes a quote left open on the last line span two, like any other.
    reader = csv.reader(chain(_lines(text), ["\n"]), delimiter=delimiter, skipinitialspace=True)
    again, passed = None, 0
    line = 1
    try:
        for cells in reader:
            end = reader.line_num
            if end > line:
                again = again or _lines(text)
                _check_quotes("".join(islice(again, line - 1 - passed, end - passed)), delimiter)
                passed = end
            yield line, cells
            line = end + 1
    except csv.Error:
        raise InputError(
            msg(
                '{place}: a quote (") is never closed, or a cell is longer than {limit} '
                "characters. Close the quote or remove it.",
                place=source.at(line),
                limit=csv.field_size_limit(),
            )
        ) from None


def _check_quotes(record: str, delimiter: str) -> None:
    """A stray quote is harmless within a line, but across lines it may have swallowed rows."""
    unpadded = record if delimiter == " " else re.sub('" +', '"', record)
    next(csv.reader([unpadded], delimiter=delimiter, skipinitialspace=True, strict=True))
