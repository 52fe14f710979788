"""Cross-validation and the grid search in the window."""

import numpy as np
import pandas as pd
import pytest

from tests.visualiser.window.user import example, scene_of, two_groups
from visualiser.figures.marks import Field, Label, Points

X, Y = two_groups(30, 3)
FIRST_FIT = 3


def test_from_a_cell_one_steps_down_to_a_thresholds_gini_and_back(start):
    user, seen = start("grid-search", 10), []
    for keys in (("Down", "Right", "Right"), ("Down", "Right"), ("Down",), ("Down",)):
        seen.append(user.keys(*keys).settle().workspace.moment.run.algorithm.id)
    assert seen == ["cross-validation", "tree", "tree", "tree"]
    assert "Gini" in str(user.workspace.moment.step.text)
    assert user.workspace.moment.run.parameters["max_depth"] == 4
    assert user.keys("Up", "Up", "Up", "Up").settle().address == (10,)


def test_the_heat_map_holds_the_cells_tried_so_far_under_their_values(start):
    user = start("grid-search", 6)
    plot, result = user.stage.figure, user.window.run.result
    across, down = (dict(axis.ticks) for axis in (plot.x, plot.y))
    written = [mark for mark in plot.marks if isinstance(mark, Label)]
    assert len(written) == 6
    for label, cell, mean in zip(written, result.params_, result.mean_test_scores_, strict=False):
        assert across[label.x] == str(cell[plot.x.label])
        assert str(down[label.y]) == str(cell[str(plot.y.label)])
        assert float(label.text) == pytest.approx(mean, abs=5e-4)


def test_one_click_opens_the_winner_as_a_scene_and_undo_comes_back(start):
    user = start(example("grid-search", 1)).go(-1)
    search, before = user.window.run.result, user.scene
    user.click(user.workspace.stage.offer_buttons[0]).settle()
    assert user.scene.algorithm_id == "svm" and user.is_at_end and not user.note
    assert user.scene.parameters == {"kernel": "rbf", **search.best_params_}
    assert user.control("gamma")
    points = user.data.points
    np.testing.assert_array_equal(user.window.run.result.predict(points), search.predict(points))
    user.window.editor.undo()
    assert user.settle().scene == before and user.is_at_end


def places(user):
    """Each row's place between the ends of the axes, by its number in the source."""
    plot, moment = user.stage.figure, user.workspace.moment
    shares = [
        (values - axis.low) / (axis.high - axis.low)
        for values, axis in ((moment.plane.xs, plot.x), (moment.plane.ys, plot.y))
    ]
    return np.array(shares).T[np.argsort(moment.data.source_rows)]


GAPS = np.where(np.arange(30)[:, None] % 7 == np.arange(3), np.nan, X)


@pytest.mark.parametrize(
    ("points", "model", "scale"), [(X, "tree", "minmax"), (GAPS, "xgboost", "standard")]
)
def test_no_row_moves_on_stepping_into_a_fold_with_its_own_scaling(start, points, model, scale):
    options = {"model": model, "scale": scale, "cv": 2, "stratify": False}
    user = start(scene_of("cross-validation", points, Y, **options))
    outside, whole = places(user.go(FIRST_FIT)), user.data
    np.testing.assert_allclose(places(user.go(FIRST_FIT, -1)), outside)
    assert not np.allclose(user.workspace.moment.data.scaler.shift, whole.scaler.shift)


COLOURS = pd.DataFrame({"colour": ["azure", *["red", "blue"] * 14, "red"], "x": X[:, 0] * 9})


@pytest.mark.parametrize(
    ("points", "options"), [(X * [1, 9, 1], {"pca": 2}), (COLOURS, {"encode": "onehot"})]
)
def test_a_fold_with_other_columns_is_shown_whole_on_axes_of_its_own(start, points, options):
    user = start(scene_of("cross-validation", points, Y, cv=2, stratify=False, **options))
    inside = places(user.go(FIRST_FIT).go(FIRST_FIT, -1))
    np.testing.assert_allclose(inside.min(axis=0), 1 - inside.max(axis=0))
    assert inside.min() > 0


@pytest.mark.parametrize("options", [{"scale": "standard"}, {"scale": "minmax", "pca": 2}])
def test_the_shading_under_a_held_out_row_is_what_the_folds_model_said(start, options):
    labels = np.arange(30) % 3
    user = start(scene_of("cross-validation", X[:, :2] * [1, 50], labels, cv=2, **options))
    trial, plane = user.go(FIRST_FIT + 1).workspace.moment.step.trial, user.workspace.moment.plane
    [field] = [mark for mark in user.stage.figure.marks if isinstance(mark, Field)]
    shading = field.shade(plane.xs[trial.held_out], plane.ys[trial.held_out])
    np.testing.assert_array_equal(shading.which.diagonal(), trial.said)


def test_no_sweep_of_the_test_score_is_offered_inside_a_search(start):
    with pytest.raises(LookupError):
        start("grid-search", 1, 2, -1).chart("Sweep")


def test_the_test_rows_show_their_classes_only_at_the_end(start):
    def test_inks(user):
        [rows] = [m for m in user.stage.figure.marks if isinstance(m, Points) and m.rows is True]
        return {rows.markers[own].ink for own in rows.which[user.data.train_rows :]}

    user = start(scene_of("cross-validation", X, Y, test_size=0.3))
    assert test_inks(user.go(FIRST_FIT + 1)) == {"faint"}
    assert test_inks(user.go(-2)) == {0, 1}
