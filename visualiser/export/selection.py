"""Chooses the steps of a range, and thins them to a number of frames. No Qt.

Finer steps come before the step that they lead to: 3.0, 3.1, 3. The run is opened a level at a
time, and only while all the steps so far fit, so millions of finer steps are never listed.
"""

import math
from bisect import bisect_right
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from algorithms.core.messages import InputError, msg
from algorithms.core.run import Run
from visualiser.playback.position import Position
from visualiser.scenes.scene import Address


@dataclass(frozen=True)
class Selection:
    addresses: list[Address]
    # Of the steps in the range, before thinning.
    count: int
    # Not if there may be finer steps that were never counted.
    is_exact: bool = True


class Finder:
    """Finds steps by address, without making a step's finer steps again for each of them."""

    def __init__(self, run: Run) -> None:
        self._latest = Position(run, 0)

    def __call__(self, address: Address) -> Position:
        known = self._latest.chain
        position: Position | None = None
        for depth, index in enumerate(address):
            if depth < len(known) and known[depth].outer is position:
                same = known[depth]
                position = same if same.index == index else Position(same.steps, index, position)
            else:
                assert position is not None
                position = Position(position.step.inside, index, position)
        assert position is not None
        self._latest = position
        return position


def ends_of(run: Run, first: Address, last: Address) -> tuple[Address, Address]:
    """Counted from the start. Raises `InputError` unless they make a range."""
    first, last = (Position.exactly(run, end).address for end in (first, last))
    if first > _turn(last):
        raise InputError(
            msg(
                "Step {first} comes after step {last}. Give the earlier one first.",
                first=".".join(map(str, first)),
                last=".".join(map(str, last)),
            )
        )
    return first, last


def in_range(
    run: Run, first: Address, last: Address, depth: int, most: int
) -> Generator[None, None, Selection]:
    first, last = ends_of(run, first, last)
    depth = max(depth, len(first) - 1, len(last) - 1)
    find = Finder(run)

    def within(outer: Address, count: int) -> range:
        """The finer steps of `outer` that are in the range, or that hold some of it."""
        level = len(outer)
        low = first[level] if first[:level] == outer and len(first) > level else 0
        high = last[level] if last[:level] == outer and len(last) > level else count - 1
        return range(low, high + 1)

    def is_shown(address: Address) -> bool:
        return _turn(address) <= _turn(last)

    top = [(index,) for index in within((), len(run))]
    chosen = sorted({first, last, *filter(is_shown, top)}, key=_turn)
    if len(chosen) > most:
        keys = [place for place, own in enumerate(chosen) if len(own) == 1 and run[own[0]].is_key]
        kept = [chosen[place] for place in thinned(len(chosen), keys, most)]
        has_finer = depth > 0 and any(run[index].has_inside for (index,) in top)
        return Selection(kept, len(chosen), not has_finer)

    level: list[tuple[int, ...]] = list(top)
    for reached in range(1, depth + 1):
        spans = []
        for outer in level:
            step = find(outer).step
            spans.append(within(outer, len(step.inside) if step.has_inside else 0))
            yield
        finer = _Finer(level, spans)
        # The ends of the range are chosen already, and a step that holds its end is not shown.
        taken = {last[: reached + 1]} if len(last) > reached else set()
        taken |= {first} if len(first) == reached + 1 else set()
        room, count = most - len(chosen), len(finer) - len(taken)
        if count > room:
            skipped = sorted(map(finer.place_of, taken))
            places = _spread_around(len(finer), skipped, room)
            picked = [finer.at(place) for place in places]
            return Selection(
                sorted(chosen + picked, key=_turn), len(chosen) + count, reached == depth
            )
        level = [finer.at(place) for place in range(len(finer))]
        chosen += [own for own in level if own not in taken]
    return Selection(sorted(chosen, key=_turn), len(chosen))


def thinned(count: int, keys: Iterable[int], most: int) -> list[int]:
    """At most `most` of `count` places: the ends, then the keys, then the others, evenly."""
    if count <= most:
        return list(range(count))
    kept = sorted({0, count - 1, *keys})
    if len(kept) >= most:
        return [kept[place] for place in np.linspace(0, len(kept) - 1, most).round().astype(int)]
    return sorted(kept + _spread_around(count, kept, most - len(kept)))


def _spread_around(count: int, skipped: Sequence[int], wanted: int) -> list[int]:
    """Evenly among the places that are not `skipped`, which must be in order."""
    free = count - len(skipped)
    free_before = [place - rank for rank, place in enumerate(skipped)]
    ranks = ((2 * pick + 1) * free // (2 * wanted) for pick in range(wanted))
    return [rank + bisect_right(free_before, rank) for rank in ranks]


def _turn(address: Address) -> tuple[float, ...]:
    """Sorts a step after its finer steps."""
    return (*address, math.inf)


class _Finer:
    """The finer steps of several steps, counted through as if they were one list."""

    def __init__(self, outers: list[Address], spans: list[range]) -> None:
        self._outers, self._spans = outers, spans
        self._starts = [0, *accumulate(map(len, spans))]

    def __len__(self) -> int:
        return self._starts[-1]

    def at(self, place: int) -> Address:
        which = bisect_right(self._starts, place) - 1
        return (*self._outers[which], self._spans[which][place - self._starts[which]])

    def place_of(self, address: Address) -> int:
        which = self._outers.index(address[:-1])
        return self._starts[which] + self._spans[which].index(address[-1])
