"""Keeps the record of a run small: what can be worked out again is not stored for every step."""

import weakref
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats, read_only

CHECKPOINT_BYTES = 64_000_000


class recent[T]:
    """A read-only property that is cached for only the last few objects asked.

    An ordinary cached property would leave a copy of the state on every step played.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._values: weakref.WeakKeyDictionary[object, T] = weakref.WeakKeyDictionary()
        self._order: deque[weakref.ref[object]] = deque()
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = self._values.get(instance)
        if value is None:
            value = self._compute(instance)
            if isinstance(value, np.ndarray):
                value = read_only(value)
            self._values[instance] = value
            self._order.append(weakref.ref(instance))
            if len(self._order) > 4 and (oldest := self._order.popleft()()) is not None:
                self._values.pop(oldest, None)
        return value


class History:
    """An array that a loop overwrites, as it stood after any number of updates.

    Checkpoints are thinned to stay within a budget. The values between them are rolled forward
    with `update(array, number)`, the loop's own function, so they are the same to the last bit.
    """

    def __init__(
        self, start: Floats, update: Callable[[Floats, int], Floats], budget: int = CHECKPOINT_BYTES
    ) -> None:
        self._update = update
        self._most = max(2, budget // max(start.nbytes, 2_000))
        self._stride = 1
        self._checkpoints = {0: read_only(start)}
        self._latest = self._last_asked = (0, self._checkpoints[0])

    def record(self, updates: int, values: Floats) -> None:
        values.setflags(write=False)
        self._latest = (updates, values)
        if updates % self._stride == 0:
            self._checkpoints[updates] = values
        if len(self._checkpoints) > self._most:
            self._stride *= 2
            self._checkpoints = {
                count: kept
                for count, kept in self._checkpoints.items()
                if count % self._stride == 0
            }

    def after(self, updates: int) -> Floats:
        # Read in this order, so that the stride suits the checkpoints even while a run records.
        checkpoints, stride = self._checkpoints, self._stride
        checkpoint = updates - updates % stride
        known = [(checkpoint, checkpoints[checkpoint]), self._latest, self._last_asked]
        done, values = max((pair for pair in known if pair[0] <= updates), key=lambda pair: pair[0])
        for number in range(done, updates):
            values = self._update(values, number)
        self._last_asked = (updates, read_only(values))
        return self._last_asked[1]


class Budget:
    """Keeps arrays while there is room, and after that only the way to make each again."""

    def __init__(self) -> None:
        self._room = CHECKPOINT_BYTES

    def keep[ArrayT: NDArray[Any]](
        self, array: ArrayT, make_again: Callable[[], ArrayT]
    ) -> Callable[[], ArrayT]:
        self._room -= array.nbytes
        return (lambda: array) if self._room >= 0 else make_again
