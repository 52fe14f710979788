"""Opens a window, and runs until it is closed: from a shell, a script or a notebook."""

import os
import signal
import sys
import threading
from collections.abc import Generator
from contextlib import ExitStack
from functools import partial
from importlib import import_module

from PySide6.QtCore import QEventLoop, QTimer

from visualiser import mishaps, settings
from visualiser.display import application
from visualiser.i18n import language_in_use
from visualiser.layers.formula import typeset
from visualiser.panels.icons import icon
from visualiser.playback.background import Job
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Page
from visualiser.speaking import speak
from visualiser.window import Window

# Each glyph is read from the font when it is first used.
COMMON_SIGNS = r"x_i={\sum}\sqrt{(0.123456789-1)^2}+\frac{1}{n}\times\cdots"
# A window that nobody holds would be collected, and vanish.
_open_windows: set[Window] = set()


def open_window(
    page: Page | None,
    theme: str | None = None,
    projector: bool = False,
    may_wait: bool = False,
    language: str | None = None,
) -> Window:
    """On the gallery, or paused on a page. Bad input is refused before any window opens."""
    loader = Loader()
    if page and not may_wait:
        loader.run(page.scene)
    room = application().primaryScreen().availableGeometry()
    refusal = speak(language or settings.language() or language_in_use())
    is_dark = settings.is_on("dark", False) and not projector
    size = max(round(room.width() * 0.92), 1280), max(round(room.height() * 0.9), 680)
    is_tight = application().platformName() != "offscreen" and room.height() < size[1] + 60
    if is_tight:
        size = room.width(), room.height()
    window = Window(theme or ("dark" if is_dark else "light"), size, loader=loader)
    window.setWindowIcon(icon("app", window.skin.theme))
    window.commands["motion"].setChecked(settings.is_on("motion", True))
    if page:
        window.files.start_afresh(page, may_wait)
    window.commands["export"].triggered.connect(lambda: _ask_to_export(window))
    window.commands["copy"].triggered.connect(lambda: _copy_picture(window))
    if refusal:
        window.note.say(refusal)
    _open_windows.add(window)
    window.closed.connect(partial(_open_windows.discard, window))
    (window.showMaximized if is_tight else window.show)()
    window.present(projector and page is not None)
    window.activateWindow()
    QTimer.singleShot(250, window, partial(_warm_up, window))
    return window


def _ask_to_export(window: Window) -> None:
    from visualiser.export.from_window import ask_to_export

    ask_to_export(window)


def _copy_picture(window: Window) -> None:
    from visualiser.export.from_window import copy_picture

    copy_picture(window)


def _warm_up(window: Window) -> None:
    """Imports what the first steps will need, while the user is still reading the first caption."""

    def load() -> Generator[None]:
        for name in ("visualiser.guide.finding", "contourpy", "scipy.spatial.distance"):
            yield
            import_module(name)
        yield
        typeset(COMMON_SIGNS, "black")

    if window.isVisible():
        window.background.start("imports", Job(load()))


def run_until_closed(window: Window) -> None:
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    # Python only sees Ctrl-C while it is running, so it is woken now and then.
    wake = QTimer(loop, interval=200)
    wake.timeout.connect(lambda: None)
    wake.start()
    with mishaps.caught(window), ExitStack() as afterwards:
        if threading.current_thread() is threading.main_thread():
            former = signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
            afterwards.callback(signal.signal, signal.SIGINT, former)
        loop.exec()


def keep_alive_in_ipython() -> None:
    """So that a window from `show(block=False)` answers between cells."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        os.environ.setdefault("QT_API", "pyside6")
        if not getattr(shell, "active_eventloop", None):
            shell.run_line_magic("gui", "qt")
