"""The library's estimator for each of our models, and why it may not give our result."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from algorithms.core.dataset import Dataset
from algorithms.core.messages import Message, msg
from algorithms.core.parameters import Values
from algorithms.svm.algorithm import ALGORITHM as SVM
from visualiser.export.script.preparing import is_coded
from visualiser.export.script.writing import Code, call

TIES = msg(
    "When two splits are equally good, scikit-learn picks one at random, and Chalkstep picks the "
    "first. scikit-learn also rounds features to float32, which can move a row that lies on a "
    "threshold."
)
DRAWS = msg(
    "The library draws its own random rows and features, even with the same seed. So its trees "
    "are not Chalkstep's, and the results are only close."
)
FLOAT32 = msg(
    "xgboost works in float32 and Chalkstep in float64, so they can choose differently between "
    "splits that are about equally good, and move a row that lies on a threshold."
)
TOLERANCE = msg(
    "Both solvers stop once they are within tol of the best answer, but not at the same place. So "
    "a row at the edge of the margin can be a support vector for only one of them, and rows with "
    "nearly equal scores can swap places."
)
HARD_MARGIN = msg(
    "A very large C stands in for the hard margin. If no margin separates the classes, neither "
    "solver finds an answer."
)
SIGMOID = msg("With the sigmoid kernel, there can be several answers for a solver to settle on.")
UNSEEN = msg(
    "scikit-learn must be told of every category, so its smoothing also counts those that the "
    "training rows lack. Chalkstep's doesn't."
)
HARD_C = 1e10

_TREE_DEFAULTS = {
    "min_samples_split": 2,
    "min_samples_leaf": 1,
    "min_impurity_decrease": 0,
    "ccp_alpha": 0,
}


@dataclass(frozen=True)
class Estimator:
    name: str
    keywords: dict[str, Any]
    reasons: tuple[Message, ...] = ()
    # Values that go without saying.
    defaults: Values = field(default_factory=dict)

    def code(self, *without: str) -> Code:
        said = {
            name: value
            for name, value in self.keywords.items()
            if name not in without and (name, value) not in self.defaults.items()
        }
        return call(self.name, **said)


def _for_task(family: str, data: Dataset) -> str:
    return family + ("Classifier" if data.task == "classification" else "Regressor")


def _tree(values: Values, data: Dataset) -> Estimator:
    keywords = {**values, "random_state": 0}
    return Estimator(_for_task("DecisionTree", data), keywords, (TIES,), _TREE_DEFAULTS)


def full_tree(values: Values, data: Dataset) -> Estimator:
    """The one that pruning starts from."""
    rules = {name: own for name, own in values.items() if name not in ("cv", "ccp_alpha", "task")}
    return _tree(rules, data)


def _pruned(values: Values, data: Dataset) -> Estimator:
    keywords = {"tree": full_tree(values, data).code()}
    keywords |= {name: values[name] for name in ("cv", "ccp_alpha")}
    return Estimator("PrunedTree", keywords, (TIES,), {"ccp_alpha": None})


def _forest(values: Values, data: Dataset) -> Estimator:
    keywords = dict(values)
    if isinstance(count := values["max_features"], int):
        keywords["max_features"] = min(count, len(data.features))
    return Estimator(_for_task("RandomForest", data), keywords, (DRAWS,), _TREE_DEFAULTS)


def _adaboost(values: Values, data: Dataset) -> Estimator:
    keywords = dict(values)
    stump = call("DecisionTreeClassifier", max_depth=keywords.pop("max_depth"))
    keywords = {"estimator": stump, **keywords, "random_state": 0}
    return Estimator("AdaBoostClassifier", keywords, (TIES,))


def _boosting(values: Values, data: Dataset) -> Estimator:
    reason = TIES if values["subsample"] == 1 else DRAWS
    defaults = {"min_samples_leaf": 1, "subsample": 1}
    return Estimator(_for_task("GradientBoosting", data), dict(values), (reason,), defaults)


def _xgboost(values: Values, data: Dataset) -> Estimator:
    # The exact method needs a limit to the depth, and no tree is deeper than its rows are many.
    depth = values["max_depth"] or data.train_rows
    keywords = {**values, "max_depth": depth, "tree_method": "exact"}
    return Estimator(_for_task("XGB", data), keywords, (FLOAT32,))


def _svm(values: Values, data: Dataset) -> Estimator:
    kernel, is_hard = values["kernel"], math.isinf(values["C"])
    is_used = {
        "gamma": kernel != "linear",
        "degree": kernel == "poly",
        "coef0": kernel in ("poly", "sigmoid"),
        "epsilon": data.task == "regression",
    }
    keywords = {name: own for name, own in values.items() if is_used.get(name, True)}
    keywords["C"] = HARD_C if is_hard else values["C"]
    reasons = (TOLERANCE, *[HARD_MARGIN] * is_hard, *[SIGMOID] * (kernel == "sigmoid"))
    # Without a limit, the library would search for a hard margin for ever.
    unsaid = {"tol": 1e-3} | ({} if is_hard else {"max_iter": SVM.parameter("max_iter").default})
    return Estimator("SVR" if is_used["epsilon"] else "SVC", keywords, reasons, unsaid)


def _bayes(values: Values, data: Dataset) -> Estimator:
    variant = values["variant"]
    if variant == "gaussian":
        smoothing = {"var_smoothing": values["var_smoothing"]}
        return Estimator("GaussianNB", smoothing, defaults={"var_smoothing": 1e-9})
    if variant != "categorical":
        return Estimator(f"{variant.title()}NB", {"alpha": values["alpha"]})
    counts = [int(np.max(own)) + 1 if is_coded(own) else len(own) for own in data.categories]
    keywords = {"alpha": values["alpha"], "min_categories": counts}
    return Estimator("CategoricalNB", keywords, (UNSEEN,))


ESTIMATORS: dict[str, Callable[[Values, Dataset], Estimator]] = {
    "tree": _tree,
    "pruning": _pruned,
    "forest": _forest,
    "adaboost": _adaboost,
    "gradient-boosting": _boosting,
    "xgboost": _xgboost,
    "svm": _svm,
    "naive-bayes": _bayes,
}


def estimator(algorithm_id: str, values: Values, data: Dataset) -> Estimator:
    # The task is in the estimator's name.
    return ESTIMATORS[algorithm_id]({k: own for k, own in values.items() if k != "task"}, data)
