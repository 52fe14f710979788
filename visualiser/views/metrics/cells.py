"""The four cells of the matrix, as both the stage and the matrix itself show them."""

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import msg
from algorithms.validation.metrics.finer import RowCounted
from algorithms.validation.metrics.state import FN, FP, TN, TP, MetricsState
from algorithms.validation.metrics.steps import Accuracy, Blended, Precision, Recall
from visualiser.figures.marks import ACCENT, MUTED, WRONG, Wash
from visualiser.views.shared.view import Moment

LETTERS = (msg("TN"), msg("FP"), msg("FN"), msg("TP"))
NAMES = (
    msg("true negatives"),
    msg("false positives"),
    msg("false negatives"),
    msg("true positives"),
)
# For each ratio: the cells above its line, and those that are only below it.
_RATIOS: dict[type, tuple[tuple[int, ...], tuple[int, ...]]] = {
    Accuracy: ((TN, TP), (FP, FN)),
    Precision: ((TP,), (FP,)),
    Recall: ((TP,), (FN,)),
    Blended: ((TP,), (FP, FN)),
}


def tallies(state: MetricsState) -> tuple[int, ...]:
    counts = state.counts
    return counts.tn, counts.fp, counts.fn, counts.tp


def rows_in(state: MetricsState, cell: int) -> Ints:
    return state.rows.start + np.flatnonzero(state.kinds[: state.counted] == cell)


def washes(moment: Moment) -> dict[int, Wash]:
    """A cell that this step doesn't concern has none."""
    step = moment.step
    if type(step) in _RATIOS:
        good, bad = _RATIOS[type(step)]
        return dict.fromkeys(good, Wash(ACCENT, 0.26, msg("counts for it"))) | dict.fromkeys(
            bad, Wash(ACCENT, 0.09, msg("counts against it"))
        )
    right, wrong = Wash(MUTED, 0.08, msg("right")), Wash(WRONG, 0.13, msg("wrong"))
    found = {TN: right, TP: right, FP: wrong, FN: wrong}
    if isinstance(step, RowCounted):
        found[step.kind] = Wash(ACCENT, 0.2, msg("its cell"))
    return found
