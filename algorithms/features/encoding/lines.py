"""The pseudocode of encoding."""

from collections.abc import Callable

from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.core.step import Line


def _for(method: str) -> Callable[[Run], bool]:
    return lambda run: run.parameters["method"] == method


EACH = Line(0, msg("for each text column:"))
FIND = Line(1, msg("find its categories"))
MAKE = {
    "onehot": Line(1, msg("make a column for each"), _for("onehot")),
    "drop-first": Line(1, msg("a column for all but the first"), _for("drop-first")),
    "ordinal": Line(1, msg("number them in order"), _for("ordinal")),
}
COMPARE = Line(1, msg("see how far apart they lie"))
KEEP = Line(0, msg("keep the number columns"))

PSEUDOCODE = (EACH, FIND, *MAKE.values(), COMPARE, KEEP)
