"""What the lessons say is what their runs show."""

import re
from dataclasses import replace

import pytest

from algorithms import catalogue
from algorithms.core.messages import authored
from tests.visualiser.lessons import clustering, evidence, margins, trees
from tests.visualiser.lessons.facts import BY_TITLE, CHECKS, PAGES, sides, trials
from visualiser.assets import ASSETS
from visualiser.i18n import use_language
from visualiser.playback.position import Position
from visualiser.scenes import chalk
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Own

# Importing them registers their checks.
TOPICS = clustering, evidence, margins, trees
# Not the digit of a name, such as x1.
NUMBER = re.compile(r"(?<![A-Za-z\d.])−?\d+(?:\.\d+)?")
SPELLED = re.compile(r"\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b", re.I)
LONGEST = {"question": 129, "choices": 27, "answer": 169, "try_next": 99}
MANUAL = ASSETS.parent / "docs" / "lessons.md"
every_page = pytest.mark.parametrize("page", BY_TITLE.values(), ids=BY_TITLE)


def texts(page):
    """By the names that `Claims` gives them."""
    source, poll = page.scene.source, page.poll
    found = {
        "titles": [page.title, source.title if isinstance(source, Own) else ""],
        "notes": [page.notes],
    }
    if poll:
        found |= {name: [getattr(poll, name)] for name in ("question", "answer", "try_next")}
        found["choices"] = poll.choices
    return found


def as_written(value, written):
    """Rounded to as many decimals as the text gives. A whole number has to be one."""
    decimals = len(written.partition(".")[2])
    if not decimals and abs(value - round(value)) > 0.005:
        return str(value)
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def check(page):
    claims = CHECKS[page.title](*trials(page.title))
    assert claims.right == (page.poll and page.poll.choices[page.poll.right])
    for name, own in texts(page).items():
        written, values = NUMBER.findall(" ".join(own)), getattr(claims, name)
        assert len(written) == len(values), name
        assert written == list(map(as_written, values, written, strict=True)), name


@every_page
def test_the_run_bears_out_the_right_choice_and_every_number(page):
    check(page)


@pytest.mark.parametrize(
    "change",
    [
        lambda poll: {"right": 0},
        lambda poll: {"answer": poll.answer.replace("36", "35")},
        lambda poll: {"answer": poll.answer.replace("36", "4").replace("reaches 4", "reaches 36")},
        lambda poll: {"try_next": f"{poll.try_next} It takes 2 moves."},
    ],
)
def test_a_wrong_choice_and_a_wrong_or_unchecked_number_are_caught(change):
    page = BY_TITLE["Different starts"]
    with pytest.raises(AssertionError):
        check(replace(page, poll=replace(page.poll, **change(page.poll))))


@every_page
def test_the_japanese_gives_the_same_numbers(page):
    use_language("ja")
    for english in (text for own in texts(page).values() for text in own):
        japanese = str(authored(english)) if english else ""
        assert sorted(NUMBER.findall(japanese)) == sorted(NUMBER.findall(english)), japanese
        assert not english.endswith((".", "?")) or japanese.endswith("。"), japanese


@every_page
def test_a_pages_words_fit_the_band_and_spell_out_no_number(page):
    assert 0 < len(page.title) < 36
    for name, own in texts(page).items():
        assert name == "titles" or not SPELLED.search(" ".join(own))
        assert name not in LONGEST or all(0 < len(text) <= LONGEST[name] for text in own)


@every_page
def test_a_page_has_a_few_stops_that_exist_and_lead_onward(page):
    run = Loader().run(page.scene).finish()
    places = [Position.exactly(run, own).address for own in (page.address, *page.stops)]
    assert places == sorted(set(places)) and 1 <= len(page.stops) <= 8


@pytest.mark.parametrize("name", LESSONS)
def test_a_page_is_the_same_wherever_it_is_used_but_for_a_lectures_notes(name):
    for page in PAGES[name]:
        checked = BY_TITLE[page.title]
        expected = checked if LESSONS[name].is_lecture else replace(checked, notes="")
        assert chalk.encode([page], "a.chalk") == chalk.encode([expected], "a.chalk")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_asks_on_every_page_and_a_lecture_ends_on_a_published_result(name):
    pages = PAGES[name]
    if LESSONS[name].is_lecture:
        assert all(page.notes for page in pages) and "published" in pages[-1].notes
    else:
        assert 1 <= len(pages) <= 3 and all(page.poll for page in pages)


def test_every_file_is_listed_checked_and_documented_under_an_id_of_its_own():
    assert {path.stem for path in (ASSETS / "lessons").iterdir()} == set(LESSONS)
    assert CHECKS.keys() == BY_TITLE.keys() and not LESSONS.keys() & set(catalogue.MODULES)
    manual = MANUAL.read_text(encoding="utf-8")
    for lesson in LESSONS.values():
        assert f"| `{lesson.id}` | {lesson.title} | {lesson.topic} |" in manual
        assert len(str(lesson.title)) < 44


def test_the_manuals_example_is_a_lesson_whose_numbers_hold():
    [text] = re.findall(r"```json(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    [page] = chalk.decode(text.encode(), "a.chalk")
    scores = [f"{own.training:.0%}" for own in sides(page.scene)]
    assert re.findall(r"\d+%", page.poll.answer) == scores
