"""Encoding: find a text column's categories, and make columns of numbers that stand for them.

The work is `Encoder`'s, which also prepares the data of any scene that asks for an encoding.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import Choice, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.core.table import Takes
from algorithms.features.encoding import inspector, lines
from algorithms.features.encoding.state import EncodingState, apply, fit_encoder
from algorithms.features.encoding.steps import Compared, Found, Made, Started, Stopped


def encoding(data: Dataset, method: str) -> Steps:
    state = EncodingState(data, fit_encoder(method, data))
    yield Started(state)

    for column in state.text_columns:
        yield Found(state, column)
        state = replace(state, done=column + 1)
        yield Made(state, column)
        if len(state.encoder.seen[column]) > 1:
            yield Compared(state, column)

    yield Stopped(state)


class EncodingResult(Result[EncodingState]):
    @property
    def feature_names_out_(self) -> NDArray[Any]:
        return np.array(self._state.encoder.names, dtype=object)

    def transform(self, X: Any) -> Floats:
        """`X` holds text where the data did. New columns stand where their text column stood."""
        return apply(self._state.encoder, self._points(X))


def check(data: Dataset, values: Values) -> None:
    fit_encoder(values["method"], data)


ALGORITHM = Algorithm(
    id="encoding",
    title=msg("Encoding"),
    summary=msg("Text becomes numbers, and the choice decides what is near."),
    parameters=(
        Choice(
            "method",
            msg("Method"),
            msg("A column for each category; the same without the first; or one column of ranks."),
            default="onehot",
            options={
                "onehot": msg("one-hot"),
                "drop-first": msg("drop first"),
                "ordinal": msg("ordinal"),
            },
            place="main",
        ),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=encoding,
    result=EncodingResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("columns of numbers"),
    check=check,
    takes=lambda given: Takes(text=True),
    examples=(
        Example(
            msg("A column for each day"),
            "tips",
            preparation=Preparation(features=("day", "total_bill"), sample=12),
        ),
        Example(
            msg("Drop the first"),
            "penguins",
            preparation=Preparation(features=("island", "sex", "body_mass_g"), sample=12),
            parameters={"method": "drop-first"},
        ),
        Example(
            msg("Fails: a false order"),
            "cafe",
            preparation=Preparation(features=("drink", "food")),
            parameters={"method": "ordinal"},
        ),
    ),
)
