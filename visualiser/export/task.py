"""An export that runs a slice at a time beside the window, with a bar and a way to cancel it.

Slides are widgets, so unlike other long work this has to stay on the window's own thread.
"""

import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from algorithms.core.messages import InputError, Message, msg, sentences
from visualiser.export import exporting
from visualiser.export.request import Progress, Request
from visualiser.i18n import language_in_use, use_language
from visualiser.panels.widgets import button, column, label, row, space
from visualiser.playback.background import SLICE_SECONDS
from visualiser.theme import PALETTES, Skin

# An export that ends sooner than this shows no bar.
QUIET_MS = 400
BAR = "QProgressBar {{ background: {rule}; border: none }} ::chunk {{ background: {accent} }}"


class ExportTask(QDialog):
    written = Signal(object)
    failed = Signal(object)

    def __init__(self, request: Request, language: str, skin: Skin, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(str(msg("Export")))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path, self._language, self._work = request.path, language, exporting(request)
        title = msg("Writing {file}…", file=request.path.name)
        self.bar = QProgressBar(maximum=0, textVisible=False)
        self.bar.setAccessibleName(str(title))
        self._count = label("", "quiet")
        self.bar.setStyleSheet(BAR.format_map(PALETTES[skin.theme.name]))
        self.bar.setFixedHeight(skin.theme.px(8))
        ends = row(self._count, 1, cancel := button(msg("Cancel"), clicked=self.reject))
        self.setLayout(layout := column(label(title, wrap=True), self.bar, ends))
        space(layout, skin, 12, (26, 20, 26, 20))
        self.setMinimumWidth(skin.theme.px(520))
        # It appears unasked, so a Space or an Enter that was meant for the window mustn't cancel.
        cancel.setAutoDefault(False)
        self.bar.setFocus()
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._push)
        self._timer.start()
        self._appearing = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._appearing.timeout.connect(self.show)
        self._appearing.start()

    def done(self, result: int) -> None:
        """However it ends. Unless the work is complete, closing it removes its draft."""
        self._timer.stop()
        self._appearing.stop()
        self._work.close()
        super().done(result)

    def _push(self) -> None:
        try:
            done, total = self._advance()
        except StopIteration as end:
            self.accept()
            self.written.emit(sentences(msg("{file} is written.", file=self._path.name), end.value))
        except InputError as error:
            self._fail(error.message)
        except MemoryError:
            self._fail(msg("There is not enough memory for this. Choose a smaller size."))
        except BaseException:
            # Or the next slice would find the work ended, and call that a success.
            self.reject()
            raise
        else:
            self.bar.setMaximum(total)
            self.bar.setValue(done)
            count = msg("{done} of {total} frames", done=done, total=total)
            self._count.setText(str(count if total else msg("Computing…")))

    def _advance(self) -> Progress:
        until, windows_language = time.perf_counter() + SLICE_SECONDS, language_in_use()
        is_other = self._language != windows_language
        if is_other:
            use_language(self._language)
        try:
            progress = next(self._work)
            while time.perf_counter() < until:
                progress = next(self._work)
            return progress
        finally:
            if is_other:
                use_language(windows_language)

    def _fail(self, reason: Message) -> None:
        self.reject()
        self.failed.emit(reason)
