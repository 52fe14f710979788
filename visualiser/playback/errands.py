"""The slow work that companion charts ask for. It is dropped when they no longer ask."""

from collections.abc import Callable, Generator, Hashable
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QObject, QTimer, Signal

from visualiser.playback.background import Background, Job

# Work starts only once the picture has stood still this long, so that it never slows a drag.
REST_MS = 150
ANSWERS_KEPT = 40


class Errands(QObject):
    answered = Signal()

    def __init__(self, background: Background) -> None:
        super().__init__(background)
        self.background = background
        self._answers: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, Callable[[], Generator[None, None, Any]]] = {}
        self._started: set[Hashable] = set()
        self._timer = QTimer(self, singleShot=True, interval=REST_MS)
        self._timer.timeout.connect(self._start)

    def __call__[T](self, key: Hashable, work: Callable[[], Generator[None, None, T]]) -> T | None:
        if key not in self._answers:
            self._wanted[key] = work
        return cast(T | None, self._answers.get(key))

    def ask_afresh(self, asking: Callable[[], None]) -> None:
        """Whatever `asking` doesn't ask for again is no longer wanted."""
        self._wanted = {}
        asking()
        for key in self._started - self._wanted.keys():
            self.background.cancel(key)
        self._started &= self._wanted.keys()
        if self._wanted.keys() - self._started:
            self._timer.start()

    def finish(self) -> None:
        self._start()
        for key in list(self._started):
            self.background.finish(key)

    def finishing(self) -> Generator[None]:
        """As `finish` does, but a slice at a time."""
        self._start()
        while any(map(self.background.has, self._started)):
            yield
            self.background.push()

    def forget(self) -> None:
        self._answers.clear()
        self.ask_afresh(lambda: None)

    def _start(self) -> None:
        for key, work in self._wanted.items():
            if key not in self._started and key not in self._answers:
                self._started.add(key)
                self.background.start(key, Job(work(), partial(self._keep, key)))

    def _keep(self, key: Hashable, answer: Any) -> None:
        self._answers[key] = answer
        if len(self._answers) > ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        self.answered.emit()
