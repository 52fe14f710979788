"""Why a point is in its cluster at this K, and how well it fits there."""

from algorithms.clustering.choose_k.finer import PointScored
from algorithms.clustering.choose_k.state import ChooseKState
from algorithms.clustering.kmeans import inspector as kmeans
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg

NOTHING_YET = msg("No K has been tried yet, so there are no clusters.")


def why(state: ChooseKState, row: int) -> list[Message]:
    if not state.trials:
        return [NOTHING_YET]
    standing, *distances = kmeans.why(state.trial.outcome, row)
    if state.trial.silhouettes is None:
        return [standing, *distances]
    by_k = [
        msg("{s} at K = {k}", k=trial.k, s=trial.silhouettes[row])
        for trial in state.trials
        if trial.silhouettes is not None
    ]
    return [standing, PointScored(state, row).text, msg("Its silhouettes: {all}.", all=by_k)]


def ask(state: ChooseKState, point: Floats) -> list[Message]:
    return kmeans.ask(state.trial.outcome, point) if state.trials else [NOTHING_YET]


changes = kmeans.changes
