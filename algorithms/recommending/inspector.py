"""Why an item is on your list, or is not."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.recommending.state import RecommenderState, content_columns, cosines, popularity
from algorithms.recommending.steps import ItemCompared

NO_PROFILE = msg("There is no profile to compare it with yet.")


def why(state: RecommenderState, row: int) -> list[Message]:
    if row in state.liked:
        return [msg("You like it, so it shapes your profile and is never recommended to you.")]
    if state.likeness is None or row >= len(state.likeness):
        return [msg("It has not been compared with your profile yet.")]
    said = [ItemCompared(state, row).text]
    if state.recommended is None:
        return said
    score = msg(
        "Its popularity is {popularity}, which at a weight of {weight} makes its score {score}.",
        popularity=popularity(state.plays)[row],
        weight=state.weight,
        score=state.scores[row],
    )
    if rank := state.ranks[row]:
        return [msg("It is number {rank} on your list.", rank=rank), *said, score]
    needed = state.scores[state.recommended[-1]]
    return [msg("It is not on your list, whose last item scores {s}.", s=needed), *said, score]


def ask(state: RecommenderState, point: Floats) -> list[Message]:
    if state.profile is None:
        return [NO_PROFILE]
    [[cosine]] = cosines(state.profile[None], point[None, content_columns(state.data)])
    return [
        msg("A new item here would have a cosine of {cosine} with your profile.", cosine=cosine),
        msg("With no plays yet, it would score {score}.", score=(1 - state.weight) * cosine),
    ]


def changes(run: Run, row: int) -> list[int]:
    ranks = [step.state.ranks[row] for step in run]
    return [int(index) + 1 for index in np.flatnonzero(np.diff(ranks))]
