"""A step: the state after one decision, and everything that explains it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, overload

from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message

if TYPE_CHECKING:
    from algorithms.core.run import Run


@dataclass(frozen=True, eq=False)
class Line:
    """A line of pseudocode. `when` hides it in runs that can't reach it."""

    indent: int
    text: Message
    when: Callable[[Run], bool] = lambda run: True


@dataclass(frozen=True, eq=False)
class State:
    data: Dataset


class ClusterState(State):
    @property
    def labels(self) -> Ints:
        """Each training row's cluster, or −1 if it has none."""
        raise NotImplementedError

    @property
    def cost(self) -> float | None:
        """What stands in for the inertia where there are no means, as among categories."""
        return None


class ModelState(State):
    @property
    def can_predict(self) -> bool:
        return True

    def predict(self, points: Floats) -> Any:
        """Numbers, or indices into `data.classes`."""
        raise NotImplementedError

    def predicted(self, rows: slice) -> Any:
        """For the data's own rows, which a state can often answer from its record."""
        return self.predict(self.data.points[rows])


class TransformState(State):
    """Makes new columns. It neither groups nor predicts, so it has no scores."""

    @property
    def new_columns(self) -> tuple[str, ...]:
        """The names of those made so far."""
        raise NotImplementedError

    def transform(self, points: Floats) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Step[StateT: State]:
    """Each kind of step is a subclass. Only the state is stored: the rest is made when asked."""

    state: StateT

    LINE: ClassVar[Line]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A dataclass would write its own, with every array of the state in it.
        cls.__repr__ = Step.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        return f"<{self.title}: {self.text}>"

    @property
    def line(self) -> Line:
        return self.LINE

    @property
    def title(self) -> Message:
        """A few words for the breadcrumb."""
        raise NotImplementedError

    @property
    def text(self) -> Message:
        """The caption: what happened and why, in this run's numbers."""
        raise NotImplementedError

    @property
    def formula(self) -> str:
        """LaTeX, in symbols and then in this step's values. Empty if nothing was computed."""
        return ""

    @property
    def objective(self) -> float:
        """The number that the timeline draws, or NaN."""
        return float("nan")

    @property
    def decision(self) -> Hashable:
        """What was decided, as a small value that can be compared between runs."""
        return None

    @property
    def is_key(self) -> bool:
        """Whether a clicker stops here."""
        return False

    @property
    def inside(self) -> Sequence[Step[Any]]:
        """Finer steps that lead from the previous state to this one, or a whole other run."""
        return ()

    @property
    def has_inside(self) -> bool:
        """Answers without making the finer steps."""
        return type(self).inside is not Step.inside


@dataclass(frozen=True, eq=False)
class LazySteps(Sequence[Step[Any]]):
    """Finer steps that cost nothing until one is looked at."""

    length: int
    make: Callable[[int], Step[Any]]

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> Step[Any]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step[Any]]: ...
    def __getitem__(self, index: int | slice) -> Step[Any] | Sequence[Step[Any]]:
        chosen = range(self.length)[index]
        if isinstance(chosen, int):
            return self.make(chosen)
        return LazySteps(len(chosen), lambda position: self.make(chosen[position]))
