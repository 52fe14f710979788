"""Works a real window with keys and the mouse, and knows when it has really painted."""

import os
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.probe import since_ms
from visualiser.panels.canvas import Canvas
from visualiser.panels.caption import Caption
from visualiser.panels.gallery import Card
from visualiser.window import Window

SIZE = (1920, 1080)
PATIENCE_SECONDS = 20
NO_KEYS, NO_BUTTON = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.NoButton

paints: Counter[QWidget] = Counter()


def _count_paints(kind: Any) -> None:
    paint = kind.paintEvent

    def counted(widget: QWidget, event: QPaintEvent) -> None:
        paint(widget, event)
        paints[widget] += 1

    kind.paintEvent = counted


def _crash(*error: Any) -> NoReturn:
    """Qt would print an error in a slot and carry on, and half a paint would pass for a whole."""
    traceback.print_exception(*error)
    os._exit(1)


def instrument() -> None:
    """Call it before a window is made."""
    sys.excepthook = _crash
    for kind in (Canvas, Caption, Card):
        _count_paints(kind)


def until(is_done: Callable[[], object]) -> None:
    give_up = time.perf_counter() + PATIENCE_SECONDS
    while not is_done():
        if time.perf_counter() > give_up:
            raise TimeoutError("The window never painted.")
        QApplication.processEvents()


def painted_ms(action: Callable[[], object], widgets: Sequence[QWidget]) -> float:
    """From the action until each of the widgets has painted again."""
    before, start = paints.copy(), time.perf_counter()
    action()
    # Twice, for any layout that the first paint asks for. These run no timers, so an animation's
    # second frame is not charged to its first.
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()
    until(lambda: all(paints[own] > before[own] or not own.isVisible() for own in widgets))
    return since_ms(start)


def longest_stall_ms(
    action: Callable[[], object], is_done: Callable[[], object], seconds: float
) -> float:
    """The longest wait of a 1 ms timer in a running event loop, from the action on."""
    loop, beats = QEventLoop(), [time.perf_counter()]
    beats_left = 3  # The paint that follows the work counts too.

    def beat() -> None:
        nonlocal beats_left
        beats.append(time.perf_counter())
        beats_left = beats_left - 1 if is_done() else 3
        if not beats_left or beats[-1] - beats[0] > seconds:
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return max(beats[k] - beats[k - 1] for k in range(1, len(beats))) * 1000


class Driver:
    def __init__(self, window: Window) -> None:
        self.window, self.workspace = window, window.workspace
        self.stage, self.caption = self.workspace.stage.canvas, self.workspace.caption
        self.canvases = [
            self.stage,
            self.workspace.upper_pane.canvas,
            self.workspace.lower_pane.canvas,
        ]
        self.panels: list[QWidget] = [*self.canvases, self.caption]
        window.resize(*SIZE)

    @property
    def address(self) -> tuple[int, ...]:
        assert self.window.player.position is not None
        return self.window.player.position.address

    def warm_up(self) -> None:
        """Records the run, and lets the work that follows start-up end."""
        self.window.wait()
        longest_stall_ms(lambda: None, lambda: False, 0.27)
        self.window.background.finish("imports")
        self.rest()
        assert self.window.size().toTuple() == SIZE, self.window.size()

    def rest(self) -> None:
        """Leaves no animation or paint to be charged to what comes next."""
        for canvas in self.canvases:
            canvas.stop_moving()
        QApplication.processEvents()
        QApplication.sendPostedEvents()

    def go(self, *address: int) -> None:
        self.window.seek(*address)
        self.rest()

    def press(self, key: Qt.Key, modifiers: Qt.KeyboardModifier = NO_KEYS) -> None:
        from PySide6.QtTest import QTest

        QTest.keyClick(self.window, key, modifiers)

    def key_ms(self, key: Qt.Key, modifiers: Qt.KeyboardModifier = NO_KEYS) -> float:
        """Until the first frame of the step that the key leads to, in every panel."""
        before = self.address

        def press() -> None:
            self.press(key, modifiers)
            assert self.address != before, f"{key.name} did nothing at step {before}"

        return painted_ms(press, self.panels)

    def mouse(self, kind: QEvent.Type, at: QPointF, held: Qt.MouseButton = NO_BUTTON) -> None:
        """`at` is in the stage's device pixels."""
        at = at / self.stage.devicePixelRatioF()
        button = NO_BUTTON if kind == QEvent.Type.MouseMove else Qt.MouseButton.LeftButton
        event = QMouseEvent(kind, at, self.stage.mapToGlobal(at), button, held, NO_KEYS)
        QApplication.sendEvent(self.stage, event)

    def wheel(self, notches: int) -> None:
        at, turn = QPointF(self.stage.rect().center()), QPoint(0, 120 * notches)
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, NO_KEYS, phase, False)
        QApplication.sendEvent(self.stage, event)
