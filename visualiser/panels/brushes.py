"""The painting tools and the class picker, in a bar under the stage."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg
from visualiser.editor import Editor
from visualiser.layers.picture import Frame
from visualiser.layers.sprites import sprite
from visualiser.panels.widgets import Line, button, empty, literal, row, space
from visualiser.theme import Skin
from visualiser.views import editing
from visualiser.views.shared.view import Moment

# Each tool's name, and its radius at a scale of 1. Moving points is what the bare pointer does.
TOOLS = {
    "point": (msg("Point"), 0.0),
    "spray": (msg("Spray"), 42.0),
    "erase": (msg("Erase"), 30.0),
    "move": (msg("Move"), None),
}
POINTS_IN_A_PUFF = 4
MOST_PAINTS = 10


class Brushes(QWidget):
    def __init__(self, skin: Skin, editor: Editor) -> None:
        super().__init__()
        self._skin, self._editor = skin, editor
        self._tool, self._paint = "spray", 0
        self._paints: list[editing.Paint] = []
        self._random = np.random.default_rng(0)
        self.tool_buttons: dict[str, QPushButton] = {}
        self.paint_buttons: list[QPushButton] = []
        tools, self._picker = QButtonGroup(self), QButtonGroup(self)
        for name, (title, _) in TOOLS.items():
            self.tool_buttons[name] = own = button(
                title, "small", partial(setattr, self, "_tool", name)
            )
            own.setCheckable(True)
            own.setChecked(name == self._tool)
            tools.addButton(own)
        self._paint_row, self._reason = row(), Line(skin)
        self._row = row(*self.tool_buttons.values(), self._paint_row, self._reason)
        self.setLayout(self._row)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._row, self._skin, 6, (4, 4, 4, 0))
        space(self._paint_row, self._skin, 4, (14, 0, 0, 0))

    def present(self, moment: Moment) -> None:
        reason = editing.why_not_painted(moment)
        self._reason.say(reason)
        for name, own in self.tool_buttons.items():
            own.setEnabled(reason is None or name == "move")
        paints = [] if reason else editing.paints(moment)[:MOST_PAINTS]
        if paints == self._paints:
            return
        self._paints, self._paint = paints, self._paint if self._paint < len(paints) else 0
        empty(self._paint_row)
        self.paint_buttons = []
        for index, paint in enumerate(paints):
            own = button(paint.name, "small", partial(setattr, self, "_paint", index))
            own.setText(literal(paint.name, max(3, 36 // len(paints))))
            own.setIcon(QIcon(sprite(paint.marker, 40, self._skin.theme)))
            own.setCheckable(True)
            own.setChecked(index == self._paint)
            self._picker.addButton(own)
            self._paint_row.addWidget(own)
            self.paint_buttons.append(own)

    def radius(self) -> float | None:
        return TOOLS[self._tool][1]

    def stroke(self, moment: Moment, frame: Frame, unit: float) -> Callable[[QPointF], None]:
        """Each move redoes the whole stroke on the scene that it began on."""
        tool, radius = self._tool, (self.radius() or 0) * unit
        value = self._paints[self._paint].value if self._paints else np.nan
        places: Floats = np.empty((0, 2))
        erased: Ints = np.empty(0, dtype=np.intp)
        last: QPointF | None = None

        def draw(at: QPointF) -> None:
            nonlocal places, erased, last
            if tool == "erase":
                apart = np.hypot(
                    frame.x(moment.plane.xs) - at.x(), frame.y(moment.plane.ys) - at.y()
                )
                known, erased = (
                    len(erased),
                    np.union1d(erased, moment.data.source_rows[apart <= radius]),
                )
                if len(erased) == known:
                    return
            elif not frame.box.contains(at) or (last and (at - last).manhattanLength() < 26 * unit):
                return
            else:
                last = at
                puff = self._random.normal(0, radius / 2, (POINTS_IN_A_PUFF if radius else 1, 2))
                places = np.vstack([places, *(frame.data(at.x() + x, at.y() + y) for x, y in puff)])
            scene = editing.painted(moment, places, value, erased, frame.limits)
            self._editor.change(scene, may_wait=True)

        return draw
