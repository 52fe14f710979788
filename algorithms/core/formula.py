"""Formulas as LaTeX. Only numbers are ever put into one, never users' text.

A sum is written `{\\sum}_i`: the braces keep it small, and its index beside it, in ziamath.
"""

import re
from collections.abc import Iterable
from string import Template

from algorithms.core.messages import number

# Longer sums are shown by their first and last terms.
MOST_TERMS = 4


def tex(value: float, digits: int = 3) -> str:
    text = number(value, digits).replace("−", "-").replace(",", "").replace("∞", r"\infty ")
    text = re.sub(r"e\+?(-?\d+)", r"\\times 10^{\1}", text)
    # ziamath spaces a minus as a subtraction, unless it opens a group.
    return f"{{{text}}}" if value < 0 else text


def operand(value: float, digits: int = 3) -> str:
    """A number that follows an operator, in brackets if it has a sign or an exponent."""
    text = tex(value, digits)
    return f"({text})" if value < 0 or "^" in text else text


def formula(template: str, /, **values: float | str) -> str:
    """Fill each `$name` with a number, or with LaTeX made by the functions here."""
    filled = {
        name: value if isinstance(value, str) else tex(value) for name, value in values.items()
    }
    return Template(template).substitute(filled)


def series(terms: Iterable[str], between: str = "+") -> str:
    written = list(terms)
    if len(written) > MOST_TERMS:
        written = [*written[: MOST_TERMS - 2], r"\cdots ", written[-1]]
    return between.join(written)


def sum_of(values: Iterable[float]) -> str:
    """`a + b + ⋯ + z`, without writing out the terms that it skips."""
    terms = list(values)
    if len(terms) > MOST_TERMS:
        terms = [*terms[:MOST_TERMS], terms[-1]]
    return series(operand(term) for term in terms)


def vector(values: Iterable[float]) -> str:
    return "(" + series(map(tex, values), r",\,") + ")"


def squared_differences(first: Iterable[float], second: Iterable[float]) -> str:
    return series(f"({tex(a)}-{operand(b)})^2" for a, b in zip(first, second, strict=True))
