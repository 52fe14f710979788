"""With no mouse."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from tests.visualiser.window.user import scene_of

CORNERS = [[0, 0], [0, 2], [6, 0], [6, 2]]


def round_of_tabs(user):
    met = []
    while (own := user.keys("Tab") and QApplication.focusWidget()) not in met:
        met.append(own)
    return met


def point_at_stage(user):
    for _ in range(90):
        if QApplication.focusWidget() is user.stage:
            return user.keys("Return")
        user.keys("Tab")
    pytest.fail("Tab never reaches the stage")


def test_a_point_is_asked_about_and_the_arrows_then_step_again(start):
    user = point_at_stage(start(scene_of("kmeans", CORNERS, n_clusters=2)))
    user.keys("Ctrl+Right", "Ctrl+Up", "Return").settle()
    assert user.workspace.focus.source_row == 3 and user.address == (0,)
    assert user.keys("Esc", "Right").address == (1,)


def test_a_centre_is_dragged_with_shift_and_undone_at_once(start):
    scene = scene_of("kmeans", CORNERS, n_clusters=2, init=[[1, 1], [5, 1]])
    user = point_at_stage(start(scene, 1))
    user.keys("Ctrl+Right")
    for _ in range(4):
        # QTest would let go of Shift after each arrow.
        held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(user.stage, held)
    user.keys("Esc").settle()
    (left, (x, y)) = user.parameters["init"]
    assert left == (1, 1) and x == pytest.approx(5, abs=0.05) and y < 0.99
    assert user.keys("Ctrl+Z").settle().scene == scene


def test_a_quiz_is_answered_on_the_plot(start):
    user = start(scene_of("agglomerative", [[0, 0], [4, 1], [5, 1], [2, 3]])).keys("Q").settle()
    point_at_stage(user).keys("Ctrl+Right", "Return", "Ctrl+Right", "Return", "Space").settle()
    assert user.workspace.band.words.is_right


@pytest.mark.parametrize("algorithm", [None, "svm", "grid-search"])
def test_tab_reaches_every_control_and_each_has_a_name(start, algorithm):
    user = start(algorithm)
    if algorithm:
        user.keys("A", "N").settle()
    controls = [*user.showing(QAbstractButton), *user.showing(QLineEdit)]
    met = round_of_tabs(user)
    assert [own.accessibleName() for own in controls if own.isEnabled() and own not in met] == []
    assert all(own.accessibleName() for own in controls)
