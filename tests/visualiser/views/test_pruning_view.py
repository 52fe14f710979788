"""Pruning in the window: the α in the hand, the branch that goes, and the trees inside."""

import numpy as np
import pytest

from tests.visualiser.window.test_hands import grip
from tests.visualiser.window.user import within
from visualiser.figures.marks import Curve, Segments


def labelled(figure, kind):
    return {str(mark.stroke.label): mark for mark in figure.marks if isinstance(mark, kind)}


def test_dragging_alpha_prunes_more_or_less_and_the_folds_can_take_over_again(start):
    user = start("pruning", -1)
    canvas, chosen = user.chart("Errors").canvas, user.window.run.result.get_n_leaves()
    for across, leaves in ((1.01, 1), (-0.1, user.window.run[1].objective)):
        frame = canvas.picture.frames[0]
        user.drag(canvas, grip(canvas), within(frame, 0.5, 0.5), within(frame, across, 0.5))
        assert user.is_at_end and not user.note
        assert user.window.run.result.get_n_leaves() == leaves != chosen
    user.push("Let the folds choose α")
    assert user.window.run.result.get_n_leaves() == chosen


def test_a_cut_shows_each_split_that_it_takes_away(start):
    user = start("pruning", 3)
    before, after = (len(user.window.run[index].state.leaves) for index in (2, 3))
    marks = labelled(user.stage.figure, Segments)
    assert len(marks["split cut away"].ends) == before - after > 1
    assert len(marks["split made"].ends) == after - 1


def test_the_chart_shows_cross_validation_only_once_it_is_done(start):
    user = start("pruning", -4)
    canvas = user.chart("Errors").canvas
    axes = canvas.figure.x, canvas.figure.y
    assert set(labelled(canvas.figure, Curve)) == {"training", "test"}
    user.go(-1)
    drawn = labelled(canvas.figure, Curve)["cross-validated"].ys[::2]
    assert drawn == pytest.approx(100 * user.window.run.result.cv_errors_)
    assert (canvas.figure.x, canvas.figure.y) == axes


@pytest.mark.parametrize("address", [(1, 1), (-3, 2, 1)])
def test_the_full_tree_and_each_folds_are_on_the_trees_own_screen(start, address):
    user = start("pruning", *address)
    assert user.chart("Thresholds")
    own = user.workspace.moment.data
    assert np.isin(own.source_rows[: own.train_rows], user.data.source_rows[:70]).all()
