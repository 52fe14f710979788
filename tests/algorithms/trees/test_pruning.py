"""Pruning, against scikit-learn and the published figures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from algorithms import trace
from algorithms.core.scores import scores
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, scattered


def case(task, seed=0, rows=60):
    """One feature, so that no two features can tie for a split."""
    X, labels, amounts = scattered(seed, rows, 1)
    if task == "regression":
        return X, amounts, DecisionTreeRegressor
    return X, labels, DecisionTreeClassifier


@pytest.mark.parametrize(
    ("task", "rules"),
    [
        ("regression", {}),
        ("regression", {"max_depth": 3}),
        ("regression", {"min_samples_leaf": 4}),
        ("regression", {"min_samples_split": 9}),
        ("regression", {"min_impurity_decrease": 0.003}),
        ("classification", {"max_depth": 4}),
        ("classification", {"criterion": "entropy", "min_samples_leaf": 3}),
    ],
)
def test_the_path_and_the_chosen_alpha_are_scikit_learns(task, rules):
    X, y, Tree = case(task)
    result = trace("pruning", X, y, cv=3, **rules).result
    path = Tree(**rules).cost_complexity_pruning_path(X, y)
    np.testing.assert_allclose(result.ccp_alphas_, path.ccp_alphas, atol=1e-10)
    np.testing.assert_allclose(result.impurities_, path.impurities, atol=1e-10)

    # A hair more, or rounding would decide whether the branch whose α this is gets cut.
    grid = {"ccp_alpha": result.ccp_alphas_ * (1 + 1e-7)}
    scoring = "neg_mean_squared_error" if task == "regression" else "accuracy"
    search = GridSearchCV(Tree(**rules), grid, cv=3, scoring=scoring).fit(X, y)
    errors = (task == "classification") - search.cv_results_["mean_test_score"]
    np.testing.assert_allclose(result.cv_errors_, errors, atol=1e-10)
    assert result.best_alpha_ == result.ccp_alphas_[search.best_index_]
    np.testing.assert_allclose(result.predict(X + 0.01), search.predict(X + 0.01))


@pytest.mark.parametrize("alpha", [0, 0.004, 0.05, 9])
def test_an_alpha_of_ones_own_overrules_the_folds(alpha):
    X, y, Tree = case("regression")
    run = trace("pruning", X, y, ccp_alpha=alpha)
    np.testing.assert_allclose(run.result.predict(X), Tree(ccp_alpha=alpha).fit(X, y).predict(X))
    assert run.result.best_alpha_ == trace("pruning", X, y).result.best_alpha_
    assert "you set" in str(run[-2].text)


def test_the_published_figures_for_tips_hold():
    run = example_run("pruning", "Tips")
    published = [0.0966938208, 0.1113138205, 0.2368147124, 0.5990383057]
    assert run.result.ccp_alphas_[-4:] == pytest.approx(published, abs=1e-9)
    _, last_cut = named(run, "LinkCut")[-1]
    assert last_cut.state.predict(run.data.points) == pytest.approx(2.96429412, abs=1e-8)
    assert mentions(last_cut.text, 2.96429412, published[-1])


def test_the_test_rows_have_no_say_in_alpha():
    X, y, _ = case("regression")
    run = trace("pruning", X, y, test_size=0.3, scale="standard")
    test = run.data.source_rows[run.data.train_rows :]
    X[test], y[test] = -9 * X[test], 100
    again = trace("pruning", X, y, test_size=0.3, scale="standard")
    np.testing.assert_array_equal(again.result.cv_errors_, run.result.cv_errors_)


def test_scaling_before_the_folds_leaks_nothing_and_pca_is_owned_up_to():
    X, y, _ = case("regression")
    plain, scaled = (trace("pruning", X, y, scale=how).result for how in ("none", "standard"))
    np.testing.assert_allclose(scaled.cv_errors_, plain.cv_errors_)
    assert "PCA saw every fold" in str(trace("pruning", X, y, pca=1)[-3].text)


def test_each_branchs_alpha_is_as_worked_from_its_rows_and_the_lowest_is_cut():
    run = example_run("pruning")
    X, y = run.data.X, run.data.y

    def cost(labels):
        return (len(labels) - np.sum(np.bincount(labels) ** 2) / len(labels)) / len(y)

    for before, cut in named(run, "LinkCut"):
        leaves, alphas = before.state.leaves_of(X), {}
        for step in cut.inside[:-1]:
            rows = before.state.holds(step.node)[: len(y)]
            under = np.unique(leaves[rows])
            removed = cost(y[rows]) - sum(cost(y[leaves == leaf]) for leaf in under)
            alphas[step.node] = removed / (len(under) - 1)
            assert result_of(step.formula) == shown(alphas[step.node])
            assert mentions(step.text, removed, len(under) - 1)
        assert len(alphas) == len(np.unique(leaves)) - 1
        assert cut.node == min(alphas, key=lambda node: round(alphas[node], 12))
        assert mentions(cut.text, alphas[cut.node])


def test_each_fold_grows_without_its_rows_and_their_mean_picks_alpha():
    run = example_run("pruning")
    X, y = run.data.X, run.data.y
    folds, (chosen, _) = run[-3].inside, run[-2:]
    errors = []
    for step, (rest, held) in zip(folds, StratifiedKFold(5).split(X, y), strict=True):
        np.testing.assert_array_equal(step.inside.data.points, X[rest])
        trees = (
            trace("tree", X[rest], y[rest], max_depth=None, ccp_alpha=alpha).result
            for alpha in run.result.ccp_alphas_
        )
        errors.append([np.mean(tree.predict(X[held]) != y[held]) for tree in trees])
        assert mentions(step.text, 100 * errors[-1][0], 100 * min(errors[-1]))
    means = np.mean(errors, axis=0)
    for step in chosen.inside[:-1]:
        assert result_of(step.formula) == shown(means[step.index])
    assert mentions(chosen.text, run.result.ccp_alphas_[means.argmin()], 100 * means.min())


@pytest.mark.parametrize("title", ["Noisy moons", "A jagged curve", "Tips"])
def test_an_example_predicts_better_with_far_fewer_leaves(title):
    run = example_run("pruning", title)
    full, pruned = (scores(run[index].state)["test"] for index in (1, -1))
    assert pruned.get("accuracy", pruned.get("r2")) > full.get("accuracy", full.get("r2")) + 0.1
    assert 1 < run[-1].objective < run[1].objective / 4


def test_the_failing_example_prunes_the_rare_class_away():
    run = example_run("pruning", "Fails: a rare class")
    assert set(run.result.predict(run.data.points)) == {0} < set(run.data.y)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"cv": 1}, "cv can't be 1"),
        ({"ccp_alpha": -1}, "ccp_alpha"),
        ({"criterion": "gini"}, "suit"),
    ],
)
def test_a_bad_value_is_named(values, cause):
    with pytest.raises(ValueError, match=cause):
        trace("pruning", *case("regression")[:2], **values)


def test_more_folds_than_memory_allows_are_refused_and_more_than_rows_are_cut_down():
    with pytest.raises(ValueError, match="Choose 500 or fewer"):
        trace("pruning", *case("regression", rows=2_000)[:2], cv=2_000)
    folds = trace("pruning", [[0], [1], [2]], [0.5, 1.5, 4.5])[-3]
    assert len(folds.inside) == 3
    assert "too few rows for 5 folds" in str(folds.text)


@quick
@given(awkward_points(min_rows=4), st.sampled_from(["classification", "regression"]), st.data())
def test_the_errors_along_the_path_are_those_of_each_pruned_tree(X, task, draws):
    y = draws.draw(st.lists(st.integers(0, 2), min_size=len(X), max_size=len(X)))
    run = trace("pruning", X, y, task=task, test_size=0.3)
    growth = run[-1].state.growth
    assert np.all(np.diff(run.result.ccp_alphas_) >= 0)
    for cuts, step in enumerate([run[1], *(step for _, step in named(run, "LinkCut"))]):
        found = scores(step.state)
        for part, errors in (("train", growth.train_errors), ("test", growth.test_errors)):
            error = found[part]["mse"] if task == "regression" else 1 - found[part]["accuracy"]
            assert errors[cuts] == pytest.approx(error, abs=1e-12)
        assert step.objective == len(step.state.leaves)
    assert step.objective == 1
