"""Chooses the language of every message."""

import gettext

from algorithms.core.messages import use_translations
from visualiser.assets import ASSETS

LANGUAGES = ("en", "ja")


def use_language(language: str | None) -> None:
    """`None` is the system's language. A message with no translation stays in English."""
    languages = [language] if language else None
    use_translations(gettext.translation("chalkstep", ASSETS / "locale", languages, fallback=True))
