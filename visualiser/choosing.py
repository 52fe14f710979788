"""Choosing what to look at: an algorithm, an example, a data set, a table or a blank page."""

import secrets
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from algorithms import catalogue
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import ChoiceOrPoints
from algorithms.core.preparation import Preparation
from algorithms.core.table import Table, Task
from visualiser.editor import Editor
from visualiser.files import SUFFIX, Files
from visualiser.panels.asking import ask_for_file
from visualiser.playback.background import Background
from visualiser.scenes.scene import Named, Own, Page, Scene
from visualiser.theme import Skin
from visualiser.views.editing import blank_scene

SEEDS = 10_000
FIRST_ALGORITHM = next(iter(catalogue.MODULES))


class Chooser(QObject):
    painting_began = Signal()

    def __init__(
        self, window: QWidget, editor: Editor, files: Files, skin: Skin, background: Background
    ) -> None:
        super().__init__(window)
        self._window, self._editor, self._files = window, editor, files
        self._skin, self._background = skin, background

    @property
    def _algorithm_id(self) -> str:
        return self._editor.scene.algorithm_id if self._editor.scene else FIRST_ALGORITHM

    def example(self, scene: Scene) -> None:
        self._files.before_replacing_data(lambda: self._files.start_afresh(Page(scene)))

    def algorithm(self, algorithm_id: str) -> None:
        """Data that the user chose comes along. From an example, it goes to the other's example."""
        scene, algorithm = self._editor.scene, catalogue.find(algorithm_id)
        if scene is not None and scene.algorithm_id == algorithm_id:
            return
        examples = (
            [Scene.of_example(scene.algorithm, own) for own in scene.algorithm.examples]
            if scene
            else []
        )
        if scene is None or any(
            (own.source, own.preparation) == (scene.source, scene.preparation) for own in examples
        ):
            self.example(Scene.of_example(algorithm))
        else:
            self._open(scene.with_algorithm(algorithm_id), may_wait=scene.look.limits is not None)

    def named(self, name: str) -> None:
        if scene := self._editor.scene:
            self._files.before_replacing_data(
                lambda: self._open(scene.with_data(Named(name), Preparation()))
            )

    def blank(self, task: Task) -> None:
        def begin() -> None:
            self._open(blank_scene(self._algorithm_id, task), may_wait=True)
            self.painting_began.emit()

        self._files.before_replacing_data(begin)

    def new_seed(self) -> None:
        if scene := self._editor.scene:
            seed = (scene.seed + 1 + secrets.randbelow(SEEDS - 1)) % SEEDS
            # Centres that were placed by hand would leave the dice nothing to decide.
            drawn = {
                name: value
                for name, value in scene.parameters.items()
                if name != "random_state"
                and not (
                    isinstance(value, tuple)
                    and isinstance(scene.algorithm.parameter(name), ChoiceOrPoints)
                )
            }
            self._editor.change(
                replace(scene, seed=seed, parameters=drawn), self._editor.is_waiting
            )

    def prepare(self, scene: Scene | None = None) -> None:
        from visualiser.panels.data_dialog import DataDialog

        if scene := scene or self._editor.scene:
            dialog = DataDialog(scene, self._skin, self._window)
            dialog.chosen.connect(self._open)
            dialog.open()

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self._files.open(path)
        else:
            self.table(path)

    def ask_to_open(self) -> None:
        from visualiser.data.reading import SUFFIXES

        ask_for_file(self._window, msg("Tables and scenes"), [SUFFIX, *SUFFIXES], self.open_file)

    def paste(self) -> None:
        held = QApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in held.urls() if url.isLocalFile()] if held else []
        if files:
            self.open_file(Path(files[0]))
        elif held and held.text().strip():
            self.table(held.text())
        else:
            self._editor.noted.emit(
                msg("There is no table to paste. Copy some cells in a spreadsheet first.")
            )

    def table(self, source: Path | str) -> None:
        """A file, or pasted text. Nothing changes until the user has seen it and agreed."""
        from visualiser.panels.data_dialog import DataDialog
        from visualiser.panels.table_source import TableSource

        reading = TableSource(source, self._skin, self._background)
        base = self._editor.scene or blank_scene(FIRST_ALGORITHM)
        dialog = DataDialog(
            base.with_data(Own(reading.name, Table(())), Preparation()),
            self._skin,
            self._window,
            reading,
        )

        def show(table: Table | InputError) -> None:
            if isinstance(table, InputError):
                dialog.show_unreadable(table.message)
            else:
                dialog.show_scene(base.with_data(Own(reading.name, table), Preparation()))

        dialog.show_reading()
        reading.read.connect(show)
        dialog.finished.connect(lambda: self._background.cancel("table"))
        dialog.chosen.connect(
            lambda scene: self._files.before_replacing_data(lambda: self._open(scene))
        )
        dialog.open()
        reading.start()

    def _open(self, scene: Scene, may_wait: bool = False) -> None:
        """If it can't run as it is, such as for want of a target, the dialog says why."""
        try:
            self._editor.open(Page(scene), may_wait)
        except InputError:
            self.prepare(scene)
