"""`visualiser.show`, and the command line where it needs Qt."""

import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, qGray
from PySide6.QtWidgets import QApplication, QMainWindow

import algorithms
import visualiser
from tests.visualiser.window.user import (
    ALGORITHMS,
    ROOT,
    pixels,
    python,
    two_groups,
    without_display,
)
from visualiser.cli import commands

X, Y = two_groups()
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a screen.")


def windows():
    return [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_show_opens_paused_on_the_run_that_trace_gives_and_leaves_its_inputs_alone(algorithm):
    points, classes = X.copy(), Y.copy()
    window = visualiser.show(algorithm, points, classes, block=False)
    window.wait()
    run = algorithms.trace(algorithm, X, Y)
    assert isinstance(window, QMainWindow) and window.isVisible()
    assert (window.step_count, window.player.is_playing) == (len(run), False)
    for index in (0, 1, -1):
        window.seek(index)
        assert window.workspace.caption.text == str(run[index].text)
    assert np.array_equal(points, X) and np.array_equal(classes, Y) and points.flags.writeable


def test_changing_the_array_after_show_does_not_change_the_window():
    points = X.copy()
    window = visualiser.show("kmeans", points, block=False)
    points[:] = 0
    window.set_parameter("n_clusters", 2)
    window.wait()
    assert np.array_equal(window.run.data.X, X)


def test_seek_reaches_finer_steps_without_a_wait_first_and_without_animation():
    window = visualiser.show("gradient-boosting", X, Y, block=False)
    run = algorithms.trace("gradient-boosting", X, Y)
    outer = max(index for index, step in enumerate(run) if len(step.inside) > 1)
    for address, step in (((outer, 1), run[outer].inside[1]), ((outer, -1), run[outer].inside[-1])):
        window.seek(*address)
        assert window.workspace.caption.text == str(step.text)
        assert not window.workspace.stage.canvas.is_moving


@pytest.mark.parametrize("address", [(999,), (-999,), (0, 0), (2, 999)])
def test_seeking_a_step_that_is_not_there_is_refused(address):
    window = visualiser.show("kmeans", X, block=False)
    with pytest.raises(ValueError, match="no step"):
        window.seek(*address)


def test_set_parameter_runs_again_and_stays_at_the_end():
    window = visualiser.show("svm", X, Y, C=10, block=False)
    window.seek(-1)
    window.set_parameter("C", 0.001)
    window.wait()
    run = algorithms.trace("svm", X, Y, C=0.001)
    assert (window.step_count, window.workspace.caption.text) == (len(run), str(run[-1].text))


def test_set_parameter_raises_for_an_unknown_name_and_makes_a_note_of_a_bad_value():
    window = visualiser.show("kmeans", X, n_clusters=2, block=False)
    with pytest.raises(ValueError, match="n_clusters"):
        window.set_parameter("n_cluster", 2)
    window.set_parameter("n_clusters", 21)
    assert "20 rows" in window.note.text and window.run.parameters["n_clusters"] == 2


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("kmean", X), {}, "kmeans"),
        (("kmeans", X), {"n_clusters": 21}, "20 rows"),
        (("kmeans", [[0, np.inf]] * 4), {}, "(?i)inf"),
        (("kmeans", np.empty((0, 2))), {}, "no rows"),
        (("svm", X), {}, "target"),
        (("svm", X, Y[1:]), {}, "19"),
        (("agglomerative", X), {"linkage": "ward", "metric": "cosine"}, "(?i)ward"),
    ],
)
def test_bad_input_is_a_value_error_and_opens_no_window(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        visualiser.show(*arguments, block=False, **options)
    assert not windows()


def test_a_blocking_show_returns_when_closed_and_does_not_ask_about_a_slider():
    seen = []

    def close():
        [window] = [own for own in windows() if own.isVisible()]
        window.set_parameter("n_clusters", 2)
        seen.append(window.close())
        window.close_without_asking()

    for _ in range(2):
        QTimer.singleShot(0, close)
        assert not visualiser.show("kmeans", X).isVisible()
    assert seen == [True, True]


def export(line):
    return CliRunner().invoke(commands, ["export", *line.split()], catch_exceptions=False)


def picture(line):
    result = export(f"kmeans --size 960x540 -o out.png {line}")
    assert result.exit_code == 0, result.stderr
    return pixels(QImage("out.png"))


def test_export_needs_no_display_and_says_nothing():
    done = python(ROOT / "main.py", "export", "tree", "-o", "t.png", env=without_display())
    assert (done.returncode, done.stderr) == (0, "")
    image = pixels(QImage("t.png"))
    assert image.shape == (1080, 1920) and len(np.unique(image)) > 100


def test_each_option_of_export_changes_the_picture_and_the_default_step_is_the_last():
    lines = ("", "--step 0", "--step 2", "--step 2.5", "--theme dark", "--projector")
    pictures = [picture(line) for line in lines]
    assert {own.shape for own in pictures} == {(540, 960)}
    assert len({own.tobytes() for own in pictures}) == len(lines)
    assert np.array_equal(picture("--step last"), pictures[0])
    assert qGray(int(np.median(pictures[4]))) < 60 < 200 < qGray(int(np.median(pictures[0])))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--step 999 -o out.png", "no step 999"),
        ("--step 0.1 -o out.png", "no finer steps"),
        ("-o nowhere/out.png", "out.png"),
    ],
)
def test_a_refused_export_says_why_and_leaves_no_file(line, cause, tmp_path):
    result = export(f"kmeans {line}")
    assert result.exit_code == 2 and cause in result.stderr
    assert not list(tmp_path.iterdir())


@on_linux
@pytest.mark.parametrize("named", [(), ("DISPLAY",), ("WAYLAND_DISPLAY",)], ids=str)
def test_with_no_display_to_be_had_the_app_names_run_and_export(named, tmp_path):
    dead = dict.fromkeys(named, str(tmp_path / "no-server"))
    done = python(ROOT / "main.py", "kmeans", env=without_display(**dead))
    assert done.returncode == 2, done.stderr
    assert "`run`" in done.stderr and "`export`" in done.stderr
    assert "Traceback" not in done.stderr
