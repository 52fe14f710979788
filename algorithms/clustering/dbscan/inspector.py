"""Why a point is core, border or noise, and how its cluster reached it."""

import bisect

import numpy as np

from algorithms.clustering.dbscan.state import DBSCANState, Status
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural
from algorithms.core.run import Run

LINKS_NAMED = 12


def chain(state: DBSCANState, row: int) -> list[int]:
    """From the cluster's first point to `row`: each link is the one that queued the next."""
    density, queue, points = state.density, state.queue, state.density.neighbours.points
    links = [row]
    wave = bisect.bisect_right(queue.waves, queue.place[row]) - 1
    while wave > 0 and queue.cluster[queue.order[queue.waves[wave - 1]]] == queue.cluster[row]:
        earlier = queue.order[queue.waves[wave - 1] : queue.waves[wave]]
        near = density.neighbours.metric.within(
            points[earlier], points[links[-1]][None], density.eps
        )
        links.append(int(earlier[np.argmax(near & density.is_core[earlier])]))
        wave -= 1
    return links[::-1]


def why(state: DBSCANState, row: int) -> list[Message]:
    status, cluster = Status(state.status[row]), int(state.labels[row])
    standing = {
        Status.UNVISITED: msg("It has not been visited yet."),
        Status.NOISE: msg("It is noise: it is not core, and no core point has reached it."),
        Status.QUEUED: msg("It has joined cluster {k}, and waits in the queue.", k=cluster),
        Status.BORDER: msg("It is a border point of cluster {k}.", k=cluster),
        Status.CORE: msg("It is a core point of cluster {k}.", k=cluster),
    }[status]
    counted = msg(
        "Points within ε, itself included: {count}. A core point needs {least}.",
        count=len(state.density.around(row)),
        least=state.density.min_samples,
    )
    if cluster < 0:
        return [standing, counted]
    links = chain(state, row)
    if len(links) == 1:
        return [standing, counted, msg("The cluster started here.")]
    names = [str(state.data.name(link)) for link in links]
    if len(names) > LINKS_NAMED:
        names = [*names[: LINKS_NAMED // 2], "…", *names[-LINKS_NAMED // 2 :]]
    reached = plural(
        "The cluster reached it in {n} hop: {chain}.",
        "The cluster reached it in {n} hops through core points: {chain}.",
        len(links) - 1,
        chain=" → ".join(names),
    )
    return [standing, counted, reached]


def ask(state: DBSCANState, point: Floats) -> list[Message]:
    neighbours = state.density.neighbours
    near = neighbours.around(neighbours.metric.placed(point[None])[0], state.density.eps)
    cores = near[state.status[near] == Status.CORE]
    if len(cores):
        verdict = plural(
            "A point here would join cluster {k}: {n} core point is within ε.",
            "A point here would join cluster {k}: {n} core points are within ε.",
            len(cores),
            k=int(state.labels[cores].min()),
        )
    else:
        verdict = msg("No core point found so far is within ε, so no cluster reaches this spot.")
    counted = msg(
        "With a new point here, its circle would hold {count}. A core point needs {least}.",
        count=len(near) + 1,
        least=state.density.min_samples,
    )
    return [verdict, counted]


def changes(run: Run, row: int) -> list[int]:
    """A row changes when the scan passes it, when it joins the queue and when it is examined."""
    place = run[0].state.queue.place[row]
    joined = bisect.bisect_left(run, True, key=lambda step: step.state.joined > place)
    examined = bisect.bisect_left(run, True, key=lambda step: step.state.examined > place)
    passed = bisect.bisect_left(run, True, key=lambda step: step.state.scanned > row)
    return sorted({min(passed, joined), joined, examined} - {len(run)})
