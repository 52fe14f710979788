import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans, kmeans_plusplus

from algorithms import trace
from algorithms.core.scores import scores
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import REAL, awkward_points, quick, real, scattered, standardised

STARTS = ["random", "random-partition", "k-means++"]


def assert_agrees(X, centres, max_iter=300):
    settings = {"n_clusters": len(centres), "init": centres, "max_iter": max_iter}
    ours = trace("kmeans", X, **settings).result
    theirs = KMeans(n_init=1, tol=0, **settings).fit(X)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, 1e-8, 1e-8)
    assert ours.inertia_ == pytest.approx(theirs.inertia_, rel=1e-8)
    np.testing.assert_array_equal(ours.predict(X * 1.1), theirs.predict(X * 1.1))


@pytest.mark.parametrize("max_iter", [1, 2, 300])
@pytest.mark.parametrize(("clusters", "features"), [(1, 2), (2, 1), (3, 2), (7, 5), (25, 3)])
def test_given_centres_lead_where_they_do_in_scikit_learn(clusters, features, max_iter):
    X = scattered(clusters, 150, features)[0]
    assert_agrees(X, X[:clusters], max_iter)


@pytest.mark.parametrize("name", REAL)
def test_real_data_clusters_as_in_scikit_learn(name):
    X = standardised(real(name)[0])
    assert_agrees(X, np.random.default_rng(0).normal(0, 0.3, (4, X.shape[1])))


@pytest.mark.parametrize("seed", range(5))
def test_an_empty_cluster_is_refilled_as_in_scikit_learn(seed):
    X = scattered(seed)[0]
    assert_agrees(X, np.vstack([X[:3], [50, 50, 50]]))


def test_kmeans_plus_plus_starts_as_well_as_scikit_learns_and_better_than_random():
    X = scattered(0, 100, 2, classes=6)[0]

    def cost(place):
        return np.mean([cdist(X, place(seed), "sqeuclidean").min(1).sum() for seed in range(100)])

    def ours(init):
        settings = {"n_clusters": 6, "init": init, "max_iter": 1}
        return lambda seed: trace("kmeans", X, seed=seed, **settings)[1].state.centres

    theirs = cost(lambda seed: kmeans_plusplus(X, 6, random_state=seed)[0])
    assert cost(ours("k-means++")) == pytest.approx(theirs, rel=0.05)
    assert cost(ours("random")) > 1.3 * theirs


@pytest.mark.parametrize("init", STARTS)
def test_restarts_keep_the_lowest_inertia_and_find_scikit_learns(init):
    X = real("iris")[0]
    run = trace("kmeans", X, n_clusters=3, init=init, n_init=30)
    inertias = [step.inside.result.inertia_ for _, step in named(run, "Restarted")]
    assert len(inertias) == 30
    assert run.result.inertia_ == pytest.approx(min(inertias), rel=1e-12)
    best = KMeans(3, n_init=30, random_state=0).fit(X).inertia_
    assert run.result.inertia_ == pytest.approx(best, rel=1e-4)


def test_random_state_follows_the_seed_unless_it_is_given():
    def first_centres(**options):
        return trace("kmeans", scattered(0)[0], **options)[1].state.centres.tolist()

    assert first_centres(seed=4) == first_centres(seed=9, random_state=4) != first_centres(seed=9)


def test_the_published_iris_clusters_are_reproduced():
    X = real("iris")[0]
    run = trace("kmeans", X, scale="standard", init=standardised(X)[[82, 46, 120]])
    assert np.bincount(run.result.labels_).tolist() == [53, 50, 47]
    published = {"inertia": 139.8204963597497, "silhouette": 0.45994823920518635}
    assert scores(run[-1].state)["train"] == pytest.approx(published, rel=1e-10)
    best = [trace("kmeans", X, scale="standard", n_clusters=k, n_init=10) for k in (1, 2)]
    assert [each.result.inertia_ for each in best] == pytest.approx([600, 222.362], abs=5e-4)


@pytest.mark.parametrize(("centres", "inertia"), [([[3, 0], [3, 2]], 36), ([[0, 0], [6, 0]], 4)])
def test_the_start_decides_which_answer_is_found(centres, inertia):
    X = [[0, 0], [0, 2], [6, 0], [6, 2]]
    assert trace("kmeans", X, n_clusters=2, init=centres).result.inertia_ == inertia


@pytest.mark.parametrize(
    ("k", "inertia", "silhouette"), [(3, 1.5, 0.9), (4, 1, 0.6), (5, 0.5, 0.3)]
)
def test_a_lower_inertia_can_come_with_a_worse_silhouette(k, inertia, silhouette):
    run = trace("kmeans", [0, 1, 10, 11, 20, 21], n_clusters=k, n_init=20)
    expected = {"inertia": inertia, "silhouette": silhouette}
    assert scores(run[-1].state)["train"] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("scale", "partner"), [("none", 2), ("standard", 1)])
def test_standardising_changes_the_clusters(scale, partner):
    X = [[0, 0], [0, 30], [1, 10], [1, 40]]
    labels = trace("kmeans", X, n_clusters=2, n_init=20, scale=scale).result.labels_
    assert np.flatnonzero(labels == labels[0]).tolist() == [0, partner]


