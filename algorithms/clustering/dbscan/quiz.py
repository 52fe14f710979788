"""Is this point core, border or noise?"""

from typing import Literal

import numpy as np

from algorithms.clustering.dbscan.state import DBSCANState, Status
from algorithms.core.messages import Message, msg, sentences
from algorithms.core.quiz import Questions, Verdict, WhichOption
from algorithms.core.run import Run

KINDS = {
    Status.CORE: msg("A core point"),
    Status.BORDER: msg("A border point"),
    Status.NOISE: msg("Noise"),
}
SHAPES: dict[str, Literal["circle", "diamond"]] = {"euclidean": "circle", "manhattan": "diamond"}


def questions(run: Run, index: int) -> Questions:
    """About a point that this step is the first to reach."""
    before, after, last = (run[at].state.status for at in (index - 1, index, -1))
    reached = np.flatnonzero((before == Status.UNVISITED) & (after != Status.UNVISITED))
    if not len(reached):
        return ()
    # The kind is drawn first, or nearly every answer would be "core".
    random = np.random.default_rng(index)
    kind = Status(random.choice(np.unique(last[reached])))
    row = int(random.choice(reached[last[reached] == kind]))
    state: DBSCANState = run[-1].state
    shape = SHAPES.get(run.parameters["metric"])
    text = msg(
        "With ε = {eps} and min_samples = {least}, what will {row} turn out to be?",
        eps=float(state.density.eps),
        least=state.density.min_samples,
        row=run.data.name(row),
    )
    is_late = after[row] == Status.NOISE != kind
    late = msg("It passes for noise until that cluster reaches it.") if is_late else None
    return [
        WhichOption(
            text=text,
            judge=lambda said: Verdict(said == kind, sentences(_reason(state, row, kind), late)),
            row=row,
            options=KINDS,
            reach=(state.density.eps, shape) if shape else None,
        )
    ]


def _reason(state: DBSCANState, row: int, kind: Status) -> Message:
    facts = {"count": len(state.density.around(row)), "least": state.density.min_samples}
    if kind == Status.CORE:
        return msg("It is a core point: its circle holds {count}, and {least} is enough.", **facts)
    if kind == Status.BORDER:
        return msg(
            "It is a border point: its circle holds only {count} of the {least} needed, but a core "
            "point is among them.",
            **facts,
        )
    return msg(
        "It is noise: its circle holds only {count} of the {least} needed, and no core point.",
        **facts,
    )
