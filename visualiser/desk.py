"""All of a window's panels, and which of them are on show. It holds no work, so can be remade."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from visualiser.actions import EDITING, PRESENTING, STEPPING, TEACHING
from visualiser.authoring import Author
from visualiser.choosing import Chooser
from visualiser.files import Files
from visualiser.panels.gallery import Gallery
from visualiser.panels.note import Note
from visualiser.panels.prompter import Prompter
from visualiser.panels.strip import Strip
from visualiser.panels.top_bar import TopBar
from visualiser.panels.widgets import column, row
from visualiser.playback.errands import Errands
from visualiser.speaking import NO_FONT, can_draw
from visualiser.theme import Skin
from visualiser.workspace import Mode, Session, Workspace

NEEDS_A_RUN = (
    *(own.name for own in (*STEPPING, *EDITING, *PRESENTING, *TEACHING)),
    *("save", "save_as", "export", "copy"),
)
# In scenes. A lesson's band leads from one to the next, so it needs no strip.
SHORT_LESSON = 3
NAMES_CHECKED = 50


class Desk(QWidget):
    def __init__(
        self,
        skin: Skin,
        session: Session,
        errands: Errands,
        chooser: Chooser,
        files: Files,
        author: Author,
    ) -> None:
        super().__init__()
        self.setObjectName("page")
        self._session = session
        editor, player, lecture = session.editor, session.player, session.lecture
        actions = session.actions
        self.top_bar = TopBar(skin, actions, editor, chooser, files)
        self.gallery = Gallery(skin, errands.background, actions)
        self.workspace = Workspace(skin, session, errands)
        self.strip = Strip(skin, lecture, author, editor, player, actions)
        self.prompter = Prompter(skin, lecture, player)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.gallery)
        self._pages.addWidget(self.workspace)
        middle = row(self._pages, self.prompter)
        self.setLayout(whole := column(self.top_bar, middle, self.strip))
        for layout in (middle, whole):
            layout.setSpacing(0)
        self.note = Note(skin, self)

        self.gallery.chosen.connect(chooser.example)
        self.gallery.lesson_chosen.connect(files.open_lesson)
        self.gallery.paint_wanted.connect(partial(chooser.blank, "classification"))
        self.workspace.sidebar.example_chosen.connect(chooser.example)
        editor.changed.connect(self.show_scene)
        for signal in (editor.noted, errands.background.failed):
            signal.connect(self.note.say)
        lecture.turned.connect(self._turned)
        for name in ("strip", "notes"):
            actions[name].toggled.connect(self._show_side_panels)
        self.turn_to(self.gallery)

    @property
    def is_on_run(self) -> bool:
        return self._pages.currentWidget() is self.workspace

    def arrange(self, mode: Mode) -> None:
        self.top_bar.setVisible(mode == "desk")
        self.workspace.arrange(mode)
        self._show_side_panels()

    def turn_to(self, page: QWidget) -> None:
        """The gallery or the workspace."""
        self._pages.setCurrentWidget(page)
        for name in NEEDS_A_RUN:
            self._session.actions[name].setEnabled(page is self.workspace)
        self.top_bar.present(None)
        self.workspace.transport.present()
        self._show_side_panels()
        self.window().setFocus()

    def show_scene(self) -> None:
        if not self.is_on_run:
            self.turn_to(self.workspace)
        editor, actions = self._session.editor, self._session.actions
        self.top_bar.present(editor.take)
        self.workspace.present_settings(editor.take)
        actions["undo"].setEnabled(bool(editor.past))
        actions["redo"].setEnabled(bool(editor.future))
        if editor.take and not can_draw("".join(editor.take.run.data.features[:NAMES_CHECKED])):
            self.note.say(NO_FONT)

    def finish(self) -> None:
        if self.gallery.isVisible():
            self.gallery.finish()
        self.workspace.finish()
        self.prompter.finish()

    def _show_side_panels(self) -> None:
        is_desk, actions = self.is_on_run and self.workspace.mode == "desk", self._session.actions
        self.strip.setVisible(is_desk and actions["strip"].isChecked())
        self.prompter.setVisible(is_desk and actions["notes"].isChecked())

    def _turned(self) -> None:
        pages = self._session.lecture.pages
        if len(pages) > SHORT_LESSON or not all(own.poll for own in pages):
            self._session.actions["strip"].setChecked(True)
