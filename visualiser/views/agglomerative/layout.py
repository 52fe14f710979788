"""The order of a dendrogram's leaves, and the colour of each of its clusters."""

from dataclasses import dataclass

import numpy as np

from algorithms.clustering.agglomerative.state import AgglomerativeState, Merges
from algorithms.core.arrays import Floats, Ints
from visualiser.views.shared.rows import GROUPS


@dataclass(frozen=True, eq=False)
class Layout:
    """Each array has a place for every cluster, rows first."""

    order: Ints
    start: Ints
    size: Ints
    depth: Ints
    height: Floats
    # A merge keeps the colour of its larger part, so the last K clusters have the first K colours.
    ink: Ints

    def members(self, cluster: int) -> Ints:
        return self.order[self.start[cluster] :][: self.size[cluster]]


def layout_of(state: AgglomerativeState) -> Layout:
    merges, count = state.merges, state.merges.count
    return state.data.remember("dendrogram", (merges, count), lambda: _lay_out(merges, count))


def _lay_out(merges: Merges, count: int) -> Layout:
    rows, matrix = merges.rows, merges.matrix[:count]
    size = np.concatenate([np.ones(rows), matrix[:, 3]]).astype(np.intp)
    tops = np.flatnonzero(merges.parent[: rows + count] >= rows + count)
    start, ink = np.zeros((2, rows + count), dtype=np.intp)
    start[tops], ink[tops] = np.cumsum(size[tops]) - size[tops], np.arange(len(tops))

    starts, inks, sizes, depths = start.tolist(), ink.tolist(), size.tolist(), [0] * len(size)
    parts = matrix[:, :2].astype(np.intp).tolist()
    for new_ink, merge in enumerate(reversed(range(count)), len(tops)):
        made, (first, second) = rows + merge, parts[merge]
        starts[first], starts[second] = starts[made], starts[made] + sizes[first]
        depths[first] = depths[second] = depths[made] + 1
        larger, smaller = (first, second) if sizes[first] >= sizes[second] else (second, first)
        inks[larger], inks[smaller] = inks[made], new_ink
    height = np.concatenate([np.zeros(rows), matrix[:, 2]])
    order = np.argsort(starts[:rows])
    return Layout(order, np.array(starts), size, np.array(depths), height, np.array(inks) % GROUPS)


def inks(state: AgglomerativeState) -> Ints:
    return layout_of(state).ink[state.clusters]
