"""Choosing K: run k-means for each K, then compare the inertias and the silhouettes."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.clustering.choose_k import inspector, lines
from algorithms.clustering.choose_k.state import (
    ChooseKState,
    Trial,
    highest_silhouette,
    sharpest_bend,
)
from algorithms.clustering.choose_k.steps import (
    Clustered,
    ElbowSought,
    HighestFound,
    Scored,
    Started,
    Stopped,
)
from algorithms.clustering.kmeans.algorithm import ALGORITHM as KMEANS
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import RANDOM_STATE, Integer, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.core.run import Run
from algorithms.core.scores import SILHOUETTE_ROWS, silhouettes

# Above this many rows × starts, a K's run is not kept, but made again when it is stepped into.
MOST_KEPT = 10_000


def choose_k(data: Dataset, max_clusters: int, n_init: int, random_state: int) -> Steps:
    last_k = min(max_clusters, len(np.unique(data.X, axis=0)))
    state = ChooseKState(data)
    yield Started(state, last_k)

    for k in range(1, last_k + 1):
        earlier = state.trials
        settings = {"n_clusters": k, "n_init": n_init, "random_state": random_state}
        trial = yield from once(data, settings, "clusters", run_kmeans(data, settings))
        state = ChooseKState(data, (*earlier, trial), k)
        yield Clustered(state)
        if k > 1:
            scores = yield from once(data, settings, "scores", silhouettes(data.X, state.labels))
            state = ChooseKState(data, (*earlier, replace(trial, silhouettes=scores)), k)
            yield Scored(state)

    bend = sharpest_bend(state.inertias)
    yield ElbowSought(replace(state, k=bend.k) if bend else state, bend)
    state = replace(state, k=highest_silhouette(state.silhouettes))
    yield HighestFound(state)
    yield Stopped(state, max_clusters)


def run_kmeans(data: Dataset, settings: Values) -> Generator[None, None, Trial]:
    start = partial(Run, KMEANS, data, KMEANS.settle(data, {"init": "k-means++", **settings}))
    run = yield from start().record()
    # Without the states that led to it, which would keep the whole run alive.
    outcome = replace(run[-1].state, before=None)
    if data.train_rows * settings["n_init"] <= MOST_KEPT:
        return Trial(outcome, lambda: run)
    return Trial(outcome, lambda: data.remember("k-means run", start, lambda: start().finish()))


def once[T](
    data: Dataset, settings: Values, name: str, work: Generator[None, None, T]
) -> Generator[None, None, T]:
    """A K's results don't depend on `max_clusters`, so moving that slider repeats no work."""
    starts = settings["n_init"], settings["random_state"]
    known: dict[tuple[str, int], T] = data.remember("trials", starts, dict)
    if (key := (name, settings["n_clusters"])) not in known:
        known[key] = yield from work
    return known[key]


class ChooseKResult(Result[ChooseKState]):
    @property
    def inertias_(self) -> Floats:
        return self._state.inertias

    @property
    def silhouettes_(self) -> Floats:
        return self._state.silhouettes

    @property
    def best_k_(self) -> int:
        """The K with the highest mean silhouette."""
        return self._state.k

    @property
    def labels_(self) -> Ints:
        """At `best_k_`."""
        return self._state.labels.astype(np.intp)


ALGORITHM = Algorithm(
    id="choose-k",
    title=msg("Choosing K"),
    summary=msg("Try each K, then read the elbow and the silhouettes."),
    parameters=(
        Integer(
            "max_clusters",
            msg("Largest K to try"),
            msg("k-means is run with every number of clusters from 1 up to this."),
            default=6,
            at_least=2,
            at_most=200,
            slider=(2, 12),
            place="main",
        ),
        Integer(
            "n_init",
            msg("Starts for each K"),
            msg("Each K keeps the best of this many starts, to guard against bad luck."),
            default=5,
            at_most=100,
            slider=(1, 12),
            place="main",
        ),
        RANDOM_STATE,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=choose_k,
    result=ChooseKResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("inertia"),
    max_rows=SILHOUETTE_ROWS,
    examples=(
        Example(msg("Three groups"), "blobs", rows=90, noise=0.8, parameters={"n_init": 1}),
        Example(
            msg("Iris: 2 or 3?"),
            "iris",
            preparation=Preparation(
                features=("petal_length", "petal_width", "sepal_length", "sepal_width"),
                scale="standard",
            ),
        ),
        Example(msg("No elbow"), "uniform", rows=200, parameters={"max_clusters": 10}),
        Example(msg("Fails on rings"), "circles", rows=150, parameters={"max_clusters": 10}),
    ),
)
