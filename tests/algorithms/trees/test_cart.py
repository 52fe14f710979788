import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

from algorithms import catalogue, trace
from algorithms.core.preparation import Preparation
from algorithms.core.scores import scores
from algorithms.tracing import start
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import awkward_points, quick, real, scattered, single_precision
from visualiser.data.bundled import BUNDLED

CRITERIA = ["gini", "entropy", "squared_error"]
RULES = [
    {"max_depth": 1},
    {"max_depth": 3},
    {"max_depth": None},
    {"max_depth": None, "min_samples_split": 25},
    {"max_depth": None, "min_samples_leaf": 9},
    {"max_depth": None, "min_impurity_decrease": 0.012},
    {"max_depth": None, "ccp_alpha": 0.021},
    {"max_depth": 4, "min_samples_leaf": 5, "min_samples_split": 14, "ccp_alpha": 0.004},
]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def task_of(criterion):
    return "regression" if criterion == "squared_error" else "classification"


def reference(criterion, **rules):
    model = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return model(criterion=criterion, **{"random_state": 0} | rules)


def sample(criterion, *shape):
    X, labels, amounts = scattered(*shape)
    return X, amounts if criterion == "squared_error" else labels


def impurity(y, criterion):
    if criterion == "squared_error":
        return y.var()
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - shares @ shares if criterion == "gini" else -shares @ np.log2(shares)


def score(y, left, criterion):
    return sum(side.mean() * impurity(y[side], criterion) for side in (left, ~left))


def every_cut(X, y, criterion, least=1):
    """The score of each allowed (feature, threshold), in the order that the tree tries them."""
    cuts = {}
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        for threshold in (values[:-1] + values[1:]) / 2:
            if least <= np.sum(column <= threshold) <= len(y) - least:
                cuts[feature, threshold] = score(y, column <= threshold, criterion)
    return cuts


def decisions(run):
    """Each node's step and training rows, found by following the splits from the root."""
    X = run.data.X
    rows = [np.arange(len(X))]
    for step, own in zip(run[1:], rows, strict=False):
        yield step, X[own], run.data.y[own]
        if type(step).__name__ == "Divided":
            left = X[own, step.decision[0]] <= step.decision[1]
            rows += [own[left], own[~left]]


def features_tie(X, y, criterion, least):
    cuts = every_cut(X, y, criterion, least)
    lowest = min(cuts.values())
    return len({feature for (feature, _), value in cuts.items() if value < lowest + 1e-9}) > 1


def untied(criterion, rules):
    """Data on which no node's best cut is shared by two features, and scikit-learn's tree."""
    for seed in range(40):
        X, y = sample(criterion, seed, 90, 3)
        model = reference(criterion, **rules).fit(X, y)
        passing = model.decision_path(X).toarray().T.astype(bool)
        splits, least = passing[model.tree_.children_left > 0], model.min_samples_leaf
        if model.tree_.n_node_samples[model.tree_.children_left > 0].min() == 2:
            break  # any feature parts two rows, so such a tree is compared on one feature
        if not any(features_tie(X[rows], y[rows], criterion, least) for rows in splits):
            return X, y, model
    return X[:, :1], y, reference(criterion, **rules).fit(X[:, :1], y)


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_without_ties_the_tree_is_scikit_learns(criterion, rules):
    X, y, theirs = untied(criterion, rules)
    ours = trace("tree", X, y, criterion=criterion, **rules).result
    new = single_precision(X * 1.07)
    assert ours.export_text() == export_text(theirs, max_depth=99)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())
    np.testing.assert_allclose(ours.predict(new), theirs.predict(new), 1e-8)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, 1e-8)
    if criterion != "squared_error":
        np.testing.assert_allclose(ours.predict_proba(new), theirs.predict_proba(new), 1e-8)


