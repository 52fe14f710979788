"""The top of the projector's page: what is running, on what, and its main controls."""

from collections.abc import Container, Iterator

from PySide6.QtWidgets import QWidget

from algorithms.core.messages import authored
from algorithms.core.nested import ModelParameters, ParameterGrid
from algorithms.core.parameters import Real, Values
from algorithms.core.run import Run
from visualiser.editor import RIVAL, Editor
from visualiser.figures.marks import INK
from visualiser.panels.parameters import Parameters
from visualiser.panels.widgets import Line, column, row, space
from visualiser.playback.recorder import Take
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.describing import rows_summary
from visualiser.scenes.typed import as_typed
from visualiser.scenes.wrapped import grid_of, model_of
from visualiser.theme import Skin


class Header(QWidget):
    def __init__(self, editor: Editor, skin: Skin) -> None:
        super().__init__()
        self._skin = skin
        self._title, self._data, self._rows = Line(skin, "heading", INK), Line(skin), Line(skin)
        self.parameters = Parameters(editor, skin, main_only=True)
        self.rival = Parameters(editor, skin, main_only=True, of=RIVAL)
        self._words = column(self._title, self._data, self._rows, 0)
        self._row = row(self._words, self.parameters, self.rival)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._row, self._skin, 20, (30, 8, 26, 4))
        space(self._words, self._skin, 0)

    def present(self, take: Take, title: str = "") -> None:
        """`title` is that of a lecture's page."""
        scene, run = take.scene, take.run
        facts = [authored(scene.source.title), rows_summary(scene, run.data)]
        self._title.say(authored(title) if title else run.algorithm.title)
        self._data.say(" · ".join(map(str, [run.algorithm.title] * bool(title) + facts)))
        # A slide has no controls, so it says how they were set.
        self._rows.setVisible(self.parameters.isHidden())
        if self.parameters.isHidden():
            self.rival.hide()
            self._rows.say(" · ".join(_settings(run, scene.parameters, scene.versus)))
        else:
            self._present_controls(take)

    def _present_controls(self, take: Take) -> None:
        """A slider that two runs differ in is there for each. Nothing wider would fit twice."""
        run, differing = take.run, list(take.scene.versus)
        sliders = [
            [own.name]
            for own in run.algorithm.parameters
            if isinstance(own, Real) and own.place == "main"
        ]
        is_paired = isinstance(run, Comparison) and differing in sliders
        self.parameters.present(run, differing if is_paired else None)
        self.rival.setVisible(is_paired)
        if is_paired and isinstance(run, Comparison):
            self.rival.present(run.sides[1], differing)


def _settings(run: Run, given: Values, skipped: Container[str] = ()) -> Iterator[str]:
    """The main ones and those that were set. A wrapped model's stand among the topic's own."""
    for own in run.algorithm.parameters:
        value = run.parameters[own.name]
        if isinstance(own, ModelParameters) and (found := model_of(run)):
            yield from _settings(found[1], value, grid_of(run))
        elif isinstance(own, ParameterGrid):
            for name, tried in grid_of(run).items():
                yield f"{name} = {', '.join(map(as_typed, tried))}"
        elif own.name in skipped or own.idle(run.parameters, run.data):
            continue
        elif own.place == "main" or own.name in given:
            yield f"{own.name} = {'…' if isinstance(value, tuple) else value}"
