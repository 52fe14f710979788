from functools import partial

import numpy as np
import pytest
from sklearn import metrics

from algorithms import trace
from algorithms.core.scores import completed, confusion_matrix, number_scores, scores, silhouettes
from tests.algorithms.sources import real, scattered


def silhouettes_of(X, labels):
    return completed(silhouettes(np.reshape(X, (len(X), -1)).astype(float), np.array(labels)))


@pytest.mark.parametrize(("rows", "clusters"), [(30, 2), (30, 20), (900, 5)])
def test_silhouettes_are_scikit_learns(rows, clusters):
    X, labels, _ = scattered(0, rows, 3, clusters)
    expected = metrics.silhouette_samples(X, labels)
    np.testing.assert_allclose(silhouettes_of(X, labels), expected, 1e-8, 1e-10)


def test_a_lone_point_has_a_silhouette_of_zero_and_noise_has_none():
    np.testing.assert_allclose(
        silhouettes_of([0, 4, 1, 9], [0, -1, 0, 1]), [8 / 9, np.nan, 7 / 8, 0]
    )


def test_one_cluster_has_no_silhouette():
    assert np.isnan(
        scores(trace("kmeans", [1, 2, 3], n_clusters=1)[-1].state)["train"]["silhouette"]
    )


def test_noise_is_left_out_of_a_clusterings_scores():
    X = real("iris")[0]
    run = trace("dbscan", X, eps=0.45)
    X, labels = (part[run.result.labels_ >= 0] for part in (X, run.result.labels_))
    assert len(X) < 150
    expected = {
        "silhouette": metrics.silhouette_score(X, labels),
        "inertia": sum(np.sum(labels == k) * X[labels == k].var(0).sum() for k in set(labels)),
    }
    assert scores(run[-1].state) == {"train": pytest.approx(expected, rel=1e-8)}


@pytest.mark.parametrize("algorithm", ["tree", "gradient-boosting", "svm"])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_models_scores_are_scikit_learns_metrics_of_its_predictions(algorithm, classes):
    X, labels, amounts = scattered(2, 60, 2, classes or 2)
    y = labels if classes else amounts
    run = trace(algorithm, X, y, test_size=0.3)
    last = {"labels": [labels.max()], "average": "macro", "zero_division": 0}
    measures = {"accuracy": metrics.accuracy_score} | {
        name: partial(getattr(metrics, f"{name}_score"), **last)
        for name in ("precision", "recall", "f1")
    }
    if not classes:
        measures = {"mse": metrics.mean_squared_error, "r2": metrics.r2_score}
    for part, rows in zip(("train", "test"), np.split(run.data.source_rows, [42]), strict=True):
        predicted = run.result.predict(X[rows])
        expected = {name: measure(y[rows], predicted) for name, measure in measures.items()}
        assert scores(run[-1].state)[part] == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(("guess", "r2"), [(0.1, 1), (0.2, 0)])
def test_a_constant_target_has_an_r2_of_one_if_hit_and_zero_if_not(guess, r2):
    assert number_scores(np.full(3, 0.1), np.full(3, guess))["r2"] == r2


def test_the_confusion_matrix_is_scikit_learns():
    truth, predicted = np.random.default_rng(0).integers(4, size=(2, 50))
    expected = metrics.confusion_matrix(truth, predicted)
    np.testing.assert_array_equal(confusion_matrix(truth, predicted, (4, 4)), expected)
