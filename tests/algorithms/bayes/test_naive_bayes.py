import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.preprocessing import OrdinalEncoder

from algorithms import trace
from algorithms.core.scores import scores
from tests.algorithms.reading import mentions, named, numbers_in, result_of, shown
from tests.algorithms.sources import example_run, frame, quick, real

ORACLES = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB, "categorical": CategoricalNB}
SPAM, PICNICS = frame("spam"), frame("picnics")
WORDS, WEATHER = SPAM.drop(columns=["message", "label"]), PICNICS.drop(columns="plan")


def fit(X, y, **parameters):
    return trace("naive-bayes", X, y, **parameters)


def posterior(run):
    return run[-1].state.working.beliefs[-1]


def assert_agrees(ours, theirs, X, their_X=None):
    their_X = X if their_X is None else their_X
    expected = theirs.predict_proba(their_X)
    np.testing.assert_allclose(ours.predict_proba(X), expected, rtol=1e-8, atol=1e-200)
    clear = np.diff(np.sort(expected)[:, -2:])[:, 0] > 1e-9
    assert np.array_equal(ours.predict(X)[clear], theirs.predict(their_X)[clear])
    shared = [name for name in ours.attributes() if hasattr(theirs, name) and name != "classes_"]
    assert len(shared) >= 3
    for name in shared:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), 1e-8, 1e-14)


@pytest.mark.parametrize("var_smoothing", [1e-9, 1e-3, 10])
@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "penguins"])
def test_gaussian_agrees_with_scikit_learn(name, var_smoothing):
    X, y = real(name)
    ours = fit(X, y, var_smoothing=var_smoothing).result
    assert_agrees(ours, GaussianNB(var_smoothing=var_smoothing).fit(X, y), X * 1.02)


@pytest.mark.parametrize("alpha", [1e-10, 0.001, 1, 100])
@pytest.mark.parametrize("variant", ORACLES)
def test_the_counting_variants_agree_with_scikit_learn(variant, alpha):
    random = np.random.default_rng(0)
    y = random.choice(3, 120, p=[0.6, 0.3, 0.1])
    # Some codes are skipped, which scikit-learn counts as categories all the same.
    X = random.poisson(random.uniform(0.2, 2, (3, 7))[y]) * [1, 1, 1, 1, 1, 2, 3] + [*[0] * 6, 2]
    ours = fit(X, y, variant=variant, alpha=alpha).result
    assert_agrees(ours, ORACLES[variant](alpha=alpha).fit(X, y), np.vstack([X, [*[0] * 5, 1, 1]]))


@quick
@given(st.sampled_from(list(ORACLES)), st.integers(0, 10**6), st.floats(0.01, 50))
def test_the_stepped_product_is_scikit_learns_posterior_on_any_counts(variant, seed, alpha):
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 4, (9, random.integers(1, 14))), np.arange(9) % random.integers(2, 5)
    run = fit(X, y, variant=variant, alpha=alpha, query=X[3])
    expected = ORACLES[variant](alpha=alpha).fit(X, y).predict_proba(X[[3]])[0]
    np.testing.assert_allclose(posterior(run), expected, rtol=1e-8)


def test_text_columns_are_counted_as_they_are_and_only_in_the_training_rows():
    X = WEATHER.copy()
    held_out = fit(X, PICNICS.plan, variant="categorical", test_size=0.25).data.source_rows[-1]
    X.loc[held_out, "sky"] = "foggy"
    run = fit(X, PICNICS.plan, variant="categorical", test_size=0.25)
    train = X.iloc[run.data.source_rows[: run.data.train_rows]]
    codes = OrdinalEncoder().fit_transform(train)
    assert_agrees(run.result, CategoricalNB().fit(codes, PICNICS.plan[train.index]), train, codes)


def test_a_category_unseen_in_training_gets_a_finite_smoothed_answer():
    run = fit([["a"], ["a"], ["b"], ["b"]], list("xxxy"), variant="categorical", query="new")
    by_hand = np.array([3 / 4 * 1 / (3 + 2), 1 / 4 * 1 / (1 + 2)])
    np.testing.assert_allclose(run.result.predict_proba([["new"]])[0], by_hand / by_hand.sum())
    np.testing.assert_allclose(posterior(run), by_hand / by_hand.sum())
    assert "never saw feature_0 = new" in str(run[-3].text)


def test_a_blank_category_is_left_out_of_the_product():
    run = fit(WEATHER, PICNICS.plan, variant="categorical", query="Sunny, , windy")
    two = fit(WEATHER[["sky", "wind"]], PICNICS.plan, variant="categorical").result
    np.testing.assert_allclose(posterior(run), two.predict_proba([["sunny", "windy"]])[0])


