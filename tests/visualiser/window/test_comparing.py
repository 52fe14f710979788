"""Two runs side by side."""

import numpy as np
import pytest

import algorithms
from tests.visualiser.window.user import ALGORITHMS, example, scene_of, within
from visualiser.figures.marks import Points
from visualiser.scenes.comparison import disagreement
from visualiser.scenes.rival import with_versus

LINE = [[x] for x in (0, 10, 21, 33, 46, 60)]


def inks(plot):
    [rows] = [own for own in plot.marks if isinstance(own, Points) and own.rows is True]
    return [rows.markers[own].ink for own in rows.which]


def test_one_button_goes_to_the_first_different_merge_and_marks_its_rows(start):
    user = start(scene_of("agglomerative", LINE, linkage="single"))
    user.choose(user.window.top_bar.compare_button, "Linkage").push("First difference")
    # Both merge 0 and 10. Then single linkage adds 21, where complete pairs 21 with 33.
    assert user.address == (2,) and user.scene.versus == {"linkage": "complete"}
    left, right = (caption.text for caption in user.workspace.captions)
    assert "C and AB" in left and "C and D" in right
    for plot in user.stage.figure.cells:
        assert sorted(plot.marks[-1].xs) == [21, 33]


def test_the_transport_runs_to_the_end_of_the_longer_run(start):
    user = start(with_versus(example("tree").with_parameter("max_depth", 1), {"max_depth": 3}))
    short, long = user.window.run.sides
    assert user.window.step_count == len(long) > len(short)
    user.keys("End").settle()
    assert [own.text for own in user.workspace.captions] == [
        str(short[-1].text),
        str(long[-1].text),
    ]


def test_the_same_clusters_get_the_same_colours_whatever_their_numbers(start):
    X = [[0, 0], [0, 1], [9, 0], [9, 1]]
    scene = scene_of("kmeans", X, n_clusters=2, init=[[0, 0], [9, 0]])
    user = start(with_versus(scene, {"init": [[9, 0], [0, 0]]}), -1)
    first, second = (side.result.labels_.tolist() for side in user.window.run.sides)
    assert first != second
    assert inks(user.stage.figure.cells[0]) == inks(user.stage.figure.cells[1])


def test_zooming_one_side_zooms_the_other(start):
    user = start(with_versus(example("kmeans"), {"seed": 3}))
    before = user.frame.limits
    user.wheel(user.stage, within(user.stage.picture.frames[1], 0.3, 0.3), 3)
    left, right = (frame.limits for frame in user.stage.picture.frames)
    assert left == pytest.approx(right) and left != pytest.approx(before)


def test_each_side_has_its_own_control_and_the_others_move_both(start):
    user = start(with_versus(example("svm"), {"C": 0.1}))
    user.type(user.workspace.sidebar.rival.controls["C"].box, "50")
    user.window.set_parameter("kernel", "rbf")
    shown = [
        (own.parameters["C"], own.parameters["kernel"]) for own in user.settle().window.run.sides
    ]
    assert shown == [(1, "rbf"), (50, "rbf")]
    user.push("Stop comparing").keys("Ctrl+Z").settle()
    assert user.scene.versus == {"C": 50}


def test_another_seed_keeps_the_data(start):
    user = start("kmeans")
    user.choose(user.window.top_bar.compare_button, "Another seed")
    first, second = user.window.run.sides
    assert np.array_equal(first.data.X, second.data.X)
    assert not np.array_equal(first[1].state.centres, second[1].state.centres)


def test_scaling_changes_no_decision_of_a_tree(start):
    user = start(with_versus(example("tree"), {"scale": "standard"}))
    assert user.window.run.first_difference is None
    assert user.workspace.stage.hint.text == "The two runs decide alike at every step."


def test_a_second_run_that_cannot_be_made_is_refused_and_the_first_stays(start):
    user = start(with_versus(scene_of("kmeans", LINE), {"n_clusters": 2}))
    user.type(user.workspace.sidebar.rival.controls["n_clusters"].box, "7")
    assert user.note.startswith("The second run: n_clusters is 7")
    assert user.scene.versus == {"n_clusters": 2}


def test_rows_that_change_cluster_are_told_from_clusters_that_change_number():
    X = [[0], [1], [4], [10], [11]]
    first, second = (
        algorithms.trace("kmeans", X, n_clusters=2, init=init)[2].state
        for init in ([[0], [11]], [[5], [0]])
    )
    assert disagreement(first, second).tolist() == [False, False, True, False, False]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_topic_can_be_compared_at_any_depth_and_in_every_chart(start, algorithm):
    user = start(algorithm)
    menu = user.window.top_bar.compare_button.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert user.settle().scene.versus, user.note
    user.go(user.window.step_count // 2).keys("Down", "Down", "Right").settle()
    assert len(user.stage.figure.cells) == 2 and user.sees(user.stage).std()
    pane = user.keys("End", "E").settle().workspace.upper_pane
    for _ in pane.companions:
        assert user.keys("C").settle().sees(pane.canvas).std()
