import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, StandardScaler

from algorithms.core.inputs import table_of
from algorithms.core.preparation import Preparation, prepare
from tests.algorithms.sources import REAL, frame, real
from visualiser.data.bundled import BUNDLED


def prepared(X, y=None, seed=0, **how):
    return prepare(table_of(X, y), Preparation(**how), seed, supervised=y is not None)


@pytest.mark.parametrize("rows", [10, 47, 150])
@pytest.mark.parametrize(("share", "seed"), [(0.01, 0), (0.1, 1), (0.3, 0), (0.7, 2**32 - 1)])
def test_the_split_is_train_test_splits(rows, share, seed):
    data = prepared(np.arange(rows), np.arange(rows) / 2, seed, test_size=share)
    train, test = train_test_split(np.arange(rows), test_size=share, random_state=seed)
    assert data.X.ravel().tolist() == (2 * data.y).tolist() == train.tolist()
    assert data.source_rows[data.train_rows :].tolist() == test.tolist()


@pytest.mark.parametrize(
    ("scale", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)]
)
@pytest.mark.parametrize("name", REAL)
def test_scaling_is_fitted_on_the_training_rows_as_in_scikit_learn(name, scale, scaler):
    X = real(name)[0]
    X = np.column_stack([X, np.full(len(X), 0.1)])
    train, test = train_test_split(X, test_size=0.3, random_state=0)
    expected = scaler().fit(train).transform(np.vstack([train, test]))
    np.testing.assert_allclose(prepared(X, scale=scale, test_size=0.3).points, expected, 1e-8, 1e-8)


def test_standardising_keeps_the_shape():
    assert prepared([1, 1, 1, 1, 11], scale="standard").X.ravel().tolist() == [-0.5] * 4 + [2]


@pytest.mark.parametrize(
    ("name", "count"), [("iris", 1), ("iris", 4), ("wine", 2), ("diabetes", 6)]
)
def test_components_are_found_after_scaling_as_in_scikit_learn(name, count):
    X = real(name)[0]
    train, test = train_test_split(X, test_size=0.3, random_state=0)
    scaled = StandardScaler().fit(train).transform(np.vstack([train, test]))
    expected = PCA(count, svd_solver="full").fit(scaled[: len(train)]).transform(scaled)
    data = prepared(X, scale="standard", pca=count, test_size=0.3)
    np.testing.assert_allclose(data.points, expected, 1e-8, 1e-8)
    assert data.features[-1] == f"PC{count}"


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize(
    ("encode", "encoder"),
    [
        ("onehot", OneHotEncoder(sparse_output=False, handle_unknown="ignore")),
        ("drop-first", OneHotEncoder(sparse_output=False, handle_unknown="ignore", drop="first")),
        ("ordinal", OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)),
    ],
)
def test_encoding_is_scikit_learns_also_for_a_category_unseen_in_training(encode, encoder):
    table = frame("tips")[["sex", "day", "time"]].copy()
    table.loc[train_test_split(table.index, test_size=0.3, random_state=0)[1][0], "day"] = "Mon"
    train, test = train_test_split(table, test_size=0.3, random_state=0)
    data = prepared(table, features=tuple(table), encode=encode, test_size=0.3)
    np.testing.assert_array_equal(
        data.points, encoder.fit(train).transform(pd.concat([train, test]))
    )
    assert list(data.features) == list(encoder.get_feature_names_out())


def test_rows_with_a_gap_in_a_chosen_column_are_left_out_and_counted():
    table = BUNDLED["penguins"].load()
    data = prepare(table, Preparation(features=("body_mass_g",)))
    assert (data.train_rows, data.rows_left_out) == (342, 2)
    assert data.source_rows[:4].tolist() == [0, 1, 2, 4]
    assert str(data.name(3)) == "row 4"
    assert prepare(table, Preparation(features=("sex",), encode="ordinal")).rows_left_out == 11


def test_a_sample_is_of_distinct_rows_and_follows_the_seed():
    first, again, other = (prepared(range(100), seed=s, sample=60).X.ravel() for s in (1, 1, 2))
    assert len(set(first)) == 60
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("y", "task"),
    [
        (["a", "b", "c"], "classification"),
        ([True, False], "classification"),
        ([*range(10), 0], "classification"),
        ([1.0, 2.0, 2.0], "classification"),
        ([*range(11), 0], "regression"),
        ([1, 2, 3], "regression"),
        ([0.5, 1, 1], "regression"),
    ],
)
def test_text_booleans_and_a_few_repeated_whole_numbers_are_classes(y, task):
    assert prepared(range(len(y)), y).task == task


def test_a_class_seen_only_in_the_test_rows_is_not_one_of_the_models():
    y = np.array(["b", "c"] * 5)
    y[train_test_split(range(10), test_size=0.2, random_state=0)[1][0]] = "a"
    data = prepared(range(10), y, test_size=0.2)
    assert data.classes[: data.class_count].tolist() == ["b", "c"]
    assert data.classes[data.targets].tolist() == y[data.source_rows].tolist()
