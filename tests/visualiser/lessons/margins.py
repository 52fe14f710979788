"""What the pages on support vector machines claim."""

import math

import numpy as np

from tests.visualiser.lessons.facts import Claims, checks, percent, trials


def width(svm):
    return svm.state.reading.width


def tilt(svm):
    """Of the street from upright, in whole degrees."""
    origin, across, up = svm.result.decision_function([[0, 0], [1, 0], [0, 1]])
    return round(abs(math.degrees(math.atan((up - origin) / (across - origin)))))


@checks("A large C and a small C")
def support_vectors(strict, lax):
    few, many = len(strict.result.support_), len(lax.result.support_)
    reach = np.abs(lax.result.decision_function(lax.X)).round(6)
    assert np.abs(strict.X[strict.result.support_]).max() == np.abs(strict.X).min()
    assert many == len(lax.X)
    return Claims(
        f"All {many}",
        [strict["C"], few, lax["C"]],
        [few, many],
        [width(strict), width(lax), np.sum(reach < 1), np.sum(reach == 1)],
    )


@checks("Hard and soft margins")
def no_outlier(hard, soft):
    assert np.allclose(*(own.result.decision_function(own.X) for own in (hard, soft)))
    cheap = hard.given(C=0.01)
    assert hard["C"] == math.inf > soft["C"] and tilt(hard) == 0 and width(cheap) > width(hard)
    return Claims("No, the same street", answer=[width(hard)], try_next=[cheap["C"]])


@checks("An outlier arrives")
def outlier(hard, soft):
    before = trials("Hard and soft margins")
    assert np.array_equal(hard.X[:-1], before[0].X)
    assert [own["C"] for own in before] == [hard["C"], soft["C"]]
    softened = hard.given(C=0.2)
    assert tilt(soft) == 0 and tilt(softened) < tilt(hard) / 4
    return Claims(
        "The hard margin",
        [width(before[0])],
        answer=[tilt(hard), width(hard), width(soft)],
        try_next=[softened["C"]],
    )


@checks("An SVM, raw and standardised")
def svm_scaling(raw, scaled):
    same_bills = np.column_stack([np.full(len(raw.X), raw.X[:, 0].mean()), raw.X[:, 1]])
    assert np.array_equal(raw.state.predict(raw.X), raw.state.predict(same_bills))
    squeezed = raw.prepared(scale="minmax")
    assert raw.test < min(scaled.test, squeezed.test)
    scores = [percent(raw.test), percent(scaled.test)]
    return Claims("Yes, it rises", answer=scores, try_next=[squeezed.X.min(), squeezed.X.max()])


@checks("A tree, raw and standardised")
def tree_scaling(raw, scaled):
    for depth in (1, raw["max_depth"], None):
        leaves = [own.given(max_depth=depth).state.leaves_of(own.X) for own in (raw, scaled)]
        assert np.array_equal(*leaves)
    assert raw.test == scaled.test and scaled.data.units == "standard"
    return Claims("No", answer=[percent(raw.test)])


@checks("Rings and a line")
def rings(svm):
    assert svm["kernel"] == "linear" and 0.5 < svm.training < 0.7
    return Claims("Little over half", answer=[percent(svm.training)])


@checks("A made feature")
def made_feature(svm):
    [flat] = trials("Rings and a line")
    assert np.allclose(svm.X[:, 1], np.square(flat.X).sum(axis=1)) and svm["kernel"] == "linear"
    assert svm.prepared(features=svm.data.features[1:]).training == 1
    return Claims("A circle", answer=[percent(svm.training)])


@checks("A kernel")
def kernel(svm):
    assert svm.data.features == ("x1", "x2") and svm.given(kernel="rbf").training == 1
    return Claims("Yes", [svm["degree"]], answer=[percent(svm.training)])


@checks("The widest street")
def street(svm):
    return Claims(notes=[len(svm.result.support_)])


@checks("The RBF kernel")
def rbf(svm):
    assert svm["kernel"] == "rbf"
    return Claims()


@checks("Iris: a polynomial SVM")
def iris(svm):
    data, test = svm.data, slice(svm.data.train_rows, None)
    is_right = svm.state.predicted(test) == data.targets[test]
    wrong = sorted(data.source_rows[test][~is_right])
    counts = [is_right.sum(), len(is_right), *wrong, *svm.result.n_support_]
    return Claims(notes=[len(data.features), svm["C"], *counts])
