"""A hyperparameter, declared once. Sliders, validation, `--set` and `list` all read this."""

import math
import numbers
from collections.abc import Callable, Hashable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg, sentences, suggestion
from algorithms.core.preparation import MAX_SEED

Values = Mapping[str, Any]
Span = tuple[float, float]


@dataclass(frozen=True)
class Parameter:
    name: str
    label: Message
    help: Message
    _: KW_ONLY
    default: Any
    # "main" stays at hand in the projector, "side" is in the side panel, "more" is folded away.
    # "stage" has no control: the view lets the user set it.
    place: str = "side"
    # Given all the values and the data: why this one has no effect now, or None if it has.
    idle: Callable[[Values, Dataset], Message | None] = lambda values, data: None

    def check(self, value: Any) -> Any:
        """`value` in its plain form, or an `InputError`."""
        raise NotImplementedError

    def settled(self, data: Dataset, values: Values) -> Any:
        """Its value for a run, where that depends on the data or on the other values."""
        return values[self.name]

    def _refuse(self, value: Any, remedy: Message) -> InputError:
        shown = "null" if value is None else str(value)[:60]
        wrong = msg("{name} can't be {value}.", name=self.name, value=shown)
        return InputError(sentences(wrong, remedy))


@dataclass(frozen=True, kw_only=True)
class Real(Parameter):
    slider: Span | Callable[[Dataset], Span]
    log: bool = False
    above: float | None = None
    at_least: float = -1e100
    at_most: float = 1e100
    # Valid values that are not finite numbers, by the word that is typed for each.
    words: Mapping[str, Any] = field(default_factory=dict)
    # The word that stands one notch past the slider's right end.
    past_end: str | None = None
    # The number that a word such as "scale" comes to, so that the slider can stand there.
    stands_for: Callable[[Values, Dataset], float] | None = None

    def span(self, data: Dataset) -> Span:
        return self.slider(data) if callable(self.slider) else self.slider

    def stops(self, data: Dataset, count: int) -> Floats:
        """Evenly spaced along the slider."""
        low, high = self.span(data)
        return np.geomspace(low, high, count) if self.log else np.linspace(low, high, count)

    def check(self, value: Any) -> Any:
        for word, meaning in self.words.items():
            if isinstance(value, str) and value.lower() == word:
                return meaning
            if value is meaning or (isinstance(value, float) and value == meaning):
                return meaning
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (is_number and self._accepts(value)):
            words = msg("It can also be: {words}.", words=list(self.words)) if self.words else None
            raise self._refuse(value, sentences(self._rule(), words))
        return self._plain(value)

    def _accepts(self, value: Any) -> bool:
        above = self.above is None or value > self.above
        return bool(above and self.at_least <= value <= self.at_most)

    def _plain(self, value: Any) -> float:
        return int(value) if isinstance(value, numbers.Integral) else float(value)

    def _rule(self) -> Message:
        capped = self.at_most < 1e100
        if self.above is not None and capped:
            return msg(
                "Give a number above {low}, up to {high}.", low=self.above, high=self.at_most
            )
        if self.above is not None:
            return msg("Give a finite number above {low}.", low=self.above)
        if capped:
            return msg("Give a number from {low} to {high}.", low=self.at_least, high=self.at_most)
        if self.at_least > -1e100:
            return msg("Give a finite number, {low} or more.", low=self.at_least)
        return msg("Give a finite number.")