@pytest.mark.parametrize("init", STARTS)
@pytest.mark.parametrize("X", [[1, 1, 2, 2], [0.1, 0.1, 0.1, 0.7, 0.7, 0.7]])
def test_too_few_distinct_points_end_the_run_and_are_named(X, init):
    run = trace("kmeans", X, n_clusters=3, init=init)
    assert str(run[-1].text).startswith("Done")
    assert "only 2 distinct points" in str(run[-1].text)


def test_an_empty_cluster_takes_the_farthest_point():
    run = trace("kmeans", [0, 1, 2, 10], init=[[0], [1], [100]])
    assert run.result.cluster_centers_.ravel().tolist() == [0, 1.5, 10]
    assert "Centre 2 had none" in str(run[3].text)


def test_a_point_midway_joins_the_lower_centre_despite_rounding():
    assignment = trace("kmeans", [0.1, 0.2, 0.3], n_clusters=2, init=[[0.1], [0.3]])[2]
    assert assignment.state.labels.tolist() == [0, 0, 1]
    assert "tie" in str(assignment.inside[1].text)


def test_a_run_cut_short_ends_on_an_assignment_and_says_so():
    run = trace("kmeans", scattered(1, 150)[0], n_clusters=6, max_iter=1)
    assert type(run[-2]).__name__ == "Assigned"
    assert "Not converged" in str(run[-1].text)


def test_a_best_start_that_was_cut_short_is_not_called_done():
    run = trace("kmeans", scattered(1, 150)[0], n_clusters=6, max_iter=1, n_init=3)
    assert str(run[-1].text).startswith("Not converged")


@quick
@given(awkward_points(), st.integers(1, 6), st.sampled_from(STARTS), st.integers(0, 9))
@example(np.c_[[0.1, -0.1, -0.2, 0.1, -0.1]], 3, "random-partition", 3565)  # a refill is lost
@example(np.c_[[-2, -2, -1, -2, -1, -1, 0, -2, 1, -2, -2, -1]] * 0.7, 7, "random", 2514)  # rounding
def test_any_run_settles_with_as_many_clusters_as_the_points_allow(X, clusters, init, seed):
    clusters = min(clusters, len(X))
    run = trace("kmeans", X, n_clusters=clusters, init=init, seed=seed)
    assert str(run[-1].text).startswith("Done")
    assert len(set(run.result.labels_)) == min(clusters, len(np.unique(X, axis=0)))
    inertias = [step.objective for step in run[2:]]
    assert np.all(np.diff(inertias) <= 1e-12 * np.sum(X**2))


class TestFinerSteps:
    X = scattered(3, rows=25, features=2)[0]

    def test_each_points_distances_lead_to_its_assignment(self):
        for before, step in named(trace("kmeans", self.X), "Assigned"):
            distances = cdist(self.X, before.state.centres)
            for row, finer in enumerate(step.inside):
                np.testing.assert_allclose(finer.distances, distances[row])
                assert finer.decision == distances[row].argmin() == step.state.labels[row]
                assert result_of(finer.formula) == shown(distances[row].min())
                assert mentions(finer.text, *sorted(distances[row])[:2])
            assert result_of(step.formula) == shown(np.sum(distances.min(axis=1) ** 2))

    def test_each_centres_mean_leads_to_the_move(self):
        for before, step in named(trace("kmeans", self.X), "Moved"):
            for cluster, finer in enumerate(step.inside):
                members = self.X[before.state.labels == cluster]
                np.testing.assert_allclose(step.state.centres[cluster], members.mean(axis=0))
                assert mentions(finer.text, len(members), *members.mean(axis=0))
                assert mentions(finer.formula.rsplit("=")[-1], *members.mean(axis=0))

    def test_a_kmeans_plus_plus_pick_has_its_share_of_the_squared_distances(self):
        placed = trace("kmeans", self.X, n_clusters=4, init="k-means++")[1]
        rows = [pick.decision for pick in placed.inside]
        np.testing.assert_array_equal(placed.state.centres, self.X[rows])
        assert result_of(placed.inside[0].formula) == shown(1 / 25)
        for made in (1, 2, 3):
            squares = cdist(self.X, self.X[rows[:made]], "sqeuclidean").min(axis=1)
            chances = squares / squares.sum()
            np.testing.assert_allclose(placed.inside[made].chances, chances)
            assert result_of(placed.inside[made].formula) == shown(chances[rows[made]])

    def test_a_random_partition_starts_from_its_groups_means(self):
        placed = trace("kmeans", self.X, init="random-partition")[1]
        dealt = placed.inside[0].state.labels
        means = [self.X[dealt == group].mean(axis=0) for group in range(3)]
        np.testing.assert_allclose(placed.state.centres, means)


@pytest.mark.parametrize("offset", [0, 1e5, 1e10])
def test_every_point_joins_its_nearest_centre_however_far_the_data_is_from_zero(offset):
    X = scattered(5, 30_000, 6)[0] + offset
    state = trace("kmeans", X, n_clusters=9, max_iter=2)[-1].state
    np.testing.assert_array_equal(state.labels, cdist(X, state.centres).argmin(axis=1))
