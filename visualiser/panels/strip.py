"""A lecture's scenes in a row, with the buttons that add, reorder and remove them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QMenu

from algorithms.core.messages import msg
from visualiser.actions import Actions
from visualiser.authoring import Author
from visualiser.editor import Editor
from visualiser.lecture import Lecture, name_of
from visualiser.panels.widgets import (
    Line,
    action_button,
    add_item,
    button,
    menu_button,
    row,
    set_menu_text,
    space,
)
from visualiser.playback.player import Player
from visualiser.theme import Skin

LONGEST_NAME = 30


class Strip(QFrame):
    def __init__(
        self,
        skin: Skin,
        lecture: Lecture,
        author: Author,
        editor: Editor,
        player: Player,
        actions: Actions,
    ) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._skin, self._lecture, self._author, self._actions = skin, lecture, author, actions
        self.list = QListWidget()
        self.list.setAccessibleName(str(msg("The lecture's scenes")))
        self.list.setFlow(QListWidget.Flow.LeftToRight)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._clicked)
        self.list.model().rowsMoved.connect(self._dragged, Qt.ConnectionType.QueuedConnection)
        self._empty = Line(skin)
        self._empty.ground = "panel"
        self._empty.say(msg("Set up a scene and add it. Its step and its chart are kept too."))
        self.update_button = button("", "small", author.update)
        self.stop = action_button(actions["stop"], msg("Stop here"), "small")
        self.stop.setCheckable(True)
        self.more = menu_button(msg("Arrange"), self._fill_menu, skin, "small")
        set_menu_text(self.more, msg("Arrange"))
        self._for_a_page = [
            self.stop,
            action_button(actions["notes"], msg("Notes"), "small"),
            self.more,
        ]
        add = action_button(actions["add_page"], msg("+ Add this scene"), "small")
        self._row = row(self.list, self._empty, self.update_button, add, *self._for_a_page)
        self.setLayout(self._row)
        for signal in (lecture.changed, editor.changed):
            signal.connect(self.present)
        player.moved.connect(self._show_stop)
        self.stop.clicked.connect(self._show_stop)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        self.setFixedHeight(self._skin.theme.px(52))
        space(self._row, self._skin, 6, (16, 3, 20, 2))
        self.present()

    def present(self) -> None:
        lecture = self._lecture
        names = [" ".join(str(name_of(page)).split()) for page in lecture.pages]
        texts = [
            f"{number}  {name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + '…'}"
            for number, name in enumerate(names, 1)
        ]
        if texts != [self.list.item(place).text() for place in range(self.list.count())]:
            self.list.clear()
            for text in texts:
                self.list.addItem(QListWidgetItem(text))
        self.list.setCurrentRow(lecture.chosen)
        self._empty.setVisible(not texts)
        for own in (self.list, *self._for_a_page):
            own.setVisible(bool(texts))
        self.update_button.setVisible(lecture.draft is not None)
        self.update_button.setText(str(msg("Update scene {n}", n=lecture.chosen + 1)))
        self.update_button.setAccessibleName(self.update_button.text())
        self._show_stop()

    def _show_stop(self) -> None:
        self.stop.setChecked(self._lecture.stop_here() is not None)

    def _clicked(self, index: QModelIndex) -> None:
        self._author.turn_to(index.row())
        # The turn may wait on a question, and then be called off.
        self.present()

    def _dragged(self, _: QModelIndex, first: int, last: int, __: QModelIndex, before: int) -> None:
        self._lecture.move(first, before - (before > first))

    def _fill_menu(self, menu: QMenu) -> None:
        lecture, chosen = self._lecture, self._lecture.chosen
        menu.addActions([self._actions["previous_page"], self._actions["next_page"]])
        menu.addSeparator()
        items: list[tuple[object, Callable[[], object], bool]] = [
            (msg("Move this scene earlier"), partial(lecture.move, chosen, chosen - 1), chosen > 0),
            (
                msg("Move this scene later"),
                partial(lecture.move, chosen, chosen + 1),
                lecture.has_next,
            ),
            (msg("Open it at this step, with this chart"), self._author.update, bool(lecture.page)),
            (
                msg("Clear its stops"),
                partial(lecture.edit, stops=()),
                bool(lecture.pages[chosen].stops),
            ),
            (msg("Remove this scene"), self._author.remove, True),
            (msg("Close the lecture"), self._author.close, True),
        ]
        for text, chose, is_possible in items:
            add_item(menu, str(text), chose).setEnabled(is_possible)
