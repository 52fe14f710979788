import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

from tests.visualiser.window.user import User, example
from visualiser.application import open_window
from visualiser.scenes.scene import Page
from visualiser.window import Window


@pytest.fixture(scope="session")
def qapp():
    from visualiser.application import application

    return application()


@pytest.fixture(autouse=True)
def closed_afterwards(qtbot, tmp_path, monkeypatch, data_folder):
    """`qtbot` makes an exception in a slot fail the test."""
    monkeypatch.chdir(tmp_path)
    yield
    for window in QApplication.topLevelWidgets():
        if isinstance(window, Window):
            if window.isVisible():
                User(window, qtbot).let_go()
                window.close_without_asking()
            window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def sit_at(qtbot):
    def user(window):
        qtbot.waitUntil(window.isActiveWindow)
        # Qt drops a move to where the last test left the pointer.
        return User(window, qtbot).move(window, QPoint(1, 1)).settle()

    return user


@pytest.fixture
def start(sit_at):
    """Opens a scene, an algorithm's opening example or the gallery, at a step."""

    def user(what=None, *address):
        scene = example(what) if isinstance(what, str) else what
        user = sit_at(open_window(scene and Page(scene)))
        return user.go(*address) if address else user

    return user
