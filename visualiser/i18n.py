"""Chooses the language of every message."""

import gettext

from algorithms.core.messages import use_translations
from visualiser.assets import ASSETS

LANGUAGES = ("en", "ja")


def use_language(language: str | None) -> bool:
    """Whether it has a catalogue. `None` is the system's language, and the fallback is English."""
    languages = [language] if language else None
    translations = gettext.translation("chalkstep", ASSETS / "locale", languages, fallback=True)
    use_translations(translations)
    return isinstance(translations, gettext.GNUTranslations)
