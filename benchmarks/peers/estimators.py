"""scikit-learn's counterpart of each algorithm. Only the module that is needed is imported."""

from importlib import import_module
from typing import Any

ESTIMATORS = {
    "kmeans": ("cluster", "KMeans", "KMeans"),
    "dbscan": ("cluster", "DBSCAN", "DBSCAN"),
    "agglomerative": ("cluster", "AgglomerativeClustering", "AgglomerativeClustering"),
    "tree": ("tree", "DecisionTreeClassifier", "DecisionTreeRegressor"),
    "gradient-boosting": ("ensemble", "GradientBoostingClassifier", "GradientBoostingRegressor"),
    "svm": ("svm", "SVC", "SVR"),
}


def estimator_of(algorithm: str, is_regression: bool = False) -> Any:
    module, *names = ESTIMATORS[algorithm]
    return getattr(import_module(f"sklearn.{module}"), names[is_regression])
