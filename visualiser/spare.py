"""Keeps a spare copy of a window's unsaved work, and finds those that a crash left behind."""

import uuid
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, Signal

from algorithms.core.messages import InputError, msg
from visualiser.scenes.scene import Page
from visualiser.settings import data_folder

if TYPE_CHECKING:
    from visualiser.scenes.recovery import Abandoned, Recovery


def _folder() -> Path:
    return data_folder() / "recovery"


def _lock(name: str) -> QLockFile:
    lock = QLockFile(str(_folder() / f"{name}.lock"))
    # A lock is stale once its process has gone, and never through age alone.
    lock.setStaleLockTime(0)
    return lock


def left_behind() -> list[Abandoned]:
    if not any(_folder().glob("*.spare")):
        return []
    from visualiser.scenes.recovery import abandoned

    return abandoned(_folder(), lambda name: not _lock(name).tryLock(0))


class Spare(QObject):
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._name = uuid.uuid4().hex
        self._lock = _lock(self._name)
        self._recovery: Recovery | None = None
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._has_failed = False

    def keep(self, pages: Sequence[Page], original: Path | None) -> None:
        from visualiser.scenes.recovery import Recovery

        if self._writing:
            self._writing.cancel()
        self._recovery = self._recovery or Recovery(_folder(), self._name)
        self._writing = self._writer.submit(self._write, self._recovery, pages, original)

    def _write(self, recovery: Recovery, pages: Sequence[Page], original: Path | None) -> None:
        try:
            recovery.keep(pages, original)
            self._lock.tryLock(0)
        except InputError as error:
            if not self._has_failed:
                self._has_failed = True
                self.failed.emit(msg("No spare copy is being kept. {why}", why=error.message))

    def wait(self) -> None:
        if self._writing and not self._writing.cancelled():
            self._writing.result()

    def discard(self) -> None:
        if self._writing and self._recovery:
            self._writing.cancel()
            self._writer.submit(self._recovery.discard).result()
            self._lock.unlock()
            self._writing = None
