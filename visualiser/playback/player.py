"""Moves through a run: by a step, to a key moment, or at a steady speed."""

import time
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from visualiser.playback.position import Position
from visualiser.playback.recorder import Recorder, Take
from visualiser.scenes.scene import END, START, Address, Scene

# In steps a second.
SPEEDS: tuple[float, ...] = (0.25, 0.5, 1, 2, 4, 10, 30, 100, 400)
FRAME_MS = 16


@dataclass
class Rush:
    """A run to somewhere that gathers pace, so that it is short however far it goes."""

    way: int
    # A top-level step. Left out, it is the next key moment.
    goal: int | None = None
    # In steps a frame, and how much longer each stride is than the last.
    stride: float = 0.3
    growth: float = 1.18

    def ends_at(self, position: Position) -> bool:
        return position.is_key if self.goal is None else position.index == self.goal


class Player(QObject):
    # Whether the move should be animated.
    moved = Signal(bool)
    pace_changed = Signal()

    def __init__(self, recorder: Recorder, parent: QObject) -> None:
        super().__init__(parent)
        self._recorder = recorder
        self.take: Take | None = None
        self.position: Position | None = None
        # → and play stay this deep wherever the run has steps that fine.
        self.depth = 0
        self.speed: float = SPEEDS[2]
        self.is_playing = False
        self._rush: Rush | None = None
        self._owed, self._ticked = 0.0, 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        recorder.ready.connect(self._arrive)

    @property
    def place(self) -> Address:
        """What a change of the scene keeps: the same step, or else the end."""
        if self._recorder.target is not None:
            return self._recorder.target
        if self.position is None:
            return START
        return END if self.position.is_last and self.position.index else self.position.address

    def restyle(self, scene: Scene) -> None:
        """For a scene that has the same run."""
        if self._recorder.take is not None:
            self._recorder.take = replace(self._recorder.take, scene=scene)
            if self.take is not None and self.take.run is self._recorder.take.run:
                self.take = self._recorder.take
                self.moved.emit(False)

    def clear(self) -> None:
        self.pause()
        self._recorder.stop()
        self.take = self.position = None

    def seek(self, address: Address, animate: bool = False) -> None:
        take = self._recorder.take
        if take is None:
            return
        if self._recorder.is_recording and not 0 <= address[0] < len(take.run):
            self._recorder.target = address
        elif len(take.run):
            self._rush, self._recorder.target, self.take = None, None, take
            self._go(Position.nearest(take.run, address), animate)

    def stop_at(self, address: Address) -> None:
        self.pause()
        self.seek(address, animate=True)

    def jump(self, position: Position) -> None:
        """And stay at that depth."""
        if self._here():
            self.depth = position.depth
            self.seek(position.address)

    def go_to(self, position: Position, animate: bool) -> None:
        """For a position that is made already, in the run on show. A newer run takes its place."""
        if (here := self._here()) and here.chain[0].run is position.chain[0].run:
            self.depth = position.depth
            self._go(position, animate)

    def step(self, way: int) -> None:
        self.pause()
        if here := self._here():
            self._go(here.neighbour(way, self.depth))

    def step_into(self) -> None:
        if (here := self._here()) and (finer := here.into()):
            self.depth = finer.depth
            self._go(finer)

    def step_out(self) -> None:
        if here := self._here():
            self.depth = max(0, here.depth - 1)
            self._go(here.outer)

    def to_edge(self, way: int) -> None:
        """The first or the last of the steps at this depth."""
        if here := self._here():
            self.seek((*here.address[:-1], 0 if way < 0 else -1))

    def to_key_moment(self, way: int) -> None:
        self.arrive()
        if self._here():
            self._set_off(Rush(way))

    def rush_to(self, address: Address, gently: bool = False) -> None:
        """By way of the steps between, if both ends are top-level steps."""
        self.pause()
        here, self.depth = self._here(), len(address) - 1
        if here and not (here.depth or self.depth or self._recorder.is_recording):
            goal = Position.nearest(here.run, address).index
            if abs(goal - here.index) > 1:
                rush = Rush(1 if goal > here.index else -1, goal)
                self._set_off(replace(rush, stride=0.04, growth=1.04) if gently else rush)
                return
        self.seek(address, animate=True)

    def arrive(self) -> None:
        """Ends a rush at once, where it was heading."""
        if self._rush and self._rush.goal is not None:
            self.seek((self._rush.goal,))
        elif self._rush:
            self._stride(self._rush.way, float("inf"), 0.08)
        self.pause()

    def _set_off(self, rush: Rush) -> None:
        self._rush, self._owed = rush, 0.0
        self._timer.start()
        self._stride(rush.way, 1, 0.008)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        elif here := self._here():
            if here.is_last:
                self.seek(START)
            self.is_playing, self._ticked = True, time.monotonic()
            self._owed = 0.0 if here.is_last else 1.0
            self._timer.start()
            self.pace_changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self._rush = None
        if self.is_playing:
            self.is_playing = False
            self.pace_changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.pace_changed.emit()

    def change_speed(self, way: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)])

    def _here(self) -> Position | None:
        """For a move by the user, which ends any wait for a new run to reach the old place."""
        recorder = self._recorder
        if recorder.target is not None and recorder.take is not None and len(recorder.take.run):
            target, recorder.target = recorder.target, None
            if self.take is not recorder.take:
                self._arrive(recorder.take, target)
        self._rush = None
        return self.position if self.take is recorder.take else None

    def _arrive(self, take: Take, address: Address | None) -> None:
        """With no address, the run on show has just ended, and its charts can now be whole."""
        self.take, self._rush = take, None
        if address is not None:
            self.position = Position.nearest(take.run, address)
        self.moved.emit(False)

    def _go(self, position: Position | None, animate: bool = True) -> None:
        if position is not None:
            self.position = position
            self.moved.emit(animate)

    def _tick(self) -> None:
        if rush := self._rush:
            way, self._owed = rush.way, self._owed + rush.stride
            rush.stride *= rush.growth
        elif self.is_playing and self._recorder.target is None:
            way, now = 1, time.monotonic()
            self._owed += min(now - self._ticked, 0.25) * self.speed
            self._ticked = now
        else:
            return
        steps, self._owed = divmod(self._owed, 1)
        if steps:
            self._stride(way, steps, 0.008)

    def _stride(self, way: int, steps: float, seconds: float) -> None:
        """Up to `steps` on, and no further than where a rush is heading."""
        if self.position is None:
            return
        until, reached = time.perf_counter() + seconds, None
        for taken, reached in enumerate(self.position.onward(way, self.depth), 1):
            if reached.is_last or (self._rush and self._rush.ends_at(reached)):
                self.pause()
                break
            if taken >= steps or time.perf_counter() > until:
                break
        else:
            if way < 0 or not self._recorder.is_recording:
                self.pause()
        self._go(reached, animate=self._rush is None and (not self.is_playing or self.speed <= 4))
