"""What `trace` takes, and what it refuses."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from algorithms import catalogue, trace
from algorithms.core.nested import Nested
from algorithms.core.parameters import Query, Real, Switch
from tests.algorithms.sources import FEW_FOLDS, scattered

X, y, AMOUNTS = scattered(0, rows=9, features=2)
each_algorithm = pytest.mark.parametrize("algorithm", catalogue.MODULES)


def spoilt(array, place, value):
    array = array.astype(type(value) if isinstance(value, float) else object)
    array[place] = value
    return array


@each_algorithm
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (spoilt(X, (4, 1), np.nan), y, 'Row 4, column "feature_1" is NaN'),
        (spoilt(X, (4, 1), None), y, 'Row 4, column "feature_1" is NaN'),
        (spoilt(X, (2, 0), -np.inf), y, 'Row 2, column "feature_0" is infinity'),
        (spoilt(X, (2, 0), 1e200), y, "Row 2.*too large"),
        (spoilt(X, (2, 0), 10**400), y, "Row 2.*too large"),
        (spoilt(X, (3, 0), "12,5O"), y, 'Row 3.*"12,5O" is not a number'),
        (X + 1j, y, "is not a number"),
        (X, spoilt(y, 5, np.nan), 'Row 5, column "y" is NaN'),
        (X[:0], y[:0], "no rows"),
        ([], [], "no rows"),
        (X[:, :0], y, "no columns"),
        (X, y[:8], "X has 9 rows, but y has 8"),
        (X, X, "y must be one column"),
        ([[1, 2], [3]], [0, 1], "differ in length"),
        (X[None], y, "must be a table"),
        (None, y, "must be a table"),
        (pd.DataFrame(X, columns=["a", "a"]), y, "same name"),
        (pd.DataFrame({"a": list("pqrpqrpqr")}), y, '"a" holds text.*encod'),
    ],
)
def test_bad_data_is_refused_by_its_cause(algorithm, X, y, cause):
    takes = catalogue.find(algorithm).takes({})
    if "holds text" in cause and (takes.categories or takes.text):
        pytest.skip("it takes text as it is")
    if '"feature_1" is NaN' in cause and takes.gaps:
        pytest.skip("it takes missing values")
    with pytest.raises(ValueError, match=cause):
        trace(algorithm, X, y)


@pytest.mark.parametrize(
    ("algorithm", "options", "cause"),
    [
        ("kmean", {}, 'no algorithm "kmean". Did you mean "kmeans"'),
        ("kmeans", {"n_cluster": 2}, 'no parameter "n_cluster". Did you mean "n_clusters"'),
        ("kmeans", {"testsize": 0.2}, 'Did you mean "test_size"'),
        ("kmeans", {"n_clusters": 12}, "n_clusters is 12, but the data has only 9 rows"),
        ("kmeans", {"n_clusters": 2.5}, "whole number"),
        ("kmeans", {"init": "kmeans++"}, r'Did you mean "k-means\+\+"'),
        ("kmeans", {"init": [[0, 0]]}, "n_clusters is 3"),
        ("kmeans", {"init": [[0, np.nan]] * 3}, "finite points"),
        ("kmeans", {"features": ["feature1"]}, 'Did you mean "feature_1"'),
        ("kmeans", {"features": ["feature_1"] * 2}, "chosen twice"),
        ("kmeans", {"features": 3}, "features.*names"),
        ("kmeans", {"scale": "standart"}, 'Did you mean "standard"'),
        ("kmeans", {"encode": "one-hot"}, 'Did you mean "onehot"'),
        ("kmeans", {"pca": 3}, "3 components from 2 features"),
        ("kmeans", {"pca": True}, "whole number"),
        ("kmeans", {"test_size": 1}, "from 0 to below 1"),
        ("kmeans", {"test_size": 0.95}, "leaves none of the 9 rows"),
        ("kmeans", {"sample": 0}, "sample is 0"),
        ("kmeans", {"seed": -1}, "seed is −1"),
        ("dbscan", {"eps": 0}, "eps can't be 0.*above 0"),
        ("agglomerative", {"n_clusters": 10}, "only 9 rows"),
        ("agglomerative", {"n_clusters": None}, "n_clusters or distance_threshold"),
        ("agglomerative", {"linkage": "ward", "metric": "cosine"}, "ward.*euclidean.*not cosine"),
        ("agglomerative", {"linkage": "centroid", "metric": "manhattan"}, "needs the euclidean"),
        ("tree", {"criterion": "squared_error"}, "doesn't suit a classification"),
        ("tree", {"task": "regresion"}, 'Did you mean "regression"'),
        ("tree", {"min_samples_split": 1}, "2 or more"),
        ("gradient-boosting", {"subsample": 1.1}, "above 0, up to 1"),
        ("svm", {"gamma": "scaled"}, "can also be: scale, auto"),
        ("svm", {"C": np.inf, "task": "regression"}, "hard margin"),
        ("svm", {"kernel": "poly", "degree": 20, "gamma": 1e9}, "too large"),
    ],
)
def test_a_bad_option_is_refused_by_its_cause(algorithm, options, cause):
    with pytest.raises(ValueError, match=cause):
        trace(algorithm, X, y, **options)


@each_algorithm
@pytest.mark.parametrize("value", [np.nan, -np.inf, 10**400, True, "word", [1, 2], np.ones(2), {}])
def test_nonsense_in_any_parameter_is_refused_by_the_parameters_name(algorithm, value):
    for parameter in catalogue.find(algorithm).parameters:
        if isinstance(parameter, Query) and isinstance(value, str | list | np.ndarray):
            continue  # text and rows are what a query is
        if parameter.name == "liked" and isinstance(value, list | np.ndarray):
            continue  # row numbers
        if isinstance(parameter, Switch) and value is True:
            continue
        if isinstance(parameter, Nested) and isinstance(value, dict):
            continue  # no settings, or an empty grid, which has a message of its own
        with pytest.raises(ValueError, match=f"^{parameter.name} can't be"):
            trace(algorithm, X, y, **{parameter.name: value})


@each_algorithm
def test_only_the_kernels_offset_may_be_negative(algorithm):
    for parameter in catalogue.find(algorithm).parameters:
        if isinstance(parameter, Real) and parameter.name != "coef0":
            with pytest.raises(ValueError, match=f"^{parameter.name} can't be -1. Give"):
                trace(algorithm, X, y, **{parameter.name: -1})


@pytest.mark.parametrize("algorithm", ["dbscan", "agglomerative"])
@pytest.mark.parametrize(("metric", "value"), [("correlation", 0.1), ("cosine", 0.0)])
def test_a_row_with_no_direction_is_named(algorithm, metric, value):
    with pytest.raises(ValueError, match=r"^Row 6 "):
        trace(algorithm, spoilt(X, 6, value), metric=metric, test_size=0.1)


@pytest.mark.parametrize("algorithm", ["tree", "gradient-boosting", "svm"])
class TestSupervised:
    def test_a_target_is_needed(self, algorithm):
        with pytest.raises(ValueError, match="Name the target"):
            trace(algorithm, X)

    def test_the_target_must_suit_the_task(self, algorithm):
        with pytest.raises(ValueError, match="holds text"):
            trace(algorithm, X, list("pqrpqrpqr"), task="regression")
        with pytest.raises(ValueError, match="fractional"):
            trace(algorithm, X, AMOUNTS, task="classification")

    def test_rows_to_predict_are_checked(self, algorithm):
        result = trace(algorithm, X, y).result
        with pytest.raises(ValueError, match="needs 2 number columns"):
            result.predict(X[:, :1])
        with pytest.raises(ValueError, match="NaN"):
            result.predict([[0, np.nan]])

    def test_a_frames_columns_are_matched_by_name(self, algorithm):
        table = pd.DataFrame(X, columns=["a", "b"])
        result = trace(algorithm, table, y).result
        assert result.predict(table[["b", "a"]]).tolist() == result.predict(X).tolist()

    @pytest.mark.parametrize("classes", [[False, True], ["no", "yes"], [-7, 30]])
    def test_classes_come_back_as_they_were_given(self, algorithm, classes):
        labels = [classes[1], classes[1], classes[0], classes[0]]
        result = trace(algorithm, [0, 1, 8, 9], labels).result
        assert repr(result.classes_.tolist()) == repr(classes)
        assert result.predict([0, 1, 8, 9]).tolist() == labels

    def test_a_regression_has_no_classes_and_no_probabilities(self, algorithm):
        result = trace(algorithm, X, AMOUNTS).result
        assert not hasattr(result, "classes_")
        assert not hasattr(result, "predict_proba")


def test_one_class_is_a_leaf_for_the_tree_and_a_refusal_for_the_others():
    assert trace("tree", X, ["a"] * 9).result.predict(X[:1]).tolist() == ["a"]
    for algorithm in ("gradient-boosting", "svm"):
        with pytest.raises(ValueError, match="one class only"):
            trace(algorithm, X, ["a"] * 9)


@each_algorithm
@pytest.mark.parametrize("rows", [1, 6])
def test_one_row_or_identical_rows_give_a_result(algorithm, rows):
    options = {"n_clusters": 1} if algorithm in ("kmeans", "kmodes", "agglomerative") else {}
    if catalogue.find(algorithm).takes({}).task == "classification":
        with pytest.raises(ValueError, match="one class only"):
            trace(algorithm, [[0.1, 7]] * rows, [2] * rows)
        return
    if algorithm in FEW_FOLDS and rows == 1:
        with pytest.raises(ValueError, match="only 1 training row"):
            trace(algorithm, [[0.1, 7]], [2.5])
        return
    options |= FEW_FOLDS.get(algorithm, {})
    run = trace(algorithm, [[0.1, 7]] * rows, [2.5] * rows, **options)
    assert str(run[-1].text).startswith("Stopped at K = 1" if algorithm == "choose-k" else "Done")
    if run.algorithm.supervised:
        assert run.result.predict([[3, 3]]) == pytest.approx([2.5])
    elif algorithm == "recommender":
        assert run.result.similarities_ == pytest.approx([1] * rows)
    elif hasattr(run.result, "transform"):
        expected = [0.1, 7] if algorithm == "encoding" else 0
        assert np.allclose(run.result.transform([[0.1, 7]]), expected)
    else:
        assert len(set(run.result.labels_)) == 1


def test_one_feature_may_be_named_without_a_list():
    assert trace("kmeans", X, features="feature_1").data.features == ("feature_1",)


def test_the_package_needs_only_numpy_and_scipy():
    script = (
        "import sys, algorithms; from algorithms import catalogue\n"
        "for name in catalogue.MODULES: algorithms.trace(name, range(20), [0, 1] * 10)\n"
        "print(*{name.split('.')[0] for name in sys.modules})"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"pandas", "sklearn", "PySide6", "visualiser"} & set(ran.stdout.split())


@pytest.mark.parametrize("columns", [[0, 1, 2], [2, 1, 0], [0, 1]])
def test_an_arrays_features_come_in_the_order_asked_for(columns):
    points = np.arange(12.0).reshape(4, 3)
    run = trace("kmeans", points, features=[f"feature_{column}" for column in columns])
    np.testing.assert_array_equal(run.data.X, points[:, columns])


def test_a_notebook_shows_a_step_as_its_caption():
    run = trace("kmeans", [[0], [1], [9]], n_clusters=2)
    assert repr(run[2]) == f"<Assignment 1: {run[2].text}>"
    assert repr(run[2].text) == f"<{run[2].text}>"


@pytest.mark.parametrize(("y", "score"), [(list("aaab"), 1), ([0.5, 1.5, 10.5, 11.5], 1 - 1 / 101)])
def test_a_model_scores_itself_as_in_scikit_learn(y, score):
    X = [[0], [1], [2], [3]]
    assert trace("tree", X, y, max_depth=1).result.score(X, y) == pytest.approx(score)
