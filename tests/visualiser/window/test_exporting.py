"""The Export dialog, and Copy."""

import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.visualiser.window.user import example, pixels
from visualiser.cli import commands
from visualiser.export.dialog import ExportDialog
from visualiser.export.task import ExportTask
from visualiser.i18n import language_in_use, use_language
from visualiser.scenes import chalk
from visualiser.scenes.scene import Page


@pytest.fixture(autouse=True)
def in_english():
    use_language("en")
    yield
    use_language("en")


def by_command(line):
    assert CliRunner().invoke(commands, ["export", *line.split()]).exit_code == 0
    return Path(line.split()[-1])


def dialog_for(user, suffix):
    [dialog] = user.keys("Ctrl+E").showing(ExportDialog)
    user.choose(dialog.format.button, suffix)
    return dialog


def type_in(field, text):
    field.box.selectAll()
    QTest.keyClicks(field.box, text)


def finish(user, name):
    user.push("Export…").name_file(Path(name).absolute())
    user.until(lambda: user.note)


def begin_a_long_one(user):
    Path("old.gif").touch()
    dialog = dialog_for(user, ".gif")
    type_in(dialog.levels, "1")
    user.push("Export…").name_file(Path("new.gif").absolute())
    user.until(lambda: any(own.bar.value() > 0 for own in user.showing(ExportTask)))


def test_the_keyboard_alone_exports_the_step_on_show(start):
    user = start("kmeans", 2)
    [dialog] = user.keys("Ctrl+E").showing(ExportDialog)
    reached = []
    while not dialog.proceed.hasFocus() and len(reached) < 20:
        reached.append(dialog.focusWidget().accessibleName())
        user.keys("Tab")
    assert reached == ["Format", "Step", "Size", "Theme", "Text", "Language", "Cancel"]
    user.keys("Return").name_file(Path("window.png").absolute())
    user.until(lambda: "window.png" in user.note)
    assert QImage("window.png") == QImage(str(by_command("kmeans --step 2 -o line.png")))
    assert user.keys("Right").address == (3,)


def test_copy_gives_the_exported_picture_with_the_chart_that_is_chosen(start):
    user = start("kmeans", 3)
    user.keys("Ctrl+C")
    exported = pixels(QImage(str(by_command("kmeans --step 3 -o line.png"))))
    assert np.array_equal(pixels(QApplication.clipboard().image()), exported)
    user.workspace.upper_pane.pick_next()
    user.keys("Ctrl+C")
    assert not np.array_equal(pixels(QApplication.clipboard().image()), exported)


def test_another_language_and_a_changed_scene_cross_neither_way(start):
    user = start("kmeans", 3)
    before = user.sees(user.workspace.stage)
    dialog = dialog_for(user, ".gif")
    type_in(dialog.first, "2")
    type_in(dialog.last, "5")
    for picker, text in (
        (dialog.language, "日本語"),
        (dialog.sides, "960"),
        (dialog.theme, "dark"),
    ):
        user.choose(picker.button, text)
    user.push("Export…").name_file(Path("window.gif").absolute())
    for clusters in (5, 2, 3):
        assert language_in_use() == "en"
        user.window.set_parameter("n_clusters", clusters)
        QTest.qWait(30)
    user.until(lambda: user.note == "window.gif is written.")
    assert np.array_equal(user.go(3).sees(user.workspace.stage), before)
    line = "kmeans --from 2 --to 5 --lang ja --size 960x540 --theme dark -o line.gif"
    assert Path("window.gif").read_bytes() == by_command(line).read_bytes()


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_an_export_that_is_given_up_leaves_no_file(start, how):
    user = start("kmeans")
    begin_a_long_one(user)
    [task] = user.showing(ExportTask)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
        QTest.keyClick(task.focusWidget(), key)
    assert task.isVisible() and len(list(Path().iterdir())) == 2
    if how == "cancel":
        user.push("Cancel")
    else:
        user.window.close()
    QTest.qWait(30)
    assert [own.name for own in Path().iterdir()] == ["old.gif"]


def test_the_dialog_says_what_is_wrong_before_it_asks_for_a_name(start, monkeypatch):
    user = start("kmeans")
    dialog = dialog_for(user, ".pdf")
    for text, cause in (("99", "no step 99"), ("x", "3.12")):
        type_in(dialog.last, text)
        assert cause in dialog.status.text() and not dialog.proceed.isEnabled()
    type_in(dialog.last, "3")
    assert dialog.proceed.isEnabled()
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    user.choose(dialog.format.button, ".mp4")
    assert "install" in dialog.status.text() and not dialog.proceed.isEnabled()


def test_a_failure_becomes_a_note(start):
    user = start("kmodes")
    dialog_for(user, ".py")
    finish(user, "a.py")
    assert "no script" in user.note and not list(Path().iterdir())


def test_a_whole_lecture_is_exported_and_thinning_is_reported(start):
    pages = [Page(example(own), stops=((1,), (2,))) for own in ("kmeans", "tree")]
    chalk.write(Path("talk.chalk"), pages)
    user = start()
    user.window.open_file(Path("talk.chalk"))
    dialog = dialog_for(user.settle(), ".gif")
    user.choose(dialog.is_lecture.button, "lecture")
    user.choose(dialog.sides.button, "960")
    type_in(dialog.frames, "4")
    finish(user, "talk.gif")
    assert "4 of 6 steps" in user.note and QImageReader("talk.gif").imageCount() >= 4


def test_the_dialog_fits_a_small_screen_in_japanese(start):
    use_language("ja")
    user = start("kmeans")
    user.window.resize(1366, 700)
    dialog = dialog_for(user.settle(), ".html")
    assert dialog.width() < 1366 and dialog.height() < 700
    for own in dialog.findChildren(QLabel):
        assert own.wordWrap() or own.sizeHint().width() <= own.width()
