"""Scaling, encoding and resampling in the window."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from algorithms.core.preparation import Preparation
from tests.algorithms.reading import mentions
from tests.algorithms.sources import real
from tests.visualiser.window.user import place, scene_of
from visualiser.data.reading import ReadOptions, read_file
from visualiser.scenes.scene import Named, Own, Scene


def points(marks):
    cloud = next(mark for mark in marks if mark.key == "points")
    return np.column_stack([cloud.xs, cloud.ys])


def test_the_points_glide_to_their_shifted_places_between_axes_that_hold_still(start):
    user = start("scaling", 1)
    X, frame = user.data.X, user.frame
    user.window.repaint()
    user.window.commands["next"].trigger()
    motion = user.stage._motion
    motion.setCurrentTime(motion.duration() // 2)
    halfway = points(mark for mark, _ in user.stage._marks_now()[0])
    assert halfway == pytest.approx(X - [X[:, 0].mean() / 2, 0], abs=0.1)
    assert user.go(-1).frame == frame
    assert points(user.stage.figure.marks) == pytest.approx(StandardScaler().fit_transform(X))


def test_a_click_on_a_scaled_point_shows_its_arithmetic(start):
    user = start("scaling", -1)
    scaled = StandardScaler().fit_transform(user.data.X)[9]
    user.click(user.stage, place(user.frame, *scaled)).settle()
    said = " ".join(map(str, user.chart("Why?").canvas.figure.paragraphs))
    assert mentions(said, *user.data.X[9], scaled[0])


def test_a_point_is_dragged_in_its_own_units_and_the_run_can_then_be_watched(start):
    user = start("scaling", 0)
    user.drag(user.stage, user.point(9), place(user.frame, 6, 2)).settle()
    assert user.data.X[9] == pytest.approx([6, 2], abs=0.05)
    user.go(-1).push("Watch them move").settle()
    expected = StandardScaler().fit_transform(user.data.X)
    assert points(user.stage.figure.marks) == pytest.approx(expected)


def test_another_feature_can_be_put_on_an_axis_after_scaling(start):
    user = start(scene_of("scaling", real("iris")[0][::5]), -1)
    button = user.workspace.stage.axis_buttons[1]
    assert button.isVisible()
    user.choose(button, "feature_3")
    assert str(user.stage.figure.y.label) == "feature_3 (standardised)"


def test_the_pair_plot_shows_the_scaled_values(start):
    X = real("iris")[0][::5]
    user = start(scene_of("scaling", X).with_look(stage="pairs"), -1)
    cloud = next(own for own in user.stage.figure.cells[0].marks if own.rows is True)
    assert cloud.xs == pytest.approx(StandardScaler().fit_transform(X)[:, 0])


def test_a_files_text_columns_are_encoded_beside_its_numbers(start, tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("pet,age\ndog,3\ncat,4.5\ndog,1\n")
    user = start(Scene("encoding", Own("pets", read_file(path, ReadOptions()))), -1)
    [sheet] = user.stage.figure.cells
    assert [str(cell.text) for cell in sheet.line(1)] == ["B", "cat", "1", "0", "4.5"]


@pytest.mark.parametrize("name", ["tips", "penguins"])
def test_a_bundled_table_is_encoded_in_every_column_but_its_target(start, name):
    user = start(Scene("encoding", Named(name), Preparation(test_size=0.2)), -1)
    table = user.workspace.moment.table
    assert set(table.names) - set(user.data.features) == {table.target}
    user.choose(user.workspace.stage.stage_button, "Table")
    sheet = user.stage.figure
    assert len(sheet.line(0)) == len(sheet.headers) > 2 + len(user.data.features)


def test_the_class_bars_follow_the_sample(start):
    user = start("resampling", -1)
    bars = [own for own in user.chart("Classes").canvas.figure.marks if hasattr(own, "edges")]
    assert [own.edges[0, 2] for own in bars] == [np.bincount(user.data.y).min()] * 2
