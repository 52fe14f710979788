"""On awkward data a result is right: by its definition, and whatever the units and the origin."""

import itertools
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import silhouette_score
from sklearn.naive_bayes import GaussianNB

from algorithms import catalogue
from algorithms.core.messages import InputError
from tests.algorithms.awkward import POINTS, Case, awkward_case
from tests.algorithms.reading import named


def exact(values):
    return np.vectorize(Fraction, [object])(np.asarray(values, dtype=float))


def centred(values):
    return (exact(values) - exact(values).mean(axis=0)).astype(float)


def kmeans(run):
    X, labels, centres = run.data.X, run.result.labels_, run.result.cluster_centers_
    apart = cdist(X, centres)
    assert_allclose(apart[np.arange(len(X)), labels], apart.min(axis=1), 1e-9)
    assert_allclose(run.result.inertia_, np.sum(apart.min(axis=1) ** 2), 1e-9)
    for label in set(labels) if str(run[-1].text).startswith("Done") else ():
        own = X[labels == label]
        assert np.all(abs(centres[label] - own.mean(axis=0)) <= 1e-14 * abs(own).max(axis=0))


def choose_k(run):
    X, labels = run.data.X, run.result.labels_
    assert len(set(labels)) == run.result.best_k_ <= len(np.unique(X, axis=0))
    if 1 < len(set(labels)) < len(X):
        expected = silhouette_score(cdist(X, X), labels, metric="precomputed")
        assert_allclose(np.nanmax(run.result.silhouettes_), expected, atol=1e-9)


def kmodes(run):
    categories = zip(run.data.categories, run.data.X.T.astype(int), strict=True)
    cells = np.column_stack([np.take(own, codes) for own, codes in categories])
    mismatches = (cells[:, None] != run.result.cluster_centroids_).sum(axis=2)
    assert run.result.cost_ == mismatches.min(axis=1).sum()


def dbscan(run):
    values = run.parameters
    apart = cdist(run.data.X, run.data.X, values["metric"].replace("manhattan", "cityblock"))
    # Right at the edge, rounding decides.
    if not np.isclose(apart, values["eps"], 1e-3).any():
        oracle = DBSCAN(values["eps"], min_samples=values["min_samples"], metric="precomputed")
        assert_array_equal(run.result.labels_, oracle.fit_predict(apart))


def agglomerative(run):
    X, linkage = run.data.X, run.parameters["linkage"]
    apart = cdist(X, X, run.parameters["metric"].replace("manhattan", "cityblock"))
    slack = 1e-6 * (run.parameters["metric"] in ("cosine", "correlation"))

    def height(a, b):
        if linkage not in ("centroid", "ward"):
            reduce = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
            return reduce(apart[np.ix_(a, b)])
        between = np.linalg.norm(
            (exact(X[a]).mean(axis=0) - exact(X[b]).mean(axis=0)).astype(float)
        )
        return between * (2 * len(a) * len(b) / len(a + b)) ** (0.5 * (linkage == "ward"))

    members = [[row] for row in range(len(X))]
    for first, second, found, _ in run.result.linkage_matrix_:
        a, b = members[int(first)], members[int(second)]
        assert_allclose(found, height(a, b), 1e-6, slack)
        members.append(a + b)


def pca(run):
    spreads = np.linalg.svd(centred(run.data.X), compute_uv=False)
    variances = spreads**2 / max(1, run.data.train_rows - 1)
    found = run.result.explained_variance_
    assert_allclose(found, variances[: len(found)], 1e-5, 1e-6 * variances[0])


def tree(run):
    """Each split is the first of the best, in exact arithmetic."""
    X, y = run.data.X, run.data.y
    if run.parameters["criterion"] == "entropy":
        return
    values = exact(y[:, None] if run.data.task == "regression" else y[:, None] == np.unique(y))

    def cost(rows, feature, threshold):
        sides = rows[X[rows, feature] <= threshold], rows[X[rows, feature] > threshold]
        if min(map(len, sides)) < run.parameters["min_samples_leaf"]:
            return np.inf
        return sum(((values[own] - values[own].mean(axis=0)) ** 2).sum() for own in sides)

    for _, step in named(run, "Divided")[:2] if X.shape[1] < 4 else ():
        rows = np.flatnonzero(step.search.holds[: len(X)])
        cuts = [(k, value) for k in range(X.shape[1]) for value in np.unique(X[rows, k])]
        costs = [cost(rows, *cut) for cut in cuts]
        whole = ((values[rows] - values[rows].mean(axis=0)) ** 2).sum()
        first = next(k for k, own in enumerate(costs) if own <= min(costs) + whole / 10**12)
        feature, value = cuts[first]
        assert step.cut.feature == feature
        assert step.cut.left.size == np.count_nonzero(X[rows, feature] <= value)


def svm(run):
    """The decision function is its definition, and a settled one meets the KKT conditions."""
    if run.parameters["kernel"] != "rbf" or run.data.class_count != 2:
        return
    X, state, signs = run.data.X, run[-1].state, 2 * run.data.y - 1
    kernel = np.exp(-state.problem.kernel.gamma * cdist(X, X, "sqeuclidean"))
    decisions = kernel @ state.weights + state.bias
    slack = 1e-9 * (1 + abs(state.weights).sum())
    assert_allclose(run.result.decision_function(X), decisions, 0, slack)
    if str(run[-1].text).startswith("Done"):
        slack += run.parameters["tol"]
        assert np.all((signs * decisions)[abs(state.weights) < run.parameters["C"]] >= 1 - slack)
        assert np.all((signs * decisions)[state.weights != 0] <= 1 + slack)


