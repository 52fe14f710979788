"""A catalogue entry: everything that the rest of the program needs to know of an algorithm."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg, plural, sentences, suggestion
from algorithms.core.parameters import RANDOM_STATE, TASK, Parameter, Values
from algorithms.core.preparation import Preparation
from algorithms.core.quiz import Questions
from algorithms.core.step import Line, Step
from algorithms.core.table import NUMBERS, Table, Takes

if TYPE_CHECKING:
    from algorithms.core.run import Run

# A loop yields None where it has no step to show yet, but could be paused or dropped.
Steps = Iterator[Step[Any] | None]


@dataclass(frozen=True)
class Example:
    """A one-click scene: a bundled or generated data set, and the settings that make a point."""

    title: Message
    data: str
    rows: int | None = None
    noise: float | None = None
    preparation: Preparation = field(default_factory=Preparation)
    parameters: Values = field(default_factory=dict)


@dataclass(frozen=True)
class Inspector:
    """Answers "why?" from the run's own record."""

    # Why a training row stands as it does in a state.
    why: Callable[[Any, int], list[Message]]
    # What the model of a state would make of a new point, and why.
    ask: Callable[[Any, Floats], list[Message]]
    # The top-level steps at which a training row changes.
    changes: Callable[[Run, int], Sequence[int]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Algorithm:
    id: str
    title: Message
    summary: Message
    parameters: tuple[Parameter, ...]
    pseudocode: tuple[Line, ...]
    # Called with the data, and each parameter by name.
    loop: Callable[..., Steps]
    # Makes the fitted model from the last state.
    result: Callable[[Any], Any]
    inspector: Inspector
    # What the steps' `objective` measures.
    objective: Callable[[Run], Message]
    # The first is the one that it opens on.
    examples: tuple[Example, ...]
    # Refuses values that are valid alone, but not together or not on this data.
    check: Callable[[Dataset, Values], None] = lambda data, values: None
    # A warning about values that will run on this data, but make little sense on it.
    caution: Callable[[Dataset, Values], Message | None] = lambda data, values: None
    # A parameter whose values each need data of their own, and so pick the example to open on.
    example_by: str | None = None
    max_rows: int = 1_000_000
    # False for a topic that predicts only to show what something else does to a model.
    can_be_wrapped: bool = True
    # Given a seed: the table that it brings with it, for a Python caller who gives none.
    own_table: Callable[[int], Table] | None = None
    # Given the parameters that were set.
    takes: Callable[[Values], Takes] = lambda given: NUMBERS
    # Given a finished run and a step's index: what to ask before that step is shown.
    quiz: Callable[[Run, int], Questions] | None = None
    # How many levels deep the window opens a run on some data.
    opening_depth: Callable[[Dataset], int] = lambda data: 0

    @property
    def supervised(self) -> bool:
        return any(parameter.name == TASK.name for parameter in self.parameters)

    def parameter(self, name: str, also: Sequence[str] = ()) -> Parameter:
        """`also` lists other names that the caller takes, and that a slip may have meant."""
        for parameter in self.parameters:
            if parameter.name == name:
                return parameter
        unknown = msg('{algorithm} has no parameter "{name}".', algorithm=self.id, name=name)
        known = [parameter.name for parameter in self.parameters]
        raise InputError(sentences(unknown, suggestion(name, [*known, *also])))

    def example_for(self, given: Values) -> Example:
        """The first that suits the parameters given, or else the opening one."""
        if (name := self.example_by) in given and name:
            for example in self.examples:
                if example.parameters.get(name) == given[name]:
                    return example
        return self.examples[0]

    def checked(self, given: Values) -> dict[str, Any]:
        return {name: self.parameter(name).check(value) for name, value in given.items()}

    def settle(self, data: Dataset, given: Values, seed: int = 0) -> dict[str, Any]:
        """Every parameter's value for a run on `data`, or an `InputError`."""
        if data.train_rows > self.max_rows:
            raise InputError(
                msg(
                    "{algorithm} takes up to {limit} training rows, and the data has {rows}. Use "
                    "a sample of them (--sample {plain_limit}).",
                    algorithm=self.title,
                    limit=self.max_rows,
                    rows=data.train_rows,
                    plain_limit=str(self.max_rows),
                )
            )
        values = self.filled_in(data, given, seed)
        self.check(data, values)
        return values

    def filled_in(self, data: Dataset, given: Values, seed: int = 0) -> dict[str, Any]:
        """Every parameter's value, whether or not they can run together on `data`."""
        values = {parameter.name: parameter.default for parameter in self.parameters}
        if RANDOM_STATE.name in values:
            values[RANDOM_STATE.name] = seed
        values.update(self.checked(given))
        for parameter in self.parameters:
            values[parameter.name] = parameter.settled(data, values)
        return values

    def arguments(self, values: Values) -> dict[str, Any]:
        """What the loop is called with. It reads the task from its data."""
        return {name: value for name, value in values.items() if name != TASK.name}


def check_cluster_count(data: Dataset, n_clusters: int) -> None:
    if n_clusters > data.train_rows:
        raise InputError(
            plural(
                "n_clusters is {clusters}, but the data has only one row. Choose 1, or more data.",
                "n_clusters is {clusters}, but the data has only {n} rows. Choose {n} or fewer.",
                data.train_rows,
                clusters=n_clusters,
            )
        )


def check_two_classes(data: Dataset) -> None:
    if data.task == "classification" and data.class_count < 2:
        raise InputError(
            msg(
                "The training rows hold one class only ({name}). This algorithm needs two or more.",
                name=data.class_name(0),
            )
        )
