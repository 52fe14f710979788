"""Opening, dropping, pasting and painting data."""

import json

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from algorithms import catalogue
from tests.visualiser.window.user import ALGORITHMS, LEFT, PLAIN, PLOTTED, example, within
from visualiser.cli import commands
from visualiser.panels.data_dialog import DataDialog
from visualiser.panels.table_source import TableSource
from visualiser.views.editing import paints

LINES = [f"{k % 7},5;{k * k % 11},25;{'été' if k % 3 else 'hiver'};" for k in range(18)]
MESSY = "\n".join(["Relevés;;;", "", "côté ;poids;saison;", "NA;1,5;été;", *LINES])


@pytest.fixture
def messy(tmp_path):
    (path := tmp_path / "messy.csv").write_bytes(MESSY.encode("cp1252"))
    return path


def dialog_of(user):
    [dialog] = user.showing(DataDialog)
    user.until(lambda: "Reading" not in dialog.status.text())
    return dialog


def by_opening(user, path):
    user.keys("Ctrl+O").name_file(path)


def by_dropping(user, path):
    held = QMimeData()
    held.setUrls([QUrl.fromLocalFile(str(path))])
    for kind, at in ((QDragEnterEvent, QPoint(600, 300)), (QDropEvent, QPointF(600, 300))):
        event = kind(at, Qt.DropAction.CopyAction, held, LEFT, PLAIN)
        QApplication.sendEvent(user.window.windowHandle(), event)


def by_pasting(user, path):
    QApplication.clipboard().setText(path.read_text("cp1252"))
    user.keys("Ctrl+V")


@pytest.mark.parametrize("bring", [by_opening, by_dropping, by_pasting])
def test_a_messy_table_gives_the_results_of_the_command_line(start, messy, bring):
    bring(user := start(), messy)
    dialog = dialog_of(user)
    user.choose(dialog.algorithm.button, str(catalogue.find("svm").title))
    user.until(lambda: not dialog.use.isEnabled())
    assert "target" in dialog.status.text()
    user.choose(dialog.target.button, "saison").choose(dialog.scale.button, "standardise")
    dialog.test_size.box.setValue(0.25)
    user.until(dialog.use.isEnabled)
    user.click(dialog.use).settle()

    line = "run svm --data messy.csv --target saison --scale standard --test-size 0.25 --json"
    report = json.loads(CliRunner().invoke(commands, [*line.split(), "--steps"]).stdout)
    assert list(user.data.features) == report["features"] == ["côté", "poids"]
    assert [str(step.text) for step in user.window.run] == report["captions"]
    assert "1 with a gap" in user.window.top_bar.summary.text


def test_enter_uses_the_table_that_was_just_opened(start, messy):
    by_opening(user := start("kmeans"), messy)
    dialog_of(user)
    user.keys("Return").settle()
    opened = QApplication.activePopupWidget()
    if opened:
        opened.close()
    assert opened is None and user.data.features == ("côté", "poids")


def test_a_text_column_is_used_only_when_ticked_and_encoded(start, messy):
    by_opening(user := start("kmeans"), messy)
    dialog = dialog_of(user)
    cell = dialog.view.visualRect(dialog.preview.index(0, 2))
    user.click(dialog.view.viewport(), cell.center()).until(lambda: not dialog.use.isEnabled())
    assert "saison" in dialog.status.text()
    user.choose(dialog.encode.button, "one-hot").until(dialog.use.isEnabled)
    assert user.click(dialog.use).settle().data.X[:, 2:].sum(axis=1).tolist() == [1] * len(LINES)


def test_another_sheet_can_be_chosen_and_a_column_made(start, tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, ["a", "b"]), (book.create_sheet("Later"), ["c", "d"])):
        for line in (names, [2, 1], [9, 3], [20, 5], [35, 7]):
            sheet.append(line)
    book.save(path := tmp_path / "book.xlsx")
    by_opening(user := start("kmeans"), path)
    dialog = dialog_of(user)
    user.choose(dialog.findChild(TableSource).sheet.button, "Later")
    user.until(lambda: dialog.preview.features == ["c", "d"])
    dialog.recipe.pick("ratio")
    user.click(dialog.add).click(dialog.use).settle()
    assert user.data.X[:, 2].tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 99, b"a,b\n", b"a,b\n1,2\n3,4\n"])
