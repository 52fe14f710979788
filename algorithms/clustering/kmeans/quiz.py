"""Where will this centre move?"""

import numpy as np

from algorithms.clustering.kmeans.state import squared_distances
from algorithms.clustering.kmeans.steps import Moved, Restarted
from algorithms.core.arrays import Floats
from algorithms.core.formula import formula, sum_of
from algorithms.core.messages import contrast, msg
from algorithms.core.quiz import (
    STEP_IN,
    Question,
    Questions,
    Verdict,
    WhichPlace,
    is_small,
    number_question,
)
from algorithms.core.run import Run

# No eye finds a mean exactly. Near enough is this share of the cluster's spread, or of the data's.
OF_CLUSTER, OF_DATA = 0.25, 0.06


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    if isinstance(step, Restarted):
        return STEP_IN
    if not isinstance(step, Moved) or step.refills:
        return ()
    cluster, shift = step.farthest
    # A move that is too small to see would make staying put a right answer.
    if step.state.moves > 1 and shift <= _near_enough(step, cluster):
        return ()
    others = [int(own) for own in np.unique(step.members) if own != cluster]
    sums = [_mean_of(step, own) for own in others[:1] if is_small(run.data)]
    return [*sums, _place_of(step, cluster)]


def _spread(points: Floats) -> float:
    return float(np.sqrt(points.var(axis=0).sum()))


def _near_enough(step: Moved, cluster: int) -> float:
    points = step.state.data.X
    return max(OF_CLUSTER * _spread(points[step.members == cluster]), OF_DATA * _spread(points))


def _place_of(step: Moved, cluster: int) -> Question:
    rows, mean = np.flatnonzero(step.members == cluster), step.state.centres[cluster]
    points = step.state.data.X[rows]

    def judge(place: Floats) -> Verdict:
        yours, least = contrast(*(squared_distances(points, own).sum() for own in (place, mean)))
        text = msg(
            "From your place, the cluster's squared distances add up to {yours}; from its mean, "
            "to {least}.",
            yours=yours,
            least=least,
        )
        return Verdict(bool(np.linalg.norm(place - mean) <= _near_enough(step, cluster)), text)

    return WhichPlace(
        text=msg("Where will centre {cluster} move?", cluster=cluster),
        judge=judge,
        rows=rows,
        start=step.previous.centres[cluster],
        right=mean,
    )


def _mean_of(step: Moved, cluster: int) -> Question:
    data, rows = step.state.data, np.flatnonzero(step.members == cluster)
    feature = (step.state.moves - 1) % len(data.features)
    mean = step.state.centres[cluster, feature]
    text = msg(
        "Centre {cluster} is about to move. What will its {feature} be?",
        cluster=cluster,
        feature=data.features[feature],
    )
    working = formula(
        r"\mu=\frac{1}{n}\,{\sum}\,x_i=\frac{$terms}{$n}=$mean",
        terms=sum_of(data.X[rows, feature]),
        n=len(rows),
        mean=mean,
    )
    return number_question(text, mean, working, rows=rows)
