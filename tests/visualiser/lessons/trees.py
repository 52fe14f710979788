"""What the pages on trees and ensembles claim."""

import numpy as np

from tests.visualiser.lessons.facts import Claims, checks, percent, trials


def weighted_gini(y, goes_left):
    sides = y[goes_left], y[~goes_left]
    return sum(len(own) * 2 * own.mean() * (1 - own.mean()) for own in sides) / len(y)


def first_cut(tree):
    """Its threshold, and the rows that it sends left."""
    arrays = tree.state.tree.arrays
    return arrays.threshold[0], tree.X[:, arrays.feature[0]] <= arrays.threshold[0]


@checks("Choosing a threshold")
def purest(tree):
    x, y, (best, goes_left) = tree.X[:, 0], tree.data.y, first_cut(tree)
    cuts = (x[1:] + x[:-1]) / 2
    low, high = (cut for cut in cuts if not (np.ptp(y[x < cut]) and np.ptp(y[x > cut])))
    pure = weighted_gini(y, x < low)
    assert np.isclose(pure, weighted_gini(y, x < high))
    return Claims(
        str(best),
        [low, high, best],
        [low, best, high],
        [np.sum(x < low), pure, best, weighted_gini(y, goes_left)],
    )


@checks("Opposite corners")
def xor(free, demanding):
    assert all(weighted_gini(free.data.y, column > 0) == 0.5 for column in free.X.T)
    stump = free.given(max_depth=1)
    assert free.training > demanding.training == stump.training
    return Claims(
        "The left",
        [demanding["min_impurity_decrease"]],
        answer=[free.result.get_depth(), percent(free.training), percent(demanding.training)],
        try_next=[stump["max_depth"]],
    )


@checks("The first move")
def greedy(free, barred):
    ginis = [weighted_gini(own.data.y, first_cut(own)[1]) for own in (free, barred)]
    assert ginis[0] < ginis[1] and free.training < barred.training
    assert free.given(max_depth=10).training == 1
    return Claims(
        "The right",
        [*ginis, free["max_depth"]],
        answer=[first_cut(free)[1].sum(), percent(free.training), percent(barred.training)],
    )


@checks("Importance")
def importance(tree):
    first, second = tree.result.feature_importances_
    stump = tree.given(max_depth=1)
    assert first > second and stump.result.feature_importances_.max() == 1
    return Claims("More than x2", answer=[first, second], try_next=[stump["max_depth"]])


@checks("A twin joins")
def twins(tree):
    [alone], shares = trials("Importance"), tree.result.feature_importances_
    assert np.array_equal(alone.X, tree.X[:, :2]) and np.corrcoef(tree.X.T)[0, 2] > 0.99
    assert tree.prepared(features=("x2", "x3")).result.feature_importances_.argmax() == 1
    return Claims(
        tree.data.features[shares.argmax()],
        [alone.result.feature_importances_[0]],
        answer=shares[[0, 2, 1]],
    )


@checks("No limit, or a limit on depth")
def depth(deep, shallow):
    stump = deep.given(max_depth=1)
    assert stump.test > shallow.test < deep.test
    return Claims(
        "The right",
        [shallow["max_depth"]],
        answer=[deep.training, deep.test, shallow.test],
        try_next=[stump["max_depth"]],
    )


@checks("A limit on leaf size")
def leaf_size(deep, limited):
    coarse = deep.given(min_samples_leaf=20)
    assert limited.training > deep.training and limited.test < min(deep.test, coarse.test)
    return Claims(
        "Training up, test down",
        [limited["min_samples_leaf"]],
        answer=[deep.training, limited.training, deep.test, limited.test],
        try_next=[coarse["min_samples_leaf"]],
    )


@checks("Growing, then pruning")
def pruning(pruned):
    full = pruned.given(ccp_alpha=0)
    grown, kept = full.result.get_n_leaves(), pruned.result.get_n_leaves()
    assert kept < grown / 4
    return Claims("Under a quarter", [grown], answer=[kept, full.test, pruned.test])


@checks("Stumps, bagged and boosted")
def bag_or_boost(bagged, boosted):
    cuts = [member.arrays.threshold[0] for member in bagged.state.members]
    assert np.ptp(cuts) < np.ptp(bagged.X) / 4
    assert bagged["max_depth"] == boosted["max_depth"] == 1 and len(cuts) == boosted["n_estimators"]
    deeper = bagged.given(max_depth=4)
    assert max(deeper.training, boosted.training) < bagged.training / 3
    return Claims(
        "Boosting",
        [len(cuts)],
        answer=[bagged.training, boosted.training],
        try_next=[deeper["max_depth"]],
    )


def mistakes(ada):
    stumps = ada.state.stumps
    return [np.flatnonzero(own.predict(ada.X) != ada.data.y).tolist() for own in stumps]


@checks("After the first stump")
def easy_points(ada):
    wrong = mistakes(ada)
    first, second, third = (ada.run[index].state.weights for index in (0, 3, 6))
    assert wrong[:2] == [[4], [0, 1]] and np.allclose([second[4], third[:2].sum()], 0.5)
    assert np.ptp(second[:4]) == 0 and (third[:2] > second[:2]).all()
    longer = ada.given(n_estimators=10)
    assert longer.state.weights.min() > 0
    return Claims(
        "Keep them, but lighter",
        [len(ada.X) - len(wrong[0])],
        answer=[first[0], second[0], ada.result.estimator_errors_[1]],
        try_next=[len(longer.state.stumps)],
    )


@checks("The vote")
def vote(ada):
    stumps, rows = ada.state.stumps, len(ada.X)
    wrong = np.concatenate(mistakes(ada))
    assert len(set(wrong)) == len(wrong) and np.ptp(stumps[-1].predict(ada.X)) == 0
    so_far = np.sum(ada.run[6].state.predict(ada.X) == ada.data.y)
    return Claims(
        f"All {ada.training * rows:.0f}",
        [rows],
        [rows, so_far],
        [*(own.arrays.threshold[0] for own in stumps), *ada.result.estimator_errors_],
    )


@checks("Far from the data")
def trend(boosting):
    x, y, far = boosting.X[:, 0], boosting.data.y, 100
    [slope], (at_end, beyond) = set(y / x), boosting.result.predict([[x.max()], [far]])
    assert at_end == beyond and boosting.scene.look.limits[1] > far
    assert boosting.given(n_estimators=100, max_depth=3).result.predict([[far]]) < y.max() + 1e-9
    return Claims(
        f"About {beyond:.0f}",
        [slope, x.min(), x.max(), far],
        [slope * far, round(beyond), y.mean()],
        [beyond, far, x.max()],
        titles=[slope],
    )


@checks("A tree, step by step", "A random forest", "Gradient boosting", "XGBoost")
def without_numbers(trial):
    return Claims()


@checks("Tips: a regression tree")
def tips_tree(tree):
    bill = tree.result.feature_importances_[tree.data.features.index("total_bill")]
    return Claims(notes=[tree.result.get_depth(), tree.test, tree.score(1, "r2"), bill])


@checks("Tips: pruning")
def tips_pruning(pruned):
    root = pruned.given(ccp_alpha=1)
    assert root.result.get_n_leaves() == 1
    return Claims(notes=[*pruned.result.ccp_alphas_[-4:], root.state.predict(root.X)[0]])
