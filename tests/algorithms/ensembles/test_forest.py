"""The random forest, against scikit-learn: tree by tree on our draws, and over many seeds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor

from algorithms import trace
from algorithms.core.scores import scores
from algorithms.ensembles.forest import algorithm
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, scattered


def counts_of(run):
    """For each tree, how often its own run holds each training row."""
    own = run.data.source_rows[: run.data.train_rows]
    bags = [step.inside.data for _, step in named(run, "Grown")]
    return np.array([(bag.source_rows[: bag.train_rows, None] == own).sum(axis=0) for bag in bags])


@pytest.mark.parametrize(
    ("features", "rules"),
    [(1, {}), (1, {"min_samples_leaf": 2}), (3, {"min_samples_leaf": 9}), (3, {"max_depth": 1})],
)
def test_bagging_is_the_mean_of_scikit_learns_trees_on_the_same_draws(features, rules):
    X, _, y = scattered(1, 90, features)
    run = trace("forest", X, y, n_estimators=20, max_features=None, **rules)
    counts = counts_of(run)
    trees = [DecisionTreeRegressor(**rules).fit(X, y, sample_weight=own) for own in counts]
    answers, left_out = np.array([tree.predict(X) for tree in trees]), counts == 0
    np.testing.assert_allclose(run.result.predict(X), answers.mean(axis=0), atol=1e-10)
    out_of_bag = (answers * left_out).sum(axis=0) / left_out.sum(axis=0)
    assert run.result.oob_score_ == pytest.approx(r2_score(y, out_of_bag), abs=1e-10)
    importances = np.mean([tree.feature_importances_ for tree in trees], axis=0)
    np.testing.assert_allclose(run.result.feature_importances_, importances, atol=1e-10)


@pytest.mark.filterwarnings("ignore:Some inputs do not have OOB")
@pytest.mark.parametrize(
    ("task", "rules"),
    [
        ("classification", {"max_features": "sqrt"}),
        ("classification", {"max_features": None, "max_depth": 2}),
        ("regression", {"max_features": 1, "min_samples_leaf": 5}),
    ],
)
def test_scores_and_importances_match_scikit_learns_over_many_seeds(task, rules):
    X, labels, amounts = scattered(2, 260, 5)
    y = amounts if task == "regression" else labels
    Forest = RandomForestRegressor if task == "regression" else RandomForestClassifier
    X, ours, theirs = X + np.random.default_rng(0).normal(size=X.shape), [], []
    for seed in range(32):
        values = {"n_estimators": 20, "random_state": seed, **rules}
        run = trace("forest", X, y, test_size=0.7, **values)
        data, test = run.data, scores(run[-1].state)["test"]
        own = Forest(oob_score=True, **values).fit(data.X, data.y)
        held = data.points[data.train_rows :], data.targets[data.train_rows :]
        score = test.get("r2", test.get("accuracy"))
        ours.append([score, run.result.oob_score_, *run.result.feature_importances_])
        theirs.append([own.score(*held), own.oob_score_, *own.feature_importances_])
    error = np.sqrt((np.var(ours, axis=0, ddof=1) + np.var(theirs, axis=0, ddof=1)) / len(ours))
    assert np.all(np.abs(np.mean(ours, axis=0) - np.mean(theirs, axis=0)) < 3.5 * error)
    assert error.max() < 0.02


@pytest.mark.parametrize("value", ["sqrt", "log2", None, 1, 7, 0.25, 1.0])
def test_max_features_means_what_it_does_in_scikit_learn(value):
    X, y, _ = scattered(0, 20, 30)
    tree = trace("forest", X, y, n_estimators=1, max_features=value)[2].inside
    drawn = DecisionTreeRegressor(max_features=value).fit(X, y).max_features_
    assert len(tree[-1].state.splitter.features_at(0)) == drawn


def test_probabilities_are_averaged_from_the_trees_that_one_steps_into():
    X, y, _ = scattered(3, 60)
    run = trace("forest", X, y, n_estimators=7, max_depth=2)
    each = [step.inside.result.predict_proba(X) for _, step in named(run, "Grown")]
    assert np.any((np.array(each) > 0) & (np.array(each) < 1))
    np.testing.assert_allclose(run.result.predict_proba(X), np.mean(each, axis=0))


def test_the_finer_steps_draw_the_bag_ask_each_tree_and_judge_the_rows_left_out():
    X, _, y = scattered(4, 25)
    run = trace("forest", X, y, n_estimators=4)
    counts = counts_of(run)
    answers = np.array([step.inside.result.predict(X) for _, step in named(run, "Grown")])
    for number, (drawn, voted) in enumerate(zip(run[1:-1:3], run[3::3], strict=True)):
        rows, so_far = [step.row for step in drawn.inside], answers[: number + 1]
        assert np.bincount(rows, minlength=25).tolist() == counts[number].tolist()
        assert mentions(drawn.text, 25 - len(set(rows)))
        row = np.abs(so_far.mean(axis=0) - y).argmax()
        for tree, step in enumerate(voted.inside[: number + 1]):
            assert mentions(step.text, answers[tree, row], answers[: tree + 1, row].mean())
        assert result_of(voted.formula) == shown(so_far[:, row].mean())
        judged = voted.inside[number + 2 :]
        assert {step.row for step in judged} == set(range(25)) - set(rows)
        for step in judged:
            never_saw = counts[: number + 1, step.row] == 0
            assert result_of(step.formula) == shown(so_far[never_saw, step.row].mean())


def test_more_trees_leave_the_first_ones_as_they_were_and_another_seed_does_not():
    X, y, _ = scattered(0, 40)
    few, more, other = (
        counts_of(trace("forest", X, y, n_estimators=trees, random_state=seed))[:2].tolist()
        for trees, seed in ((2, 0), (5, 0), (2, 1))
    )
    assert few == more != other


def test_the_opening_forest_beats_its_first_tree_within_fifteen_presses():
    run = example_run("forest")
    first, last = (scores(run[index].state)["test"]["accuracy"] for index in (3, -1))
    assert last > first + 0.15
    assert sum(step.is_key for step in run) < 15


def test_without_a_signal_the_out_of_bag_score_tells_the_truth():
    run = example_run("forest", "Fails: no signal")
    assert scores(run[-1].state)["train"]["accuracy"] > 0.95
    assert run.result.oob_score_ < 0.55


def test_one_row_is_never_out_of_bag():
    run = trace("forest", [[1.0]], [2.5], n_estimators=2)
    assert np.isnan(run.result.oob_score_)
    assert "Too few rows" in str(run[-2].text)


@pytest.mark.parametrize(
    ("name", "value"),
    [("max_features", 0), ("max_features", 1.5), ("max_features", "half"), ("n_estimators", 0)],
)
def test_a_bad_value_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} can't be {value}"):
        trace("forest", *scattered(0, 10)[:2], **{name: value})


def test_a_forest_too_large_to_keep_is_refused_after_its_first_tree(monkeypatch):
    monkeypatch.setattr(algorithm, "MOST_BYTES", 10_000)
    with pytest.raises(ValueError, match="too much memory"):
        trace("forest", *scattered(0, 40)[:2])


@quick
@given(awkward_points(), st.integers(0, 9), st.data())
def test_the_out_of_bag_accuracy_counts_only_trees_that_never_saw_a_row(X, seed, draws):
    y = np.array(draws.draw(st.lists(st.integers(0, 2), min_size=len(X), max_size=len(X))))
    run = trace("forest", X, y, n_estimators=3, random_state=seed, task="classification")
    left_out = counts_of(run) == 0
    each = np.array([step.inside.result.predict_proba(X) for _, step in named(run, "Grown")])
    votes = (each * left_out[:, :, None]).sum(axis=0).round(9)
    right = (run.result.classes_[votes.argmax(axis=1)] == y)[left_out.any(axis=0)]
    np.testing.assert_equal(run.result.oob_score_, right.mean() if len(right) else np.nan)
