"""k-means: assign each point to its nearest centre, move each centre to its mean, repeat."""

from functools import partial
from typing import Any, cast

import numpy as np

from algorithms.clustering.kmeans import inspector, lines
from algorithms.clustering.kmeans.quiz import questions
from algorithms.clustering.kmeans.starts import place
from algorithms.clustering.kmeans.state import (
    KMeansState,
    means,
    nearest,
    refills,
    squared_distances_to_own,
    with_refills,
)
from algorithms.clustering.kmeans.steps import (
    Assigned,
    Finished,
    KeptBest,
    Moved,
    Placed,
    Restarted,
    Started,
    Stopped,
)
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_cluster_count
from algorithms.core.arrays import Floats, Ints, first_lowest
from algorithms.core.dataset import Dataset
from algorithms.core.memory import Budget
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import RANDOM_STATE, ChoiceOrPoints, Integer, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.core.run import Run


def lloyd(
    data: Dataset, n_clusters: int, init: Any, max_iter: int, seed: Any, budget: Budget
) -> Steps:
    points = data.X
    state = KMeansState(data, np.empty((0, points.shape[1])))
    yield Started(state, n_clusters)

    placement = place(points, n_clusters, init, np.random.default_rng(seed))
    centres, partition = placement.centres, placement.partition
    state = KMeansState(data, centres, None if partition is None else partition.view, before=state)
    yield Placed(state, placement)

    while True:
        labels, distances = nearest(points, centres)
        changes = int(np.count_nonzero(labels != state.labels))
        kept = budget.keep(labels, partial(assign, points, centres))
        state = KMeansState(data, centres, kept, float(distances.sum()), state, state.moves)
        yield Assigned(state, changes)
        taken = refills(labels, distances, n_clusters, points)
        if (changes == 0 and not taken and state.moves > 0) or state.moves == max_iter:
            break

        members = with_refills(labels, taken)
        centres = means(points, members, centres)
        inertia = float(squared_distances_to_own(points, members, centres).sum())
        state = KMeansState(data, centres, kept, inertia, state, state.moves + 1)
        yield Moved(state, tuple(taken.items()))

    yield Stopped(state, changes + len(taken))


def kmeans(
    data: Dataset, n_clusters: int, init: Any, n_init: int, max_iter: int, random_state: int
) -> Steps:
    one_run = partial(lloyd, data, n_clusters, init, max_iter, budget=Budget())
    if n_init == 1 or not isinstance(init, str):
        yield from one_run([random_state, 0])
        return

    yield Started(KMeansState(data, np.empty((0, len(data.features)))), n_clusters)
    once = {"n_clusters": n_clusters, "init": init, "n_init": 1, "max_iter": max_iter}
    endings: list[Stopped] = []
    for restart in range(n_init):
        run = yield from Run(ALGORITHM, data, once, one_run([random_state, restart])).record()
        endings.append(cast(Stopped, run[-1]))
        inertias = tuple(ending.state.inertia for ending in endings)
        yield Restarted(run[-1].state, run, inertias)
    best = first_lowest(np.array(inertias))
    yield KeptBest(endings[best].state, best, inertias)
    yield Finished(endings[best].state, endings[best].changes, n_init)


def assign(points: Floats, centres: Floats) -> Ints:
    return nearest(points, centres)[0]


class KMeansResult(Result[KMeansState]):
    @property
    def labels_(self) -> Ints:
        return self._state.labels.astype(np.intp)

    @property
    def cluster_centers_(self) -> Floats:
        return self._state.centres

    @property
    def inertia_(self) -> float:
        return self._state.inertia

    @property
    def n_iter_(self) -> int:
        return self._state.moves

    def predict(self, X: Any) -> Ints:
        return assign(self._points(X), self._state.centres).astype(np.intp)


def check(data: Dataset, values: Values) -> None:
    check_cluster_count(data, values["n_clusters"])
    init, wanted = values["init"], (values["n_clusters"], len(data.features))
    if not isinstance(init, str) and np.shape(init) != wanted:
        raise InputError(
            msg(
                "init has the shape {given} × {given_size}, but n_clusters is {clusters} and the "
                "number of features is {features}. Give one centre for each cluster, with one "
                "number for each feature.",
                given=len(init),
                given_size=len(init[0]),
                clusters=wanted[0],
                features=wanted[1],
            )
        )


def _no_need_to_restart(values: Values, data: Dataset) -> Message | None:
    if isinstance(values["init"], str):
        return None
    return msg("Given centres always lead to the same result.")


ALGORITHM = Algorithm(
    id="kmeans",
    title=msg("k-means"),
    summary=msg("Centres and their points take turns until neither moves."),
    parameters=(
        Integer(
            "n_clusters",
            msg("Number of clusters"),
            msg("K, the number of centres. k-means can't choose it for you."),
            default=3,
            at_most=200,
            slider=(1, 10),
            place="main",
        ),
        ChoiceOrPoints(
            "init",
            msg("How to start"),
            msg("Random points, the means of random groups, points spread apart, or your centres."),
            default="random",
            options={
                "random": msg("random"),
                "random-partition": msg("partition"),
                "k-means++": msg("k-means++"),
            },
            depends_on=("n_clusters",),
            place="main",
        ),
        Integer(
            "n_init",
            msg("Number of starts"),
            msg("Runs k-means this many times from new starts, and keeps the lowest inertia."),
            default=1,
            at_most=100,
            slider=(1, 12),
            idle=_no_need_to_restart,
        ),
        Integer(
            "max_iter",
            msg("Most moves"),
            msg("Stops after this many moves of the centres, settled or not."),
            default=300,
            at_most=100_000,
            slider=(1, 300),
            log=True,
            place="more",
        ),
        RANDOM_STATE,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=kmeans,
    result=KMeansResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("inertia"),
    check=check,
    quiz=questions,
    examples=(
        Example(msg("A poor start"), "blobs", rows=153, noise=0.9),
        Example(
            msg("Old Faithful"),
            "faithful",
            preparation=Preparation(scale="standard"),
            parameters={"n_clusters": 2},
        ),
        Example(msg("Best of six"), "blobs", rows=150, parameters={"n_clusters": 5, "n_init": 6}),
        Example(msg("Fails on moons"), "moons", rows=150, noise=0.06, parameters={"n_clusters": 2}),
    ),
)
