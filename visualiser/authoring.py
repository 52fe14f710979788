"""Changes to a lecture that need to know what is on show, or that could lose work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from algorithms.core.messages import msg
from visualiser.editor import Editor
from visualiser.files import Files
from visualiser.lecture import Lecture, name_of
from visualiser.panels.asking import ask
from visualiser.scenes.scene import START, Page


class Author:
    def __init__(
        self,
        window: QWidget,
        lecture: Lecture,
        editor: Editor,
        files: Files,
        chart: Callable[[], str],
    ) -> None:
        """`chart` gives the title of the one that the user has picked."""
        self._window, self._lecture, self._editor = window, lecture, editor
        self._files, self._chart = files, chart

    @property
    def _on_show(self) -> Page:
        assert self._editor.page is not None
        return replace(self._editor.page, chart=self._chart())

    def add(self) -> None:
        self._lecture.add(self._on_show)

    def update(self) -> None:
        self._lecture.update(self._on_show)

    def toggle_stop(self) -> None:
        """A stop needs a page. Marking one in a scene that has none adds it, from its start."""
        if self._lecture.page is None:
            self._lecture.add(replace(self._on_show, address=START))
        self._lecture.toggle_stop()

    def turn_to(self, chosen: int) -> None:
        if 0 <= chosen < len(self._lecture.pages):
            self._files.before_turning(partial(self._lecture.turn_to, chosen))

    def remove(self) -> None:
        page = self._lecture.pages[self._lecture.chosen]
        question = msg('Remove "{scene}", with its notes and stops?', scene=name_of(page))
        remove = partial(self._files.before_turning, self._lecture.remove)
        ask(self._window, question, [(msg("Remove"), remove), (msg("Cancel"), None)])

    def close(self) -> None:
        self._files.before_leaving(lambda: self._files.adopt(None, [self._on_show], 0))
