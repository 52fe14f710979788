"""Ticking items in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

import visualiser
from tests.visualiser.window.user import scene_of, two_groups
from visualiser.scenes import chalk


def line(canvas, place):
    left, top, _, bottom = canvas.picture.hotspots[0].edges[place]
    return QPointF(left + 14, (top + bottom) / 2)


def test_a_click_ticks_an_item_another_unticks_it_and_undo_takes_each_back(start):
    user = start("recommender", 3)
    opening = user.scene
    user.move(user.stage, line(user.stage, 8))
    assert user.stage.cursor().shape() == Qt.CursorShape.PointingHandCursor
    user.click(user.stage, line(user.stage, 8)).settle()
    assert user.parameters["liked"] == ("Ninth Moon", "Comet Patrol", "Goat Mayor")
    user.click(user.stage, line(user.stage, 0)).settle()
    assert user.workspace.moment.state.profile.tolist() == [2, 2, 3, 0]
    assert user.address == (3,)
    assert user.keys("Ctrl+Z", "Ctrl+Z").settle().scene == opening


def test_a_drag_across_the_table_ticks_nothing(start):
    user = start("recommender", 3)
    opening = user.scene
    assert user.drag(user.stage, line(user.stage, 3), line(user.stage, 9)).scene == opening


def test_rows_without_names_are_ticked_by_number_in_a_scrolled_table(start):
    user = start(scene_of("recommender", two_groups(60)[0], liked=[0]), 2)
    canvas = user.chart("Items").canvas
    user.wheel(canvas, line(canvas, 1), -5)
    first = user.settle().chart("Items").canvas.picture.scrolled[0]
    assert first > 0
    assert user.click(canvas, line(canvas, 1)).settle().parameters["liked"] == (0, first + 1)


@pytest.mark.parametrize("liked", [(), (3, 4), ("Goat Mayor",), ("Goat Mayor", 2)])
def test_ticks_are_saved_with_the_scene(start, tmp_path, liked):
    user = start("recommender")
    user.window.set_parameter("liked", liked)
    chalk.write(tmp_path / "ticks.chalk", [user.settle().window.editor.page])
    [page] = chalk.read(tmp_path / "ticks.chalk")
    assert page.scene.parameters == {"liked": liked}


def test_an_item_is_drawn_at_its_true_angle(start):
    user = start("recommender", 2, 4)
    [(points, frame)] = user.chart("Picture").canvas.picture.clouds
    across, up = frame.x(points.xs[4]) - frame.x(0.0), frame.y(0.0) - frame.y(points.ys[4])
    # (4.5, 3, 0.5, 0) · (4, 0, 3, 0) is 19.5.
    assert np.cos(np.arctan2(up, across)) == pytest.approx(19.5 / 29.5**0.5 / 5, abs=0.01)


@pytest.mark.parametrize(("topic", "rows"), [("recommender", 14), ("dimensionality", 60)])
def test_show_needs_no_table_for_a_topic_that_brings_its_own(sit_at, topic, rows):
    assert len(sit_at(visualiser.show(topic, block=False)).go(-1).data.X) == rows
