"""What the random driver can do to a window. Each move says what it is before it is made."""

import csv
import io

from PySide6.QtCore import QMimeData, QModelIndex, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
)
from shiboken6 import isValid

from algorithms import catalogue
from tests.visualiser.window.user import ALGORITHMS, LEFT, User, example, place
from visualiser.actions import GROUPS, STEPPING
from visualiser.export.dialog import ExportDialog
from visualiser.panels.canvas import Canvas
from visualiser.playback.quiz import can_quiz
from visualiser.scenes.lessons import LESSONS

COMMANDS = {own.name: own for _, group in GROUPS for own in group}
# These take a tenth of a second or more, and so come up less often.
COSTLY = (
    *("open", "paste", "save", "save_as", "export", "copy", "prepare", "present", "present_here"),
    *("card", "glossary", "gallery", "dark", "keys", "about", "quit"),
)
TYPED = [
    *("0", "1", "2", "3", "7", "12", "-1", "0.5", "3/8", "1/0", "1e-12", "1e12", "1e999", "nan"),
    *(
        "",
        " ",
        "last",
        "1.2",
        "none",
        "３",
        "決定木",
        "<b>{x}</b> & %s",
        "$\\frac{$",
        "🙂",
        "w" * 300,
    ),
]
POINTING = ["Left", "Right", "Up", "Down"]
POINTING += [f"{held}+{arrow}" for held in ("Shift", "Ctrl", "Alt") for arrow in POINTING]
SIZES = [(960, 540), (1024, 768), (1280, 720), (1366, 768), (1920, 1080), (970, 1000)]


