"""Records a scene's run in the background, and says when there is something to show."""

import gc
import time
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from algorithms.core.messages import Message
from algorithms.core.run import Run
from algorithms.core.table import Table
from visualiser.playback.background import Background, Job
from visualiser.scenes.scene import END, Address, Scene

# The old picture stays this long for a run to end, before the run is shown as far as it has got.
PATIENCE_SECONDS = 0.25
STEPS_UNFROZEN = 2_000


@dataclass(frozen=True, eq=False)
class Take:
    """A scene, with what was made of it."""

    scene: Scene
    table: Table
    run: Run


class Recorder(QObject):
    # A take, and the address to show in it.
    ready = Signal(object, object)
    grew = Signal()
    ended = Signal()

    def __init__(self, background: Background) -> None:
        super().__init__(background)
        self._background = background
        self.take: Take | None = None
        # Where to go once the run gets there.
        self.target: Address | None = None
        self._show_at = 0.0
        self._frozen_at = 0

    @property
    def is_recording(self) -> bool:
        return self._background.has(self)

    @property
    def is_about_to_show(self) -> bool:
        return self.is_recording and self.target is not None and time.monotonic() < self._show_at

    def record(self, take: Take, target: Address, patient: bool) -> None:
        """Drops the run before it."""
        self.take, self.target = take, target
        self.thaw()
        self._show_at = time.monotonic() + PATIENCE_SECONDS * patient
        job = Job(take.run.record(), lambda run: self._end(), self._progressed, self._failed)
        self._background.start(self, job, first=True)
        self._background.push()

    def finish(self) -> None:
        while self.is_recording:
            self._background.finish(self)

    def stop(self) -> None:
        self._background.cancel(self)
        self.take = self.target = None
        self.thaw()

    def thaw(self) -> None:
        """Lets the garbage collector see the last run again."""
        if self._frozen_at:
            gc.unfreeze()
            self._frozen_at = 0

    def _progressed(self) -> None:
        assert self.take is not None
        target, recorded = self.target, len(self.take.run)
        if recorded - self._frozen_at > STEPS_UNFROZEN:
            # Each full collection would walk the whole record again, and stall the window.
            gc.freeze()
            self._frozen_at = recorded
        if target is not None and recorded and time.monotonic() >= self._show_at:
            is_there = 0 <= target[0] < recorded
            self.target = None if is_there else target
            self.ready.emit(self.take, target if is_there else END)
            self._show_at = time.monotonic() + PATIENCE_SECONDS
        self.grew.emit()

    def _end(self) -> None:
        assert self.take is not None
        if len(self.take.run):
            target, self.target = self.target, None
            self.ready.emit(self.take, target)
        self.ended.emit()

    def _failed(self, reason: Message) -> None:
        self._end()
        self._background.failed.emit(reason)
