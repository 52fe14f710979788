"""Starts the program as a user does, and notes the first paint and the stalls just after it."""

import os
import sys
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

import visualiser
from benchmarks.ours.driver import Driver, instrument, longest_stall_ms, paints, until
from benchmarks.probe import age_ms, answer, arrays, peak_mb, request
from visualiser import application
from visualiser.window import Window

WATCHED_SECONDS = 1.2
# An eager user's first steps, in ms after the first paint.
PRESSES = (100, 500, 900)


def _watch(lingers: bool, window: Window) -> None:
    """Takes the place of the event loop."""
    driver, cards = Driver(window), window.gallery.cards
    on_gallery = window.gallery.isVisible()
    if on_gallery:
        until(lambda: cards and all(paints[card] for card in cards))
    else:
        until(lambda: driver.caption.position is not None and driver.stage.figure is not None)
        QApplication.sendPostedEvents()
        until(lambda: all(paints[own] or not own.isVisible() for own in driver.panels))
    answer(start=age_ms(), peak=peak_mb())

    if lingers and on_gallery:
        stall = longest_stall_ms(lambda: None, lambda: all(card.plot for card in cards), 30)
        answer(pictures=age_ms())
        answer(stall=max(stall, longest_stall_ms(lambda: None, lambda: False, 0.6)))
    elif lingers:
        import PySide6.QtTest  # noqa: F401 (The harness's own import is no stall of the window.)

        for delay in PRESSES:
            QTimer.singleShot(delay, partial(driver.press, Qt.Key.Key_Right))
        answer(stall=longest_stall_ms(lambda: None, lambda: False, WATCHED_SECONDS))
    os._exit(0)


def main() -> None:
    asked = request()
    instrument()
    application.run_until_closed = partial(_watch, asked["lingers"])
    if "arguments" in asked:
        from main import main as chalkstep

        sys.argv = ["chalkstep", *asked["arguments"]]
        chalkstep()
    else:
        visualiser.show(asked["algorithm"], *arrays(asked["data"]), **asked["parameters"])


if __name__ == "__main__":
    main()
