"""The controls of a topic that wraps a model: which model, and the grid of values to try."""

import math
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from algorithms.core.messages import msg, plural
from algorithms.core.nested import ModelChoice, ParameterGrid, some_values
from algorithms.core.parameters import TASK, Parameter
from algorithms.core.run import Run
from visualiser.editor import Editor
from visualiser.panels.controls import Control
from visualiser.panels.widgets import (
    add_item,
    button,
    column,
    empty,
    label,
    menu_button,
    row,
    set_menu_text,
    set_tip,
    space,
)
from visualiser.scenes.typed import as_typed, typed_values
from visualiser.theme import Skin


class ModelControl(Control):
    parameter: ModelChoice

    def __init__(self, parameter: ModelChoice, editor: Editor, skin: Skin, one_line: bool) -> None:
        super().__init__(parameter, editor, skin)
        self.button = menu_button(parameter.label, self._fill, skin, "small")
        self._names = column(self._title, self._name)
        self._layout = (
            column(self._names, self.button, 1) if one_line else row(self._names, 1, self.button)
        )
        self.setLayout(self._layout)
        self._name.setVisible(not one_line)

    def restyle(self) -> None:
        space(self._layout, self._skin, 5)
        space(self._names, self._skin, 0)

    def present(self, run: Run) -> None:
        self._run = run
        set_menu_text(self.button, self.parameter.chosen(run.parameters).title, 24)

    def _fill(self, menu: QMenu) -> None:
        chosen, task = self._run.parameters[self.parameter.name], self._run.data.task
        for name, title in self.parameter.options.items():
            item = add_item(menu, title, partial(self._set, name), name == chosen)
            item.setEnabled(self.parameter.find(name).takes({}).task in (None, task))


class GridControl(Control):
    """A line for each parameter in the grid: pick it from a menu, and type its values."""

    parameter: ParameterGrid

    def __init__(self, parameter: ParameterGrid, editor: Editor, skin: Skin) -> None:
        super().__init__(parameter, editor, skin)
        self._grid: dict[str, tuple[Any, ...]] = {}
        self.pickers: dict[str, QPushButton] = {}
        self.boxes: dict[str, QLineEdit] = {}
        self.removers: dict[str, QPushButton] = {}
        self.adder = menu_button(msg("Add a parameter"), partial(self._fill, None), skin, "small")
        set_menu_text(self.adder, msg("Add a parameter"))
        self._lines, self._size = column(), label("", "quiet")
        self._layout = column(
            row(self._title, 1, self._name), self._lines, row(self.adder, 1, self._size)
        )
        self.setLayout(self._layout)

    def restyle(self) -> None:
        space(self._layout, self._skin, 5)
        space(self._lines, self._skin, 4)

    def present(self, run: Run) -> None:
        self._run, grid = run, dict(run.parameters[self.parameter.name] or {})
        if list(grid) != list(self._grid):
            empty(self._lines)
            self.pickers, self.boxes, self.removers = {}, {}, {}
            for name in grid:
                self._lines.addWidget(self._line(name, can_go=len(grid) > 1))
        self._grid = grid
        for name, box in self.boxes.items():
            text = ", ".join(map(as_typed, grid[name]))
            if text != box.text() and not box.isModified():
                box.setText(text)
                box.setCursorPosition(0)
        size = math.prod(map(len, grid.values()))
        self._size.setText(str(plural("{n} combination", "{n} combinations", size)) * bool(grid))

    def _line(self, name: str, can_go: bool) -> QWidget:
        picker = menu_button(name, partial(self._fill, name), self._skin, "small")
        set_menu_text(picker, name, 17)
        box = QLineEdit()
        box.setAccessibleName(str(msg("{name}: the values to try", name=name)))
        set_tip(box, msg("Type the values to try, with commas between them."))
        box.editingFinished.connect(partial(self._typed, name, box))
        box.returnPressed.connect(lambda: self.window().setFocus())
        remover = button("×", "icon", partial(self._swap, name, None))
        remover.setAccessibleName(str(msg("Take {name} out of the grid", name=name)))
        self.pickers[name], self.boxes[name], self.removers[name] = picker, box, remover
        line = QWidget()
        line.setLayout(layout := row(picker, box, remover))
        remover.setVisible(can_go)
        layout.setSpacing(4)
        return line

    def _fill(self, old: str | None, menu: QMenu) -> None:
        for own in self.parameter.model.chosen(self._run.parameters).parameters:
            is_free = own.name == old or own.name not in self._grid
            if is_free and own is not TASK and own.place != "stage":
                text = msg("{label} ({name})", label=own.label, name=own.name)
                add_item(menu, text, partial(self._swap, old, own), own.name == old)

    def _swap(self, old: str | None, new: Parameter | None) -> None:
        """Adds, replaces or removes a line. A new one starts with a few values to edit."""
        if new is not None and new.name == old:
            return
        lines = list(self._grid.items())
        place = list(self._grid).index(old) if old in self._grid else len(lines)
        lines[place : place + 1] = [(new.name, some_values(new, self._run.data))] if new else []
        self._set(dict(lines))

    def _typed(self, name: str, box: QLineEdit) -> None:
        if box.isModified():
            box.setModified(False)
            self._set({**self._grid, name: typed_values(box.text())})
