"""A grid search against `GridSearchCV`; what it keeps; and when it touches the test rows."""

import gc

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeRegressor

from algorithms import Run, trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import example_run, scattered

X, LABELS, AMOUNTS = scattered(3, 80, 2, 3)
TREES = {"min_samples_leaf": [1, 5, 9], "max_depth": [1, 3, None]}


def searched(X, y, **options):
    return trace("grid-search", X, y, **options)


@pytest.mark.parametrize(
    ("ours", "theirs", "sign"), [("r2", "r2", 1), ("mse", "neg_mean_squared_error", -1)]
)
def test_a_grid_of_trees_agrees_in_order_scores_and_winner(ours, theirs, sign):
    result = searched(X[:, :1], AMOUNTS, param_grid=TREES, scoring=ours).result
    oracle = GridSearchCV(DecisionTreeRegressor(), TREES, scoring=theirs).fit(X[:, :1], AMOUNTS)
    assert result.params_ == oracle.cv_results_["params"]
    np.testing.assert_allclose(
        sign * result.mean_test_scores_, oracle.cv_results_["mean_test_score"]
    )
    assert result.best_params_ == oracle.best_params_
    assert sign * result.best_score_ == pytest.approx(oracle.best_score_)
    np.testing.assert_allclose(result.predict(X[:, :1]), oracle.predict(X[:, :1]))


def test_a_scaled_svm_agrees_with_a_pipeline_down_to_the_test_score():
    grid, points = {"C": [0.1, 10], "gamma": [0.1, 1, 30]}, X * [1, 1000]
    model = {"model": "svm", "model_parameters": {"kernel": "rbf", "tol": 1e-8}}
    how = {"scale": "standard", "test_size": 0.25, "shuffle": True, "cv": 3, "seed": 4}
    result = searched(points, LABELS, param_grid=grid, **model, **how).result
    train, test, y, test_y = train_test_split(points, LABELS, test_size=0.25, random_state=4)
    oracle = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(tol=1e-8)),
        {f"svc__{name}": values for name, values in grid.items()},
        cv=StratifiedKFold(3, shuffle=True, random_state=4),
    ).fit(train, y)
    np.testing.assert_allclose(result.mean_test_scores_, oracle.cv_results_["mean_test_score"])
    assert result.best_index_ == oracle.best_index_
    assert result.final_score_ == oracle.score(test, test_y)


def test_the_first_of_the_best_cells_wins():
    run = searched(np.arange(20) // 10, np.arange(20) // 10, param_grid={"max_depth": [3, 1, 2]})
    assert run.result.best_params_ == {"max_depth": 3}
    assert "first of 3 cells that tie" in str(named(run, "Picked")[0][1].text)


def test_the_test_rows_influence_nothing_before_the_one_step_that_uses_them():
    options = {"param_grid": TREES, "scale": "standard", "pca": 2, "test_size": 0.25}
    plain = searched(X, AMOUNTS, **options)
    test = plain.data.source_rows[plain.data.train_rows :]
    points, amounts = X.copy(), AMOUNTS.copy()
    points[test], amounts[test] = 50 * X[test], -AMOUNTS[test]
    changed = searched(points, amounts, **options)
    same = [str(a.text) == str(b.text) for a, b in zip(plain, changed, strict=True)]
    assert same == [True] * (len(plain) - 2) + [False, False]
    np.testing.assert_array_equal(
        plain.result.split_test_scores_, changed.result.split_test_scores_
    )
    np.testing.assert_array_equal(plain.result.predict(X), changed.result.predict(X))
    for fitted in (plain[-3].inside, plain[1].inside[2].inside):
        assert not np.isin(fitted.data.source_rows, test).any()


def test_each_cells_folds_lead_to_its_mean():
    run = example_run("grid-search")
    for _, step in named(run, "Tried")[::5]:
        scores = [result_of(own.formula) for _, own in named(step.inside, "Scored")]
        assert result_of(step.formula) == shown(np.mean(scores))
        assert mentions(step.text, np.mean(scores))
        cell = step.state.cells[step.cell]
        assert cell.items() <= step.inside[2].inside.parameters.items()


def test_the_opening_example_has_its_winner_inside_the_grid_and_takes_15_presses_at_most():
    run = example_run("grid-search")
    for name, values in run.parameters["param_grid"].items():
        assert run.result.best_params_[name] in values[1:-1]
    assert sum(step.is_key for step in run[1:]) <= 15


def test_on_data_without_signal_the_winners_score_flatters_it():
    result = example_run("grid-search", "Fails: a lucky winner").result
    assert result.best_score_ - result.final_score_ > 0.2


def test_only_the_runs_of_the_cell_last_stepped_into_are_kept():
    def runs():
        gc.collect()
        return sum(type(each) is Run for each in gc.get_objects())

    before = runs()
    run = searched(X, LABELS, param_grid=TREES)
    assert runs() - before == 2, "The search, and its refitted winner."
    for index in (1, 2, 3):
        assert run[index].inside is run[index].inside
    assert runs() - before == 2 + 1 + 5, "And one cell, with its five folds."


def test_without_a_grid_the_models_main_sliders_are_tried():
    assert {"max_depth"} < searched(X, LABELS, cv=2).result.best_params_.keys()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"param_grid": {}}, "param_grid is empty"),
        ({"param_grid": {"max_depth": []}}, "one or more values"),
        ({"param_grid": {"depth": [1]}}, 'Did you mean "max_depth"'),
        ({"param_grid": {"max_depth": [1, 0]}}, "max_depth can't be 0"),
        ({"param_grid": {"criterion": ["gini", "squared_error"]}}, "doesn't suit"),
        ({"param_grid": dict.fromkeys(TREES, range(1, 10**4))}, "99,980,001 combinations"),
        ({"param_grid": dict.fromkeys(TREES, range(1, 21)), "cv": 6}, "2,400 fits"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(options, reason):
    with pytest.raises(ValueError, match=reason):
        searched(X, LABELS, **options)
