"""Orders of events that the random driver came upon."""

import threading
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QPushButton

from tests.visualiser.window.user import example, scene_of
from visualiser.playback.background import Job, at_once
from visualiser.scenes.scene import Page

SHIFT = Qt.KeyboardModifier.ShiftModifier


@contextmanager
def worker_busy(user):
    """As in a long numpy call: no run can show until it is over."""
    over = threading.Event()
    user.window.background.start("busy", Job(at_once(over.wait)), first=True)
    user.window.background.push()
    try:
        yield
    finally:
        over.set()
    user.settle()


@pytest.mark.parametrize(
    "scene", [example("pca"), replace(example("kmeans"), versus={"n_clusters": 2})]
)
def test_a_quiz_that_is_refused_leaves_the_step_alone(start, scene):
    user = start(scene, 1).keys("Q").settle()
    assert "The quiz is for" in user.note
    assert user.address == (1,) and not user.window.quiz.is_on


def test_a_comparison_ends_a_quiz(start):
    user = start("kmeans").keys("Q").settle()
    user.choose(user.window.top_bar.compare_button, "Another seed")
    assert user.scene.versus and not user.window.quiz.is_on


def test_no_blank_band_shows_while_the_first_run_is_awaited(start):
    user = start()
    with worker_busy(user):
        user.window.chooser.example(example("dbscan"))
        assert user.workspace.isVisible() and not user.workspace.band.isVisible()


def test_the_quiz_button_comes_back_up_when_the_quiz_is_refused(start):
    user = start("pca").push("Quiz me")
    assert not any(own.isChecked() for own in user.window.top_bar.findChildren(QPushButton))


def test_opening_a_menu_again_leaves_no_submenus_behind(start):
    menu, counts = start("kmeans").window.top_bar.compare_button.menu(), set()
    for _ in range(3):
        menu.aboutToShow.emit()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        counts.add(len(menu.findChildren(QMenu)))
    assert counts == {2}


def test_the_language_may_change_while_the_gallerys_pictures_are_awaited(start):
    user = start()
    with worker_busy(user):
        old = user.window.gallery.cards[0]
        user.window.speak("en")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        user.window.background.start(old, Job(at_once(dict), old.show_plot))
    user.until(lambda: not user.window.background.has(old))
    assert all(card.plot for card in user.window.gallery.cards)


@pytest.mark.parametrize(("first", "name"), [("dbscan", "eps"), ("agglomerative", "n_clusters")])
def test_what_is_half_typed_is_not_set_on_the_next_scene(start, first, name):
    user = start(first)
    QTest.keyClicks(user.click(user.control(name).box).settle().window.focusWidget(), "7")
    user.window.chooser.example(example("kmeans"))
    assert user.settle().scene == example("kmeans") and not user.note


def test_a_drag_by_the_keyboard_ends_when_the_focus_leaves(start):
    user = start("kmeans", 1)
    user.stage.setFocus()
    user.keys("Return", "Ctrl+Right")
    for _ in range(2):
        QTest.sendKeyEvent(QTest.KeyAction.Press, user.stage, Qt.Key.Key_Up, "", SHIFT)
    assert user.window.editor.is_held
    user.window.setFocus()
    assert not user.window.editor.is_held


def test_a_slider_with_one_value_to_offer_can_be_moved(start):
    user = start(scene_of("pca", np.arange(5.0)[:, None]))
    slider = user.control("n_components").slider
    assert user.click(slider, QPointF(2, 5)).settle().parameters["n_components"] == 1


def test_the_list_of_keys_goes_when_it_is_closed(start):
    window = start("kmeans").window
    window.commands["keys"].trigger()
    window.findChild(QDialog).accept()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert window.findChild(QDialog) is None


def test_a_drag_that_ends_on_the_value_being_recorded_shows_that_run(start):
    user = start("kmeans", 2)
    editor = user.window.editor
    with worker_busy(user):
        editor.begin_gesture()
        for value in (5, 4, 5):
            editor.set_parameter("n_clusters", value)
        editor.end_gesture()
    shown = user.window.player.position
    assert shown.run.parameters["n_clusters"] == 5 and shown.address == (2,)


def test_a_question_skipped_while_a_new_run_is_awaited_does_not_bring_the_old_run_back(start):
    user = start("kmeans").keys("Q").settle()
    with worker_busy(user):
        user.window.set_parameter("n_clusters", 5)
        next(user.window.run.record())
        next(user.window.run.record())
        user.window.quiz.skip()
        assert user.window.player.position.run is user.window.player.take.run
    assert user.parameters["n_clusters"] == 5


def test_a_quiz_lists_the_rows_of_data_that_is_too_little_to_run_on(start):
    user = start("agglomerative").keys("Q").settle()
    user.window.editor.change(scene_of("agglomerative", [[1.0, 2.0]], n_clusters=3), may_wait=True)
    assert user.settle().workspace.upper_pane.canvas.figure.line(0)[2:] == ["1", "2"]


@pytest.mark.parametrize("held", ["slider", "point"])
def test_a_dialog_that_opens_during_a_drag_ends_it(start, held):
    user = start("kmeans")
    if held == "slider":
        user.press(user.control("n_clusters").slider)
    else:
        frame, (x, y) = user.stage.picture.frames[0], user.data.X[0]
        user.press(user.stage, at := QPointF(frame.x(x), frame.y(y)))
        user.move(user.stage, at + QPointF(30, 0))
    assert user.window.editor.is_held
    user.window.commands["keys"].trigger()
    assert not user.window.editor.is_held
    user.window.findChild(QDialog).accept()
    user.release(user.stage)


def test_the_strip_marks_the_scene_on_show_when_a_turn_is_called_off(start):
    user = start("kmeans")
    window = user.window
    window.files.adopt(None, [Page(example("dbscan")), Page(example("kmeans"))], 1)
    window.commands["strip"].setChecked(True)
    window.editor.change(scene_of("kmeans", np.arange(20.0).reshape(10, 2)))
    shown = user.settle().window.strip.list
    user.click(shown, shown.visualItemRect(shown.item(0)).center())
    window.findChild(QDialog).reject()
    assert shown.currentRow() == window.lecture.chosen == 1
