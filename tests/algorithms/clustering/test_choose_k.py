import numpy as np
import pytest
from hypothesis import given, settings
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples, silhouette_score

from algorithms import Run, trace
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import (
    awkward_points,
    example_run,
    quick,
    real,
    scattered,
    standardised,
)

PAIRS = [0, 1, 10, 11, 20, 21]


def test_lower_inertia_does_not_mean_a_better_k():
    result = trace("choose-k", PAIRS, max_clusters=5).result
    assert result.inertias_[2:].tolist() == [1.5, 1.0, 0.5]
    assert result.silhouettes_[2:].round(2).tolist() == [0.90, 0.60, 0.30]
    assert np.isnan(result.silhouettes_[0])
    assert result.best_k_ == 3


def test_the_published_inertias_of_standardised_iris_are_reached():
    result = trace("choose-k", real("iris")[0], scale="standard", max_clusters=3, n_init=20).result
    assert result.inertias_ == pytest.approx([600, 222.362, 139.8204963597497], abs=1e-3)
    assert result.silhouettes_[2] == pytest.approx(0.45994823920518635, abs=1e-8)
    assert result.best_k_ == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_curves_are_scikit_learns(seed):
    X = standardised(real("wine")[0])
    run = trace("choose-k", X, n_init=10, random_state=seed)
    theirs = [KMeans(k, n_init=10, random_state=seed).fit(X).inertia_ for k in range(1, 7)]
    assert run.result.inertias_ == pytest.approx(theirs, rel=0.025)
    scores = [silhouette_score(X, step.state.labels) for _, step in named(run, "Scored")]
    assert run.result.silhouettes_[1:] == pytest.approx(scores, rel=1e-8)
    assert run.result.best_k_ == 2 + np.argmax(scores)


@pytest.mark.parametrize(("rows", "n_init"), [(40, 1), (40, 3), (1_100, 10)])
def test_inside_a_k_is_the_run_of_kmeans_itself_whether_kept_or_made_again(rows, n_init):
    X, how = scattered(0, rows)[0], {"n_init": n_init, "random_state": 4}
    step = named(trace("choose-k", X, max_clusters=3, **how), "Clustered")[2][1]
    alone = trace("kmeans", X, n_clusters=3, init="k-means++", **how)
    assert isinstance(step.inside, Run) and step.inside is step.inside
    assert [str(own.text) for own in step.inside] == [str(own.text) for own in alone]
    np.testing.assert_array_equal(step.state.labels, alone.result.labels_)


def test_each_points_a_and_b_lead_to_its_silhouette():
    X = scattered(3, 25)[0]
    step = named(trace("choose-k", X, max_clusters=4), "Scored")[-1][1]
    labels, distances = step.state.labels, cdist(X, X)
    expected = silhouette_samples(X, labels)
    for row, finer in enumerate(step.inside):
        own = labels == labels[row]
        a = distances[row, own].sum() / (own.sum() - 1)
        b = min(distances[row, labels == k].mean() for k in set(labels) - {labels[row]})
        assert mentions(finer.text, a, b, expected[row])
        assert result_of(finer.formula) == shown(expected[row])
    assert result_of(step.formula) == shown(expected.mean())


def test_a_lone_point_scores_zero_and_the_caption_says_why():
    step = named(trace("choose-k", [0, 1, 9], max_clusters=2), "Scored")[0][1]
    assert [finer.silhouette for finer in step.inside] == pytest.approx([8 / 9, 7 / 8, 0])
    assert "lone point" in str(step.inside[2].text)


def test_it_stops_at_the_number_of_distinct_points_and_says_so():
    run = trace("choose-k", [1, 1, 2, 2], max_clusters=3)
    assert run.result.inertias_.tolist() == [1, 0]
    assert "only 2 distinct points" in str(run[-1].text)


def test_other_settings_on_the_same_data_are_not_answered_from_memory():
    X = scattered(0, 60)[0]
    first = trace("choose-k", X, n_init=1)
    for change in ({"max_clusters": 8}, {"n_init": 6}, {"random_state": 1}):
        values = {**first.parameters, **change}
        again = Run(first.algorithm, first.data, values).result
        np.testing.assert_equal(
            again.attributes(), trace("choose-k", X, **values).result.attributes()
        )


@pytest.mark.parametrize(
    ("rows", "values", "cause"),
    [(9, {"max_clusters": 1}, "max_clusters can't be 1"), (10_001, {}, "up to 10,000 training")],
)
def test_bad_input_is_refused_by_name(rows, values, cause):
    with pytest.raises(ValueError, match=cause):
        trace("choose-k", np.arange(rows), **values)


def test_it_opens_on_an_elbow_and_a_peak_at_three_within_fifteen_presses():
    run = example_run("choose-k")
    assert len(run) <= 16
    assert "The elbow is at K = 3" in str(run[-3].text)
    assert "K = 3 has the highest silhouette" in str(run[-2].text)


def test_points_without_groups_have_no_elbow():
    assert "no clear elbow" in str(example_run("choose-k", "No elbow")[-3].text)
    assert "no clear elbow" in str(trace("choose-k", np.arange(240))[-3].text)


def test_two_rings_get_their_highest_silhouette_far_from_two():
    assert example_run("choose-k", "Fails on rings").result.best_k_ > 5


@settings(quick, max_examples=25)
@given(awkward_points(min_rows=2))
def test_every_k_has_k_clusters_and_the_best_has_the_highest_silhouette(X):
    run = trace("choose-k", X, n_init=1)
    counts = [len(set(step.state.labels)) for _, step in named(run, "Clustered")]
    assert counts == list(range(1, min(6, len(np.unique(X, axis=0))) + 1))
    scores = run.result.silhouettes_
    if len(scores) > 1:
        assert scores[run.result.best_k_ - 1] == pytest.approx(scores[1:].max())
