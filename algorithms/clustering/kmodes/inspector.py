"""Why a row is in its k-modes cluster."""

import numpy as np

from algorithms.clustering.kmodes.finer import ranking
from algorithms.clustering.kmodes.state import KModesState, mismatches
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural
from algorithms.core.run import Run

NO_MODES = msg("No mode has been picked yet, so there is nothing to compare with.")


def why(state: KModesState, row: int) -> list[Message]:
    if not len(state.modes):
        return [NO_MODES]
    point, own = state.data.X[row], int(state.labels[row])
    best = int(mismatches(state.modes, point).argmin())
    if own < 0:
        standing = msg("It has no cluster yet. The next assignment gives it cluster {k}.", k=best)
    elif own == best:
        standing = msg("It is in cluster {own}: no mode has fewer mismatches with it.", own=own)
    else:
        standing = msg("It is in cluster {own}, but would now join cluster {k}.", own=own, k=best)
    return [standing, *(_compared(state, k, point) for k in range(len(state.modes)))]


def ask(state: KModesState, point: Floats) -> list[Message]:
    if not len(state.modes):
        return [NO_MODES]
    distances = mismatches(state.modes, point)
    joins = msg("It would join cluster {k}.", k=int(distances.argmin()))
    return [joins, ranking(msg("this row"), distances)]


def changes(run: Run, row: int) -> list[int]:
    labels = [step.state.labels[row] for step in run]
    return [int(index) + 1 for index in np.flatnonzero(np.diff(labels))]


def _compared(state: KModesState, cluster: int, point: Floats) -> Message:
    names = [state.data.features[k] for k in np.flatnonzero(state.modes[cluster] != point)]
    if not names:
        return msg("Mode {k}: the same in every column", k=cluster)
    return plural(
        "Mode {k}: {n} mismatch ({names})",
        "Mode {k}: {n} mismatches ({names})",
        len(names),
        k=cluster,
        names=[*names[:6], *["…"] * (len(names) > 6)],
    )
