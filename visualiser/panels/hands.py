"""What the pointer does on a canvas: hover, click, drag, zoom and scroll."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from algorithms.core.arrays import Ints
from algorithms.core.messages import InputError, Text, msg
from algorithms.core.quiz import Question, WhichCut, WhichPlace
from visualiser.editor import Editor
from visualiser.figures.figure import Diagram, Grid, Plot
from visualiser.figures.marks import Handle
from visualiser.layers.picture import Frame, Viewpoint
from visualiser.panels.canvas import Canvas
from visualiser.panels.focus import Focus
from visualiser.scenes.scene import Scene
from visualiser.views import editing
from visualiser.views.shared.view import Moment

# At a scale of 1: how near the pointer must come to a point, and to a line.
POINT_REACH, LINE_REACH = 13, 9
ZOOMS = (0.2, 500.0)
CURSORS = {
    "x": Qt.CursorShape.SizeHorCursor,
    "y": Qt.CursorShape.SizeVerCursor,
    "both": Qt.CursorShape.SizeAllCursor,
}


class Tool(Protocol):
    """Takes over the left button while it is in use."""

    def radius(self) -> float | None: ...
    def stroke(self, moment: Moment, frame: Frame, unit: float) -> Callable[[QPointF], None]: ...


class Hands(QObject):
    # What a press here would do, or None.
    hinted = Signal(object)

    def __init__(self, canvas: Canvas, editor: Editor, focus: Focus, is_stage: bool) -> None:
        super().__init__(canvas)
        self._canvas, self._editor, self._focus, self._is_stage = canvas, editor, focus, is_stage
        self.moment: Moment | None = None
        self.tool: Tool | None = None
        self._pressed: QPointF | None = None
        self._drag: Callable[[QPointF], None] | None = None
        self._pointed: object = None
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Leave:
            self._point_at(None)
        elif kind in (QEvent.Type.Hide, QEvent.Type.WindowBlocked):
            self._let_go()
        elif isinstance(event, QWheelEvent):
            self._wheel(event)
        elif isinstance(event, QMouseEvent) and self.moment is not None:
            at = event.position() * self._canvas.devicePixelRatioF()
            if kind == QEvent.Type.MouseMove:
                self._move(at)
            elif event.button() != Qt.MouseButton.LeftButton:
                pass
            elif kind == QEvent.Type.MouseButtonRelease:
                self._release(at)
            elif (
                kind == QEvent.Type.MouseButtonDblClick
                and self._canvas.viewpoint.pan != (0, 0)
                and not self._radius
            ):
                self._canvas.look_from(Viewpoint(toggled=self._canvas.viewpoint.toggled))
            else:
                self._press(at)
        return False

    def forget_pointer(self) -> None:
        self._pointed = None

    @property
    def _unit(self) -> float:
        return self._canvas.theme.scale

    def _frame_at(self, at: QPointF) -> Frame | None:
        """Of a figure that can be panned and zoomed."""
        figure, frames = self._canvas.figure, self._canvas.picture.frames
        if not (
            isinstance(figure, Plot | Diagram) or (isinstance(figure, Grid) and figure.is_linked)
        ):
            return None
        return min(frames, key=lambda own: abs(own.box.center().x() - at.x()), default=None)

    @property
    def _question(self) -> Question | None:
        """One that is waiting for an answer."""
        attempt = self.moment.attempt if self.moment else None
        return attempt.question if attempt and attempt.is_open else None

    @property
    def _is_plane(self) -> bool:
        figure = self._canvas.figure
        return self._is_stage and isinstance(figure, Plot) and figure.is_plane

    @property
    def _radius(self) -> float | None:
        """Of the tool in use, if there is one and it can be used here."""
        usable = (
            self.tool
            and self._is_plane
            and self.moment
            and editing.why_not_painted(self.moment) is None
        )
        return self.tool.radius() if usable and self.tool else None

    def _row_at(self, at: QPointF, reach: float = POINT_REACH) -> int | None:
        return self._canvas.picture.row_at(at.x(), at.y(), reach * self._unit)

    def _handle_at(self, at: QPointF) -> tuple[Handle, Frame] | None:
        """A line gives way to a point that the pointer is right on."""
        found = self._canvas.picture.handle_at(at.x(), at.y(), LINE_REACH * self._unit)
        is_sparse = self.moment is not None and len(self.moment.data.points) <= 1_000
        if found and len(found[0].path) > 1 and is_sparse and self._row_at(at, 5) is not None:
            return None
        return found

    def _can_move_points(self) -> bool:
        moment = self.moment
        return self._is_plane and bool(
            moment and not (moment.attempt or editing.why_not_moved(moment))
        )

    def _point_at(self, at: QPointF | None) -> None:
        canvas, radius = self._canvas, self._radius
        handle = row = spot = None
        if at is not None and radius is None:
            handle = self._handle_at(at)
            row = None if handle else self._row_at(at)
            if not handle and row is None:
                spot = canvas.picture.hotspot_at(at.x(), at.y(), 5 * self._unit)
        if radius or canvas.brush:
            canvas.brush = (radius * self._unit, at) if radius and at else None
            canvas.update()
        pointed = (handle, row, spot, radius)
        if pointed == self._pointed:
            return
        self._pointed = pointed

        tip: Text = ""
        hint: Text | None = None
        is_aiming = radius is not None or (self._is_plane and self._question is not None)
        cursor = Qt.CursorShape.CrossCursor if is_aiming else Qt.CursorShape.ArrowCursor
        rows: Ints | None = None
        if handle:
            cursor, tip = CURSORS[handle[0].along], handle[0].hint
        elif row is not None and self.moment:
            cursor, rows, tip = Qt.CursorShape.PointingHandCursor, np.array([row]), self._named(row)
            hint = msg("Click to ask why, or drag to move it.") if self._can_move_points() else None
        elif spot:
            cursor, rows = Qt.CursorShape.PointingHandCursor, spot[0].rows(spot[1])
            tip = spot[0].tip(spot[1]) if spot[0].tip else ""
            hint = msg("Click to tick it, or to take the tick away.") if spot[0].clicked else None
        canvas.under, canvas.tip = spot, (str(tip), at) if at and str(tip) else None
        canvas.setCursor(cursor)
        canvas.update()
        self._focus.hover(rows if rows is not None and len(rows) else None)
        self.hinted.emit(hint)

    def _named(self, row: int) -> Text:
        assert self.moment is not None
        data = self.moment.data
        facts: list[Text] = [data.name(row)]
        facts += (
            [msg("{y}: {v}", y=data.target, v=data.outcome(data.targets[row]))] if data.task else []
        )
        facts += [
            msg("{x}: {v}", x=data.features[k], v=data.written(k, row))
            for k in self.moment.plane.axes
        ]
        return " · ".join(map(str, facts))

    def _press(self, at: QPointF) -> None:
        self._let_go()
        self._canvas.window().setFocus()
        self._pressed, frame = at, self._frame_at(at)
        if self._radius is not None and self.tool and self.moment and frame:
            if frame.box.contains(at):
                self._editor.begin_gesture(previews=False)
                self._drag = self.tool.stroke(self.moment, frame, self._unit)
                self._drag(at)
            else:
                self._pressed = None

    def _move(self, at: QPointF) -> None:
        if self._pressed is None:
            self._point_at(at)
            return
        if self._drag is None:
            far = QApplication.startDragDistance() * self._canvas.devicePixelRatioF() / 2
            if (at - self._pressed).manhattanLength() < far:
                return
            self._drag = self._take_hold(self._pressed)
            self._canvas.tip = None
            self._focus.hover(None)
        if self._canvas.brush:
            self._canvas.brush = self._canvas.brush[0], at
            self._canvas.update()
        self._drag(at)

    def _release(self, at: QPointF) -> None:
        if self._pressed is not None and self._drag is None:
            self._click(at)
        self._let_go()

    def _let_go(self) -> None:
        held, self._pressed, self._drag, self._pointed = self._drag, None, None, None
        if held:
            self._editor.end_gesture()

    def _click(self, at: QPointF) -> None:
        assert self.moment is not None
        canvas, frame, row = self._canvas, self._frame_at(at), self._row_at(at)
        spot = canvas.picture.hotspot_at(at.x(), at.y(), 5 * self._unit)
        if row is None and spot and spot[0].clicked:
            self._editor.change(spot[0].clicked(spot[1]))
            return
        if row is None and spot and spot[0].nodes:
            toggled = canvas.viewpoint.toggled ^ {spot[0].nodes[spot[1]]}
            canvas.look_from(replace(canvas.viewpoint, toggled=toggled))
            return
        if row is None and spot and len(rows := spot[0].rows(spot[1])) == 1:
            row = int(rows[0])
        place = None
        if self._is_plane and frame and frame.box.contains(at):
            place = frame.data(at.x(), at.y())
        if self.moment.attempt:
            self._focus.pointed.emit(row, place)
        elif row is not None:
            self._focus.ask(int(self.moment.data.source_rows[row]))
        elif place:
            self._focus.ask(probe=self.moment.plane.lift(*place))

    def _take_hold(self, at: QPointF) -> Callable[[QPointF], None]:
        assert self.moment is not None
        moment, frame, row = self.moment, self._frame_at(at), self._row_at(at)
        if self._is_plane and frame and isinstance(self._question, WhichCut | WhichPlace):
            return lambda to: self._focus.pointed.emit(None, frame.data(to.x(), to.y()))
        if found := self._handle_at(at):
            handle = found[0]
            self._editor.begin_gesture(handle.address)
            if handle.row is not None:
                self._focus.ask(int(moment.data.source_rows[handle.row]))
            return self._changing(found[1], handle.drag)
        if (
            row is not None
            and frame
            and self._can_move_points()
            and (self.tool or len(moment.data.points) <= 5_000)
        ):
            limits = frame.limits
            self._editor.begin_gesture()
            return self._changing(frame, lambda x, y: editing.moved(moment, row, x, y, limits))
        return self._panning(frame, at) if frame else self._scrolling(at)

    def _changing(
        self, frame: Frame, scene_at: Callable[[float, float], Scene]
    ) -> Callable[[QPointF], None]:
        def drag(at: QPointF) -> None:
            try:
                self._editor.change(scene_at(*frame.data(at.x(), at.y())), self._editor.is_waiting)
            except InputError as error:
                self._editor.noted.emit(error.message)

        return drag

    def _panning(self, frame: Frame, start: QPointF) -> Callable[[QPointF], None]:
        before = self._canvas.viewpoint

        def drag(at: QPointF) -> None:
            by = (at - start) / before.zoom
            pan = before.pan[0] + by.x() / frame.width, before.pan[1] + by.y() / frame.height
            self._canvas.look_from(
                replace(before, pan=(min(max(pan[0], -4), 4), min(max(pan[1], -4), 4)))
            )

        return drag

    def _scrolling(self, start: QPointF) -> Callable[[QPointF], None]:
        """A drag anywhere on a table works its scroll bars."""
        picture, size = self._canvas.picture, self._canvas.size() * self._canvas.devicePixelRatioF()
        (line, column), (lines, columns) = picture.scrolled, picture.scroll_limit

        def drag(at: QPointF) -> None:
            by = at - start
            self._scroll_to(
                line + by.y() / size.height() * 1.3 * lines,
                column + by.x() / size.width() * 1.5 * columns,
            )

        return drag

    def _scroll_to(self, line: float, column: float) -> None:
        lines, columns = self._canvas.picture.scroll_limit
        scroll = min(max(round(line), 0), lines), min(max(round(column), 0), columns)
        self._canvas.look_from(replace(self._canvas.viewpoint, scroll=scroll))

    def _wheel(self, event: QWheelEvent) -> None:
        canvas, turned = self._canvas, event.angleDelta()
        at = event.position() * canvas.devicePixelRatioF()
        frame = self._frame_at(at)
        if self._drag:
            return
        if frame is None:
            line, column = canvas.picture.scrolled
            down, across = turned.y() / 40, turned.x() / 120
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                down, across = 0, across or turned.y() / 120
            self._scroll_to(line - down, column - across)
        else:
            old = canvas.viewpoint
            zoom = min(max(old.zoom * 1.2 ** (turned.y() / 120), ZOOMS[0]), ZOOMS[1])
            # What is under the pointer stays under it.
            shift = (at - frame.box.center()) * (1 / zoom - 1 / old.zoom)
            pan = old.pan[0] + shift.x() / frame.width, old.pan[1] + shift.y() / frame.height
            canvas.look_from(replace(old, zoom=zoom, pan=pan))
            self.hinted.emit(msg("Double-click to see everything again."))
        self._focus.hover(None)
        self._pointed = None
