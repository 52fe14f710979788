"""The merges that a point has been through."""

from collections.abc import Iterator

import numpy as np

from algorithms.clustering.agglomerative.state import AgglomerativeState, Merges
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural
from algorithms.core.run import Run


def ancestry(merges: Merges, row: int, merged: int) -> Iterator[tuple[int, int]]:
    """Each of the first `merged` merges that took the row, and the cluster that it met there."""
    cluster = row
    while (merge := int(merges.parent[cluster]) - merges.rows) < merged:
        yield merge, sum(merges.parts(merge)) - cluster
        cluster = merges.rows + merge


def why(state: AgglomerativeState, row: int) -> list[Message]:
    merges = state.merges
    history = [
        plural(
            "Merge {number}: with {n} point, at a height of {height}",
            "Merge {number}: with {n} points, at a height of {height}",
            merges.size(other),
            number=merge + 1,
            height=merges.height(merge),
        )
        for merge, other in ancestry(merges, row, state.merged)
    ]
    if not history:
        return [msg("It is a cluster of its own: no merge has taken it.")]
    return [
        msg("It is in {cluster}, after these merges:", cluster=state.name(state.owners[row])),
        *history,
    ]


def ask(state: AgglomerativeState, point: Floats) -> list[Message]:
    metric = state.merges.metric
    distances = metric.between(metric.placed(point[None]), state.merges.points)[0]
    row = int(np.argmin(distances))
    return [
        msg("This method can't place a new point: it would have to build the tree again."),
        msg(
            "The nearest point is {row}, {distance} away. Its cluster is {cluster}.",
            row=state.data.name(row),
            distance=distances[row],
            cluster=state.name(state.owners[row]),
        ),
    ]


def changes(run: Run, row: int) -> list[int]:
    merges, last = run[0].state.merges, run[-1].state
    steps = [merge + 1 for merge, _ in ancestry(merges, row, min(merges.count, len(run) - 1))]
    return steps + [merges.rows] * (last.is_cut and last.merged < merges.count)
