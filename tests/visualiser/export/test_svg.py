"""The SVG, read by an XML parser and drawn by Chromium."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image

from algorithms import catalogue
from tests.visualiser.export.readers import (
    AWKWARD,
    awkward_scene,
    chromium,
    example,
    exported,
    opened,
    screenshot,
    share_unlike,
    steps_of,
)
from visualiser.i18n import use_language
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Named, Page, Scene

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = (1280, 720)
TEXT_BOXES = """() => [...document.querySelectorAll("text")].map((text) => {
    const box = text.getBoundingClientRect();
    return [box.left, box.top, box.right, box.bottom];
})"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def elements(path, tag):
    return ElementTree.parse(path).findall(f".//{{http://www.w3.org/2000/svg}}{tag}")


def texts(path):
    return [own.text for own in elements(path, "text")]


def unlike_the_png(browser, folder, scene, **options):
    png, svg = (exported(folder / name, scene, size=SIZE, **options) for name in ("a.png", "a.svg"))
    with opened(browser, svg, SIZE) as tab:
        # The letters are left out of both pictures: the browser may have another font.
        pictures = [Image.open(png).convert("RGB"), screenshot(tab).convert("RGB")]
        for left, top, right, bottom in tab.evaluate(TEXT_BOXES):
            for picture in pictures:
                picture.paste("grey", (int(left) - 2, int(top), int(right) + 3, int(bottom) + 1))
    return share_unlike(*pictures)


@pytest.mark.parametrize("algorithm_id", catalogue.MODULES)
def test_a_browser_draws_each_topic_as_the_png_shows_it(browser, tmp_path, algorithm_id):
    scene = example(algorithm_id)
    step = (len(steps_of(scene)) * 2 // 3,)
    assert unlike_the_png(browser, tmp_path, scene, step=step) < 0.01


def test_a_dark_comparison_looks_as_its_png_does(browser, tmp_path):
    scene = with_versus(example("kmeans"), {"n_clusters": 4})
    assert unlike_the_png(browser, tmp_path, scene, theme="dark") < 0.01


def test_marks_are_cut_off_at_the_axes(browser, tmp_path):
    zoomed = example("dbscan").with_look(limits=(0.0, 1.0, 0.0, 0.5))
    assert unlike_the_png(browser, tmp_path, zoomed) < 0.01


def test_each_point_is_a_shape_until_there_are_more_than_five_thousand(tmp_path):
    few, many = (
        exported(tmp_path / f"{rows}.svg", Scene("kmeans", Named("blobs", rows)), step=(0,))
        for rows in (600, 5001)
    )
    assert len(elements(few, "path")) >= 600 and not elements(few, "image")
    assert len(elements(many, "path")) < 600 and len(elements(many, "image")) == 1


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_caption_and_the_axes_are_whole_lines_of_text_given_once(tmp_path, language):
    scene = example("kmeans")
    use_language(language)
    found = texts(exported(tmp_path / "a.svg", scene, step=(3,), size=(3000, 1080)))
    assert str(steps_of(scene)[3].text) in found
    assert found.count("x1") == found.count("x2") == 1


def test_text_keeps_its_place_in_a_much_wider_font(browser, tmp_path):
    with opened(browser, exported(tmp_path / "a.svg", example("kmodes")), (1920, 1080)) as tab:
        tab.evaluate("document.documentElement.style.font = '1em monospace'")
        tab.evaluate("document.documentElement.style.letterSpacing = '0.3em'")
        boxes = tab.evaluate(TEXT_BOXES)
    assert len(boxes) > 50
    for first, second in combinations(boxes, 2):
        across = min(first[2], second[2]) - max(first[0], second[0])
        down = min(first[3], second[3]) - max(first[1], second[1])
        assert min(across, down) < 4


def test_users_text_stays_text_and_notes_stay_private(browser, tmp_path):
    page = Page(awkward_scene(), title="</svg>\x02", notes="PRIVATE")
    path = exported(tmp_path / "a.svg", page)
    assert set(AWKWARD) <= set(texts(path))
    assert b"PRIVATE" not in path.read_bytes()
    with opened(browser, path) as tab:
        assert tab.locator("b, i, script, parsererror").count() == 0
