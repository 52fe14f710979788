"""Text for people: a template and its values, translated only when it is shown."""

import difflib
import gettext
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

_translations = gettext.NullTranslations()


def use_translations(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


def number(value: float, digits: int = 3) -> str:
    """`value` as a teacher would write it: a few significant digits, and every whole one."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif 10 ** (digits - 1) <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}".replace("e-0", "e-").replace("e+0", "e+")
    return text.replace("-", "−")


def number_within(value: float, error: float, digits: int = 3) -> str:
    """`value` with as many digits as it takes to be off by less than `error`."""
    while digits < 17 and abs(float(f"{value:.{digits}g}") - value) >= error:
        digits += 1
    return number(value, digits)


def contrast(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough digits to tell them apart if they really differ."""
    digits = 3
    while digits < 9 and number(first, digits) == number(second, digits):
        digits += 1
    return (number(first, digits), number(second, digits)) if digits < 9 else (number(first),) * 2


def percent(share: float) -> str:
    return f"{number(100 * share)}%"


def _shown(value: object) -> str:
    if isinstance(value, (str, Message, bool)):
        return str(value)
    if isinstance(value, (int, np.integer)):
        return f"{value:,}".replace("-", "−")
    if isinstance(value, (float, np.floating)):
        return number(float(value))
    if isinstance(value, list | tuple):
        items = [_shown(item) for item in value]
        has_thousands = any(re.search(r"\d,\d", item) for item in items)
        return str(msg("; ") if has_thousands else msg(", ")).join(items)
    return str(value)


@dataclass(frozen=True)
class Message:
    """Values are put in after translation and never parsed, so users' text stays text."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural_template: str = ""
    count: int = 1

    def __repr__(self) -> str:
        return f"<{self}>"

    def __str__(self) -> str:
        if self.plural_template:
            template = _translations.ngettext(self.template, self.plural_template, self.count)
        else:
            template = _translations.gettext(self.template)
        if "{" not in template:
            return template
        return template.format_map({name: _shown(value) for name, value in self.values.items()})


Text = Message | str


class Authored(Message):
    """Words from a file. They are translated only if they are those of a lesson that we ship."""

    def __str__(self) -> str:
        return _translations.pgettext("lesson", self.template)


def authored(text: Text) -> Message:
    return text if isinstance(text, Message) else Authored(text)


def msg(template: str, /, **values: object) -> Message:
    return Message(template, values)


def plural(one: str, many: str, n: int, /, **values: object) -> Message:
    """A message whose wording depends on the count `n`, which it may show as `{n}`."""
    return Message(one, {"n": n, **values}, many, int(n))


def sentences(first: Message, *others: Message | None) -> Message:
    """Whole sentences in a row. `None` stands for one that this case doesn't need."""
    for other in others:
        if other is not None:
            first = msg("{first} {second}", first=first, second=other)
    return first


class InputError(ValueError):
    """Bad input. Its message names the cause and the way out."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def suggestion(name: str, known: Iterable[str]) -> Message:
    """What to say after a name that is not one of `known`."""
    by_lower = {choice.lower(): choice for choice in known}
    choices: list[str] = list(by_lower.values())
    listed = msg("Choose from: {choices}.", choices=choices[:24] + ["…"] * (len(choices) > 24))
    for nearest in difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5):
        return sentences(msg('Did you mean "{name}"?', name=by_lower[nearest]), listed)
    return listed
