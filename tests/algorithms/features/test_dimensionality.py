"""Too many dimensions, against scipy's distances and scikit-learn's k-means."""

import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from algorithms import trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, example_run, quick, scattered


def apart(points):
    distances = cdist(points, points)
    np.fill_diagonal(distances, np.nan)
    return distances


@pytest.mark.parametrize(("X", "most"), [(None, 1), (None, 50), (scattered(0, 30, 5)[0], 7)])
def test_there_is_a_contrast_for_each_number_of_dimensions(X, most):
    run = trace("dimensionality", X, max_dimensions=most)
    expected = []
    for count in range(1, most + 1):
        distances = apart(run[0].state.columns[:, :count])
        near, far = np.nanmin(distances, axis=1).mean(), np.nanmax(distances, axis=1).mean()
        expected.append((far - near) / near)
    np.testing.assert_allclose(run.result.contrasts_, expected, rtol=1e-9)


def test_three_points_on_a_line_have_the_contrast_worked_by_hand():
    # The nearest are 1, 1 and 3 away, and the farthest 4, 3 and 4.
    run = trace("dimensionality", [0, 1, 4], max_dimensions=1)
    assert run.result.contrasts_ == pytest.approx([(11 - 5) / 5])


def test_without_a_table_it_runs_on_the_points_that_the_window_opens_on():
    assert [str(step.text) for step in trace("dimensionality")] == [
        str(step.text) for step in example_run("dimensionality")
    ]
    assert not np.array_equal(
        trace("dimensionality", seed=1).data.X, trace("dimensionality").data.X
    )


def test_the_histogram_is_numpys_and_narrows():
    spreads = []
    for _, step in named(example_run("dimensionality"), "Measured"):
        distances = pdist(step.state.columns[:, : step.state.dimensions])
        counts, _ = np.histogram((distances / distances.mean()).clip(max=2.5), 50, (0, 2.5))
        np.testing.assert_allclose(step.state.shares, counts / len(distances))
        spreads.append(np.count_nonzero(counts))
    assert spreads[-1] < spreads[0] / 4


def test_one_points_nearest_and_farthest_are_scipys():
    step = example_run("dimensionality")[5]
    distances = apart(step.state.columns[:, : step.state.dimensions])
    for finer, own in zip(step.inside, distances, strict=True):
        near, far = np.nanmin(own), np.nanmax(own)
        assert mentions(finer.text, near, far, np.nanargmin(own), np.nanargmax(own))
        assert result_of(finer.formula) == shown((far - near) / near)


@pytest.mark.parametrize("seed", range(4))
def test_useless_columns_spoil_the_clusters_and_dropping_them_mends_them(seed):
    run = trace("dimensionality", max_dimensions=2, useless_columns=20, seed=seed)
    truth = KMeans(3, n_init=5, random_state=0).fit_predict(run.data.X)
    spoilt = named(run, "Spoilt")[-1][1].state
    assert adjusted_rand_score(truth, spoilt.labels) < 0.6
    assert run.result.strays_[-1] > 10
    assert run.result.selected_columns_.tolist() == [0, 1]
    assert adjusted_rand_score(truth, run.result.labels_) == 1


def test_a_columns_score_is_the_variance_that_scikit_learns_kmeans_explains():
    run = example_run("dimensionality")
    for column, score in zip(run[0].state.columns.T, run.result.column_scores_, strict=False):
        start = np.quantile(column, [1 / 6, 3 / 6, 5 / 6])[:, None]
        inertia = KMeans(3, init=start, n_init=1, tol=0).fit(column[:, None]).inertia_
        assert score == pytest.approx(1 - inertia / (column.var() * len(column)))


def test_the_selection_is_not_told_which_columns_are_real():
    run = example_run("dimensionality", "Fails on overlap")
    assert run.result.selected_columns_.max() >= 2
    assert "was kept" in str(run[-1].text)


@pytest.mark.parametrize(
    ("X", "options", "cause"),
    [
        (None, {"max_dimensions": 0}, "max_dimensions can't be 0"),
        (None, {"seed": -1}, "seed is −1"),
        (np.zeros((10_000, 1)), {"max_dimensions": 600}, "Choose 500 or fewer"),
    ],
)
def test_bad_input_is_refused_by_its_cause(X, options, cause):
    with pytest.raises(ValueError, match=cause):
        trace("dimensionality", X, **options)


@quick
@given(awkward_points(min_rows=2))
def test_a_longer_run_begins_with_the_contrasts_of_a_shorter_one(X):
    short, long = (
        trace("dimensionality", X, max_dimensions=most, useless_columns=1).result.contrasts_
        for most in (4, 9)
    )
    np.testing.assert_array_equal(long[:4], short)
    assert np.all(long >= 0)
