"""The window. It wires the parts together, and is what `visualiser.show` returns."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QStackedWidget, QWidget

from algorithms.core.messages import InputError, msg
from algorithms.core.run import Run
from visualiser import settings
from visualiser.actions import EDITING, PRESENTING, STEPPING, connect, make_actions
from visualiser.choosing import Chooser
from visualiser.editor import Editor
from visualiser.files import SUFFIX, Files
from visualiser.panels.asking import ask_for_file
from visualiser.panels.gallery import Gallery
from visualiser.panels.note import Note
from visualiser.panels.shortcuts import ShortcutSheet
from visualiser.panels.style_sheet import palette, style_sheet
from visualiser.panels.top_bar import TopBar
from visualiser.panels.widgets import column
from visualiser.playback.background import Background
from visualiser.playback.errands import Errands
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.playback.recorder import Recorder, Take
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import END, START
from visualiser.theme import Skin, Theme, scale_for
from visualiser.workspace import Mode, Workspace

SMALLEST = (960, 540)
NEEDS_A_RUN = (
    *(own.name for own in (*STEPPING, *EDITING, *PRESENTING)),
    "save",
    "save_as",
    "export",
)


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
        skin.whenever(self._restyle, self)
        self.commands = actions = make_actions(self)
        self.background = Background(self)
        self.recorder, self.errands = Recorder(self.background), Errands(self.background)
        self.player = Player(self.recorder, self)
        self.editor = Editor(self.recorder, self.player, loader or Loader(), self)
        self.files = Files(self, self.editor)
        self.chooser = Chooser(self, self.editor, self.files, skin, self.background)

        self.top_bar = TopBar(skin, actions, self.chooser, self._fill_file_menu)
        self.gallery = Gallery(skin, self.background, actions)
        self.workspace = Workspace(skin, self.editor, self.player, self.errands, actions)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.gallery)
        self._pages.addWidget(self.workspace)
        page = QWidget()
        page.setObjectName("page")
        page.setLayout(layout := column(self.top_bar, self._pages))
        layout.setSpacing(0)
        self.setCentralWidget(page)
        self.note = Note(skin, page)

        actions["dark"].setChecked(theme == "dark")
        actions["motion"].setChecked(True)
        self._wire()
        self._show_page(self.gallery)
        self._arrange(mode)
        self.setFocus()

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
        if self.gallery.isVisible():
            self.gallery.finish()
        self.workspace.finish()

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

    # Wiring.

    def _wire(self) -> None:
        player, editor, workspace, actions = self.player, self.editor, self.workspace, self.commands
        connect(
            actions,
            {
                "play": player.toggle,
                "next": partial(player.step, 1),
                "previous": partial(player.step, -1),
                "next_key": partial(player.to_key_moment, 1),
                "previous_key": partial(player.to_key_moment, -1),
                "into": player.step_into,
                "out": player.step_out,
                "start": partial(player.stop_at, START),
                "end": partial(player.stop_at, END),
                "first_here": partial(player.to_edge, -1),
                "last_here": partial(player.to_edge, 1),
                "faster": partial(player.change_speed, 1),
                "slower": partial(player.change_speed, -1),
                "open": self._ask_to_open,
                "paste": self._paste,
                "save": self.files.save,
                "save_as": self.files.save_as,
                "undo": editor.undo,
                "redo": editor.redo,
                "dice": self.chooser.new_seed,
                "prepare": self.chooser.prepare,
                "present": lambda: self.present(workspace.mode == "desk"),
                "escape": self._escape,
                "swap": workspace.upper_pane.pick_next,
                "enlarge": workspace.toggle_enlarged,
                "working": workspace.toggle_working,
                "gallery": self._toggle_gallery,
                "dark": self._switch_theme,
                "motion": lambda: settings.switch("motion", actions["motion"].isChecked()),
                "keys": lambda: ShortcutSheet(self.skin, self).open(),
                "quit": self.close,
            },
        )
        actions["motion"].toggled.connect(partial(setattr, workspace, "has_motion"))
        editor.changed.connect(self._scene_changed)
        editor.noted.connect(self.note.say)
        self.background.failed.connect(self.note.say)
        self.recorder.grew.connect(workspace.transport.timeline.update)
        self.files.changed.connect(self._show_title)
        self.gallery.chosen.connect(self.chooser.example)
        self.gallery.paint_wanted.connect(partial(self.chooser.blank, "classification"))
        workspace.sidebar.example_chosen.connect(self.chooser.example)
        self.chooser.painting_began.connect(partial(actions["paint"].setChecked, True))

    def _scene_changed(self) -> None:
        if self._pages.currentWidget() is not self.workspace:
            self._show_page(self.workspace)
        self.top_bar.present(self.recorder.take)
        self.workspace.present_settings(self.recorder.take)
        self.commands["undo"].setEnabled(bool(self.editor.past))
        self.commands["redo"].setEnabled(bool(self.editor.future))

    def show_only(self, take: Take, position: Position) -> None:
        """One step of a run that is recorded elsewhere, for an export."""
        self._show_page(self.workspace)
        self.player.take, self.player.position = take, position
        self.workspace.present_settings(take)
        self.workspace.arrange(self.workspace.mode)

    def _show_page(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        for name in NEEDS_A_RUN:
            self.commands[name].setEnabled(page is self.workspace)
        self.top_bar.present(None)
        self.workspace.transport.present()
        self._show_title()
        self.setFocus()

    def _toggle_gallery(self) -> None:
        if self._pages.currentWidget() is self.workspace:
            self.player.pause()
            self.present(False)
            self._show_page(self.gallery)
        elif self.editor.scene:
            self._scene_changed()

    def _show_title(self) -> None:
        scene, path = self.editor.scene, self.files.path
        name = path.name if path else scene and str(scene.algorithm.title)
        # Qt reads [*] as the place of its mark for unsaved work, and a pair of them as plain text.
        self.setWindowTitle(
            f"{name.replace('[*]', '[*][*]')} [*]– Chalkstep" if name else "Chalkstep[*]"
        )
        self.setWindowModified(self.files.is_unsaved)

    def present(self, on: bool) -> None:
        """The projector: full screen, with large text and no side panels."""
        if on == (self.workspace.mode != "desk"):
            return
        self._arrange("projector" if on else "desk")
        if on:
            self._was_maximised = self.isMaximized()
            self.showFullScreen()
        elif self._was_maximised:
            self.showMaximized()
        else:
            self.showNormal()
        self.setFocus()

    def _arrange(self, mode: Mode) -> None:
        self.top_bar.setVisible(mode == "desk")
        self.workspace.arrange(mode)
        self._fit()

    def _escape(self) -> None:
        focus = self.workspace.focus
        self.note.say(None)
        if isinstance(box := self.focusWidget(), QLineEdit):
            box.setModified(False)
            self.setFocus()
            self.workspace.present_settings(self.recorder.take)
        elif self.workspace.mode != "desk":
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

    def _restyle(self) -> None:
        self.setFont(self.skin.theme.font("body"))
        self.setPalette(palette(self.skin.theme))
        self.setStyleSheet(style_sheet(self.skin.theme))

    # Files.

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.files.open(path)
        else:
            self.chooser.table(path)

    def _ask_to_open(self) -> None:
        from visualiser.data.reading import SUFFIXES

        ask_for_file(self, msg("Tables and scenes"), [SUFFIX, *SUFFIXES], self.open_file)

    def _paste(self) -> None:
        held = QApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in held.urls() if url.isLocalFile()] if held else []
        if files:
            self.open_file(Path(files[0]))
        elif held and held.text().strip():
            self.chooser.table(held.text())
        else:
            self.note.say(
                msg("There is no table to paste. Copy some cells in a spreadsheet first.")
            )

    def _fill_file_menu(self, menu: QMenu) -> None:
        menu.addAction(self.commands["open"])
        self.files.fill_menus(menu, self.open_file)
        menu.addActions([self.commands[name] for name in ("save", "save_as", "export")])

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
        self.player.pause()
        self.recorder.thaw()
        self.errands.forget()
        self.background.close()
        self.files.close()
        self.closed.emit()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()