def naive_bayes(run):
    X = run.data.X
    if run.parameters["variant"] == "gaussian" and np.ptp(X, axis=0).any():
        moved = X - np.median(X, axis=0)
        oracle = GaussianNB(var_smoothing=run.parameters["var_smoothing"]).fit(moved, run.data.y)
        assert_allclose(run.result.predict_proba(X), oracle.predict_proba(moved), atol=5e-3)


def scaling(run):
    X, method = run.data.X, run.parameters["method"]
    if method == "log":
        expected = np.log(X)
    else:
        moved = centred(X) if method == "standard" else X - X.min(axis=0)
        unit = moved.std(axis=0) if method == "standard" else moved.max(axis=0)
        expected = moved / np.where(unit > 0, unit, 1)
    assert_allclose(run.result.transform(X), expected, atol=2e-3)


DEFINITIONS = {
    own.__name__.replace("_", "-"): own
    for own in (
        kmeans,
        choose_k,
        kmodes,
        dbscan,
        agglomerative,
        pca,
        tree,
        svm,
        naive_bayes,
        scaling,
    )
}


def meets_its_definition(run):
    DEFINITIONS[run.algorithm.id](run)


@pytest.mark.parametrize("algorithm_id", DEFINITIONS)
def test_a_result_meets_its_definition(algorithm_id):
    ran = 0
    for kind, seed in itertools.product(POINTS, range(4)):
        try:
            run = awkward_case(algorithm_id, kind, seed).run()
        except InputError:
            continue
        meets_its_definition(run)
        ran += 1
    assert ran > len(POINTS)


@pytest.mark.parametrize("outlier", [999_999_999, 1e12])
@pytest.mark.parametrize(
    ("algorithm_id", "options"),
    [("svm", {"kernel": "rbf", "gamma": 1}), ("agglomerative", {"linkage": "ward"})],
)
def test_one_wild_value_does_not_blur_the_other_rows(algorithm_id, options, outlier):
    X = np.random.default_rng(0).normal(size=(12, 2))
    X[0] = outlier
    meets_its_definition(Case(algorithm_id, X, np.arange(12) % 2, options).run())


def test_a_large_offset_in_the_target_does_not_break_a_tie():
    for seed in range(10):
        random = np.random.default_rng(seed)
        X, y = random.normal(size=(9, 1)) * [1, -1], random.normal(size=9) + 1e9
        meets_its_definition(Case("tree", X, y, {}).run())


# With these, neither a common unit nor a common origin has a say in the result.
UNITLESS = {
    "svm": {"kernel": "rbf"},
    "forest": {"n_estimators": 3},
    "adaboost": {"n_estimators": 4},
    "gradient-boosting": {"n_estimators": 3},
    "xgboost": {"n_estimators": 3, "min_child_weight": 0},
    "dimensionality": {"max_dimensions": 4, "useless_columns": 2},
    "grid-search": {"param_grid": {"max_depth": [1, 2]}},
    "dbscan": {"min_samples": 3},
    "recommender": {"liked": [0]},
}
OUTCOMES = ("labels_", "explained_variance_ratio_", "mean_test_scores_", "test_scores_", "scores_")
CHANGES = {"tiny": (2.0**-40, 0), "huge": (2.0**40, 0), "offset": (1, 2.0**30)}


def outcome(case):
    run = case.run()
    found = [getattr(run.result, name) for name in OUTCOMES if hasattr(run.result, name)]
    for method in ("predict", "predict_proba", "decision_function"):
        found += [getattr(run.result, method)(case.X)] if hasattr(run.result, method) else []
    return np.concatenate(found or [run.result.transform(case.X)], axis=None).astype(float)


def assert_is_unchanged(algorithm_id, change, seed):
    random, (unit, origin) = np.random.default_rng(seed), CHANGES[change]
    # On this grid, each change is exact.
    X, y = (random.normal(size=(24, 3)) * 2**20).round() / 2**20, np.arange(24) % 2
    case = Case(algorithm_id, X, y, UNITLESS.get(algorithm_id, {}))
    changed = replace(case, X=X * unit + origin)
    if algorithm_id == "dbscan":
        case, changed = (
            replace(own, options={**own.options, "eps": eps})
            for own, eps in ((case, 1), (changed, unit))
        )
    assert_allclose(outcome(changed), outcome(case), atol=5e-3 if algorithm_id == "svm" else 1e-5)


@pytest.mark.parametrize(
    ("algorithm_id", "change"),
    [
        pair
        for pair in itertools.product(catalogue.MODULES, CHANGES)
        # Numbers pass through an encoding as they are, and a cosine is measured from the origin.
        if pair[0] != "encoding" and pair != ("recommender", "offset")
    ],
)
def test_the_units_and_the_origin_change_nothing(algorithm_id, change):
    for seed in range(2):
        assert_is_unchanged(algorithm_id, change, seed)
