"""Which two clusters merge next?"""

from collections.abc import Sequence

import numpy as np

from algorithms.clustering.agglomerative.links import Link, closest_links, distances_from
from algorithms.clustering.agglomerative.steps import Merged
from algorithms.core.arrays import tied
from algorithms.core.messages import contrast, msg
from algorithms.core.quiz import Question, Questions, Verdict, WhichRows, is_small, number_question
from algorithms.core.run import Run

# Among more clusters than this, finding the closest pair is a search and not a thought.
MOST_CLUSTERS = 16
# How often a distance is asked for, in merges.
SUM_EVERY = 4


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    if not isinstance(step, Merged):
        return ()
    if not 3 <= run.data.train_rows - step.state.merged + 1 <= MOST_CLUSTERS:
        return ()
    asks_sum = is_small(run.data) and index % SUM_EVERY == 2
    # A pair that is not the answer to the next question.
    others = closest_links(step.link.state, 3)[-1:] if asks_sum else []
    return [*map(_distance, others), _closest_pair(step.link)]


def _closest_pair(closest: Link) -> Question:
    state = closest.state

    def judge(rows: Sequence[int]) -> Verdict:
        first, second = rows
        distance = float(distances_from(state, int(state.owners[first]))[state.labels[second]])
        if distance < closest.distance or tied(np.array(distance), closest.distance):
            return Verdict(True, msg("Your pair is {d} apart, and none is closer.", d=distance))
        yours, least = contrast(distance, closest.distance)
        text = msg(
            "Your pair is {yours} apart; the closest, {first} and {second}, are {least} apart.",
            yours=yours,
            least=least,
            first=state.name(closest.first),
            second=state.name(closest.second),
        )
        return Verdict(False, text)

    text = msg("Which two clusters merge next?")
    return WhichRows(text=text, judge=judge, count=2, groups=state.labels)


def _distance(link: Link) -> Question:
    state = link.state
    text = msg(
        "By this linkage, how far apart are {first} and {second}?",
        first=state.name(link.first),
        second=state.name(link.second),
    )
    rows = np.concatenate([state.members(link.first), state.members(link.second)])
    return number_question(text, link.distance, link.formula, rows=rows)
