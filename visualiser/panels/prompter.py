"""For the teacher's eyes: a page's title and notes, and the step that the clicker shows next."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from algorithms.core.messages import authored, msg
from visualiser.figures.figure import Figure, Grid, Plot, Prose
from visualiser.figures.marks import Label
from visualiser.lecture import Lecture, name_of
from visualiser.panels.canvas import Canvas
from visualiser.panels.focus import Focus
from visualiser.panels.widgets import column, label, space
from visualiser.playback.player import Player
from visualiser.scenes.scene import MAX_NOTES, MAX_TITLE
from visualiser.theme import Skin
from visualiser.views.shared.view import Moment
from visualiser.views.stage import stage_of

WIDTH = 380
# The next step is drawn only once this one has stood still, so that it never slows a step.
REST_MS = 120


class Prompter(QFrame):
    def __init__(self, skin: Skin, lecture: Lecture, player: Player) -> None:
        super().__init__()
        self.setObjectName("prompter")
        self._skin, self._lecture, self._player = skin, lecture, player
        self.title = QLineEdit(maxLength=MAX_TITLE, placeholderText=str(msg("Title")))
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setPlaceholderText(str(msg("Notes. The class doesn't see them.")))
        self.title.setAccessibleName(str(msg("Title")))
        self.notes.setAccessibleName(str(msg("Notes")))
        self.title.textEdited.connect(lambda text: lecture.edit(title=text))
        self.title.returnPressed.connect(lambda: self.window().setFocus())
        self.notes.textChanged.connect(self._noted)
        self.coming = Canvas(skin, Focus(self))
        self._layout = column(self.title, self.notes, label(msg("Next"), "heading"), self.coming)
        self._layout.setStretchFactor(self.notes, 4)
        self._layout.setStretchFactor(self.coming, 5)
        self.setLayout(self._layout)
        self._timer = QTimer(self, singleShot=True, interval=REST_MS)
        self._timer.timeout.connect(self.finish)
        lecture.changed.connect(self._show_page)
        player.moved.connect(self._moved)
        skin.whenever(self._restyle, self)
        self._show_page()

    def _restyle(self) -> None:
        self.setFixedWidth(self._skin.theme.px(WIDTH))
        space(self._layout, self._skin, 8, (16, 14, 16, 8))

    def showEvent(self, event: QShowEvent) -> None:
        self._moved()

    def finish(self) -> None:
        self._timer.stop()
        if self.isVisible():
            self.coming.show_figure(self._what_comes())

    def _moved(self) -> None:
        if self.isVisible():
            self._timer.start()
            # While another scene is on show, they would seem to be that one's.
            for box in (self.title, self.notes):
                box.setEnabled(self._lecture.page is not None)

    def _show_page(self) -> None:
        pages = self._lecture.pages
        for box in (self.title, self.notes):
            box.setVisible(bool(pages))
        if pages:
            page = pages[self._lecture.chosen]
            title, notes = (str(authored(own)) for own in (page.title, page.notes))
            if title != self.title.text():
                self.title.setText(title)
            if notes != self.notes.toPlainText():
                self.notes.blockSignals(True)
                self.notes.setPlainText(notes)
                self.notes.blockSignals(False)
        self._moved()

    def _noted(self) -> None:
        if len(text := self.notes.toPlainText()) > MAX_NOTES:
            self.notes.undo()
        else:
            self._lecture.edit(notes=text)

    def _what_comes(self) -> Figure:
        lecture, take, position = self._lecture, self._player.take, self._lecture.coming()
        if take is None or position is None:
            if not lecture.has_next:
                return Prose([msg("This is the end.")])
            title = msg("Scene {n}", n=lecture.chosen + 2)
            return Prose([name_of(lecture.pages[lecture.chosen + 1])], title=title)
        words = Prose([position.step.text], title=position.step.title)
        stage = stage_of(Moment(take.scene, take.table, position, lambda key, work: None))
        if not isinstance(stage, Plot):
            return words
        marks = [own for own in stage.marks if not isinstance(own, Label)]
        bare = replace(stage, marks=marks, has_legend=False, has_axes=False, title=None)
        return Grid([bare, words], heights=(1.2, 1))
