"""A view says what to draw at a Position. It keeps no history, and imports no Qt."""

from importlib import import_module

from visualiser.scenes.loading import Waiting
from visualiser.views.shared.view import Moment, View

MODULES = {
    "kmeans": "kmeans",
    "dbscan": "dbscan",
    "agglomerative": "agglomerative",
    "tree": "tree",
    "gradient-boosting": "boosting",
    "svm": "svm",
}


def view_of(moment: Moment) -> View:
    """The innermost run picks it, so a tree inside boosting is drawn as any tree is."""
    name = "waiting" if isinstance(moment.step, Waiting) else MODULES[moment.run.algorithm.id]
    view: View = import_module(f"{__name__}.{name}").VIEW
    return view
