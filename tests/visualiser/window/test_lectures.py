"""Making a lecture, and giving it."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from tests.visualiser.window.user import example, scene_of, two_groups
from visualiser.scenes import chalk
from visualiser.scenes.scene import END, Page, Poll

TREE = Page(example("tree"), title="Trees", notes="Count them.", stops=((1,), (1, 0, 2), (3,)))
POLL = Poll("Which?", ("This", "That"), 1, "It is that.", "Move C.", "Scores")


@pytest.fixture
def give(start, tmp_path):
    def user(*pages):
        chalk.write(tmp_path / "week.chalk", pages)
        user = start()
        user.window.open_file(tmp_path / "week.chalk")
        return user.settle()

    return user


def press(user, key):
    user.keys(key).window.player.arrive()
    return user.settle().window.lecture.chosen, user.address


def test_a_three_scene_lecture_is_given_from_two_keys(give):
    X = [[0, 0], [0, 2], [6, 0], [6, 2]]
    short = Page(scene_of("kmeans", X, n_clusters=2, init=[[0, 0], [6, 0]]))
    user = give(TREE, short, Page(example("svm"), (2,), stops=(END,))).keys("F5")
    last = 12
    route = [(0, stop) for stop in ((0,), *TREE.stops)]
    route += [(1, (step,)) for step in range(6)] + [(2, (2,)), (2, (last,))]
    assert [press(user, "PgDown") for _ in route[1:]] == route[1:]
    assert user.is_at_end and press(user, "PgDown") == route[-1]
    assert [press(user, "PgUp") for _ in route[1:]] == route[-2::-1]
    assert press(user, "PgUp") == route[0] and user.window.isFullScreen()


def test_a_lecture_is_built_from_what_is_on_show_and_saved_whole(start, tmp_path):
    user = start("tree", 2).keys("A")
    user.window.set_parameter("max_depth", 1)
    user.settle().keys("A").choose(user.window.top_bar.algorithm_button, "k-means")
    user.go(1).chart("Silhouettes")
    user.keys("A", "N").go(3, 1).keys("M").go(2).keys("M")
    user.type(user.window.prompter.title, "<b>Lloyd</b>")
    QTest.keyClicks(user.window.prompter.notes, "Ask first.")
    user.choose(user.window.strip.more, "earlier")
    user.keys("Ctrl+S").name_file(tmp_path / "week.chalk")

    deep, lloyd, stump = chalk.read(tmp_path / "week.chalk")
    assert (deep.scene, deep.address) == (example("tree"), (2,))
    assert stump.scene.parameters["max_depth"] == 1
    assert (lloyd.title, lloyd.notes, lloyd.chart) == ("<b>Lloyd</b>", "Ask first.", "Silhouettes")
    assert (lloyd.address, lloyd.stops) == ((1,), ((2,), (3, 1)))
    assert not user.window.isWindowModified()


def test_a_slider_moved_in_class_leaves_the_page_as_it_was(give):
    user = give(TREE, Page(example("svm")))
    user.window.set_parameter("max_depth", 1)
    user.settle().keys("Ctrl+PgDown", "Ctrl+PgUp").settle()
    assert user.scene == TREE.scene and not user.window.files.is_unsaved


@pytest.mark.parametrize(
    ("answer", "depths"), [("Add it", [3, 1]), ("Update scene 1", [1]), ("Leave it out", [3])]
)
def test_saving_asks_what_is_to_become_of_a_changed_scene(give, tmp_path, answer, depths):
    user = give(TREE)
    user.window.set_parameter("max_depth", 1)
    user.settle().keys("Ctrl+S").answer(answer)
    pages = chalk.read(tmp_path / "week.chalk")
    assert [page.scene.parameters.get("max_depth", 3) for page in pages] == depths
    assert pages[0].notes == "Count them."


def test_data_that_no_scene_holds_is_not_turned_away_from_unasked(give):
    user = give(TREE, Page(example("svm")))
    user.window.editor.open(Page(own := scene_of("kmeans", two_groups()[0])))
    user.settle().keys("Ctrl+PgDown").answer("Add it")
    assert [page.scene for page in user.window.lecture.pages][1] == own


def test_a_dragged_scene_changes_its_place(give):
    user = give(TREE, Page(example("svm")), Page(example("pca")))
    model = user.window.strip.list.model()
    model.moveRow(model.index(-1, 0), 0, model.index(-1, 0), 3)
    lecture = user.settle().window.lecture
    assert [page.scene.algorithm_id for page in lecture.pages] == ["svm", "pca", "tree"]
    assert lecture.chosen == 2 and user.window.strip.list.currentItem().text() == "3  Trees"


def test_a_scene_is_removed_only_after_a_question(give):
    user = give(TREE, Page(example("svm")))
    user.choose(user.window.strip.more, "Remove").answer("Cancel")
    assert len(user.window.lecture.pages) == 2
    user.choose(user.window.strip.more, "Remove").answer("Remove")
    assert user.scene == example("svm") and user.window.files.is_unsaved


@pytest.mark.parametrize(("key", "is_right"), [("1", False), ("2", True)])
def test_a_prediction_plays_the_scene_as_written_and_then_gets_its_answer(give, key, is_right):
    user = give(Page(example("svm"), poll=POLL))
    band, timeline = user.workspace.band, user.workspace.transport.timeline
    user.window.set_parameter("C", 0.01)
    assert band.words.text == "Which?" and user.settle() and timeline.is_concealed
    user.keys(key).until(lambda: band.words.text == "It is that.")
    assert band.words.is_right is is_right and band.aside.text == "Try next: Move C."
    assert user.is_at_end and user.scene == example("svm") and not timeline.is_concealed
    assert user.workspace.picked_chart == "Scores"


def test_playing_with_a_lessons_sliders_is_not_unsaved_work(start):
    user = start().push("Lessons and lectures").push("Is the linkage a detail?")
    user.window.set_parameter("n_clusters", 3)
    assert user.settle().workspace.band.isVisible() and not user.window.files.is_unsaved


def test_the_notes_are_not_projected(give):
    pictures = []
    for notes in ("", "The answer is 42."):
        user = give(Page(example("tree"), title="Trees", notes=notes)).keys("N", "F5").settle()
        pictures.append(user.sees())
    assert np.array_equal(*pictures)


def test_a_stop_before_a_scenes_first_step_becomes_its_first_step(start):
    [page] = start("tree", 4).keys("A").go(2).keys("M").window.lecture.pages
    assert (page.address, page.stops) == ((2,), ((4,),))
