"""What a notebook would compute for each later topic. Each gives a model, or points to draw."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import cluster, decomposition, ensemble, metrics, model_selection, preprocessing
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import resample


def _choose_k(X: Any, y: None, max_clusters: int, **others: Any) -> Any:
    models = [cluster.KMeans(k, **others).fit(X) for k in range(1, max_clusters + 1)]
    return max(models[1:], key=lambda model: metrics.silhouette_score(X, model.labels_))


def _pruning(X: Any, y: Any, cv: int, **others: Any) -> Any:
    tree = DecisionTreeClassifier(**others)
    alphas = np.unique(tree.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0))
    return model_selection.GridSearchCV(tree, {"ccp_alpha": alphas}, cv=cv).fit(X, y)


def _adaboost(X: Any, y: Any, max_depth: int, **others: Any) -> Any:
    stump = DecisionTreeClassifier(max_depth=max_depth)
    return ensemble.AdaBoostClassifier(stump, **others).fit(X, y)


def _xgboost(X: Any, y: Any, **parameters: Any) -> Any:
    from xgboost import XGBClassifier

    return XGBClassifier(tree_method="exact", **parameters).fit(X, y)


def _scaling(X: Any, y: None, method: str) -> Any:
    return preprocessing.scale(X) if method == "standard" else preprocessing.minmax_scale(X)


def _encoding(X: Any, y: None, method: str) -> Any:
    """Only the head of an encoded table is worth drawing."""
    drop = "first" if method == "drop-first" else None
    return preprocessing.OneHotEncoder(drop=drop, sparse_output=False).fit_transform(X)[:20]


def _resampling(X: Any, y: Any, ratio: float, max_depth: int, random_state: int) -> Any:
    common, rare = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
    count = round(len(rare) / ratio)
    kept = [*resample(common, replace=False, n_samples=count, random_state=random_state), *rare]
    return DecisionTreeClassifier(max_depth=max_depth).fit(X[kept], y[kept])


def _metrics(X: Any, y: Any, model_parameters: dict[str, Any], random_state: int) -> Any:
    model = DecisionTreeClassifier(random_state=random_state, **model_parameters).fit(X, y)
    scores = model.predict_proba(X)[:, 1]
    metrics.confusion_matrix(y, scores >= 0.5)
    metrics.precision_recall_curve(y, scores)
    return model


def _cross_validation(X: Any, y: Any, model_parameters: Any, cv: int, **shuffling: Any) -> Any:
    model = DecisionTreeClassifier(**model_parameters)
    model_selection.cross_val_score(
        model, X, y, cv=model_selection.StratifiedKFold(cv, **shuffling)
    )
    return model.fit(X, y)


def _grid_search(X: Any, y: Any, param_grid: Any, cv: int, **shuffling: Any) -> Any:
    folds = model_selection.StratifiedKFold(cv, **shuffling)
    return model_selection.GridSearchCV(DecisionTreeClassifier(), param_grid, cv=folds).fit(X, y)


REFITS: dict[str, Callable[..., Any]] = {
    "choose-k": _choose_k,
    "pca": lambda X, y, **own: decomposition.PCA(**own).fit_transform(X),
    "pruning": _pruning,
    "forest": lambda X, y, **own: ensemble.RandomForestClassifier(oob_score=True, **own).fit(X, y),
    "adaboost": _adaboost,
    "xgboost": _xgboost,
    "naive-bayes": lambda X, y, **own: GaussianNB(**own).fit(X, y),
    "scaling": _scaling,
    "encoding": _encoding,
    "resampling": _resampling,
    "metrics": _metrics,
    "cross-validation": _cross_validation,
    "grid-search": _grid_search,
}