def test_a_table_that_cannot_be_used_says_so_and_changes_nothing(start, tmp_path, content):
    (path := tmp_path / "bad.csv").write_bytes(content)
    by_opening(user := start("kmeans", 3), path)
    dialog = dialog_of(user)
    assert dialog.status.text() and not dialog.use.isEnabled()
    user.keys("Esc")
    assert (user.scene, user.address) == (example("kmeans"), (3,))
    assert user.keys("Right").address == (4,)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_dialog_left_as_it_is_gives_the_same_run(start, algorithm):
    user = start(algorithm)
    captions = [str(step.text) for step in user.window.run]
    user.keys("D").click(dialog_of(user).use).settle()
    assert [str(step.text) for step in user.window.run] == captions


def test_a_paste_of_nothing_is_a_note(start):
    QApplication.clipboard().clear()
    assert "no table" in start("kmeans").keys("Ctrl+V").note


def blank(start, algorithm, what="Paint new points"):
    user = start(algorithm)
    return user.choose(user.window.top_bar.data_button, what)


def dab(user, *shares):
    return user.click(user.stage, within(user.frame, *shares)).settle()


@pytest.mark.parametrize("what", ["Paint new points", "Paint a new curve"])
@pytest.mark.parametrize("algorithm", PLOTTED)
def test_from_a_blank_page_the_model_follows_the_brush_and_undo_takes_back_a_stroke(
    start, algorithm, what
):
    if "curve" in what and example(algorithm).algorithm.takes({}).task == "classification":
        pytest.skip("a curve has no classes")
    user = blank(start, algorithm, what)
    assert "paint" in user.workspace.caption.text
    assert not user.keys("Space", "Right", "End", "Down", "R").settle().note
    first = len(dab(user, 0.2, 0.3).data.points)
    for button in user.workspace.stage.brushes.paint_buttons[1:2]:
        user.click(button)
    user.press(user.stage, within(user.frame, 0.6, 0.6)).settle()
    during = len(user.data.points)
    user.move(user.stage, within(user.frame, 0.8, 0.6)).settle()
    assert 0 < first < during < len(user.data.points)
    assert user.is_at_end and user.window.step_count > 1
    user.release(user.stage, within(user.frame, 0.8, 0.6)).settle()
    assert user.is_at_end
    assert [len(user.keys("Ctrl+Z").settle().data.points) for _ in range(2)] == [first, 0]


def test_points_land_where_clicked_in_the_picked_class_and_can_be_moved_and_erased(start):
    user = start().push("Paint your own data")
    user.choose(user.window.top_bar.algorithm_button, str(catalogue.find("tree").title))
    brushes, wanted = user.workspace.stage.brushes, []
    user.click(brushes.tool_buttons["point"])
    for paint, shares in ((0, (0.2, 0.2)), (1, (0.5, 0.7)), (2, (0.8, 0.4))):
        at = within(user.frame, *shares)
        wanted.append(user.frame.data(at.x(), at.y()))
        dab(user.click(brushes.paint_buttons[paint]), *shares)
    assert np.allclose(user.data.points, wanted, atol=0.05)
    assert user.data.classes[user.data.targets].tolist() == ["A", "B", "C"]

    user.click(brushes.tool_buttons["move"]).drag(user.stage, user.point(0), user.point(0) * 1.5)
    assert user.data.points[0, 0] > wanted[0][0] + 0.5
    user.click(brushes.tool_buttons["erase"]).click(user.stage, user.point(1)).settle()
    assert user.data.classes[user.data.targets].tolist() == ["A", "C"]
    user.drag(user.stage, user.point(0), user.point(1))
    assert len(user.data.points) == 0 and not user.note


def test_the_class_picker_wears_the_colours_that_the_points_get(start):
    user = blank(start, "tree")
    brushes = user.workspace.stage.brushes
    user.click(brushes.tool_buttons["point"])
    for paint, across in ((0, 0.3), (1, 0.5), (2, 0.7)):
        dab(user.click(brushes.paint_buttons[paint]), across, 0.5)
    points, _ = user.stage.picture.clouds[0]
    offered = paints(user.workspace.moment)
    assert [points.markers[k].ink for k in points.which] == [own.marker.ink for own in offered[:3]]


def test_points_painted_for_clusters_can_be_taken_to_a_classifier(start):
    user = dab(dab(blank(start, "kmeans"), 0.2, 0.2), 0.8, 0.8)
    count = len(user.data.points)
    user.choose(user.window.top_bar.algorithm_button, str(catalogue.find("svm").title))
    assert len(user.data.points) == count
    dab(user.click(user.workspace.stage.brushes.paint_buttons[1]), 0.8, 0.2)
    assert len(user.data.points) > count and user.window.step_count > 1
