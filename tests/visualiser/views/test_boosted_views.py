"""AdaBoost and XGBoost in the window: weights, the summed fields, and rows with missing values."""

import numpy as np
import pytest

from tests.algorithms.sources import scattered
from tests.visualiser.window.test_every_view import paint_questions, paint_steps, tour
from tests.visualiser.window.test_hands import grip, labels
from tests.visualiser.window.user import example, place, scene_of
from visualiser.figures.marks import Field, Points


def with_gaps(features, rows=60):
    X, y, _ = scattered(0, rows, features, 2)
    X[np.random.default_rng(0).random(X.shape) < 0.2] = np.nan
    return X, y


def assert_shades_as_it_predicts(user):
    figure, plane = user.stage.figure, user.workspace.moment.plane
    [field] = [mark for mark in figure.marks if isinstance(mark, Field)]
    xs, ys = (np.linspace(axis.low, axis.high, 47) for axis in (figure.x, figure.y))
    points = [plane.lift(x, y) for y in ys for x in xs]
    said = user.window.run.result.predict(points)
    np.testing.assert_array_equal(field.shade(xs, ys).which.ravel(), said)
    return np.array(points)


def test_adaboosts_field_is_its_vote(start):
    X, y, _ = scattered(0, 60, 3, 3)
    assert_shades_as_it_predicts(start(scene_of("adaboost", X, y, max_depth=2), -1))


@pytest.mark.parametrize("features", [2, 3])
def test_xgboosts_field_is_its_prediction_in_the_gutters_too(start, features):
    settings = {"max_depth": 4, "gamma": 0.1, "min_child_weight": 0}
    points = assert_shades_as_it_predicts(
        start(scene_of("xgboost", *with_gaps(features), **settings), -1)
    )
    assert np.isnan(points[:, :2]).all(axis=1).any()


@pytest.mark.parametrize("address", [(3,), (4, 1)], ids=["outside", "inside the stump"])
def test_a_points_area_is_its_weight(start, address):
    user = start("adaboost", *address)
    [rows] = [
        own for own in user.stage.figure.marks if isinstance(own, Points) and own.rows is True
    ]
    areas = np.array([rows.markers[own].size for own in rows.which]) ** 2
    weights = user.window.run[3].state.weights
    assert areas / areas.sum() == pytest.approx(weights, rel=0.1)


def test_a_row_without_a_value_stands_in_the_gutter_and_says_so(start):
    user = start("xgboost", 3)
    plane, lacking = user.workspace.moment.plane, np.isnan(user.data.points[:, 0])
    assert np.array_equal(plane.xs < plane.x.gutter[1], lacking)
    assert plane.xs.min() > user.stage.figure.x.low
    user.move(user.stage, user.point(int(lacking.argmax())))
    assert "x: missing" in user.stage.tip[0]
    inside = user.go(3, 1).workspace.moment.plane
    np.testing.assert_array_equal(inside.xs, plane.xs[: user.data.train_rows])


def test_a_click_in_the_gutter_asks_about_a_missing_value(start):
    user = start("xgboost", 3, -1)
    user.click(user.stage, place(user.frame, np.mean(user.stage.figure.x.gutter), 0.8)).settle()
    said = user.chart("Why?").canvas.figure
    assert "(missing)" in str(said.title)
    assert "is missing" in str(said.paragraphs[1])


def test_dragging_a_point_into_the_gutter_takes_its_value_away_and_out_again_gives_one(start):
    user = start(example("xgboost", 1), 0)
    whole = ~np.isnan(user.data.points).any(axis=1)
    row = int(np.argmax(np.where(whole, user.data.points[:, 1], -np.inf)))
    gutter = np.mean(user.stage.figure.x.gutter)
    user.drag(user.stage, user.point(row), place(user.frame, gutter, 1.3))
    assert np.isnan(user.data.points[row]).tolist() == [True, False]
    user.drag(user.stage, user.point(row), place(user.frame, 1.5, 1.3))
    assert user.data.points[row] == pytest.approx([1.5, 1.3], abs=0.02)


def test_a_threshold_of_ones_own_is_scored_by_gain_with_the_gaps_on_their_better_side(start):
    user = start("xgboost", 3, 1)
    user.drag(user.stage, grip(user.stage), place(user.frame, 4.5, 0))
    x, g = user.data.X[:, 0], user.data.y.mean() - user.data.y
    below = x < user.scene.look.attempt[2]
    gain = max(
        sum(g[side].sum() ** 2 / (side.sum() + 1) for side in (left, ~left))
        for left in (below, below | np.isnan(x))
    )
    assert f"scores {gain:.3g};" in labels(user.stage)


def test_rows_with_gaps_paint_on_every_stage(start):
    X, y = with_gaps(4, 30)
    X[:, 3] = np.nan
    user = start(scene_of("xgboost", X, y, n_estimators=1, gamma=1, test_size=0.2))
    for name in ("Principal components", "Pair plot", "Table", "Plot"):
        user.choose(user.workspace.stage.stage_button, name)
        paint_steps(user, tour(user.window.run)[::2])
        paint_questions(user)
        if name == "Table":
            assert user.stage.figure.line(0)[-1] == "missing"
    user.choose(user.workspace.stage.axis_buttons[1], user.data.features[3])
    paint_steps(user, tour(user.window.run))
