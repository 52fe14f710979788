"""A forest in the window: its bags, its field, and its trees."""

import numpy as np
import pytest

from tests.algorithms.sources import scattered
from tests.visualiser.window.user import example, scene_of
from visualiser.figures.marks import Curve, Field, Points

TWELFTH_GROWN = 35


def fields(figure):
    return [mark for mark in figure.marks if isinstance(mark, Field)]


def assert_shades_as(field, model, data):
    xs, ys = np.linspace(data.X.min(axis=0), data.X.max(axis=0), 40).T + 1e-4
    grid = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
    np.testing.assert_array_equal(field.shade(xs, ys).which.ravel(), model.predict(grid))


def test_a_bag_tells_drawn_left_out_and_test_rows_apart(start):
    user = start(scene_of("forest", *scattered(0, 60, 2)[:2], test_size=0.3), 1)
    [points] = [own for own in user.stage.figure.marks if isinstance(own, Points) and own.rows]
    markers = [points.markers[own] for own in points.which]
    counts = np.bincount([step.row for step in user.window.run[1].inside], minlength=42)
    styles = ["solid" if count else "faded" for count in counts] + ["hollow"] * 18
    assert [marker.style for marker in markers] == styles
    once, twice, thrice = (markers[counts.tolist().index(times)].size for times in (1, 2, 3))
    assert once < twice < thrice


@pytest.mark.parametrize("rows", [20, 900], ids=["exact", "sampled"])
def test_the_field_is_what_the_forest_predicts_at_each_step(start, rows):
    user = start(scene_of("forest", *scattered(0, rows, 2)[:2], n_estimators=6))
    for index in (-1, 6, 12):
        [field] = fields(user.go(index).stage.figure)
        assert (field.edges is None) == (rows == 900)
        assert_shades_as(field, user.window.run[index].state, user.data)


def test_the_curve_is_what_the_forest_predicts(start):
    user = start(example("forest", 1), 15)
    [curve] = [own for own in user.stage.figure.marks if isinstance(own, Curve) and own.key]
    middles = (curve.xs[2:-2:2] + curve.xs[3:-2:2]) / 2
    assert curve.ys[2:-2:2] == pytest.approx(user.window.run[15].state.predict(middles[:, None]))


def test_the_twelfth_tree_ends_a_page_of_trees_and_has_the_trees_own_screen(start):
    user = start("forest", TWELFTH_GROWN)
    [small] = fields(user.chart("Trees").canvas.figure.cells[-1])
    assert_shades_as(small, user.window.run[TWELFTH_GROWN].inside[-1].state, user.data)
    user.keys("Down", "Right").settle()
    assert user.workspace.moment.run.algorithm.id == "tree"
    assert user.chart("Thresholds")
