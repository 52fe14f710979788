"""Long work, done a slice at a time, so that the window never stops answering.

A slice runs on a worker thread while the window waits for it. Two threads running Python at once
would slow each other badly. But if a slice is stuck in one long numpy call, which holds no lock,
the window stops waiting and carries on.
"""

import time
from collections.abc import Callable, Generator, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from algorithms.core.messages import InputError, Message, msg

SLICE_SECONDS = 0.010
PATIENCE_SECONDS = 0.020


@dataclass(frozen=True, eq=False)
class Job:
    work: Generator[Any, None, Any]
    done: Callable[[Any], None] = lambda answer: None
    progressed: Callable[[], None] = lambda: None
    # Left out, the reason goes to the `failed` signal.
    failed: Callable[[Message], None] | None = None


def at_once(work: Callable[[], Any]) -> Generator[None, None, Any]:
    """For work that has no pauses of its own."""
    yield
    return work()


def _advance(work: Generator[Any, None, Any], seconds: float) -> tuple[bool, Any]:
    """Whether it has ended, and if so its answer or the reason why it failed."""
    until = time.perf_counter() + seconds
    try:
        while time.perf_counter() < until:
            next(work)
    except StopIteration as stop:
        return True, stop.value
    except InputError as error:
        return True, error
    except MemoryError:
        return True, InputError(msg("There is not enough memory for this. Use fewer rows."))
    return False, None


class Background(QObject):
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1)
        self._jobs: dict[Hashable, Job] = {}
        self._slice: tuple[Hashable, Job, Future[tuple[bool, Any]]] | None = None
        self._is_closed = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.push)

    def start(self, key: Hashable, job: Job, first: bool = False) -> None:
        """Takes the place of any job with the same key. If that is a widget, it goes with it."""
        if self._is_closed:
            return
        self.cancel(key)
        self._jobs = {key: job, **self._jobs} if first else {**self._jobs, key: job}
        self._timer.start(0)

    def cancel(self, key: Hashable) -> None:
        self._jobs.pop(key, None)

    def has(self, key: Hashable) -> bool:
        return key in self._jobs

    def push(self) -> None:
        """One slice of the first job."""
        if self._slice is None and self._jobs:
            key, job = next(iter(self._jobs.items()))
            self._slice = key, job, self._worker.submit(_advance, job.work, SLICE_SECONDS)
            wait([self._slice[2]], PATIENCE_SECONDS)
        if self._slice is not None and self._slice[2].done():
            self._collect()
        if self._slice is None and not self._jobs:
            self._timer.stop()
        else:
            self._timer.start(0 if self._slice is None else 4)

    def finish(self, key: Hashable) -> None:
        """Returns when that job has ended."""
        if key in self._jobs and self._slice is not None:
            self._collect()
        while (job := self._jobs.get(key)) is not None:
            self._report(key, job, *_advance(job.work, float("inf")))

    def close(self) -> None:
        self._is_closed = True
        self._timer.stop()
        self._jobs.clear()

    def _collect(self) -> None:
        assert self._slice is not None
        (key, job, outcome), self._slice = self._slice, None
        if outcome.exception() is not None and self._jobs.get(key) is job:
            del self._jobs[key]
        self._report(key, job, *outcome.result())

    def _report(self, key: Hashable, job: Job, has_ended: bool, answer: Any) -> None:
        if not isValid(key):
            self.cancel(key)
        if self._jobs.get(key) is not job:
            return
        if not has_ended:
            job.progressed()
            return
        del self._jobs[key]
        if isinstance(answer, InputError):
            (job.failed or self.failed.emit)(answer.message)
        else:
            job.done(answer)
