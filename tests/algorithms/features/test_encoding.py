"""Encoding against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from algorithms import trace
from tests.algorithms.reading import mentions, named, numbers_in
from tests.algorithms.sources import example_run, frame, quick

ORACLES = {
    "onehot": lambda: OneHotEncoder(sparse_output=False, handle_unknown="ignore"),
    "drop-first": lambda: OneHotEncoder(sparse_output=False, handle_unknown="ignore", drop="first"),
    "ordinal": lambda: OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1),
}
each_method = pytest.mark.parametrize("method", ORACLES)
pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")


@each_method
@pytest.mark.parametrize(
    ("name", "texts", "amount"),
    [("tips", ["sex", "day", "time"], "total_bill"), ("penguins", ["island", "sex"], "year")],
)
def test_it_agrees_with_scikit_learn_and_numbers_pass_through(method, name, texts, amount):
    X = frame(name)[[amount, *texts]]
    result, oracle = trace("encoding", X, method=method).result, ORACLES[method]().fit(X[texts])
    expected = np.column_stack([X[amount], oracle.transform(X[texts])])
    assert result.feature_names_out_.tolist() == [amount, *oracle.get_feature_names_out()]
    for same in (X, X.to_numpy().tolist(), X[X.columns[::-1]]):
        np.testing.assert_array_equal(result.transform(same), expected)


@each_method
def test_it_gives_the_very_numbers_that_prepare_a_scene(method):
    X = frame("tips")
    prepared = trace("kmeans", X, encode=method).data
    result = trace("encoding", X, method=method).result
    assert tuple(result.feature_names_out_) == prepared.features
    np.testing.assert_array_equal(result.transform(X), prepared.points)


@quick
@given(
    rows=st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=2, max_size=10),
    method=st.sampled_from(list(ORACLES)),
)
def test_categories_come_from_the_training_rows_alone(rows, method):
    X = np.array(rows, dtype=object)
    run = trace("encoding", X, method=method, test_size=0.4)
    oracle = ORACLES[method]().fit(X[run.data.source_rows[: run.data.train_rows]])
    asked = np.vstack([X, ["new", "a"]])
    np.testing.assert_array_equal(run.result.transform(asked), oracle.transform(asked))
    assert all(str(own.text) for step in run for own in (step, *step.inside))


@each_method
def test_each_row_and_the_distances_are_those_of_scikit_learn(method):
    X = frame("tips")[["day"]][::9]
    run, oracle = trace("encoding", X, method=method), ORACLES[method]().fit(X)
    [(_, made)], [(_, compared)] = named(run, "Made"), named(run, "Compared")
    assert [numbers_in(own.formula) for own in made.inside] == oracle.transform(X).tolist()
    places = oracle.transform(pd.DataFrame({"day": oracle.categories_[0]}))
    assert compared.state.distances(0, 9) == pytest.approx(cdist(places, places))
    assert mentions(compared.text, cdist(places, places)[0, -1])


def test_the_opening_example_has_every_day_in_the_order_of_the_week():
    names = example_run("encoding").result.feature_names_out_.tolist()
    assert names == ["day_Thur", "day_Fri", "day_Sat", "day_Sun", "total_bill"]


def test_too_many_categories_for_one_hot_are_refused_by_name_but_can_be_numbered():
    X = pd.DataFrame({"id": [f"n{k:03}" for k in range(300)]})
    with pytest.raises(ValueError, match='Leave out "id"'):
        trace("encoding", X)
    assert trace("encoding", X, method="ordinal").result.transform(X).max() == 299


@pytest.mark.parametrize("how", [{"encode": "ordinal"}, {"scale": "standard"}, {"pca": 1}])
def test_data_that_is_prepared_already_is_refused(how):
    with pytest.raises(ValueError, match="Turn encoding, scaling and PCA off"):
        trace("encoding", [["a", 1], ["b", 2]], **how)


@pytest.mark.parametrize("X", [[["a"]], [["a", "b"]]])
def test_transform_refuses_other_columns(X):
    with pytest.raises(ValueError, match="needs the columns that were learnt from"):
        trace("encoding", [["a", 1], ["b", 2]]).result.transform(X)
