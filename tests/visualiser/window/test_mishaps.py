"""An error that nobody foresaw."""

import pytest
from PySide6.QtWidgets import QApplication

from visualiser import mishaps
from visualiser.panels.mishap import Mishap
from visualiser.settings import data_folder


def broken(*arguments):
    raise ZeroDivisionError("planted")


@pytest.mark.parametrize(
    "where",
    [
        "visualiser.panels.stage.stage_of",
        "visualiser.panels.canvas.draw_figure",
        "algorithms.clustering.kmeans.algorithm.means",
    ],
)
def test_it_is_told_once_the_work_is_kept_and_the_window_goes_on(start, qtbot, monkeypatch, where):
    user = start("kmeans", -1)
    with qtbot.captureExceptions(), mishaps.caught(user.window):
        with monkeypatch.context() as patch:
            patch.setattr(where, broken)
            for _ in range(2):
                user.window.commands["dice"].trigger()
                QApplication.processEvents()
            user.until(lambda: user.showing(Mishap))
        [dialog] = user.showing(Mishap)
        user.push("Copy the details", dialog).push("Go on", dialog)
    copied = QApplication.clipboard().text()
    assert "ZeroDivisionError: planted" in copied and "kmeans on Blobs" in copied
    user.window.files.spare.wait()
    assert list(data_folder().rglob("*.spare"))
    user.keys("Ctrl+Z", "Ctrl+Z", "End").settle()
    assert user.scene.seed == 0 and user.workspace.caption.text.startswith("Done")
