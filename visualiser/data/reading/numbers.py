"""Numbers as people write them, and the ways they write that one is missing."""

import math
import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from algorithms.core.arrays import Floats
from visualiser.data.reading.grid import BREAK, SURE_POINT

SHEET_ERRORS = frozenset(
    {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!"}
)
_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "n.a", "<na>", "#na", "nan", "-nan", "null", "(null)", "\\n"}
    | {"none", "nil", "missing", "unknown", "(blank)", "nd", "n.d.", "k.a.", "?", "？"}
    | {".", "..", "...", "…", "-", "--", "---", "–", "—", "―", "−", "－", "ー", "‐"}
    | {"なし", "無し", "不明", "欠損", "欠測", "欠席", "欠", "未回答", "無回答", "該当なし"}
    | {error.lower() for error in SHEET_ERRORS}
)
_INFINITY = r"\s*+[+-]?(?:[Ii]nf(?:inity)?|INF(?:INITY)?|∞)\s*+(?![^\0])"

# Not NFKC, which would turn 10² into 102.
_PLAIN = {
    **dict(zip("０１２３４５６７８９．，＋％Ｅｅ’￥＄", "0123456789.,+%Ee'¥$", strict=True)),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    # Japanese accounts write a triangle for the minus.
    **dict.fromkeys(["−", "－", "–", "‐", "▲ ", "△ ", "▲", "△"], "-"),
}
# Shift-JIS writes the yen sign with the code of the backslash.
_CURRENCIES = "¥\\円$€£"
_MARKS = {"point": (".", ","), "comma": (",", ".")}


def _grammar(point: str, group: str) -> str:
    """A whole cell that is a number, given the decimal and the thousands separator."""
    point, group = f"[{point}{SURE_POINT}]", re.escape(group)
    plain = rf"(?:[0-9]++(?:{point}[0-9]*+)?|{point}[0-9]++)(?:[eE][+-]?[0-9]++)?"
    threes = "|".join(rf"(?:{mark}[0-9]{{3}})+" for mark in (group, " ", "'"))
    lakhs = r"|(?:,[0-9]{2})+,[0-9]{3}" if group == "," else ""
    grouped = rf"[1-9][0-9]{{0,2}}(?:{threes}{lakhs})(?:{point}[0-9]*+)?"
    return rf"(?a:\s*+[+-]?(?:{plain}|{grouped})\s*+)(?![^\0])"


_POINT, _COMMA = _grammar(".", ","), _grammar(",", ".")
_NUMBER = re.compile(rf"\0(?:{_POINT}|{_COMMA}|{_INFINITY})")
_NOT_NUMBER = {
    "point": re.compile(rf"\0(?!{_POINT})[^\0]*"),
    "comma": re.compile(rf"\0(?!{_COMMA})[^\0]*"),
}
_ONE_WAY = re.compile(
    rf"\0(?=[^\0.,]*+[.,])(?:(?!{_COMMA})(?P<point>{_POINT})|(?!{_POINT})(?P<comma>{_COMMA}))"
)
_BOTH_WAYS = re.compile(r"\0\s*[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}\s*(?![^\0])")
# Such as +1, .5, 5. and 007, or a number that may overflow.
_NOT_JSON = re.compile(
    r"\0(?!null|-?(?:0|[1-9][0-9]{0,17}+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]{1,2})?(?![^\0]))([^\0]+)"
)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either convention, or an infinity."""
    return bool(_NUMBER.match(Numerals(cell).text))


def is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell))


class Numerals:
    """A column's cells with plain digits and signs, and without a currency or percent sign."""

    def __init__(self, column: str) -> None:
        text = BREAK + column
        if not text.isascii():
            for written, plain in _PLAIN.items():
                text = text.replace(written, plain)
        # Only one, so that a mix of currencies is not taken for comparable amounts.
        for sign in [re.escape(sign) for sign in _CURRENCIES if sign in text][:1]:
            text = re.sub(
                rf"{sign}(?:(?<![^\0 +-]{sign})(?<![0-9] {sign}) *|\s*(?=\0|$))", "", text
            )
        self.has_percent = "%" in text
        if self.has_percent:
            # Dividing by 100 afterwards would round a second time.
            text = re.sub(r" ?%", "e-2", text)
        self.text = text

    def count(self) -> int:
        """How many cells `is_number` holds for."""
        return len(_NUMBER.findall(self.text)) if self._has_number else 0

    @cached_property
    def _has_number(self) -> bool:
        return bool(_NUMBER.search(self.text))

    def votes(self) -> Counter[str]:
        """The conventions of the first cells that make sense under only one."""
        if "." not in self.text and "," not in self.text:
            return Counter()
        return Counter(str(cell.lastgroup) for cell in islice(_ONE_WAY.finditer(self.text), 100))

    def first_ambiguous(self) -> tuple[int, str] | None:
        """The row and the separator of the first cell like 1,234 or 1.234."""
        cell = _BOTH_WAYS.search(self.text)
        return (self.text.count(BREAK, 0, cell.start()), cell[1]) if cell else None

    def values(self, decimal: str) -> Floats:
        """Correctly rounded, and NaN for a cell that is not a finite number."""
        if not self._has_number:
            return np.full(self.text.count(BREAK), np.nan)
        point, group = _MARKS[decimal]
        # Judging each cell is the slow part, and a column that parses as it stands needs none.
        if not self.text.encode().translate(None, f"0123456789+-eE{point}{BREAK}".encode()):
            with suppress(ValueError):
                return _parse(self.text.replace(point, "."))
        text = _NOT_NUMBER[decimal].sub(BREAK + "null", self.text)
        for mark in group + "' \t\n\r\v\f":
            text = text.replace(mark, "")
        text = text.replace(point, ".").replace(SURE_POINT, ".")
        return _parse(_NOT_JSON.sub(_respelt, text))


def _respelt(cell: re.Match[str]) -> str:
    value = float(cell[1])
    return BREAK + (repr(value) if math.isfinite(value) else "null")


def _parse(text: str) -> Floats:
    """msgspec rounds correctly, as `float` does, in a sixth of the time."""
    from msgspec.json import decode

    listed = text.replace(BREAK, ",") + ","
    # Twice, because one pass takes only every other gap in a run.
    listed = listed.replace(",,", ",null,").replace(",,", ",null,")
    values: Floats = np.array(decode(f"[{listed[1:-1]}]", type=list[float | None]), dtype=float)
    # Workbooks have no negative zero, and every form of a table must give the same bits.
    values += 0.0
    return values
