"""XGBoost against the library's exact method, and against sums worked here."""

import numpy as np
import pandas as pd
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st

from algorithms import trace
from algorithms.trees.tree import Gaps
from tests.algorithms.reading import mentions, named, result_of, shown, walk
from tests.algorithms.sources import awkward_points, example_run, quick, scattered

NAN = np.nan
BASE = {
    "n_estimators": 6,
    "learning_rate": 0.3,
    "max_depth": 3,
    "reg_lambda": 1,
    "gamma": 0,
    "min_child_weight": 1,
}
ONE_TREE = {"n_estimators": 1, "learning_rate": 1}


def holed(X, share, seed=0):
    """The last feature stays whole."""
    gaps = np.random.default_rng(seed).random(X.shape) < share
    gaps[:, -1] = False
    return np.where(gaps, NAN, X)


@pytest.mark.parametrize("classes", [0, 2, 3], ids=["numbers", "two", "three"])
@pytest.mark.parametrize("share", [0, 0.2], ids=["whole", "gaps"])
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"reg_lambda": 0, "max_depth": 2},
        {"reg_lambda": 15, "learning_rate": 1},
        {"gamma": 1.5, "max_depth": 5},
        {"min_child_weight": 6},
        {"min_child_weight": 0, "max_depth": 1},
    ],
    ids=str,
)
def test_it_agrees_with_the_library(classes, share, change):
    X, labels, amounts = scattered(1, 360, 3, classes or 3)
    X, new, y = holed(X, share)[:300], holed(X, 0.3)[300:], (labels if classes else amounts)[:300]
    kind = xgboost.XGBClassifier if classes else xgboost.XGBRegressor
    theirs = kind(tree_method="exact", n_jobs=1, **BASE | change).fit(X, y)
    ours = trace("xgboost", X, y, **BASE | change).result
    method = "predict_proba" if classes else "predict"
    for rows in (X, new):
        np.testing.assert_allclose(
            getattr(ours, method)(rows), getattr(theirs, method)(rows), atol=1e-4
        )
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-4)


def test_four_rows_split_in_the_middle_with_a_gain_of_six():
    run = trace("xgboost", [1, 2, 3, 4], [0, 0, 3, 3], task="regression", **ONE_TREE)
    split = named(run, "Grown")[0][1].inside[1]
    assert (split.cut.threshold, result_of(split.formula)) == (2.5, 6)
    assert (split.cut.left.value, split.cut.right.value) == (-1, 1)
    assert run.result.predict([2.49, 2.5]).tolist() == [0.5, 2.5]


def test_six_rows_that_never_split_are_put_down_to_min_child_weight():
    run = example_run("xgboost", "Fails: too few rows")
    assert all("min_child_weight" in str(step.text) for _, step in named(run, "Grown"))


@pytest.mark.parametrize(("gamma", "leaves"), [(3, 3), (3.6, 1)])
def test_a_weak_split_stays_only_while_one_under_it_does(gamma, leaves):
    # The root gains 1.69, and the split under it 3.56.
    run = trace("xgboost", [1, 2, 3, 4], [0, 3, 3, 0], task="regression", gamma=gamma, **ONE_TREE)
    weighing = named(run, "Pruned")[0][1].inside
    assert weighing.result.get_n_leaves() == leaves
    assert mentions(weighing[1].text, 3.5625) and mentions(weighing[2].text, 1.6875)
    assert ("a split under it stays" in str(weighing[2].text)) == (leaves == 3)


def test_a_split_may_part_the_gaps_from_all_the_values():
    run = trace("xgboost", [1, 2, 3, NAN, NAN], [0, 0, 0, 3, 3], task="regression", **ONE_TREE)
    assert "is present" in str(named(run, "Grown")[0][1].text)
    assert run.result.predict([3, NAN]) == pytest.approx([0.3, 2.4])
    tree = named(run, "Grown")[0][1].inside
    assert "is missing" in str(tree.algorithm.inspector.why(tree[-1].state, 4)[1])


