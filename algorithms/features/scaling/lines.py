"""The pseudocode of scaling."""

from collections.abc import Callable

from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.core.step import Line


def _for(method: str) -> Callable[[Run], bool]:
    return lambda run: run.parameters["method"] == method


EACH = Line(0, msg("for each column:"))
MEASURE = {
    "standard": Line(1, msg("measure mean and deviation"), _for("standard")),
    "minmax": Line(1, msg("find its lowest and highest"), _for("minmax")),
}
SHIFT = {
    "standard": Line(1, msg("subtract the mean"), _for("standard")),
    "minmax": Line(1, msg("subtract the lowest"), _for("minmax")),
}
DIVIDE = {
    "standard": Line(1, msg("divide by the deviation"), _for("standard")),
    "minmax": Line(1, msg("divide by the range"), _for("minmax")),
}
LOG = Line(1, msg("take each value's log"), _for("log"))
COMPARE = Line(0, msg("see who is nearest now"))

PSEUDOCODE = (EACH, *MEASURE.values(), *SHIFT.values(), *DIVIDE.values(), LOG, COMPARE)
