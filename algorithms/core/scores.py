"""How good a state is: for clusters, for classes and for numbers."""

from collections.abc import Generator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Floats, Ints, blocks, group_means
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg, percent
from algorithms.core.step import ClusterState, ModelState, State

T = TypeVar("T")

# The silhouette compares every pair of rows, so past this it is computed only on request.
SILHOUETTE_ROWS = 10_000


def completed(work: Generator[Any, None, T]) -> T:
    """The answer of a computation that pauses now and then."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        answer: T = stop.value
        return answer


def scores(state: State) -> dict[str, dict[str, float]]:
    """By "train" and, if there are test rows, "test"."""
    if isinstance(state, ModelState):
        return prediction_scores(state)
    assert isinstance(state, ClusterState)
    points, labels = state.data.X, state.labels
    found = {"inertia": inertia(points, labels), "silhouette": float("nan")}
    if len(points) <= SILHOUETTE_ROWS:
        found["silhouette"] = mean_silhouette(completed(silhouettes(points, labels)))
    return {"train": found}


def parts(data: Dataset) -> dict[str, slice]:
    train = {"train": slice(data.train_rows)}
    return train | {"test": slice(data.train_rows, None)} if data.test_rows else train


def prediction_scores(state: ModelState) -> dict[str, dict[str, float]]:
    score = class_scores if state.data.task == "classification" else number_scores
    return {
        name: score(state.data.targets[rows], state.predicted(rows))
        for name, rows in parts(state.data).items()
    }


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


def class_scores(truth: NDArray[Any], predicted: NDArray[Any]) -> dict[str, float]:
    return {"accuracy": float(np.mean(truth == predicted))}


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


def silhouettes(points: Floats, labels: Ints) -> Generator[None, None, Floats]:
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
        totals = np.add.reduceat(cdist(members[block], members), starts, axis=1)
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