@pytest.mark.parametrize("least", [1, 6])
@pytest.mark.parametrize(
    ("name", "criterion"),
    [
        *((name, "gini") for name in ("iris", "wine", "breast-cancer", "penguins")),
        *((name, "entropy") for name in ("iris", "wine", "breast-cancer", "penguins")),
        ("diabetes", "squared_error"),
        ("tips", "squared_error"),
    ],
)
def test_on_real_data_every_node_is_decided_as_well_as_by_scikit_learn(name, criterion, least):
    X, y = real(name)
    settings = {"criterion": criterion, "min_samples_leaf": least}
    run = trace("tree", single_precision(X), y, max_depth=5, **settings)
    for step, X, y in decisions(run):
        stump = reference(max_depth=1, **settings).fit(X, y).tree_
        if type(step).__name__ == "Divided":
            best = stump.impurity[1:] @ stump.n_node_samples[1:] / len(y)
            ours = score(y, X[:, step.decision[0]] <= step.decision[1], criterion)
            assert ours == pytest.approx(best, rel=1e-8, abs=1e-10)
        else:
            assert step.node.depth == 5 or stump.node_count == 1


@pytest.mark.parametrize("criterion", CRITERIA)
def test_pruning_follows_scikit_learns_path(criterion):
    rules = {"max_depth": 4, "min_samples_leaf": 4}
    X, y, theirs = untied(criterion, rules)
    path = theirs.cost_complexity_pruning_path(X, y)
    run = trace("tree", X, y, criterion=criterion, ccp_alpha=100, **rules)
    prunings = [step for _, step in named(run, "Pruned")]
    assert [step.alpha for step in prunings] == pytest.approx(path.ccp_alphas[1:], rel=1e-8)
    assert [step.objective for step in prunings] == pytest.approx(path.impurities[1:], rel=1e-8)
    assert [result_of(step.formula) for step in prunings] == shown(path.ccp_alphas[1:])


def test_a_branch_whose_alpha_equals_the_price_is_pruned():
    X, y = [1, 2, 3, 4], [0, 0, 1, 1]
    leaves = [trace("tree", X, y, ccp_alpha=price).result.get_n_leaves() for price in (0.499, 0.5)]
    assert leaves == [2, 1]


def tips_tree(**settings):
    """From the bundled table, which keeps the published order of the categories."""
    features = ("total_bill", "size", "sex", "smoker", "day", "time")
    how = Preparation(features, encode="drop-first", test_size=0.3)
    return start(catalogue.find("tree"), BUNDLED["tips"].load(), how, 0, settings).finish()


def test_the_published_tips_tree_is_reproduced():
    run = tips_tree(max_depth=4)
    published = {"mse": 1.1060246260428703, "r2": 0.3590618660303134}
    assert scores(run[-1].state)["test"] == pytest.approx(published, rel=1e-10)
    importances = [0.87823592, 0.07825569, 0, 0.03169922, 0, 0.01180916, 0, 0]
    np.testing.assert_allclose(run.result.feature_importances_, importances, atol=1e-8)


def test_the_published_pruning_of_the_tips_tree_is_reproduced():
    run = tips_tree(max_depth=None, ccp_alpha=1)
    alphas = [step.alpha for _, step in named(run, "Pruned")][-4:]
    assert alphas == pytest.approx([0.0966938208, 0.1113138205, 0.2368147124, 0.5990383057])
    assert run.result.predict(run.data.X[:1]) == pytest.approx([2.96429412])


def test_a_split_with_no_gain_is_allowed_unless_a_gain_is_demanded():
    free, strict = (trace("tree", *XOR, max_depth=2, min_impurity_decrease=d) for d in (0, 0.01))
    assert scores(free[-1].state)["train"]["accuracy"] == 1
    assert scores(strict[-1].state)["train"]["accuracy"] == 0.5
    assert "min_impurity_decrease" in str(strict[1].text)


def test_the_children_are_weighted_by_their_size():
    root = trace("tree", range(1, 9), [0, 1, 0, 0, 1, 1, 0, 1])[1]
    assert root.decision == (0, 4.5)
    assert result_of(root.formula) == 0.375


def test_of_tied_cuts_the_first_feature_wins_and_the_caption_says_so():
    root = trace("tree", [[1, 4], [2, 3], [3, 2], [4, 1]], [0, 0, 0, 1])[1]
    assert root.decision == (0, 3.5)
    assert "ties" in str(root.text)


