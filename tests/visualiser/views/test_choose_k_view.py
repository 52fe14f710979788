"""Choosing K in the window."""

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from tests.visualiser.window.test_hands import labels
from visualiser.figures.marks import Curve, Points

THREE_CLUSTERED, THREE_SCORED = 4, 5


def test_stepping_into_a_k_is_the_screen_of_kmeans_with_nothing_to_drag(start):
    user = start("choose-k", THREE_CLUSTERED).keys("Down", "Right", "Right").settle()
    assert user.workspace.moment.run.parameters["n_clusters"] == 3
    assert user.chart("Progress")
    with pytest.raises(LookupError):
        user.chart("Sweep")
    assert not user.stage.picture.handles


def test_the_curves_show_only_the_ks_tried_so_far(start):
    user = start("choose-k", THREE_CLUSTERED)
    plots = user.chart("Comparison").canvas.figure.cells
    curves = [next(own for own in plot.marks if isinstance(own, Curve)) for plot in plots]
    assert [curve.xs.tolist() for curve in curves] == [[1, 2, 3], [2]]


def test_one_point_is_marked_on_its_knife(start):
    user = start("choose-k", THREE_SCORED, 7)
    knives = user.chart("Silhouettes").canvas.figure
    [marked] = [own for own in knives.marks if isinstance(own, Points)]
    expected = silhouette_samples(user.data.X, user.workspace.moment.state.labels)
    np.testing.assert_allclose(marked.xs, expected[[7]])


def test_the_last_picture_is_named_for_its_silhouette(start):
    assert labels(start("choose-k", -1).stage) == "K = 3: the highest silhouette"
