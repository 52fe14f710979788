"""Each example shows what its title promises."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.svm import SVC

from algorithms import catalogue
from algorithms.clustering.dbscan.state import Status
from algorithms.core.scores import scores
from tests.algorithms.reading import named
from tests.algorithms.sources import example_run, start_example, table_for


def example(algorithm_id, title):
    return next(each for each in catalogue.find(algorithm_id).examples if str(each.title) == title)


def rerun(algorithm_id, scene, **parameters):
    return start_example(
        catalogue.find(algorithm_id), replace(scene, parameters=parameters)
    ).finish()


def likeness(run, scene):
    """How near the clusters are to the groups that made the data: 1 is the same, 0 is chance."""
    labels, truth = run.result.labels_, table_for(scene).column("y").values
    return adjusted_rand_score(truth[labels >= 0], labels[labels >= 0])


def accuracy(run, part):
    return scores(run[-1].state)[part]["accuracy"]


def test_kmeans_opens_on_five_to_eight_large_moves_from_a_poor_start():
    run = example_run("kmeans")
    shifts = np.linalg.norm(np.diff(run[-1].state.trails, axis=0), axis=2).max(axis=1)
    assert 5 <= len(shifts) <= 8
    assert shifts.min() > np.ptp(run.data.X, axis=0).max() / 20
    assert run[2].objective > 3 * run.result.inertia_
    assert likeness(run, example("kmeans", "A poor start")) > 0.9


def test_the_best_of_six_starts_is_not_the_first():
    inertias = [
        step.objective for _, step in named(example_run("kmeans", "Best of six"), "Restarted")
    ]
    assert min(inertias) < inertias[0]
    assert max(inertias) > 1.05 * min(inertias)


def test_dbscan_opens_on_noise_passed_over_border_points_and_noise_left_out():
    run = example_run("dbscan")
    passed_over, last = run[1].state.status == Status.NOISE, run[-1].state
    assert Status.BORDER in last.status[passed_over]
    assert last.count(Status.BORDER) >= 4
    assert last.count(Status.NOISE) >= 4
    assert likeness(run, example("dbscan", "Two moons")) == 1


def test_agglomerative_opens_on_twelve_letters_whose_merges_can_be_told_apart():
    run = example_run("agglomerative")
    assert [run.data.letter(row) for row in range(run.data.train_rows)] == list("ABCDEFGHIJKL")
    assert np.diff(run.result.linkage_matrix_[:, 2]).min() > 0.03


def test_the_tree_opens_on_a_few_countable_steps_that_use_both_features():
    run = example_run("tree")
    assert (run.data.train_rows, run.data.test_rows) == (24, 8)
    assert len(np.unique(run.data.points, axis=0)) == 32, "a point hides another"
    assert 9 <= len(run) <= 14
    assert {step.decision[0] for _, step in named(run, "Divided")} == {0, 1}
    for before, step in named(run, "Divided"):
        assert "ties" not in str(step.text)
        assert np.any(before.state.predict(run.data.X) != step.state.predict(run.data.X))


def test_boosting_opens_on_stumps_that_shrink_the_residuals():
    run = example_run("gradient-boosting")
    assert (run.parameters["max_depth"], run.parameters["learning_rate"]) == (1, 0.5)
    assert len(run.data.features) == 1
    assert run[-1].state.residuals.std() < run[1].state.residuals.std() / 4
    assert scores(run[-1].state)["test"]["r2"] > 0.8


def test_the_svm_opens_on_a_short_run_whose_street_shrinks_onto_three_points():
    run = example_run("svm")
    assert len(run) <= 16
    assert run[1].objective > 1.25 * run[-1].objective
    widest = SVC(kernel="linear", C=1e9, tol=1e-8).fit(run.data.X, run.data.y)
    assert run[-1].objective == pytest.approx(2 / np.linalg.norm(widest.coef_), rel=1e-3)
    assert run.result.support_.tolist() == widest.support_.tolist()
    assert len(widest.support_) == 3


@pytest.mark.parametrize(
    ("algorithm_id", "title"), [("dbscan", "Rings"), ("agglomerative", "Single on rings")]
)
def test_the_rings_are_found(algorithm_id, title):
    assert likeness(example_run(algorithm_id, title), example(algorithm_id, title)) == 1


def test_kmeans_fails_on_moons_that_dbscan_parts():
    scene = example("kmeans", "Fails on moons")
    assert likeness(example_run("kmeans", "Fails on moons"), scene) < 0.35
    assert likeness(rerun("dbscan", scene, eps=0.25), scene) == 1


@pytest.mark.parametrize("eps", [0.05, 0.1, 0.15, 0.2, None, 0.5, 0.8, 1.5])
def test_no_eps_finds_all_three_uneven_groups(eps):
    scene = example("dbscan", "Fails if uneven")
    run = rerun("dbscan", scene, **({"eps": eps} if eps else scene.parameters))
    assert likeness(run, scene) < 0.7 or np.mean(run.result.labels_ < 0) > 0.25


def test_single_linkage_chains_blobs_that_ward_parts():
    scene = example("agglomerative", "Fails: chaining")
    labels = example_run("agglomerative", "Fails: chaining").result.labels_
    assert np.bincount(labels).max() > 0.9 * len(labels)
    assert likeness(rerun("agglomerative", scene, linkage="ward"), scene) > 0.8


def test_the_overfitted_tree_does_worse_on_test_rows_than_a_shallow_one():
    deep = example_run("tree", "Fails: overfits")
    shallow = rerun("tree", example("tree", "Fails: overfits"), max_depth=2)
    assert accuracy(deep, "train") == 1
    assert accuracy(deep, "test") < accuracy(shallow, "test") - 0.1


def test_overfitted_boosting_ends_far_above_its_best_test_loss():
    run = example_run("gradient-boosting", "Fails: overfits")
    losses = [scores(step.state) for _, step in named(run, "Added")]
    assert losses[-1]["train"]["mse"] < 0.01
    assert losses[-1]["test"]["mse"] > 1.5 * min(loss["test"]["mse"] for loss in losses)


def test_a_straight_street_fails_on_circles_that_the_rbf_kernel_parts():
    assert accuracy(example_run("svm", "Fails on circles"), "train") < 0.65
    assert accuracy(rerun("svm", example("svm", "Fails on circles"), kernel="rbf"), "train") == 1
