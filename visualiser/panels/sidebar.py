"""The side panel: examples, hyperparameters and pseudocode."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QWidget

from algorithms.core.algorithm import Algorithm
from algorithms.core.messages import msg
from visualiser.editor import RIVAL, Editor
from visualiser.panels.parameters import Parameters
from visualiser.panels.pseudocode import Pseudocode
from visualiser.panels.widgets import Rule, button, column, empty, label, space
from visualiser.playback.recorder import Take
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.rival import own_parameters
from visualiser.scenes.scene import Scene
from visualiser.theme import Skin

WIDTH = 356


class Sidebar(QFrame):
    example_chosen = Signal(object)

    def __init__(self, editor: Editor, skin: Skin) -> None:
        super().__init__()
        self.setObjectName("side")
        self._skin = skin
        self._algorithm: Algorithm | None = None
        self.examples: list[tuple[Scene, QPushButton]] = []
        self.parameters = Parameters(editor, skin)
        self.pseudocode = Pseudocode(skin, "panel")
        self._grid = QGridLayout()
        self._examples = QWidget()
        self._examples.setLayout(examples := column(label(msg("Examples"), "heading"), self._grid))
        skin.whenever(lambda: space(examples, skin, 9), self)
        # In a comparison, it takes the examples' room.
        self.rival = Parameters(editor, skin, of=RIVAL)
        self._rival_heading = label(msg("On the right only"), "heading")
        self._upper = column(
            self._examples,
            label(msg("Hyperparameters"), "heading"),
            self.parameters,
            self._rival_heading,
            self.rival,
            1,
        )
        inside = QWidget()
        inside.setObjectName("clear")
        inside.setLayout(self._upper)
        self.settings = QScrollArea(widgetResizable=True)
        self.settings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.settings.viewport().setObjectName("clear")
        self.settings.setWidget(inside)
        self._heading = column(label(msg("Pseudocode"), "heading"))
        self._lower = column(self._heading, self.pseudocode)
        self._layout = column(self.settings, Rule(skin), self._lower)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        self.setFixedWidth(self._skin.theme.px(WIDTH))
        space(self._layout, self._skin, 0)
        space(self._upper, self._skin, 9, (22, 12, 20, 0))
        space(self._grid, self._skin, 5, (0, 0, 0, 9))
        space(self._lower, self._skin, 7, (10, 11, 10, 7))
        space(self._heading, self._skin, 0, (12, 0, 0, 0))

    def present(self, take: Take) -> None:
        algorithm = take.run.algorithm
        if self._algorithm is None or algorithm.id != self._algorithm.id:
            self._algorithm = algorithm
            empty(self._grid)
            self.examples = []
            for place, example in enumerate(algorithm.examples):
                scene = Scene.of_example(algorithm, example)
                own = button(example.title, "choice", partial(self._choose, scene))
                own.setCheckable(True)
                self._grid.addWidget(own, *divmod(place, 2))
                self.examples.append((scene, own))
        self._scene = take.scene
        self._mark_example()
        self.parameters.present(take.run)
        run, names = take.run, own_parameters(take.scene)
        self._examples.setVisible(not isinstance(run, Comparison))
        for widget in (self._rival_heading, self.rival):
            widget.setVisible(isinstance(run, Comparison) and bool(names))
        if isinstance(run, Comparison):
            self.rival.present(run.sides[1], names)

    def _mark_example(self) -> None:
        for scene, own in self.examples:
            own.setChecked(scene.has_same_run(self._scene))

    def _choose(self, scene: Scene) -> None:
        self._mark_example()
        self.example_chosen.emit(scene)
