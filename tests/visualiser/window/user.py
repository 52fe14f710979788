"""Someone at the window. Their keys and clicks enter Qt where a keyboard's and a mouse's do."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
)

from algorithms import catalogue
from algorithms.tracing import read_call
from visualiser.scenes.scene import Own, Scene

ROOT = Path(__file__).resolve().parents[3]
ALGORITHMS = list(catalogue.MODULES)
# Those whose stage is a plane of points, not a table of categories.
PLOTTED = [
    own.id for own in catalogue.everything() if not (own.takes({}).categories or own.takes({}).text)
]
# Items with names are a table too.
OPEN_ON_A_PLOT = [own for own in PLOTTED if not catalogue.find(own).takes({}).names]
# Their last step shows no rows, though the one before it does.
END_ON_A_CHART = ["grid-search"]
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 20_000


def example(algorithm_id, number=0):
    algorithm = catalogue.find(algorithm_id)
    return Scene.of_example(algorithm, algorithm.examples[number])


def scene_of(algorithm_id, X, y=None, **options):
    _, table, preparation, seed, parameters = read_call(algorithm_id, X, y, options)
    return Scene(algorithm_id, Own("Test data", table), preparation, parameters, seed)


def two_groups(rows=20, features=2):
    """Far apart along every feature."""
    classes = np.arange(rows) % 2
    return np.random.default_rng(0).normal(size=(rows, features)) + 7 * classes[:, None], classes


def without_display(**names):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in hidden} | names


def python(*arguments, env=None):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**(env or os.environ), "PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).view(np.uint32).reshape(image.height(), image.width())


def place(frame, x, y):
    return QPointF(frame.x(float(x)), frame.y(float(y)))


def within(frame, across, down):
    return QPointF(frame.left + across * frame.width, frame.top + down * frame.height)


class User:
    def __init__(self, window, qtbot):
        self.window, self.workspace, self._qtbot = window, window.workspace, qtbot
        self.stage = window.workspace.stage.canvas

    # What they see.

    @property
    def address(self):
        return self.window.player.position.address

    @property
    def scene(self):
        return self.window.editor.scene

    @property
    def parameters(self):
        """Of the run that is on show."""
        return self.window.player.take.run.parameters

    @property
    def data(self):
        return self.window.player.take.run.data

    @property
    def is_at_end(self):
        return self.address == (self.window.step_count - 1,)

    @property
    def note(self):
        return self.window.note.text if self.window.note.isVisible() else ""

    @property
    def frame(self):
        return self.stage.picture.frames[0]

    def sees(self, widget=None):
        return pixels((widget or self.window).grab().toImage())

    def point(self, row):
        plane = self.workspace.moment.plane
        return place(self.frame, plane.xs[row], plane.ys[row])

    def lone_row(self):
        """One that can be pointed at without touching another, or a handle."""
        plane, picture = self.workspace.moment.plane, self.stage.picture
        spots = self.frame.x(plane.xs) + 1j * self.frame.y(plane.ys)
        gaps = np.sort(np.abs(spots[:, None] - spots), axis=1)[: self.data.train_rows, 1]
        return next(
            int(row)
            for row in np.argsort(-gaps)
            if not picture.handle_at(spots[row].real, spots[row].imag, 15)
        )

    def empty_place(self):
        picture, shares = self.stage.picture, np.linspace(0.3, 0.9, 9)
        return next(
            at
            for at in (within(self.frame, across, down) for across in shares for down in shares)
            if picture.row_at(at.x(), at.y(), 25) is None
            and not picture.handle_at(at.x(), at.y(), 15)
        )

    def control(self, name):
        desk = self.workspace.mode == "desk"
        control = (self.workspace.sidebar if desk else self.workspace.header).parameters.controls[
            name
        ]
        self.workspace.sidebar.settings.ensureWidgetVisible(control)
        return control

    def showing(self, kind):
        return [own for own in self.window.findChildren(kind) if own.isVisible()]

    # Time.

    def settle(self, charts=False):
        QApplication.processEvents()
        self.window.wait(charts)
        QApplication.processEvents()
        return self

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def go(self, *address):
        self.window.seek(*address)
        return self.settle()

    # The keyboard.

    def keys(self, *names):
        for name in names:
            target = QApplication.activeModalWidget() or self.window
            if QApplication.activeWindow() is not target:
                # There is no window manager to hand the focus back when a dialog closes.
                target.activateWindow()
                QApplication.processEvents()
            chord = QKeySequence(name)[0]
            QTest.keyClick(target.windowHandle(), chord.key(), chord.keyboardModifiers())
            QApplication.processEvents()
        return self

    def key_moment(self, name):
        """Sends the key, and watches the rush until it has landed on a key moment."""
        before = self.address
        self.keys(name)
        self.until(lambda: self.address != before and self.window.player.position.is_key)

    def type(self, box, text):
        self.click(box)
        box.selectAll()
        QTest.keyClicks(box, text)
        return self.keys("Return").settle()

    # The mouse. A place on a canvas is in the picture's pixels.

    def _aim(self, widget, at):
        top = widget.window()
        at = widget.rect().center() if at is None else QPointF(at).toPoint()
        return top.windowHandle(), widget.mapTo(top, at)

    def move(self, widget, at=None):
        QTest.mouseMove(*self._aim(widget, at))
        QApplication.processEvents()
        return self

    def press(self, widget, at=None):
        assert widget.isVisible()
        self.move(widget, at)
        handle, at = self._aim(widget, at)
        QTest.mousePress(handle, LEFT, PLAIN, at)
        return self

    def release(self, widget, at=None):
        handle, at = self._aim(widget, at)
        QTest.mouseRelease(handle, LEFT, PLAIN, at)
        QApplication.processEvents()
        return self

    def let_go(self):
        if QApplication.mouseButtons() & LEFT:
            QTest.mouseRelease(self.window.windowHandle(), LEFT, PLAIN, QPoint(1, 1))

    def click(self, widget, at=None):
        return self.press(widget, at).release(widget, at)

    def double_click(self, widget, at):
        handle, at = self._aim(widget, at)
        QTest.mouseDClick(handle, LEFT, PLAIN, at)

    def drag(self, widget, first, *others):
        self.press(widget, first)
        for at in others:
            self.move(widget, at).settle()
        return self.release(widget, others[-1]).settle()

    def wheel(self, widget, at, notches):
        handle, at = self._aim(widget, at)
        QTest.wheelEvent(handle, QPointF(at), QPoint(0, 120 * notches))
        QApplication.processEvents()

    def push(self, text, inside=None):
        buttons = (inside or self.window).findChildren(QAbstractButton)
        [button] = [own for own in buttons if own.isVisible() and text == own.text()]
        return self.click(button).settle()

    def choose(self, button, *texts):
        """From the menu of a button, or from a menu inside it."""
        menu = button.menu()
        menu.aboutToShow.emit()
        for text in texts:
            item = next(own for own in menu.actions() if text in own.text())
            menu = item.menu()
        item.trigger()
        return self.settle()

    def chart(self, title):
        """Brings up a companion, and returns its pane."""
        for pane in (self.workspace.upper_pane, self.workspace.lower_pane):
            for companion in pane.companions:
                if str(companion.title) == title:
                    pane.pick(companion)
                    self.settle()
                    return pane
        raise LookupError(title)

    def answer(self, text):
        [box] = self.showing(QMessageBox)
        return self.push(text, box)

    def name_file(self, path):
        [dialog] = self.showing(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        return self.settle()
