"""What to ask before a step is shown. Each answer is judged by the algorithm's own criterion."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, Text, msg

# Up to this many rows, the arithmetic can be done on paper.
FEW_ROWS = 16
# Said of a step whose questions are those of the run inside it.
STEP_IN: Literal["step in"] = "step in"


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    text: Message
    # LaTeX.
    working: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    text: Message
    judge: Callable[[Any], Verdict]
    # The rows that it takes to work the answer out, if not all the training rows.
    rows: Ints | None = None
    # What else it takes: a heading, and a value for each training row.
    columns: Sequence[tuple[Text, Floats]] = ()
    # The row that it is about.
    row: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class WhichOption(Question):
    """Answered by a key of `options`."""

    options: Mapping[Any, Text]
    # How far `row` reaches, and the shape of that reach if it has one in the plane.
    reach: tuple[float, Literal["circle", "diamond"]] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class WhichPlace(Question):
    """Answered by a point of the data's space."""

    start: Floats
    right: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class WhichRows(Question):
    """Answered by `count` rows. With `groups`, each stands for its whole group."""

    count: int
    groups: Ints | None = None
    # The step that settles it, if that is not the next one.
    settled_at: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class WhichCut(Question):
    """Answered by a feature and a threshold."""

    features: Sequence[int]


@dataclass(frozen=True, eq=False, kw_only=True)
class WhatNumber(Question):
    """Answered by a number."""


Questions = Sequence[Question] | Literal["step in"]


def is_small(data: Dataset) -> bool:
    return data.train_rows <= FEW_ROWS


def number_question(text: Message, value: float, working: str, **about: Any) -> WhatNumber:
    """Right to two decimal places or three digits, whichever is kinder, but never by luck."""
    size = abs(value)
    slack = max(min(0.005, 0.05 * size), 0.005 * size) * (1 + 1e-9)

    def judge(said: float) -> Verdict:
        is_right = math.isclose(said, value, abs_tol=slack)
        verdict = msg("You said {said}, and it is {value}.", said=float(said), value=float(value))
        return Verdict(is_right, verdict, working)

    return WhatNumber(text=text, judge=judge, **about)
