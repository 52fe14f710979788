"""Why a point is in its k-means cluster."""

import numpy as np

from algorithms.clustering.kmeans.finer import ranking
from algorithms.clustering.kmeans.state import KMeansState, nearest, squared_distances
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run


def why(state: KMeansState, row: int) -> list[Message]:
    point, own = state.data.X[row], int(state.labels[row])
    if not len(state.centres):
        return [msg("No centre has been placed yet, so there is nothing to measure.")]
    best = int(nearest(point[None], state.centres)[0][0])
    if own < 0:
        standing = msg(
            "It has no cluster yet. The next assignment gives it cluster {best}.", best=best
        )
    elif own == best:
        standing = msg("It is in cluster {own}, whose centre is the nearest.", own=own)
    else:
        standing = msg(
            "It is in cluster {own}, but centre {best} is nearer now.", own=own, best=best
        )
    return [standing, *_distances(state, point)]


def ask(state: KMeansState, point: Floats) -> list[Message]:
    if not len(state.centres):
        return [msg("No centre has been placed yet, so there is nothing to measure.")]
    best = int(nearest(point[None], state.centres)[0][0])
    distances = np.sqrt(squared_distances(state.centres, point))
    return [
        msg("A point here would join cluster {best}.", best=best),
        ranking(msg("this spot"), distances, best),
    ]


def changes(run: Run, row: int) -> list[int]:
    labels = [step.state.labels[row] for step in run]
    return [int(index) + 1 for index in np.flatnonzero(np.diff(labels))]


def _distances(state: KMeansState, point: Floats) -> list[Message]:
    return [
        msg("Distance to centre {cluster}: {distance}", cluster=cluster, distance=distance)
        for cluster, distance in enumerate(np.sqrt(squared_distances(state.centres, point)))
    ]
