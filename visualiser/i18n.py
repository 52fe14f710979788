"""Chooses the language of every message. A language exists as soon as its catalogue does."""

import gettext
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path

from algorithms.core.messages import use_translations
from visualiser.assets import ASSETS

ENGLISH = "en"
_CATALOGUES = {
    path.parents[1].name: path for path in ASSETS.glob("locale/*/LC_MESSAGES/chalkstep.mo")
}
LANGUAGES = (ENGLISH, *sorted(_CATALOGUES))

_in_use = ENGLISH


def use_language(language: str | None) -> bool:
    """Whether it has a catalogue. `None` is the system's language, and the fallback is English."""
    global _in_use
    _in_use = _first_known([language] if language else _system_languages())
    use_translations(_catalogue(_in_use))
    return _in_use != ENGLISH


def language_in_use() -> str:
    return _in_use


def own_name(language: str) -> str:
    """What its speakers call it, such as 日本語. The catalogue's header holds that."""
    return _catalogue(language).info().get("language-team", "English")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with _CATALOGUES[language].open("rb") as file:
        return gettext.GNUTranslations(file)


def _first_known(wanted: list[str]) -> str:
    """Names come as ja, ja-JP or ja_JP.UTF-8."""
    for name in wanted:
        parts = re.split(r"[-_.@]", name)
        for language in ("_".join(parts[:2]), parts[0]):
            if language in LANGUAGES:
                return language
    return ENGLISH


def _system_languages() -> list[str]:
    """In the user's order of preference. Windows and macOS seldom set the variables."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _macos_languages() if sys.platform == "darwin" else []


def _macos_languages() -> list[str]:
    import plistlib
    from xml.parsers.expat import ExpatError

    try:
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(preferences)["AppleLanguages"])
    except OSError, ValueError, KeyError, ExpatError:
        return []
