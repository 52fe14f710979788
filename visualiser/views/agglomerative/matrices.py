"""The list of merges, and the table of distances between the clusters that are standing."""

import numpy as np

from algorithms.clustering.agglomerative.finer import Compared, Joined, Remeasured
from algorithms.clustering.agglomerative.links import distances_from
from algorithms.clustering.agglomerative.state import AgglomerativeState
from algorithms.clustering.agglomerative.steps import Merged
from algorithms.core.messages import Text, msg, number
from visualiser.figures.figure import Cell, Figure, Prose, Sheet
from visualiser.figures.marks import ACCENT, MUTED, Wash
from visualiser.views.agglomerative.layout import layout_of
from visualiser.views.shared.view import Moment

MOST_ROWS = 30


def _short_name(state: AgglomerativeState, cluster: int) -> str:
    data, rows = state.data, state.merges.rows
    if data.lettered:
        return "".join(sorted(map(data.letter, layout_of(state).members(cluster))))
    return str(data.source_rows[cluster]) if cluster < rows else f"#{cluster}"


def linkage_matrix(moment: Moment) -> Figure:
    state: AgglomerativeState = moment.state
    merges, layout = state.merges, layout_of(state)
    count = merges.rows - 1 if state.is_cut else state.merged

    def line(merge: int) -> list[Text]:
        parts = [_short_name(state, part) for part in merges.parts(merge)]
        made = merges.rows + merge
        name = str(merge + 1) if state.data.lettered else f"#{made}"
        return [name, *parts, number(merges.height(merge)), f"{merges.size(made):,}"]

    def holding(row: int) -> list[int]:
        made = slice(merges.rows, merges.rows + count * (row < merges.rows))
        along = layout.start[min(row, merges.rows - 1)] - layout.start[made]
        return np.flatnonzero((along >= 0) & (along < layout.size[made])).tolist()

    return Sheet(
        (msg("merge"), msg("joins"), msg("with"), msg("height"), msg("rows")),
        count,
        line,
        state.merged - 1 if state.merged else None,
        lambda merge: layout.members(merges.rows + merge),
        holding,
        word_columns=3,
    )


def has_distances(moment: Moment) -> bool:
    return moment.data.train_rows <= MOST_ROWS


def distance_matrix(moment: Moment) -> Figure:
    """At a merge it is the table that the merge was picked from."""
    step, state = moment.step, moment.state
    marked: set[frozenset[int]] = set()
    if isinstance(step, Merged | Compared | Joined):
        state, marked = step.link.state, {frozenset((step.link.first, step.link.second))}
    elif isinstance(step, Remeasured):
        marked = {frozenset((step.made, other)) for other in state.clusters.tolist()}
    clusters, layout = state.clusters.tolist(), layout_of(state)
    if len(clusters) < 2:
        return Prose([msg("One cluster is left, so there is no distance to measure.")])

    def line(index: int) -> list[Text | Cell]:
        own, distances = clusters[index + 1], distances_from(state, clusters[index + 1])
        cells = [
            Cell(number(distance), ACCENT, wash=Wash(ACCENT, 0.16))
            if frozenset((own, other)) in marked
            else Cell(number(distance))
            for other, distance in zip(clusters[: index + 1], distances.tolist(), strict=False)
        ]
        return [Cell(_short_name(state, own), MUTED), *cells, *[""] * (len(clusters) - index - 2)]

    current = max(map(clusters.index, next(iter(marked)))) - 1 if len(marked) == 1 else None
    return Sheet(
        ["", *(_short_name(state, cluster) for cluster in clusters[:-1])],
        len(clusters) - 1,
        line,
        current,
        lambda index: layout.members(clusters[index + 1]),
        lambda row: [k - 1 for k, own in enumerate(clusters) if row in layout.members(own)],
        is_compact=True,
    )
