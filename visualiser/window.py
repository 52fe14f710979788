"""The window. It wires the parts together, and is what `visualiser.show` returns."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
)

from algorithms.core.messages import InputError, msg
from algorithms.core.run import Run
from visualiser import settings
from visualiser.actions import (
    connect,
    make_actions,
    put_into_words,
)
from visualiser.authoring import Author
from visualiser.choosing import Chooser
from visualiser.classroom import Classroom
from visualiser.desk import Desk
from visualiser.editor import Editor
from visualiser.files import Files
from visualiser.lecture import Lecture
from visualiser.panels.focus import Focus
from visualiser.panels.shortcuts import ShortcutSheet
from visualiser.panels.style_sheet import dress
from visualiser.playback.background import Background
from visualiser.playback.errands import Errands
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.playback.quiz import Quiz
from visualiser.playback.recorder import Recorder, Take
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import END, START, Page
from visualiser.second_screen import SecondScreen
from visualiser.speaking import speak
from visualiser.theme import Skin, Theme, scale_for
from visualiser.workspace import Mode, Session

SMALLEST = (960, 540)


class Window(QMainWindow):
    closed = Signal()

    def __init__(
        self, theme: str, size: tuple[int, int], mode: Mode = "desk", loader: Loader | None = None
    ) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._may_close = False
        self._was_maximised = False
        self.setMinimumSize(min(size[0], SMALLEST[0]), min(size[1], SMALLEST[1]))
        self.resize(*size)
        self.skin = skin = Skin(Theme(theme, scale_for(*size, mode != "desk")), self)
        skin.whenever(lambda: dress(self, skin.theme), self)
        self.commands = actions = make_actions(self)
        self.background = Background(self)
        self.recorder, self.errands = Recorder(self.background), Errands(self.background)
        self.player = Player(self.recorder, self)
        self.editor = Editor(self.recorder, self.player, loader or Loader(), self)
        self.lecture = Lecture(self.editor, self.player, self)
        self.quiz = Quiz(self.recorder, self.player, self)
        self._session = Session(
            self.editor, self.player, self.quiz, self.lecture, Focus(self), actions
        )
        self.files = Files(self, self.editor, self.lecture)
        self.chooser = Chooser(self, self.editor, self.files, skin, self.background)
        self.author = Author(
            self, self.lecture, self.editor, self.files, lambda: self.workspace.picked_chart
        )
        self.classroom = Classroom(self, skin, self._session, self.files, self.author)
        self.second_screen = SecondScreen(skin, self._session, self.background)

        actions["dark"].setChecked(theme == "dark")
        actions["motion"].setChecked(True)
        self._build(mode)
        self._wire()

    # What a script may call.

    @property
    def run(self) -> Run:
        if self.recorder.take is None:
            raise InputError(msg("The window is on the gallery, and has no run."))
        return self.recorder.take.run

    @property
    def step_count(self) -> int:
        """The top-level steps recorded so far. After `wait()`, that is all of them."""
        return len(self.run)

    def wait(self, charts: bool = False) -> None:
        """Until the run is computed and the current step is ready to paint.

        With `charts`, also for those that are filled in the background, such as a sweep.
        """
        self.recorder.finish()
        if charts:
            self.errands.finish()
        self._desk.finish()

    def seek(self, *address: int) -> None:
        """To `run[3].inside[1]` by `seek(3, 1)`, with no animation. −1 is the last step."""
        if not address or not 0 <= address[0] < len(self.run):
            self.recorder.finish()
        self.player.pause()
        self.player.jump(Position.exactly(self.run, address))

    def set_parameter(self, name: str, value: object) -> None:
        """As its slider does. A value that is refused becomes a note in the window."""
        self.run.algorithm.parameter(name.partition(".")[0])
        self.editor.set_parameter(name, value)

    def open_file(self, path: Path) -> None:
        self.chooser.open_file(path)

    def speak(self, language: str) -> None:
        """Only the panels are made anew, so the scene, the step and the undo history all stay."""
        old, was_mirrored = self._desk, self.second_screen.audience is not None
        self.second_screen.close()
        refusal = speak(language)
        put_into_words(self.commands)
        self._build(old.workspace.mode)
        self.gallery.turn_to(old.gallery.page)
        if old.is_on_run:
            self._desk.show_scene()
        self.workspace.follow(old.workspace)
        if was_mirrored:
            self.second_screen.open(self.workspace)
        self.note.say(refusal)

    def present(self, on: bool, only_here: bool = False) -> None:
        """The projector: full screen, with large text and no side panels.

        If there is a second screen, that is the class's, and this window keeps its controls.
        """
        if only_here or not on:
            self.second_screen.close()
        if on == (self.workspace.mode != "desk"):
            return
        if on and not only_here and self.second_screen.open(self.workspace):
            return
        self._desk.arrange("projector" if on else "desk")
        self._fit()
        if on:
            self._was_maximised = self.isMaximized()
            self.showFullScreen()
        elif self._was_maximised:
            self.showMaximized()
        else:
            self.showNormal()
        self.setFocus()

    def show_only(self, take: Take, position: Position, page: Page | None = None) -> None:
        """One step of a run that is recorded elsewhere, for an export."""
        self._desk.turn_to(self.workspace)
        self.player.take, self.player.position = take, position
        self.workspace.present_settings(take)
        self.lecture.show_only(page)
        self.workspace.arrange(self.workspace.mode)

    # Wiring.

    def _build(self, mode: Mode) -> None:
        self._desk = desk = Desk(
            self.skin, self._session, self.errands, self.chooser, self.files, self.author
        )
        self.setCentralWidget(desk)
        self.top_bar, self.gallery, self.workspace = desk.top_bar, desk.gallery, desk.workspace
        self.strip, self.prompter, self.note = desk.strip, desk.prompter, desk.note
        self.top_bar.language_chosen.connect(self._choose_language)
        for caption in self.workspace.captions:
            caption.term_clicked.connect(self.classroom.show_term)
        self.recorder.grew.connect(self.workspace.transport.timeline.update)
        desk.arrange(mode)
        self._fit()
        self._show_title()
        self.setFocus()

    def _wire(self) -> None:
        player, editor, actions = self.player, self.editor, self.commands
        connect(
            actions,
            {
                "previous": partial(player.step, -1),
                "into": player.step_into,
                "out": player.step_out,
                "start": partial(player.stop_at, START),
                "end": partial(player.stop_at, END),
                "first_here": partial(player.to_edge, -1),
                "last_here": partial(player.to_edge, 1),
                "faster": partial(player.change_speed, 1),
                "slower": partial(player.change_speed, -1),
                "open": self.chooser.ask_to_open,
                "paste": self.chooser.paste,
                "save": self.files.save,
                "save_as": self.files.save_as,
                "undo": editor.undo,
                "redo": editor.redo,
                "dice": self.chooser.new_seed,
                "prepare": self.chooser.prepare,
                "present": lambda: self.present(not self._is_presenting),
                "present_here": lambda: self.present(True, only_here=True),
                "escape": self._escape,
                "swap": lambda: self.workspace.next_chart(),
                "enlarge": lambda: self.workspace.toggle_enlarged(),
                "working": lambda: self.workspace.toggle_working(),
                "gallery": self._toggle_gallery,
                "glossary": lambda: self.classroom.show_term(
                    next(iter(self.workspace.caption.terms), None)
                ),
                "dark": self._switch_theme,
                "motion": lambda: settings.switch("motion", actions["motion"].isChecked()),
                "keys": lambda: ShortcutSheet(self.skin, self).open(),
                "quit": self.close,
            },
        )
        self.files.changed.connect(self._show_title)
        self._session.focus.pointed.connect(lambda *where: self.workspace.take_guess(*where))
        self.chooser.painting_began.connect(partial(actions["paint"].setChecked, True))

    @property
    def _is_presenting(self) -> bool:
        return self.workspace.mode != "desk" or self.second_screen.audience is not None

    def _toggle_gallery(self) -> None:
        if self._desk.is_on_run:
            self.player.pause()
            self.present(False)
            if self.lecture.poll:
                self.gallery.turn_to(1)
            self._desk.turn_to(self.gallery)
        elif self.editor.scene:
            self._desk.show_scene()

    def _show_title(self) -> None:
        scene, path = self.editor.scene, self.files.path
        name = path.name if path else scene and str(scene.algorithm.title)
        # Qt reads [*] as the place of its mark for unsaved work, and a pair of them as plain text.
        self.setWindowTitle(
            f"{name.replace('[*]', '[*][*]')} [*]– Chalkstep" if name else "Chalkstep[*]"
        )
        self.setWindowModified(self.files.is_unsaved)

    def _escape(self) -> None:
        focus = self.workspace.focus
        self.note.say(None)
        if isinstance(box := self.focusWidget(), QLineEdit | QPlainTextEdit):
            if isinstance(box, QLineEdit):
                box.setModified(False)
            self.setFocus()
            self.workspace.present_settings(self.recorder.take)
        elif self._is_presenting:
            self.present(False)
        elif focus.source_row is not None or focus.probe is not None:
            focus.ask()
        else:
            self.commands["paint"].setChecked(False)

    def _switch_theme(self) -> None:
        is_dark = self.commands["dark"].isChecked()
        settings.switch("dark", is_dark)
        self.skin.wear(Theme("dark" if is_dark else "light", self.skin.theme.scale))

    def _fit(self) -> None:
        if self.workspace.mode == "slide":
            return
        scale = scale_for(self.width(), self.height(), self.workspace.mode != "desk")
        self.skin.wear(Theme(self.skin.theme.name, scale))
        self.note.place()

    def _choose_language(self, language: str) -> None:
        settings.choose_language(language)
        self.speak(language)

    # Qt's events.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            self.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.is_unsaved and not self._may_close:
            event.ignore()
            self.files.before_leaving(self.close_without_asking)
            return
        self.second_screen.close()
        self.player.pause()
        self.recorder.thaw()
        self.errands.forget()
        self.background.close()
        self.files.close()
        self.closed.emit()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()
