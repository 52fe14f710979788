"""Finds the glossary's terms, in the language in use: in a caption, or by a search."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from visualiser.guide.entries import Term
from visualiser.guide.terms import TERMS

# A letter or digit of a script that puts spaces between its words, which Japanese does not.
_SPACED = r"[^\W\u2e80-\uffef]"


class Mention(NamedTuple):
    term: Term
    start: int
    end: int


@lru_cache(maxsize=1024)
def _pattern(spelling: str) -> re.Pattern[str]:
    before = f"(?<!{_SPACED})" if re.match(_SPACED, spelling[0]) else ""
    after = f"(?!{_SPACED})" if re.match(_SPACED, spelling[-1]) else ""
    # A lone letter is a symbol, and c is not C.
    flags = re.IGNORECASE if len(spelling) > 1 else re.NOFLAG
    return re.compile(before + re.escape(spelling) + after, flags)


def mentions(text: str, topic: str) -> list[Mention]:
    """The first of each term, in order. Where spellings overlap, the longest wins."""
    lower = text.lower()
    found = [
        Mention(term, *match.span())
        for term in TERMS.values()
        if not term.only_in or topic in term.only_in
        for spelling in term.spellings
        if spelling.lower() in lower
        for match in _pattern(spelling).finditer(text)
    ]
    kept: list[Mention] = []
    for own in sorted(found, key=lambda own: own.start - own.end):
        if all(own.end <= other.start or other.end <= own.start for other in kept):
            kept.append(own)
    first: dict[Term, Mention] = {}
    for own in sorted(kept, key=lambda own: own.start):
        if text[own.start : own.end].lower() not in map(str.lower, own.term.lookalikes):
            first.setdefault(own.term, own)
    return list(first.values())


_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def _plain(text: str) -> str:
    """So that case, full-width letters and the kind of kana make no difference."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_TO_HIRAGANA)


def _fields(term: Term) -> tuple[str, ...]:
    """From the most telling to the least. A translated term still answers to its English name."""
    return (
        str(term.name),
        f"{term.spelt} {term.name.template} {term.spelt.template}",
        str(term.elsewhere or ""),
        f"{term.definition} {term.mistake or ''}",
    )


def search(query: str) -> list[Term]:
    """The terms that hold every word of it, best first. With no words, all of them by name."""
    words, ranks = _plain(query).split(), {}
    for term in TERMS.values():
        name, *_ = fields = [_plain(field) for field in _fields(term)]
        places = [[rank for rank, own in enumerate(fields) if word in own] for word in words]
        if all(places):
            is_spelt_so = " ".join(words) in map(_plain, term.spellings)
            ranks[term] = not is_spelt_so, sum(map(min, places)), name
    return sorted(ranks, key=ranks.__getitem__)
