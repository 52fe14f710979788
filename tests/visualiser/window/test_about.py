import re
import tomllib

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from tests.visualiser.window.user import ROOT, pixels, python
from tools import draw_icons
from visualiser.panels.about import About

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture
def about(start, qtbot):
    window = start().window
    window.commands["dark"].trigger()
    window.commands["about"].trigger()
    box = window.findChild(About)
    box.activateWindow()
    qtbot.waitUntil(box.isActiveWindow)
    return box


@pytest.fixture
def pages(about, qtbot):
    """Each entry's text, as reached by the keyboard."""
    found = {}
    for _ in range(about.list.count()):
        found[about.list.currentItem().text().lower()] = about.terms.toPlainText()
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    return found


def test_the_box_and_the_command_line_give_the_version(about):
    assert f"Chalkstep {PROJECT['version']}" in [own.text() for own in about.findChildren(QLabel)]
    assert python(ROOT / "main.py", "--version").stdout == f"chalkstep {PROJECT['version']}\n"


def test_it_holds_our_licence_the_notice_for_qt_and_the_credits_for_the_data(pages):
    assert pages["chalkstep"] == (ROOT / "LICENSE").read_text("utf-8").strip()
    assert (
        "LESSER GENERAL PUBLIC" in pages["qt, pyside6"] and "pyside-setup" in pages["qt, pyside6"]
    )
    assert "Fisher" in pages["data sets"] and "Gorman" in pages["data sets"]
    assert "STIX" in pages["typefaces"] and "OPEN FONT LICENSE" in pages["typefaces"]


def test_every_library_is_there_with_its_terms_and_no_test_tool_is(pages):
    needed = {re.match(r"[\w-]+", own)[0].lower() for own in PROJECT["dependencies"]}
    assert needed - {"pyside6-essentials"} | {"ziafont", "latex2mathml"} <= pages.keys()
    assert not {"pytest", "pandas", "matplotlib"} & pages.keys()
    assert [name for name, terms in pages.items() if len(terms) < 150] in ([], ["python"])


def test_the_terms_are_on_a_dark_ground_in_the_dark_theme(about):
    shot = pixels(about.terms.grab().toImage()) & 0xFF
    assert shot.mean() < 80 and shot.max() > 200


def test_the_icon_files_show_the_drawing_of_the_window(qapp):
    drawn = draw_icons.drawing(256)
    for suffix in ("png", "ico", "icns"):
        with Image.open(draw_icons.ICONS / f"chalkstep.{suffix}") as file:
            shown = file.crop(file.getbbox()).resize(drawn.size)
        differences = [abs(a - b) for a, b in zip(shown.tobytes(), drawn.tobytes(), strict=True)]
        assert sum(differences) / len(differences) < 4
