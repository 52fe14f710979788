import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, SVR

from algorithms import trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, quick, real, scattered, standardised

TIGHT = 1e-8
SETTINGS = [
    {"kernel": "linear", "C": 0.02},
    {"kernel": "linear", "C": 5},
    {"kernel": "poly", "C": 1},
    {"kernel": "poly", "C": 0.5, "degree": 2, "coef0": 1, "gamma": "auto"},
    {"kernel": "poly", "C": 2, "degree": 1, "coef0": -1, "gamma": 0.3},
    {"kernel": "rbf", "C": 1},
    {"kernel": "rbf", "C": 100, "gamma": 2},
    {"kernel": "rbf", "C": 0.1, "gamma": "auto"},
    {"kernel": "sigmoid", "C": 1, "gamma": 0.02},
    {"kernel": "sigmoid", "C": 3, "gamma": 0.05, "coef0": -1},
]


def assert_classifies_alike(X, y, **settings):
    ours = trace("svm", X, y, tol=TIGHT, **settings).result
    theirs = SVC(tol=TIGHT, **settings | {"C": min(settings["C"], 1e10)}).fit(X, y)
    new = np.vstack([X, X * 0.9 + 0.05])
    np.testing.assert_allclose(ours.decision_function(new), theirs.decision_function(new), 0, 1e-4)
    np.testing.assert_array_equal(ours.predict(new), theirs.predict(new))
    np.testing.assert_array_equal(ours.classes_, theirs.classes_)
    return ours, theirs


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("classes", [2, 4])
def test_classification_is_scikit_learns(classes, settings):
    X, y, _ = scattered(classes, 50, 3, classes)
    ours, theirs = assert_classifies_alike(standardised(X) + 0.2, y, **settings)
    np.testing.assert_array_equal(ours.support_, theirs.support_)
    np.testing.assert_array_equal(ours.n_support_, theirs.n_support_)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("epsilon", [0, 0.3, 50])
def test_regression_is_scikit_learns(epsilon, settings):
    X, _, y = scattered(1, 25)
    X, settings = standardised(X), {"tol": TIGHT, "epsilon": epsilon, **settings}
    ours, theirs = trace("svm", X, y, **settings).result, SVR(**settings).fit(X, y)
    np.testing.assert_allclose(ours.predict(X * 0.9), theirs.predict(X * 0.9), 0, 1e-4)
    np.testing.assert_array_equal(ours.support_, theirs.support_)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "penguins"])
def test_real_classes_are_parted_as_by_scikit_learn(name, kernel):
    X, y = real(name)
    assert_classifies_alike(standardised(X), y, kernel=kernel, C=0.2)


@pytest.mark.parametrize("name", ["diabetes", "tips"])
def test_real_amounts_are_fitted_as_by_scikit_learn(name):
    X, y = real(name)
    X, settings = standardised(X), {"kernel": "rbf", "C": 1, "tol": TIGHT}
    ours, theirs = trace("svm", X, y, **settings).result, SVR(**settings).fit(X, y)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), 0, 1e-4)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_hard_margin_is_scikit_learns_with_an_enormous_c(classes, kernel):
    X, y, _ = scattered(0, 45, 3, classes)
    X = standardised(X + 8 * np.eye(3)[y])
    ours, theirs = assert_classifies_alike(X, y, kernel=kernel, C=math.inf)
    np.testing.assert_array_equal(ours.support_, theirs.support_)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
        ([1, 1, 2], [0, 1, 1]),
        ([3, 3], [0, 1]),
        ([1, 2, 3, 4, 9], [0, 1, 0, 1, 2]),
        scattered(0, 60, 2, 2)[:2],
    ],
)
def test_a_hard_margin_between_mixed_classes_is_given_up(X, y):
    assert "no usable margin" in str(trace("svm", X, y, C="inf", task="classification")[-1].text)


@pytest.mark.parametrize("classes", [2, 3])
def test_reaching_max_iter_is_called_not_converged(classes):
    run = trace("svm", *scattered(0, classes=classes)[:2], max_iter=2)
    assert "not converged" in str(run[-1].text)


def test_the_published_iris_machine_is_reproduced():
    run = trace("svm", *real("iris"), test_size=0.3, scale="standard", pca=2, kernel="poly", C=100)
    data = run.data
    wrong = run.result.predict(data.points[105:]) != data.classes[data.targets[105:]]
    assert sorted(data.source_rows[105:][wrong]) == [76, 121, 127]
    assert run.result.n_support_.tolist() == [2, 12, 10]


@pytest.mark.parametrize(("C", "supports"), [(100, [2, 3]), (0.05, [0, 1, 2, 3, 4, 5])])
def test_support_vectors_need_not_lie_on_the_margin(C, supports):
    run = trace("svm", [-3, -2, -1, 1, 2, 3], [0, 0, 0, 1, 1, 1], C=C)
    assert run.result.support_.tolist() == supports


