"""The charts that lessons lean on, on other data than theirs."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.algorithms.reading import numbers_in, shown
from tests.visualiser.window.user import scene_of
from visualiser.figures.figure import Prose
from visualiser.figures.marks import MUTED, Points, Segments
from visualiser.views import view_of

X = np.random.default_rng(0).normal(size=(30, 4)) @ np.triu(np.ones((4, 4))) + 5


def chart(user, title):
    user.chart(title).grab()
    moment = user.workspace.moment
    [companion] = [own for own in view_of(moment).companions if str(own.title) == title]
    return companion.make(moment)


def slopes(plot):
    """As each line is drawn, and as its legend says."""
    lines = [own for own in plot.marks if isinstance(own, Segments) and own.stroke.label]
    drawn = [np.polyfit(*own.ends.reshape(2, 2).T, 1)[0] for own in lines]
    return drawn, [numbers_in(str(own.stroke.label))[-1] for own in lines]


@pytest.mark.parametrize("axes", [(0, 1), (1, 0)])
def test_both_slopes_are_those_of_the_axes_on_show(start, axes):
    user = start(scene_of("pca", X[:, :2]).with_look(axes=axes), -1)
    across, up = PCA().fit(X[:, axes]).components_[0]
    expected = [np.polyfit(*X[:, axes].T, 1)[0], up / across]
    drawn, said = slopes(chart(user, "Regression"))
    assert drawn == pytest.approx(expected) and said == list(map(shown, expected))


def test_the_component_is_not_drawn_before_it_is_found(start):
    user = start(scene_of("pca", X[:, :2]))
    assert isinstance(chart(user, "Regression"), Prose)
    assert len(slopes(chart(user.go(3), "Regression"))[0]) == 1


def test_a_constant_column_gives_a_reason_and_no_line(start):
    user = start(scene_of("pca", np.column_stack([np.full(30, 0.1), X[:, 0]])), -1)
    assert "never varies" in str(chart(user, "Regression").paragraphs[0])


@pytest.mark.parametrize("step", [0, 12, -1])
def test_each_row_is_one_profile_and_a_cluster_has_one_look(start, step):
    user = start(scene_of("agglomerative", X, metric="correlation"), step)
    labels, seen = user.workspace.moment.state.labels, []
    for own in chart(user, "Profiles").marks:
        if isinstance(own, Points):
            assert np.array_equal(own.ys, X[own.rows, own.xs.astype(int)])
            sizes = np.bincount(labels)[labels[own.rows]]
            is_grey = own.markers[0].ink == MUTED
            assert (sizes == 1).all() if is_grey else len(set(labels[own.rows])) == 1
            seen += own.rows.tolist()
    assert sorted(seen) == np.arange(30).repeat(4).tolist()
