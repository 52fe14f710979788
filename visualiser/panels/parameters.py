"""An algorithm's hyperparameters: all of them down the side, or the main ones in a line."""

from collections.abc import Container

from PySide6.QtWidgets import QWidget

from algorithms.core.algorithm import Algorithm
from algorithms.core.messages import msg
from algorithms.core.nested import ModelChoice, ModelParameters, ParameterGrid
from algorithms.core.parameters import TASK, Parameter
from algorithms.core.run import Run
from visualiser.editor import Editor
from visualiser.panels.controls import Control, NumberControl, control_for
from visualiser.panels.model_controls import GridControl, ModelControl
from visualiser.panels.widgets import button, column, empty, row, space
from visualiser.scenes.wrapped import grid_of, model_of
from visualiser.theme import Skin

MOST_IN_A_LINE = 3
# Down the side, the rest of a wrapped model's controls are folded away.
MOST_OF_A_MODEL = 2


class Parameters(QWidget):
    def __init__(self, editor: Editor, skin: Skin, main_only: bool = False, of: str = "") -> None:
        """`of` goes before each name that is set, as `RIVAL` does for a second run."""
        super().__init__()
        self._editor, self._skin, self._main_only = editor, skin, main_only
        self._of = of
        self._run: Run | None = None
        self._built_for: tuple[str, str] | None = None
        self.controls: dict[str, Control] = {}
        self._is_unfolded = False
        self.more = button("", "flat", self._fold)
        self._list = row() if main_only else column()
        self._layout = column(self._list, self.more)
        self.setLayout(self._layout)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._list, self._skin, 26 if self._main_only else 11)
        space(self._layout, self._skin, 4)
        for control in self.controls.values():
            control.restyle()
            if self._main_only and isinstance(control, NumberControl):
                control.setFixedWidth(self._skin.theme.px(262))

    def present(self, run: Run, only: Container[str] | None = None) -> None:
        self._run = run
        prefix, model = model_of(run) or ("", run)
        if self._built_for != (ids := (run.algorithm.id, model.algorithm.id)):
            self._built_for, self._is_unfolded = ids, False
            self._rebuild(run.algorithm, prefix, model.algorithm)
        tuned = [prefix + name for name in grid_of(run)]
        runs = {path: model if "." in path else run for path in self.controls if path not in tuned}
        shown = [path for path in runs if self._is_wanted(self.controls[path], runs[path])]
        if only is not None:
            shown = [path for path in runs if path in only]
        elif not self._is_unfolded:
            inner = [path for path in shown if "." in path]
            # In a line, the model's controls get whatever room the topic's own leave.
            spare = max(MOST_IN_A_LINE - len(shown) + len(inner), 0)
            crowded_out = inner[spare if self._main_only else MOST_OF_A_MODEL :]
            shown = [path for path in shown if path not in crowded_out]
        for path, control in self.controls.items():
            control.setVisible(path in shown)
            if path in shown:
                control.present(runs[path])
        self.more.setVisible(
            only is None and not self._main_only and any(map(_is_folded, self.controls.values()))
        )
        self.more.setText(str(msg("Fewer") if self._is_unfolded else msg("More…")))
        self.more.setAccessibleName(self.more.text())

    def _is_wanted(self, control: Control, run: Run) -> bool:
        is_idle = control.parameter.idle(run.parameters, run.data) is not None
        if self._main_only:
            return not is_idle
        return self._is_unfolded or not (_is_folded(control) or (is_idle and "." in control.path))

    def _rebuild(self, algorithm: Algorithm, prefix: str, model: Algorithm) -> None:
        empty(self._list)
        self.controls = {}
        for own in algorithm.parameters:
            if not isinstance(own, ModelParameters):
                self._add(own.name, own)
                continue
            for inner in model.parameters:
                if inner is not TASK:
                    self._add(prefix + inner.name, inner)
        self._restyle()

    def _add(self, path: str, parameter: Parameter) -> None:
        if parameter.place == "stage":
            return
        if self._main_only and parameter.place != "main" and not self._of:
            return
        control: Control
        if isinstance(parameter, ModelChoice):
            control = ModelControl(parameter, self._editor, self._skin, self._main_only)
        elif isinstance(parameter, ParameterGrid):
            control = GridControl(parameter, self._editor, self._skin)
        else:
            control = control_for(parameter, self._editor, self._skin, self._main_only)
        control.path, self.controls[path] = self._of + path, control
        self._list.addWidget(control)

    def _fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        if self._run is not None:
            self.present(self._run)


def _is_folded(control: Control) -> bool:
    """Of a wrapped model's controls, only the main ones stay out."""
    place = control.parameter.place
    return place != "main" if "." in control.path else place == "more"
