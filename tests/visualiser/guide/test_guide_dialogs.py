import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from algorithms import catalogue
from algorithms.core.messages import InputError
from visualiser.guide.cards import CARDS
from visualiser.guide.terms import TERMS
from visualiser.panels.guide import Glossary, TopicCard
from visualiser.panels.style_sheet import dress
from visualiser.theme import Skin, Theme, scale_for

Key = Qt.Key


@pytest.fixture
def skin():
    return Skin(Theme("light", scale_for(1366, 768, projector=True)))


@pytest.fixture
def window(qtbot, skin):
    qtbot.addWidget(made := QWidget())
    dress(made, skin.theme)
    made.resize(1366, 768)
    made.show()
    return made


@pytest.fixture
def opened(qtbot):
    def show(dialog):
        dialog.open()
        dialog.activateWindow()
        qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    return show


@pytest.fixture
def press(qtbot):
    return lambda key: qtbot.keyClick(QApplication.focusWidget(), key)


def assert_fits(dialog):
    for _ in range(2):
        QApplication.processEvents()
    assert dialog.width() <= 1366 and dialog.height() <= 700
    assert dialog.words.verticalScrollBar().maximum() == 0


def words_on(dialog):
    return " ".join(own.text() for own in dialog.findChildren(QLabel) if own.isVisible())


def test_every_card_fits_a_small_projector_without_scrolling(skin, window, opened, language):
    for topic in catalogue.MODULES:
        assert_fits(card := opened(TopicCard(skin, topic, window)))
        assert str(CARDS[topic].scaling) in words_on(card)
        for link in card.findChildren(QPushButton):
            assert link.width() >= link.sizeHint().width(), link.text()
        card.close()


def test_every_entry_fits_a_small_projector_without_scrolling(
    skin, window, opened, press, language
):
    glossary, seen = opened(Glossary(skin, window)), set()
    for _ in TERMS:
        assert_fits(glossary)
        assert str(glossary.term.definition) in words_on(glossary)
        seen.add(glossary.term.id)
        press(Key.Key_Down)
    assert seen == set(TERMS)


def test_every_formula_is_typeset(skin, window):
    glossary = Glossary(skin, window)
    for number, term in enumerate(glossary.terms):
        glossary.list.setCurrentRow(number)
        glossary.background.finish(glossary.formula)
        typeset = glossary.formula.typeset
        assert bool(typeset and typeset.isValid()) == bool(term.formula), term.id


def test_the_keyboard_goes_from_a_card_to_a_term_and_back_out(skin, window, opened, press, qtbot):
    card = opened(TopicCard(skin, "svm", window))
    qtbot.waitUntil(lambda: card.picture.figure is not None)
    for key in (Key.Key_Tab, Key.Key_Tab, Key.Key_Return):
        press(key)
    glossary = opened(card.findChild(Glossary))
    assert glossary.term.id == CARDS["svm"].terms[1]
    press(Key.Key_Escape)
    qtbot.waitUntil(lambda: not shiboken6.isValid(glossary))
    opened(card)
    press(Key.Key_Escape)
    qtbot.waitUntil(lambda: not shiboken6.isValid(card))
    skin.wear(Theme("dark"))


def test_typing_searches_and_enter_keeps_what_it_found(skin, window, opened, press, qtbot):
    glossary = opened(Glossary(skin, window, "margin"))
    qtbot.keyClicks(QApplication.focusWidget(), "hinge")
    press(Key.Key_Return)
    assert glossary.isVisible() and glossary.term.id == "slack"
    qtbot.keyClicks(QApplication.focusWidget(), "<b>(")
    press(Key.Key_Down)
    assert glossary.term is None
    assert words_on(glossary).strip() == "No term matches “hinge<b>(”. Try a shorter word."


def test_an_open_dialog_follows_the_scale(skin, window, opened):
    glossary = opened(Glossary(skin, window))
    width, letters = glossary.width(), glossary.list.font().pixelSize()
    skin.wear(Theme("dark", 0.7))
    assert glossary.width() < width and glossary.list.font().pixelSize() < letters


def test_a_card_for_no_topic_is_refused_with_a_suggestion(skin, window):
    with pytest.raises(InputError, match="kmeans"):
        TopicCard(skin, "kmean", window)
