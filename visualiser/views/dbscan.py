"""DBSCAN: five kinds of point, the ε-circle, the area reached, and the k-distance curve."""

from functools import cache

import numpy as np

from algorithms.clustering.dbscan.finer import Visited
from algorithms.clustering.dbscan.inspector import chain
from algorithms.clustering.dbscan.state import DBSCANState, Status
from algorithms.clustering.dbscan.steps import Closed, Grown, Opened, Started, Swept
from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg, number
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Area,
    Boxes,
    Curve,
    Discs,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Segments,
    Spots,
    Stroke,
    Wash,
)
from visualiser.figures.roaming import Roaming
from visualiser.scenes.scene import Scene
from visualiser.views.shared.charts import current, highest, level
from visualiser.views.shared.clusters import AGAINST_CLASSES, CLUSTER_SCORES, SILHOUETTES
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import GROUPS, cluster_key, dots, group_marker, is_crowd, now
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View

# The area reached is drawn while its discs would cover the data's box fewer times than this.
MOST_OVERDRAW = 25
MOST_DISCS = 2_000
BORDER_SIZE = 0.62

KINDS = Key(
    [
        Marker(FAINT, size=0.8, label=msg("unvisited")),
        Marker(MUTED, style="hollow", label=msg("in the queue")),
        Marker(MUTED, label=msg("core")),
        Marker(MUTED, size=BORDER_SIZE, label=msg("border")),
        Marker(INK, "cross", size=0.95, label=msg("noise")),
    ]
)
# As plain dots, the kinds can only differ in colour.
CROWD_KINDS = Key(
    [
        Marker(FAINT, label=msg("unvisited")),
        Marker(ACCENT, label=msg("in the queue")),
        Marker(MUTED, style="faded", label=msg("border (paler than core)")),
        Marker(INK, label=msg("noise")),
    ]
)


@cache
def _markers(crowd: bool) -> list[Marker]:
    """Unvisited, noise, and then for each cluster: queued, border, core."""
    markers = [Marker(FAINT, size=0.8), Marker(INK, "cross", size=0.95)]
    for group in range(GROUPS):
        if crowd:
            markers += [Marker(ACCENT), group_marker(group, "faded")]
        else:
            markers += [group_marker(group, "hollow"), group_marker(group, size=BORDER_SIZE)]
        markers.append(group_marker(group))
    return markers


def _row(moment: Moment) -> int | None:
    """The point whose circle this step is about."""
    return moment.step.row if isinstance(moment.step, Visited | Opened) else None


def stage(moment: Moment) -> Plot:
    state: DBSCANState = moment.state
    crowd, labels = is_crowd(state.data), state.labels
    groups = labels % GROUPS if state.clusters > GROUPS else labels
    which = state.status + 3 * np.maximum(groups, 0)
    row, asked = _row(moment), moment.selected
    marks = [*_reached(moment, state), CROWD_KINDS if crowd else KINDS]
    if row is not None:
        marks += _circle(moment, row, ACCENT)
    if asked is not None and asked < len(labels):
        marks += [*(_circle(moment, asked, INK) if asked != row else ()), *_chain(moment, asked)]
    elif isinstance(moment.step, Started):
        marks += _circle(moment, 0, MUTED)
    marks += [*dots(moment, _markers(crowd), which), cluster_key(state.clusters, most=4)]
    marks += _this_step(moment)
    hint = msg("Click a point to see its circle, and drag the edge to change ε.")
    return moment.plot(marks, equal=True, legend_room=12, hint=hint)


def _reached(moment: Moment, state: DBSCANState) -> list[Mark]:
    plane, eps, metric = moment.plane, state.density.eps, state.density.neighbours.metric
    box = (plane.x.high - plane.x.low) * (plane.y.high - plane.y.low)
    overdraw = len(plane.xs) * np.pi * eps**2 / box
    is_true = plane.is_whole and not plane.is_flat and not metric.by_angle
    if not is_true or overdraw > MOST_OVERDRAW or len(plane.xs) > MOST_DISCS:
        return []
    cores = np.flatnonzero(state.status == Status.CORE)
    colours = state.labels[cores] % 10
    marks: list[Mark] = [Key([Wash(MUTED, label=msg("within ε of a core point"))])]
    for colour in np.unique(colours).tolist():
        own, wash = cores[colours == colour], Wash(colour, 0.15)
        marks.append(
            Discs(
                plane.xs[own],
                plane.ys[own],
                eps,
                wash,
                "diamond" if metric.power == 1 else "circle",
            )
        )
    return marks


def _with_eps(moment: Moment, eps: float) -> Scene:
    least = (moment.plane.x.high - moment.plane.x.low) / 10_000
    return moment.scene.with_parameter("eps", float(f"{max(eps, least):.3g}"))


