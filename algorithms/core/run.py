"""A run: an algorithm's steps on some data, recorded as they are made."""

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, overload

from algorithms.core.algorithm import Algorithm, Steps
from algorithms.core.dataset import Dataset
from algorithms.core.parameters import Values
from algorithms.core.step import Line, Step


class Run(Sequence[Step[Any]]):
    """Holds the steps recorded so far. `finish()` records them all; `record()` one at a time."""

    def __init__(
        self, algorithm: Algorithm, data: Dataset, parameters: Values, steps: Steps | None = None
    ) -> None:
        """`steps` lets one algorithm run another's loop on its own terms."""
        self.algorithm = algorithm
        self.data = data
        self.parameters: Values = MappingProxyType(dict(parameters))
        self.finished = False
        self._recorded: list[Step[Any]] = []
        self._pending = steps or algorithm.loop(data, **algorithm.arguments(parameters))

    def record(self) -> Generator[None, None, Run]:
        """Record the remaining steps, pausing after each, so that the caller can do other work."""
        for step in self._pending:
            if step is not None:
                self._recorded.append(step)
            yield
        self.finished = True
        return self

    def finish(self) -> Run:
        for _ in self.record():
            pass
        return self

    @cached_property
    def result(self) -> Any:
        """The fitted model, under scikit-learn's names."""
        return self.algorithm.result(self.finish()[-1].state)

    @property
    def pseudocode(self) -> list[Line]:
        return [line for line in self.algorithm.pseudocode if line.when(self)]

    def __len__(self) -> int:
        return len(self._recorded)

    @overload
    def __getitem__(self, index: int) -> Step[Any]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step[Any]]: ...
    def __getitem__(self, index: int | slice) -> Step[Any] | Sequence[Step[Any]]:
        return self._recorded[index]

    def __iter__(self) -> Iterator[Step[Any]]:
        return iter(self._recorded)

    def __repr__(self) -> str:
        return f"<Run of {self.algorithm.id}: {len(self)} steps on {len(self.data.points)} rows>"
