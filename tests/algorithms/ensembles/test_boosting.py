import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, softmax
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss

from algorithms import trace
from algorithms.core.run import Run
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, quick, real, scattered, single_precision

SETTINGS = [
    {"n_estimators": 1, "learning_rate": 1.0, "max_depth": 1, "min_samples_leaf": 1},
    {"n_estimators": 25, "learning_rate": 0.5, "max_depth": 1, "min_samples_leaf": 1},
    {"n_estimators": 12, "learning_rate": 0.05, "max_depth": 3, "min_samples_leaf": 12},
    {"n_estimators": 6, "learning_rate": 1.5, "max_depth": None, "min_samples_leaf": 25},
]


def sample(classes, seed=0, rows=150):
    """No classes stands for a regression."""
    X, labels, amounts = scattered(seed, rows, 3, classes or 3)
    return X, labels if classes else amounts


def reference(classify, **settings):
    model = GradientBoostingClassifier if classify else GradientBoostingRegressor
    return model(**{"random_state": 0} | settings)


def assert_agrees(X, y, classify, settings):
    ours, theirs = trace("gradient-boosting", X, y, **settings), reference(classify, **settings)
    ours, theirs = ours.result, theirs.fit(X, y)
    np.testing.assert_allclose(ours.train_score_, theirs.train_score_, 1e-8)
    if classify:
        np.testing.assert_array_equal(ours.classes_, theirs.classes_)
        np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))
        np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), 1e-8)
    else:
        np.testing.assert_allclose(ours.predict(X), theirs.predict(X), 1e-8)
    return ours, theirs


def has_a_tie(X, y, settings):
    run = trace("gradient-boosting", X, y, **settings)
    splits = (split for _, step in named(run, "Fitted") for split in step.learner.tree.decisions)
    return any(getattr(split, "tied", False) for split in splits)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_without_ties_the_model_is_scikit_learns(classes, settings):
    samples = (sample(classes, seed) for seed in range(60))
    X, y = next(each for each in samples if not has_a_tie(*each, settings))
    ours, theirs = assert_agrees(X, y, classes, settings)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, 1e-8, 1e-12)
    np.testing.assert_allclose(ours.predict(X * 2), theirs.predict(X * 2), 1e-8)


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "penguins", "diabetes", "tips"])
def test_real_data_is_fitted_as_by_scikit_learn(name):
    X, y = real(name)
    settings = {"n_estimators": 10, "learning_rate": 0.3, "max_depth": 1}
    assert_agrees(single_precision(X), y, name not in ("diabetes", "tips"), settings)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_subsampling_learns_as_well_as_scikit_learns_over_many_seeds(classes):
    X, y = sample(classes)
    settings = {"n_estimators": 4, "learning_rate": 0.3, "max_depth": 1, "subsample": 0.4}
    ours, theirs = np.transpose(
        [
            [
                trace("gradient-boosting", X, y, seed=seed, **settings).result.train_score_[-1],
                reference(classes, random_state=seed, **settings).fit(X, y).train_score_[-1],
            ]
            for seed in range(25)
        ]
    )
    assert ours.mean() == pytest.approx(theirs.mean(), abs=3 * theirs.std() * np.sqrt(2 / 25))
    assert ours.std() == pytest.approx(theirs.std(), rel=0.5)


def test_each_round_draws_its_own_share_of_the_rows():
    run = trace("gradient-boosting", *sample(0), n_estimators=3, subsample=0.25)
    bags = {frozenset(step.inside.data.source_rows) for _, step in named(run, "Fitted")}
    assert [len(bag) for bag in bags] == [37] * 3


def test_the_loss_on_the_test_rows_is_scikit_learns_log_loss():
    run = trace("gradient-boosting", *sample(3), n_estimators=4, test_size=0.3)
    held_out = slice(run.data.train_rows, None)
    chances = run.result.predict_proba(run.data.points[held_out])
    expected = log_loss(run.data.targets[held_out], chances)
    assert run[-1].state.ensemble.test_losses[4] == pytest.approx(expected, rel=1e-8)


def test_boosting_does_not_learn_the_trend():
    x = np.arange(1, 7)
    result = trace("gradient-boosting", x, 2 * x, n_estimators=100).result
    assert 11.9 < result.predict([100])[0] <= 12


def test_a_rate_that_overshoots_without_bound_is_refused():
    with pytest.raises(ValueError, match="learning_rate of 100 overshoots"):
        trace("gradient-boosting", *sample(0), learning_rate=100, n_estimators=500)


def test_taking_up_an_earlier_run_gives_the_same_model_as_starting_afresh():
    X, y = sample(2)
    first = trace("gradient-boosting", X, y, n_estimators=5)
    for rounds in (8, 2):
        again = Run(first.algorithm, first.data, {**first.parameters, "n_estimators": rounds})
        afresh = trace("gradient-boosting", X, y, n_estimators=rounds)
        assert again.result.train_score_.tolist() == afresh.result.train_score_.tolist()
        assert [str(step.text) for step in again] == [str(step.text) for step in afresh]
    assert len(first.result.train_score_) == 5


@quick
@given(awkward_points(), st.floats(0.01, 1.9), st.integers(0, 99))
def test_a_rate_below_two_never_raises_the_squared_error(X, rate, seed):
    y = np.random.default_rng(seed).normal(size=len(X))
    run = trace("gradient-boosting", X, y, n_estimators=5, learning_rate=rate)
    assert np.all(np.diff([y.var(), *run.result.train_score_]) <= 1e-12)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_residuals_and_the_leaves_lead_to_each_rounds_scores(classes):
    X, y = sample(classes, seed=1, rows=40)
    run = trace("gradient-boosting", X, y, n_estimators=3, max_depth=2, learning_rate=0.4)
    if classes == 3:
        truth, link = np.eye(3)[y].T, lambda F: softmax(F, axis=0)
        first = np.log(truth.mean(axis=1)) - np.log(truth.mean(axis=1)).mean()
    else:
        truth, link = y[None], expit if classes else np.array
        first = [np.log(y.mean() / (1 - y.mean())) if classes else y.mean()]
    assert result_of(run[1].formula) == shown(first[0])
    F, steps = np.tile(np.c_[first], len(X)), iter(run[2:])

    for _ in range(3):
        p, step = link(F), next(steps)
        residuals, added = truth - p, np.zeros_like(F)
        worst = np.unravel_index(step.decision[0] * len(X) + step.decision[1], F.shape)
        assert abs(residuals[worst]) == pytest.approx(np.abs(residuals).max())
        assert result_of(step.formula) == shown(residuals[worst])
        assert mentions(step.text, residuals[worst])
        for output, r in enumerate(residuals):
            step = next(steps)
            np.testing.assert_allclose(step.inside.data.y, r, atol=1e-12)
            leaves = step.inside[-1].state.leaves_of(X)
            curvature = p[output] * (1 - p[output]) if classes else np.ones(len(X))
            for own in leaves == np.unique(leaves)[:, None]:
                damping = 2 / 3 if classes == 3 else 1
                added[output, own] = damping * r[own].sum() / curvature[own].sum()
            largest = np.abs(r) > np.abs(r).max() - 1e-12
            assert shown(result_of(step.formula)) in added[output, largest].tolist()
        F, step = F + 0.4 * added, next(steps)
        np.testing.assert_allclose(step.state.scores, F, atol=1e-10)
        assert result_of(step.formula) == shown(F[worst])
