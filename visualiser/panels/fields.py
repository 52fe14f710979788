"""The labelled fields of a dialog."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QMenu, QWidget

from algorithms.core.messages import Text
from visualiser.panels.widgets import (
    add_item,
    column,
    label,
    menu_button,
    replace_on_typing,
    set_menu_text,
)
from visualiser.theme import Skin


class Field(QWidget):
    changed = Signal()

    def _hold(self, name: Text, inner: QWidget) -> None:
        inner.setAccessibleName(str(name))
        self.setLayout(layout := column(label(name, "quiet"), inner))
        layout.setSpacing(3)


class Picker(Field):
    def __init__(
        self, name: Text, options: Mapping[Any, Text], skin: Skin, value: Any = None
    ) -> None:
        super().__init__()
        self.button = menu_button(name, self._fill, skin)
        self._hold(name, self.button)
        self.offer(options, value)

    def offer(self, options: Mapping[Any, Text], value: Any) -> None:
        self.options = options
        self.value: Any = value if value in options else next(iter(options), None)
        set_menu_text(self.button, options.get(self.value, ""), 26)

    def pick(self, value: Any) -> None:
        self.offer(self.options, value)
        self.changed.emit()

    def _fill(self, menu: QMenu) -> None:
        for value, text in self.options.items():
            add_item(menu, text, partial(self.pick, value), value == self.value)


class Amount(Field):
    """A number from 0. `none` is shown in place of the 0."""

    def __init__(
        self, name: Text, value: float, most: float, places: int = 0, none: Text = ""
    ) -> None:
        super().__init__()
        self.box = QDoubleSpinBox(decimals=places, maximum=max(most, value))
        self.box.setSpecialValueText(str(none))
        self.box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.box.setSingleStep(0.05 if places else 1)
        self.box.setValue(value)
        self._given, self._shown = value, self.box.value()
        self.box.valueChanged.connect(lambda: self.changed.emit())
        replace_on_typing(self.box)
        self._hold(name, self.box)

    @property
    def value(self) -> float:
        """Left alone, it keeps any digits that the box has no room for."""
        return self._given if self.box.value() == self._shown else self.box.value()
