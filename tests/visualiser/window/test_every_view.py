"""One contract for the whole catalogue: any step of any data can be shown, always alike."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from algorithms import catalogue
from tests.algorithms.sources import FEW_FOLDS, scattered
from tests.visualiser.window.user import (
    ALGORITHMS,
    END_ON_A_CHART,
    PLOTTED,
    example,
    scene_of,
    two_groups,
)
from visualiser.layers.easel import Easel
from visualiser.playback.position import Position
from visualiser.scenes.scene import Page

SUPERVISED = [own.id for own in catalogue.everything() if own.supervised]


def tour(run):
    """The first step of each kind at each depth, and the run's middle and end."""
    found = {}

    def visit(position):
        kind = tuple(type(own.step) for own in position.chain)
        if kind not in found:
            found[kind] = position.address
            if inner := position.into():
                count = len(inner.steps)
                for index in sorted({*range(min(count, 4)), count // 2, count - 1}):
                    visit(Position(inner.steps, index, position))

    for index in range(len(run)):
        visit(Position(run, index))
    return list(dict.fromkeys([*found.values(), (len(run) // 2,), (len(run) - 1,)]))


def paint(pane):
    pane.canvas.repaint()
    assert pane.canvas.figure is not None


def paint_charts(user):
    for pane in (user.workspace.upper_pane, user.workspace.lower_pane):
        for companion in pane.companions:
            pane.pick(companion)
            paint(pane)
            choices = len(companion.choices(user.workspace.moment))
            for choice in reversed(range(choices * (choices > 1))):
                pane.choose(companion, choice)
                paint(pane)


def paint_steps(user, addresses):
    for address in addresses:
        user.window.seek(*address)
        paint(user.workspace.stage)
        paint_charts(user)
    assert not user.note


def paint_questions(user):
    """About the first row, the last (a test row, if there are any), and an empty place."""
    focus, rows = user.workspace.focus, user.data.source_rows
    for asked in ((int(rows[0]),), (int(rows[-1]),), (None, user.data.X.mean(axis=0))):
        focus.ask(*asked)
        focus.hover(np.array([len(user.workspace.moment.data.points) - 1]))
        for pane in (user.workspace.stage, user.workspace.upper_pane, user.workspace.lower_pane):
            paint(pane)
    focus.ask()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_step_looks_the_same_forwards_backwards_and_by_a_jump(start, algorithm):
    user = start(algorithm)
    addresses = tour(user.window.run)
    top = (user.window.step_count // 2,)
    finer = max(reversed(addresses), key=len)
    assert len(finer) > 1
    for address in (top, finer):
        jumped = user.go(-1).go(*address).sees()
        for away, back in (("Left", "Right"), ("Right", "Left")):
            assert not np.array_equal(user.keys(away).settle().sees(), jumped)
            user.keys(back).settle()
            assert user.address == address
            assert np.array_equal(user.sees(), jumped), (address, back)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_motion_into_every_kind_of_step_paints(start, algorithm):
    user = start(algorithm)
    for address in tour(user.window.run)[1:]:
        user.go(*address).window.commands["previous"].trigger()
        user.window.repaint()
        user.window.commands["next"].trigger()
        assert user.stage.is_moving
        user.window.repaint()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_kind_of_step_of_every_example_paints_with_every_chart(start, algorithm):
    user, seen = start(algorithm), set()
    for number in range(len(catalogue.find(algorithm).examples)):
        user.window.editor.open(Page(example(algorithm, number)))
        run = user.settle().window.run
        for address in tour(run):
            step = Position.exactly(run, address).step
            kind = (type(step), len(address), run.data.task, run.data.class_count)
            if kind not in seen or address in ((0,), (len(run) // 2,), (len(run) - 1,)):
                seen.add(kind)
                paint_steps(user, [address])
                user.settle()
                assert (user.workspace.caption.formula is not None) == bool(step.formula)
        paint_questions(user)


X, Y = two_groups(24)
AMOUNTS = X[:, 0] ** 2
AWKWARD = {
    "one feature": (X[:, :1], Y, {}),
    "test rows": (X, np.arange(24) % 3, {"test_size": 0.3, "scale": "standard"}),
    "identical points": (np.ones((24, 2)), Y, {}),
    "one row": (X[:1], [1.5], {}),
    "two rows": (X[:2], ["a", "b"], {}),
    "three rows": (X[:3], [0.5, 1.5, 4.5], {}),
    "a constant column": (X * [1, 0], Y, {}),
    "huge": (X * 1e40, Y, {}),
    "tiny": (X * 1e-90, Y, {}),
    "far from zero": (X + 1e15, Y, {}),
    "ten classes": (two_groups(40)[0], np.arange(40) % 10, {}),
}
AWKWARD_TARGETS = {
    "one feature, numbers": (X[:, :1], AMOUNTS, {"test_size": 0.25}),
    "two features, numbers": (X, AMOUNTS, {"test_size": 0.25}),
    "a constant target": (X, np.full(24, 2.5), {}),
    "a huge target": (X[:, :1], AMOUNTS * 1e90, {}),
    "a class only in the test rows": (X, [*Y[:11], 2, *Y[12:]], {"test_size": 0.3}),
}
SHORT = {
    **FEW_FOLDS,
    "adaboost": {"n_estimators": 2},
    "xgboost": {"n_estimators": 2, "gamma": 0.5},
    "forest": {"n_estimators": 2},
    "gradient-boosting": {"n_estimators": 2, "subsample": 0.8},
    "svm": {"max_iter": 30},
}


def last_plotted(algorithm):
    if algorithm == "scaling":
        return 0  # after which the points leave their places in the data
    if algorithm == "metrics":
        return 1  # after which the rows stand at their scores
    return -2 if algorithm in END_ON_A_CHART else -1


def short_scene(algorithm, points, targets, **options):
    options = SHORT.get(algorithm, {}) | options
    if algorithm not in PLOTTED:
        points = points if len(points) < 200 else points.round()
        options.pop("scale", None)
    if algorithm == "scaling":
        options.pop("scale", None)
    if algorithm in ("kmeans", "kmodes", "agglomerative"):
        options["n_clusters"] = min(3, len(points))
    return scene_of(algorithm, points, targets, **options)


@pytest.mark.parametrize(
    ("algorithm", "case"),
    [(algorithm, case) for algorithm in ALGORITHMS for case in AWKWARD]
    + [(algorithm, case) for algorithm in SUPERVISED for case in AWKWARD_TARGETS],
)
def test_awkward_data_paints(start, algorithm, case):
    points, targets, options = (AWKWARD | AWKWARD_TARGETS)[case]
    has_amounts = np.asarray(targets).dtype.kind == "f"
    if has_amounts and catalogue.find(algorithm).takes({}).task == "classification":
        pytest.skip("it only tells classes apart")
    if algorithm in FEW_FOLDS and len(points) < 4 and has_amounts:
        pytest.skip("too few rows for folds are refused")
    user = start(short_scene(algorithm, points, targets, **options))
    for address in tour(user.window.run):
        user.window.seek(*address)
        for pane in (user.workspace.stage, user.workspace.upper_pane, user.workspace.lower_pane):
            paint(pane)
    paint_steps(user, [(0,), (-1,)])
    paint_questions(user)


@pytest.mark.parametrize("algorithm", PLOTTED)
def test_many_features_paint_on_every_stage(start, algorithm):
    user = start(short_scene(algorithm, *two_groups(30, 4), test_size=0.2))
    looks = set()
    for name in ("Principal components", "Pair plot", "Table", "Plot"):
        user.choose(user.workspace.stage.stage_button, name)
        for address in tour(user.window.run):
            user.window.seek(*address)
            paint(user.workspace.stage)
        user.window.seek(last_plotted(algorithm))
        paint_questions(user)
        looks.add(user.settle().sees(user.stage).tobytes())
    assert len(looks) == 4
    user.choose(user.workspace.stage.axis_buttons[1], user.data.features[3])
    assert str(user.stage.figure.y.label) == user.data.features[3]
    assert "2 of 4" in str(user.stage.figure.title)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_crowd_paints(start, algorithm):
    user = start(short_scene(algorithm, *two_groups(6_100)))
    for address in tour(user.window.run):
        user.window.seek(*address)
        paint(user.workspace.stage)
    paint_steps(user, [(-1,)])
    paint_questions(user)


def test_a_tree_a_thousand_deep_paints(start):
    rows = np.arange(1_002)
    user = start(scene_of("tree", rows[:, None], rows % 2, max_depth=None))
    assert user.window.run[-1].state.shape[0].depth.max() >= 1_000
    paint_steps(user, [(-2,), (-1,)])
    paint_questions(user)


def test_the_dendrogram_of_a_chain_of_1500_points_paints(start):
    chain = np.arange(1_500.0)[:, None] ** 2
    user = start(scene_of("agglomerative", chain, linkage="single", n_clusters=1))
    paint_steps(user, [(750,), (-1,)])


NAMES = ["<b>x</b>", "{0}", "$\\frac$", "a&b"]


@pytest.mark.parametrize("algorithm", PLOTTED)
def test_names_that_look_like_markup_are_written_just_so(start, algorithm, monkeypatch):
    written, write = set(), Easel.write

    def noting(easel, text, *others, **named):
        written.add(str(text))
        return write(easel, text, *others, **named)

    monkeypatch.setattr(Easel, "write", noting)
    points, classes = two_groups(14, 4)
    # Axes that another test has drawn already would come from a cache, with nothing written.
    points += ALGORITHMS.index(algorithm)
    targets = pd.Series(np.array(NAMES[1:3])[classes], name="<i>y</i>")
    scene = short_scene(algorithm, pd.DataFrame(points, columns=NAMES), targets)
    user = start(replace(scene, source=replace(scene.source, title="<u>&data</u>")))
    for address in tour(user.window.run):
        user.go(*address)
    user.go(last_plotted(algorithm))
    paint_charts(user)
    paint_questions(user)
    stage = user.workspace.stage
    user.choose(stage.stage_button, "Plot")
    user.choose(stage.axis_buttons[1], NAMES[1])
    for name in (NAMES[0], *NAMES[2:]):
        user.choose(stage.axis_buttons[0], name.replace("&", "&&"))
        assert name.replace("&", "&&") in stage.axis_buttons[0].text()
    assert not set(NAMES) - written
    user.move(user.stage, user.point(user.lone_row()))
    assert "a&b: " in user.stage.tip[0] and "{0}: " in user.stage.tip[0]
    assert "<u>&&data</u>" in user.window.top_bar.data_button.text()
    user.keys("D")
    assert {own.textFormat() for own in user.showing(QLabel)} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("stage", ["components", "pairs", "table"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_way_of_showing_wide_data_paints(start, algorithm, stage):
    X, y = scattered(0, rows=24, features=3)[:2]
    wide = scene_of(algorithm, X, y if algorithm in SUPERVISED else None)
    for scene in (wide, example(algorithm)):
        user = start(scene.with_look(stage=stage))
        for index in (0, user.window.step_count // 2, -1):
            user.window.seek(index)
            paint(user.workspace.stage)
        assert not user.note


def test_a_pair_plot_of_scored_rows_shows_their_features_and_not_their_scores(start):
    X = scattered(0, rows=24, features=3)[0] + 100
    user = start(scene_of("metrics", X, np.arange(24) % 2).with_look(stage="pairs"), -1)
    assert all(cell.x.low > 50 for cell in user.stage.figure.cells if cell)