@pytest.mark.parametrize(
    ("X", "rules", "reason"),
    [
        ([1, 2, 3, 4], {"max_depth": 1}, "max_depth"),
        ([1, 2, 3, 4], {"min_samples_split": 5}, "min_samples_split"),
        ([1, 2, 3, 4], {"min_samples_leaf": 3}, "min_samples_leaf"),
        ([1, 1, 1, 2], {"min_samples_leaf": 2}, "min_samples_leaf"),
        ([1, 1, 1, 1], {}, "same in every feature"),
    ],
)
def test_a_mixed_leaf_names_the_rule_that_stopped_it(X, rules, reason):
    assert reason in str(trace("tree", X, [0, 1, 0, 1], **rules)[-2].text)


def test_text_classes_are_sorted_and_predicted_by_name():
    result = trace("tree", [1, 2, 3], ["pear", "apple", "fig"]).result
    assert result.classes_.tolist() == ["apple", "fig", "pear"]
    assert result.predict([3, 1]).tolist() == ["fig", "pear"]
    assert result.predict_proba([1]).tolist() == [[0, 0, 1]]


def test_a_tree_1000_deep_needs_no_recursion():
    X, y = np.arange(1001), np.arange(1001) % 2
    run = trace("tree", X, y, max_depth=None)
    assert run.result.get_depth() == 1000
    np.testing.assert_array_equal(run.result.predict(X), y)
    assert run.result.export_text().count("class:") == 1001


def test_neighbouring_floats_are_parted():
    X = [1.0, np.nextafter(1.0, 2), np.nextafter(np.nextafter(1.0, 2), 2)]
    assert trace("tree", X, [0, 1, 0]).result.predict(X).tolist() == [0, 1, 0]


@quick
@given(awkward_points(), st.sampled_from(CRITERIA), st.integers(1, 2), st.integers(0, 99))
def test_among_ties_the_first_of_the_best_cuts_is_taken(X, criterion, least, seed):
    y = np.random.default_rng(seed).integers(3, size=len(X))
    settings = {"criterion": criterion, "task": task_of(criterion), "min_samples_leaf": least}
    for step, X_node, y_node in decisions(trace("tree", X, y, max_depth=None, **settings)):
        cuts = every_cut(X_node, y_node, criterion, least)
        if len(set(y_node)) == 1 or not cuts:
            assert type(step).__name__ == "MadeLeaf"
        else:
            first = next(cut for cut in cuts if cuts[cut] < min(cuts.values()) + 1e-9)
            assert step.decision == pytest.approx(first, rel=1e-12, abs=0)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_thresholds_scores_lead_to_the_split(criterion):
    X, y = sample(criterion, 5, 24, 2)
    run = trace("tree", X.round(1), y, criterion=criterion, min_samples_leaf=2)
    assert result_of(run[0].formula) == shown(impurity(y, criterion))
    for step, X, y in decisions(run):
        if type(step).__name__ == "MadeLeaf":
            assert result_of(step.formula) == shown(impurity(y, criterion))
            continue
        cuts, bests = every_cut(X, y, criterion, least=2), {}
        for feature, tried in enumerate(step.inside[:-1]):
            own = {cut[1]: value for cut, value in cuts.items() if cut[0] == feature}
            assert [finer.decision for finer in tried.inside] == pytest.approx(list(own))
            for finer, (threshold, value) in zip(tried.inside, own.items(), strict=True):
                left = X[:, feature] <= threshold
                sides = impurity(y[left], criterion), impurity(y[~left], criterion)
                assert mentions(finer.formula, left.sum(), len(y) - left.sum(), *sides)
                assert result_of(finer.formula) == shown(value)
                assert mentions(finer.text, value)
            if own:
                assert result_of(tried.formula) == shown(min(own.values()))
                bests[feature, tried.decision] = round(min(own.values()), 9)
        assert step.decision == min(bests, key=bests.get)


def test_a_tree_grown_a_few_features_at_a_time_is_the_same(monkeypatch):
    X, y, _ = scattered(0, 200, 5)
    X = np.column_stack([X.round(1), X[:, 0].round(1)])
    whole = [(step.decision, str(step.text)) for step in trace("tree", X, y, max_depth=None)]
    monkeypatch.setattr("algorithms.trees.splitter.AT_ONCE", 50)
    pieces = trace("tree", X, y, max_depth=None)
    assert [(step.decision, str(step.text)) for step in pieces] == whole
