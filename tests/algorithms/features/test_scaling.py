"""Scaling against scikit-learn, and against arithmetic done by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from algorithms import trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, real

ORACLES = {"standard": StandardScaler, "minmax": MinMaxScaler}
each_method = pytest.mark.parametrize("method", ORACLES)


def nearest(X):
    return NearestNeighbors(n_neighbors=1).fit(X).kneighbors()[1][:, 0]


@each_method
@pytest.mark.parametrize("name", ["wine", "penguins", "breast-cancer"])
def test_it_agrees_with_scikit_learn_fitted_on_the_training_rows(method, name):
    X = real(name)[0]
    run = trace("scaling", X, method=method, test_size=0.3)
    expected = ORACLES[method]().fit(run.data.X).transform(X)
    np.testing.assert_allclose(run.result.transform(X), expected, atol=1e-12)


@each_method
def test_it_gives_the_very_numbers_that_prepare_a_scene(method):
    X = real("wine")[0]
    run = trace("scaling", X, method=method, test_size=0.3)
    prepared = trace("kmeans", X, scale=method, test_size=0.3).data.points
    np.testing.assert_array_equal(run.result.transform(run.data.points), prepared)


@quick
@given(X=awkward_points(), method=st.sampled_from(list(ORACLES)))
def test_any_small_table_agrees_with_scikit_learn(X, method):
    scaled, varies = trace("scaling", X, method=method).result.transform(X), np.ptp(X, axis=0) > 0
    expected = ORACLES[method]().fit_transform(X)
    np.testing.assert_allclose(scaled[:, varies], expected[:, varies], atol=1e-9)
    assert not scaled[:, ~varies].any()


def test_standardising_does_not_make_data_normal():
    X = [1, 1, 1, 1, 11]
    run = trace("scaling", X)
    assert run.result.transform(X).ravel().tolist() == [-0.5] * 4 + [2]
    assert mentions(run[-1].text, stats.skew(X))


def test_units_decide_who_is_nearest():
    run = trace("scaling", [(0, 0), (0, 30), (1, 10), (1, 40)])
    assert "point A was point C, and is now point B" in str(run[-2].text)


@pytest.mark.parametrize("title", ["Kilos and metres", "Logs make a bell"])
def test_the_count_of_new_neighbours_is_that_of_scikit_learn(title):
    run = example_run("scaling", title)
    before, after = nearest(run.data.X), nearest(run.result.transform(run.data.X))
    near = run[-2].neighbours
    assert (near.before, near.after) == (before[near.row], after[near.row])
    assert near.changed == np.sum(before != after) > 0


def test_logs_turn_the_skew_that_standardising_keeps_into_a_bell():
    run = example_run("scaling", "Logs make a bell")
    X = run.data.X
    np.testing.assert_array_equal(run.result.transform(X), np.log(X))
    assert mentions(run[1].text, stats.skew(X[:, 0]), stats.skew(np.log(X[:, 0])))
    assert abs(stats.skew(np.log(X[:, 0]))) < 0.3
    assert "makes no bell" in str(example_run("scaling", "Fails: still skewed")[-1].text)


def test_the_finer_steps_of_a_measure_lead_to_its_mean_and_deviation():
    run = example_run("scaling")
    for values, (_, step) in zip(run.data.X.T, named(run, "Measured"), strict=True):
        mean, *squares, deviation = (result_of(finer.formula) for finer in step.inside)
        assert (mean, deviation) == (shown(values.mean()), shown(values.std()))
        assert squares == shown(((values - values.mean()) ** 2).tolist())


@pytest.mark.parametrize("title", ["Kilos and metres", "Penguins, 0 to 1"])
def test_rows_are_divided_one_at_a_time_and_land_where_scikit_learn_puts_them(title):
    run = example_run("scaling", title)
    expected = ORACLES[run.parameters["method"]]().fit(run.data.X).transform(run.data.points)
    for column, (before, step) in enumerate(named(run, "Divided")):
        for row, finer in enumerate(step.inside):
            values = finer.state.values(column)
            assert result_of(finer.formula) == shown(expected[row, column])
            assert values[: row + 1] == pytest.approx(expected[: row + 1, column])
            assert np.array_equal(values[row + 1 :], before.state.values(column)[row + 1 :])


@pytest.mark.parametrize("value", [0, -2.5])
@pytest.mark.parametrize("test_size", [0, 0.5])
def test_the_log_of_what_is_not_positive_names_its_row_and_column(value, test_size):
    X = pd.DataFrame({"age": [1, 2, 3, 4], "debt": [5, 6, value, 8]})
    with pytest.raises(ValueError, match='Row 2, column "debt"'):
        trace("scaling", X, method="log", test_size=test_size)
    with pytest.raises(ValueError, match='Row 2, column "debt"'):
        trace("scaling", X.abs() + 1, method="log").result.transform(X)
