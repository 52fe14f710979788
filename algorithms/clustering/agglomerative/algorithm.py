"""Agglomerative clustering: merge the closest two clusters until one is left, then cut the tree."""

from collections.abc import Iterator

import numpy as np

from algorithms.clustering.agglomerative import inspector, lines
from algorithms.clustering.agglomerative.linkages import RULES, DistanceTable, Means
from algorithms.clustering.agglomerative.quiz import questions
from algorithms.clustering.agglomerative.state import LOOKAHEAD, AgglomerativeState, Merges
from algorithms.clustering.agglomerative.steps import Cut, Merged, Started, Stopped
from algorithms.clustering.metrics import METRIC, Metric
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_cluster_count
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import Choice, Integer, Real, Span, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result


def build_tree(data: Dataset, linkage: str, metric: Metric) -> Iterator[Started | Merged | None]:
    merges = Merges(data, linkage, metric)
    yield Started(AgglomerativeState(data, merges))

    line = (DistanceTable if linkage in RULES else Means)(merges.points, linkage, metric)
    yield from line.measure()
    clusters = list(range(merges.rows))
    for merged in range(1, merges.rows):
        while merges.count < min(merged + LOOKAHEAD, merges.rows - 1):
            first, second, distance = line.closest_pair()
            clusters[first] = merges.add(clusters[first], clusters.pop(second), distance)
            line.merge(first, second)
            if isinstance(line, DistanceTable):
                merges.keep_if_costly(line, first)
        yield Merged(AgglomerativeState(data, merges, merged))


def agglomerative(
    data: Dataset,
    linkage: str,
    metric: str,
    n_clusters: int | None,
    distance_threshold: float | None,
) -> Steps:
    # The tree doesn't depend on the cut, so a new cut takes up the steps already made.
    tree = data.resume("tree", (linkage, metric), lambda: build_tree(data, linkage, Metric(metric)))
    for step in tree:
        yield step
        if step is not None:
            merges = step.state.merges

    if distance_threshold is None:
        kept = merges.rows - (n_clusters or 1)
    else:
        kept = int(np.argmax(np.append(merges.matrix[:, 2], np.inf) >= distance_threshold))
    state = AgglomerativeState(data, merges, kept, is_cut=True)
    yield Cut(state, distance_threshold)
    yield Stopped(state, distance_threshold)


class AgglomerativeResult(Result[AgglomerativeState]):
    @property
    def labels_(self) -> Ints:
        return self._state.labels

    @property
    def n_clusters_(self) -> int:
        return len(self._state.clusters)

    @property
    def linkage_matrix_(self) -> Floats:
        """A copy, because scipy's functions ask for an array that they may write to."""
        return self._state.merges.matrix.copy()


def check(data: Dataset, values: Values) -> None:
    if values["linkage"] in ("ward", "centroid") and values["metric"] != "euclidean":
        raise InputError(
            msg(
                "The {linkage} linkage works with cluster means, so it needs the euclidean metric, "
                "not {metric}. Choose euclidean, or single, complete or average linkage.",
                linkage=values["linkage"],
                metric=values["metric"],
            )
        )
    Metric(values["metric"]).check(data)
    if values["distance_threshold"] is None:
        if values["n_clusters"] is None:
            raise InputError(msg("Give n_clusters or distance_threshold, to say where to cut."))
        check_cluster_count(data, values["n_clusters"])


def _cut_by_height(values: Values, data: Dataset) -> Message | None:
    if values["distance_threshold"] is None:
        return None
    return msg("The cut is set by its height.")


def _height_span(data: Dataset) -> Span:
    return 0.0, float(f"{np.linalg.norm(np.ptp(data.X, axis=0)) or 1:.2g}")


ALGORITHM = Algorithm(
    id="agglomerative",
    title=msg("Agglomerative clustering"),
    summary=msg("The closest two clusters merge, again and again, into a tree."),
    parameters=(
        Choice(
            "linkage",
            msg("Linkage"),
            msg(
                "The distance between two clusters: their nearest points, their farthest, the mean "
                "over all pairs, between their means, or the growth in squared error."
            ),
            default="complete",
            options={
                "single": msg("single"),
                "complete": msg("complete"),
                "average": msg("average"),
                "centroid": msg("centroid"),
                "ward": msg("Ward"),
            },
            place="main",
        ),
        Integer(
            "n_clusters",
            msg("Number of clusters"),
            msg("Cuts the tree where this many clusters are left."),
            default=3,
            slider=(1, 10),
            words={"none": None},
            idle=_cut_by_height,
            place="main",
        ),
        Real(
            "distance_threshold",
            msg("Height of the cut"),
            msg("Merges at this distance or above are not made. When set, it decides the cut."),
            default=None,
            at_least=0,
            slider=_height_span,
            words={"none": None},
            past_end="none",
        ),
        METRIC,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=agglomerative,
    result=AgglomerativeResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("distance at the merge"),
    check=check,
    max_rows=10_000,
    quiz=questions,
    examples=(
        Example(msg("Twelve points"), "twelve"),
        Example(
            msg("Iris, by Ward"),
            "iris",
            preparation=Preparation(scale="standard", features=("petal_length", "petal_width")),
            parameters={"linkage": "ward"},
        ),
        Example(
            msg("Single on rings"),
            "circles",
            rows=100,
            noise=0.03,
            parameters={"linkage": "single", "n_clusters": 2},
        ),
        Example(
            msg("Fails: chaining"), "blobs", rows=80, noise=1.2, parameters={"linkage": "single"}
        ),
    ),
)
