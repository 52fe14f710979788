"""Resampling: the sizes that it reaches, the rows that it leaves alone, and the trees it fits."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import recall_score
from sklearn.tree import DecisionTreeClassifier

from algorithms import trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import example_run, quick, scattered

X = scattered(0, 100, 2)[0]
Y = np.repeat([0, 1, 2], [70, 20, 10])
each_method = pytest.mark.parametrize("method", ["down", "up"])


@pytest.mark.parametrize(
    ("method", "ratio", "sizes"),
    [
        ("down", 1, [10, 10, 10]),
        ("down", 0.3, [33, 20, 10]),
        ("down", 1e-300, [70, 20, 10]),
        ("up", 1, [70, 70, 70]),
        ("up", 0.2, [70, 20, 14]),
        ("up", 0.1, [70, 20, 10]),
    ],
)
def test_the_classes_reach_the_ratio_with_the_least_change(method, ratio, sizes):
    sample = trace("resampling", X, Y, method=method, ratio=ratio).result.sample_indices_
    assert np.bincount(Y[sample]).tolist() == sizes


@quick
@given(seed=st.integers(0, 99), ratio=st.floats(0.01, 1))
def test_down_repeats_no_row_and_up_drops_none(seed, ratio):
    down, up = (
        trace("resampling", X, Y, method=own, ratio=ratio, random_state=seed).result.sample_indices_
        for own in ("down", "up")
    )
    assert len(set(down)) == len(down)
    assert set(up) == set(range(100))


@each_method
def test_the_test_rows_influence_nothing(method):
    run = trace("resampling", X, Y, method=method, test_size=0.3)
    held_out, other_X, other_y = run.data.source_rows[70:], X.copy(), Y.copy()
    other_X[held_out], other_y[held_out] = 99, 2
    other = trace("resampling", other_X, other_y, method=method, test_size=0.3).result
    assert run.result.sample_indices_.max() < 70
    np.testing.assert_array_equal(other.sample_indices_, run.result.sample_indices_)
    np.testing.assert_array_equal(other.predict_proba(X), run.result.predict_proba(X))


def test_recall_before_and_after_is_that_of_scikit_learns_tree():
    run = example_run("resampling", "Repeat rare rows")
    data, test, recalls = run.data, slice(run.data.train_rows, None), []
    for rows in (slice(None), run.result.sample_indices_):
        tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(data.X[rows], data.y[rows])
        recalls.append(recall_score(data.targets[test], tree.predict(data.points[test])))
    assert [result_of(step.formula) for _, step in named(run, "Fitted")] == shown(recalls)
    assert mentions(run[-1].text, *(100 * own for own in recalls))


@pytest.mark.parametrize(
    "title", ["Drop common rows", "Repeat rare rows", "Fails: learnt by heart"]
)
def test_recall_rises_in_every_example_but_the_one_that_fails(title):
    before, after = (
        step.objective for _, step in named(example_run("resampling", title), "Fitted")
    )
    assert (after > before) != title.startswith("Fails")


@each_method
def test_each_finer_step_draws_one_row_of_its_class(method):
    for _, step in named(trace("resampling", X, Y, method=method), "Resampled"):
        for before, finer in named(step.inside, "RowDrawn"):
            change = finer.state.weights - before.state.weights
            assert np.flatnonzero(change).tolist() == [finer.row]
            assert (change.sum(), Y[finer.row]) == (1 if method == "up" else -1, step.group)


@pytest.mark.parametrize(
    ("y", "options", "said"),
    [
        (Y * 0, {}, "one class only"),
        (Y + 0.5, {}, "fractional"),
        (Y, {"ratio": 0}, "ratio can't be 0"),
        (Y, {"ratio": 1.5}, "up to 1"),
        (Y, {"task": "regression"}, "classification"),
    ],
)
def test_bad_input_is_refused_with_its_cause(y, options, said):
    with pytest.raises(ValueError, match=said):
        trace("resampling", X, y, **options)
