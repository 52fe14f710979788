"""Starts Qt: on the display if a window is wanted, and without one for an export."""

import os
import sys

from PySide6.QtWidgets import QApplication

from algorithms.core.messages import InputError, msg


def application(needs_display: bool = True) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if not needs_display:
        # On Windows the offscreen platform has none of the system's fonts, and a screen is certain.
        return _start(["-platform", "offscreen"] * (sys.platform != "win32"))
    shows = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform in ("win32", "darwin") or os.environ.get("QT_QPA_PLATFORM"):
        return _start([])
    if any(map(os.environ.get, shows)):
        # Left to itself, Qt aborts when it can't reach the display that it was told of.
        first = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
        if (started := _start(["-platform", f"{first};offscreen"])).platformName() != "offscreen":
            return started
        started.shutdown()
    raise InputError(
        msg(
            "There is no display to open a window on. Without one, use `run` for the results and "
            "`export` for a picture, as in: chalkstep export kmeans -o kmeans.png"
        )
    )


def _start(arguments: list[str]) -> QApplication:
    started = QApplication(["chalkstep", *arguments])
    started.setApplicationName("Chalkstep")
    started.setStyle("Fusion")
    return started
