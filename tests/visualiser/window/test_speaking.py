"""The language of the window."""

import sys

import numpy as np
import pytest

from algorithms.core.messages import msg
from tests.visualiser.window.user import ALGORITHMS, User, python
from visualiser import settings
from visualiser.speaking import can_draw


@pytest.fixture
def switch(qtbot):
    def to(user, name):
        user.choose(user.window.top_bar.menu_button, "Language", name)
        return User(user.window, qtbot).settle(charts=True)

    return to


def test_the_language_switches_live_and_keeps_the_step_the_chart_and_undo(start, switch):
    user = start("tree")
    user.window.set_parameter("max_depth", 2)
    user.settle().go(1, 0, 2).chart("Importance")
    user = switch(user, "日本語")
    assert user.address == (1, 0, 2) and "ジニ不純度" in user.workspace.caption.text
    assert user.workspace.picked_chart == "Importance"
    assert user.window.commands["undo"].text() == str(msg("Undo")) != "Undo"
    assert user.keys("Ctrl+Z").settle().parameters["max_depth"] == 3
    assert settings.language() == "ja"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_switched_window_looks_like_one_that_opened_in_that_language(start, switch, algorithm):
    switched = switch(start(algorithm, 2).settle(charts=True), "日本語")
    fresh = start(algorithm, 2).settle(charts=True)
    assert np.array_equal(switched.sees(switched.workspace), fresh.sees(fresh.workspace))


def test_an_open_question_lasts_through_a_switch(start, switch):
    user = switch(start("svm").keys("Q").settle(), "日本語")
    assert "サポートベクトル" in user.workspace.band.words.text


def test_letters_that_no_font_has_are_known_beforehand(qapp):
    assert can_draw("ε = 0.3, 日本語")
    assert not can_draw("\N{TANGUT COMPONENT-001}")


WITHOUT_FONTS = """
import visualiser
window = visualiser.show("kmeans", [[0, 0], [1, 1], [5, 5]], block=False, lang="ja")
window.wait()
print(window.note.text, window.workspace.caption.text)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does fontconfig find the fonts.")
def test_without_a_japanese_font_it_stays_in_english_and_names_one(tmp_path, monkeypatch):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>", "utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    said = python("-c", WITHOUT_FONTS).stdout
    assert "install fonts-noto-cjk" in said and "Here are 3 points" in said
