"""Folds for cross-validation, equal to scikit-learn's `KFold` and `StratifiedKFold`.

Each function gives, for each row, the number of the fold that holds it out.
"""

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.dataset import Dataset


def plain_folds(rows: int, count: int, seed: int | None = None) -> Ints:
    """Runs of rows, the first ones a row longer if need be. A `seed` shuffles the rows."""
    sizes = rows // count + (np.arange(count) < rows % count)
    folds = np.arange(count).repeat(sizes)
    if seed is not None:
        folds[np.random.RandomState(seed).permutation(rows)] = folds.copy()
    return folds


def stratified_folds(labels: Ints, count: int, seed: int | None = None) -> Ints:
    """Each fold gets its share of each class. A `seed` shuffles the rows within each class."""
    random = None if seed is None else np.random.RandomState(seed)
    folds, dealt = np.empty(len(labels), dtype=np.intp), 0
    for first in np.sort(np.unique(labels, return_index=True)[1]):
        members = np.flatnonzero(labels == labels[first])
        # The places are dealt like cards, each class going on where the last one stopped.
        places = np.sort((dealt + np.arange(len(members))) % count)
        if random is not None:
            random.shuffle(places)
        folds[members], dealt = places, dealt + len(members)
    return folds


def folds_of(data: Dataset, count: int, seed: int | None = None) -> Ints:
    """Of the training rows. As with scikit-learn's `cv=count`, classes are stratified."""
    if data.task == "classification":
        return stratified_folds(data.y, count, seed)
    return plain_folds(data.train_rows, count, seed)
