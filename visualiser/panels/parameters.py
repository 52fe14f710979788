"""An algorithm's hyperparameters: all of them down the side, or the main ones in a line."""

from PySide6.QtWidgets import QWidget

from algorithms.core.algorithm import Algorithm
from algorithms.core.messages import msg
from algorithms.core.run import Run
from visualiser.editor import Editor
from visualiser.panels.controls import Control, NumberControl, control_for
from visualiser.panels.widgets import button, column, empty, row, space
from visualiser.theme import Skin


class Parameters(QWidget):
    def __init__(self, editor: Editor, skin: Skin, main_only: bool = False) -> None:
        super().__init__()
        self._editor, self._skin, self._main_only = editor, skin, main_only
        self._run: Run | None = None
        self._algorithm: Algorithm | None = None
        self.controls: dict[str, Control] = {}
        self._is_unfolded = False
        self.more = button("", "flat", self._fold)
        self._list = row() if main_only else column()
        self._layout = column(self._list, self.more)
        self.setLayout(self._layout)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._list, self._skin, 26 if self._main_only else 13)
        space(self._layout, self._skin, 4)
        for control in self.controls.values():
            control.restyle()
            if self._main_only and isinstance(control, NumberControl):
                control.setFixedWidth(self._skin.theme.px(262))

    def present(self, run: Run) -> None:
        self._run = run
        if self._algorithm is None or run.algorithm.id != self._algorithm.id:
            self._algorithm, self._is_unfolded = run.algorithm, False
            self._rebuild(run.algorithm)
        for control in self.controls.values():
            parameter = control.parameter
            is_idle = parameter.idle(run.parameters, run.data) is not None
            is_shown = (
                not is_idle if self._main_only else parameter.place != "more" or self._is_unfolded
            )
            control.setVisible(is_shown)
            if is_shown:
                control.present(run)
        self.more.setText(str(msg("Fewer") if self._is_unfolded else msg("More…")))
        self.more.setAccessibleName(self.more.text())

    def _rebuild(self, algorithm: Algorithm) -> None:
        empty(self._list)
        wanted = [own for own in algorithm.parameters if own.place == "main" or not self._main_only]
        wanted = [own for own in wanted if own.place != "stage"]
        self.controls = {
            own.name: control_for(own, self._editor, self._skin, self._main_only) for own in wanted
        }
        for control in self.controls.values():
            self._list.addWidget(control)
        self.more.setVisible(any(own.place == "more" for own in wanted))
        self._restyle()

    def _fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        if self._run is not None:
            self.present(self._run)
