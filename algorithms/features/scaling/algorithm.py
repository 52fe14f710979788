"""Scaling: measure a column, shift it and divide it. Or take its logs.

The arithmetic is `Scaler`, which also prepares the data of any scene that asks for scaling.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg, sentences
from algorithms.core.parameters import Choice, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.features.scaling import inspector, lines
from algorithms.features.scaling.neighbours import Neighbours
from algorithms.features.scaling.state import Plan, ScalingState
from algorithms.features.scaling.steps import (
    Compared,
    Divided,
    Logged,
    Measured,
    Shifted,
    Started,
    Stopped,
)


def scaling(data: Dataset, method: str) -> Steps:
    # Worked out first, so that the run can follow a point whose neighbour is going to change.
    state = ScalingState(data, (yield from Plan.fit(method, data.X)))
    neighbours = yield from Neighbours.find(state)
    yield Started(state, neighbours)

    for column in range(len(data.features)):
        if method == "log":
            yield Logged(state := state.next(), column)
        else:
            yield Measured(state, column)
            yield Shifted(state := state.next(), column)
            yield Divided(state := state.next(), column)

    if neighbours:
        yield Compared(state, neighbours)
    yield Stopped(state)


class ScalingResult(Result[ScalingState]):
    """Each value becomes (x − `shift_`) / `unit_`. Logs learn nothing, and have neither."""

    @property
    def shift_(self) -> Floats:
        return self._learnt("shift")

    @property
    def unit_(self) -> Floats:
        return self._learnt("unit")

    def _learnt(self, name: str) -> Floats:
        if self._state.plan.method == "log":
            raise AttributeError(f"Logs have no {name}_.")
        return np.asarray(getattr(self._state.plan.scaler, name))

    def transform(self, X: Any) -> Floats:
        points = self._points(X)
        if self._state.plan.method == "log":
            check_positive(points, np.arange(len(points)), self._state.data.features)
        return self._state.transform(points)


def check_positive(
    points: Floats, rows: Ints, names: Sequence[str], remedy: Message | None = None
) -> None:
    wrong = np.flatnonzero(points.min(axis=1) <= 0)
    if len(wrong):
        row = wrong[rows[wrong].argmin()]
        column = int((points[row] <= 0).argmax())
        cause = msg(
            'Row {row}, column "{name}" is {value}, and only a number above 0 has a log.',
            row=str(rows[row]),
            name=names[column],
            value=points[row, column],
        )
        remedy = remedy or msg("Leave the column out, or choose another method.")
        raise InputError(sentences(cause, remedy))


def check(data: Dataset, values: Values) -> None:
    if values["method"] == "log":
        remedy = None if data.units == "none" else msg("Turn the data's own scaling and PCA off.")
        check_positive(data.points, data.source_rows, data.features, remedy)


def caution(data: Dataset, values: Values) -> Message | None:
    if data.units in ("standard", "minmax"):
        return msg("This data was scaled as it was prepared. Turn that off to watch it happen.")
    return None


ALGORITHM = Algorithm(
    id="scaling",
    title=msg("Scaling"),
    summary=msg("Shift and divide each column, so that no unit drowns another."),
    parameters=(
        Choice(
            "method",
            msg("Method"),
            msg("To a mean of 0 and a deviation of 1; to the range from 0 to 1; or to logs."),
            default="standard",
            options={"standard": msg("standard"), "minmax": msg("min-max"), "log": msg("log")},
            place="main",
        ),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=scaling,
    result=ScalingResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("largest share of the distances"),
    check=check,
    caution=caution,
    examples=(
        Example(msg("Kilos and metres"), "parcels"),
        Example(
            msg("Penguins, 0 to 1"),
            "penguins",
            preparation=Preparation(
                features=("body_mass_g", "bill_depth_mm"), sample=80, test_size=0.25
            ),
            parameters={"method": "minmax"},
        ),
        Example(msg("Logs make a bell"), "log-normal", 250, 0.55, parameters={"method": "log"}),
        Example(msg("Fails: still skewed"), "log-normal", 250, 0.55),
    ),
)
