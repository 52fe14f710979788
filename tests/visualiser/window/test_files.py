"""Saving, opening, and never losing work."""

import os

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.visualiser.window.user import example, python, within
from visualiser.scenes import chalk
from visualiser.scenes.scene import Page


@pytest.fixture
def path(tmp_path):
    return tmp_path / "week 1.chalk"


def edited(user):
    return user.type(user.control("n_clusters").box, "7")


def test_a_saved_scene_comes_back_from_the_recent_files_pixel_for_pixel(start, path):
    user = edited(start("kmeans")).keys("P")
    user.click(user.stage, within(user.frame, 0.5, 0.5)).keys("P").go(2, 4)
    assert user.window.isWindowModified()
    picture = user.keys("Ctrl+S").name_file(path.with_suffix("")).sees(user.stage)
    assert path.name in user.window.windowTitle() and not user.window.isWindowModified()
    assert user.window.close()

    user = start()
    user.choose(user.window.top_bar.menu_button, "Recent files", path.name)
    assert user.address == (2, 4) and not user.window.isWindowModified()
    assert np.array_equal(user.sees(user.stage), picture)


def test_saving_one_scene_of_a_file_keeps_the_others(start, path):
    chalk.write(path, [Page(example("tree"), (2,)), Page(example("kmeans"))])
    user = start().keys("Ctrl+O").name_file(path)
    user.keys("Ctrl+PgDown").settle()
    edited(user).keys("Ctrl+S").answer("Update scene 2")
    first, second = chalk.read(path)
    assert (first.scene.algorithm_id, first.address) == ("tree", (2,))
    assert second.scene.parameters["n_clusters"] == 7


def test_closing_asks_only_about_unsaved_work_and_obeys_each_answer(start, path):
    assert start("kmeans", 3).window.close()
    user = edited(start("kmeans"))
    assert user.keys("Ctrl+Q").answer("Cancel").window.isVisible()
    user.keys("Ctrl+Q").answer("Save").showing(QFileDialog)[0].reject()
    assert user.window.isVisible()
    assert not user.keys("Ctrl+Q").answer("Save").name_file(path).window.isVisible()
    assert chalk.read(path)[0].scene.parameters["n_clusters"] == 7
    assert not edited(start("kmeans")).keys("Ctrl+Q").answer("Don't save").window.isVisible()


def test_painted_data_is_not_replaced_without_a_question(start):
    user = start().push("Paint your own data")
    painted = user.click(user.stage, within(user.frame, 0.5, 0.5)).settle().scene
    user.click(user.workspace.sidebar.examples[0][1]).answer("Cancel")
    user.choose(user.window.top_bar.data_button, "Iris").answer("Cancel")
    assert user.scene == painted


def test_undoing_past_an_example_does_not_pass_off_lost_data_as_safe(start):
    user = start().push("Paint your own data")
    user.click(user.stage, within(user.frame, 0.5, 0.5)).settle()
    user.click(user.workspace.sidebar.examples[0][1]).answer("Don't save")
    assert not user.window.isWindowModified()
    assert user.keys("Ctrl+Z").window.isWindowModified()


def test_a_file_that_cannot_be_opened_leaves_the_scene_as_it_was(start, path):
    chalk.write(path, [Page(example("tree"))])
    path.write_bytes(cut := path.read_bytes()[:-30])
    user = edited(start("kmeans", 3))
    scene = user.scene
    user.keys("Ctrl+O").name_file(path)
    assert path.name in user.note and not user.showing(QMessageBox)
    assert (user.scene, user.address, path.read_bytes()) == (scene, (3,), cut)


def test_a_failed_save_keeps_the_file_and_the_window(start, path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    user = start("kmeans").keys("Ctrl+S").name_file(path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    edited(user).keys("Ctrl+Q").answer("Save")
    assert user.window.isVisible() and user.window.isWindowModified() and user.note
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


CRASH = """
import os, pathlib, signal, sys, time
from visualiser import settings
folder = pathlib.Path(sys.argv[1])
settings.data_folder = lambda: folder
from tests.visualiser.window.user import example
from visualiser.application import application, open_window
from visualiser.scenes.scene import Page
open_window(Page(example("kmeans"))).set_parameter("n_clusters", 7)
while not (list(folder.glob("*/*.spare")) and list(folder.glob("*/*.lock"))):
    application().processEvents()
    time.sleep(0.02)
os.kill(os.getpid(), signal.SIGTERM)
"""


def offered(start):
    user = start()
    user.window.files.offer_recovery()
    return user.settle()


def test_work_is_offered_back_after_a_kill_until_it_is_dealt_with(start, data_folder):
    assert python("-c", CRASH, data_folder).stderr == ""
    assert offered(start).answer("Later").window.close()
    user = offered(start).answer("Recover")
    assert user.parameters["n_clusters"] == 7 and user.window.isWindowModified()
    assert not offered(start).showing(QMessageBox), "A window that is open has not crashed."
    user.keys("Ctrl+Q").answer("Don't save")
    assert not offered(start).showing(QMessageBox)


def test_other_data_is_never_saved_over_the_only_copy_of_painted_data(start, path):
    user = start("kmeans").keys("P")
    user.click(user.stage, within(user.frame, 0.5, 0.5)).keys("P", "Ctrl+S").name_file(path)
    saved = path.read_bytes()
    user.choose(user.window.top_bar.data_button, "Moons").keys("Ctrl+S")
    assert user.showing(QFileDialog) and path.read_bytes() == saved
