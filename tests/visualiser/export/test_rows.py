"""The CSV is read back with pandas, and held against the run's public result."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB

from algorithms.core.table import Column, Table
from tests.visualiser.export.exported import (
    EXAMPLES,
    HOSTILE,
    TEXTS,
    finished,
    named_with,
    scene_of,
)
from visualiser.export.rows import csv_chunks
from visualiser.i18n import use_language
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Own


def written(scene):
    return b"".join(csv_chunks(*finished(scene)))


def exported(scene):
    scene, table, run = finished(scene)
    content = b"".join(csv_chunks(scene, table, run))
    return pd.read_csv(io.BytesIO(content)), table, run


def cells_of(content, delimiter=","):
    lines = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.reader(lines, delimiter=delimiter))


def own(*columns):
    return Own("own", Table(columns))


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_gives_every_row_with_its_result(name):
    frame, table, run = exported(EXAMPLES[name])
    data, result = run.data, run.result
    assert frame["row"].tolist() == list(range(len(table)))
    for column in table.columns:
        if not column.is_text:
            np.testing.assert_array_equal(frame[column.name], column.values)
    used = frame.iloc[data.source_rows]
    results = frame.columns[frame.columns.get_loc("part") + 1 :]
    assert frame.drop(used.index)[results].isna().all(axis=None)
    if hasattr(result, "labels_"):
        assert used["cluster"].tolist() == result.labels_.tolist()
    elif data.categories and data.task:
        assert used["correct"].eq("yes").mean() == np.mean(used["prediction"] == used[data.target])
    elif data.task:
        assert used["prediction"].tolist() == pytest.approx(result.predict(data.points).tolist())
        if hasattr(result, "predict_proba"):
            chances = used.filter(like="probability of")
            np.testing.assert_allclose(chances, result.predict_proba(data.points))
    elif hasattr(result, "feature_names_out_"):
        assert set(result.feature_names_out_) <= set(frame)
    elif hasattr(result, "transform"):
        new = result.transform(data.points)
        np.testing.assert_allclose(used[results[-new.shape[1] :]], new)
    else:
        assert used.dropna().sort_values("rank")["film"].tolist() == result.recommended_items_


def test_rows_left_out_stay_in_and_say_why():
    scene = scene_of("tree", "penguins", sample=100, test_size=0.25)
    frame = exported(scene)[0]
    assert frame["part"].value_counts().to_dict() == {
        "left out: not sampled": 242,
        "training": 75,
        "test": 25,
        "left out: a gap": 2,
    }
    assert frame.index[frame["part"] == "left out: a gap"].tolist() == [3, 271]


def test_the_parts_the_folds_and_their_predictions_are_those_of_scikit_learn():
    values = {"model": "naive-bayes", "shuffle": True}
    frame = exported(scene_of("cross-validation", "iris", values, seed=2, test_size=0.2))[0]
    train, test = train_test_split(frame, test_size=0.2, random_state=2)
    assert set(test["part"]) == {"test"} and test["fold"].isna().all()
    X, y = train.iloc[:, 1:5], train["species"]
    folds = StratifiedKFold(shuffle=True, random_state=2)
    for fold, (_, held_out) in enumerate(folds.split(X, y)):
        assert set(train["fold"].iloc[held_out]) == {fold}
    theirs = cross_val_predict(GaussianNB(), X, y, cv=folds)
    assert train["prediction while held out"].tolist() == theirs.tolist()


def test_one_hot_columns_flag_their_category():
    frame = exported(scene_of("encoding", "tips", features=("day",)))[0]
    assert frame["day_Fri"].tolist() == frame["day"].eq("Fri").tolist()


def test_a_topic_s_own_columns_agree_with_its_result():
    frame, _, run = exported(EXAMPLES["dbscan-0"])
    assert frame.index[frame["kind of point"] == "core"].tolist() == list(
        run.result.core_sample_indices_
    )
    frame, _, run = exported(EXAMPLES["svm-2"])
    assert set(frame.index[frame["support vector"] == "yes"]) == set(run.result.support_)
    frame, _, run = exported(EXAMPLES["resampling-1"])
    assert frame["times used"].sum() == len(run.result.sample_indices_)
    frame, _, run = exported(EXAMPLES["metrics-1"])
    assert frame["kind of answer"].eq("a true positive").sum() == run.result.confusion_matrix_[1, 1]
    frame, _, run = exported(EXAMPLES["forest-2"])
    judged = frame.dropna(subset="out-of-bag prediction")
    assert judged["out-of-bag prediction"].eq(judged["cultivar"]).mean() == run.result.oob_score_


def test_a_comparison_has_both_results():
    scene = with_versus(scene_of("kmeans", "faithful"), {"scale": "standard"})
    frame, _, run = exported(scene)
    for name, side in zip(run.names, run.sides, strict=True):
        assert frame[f"cluster [{name}]"].tolist() == side.result.labels_.tolist()
    assert frame["prepared waiting [other]"].std(ddof=0) == pytest.approx(1)


def test_the_source_s_columns_keep_their_names():
    source = own(Column("row", np.arange(4.0) + 7), Column("cluster", np.arange(4.0)))
    frame = exported(scene_of("kmeans", source))[0]
    assert list(frame) == ["row (2)", "row", "cluster", "part", "cluster (2)"]


def test_japanese_is_marked_as_utf_8_and_lines_end_as_on_windows():
    assert use_language("ja")
    try:
        content = written(named_with(("長さ", "色", "種類")))
    finally:
        use_language("en")
    assert content.startswith("\ufeff行,長さ,色,種類,".encode())
    assert content.count(b"\r\n") == content.count(b"\n") == 13


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.floats(), min_size=3, max_size=9))
@example([-1.5, 10.0, 1e22, 5e-324, -np.inf, np.nan])
def test_every_number_reads_back_exactly(numbers):
    source = own(Column("any", np.array(numbers)), Column("x", np.arange(len(numbers))))
    rows = cells_of(written(scene_of("kmeans", source, features=("x",))))[1:]
    read = [float(row[1].replace("'-inf", "-inf") or "nan") for row in rows]
    np.testing.assert_array_equal(read, numbers)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(TEXTS.filter(bool), min_size=3, max_size=3, unique=True))
@example(HOSTILE[:3])
@example(HOSTILE[3:6])
@example(HOSTILE[8:11])
def test_any_text_stays_in_its_cell_and_is_no_formula(words):
    header, *rows = cells_of(written(named_with(words)))
    assert [len(row) for row in rows] == [len(header)] * 12
    for cell, word in zip(header[1:4] + [row[2] for row in rows[:3]], [*words] * 2, strict=True):
        assert cell in (word, f"'{word}")
    for cell in (cell for row in (header, *rows) for cell in row):
        if cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
            assert re.fullmatch(r"[-+][0-9.eE+-]*", cell)
    assert rows[0][1] == "-6"


def test_plain_text_and_numbers_among_it_are_left_as_they_are():
    words = ["a-b", "-5", "-", "x=1", "-5-5"]
    source = own(Column.of_text("note", words), Column("x", np.arange(5.0)))
    rows = cells_of(written(scene_of("kmeans", source)))[1:]
    assert [row[1] for row in rows] == [*words[:4], "'-5-5"]


def test_a_long_table_comes_in_pieces_that_do_not_grow():
    def pieces(rows):
        source = own(Column("x", np.arange(rows) % 7))
        return list(csv_chunks(*finished(scene_of("scaling", source))))

    short, long = pieces(60_000), pieces(240_000)
    assert max(map(len, long)) < 1.1 * max(map(len, short))
    assert pd.read_csv(io.BytesIO(b"".join(long)))["row"].tolist() == list(range(240_000))
