"""The web page, used in Chromium with keys, a mouse and a finger."""

from contextlib import contextmanager
from html import escape

import pytest
from playwright.sync_api import expect

from algorithms import catalogue
from tests.visualiser.export.readers import (
    AWKWARD,
    awkward_scene,
    chromium,
    example,
    exported,
    opened,
    steps_of,
)
from visualiser.i18n import use_language
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Named, Page, Poll, Scene

pytestmark = pytest.mark.usefixtures("qapp")
PHONE = {"size": (360, 700), "has_touch": True, "is_mobile": True}
KMEANS = example("kmeans")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def kmeans_page(qapp, tmp_path_factory):
    return exported(tmp_path_factory.mktemp("page") / "a.html", KMEANS, last=(6,))


@contextmanager
def playing(browser, path, **options):
    with opened(browser, path, **options) as tab:
        expect(tab.locator("#picture > svg")).to_be_visible()
        yield tab


def expect_step(tab, index):
    expect(tab.locator("#words .caption")).to_have_text(str(steps_of(KMEANS)[index].text))


def swipe(tab, start, end):
    session = tab.context.new_cdp_session(tab)
    for part in range(6):
        x, y = (one + (other - one) * part / 5 for one, other in zip(start, end, strict=True))
        touch = {"type": "touchMove" if part else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keys_step_and_stop_at_the_ends(browser, kmeans_page):
    with playing(browser, kmeans_page) as tab:
        expect_step(tab, 0)
        for keys, index in (
            ("ArrowLeft ArrowRight", 1),
            ("PageDown PageDown", 3),
            ("PageUp", 2),
            ("End", 6),
            ("ArrowRight ArrowLeft", 5),
            ("Home", 0),
        ):
            for key in keys.split():
                tab.keyboard.press(key)
            expect_step(tab, index)


def test_buttons_change_the_picture_the_caption_and_the_formula(browser, kmeans_page):
    with playing(browser, kmeans_page) as tab:
        pictures = set()
        for name, index in (
            ("Next step", 1),
            ("Go to the end", 6),
            ("Previous step", 5),
            ("Go to the start", 0),
        ):
            tab.get_by_role("button", name=name).click()
            expect_step(tab, index)
            pictures.add(tab.locator("#picture").screenshot())
            formulas = [own.get_attribute("aria-label") for own in tab.get_by_role("math").all()]
            assert "".join(formulas) == steps_of(KMEANS)[index].formula
        assert len(pictures) == 4


def test_space_plays_to_the_end_and_pauses_also_after_a_click(browser, kmeans_page):
    with playing(browser, kmeans_page) as tab:
        tab.clock.install()
        tab.get_by_role("button", name="Next step").click()
        for _ in range(2):
            tab.keyboard.press("Space")
        tab.clock.run_for(60_000)
        expect_step(tab, 2)
        tab.keyboard.press("Space")
        tab.clock.run_for(60_000)
        expect_step(tab, 6)
        expect(tab.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_picture_follows_the_timeline_while_it_is_dragged(browser, kmeans_page):
    with playing(browser, kmeans_page) as tab:
        box = tab.get_by_role("slider").bounding_box()
        tab.mouse.move(box["x"] + 5, y := box["y"] + box["height"] / 2)
        tab.mouse.down()
        for index in (3, 6, 1):
            tab.mouse.move(box["x"] + box["width"] * index / 6, y, steps=8)
            expect_step(tab, index)
        tab.mouse.up()
        tab.keyboard.press("ArrowRight")
        expect_step(tab, 2)


def test_on_a_phone_a_finger_taps_swipes_and_scrubs(browser, kmeans_page):
    with playing(browser, kmeans_page, **PHONE) as tab:
        tab.get_by_role("button", name="Next step").tap()
        expect_step(tab, 1)
        for start, end, index in ((280, 100, 2), (280, 100, 3), (100, 280, 2)):
            swipe(tab, (start, 250), (end, 260))
            expect_step(tab, index)
        box = tab.get_by_role("slider").bounding_box()
        y = box["y"] + box["height"] / 2
        swipe(tab, (box["x"] + box["width"] / 3, y), (box["x"] + box["width"], y))
        expect_step(tab, 6)


@pytest.mark.parametrize("algorithm_id", catalogue.MODULES)
def test_each_topic_fits_a_phone_in_type_that_can_be_read(browser, tmp_path, algorithm_id):
    scene = example(algorithm_id)
    path = exported(tmp_path / "a.html", scene, first=(2,), last=(2,))
    with playing(browser, path, **PHONE) as tab:
        expect(tab.locator("#words .caption")).to_have_text(str(steps_of(scene)[2].text))
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert tab.locator("#picture text").first.bounding_box()["height"] >= 7.5
        expect(tab.locator("#play")).to_be_in_viewport(ratio=1)


def test_it_works_inside_a_course_sites_sandboxed_frame(browser, kmeans_page, tmp_path):
    markup = escape(kmeans_page.read_text(encoding="utf-8"))
    frame = f'<iframe sandbox="allow-scripts" width="900" height="600" srcdoc="{markup}"></iframe>'
    (site := tmp_path / "site.html").write_text(f'<meta charset="utf-8">{frame}', encoding="utf-8")
    with opened(browser, site) as tab:
        inner = tab.frame_locator("iframe")
        inner.get_by_role("button", name="Next step").click()
        expect_step(inner, 1)
        tab.keyboard.press("ArrowRight")
        expect_step(inner, 2)


def test_without_scripts_the_captions_can_still_be_read(browser, kmeans_page):
    with opened(browser, kmeans_page, java_script_enabled=False) as tab:
        shown = tab.locator("body").inner_text()
    assert all(str(steps_of(KMEANS)[index].text) in shown for index in range(7))


def test_a_step_in_the_list_of_captions_leads_to_its_picture(browser, kmeans_page):
    with playing(browser, kmeans_page) as tab:
        tab.locator("summary").click()
        tab.get_by_role("button", name="Step 4").click()
        expect_step(tab, 4)
        expect(tab.locator("#picture")).to_be_in_viewport(ratio=0.9)


def test_its_controls_are_in_the_chosen_language_and_theme(browser, tmp_path):
    use_language("ja")
    path = exported(tmp_path / "a.html", KMEANS, last=(1,), theme="dark")
    with playing(browser, path) as tab:
        expect(tab.locator("html")).to_have_attribute("lang", "ja")
        expect(tab.locator("html")).to_have_css("background-color", "rgb(21, 23, 29)")
        names = [own.get_attribute("aria-label") for own in tab.locator("[aria-label]").all()]
        words = [*names, *tab.locator("#help, summary, #cannot-play, .name").all_text_contents()]
    assert len(words) > 10 and [own for own in words if own.isascii()] == []


def test_users_text_stays_text(browser, tmp_path):
    page = Page(awkward_scene(), title="</title><b>$script\x02")
    with playing(browser, exported(tmp_path / "a.html", page)) as tab:
        tab.keyboard.press("End")
        for name in AWKWARD:
            expect(tab.locator("#picture")).to_contain_text(name)
        assert tab.title() == tab.locator("h1").inner_text() == "</title><b>$script"
        assert any(AWKWARD[0] in own for own in tab.locator("li .caption").all_text_contents())
        assert tab.locator("b, i").count() == 0


def test_a_lecture_lists_its_scenes_and_keeps_its_notes_private(browser, tmp_path):
    comparison = with_versus(KMEANS, {"n_clusters": 4})
    lecture = [
        Page(example("tree"), title="A tree", notes="PRIVATE", stops=((2,),)),
        Page(comparison, (3,), title="Three or four?", notes="PRIVATE", stops=((4,),)),
    ]
    with playing(browser, exported(tmp_path / "a.html", *lecture, is_lecture=True)) as tab:
        assert "PRIVATE" not in tab.content()
        tab.get_by_label("Scene").select_option(index=1)
        expect(tab.locator("h1")).to_have_text("Three or four?")
        captions = [str(own.text) for own in steps_of(comparison)[3].steps]
        expect(tab.locator("#words .caption")).to_have_text(captions)
        assert "PRIVATE" not in tab.content()
        tab.keyboard.press("ArrowLeft")
        expect(tab.locator("h1")).to_have_text("A tree")


@pytest.mark.parametrize(("choice", "verdict"), [("<b>Yes", "Not quite."), ("No", "Right.")])
def test_a_lessons_question_is_answered_and_then_judged(browser, tmp_path, choice, verdict):
    poll = Poll("Will it <i>rise?", ("<b>Yes", "No"), 1, "It only <b>falls.")
    path = exported(tmp_path / "a.html", Page(KMEANS, stops=((-1,),), poll=poll), is_lecture=True)
    with playing(browser, path, **PHONE) as tab:
        expect(tab.locator("#poll p")).to_have_text(poll.question)
        tab.get_by_role("button", name=choice, exact=True).tap()
        tab.get_by_role("button", name="Next step").tap()
        expect(tab.locator("#poll")).to_contain_text(f"{verdict} {poll.answer}")


def test_a_comparisons_runs_are_stacked_on_a_phone_each_under_its_name(browser, tmp_path):
    path = exported(tmp_path / "a.html", with_versus(KMEANS, {"n_clusters": 4}), last=(0,))
    with playing(browser, path, **PHONE) as tab:
        first, second = (
            tab.locator("#picture").get_by_text(f"n_clusters = {k}").bounding_box() for k in (3, 4)
        )
    assert abs(first["x"] - second["x"]) < 5 and second["y"] > first["y"] + 200


def test_thirty_steps_weigh_under_three_megabytes_and_say_that_they_were_thinned(browser, tmp_path):
    scene = Scene("kmeans", Named("uniform", 300), parameters={"n_clusters": 6})
    path = exported(tmp_path / "a.html", scene, depth=1, most_frames=30)
    assert path.stat().st_size < 3_000_000
    with playing(browser, path) as tab:
        expect(tab.locator("#place")).to_have_text("1 / 30")
        expect(tab.locator("#note")).to_contain_text("Thinned: 30 of")
        expect(tab.locator("#note")).to_be_in_viewport()
