"""Why a row is called as it is, and which cell of the matrix that puts it in."""

from collections.abc import Sequence

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.validation.metrics.finer import call_of
from algorithms.validation.metrics.ranking import opinions
from algorithms.validation.metrics.state import FN, FP, KINDS, TN, TP, MetricsState, Phase

UNTRAINED = msg("The model is not trained yet, so there is no score.")


def why(state: MetricsState, row: int) -> list[Message]:
    if not state.can_predict:
        return [UNTRAINED]
    call = call_of(state.ranking.scores[row], state.cut)
    if row not in state.rows:
        return [call, msg("The model learnt from this row, so the matrix leaves it out.")]
    kind = KINDS[state.kinds[row - state.rows.start]]
    return [call, msg("That makes it {kind}.", kind=kind)]


def ask(state: MetricsState, point: Floats) -> list[Message]:
    if not state.can_predict:
        return [UNTRAINED]
    score = float(opinions(state.ranking.model, point[None])[0][0])
    if_so, if_not = (TP, FP) if score >= state.cut else (FN, TN)
    either = msg(
        "If it is truly {name}, that makes it {if_so}; if not, {if_not}.",
        name=state.positive,
        if_so=KINDS[if_so],
        if_not=KINDS[if_not],
    )
    return [call_of(score, state.cut), either]


def changes(run: Run, row: int) -> Sequence[int]:
    """Every row is learnt from; a row that is judged is also scored, called and counted."""
    last = Phase.COUNTED if row in run[0].state.rows else Phase.TRAINED
    return [index for index, step in enumerate(run) if Phase.START < step.state.phase <= last]
