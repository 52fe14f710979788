"""A widget that is shown before it has a parent flashes up as a window, and takes the keyboard."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QWidget

from tests.visualiser.window.user import ALGORITHMS


class Watcher(QObject):
    def __init__(self):
        super().__init__()
        self.strays = []

    def eventFilter(self, watched, event):
        is_shown = event.type() == QEvent.Type.Show and isinstance(watched, QWidget)
        if (
            is_shown
            and watched.isWindow()
            and not isinstance(watched, QDialog | QMainWindow | QMenu)
        ):
            self.strays.append(f"{type(watched).__name__} {getattr(watched, 'text', str)()}")
        return False


@pytest.fixture
def strays(qapp):
    qapp.installEventFilter(watcher := Watcher())
    yield watcher.strays
    qapp.removeEventFilter(watcher)


def test_no_panel_flashes_up_as_a_window(start, strays):
    user = start().push("Lessons and lectures")
    for algorithm in ALGORITHMS:
        user.window.chooser.algorithm(algorithm)
        user.settle().keys("F5", "Esc")
    user.window.chooser.algorithm("svm")
    user.choose(user.window.top_bar.compare_button, "Kernel").keys(
        "A", "N", "Ctrl+Z", "Q", "P", "D"
    )
    user.window.speak("ja")
    assert strays == []
