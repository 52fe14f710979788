"""Clusters as hulls, and what the linkage measures between two of them."""

import numpy as np

from algorithms.clustering.agglomerative.finer import Compared, Joined, Remeasured
from algorithms.clustering.agglomerative.links import Link
from algorithms.clustering.agglomerative.state import AgglomerativeState
from algorithms.clustering.agglomerative.steps import Merged
from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from visualiser.figures.figure import Plot
from visualiser.figures.marks import (
    ACCENT,
    MUTED,
    Area,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.agglomerative.layout import layout_of
from visualiser.views.shared.rows import GROUPS, cluster_key, dots, group_marker, rings
from visualiser.views.shared.view import Moment

MOST_HULLS = 40
MOST_PAIRS = 150


def stage(moment: Moment) -> Plot:
    state: AgglomerativeState = moment.state
    step, layout = moment.step, layout_of(state)
    link = step.link if isinstance(step, Merged | Compared | Joined) else None
    grouped = state.clusters[layout.size[state.clusters] > 1]
    marks: list[Mark] = []
    if len(grouped) <= MOST_HULLS:
        largest_first = grouped[np.argsort(-layout.size[grouped], kind="stable")]
        marks += [_hull(moment, k, Wash(int(layout.ink[k]), 0.13)) for k in largest_first]
        marks.append(Key([Wash(MUTED, label=msg("a cluster"))] * bool(marks)))
    if link:
        pair = Wash(ACCENT, 0.2, msg("the two measured"))
        marks += [_hull(moment, cluster, pair) for cluster in (link.first, link.second)]
        marks += _measurement(moment, link, ACCENT)
    elif isinstance(step, Remeasured):
        marks.append(_hull(moment, step.made, Wash(ACCENT, 0.2, msg("the new cluster"))))
        for rank, other in enumerate(step.links):
            marks += _measurement(moment, other, MUTED if rank else ACCENT, in_full=False)

    alone = (state.owners < state.merges.rows) & (not state.is_cut)
    markers = [Marker(MUTED, label=msg("alone so far") if alone.any() else None)]
    markers += [group_marker(group) for group in range(GROUPS)]
    marks += dots(moment, markers, (layout.ink[state.owners] + 1) * ~alone)
    if state.is_cut:
        marks.append(cluster_key(len(state.clusters), layout.ink[state.clusters].tolist()))
    elif not alone.all():
        marks.append(Key([Marker(0, label=msg("merged: a colour for each cluster"))]))
    if link and sum(link.sizes) <= 12 and len(alone) > 300:
        sought = Marker(ACCENT, style="ring", size=3.5, label=msg("look here"))
        marks.append(rings(moment, layout.members(link.first)[:1], sought))
    return moment.plot(marks, equal=True, legend_room=8)


def _hull(moment: Moment, cluster: int, wash: Wash) -> Area:
    plane, state = moment.plane, moment.state
    known: dict[int, Floats] = state.data.remember("hulls", (state.merges, plane), dict)
    if cluster not in known:
        known[cluster] = _corners(plane.at(layout_of(state).members(cluster)))
    return Area(known[cluster], wash, padded_among=len(plane.xs))


def _corners(places: Floats) -> Floats:
    if len(places) <= 3:
        # A stroke of no length draws nothing, so a lone point gets a hair of one.
        return np.concatenate([places, places[:1] + 1e-6 * (np.abs(places[:1]) + 1e-3)])
    from scipy.spatial import ConvexHull

    spread = np.ptp(places, axis=0)
    if not spread.all():
        return _corners(np.array([places.min(axis=0), places.max(axis=0)]))
    return places[ConvexHull((places - places[0]) / spread, qhull_options="QJ").vertices]


def _measurement(moment: Moment, link: Link, ink: str, in_full: bool = True) -> list[Mark]:
    plane, linkage, layout = moment.plane, link.state.merges.linkage, layout_of(link.state)
    ours, theirs = (plane.at(layout.members(cluster)) for cluster in (link.first, link.second))
    marks: list[Mark] = []
    if (
        in_full
        and 1 < len(ours) * len(theirs) <= MOST_PAIRS
        and linkage not in ("centroid", "ward")
    ):
        pairs = np.hstack([ours.repeat(len(theirs), axis=0), np.tile(theirs, (len(ours), 1))])
        counts = linkage == "average"
        label = msg("all pairs, averaged") if counts else msg("other pairs")
        stroke = Stroke(ink if counts else MUTED, 1.2, not counts, 0.7, label)
        marks.append(Segments(pairs, stroke))

    names: dict[str, Text] = {"single": msg("nearest pair"), "complete": msg("farthest pair")}
    if linkage in names:
        ends = plane.at(list(link.deciding_rows))
    else:
        ends = np.array([ours.mean(axis=0), theirs.mean(axis=0)])
    if linkage in ("centroid", "ward") and link.sizes != (1, 1):
        marks.append(
            Points.at(
                ends[np.array(link.sizes) > 1],
                [Marker(ink, "plus", label=msg("mean"))],
                key="means",
            )
        )
    if in_full and linkage == "ward" and 2 < len(both := np.vstack([ours, theirs])) <= MOST_PAIRS:
        spokes = np.hstack([both, np.tile(both.mean(axis=0), (len(both), 1))])
        marks.append(Segments(spokes, Stroke(MUTED, 1.2, True, 0.7, msg("to the merged mean"))))
    if not (linkage == "average" and marks):
        name = names.get(linkage, msg("distance")) if ink == ACCENT else msg("other distances")
        marks.append(
            Segments(ends.reshape(1, 4), Stroke(ink, 4 if ink == ACCENT else 2, label=name))
        )
    x, y = ends.mean(axis=0)
    across, up = np.abs(ends[0] - ends[1])
    # The label of a short link would hide its two points.
    is_short = max(across, up) < (plane.x.high - plane.x.low) / 5
    side, clearance = (0, 1) if across > up else (1, 0), 30 if is_short else 9
    return [*marks, Label(x, y, number(link.distance), ink, side, clearance=clearance)]
