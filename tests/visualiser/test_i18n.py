import ctypes
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from algorithms.core.messages import msg
from visualiser.i18n import LANGUAGES, language_in_use, own_name, use_language


@pytest.fixture
def system(monkeypatch, tmp_path):
    """The language that is chosen on a platform, with these variables and no others."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)

    def language(platform, **variables):
        with monkeypatch.context() as patch:
            for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
                patch.setenv(name, variables.get(name, ""))
            patch.setattr(sys, "platform", platform)
            use_language(None)
        return language_in_use()

    return language


def test_a_message_follows_the_language_in_use():
    save = msg("Save")
    assert use_language("ja") and (language_in_use(), str(save)) == ("ja", "保存")
    assert not use_language("tlh") and (language_in_use(), str(save)) == ("en", "Save")


def test_each_language_has_its_own_name():
    names = {language: own_name(language) for language in LANGUAGES}
    assert (names["en"], names["ja"]) == ("English", "日本語")
    assert len(set(names.values())) == len(names)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "tlh:ja", "LANG": "en_GB.UTF-8"}, "ja"),
        ({"LANGUAGE": "en_US:ja"}, "en"),
    ],
)
def test_the_first_known_language_in_the_variables_is_used(system, variables, expected):
    assert system("linux", **variables) == expected


@pytest.mark.parametrize(("code", "expected"), [(0x0411, "ja"), (0x0409, "en"), (0x1400, "en")])
def test_windows_is_asked_for_its_display_language(system, monkeypatch, code, expected):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: code)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert system("win32") == expected


def test_macos_preferences_are_read_and_may_be_absent_or_damaged(system, tmp_path):
    assert system("darwin") == "en"
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    whole = plistlib.dumps({"AppleLanguages": ["ja-JP", "en-JP"]}, fmt=plistlib.FMT_BINARY)
    file.write_bytes(whole)
    assert system("darwin") == "ja"
    for damaged in (whole[:20], b"<?xml version='1.0'?><plist"):
        file.write_bytes(damaged)
        assert system("darwin") == "en"
