"""Two runs in step, as one run whose steps are pairs. One transport then plays both."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from algorithms.core.algorithm import Steps
from algorithms.core.arrays import Flags, Ints
from algorithms.core.messages import Message, Text, msg
from algorithms.core.run import Run
from algorithms.core.step import ClusterState, LazySteps, Line, ModelState, State, Step

# Predictions that are closer than this share of the target's range are the same.
SAME = 1e-9


class Comparison(Run):
    """To whatever doesn't ask for `sides`, it is the first run, drawn out to the longer's end."""

    def __init__(self, first: Run, second: Run, names: tuple[Text, Text]) -> None:
        super().__init__(first.algorithm, first.data, first.parameters, self._in_step())
        self.sides, self.names = (first, second), names
        # Known as soon as the record reaches it.
        self.first_difference: int | None = None

    @cached_property
    def result(self) -> Any:
        return self.sides[0].result

    @property
    def pseudocode(self) -> list[Line]:
        return self.sides[0].pseudocode

    @property
    def is_one_algorithm(self) -> bool:
        return self.sides[0].algorithm.id == self.sides[1].algorithm.id

    def _in_step(self) -> Steps:
        recordings = [side.record() for side in self.sides]
        for index in count():
            for side, recording in zip(self.sides, recordings, strict=True):
                # One step ahead, so as to know a side's last step for what it is.
                yield from _up_to(index + 1, side, recording)
            step = _paired(*self.sides, index, self.names)
            is_last = all(len(side) <= index + 1 for side in self.sides)
            if self.first_difference is None and self._differ(step, is_last):
                self.first_difference = index
            yield step
            if is_last:
                return

    def _differ(self, step: Paired, is_last: bool) -> bool:
        first, second = step.steps
        if not self.is_one_algorithm:
            # Their steps have nothing in common, but their results do.
            return is_last and bool(disagreement(first.state, second.state).any())
        if type(first) is not type(second) or first.title.template != second.title.template:
            return True
        # A decision may be a place, which means something else in other units.
        if first.state.data.units == second.state.data.units and first.decision is not None:
            return first.decision != second.decision
        return bool(disagreement(first.state, second.state).any())


def _up_to(index: int, run: Run, recording: Generator[None, None, Run]) -> Steps:
    while len(run) <= index and not run.finished:
        next(recording, None)
        if len(run) <= index:
            yield None


def _paired(
    first: Sequence[Step[Any]], second: Sequence[Step[Any]], index: int, names: tuple[Text, Text]
) -> Paired:
    """The side that runs out first stays at its last step."""
    steps = first[min(index, len(first) - 1)], second[min(index, len(second) - 1)]
    return Paired(steps[0].state, steps, (index < len(first), index < len(second)), names)


@dataclass(frozen=True, eq=False)
class Paired(Step[State]):
    steps: tuple[Step[Any], Step[Any]]
    # Whether each side has moved on to its step, or is only waiting there for the other.
    moves: tuple[bool, bool]
    names: tuple[Text, Text]

    @property
    def _moving(self) -> list[Step[Any]]:
        return [step for step, moves in zip(self.steps, self.moves, strict=True) if moves]

    @property
    def line(self) -> Line:
        return self.steps[0].line

    @property
    def title(self) -> Message:
        return self._moving[0].title

    @property
    def text(self) -> Message:
        return msg(
            "[{first}] {first_caption} [{second}] {second_caption}",
            first=self.names[0],
            first_caption=self.steps[0].text,
            second=self.names[1],
            second_caption=self.steps[1].text,
        )

    @property
    def objective(self) -> float:
        return self.steps[0].objective

    @property
    def is_key(self) -> bool:
        return any(step.is_key for step in self._moving)

    @property
    def has_inside(self) -> bool:
        return any(step.has_inside for step in self._moving)

    @cached_property
    def inside(self) -> Sequence[Step[Any]]:
        if not self.has_inside:
            return ()
        first, second = (
            (step.inside if moves and step.has_inside else ()) or [step]
            for step, moves in zip(self.steps, self.moves, strict=True)
        )
        length = max(len(first), len(second))
        return LazySteps(length, lambda index: _paired(first, second, index, self.names))


def disagreement(first: State, second: State) -> Flags:
    """The rows that two states put in different clusters, or predict differently."""
    data = first.data
    if np.array_equal(data.source_rows, second.data.source_rows):
        if isinstance(first, ClusterState) and isinstance(second, ClusterState):
            return _regrouped(first.labels, second.labels)
        if (
            isinstance(first, ModelState)
            and isinstance(second, ModelState)
            and first.can_predict
            and second.can_predict
            and data.task == second.data.task
        ):
            parts = [slice(data.train_rows), *[slice(data.train_rows, None)] * bool(data.test_rows)]
            apart = np.concatenate([first.predicted(own) - second.predicted(own) for own in parts])
            return np.asarray(np.abs(apart) > SAME * np.ptp(data.targets))
    return np.zeros(0, dtype=bool)


def _regrouped(first: Ints, second: Ints) -> Flags:
    """Clusters' numbers mean nothing. Two are the same cluster if each is most of the other."""
    width = int(second.max(initial=0)) + 2
    cells, cell_of, sizes = np.unique(
        (first.astype(np.int64) + 1) * width + second + 1, return_inverse=True, return_counts=True
    )
    owners = np.divmod(cells, width)
    is_clustered = (owners[0] > 0) & (owners[1] > 0)
    agrees = is_clustered.copy()
    for owner in owners:
        largest = np.zeros(owner.max(initial=0) + 1, dtype=np.intp)
        np.maximum.at(largest, owner, sizes * is_clustered)
        is_largest = is_clustered & (sizes == largest[owner])
        agrees &= is_largest & (np.bincount(owner, is_largest)[owner] == 1)
    return np.asarray(~(agrees | (cells == 0))[cell_of])