def test_every_threshold_is_tried_with_the_gaps_on_each_side_and_the_highest_gain_is_taken():
    X, y, _ = scattered(0, 30, 2, 2)
    X = holed(X, 0.25)
    run = trace("xgboost", X, y, n_estimators=2, reg_lambda=0.5, min_child_weight=0)
    gradients, grown = named(run, "Grown")[1]
    chance = gradients.state.probabilities(X)[:, 1]
    g, h = chance - y, chance * (1 - chance)
    for row, finer in enumerate(gradients.inside):
        assert mentions(finer.text, g[row], h[row])

    def similarity(rows):
        return g[rows].sum() ** 2 / (h[rows].sum() + 0.5)

    split, gains, gaps = grown.inside[1], [], np.isnan(X[:, 0])
    for feature in split.inside[:-1]:
        for tried in feature.inside:
            values = X[:, tried.feature]
            left = np.where(
                np.isnan(values), tried.cut.gaps is Gaps.LEFT, values < tried.cut.threshold
            )
            gains.append(similarity(left) + similarity(~left) - similarity(slice(None)))
            assert result_of(tried.formula) == shown(gains[-1])
    assert len(split.inside[0].inside) == 2 * (np.count_nonzero(~gaps) - 1) + 1
    assert result_of(split.formula) == shown(max(gains))


def test_the_opening_example_shows_gaps_and_pruning_in_its_first_two_rounds():
    run = example_run("xgboost")
    assert np.isnan(run.data.X).sum() >= 3
    assert any(step.decision for _, step in named(run, "Pruned")[:2])
    assert sum(step.is_key for step in run) < 15


def test_gaps_survive_scaling_and_encoding_but_a_gap_in_the_target_does_not():
    X = pd.DataFrame({"size": [1, NAN, 3, 5], "kind": ["a", "b", None, "a"]})
    data = trace("xgboost", X, [0.5, 1, 2, 3], encode="onehot", scale="minmax").data
    np.testing.assert_array_equal(data.X, [[0, 1, 0], [NAN, 0, 1], [0.5, NAN, NAN], [1, 1, 0]])
    with pytest.raises(ValueError, match="NaN"):
        trace("xgboost", [1, 2, 3], [0.5, NAN, 1])


@pytest.mark.parametrize(
    ("algorithm", "X", "options", "cause"),
    [
        ("xgboost", [[1, 2], [np.inf, 1], [3, 0]], {}, "infinity"),
        ("xgboost", [[1, 2], [NAN, 1], [3, 0]], {"pca": 1}, "PCA"),
        ("xgboost", [1, 2, 3], {"reg_lambda": -1}, "reg_lambda"),
        ("xgboost", [1, 2, 3], {"learning_rate": 90, "n_estimators": 500}, "overshoots"),
        ("gradient-boosting", [1, NAN, 3], {}, "NaN"),
    ],
)
def test_bad_input_is_refused_with_its_cause(algorithm, X, options, cause):
    with pytest.raises(ValueError, match=cause):
        trace(algorithm, X, [0.5, 1, 2], **options)


@quick
@given(X=awkward_points(min_rows=2), seed=st.integers(0, 99), share=st.sampled_from([0.3, 1]))
def test_with_any_gaps_each_row_lands_in_the_leaf_that_counted_it(X, seed, share):
    X = holed(np.column_stack([X, X[::-1, 0]]), share, seed)
    y = np.random.default_rng(seed).normal(size=len(X))
    run = trace("xgboost", X, y, n_estimators=2, max_depth=3, gamma=0.2)
    for _, grown in named(run, "Grown"):
        state = grown.inside[-1].state
        sizes = np.bincount(state.row_leaves, minlength=len(state.tree.nodes))
        assert sizes[state.leaves].tolist() == [state.tree.nodes[k].size for k in state.leaves]
    for _, step, _ in walk(run, 4):
        assert "–" not in f"{step.text} {step.formula}"
