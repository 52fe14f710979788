"""Puts a run's questions one after another, plays the step that answers each, and keeps score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from algorithms.core.quiz import WhatNumber, WhichCut
from algorithms.core.run import Run
from visualiser.playback.asking import Asking, Attempt, attempts, so_far
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.playback.recorder import Recorder
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.scene import END


def can_quiz(run: Run) -> bool:
    return run.algorithm.quiz is not None and not isinstance(run, Comparison)


class Quiz(QObject):
    changed = Signal()

    def __init__(self, recorder: Recorder, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._recorder, self._player = recorder, player
        self.is_on = self.is_over = self.is_waiting = False
        self.right = self.answered = 0
        self.attempt: Attempt | None = None
        self._run: Run | None = None
        self._to_come: Iterator[Attempt] | None = None
        # An answer that has been seen once earns nothing the second time.
        self._seen: set[object] = set()
        # Where the quiz has put the player. Any other move is the user's own.
        self._expected: Position | None = None
        player.moved.connect(self._moved)
        recorder.ended.connect(self._recorded)

    @property
    def is_concealing(self) -> bool:
        # A run that has no quiz may be on show for a moment, before the quiz is switched off.
        take = self._player.take
        return self.is_on and not self.is_over and (take is None or can_quiz(take.run))

    @property
    def is_asking(self) -> bool:
        return self.attempt is not None and self.attempt.is_open

    def shown(self, position: Position) -> Position:
        """What may be seen of the player's position."""
        attempt = self.attempt
        if attempt and (attempt.is_open or isinstance(attempt.question, WhatNumber)):
            return so_far(attempt.before, Asking(attempt.before.step.state, attempt))
        return so_far(position) if self.is_concealing else position

    def switch(self, on: bool) -> None:
        """On again, it starts afresh."""
        self.is_on, self.is_over, self.is_waiting = on, False, False
        self.right = self.answered = 0
        self.attempt = self._to_come = None
        self._seen.clear()
        if on:
            self._ask_next(from_start=True)
        self.changed.emit()

    def go_on(self) -> None:
        """Whatever comes next: to check the guess, to show the answer, or to ask again."""
        attempt = self.attempt
        if attempt and attempt.is_open and attempt.is_complete:
            self.answer(attempt.guess)
        elif attempt and attempt.is_open:
            self.skip()
        else:
            self._ask_next()

    def skip(self) -> None:
        attempt = self.attempt
        if attempt is None or isinstance(attempt.question, WhatNumber):
            self._ask_next()
            return
        self._seen.add((attempt.target.address, attempt.turn))
        self.attempt = None
        self._go(attempt.after, animate=True)

    def guess(self, **changes: Any) -> None:
        if self.attempt and self.attempt.is_open:
            self.attempt = replace(self.attempt, **changes)
            self.changed.emit()

    def answer(self, guess: Any) -> None:
        attempt = self.attempt
        if attempt is None or not attempt.is_open:
            return
        is_cut = isinstance(attempt.question, WhichCut)
        verdict = attempt.question.judge((attempt.feature, guess) if is_cut else guess)
        self.attempt = replace(attempt, guess=guess, verdict=verdict)
        if (key := (attempt.target.address, attempt.turn)) not in self._seen:
            self._seen.add(key)
            self.answered += 1
            self.right += verdict.is_right
        if isinstance(attempt.question, WhatNumber):
            self.changed.emit()
        else:
            self._go(attempt.after, animate=True)

    def _ask_next(self, from_start: bool = False) -> None:
        self.attempt, self.is_waiting = None, self._recorder.is_recording
        position = self._player.position
        if self.is_waiting or position is None:
            self.changed.emit()
            return
        top = position.chain[0]
        if self._to_come is None:
            self._run = top.run
            self._to_come = attempts(top.run, 1 if from_start else top.index + 1)
        self.attempt = next(self._to_come, None)
        self.is_over = self.attempt is None
        self._go(self.attempt.before if self.attempt else Position.nearest(top.run, END))

    def _go(self, position: Position, animate: bool = False) -> None:
        self._expected = position
        self._player.pause()
        self._player.go_to(position, animate)

    def _recorded(self) -> None:
        if self.is_waiting:
            self._ask_next(from_start=True)

    def _moved(self) -> None:
        position = self._player.position
        if not self.is_on or position is None or position is self._expected:
            return
        self.attempt = self._to_come = self._expected = None
        if (run := position.chain[0].run) is not self._run:
            self._run, self.is_over = run, False
            self._seen.clear()