class Moves(User):
    def __init__(self, window, luck, folder, tell):
        super().__init__(window, None)
        self.luck, self.folder, self.tell = luck, folder, tell

    def choose_one(self):
        """A dialog that blocks the window has to be dealt with first."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            return self.pick_file
        if isinstance(dialog, QMessageBox):
            return self.push_button
        weights = IN_A_DIALOG if dialog else AT_A_RUN if self.workspace.isVisible() else AT_GALLERY
        if weights is AT_A_RUN and self.window.quiz.is_on:
            weights = {**weights, "answer_question": 400}
        return getattr(self, self.luck.choices(list(weights), weights.values())[0])

    # Finding things.

    @property
    def _top(self):
        return QApplication.activeModalWidget() or self.window

    def _any(self, *kinds, inside=None, fits=lambda own: True):
        found = [
            own
            for kind in kinds
            for own in (inside or self._top).findChildren(kind)
            if own.isVisible() and own.isEnabled() and not own.visibleRegion().isEmpty()
            if fits(own)
        ]
        return self._named(self.luck.choice(found)) if found else None

    def _named(self, widget):
        self.tell(f"{type(widget).__name__} {widget.accessibleName()[:40]!r}")
        return widget

    def _one_of(self, options):
        self.tell(ascii(chosen := self.luck.choice(list(options)))[:60])
        return chosen

    def _somewhere(self, widget):
        """On a canvas, that is mostly on something."""
        luck = self.luck
        at = QPointF(luck.random() * widget.width(), luck.random() * widget.height())
        if isinstance(widget, Canvas) and luck.random() < 0.7:
            picture = widget.picture
            places = [place(frame, *luck.choice(own.path)) for own, frame in picture.handles] * 2
            for own, frame in picture.clouds:
                if len(own.xs):
                    row = luck.randrange(len(own.xs))
                    places.append(place(frame, own.xs[row], own.ys[row]))
            for own in picture.hotspots:
                if len(own.edges):
                    left, top, right, bottom = map(float, luck.choice(own.edges))
                    places.append(QPointF(left + right, top + bottom) / 2)
            width, height = widget.width(), widget.height()
            places = [own for own in places if 0 < own.x() < width and 0 < own.y() < height]
            at = luck.choice(places or [at])
        self.tell(f"({at.x():.0f}, {at.y():.0f})")
        return at

    def _surface(self):
        if self._top is self.window and self.stage.isVisible() and self.luck.random() < 0.4:
            return self._named(self.stage)
        if self._top is not self.window:
            return self._any(Canvas, QAbstractSlider, QAbstractItemView)
        timeline, caption = self.workspace.transport.timeline, self.workspace.caption
        return self._any(Canvas, QAbstractSlider, type(timeline), type(caption))

    # The keyboard.

    def _command(self, names):
        name = self._one_of(names)
        if keys := COMMANDS[name].keys:
            if self.luck.random() < 0.8:
                self.window.setFocus()
            self.keys(self.luck.choice(keys))
        else:
            self.window.commands[name].trigger()

    def step(self):
        self._command(own.name for own in STEPPING)

    def command(self):
        self._command(own for own in COMMANDS if own not in COSTLY)

    def costly_command(self):
        self._command(COSTLY[: None if self.luck.random() < 0.1 else -1])

    def other_key(self):
        self.keys(self._one_of(["Tab", "Tab", "Shift+Tab", "Return", "Down", "Up", "1", "2", "4"]))

    def fill_box(self):
        if box := self._any(QLineEdit, QPlainTextEdit, fits=lambda own: not own.isReadOnly()):
            self.keys("Shift")
            box.setFocus()
            box.selectAll()
            # As an input method does. QTest can type only ASCII.
            typing = QInputMethodEvent()
            typing.setCommitString(self._one_of(TYPED))
            QApplication.sendEvent(box, typing)
            self.keys(self._one_of(["Return", "Return", "Tab", "Esc", "Shift"]))

    def point_by_keys(self):
        if canvas := self._any(Canvas, fits=lambda own: own.focusPolicy() != Qt.NoFocus):
            canvas.setFocus()
            self.keys("Return")
            for _ in range(3):
                self.keys(self._one_of([*POINTING, *["Return", "+", "-", "Space", "Esc"] * 2]))

    # The mouse.

    def push_button(self, inside=None):
        if button := self._any(QAbstractButton, inside=inside, fits=lambda own: not _menu(own)):
            self._click_if_still_there(button)

    def _click_if_still_there(self, button):
        """An export may end, and take its buttons away, while the pointer is on its way."""
        self.move(button)
        if isValid(button) and button.isVisible():
            handle, at = self._aim(button, None)
            QTest.mouseClick(handle, LEFT, Qt.KeyboardModifier.NoModifier, at)
            QApplication.processEvents()

    def pick_from_menu(self, button=None):
        if not (button := button or self._any(QPushButton, fits=_menu)) or not button.isVisible():
            return
        # A click on the button would not return until the menu had closed.
        menu = button.menu()
        while menu:
            # The button may be off the screen, where nobody could click it.
            menu.popup(button.screen().geometry().center())
            QApplication.processEvents()
            items = [own for own in menu.actions() if own.isEnabled() and not own.isSeparator()]
            items = [own for own in items if own is not self.window.commands["quit"]]
            if not items:
                break
            self.tell(repr((item := self.luck.choice(items)).text()))
            inner = [own for own in menu.findChildren(QMenu) if own.menuAction() is item]
            if not inner:
                menu.setActiveAction(item)
                QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = inner[0] if inner else None
        while popup := QApplication.activePopupWidget():
            popup.close()

    def hover(self):
        if widget := self._surface():
            self.move(widget, self._somewhere(widget))

    def click_on(self):
        if widget := self._surface():
            self.click(widget, self._somewhere(widget))

    def click_twice(self):
        if widget := self._surface():
            self.double_click(widget, self._somewhere(widget))

    def turn_wheel(self):
        if widget := self._surface():
            self.wheel(widget, self._somewhere(widget), self._one_of([-30, -3, -1, 1, 3, 30]))

    def drag_on(self):
        """Sometimes out of the widget, and sometimes with a key pressed on the way."""
        if not (widget := self._surface()):
            return
        # The widget may be gone before the button is let go.
        handle, first = self._aim(widget, at := self._somewhere(widget))
        reach = self.luck.choice([1, 1, 1, 3])
        way = [
            first + ((self._somewhere(widget) - at) * reach).toPoint()
            for _ in range(self.luck.choice([1, 1, 2]))
        ]
        self.press(widget, at)
        for point in way:
            QTest.mouseMove(handle, point)
            QApplication.processEvents()
            if self._top is self.window and self.luck.random() < 0.25:
                self.command()
            if not isValid(handle):
                return
        QTest.mouseRelease(handle, LEFT, Qt.KeyboardModifier.NoModifier, way[-1])

    # What chance alone would seldom reach.

    def change_topic(self):
        self.pick_from_menu(self.window.top_bar.algorithm_button)

    def change_data(self):
        self.pick_from_menu(self.window.top_bar.data_button)

    def compare(self):
        self.pick_from_menu(self.window.top_bar.compare_button)

    def paint(self):
        self.window.commands["paint"].setChecked(True)
        QApplication.processEvents()
        self.push_button(self.workspace.stage.brushes)

    def open_example(self):
        algorithm = catalogue.find(self._one_of(ALGORITHMS))
        number = self._one_of(range(len(algorithm.examples)))
        self.workspace.sidebar.example_chosen.emit(example(algorithm.id, number))

    def start_quiz(self):
        if not can_quiz(self.window.run):
            quizzed = self._one_of(own.id for own in catalogue.everything() if own.quiz)
            self.workspace.sidebar.example_chosen.emit(example(quizzed))
        if self._top is self.window:
            self._command(["quiz"])

    def answer_question(self):
        if self.window.quiz.is_asking and self.stage.isVisible():
            self.click(self.stage, self._somewhere(self.stage))
        self.push_button(self.workspace.band)

    def open_lesson(self):
        self.window.gallery.lesson_chosen.emit(LESSONS[self._one_of(LESSONS)])

    def edit_lecture(self):
        strip = self.window.strip
        count, kind = strip.list.count(), self._one_of(["turn", "turn", "drag", "menu", "button"])
        if kind == "button" or not strip.list.isVisible():
            self.push_button(strip)
        elif kind == "menu":
            self.pick_from_menu(strip.more)
        elif kind == "turn":
            self.click(strip.list, self._somewhere(strip.list))
        else:
            # The offscreen platform has no drag and drop. This is how one ends.
            old, new = self._one_of(range(count)), self._one_of(range(count + 1))
            strip.list.model().moveRow(QModelIndex(), old, QModelIndex(), new)

    def change_language(self):
        self.window.top_bar.language_chosen.emit(self._one_of(["en", "ja"]))

    def resize(self):
        self.window.resize(*self._one_of(SIZES))

    def unplug(self):
        """The offscreen platform can't lose a screen, so this is only Qt's news of it."""
        if audience := self.window.second_screen.audience:
            QApplication.instance().screenRemoved.emit(audience.screen())

    def use_side_window(self):
        """One that doesn't block: an export's bar, a glossary or the class's screen."""
        if shown := [own for own in self.window.findChildren(QDialog) if own.isVisible()]:
            self.push_button(self._named(self.luck.choice(shown)))
        elif (audience := self.window.second_screen.audience) and self.luck.random() < 0.3:
            chord = QKeySequence(self._one_of(["PgDown", "PgUp", "Esc", "Q"]))[0]
            audience.activateWindow()
            QApplication.processEvents()
            QTest.keyClick(audience.windowHandle(), chord.key())

    # Tables and files.

    def _table(self):
        luck = self.luck
        cells = {
            "x": lambda: round(luck.gauss(0, 1), 2),
            "身長": lambda: luck.randrange(150, 190),
            "<i>big</i>": lambda: luck.random() * 1e12,
            "same": lambda: 1,
            "gaps": lambda: luck.choice(["", 1, 2.5, 4]),
            "kind": lambda: luck.choice(["a", "b & c", "猫"]),
            "y": lambda: luck.randrange(2),
        }
        names = luck.sample(list(cells), luck.randint(1, 5))
        rows = [[cells[name]() for name in names] for _ in range(luck.choice([0, 1, 3, 20, 60]))]
        self.tell(f"{len(rows)} rows of {names!a}")
        csv.writer(text := io.StringIO()).writerows([names, *rows])
        return text.getvalue()

    def _file_to_open(self):
        saved = sorted(self.folder.glob("*.chalk"))
        if saved and self.luck.random() < 0.6:
            return self.folder / self._one_of(own.name for own in saved)
        path = self.folder / self._one_of(["table.csv", "表.csv", "wrong.xlsx"])
        path.write_text(self._table(), "utf-8", newline="")
        return path

    def paste_table(self):
        QApplication.clipboard().setText(self._table())
        self._command(["paste"])

    def drop_file(self):
        held = QMimeData()
        held.setUrls([QUrl.fromLocalFile(self._file_to_open())])
        self.window.dropEvent(
            QDropEvent(QPointF(), Qt.DropAction.CopyAction, held, LEFT, Qt.NoModifier)
        )

    def pick_file(self):
        """Only ever in the driver's own folder."""
        dialog = self._top
        if self.luck.random() < 0.15:
            dialog.reject()
            return
        is_saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        names = ["a", "week 1.5", "講義", "b [*]"]
        path = self.folder / self._one_of(names) if is_saving else self._file_to_open()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def export(self):
        self._command(["export"])
        if isinstance(dialog := self._top, ExportDialog):
            self.pick_from_menu(dialog.format.button)
            dialog.frames.box.setValue(self._one_of([2, 3, 6]))
            if self.luck.random() < 0.7:
                self.agree()

    def agree(self):
        if main := self._any(QPushButton, fits=lambda own: own.objectName() == "main"):
            self.click(main)
        else:
            self.leave_dialog()

    def leave_dialog(self):
        self.keys("Esc")


