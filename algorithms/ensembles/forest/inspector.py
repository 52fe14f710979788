"""What each tree says of a point, and whether it saw that row."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural
from algorithms.core.run import Run
from algorithms.ensembles.forest.finer import in_words
from algorithms.ensembles.forest.state import ForestState
from algorithms.ensembles.forest.steps import Voted

MOST_LISTED = 50


def _said(state: ForestState, point: Floats) -> tuple[Message, list[Message]]:
    """The forest's answer, and each tree's, from the newest back."""
    ballots = state.ballots(point)
    answer = plural(
        "The forest's one tree predicts {answer}.",
        "The forest predicts {answer}, the average of its {n} trees.",
        state.trees,
        answer=in_words(state.forest, ballots.mean(axis=1)),
    )
    return answer, [
        msg("Tree {n}: {answer}", n=number + 1, answer=in_words(state.forest, ballots[:, number]))
        for number in range(state.trees)[::-1][:MOST_LISTED]
    ]


def _rest(state: ForestState) -> list[Message]:
    more = state.trees - MOST_LISTED
    return [plural("And {n} earlier tree.", "And {n} earlier trees.", more)] * (more > 0)


def ask(state: ForestState, point: Floats) -> list[Message]:
    if not state.trees:
        return [msg("No tree has voted yet, so nothing is predicted.")]
    answer, trees = _said(state, point)
    return [answer, *trees, *_rest(state)]


def why(state: ForestState, row: int) -> list[Message]:
    if not state.trees:
        return ask(state, state.data.points[row])
    answer, trees = _said(state, state.data.points[row])
    judged = msg("Every tree drew it, so it has no out-of-bag prediction.")
    if times := int(state.times_left_out[row]):
        judged = plural(
            "Out of bag, the one tree that never saw it says {answer}.",
            "Out of bag, the {n} trees that never saw it say {answer}.",
            times,
            answer=in_words(state.forest, state.out_of_bag(np.array([row]))[:, 0]),
        )
    for back, said in enumerate(trees):
        drawn = int(np.count_nonzero(state.forest.bags.draws(state.trees - 1 - back) == row))
        trees[back] = (
            plural("{said}; drawn once", "{said}; drawn {n} times", drawn, said=said)
            if drawn
            else msg("{said}; out of bag", said=said)
        )
    return [answer, judged, *trees, *_rest(state)]


def changes(run: Run, row: int) -> list[int]:
    """Every vote counts in every row's average."""
    return [index for index, step in enumerate(run) if isinstance(step, Voted)]
