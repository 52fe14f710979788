"""One category, typed in more than one way: Yes, yes, Ｙｅｓ and Yes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from algorithms.core.messages import Message, msg

# A column with more is names or remarks, and too wide to be taken as categories.
MOST_COMPARED = 1_000
MOST_NOTES = 3
# Here a capital may carry the meaning: a lone letter, or a genotype such as Aa or AaBb.
_CODE = re.compile(r"[a-z]|(?:([a-z])\1)+")


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".").removesuffix("。")


def alike(labels: Collection[str]) -> list[list[str]]:
    """The groups that differ only in letter case, in width or by a final full stop."""
    groups: dict[str, list[str]] = {}
    for label in sorted(labels) if len(labels) <= MOST_COMPARED else ():
        groups.setdefault(_folded(label), []).append(label)
    return [group for folded, group in groups.items() if folded and len(group) > 1]


def respelt(
    name: str, groups: list[list[str]], counts: Counter[str]
) -> tuple[dict[str, str], list[Message]]:
    """What each rarer spelling is read as, and the notes that say so."""
    usual: dict[str, str] = {}
    notes = []
    for group in groups:
        commonest, *others = sorted(group, key=lambda label: -counts[label])
        about = {"name": name, "cell": others[0], "usual": commonest}
        if _CODE.fullmatch(_folded(commonest)):
            notes.append(
                msg(
                    'In "{name}", "{cell}" and "{usual}" were kept apart. If they are the same, '
                    "spell them alike.",
                    **about,
                )
            )
        else:
            usual |= dict.fromkeys(others, commonest)
            notes.append(msg('In "{name}", "{cell}" was read as "{usual}".', **about))
    if len(notes) > MOST_NOTES:
        more = msg(
            'In "{name}", {n} categories are spelt in several ways.', name=name, n=len(notes)
        )
        notes[MOST_NOTES:] = [more]
    return usual, notes
