"""k-means: cells, spokes, and centres with their trails."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.clustering.kmeans.finer import CentreMoved, Dealt, Picked, PointAssigned
from algorithms.clustering.kmeans.state import KMeansState
from algorithms.clustering.kmeans.steps import Assigned, KeptBest, Moved, Placed, Restarted
from algorithms.core.arrays import Floats
from algorithms.core.messages import msg, number
from visualiser.figures.figure import Axis, Figure, Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Area,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.shared.charts import bars, objective_chart
from visualiser.views.shared.clusters import AGAINST_CLASSES, CLUSTER_SCORES, SILHOUETTES
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.plane import Plane
from visualiser.views.shared.rows import cluster_key, dots, group_marker, is_crowd, now
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View

MOST_SPOKES = 600
# Where a drag shows best: the first assignment to the new centres.
FIRST_ASSIGNMENT = (2,)


def stage(moment: Moment) -> Plot:
    state: KMeansState = moment.state
    clusters = moment.run.parameters["n_clusters"]
    marks = [
        *cells(moment, state),
        *spokes(moment, state),
        *_points(moment, state, clusters),
        *_trails(moment, state),
        *_distances(moment, state),
        *centre_marks(moment, state, clusters),
    ]
    can_drag = len(state.centres) == clusters and _is_own_scene(moment)
    hint = msg("Drag a centre to start again from there.") if can_drag else None
    return moment.plot(
        marks, equal=True, is_slice=True, legend_room=min(clusters, 10) + 5, hint=hint
    )


def _is_own_scene(moment: Moment) -> bool:
    """Inside another algorithm, k-means has no parameters that the user could change."""
    return moment.scene.algorithm_id == "kmeans"


def cells(moment: Moment, state: KMeansState) -> list[Mark]:
    """Of the centres that the points last chose between: a move doesn't redraw them."""
    step = moment.step
    if isinstance(step, Placed | Picked | Dealt) or getattr(step, "first", False):
        return []
    chosen = state.before if isinstance(step, Moved | CentreMoved) and state.before else state
    marks: list[Mark] = []
    for cluster, corners in enumerate(voronoi_cells(chosen.centres, moment.plane)):
        marks.append(Area(corners, Wash(cluster, 0.11)))
    explained = [Wash(MUTED, label=msg("nearest to one centre"))] * bool(marks)
    return [*marks, Key(explained)]


def voronoi_cells(centres: Floats, plane: Plane) -> list[Floats]:
    """Each centre's part of the plane: a big box, cut down by the line halfway to each other."""
    middle = np.array([plane.x.low + plane.x.high, plane.y.low + plane.y.high]) / 2
    places = plane.project(centres) - middle
    # Features that are not shown count too: they are a handicap that is the same all over a slice.
    squares = np.square(centres - plane.lift(*middle)).sum(axis=1)
    squares += plane.is_flat * np.square(places[:, 1])
    reach = 25 * max(plane.x.high - plane.x.low, plane.y.high - plane.y.low)
    found = []
    for own, (place, square) in enumerate(zip(places, squares, strict=True)):
        corners = [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)]
        lines = np.column_stack([2 * (places - place), squares - square]).tolist()
        for other, (a, b, limit) in enumerate(lines):
            if a == b == limit == 0 and other < own:
                corners = []
            corners = _cut(corners, a, b, limit)
        found.append(np.reshape(corners, (-1, 2)) + middle)
    return found


def _cut(
    corners: list[tuple[float, float]], a: float, b: float, limit: float
) -> list[tuple[float, float]]:
    """The part of a convex shape where ax + by ≤ limit."""
    kept = []
    for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = a * x + b * y - limit, a * next_x + b * next_y - limit
        if here <= 0:
            kept.append((x, y))
        if (here <= 0) != (there <= 0):
            share = here / (here - there)
            kept.append((x + share * (next_x - x), y + share * (next_y - y)))
    return kept


def spokes(moment: Moment, state: KMeansState) -> list[Mark]:
    step, plane = moment.step, moment.plane
    if state.data.train_rows > MOST_SPOKES or plane.is_flat or isinstance(step, PointAssigned):
        return []
    marks: list[Mark] = []
    for cluster, centre in enumerate(plane.project(state.centres)):
        rows = np.flatnonzero(state.labels == cluster)
        if len(rows) and (not isinstance(step, CentreMoved) or cluster == step.cluster):
            ends = np.column_stack([plane.at(rows), np.tile(centre, (len(rows), 1))])
            marks.append(Segments(ends, Stroke(cluster, 0.6, opacity=0.4)))
    return [*marks, Key([Stroke(MUTED, 1, label=msg("to its centre"))] * bool(marks))]


def _points(moment: Moment, state: KMeansState, clusters: int) -> list[Mark]:
    step, which = moment.step, state.labels + 1
    free = Marker(MUTED, label=msg("no cluster yet") if which.min() == 0 else None)
    markers = [free, *map(group_marker, range(clusters))]
    marks: list[Mark] = [cluster_key(clusters)] if which.max() else []
    faded = [Marker(MUTED, style="faded"), *(group_marker(k, "faded") for k in range(clusters))]
    match step:
        case Picked() if step.spread and step.cluster:
            which = (np.sqrt(step.chances / (step.chances.max() or 1)) * 7).round().astype(np.intp)
            markers = [Marker(MUTED, size=0.35 + 0.17 * size) for size in range(8)]
            if is_crowd(state.data):
                markers = [Marker(size / 7) for size in range(8)]
            markers[-1] = replace(markers[-1], label=msg("likeliest to be drawn"))
            markers[0] = replace(markers[0], label=msg("least likely"))
        case PointAssigned():
            which[step.row + 1 :] += len(markers)
            markers += faded
            marks.append(Key([Marker(MUTED, style="faded", label=msg("still to choose"))]))
        case CentreMoved():
            which = which + (step.members != step.cluster) * len(markers)
            markers += faded
        case Assigned() if is_crowd(state.data) and len(changed := state.changed):
            which[changed] = len(markers)
            markers.append(Marker(ACCENT, label=msg("changed cluster")))
        case Assigned():
            return [
                *marks,
                *dots(moment, markers, which),
                now(moment, state.changed, msg("changed cluster")),
            ]
    return marks + dots(moment, markers, which)


