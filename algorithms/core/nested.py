"""Parameters by which one topic wraps another algorithm: which one, its settings, and a grid."""

import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg, sentences, suggestion
from algorithms.core.parameters import TASK, Choice, Integer, Parameter, Real, Values

if TYPE_CHECKING:
    from algorithms.core.algorithm import Algorithm

# A grid that is left alone tries this many of the model's sliders, each at this many stops.
AUTOMATIC_SLIDERS, AUTOMATIC_STOPS = 2, 4
# A name means the same in every model, but for these: an SVM's gamma is the sharpness of its
# kernel, and XGBoost's is the price of a split.
_HOMONYMS = frozenset({"gamma"})


class Settings(Mapping[str, Any]):
    """A dict that can't change, so that scenes can share it and caches can use it as a key."""

    def __init__(self, values: Values | None = None) -> None:
        self._values = dict(values or {})

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


@dataclass(frozen=True, kw_only=True)
class ModelChoice(Choice):
    """The id of an algorithm. Going through its options imports them all: do so only on request."""

    find: Callable[[str], Algorithm]

    def chosen(self, values: Values) -> Algorithm:
        return self.find(self.check(values.get(self.name, self.default)))


@dataclass(frozen=True, kw_only=True)
class Nested(Parameter):
    """A dict by the names of a model's parameters. `check` knows its shape only, not the model."""

    model: ModelChoice

    def entry(self, model: Algorithm, name: str, value: Any) -> Any:
        """One of its values as `model` takes it, or an `InputError`."""
        raise NotImplementedError

    def fitting(self, model: Algorithm, given: Values) -> Settings:
        """The entries that suit `model`."""
        kept = {}
        for name, value in given.items():
            with suppress(InputError):
                kept[name] = self.entry(model, name, value)
        return Settings(kept)

    def carried(self, old: Algorithm, new: Algorithm, given: Values) -> Settings:
        """The entries that suit `new`, and mean there what they meant in `old`."""
        left = _HOMONYMS & {own.name for own in old.parameters if old.id != new.id}
        return self.fitting(new, {name: given[name] for name in given if name not in left})

    def settled(self, data: Dataset, values: Values) -> Any:
        model = self.model.chosen(values)
        return Settings({k: self.entry(model, k, v) for k, v in values[self.name].items()})

    def _inner(self, model: Algorithm, name: str) -> Parameter:
        if name == TASK.name:
            raise InputError(msg("Set task by itself, and not inside {name}.", name=self.name))
        if name not in (known := [own.name for own in model.parameters if own is not TASK]):
            unknown = msg(
                '{holder} names "{name}", but {model} has no such parameter.',
                holder=self.name,
                name=name[:60],
                model=model.id,
            )
            raise InputError(sentences(unknown, suggestion(name, known)))
        return model.parameter(name)


@dataclass(frozen=True, kw_only=True)
class ModelParameters(Nested):
    """Those of the model's parameters that were set. The others follow the model's defaults."""

    def check(self, value: Any) -> Any:
        if value is None:
            return Settings()
        if _is_by_name(value):
            with suppress(TypeError):
                return Settings({name: _frozen(inner) for name, inner in value.items()})
        raise self._refuse(value, msg("Give names and values, such as {a}.", a='{"max_depth":3}'))

    def entry(self, model: Algorithm, name: str, value: Any) -> Any:
        return self._inner(model, name).check(value)


@dataclass(frozen=True, kw_only=True)
class ParameterGrid(Nested):
    """The values to try for each name. None stands for a few stops of the model's main sliders."""

    beside: ModelParameters

    def check(self, value: Any) -> Any:
        if value is None:
            return None
        example = '{"max_depth":[1,2,3]}'
        if not _is_by_name(value):
            raise self._refuse(value, msg("Give names and lists, such as {a}.", a=example))
        if not value:
            empty = msg("{name} is empty, so there is nothing to try.", name=self.name)
            raise InputError(sentences(empty, msg("Give names and lists, such as {a}.", a=example)))
        return Settings({name: self._listed(name, inner) for name, inner in value.items()})

    def _listed(self, name: str, value: Any) -> tuple[Any, ...]:
        with suppress(TypeError):
            listed = _frozen(value)
            if isinstance(listed, tuple) and listed and tuple not in map(type, listed):
                return listed
        raise InputError(
            msg(
                'In {grid}, "{name}" needs a list of one or more values, such as [1,2,3].',
                grid=self.name,
                name=name[:60],
            )
        )

    def entry(self, model: Algorithm, name: str, value: Any) -> Any:
        return tuple(map(self._inner(model, name).check, self._listed(name, value)))

    def settled(self, data: Dataset, values: Values) -> Any:
        model, fixed = self.model.chosen(values), self.beside.settled(data, values)
        if values[self.name] is None:
            return _automatic_grid(model, data, fixed)
        grid = super().settled(data, values)
        for name, tried in grid.items():
            for value in tried:
                if model.takes({**fixed, name: value}) != model.takes(fixed):
                    raise InputError(
                        msg(
                            "{name}={value} reads the data in another way, so it can't be in this "
                            "grid. Set it in {holder} instead.",
                            name=name,
                            value=value,
                            holder=self.beside.name,
                        )
                    )
        return grid


def some_values(parameter: Parameter, data: Dataset) -> tuple[Any, ...]:
    """A few to try: a choice's options, or round numbers along a slider."""
    if isinstance(parameter, Choice):
        return parameter.offered(data) if parameter.offered else tuple(parameter.options)
    if not isinstance(parameter, Real):
        return (parameter.default,)
    stops = parameter.stops(data, AUTOMATIC_STOPS)
    is_whole = isinstance(parameter, Integer)
    return tuple(dict.fromkeys(round(x) if is_whole else float(f"{x:.1g}") for x in stops.tolist()))


def _automatic_grid(model: Algorithm, data: Dataset, fixed: Values) -> Settings:
    values = model.filled_in(data, fixed)
    sliders = [
        own for own in model.parameters if isinstance(own, Real) and not own.idle(values, data)
    ]
    # What is folded away, such as a tolerance, is a solver's detail and not worth tuning.
    sliders = [own for own in sliders if own.place != "more"] or sliders
    sliders.sort(key=lambda own: ("main", "side", "more", "stage").index(own.place))
    return Settings({own.name: some_values(own, data) for own in sliders[:AUTOMATIC_SLIDERS]})


def _is_by_name(value: Any) -> bool:
    return isinstance(value, Mapping) and all(isinstance(name, str) for name in value)


def _frozen(value: Any, depth: int = 2) -> Any:
    """Plain and hashable, with lists as tuples. A `TypeError` if no parameter could take it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, str | numbers.Real):
        return value
    if isinstance(value, Sequence) and depth:
        return tuple(_frozen(inner, depth - 1) for inner in value)
    raise TypeError
