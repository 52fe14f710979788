"""A view says what to draw at a Position. It keeps no history, and imports no Qt."""

from importlib import import_module

from visualiser.scenes.comparison import Paired
from visualiser.scenes.loading import Waiting
from visualiser.views.shared.view import Moment, View

MODULES = {
    "kmeans": "kmeans",
    "choose-k": "choose_k",
    "kmodes": "kmodes",
    "dbscan": "dbscan",
    "agglomerative": "agglomerative",
    "pca": "pca",
    "tree": "tree",
    "pruning": "pruning",
    "forest": "forest",
    "adaboost": "adaboost",
    "gradient-boosting": "boosting",
    "xgboost": "xgboost",
    "svm": "svm",
    "naive-bayes": "bayes",
    "metrics": "metrics",
    "scaling": "scaling",
    "encoding": "encoding",
    "resampling": "resampling",
    "dimensionality": "dimensionality",
    "cross-validation": "cross_validation",
    "grid-search": "grid_search",
    "recommender": "recommender",
}


def view_of(moment: Moment) -> View:
    """The innermost run picks it, so a tree inside boosting is drawn as any tree is."""
    if isinstance(moment.step, Paired):
        both: View = import_module(f"{__name__}.comparison").view_of_both(moment)
        return both
    name = "waiting" if isinstance(moment.step, Waiting) else MODULES[moment.run.algorithm.id]
    view: View = import_module(f"{__name__}.{name}").VIEW
    return view
