"""The language of a window or a picture: our own catalogue, Qt's, and a font that can draw them."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QTextLayout

from algorithms.core.messages import Message, msg
from visualiser.i18n import ENGLISH, language_in_use, own_name, use_language
from visualiser.theme import Theme

NO_FONT = msg(
    "This computer has no font for that text. For Japanese, install fonts-noto-cjk (Debian, "
    "Ubuntu) or google-noto-sans-cjk-fonts (Fedora), then start Chalkstep again."
)


def can_draw(text: str) -> bool:
    """Whether some font has each of its letters, so that none would be drawn as a box."""
    letters = "".join(letter for letter in set(text) if letter.isalpha() and not letter.isascii())
    if not letters:
        return True
    layout = QTextLayout(letters, Theme().font("body"))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(all(run.glyphIndexes()) for run in layout.glyphRuns())


def name_in_a_menu(language: str) -> str:
    name = own_name(language)
    return name if can_draw(name) else QLocale.languageToString(QLocale(language).language())


def speak(language: str) -> Message | None:
    """Returns why, if it has had to stay in English."""
    is_drawable = can_draw(own_name(language))
    use_language(language if is_drawable else ENGLISH)
    # For the words in Qt's own dialogs and menus.
    QCoreApplication.removeTranslator(_qt_words())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language_in_use() != ENGLISH and _qt_words().load(f"qtbase_{language}", folder):
        QCoreApplication.installTranslator(_qt_words())
    return None if is_drawable else NO_FONT


@cache
def _qt_words() -> QTranslator:
    return QTranslator()
