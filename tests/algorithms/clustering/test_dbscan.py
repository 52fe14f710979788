import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import DBSCAN

from algorithms import trace
from algorithms.clustering.dbscan.inspector import chain
from algorithms.clustering.dbscan.state import Status
from tests.algorithms.reading import mentions, named
from tests.algorithms.sources import REAL, awkward_points, example_run, quick, real, scattered

METRICS = ["euclidean", "manhattan", "correlation", "cosine"]


def assert_agrees(X, algorithm="auto", **settings):
    ours = trace("dbscan", X, **settings).result
    theirs = DBSCAN(algorithm=algorithm, **settings).fit(X)
    np.testing.assert_array_equal(ours.core_sample_indices_, theirs.core_sample_indices_)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("min_samples", [1, 2, 5, 20, 500])
def test_labels_and_cores_are_scikit_learns(metric, min_samples):
    X = scattered(min_samples, 200, 4)[0]
    distances = pdist(X, metric.replace("manhattan", "cityblock"))
    for eps in np.quantile(distances, [0, 0.005, 0.02, 0.1, 1]) * 1.0001:
        assert_agrees(X, eps=eps, min_samples=min_samples, metric=metric)


@pytest.mark.parametrize("name", REAL)
def test_real_data_clusters_as_in_scikit_learn(name):
    X = real(name)[0]
    for eps in np.quantile(pdist(X), [0.02, 0.06]) * 1.0001:
        assert_agrees(X, eps=eps, min_samples=5)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("eps", [0.2, 0.3, 0.4, 0.5, 0.6, 0.7])
def test_points_right_at_the_edge_fall_as_in_scikit_learn(eps, metric):
    for min_samples in (3, 5, 8):
        assert_agrees(real("iris")[0], eps=eps, min_samples=min_samples, metric=metric)


@quick
@given(awkward_points(max_rows=25), st.sampled_from([1, 2, 3]), st.integers(1, 6))
def test_ties_and_repeats_cluster_as_in_scikit_learn(X, reach, min_samples):
    X = np.round(X / (np.abs(X).max() or 1) * 3)
    assert_agrees(X, "kd_tree", eps=reach, min_samples=min_samples)


def test_a_cluster_can_be_far_wider_than_eps():
    assert trace("dbscan", range(10), eps=1.1, min_samples=3).result.labels_.tolist() == [0] * 10


@pytest.mark.parametrize("direction", [1, -1])
def test_a_shared_border_point_joins_the_first_cluster_to_reach_it(direction):
    X = [-8, -7, -4, 0, 4, 7, 8][::direction]
    assert trace("dbscan", X, eps=4, min_samples=4).result.labels_.tolist() == [0] * 4 + [1] * 3


def test_a_chain_of_1500_points_is_followed_to_its_end():
    run = trace("dbscan", range(1500), eps=1, min_samples=2)
    assert set(run.result.labels_) == {0}
    assert "1,499 hops" in str(run.algorithm.inspector.why(run[-1].state, 1499)[-1])


def test_a_huge_eps_does_not_store_every_pair():
    X = scattered(0, 4000, 2)[0]
    trace("dbscan", X[:10])  # so that imports are not counted
    tracemalloc.start()
    labels = trace("dbscan", X, eps=1e6).result.labels_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert set(labels) == {0}
    assert peak < len(X) ** 2 / 4


def test_a_run_of_nothing_but_noise_says_so():
    assert "everything is noise" in str(trace("dbscan", [0, 5, 10])[-1].text)


def test_the_finer_steps_are_the_textbook_visits_one_point_at_a_time():
    run = example_run("dbscan")
    near = cdist(run.data.X, run.data.X) <= run.parameters["eps"]
    least, labels = run.parameters["min_samples"], np.full(len(near), -1)
    queue, cluster = set(), -1
    for step in run:
        for visit in step.inside:
            row, count = visit.row, near[visit.row].sum()
            assert visit.from_queue == (row in queue) == bool(queue)
            assert visit.decision == (row, count >= least)
            assert mentions(visit.text, count)
            assert mentions(visit.formula, run.parameters["eps"], count, least)
            queue.discard(row)
            if count >= least:
                cluster += not visit.from_queue
                labels[row] = cluster
                newcomers = np.flatnonzero(near[row] & (labels < 0))
                assert visit.newcomers.tolist() == newcomers.tolist()
                labels[newcomers] = cluster
                queue.update(newcomers)
            np.testing.assert_array_equal(visit.state.labels, labels)
            assert set(np.flatnonzero(visit.state.status == Status.QUEUED)) == queue
        np.testing.assert_array_equal(step.state.labels, labels)
    assert cluster == labels.max() > 0


def test_the_chain_to_a_point_hops_between_core_points_from_its_clusters_start():
    run = example_run("dbscan")
    X, result = run.data.X, run.result
    starts = [step.row for _, step in named(run, "Opened")]
    for row in np.flatnonzero(result.labels_ >= 0):
        links = chain(run[-1].state, row)
        assert (links[0], links[-1]) == (starts[result.labels_[row]], row)
        assert set(links[:-1]) <= set(result.core_sample_indices_)
        assert np.all(np.linalg.norm(np.diff(X[links], axis=0), axis=1) <= run.parameters["eps"])
