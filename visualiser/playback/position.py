"""A place in the tree of steps, and the moves from one place to another. No Qt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from algorithms.core.messages import InputError, Message, msg
from algorithms.core.run import Run
from algorithms.core.step import Step
from visualiser.scenes.scene import Address

# In a run this short, a clicker stops at every step.
SHORT_RUN = 16


@dataclass(frozen=True, eq=False)
class Position:
    steps: Sequence[Step[Any]]
    index: int
    # The step that these are inside.
    outer: Position | None = None

    @classmethod
    def exactly(cls, run: Run, address: Address) -> Position:
        position: Position | None = None
        for index in address:
            steps = run if position is None else position.step.inside
            if not -len(steps) <= index < len(steps):
                raise InputError(_no_such_step(address, position, len(steps)))
            position = cls(steps, index % len(steps), position)
        return position or cls(run, 0)

    @classmethod
    def nearest(cls, run: Run, address: Address) -> Position:
        """As much of the address as this run has."""
        position: Position | None = None
        for index in address:
            steps = run if position is None else position.step.inside
            if not len(steps):
                break
            index = max(0, index + len(steps)) if index < 0 else min(index, len(steps) - 1)
            position = cls(steps, index, position)
        return position or cls(run, 0)

    @cached_property
    def step(self) -> Step[Any]:
        return self.steps[self.index]

    @property
    def chain(self) -> list[Position]:
        """From the top of the run down to here."""
        return [*self.outer.chain, self] if self.outer else [self]

    @property
    def address(self) -> Address:
        return tuple(position.index for position in self.chain)

    @property
    def depth(self) -> int:
        return len(self.chain) - 1

    @property
    def in_run(self) -> Position:
        """The innermost place whose steps are a whole run. That run picks the view."""
        return self if isinstance(self.steps, Run) or not self.outer else self.outer.in_run

    @property
    def run(self) -> Run:
        run = self.in_run.steps
        assert isinstance(run, Run)
        return run

    @property
    def is_last(self) -> bool:
        return self.outer is None and self.run.finished and self.index == len(self.steps) - 1

    @property
    def is_key(self) -> bool:
        ends = self.outer is None and (self.index == 0 or self.is_last)
        few = len(self.steps) <= SHORT_RUN and isinstance(self.steps, Run)
        return ends or few or self.step.is_key

    def into(self, way: int = 1) -> Position | None:
        """The first finer step, or going backwards the last."""
        if not self.step.has_inside or not len(inside := self.step.inside):
            return None
        return Position(inside, 0 if way > 0 else len(inside) - 1, self)

    def neighbour(self, way: int, depth: int) -> Position | None:
        """The next (1) or previous (−1) step, as near to `depth` as that part of the run goes."""
        if not 0 <= self.index + way < len(self.steps):
            return self.outer.neighbour(way, depth) if self.outer else None
        position = Position(self.steps, self.index + way, self.outer)
        while position.depth < depth and (finer := position.into(way)):
            position = finer
        return position

    def onward(self, way: int, depth: int) -> Iterator[Position]:
        position = self.neighbour(way, depth)
        while position:
            yield position
            position = position.neighbour(way, depth)


def _no_such_step(address: Address, outer: Position | None, count: int) -> Message:
    asked = ".".join(map(str, address))
    if outer is None:
        return msg(
            "There is no step {asked}. The run has steps 0 to {last}.", asked=asked, last=count - 1
        )
    within = ".".join(map(str, outer.address))
    if not count:
        return msg(
            "There is no step {asked}: step {within} has no finer steps.",
            asked=asked,
            within=within,
        )
    return msg(
        "There is no step {asked}. Step {within} has finer steps 0 to {last}.",
        asked=asked,
        within=within,
        last=count - 1,
    )
