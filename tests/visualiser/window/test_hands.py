"""What the mouse does to the pictures."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from scipy.cluster.hierarchy import fcluster, linkage

import algorithms
from tests.visualiser.window.user import (
    END_ON_A_CHART,
    OPEN_ON_A_PLOT,
    PLOTTED,
    example,
    place,
    scene_of,
    two_groups,
    within,
)
from visualiser.figures.marks import Curve, Label

X, Y = two_groups()


def grip(canvas):
    """A place on the first handle, inside its frame and clear of any point."""
    picture = canvas.picture
    handle, frame = picture.handles[0]
    path = frame.pixels(handle.path)
    if len(path) == 2:
        path = np.linspace(*path, 40)[8:-8]
    return next(
        QPointF(x, y)
        for x, y in path
        if frame.box.adjusted(2, 2, -2, -2).contains(x, y)
        and (len(path) == 1 or picture.row_at(x, y, 8) is None)
    )


def labels(canvas):
    return " | ".join(str(own.text) for own in canvas.figure.marks if isinstance(own, Label))


def a_centre(start):
    user = start("kmeans", 2)
    return user, user.stage


def the_circle(start):
    user = start(scene_of("dbscan", X, eps=1.0), 0)
    return user, user.stage


def the_k_distance_line(start):
    user = start(scene_of("dbscan", X, eps=1.0), -1)
    return user, user.chart("k-distances").canvas


def the_cut(start):
    user = start(scene_of("agglomerative", X, linkage="average", n_clusters=2), -1)
    return user, user.chart("Dendrogram").canvas


def a_threshold(start):
    user = start(scene_of("tree", X, Y))
    index = next(index for index, step in enumerate(user.window.run) if len(step.inside))
    return user.go(index), user.stage


def my_line(start):
    user = start(scene_of("svm", X, Y, kernel="linear"), -1).push("Try a line of my own")
    return user, user.stage


HANDLES = [a_centre, the_circle, the_k_distance_line, the_cut, a_threshold, my_line]


@pytest.mark.parametrize("opening", HANDLES)
def test_a_handle_announces_itself_is_followed_during_the_drag_and_is_one_undo(start, opening):
    user, canvas = opening(start)
    scene, at = user.scene, grip(canvas)
    user.move(canvas, at)
    assert canvas.cursor().shape() != Qt.CursorShape.ArrowCursor and "Drag" in canvas.tip[0]
    assert user.click(canvas, at).keys("Esc").settle().scene == scene
    user.press(canvas, at)
    pictures = set()
    for by in (12, 24, 36):
        user.move(canvas, at + QPointF(by, by)).settle()
        pictures.add(user.sees(canvas).tobytes())
    user.release(canvas, at + QPointF(by, by)).settle()
    assert len(pictures) == 3 and user.scene != scene
    assert user.keys("Ctrl+Z").settle().scene == scene


@pytest.mark.parametrize("opening", HANDLES)
def test_a_drag_off_the_plot_during_play_does_no_harm(start, opening):
    user, canvas = opening(start)
    scene, at = user.scene, grip(canvas)
    user.press(canvas, at).move(canvas, at + QPointF(9, 9)).keys("Space")
    for corner in ((-3000, -3000), (3000, -3000), (-3000, 3000), (3000, 3000)):
        user.move(canvas, QPointF(*corner)).settle()
    user.release(canvas, QPointF(*corner)).settle()
    assert not user.note and not user.window.editor.is_held
    assert user.keys("End").settle().is_at_end
    assert user.keys("Ctrl+Z").settle().scene == scene


def test_a_handle_can_be_caught_while_the_run_plays(start):
    user = start("kmeans", 2).keys("-", "-", "Space")
    user.until(lambda: user.address == (3,))
    user.drag(user.stage, grip(user.settle().stage), user.empty_place())
    assert isinstance(user.parameters["init"], tuple) and not user.window.player.is_playing


def test_a_dragged_centre_starts_the_run_from_where_it_is_dropped(start):
    user, canvas = a_centre(start)
    before, to = user.workspace.moment.state.centres, user.empty_place().toPoint()
    expected = np.vstack([user.frame.data(to.x(), to.y()), before[1:]])
    state = user.drag(canvas, grip(canvas), to).workspace.moment.state
    assert np.allclose(state.centres, expected)
    nearest = np.linalg.norm(user.data.X[:, None] - expected, axis=2).argmin(axis=1)
    assert np.array_equal(state.labels, nearest)


def test_the_circle_sets_eps_to_the_distance_from_its_point(start):
    user, canvas = the_circle(start)
    user.drag(canvas, grip(canvas), place(user.frame, *(X[0] + [1.2, 1.6])))
    assert user.parameters["eps"] == pytest.approx(2, abs=0.06)


def test_the_line_on_the_k_distance_curve_sets_eps_to_its_height(start):
    user, canvas = the_k_distance_line(start)
    user.drag(canvas, grip(canvas), place(canvas.picture.frames[0], 10, 1.4))
    assert user.parameters["eps"] == pytest.approx(1.4, abs=0.06)


def test_the_cut_gives_the_clusters_that_scipy_finds_at_that_height(start):
    user, canvas = the_cut(start)
    user.drag(canvas, grip(canvas), place(canvas.picture.frames[0], 10, 1.5))
    height, own = user.parameters["distance_threshold"], user.workspace.moment.state.labels
    expected = fcluster(linkage(X, "average"), height, "distance")
    assert height == pytest.approx(1.5, abs=0.15)
    assert np.array_equal(own[:, None] == own, expected[:, None] == expected)
    assert len(set(user.push("Cut by count").workspace.moment.state.labels)) == 2


def test_my_threshold_is_scored_beside_the_best_and_leaves_the_run_alone(start):
    user, canvas = a_threshold(start)
    run, address = user.window.run, user.address
    user.drag(canvas, grip(canvas), place(user.frame, 7, 7))
    _, feature, threshold = user.scene.look.attempt
    left = X[:, int(feature)] <= threshold
    gini = sum(side.mean() * 2 * Y[side].mean() * (1 - Y[side].mean()) for side in (left, ~left))
    assert threshold == pytest.approx(7, abs=0.05) and f"scores {gini:.3g};" in labels(canvas)
    assert user.window.run is run and user.address == address
    assert "scores" not in labels(user.push("Remove my threshold").stage)


def test_my_line_counts_the_points_on_its_wrong_side(start):
    user, canvas = my_line(start)
    assert "Your margin" in labels(canvas)
    for end, to in enumerate([(-0.5, -0.5), (7, 7)]):
        handle, frame = canvas.picture.handles[end]
        user.drag(canvas, place(frame, *handle.path[0]), place(frame, *to))
    first, second = np.reshape(user.scene.look.attempt, (2, 2))
    (across, up), offsets = second - first, X - first
    agreeing = np.sum((across * offsets[:, 1] > up * offsets[:, 0]) == Y)
    assert f"{min(agreeing, len(X) - agreeing)} points on the wrong side" in labels(canvas)


# These end with their points away from their places in the data. They have tests of their own.
END_ELSEWHERE = (*END_ON_A_CHART, "scaling", "metrics")


@pytest.mark.parametrize("algorithm", [own for own in PLOTTED if own not in END_ELSEWHERE])
def test_a_dragged_point_follows_the_pointer_while_the_axes_hold_still(start, algorithm):
    options = {"n_estimators": 3} if algorithm == "gradient-boosting" else {}
    user = start(scene_of(algorithm, X, Y, **options), -1)
    scene, row, frame, to = user.scene, user.lone_row(), user.frame, user.empty_place()
    user.press(user.stage, user.point(row)).move(user.stage, to).settle()
    assert (user.point(row) - to).manhattanLength() < 3
    assert np.flatnonzero((user.data.X != X).any(axis=1)).tolist() == [row]
    user.move(user.stage, QPointF(-900, -900)).release(user.stage, QPointF(-900, -900)).settle()
    assert user.data.X[row] == pytest.approx([frame.x_low, frame.y_high]) and user.is_at_end
    assert user.keys("Ctrl+Z").settle().scene == scene


def test_a_dragged_point_of_scaled_data_stays_under_the_pointer(start):
    user = start(scene_of("kmeans", X * [1, 100], scale="standard"), -1)
    row, to = user.lone_row(), user.empty_place()
    user.drag(user.stage, user.point(row), to)
    moved = np.array([column.values[row] for column in user.scene.source.table.columns])
    frame, before = user.frame, X * [1, 100]
    expected = np.array(frame.data(to.x(), to.y())) * before.std(axis=0) + before.mean(axis=0)
    assert np.allclose(moved, expected, atol=0.05 * before.std(axis=0).max())


@pytest.mark.parametrize("algorithm", [own for own in OPEN_ON_A_PLOT if own not in END_ELSEWHERE])
def test_a_shaky_click_asks_why_and_its_buttons_go_to_the_changes(start, algorithm):
    user = start(algorithm, -1)
    scene, run, pane = user.scene, user.window.run, user.workspace.upper_pane
    row = user.lone_row() if algorithm != "svm" else int(run.result.support_[0])
    at, shaken = user.point(row), user.point(row) + QPointF(1, 1)
    user.press(user.stage, at).move(user.stage, shaken).release(user.stage, shaken).settle()
    assert user.scene == scene and str(pane.current.title) == "Why?"
    assert str(user.data.name(row)) in str(pane.canvas.figure.title)
    changes = run.algorithm.inspector.changes(run, row)
    earlier = [index for index in changes if index < len(run) - 1]
    assert user.push("← Last change").address == (earlier[-1],)
    assert not user.keys("Home").settle().workspace.upper_pane.offer_buttons[0].isEnabled()
    assert user.push("Next change →").address == (min(set(changes) - {0}),)
    assert str(user.keys("Esc").workspace.upper_pane.current.title) != "Why?"


@pytest.mark.parametrize("algorithm", ["tree", "gradient-boosting", "svm"])
def test_a_click_on_an_empty_place_tells_what_the_model_predicts_there(start, algorithm):
    names = np.array(["owl", "yak"])[Y]
    user = start(scene_of(algorithm, X, names), -1)
    at = user.empty_place().toPoint()
    there = user.frame.data(at.x(), at.y())
    user.click(user.stage, at).settle()
    [expected] = algorithms.trace(algorithm, X, names).result.predict([there])
    assert user.workspace.moment.probe == pytest.approx(there)
    assert expected in " ".join(map(str, user.workspace.upper_pane.canvas.figure.paragraphs))


def test_hovering_marks_a_thing_in_the_other_views_and_no_tip_outlives_its_step(start):
    user, chart = the_cut(start)
    plain_chart, plain_stage = user.sees(chart), user.sees(user.stage)
    user.move(user.stage, user.point(row := user.lone_row()))
    assert str(user.data.name(row)) in user.stage.tip[0]
    assert not np.array_equal(user.sees(chart), plain_chart)

    merges = linkage(X, "average")
    left, top, right, _ = chart.picture.hotspots[0].edges[-2]
    user.move(chart, QPointF((left + right) / 2, top))
    assert len(user.workspace.focus.hovered) == merges[-2, 3] and user.stage.tip is None
    assert not np.array_equal(user.sees(user.stage), plain_stage)

    user.keys("Left", "Right").settle()
    assert np.array_equal(user.sees(chart), plain_chart)
    assert np.array_equal(user.sees(user.stage), plain_stage)


def test_a_line_of_the_table_can_be_clicked_to_ask_why(start):
    user = start(scene_of("tree", X, Y, test_size=0.3), -1)
    user.choose(user.workspace.stage.stage_button, "Table")
    left, top, right, bottom = user.stage.picture.hotspots[0].edges[4]
    user.click(user.stage, QPointF((left + right) / 2, (top + bottom) / 2))
    assert user.workspace.focus.source_row == 4


def test_zooming_and_panning_last_through_steps_and_a_double_click_ends_them(start):
    user = start("kmeans", 2)
    scene, whole, at = user.scene, user.frame, QPointF(user.empty_place().toPoint())
    under = whole.data(at.x(), at.y())
    user.wheel(user.stage, at, 4)
    assert user.frame.x_high - user.frame.x_low < 0.6 * (whole.x_high - whole.x_low)
    assert (place(user.frame, *under) - at).manhattanLength() < 10
    at = QPointF(user.empty_place().toPoint())
    under = user.frame.data(at.x(), at.y())
    zoomed = user.drag(user.stage, at, at + QPointF(-40, 30)).frame
    assert (place(zoomed, *under) - at - QPointF(-40, 30)).manhattanLength() < 10
    assert user.keys("Right").settle().frame == zoomed and user.scene == scene
    user.double_click(user.stage, within(zoomed, 0.5, 0.5))
    assert user.settle().frame == whole


@pytest.mark.parametrize("algorithm", OPEN_ON_A_PLOT)
def test_the_stage_paints_at_the_furthest_zoom_either_way(start, algorithm):
    user = start(algorithm, -1)
    at = within(user.frame, 0.5, 0.5) if algorithm == "metrics" else user.point(0)
    for notches in (60, -120):
        before = user.frame
        user.wheel(user.stage, at, notches)
        assert user.settle().frame != before


def test_a_click_on_a_node_folds_and_unfolds_its_branch(start):
    user = start(example("tree"), -1)
    canvas = user.chart("Tree").canvas

    def click_root():
        left, top, right, bottom = canvas.picture.hotspots[0].edges[0]
        user.click(canvas, QPointF((left + right) / 2, (top + bottom) / 2))
        return list(canvas.picture.hotspots[0].nodes)

    nodes = list(canvas.picture.hotspots[0].nodes)
    assert len(nodes) > 1 and click_root() == [0] and click_root() == nodes


def test_the_sweep_fills_by_itself_with_the_scores_of_the_slider_last_touched(start):
    noisy = np.random.default_rng(1).integers(0, 2, 20)
    user = start(scene_of("tree", X, noisy, test_size=0.3), -1)
    user.type(user.control("min_samples_leaf").box, "2")
    canvas = user.chart("Sweep").canvas

    def curves():
        return [mark for mark in canvas.figure.marks if isinstance(mark, Curve)][:2]

    user.until(lambda: np.isfinite(curves()[0].ys).all())
    assert canvas.figure.x.label == "min_samples_leaf"
    rows, count = user.data.source_rows, user.data.train_rows
    for curve, part in zip(curves(), (rows[:count], rows[count:]), strict=True):
        for leaf, score in zip(curve.xs, curve.ys, strict=True):
            run = algorithms.trace("tree", X, noisy, test_size=0.3, min_samples_leaf=int(leaf))
            assert score == pytest.approx(np.mean(run.result.predict(X[part]) == noisy[part]))
