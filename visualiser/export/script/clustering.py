"""Scripts for the topics that find clusters."""

from collections.abc import Callable
from typing import Any

import numpy as np

from algorithms.clustering.kmeans.starts import Placement
from algorithms.clustering.kmeans.steps import KeptBest, Placed, Restarted
from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.core.scores import scores
from visualiser.export.script import preparing
from visualiser.export.script.draft import Draft
from visualiser.export.script.writing import Code, call, literal

EQUALLY_NEAR = msg(
    "From the same centres, k-means takes the same steps. Only a point that is equally near two "
    "centres, or a cluster that is left empty, can be settled in another way."
)
EQUALLY_CLOSE = msg(
    "When two pairs of clusters are equally close, the library may merge the other pair first."
)


def _placement(run: Run) -> Placement:
    """Of the start that was kept."""
    for kept in (step for step in run if isinstance(step, KeptBest)):
        run = [step.run for step in run if isinstance(step, Restarted)][kept.best]
    return next(step.placement for step in run if isinstance(step, Placed))


def _compare_silhouette(draft: Draft, points: str, labels: str) -> None:
    ours, clustered = scores(draft.state)["train"]["silhouette"], draft.state.labels
    clustered = clustered[clustered >= 0]
    # The library has no silhouette where every point is alone.
    if not np.isnan(ours) and len(np.unique(clustered)) < len(clustered):
        draft.compare(msg("silhouette"), f"silhouette_score({points}, {labels})", ours)


def kmeans(draft: Draft) -> None:
    values, result = draft.run.parameters, draft.run.result
    preparing.transform(draft)
    if any(isinstance(step, KeptBest) for step in draft.run):
        draft.say(msg("Start from the centres of the best of Chalkstep's starts."))
    else:
        draft.say(msg("Start from the same centres as Chalkstep did."))
    draft.add(f"centres = np.array({literal(_placement(draft.run).centres)})")
    draft.say(msg("With tol=0, it goes on until no point changes its cluster."))
    options = {"init": Code("centres"), "n_init": 1, "max_iter": values["max_iter"], "tol": 0}
    draft.add(
        f"model = {call('KMeans', n_clusters=values['n_clusters'], **options)}",
        f"labels = model.fit_predict({draft.X})",
    )
    draft.may_differ(EQUALLY_NEAR)
    draft.start_comparing()
    draft.compare(msg("rows in each cluster"), "np.bincount(labels)", np.bincount(result.labels_))
    draft.compare("cluster_centers_", "model.cluster_centers_", result.cluster_centers_)
    draft.compare("inertia_", "model.inertia_", result.inertia_)
    _compare_silhouette(draft, draft.X, "labels")


def choose_k(draft: Draft) -> None:
    X, result = draft.X, draft.run.result
    starts = {trial.k: _placement(trial.run()).rows for trial in draft.state.trials}
    preparing.transform(draft)
    draft.say(msg("For each K, the rows that were the centres of Chalkstep's best start."))
    draft.add(
        f"starts = {literal(starts)}",
        "inertias, silhouettes = [], []",
        "for k, rows in starts.items():",
        f"    model = KMeans(n_clusters=k, init={X}[rows], n_init=1, tol=0).fit({X})",
        "    inertias.append(model.inertia_)",
        f"    if 1 < k < len({X}):",
        f"        silhouettes.append(silhouette_score({X}, model.labels_))",
    )
    draft.may_differ(EQUALLY_NEAR)
    draft.start_comparing()
    draft.compare(msg("inertia, from K = 1"), "inertias", result.inertias_)
    if len(scored := result.silhouettes_[1 : draft.data.train_rows - 1]):
        draft.compare(msg("silhouette, from K = 2"), "silhouettes", scored)
        draft.compare(msg("best K"), "2 + np.argmax(silhouettes)", result.best_k_)


def dbscan(draft: Draft) -> None:
    result = draft.run.result
    preparing.transform(draft)
    draft.say(msg("Find the clusters. Noise gets the label -1."))
    draft.add(
        f"model = {call('DBSCAN', **draft.run.parameters)}",
        f"labels = model.fit_predict({draft.X})",
        "clustered = labels >= 0",
    )
    draft.may_differ(msg("Rounding can decide whether a point exactly ε away is a neighbour."))
    draft.start_comparing()
    sizes = np.bincount(result.labels_[result.labels_ >= 0])
    draft.compare(msg("rows in each cluster"), "np.bincount(labels[clustered])", sizes)
    draft.compare(msg("noise points"), "np.sum(labels == -1)", np.sum(result.labels_ < 0))
    cores = len(result.core_sample_indices_)
    draft.compare(msg("core points"), "len(model.core_sample_indices_)", cores)
    _compare_silhouette(draft, f"{draft.X}[clustered]", "labels[clustered]")


def agglomerative(draft: Draft) -> None:
    X, result = draft.X, draft.run.result
    values: dict[str, Any] = dict(draft.run.parameters)
    height = values["distance_threshold"]
    preparing.transform(draft)
    if values["linkage"] == "centroid":
        draft.say(msg("scipy has this linkage. Its heights can fall, so cut by order of merging."))
        kept = f"len({X}) - {values['n_clusters']}"
        if height is not None:
            kept = f"np.argmax(np.append(heights, np.inf) >= {literal(height)})"
        draft.add(
            f'merges = linkage({X}, method="centroid")',
            "heights = merges[:, 2]",
            f"kept = {kept}",
            "order = np.arange(1.0, len(merges) + 1)",
            'labels = fcluster(merges, kept, criterion="monocrit", monocrit=order) - 1',
        )
    else:
        if height is None:
            del values["distance_threshold"]
        else:
            values["n_clusters"] = None
        draft.say(msg("Build the tree, and cut it."))
        draft.add(
            f"model = {call('AgglomerativeClustering', **values, compute_distances=True)}",
            f"labels = model.fit_predict({X})",
            "heights = model.distances_",
        )
    draft.may_differ(EQUALLY_CLOSE)
    draft.start_comparing()
    sizes = np.sort(np.bincount(result.labels_))
    draft.compare(msg("rows in each cluster"), "np.sort(np.bincount(labels))", sizes)
    draft.compare(msg("heights of the last merges"), "heights[-5:]", result.linkage_matrix_[-5:, 2])
    _compare_silhouette(draft, X, "labels")


WRITERS: dict[str, Callable[[Draft], None]] = {
    "kmeans": kmeans,
    "choose-k": choose_k,
    "dbscan": dbscan,
    "agglomerative": agglomerative,
}
