"""The window's `.chalk` file: opening it, saving it, and never losing what isn't saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from algorithms.core.messages import InputError, msg
from visualiser import settings
from visualiser.editor import Editor
from visualiser.panels.asking import Answers, ask, ask_for_file
from visualiser.panels.widgets import add_item
from visualiser.scenes.scene import Own, Page, Scene
from visualiser.spare import Spare, left_behind

if TYPE_CHECKING:
    from visualiser.scenes.recovery import Abandoned

SUFFIX = ".chalk"
SPARE_AFTER_MS = 1_000


class Files(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, editor: Editor) -> None:
        super().__init__(window)
        self._window, self._editor = window, editor
        self.path: Path | None = None
        # A file may hold several scenes. The one in the editor stands in for `_pages[_chosen]`.
        self._pages: list[Page] = []
        self._chosen = 0
        # What could be had again without saving: the file's scenes, or an example.
        self._safe: list[Scene] = []
        # A script that opened the window can open it again, so only new data counts as work.
        self.is_scripted = False
        self.spare = Spare(self)
        self.spare.failed.connect(editor.noted)
        self._timer = QTimer(self, singleShot=True, interval=SPARE_AFTER_MS)
        self._timer.timeout.connect(self.keep_spare)
        editor.changed.connect(self._edited)

    @property
    def pages(self) -> list[Page]:
        page = self._editor.page
        return (
            [*self._pages[: self._chosen], page, *self._pages[self._chosen + 1 :]] if page else []
        )

    @property
    def is_unsaved(self) -> bool:
        scenes = [page.scene for page in self.pages]
        if self.is_scripted and self.path is None:
            return [own.source for own in scenes] != [own.source for own in self._safe]
        return scenes != self._safe

    def _edited(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def keep_spare(self) -> None:
        if self.is_unsaved:
            self.spare.keep(self.pages, self.path)
        else:
            self.spare.discard()

    def close(self) -> None:
        self._timer.stop()
        self.spare.discard()

    def start_afresh(self, page: Page, may_wait: bool = False) -> None:
        """On something that is safe as it is, such as an example. Raises `InputError`."""
        self._editor.open(page, may_wait)
        self.adopt(None, [page], 0)

    def adopt(self, path: Path | None, pages: list[Page], chosen: int) -> None:
        self.path, self._pages, self._chosen = path, pages, chosen
        self._safe = [page.scene for page in pages]
        if path:
            settings.add_recent_file(path)
        self.changed.emit()

    def before_replacing_data(self, then: Callable[[], object]) -> None:
        """Undo brings back a slider's value, but data or a file's changes deserve a question."""
        scene = self._editor.scene
        is_own = scene is not None and isinstance(scene.source, Own) and len(scene.source.table) > 0

        def replace_data() -> None:
            if is_own and self.path:
                # The file may be the only copy of the old data, so Save must not write over it.
                self.adopt(None, self.pages[self._chosen :][:1], 0)
            then()

        if is_own or self.path:
            self.before_leaving(replace_data)
        else:
            then()

    def before_leaving(self, then: Callable[[], object]) -> None:
        if not self.is_unsaved:
            then()
            return
        question = (
            msg("Save your changes to {file}?", file=self.path.name)
            if self.path
            else msg("Save your work first?")
        )
        answers: Answers = [
            (msg("Save"), partial(self.save, then)),
            (msg("Don't save"), then),
            (msg("Cancel"), None),
        ]
        ask(self._window, question, answers)

    def open(self, path: Path) -> None:
        from visualiser.scenes import chalk

        try:
            pages = chalk.read(path)
        except InputError as error:
            self._editor.noted.emit(error.message)
        else:
            self.before_leaving(partial(self._show, path, pages))

    def _show(self, path: Path | None, pages: list[Page]) -> None:
        self._editor.open(pages[0], may_wait=True)
        # Undo must not carry the last file's scene into this one.
        self._editor.forget_history()
        self.adopt(path, pages, 0)

    def _turn_to(self, chosen: int) -> None:
        self._pages, self._chosen = self.pages, chosen
        self._editor.open(self._pages[chosen], may_wait=True)
        self._editor.forget_history()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if scene := self._editor.scene:
            suggested = self.path or Path(scene.algorithm_id + SUFFIX)
            ask_for_file(
                self._window,
                msg("Chalkstep scenes"),
                [SUFFIX],
                partial(self.save_to, then=then),
                suggested,
            )

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        from visualiser.scenes import chalk

        try:
            chalk.write(path, pages := self.pages)
        except InputError as error:
            self._editor.noted.emit(error.message)
            return
        self.adopt(path, pages, self._chosen)
        self.spare.discard()
        then()

    def offer_recovery(self) -> None:
        """The newest copy. Any others wait for the next start."""
        for copy in left_behind()[:1]:
            question = msg(
                "Chalkstep closed without saving your work of {time}. Do you want it back?",
                time=copy.saved_at.strftime("%Y-%m-%d %H:%M"),
            )
            answers: Answers = [
                (msg("Recover"), partial(self._recover, copy)),
                (msg("Discard"), copy.discard),
                (msg("Later"), None),
            ]
            ask(self._window, question, answers)

    def _recover(self, copy: "Abandoned") -> None:
        try:
            self._show(copy.original, copy.pages())
        except InputError as error:
            self._editor.noted.emit(error.message)
            return
        self._safe = []
        self.keep_spare()
        self.spare.wait()
        copy.discard()
        self.changed.emit()

    def fill_menus(self, menu: QMenu, open_any: Callable[[Path], None]) -> None:
        recent = menu.addMenu(str(msg("Recent files")))
        for path in settings.recent_files():
            add_item(recent, f"{path.name}  ({path.parent})", partial(open_any, path))
        recent.setEnabled(not recent.isEmpty())
        if len(pages := self.pages) > 1:
            scenes = menu.addMenu(str(msg("Scenes in this file")))
            for index, page in enumerate(pages):
                scene = page.scene
                name = msg(
                    "{n}. {algorithm}, {data}",
                    n=index + 1,
                    algorithm=scene.algorithm.title,
                    data=scene.source.title,
                )
                add_item(scenes, name, partial(self._turn_to, index), index == self._chosen)
