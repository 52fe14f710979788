"""Folds, against scikit-learn's."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.model_selection import KFold, StratifiedKFold

from algorithms.core.folds import plain_folds, stratified_folds
from tests.algorithms.sources import quick

counts, seeds = st.integers(2, 7), st.none() | st.integers(0, 2**32 - 1)


def held_out(folds):
    return [np.flatnonzero(folds == fold).tolist() for fold in range(folds.max() + 1)]


@quick
@given(st.integers(7, 40), counts, seeds)
def test_plain_folds_are_those_of_kfold(rows, count, seed):
    splits = KFold(count, shuffle=seed is not None, random_state=seed).split(np.arange(rows))
    assert held_out(plain_folds(rows, count, seed)) == [test.tolist() for _, test in splits]


@pytest.mark.filterwarnings("ignore:The least populated class")
@quick
@given(st.lists(st.integers(0, 3), min_size=12, max_size=40).map(np.array), counts, seeds)
def test_stratified_folds_are_those_of_stratified_kfold(labels, count, seed):
    assume(np.bincount(labels).max() >= count)
    folds = StratifiedKFold(count, shuffle=seed is not None, random_state=seed)
    expected = [test.tolist() for _, test in folds.split(labels, labels)]
    assert held_out(stratified_folds(labels, count, seed)) == expected


def test_no_fold_is_empty_even_if_every_class_is_smaller_than_their_number():
    assert np.bincount(stratified_folds(np.array([0, 0, 1, 1, 2]), 5)).tolist() == [1] * 5
