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
from visualiser.lecture import Lecture
from visualiser.panels.asking import Answers, ask, ask_for_file
from visualiser.panels.widgets import add_item
from visualiser.scenes.scene import Own, Page
from visualiser.spare import Spare, left_behind

if TYPE_CHECKING:
    from visualiser.scenes.lessons import Lesson
    from visualiser.scenes.recovery import Abandoned

SUFFIX = ".chalk"
SPARE_AFTER_MS = 1_000


class Files(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, editor: Editor, lecture: Lecture) -> None:
        super().__init__(window)
        self._window, self._editor, self._lecture = window, editor, lecture
        self.path: Path | None = None
        # What could be had again without saving: the file's pages, a lesson's, or an example.
        self._safe: list[Page] = []
        # A script that opened the window can open it again, so only new data counts as work.
        self.is_scripted = False
        self.spare = Spare(self)
        self.spare.failed.connect(editor.noted)
        self._timer = QTimer(self, singleShot=True, interval=SPARE_AFTER_MS)
        self._timer.timeout.connect(self.keep_spare)
        editor.changed.connect(self._edited)
        lecture.changed.connect(self._edited)

    @property
    def pages(self) -> list[Page]:
        """All the work that there is: a lecture's pages and its draft, or else the one scene."""
        own = self._lecture.draft if self._lecture.pages else self._editor.page
        return [*self._lecture.pages, *([own] if own else [])]

    @property
    def is_unsaved(self) -> bool:
        if self._lecture.pages:
            # A lesson asks its reader to move its sliders, and that is not work.
            is_play = self.path is None and not self._has_new_data
            return (self._lecture.pages if is_play else self.pages) != self._safe
        if self.is_scripted and self.path is None:
            return [own.scene.source for own in self.pages] != [
                own.scene.source for own in self._safe
            ]
        return [own.scene for own in self.pages] != [own.scene for own in self._safe]

    @property
    def _has_new_data(self) -> bool:
        source = self._editor.scene and self._editor.scene.source
        is_known = any(own.scene.source is source for own in (*self._safe, *self._lecture.pages))
        return isinstance(source, Own) and len(source.table) > 0 and not is_known

    @property
    def _is_authoring(self) -> bool:
        """Whether there is a lecture of the user's own, which other scenes are then meant for."""
        pages = self._lecture.pages
        return bool(pages) and (self.path is not None or pages != self._safe)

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
        if not self._is_authoring:
            self.adopt(None, [page], 0)

    def adopt(self, path: Path | None, pages: list[Page], chosen: int) -> None:
        """The editor has the chosen page open already."""
        self.path, self._safe = path, list(pages)
        self._lecture.load([] if len(pages) == 1 and pages[0].is_plain else pages, chosen)
        if path:
            settings.add_recent_file(path)
        self.changed.emit()

    def before_replacing_data(self, then: Callable[[], object]) -> None:
        """Undo brings back a slider's value, but data or a file's changes deserve a question."""
        scene = self._editor.scene
        is_own = scene is not None and isinstance(scene.source, Own) and len(scene.source.table) > 0

        def replace_data() -> None:
            if is_own and self.path and (page := self._editor.page):
                # The file may be the only copy of the old data, so Save must not write over it.
                self.adopt(None, [page], 0)
            then()

        if self._lecture.pages:
            self.before_turning(then)
        elif is_own or self.path:
            self.before_leaving(replace_data)
        else:
            then()

    def before_turning(self, then: Callable[[], object]) -> None:
        """For anything that takes a lecture's draft off the screen."""
        if not (self._has_new_data and (draft := self._lecture.draft)):
            then()
            return
        answers: Answers = [
            (msg("Add it"), partial(self._lecture.add, draft)),
            (msg("Leave it out"), then),
            (msg("Cancel"), self._lecture.changed.emit),
        ]
        ask(self._window, msg("The data on show is in no scene of the lecture."), answers)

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

    def open_lesson(self, lesson: Lesson) -> None:
        """It gets no path, so that Save never writes over it."""
        self.before_leaving(lambda: self._show(None, lesson.pages()))

    def _show(self, path: Path | None, pages: list[Page]) -> None:
        self._lecture.load([])
        self._editor.open(pages[0], may_wait=True)
        # Undo must not carry the last file's scene into this one.
        self._editor.forget_history()
        self.adopt(path, pages, 0)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if scene := self._editor.scene:
            suggested = self.path or Path(
                ("lecture" if self._lecture.pages else scene.algorithm_id) + SUFFIX
            )
            ask_for_file(
                self._window,
                msg("Chalkstep scenes"),
                [SUFFIX],
                partial(self.save_to, then=then),
                suggested,
            )

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        lecture = self._lecture
        if (draft := lecture.draft) is None:
            self._write(path, then)
            return

        def after(keep: Callable[[], object]) -> Callable[[], None]:
            def write() -> None:
                keep()
                self._write(path, then)

            return write

        answers: Answers = [
            (msg("Add it"), after(partial(lecture.add, draft))),
            (msg("Update scene {n}", n=lecture.chosen + 1), after(partial(lecture.update, draft))),
            (msg("Leave it out"), after(lambda: None)),
            (msg("Cancel"), None),
        ]
        ask(self._window, msg("The scene on show is not in the lecture as it stands."), answers)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        from visualiser.scenes import chalk

        try:
            chalk.write(path, pages := self._lecture.pages or self.pages)
        except InputError as error:
            self._editor.noted.emit(error.message)
            return
        self.path, self._safe = path, list(pages)
        settings.add_recent_file(path)
        self.changed.emit()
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

    def _recover(self, copy: Abandoned) -> None:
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
