"""Panning, zooming and hovering on the stage, with real mouse events."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtWidgets import QApplication

from benchmarks.ours.driver import Driver, painted_ms, paints
from benchmarks.probe import answer, timed_ms, within

MOVE, HELD = QEvent.Type.MouseMove, Qt.MouseButton.LeftButton
MOVES = 20


def _midway(driver: Driver) -> None:
    driver.go(driver.window.step_count // 2)
    driver.window.wait()
    driver.rest()


def _empty_spot(driver: Driver) -> QPointF:
    """Where a drag pans, and takes hold of no point or handle."""
    picture = driver.stage.picture
    box, reach = picture.frames[0].box, 15 * driver.stage.theme.scale
    for across, down in np.random.default_rng(0).random((500, 2)).tolist():
        x, y = box.left() + across * box.width(), box.top() + down * box.height()
        if picture.row_at(x, y, reach) is None and picture.handle_at(x, y, reach) is None:
            return QPointF(x, y)
    raise LookupError("The stage has no empty spot to pan from.")


def pans(driver: Driver) -> None:
    _midway(driver)
    stage, start, times = driver.stage, _empty_spot(driver), []
    home = stage.viewpoint
    driver.mouse(QEvent.Type.MouseButtonPress, start, HELD)
    for move in within(0.7, range(MOVES), 5):
        before, at = stage.viewpoint, start + QPointF(20 + 5 * move, 3 * move)
        times.append(painted_ms(partial(driver.mouse, MOVE, at, HELD), [stage]))
        assert stage.viewpoint != before, "The drag did not pan."
    driver.mouse(QEvent.Type.MouseButtonRelease, start)
    stage.look_from(home)
    answer(pan=times)


def zooms(driver: Driver) -> None:
    _midway(driver)
    stage, times = driver.stage, []
    home = stage.viewpoint
    for notches in within(0.7, [-1] * 2 + [2] * 6 + [-1] * 12, 5):
        before = stage.viewpoint
        times.append(painted_ms(partial(driver.wheel, notches), [stage]))
        assert stage.viewpoint != before, "The wheel did not zoom."
    stage.look_from(home)
    answer(zoom=times)


def hovers(driver: Driver) -> None:
    _midway(driver)
    points, frame = max(driver.stage.picture.clouds, key=lambda cloud: len(cloud[0].xs))
    times = []

    def hover(at: QPointF) -> None:
        driver.mouse(MOVE, at)
        QApplication.sendPostedEvents()

    for row in within(0.7, np.random.default_rng(0).permutation(len(points.xs))[:MOVES], 5):
        before = paints[driver.stage]
        took = timed_ms(partial(hover, QPointF(frame.x(points.xs[row]), frame.y(points.ys[row]))))
        # A move that stays on the same thing paints nothing.
        if paints[driver.stage] > before:
            times.append(took)
    assert times, "Hovering painted nothing."
    QApplication.sendEvent(driver.stage, QEvent(QEvent.Type.Leave))
    answer(hover=times)