def _trails(moment: Moment, state: KMeansState) -> list[Mark]:
    if len(trails := state.trails) < 2:
        return []
    places = moment.plane.project(trails.reshape(-1, trails.shape[2])).reshape(len(trails), -1, 2)
    legs = np.concatenate([places[:-1], places[1:]], axis=2)
    past = Stroke(INK, 2, label=msg("trail"))
    stops = Points.at(places[:-1].reshape(-1, 2), [Marker(INK, size=0.45)])
    if not isinstance(moment.step, Moved | CentreMoved):
        return [Segments(legs.reshape(-1, 4), past), stops]
    moving = legs[-1, [moment.step.cluster]] if isinstance(moment.step, CentreMoved) else legs[-1]
    earlier = legs if isinstance(moment.step, CentreMoved) else legs[:-1]
    this = Segments(moving, Stroke(ACCENT, 5, label=msg("this move")), grows=True, key="move")
    return [Segments(earlier.reshape(-1, 4), past), stops, this]


def _distances(moment: Moment, state: KMeansState) -> list[Mark]:
    step = moment.step
    row = step.row if isinstance(step, PointAssigned) else moment.selected
    if row is None or row >= state.data.train_rows or not len(state.centres):
        return []
    distances = np.linalg.norm(state.centres - state.data.X[row], axis=1)
    nearest_first = np.argsort(distances, kind="stable")[:6]
    centres, point = moment.plane.project(state.centres[nearest_first]), moment.plane.at([row])
    ends = np.column_stack([point.repeat(len(centres), axis=0), centres])
    ink = ACCENT if isinstance(step, PointAssigned) else INK
    marks: list[Mark] = [
        Segments(ends[1:], Stroke(MUTED, 1.5, dashed=True, label=msg("distance"))),
        Segments(ends[:1], Stroke(ink, 3.5, label=msg("shortest distance"))),
    ]
    for rank, (x, y) in enumerate((point + centres) / 2):
        marks.append(Label(x, y, number(distances[nearest_first[rank]]), MUTED if rank else ink))
    if isinstance(step, PointAssigned):
        marks.append(now(moment, [row], msg("this point")))
    return marks


def centre_marks(moment: Moment, state: KMeansState, clusters: int) -> list[Mark]:
    if not len(state.centres):
        return []
    step, places = moment.step, moment.plane.project(state.centres)
    size = 2.1 if clusters <= 20 else 1.3
    markers = [Marker(k, style="outlined", size=size, text=str(k)) for k in range(len(places))]
    marks: list[Mark] = [Key([Marker(FAINT, style="outlined", size=1.3, label=msg("centre"))])]
    if isinstance(step, Placed | Picked | CentreMoved):
        new = places if isinstance(step, Placed) else places[[step.cluster]]
        label = msg("this centre") if isinstance(step, CentreMoved) else msg("just placed")
        ring = Marker(ACCENT, style="thick ring", size=size + 0.9, label=label)
        marks.append(Points.at(new, [ring], key=f"ring {getattr(step, 'cluster', '')}"))
    marks.append(Points.at(places, markers, which=np.arange(len(places)), key="centres"))
    if len(places) == clusters and _is_own_scene(moment):
        hint = msg("Drag the centre, and the run starts again from there.")
        for cluster, place in enumerate(places):
            drag = partial(_dragged, moment, state.centres, cluster)
            marks.append(Handle(place[None], drag, hint, address=FIRST_ASSIGNMENT))
    return marks


def _dragged(moment: Moment, centres: Floats, cluster: int, x: float, y: float) -> Scene:
    plane, moved = moment.plane, centres.copy()
    moved[cluster] += (np.array([x, y]) - plane.project(centres[cluster])) @ plane.directions
    return moment.scene.with_parameter("init", moved)


def progress(moment: Moment) -> Figure:
    step = moment.step
    if isinstance(step, PointAssigned):
        listed = np.sort(np.argsort(step.distances, kind="stable")[:12])
        return bars(
            [msg("centre {cluster}", cluster=k) for k in listed],
            step.distances[listed].tolist(),
            [ACCENT if k == step.cluster else FAINT for k in listed],
            Axis.up_to(
                msg("distance from {row}", row=step.title), step.distances[listed].max(), 0.2
            ),
        )
    if isinstance(step, Restarted | KeptBest):
        marked = step.best if isinstance(step, KeptBest) else len(step.inertias) - 1
        starts = range(len(step.inertias))
        return bars(
            [msg("start {number}", number=start + 1) for start in starts],
            step.inertias,
            [ACCENT if start == marked else FAINT for start in starts],
            Axis.up_to(msg("inertia at the end"), max(step.inertias), 0.2),
        )
    return objective_chart(moment)


VIEW = View(
    stage,
    (
        Companion(msg("Progress"), progress, "upper"),
        WHY,
        SILHOUETTES,
        CLUSTER_SCORES,
        AGAINST_CLASSES,
        replace(SWEEP, when=_is_own_scene),
    ),
)
