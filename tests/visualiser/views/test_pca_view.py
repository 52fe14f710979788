"""PCA in the window: the axis in the hand, the table and the inspector."""

import json

import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.algorithms.reading import mentions, numbers_in, shown
from tests.algorithms.sources import real
from tests.visualiser.window.test_hands import grip, labels
from tests.visualiser.window.user import place, scene_of
from visualiser.cli import reports

LAID = 3
IRIS = real("iris")[0][::3]


def variance_at(X, degrees):
    return np.var(X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], ddof=1)


@pytest.mark.parametrize("step", [LAID, -1])
@pytest.mark.parametrize("axes", [(0, 1), (1, 0)])
def test_the_dragged_axis_is_scored_against_the_best_and_undone_at_once(start, step, axes):
    X = IRIS[:, [2, 0]]
    user = start(scene_of("pca", X).with_look(axes=axes), step)
    before, address = user.scene, user.address
    to = place(user.frame, *(X.mean(axis=0) + np.array([-1, 1]))[list(axes)])
    user.drag(user.stage, grip(user.stage), to)
    angle, own, best = numbers_in(labels(user.stage))
    assert angle == pytest.approx(135, abs=1)
    assert own == pytest.approx(variance_at(X, 135), rel=0.03)
    assert best == shown(PCA().fit(X).explained_variance_[0])
    assert user.address == address
    assert user.keys("Ctrl+Z").settle().scene == before


def test_the_axis_can_be_turned_from_its_chart_and_removed(start):
    user = start("pca", LAID)
    canvas = user.chart("This step").canvas
    frame = canvas.picture.frames[0]
    user.drag(canvas, place(frame, 0, 1), place(frame, 70, 1))
    _, angle = user.scene.look.attempt
    assert angle == pytest.approx(70, abs=1.5)
    assert mentions(labels(user.stage), variance_at(user.data.X, angle))
    assert "Your" not in labels(user.push("Remove my axis").stage)


def test_among_many_features_the_axis_still_passes_under_the_pointer(start):
    user = start(scene_of("pca", IRIS).with_look(axes=(2, 0)), LAID + 1)
    towards = np.array([-1.0, 1.0])
    user.drag(user.stage, grip(user.stage), place(user.frame, *IRIS.mean(axis=0)[[2, 0]] + towards))
    along = np.diff(user.stage.picture.handles[0][0].path, axis=0)[0]
    assert along[1] / along[0] == pytest.approx(-1, abs=0.03)


def test_the_table_gains_a_column_with_each_projection(start):
    user = start(scene_of("pca", IRIS, n_components=2).with_look(stage="table"))
    assert "PC1" not in user.stage.figure.headers
    sheet = user.go(-1).stage.figure
    assert sheet.headers[1:3] == ["PC1", "PC2"]
    assert numbers_in(sheet.line(4)[1:3]) == shown(PCA(2).fit_transform(IRIS)[4].tolist())


def test_a_click_on_an_empty_place_gives_its_new_coordinates(start):
    user = start("pca", -1)
    user.click(user.stage, user.empty_place()).settle()
    expected = PCA().fit(user.data.X).transform([user.workspace.focus.probe])[0]
    assert mentions(user.chart("Why?").canvas.figure.paragraphs[0], *expected)


def test_a_run_without_scores_is_reported_without_any(start):
    user = start("pca")
    assert json.loads(reports.as_json(reports.summary(user.window.run, False)))["scores"] == {}
    text = reports.summary_text(user.window.editor.page, user.window.run, False)
    assert "explained_variance_ratio_" in text and "Scores" not in text
