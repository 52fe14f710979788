"""A seeded random driver of the real window.

    python -m tests.visualiser.window.monkey --seed 1 --actions 5000

It fails on an exception, a warning, a hang, growing memory or a broken invariant, and prints the
last actions. It writes only in a temporary folder. A seed fixes the choices, but runs are recorded
in the background, so a long drive may take another turn when it is repeated.
"""

import argparse
import ctypes
import faulthandler
import gc
import json
import os
import platform
import random
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from tests.visualiser.window import invariants
from tests.visualiser.window.moves import Moves
from tests.visualiser.window.user import example
from visualiser import settings, spare
from visualiser.application import application, open_window
from visualiser.panels.canvas import Canvas
from visualiser.scenes.scene import Page

CHECK_EVERY, WEIGH_EVERY = 40, 500
HANG_SECONDS = 60
# The offscreen platform says the first of itself, and QTest the second of a drag out of the window.
HARMLESS = ("This plugin does not support", "Mouse event at")


class Weight(NamedTuple):
    megabytes: int
    qt_objects: int
    python_objects: int


# How much a drive's second half may add to its first. By then the caches have mostly filled.
ALLOWED = Weight(150, 150, 40_000)


def has_grown(weights):
    """By the least at the end, which a passing peak doesn't move. Menus and pages are made when
    they are first wanted, and go with a change of language, so the first half counts at its most.
    """
    half = len(weights) // 2
    return half >= 3 and any(
        min(own[-2:]) - max(own[:half]) > allowed
        for own, allowed in zip(zip(*weights, strict=True), ALLOWED, strict=True)
    )


class Monkey:
    def __init__(self, window, seed, folder):
        self.window, self.luck, self.folder = window, random.Random(seed), folder
        self.log, self.counts = deque(maxlen=25), Counter()
        # The kinds of object that have multiplied most between the last two weighings.
        self.gained, self._kinds = [], Counter()

    def act(self):
        moves = Moves(self.window, self.luck, self.folder, lambda more: self.log[-1].append(more))
        move, scene = moves.choose_one(), self.window.editor.scene
        self.log.append([f"[{scene and scene.algorithm_id}]", move.__name__])
        self._count(move.__name__)
        # A file dialog's own questions block whoever caused them.
        answering = QTimer(interval=20)
        answering.timeout.connect(self._overwrite)
        answering.start()
        try:
            move()
        finally:
            answering.stop()
        QTest.qWait(40 if self.luck.random() < 0.04 else 0)
        _let_deleted_go()
        invariants.check_step(self.window)
        if not self.window.isVisible():
            self.window.deleteLater()
            self.window = open_window(None)

    def _count(self, move):
        window = self.window
        states = {
            "playing": window.player.is_playing,
            "recording": window.recorder.is_recording,
            "in a quiz": window.quiz.is_on,
            "in a lecture": window.lecture.pages,
            "comparing": window.editor.scene and window.editor.scene.versus,
            "projecting": window.workspace.mode != "desk",
            "on two screens": window.second_screen.audience,
            "exporting": any(hasattr(own, "written") for own in window.children()),
        }
        self.counts.update([move, *(f"while {name}" for name, is_so in states.items() if is_so)])

    def _overwrite(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox) and isinstance(box.parent(), QFileDialog):
            (box.button(QMessageBox.StandardButton.Yes) or box.buttons()[0]).click()

    def check(self, patience=0.2):
        # This ends a drag by the keyboard.
        if isinstance(canvas := self.window.focusWidget(), Canvas):
            QTest.keyRelease(canvas, Qt.Key.Key_Shift)
        invariants.check_strip(self.window)
        invariants.check_saving(self.window)
        is_judged = invariants.check_picture(self.window, patience)
        self.counts["pictures checked" if is_judged else "pictures too slow to check"] += 1

    def close_dialogs(self):
        for dialog in reversed(self.window.findChildren(QDialog)):
            dialog.reject()
        _let_deleted_go()

    def weigh(self):
        """In the same state each time, so that only what has leaked can differ."""
        self.log.append(["(back to k-means, to be weighed)"])
        self.close_dialogs()
        window, page = self.window, Page(example("kmeans"))
        window.present(False)
        window.editor.open(page)
        window.files.adopt(None, [page], 0)
        window.editor.forget_history()
        window.wait()
        QTest.qWait(20)
        _let_deleted_go()
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            # It would keep what a large run has freed, and that would pass for a leak.
            ctypes.CDLL(None).malloc_trim(0)
        tops = [own for own in QApplication.topLevelWidgets() if own.parent() is None]
        qt = sum(1 + len(own.findChildren(QObject)) for own in tops)
        kinds = Counter(type(own).__name__ for own in gc.get_objects())
        self.gained, self._kinds = (kinds - self._kinds).most_common(5), kinds
        return Weight(psutil.Process().memory_full_info().uss >> 20, qt, kinds.total())

    @property
    def last_actions(self):
        return "\n".join(" ".join(words) for words in self.log)