@pytest.mark.parametrize(("copies", "expected"), [(1, 0.75), (2, 0.9), (3, 27 / 28)])
def test_a_copied_feature_is_taken_for_more_evidence(copies, expected):
    X = np.repeat([[1], [1], [0], [0]], copies, axis=1)
    run = fit(X, [1, 1, 0, 0], variant="bernoulli", query=[1] * copies)
    assert posterior(run)[1] == pytest.approx(expected)


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("text", ["FREE, free prize for you!", "", "notes " * 30 + "win"])
def test_a_typed_message_is_judged_as_scikit_learn_judges_its_counts(variant, text):
    counter = CountVectorizer(vocabulary=list(WORDS.columns))
    oracle = ORACLES[variant]().fit(counter.transform(SPAM.message), SPAM.label)
    run = fit(WORDS, SPAM.label, variant=variant, query=text)
    np.testing.assert_allclose(posterior(run), oracle.predict_proba(counter.transform([text]))[0])
    assert len(run) <= 18


def test_the_finer_steps_hold_each_classs_own_mean_and_spread_and_the_factors_follow():
    run = example_run("naive-bayes")
    X, y = run.data.X, run.data.y
    product = np.bincount(y) / len(y)
    assert [result_of(step.formula) for step in run[1].inside] == shown(product)
    pairs = zip(X.T, named(run, "Learnt"), named(run, "Multiplied"), strict=True)
    for column, (_, learnt), (_, multiplied) in pairs:
        for k, step in enumerate(learnt.inside):
            own = column[y == k]
            assert mentions(step.text, own.mean(), own.std())
            assert mentions(step.formula, own.sum(), len(own), own.var())
            product[k] *= norm.pdf(column.mean(), own.mean(), own.std())
        assert numbers_in(multiplied.formula.rsplit("=", 1)[1]) == shown(product)
        assert mentions(multiplied.text, 100 * product.max() / product.sum())
    assert result_of(run[-2].formula) == shown(product.max() / product.sum())


def test_a_words_finer_step_shows_its_count_and_its_smoothed_chance():
    run = example_run("naive-bayes", "Spam: counts")
    uses = WORDS.groupby(SPAM.label).sum()
    for word, learnt in zip(WORDS, [*run[2:5], *run[5].inside], strict=True):
        for label, step in zip(uses.index, learnt.inside, strict=True):
            count, total = uses.loc[label, word], uses.loc[label].sum()
            assert mentions(step.text, count, total)
            assert result_of(step.formula) == shown((count + 1) / (total + 10))


def test_a_thousand_factors_do_not_round_the_posterior_away():
    X = np.random.default_rng(0).normal(size=(40, 1000))
    run, y = fit(X, np.arange(40) % 2, query=X[0]), np.arange(40) % 2
    np.testing.assert_allclose(posterior(run), GaussianNB().fit(X, y).predict_proba(X[:1])[0], 1e-8)
    assert r"\ln s_c" in run[-3].formula
    assert all(map(math.isfinite, numbers_in(run[-2].formula)))


def test_where_nothing_varies_the_posterior_is_the_prior():
    assert posterior(fit(np.full((4, 2), 0.1), list("aaab"))) == pytest.approx([0.75, 0.25])


def test_a_tie_goes_to_the_first_class_and_is_named():
    assert re.search("tie.*class a", str(fit([-2, -1, 1, 2], list("aabb"))[-2].text))


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([[1, 2], [3, -4]], "ab", {"variant": "multinomial"}, '"feature_1" is negative.*Spam'),
        ([1, 2], [0.5, 1.5], {}, "fractional"),
        ([1, 2], [0.5, 1.5], {"task": "regression"}, "tells classes apart"),
        ([1, 2], "aa", {}, "one class only"),
        ([1, 2], "ab", {"alpha": 0}, "alpha can't be 0"),
        ([1, 2], "ab", {"query": [1, 2]}, "one number for each feature"),
        ([1, 2], "ab", {"query": "free"}, "one number for each feature"),
        ([1, 2], "ab", {"query": [np.nan]}, "query can't be"),
        ([1, 2], "ab", {"query": [-1], "variant": "multinomial"}, "negative count"),
        (["x", "y"], "ab", {"variant": "categorical", "scale": "minmax"}, "as they are"),
        (np.arange(202) / 3, "ab" * 101, {"variant": "categorical"}, "too many for categories"),
    ],
)
def test_bad_input_is_refused_by_its_cause(X, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, list(y), **options)


def test_text_and_numbers_may_be_categories_side_by_side():
    X = pd.DataFrame({"sky": WEATHER.sky, "size": np.arange(16) % 3})
    codes = OrdinalEncoder().fit_transform(X)
    ours = fit(X, PICNICS.plan, variant="categorical").result
    assert_agrees(ours, CategoricalNB().fit(codes, PICNICS.plan), X, codes)


def test_each_factor_of_the_opening_example_changes_the_leader_and_xor_is_a_coin_toss():
    assert example_run("naive-bayes")[-1].state.working.beliefs.argmax(axis=1).tolist() == [0, 2, 1]
    assert scores(example_run("naive-bayes", "Fails on XOR")[-1].state)["train"]["accuracy"] < 0.6
