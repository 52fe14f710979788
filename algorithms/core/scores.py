"""How good a state is: for clusters, for classes and for numbers."""

from collections.abc import Generator
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats, Ints, blocks, group_means
from algorithms.core.confusion import Confusion, positive_class
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg, percent
from algorithms.core.step import ClusterState, ModelState, State

Metric = Literal["euclidean", "hamming"]

# The silhouette compares every pair of rows, so past this it is computed only on request.
SILHOUETTE_ROWS = 10_000


def completed[T](work: Generator[Any, None, T]) -> T:
    """The answer of a computation that pauses now and then."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        answer: T = stop.value
        return answer


def scores(state: State) -> dict[str, dict[str, float]]:
    """By "train" and, if there are test rows, "test". Empty for a state with none to give."""
    if isinstance(state, ModelState):
        return prediction_scores(state)
    if not isinstance(state, ClusterState):
        return {}
    points, labels = state.data.X, state.labels
    spread = inertia(points, labels) if state.cost is None else state.cost
    found = {"inertia": spread, "silhouette": float("nan")}
    if len(points) <= SILHOUETTE_ROWS:
        metric: Metric = "hamming" if state.data.categories else "euclidean"
        found["silhouette"] = mean_silhouette(completed(silhouettes(points, labels, metric)))
    return {"train": found}


def parts(data: Dataset) -> dict[str, slice]:
    train = {"train": slice(data.train_rows)}
    return train | {"test": slice(data.train_rows, None)} if data.test_rows else train


def prediction_scores(state: ModelState) -> dict[str, dict[str, float]]:
    return {
        name: scores_of(state.data, state.data.targets[rows], state.predicted(rows))
        for name, rows in parts(state.data).items()
    }


def scores_of(data: Dataset, truth: NDArray[Any], predicted: NDArray[Any]) -> dict[str, float]:
    if data.task == "classification":
        return class_scores(truth, predicted, positive_class(data))
    return number_scores(truth, predicted)


def verdict(state: ModelState) -> Message:
    """The scores, as the sentence that ends a run."""
    found = prediction_scores(state)
    if state.data.task == "classification":
        right = {name: percent(part["accuracy"]) for name, part in found.items()}
        if "test" in right:
            return msg(
                "It gets {train} of the training rows right, and {test} of the test rows.", **right
            )
        return msg("It gets {train} of the rows right (training only).", **right)
    errors = {name: part["mse"] for name, part in found.items()}
    if "test" in errors:
        return msg(
            "Its mean squared error is {train} in training, and {test} on the test rows.", **errors
        )
    return msg("Its mean squared error is {train} (training only).", **errors)


def class_scores(
    truth: NDArray[Any], predicted: NDArray[Any], positive: int = 1
) -> dict[str, float]:
    """Accuracy counts every class. The others are about `positive`, against all the rest."""
    counts = Confusion.of(truth == positive, predicted == positive)
    return {
        "accuracy": float(np.mean(truth == predicted)),
        "precision": counts.precision,
        "recall": counts.recall,
        "f1": counts.f1,
    }


def number_scores(truth: NDArray[Any], predicted: NDArray[Any]) -> dict[str, float]:
    """As in scikit-learn, a constant target has an R² of 1 if it is hit, and of 0 if not."""
    mse, variance = float(np.mean((truth - predicted) ** 2)), float(np.var(truth))
    # Equal values can show a tiny variance, because their mean is rounded.
    r2 = 1 - mse / variance if variance and np.ptp(truth) else float(mse == 0)
    return {"mse": mse, "r2": r2 if len(truth) > 1 else float("nan")}


def confusion_matrix(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    cells = rows.astype(np.intp) * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def inertia(points: Floats, labels: Ints) -> float:
    """Squared distances to each cluster's mean, summed. Noise is left out."""
    points, labels = points[labels >= 0], labels[labels >= 0]
    if not len(labels):
        return float("nan")
    return float(np.sum((points - group_means(points, labels, int(labels.max()) + 1)[labels]) ** 2))


def silhouettes(
    points: Floats, labels: Ints, metric: Metric = "euclidean"
) -> Generator[None, None, Floats]:
    """Each row's silhouette: NaN for noise or under two clusters, and 0 for a lone point."""
    from scipy.spatial.distance import cdist

    found = np.full(len(points), np.nan)
    rows = np.flatnonzero(labels >= 0)
    rows = rows[np.argsort(labels[rows], kind="stable")]
    _, starts, own, sizes = np.unique(
        labels[rows], return_index=True, return_inverse=True, return_counts=True
    )
    if len(sizes) < 2:
        return found
    members = np.ascontiguousarray(points[rows])
    for block in blocks(len(rows), len(rows)):
        totals = np.add.reduceat(cdist(members[block], members, metric), starts, axis=1)
        mine = (np.arange(len(totals)), own[block])
        within = totals[mine] / np.maximum(sizes[own[block]] - 1, 1)
        totals[mine] = np.inf
        nearest_other = (totals / sizes).min(axis=1)
        larger = np.maximum(within, nearest_other)
        has_score = (sizes[own[block]] > 1) & (larger > 0)
        found[rows[block]] = has_score * (nearest_other - within) / np.where(has_score, larger, 1)
        yield
    return found


def mean_silhouette(values: Floats) -> float:
    scored = values[~np.isnan(values)]
    return float(scored.mean()) if len(scored) else float("nan")
