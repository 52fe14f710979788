"""The top of the projector's page: what is running, on what, and its main controls."""

from PySide6.QtWidgets import QWidget

from algorithms.core.messages import msg
from visualiser.editor import Editor
from visualiser.figures.marks import INK
from visualiser.panels.parameters import Parameters
from visualiser.panels.widgets import Line, column, row, space
from visualiser.playback.recorder import Take
from visualiser.scenes.describing import rows_summary
from visualiser.theme import Skin


class Header(QWidget):
    def __init__(self, editor: Editor, skin: Skin) -> None:
        super().__init__()
        self._skin = skin
        self._title, self._data, self._rows = Line(skin, "heading", INK), Line(skin), Line(skin)
        self.parameters = Parameters(editor, skin, main_only=True)
        self._words = column(self._title, self._data, self._rows, 0)
        self._row = row(self._words, self.parameters)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._row, self._skin, 20, (30, 8, 26, 0))
        space(self._words, self._skin, 0)

    def present(self, take: Take) -> None:
        scene, run = take.scene, take.run
        self._title.say(run.algorithm.title)
        self._data.say(
            msg("{data} · {rows}", data=scene.source.title, rows=rows_summary(scene, run.data))
        )
        # A slide has no controls, so it says how they were set.
        self._rows.setVisible(self.parameters.isHidden())
        if not self.parameters.isHidden():
            self.parameters.present(run)
            return
        shown = [
            f"{own.name} = {'…' if isinstance(value, tuple) else value}"
            for own in run.algorithm.parameters
            for value in [run.parameters[own.name]]
            if (own.place == "main" or own.name in scene.parameters)
            and not own.idle(run.parameters, run.data)
        ]
        self._rows.say(" · ".join(shown))
