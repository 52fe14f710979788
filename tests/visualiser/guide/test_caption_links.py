from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QAccessible, QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from algorithms import catalogue
from tests.visualiser.guide.runs import each_kind_of_step, opening_run
from tests.visualiser.window.user import pixels
from visualiser.guide.terms import TERMS
from visualiser.layers.easel import text_width
from visualiser.panels import speech
from visualiser.panels.caption import Caption
from visualiser.panels.paragraph import Paragraph
from visualiser.playback.background import Background
from visualiser.playback.position import Position
from visualiser.theme import Skin, Theme, scale_for


@pytest.fixture
def caption(qtbot):
    skin = Skin(Theme())
    qtbot.addWidget(made := Caption(skin, Background(skin)))
    made.show_formulas(False)
    made.resize(1200, made.height())
    made.show()
    return made


def first_assignment():
    return Position(opening_run("kmeans"), 2)


def place_of(caption, term_id):
    return next(place for place, term in caption.links if term.id == term_id).center().toPoint()


def test_terms_are_underlined_only_in_the_pause_after_a_step(caption, qtbot):
    caption.present(first_assignment())
    assert caption.terms == ["centre", "distance", "inertia"]
    assert not caption.links
    plain = pixels(caption.grab().toImage())
    qtbot.waitUntil(lambda: len(caption.links) >= 3)
    assert not np.array_equal(pixels(caption.grab().toImage()), plain)
    caption.has_links = False
    assert np.array_equal(pixels(caption.grab().toImage()), plain)


def test_a_term_has_a_hand_its_definition_and_a_click(caption, qtbot, language):
    caption.present(first_assignment())
    caption.finish()
    at = place_of(caption, "inertia")
    qtbot.mouseMove(caption.windowHandle(), at)
    assert caption.cursor().shape() == Qt.CursorShape.PointingHandCursor
    QApplication.sendEvent(caption, QHelpEvent(QEvent.Type.ToolTip, at, caption.mapToGlobal(at)))
    assert str(TERMS["inertia"].definition) in QToolTip.text()
    clicked = []
    caption.term_clicked.connect(clicked.append)
    qtbot.mouseClick(caption, Qt.MouseButton.LeftButton, pos=at)
    qtbot.mouseClick(caption, Qt.MouseButton.LeftButton, pos=caption.rect().bottomRight())
    caption.has_links = False
    qtbot.mouseClick(caption, Qt.MouseButton.LeftButton, pos=at)
    assert clicked == ["inertia"]


@pytest.mark.parametrize("lines", [2, 3])
def test_every_topics_captions_fit_half_of_a_small_projector(caption, lines, language):
    caption.skin.wear(Theme("light", scale_for(1366, 768, projector=True)))
    caption.set_lines(lines)
    caption.resize(683, caption.height())
    for topic in catalogue.MODULES:
        for position in each_kind_of_step(topic):
            caption.present(position)
            paragraph = caption.paragraph
            for place in paragraph.places(0, len(caption.text)):
                assert paragraph.box.adjusted(-1, -1, 1, 1).contains(place), caption.text
            assert paragraph.theme.font("caption").pixelSize() >= (17 if lines == 3 else 14)


def test_a_word_wider_than_the_box_is_broken(qapp):
    box = QRectF(0, 0, 300, 100)
    places = Paragraph("x" * 60, box, "caption", Theme()).places(0, 60)
    assert len(places) > 1 and all(map(box.contains, places))


def test_a_place_is_right_after_letters_that_qt_counts_twice(qapp):
    paragraph = Paragraph("𝑥𝑥𝑥 margin", QRectF(0, 0, 900, 40), "caption", Theme())
    (place,) = paragraph.places(4, 10)
    assert place.left() == pytest.approx(text_width("𝑥𝑥𝑥 ", "caption", Theme()), abs=1)
    assert place.width() == pytest.approx(text_width("margin", "caption", Theme()), abs=1)


@pytest.mark.parametrize("is_listening", [True, False])
def test_a_screen_reader_hears_once_the_step_that_was_stopped_at(
    caption, monkeypatch, is_listening
):
    heard = []
    reader = SimpleNamespace(
        isActive=lambda: is_listening,
        updateAccessibility=lambda event: heard.append(event.message()),
    )
    monkeypatch.setattr(speech, QAccessible.__name__, reader)
    run = opening_run("kmeans")
    for index in range(3):
        caption.present(Position(run, index))
    caption.finish()
    caption.skin.wear(Theme("dark"))
    caption.finish()
    assert heard == [str(run[2].text)] * is_listening
