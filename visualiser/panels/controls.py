"""The control for one hyperparameter, made from its declaration."""

import math
from functools import partial
from typing import Any
from unicodedata import east_asian_width

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSizePolicy, QSlider, QWidget

from algorithms.core.messages import Text, msg
from algorithms.core.parameters import Choice, Integer, Parameter, Real, Switch
from algorithms.core.run import Run
from visualiser.editor import Editor
from visualiser.figures.marks import ACCENT, FAINT, INK, PAPER, Stroke
from visualiser.layers.easel import Easel
from visualiser.panels.widgets import button, column, label, replace_on_typing, row, set_tip, space
from visualiser.scenes.typed import typed_value
from visualiser.theme import Skin

NOTCHES = 200
# The words of options that fit on one line of the side panel.
LETTERS_IN_A_LINE = 26


def _letters(text: Text) -> int:
    """A Japanese one is as wide as two others."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in str(text))


class Slider(QSlider):
    """A press anywhere takes hold of the knob."""

    def __init__(self, skin: Skin) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._skin = skin
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = self._skin.theme, self.height() / 2
        x = middle + (self.width() - 2 * middle) * self.value() / max(self.maximum(), 1)
        ink = INK if self.isEnabled() else FAINT
        with QPainter(self) as painter:
            easel, thick, radius = Easel(painter, theme), 4 * theme.scale, middle - 2 * theme.scale
            for length, colour in ((self.width(), "rule"), (x, ink)):
                easel.rounded(QRectF(0, middle - thick / 2, length, thick), 2, theme.colour(colour))
            knob = QRectF(x - radius, middle - radius, 2 * radius, 2 * radius)
            easel.rounded(
                knob, 99, theme.colour(PAPER), Stroke(ACCENT if self.underMouse() else ink)
            )

    def _notch_at(self, x: float) -> float:
        return (x - self.height() / 2) / max(self.width() - self.height(), 1) * self.maximum()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            x = event.position().x()
            if not self._notch_at(x - 8) <= self.value() <= self._notch_at(x + 8):
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(round(self._notch_at(event.position().x())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def event(self, event: QEvent) -> bool:
        # A dialog that opens during a drag takes the release.
        if event.type() == QEvent.Type.WindowBlocked:
            self.setSliderDown(False)
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Control(QWidget):
    def __init__(self, parameter: Parameter, editor: Editor, skin: Skin) -> None:
        super().__init__()
        self.parameter, self._editor, self._skin = parameter, editor, skin
        self._title, self._name = label(parameter.label, "line"), label(parameter.name, "quiet")
        # What it sets in the scene. A wrapped model's parameter has a dotted name there.
        self.path = parameter.name
        set_tip(self, parameter.help)

    def present(self, run: Run) -> None:
        raise NotImplementedError

    def restyle(self) -> None:
        raise NotImplementedError

    def _set(self, value: Any) -> None:
        self._editor.set_parameter(self.path, value)


class NumberControl(Control):
    parameter: Real

    def __init__(self, parameter: Real, editor: Editor, skin: Skin) -> None:
        super().__init__(parameter, editor, skin)
        self._span = (0.0, 1.0)
        self.slider, self.box = Slider(skin), QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        self.slider.setAccessibleName(str(parameter.label))
        self.box.setAccessibleName(str(msg("{name}: its value", name=parameter.label)))
        self._why_idle = label("", "quiet", wrap=True)
        self._names = column(self._title, self._name)
        self._layout = column(row(self._names, 1, self.box), self.slider, self._why_idle)
        self.setLayout(self._layout)
        self.slider.sliderPressed.connect(editor.begin_gesture)
        self.slider.sliderReleased.connect(editor.end_gesture)
        self.slider.valueChanged.connect(lambda notch: self._set(self._value_at(notch)))
        replace_on_typing(self.box)
        self.box.editingFinished.connect(self._typed)
        self.box.returnPressed.connect(lambda: self.window().setFocus())

    def restyle(self) -> None:
        space(self._layout, self._skin, 2)
        space(self._names, self._skin, 0)
        self.box.setFixedWidth(self._skin.theme.px(72))

    @property
    def _notches(self) -> int:
        low, high = self._span
        is_counted = isinstance(self.parameter, Integer) and not self.parameter.log
        return int(high - low) if is_counted else NOTCHES

    @property
    def _beyond(self) -> int:
        """The notches past the end, which stand for a word such as inf."""
        return max(1, self._notches // 16) if self.parameter.past_end else 0

    def _value_at(self, notch: int) -> Any:
        if notch > self._notches:
            return self.parameter.past_end
        (low, high), share = self._span, notch / max(self._notches, 1)
        value = low * (high / low) ** share if self.parameter.log else low + (high - low) * share
        if isinstance(self.parameter, Integer):
            return round(value)
        return float(f"{value:.2g}" if self.parameter.log else f"{value:.3g}")

    def _notch_of(self, value: Any) -> int:
        low, high = self._span
        if value is None or value == math.inf:
            return self._notches + self._beyond
        if low == high:
            return 0
        value = min(max(value, low), high)
        share = (
            math.log(value / low, high / low)
            if self.parameter.log
            else (value - low) / (high - low)
        )
        return round(share * self._notches)

    def present(self, run: Run) -> None:
        parameter, value = self.parameter, run.parameters[self.parameter.name]
        word = next((word for word, meaning in parameter.words.items() if meaning == value), None)
        text = word or (str(value) if isinstance(value, int) else f"{value:.12g}")
        if text != self.box.text() and not self.box.isModified():
            self.box.setText(text)
            self.box.setCursorPosition(0)
        if self.slider.isSliderDown():
            return
        reason = parameter.idle(run.parameters, run.data)
        self._why_idle.setText(str(reason or ""))
        self._why_idle.setVisible(reason is not None)
        self.slider.setVisible(reason is None)
        self.setEnabled(reason is None)
        if reason is None and run.data.train_rows:
            self._span = run.data.remember(
                f"span {parameter.name}", parameter.slider, lambda: parameter.span(run.data)
            )
            if isinstance(value, str) and parameter.stands_for:
                value = parameter.stands_for(run.parameters, run.data)
            self.slider.blockSignals(True)
            self.slider.setMaximum(self._notches + self._beyond)
            self.slider.setValue(self._notch_of(value))
            self.slider.blockSignals(False)
        self.slider.setEnabled(run.data.train_rows > 0)

    def _typed(self) -> None:
        if self.box.isModified():
            self.box.setModified(False)
            self._set(typed_value(self.box.text()))


class ChoiceControl(Control):
    parameter: Choice

    def __init__(self, parameter: Choice, editor: Editor, skin: Skin, one_line: bool) -> None:
        super().__init__(parameter, editor, skin)
        self._one_line = one_line
        self._offered: tuple[str, ...] = ()
        self.buttons: dict[str, QPushButton] = {}
        self._grid = QGridLayout()
        for name, title in parameter.options.items():
            self.buttons[name] = own = button(title, "choice", partial(self._set, name))
            own.setCheckable(True)
            own.setParent(self)
        self._layout = column(row(self._title, 1, self._name), self._grid)
        self.setLayout(self._layout)
        self._name.setVisible(not one_line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def restyle(self) -> None:
        space(self._layout, self._skin, 5)
        space(self._grid, self._skin, 4)

    def present(self, run: Run) -> None:
        parameter, value = self.parameter, run.parameters[self.parameter.name]
        offered = parameter.offered(run.data) if parameter.offered else tuple(parameter.options)
        if offered != self._offered:
            self._offered = offered
            letters = sum(_letters(parameter.options[name]) for name in offered)
            across = (
                len(offered)
                if self._one_line or letters <= LETTERS_IN_A_LINE
                else -(-len(offered) // 2)
            )
            for name, own in self.buttons.items():
                self._grid.removeWidget(own)
                own.setVisible(name in offered)
            for place, name in enumerate(offered):
                self._grid.addWidget(self.buttons[name], *divmod(place, across))
        for name, own in self.buttons.items():
            own.setChecked(name == value)
        shown: Text = parameter.name
        if isinstance(value, tuple):
            shown = msg("{name}: your own", name=parameter.name)
        self._name.setText(str(shown))


class SwitchControl(Control):
    def __init__(self, parameter: Switch, editor: Editor, skin: Skin) -> None:
        super().__init__(parameter, editor, skin)
        self.buttons = {
            value: button(title, "choice", partial(self._set, value))
            for value, title in ((False, msg("off")), (True, msg("on")))
        }
        for own in self.buttons.values():
            own.setCheckable(True)
            own.setAutoExclusive(True)
            own.setAccessibleName(str(msg("{name}: {to}", name=parameter.label, to=own.text())))
        self._names = column(self._title, self._name)
        self._layout = row(self._names, 1, *self.buttons.values())
        self.setLayout(self._layout)

    def restyle(self) -> None:
        space(self._layout, self._skin, 4)
        space(self._names, self._skin, 0)
        for own in self.buttons.values():
            own.setMinimumWidth(self._skin.theme.px(46))

    def present(self, run: Run) -> None:
        reason = self.parameter.idle(run.parameters, run.data)
        self.setEnabled(reason is None)
        set_tip(self, reason or self.parameter.help)
        for value, own in self.buttons.items():
            own.setChecked(value == run.parameters[self.parameter.name])


def control_for(parameter: Parameter, editor: Editor, skin: Skin, one_line: bool) -> Control:
    if isinstance(parameter, Choice):
        return ChoiceControl(parameter, editor, skin, one_line)
    if isinstance(parameter, Switch):
        return SwitchControl(parameter, editor, skin)
    assert isinstance(parameter, Real)
    return NumberControl(parameter, editor, skin)