def _circle(moment: Moment, row: int, ink: str) -> list[Mark]:
    density, plane = moment.state.density, moment.plane
    metric, centre, near = density.neighbours.metric, plane.at([row])[0], density.around(row)
    stroke = Stroke(ink, 2.5, label=msg("ε = {eps}", eps=float(density.eps)))
    counted = msg("{count} within ε", count=len(near))
    marks: list[Mark] = []
    if len(near) <= 100:
        ends = np.column_stack([np.tile(centre, (len(near), 1)), plane.at(near)])
        marks.append(Segments(ends, Stroke(ink, 1, opacity=0.6, label=msg("neighbour"))))
    if metric.by_angle or (metric.power == 1 and not plane.axes):
        return [*marks, Label(centre[0], centre[1], counted, ink)]

    turns = np.exp(1j * np.linspace(0, 2 * np.pi, 5 if metric.power == 1 else 73))
    height = 0.3 if plane.is_flat else density.eps
    edge = centre + np.column_stack([turns.real * density.eps, turns.imag * height])

    def drag(x: float, y: float) -> Scene:
        offset = (np.array([x, y]) - centre)[: 1 if plane.is_flat else 2]
        return _with_eps(moment, float(np.linalg.norm(offset, metric.power)))

    (x, y), eps = centre, density.eps
    around = [(x, y - height, (0, -1)), (x + eps, y, (1, 0)), (x - eps, y, (-1, 0))]
    return [
        Area(edge, Wash(ink, 0.08), see_through=True),
        *marks,
        Curve(edge[:, 0], edge[:, 1], stroke, key=f"circle {ink}"),
        Roaming(x, y + height, counted, ink, others=around),
        Handle(edge, drag, msg("Drag the edge to change ε."), row=row),
    ]


def _chain(moment: Moment, row: int) -> list[Mark]:
    if moment.state.labels[row] < 0:
        return []
    xs, ys = moment.plane.at(chain(moment.state, row)).T
    return [Curve(xs, ys, Stroke(INK, 2.5, label=msg("how it was reached")))]


def _this_step(moment: Moment) -> list[Mark]:
    step, crowd = moment.step, is_crowd(moment.data)
    match step:
        case Visited() | Opened():
            return [now(moment, [step.row], msg("this point"))]
        case Grown() if not crowd:
            return [now(moment, step.wave, msg("just examined"))]
        case Swept() if not crowd:
            return [now(moment, step.tried, msg("just examined"))]
        case Closed():
            x, y = moment.plane.at(step.members)[moment.plane.ys[step.members].argmax()]
            closed = msg("cluster {k}: {n} points", k=step.cluster, n=len(step.members))
            return [Label(x, y, closed, ACCENT, style="pill")]
    return []


def k_distance_curve(moment: Moment) -> Figure:
    density, data = moment.state.density, moment.data
    if density.min_samples > data.train_rows:
        return Prose([msg("min_samples is more than the rows, so no point can be core.")])

    def sort() -> tuple[Ints, Floats, Floats]:
        order = np.argsort(density.k_distances)
        return order, np.arange(1.0, len(order) + 1), density.k_distances[order]

    key = (density.neighbours, density.min_samples)
    order, ranks, distances = data.remember("k-distances", key, sort)
    cores, eps = int(np.count_nonzero(density.is_core)), float(density.eps)
    marks: list[Mark] = [
        Boxes(
            np.array([[-np.inf, 0, cores + 0.5, eps]]), Wash(MUTED, 0.14, msg("{n} core", n=cores))
        ),
        Curve(ranks, distances, Stroke(INK, label=msg("ε that makes it core"))),
        level(eps, Stroke(ACCENT, 2.5)),
        Label(-np.inf, eps, f"ε = {number(eps)} ↕", ACCENT, (1, 0), "pill"),
        Handle(
            np.array([[-np.inf, eps], [np.inf, eps]]),
            lambda x, y: _with_eps(moment, y),
            msg("Drag ε up or down."),
            "y",
        ),
    ]
    if not is_crowd(data):
        marks.append(
            Spots(
                np.column_stack([ranks, distances, ranks, distances]),
                lambda rank: order[rank : rank + 1],
                lambda row: np.flatnonzero(order == row).tolist(),
                lambda rank: msg("{row}: {d}", row=data.name(order[rank]), d=distances[rank]),
            )
        )
    if (row := _row(moment)) is not None:
        marks += current(float(np.argmax(order == row)) + 1, density.k_distances[row], side=(-1, 1))
    top = highest(distances) * 1.08
    return Plot(
        Axis.counting(msg("points, from crowded to lonely"), 1, len(ranks)),
        Axis.up_to(
            msg("distance to neighbour {k}", k=density.min_samples),
            top if eps <= top else eps * 1.1,
            0,
        ),
        marks,
    )


VIEW = View(
    stage,
    (
        Companion(msg("k-distances"), k_distance_curve, "upper"),
        WHY,
        CLUSTER_SCORES,
        SILHOUETTES,
        AGAINST_CLASSES,
        SWEEP,
    ),
)
