"""Each algorithm's examples, and variants of them, for the tests that all must pass."""

from functools import cache

import pytest

from algorithms import catalogue
from algorithms.core.algorithm import Example
from algorithms.core.messages import msg
from algorithms.core.preparation import Preparation
from tests.algorithms.reading import walk
from tests.algorithms.sources import start_example

# What the examples leave untried: data, rows and parameters.
VARIANTS = {
    "kmeans": [
        ("blobs", 20, {"init": "k-means++"}),
        ("blobs", 20, {"init": "random-partition", "n_clusters": 8}),
        ("blobs", 20, {"init": [[0, 0], [1, 1], [90, 90]], "max_iter": 1}),
    ],
    "kmodes": [("tips", 20, {"init": "huang", "n_clusters": 9})],
    "naive-bayes": [
        ("breast-cancer", 30, {}),
        ("wine", 20, {"variant": "multinomial", "alpha": 0.001}),
    ],
    "dbscan": [("wine", 30, {"metric": "cosine", "eps": 0.0002, "min_samples": 3})],
    "agglomerative": [
        ("blobs", 9, {"linkage": "centroid", "distance_threshold": 2}),
        ("blobs", 9, {"linkage": "average", "metric": "manhattan"}),
        ("wine", 9, {"metric": "correlation"}),
    ],
    "tree": [
        ("imbalanced", 80, {"criterion": "entropy", "ccp_alpha": 0.12, "max_depth": None}),
        ("sine", 30, {"min_impurity_decrease": 0.02, "min_samples_leaf": 3}),
    ],
    "pruning": [
        ("blobs", 30, {"criterion": "entropy", "ccp_alpha": 0.5, "cv": 40}),
        ("sine", 10, {"min_samples_split": 11}),
    ],
    "forest": [("blobs", 30, {"min_samples_leaf": 3, "max_depth": 2, "n_estimators": 3})],
    "adaboost": [("blobs", 30, {"max_depth": 3}), ("iris", 12, {"n_estimators": 3})],
    "xgboost": [("moons-gaps", 14, {"n_estimators": 3, "min_child_weight": 0, "gamma": 0.9})],
    "gradient-boosting": [("blobs", 30, {"subsample": 0.5, "n_estimators": 3})],
    "recommender": [
        ("blobs", 20, {"rounds": 20}),
        ("moons", 30, {"popularity_weight": 0.3}),
        ("iris", 25, {"top_n": 5, "popularity_weight": 0.1}),
        ("faithful", 40, {"top_n": 2, "popularity_weight": 0.01}),
        ("wine", 9, {"top_n": 20, "popularity_weight": 1}),
    ],
    "svm": [
        ("sine", 20, {"kernel": "rbf"}),
        ("sine", 12, {"kernel": "linear"}),
        ("xor", 16, {"C": "inf"}),
        ("blobs", 20, {"kernel": "poly", "max_iter": 3}),
        ("moons", 20, {"kernel": "sigmoid"}),
    ],
}
ALGORITHMS = catalogue.everything()
SCENES = {
    f"{algorithm.id}: {example.title}": (algorithm, example)
    for algorithm in ALGORITHMS
    for example in (
        *algorithm.examples,
        *(
            Example(msg(f"variant {number}"), data, rows, None, Preparation(sample=rows), values)
            for number, (data, rows, values) in enumerate(VARIANTS.get(algorithm.id, []))
        ),
    )
}
each_scene = pytest.mark.parametrize("scene", SCENES)
each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda each: each.id)


def fresh(scene):
    return start_example(*SCENES[scene])


@cache
def finished(scene):
    return fresh(scene).finish()


@cache
def visited(scene):
    """Every step at every depth of an opening example, and a spread of them in the others."""
    algorithm, example = SCENES[scene]
    return list(walk(finished(scene), None if example is algorithm.examples[0] else 15))