def _let_deleted_go():
    """A running event loop would do this."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def drive(seed, actions, folder, keeps_going):
    """Returns how many different faults it met."""
    monkey, faults, weights = Monkey(open_window(None), seed, folder), Counter(), []

    def fail(place, details):
        faults[place] += 1
        if faults[place] == 1:
            scene = monkey.window.editor.scene
            print(f"FAULT\n{monkey.last_actions}\n{scene!r:.900}\n{details}", flush=True)

    def raised(kind, error, trace):
        place = [(own.filename, own.lineno) for own in traceback.extract_tb(trace)[-1:]]
        fail(f"{kind.__name__} {place}", "".join(traceback.format_exception(error)))

    def warned(kind, context, text):
        if not text.startswith(HARMLESS):
            fail(text[:40], f"Qt: {text}\n{''.join(traceback.format_stack(limit=8))}")

    sys.excepthook = raised
    sys.unraisablehook = threading.excepthook = lambda it: raised(
        it.exc_type, it.exc_value, it.exc_traceback
    )
    qInstallMessageHandler(warned)
    warnings.simplefilter("error", RuntimeWarning)
    done, slowest = 0, (0.0, "")
    while done < actions and (keeps_going or not faults):
        done, began = done + 1, time.process_time()
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            monkey.act()
            slowest = max(slowest, (time.process_time() - began, " ".join(monkey.log[-1])))
            if done % CHECK_EVERY == 0:
                monkey.check()
            if done % WEIGH_EVERY == 0:
                weights.append(monkey.weigh())
                print(done, weights[-1], f"{time.process_time():.0f} s", monkey.gained, flush=True)
        except Exception:
            raised(*sys.exc_info())
    if has_grown(weights):
        fail("memory", "Memory has grown.")
    monkey.close_dialogs()
    monkey.window.close_without_asking()
    QApplication.clipboard().clear()
    faulthandler.cancel_dump_traceback_later()
    print(dict(sorted(monkey.counts.items())), f"Slowest: {slowest[0]:.1f} s, {slowest[1]}")
    print(f"Seed {seed}: {done} actions, {faults.total()} faults", *faults.items(), sep="\n")
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--actions", type=int, default=1000)
    parser.add_argument("--screens", type=int, default=2)
    parser.add_argument("--keep-going", action="store_true", help="report each different fault")
    asked = parser.parse_args()
    sys.stdout.reconfigure(errors="backslashreplace")
    faulthandler.enable()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey-")))
        stack.enter_context(chdir(folder))
        for module in (settings, spare):
            stack.enter_context(patch.object(module, "data_folder", lambda: folder / "home"))
        stack.enter_context(patch("secrets.randbelow", random.Random(asked.seed).randrange))
        size = {"y": 0, "width": 1366, "height": 768}
        screens = [{"name": str(own), "x": 2000 * own, **size} for own in range(asked.screens)]
        Path("screens.json").write_text(json.dumps({"screens": screens}), "utf-8")
        os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screens.json"
        # Qt's file dialog remembers its folders, and fonts are cached.
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_CACHE_HOME"] = str(folder / "home")
        application()
        return drive(asked.seed, asked.actions, folder, asked.keep_going)


if __name__ == "__main__":
    sys.exit(main())
