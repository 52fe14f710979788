"""A tree that draws its features at each split, as a forest's trees do."""

import numpy as np

import algorithms
from algorithms.trees.cart.finer import FeatureTried
from algorithms.trees.cart.grow import grow
from algorithms.trees.cart.steps import Divided
from algorithms.trees.criteria import Gini
from algorithms.trees.splitter import Rules, SortedRows, Splitter

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(200, 6)), RANDOM.integers(3, size=200)


def splits(X, y, max_features, seed=0):
    data = algorithms.trace("tree", X, y).data
    splitter = Splitter(SortedRows.of(data), Gini(data), Rules(), max_features, seed)
    return [step for step in grow(data, splitter) if isinstance(step, Divided)]


def test_each_node_takes_the_best_cut_of_the_features_that_it_drew():
    draws = set()
    for step in splits(X, Y, 2):
        drawn = step.state.splitter.features_at(step.number)
        tried = [own for own in step.inside if isinstance(own, FeatureTried)]
        assert [own.feature for own in tried] == drawn
        assert step.cut.feature in drawn
        assert step.cut.score <= min(own.cut.score for own in tried) + 1e-12
        assert all(f"feature_{k}" in str(step.inside[0].text) for k in drawn)
        draws.add(tuple(drawn))
    assert len(draws) > 10


def test_the_draws_follow_the_seed():
    first, again, other = (
        [step.decision for step in splits(X, Y, 2, seed)] for seed in ((1, 2), (1, 2), (1, 3))
    )
    assert first == again != other


def test_the_search_goes_past_a_draw_that_offers_no_cut():
    steps = splits(np.column_stack([np.zeros((200, 5)), X[:, 0]]), Y, 1)
    assert steps[-1].objective == 0
    assert all(step.search.features[-1] == step.cut.feature == 5 for step in steps)
    assert any("another is drawn" in str(step.inside[-2].text) for step in steps)


def test_a_tree_of_pure_leaves_has_exactly_no_impurity_left():
    for y in (Y, X[:, 1]):
        assert algorithms.trace("tree", X, y, max_depth=None)[-1].objective == 0
