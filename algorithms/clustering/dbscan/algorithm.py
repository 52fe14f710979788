"""DBSCAN: a cluster is everything that can be reached by hopping between crowded points."""

from dataclasses import replace

import numpy as np

from algorithms.clustering.dbscan import inspector, lines
from algorithms.clustering.dbscan.neighbours import Neighbours
from algorithms.clustering.dbscan.quiz import questions
from algorithms.clustering.dbscan.state import DBSCANState, Density, Queue
from algorithms.clustering.dbscan.steps import Closed, Grown, Opened, Started, Stopped, Swept
from algorithms.clustering.metrics import METRIC, Metric
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import Integer, Real, Span
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result

SMALL_DATA = 200


def dbscan(data: Dataset, eps: float, min_samples: int, metric: str) -> Steps:
    neighbours = data.remember("neighbours", metric, lambda: Neighbours(data, Metric(metric)))
    # A point has min_samples within ε exactly when its min_samples-th nearest is within ε.
    k_distances, kth = yield from neighbours.kth_nearest(min_samples)
    points = neighbours.points
    is_core = neighbours.metric.within(points, points[kth], eps) & np.isfinite(k_distances)
    queue = Queue(len(points))
    density = Density(neighbours, eps, min_samples, k_distances, read_only(is_core))
    state = DBSCANState(data, density, queue)
    yield Started(state)

    def examine(wave: Ints, cluster: int) -> DBSCANState:
        """The wave's core points add their free neighbours to the queue."""
        examined = queue.length
        queue.add(neighbours.reached(wave[is_core[wave]], queue.free, eps), cluster)
        return replace(state, examined=examined, joined=queue.length, clusters=cluster + 1)

    for first in np.flatnonzero(is_core).tolist():
        if not queue.free[first]:
            continue
        cluster, opening = state.clusters, state
        queue.add(np.array([first]), cluster)
        state = replace(examine(np.array([first]), cluster), scanned=first + 1)
        yield Opened(state, opening)
        while state.examined < state.joined:
            before, state = state, examine(queue.order[state.examined : state.joined], cluster)
            yield Grown(state, before)
        yield Closed(state, opening)

    if queue.free[state.scanned :].any():
        before, state = state, replace(state, scanned=len(points))
        yield Swept(state, before)
    yield Stopped(state)


class DBSCANResult(Result[DBSCANState]):
    @property
    def labels_(self) -> Ints:
        return self._state.labels

    @property
    def core_sample_indices_(self) -> Ints:
        return np.flatnonzero(self._state.density.is_core)


def _eps_span(data: Dataset) -> Span:
    spread = float(np.linalg.norm(np.ptp(data.X, axis=0))) or 1.0
    return float(f"{spread / 400:.1g}"), float(f"{spread / 2:.1g}")


ALGORITHM = Algorithm(
    id="dbscan",
    title=msg("DBSCAN"),
    summary=msg("Clusters of any shape grow through crowds, and leave outliers out."),
    parameters=(
        Real(
            "eps",
            msg("Neighbourhood radius"),
            msg("ε: two points are neighbours if they are this close, or closer."),
            default=0.3,
            above=0,
            slider=_eps_span,
            log=True,
            place="main",
        ),
        Integer(
            "min_samples",
            msg("Points to be core"),
            msg("A core point has at least this many points within ε, counting itself."),
            default=5,
            slider=(1, 20),
            place="main",
        ),
        METRIC,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=dbscan,
    result=DBSCANResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("points in a cluster"),
    check=lambda data, values: Metric(values["metric"]).check(data),
    opening_depth=lambda data: int(data.train_rows <= SMALL_DATA),
    quiz=questions,
    examples=(
        Example(msg("Two moons"), "moons-outliers", rows=92),
        Example(msg("Rings"), "circles", rows=300, noise=0.05, parameters={"eps": 0.2}),
        Example(
            msg("Old Faithful"),
            "faithful",
            preparation=Preparation(scale="standard"),
            parameters={"min_samples": 8},
        ),
        Example(msg("Fails if uneven"), "uneven", rows=240),
    ),
)
