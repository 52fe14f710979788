"""Every algorithm, in a course's order. A module is imported only when it is asked for."""

from importlib import import_module

from algorithms.core.algorithm import Algorithm
from algorithms.core.messages import InputError, msg, sentences, suggestion

# Each topic, and the package of each of its algorithms.
TOPICS = (
    (
        msg("Finding structure without labels"),
        {
            "kmeans": "clustering.kmeans",
            "choose-k": "clustering.choose_k",
            "kmodes": "clustering.kmodes",
            "dbscan": "clustering.dbscan",
            "agglomerative": "clustering.agglomerative",
            "pca": "features.pca",
        },
    ),
    (
        msg("Trees, and forests of them"),
        {
            "tree": "trees.cart",
            "pruning": "trees.pruning",
            "forest": "ensembles.forest",
            "adaboost": "ensembles.adaboost",
            "gradient-boosting": "ensembles.boosting",
            "xgboost": "ensembles.extreme",
        },
    ),
    (
        msg("Margins and probabilities"),
        {
            "svm": "svm",
            "naive-bayes": "bayes",
        },
    ),
    (
        msg("Preparing the data"),
        {
            "scaling": "features.scaling",
            "encoding": "features.encoding",
            "resampling": "features.resampling",
            "dimensionality": "features.dimensionality",
        },
    ),
    (
        msg("Judging and using a model"),
        {
            "metrics": "validation.metrics",
            "cross-validation": "validation.cross_validation",
            "grid-search": "validation.grid_search",
            "recommender": "recommending",
        },
    ),
)
MODULES = {
    name: f"algorithms.{package}.algorithm" for _, own in TOPICS for name, package in own.items()
}


def find(algorithm_id: str) -> Algorithm:
    if not isinstance(algorithm_id, str) or algorithm_id not in MODULES:
        unknown = msg('There is no algorithm "{name}".', name=str(algorithm_id)[:60])
        raise InputError(sentences(unknown, suggestion(str(algorithm_id), MODULES)))
    algorithm: Algorithm = import_module(MODULES[algorithm_id]).ALGORITHM
    return algorithm


def everything() -> list[Algorithm]:
    return [find(algorithm_id) for algorithm_id in MODULES]
