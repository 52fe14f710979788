"""A pointer that the keyboard moves. It does on a canvas all that a mouse does."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from algorithms.core.arrays import Floats
from algorithms.core.messages import msg
from visualiser.panels.canvas import Canvas
from visualiser.panels.speech import announce

Key = Qt.Key
Held = Qt.KeyboardModifier
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
WHEEL = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}
ENTER = (Key.Key_Return, Key.Key_Enter)
# At a scale of 1.
STRIDE, FINE_STRIDE = 12, 2
HINT = msg(
    "Arrows point; Ctrl jumps to a mark; Shift drags; Enter clicks; + and − zoom; Esc leaves."
)


class KeyboardPointer(QObject):
    """Tab stops at a canvas, and Enter takes hold. Until then the arrows still step the run."""

    hinted = Signal(object)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        # In the picture's pixels.
        self._at = QPointF()
        self.is_active = self._is_down = self._is_pressing = False
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusIn:
            self.hinted.emit(msg("Press Enter to point with the arrow keys."))
        elif kind == QEvent.Type.FocusOut and not self._is_pressing:
            self._leave()
        elif isinstance(event, QKeyEvent):
            key = Key(event.key())
            is_ours = key in ENTER or (self.is_active and key in (*ARROWS, *WHEEL, Key.Key_Escape))
            if kind == QEvent.Type.ShortcutOverride and is_ours:
                event.accept()
            elif kind == QEvent.Type.KeyPress and is_ours:
                self._pressed(key, event.modifiers())
            elif kind == QEvent.Type.KeyRelease and key == Key.Key_Shift:
                self._let_go()
            return is_ours
        return False

    def _pressed(self, key: Key, held: Held) -> None:
        canvas = self._canvas
        if key == Key.Key_Escape:
            self._leave()
            return
        if not self.is_active:
            self.is_active, self._at = (
                True,
                QPointF(canvas.rect().center()) * canvas.devicePixelRatioF(),
            )
            announce(canvas, HINT)
        elif key in ENTER:
            self._take_hold()
            self._let_go()
        elif key in WHEEL:
            at, turn = self._at / canvas.devicePixelRatioF(), QPoint(0, 120 * WHEEL[key])
            wheel = QWheelEvent(
                at,
                canvas.mapToGlobal(at),
                QPoint(),
                turn,
                Qt.MouseButton.NoButton,
                Held.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
                False,
            )
            QApplication.sendEvent(canvas, wheel)
        else:
            self._take_hold() if held & Held.ShiftModifier else self._let_go()
            self._move(ARROWS[key], held)
        self._send(QEvent.Type.MouseMove)
        canvas.crosshair = self._at
        canvas.update()
        self.hinted.emit(HINT)
        if canvas.tip:
            announce(canvas, canvas.tip[0])

    def _move(self, way: tuple[int, int], held: Held) -> None:
        canvas, here = self._canvas, np.array([self._at.x(), self._at.y()])
        stride = (FINE_STRIDE if held & Held.AltModifier else STRIDE) * canvas.theme.scale
        there = here + np.multiply(way, stride)
        if held & Held.ControlModifier:
            offsets = self._marks() - here
            ahead, aside = offsets @ way, np.abs(offsets @ way[::-1])
            cost = np.where(ahead > 0.5, ahead + 2 * aside, np.inf)
            there = here + offsets[cost.argmin()] if np.isfinite(cost).any() else here
        size = canvas.size() * canvas.devicePixelRatioF()
        self._at = QPointF(*there.clip(0, (size.width() - 1, size.height() - 1)).tolist())

    def _marks(self) -> Floats:
        """Everything that can be clicked or dragged."""
        picture = self._canvas.picture
        places = [frame.pixels(np.column_stack([own.xs, own.ys])) for own, frame in picture.clouds]
        for handle, frame in picture.handles:
            path = frame.pixels(handle.path)
            inside = path.clip((frame.left, frame.top), (frame.box.right(), frame.box.bottom()))
            places.append(inside.mean(axis=0, keepdims=True) if len(path) == 2 else path[:1])
        places += [(own.edges[:, :2] + own.edges[:, 2:]) / 2 for own in picture.hotspots]
        return np.concatenate([np.empty((0, 2)), *places])

    def _take_hold(self) -> None:
        if not self._is_down:
            self._is_down = self._is_pressing = True
            self._send(QEvent.Type.MouseButtonPress)
            # A press hands the focus to the window, as it should for a mouse.
            self._canvas.setFocus()
            self._is_pressing = False

    def _let_go(self) -> None:
        if self._is_down:
            self._is_down = False
            self._send(QEvent.Type.MouseButtonRelease)

    def _leave(self) -> None:
        self._let_go()
        self.is_active, self._canvas.crosshair = False, None
        QApplication.sendEvent(self._canvas, QEvent(QEvent.Type.Leave))
        self._canvas.update()
        self.hinted.emit(None)

    def _send(self, kind: QEvent.Type) -> None:
        at, buttons = self._at / self._canvas.devicePixelRatioF(), Qt.MouseButton
        button = buttons.NoButton if kind == QEvent.Type.MouseMove else buttons.LeftButton
        down = buttons.LeftButton if self._is_down else buttons.NoButton
        event = QMouseEvent(kind, at, self._canvas.mapToGlobal(at), button, down, Held.NoModifier)
        QApplication.sendEvent(self._canvas, event)
