"""Every lesson and lecture, in the real window."""

import pytest

from algorithms.core.messages import authored
from tests.visualiser.lessons.facts import PAGES
from visualiser.i18n import LANGUAGES, use_language
from visualiser.playback.position import Position
from visualiser.scenes.lessons import LESSONS


@pytest.fixture
def open_lesson(start):
    def user(name):
        user = start()
        user.window.files.open_lesson(LESSONS[name])
        return user.settle()

    return user


def is_at(user, address):
    return user.address == Position.exactly(user.window.player.take.run, address).address


def says(user, text):
    return str(authored(text)) in user.workspace.band.words.text


def press_on(user):
    """The rush to the next stop is not waited for."""
    user.keys("PgDown").window.player.arrive()
    user.settle()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LESSONS)
def test_page_down_alone_asks_answers_and_reaches_the_end(open_lesson, name, language):
    use_language(language)
    user = open_lesson(name)
    for number, page in enumerate(PAGES[name]):
        assert user.window.lecture.chosen == number and is_at(user, page.address)
        panes = user.workspace.upper_pane, user.workspace.lower_pane
        charts = [pane.current.title.template for pane in panes if pane.isVisible()]
        assert not page.chart or page.chart in charts
        for stop in page.stops:
            assert says(user, page.poll.question) if page.poll else user.workspace.band.isHidden()
            press_on(user)
            assert is_at(user, stop) and not user.note
        assert not page.poll or says(user, page.poll.answer)
        press_on(user)
    assert user.window.lecture.chosen == number and is_at(user, page.stops[-1])


@pytest.mark.parametrize(
    ("choice", "is_right"), [("No, one gets stuck", True), ("Yes, both find the best", False)]
)
def test_a_choice_plays_to_the_answer_and_is_judged(open_lesson, choice, is_right):
    user = open_lesson("best-answer").push(choice)
    user.until(lambda: says(user, PAGES["best-answer"][0].poll.answer))
    assert user.is_at_end and user.workspace.band.words.is_right is is_right
