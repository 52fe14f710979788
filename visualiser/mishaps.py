"""An unforeseen error. The window goes on, the work is kept, and the error can be reported."""

import platform
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import TracebackType

from PySide6.QtCore import QTimer, qVersion

from visualiser.window import Window


@contextmanager
def caught(window: Window) -> Iterator[None]:
    """Qt hands whatever a slot raises to `sys.excepthook`, and carries on."""
    former, seen = sys.excepthook, set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # A fault in drawing comes again with every frame, and is told of only once.
        place = kind, *((own.filename, own.lineno) for own in traceback.extract_tb(trace)[-1:])
        if place not in seen:
            seen.add(place)
            former(kind, error, trace)
            details = report(window, error)
            # Not now: this may be the middle of a paint.
            QTimer.singleShot(0, window, lambda: _recover(window, details))

    sys.excepthook = hook
    try:
        yield
    finally:
        sys.excepthook = former


def report(window: Window, error: BaseException) -> str:
    """What it takes to see the fault again. It holds none of the table's rows."""
    from importlib.metadata import PackageNotFoundError, version

    release = "from source"
    with suppress(PackageNotFoundError):
        release = version("chalkstep")
    lines = [
        f"Chalkstep {release}, Python {platform.python_version()}, Qt {qVersion()}, "
        f"{platform.platform()}"
    ]
    if page := window.editor.page:
        scene = page.scene
        lines += [
            f"{scene.algorithm_id} on {scene.source.title}, seed {scene.seed}, step {page.address}",
            f"{dict(scene.parameters)} versus {dict(scene.versus)}",
            f"{scene.preparation}, {scene.look}",
        ]
    return "\n".join([*lines, "", *"".join(traceback.format_exception(error)).splitlines()])


def _recover(window: Window, details: str) -> None:
    from visualiser.panels.mishap import Mishap

    window.player.pause()
    Mishap(window.skin, details, window.commands["save"], window).open()
    window.files.keep_spare()
    window.editor.end_gesture()
    # The change may have been cut short before Undo was switched on.
    window.editor.changed.emit()
