"""Cross-validation against scikit-learn, and the rule that nothing held out is ever learnt from."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeRegressor

from algorithms import trace
from algorithms.validation.wrapping import MODEL
from tests.algorithms.reading import mentions, named, result_of, shown
from tests.algorithms.sources import example_run, quick, real, scattered

X, LABELS, AMOUNTS = scattered(1, 62, 3, 2)
RBF = {"model": "svm", "model_parameters": {"kernel": "rbf", "C": 1, "gamma": 0.5, "tol": 1e-8}}


def validated(X, y, **options):
    return trace("cross-validation", X, y, **options)


def fold_runs(run):
    return [step.inside for _, step in named(run, "Trained")]


@quick
@given(
    labels=st.lists(st.integers(0, 2), min_size=13, max_size=30),
    cv=st.integers(2, 5),
    seed=st.none() | st.integers(0, 99),
    stratify=st.booleans(),
)
@pytest.mark.filterwarnings("ignore:The least populated class")
def test_the_folds_are_scikit_learns(labels, cv, seed, stratify):
    points, how = X[: len(labels)], {"shuffle": seed is not None}
    run = validated(points, labels, cv=cv, stratify=stratify, random_state=seed or 0, **how)
    splitter = (StratifiedKFold if stratify else KFold)(cv, random_state=seed, **how)
    expected = [held_out.tolist() for _, held_out in splitter.split(points, labels)]
    assert [trial.held_out.tolist() for trial in run[-1].state.trials] == expected


@pytest.mark.parametrize("scoring", ["accuracy", "precision", "recall", "f1"])
@pytest.mark.parametrize("cv", [2, 7])
def test_the_scores_of_classes_agree(scoring, cv):
    noisy = np.where(np.arange(62) % 5, LABELS, 1 - LABELS)
    ours = validated(X, noisy, model="naive-bayes", cv=cv, scoring=scoring).result.test_scores_
    np.testing.assert_allclose(
        ours, cross_val_score(GaussianNB(), X, noisy, cv=cv, scoring=scoring)
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "sign"),
    [(None, None, 1), ("mse", "neg_mean_squared_error", -1), (*["neg_mean_squared_error"] * 2, 1)],
)
def test_the_scores_of_numbers_agree(ours, theirs, sign):
    expected = cross_val_score(
        DecisionTreeRegressor(max_depth=3), X[:, :1], AMOUNTS, scoring=theirs
    )
    run = validated(X[:, :1], AMOUNTS, scoring=ours)
    np.testing.assert_allclose(run.result.test_scores_, sign * expected)


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({"scale": "standard"}, [StandardScaler()]),
        ({"scale": "minmax"}, [MinMaxScaler()]),
        ({"scale": "standard", "pca": 2}, [StandardScaler(), PCA(2)]),
    ],
)
def test_each_fold_is_prepared_and_scored_as_by_a_pipeline(options, steps):
    wine, kinds = real("wine")
    run = validated(wine, kinds, cv=3, test_size=0.3, **RBF, **options)
    points, test_points, y, test_y = train_test_split(wine, kinds, test_size=0.3, random_state=0)
    pipeline = make_pipeline(*steps, SVC(gamma=0.5, tol=1e-8))
    np.testing.assert_allclose(run.result.test_scores_, cross_val_score(pipeline, points, y, cv=3))
    for fold, (kept, held) in zip(fold_runs(run), StratifiedKFold(3).split(points, y), strict=True):
        expected = pipeline[:-1].fit(points[kept]).transform(points[np.append(kept, held)])
        np.testing.assert_allclose(fold.data.points, expected, atol=1e-9)
    assert run.result.final_score_ == pipeline.fit(points, y).score(test_points, test_y)


def test_a_category_seen_only_in_the_held_out_fold_gets_no_column():
    table = pd.DataFrame({"x": X[:20, 0], "colour": ["rare", *["red", "blue", "red"] * 6, "blue"]})
    first, second = fold_runs(validated(table, AMOUNTS[:20], cv=2, encode="onehot"))
    encoder = make_column_transformer(
        ("passthrough", ["x"]), (OneHotEncoder(handle_unknown="ignore"), ["colour"])
    )
    expected = encoder.fit(table[10:]).transform(pd.concat([table[10:], table[:10]]))
    np.testing.assert_array_equal(first.data.points, expected)
    assert "colour_rare" in second.data.features


@pytest.mark.parametrize("model", list(MODEL.options))
def test_a_held_out_row_influences_nothing_that_is_fitted(model):
    small = {"n_estimators": 2} if model.endswith(("boost", "boosting", "forest")) else {}
    options = {"model": model, "model_parameters": small, "cv": 2, "stratify": False}
    points, labels = X.copy(), LABELS.copy()
    points[:3], labels[:3] = 1e3 * X[:3], 1 - LABELS[:3]
    plain, changed = (
        fold_runs(validated(*data, scale="standard", pca=2, **options))
        for data in ((X, LABELS), (points, labels))
    )
    probes = np.random.default_rng(0).normal(size=(200, 2))
    np.testing.assert_array_equal(plain[0].data.X, changed[0].data.X)
    np.testing.assert_array_equal(*(own[0].result.predict(probes) for own in (plain, changed)))
    assert not np.allclose(plain[1].data.X, changed[1].data.X), "The other fold does learn them."


def test_unshuffled_unstratified_folds_of_iris_score_0_and_the_captions_say_why():
    run = validated(*real("iris"), cv=3, stratify=False)
    assert run.result.test_scores_.tolist() == [0, 0, 0]
    assert "Every row of setosa is in this fold" in str(named(run, "Scored")[0][1].text)
    assert "Shuffle or stratify" in str(run[-1].text)


def test_a_fold_that_lacks_a_class_still_scores_the_others_rightly():
    run = validated(np.arange(12) % 3, list("abcbbcbbcbbc"), cv=2, stratify=False)
    assert run.result.test_scores_[0] == pytest.approx(5 / 6)


def test_the_rows_of_a_fold_add_up_to_its_score():
    run = example_run("cross-validation")
    for fitted, scored in named(run, "Scored"):
        fold = fitted.inside
        held = slice(fold.data.train_rows, None)
        right = np.cumsum(fold.result.predict(fold.data.points[held]) == fold.data.targets[held])
        for count, finer in enumerate(scored.inside, 1):
            assert mentions(finer.text, right[count - 1], count)
        assert result_of(scored.inside[-1].formula) == result_of(scored.formula)
        assert result_of(scored.formula) == shown(right[-1] / len(right))


def test_the_opening_example_shows_single_splits_disagreeing_within_15_presses():
    run = example_run("cross-validation")
    assert np.ptp([split.score for split in run[1].state.splits]) > 0.15
    assert len(run) <= 16


def test_leaving_one_out_agrees_and_remakes_the_runs_that_it_did_not_keep():
    run = validated(X[:25, :1], AMOUNTS[:25], cv=25, scoring="mse")
    tree, scoring = DecisionTreeRegressor(max_depth=3), "neg_mean_squared_error"
    expected = -cross_val_score(tree, X[:25, :1], AMOUNTS[:25], cv=25, scoring=scoring)
    np.testing.assert_allclose(run.result.test_scores_, expected)
    [said] = fold_runs(run)[-1].result.predict(X[24:25, :1])
    assert (said - AMOUNTS[24]) ** 2 == pytest.approx(expected[-1])


def test_precision_with_no_positive_prediction_is_0_and_says_so():
    run = validated(np.ones(20), [0, 0, 0, 1] * 5, scoring="precision")
    assert not run.result.test_scores_.any()
    assert "0 out of 0 counts as 0" in str(named(run, "Scored")[0][1].text)


def test_a_class_smaller_than_the_number_of_folds_is_a_caution():
    run = validated(X[:12], [0] * 10 + [1] * 2)
    assert "rows of class 1 number only 2" in str(run.algorithm.caution(run.data, run.parameters))


@pytest.mark.parametrize(
    ("y", "options", "reason"),
    [
        (AMOUNTS[:4], {}, "only 4 training rows"),
        ([0, 0, 0, 1, 1, 1], {}, "no class has more rows than 3"),
        (AMOUNTS[:8], {}, "R² needs two rows in each fold"),
        (AMOUNTS, {"scoring": "f1"}, "doesn't suit a regression"),
        (LABELS, {"cv": 1}, "cv can't be 1"),
        (LABELS, {"model": "kmeans"}, "model can't be kmeans"),
        (sorted(LABELS), {"model": "svm", "cv": 2, "stratify": False}, "without fold 0.*one class"),
    ],
)
def test_bad_input_names_its_cause(y, options, reason):
    with pytest.raises(ValueError, match=reason):
        validated(X[: len(y)], y, **options)
