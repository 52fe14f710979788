"""What the pages on data and evidence claim."""

from dataclasses import replace

import numpy as np
from scipy.stats import skew

from tests.visualiser.lessons.facts import Claims, Trial, checks, percent, trials


@checks("A lopsided column")
def standardising(scaling):
    before = scaling.X[:, 0]
    after, squeezed = (
        own.state.transform(own.X)[:, 0] for own in (scaling, scaling.given(method="minmax"))
    )
    assert np.allclose([skew(after), skew(squeezed)], skew(before))
    (low, high), (count, _) = np.unique(after, return_counts=True)
    return Claims(
        "The same shape", before, answer=[low, count, high, after.mean(), after.std(), skew(after)]
    )


@checks("Lines through a cloud")
def pca_or_regression(pca):
    (regression, _), (across, up) = np.polyfit(*pca.X.T, 1), pca.result.components_[0]
    assert up / across > regression
    return Claims("Steeper", [regression], answer=[up / across, regression])


@checks("The same clue again")
def copies(bayes):
    assert not np.ptp(bayes.X, axis=1).any()

    def chance(trial, count):
        names = trial.data.features[:count]
        fewer = trial.given(query=None).prepared(features=names)
        return 100 * fewer.result.predict_proba([[1] * count])[0, 1]

    once, twice, thrice = (chance(bayes, count) for count in (1, 2, 3))
    smoother = bayes.given(alpha=5)
    assert once < thrice and chance(smoother, 1) < chance(smoother, 3) < thrice
    return Claims(
        f"More than {once:.0f}%",
        [bayes.data.classes[1], once],
        [once] * 3,
        [twice, thrice, len(bayes.data.features)],
    )


@checks("A rare class")
def accuracy(metrics):
    (cleared, flagged), (missed, found) = metrics.result.confusion_matrix_
    rows, lower = metrics.data.test_rows, metrics.given(threshold=0.25)
    assert found == flagged == 0 and lower.result.recall_ > 0 and lower.test < metrics.test
    return Claims(
        "None of them",
        [percent(metrics.test), rows, missed],
        answer=[cleared, rows, percent(metrics.result.recall_)],
        try_next=[lower["threshold"]],
    )


@checks("Labels by the toss of a coin")
def no_signal(tree):
    others = [Trial(replace(tree.scene, seed=seed)).test for seed in range(10)]
    assert abs(np.mean(others) - 0.5) < 0.06
    return Claims("Well in training only", answer=[percent(tree.training), percent(tree.test)])


@checks("A large sample")
def biased(tree):
    assert tree.X[:, 0].max() < tree.data.points[:, 0].max() / 3
    assert all(tree.given(max_depth=depth).test < 0.75 for depth in (1, 2, 3, None))
    return Claims(
        "Below 75%", [len(tree.X)], [90, 75], [percent(tree.training), percent(tree.test)]
    )


@checks("A small sample")
def fair(tree):
    [large] = trials("A large sample")
    assert np.array_equal(*(own.data.points[len(own.X) :] for own in (tree, large)))
    assert tree.test > large.test and len(large.X) == 10 * len(tree.X)
    return Claims(
        "Yes", [len(tree.X), percent(large.test), len(large.X)], answer=[percent(tree.test)]
    )