def test_a_pair_of_equal_points_goes_to_the_edge_of_its_box_with_no_made_up_peak():
    update = trace("svm", [0, 0, 3, -3], [1, 0, 1, 0], C=2)[1]
    _, partner, moved, _ = update.inside
    assert update.state.weights.tolist() == [2, -2, 0, 0]
    assert "no distance" in str(partner.text)
    assert "no peak" in str(moved.text)
    assert result_of(moved.formula) == 2


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_large_offset_changes_nothing(kernel):
    X, y, _ = scattered(0, 40, 2, 2)
    near, far = (
        trace("svm", Z, y, kernel=kernel, gamma=0.5, tol=TIGHT).result.decision_function(Z)
        for Z in (X, X + 1e8)
    )
    np.testing.assert_allclose(near, far, atol=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_the_field_on_a_grid_is_scikit_learns_decision_function(kernel):
    X, y, _ = scattered(0, 20, 4, 2)
    settings = {"kernel": kernel, "gamma": 0.03, "coef0": 0.2, "tol": TIGHT}
    state, xs, ys = trace("svm", X, y, **settings)[-1].state, np.arange(5.0), np.arange(-2.0, 2)
    grid = [[up, X[0, 1], across, X[0, 3]] for up in ys for across in xs]
    field = state.problem.kernel.weighted_sum_on_grid(X, state.weights, X[0], (2, 0), xs, ys)
    expected = SVC(**settings).fit(X, y).decision_function(grid)
    np.testing.assert_allclose(field.ravel() + state.bias, expected, 0, 1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_bias_shown_is_scikit_learns_intercept(kernel):
    X, y, _ = scattered(0, 30, 2, 2)
    run = trace("svm", X + 5, y, kernel=kernel, tol=TIGHT)
    intercept = SVC(kernel=kernel, tol=TIGHT).fit(X + 5, y).intercept_[0]
    assert mentions(run[-2].inside[-1].text, intercept)
    assert mentions(run.algorithm.inspector.ask(run[-1].state, X[0])[-1], intercept)


@quick
@given(awkward_points(min_rows=2), st.sampled_from([0.01, 1, 30]), st.integers(0, 99))
def test_the_dual_only_rises_and_ends_at_a_legal_optimum(X, C, seed):
    y = np.random.default_rng(seed).permutation(np.arange(len(X)) % 2)
    run = trace("svm", X, y, C=C, kernel="rbf", task="classification")
    duals = [step.state.reading.dual for step in run]
    assert np.all(np.diff(duals) >= -1e-9)
    alpha = run[-1].state.weights * (2 * y - 1)
    margins = run.result.decision_function(X) * (2 * y - 1)
    assert alpha.min() >= 0 and alpha.max() <= C
    assert alpha[y == 0].sum() == pytest.approx(alpha[y == 1].sum())
    assert np.all(margins[alpha < C] > 1 - 1.001e-3) and np.all(margins[alpha > 0] < 1 + 1.001e-3)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_the_violator_its_partner_and_the_parabola_lead_to_each_update(task, kernel):
    X, labels, amounts = scattered(7, 16, 2, 2)
    C, epsilon, y = 0.8, 0.2, labels if task == "classification" else amounts
    run = trace("svm", X, y, kernel=kernel, C=C, gamma=0.5, epsilon=epsilon, tol=0.01)
    if task == "classification":
        signs = goals = 2.0 * y - 1
    else:
        X, signs, goals = np.vstack([X, X]), np.repeat([1, -1], 16), np.r_[y - epsilon, y + epsilon]
    K = pairwise_kernels(X, metric=kernel, filter_params=True, gamma=0.5)
    beta, low, high = np.zeros(len(X)), np.minimum(signs * C, 0), np.maximum(signs * C, 0)

    for _, step in named(run, "Optimised"):
        worst, partner, moved, bias_set = step.inside
        (i, j), asks = step.decision, goals - K @ beta
        assert asks[i] == pytest.approx(asks[beta < high - 1e-12].max())
        assert result_of(worst.formula) == shown(asks[i])

        eta = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        gains = np.maximum(asks[i] - asks, 0) ** 2 / (2 * eta) * (beta > low + 1e-12)
        assert gains[j] == pytest.approx(gains.max())
        assert mentions(partner.formula, eta[j], gains[j])

        t = min((asks[i] - asks[j]) / eta[j], high[i] - beta[i], beta[j] - low[j])
        assert result_of(moved.formula) == shown(t)
        beta[[i, j]] += t, -t
        np.testing.assert_allclose(step.state.weights, beta.reshape(-1, 16).sum(0), atol=1e-9)

        asks, can_rise, can_fall = goals - K @ beta, beta < high - 1e-12, beta > low + 1e-12
        free = can_rise & can_fall
        limits = asks[can_rise].max(), asks[can_fall].min()
        assert result_of(bias_set.formula) == shown(np.mean(asks[free] if free.any() else limits))
        if task == "classification":
            assert result_of(step.formula) == shown(2 / np.sqrt(beta @ K @ beta))
    assert limits[0] - limits[1] < 0.01


@pytest.mark.parametrize("classes", [2, 3])
def test_every_step_predicts_the_test_rows_as_it_would_new_points(classes):
    X, y, _ = scattered(1, 200, 2, classes)
    run = trace("svm", X, y, kernel="rbf", C=50, test_size=0.3)
    held_out = slice(run.data.train_rows, None)
    assert classes > 2 or len(run) > 100
    for state in (step.state for step in run[:0:-1]):
        expected = state.predict(run.data.points[held_out])
        np.testing.assert_array_equal(state.predicted(held_out), expected)
