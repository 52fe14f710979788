"""Every catalogue is whole and current. `python -m tools.translations` updates them."""

import ast
import gettext
import io
from collections import Counter
from string import Formatter

import pytest

from tools import translations

each_language = pytest.mark.parametrize(
    "language", sorted(path.name for path in translations.LOCALE.iterdir() if path.is_dir())
)


@pytest.fixture(scope="module")
def in_use():
    return keys_of(translations.messages_in_use())


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def messages_of(catalogue):
    return [message for message in catalogue if message.id]


def keys_of(catalogue):
    return {(message.context, forms(message.id)) for message in messages_of(catalogue)}


def placeholders(template):
    """With any conversion or format, which would fail on the text that a message puts in."""
    try:
        return {part[1:] for part in Formatter().parse(template) if part[1] is not None}
    except ValueError:
        return "a stray brace"


def test_every_template_is_a_literal_and_so_can_be_found():
    computed = [
        f"{file}:{line}"
        for file, line, templates in translations.templates()
        if not all(isinstance(template, ast.Constant) for template in templates)
    ]
    assert computed == []


def test_no_two_messages_share_a_singular_but_not_a_plural():
    """A catalogue is keyed by the singular, so one of the two would get the other's words."""
    used = {
        tuple(getattr(template, "value", None) for template in templates)
        for _, _, templates in translations.templates()
    }
    singulars = Counter(singular for singular, *_ in used)
    assert sorted(own for own in used if singulars[own[0]] > 1) == []


@each_language
def test_the_catalogue_holds_just_the_messages_in_use(language, in_use):
    assert keys_of(translations.read(language)) == in_use


@each_language
def test_every_message_is_translated(language):
    messages = messages_of(translations.read(language))
    assert [own.id for own in messages if own.fuzzy or not all(forms(own.string))] == []


@each_language
def test_every_translation_has_the_placeholders_of_its_english(language):
    mismatched = [
        (message.id, translation)
        for message in messages_of(translations.read(language))
        # A lesson's words are shown as they are, braces and all.
        if message.context != "lesson"
        for translation in filter(None, forms(message.string))
        # The English for a count of one may leave the count out.
        if placeholders(translation) not in allowed(forms(message.id), len(forms(message.string)))
    ]
    assert mismatched == []


def allowed(english, form_count):
    return [placeholders(form) for form in (english if form_count > 1 else english[-1:])]


@each_language
def test_the_compiled_catalogue_says_what_its_source_says(language):
    shipped = translations.path_of(language).with_suffix(".mo").read_bytes()
    fresh = translations.compiled(translations.read(language))
    assert contents(shipped) == contents(fresh)


def contents(compiled):
    """Without the header's note of which Babel compiled it."""
    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
    return {**catalogue._catalog, "": {**catalogue.info(), "generated-by": ""}}
