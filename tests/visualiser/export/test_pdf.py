"""The handout, read and rendered by PDFium."""

import numpy as np
import pypdfium2
import pytest
from PySide6.QtGui import QFontDatabase

from algorithms import catalogue
from tests.visualiser.export.readers import AWKWARD, awkward_scene, example, exported, steps_of
from visualiser.export import exporting
from visualiser.export.request import Request
from visualiser.i18n import use_language
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Page

pytestmark = pytest.mark.usefixtures("qapp")
BLUE, ORANGE, GREEN = (0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00), (0x00, 0x9E, 0x73)


def squeezed(text):
    """Lines break where they will."""
    return "".join(str(text).split())


def pages_of(path):
    with pypdfium2.PdfDocument(path) as document:
        return [squeezed(page.get_textpage().get_text_range()) for page in document]


def pixels_of(path):
    with pypdfium2.PdfDocument(path) as document:
        return np.asarray(document[0].render(2).to_pil().convert("RGB")).astype(int)


def has(pixels, colour):
    return (np.abs(pixels - colour).max(axis=2) < 4).sum() > 200


def test_every_step_has_its_caption_in_order_two_to_a_page(tmp_path):
    scene = example("tree")
    pages, run = pages_of(exported(tmp_path / "a.pdf", scene)), steps_of(scene)
    assert len(pages) == (len(run) + 1) // 2
    for index, step in enumerate(run):
        assert squeezed(step.text) in pages[index // 2]


@pytest.mark.parametrize("algorithm_id", catalogue.MODULES)
def test_each_topics_caption_can_be_copied_letter_for_letter(tmp_path, algorithm_id):
    scene = example(algorithm_id)
    (page,) = pages_of(exported(tmp_path / "a.pdf", scene, first=(1,), last=(2,)))
    assert squeezed(steps_of(scene)[2].text) in page


def test_japanese_is_copied_as_kanji_and_not_as_radicals(tmp_path):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        pytest.skip("Needs a Japanese font, such as Debian's fonts-noto-cjk.")
    page = Page(example("kmeans"), title="一行の文字・長い木を見る")
    use_language("ja")
    (text,) = pages_of(exported(tmp_path / "a.pdf", page, first=(2,), last=(3,)))
    caption = squeezed(steps_of(page.scene)[3].text)
    assert page.title in text and caption in text and "中心" in caption


@pytest.mark.parametrize(("theme", "paper"), [("light", (255, 255, 255)), ("dark", (21, 23, 29))])
def test_the_page_is_the_themes_colour_to_its_corners(tmp_path, theme, paper):
    path = exported(tmp_path / "a.pdf", example("kmeans"), last=(0,), theme=theme)
    assert np.abs(pixels_of(path)[[1, 1, -2, -2], [1, -2, 1, -2]] - paper).max() < 3


def test_each_half_of_a_page_shows_its_own_step(tmp_path):
    path = exported(tmp_path / "a.pdf", example("kmeans"), last=(2,), most_frames=2)
    before, after = np.array_split(pixels_of(path), 2)
    assert [has(before, own) for own in (BLUE, ORANGE, GREEN)] == [False] * 3
    assert [has(after, own) for own in (BLUE, ORANGE, GREEN)] == [True] * 3


def test_the_formula_is_drawn_under_the_caption(tmp_path):
    scene = example("kmeans")

    def ink_under_caption(index):
        path = exported(tmp_path / "a.pdf", scene, first=(index,), last=(index,))
        with pypdfium2.PdfDocument(path) as document:
            text = document[0].get_textpage()
            foot = text.get_charbox(text.count_chars() - 1)[1]
            top = round(2 * (document[0].get_height() - foot)) + 10
        return (pixels_of(path)[top : top + 60].max(axis=2) < 128).sum()

    assert steps_of(scene)[3].formula and not steps_of(scene)[0].formula
    assert ink_under_caption(3) > 300 and ink_under_caption(0) == 0


def test_a_thinned_handout_says_so_on_every_page(tmp_path):
    scene = example("kmeans")
    pages = pages_of(exported(tmp_path / "a.pdf", scene, most_frames=4))
    assert [f"4of{len(steps_of(scene))}steps" in page for page in pages] == [True, True]


def test_a_comparison_gives_both_captions(tmp_path):
    scene = with_versus(example("kmeans"), {"n_clusters": 4})
    (page,) = pages_of(exported(tmp_path / "a.pdf", scene, first=(3,), last=(3,)))
    assert all(squeezed(own.text) in page for own in steps_of(scene)[3].steps)


def test_a_lecture_has_each_scenes_title_and_users_text_but_no_notes(tmp_path):
    lecture = [
        Page(example("dbscan"), title="Density first", notes="PRIVATE", stops=((2,),)),
        Page(awkward_scene(), title="Then a tree", notes="PRIVATE", stops=((-1,),)),
    ]
    first, second = pages_of(exported(tmp_path / "a.pdf", *lecture, is_lecture=True))
    assert "Densityfirst" in first and "Thenatree" in second
    assert all(squeezed(name) in second for name in AWKWARD)
    assert "PRIVATE" not in first + second


def test_pages_go_to_the_disk_as_they_are_made_and_a_cancel_leaves_nothing(tmp_path):
    work = exporting(Request((Page(example("kmeans")),), tmp_path / "a.pdf"))
    next(progress for progress in work if progress.done == 7)
    assert sum(own.stat().st_size for own in tmp_path.iterdir()) > 50_000
    work.close()
    assert list(tmp_path.iterdir()) == []
