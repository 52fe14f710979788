"""`metrics` against scikit-learn's metrics, on scores from scikit-learn's own models."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from algorithms import Run, catalogue, trace
from algorithms.core.scores import scores
from algorithms.validation.wrapping import MODEL
from tests.algorithms.sources import quick, start_example

METRICS = catalogue.find("metrics")


def overlapping(classes=2, rows=120):
    random = np.random.default_rng(1)
    y = random.integers(classes, size=rows)
    return random.normal(size=(rows, 2)) + y[:, None], y


def split(run):
    return np.split(run.data.source_rows, [run.data.train_rows])


def assert_agrees(result, truth, called, beta):
    counts = metrics.confusion_matrix(truth, called, labels=[False, True])
    np.testing.assert_array_equal(result.confusion_matrix_, counts)
    expected = metrics.precision_recall_fscore_support(
        truth, called, beta=beta, labels=[True], average="macro", zero_division=0
    )
    assert (result.precision_, result.recall_, result.fbeta_) == pytest.approx(expected[:3])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("threshold", "beta"), [(0, 1), (0.2, 0), (0.5, 2), (0.8, 0.5), (1, 10)])
def test_every_score_is_scikit_learns_for_the_last_class_of_the_test_rows(classes, threshold, beta):
    X, y = overlapping(classes)
    run = trace("metrics", X, y, model="naive-bayes", threshold=threshold, beta=beta, test_size=0.4)
    train, test = split(run)
    chances = GaussianNB().fit(X[train], y[train]).predict_proba(X[test])[:, -1]
    truth, result = y[test] == classes - 1, run.result
    assert_agrees(result, truth, chances >= threshold, beta)
    assert result.average_precision_ == pytest.approx(
        metrics.average_precision_score(truth, chances)
    )
    assert result.roc_auc_ == pytest.approx(metrics.roc_auc_score(truth, chances))
    curve = metrics.precision_recall_curve(truth, chances)
    for ours, theirs in zip(result.precision_recall_curve(), curve, strict=True):
        np.testing.assert_allclose(ours, theirs)
    assert scores(run[-1].state)["test"]["f1"] == result.f1_


@pytest.mark.parametrize("model", MODEL.options)
def test_at_one_half_any_model_is_called_as_it_predicts(model):
    X, y = overlapping(rows=60)
    alone = trace(model, X, y, test_size=0.4)
    run, test = (
        trace("metrics", X, y, model=model, threshold=0.500001, test_size=0.4),
        split(alone)[1],
    )
    assert_agrees(run.result, y[test] == 1, alone.result.predict(X[test]) == 1, 2)
    assert isinstance(run[1].inside, Run) and len(run[1].inside) == len(alone)


def test_an_svm_ranks_the_rows_by_its_decision_function():
    X, y = overlapping()
    settings = {"kernel": "linear", "C": 1, "tol": 1e-6}
    run = trace("metrics", X, y, model="svm", model_parameters=settings)
    values = SVC(**settings).fit(X, y).decision_function(X)
    assert run.result.roc_auc_ == pytest.approx(metrics.roc_auc_score(y, values), abs=1e-3)


@quick
@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), max_size=12), st.integers(0, 4))
def test_finer_steps_count_each_row_and_try_each_score_ties_included(rows, quarters):
    X, y = np.array([(0, 0), (3, 1), *rows]).T
    run = trace("metrics", X[:, None], y, threshold=quarters / 4)
    # A tree this deep gives each value of x a leaf, whose chance is its share of positives.
    chances = np.array([y[x == X].mean() for x in X])
    assert_agrees(run.result, y == 1, chances >= quarters / 4, 2)

    def cells(rows, threshold):
        kinds = 2 * y[:rows] + (chances[:rows] >= threshold)
        return np.bincount(kinds, minlength=4).tolist()

    def shown(steps):
        return [list(vars(step.state.counts).values()) for step in steps]

    assert shown(run[4].inside) == [cells(k + 1, quarters / 4) for k in range(len(y))]
    assert shown(run[-2].inside) == [cells(len(y), at) for at in np.unique(chances)[::-1]]


def test_the_test_rows_classes_have_no_say_in_any_score():
    X, y = overlapping()
    run = trace("metrics", X, y, test_size=0.4)
    y[split(run)[1]] ^= 1
    flipped = trace("metrics", X, y, test_size=0.4)
    np.testing.assert_array_equal(flipped[-1].state.ranking.scores, run[-1].state.ranking.scores)
    np.testing.assert_array_equal(
        flipped.result.confusion_matrix_, run.result.confusion_matrix_[::-1]
    )


def test_accuracy_flatters_a_model_that_finds_no_positive():
    run = start_example(METRICS, METRICS.examples[-1]).finish()
    assert scores(run[-1].state)["test"]["accuracy"] > 0.9
    assert run.result.precision_ == run.result.recall_ == 0
    assert "By convention, it counts as 0" in str(run[6].text)


def test_the_second_example_trades_precision_for_every_positive():
    usual, eager = (start_example(METRICS, own).result for own in METRICS.examples[:2])
    assert usual.recall_ < 0.5 and eager.recall_ == 1
    assert eager.precision_ < usual.precision_


def test_only_a_change_to_the_model_trains_it_again():
    run = trace("metrics", *overlapping())

    def model(**given):
        return Run(METRICS, run.data, METRICS.settle(run.data, given)).finish()[1].inside

    assert model(threshold=0.1, beta=1) is run[1].inside
    assert len(model(model_parameters={"max_depth": 1})) < len(run[1].inside)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"threshold": 1.5}, "from 0 to 1"),
        ({"beta": -1}, "beta can't be -1"),
        ({"task": "regression"}, "are for classes"),
        ({"model": "kmeans"}, "Choose from: tree"),
        ({"model": "metrics"}, "model can't be metrics"),
        ({"model_parameters": {"depth": 2}}, 'Did you mean "max_depth"'),
        ({"model_parameters": {"max_depth": 0}}, "max_depth can't be 0"),
        ({"model_parameters": {"max_depth": {}}}, "Give names and values"),
        ({"model_parameters": {"task": "regression"}}, "Set task by itself"),
        ({"model_parameters": [1]}, "Give names and values"),
    ],
)
def test_bad_input_is_refused_with_its_remedy(given, said):
    with pytest.raises(ValueError, match=said):
        trace("metrics", *overlapping(), **given)
