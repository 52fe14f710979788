"""Data and runs for the tests."""

from functools import cache

import numpy as np
import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from algorithms import catalogue
from algorithms.tracing import start
from visualiser.data.bundled import BUNDLED, INVENTED
from visualiser.data.generated import GENERATED

REAL = [name for name, own in BUNDLED.items() if own.credit != INVENTED]
quick = settings(derandomize=True, deadline=None, database=None, max_examples=50)
# What lets the topics that cut folds run on a handful of rows.
_TWO_FOLDS = {"cv": 2, "stratify": False}
FEW_FOLDS = {
    "cross-validation": _TWO_FOLDS,
    "grid-search": {**_TWO_FOLDS, "param_grid": {"max_depth": [1, 2]}},
}


@st.composite
def awkward_points(draw, min_rows=1, max_rows=12):
    """Points on a coarse grid, full of ties and repeats, in units that may not be exact."""
    shape = draw(st.integers(min_rows, max_rows)), draw(st.integers(1, 3))
    grid = draw(arrays(np.int64, shape, elements=st.integers(-3, 3), fill=st.nothing()))
    return grid * draw(st.sampled_from([1.0, 0.1, 1e-7, 1e9 / 3]))


@cache
def frame(name):
    """A bundled data set's complete rows, with text columns as text."""
    columns = {
        column.name: pd.Series(column.values).map(dict(enumerate(column.categories)))
        if column.is_text
        else column.values
        for column in BUNDLED[name].load().columns
    }
    return pd.DataFrame(columns).dropna()


def real(name):
    """A bundled data set's number columns, and its target if it has one."""
    table, target = frame(name), BUNDLED[name].target
    X = table.drop(columns=[target] if target else []).select_dtypes("number").to_numpy()
    return X, np.array(table[target].tolist()) if target else None


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def single_precision(X):
    """scikit-learn's trees work in float32, so they are compared on values that it holds."""
    return X.astype(np.float32).astype(np.float64)


def scattered(seed, rows=80, features=3, classes=3):
    """Overlapping groups, their labels, and a noisy amount that depends on the features."""
    random = np.random.default_rng(seed)
    labels = random.permutation(np.arange(rows) % classes)
    X = random.normal(0, 1.5, (classes, features))[labels] + random.normal(size=(rows, features))
    amounts = np.sin(X[:, 0]) + X[:, -1] / 2 + random.normal(0, 0.3, rows)
    return single_precision(X), labels, amounts


def table_for(example):
    if example.data in BUNDLED:
        return BUNDLED[example.data].load()
    return GENERATED[example.data].load(example.rows, example.noise)


def start_example(algorithm, example):
    return start(algorithm, table_for(example), example.preparation, 0, example.parameters)


def example_run(algorithm_id, title=None):
    """The finished run of the example with this title, or else of the opening one."""
    algorithm = catalogue.find(algorithm_id)
    example = next(each for each in algorithm.examples if title in (None, str(each.title)))
    return start_example(algorithm, example).finish()
