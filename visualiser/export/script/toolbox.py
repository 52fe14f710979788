"""What a script's code leans on: its imports, and a few definitions of its own."""

import ast
import sys
from collections.abc import Collection
from pathlib import Path

from algorithms.core.messages import msg
from visualiser.export.script.writing import comment, literal

_MODULES = {"base64": "", "sys": "", "zlib": "", "np": "numpy as ", "pd": "pandas as "}
_NAMES = {
    "scipy.cluster.hierarchy": "fcluster linkage",
    "scipy.spatial.distance": "cdist",
    "sklearn.base": "BaseEstimator clone is_classifier",
    "sklearn.cluster": "AgglomerativeClustering DBSCAN KMeans",
    "sklearn.compose": "make_column_transformer",
    "sklearn.datasets": "load_breast_cancer load_diabetes load_iris load_wine",
    "sklearn.decomposition": "PCA",
    "sklearn.ensemble": "AdaBoostClassifier GradientBoostingClassifier GradientBoostingRegressor "
    "RandomForestClassifier RandomForestRegressor",
    "sklearn.metrics": "average_precision_score confusion_matrix f1_score fbeta_score get_scorer "
    "make_scorer mean_squared_error precision_score recall_score roc_auc_score silhouette_score",
    "sklearn.metrics.pairwise": "cosine_similarity",
    "sklearn.model_selection": "GridSearchCV KFold StratifiedKFold cross_val_score "
    "train_test_split",
    "sklearn.naive_bayes": "BernoulliNB CategoricalNB GaussianNB MultinomialNB",
    "sklearn.pipeline": "Pipeline make_pipeline",
    "sklearn.preprocessing": "FunctionTransformer MinMaxScaler OneHotEncoder OrdinalEncoder "
    "StandardScaler",
    "sklearn.svm": "SVC SVR",
    "sklearn.tree": "DecisionTreeClassifier DecisionTreeRegressor export_text",
    "xgboost": "XGBClassifier XGBRegressor",
}
# What those libraries import in their turn, where it is installed.
_LIBRARIES = {
    *("numpy", "pandas", "scipy", "sklearn", "xgboost", "joblib", "threadpoolctl", "narwhals"),
    *("dateutil", "pytz", "tzdata", "six", "pyarrow", "polars", "rich", "psutil", "cloudpickle"),
}


def names_in(lines: list[str]) -> set[str]:
    return {own.id for own in ast.walk(ast.parse("\n".join(lines))) if isinstance(own, ast.Name)}


def imports(names: Collection[str], path: Path) -> list[str]:
    whole = {name: f"import {prefix}{name}" for name, prefix in _MODULES.items() if name in names}
    lines = [whole[name] for name in whole if not _MODULES[name]]
    if _hides_a_library(path):
        why = msg("A file in this folder has a library's name, so Python must look here last.")
        lines = ["import sys", "", *comment(why), "sys.path.append(sys.path.pop(0))", ""] + [
            line for line in lines if line != whole["sys"]
        ]
    lines += [""] * bool(lines[-1]) + [whole[name] for name in whole if _MODULES[name]]
    for module, offered in _NAMES.items():
        if used := [name for name in offered.split() if name in names]:
            line = f"from {module} import {', '.join(used)}"
            lines.append(line if len(line) <= 88 else f"from {module} import ({', '.join(used)})")
    return lines


def _hides_a_library(path: Path) -> bool:
    try:
        files = [path, *path.parent.glob("*.py")]
    except OSError:
        files = [path]
    stems = {file.stem.casefold() for file in files}
    return not stems.isdisjoint(_LIBRARIES | sys.stdlib_module_names)


def definitions(names: Collection[str]) -> list[list[str]]:
    """Those that the code uses."""
    made = {"PrunedTree": _pruned_tree, "encode_with_gaps": _encode_with_gaps, "compare": _compare}
    return [make() for name, make in made.items() if name in names]


def _compare() -> list[str]:
    same, differs = literal(str(msg("the same"))), literal(str(msg("DIFFERENT")))
    return [
        "def compare(name, theirs, ours, within=1e-9):",
        "    theirs, ours = np.asarray(theirs), np.asarray(ours)",
        "    same = theirs.shape == ours.shape",
        "    same = same and np.allclose(theirs, ours, atol=within, equal_nan=True)",
        f'    print(name + ":", {same} if same else {differs})',
        '    for who, value in (("library", theirs), ("Chalkstep", ours)):',
        '        start = f"    {who:<11}"',
        '        digits = {"float_kind": "{:.6g}".format}',
        "        print(start + np.array2string(value, prefix=start, formatter=digits))",
    ]


def _encode_with_gaps() -> list[str]:
    return [
        *comment(msg("scikit-learn's encoders take a gap for a category. Here it stays a gap.")),
        "def encode_with_gaps(column, categories, method):",
        "    new = np.column_stack([column == name for name in categories]).astype(float)",
        '    if method == "ordinal":',
        "        new = np.where(new.any(axis=1), new.argmax(axis=1), -1.0)[:, None]",
        "    new[column.isna()] = np.nan",
        '    return new[:, 1:] if method == "drop-first" else new',
    ]


def _pruned_tree() -> list[str]:
    return [
        *comment(msg("A tree that chooses its own α by cross-validation, unless it is given one.")),
        "class PrunedTree(BaseEstimator):",
        "    def __init__(self, tree, cv=5, ccp_alpha=None):",
        "        self.tree, self.cv, self.ccp_alpha = tree, cv, ccp_alpha",
        "",
        "    def __sklearn_tags__(self):",
        "        return self.tree.__sklearn_tags__()",
        "",
        "    def fit(self, X, y):",
        "        alpha = self.ccp_alpha",
        "        if alpha is None:",
        "            alphas = self.tree.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0)",
        '            most, scoring = len(y), "neg_mean_squared_error"',
        "            if is_classifier(self):",
        '                most, scoring = np.bincount(y).max(), "accuracy"',
        "            folds = min(self.cv, most) if most > 1 else KFold(2)",
        '            grid = {"ccp_alpha": alphas}',
        "            search = GridSearchCV(self.tree, grid, cv=folds, scoring=scoring)",
        '            alpha = search.fit(X, y).best_params_["ccp_alpha"]',
        "        self.tree_ = clone(self.tree).set_params(ccp_alpha=alpha).fit(X, y)",
        '        self.classes_ = getattr(self.tree_, "classes_", None)',
        "        return self",
        "",
        "    def predict(self, X):",
        "        return self.tree_.predict(X)",
        "",
        "    def predict_proba(self, X):",
        "        return self.tree_.predict_proba(X)",
    ]