def _menu(button):
    return isinstance(button, QPushButton) and button.menu() is not None


AT_A_RUN = {
    "step": 230,
    "command": 130,
    "other_key": 30,
    "fill_box": 35,
    "point_by_keys": 15,
    "hover": 90,
    "click_on": 90,
    "click_twice": 15,
    "turn_wheel": 40,
    "drag_on": 65,
    "push_button": 45,
    "pick_from_menu": 25,
    "answer_question": 40,
    "edit_lecture": 25,
    "change_topic": 12,
    "change_data": 5,
    "compare": 5,
    "paint": 6,
    "open_lesson": 4,
    "costly_command": 12,
    "export": 4,
    "paste_table": 2,
    "drop_file": 2,
    "use_side_window": 20,
    "change_language": 1,
    "resize": 2,
    "unplug": 2,
    "open_example": 10,
    "start_quiz": 4,
}
AT_GALLERY = {
    "push_button": 60,
    "other_key": 10,
    "command": 10,
    "costly_command": 6,
    "drop_file": 3,
    "pick_from_menu": 4,
    "paste_table": 3,
    "change_language": 1,
    "resize": 1,
}
IN_A_DIALOG = {
    "push_button": 15,
    "pick_from_menu": 20,
    "fill_box": 12,
    "other_key": 8,
    "click_on": 8,
    "turn_wheel": 2,
    "agree": 25,
    "leave_dialog": 10,
}
