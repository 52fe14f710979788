"""Writes Python. Users' text gets in only through `literal` and `comment`, which make it inert."""

import math
import re
import textwrap
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from algorithms.core.messages import Text

WIDTH, INDENT = 88, "    "
_SIGNS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){},]""")


class Code(str):
    """An expression of our own, which `literal` leaves as it is."""


def literal(value: Any, digits: int | None = None) -> str:
    """Without `digits`, a number reads back exactly."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        quoted = repr(str(value))
        return quoted if '"' in value else f'"{quoted[1:-1]}"'
    if isinstance(value, Mapping):
        pairs = (f"{literal(name)}: {literal(inner, digits)}" for name, inner in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(literal(inner, digits) for inner in value)}]"
    if isinstance(value, float) and not math.isfinite(value):
        return f"{'-' * (value < 0)}np.{abs(value)}"
    return f"{value:.{digits}g}" if digits and isinstance(value, float) else repr(value)


def call(function: str, /, *arguments: Any, **keywords: Any) -> Code:
    named = (f"{name}={literal(value)}" for name, value in keywords.items())
    return Code(f"{function}({', '.join([*map(literal, arguments), *named])})")


def printable(text: Text) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(text))


def wrapped(text: Text, width: int = WIDTH - 12) -> list[str]:
    plain = printable(text)
    # Japanese letters are twice as wide, and have no spaces to break at.
    wide = sum(ord(letter) > 0x3000 for letter in plain)
    if not wide:
        return textwrap.wrap(plain, width, break_on_hyphens=False)
    lines = [""]
    for piece in re.findall(r"[!-~]+[、。）」]*|.[、。）」]*", plain):
        if sum(1 + (ord(letter) > 0x3000) for letter in lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]


def comment(text: Text) -> list[str]:
    return [f"# {line}" for line in wrapped(text)]


def laid_out(lines: Iterable[str], indent: str = "") -> list[str]:
    return [part for line in lines for part in _folded(line.lstrip(), indent + _margin(line))]


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _folded(line: str, indent: str) -> list[str]:
    """Opens a long line up at its widest brackets. Only white space changes."""
    if not line:
        return [""]
    is_left_alone = len(indent + line) <= WIDTH or line.startswith("#")
    if is_left_alone or not (cuts := _widest_brackets(line)):
        return [indent + line]
    items = [line[start:end].strip() for start, end in pairwise(cuts)]
    inner = indent + INDENT
    if len(inner + " ".join(items)) <= WIDTH or not any(map(_widest_brackets, items)):
        body = [inner + items[0]]
        for item in items[1:]:
            if len(body[-1]) + len(item) < WIDTH:
                body[-1] += f" {item}"
            else:
                body.append(inner + item)
    else:
        body = [part for item in items for part in _folded(item, inner)]
    return [indent + line[: cuts[0]], *body, indent + line[cuts[-1] :]]


def _widest_brackets(line: str) -> list[int]:
    """Where their contents start, where each item but the last ends, and where they close."""
    widest: list[int] = []
    cuts, depth = [0], 0
    for sign in _SIGNS.finditer(line):
        if sign[0] in ("(", "[", "{"):
            depth += 1
            cuts = [sign.end()] if depth == 1 else cuts
        elif sign[0] == "," and depth == 1:
            cuts.append(sign.end())
        elif sign[0] in (")", "]", "}"):
            depth -= 1
            if not depth and sign.start() - cuts[0] > (widest[-1] - widest[0] if widest else 0):
                widest = [*cuts, sign.start()]
    return widest
