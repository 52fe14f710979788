"""Where scaling stands: how many of its moves have been made, and the values that they leave."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algorithms.core.arrays import TIE, Floats, blocks, seal
from algorithms.core.messages import msg
from algorithms.core.step import TransformState
from algorithms.core.transforms import Scaler


class Summary(NamedTuple):
    """Of one column's training rows."""

    mean: float
    deviation: float
    low: float
    high: float

    @property
    def is_constant(self) -> bool:
        return self.low == self.high


def summarise(points: Floats) -> Floats:
    """A line for each column, in the order of `Summary`."""
    low, high = points.min(axis=0), points.max(axis=0)
    mean, deviation = points.mean(axis=0).clip(low, high), points.std(axis=0) * (high > low)
    return np.column_stack(
        [np.where(np.abs(mean) > TIE * deviation, mean, 0), deviation, low, high]
    )


def skew(values: Floats) -> float:
    """0 if the two tails balance, and above 0 if the longer one is to the right."""
    if not np.ptp(values) or not (deviation := values.std()):
        return 0.0
    scores = (values - values.mean()) / deviation
    return round(float(np.mean(scores * scores * scores)), 9)


@dataclass(frozen=True, eq=False)
class Plan:
    """All that is learnt from the training rows. The run shows it a column at a time."""

    method: str
    scaler: Scaler
    # Each column's summary as it came, and as it will be.
    before: Floats
    after: Floats

    def __post_init__(self) -> None:
        seal(self)

    @classmethod
    def fit(cls, method: str, points: Floats) -> Generator[None, None, Plan]:
        parts = []
        for block in blocks(points.shape[1], len(points)):
            own = points[:, block]
            if method == "log":
                scaler, scaled = Scaler(own[0] * 0, own[0] * 0 + 1), np.log(own)
            else:
                scaler = Scaler.fit(method, own)
                scaled = scaler.transform(own)
            parts.append((scaler.shift, scaler.unit, summarise(own), summarise(scaled)))
            yield
        shift, unit, before, after = map(np.concatenate, zip(*parts, strict=True))
        return cls(method, Scaler(shift, unit), before, after)

    @property
    def moves_each(self) -> int:
        """A column is shifted and then divided, or else its logs are taken."""
        return 1 if self.method == "log" else 2

    def moved(self, values: Floats, column: int, moves: int) -> Floats:
        """Values of a column, after this many of its moves."""
        if not moves:
            return values
        if self.method == "log":
            return np.log(values)
        unit = self.scaler.unit[column] if moves == 2 else np.ones(())
        return Scaler(self.scaler.shift[[column]], np.atleast_1d(unit)).transform(values)

    def shown(self, value: float, column: int, moves: int) -> float:
        """A value that is right at the mean comes to 0, although the mean is rounded."""
        is_centred = moves and self.method == "standard"
        is_rounding = is_centred and abs(value) <= TIE * self.summary(column, moves).deviation
        return 0.0 if is_rounding else value

    def summary(self, column: int, moves: int) -> Summary:
        if moves == self.moves_each:
            return Summary(*self.after[column].tolist())
        mean, deviation, low, high = self.before[column].tolist()
        shift = float(self.scaler.shift[column]) * moves
        mean = 0.0 if moves and self.method == "standard" else mean - shift
        return Summary(mean, deviation, low - shift, high - shift)


@dataclass(frozen=True, eq=False)
class ScalingState(TransformState):
    plan: Plan
    moves: int = 0
    # Part of the way through the next move, the first rows have made it already.
    rows_ahead: int = 0

    @property
    def start(self) -> ScalingState:
        return ScalingState(self.data, self.plan)

    @property
    def end(self) -> ScalingState:
        return replace(self.start, moves=len(self.data.features) * self.plan.moves_each)

    def next(self) -> ScalingState:
        return ScalingState(self.data, self.plan, self.moves + 1)

    def moves_of(self, column: int) -> int:
        each = self.plan.moves_each
        return min(max(self.moves - column * each, 0), each)

    def values(self, column: int) -> Floats:
        """Of every row, test rows last."""
        raw, moves = self.data.points[:, column], self.moves_of(column)
        values = self.plan.moved(raw, column, moves)
        if self.rows_ahead and column == self.moves // self.plan.moves_each:
            ahead = self.plan.moved(raw[: self.rows_ahead], column, moves + 1)
            return np.concatenate([ahead, values[self.rows_ahead :]])
        return values

    def summary(self, column: int) -> Summary:
        return self.plan.summary(column, self.moves_of(column))

    @property
    def shares(self) -> Floats:
        """Each column's part of the squared distances between all pairs: that of the variance."""
        is_done = np.arange(len(self.plan.before)) < self.moves // self.plan.moves_each
        variances = np.where(is_done, self.plan.after[:, 1], self.plan.before[:, 1]) ** 2
        return np.asarray(variances / (variances.sum() or 1))

    @property
    def new_columns(self) -> tuple[str, ...]:
        begun = self.data.features[: -(-self.moves // self.plan.moves_each)]
        return tuple(str(msg("new {name}", name=name)) for name in begun)

    def transform(self, points: Floats) -> Floats:
        made = np.empty((len(points), -(-self.moves // self.plan.moves_each)))
        for column, values in enumerate(made.T):
            values[:] = self.plan.moved(points[:, column], column, self.moves_of(column))
        return made