@dataclass(frozen=True, kw_only=True)
class Integer(Real):
    at_least: float = 1
    at_most: float = 10**9

    def _accepts(self, value: Any) -> bool:
        return super()._accepts(value) and value == math.floor(value)

    def _plain(self, value: Any) -> float:
        return int(value)

    def _rule(self) -> Message:
        if self.at_most == 10**9:
            return msg("Give a whole number, {low} or more.", low=self.at_least)
        return msg(
            "Give a whole number from {low} to {high}.", low=self.at_least, high=self.at_most
        )


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    def check(self, value: Any) -> Any:
        if isinstance(value, bool | np.bool_):
            return bool(value)
        if isinstance(value, str) and value.lower() in ("true", "false"):
            return value.lower() == "true"
        raise self._refuse(value, msg("Give true or false."))


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, Message]
    # The options that suit some data, where not all do.
    offered: Callable[[Dataset], tuple[str, ...]] | None = None
    # What a default of None stands for on some data.
    automatic: Callable[[Dataset], str] | None = None

    def check(self, value: Any) -> Any:
        if (value is None and self.automatic) or (isinstance(value, str) and value in self.options):
            return value
        raise self._refuse(value, suggestion(str(value), self.options))

    def settled(self, data: Dataset, values: Values) -> Any:
        return values[self.name] or (self.automatic(data) if self.automatic else None)


@dataclass(frozen=True, kw_only=True)
class ChoiceOrPoints(Choice):
    """One of the options, or a list of points."""

    # The window goes back to the default when one of these changes: the points no longer fit.
    depends_on: tuple[str, ...] = ()

    def check(self, value: Any) -> Any:
        if value is None or isinstance(value, str):
            return super().check(value)
        try:
            points = np.array(value, dtype=np.float64)
        except TypeError, ValueError, OverflowError:
            points = np.empty(0)
        if points.ndim != 2 or not points.size or not np.all(np.abs(points) <= 1e100):
            raise self._refuse(value, msg("Give a list of finite points, such as [[0,0],[6,0]]."))
        return tuple(map(tuple, points.tolist()))


Row = tuple[float | str, ...]


def _rows(value: Any) -> tuple[Row, ...] | None:
    """Rows of equal length, whose cells are text or finite numbers. None if it is anything else."""
    try:
        table = np.array(value, dtype=object, ndmin=2)
        rows = tuple(
            tuple(str(cell) if isinstance(cell, str) else float(cell) for cell in row)
            for row in table
        )
    except TypeError, ValueError, OverflowError:
        return None
    fits = all(isinstance(cell, str) or abs(cell) <= 1e100 for row in rows for cell in row)
    return rows if fits and table.ndim == 2 and table.size else None


@dataclass(frozen=True, kw_only=True)
class ChoiceOrRows(ChoiceOrPoints):
    """One of the options, in any case, or a list of rows that may hold text."""

    def check(self, value: Any) -> Any:
        if value is None or isinstance(value, str):
            return super().check(value and value.lower())
        if (rows := _rows(value)) and np.ndim(np.array(value, dtype=object)) == 2:
            return rows
        raise self._refuse(value, msg('Give a list of rows, such as [["a","x"],["b","y"]].'))


@dataclass(frozen=True, kw_only=True)
class Query(Parameter):
    """Something for a model to judge: typed text, or one row. None leaves it to the algorithm."""

    # How the other values have it read. The window drops the query when this changes.
    reading: Callable[[Values], Hashable]

    LONGEST = 1_000

    def check(self, value: Any) -> Any:
        if value is None or (isinstance(value, str) and len(value) <= self.LONGEST):
            return value
        if isinstance(value, float) and value == math.inf:
            return "inf"  # the word, which the command line and a .chalk file take for a number
        if not isinstance(value, str | bool) and (rows := _rows(value)) and len(rows) == 1:
            return rows
        remedy = msg("Give one row, such as [5,3], or up to {n} letters of text.", n=self.LONGEST)
        raise self._refuse(value, remedy)


TASK = Choice(
    "task",
    msg("Task"),
    msg("Whether the target's values are classes to tell apart or amounts to estimate."),
    default=None,
    options={"classification": msg("classes"), "regression": msg("numbers")},
    automatic=lambda data: str(data.task),
    place="more",
)

TASK_NAMES = {"classification": msg("classification"), "regression": msg("regression")}

RANDOM_STATE = Integer(
    "random_state",
    msg("Random seed"),
    msg("Fixes the algorithm's random draws. Left alone, it follows the scene's seed."),
    default=0,
    at_least=0,
    at_most=MAX_SEED,
    slider=(0, 20),
    place="more",
)
