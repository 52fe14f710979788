"""The threshold under the mouse, and the controls of a wrapped model."""

import numpy as np
import pytest

from tests.visualiser.window.user import example, place
from visualiser.figures.marks import Label, Points


def labels(canvas):
    return {str(mark.text) for mark in canvas.figure.marks if isinstance(mark, Label)}


def test_dragging_the_threshold_recounts_the_stage_and_the_matrix(start):
    user = start("metrics", -1)
    scene, frame, ranking = user.scene, user.frame, user.window.run[-1].state.ranking
    user.drag(user.stage, place(frame, 0.5, 0.6), place(frame, 0.4, 0.6), place(frame, 0.24, 0.6))
    assert user.parameters["threshold"] == pytest.approx(0.24, abs=0.005) and user.frame == frame
    found = np.count_nonzero(ranking.is_positive & (ranking.judged >= 0.24))
    assert f"true positives: {found}" in labels(user.stage)
    assert f"TP = {found}" in labels(user.chart("Matrix").canvas)
    assert user.keys("Ctrl+Z").settle().scene == scene


def test_dragging_the_dot_along_the_curve_picks_a_threshold_with_that_recall(start):
    user = start("metrics", -1)
    canvas, before = user.chart("Precision–recall").canvas, user.window.run.result
    frame = canvas.picture.frames[0]
    user.drag(canvas, place(frame, before.recall_, before.precision_), place(frame, 1, 0.6))
    assert before.recall_ < user.window.run.result.recall_ == 1


def test_a_click_on_a_score_asks_about_its_row(start):
    user = start("metrics", -1)
    dots = next(mark for mark in user.stage.figure.marks if isinstance(mark, Points))
    top = dots.xs.argmax()
    user.click(user.stage, place(user.frame, dots.xs[top], dots.ys[top])).settle()
    answer = user.workspace.upper_pane.canvas.figure
    assert str(user.data.name(dots.rows[top])) in str(answer.title)
    assert "called positive" in str(answer.paragraphs[0])


def test_a_model_from_the_menu_brings_its_own_sliders_and_they_can_be_swept(start):
    user = start("metrics", -1)
    user.choose(user.control("model").button, "Decision tree")
    user.type(user.control("model_parameters.max_depth").box, "1")
    assert user.parameters["model_parameters"] == {"max_depth": 1}
    assert user.window.run.result.estimator.get_depth() == 1
    pane = user.chart("Sweep")
    user.settle(charts=True)
    assert pane.canvas.figure.x.label == "max_depth"
    assert np.ptp(pane.canvas.figure.marks[0].ys) > 0


def test_the_grid_is_edited_by_picking_a_parameter_and_typing_its_values(start):
    user = start("grid-search")
    grid = user.control("param_grid")
    user.type(grid.boxes["max_depth"], "1, 2 none")
    user.click(grid.removers["min_samples_leaf"]).settle()
    user.choose(grid.adder, "criterion")
    wanted = {"max_depth": (1, 2, None), "criterion": ("gini", "entropy")}
    assert user.parameters["param_grid"] == wanted
    user.type(grid.boxes["max_depth"], "0")
    assert "max_depth can't be 0" in user.note and user.parameters["param_grid"] == wanted
    assert grid.boxes["max_depth"].text() == "1, 2, none"


def test_a_switch_is_set_by_its_buttons(start):
    user = start("cross-validation")
    user.workspace.sidebar.parameters.more.click()
    user.settle()
    for value in (False, True):
        user.click(user.control("shuffle").buttons[value]).settle()
        assert user.parameters["shuffle"] is value


@pytest.mark.parametrize(("model", "name"), [("pruning", "ccp_alpha"), ("naive-bayes", "query")])
def test_a_handle_of_the_models_own_view_sets_the_models_parameter(start, model, name):
    user = start(example("metrics").with_parameter("model", model)).go(1, -1)
    panes = user.workspace.stage, user.workspace.upper_pane, user.workspace.lower_pane
    handle = next(own for pane in panes for own, _ in pane.canvas.picture.handles)
    assert name in handle.drag(0.01, 0.01).parameters["model_parameters"]
