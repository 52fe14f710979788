"""AdaBoost against scikit-learn, and against sums worked here."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from algorithms import trace
from algorithms.core.scores import scores
from algorithms.trees.tree import Split
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, scattered

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def oracle(X, y, n_estimators, learning_rate, max_depth):
    tree = DecisionTreeClassifier(max_depth=max_depth)
    model = AdaBoostClassifier(
        tree, n_estimators=n_estimators, learning_rate=learning_rate, random_state=0
    )
    return model.fit(X, y)


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize(("rate", "depth"), [(1, 1), (0.05, 1), (1.7, 1), (0.5, 2)])
def test_it_agrees_with_scikit_learn(classes, rate, depth):
    X, y, _ = scattered(4, 400, 2, classes)
    settings = {"n_estimators": 12, "learning_rate": rate, "max_depth": depth}
    ours, theirs = trace("adaboost", X, y, **settings).result, oracle(X, y, **settings)
    np.testing.assert_allclose(ours.estimator_weights_, theirs.estimator_weights_, atol=1e-8)
    np.testing.assert_allclose(ours.estimator_errors_, theirs.estimator_errors_, atol=1e-8)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-8)
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))
    if depth == 1:  # deeper, small nodes tie between features
        np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


def has_a_tie(fitted):
    tree = fitted.inside[-1].state
    two_heaviest = np.sort(tree.shape[0].value[tree.leaves])[:, -2:]
    splits = [own for own in tree.tree.decisions if isinstance(own, Split)]
    return any(own.tied for own in splits) or np.isclose(*two_heaviest.T, rtol=1e-11, atol=0).any()


@pytest.mark.parametrize("seed", range(8))
def test_deeper_trees_part_from_scikit_learns_only_after_a_tie(seed):
    X, y, _ = scattered(seed, 300, 2, 2 + seed % 4)
    settings = {"n_estimators": 8, "learning_rate": 1, "max_depth": 3}
    run, theirs = trace("adaboost", X, y, **settings), oracle(X, y, **settings)
    for (_, fitted), tree in zip(named(run, "Fitted"), theirs.estimators_, strict=False):
        if not np.array_equal(fitted.inside.result.predict(X), tree.predict(X)):
            assert has_a_tie(fitted)
            break
        assert fitted.stump.say == pytest.approx(theirs.estimator_weights_[fitted.number], abs=1e-8)


def test_the_easy_points_are_not_dropped():
    run = trace("adaboost", [1, 2, 3, 4, 5], [1, 1, 0, 0, 1], n_estimators=3)
    cuts = [step.inside[1].cut.threshold for _, step in named(run, "Fitted")]
    assert cuts == [2.5, 4.5, 2.5]
    assert run.result.estimator_errors_ == pytest.approx([0.2, 0.25, 1 / 6])
    assert run[-1].state.weights.min() > 0


def test_on_xor_it_stops_and_says_that_no_stump_beats_chance():
    run = trace("adaboost", *XOR)
    assert "no stump beats chance" in str(run[-1].text)
    assert not run.result.estimator_weights_.any()


def test_a_faultless_tree_ends_the_run_as_in_scikit_learn():
    settings = {"n_estimators": 4, "learning_rate": 0.5, "max_depth": 2}
    run, theirs = trace("adaboost", *XOR, **settings), oracle(*XOR, **settings)
    assert "no mistake" in str(run[-1].text)
    np.testing.assert_array_equal(run.result.estimator_weights_, theirs.estimator_weights_)
    np.testing.assert_array_equal(run.result.estimator_errors_, theirs.estimator_errors_)


def test_each_threshold_is_scored_by_weighted_gini_and_the_lowest_is_taken():
    run = example_run("adaboost")
    X, y = run.data.X, run.data.y
    fitted = named(run, "Fitted")[3][1]
    weights, split, found = fitted.state.weights, fitted.inside[1], []
    assert np.ptp(weights) > 0.02
    for feature in split.inside[:-1]:
        for tried in feature.inside:
            left = X[:, tried.feature] <= tried.cut.threshold
            sums = [np.bincount(y[side], weights[side]) for side in (left, ~left)]
            found.append(sum(own.sum() - own @ own / own.sum() for own in sums))
            assert result_of(tried.formula) == shown(found[-1])
            assert mentions(tried.text, weights[left].sum(), weights[~left].sum(), found[-1])
    assert len(found) == 2 * (len(X) - 1)
    assert split.cut.score == pytest.approx(min(found))


def test_each_rows_new_weight_follows_from_the_say():
    run = example_run("adaboost")
    before, step = named(run, "Reweighted")[1]
    wrong = named(run, "Fitted")[1][1].inside.result.predict(run.data.X) != run.data.y
    error = before.state.weights[wrong].sum()
    assert result_of(before.formula) == shown(np.log((1 - error) / error))
    grown = before.state.weights * np.where(wrong, (1 - error) / error, 1)
    assert result_of(step.inside[0].formula) == shown(grown.sum())
    for row, finer in enumerate(step.inside[1:]):
        assert result_of(finer.formula) == shown(grown[row] / grown.sum())
        assert ("wrong" in str(finer.text)) == wrong[row]
    assert step.state.weights[wrong].sum() == pytest.approx(0.5)


def test_stumps_follow_a_bend_but_cannot_learn_xor():
    bend = example_run("adaboost")
    assert bend[2].objective > 0.15 and bend[-1].objective == 0
    assert sum(step.is_key for step in bend) < 15
    assert scores(example_run("adaboost", "Fails: XOR")[-1].state)["test"]["accuracy"] < 0.7


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        ([0.5, 1.5, 2.5, 0.5], {}, "fractional"),
        ([1, 1, 1, 1], {}, "one class"),
        ([0, 1, 0, 1], {"task": "regression"}, "classification"),
        ([0, 1, 0, 1], {"learning_rate": 0}, "learning_rate"),
    ],
)
def test_bad_input_is_refused_with_its_cause(y, options, cause):
    with pytest.raises(ValueError, match=cause):
        trace("adaboost", [1, 2, 3, 4], y, **options)


@quick
@given(X=awkward_points(min_rows=3), seed=st.integers(0, 99), rate=st.sampled_from([0.1, 1, 10]))
def test_weights_stay_positive_and_add_up_to_one(X, seed, rate):
    y = np.random.default_rng(seed).permutation(np.arange(len(X)) % 3)
    run = trace("adaboost", X, y, n_estimators=8, learning_rate=rate)
    for step in run:
        assert step.state.weights.min() > 0
        assert step.state.weights.sum() == pytest.approx(1)
    assert np.isfinite(run.result.predict_proba(X)).all()
