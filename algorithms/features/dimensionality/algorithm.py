"""Too many dimensions: distances grow alike, useless columns hide groups, and selection helps."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.clustering.kmeans.algorithm import ALGORITHM as KMEANS
from algorithms.clustering.kmeans.state import KMeansState
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import RANDOM_STATE, Integer, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.features.dimensionality import groups, inspector, lines
from algorithms.features.dimensionality.state import (
    Clustering,
    DimensionsState,
    histogram,
    measured_rows,
    only,
    others_of,
    renamed,
    with_useless,
)
from algorithms.features.dimensionality.steps import (
    Clustered,
    Measured,
    Scored,
    Selected,
    Spoilt,
    Started,
    Stopped,
)

# Every number of dimensions is measured, but only these and the last are steps.
SHOWN = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1_000)
# The best of a few starts, so that a spoilt clustering is seldom just bad luck.
STARTS = 5
MOST_CELLS = 5_000_000


def dimensionality(
    data: Dataset, max_dimensions: int, useless_columns: int, n_clusters: int, random_state: int
) -> Steps:
    real = len(data.features)
    columns = with_useless(data.X, max(max_dimensions - real, useless_columns), random_state)
    state = DimensionsState(data, columns, np.empty((0, 2)))
    yield Started(state)
    if data.train_rows < 2:
        yield Stopped(state)
        return
    state = yield from add_dimensions(state, max_dimensions)

    clusters = min(n_clusters, len(np.unique(data.X, axis=0)))
    state = yield from cluster(state, range(real), clusters, random_state)
    yield Clustered(state)
    for useless in range(1, useless_columns + 1):
        state = yield from cluster(state, range(real + useless), clusters, random_state)
        yield Spoilt(state, useless_columns)

    scores = []
    for column in columns.T[: real + useless_columns]:
        scores.append((yield from clumpiness(data, column, clusters)))
    state = replace(state, column_scores=np.array(scores))
    yield Scored(state)
    state = yield from cluster(state, state.best_columns, clusters, random_state)
    yield Selected(state)
    yield Stopped(state)


def add_dimensions(
    state: DimensionsState, most: int
) -> Generator[Step[Any] | None, None, DimensionsState]:
    rows = measured_rows(len(state.columns))
    others = others_of(rows, len(state.columns))
    squares, extremes = np.zeros(others.shape), np.empty((most, 2))
    for count, column in enumerate(state.columns.T[:most], 1):
        squares += np.square(column[others] - column[rows, None])
        extremes[count - 1] = np.sqrt([squares.min(axis=1), squares.max(axis=1)]).mean(axis=1)
        if count in SHOWN or count == most:
            distances = np.sqrt(squares)
            mean = float(distances.mean())
            shares = histogram(distances, mean)
            state = replace(state, extremes=extremes[:count], shares=shares, mean_distance=mean)
            yield Measured(state, most)
        else:
            yield None
    return state


def cluster(
    state: DimensionsState, chosen: Sequence[int], clusters: int, seed: int
) -> Generator[None, None, DimensionsState]:
    data, columns = state.data, tuple(chosen)
    # The useless columns don't depend on how many there are, so those sliders repeat no work.
    known: dict[tuple[int, ...], Ints] = data.remember("clusterings", (clusters, seed), dict)
    if columns not in known:
        settings = {"init": "k-means++", "n_init": STARTS, "random_state": seed}
        outcome = yield from kmeans(only(data, state.columns[:, columns]), clusters, settings)
        known[columns] = outcome.labels
    labels = known[columns]
    if state.clusterings:
        labels = renamed(labels, state.clusterings[0].labels, clusters)
    return replace(state, clusterings=(*state.clusterings, Clustering(columns, labels)))


def clumpiness(data: Dataset, column: Floats, clusters: int) -> Generator[None, None, float]:
    """The share of a column's variance that k-means explains when it is given that column alone."""
    if not np.ptp(column):
        return 0.0
    column = column - column.mean()
    centres = np.quantile(column, (np.arange(clusters) + 0.5) / clusters)[:, None]
    outcome = yield from kmeans(only(data, column[:, None]), clusters, {"init": centres})
    return max(0.0, 1 - outcome.inertia / (float(column @ column) or 1))


def kmeans(data: Dataset, clusters: int, settings: Values) -> Generator[None, None, KMeansState]:
    values = KMEANS.settle(data, {"n_clusters": clusters, **settings})
    run = yield from Run(KMEANS, data, values).record()
    outcome: KMeansState = run[-1].state
    return outcome


class DimensionalityResult(Result[DimensionsState]):
    @property
    def contrasts_(self) -> Floats:
        """(farthest − nearest) / nearest, of the mean distances, in 1, 2, 3… dimensions."""
        return self._state.contrasts

    @property
    def strays_(self) -> Ints:
        """How many rows have left their first cluster, with 0, 1, 2… useless columns."""
        added = range(len(self._state.clusterings) - 1)
        return np.array([len(self._state.strays(index)) for index in added])

    @property
    def column_scores_(self) -> Floats:
        """The data's own columns come first, and then the useless ones."""
        return self._state.column_scores

    @property
    def selected_columns_(self) -> Ints:
        return np.array(self._state.best_columns)

    @property
    def labels_(self) -> Ints:
        """On the selected columns."""
        return self._state.labels.astype(np.intp)


def check(data: Dataset, values: Values) -> None:
    if data.train_rows * values["max_dimensions"] > MOST_CELLS:
        raise InputError(
            msg(
                "max_dimensions is {given}, which is too many for {rows} rows. Choose {most} or "
                "fewer.",
                given=values["max_dimensions"],
                rows=data.train_rows,
                most=MOST_CELLS // data.train_rows,
            )
        )


ALGORITHM = Algorithm(
    id="dimensionality",
    title=msg("Too many dimensions"),
    summary=msg("Useless columns blur distances; dropping them helps."),
    parameters=(
        Integer(
            "max_dimensions",
            msg("Most dimensions"),
            msg("Distances are measured in 1 dimension, in 2, and so on up to this many."),
            default=100,
            at_most=2_000,
            slider=(2, 500),
            log=True,
            place="main",
        ),
        Integer(
            "useless_columns",
            msg("Useless columns"),
            msg("How many columns of noise are added, one by one, to those that k-means sees."),
            default=12,
            at_most=100,
            slider=(1, 30),
            place="main",
        ),
        Integer(
            "n_clusters",
            msg("Number of clusters"),
            msg("K, for k-means and for scoring the columns."),
            default=3,
            at_least=2,
            at_most=50,
            slider=(2, 8),
        ),
        RANDOM_STATE,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=dimensionality,
    result=DimensionalityResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("nearest ÷ farthest"),
    check=check,
    max_rows=10_000,
    own_table=groups.table,
    examples=(
        Example(msg("Three groups"), "three-groups"),
        Example(
            msg("Old Faithful"),
            "faithful",
            preparation=Preparation(scale="standard", sample=40),
            parameters={"n_clusters": 2, "useless_columns": 25},
        ),
        Example(msg("Fails on overlap"), "three-groups", noise=2.2),
    ),
)
